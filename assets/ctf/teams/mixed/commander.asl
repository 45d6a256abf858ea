// The commander of the team `mixed`. It keeps its troops in one squad, since those who stand
// together cannot hit each other, and rallies them to whoever reports an enemy. Enemies shoot at
// whoever is nearest, so it sends the fittest to the front.

{parameter(gathering, 6)} // The seconds that the allies take to cross their camp and meet.

// The dead send no reports, so only the latest count.
recent(Troop, Place, Health, Hurt)
    :-  report(Troop, Place, Health, Hurt, Then) & .time_in_millis(Now) & Now - Then < 1000.

shield(Troop) :- recent(_, _, Theirs, true) & recent(Troop, _, Own, false) & Own > Theirs + 10.

// The first answer is the order in force.
order(rally(X, Z)) :- recent(_, at(X, Z), _, _).
order(gather) :- side(allied) & not gathered.
order(advance).

!command.
!set_off.
!serve.

+!command : order(Order) & .my_name(Me)
    <-  .broadcast(signal, Order);
        .send(Me, signal, Order);
        for (shield(Troop)) { .send(Troop, signal, step_up) };
        .wait(300);
        !command.

+!set_off : .parameter(gathering, Seconds) <- .wait(Seconds * 1000); +gathered.

// It carries a rifle too, and takes its own orders like anyone else.
+!serve <- troop.

+contact(x(X), z(Z), health(Health), hurt(Hurt))[source(Sender)]
    <-  .abolish(contact(_, _, _, _)[source(Sender)]);
        .abolish(report(Sender, _, _, _, _));
        .time_in_millis(Now);
        +report(Sender, at(X, Z), Health, Hurt, Now).
