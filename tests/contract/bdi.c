// The scenarios in AgentSpeak. A goal's condition is what interrupts its action.
#include "contract/engines.h"

// Without a plan for it, a performative that Jason does not know brings a warning.
#define GOSSIP "+!kqml_received(_, whisper, _, _).\n"

#define LIFE(first, flee)                                                                          \
    "!live.\n" first "+!live : alarm <- !escape; !live.\n"                                         \
    "+!live <- !wander; !live.\n"                                                                  \
    "+!escape <: not alarm <- " flee ".\n" GOSSIP

#define GUARD(first, flee, walk)                                                                   \
    LIFE(first, flee)                                                                              \
    "+!wander <: alarm <- !patrol.\n"                                                              \
    "+!patrol <- " walk "; !patrol.\n"                                                             \
    "-!patrol <- !patrol.\n"

#define ERRAND(first, walk)                                                                        \
    "!trip.\n" first "+!trip : done.\n"                                                            \
    "+!trip <- " walk "; !trip.\n" GOSSIP

const contract_sources bdi_sources = {
    .extension = ".asl",
    .guard = GUARD("", "flee", "walk"),
    .guard_reformatted = "// A guard.\r\n! live .\r\n+!live\r\n\t: alarm /* Loud. */\r\n"
                         "\t<- !escape;\r\n\t   !live.\r\n+!live<-!wander;!live.\r\n"
                         "+!escape <: not   alarm <- flee .\r\n"
                         "+!kqml_received( _,whisper,_,_ ).\r\n+!wander <: alarm <- !patrol.\r\n"
                         "+!patrol <- walk; // And again.\r\n!patrol.\r\n-!patrol <- !patrol.",
    .guard_extended = GUARD("+!live : .tired <- rest.\n", "flee", "walk"),
    .guard_resting = GUARD("", "flee", "rest"),
    .caller = LIFE("", "flee") "+!wander <: alarm <- errand; rest.\n",
    .errand = ERRAND("", "walk"),
    .errand_extended = ERRAND("+!trip : .tired <- rest.\n", "walk"),
    .errand_resting = ERRAND("", "rest"),
    .counter = "!count.\n+!count : .counted <- walk.\n+!count <- tally; !count.\n",
    .spinner = "!spin.\n+!spin <- tally; !spin.\n",
    .misspelt = GUARD("", "flea", "walk"),
};

// Jason 1 has no goal conditions, so a plan for the alarm drops the goal.
#define OLD_LIFE(first, flee)                                                                      \
    "!live.\n" first "+!live : alarm <- " flee ".\n"                                               \
    "+!live <- !patrol.\n"                                                                         \
    "+alarm : .desire(patrol) <- .drop_desire(live); !live.\n"                                     \
    "-alarm : not .desire(patrol) <- .drop_desire(live); !live.\n" GOSSIP

#define OLD_GUARD(first, flee, walk)                                                               \
    OLD_LIFE(first, flee)                                                                          \
    "+!patrol <- " walk "; !patrol.\n"                                                             \
    "-!patrol <- !patrol.\n"

const contract_sources jason1_sources = {
    .extension = ".asl",
    .guard = OLD_GUARD("", "flee", "walk"),
    .guard_reformatted = "// A guard.\r\n! live .\r\n+!live\r\n\t: alarm /* Loud. */\r\n"
                         "\t<- flee .\r\n+!live<-!patrol.\r\n"
                         "+alarm:.desire( patrol ) <- .drop_desire(live);\r\n\t!live.\r\n"
                         "-alarm : not .desire(patrol) <- .drop_desire(live); !live.\r\n"
                         "+!kqml_received( _,whisper,_,_ ).\r\n"
                         "+!patrol <- walk; // And again.\r\n!patrol.\r\n-!patrol <- !patrol.",
    .guard_extended = OLD_GUARD("+!live : .tired <- rest.\n", "flee", "walk"),
    .guard_resting = OLD_GUARD("", "flee", "rest"),
    .caller = OLD_LIFE("", "flee") "+!patrol <- errand; rest.\n",
    .errand = ERRAND("", "walk"),
    .errand_extended = ERRAND("+!trip : .tired <- rest.\n", "walk"),
    .errand_resting = ERRAND("", "rest"),
    .counter = "!count.\n+!count <- while (not .counted) { tally }; walk.\n",
    .spinner = "!spin.\n+!spin <- while (true) { tally }.\n",
    .misspelt = OLD_GUARD("", "flea", "walk"),
};
