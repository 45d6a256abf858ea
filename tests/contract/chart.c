// The scenarios in SCXML.
#include "contract/engines.h"

#define CHART(states)                                                                              \
    "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:wits='urn:wits:chart'>\n" states         \
    "</scxml>\n"

#define AGAIN(id, action)                                                                          \
    "<state id='" id "'><wits:do action='" action "'/>\n"                                          \
    "  <transition wits:on='completion' target='" id "'/></state>\n"

#define WATCHFUL(first, flee, inner, more)                                                         \
    CHART("<state id='calm'>" first "<transition cond='alarm' target='escape'/>\n" inner           \
          "</state>\n"                                                                             \
          "<state id='escape'><wits:do action='" flee "'/>\n"                                      \
          "  <transition cond='!alarm' target='calm'/></state>\n" more)

#define ERRAND(first, walk, more)                                                                  \
    CHART("<state id='busy'>" first "<transition cond='done' target='over'/>\n" AGAIN(             \
        "go", walk) "</state>\n<final id='over'/>" more)

#define TO_NAP "<transition cond='tired' target='nap'/>"
#define NAP "<state id='nap'><wits:do action='rest'/></state>"

const contract_sources chart_sources = {
    .extension = ".scxml",
    .guard = WATCHFUL("", "flee", AGAIN("wander", "walk"), ""),
    .guard_reformatted =
        "<?xml version=\"1.0\"?>\r\n<!-- A guard. -->\r\n"
        "<scxml xmlns:w=\"urn:wits:chart\" xmlns=\"http://www.w3.org/2005/07/scxml\">\r\n"
        "\t<state id=\"calm\">\r\n\t\t<transition target=\"escape\" cond=\" alarm \"/>\r\n"
        "<state id='wander'><transition target='wander' w:on='completion'/><w:do action='walk'/>"
        "</state></state><!-- Loud. -->\r\n<state id='escape'><w:do action='flee'></w:do>"
        "<transition cond='!alarm' target='calm'/></state></scxml>",
    .guard_extended = WATCHFUL(TO_NAP, "flee", AGAIN("wander", "walk"), NAP),
    .guard_resting = WATCHFUL("", "flee", AGAIN("wander", "rest"), ""),
    .caller =
        WATCHFUL("", "flee",
                 "<wits:steps><wits:do action='errand'/><wits:do action='rest'/></wits:steps>", ""),
    .errand = ERRAND("", "walk", ""),
    .errand_extended = ERRAND(TO_NAP, "walk", NAP),
    .errand_resting = ERRAND("", "rest", ""),
    .counter = CHART("<state id='counting'><transition cond='counted' target='go'/>" AGAIN(
        "count", "tally") "</state>" AGAIN("go", "walk")),
    .spinner = CHART(AGAIN("spin", "tally")),
    .misspelt = WATCHFUL("", "flea", AGAIN("wander", "walk"), ""),
};
