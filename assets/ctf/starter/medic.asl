// The medic walks to a friend who calls, and drops medic packs there.

debug(3).
type("CLASS_MEDIC").
patrollingRadius(64).

{ include("jgomas.asl") }

// A friend has called for a medic. It goes if it believes medicAction(on): here, unless it has the flag.
+!checkMedicAction : objectivePackTaken(on) <- -+medicAction(off).
+!checkMedicAction <- -+medicAction(on).

// The first plan that fits is chosen, so a hook written above this line is for this class alone.
{ include("hooks.asl") }
