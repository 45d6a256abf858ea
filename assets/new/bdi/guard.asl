// A guard, in AgentSpeak: beliefs, goals, and plans for what happens.
// Your game supplies the percepts, such as sees(thief), and the actions, such as walk_to.

// Beliefs that it starts with, and a rule that derives more.
route([gate, tower]).
friend(cook).
stranger(Who) :- sees(Who) & not friend(Who).

// The goal that it starts with.
!patrol.

// A plan is `event : context <- steps`. The event +!patrol is a new goal.
+!patrol : route(Posts)
    <- for (.member(Post, Posts)) { walk_to(Post) };
       .wait(1000);
       !patrol.

// The event +sees(Who) is a new belief. The first plan whose context holds is taken.
+sees(Who) : stranger(Who)
    <- .drop_desire(patrol);
       .send(captain, tell, intruder(Who));
       attack(Who);
       !!patrol.

+sees(Who) <- .print("good evening, ", Who).
