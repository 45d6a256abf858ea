// A troop for either side and any class. Each hook that it leaves out does the usual thing.

debug(3).

{ include("jgomas.asl") }

// Turn to face the enemy before each shot.
+!perform_aim_action
    :   aimed_agent([_, _, _, _, _, _, Place])
    <-  update_destination(Place).
