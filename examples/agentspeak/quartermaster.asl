// The manager of contract_net.mas2j. It finds carriers in the directory, calls for bids, and
// awards each job to whoever promises to be quickest.

all_answered(Job, Carriers) :-
    .count(bid(Job, _)[source(_)]) + .count(refusal(Job)[source(_)]) == .length(Carriers).

+!supply(Jobs)
    <- .wait(10); // The carriers need a moment to sign up.
       for (.member(Job, Jobs)) { !let(Job) }.

+!let(Job)
    <- .df_search(haulage, Carriers);
       .send(Carriers, achieve, quote(Job));
       .wait(all_answered(Job, Carriers), 2000, _);
       .findall(offer(Hours, Carrier), bid(Job, Hours)[source(Carrier)], Offers);
       .abolish(bid(Job, _));
       .abolish(refusal(Job));
       !award(Job, Offers).

+!award(job(Goods, _), []) <- .print("nobody will carry the ", Goods).

+!award(Job, Offers)
    <- .sort(Offers, [offer(Hours, Winner) | Others]);
       .print(Job, " goes to ", Winner, " at ", Hours, " h, ahead of ", Others);
       for (.member(offer(_, Loser), Others)) { .send(Loser, signal, lost(Job)) };
       .send(Winner, achieve, carry(Job));
       .wait(delivered(Job)[source(Winner)]).
