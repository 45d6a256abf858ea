// A brain in each language, over game.h's words.
#ifndef EXPLAIN_BRAINS_H
#define EXPLAIN_BRAINS_H

#define PLAN                                                                                       \
    "((SDC life (drives\n"                                                                         \
    "  ((heal (trigger ((Health 30 <))) RunForItem('HEALTH)))\n"                                   \
    "  ((fight (trigger ((enemy))) ShootPlayer))\n"                                                \
    "  ((roam walk)))))"

#define CHART                                                                                      \
    "@startuml\n[*] --> Calm\nCalm : do / walk\nCalm --> Angry : insult [Health > 50]\n"           \
    "Angry : do / attack\nAngry --> Hurt : [Health < 20]\nHurt : do / take\n@enduml"

#define AGENT_SPEAK                                                                                \
    "!guard.\n+!guard : post(P) <- !go(P); take.\n+!go(P) : blocked(P) <- attack.\n"               \
    "+!go(P) <- walk(P).\n+alarm <- shootPlayer.\n"

#define DOMAIN                                                                                     \
    "(define (domain war) (:predicates (weapon-here) (armed) (won))\n"                             \
    " (:action take :precondition (weapon-here) :effect (armed))\n"                                \
    " (:action attack :precondition (armed) :effect (won)))"

#define PLANNER                                                                                    \
    "(define (agent soldier) (:domain \"war.pddl\")\n"                                             \
    " (:goal win :when (> (Health) 10) :achieve (won)))"

#endif
