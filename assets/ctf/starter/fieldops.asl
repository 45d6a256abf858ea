// The field ops walks to a friend who calls, and drops ammunition packs there.

debug(3).
type("CLASS_FIELDOPS").
patrollingRadius(64).

{ include("jgomas.asl") }

// A friend has called for ammo. It goes if it believes fieldopsAction(on): here, unless it has the flag.
+!checkAmmoAction : objectivePackTaken(on) <- -+fieldopsAction(off).
+!checkAmmoAction <- -+fieldopsAction(on).

// The first plan that fits is chosen, so a hook written above this line is for this class alone.
{ include("hooks.asl") }
