// Networks: the order of activation, thresholds, sub-charts, and the relays that are missing.
#include <stdio.h>

#include "rig.h"

#define EXAMPLE(name) WITS_SOURCE_DIR "/examples/rules/" name
#define SAYS(name) #name " : (=> (and) (print " #name "))\n"
#define WHEN(name) #name " : (=> (" #name ") (print " #name "))\n"

static const char *meet(rig *self, const char *location) {
    uint64_t cells[32];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_agent_retract(self->agent, rig_fact(&scratch, "location foe _ _ _"));
    rig_assert(self, "me bot");
    rig_assert(self, "sensed foe");
    rig_assert(self, "location bot 0 0 0");
    rig_assert(self, location);
    return rig_tick(self);
}

static void assert_is_agent_2(rig *self) {
    assert_string_equal(rig_tick(self), "");
    assert_string_equal(meet(self, "location foe 50 0 0"), "turnto-location(50,0,0,1) ");
    assert_string_equal(meet(self, "location foe 900 0 5"), "strafeto-target(900,0,5,1,foe) ");
    assert_string_equal(meet(self, "location foe 120 160 0"), "turnto-location(120,160,0,1) ");
    assert_string_equal(meet(self, "location foe 200.0001 0 0"),
                        "strafeto-target(200.0001,0,0,1,foe) ");
}

static void agent_1_turns_and_agent_2_strafes_beyond_exactly_200(void **state) {
    rig *self = *state;
    self->lint = true;
    rig_load_file(self, EXAMPLE("agent1.puml"));
    assert_string_equal(meet(self, "location foe 900 0 0"), "turnto-location(900,0,0,1) ");
    rig_load_file(self, EXAMPLE("agent2.puml"));
    assert_string_equal(self->host.log, "");
    assert_is_agent_2(self);
#ifdef WITS_TEST_XML
    rig_load_file(self, WITS_SOURCE_DIR "/tests/rules/agent2.xmi");
    assert_string_equal(self->host.log, "");
    assert_is_agent_2(self);
#endif
}

static void cut(char *text, const char *part) {
    char *at = strstr(text, part);
    assert_non_null(at);
    memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
}

static void without_relays_the_turn_fires_before_it_is_suppressed(void **state) {
    static char text[4096];
    static char functions[512];
    rig *self = *state;
    rig_load_file(self, EXAMPLE("agent2.puml"));
    snprintf(text, sizeof text, "%s", wits_brain_graph(self->brain)->files[0].text);
    snprintf(functions, sizeof functions, "%s", wits_brain_graph(self->brain)->files[1].text);
    test_host_file(&self->host, "brain.lisp", functions);
    cut(text, "state relay1 <<sr>>\nstate relay2 <<sr>>\n");
    cut(text, "relay1\nrelay1 --> relay2\nrelay2 --> ");
    self->lint = true;
    rig_load(self, text);
    assert_contains(self->host.log, "warning: 'too_far' inhibits 'may_turn' too late");
    assert_contains(self->host.log, "2 relays are missing between 'follow' and 'may_turn'");
    assert_contains(rig_print(self, "rules"), ":inhibited-by too_far :too-late");
    const char *deeds = meet(self, "location foe 900 0 0");
    assert_contains(deeds, "turnto-location(900,0,0,1)");
    assert_contains(deeds, "strafeto-target(900,0,0,1,foe)");

    snprintf(text, sizeof text, "%s", rig_print(self, "with-relays"));
    rig_load(self, text);
    assert_string_equal(self->host.log, "");
    assert_is_agent_2(self);
}

#ifdef WITS_TEST_XML
#define MACHINES "Behavioral_Elements.State_Machines."
#define OLD_LINK(property, class, id)                                                              \
    "<" MACHINES property "><" MACHINES class " xmi.idref='" id "'/></" MACHINES property ">"
#define OLD_STATE(id, links)                                                                       \
    "<" MACHINES "SimpleState xmi.id='" id "' name='" id "' stereotype='k'>" links "</" MACHINES   \
    "SimpleState>\r\n"
#define OLD_ARROW(id, from, to, marks)                                                             \
    "<" MACHINES "Transition xmi.id='" id "' " marks                                               \
    ">" OLD_LINK("Transition.source", "StateVertex", from)                                         \
        OLD_LINK("Transition.target", "StateVertex", to) "</" MACHINES "Transition>\r\n"

static void cut_between(char *text, const char *from, const char *to) {
    memmove(strstr(text, from), strstr(text, to), strlen(strstr(text, to)) + 1);
}

