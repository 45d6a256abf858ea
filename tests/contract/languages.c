#include "contract/languages.h"

#include <stddef.h>

#define POSH_CALLER(call)                                                                          \
    "((AP chores (" call " rest))\n"                                                               \
    " (DC life (drives ((escape (trigger ((alarm))) flee)) ((work chores)))))\n"

// A plan cannot pass a sense's answer on, so it gives the same number outright.
static const char posh_deputy[] = POSH_CALLER("errand($amount=7, $what=\"apple\")");

static const char posh_errand[] = "((DC errand vars($what=\"air\", $amount=0) (goal ((done)))\n"
                                  "  (drives ((go carry($what, $amount))))))\n";

static const char posh_quitter[] = "# Only a classic plan can fail.\n"
                                   "((RDC errand (drives ((go (trigger ((done))) rest)))))\n";

#define DIAGRAM(lines) "@startuml\n" lines "@enduml\n"

#define DIAGRAM_CALLER(call)                                                                       \
    DIAGRAM("[*] --> Calm\n"                                                                       \
            "Calm : steps / " call ", rest()\n"                                                    \
            "Calm --> Escape : [alarm]\n"                                                          \
            "Escape : do / flee\n"                                                                 \
            "Escape --> Calm : [!alarm]\n")

static const char diagram_errand[] = DIAGRAM("title Errand {what=0, amount=0}\n"
                                             "[*] --> Busy\n"
                                             "Busy : do / carry(what, amount)\n"
                                             "Busy : whistle / nod\n"
                                             "Busy --> [*] : [done]\n");

static const char diagram_quitter[] = DIAGRAM("title Errand {what=0, amount=0}\n"
                                              "state Lost <<failed>>\n"
                                              "[*] --> Busy\n"
                                              "Busy : do / carry(what, amount)\n"
                                              "Busy --> Lost : error.invoke\n");

#define SCXML(body)                                                                                \
    "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:wits='urn:wits:chart'>\n" body "</"      \
    "scxml>"

#define SCXML_CALLER(name, parameters)                                                             \
    SCXML("<state id='calm'><transition cond='alarm' target='escape'/>\n"                          \
          "  <state id='work'><invoke type='wits:action' id='job' src='" name "'>" parameters      \
          "</invoke>\n"                                                                            \
          "    <transition event='done.invoke.job error.invoke.job' target='idle'/></state>\n"     \
          "  <state id='idle'><invoke type='wits:action' src='rest'/></state></state>\n"           \
          "<state id='escape'><wits:do action='flee'/>\n"                                          \
          "  <transition cond='!alarm' target='calm'/></state>\n")

#define SCXML_LOAD(what, amount)                                                                   \
    "<datamodel><data id='what' expr=\"" what "\" wits:parameter='true'/>\n"                       \
    "  <data id='amount' expr='" amount "' wits:parameter='true'/></datamodel>\n"

#define SCXML_ERRAND(ending)                                                                       \
    SCXML(SCXML_LOAD(                                                                              \
        "'air'",                                                                                   \
        "0") "<state id='busy'><wits:do action='carry(what, amount)'/>\n"                          \
             "  <transition event='whistle'><wits:call action='nod'/></transition>\n" ending)

#define RULES_CALLER(conditions, call)                                                             \
    "(=> (func alarm true) (upload-cmd flee :priority 2 :group legs))\n"                           \
    "(=> (func relieved true) (upload-cmd rest :priority 1 :group legs))\n"                        \
    "(=> (and " conditions ") (upload-cmd " call " :group legs))\n"

static const char rules_errand[] =
    "(parameter what air) (parameter amount 0)\n"
    "(=> (and (not (done)) (func what ?what) (func amount ?amount))\n"
    "    (upload-cmd carry ?what ?amount))\n";

#define GOAP_CALLER(call)                                                                          \
    "(define (domain yard) (:predicates (alarm) (safe) (called) (rested) (weighs ?n))\n"           \
    "  (:action flee :effect (safe))\n"                                                            \
    "  (:action work :parameters (?n) :precondition (weighs ?n) :effect (called))\n"               \
    "  (:action rest :precondition (called) :effect (rested)))\n"                                  \
    "(define (agent caller) (:track called) (:step (work ?n) (" call "))\n"                        \
    "  (:goal escape :priority 2 :when (alarm) :achieve (safe))\n"                                 \
    "  (:goal work :achieve (rested)))\n"

