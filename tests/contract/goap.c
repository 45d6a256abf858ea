// The scenarios as planning agents. No fact ever says that they are safe or have arrived.
#include "contract/engines.h"

#define ACTION(name, effect) "  (:action " name " :effect (" effect "))\n"

#define DOMAIN(actions)                                                                            \
    "(define (domain yard)\n"                                                                      \
    "  (:predicates (alarm) (done) (safe) (arrived) (rested) (called) (counting))\n" actions ")\n"

#define ESCAPE "  (:goal escape :priority 2 :when (alarm) :achieve (safe))\n"
#define NAP "  (:goal nap :priority 3 :when (tired) :achieve (rested))\n"

#define GUARD(first, flee, walk)                                                                   \
    DOMAIN(ACTION(flee, "safe") ACTION(walk, "arrived"))                                           \
    "(define (agent guard)\n" first ESCAPE "  (:goal wander :achieve (arrived)))\n"

#define ERRAND(first, walk)                                                                        \
    DOMAIN(ACTION(walk, "done"))                                                                   \
    "(define (agent errand)\n" first "  (:goal go :achieve (done)))\n"

const contract_sources goap_sources = {
    .extension = ".goap",
    .guard = GUARD("", "flee", "walk"),
    .guard_reformatted = "; A guard.\r\n(define (agent guard)\r\n\t(:goal escape ; Loud.\r\n"
                         ":priority 2 :when ( alarm ) :achieve (safe))\r\n"
                         "(:goal wander :achieve (arrived)))" DOMAIN(ACTION("flee", "safe")
                                                                         ACTION("walk", "arrived")),
    .guard_extended = GUARD(NAP, "flee", "walk"),
    .guard_resting = GUARD("", "flee", "rest"),
    .caller = DOMAIN(ACTION("flee", "safe") ACTION("errand", "called")             //
                     "  (:action rest :precondition (called) :effect (rested))\n") //
    "(define (agent caller) (:track called)\n" ESCAPE "  (:goal work :achieve (rested)))\n",
    .errand = ERRAND("", "walk"),
    .errand_extended = ERRAND(NAP, "walk"),
    .errand_resting = ERRAND("", "rest"),
    .counter = DOMAIN(ACTION("tally", "not (counting)")                                      //
                      "  (:action walk :precondition (not (counting)) :effect (arrived))\n") //
    "(define (agent counter)\n"
    "  (:define (counting) (not (counted)))\n"
    "  (:goal go :achieve (arrived)))\n",
    .spinner =
        DOMAIN(ACTION("tally", "done")) "(define (agent spinner) (:goal go :achieve (done)))",
    .misspelt = GUARD("", "flea", "walk"),
};