static wits_status load_xmi(void *context) {
    rig *self = context;
    wits_brain_def def = wits_brain_defaults();
    def.path = WITS_SOURCE_DIR "/tests/rules/agent2.xmi";
    def.vocabulary = self->vocabulary;
    wits_brain *brain = NULL;
    wits_status status = wits_brain_load(self->host.runtime, &def, &brain);
    wits_brain_release(brain);
    return status;
}

static void a_rule_in_xmi_is_not_lost_for_lack_of_memory(void **state) {
    rig *self = *state;
    test_each_allocation_failing(&self->host, load_xmi, self);
}

static void relays_are_inserted_into_xmi_in_its_own_spelling(void **state) {
    static char text[16384];
    static char functions[512];
    rig *self = *state;
    rig_load_file(self, WITS_SOURCE_DIR "/tests/rules/agent2.xmi");
    const wits_graph *graph = wits_brain_graph(self->brain);
    snprintf(text, sizeof text, "%s", graph->files[0].text);
    snprintf(functions, sizeof functions, "%s", graph->files[1].text);
    test_host_file(&self->host, "agent2.lisp", functions);
    cut(text, "../../examples/rules/");
    cut(text, "r1\"/>\n    <UML:Transition xmi.id=\"r1-r2\" source=\"r1\" target=\"r2\"/>\n"
              "    <UML:Transition xmi.id=\"r2-t2\" source=\"r2\" target=\"");
    cut_between(text, "<UML:Pseudostate xmi.id=\"r1\"", "<UML:Pseudostate xmi.id=\"t1\"");
    cut(text, "<UML:Stereotype xmi.id=\"sr\" name=\"sr\"/>");
    self->lint = true;
    rig_load(self, text);
    assert_contains(self->host.log, "2 relays are missing");
    snprintf(text, sizeof text, "%s", rig_print(self, "with-relays"));
    assert_contains(text, "    <UML:Pseudostate xmi.id=\"wits.2\" name=\"relay1\" kind=");
    rig_load(self, text);
    assert_string_equal(self->host.log, "");
    assert_is_agent_2(self);

    // clang-format off
    rig_load(self, "<XMI xmi.version='1.0'><XMI.content>\r\n"
        "<Foundation.Extension_Mechanisms.Stereotype xmi.id='k' name='threshold'/>"
        "<Foundation.Extension_Mechanisms.Stereotype xmi.id='n' name='inhibit'/>\r\n"
        "<" MACHINES "StateMachine><top><CompositeState><subvertex>\r\n"
        "<" MACHINES "Pseudostate xmi.id='\xC3\xA9' kind='initial'>"
        OLD_LINK("StateVertex.outgoing", "Transition", "wits.1") "</" MACHINES "Pseudostate>\r\n"
        OLD_STATE("a", "") OLD_STATE("t", "") "</subvertex></CompositeState></top>\r\n"
        OLD_ARROW("wits.1", "\xC3\xA9", "t", "") OLD_ARROW("y", "\xC3\xA9", "a", "")
        OLD_ARROW("z", "a", "t", "stereotype='n'")
        "</" MACHINES "StateMachine></XMI.content></XMI>");
    // clang-format on
    assert_contains(self->host.log, "1 relay is missing");
    snprintf(text, sizeof text, "%s", rig_print(self, "with-relays"));
    assert_contains(text, "\r\n  <" MACHINES "Pseudostate.kind xmi.value=\"junction\"/>\r\n");
    assert_contains(text, OLD_LINK("StateVertex.outgoing", "Transition", "wits.4"));
    rig_load(self, text);
    assert_null(strstr(self->host.log, "too late"));
}
#endif

static void branches_take_a_step_each_in_turn_and_a_join_needs_them_all(void **state) {
    rig *self = *state;
    rig_load(self, CHART("state f <<fork>>\nstate j <<join>>\nstate r <<sr>>\n[*] --> f\n"
                         "f --> a1\nf --> b1\nf --> r\na1 --> a2\na2 --> a3\nb1 --> b2\nr --> c2\n"
                         "a3 --> j\nb2 --> j\nj --> last\n" SAYS(a1) SAYS(a2) SAYS(a3) WHEN(b1)
                             SAYS(b2) SAYS(c2) SAYS(last)));
    assert_string_equal(rig_tick(self), "[a1] [a2] [c2] [a3] ");
    rig_assert(self, "b1");
    assert_string_equal(rig_tick(self), "[a1] [b1] [a2] [b2] [c2] [a3] [last] ");
}

