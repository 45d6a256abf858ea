// Diagrams run as state machines. Each is played twice: as drawn, and as the SCXML that it prints.
#include <wits/edit.h>
#include <wits/wits.h>

#include "base/buffer.h"
#include "support/support.h"

#define UML(lines) "@startuml\n" lines "@enduml\n"

static wits_result say(const wits_call *call) {
    wt_buffer_printf(call->user, "%.*s ", (int)call->args[0].length, call->args[0].as.text);
    return WITS_FINISHED;
}

// Lasts until the clock reaches its argument, in seconds.
static wits_result work(const wits_call *call) {
    return call->now < WITS_SECONDS(call->args[0].as.number) ? WITS_RUNNING : WITS_FINISHED;
}

static wits_value seconds(const wits_call *call) {
    return wits_number((double)call->now / 1e6);
}

static wits_status define(wits_vocabulary *vocabulary, const char *name, wits_run_fn *run,
                          wits_type type) {
    wits_parameter parameter = {.name = "what", .type = type};
    wits_action_def def = wits_action_defaults();
    def.name = name;
    def.run = run;
    def.parameters = &parameter;
    def.parameter_count = 1;
    return wits_define_action(vocabulary, &def);
}

static wits_status load(test_host *host, const char *path, const char *text, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.text = text;
    def.text_size = strlen(text);
    def.resolver.resolve = wits_resolve_beside;
    test_host_clear_log(host);
    wits_status status = wits_vocabulary_create(host->runtime, &def.vocabulary);
    status = status ? status : define(def.vocabulary, "say", say, WITS_TYPE_TEXT);
    status = status ? status : define(def.vocabulary, "work", work, WITS_TYPE_NUMBER);
    status = status ? status : wits_add_sense(def.vocabulary, "seconds", "", seconds);
    status = status ? status : wits_brain_load(host->runtime, &def, brain);
    wits_vocabulary_release(def.vocabulary);
    return status;
}

// Each letter of `inputs` is an event, and a dot is a second. They appear in `said` as they happen.
static void play(test_host *host, wits_brain *brain, const char *inputs, wt_buffer *said) {
    wits_crowd *crowd = NULL;
    wits_agent agent;
    wits_agent_def def = wits_agent_defaults();
    def.brain = brain;
    def.user = said;
    assert_ok(wits_crowd_create(host->runtime, NULL, &crowd));
    assert_ok(wits_agent_create(crowd, &def, &agent));
    wits_time now = 0;
    wits_outcome outcome = wits_agent_tick(agent, now);
    for (; *inputs && outcome < WITS_TICK_FINISHED; inputs++) {
        char event[] = {*inputs, '\0'};
        wt_buffer_printf(said, "<%s> ", event);
        if (*inputs == '.') {
            now += WITS_SECONDS(1);
        } else {
            assert_ok(wits_agent_post(agent, wits_atom(event), 0));
        }
        outcome = wits_agent_tick(agent, now);
    }
    wt_buffer_add_string(said, outcome < WITS_TICK_FINISHED ? "on" : wits_outcome_text(outcome));
    wits_crowd_destroy(crowd);
}

// `said` gets what the diagram did.
static void play_both(test_host *host, const char *path, const char *text, const char *inputs,
                      wt_buffer *said) {
    wits_brain *brain = NULL;
    wits_status status = load(host, path, text, &brain);
    assert_string_equal(host->log, "");
    assert_ok(status);
    play(host, brain, inputs, said);
#ifdef WITH_XML
    wt_buffer scxml = wt_buffer_make(&host->allocator);
    wt_buffer again = wt_buffer_make(&host->allocator);
    assert_ok(wits_brain_print(brain, "scxml", wt_buffer_sink(&scxml)));
    wits_brain_release(brain);
    status = load(host, "printed.scxml", wt_buffer_text(&scxml), &brain);
    assert_string_equal(host->log, "");
    assert_ok(status);
    play(host, brain, inputs, &again);
    assert_string_equal(wt_buffer_text(&again), wt_buffer_text(said));
    wt_buffer_free(&scxml);
    wt_buffer_free(&again);
#endif
    wits_brain_release(brain);
}

static void expect_in(test_host *host, const char *path, const char *text, const char *inputs,
                      const char *expected) {
    char storage[1024];
    wt_buffer said = wt_buffer_in(storage, sizeof storage);
    play_both(host, path, text, inputs, &said);
    assert_string_equal(wt_buffer_text(&said), expected);
}

