// The scenarios in POSH, written so that all three dialects read them.
#include "contract/engines.h"

#define GUARD(first, flee, walk)                                                                   \
    "((C patrol (elements ((go " walk "))))\n"                                                     \
    " (DC life (drives " first "\n"                                                                \
    "   ((escape (trigger ((alarm true ==))) " flee "))\n"                                         \
    "   ((wander patrol)))))\n"

#define ERRAND(first, walk)                                                                        \
    "((AP trip (" walk " " walk "))\n"                                                             \
    " (DC errand (goal ((done))) (drives " first " ((go trip)))))\n"

#define NAP "((nap (trigger ((tired))) rest))"

const contract_sources posh_sources = {
    .extension = ".lap",
    .guard = GUARD("", "flee", "walk"),
    .guard_reformatted = "; A guard.\r\n(\r\n\t(C patrol\r\n\t\t(elements ( (go walk) )))\r\n"
                         "(DC life (drives ((escape (trigger (( alarm ; Loud.\r\n"
                         "true   == ))) flee)) ((wander patrol)))))",
    .guard_extended = GUARD(NAP, "flee", "walk"),
    .guard_resting = GUARD("", "flee", "rest"),
    .caller = "((DC life (drives\n"
              "   ((escape (trigger ((alarm))) flee))\n"
              "   ((work chores))))\n"
              " (AP chores (errand rest)))\n",
    .errand = ERRAND("", "walk"),
    .errand_extended = ERRAND(NAP, "walk"),
    .errand_resting = ERRAND("", "rest"),
    .counter = "((DC life (drives ((go (trigger ((counted))) walk)) ((count tally)))))",
    .spinner = "((DC life\n (drives ((spin tally)))))",
    .misspelt = GUARD("", "flea", "walk"),
};
