// Plays either side as any class. It turns to shoot unless a friend is in the way, and goes after a
// flag that has been dropped.

{ include("jgomas.asl") }

+look_response(Seen)[source(Manager)]
    <-  -look_response(Seen)[source(Manager)];
        -+fovObjects(Seen).

+!get_agent_to_aim
    :   .clear_shot
    <-  -+aimed("true").

+!get_agent_to_aim.

+!perform_aim_action
    <-  turn_to_enemy.

+!perform_look_action
    :   fovObjects(Seen) & .member([_, _, 1003, _, _, _, Place], Seen) & .flag_state(State)
        & State == "dropped"
    <-  !add_task(task(1500, "TASK_GET_OBJECTIVE", flag, Place, ""));
        -+state(standing).

+!perform_look_action.

// With nothing left to do, it patrols where the flag was.
+!update_targets
    :   tasks([]) & objective(X, Y, Z)
    <-  .random(Across);
        .random(Down);
        !add_task(task("TASK_GOTO_POSITION", flag, pos(X + (Across - 0.5) * 8, Y, Z + (Down - 0.5) * 8), "")).

+!update_targets.