#define expect_play(text, inputs, expected) expect_in(*state, "a.puml", UML(text), inputs, expected)

static void events_guards_and_actions(void **state) {
    expect_play("[*] --> A : / n = 0\n"
                "A : entry / say('in')\\nexit / say('out')\n"
                "A : entry [n > 0] / say('again')\n"
                "A : Waits about.\n"
                "A --> B : a [n == 1] / say('go')\n"
                "A : a, b() / n++, say('n' + n)\n"
                "B --> [*] : [else]\n"
                "B --> A : done [n < 2]\n",
                "aaba", "in <a> n1 <a> out go in again <b> n2 <a> n3 on");
}

static void code_may_span_lines(void **state) {
    expect_play("[*] --> A\n"
                "A : entry / n = 8\\nn = n / 2 +\\n1\\nif (n > 9) say('no'); else say('n' + n)\n"
                "A : a / if (n) {\nA : say('one')\nA : }\n"
                "A : b / say('x'),\nA : say('y')\n",
                "ab", "n5 <a> one <b> x y on");
    expect_play("[*] --> A\nA : entry / say('x');\f; say('y')\n", "", "x y on");
}

static void timers_conditions_and_completion(void **state) {
    expect_play("[*] --> A\nA : do / work(2)\nA --> B : / say('done')\n"
                "B --> C : after(1500 ms) / say('late')\n"
                "C : do / work(99)\nC --> D : [seconds >= 5] / say('cut')\n"
                "D --> E : when(seconds > 5)\nE --> [*] : after(2 - 1)\n",
                ".......", "<.> <.> done <.> <.> late <.> cut <.> <.> finished");
}

static void machines_send_to_themselves(void **state) {
    expect_play("[*] --> A\nA : a / raise(up), send(x, 1s), send(y, 1s)\nA : up / say('up')\n"
                "A : b / cancel(x)\nA : x / say('x')\nA --> Lost : y\nstate Lost <<failed>>\n",
                "ab.", "<a> up <b> <.> failed");
}

static void steps_run_in_turn(void **state) {
    expect_play("[*] --> A\nA : steps / say('1'), wait(1s), n = 2, say('' + n)\n"
                "A : steps / on(a); when(seconds > 1); work(3)\nA --> [*]\n",
                ".a..", "1 <.> 2 <a> <.> <.> finished");
}

static void history_and_local_arrows(void **state) {
    expect_play("[*] --> Out\nstate In {\n[*] --> X\n[H] --> Y\nX --> Y : n\n"
                "state Y {\n[*] --> Y1\nY1 --> Y2 : n\n}\n}\n"
                "In : entry / say('in')\nX : entry / say('x')\nY1 : entry / say('y1')\n"
                "Y2 : entry / say('y2')\nIn --> Out : o\nOut --> In[H] : s\nOut --> In[H*] : d\n"
                "In --> X : l <<local>>\n",
                "snodosl", "<s> in y1 <n> y2 <o> <d> in y2 <o> <s> in y1 <l> x on");
}

static void a_choice_sees_the_action_before_it(void **state) {
    expect_play("state C <<choice>>\n[*] --> A : / n = 0\nA --> C : a / n++\n"
                "C --> A : / say('few')\nC --> [*] : [n > 1]\n",
                "aa", "<a> few <a> finished");
}

static const char nested_forks[] =
    UML("state F <<fork>>\nstate G <<fork>>\nstate J <<join>>\nstate K <<join>>\n"
        "[*] --> F\nF --> A : / say('left')\nF --> G\nG --> B\nG --> C\n"
        "B --> K : b\nC --> K : c\nK --> D : / say('inner')\nD --> J\nA --> A2 : a\nA2 --> A : r\n"
        "A2 --> J : j\nJ --> [*] : / say('all')\nA --> Stop : s\nB --> Stop : t\nC : exit / "
        "say('c')\n");

static void forks_run_branches_together(void **state) {
    expect_in(*state, "a.puml", nested_forks, "carbaj",
              "left <c> c <a> <r> <b> inner <a> <j> all finished");
    expect_in(*state, "a.puml", nested_forks, "sb", "left <s> c <b> on");
    expect_play(
        "state J <<join>>\nstate F <<fork>>\n[*] --> F\nF --> J\nF --> A\nA --> J : a\nJ --> [*]\n",
        "a", "<a> finished");
}