static void a_threshold_adds_up_weights(void **state) {
    static const char *const steps[][2] = {{"a", "[a] "},
                                           {"b", "[a] [b] [go] "},
                                           {"c", "[a] [b] [c] "},
                                           {"d", "[a] [b] [c] [d] [go] "}};
    rig *self = *state;
    rig_load(self,
             CHART("state t <<threshold>>\nt : {threshold=2.5}\n"
                   "[*] --> a\n[*] --> b\n[*] --> c\n[*] --> d\na --> t\nb --> t : {weight=1.5}\n"
                   "c --> t : <<inhibit>> {weight=2}\nd --> t : {weight=2}\nt --> go\n" WHEN(a)
                       WHEN(b) WHEN(c) WHEN(d) SAYS(go)));
    for (size_t i = 0; i < WT_COUNT(steps); i++) {
        rig_assert(self, steps[i][0]);
        assert_string_equal(rig_tick(self), steps[i][1]);
    }
}

static void note_skip(void *context, const wits_trace_event *event) {
    const wits_node *nodes = wits_brain_graph(event->brain)->nodes;
    if (event->kind == WITS_TRACE_SKIP && event->detail != WITS_NONE) {
        wt_buffer_printf(context, "%s %s by %s ", nodes[event->node].id, event->value.as.text,
                         nodes[event->detail].id);
    }
}

static void the_shorthand_needs_no_relays_and_the_trace_names_the_suppressor(void **state) {
    rig *self = *state;
    self->lint = true;
    rig_load(self,
             CHART("[*] --> low\n[*] --> a\na --> b\nb --> high\nhigh --> low : <<suppress>>\n"
                   "low --> more\n" SAYS(low) SAYS(more) SAYS(a) SAYS(b) WHEN(high)));
    assert_string_equal(self->host.log, "");
    assert_string_equal(rig_tick(self), "[a] [b] [low] [more] ");
    rig_assert(self, "high");
    assert_ok(wits_crowd_set_tracer(self->crowd, (wits_tracer){note_skip, &self->deeds}));
    assert_ok(wits_agent_set_traced(self->agent, true));
    assert_contains(rig_tick(self), "low suppressed by high ");
    assert_null(strstr(wt_buffer_text(&self->deeds), "[low]"));
}

static void sub_charts_pass_on_from_their_ends(void **state) {
    rig *self = *state;
    rig_load(self, CHART("[*] --> both\nstate both {\n[*] --> a\na --> [*]\n--\n[*] --> part\n"
                         "part --> [*]\n}\nboth --> last\n" SAYS(a) SAYS(last))
                       CHART("title part\n[*] --> b\nb --> c\nc --> [*]\n" WHEN(b) SAYS(c)));
    assert_string_equal(rig_tick(self), "[a] ");
    rig_assert(self, "b");
    assert_string_equal(rig_tick(self), "[a] [b] [c] [last] ");
}

static void each_path_of_a_drawn_rule_is_a_rule(void **state) {
    rig *self = *state;
    rig_load(self, CHART("title Judge {limit=30}\n[*] --> judge\nstate judge <<rule>> {\n"
                         "[*] --> known : (health ?h) (func limit ?limit)\n"
                         "known --> weak : [(test (< ?h ?limit))]\nweak : (print weak ?h)\n"
                         "state \"(print fine)\" as fine\nknown --> fine : [(test (> ?h 90))]\n"
                         "weak --> [*]\nfine --> [*]\n}\njudge --> next\n" SAYS(next))
                       CHART("usecase (Judge health) as J\nactor Bot\nBot --> J\n"));
    rig_assert(self, "health 50");
    assert_string_equal(rig_tick(self), "");
    rig_assert(self, "health 20");
    rig_assert(self, "health 95");
    assert_string_equal(rig_tick(self), "[weak 20] [fine] [next] ");
}

#define LATE(arrow, end)                                                                           \
    "@startuml" end "state t <<threshold>>" end "state relay1 <<sr>>" end arrow end                \
    "[*] --> relay1" end "relay1 --> a" end "a --> t : <<inhibit>>" end                            \
    "a : (=> (and) (print a))" end "@enduml"

