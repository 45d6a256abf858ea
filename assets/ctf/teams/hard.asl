// hard: plays either side as any class, in one tight squad. Troops that stand together cannot hit
// each other, and all fire at the same enemy. Enemies shoot at whoever is nearest, so the fittest
// steps to the front, and every rifle stays in the fight to the end.
//
// It does not use jgomas.asl. `wits check --game ctf --list` shows its beliefs and actions.

/* What it can work out */

armed :- ammo(Rounds) & Rounds > 0.
lacks(health) :- health(Points) & Points <= 80.
lacks(ammo) :- ammo(Rounds) & Rounds <= 60.
gives(health) :- class(medic).
gives(ammo) :- class(fieldops).

// The dead send no news, so only the latest counts.
mate(Health, Trouble) :- news(_, Health, Trouble, Then) & .time_in_millis(Now) & Now - Then < 1000.
shields :- health(Mine) & not hurt & mate(Theirs, hit) & Mine > Theirs + 10.

trouble(hit) :- hurt.
trouble(none).

// The tasks that are worth doing now. The first answer is the one that matters most.
worth(carry) :- me(Me) & carrier(Me) & not (armed & clear_shot).
worth(reach_flag) :- flag(dropped) & flag_at(_, _).
worth(reach_flag) :- side(axis) & flag(held) & flag_at(_, _).
worth(close_in) :- enemy(_) & shields.
worth(stand) :- armed & clear_shot.
worth(close_in) :- armed & enemy(Name) & distance(Name, Length) & Length > 4.
worth(cut_off) :- side(axis) & not flag(home).
worth(help(X, Z)) :- armed & alarm(X, Z, Then) & .time_in_millis(Now) & Now - Then < 1500.
worth(fetch(Kind)) :- lacks(Kind) & item(Kind, _, _).
worth(supply) :- gives(Kind) & power(Points) & Points >= 50 & (lacks(Kind) | caller(_)).
worth(gather) :- side(allied) & not gathered.
worth(reach_flag) :- side(allied).
worth(guard).

!play.
!set_off.

/* Choosing a task */

+!play
    <-  !report;
        !decide;
        .wait(300);
        !play.

// By then everyone has crossed the camp.
+!set_off <- .wait(6000); +gathered.

+!decide : worth(Task) <- !commit(Task).

+!commit(Task) : .desire(work_at(Task)).
+!commit(Task) <- .drop_desire(work_at(_)); !!work_at(Task).

/* Doing it. Each action lasts until there is no more of it to do. */

+!work_at(carry) <- run_to_base(friend).
+!work_at(reach_flag) <- run_to_flag.
+!work_at(stand) <- stop_moving.
+!work_at(close_in) <- run_to_player(enemy).
+!work_at(cut_off) <- run_to_base(enemy); turn.
+!work_at(help(X, Z)) <- turn_to(X, Z); run_to(X, Z).
+!work_at(fetch(Kind)) <- run_for_item(Kind).
+!work_at(supply) <- run_to_caller; drop_packs.
+!work_at(gather) <- run_to_base(friend).
+!work_at(guard) <- run_to_base(friend); turn.

/* Shooting. The trigger stays held while it walks, and is let go when a friend is in the way. */

+clear_shot <- shoot_player.
-clear_shot <- stop_shooting.
+health(_) : hurt & not enemy(_) <- turn_to_enemy.

/* Messages */

+!report
    :   enemy(Name) & location(Name, X, Z) & health(Health) & trouble(Trouble)
    <-  .broadcast(achieve, heed(X, Z, Health, Trouble)).
+!report
    <-  if (lacks(health)) { call_for(medic) };
        if (lacks(ammo)) { call_for(ammo) }.

+!heed(X, Z, Health, Trouble)[source(Friend)]
    <-  .time_in_millis(Now);
        -+alarm(X, Z, Now);
        .abolish(news(Friend, _, _, _));
        +news(Friend, Health, Trouble, Now).