static void forks_and_joins_cross_regions(void **state) {
    expect_play("state F <<fork>>\nstate J <<join>>\n"
                "state P {\n[*] --> A1\nstate A2\n--\n[*] --> B1\nstate B2\n}\n"
                "[*] --> F\nF --> A2 : / say('1')\nF --> B2 : / say('2')\n"
                "A2 --> J : a\nB2 --> J : b\nJ --> [*]\n",
                "aab", "1 2 <a> <a> <b> finished");
    expect_in(*state, "a.mmd",
              "stateDiagram-v2\n[*] --> A\nA --> [*] : a\n--\n[*] --> B\nB --> [*] : b\n", "ba",
              "<b> <a> finished");
}

static void states_call_brains_and_stand_for_charts(void **state) {
    test_host_file(*state, "greet.mmd",
                   "---\ntitle: greet {who='all'}\n---\nstateDiagram-v2\n[*] --> A\n"
                   "A --> [*] : after(1s) / say(who)\n");
    expect_play("[*] --> A\nA : do / greet('you')\nA --> B\nB : do / greet\nB --> [*]\n", "..",
                "<.> you <.> all finished");
    expect_play(
        "state \"Door\" as One\nstate \"Door\" as Two\n[*] --> One\nOne --> Two\nTwo --> [*]\n"
        "@enduml\n@startuml Door\n[*] --> Shut\nShut --> [*] : a / say('open')\n",
        "aa", "<a> open <a> open finished");
}

static int count_said(test_host *host, const char *text, const char *word) {
    char inputs[401] = {0};
    memset(inputs, 'a', sizeof inputs - 1);
    char storage[8192];
    wt_buffer said = wt_buffer_in(storage, sizeof storage);
    play_both(host, "a.puml", text, inputs, &said);
    int count = 0;
    for (const char *at = wt_buffer_text(&said); (at = strstr(at, word)); at++) {
        count++;
    }
    return count;
}

static void chances_are_kept_and_learned(void **state) {
    assert_in_range(
        count_said(*state,
                   UML("[*] --> A\nA --> B : a\nB --> A : [seconds == 0] 25% / say('x')\n"
                       "B --> A : 0.5\nB --> A : {p=0.25}\n"),
                   "x"),
        70, 130);
    assert_in_range(count_said(*state,
                               UML("state C <<choice>>\nC : <<learned>> {rate=0.5}\n[*] --> A\n"
                                   "A --> C : a\nC --> A : / say('x'), reward(1)\n"
                                   "C --> A : / reward(-1)\n"),
                               "x"),
                    340, 400);
}

static void a_rate_makes_a_chance_learn_and_means_nothing_elsewhere(void **state) {
    assert_in_range(count_said(*state,
                               UML("[*] --> A\nA : a 50% {rate=0.5} / say('x'), reward(1)\n"
                                   "A : a 50% / reward(-1)\n"),
                               "x"),
                    340, 400);
    assert_int_equal(count_said(*state,
                                UML("[*] --> A\nA : a {rate=0.5} / say('x')\n"
                                    "A : a {rate=0.5} / say('y')\n"),
                                "x"),
                     400);
}

#ifdef WITH_XML
// A strict chart would not load with the name that nothing supplies.
static void a_chart_that_is_not_strict_is_printed_as_one(void **state) {
    test_host *host = *state;
    wits_brain *brain = NULL;
    wt_buffer printed = wt_buffer_make(&host->allocator);
    assert_ok(load(host, "a.scxml",
                   "<scxml xmlns:w='urn:wits:chart' w:strict='false'><state id='a' w:label='A'>"
                   "<transition event='go' cond='missing' target='a'/></state></scxml>",
                   &brain));
    assert_ok(wits_brain_print(brain, "scxml", wt_buffer_sink(&printed)));
    wits_brain_release(brain);
    assert_ok(load(host, "printed.scxml", wt_buffer_text(&printed), &brain));
    assert_contains(host->codes, "unknown-name");
    wits_brain_release(brain);
    wt_buffer_free(&printed);
}
#endif

static void expect_despite(test_host *host, const char *path, const char *text, const char *codes,
                           const char *inputs, const char *expected) {
    wits_brain *brain = NULL;
    assert_ok(load(host, path, text, &brain));
    assert_string_equal(host->codes, codes);
    wt_buffer said = wt_buffer_make(&host->allocator);
    play(host, brain, inputs, &said);
    assert_string_equal(wt_buffer_text(&said), expected);
    wt_buffer_free(&said);
    wits_brain_release(brain);
}