static void relays_are_spliced_in_and_nothing_else_changes(void **state) {
    static const char *const cases[][2] = {
        {LATE("\t[*] -down-> t : {weight=1}", "\r\n"),
         LATE("\tstate relay2 <<sr>>\r\n\tstate relay3 <<sr>>\r\n\t[*] --> relay2\r\n"
              "\trelay2 --> relay3\r\n\trelay3 -down-> t : {weight=1}",
              "\r\n")},
        {LATE("[*] --> \"\xE9 b\"\n  t <-- \"\xE9 b\"\n\"\xE9 b\" : <<sr>>", "\n"),
         LATE("[*] --> \"\xE9 b\"\n  state relay2 <<sr>>\n  \"\xE9 b\" --> relay2\n  t <-- relay2\n"
              "\"\xE9 b\" : <<sr>>",
              "\n")},
        {"stateDiagram\n[*] --> t:::threshold\n[*] --> a:::sr\na --> t : {weight=-1}\n",
         "stateDiagram\n[*] --> relay1:::sr\nrelay1 --> t:::threshold\n[*] --> a:::sr\n"
         "a --> t : {weight=-1}\n"},
        // The arrow is on the first line, so no line break comes before it.
        {"[*] --> t\r\nstate t <<threshold>>\r\nstate a <<sr>>\r\n[*] --> a\r\na --> t : "
         "<<inhibit>>",
         "state relay1 <<sr>>\r\n[*] --> relay1\r\nrelay1 --> t\r\nstate t <<threshold>>\r\n"
         "state a <<sr>>\r\n[*] --> a\r\na --> t : <<inhibit>>"},
    };
    rig *self = *state;
    self->lint = true;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        rig_load(self, cases[i][0]);
        assert_contains(self->host.codes, "late-suppressor@");
        assert_string_equal(rig_print(self, "with-relays"), cases[i][1]);
        rig_load(self, cases[i][1]);
        assert_string_equal(self->host.log, "");
        assert_string_equal(rig_print(self, "with-relays"), cases[i][1]);
    }
}

static void no_relay_helps_a_suppressor_that_waits_for_its_victim(void **state) {
    static const char text[] =
        CHART("state t <<threshold>>\n[*] --> t\nt --> a\na --> t : <<inhibit>>\n" SAYS(a));
    rig *self = *state;
    self->lint = true;
    rig_load(self, text);
    assert_string_equal(self->host.codes, "late-suppressor@5:1 ");
    assert_contains(self->host.log, "no relay helps");
    assert_string_equal(rig_print(self, "with-relays"), text);
}

static wits_status load_and_run(void *context) {
    rig *self = context;
    wits_status status = rig_try(
        self, CHART("title Late {n=1}\nstate t <<threshold>>\n[*] --> t\n[*] --> a\n"
                    "a --> t : <<inhibit>>\nstate a <<rule>> {\n[*] --> b : (or (x) (not (y ?z)))\n"
                    "b : (z) (upload-cmd walk \"far\" :group legs)\nb --> [*]\n}\n"));
    return status == WITS_OK ? wits_crowd_tick(self->crowd, 0, NULL) : status;
}

static void any_allocation_may_fail(void **state) {
    rig *self = *state;
    self->lint = true;
    test_host_file(&self->host, "brain.lisp", "(defun f (a) (let ((b '(1))) (twice a)))");
    wt_buffer_extend(&self->deeds, 100);
    for (int32_t refused = 1;; refused++) {
        self->host.allocations = 0;
        self->host.fail_at = refused;
        wits_status status = load_and_run(self);
        self->host.fail_at = 0;
        if (self->host.allocations < refused) {
            assert_ok(status);
            return;
        }
        assert_true(status == WITS_ERROR_MEMORY || status == WITS_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(agent_1_turns_and_agent_2_strafes_beyond_exactly_200),
        rig_test(without_relays_the_turn_fires_before_it_is_suppressed),
#ifdef WITS_TEST_XML
        rig_test(a_rule_in_xmi_is_not_lost_for_lack_of_memory),
        rig_test(relays_are_inserted_into_xmi_in_its_own_spelling),
#endif
        rig_test(branches_take_a_step_each_in_turn_and_a_join_needs_them_all),
        rig_test(a_threshold_adds_up_weights),
        rig_test(the_shorthand_needs_no_relays_and_the_trace_names_the_suppressor),
        rig_test(sub_charts_pass_on_from_their_ends),
        rig_test(each_path_of_a_drawn_rule_is_a_rule),
        rig_test(relays_are_spliced_in_and_nothing_else_changes),
        rig_test(no_relay_helps_a_suppressor_that_waits_for_its_victim),
        rig_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
