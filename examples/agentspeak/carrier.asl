// A contractor of contract_net.mas2j, which gives each its own capacity and pace.

// Every job that it has already done tires it.
hours(job(_, Weight), Hours) :-
    capacity(Most) & Weight <= Most & pace(Pace) & Hours = Pace + .count(carried(_)).

!sign_up.
+!sign_up <- .df_register(haulage).

+!quote(_) : asleep.
+!quote(Job)[source(Caller)] : hours(Job, Hours) <- .send(Caller, tell, bid(Job, Hours)).
+!quote(Job)[source(Caller)] <- .send(Caller, tell, refusal(Job)).

+lost(job(Goods, _)) <- .print("no ", Goods, " for me").

+!carry(Job)[source(Caller)] : hours(Job, Hours)
    <- .wait(Hours * 3600 * 1000);
       +carried(Job);
       .print("delivered ", Job);
       .send(Caller, tell, delivered(Job)).