static void oddities_are_warned_of_and_have_a_meaning(void **state) {
    expect_despite(*state, "a.puml",
                   UML("state P {\nstate E <<end>>\n[*] --> E\nE --> A : a / say('never')\n}\n"
                       "[*] --> P\nP --> [*] : b\n"),
                   "arrow-from-final@5:1 ", "ab", "<a> <b> finished");
    expect_despite(*state, "a.puml",
                   UML("[*] --> A\nA --> [H] : a\n[H] --> A : [false]\n[H] --> B : / say('h')\n"
                       "B --> [H] : b\n"),
                   "top-history@3:7 ", "ab", "<a> h <b> h on");
    expect_despite(*state, "a.puml",
                   UML("state P {\nstate J <<join>>\n[*] --> A\nA --> J : a / say('in')\nB --> J\n"
                       "J --> B : / say('never')\n}\n[*] --> P\nP --> [*] : b\n"),
                   "dead-join@3:1 ", "aab", "<a> in <a> <b> finished");
}

#ifdef WITH_XML
#define THROUGH(vertex, effect)                                                                    \
    "<XMI xmi.version='1.2'><StateMachine><top><CompositeState><subvertex>"                        \
    "<Pseudostate xmi.id='i' kind='initial'/><FinalState xmi.id='f'/>\n<" vertex " xmi.id='s'/>"   \
    "</subvertex></CompositeState></top><Transition source='i' target='s'/>"                       \
    "<Transition source='s' target='f'><effect>\n" effect                                          \
    "</effect></Transition></StateMachine></XMI>"

#define XMI(language, code)                                                                        \
    "<XMI xmi.version='1.2'><StateMachine><top><CompositeState><subvertex>"                        \
    "<Pseudostate xmi.id='i' kind='initial'/><FinalState xmi.id='f'/><Pseudostate kind='fork'/>"   \
    "<SimpleState xmi.id='s' name='On duty'><entry><CallAction><script>\n"                         \
    "<ActionExpression language='" language "' body='" code "'/>"                                  \
    "</script></CallAction></entry></SimpleState></subvertex></CompositeState></top>"              \
    "<SignalEvent xmi.id='e' name='a'/><Transition source='i' target='s'/>"                        \
    "<Transition source='s' target='f' trigger='e'/></StateMachine></XMI>"

static void xmi_machines_run(void **state) {
    test_host *host = *state;
    expect_in(host, "a.xmi", XMI("Java", "say(\"a&lt;\");"), "a", "a< <a> finished");
    expect_in(host, "a.xmi", XMI("documentation", "Says hello."), "a", "<a> finished");
    wits_brain *brain = NULL;
    assert_int_equal(load(host, "a.xmi", XMI("OCL", "self.a"), &brain), WITS_ERROR_INPUT);
    assert_string_equal(host->codes, "foreign-language@2:40 ");
    expect_in(host, "a.xmi", XMI("java", "say  hello"), "a", "hello <a> finished");
    assert_int_equal(load(host, "a.xmi", XMI("java", "int count = 0"), &brain), WITS_ERROR_INPUT);
    assert_contains(host->log, "this is marked as java, and cannot be run as ECMAScript");
    assert_int_equal(load(host, "a.xmi", XMI("js", "int count = 0"), &brain), WITS_ERROR_INPUT);
    assert_contains(host->log, "this cannot be run as ECMAScript");
    expect_despite(host, "a.xmi", THROUGH("SynchState", ""), "passed-through@2:1 ", "", "finished");
    expect_despite(host, "a.xmi", THROUGH("StubState", ""), "passed-through@2:1 ", "", "finished");
    expect_despite(host, "a.xmi", THROUGH("SimpleState", "<ReturnAction name='return'/>"),
                   "ignored-action@3:2 ", "", "finished");
}
#endif

static void expect_codes(test_host *host, const char *text, const char *codes) {
    wits_brain *brain = NULL;
    wits_status status = load(host, "a.puml", text, &brain);
    wits_brain_release(brain);
    assert_string_equal(host->codes, codes);
    assert_int_equal(status, strstr(host->log, ": error: ") ? WITS_ERROR_INPUT : WITS_OK);
}

