// The hooks that all three classes share. jgomas.asl adopts each of these goals at the moment that
// its comment names. !usual(HOOK) does what would happen if the hook were left out.
//
// The first plan that fits is chosen, so put a plan for a special case above the general one.

/* Starting */

// First of all. A troop always works at the task with the highest priority.
+!setup_priorities
    <-  !usual(setup_priorities);
        -task_priority("TASK_GIVE_BACKUP", _);
        +task_priority("TASK_GIVE_BACKUP", 600). // Above patrolling, and below fetching the flag.

// Once, when everyone has joined and objective(X, Y, Z) holds the flag's place.
+!init.

/* Choosing where to go */

// Each time before it picks from tasks(List). With no task a troop neither looks nor shoots, so
// one that finds the flag gone walks about there.
+!update_targets
    :   tasks([]) & objective(X, Y, Z)
    <-  .random(Across);
        .random(Down);
        !safe_pos(X + Across * 16 - 8, Y, Z + Down * 16 - 8);
        ?safe_pos(NewX, _, NewZ);
        !add_task(task("TASK_PATROLLING", myself, pos(NewX, Y, NewZ), "")).
+!update_targets.

/* Looking and shooting */

// Twice a second while it walks. fovObjects(Seen) holds what it last saw, each as
//     [Index, Team, Type, Angle, Distance, Health, pos(X, Y, Z)]
// Team is 100 for allied or 200 for axis. Type is 1 for a soldier, 2 for a medic, 4 for field ops,
// 1001 for a medic pack, 1002 for an ammunition pack or 1003 for the flag.
+!perform_look_action.

// After each look. To shoot, it must believe aimed("true") and aimed_agent(Object).
// Usually that is the first enemy in the list, even behind a friend.
+!get_agent_to_aim
    <-  !usual(get_agent_to_aim).

// Just before each shot. As it is, the troop fires the way that it walks, and mostly misses.
+!perform_aim_action.

// In place of a shot, when my_ammo(0).
+!perform_no_ammo_action
    <-  !call_for_ammo.

/* Getting hurt */

// Each time that it is hit. my_health(Points) is up to date.
+!perform_injury_action
    <-  !call_for_backup.

// After each hit and each shot. Usually it calls for a medic at or under my_health_threshold(50),
// and for ammunition at or under my_ammo_threshold(50).
+!performThresholdAction
    <-  !usual(performThresholdAction).
