// A search written in rules: the cheapest way through a dungeon in which some doors need a key.
//     wits run search.asl

// passage(Room, Room, Paces)
passage(gate, hall, 4).
passage(gate, cellar, 7).
passage(hall, armoury, 3).
passage(hall, vault, 2).
passage(armoury, tower, 6).
passage(cellar, crypt, 9).
passage(crypt, vault, 8).

locked(hall, vault, iron_key).
lies_in(iron_key, armoury).

joins(From, To, Paces) :- passage(From, To, Paces) | passage(To, From, Paces).
barred(From, To, Keys) :- (locked(From, To, Key) | locked(To, From, Key)) & not .member(Key, Keys).

// A state is a room and the keys in hand, so a room is worth a second visit with a new key.
move(at(From, Keys), at(To, NewKeys), Paces) :-
    joins(From, To, Paces) & not barred(From, To, Keys) &
    .findall(Key, lies_in(Key, To), Found) & .union(Keys, Found, NewKeys).

// Each answer is one route that repeats no state. Backtracking finds them all.
route(at(Goal, _), Goal, _, [Goal], 0).
route(at(Room, Keys), Goal, Seen, [Room | Rest], Paces + Further) :-
    Room \== Goal & move(at(Room, Keys), Next, Paces) & not .member(Next, Seen) &
    route(Next, Goal, [Next | Seen], Rest, Further).

cheapest(Start, Goal, Rooms, Paces) :-
    .findall(way(Cost, Way), route(at(Start, []), Goal, [at(Start, [])], Way, Cost), Ways) &
    .min(Ways, way(Paces, Rooms)).

!explore.

+!explore
    <- !show(gate, vault);
       .print("the key is stolen");
       -lies_in(iron_key, _);
       !show(gate, vault);
       !show(gate, garden).

+!show(Start, Goal) : cheapest(Start, Goal, Rooms, Paces) <- .print(Rooms, " in ", Paces, " paces").
+!show(_, Goal) <- .print("no way leads to the ", Goal).