static void slips_in_labels_are_located(void **state) {
    test_host *host = *state;
    expect_codes(host, UML("A --> B : key pressed\n"), "bad-event@2:11 ");
    expect_codes(host, UML("A --> B : hp < 3\n"), "bad-event@2:11 ");
    assert_contains(host->log, "a condition goes in [brackets]");
    expect_codes(host, UML("A --> B : a [hp < 3\n"), "bad-event@2:11 ");
    expect_codes(host, UML("A --> B : a []\n"), "bad-label@2:14 ");
    expect_codes(host, UML("A --> B : after(2days)\n"), "bad-delay@2:17 ");
    expect_codes(host, UML("A --> B : a / raise(x y)\n"), "bad-event@2:21 ");
    expect_codes(host, UML("A : do / n++\n"), "bad-activity@2:10 ");
    expect_codes(host, UML("A : entry: say('a')\nA : say('b')\nA : Do not wait\n"),
                 "only-a-description@2:5 only-a-description@3:5 ");
    expect_codes(host, UML("A --> B : a <<lerned>>\n"), "unknown-tag@2:15 ");
    expect_codes(host, UML("A --> B : a 30%\nA --> C : a 60%\n"), "probability-sum@2:13 ");
    expect_codes(host, UML("A --> B : 1/3\nA --> C : 1/3\n"), "probability-sum@2:11 ");
    assert_contains(host->log, "sum to 0.666666667");
    expect_codes(host, UML("A --> B : a 1/3 <<learned>> / say('b')\nA --> C : a [true] 2/3\n"), "");
    expect_codes(host, UML("A --> B : after 2s\n"), "bad-event@2:11 ");
    assert_contains(host->log, "a timer has brackets");
    expect_codes(host, UML("A : work\nA : resting\n"), "only-a-description@2:5 ");
    expect_codes(host, UML("A : entry / say('a'); sya('b')\n"), "unknown-action@2:23 ");
}

static void slips_in_structure_are_located(void **state) {
    test_host *host = *state;
    expect_codes(host, UML("state J <<join>>\n[*] --> J\nA --> J\n"), "dead-join@2:1 ");
    expect_codes(host, UML("state F <<fork>>\nF --> A\nF --> B\nA --> B\n"), "bad-fork@4:7 ");
    expect_codes(host, UML("state F <<fork>>\nF --> A : a\nF --> B\n"), "bad-label@3:1 ");
    expect_codes(host, UML("state F <<fork>>\nA --> F[H]\n"),
                 "diagram-syntax@3:8 bad-history@3:8 ");
    expect_codes(host, UML("A --> [H]\n"), "top-history@2:7 ");
    expect_codes(host, UML("A --> B[H]\n"), "bad-history@2:8 ");
    expect_codes(host, UML("state E <<end>>\nE --> A\n"), "arrow-from-final@3:1 ");
    expect_codes(host, UML("state S <<start>>\nS --> A\n[*] --> B\n"), "two-starts@4:1 ");
    expect_codes(host, UML("[*] --> A\n") UML("[*] --> B\n"), "unused-chart@4:1 ");
    expect_codes(host, "@startuml A\n[*] --> B\n@enduml\n@startuml B\n[*] --> A\n@enduml\n",
                 "chart-cycle@5:9 ");
}

static wits_status load_forks(void *host) {
    wits_brain *brain = NULL;
    wits_status status = load(host, "a.puml", nested_forks, &brain);
    wits_brain_release(brain);
    return status;
}

static void any_allocation_may_fail(void **state) {
    test_each_allocation_failing(*state, load_forks, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(events_guards_and_actions),
        test_with_host(code_may_span_lines),
        test_with_host(timers_conditions_and_completion),
        test_with_host(machines_send_to_themselves),
        test_with_host(steps_run_in_turn),
        test_with_host(history_and_local_arrows),
        test_with_host(a_choice_sees_the_action_before_it),
        test_with_host(forks_run_branches_together),
        test_with_host(forks_and_joins_cross_regions),
        test_with_host(states_call_brains_and_stand_for_charts),
        test_with_host(chances_are_kept_and_learned),
        test_with_host(a_rate_makes_a_chance_learn_and_means_nothing_elsewhere),
        test_with_host(oddities_are_warned_of_and_have_a_meaning),
#ifdef WITH_XML
        test_with_host(xmi_machines_run),
        test_with_host(a_chart_that_is_not_strict_is_printed_as_one),
#endif
        test_with_host(slips_in_labels_are_located),
        test_with_host(slips_in_structure_are_located),
        test_with_host(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
