// believer: a deathmatch bot in AgentSpeak. It works out from its beliefs which task matters most,
// keeps at that task, and thinks again whenever a percept that bears on the choice changes.
//
// The game supplies beliefs such as health(80) and enemy(easy), and actions such as
// run_for_item(health). `wits check --game deathmatch --list` shows them all.

/* What it can work out */

// Everyone starts with these two, and they lose to anything.
feeble(shield_gun).
feeble(rifle).

good(Weapon) :- loaded(Weapon) & not feeble(Weapon).
armed :- good(_).
well_armed :- good(One) & good(Another) & One \== Another.
wounded :- health(Points) & Points < 70.

// The tasks that are worth doing now. The first answer is the one that matters most.
worth(fetch(weapon)) :- not armed & pickable(weapon).
worth(fight) :- enemy(_).
worth(look_round) :- hurt & sensed(_).
worth(fetch(health)) :- wounded & pickable(health).
worth(fetch(armor)) :- nearby(armor).
worth(fetch(weapon)) :- not well_armed & pickable(weapon).
worth(hunt) :- sensed(_).
worth(fetch(any)) :- nearby(any).
worth(patrol).

/* Its first goal, which it has again each time that it comes back to life */

!decide.

/* Choosing a task */

// Atomic, so that two percepts that arrive together cannot start two tasks.
@decide[atomic]
+!decide : worth(Task) <- !commit(Task).

+!commit(Task) : .desire(work_at(Task)).
+!commit(Task) <- .drop_desire(work_at(_)); !!work_at(Task).

+!work_at(Task) <- !do(Task); !!decide.

/* Doing it. Each of these actions lasts until there is no more of it to do. */

+!do(fetch(Kind)) <- run_for_item(Kind).
+!do(fight) : holding(flak) <- strafe(300).
+!do(fight) <- strafe(600).
+!do(look_round) <- turn_to_enemy.
+!do(hunt) <- chase_sensed_enemy_and_shoot.
+!do(patrol) <- run_randomly.

/* Reacting. The trigger stays held while it does other things, so shooting is no task. */

+enemy(_) <- shoot_player_with_prefs; !decide.
-enemy(_) : not enemy(_) <- stop_shooting; !decide.

+adrenaline(100) <- adrenaline_combo(berserk).

+health(_) <- !decide.
+loaded(_) <- !decide.
-loaded(_) <- !decide.
+sensed(_) <- !decide.
+nearby(_) <- !decide.
-nearby(_) <- !decide.
