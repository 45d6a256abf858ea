// easy: a JGOMAS team with a few hooks filled in, for either side and any class. Each troop minds
// its own business, and shoots only at what happens to be in front of it.

patrollingRadius(96).

{ include("jgomas.asl") }

// It holds its fire when a friend is in the way.
+!get_agent_to_aim : .clear_shot <- -+aimed("true").
+!get_agent_to_aim.

+!perform_aim_action <- turn_to_enemy.

// Whoever sees the flag on the ground tells the team.
+!perform_look_action
    :   fovObjects(Seen) & .member([_, _, 1003, _, _, _, Place], Seen) & .flag_state(State)
        & State == "dropped" & not fetching(Place) & team(Team)
    <-  .my_team(Team, Friends);
        .send_msg_with_conversation_id(Friends, achieve, fetch(Place), "INT");
        !fetch(Place).
+!perform_look_action.

+!fetch(Place)
    <-  -+fetching(Place);
        !add_task(task(1800, "TASK_GET_OBJECTIVE", flag, Place, ""));
        -+state(standing).

// A troop with no task would stand blind, so an ally that has none walks to where the flag is now.
+!update_targets
    :   tasks([])
    <-  run_to_flag;
        .wait(500).
+!update_targets.
