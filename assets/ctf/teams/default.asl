// default: plays either side as any class. The allies make straight for the flag, and the axis
// patrol round it. Whoever meets an enemy calls the others, and supplies come between fights.
//
// It does not use jgomas.asl. The game supplies beliefs such as enemy(Name), and actions such as
// run_to_flag. `wits check --game ctf --list` shows them all.

/* What it can work out */

needs(health) :- health(Points) & Points <= 60.
needs(ammo) :- ammo(Rounds) & Rounds <= 40.
armed :- ammo(Rounds) & Rounds > 0.
can_supply :- not class(soldier) & power(Points) & Points >= 25.

// The tasks that are worth doing now. The first answer is the one that matters most.
worth(carry) :- me(Me) & carrier(Me).
worth(reach_flag) :- flag(dropped) & flag_at(_, _).
worth(reach_flag) :- side(axis) & flag(held) & flag_at(_, _).
worth(stand) :- armed & clear_shot.
worth(close_in) :- armed & enemy(Name) & distance(Name, Length) & Length > 4.
worth(fetch(Kind)) :- needs(Kind) & item(Kind, _, _).
worth(cut_off) :- side(axis) & not flag(home).
worth(help(X, Z)) :- armed & alarm(X, Z).
worth(supply) :- can_supply & caller(_).
worth(reach_flag) :- side(allied).
worth(patrol).

!play.

/* Choosing a task */

+!play
    <-  !report;
        !decide;
        .wait(500);
        !play.

+!decide : worth(Task) <- !commit(Task).

+!commit(Task) : .desire(work_at(Task)).
+!commit(Task) <- .drop_desire(work_at(_)); !!work_at(Task).

/* Doing it. Each action lasts until there is no more of it to do. */

+!work_at(carry) <- run_to_base(friend).
+!work_at(reach_flag) <- run_to_flag.
+!work_at(stand) <- stop_moving.
+!work_at(close_in) <- run_to_player(enemy). // Past the friend who is in the way.
+!work_at(fetch(Kind)) <- run_for_item(Kind).
+!work_at(cut_off) <- run_to_base(enemy); turn.
+!work_at(help(X, Z)) <- run_to(X, Z); -alarm(X, Z).
+!work_at(supply) <- run_to_caller; drop_packs.
+!work_at(patrol) <- patrol(32).

/* Shooting. The trigger stays held while it walks, and is let go when a friend is in the way. */

+clear_shot <- shoot_player.
-clear_shot <- stop_shooting.
+health(_) : hurt & not enemy(_) <- turn_to_enemy.

/* Messages */

+!report
    <-  if (enemy(Name) & location(Name, X, Z)) { .broadcast(achieve, heed(X, Z)) };
        if (needs(health)) { call_for(medic) };
        if (needs(ammo)) { call_for(ammo) }.

+!heed(X, Z) <- -+alarm(X, Z).
