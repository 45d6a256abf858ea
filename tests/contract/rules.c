// The scenarios as a production system and as a network. Conclusions last one pass, so a caller
// goes by `done` to know that its errand is over.
#include "contract/engines.h"

#define GUARD(first, flee, walk)                                                                   \
    first "(=> (func alarm true) (upload-cmd " flee " :priority 1 :group legs))\n"                 \
          "(rule wander (=> (and) (upload-cmd " walk " :group legs)))\n"

#define ERRAND(first, walk) first "(rule go (=> (not (done)) (upload-cmd " walk ")))\n"

#define NAP "(=> (func tired true) (upload-cmd rest :priority 2 :group legs))\n"

const contract_sources production_sources = {
    .extension = ".rules",
    .guard = GUARD("", "flee", "walk"),
    .guard_reformatted = "; A guard.\r\n( =>\t(func alarm   true) ; Loud.\r\n"
                         "\t(upload-cmd flee\r\n:priority 1 :group legs ))\r\n"
                         "(rule wander\r\n(=> ( and )(upload-cmd walk :group legs)))",
    .guard_extended = GUARD(NAP, "flee", "walk"),
    .guard_resting = GUARD("", "flee", "rest"),
    .caller = "(=> (alarm) (upload-cmd flee :priority 2 :group legs))\n"
              "(=> (done) (upload-cmd rest :priority 1 :group legs))\n"
              "(=> (and) (upload-cmd errand :group legs))\n",
    .errand = ERRAND("", "walk"),
    .errand_extended = ERRAND(NAP, "walk"),
    .errand_resting = ERRAND("", "rest"),
    .counter = "(=> (func counted ?enough) (enough ?enough))\n"
               "(=> (enough true) (upload-cmd walk))\n"
               "(=> (enough false) (upload-cmd tally))\n",
    .spinner = "(=> (and) (upload-cmd tally))\n",
    .misspelt = GUARD("", "flea", "walk"),
};

#define CHART(lines) "@startuml\n" lines "@enduml\n"

#define WATCHFUL(first, flee, calm)                                                                \
    CHART(first "[*] --> escape\n[*] --> calm\nescape --> calm : <<suppress>>\n"                   \
                "escape : (=> (func alarm true) (upload-cmd " flee "))\n" calm)

#define CALM(walk) "calm : (=> (and) (upload-cmd " walk "))\n"

#define TRIP(first, walk) CHART(first "[*] --> go\ngo : (=> (not (done)) (upload-cmd " walk "))\n")

#define NAP_BRANCH "[*] --> nap\nnap : (=> (func tired true) (upload-cmd rest))\n"

const contract_sources network_sources = {
    .extension = ".puml",
    .guard = WATCHFUL("", "flee", CALM("walk")),
    .guard_reformatted =
        "@startuml\r\n' A guard.\r\ncalm : (=> ( and )\r\n"
        "calm :   (upload-cmd walk))\r\n\t[*] -> escape\r\n[*] -down-> calm\r\n"
        "calm <-- escape : <<suppress>>\r\nescape : (=> (func alarm true) ; Loud\r\n"
        "escape : (upload-cmd   flee))\r\n@enduml",
    .guard_extended = WATCHFUL(NAP_BRANCH, "flee", CALM("walk")),
    .guard_resting = WATCHFUL("", "flee", CALM("rest")),
    .caller = WATCHFUL("", "flee",
                       "calm : (=> (not (done)) (upload-cmd errand))\n"
                       "calm : (=> (done) (upload-cmd rest))\n"),
    .errand = TRIP("", "walk"),
    .errand_extended = TRIP(NAP_BRANCH, "walk"),
    .errand_resting = TRIP("", "rest"),
    .counter = CHART("[*] --> go\n[*] --> count\ngo --> count : <<suppress>>\n"
                     "go : (=> (func counted true) (upload-cmd walk))\n"
                     "count : (=> (and) (upload-cmd tally))\n"),
    .spinner = CHART("[*] --> spin\nspin : (=> (and) (upload-cmd tally))\n"),
    .misspelt = WATCHFUL("", "flea", CALM("walk")),
};
