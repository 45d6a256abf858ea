// The soldier does 3 damage with each shot, where the others do 2.

debug(3).                 // 2 prints each task that it takes, and 1 each task that is added too.
type("CLASS_SOLDIER").    // With no belief team("ALLIED") or team("AXIS"), it plays either side.
patrollingRadius(64).     // As axis, it patrols a square this wide round the flag.

{ include("jgomas.asl") } // The loop that picks a task, walks, looks and shoots.

// A friend has called for backup. The task's priority is set in hooks.asl.
+cfb(X, Y, Z, Health)[source(Caller)]
    <-  -cfb(X, Y, Z, Health)[source(Caller)];
        !add_task(task("TASK_GIVE_BACKUP", Caller, pos(X, Y, Z), ""));
        -+state(standing).

// The first plan that fits is chosen, so a hook written above this line is the soldier's own.
{ include("hooks.asl") }
