// Failure recovery: a burglar retries, falls back, gives up at a deadline, and cleans up.
//     wits run recovery.asl

picks(2).
sturdy(door).

!burgle.

+!burgle
    <- !get_in;
       +inside;
       !open_safe[hard_deadline(60000)];
       .print("rich at last").

// A failure that nothing nearer handles comes here, and its annotations say what went wrong.
-!burgle[error(deadline_reached)] <- .print("this is taking too long"); !leave.
-!burgle[error_msg(Why)] <- .print(Why); !leave.

+!get_in <- !pick_lock(door); ?open(door); .print("in by the door").

// When a failure plan ends, its goal counts as achieved and the caller goes on.
-!get_in[error(test_goal_failed)] <- .print("in by the window").

+!pick_lock(Lock) : picks(Left) & Left > 0
    <- -+picks(Left - 1); // A failure does not undo this.
       ?(not sturdy(Lock));
       +open(Lock).

-!pick_lock(_)[error(no_applicable)] <- .print("no picks are left").

// Trying again as the last step takes no more memory, however often it happens.
-!pick_lock(Lock) <- .print("a pick snaps in the ", Lock); !pick_lock(Lock).

+!open_safe <- while (not open(safe)) { .print("drilling"); .wait(25000) }.

// A failure plan that tidies up and then fails hands the matter to the goal above.
-!open_safe[error(Error)] <- .print("packing the drill"); .fail(error(Error)).

+!leave : inside <- -inside; .print("out again, empty-handed").
+!leave.