static const char goap_errand[] =
    "(define (domain road) (:predicates (done)) (:action go :effect (done)))\n"
    "(define (agent errand) (:parameters ?what ?amount) (:step (go) (carry ?what ?amount))\n"
    "  (:goal go :achieve (done)))\n";

#define BDI_CALLER(call)                                                                           \
    "!live.\n"                                                                                     \
    "+!live : alarm <- !escape; !live.\n"                                                          \
    "+!live <- !work; !live.\n"                                                                    \
    "+!escape <: not alarm <- flee.\n"                                                             \
    "+!work <: alarm <- " call "; rest.\n"                                                         \
    "-!work <: alarm <- rest.\n"

static const char bdi_errand[] =
    "{parameter(what)} {parameter(amount, 0)}\n"
    "!trip.\n"
    "+!trip : .parameter(what, What) & .parameter(amount, N) <: done <- carry(What, N).\n"
    "+whistle <- nod.\n";

static const char goap_pest[] =
    "(define (domain yard) (:predicates (content)) (:action work :effect (content)))\n"
    "(define (agent pest) (:step (work) (errand apple 7)) (:goal work :achieve (content)))\n";

const language languages[] = {
    {.name = "posh",
     .extension = ".lap",
     .deputy = posh_deputy,
     .chief = POSH_CALLER("deputy"),
     .rebel = POSH_CALLER("chief"),
     .pest = "((DC life (drives ((work errand(\"apple\", 7))))))",
     .errand = posh_errand,
     .quitter = posh_quitter},
    {.name = "chart",
     .extension = ".puml",
     .deputy = DIAGRAM_CALLER("errand('apple', weight)"),
     .chief = DIAGRAM_CALLER("deputy()"),
     .rebel = DIAGRAM_CALLER("chief()"),
     .pest = DIAGRAM("[*] --> Work\nWork : do / errand('apple', 7)\nWork --> Work\n"),
     .errand = diagram_errand,
     .quitter = diagram_quitter,
     .hears_events = true},
#ifdef WITS_TEST_XML
    {.name = "scxml",
     .extension = ".scxml",
     .deputy = SCXML_CALLER("errand", "<param name='amount' expr='weight'/>"
                                      "<param name='what' expr='\"apple\"'/>"),
     .chief = SCXML_CALLER("deputy", ""),
     .rebel = SCXML_CALLER("chief", ""),
     .pest = SCXML(SCXML_LOAD(
         "'apple'",
         "7") "<state id='work'><invoke type='wits:action' src='errand' namelist='what amount'/>"
              "<transition event='done.invoke' target='work'/></state>"),
     .errand = SCXML_ERRAND("<transition cond='done' target='over'/></state><final id='over'/>"),
     .quitter = SCXML_ERRAND("<transition event='error.invoke' target='lost'/></state>"
                             "<final id='lost' wits:outcome='failed'/>"),
     .hears_events = true},
#endif
    {.name = "rules",
     .extension = ".rules",
     .deputy = RULES_CALLER("(func weight ?n)", "errand apple ?n"),
     .chief = RULES_CALLER("", "deputy"),
     .rebel = RULES_CALLER("", "chief"),
     .pest = "(=> (and) (upload-cmd errand apple 7))",
     .errand = rules_errand},
    {.name = "goap",
     .extension = ".goap",
     .deputy = GOAP_CALLER("errand apple ?n"),
     .chief = GOAP_CALLER("deputy"),
     .rebel = GOAP_CALLER("chief"),
     .pest = goap_pest,
     .errand = goap_errand,
     .quitter = goap_errand},
    {.name = "bdi",
     .extension = ".asl",
     .deputy = BDI_CALLER(".weight(N); errand(apple, N)"),
     .chief = BDI_CALLER("deputy"),
     .rebel = BDI_CALLER("chief"),
     .pest = "!work. +!work <- errand(apple, 7); !work.",
     .errand = bdi_errand,
     .quitter = bdi_errand,
     .hears_events = true},
    {0},
};
