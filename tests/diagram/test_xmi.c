#include "outline.h"

#define XMI(content)                                                                               \
    "<XMI xmi.version='1.2' xmlns:U='org.omg.xmi.namespace.UML'>\n" content "</XMI>"
#define TOP(vertices)                                                                              \
    "<U:StateMachine.top><U:CompositeState><U:CompositeState.subvertex>" vertices                  \
    "</U:CompositeState.subvertex></U:CompositeState></U:StateMachine.top>"
#define SCRIPT(body)                                                                               \
    "<U:CallAction><U:Action.script><U:ActionExpression language='java' body='" body               \
    "'/></U:Action.script></U:CallAction>"

// clang-format off
static const char model[] = XMI("<U:UseCase xmi.id='u' name='Follow'/>"
    "<U:Stereotype xmi.id='sr' name='sr'/>"
    "<U:Stereotype xmi.id='rule' name='rule' extendedElement='m2'/>"
    "<U:TagDefinition xmi.id='w' name='weight'/><U:SignalEvent xmi.id='e' name='see'/>"
    "<U:TimeEvent xmi.id='late'><U:TimeEvent.when><U:TimeExpression body='2s'/>"
    "</U:TimeEvent.when></U:TimeEvent><U:StateMachine xmi.id='m2' name='drawn' context='a'>"
    TOP("<U:FinalState/>") "</U:StateMachine><U:StateMachine xmi.id='m1' name='Guard'>" TOP(
    "<U:Pseudostate xmi.id='i' name='' kind='initial'/><U:SimpleState xmi.id='a' name='On duty'>"
    "<U:State.entry>" SCRIPT("wave()") "</U:State.entry><U:State.internalTransition>"
    "<U:Transition trigger='e'><U:Transition.effect><U:ActionSequence><U:ActionSequence.action>"
    SCRIPT("a") SCRIPT("b") "</U:ActionSequence.action></U:ActionSequence></U:Transition.effect>"
    "</U:Transition></U:State.internalTransition></U:SimpleState>"
    "<U:Pseudostate xmi.id='j' name='r' kind='junction'><U:ModelElement.stereotype>"
    "<U:Stereotype xmi.idref='sr'/></U:ModelElement.stereotype></U:Pseudostate>"
    "<U:CompositeState name='Both' isConcurrent='true'><U:CompositeState.subvertex>"
    "<U:CompositeState name='L'/><U:CompositeState name='L'/></U:CompositeState.subvertex>"
    "</U:CompositeState>") "<U:StateMachine.transitions>"
    "<U:Transition xmi.id='t0' source='i' target='a'/>"
    "<U:Transition xmi.id='t1' source='a' trigger='late'><U:Transition.target>"
    "<U:Pseudostate xmi.idref='j'/></U:Transition.target><U:Transition.guard><U:Guard>"
    "<U:Guard.expression><U:BooleanExpression body='x &lt; 2'/></U:Guard.expression></U:Guard>"
    "</U:Transition.guard><U:ModelElement.taggedValue><U:TaggedValue type='w'>"
    "<U:TaggedValue.dataValue>-1</U:TaggedValue.dataValue></U:TaggedValue>"
    "</U:ModelElement.taggedValue></U:Transition></U:StateMachine.transitions></U:StateMachine>");
// clang-format on

static void version_1_2_is_read(void **state) {
    expect_outline(*state, "a.xmi", model,
                   "drawn<rule>{final} Guard{initial On_duty=drawn(entry||wave())(see||a; b) "
                   "r:choice<sr> Both{L:region L_2:region}} initial>On_duty "
                   "On_duty>r(after(2s)|x < 2|)<weight=-1>");
    text_file file;
    const wt_diagram *diagram = read_diagram(&file, *state, "a.xmi", model);
    assert_string_equal(wt_diagram_main_chart(diagram)->id, "Guard");
    assert_true(wt_diagram_holds_rules(diagram));
    assert_spans(&file, diagram->arrows[1]->label.guard.span, "x &lt; 2");
    assert_spans(&file, diagram->arrows[1]->to_span, "j");
    assert_string_equal(diagram->arrows[1]->from->lines->effect_language.text, "java");
    wt_region_free(&file.region);
}

static void version_1_0_is_read(void **state) {
    expect_outline(
        *state, "a.xmi",
        "<XMI xmi.version='1.0'><B.S.StateMachine><B.S.StateMachine.top><B.S.CompositeState>"
        "<B.S.CompositeState.subvertex>"
        "<B.S.Pseudostate xmi.id='1'><F.C.ModelElement.name>b</F.C.ModelElement.name>"
        "<B.S.Pseudostate.kind xmi.value='branch'/></B.S.Pseudostate><B.S.State xmi.id='2'>"
        "<F.C.ModelElement.taggedValue><F.E.TaggedValue xmi.id='3'>"
        "<F.E.TaggedValue.tag>k</F.E.TaggedValue.tag><F.E.TaggedValue.value>v"
        "</F.E.TaggedValue.value><F.E.TaggedValue.modelElement><F.C.ModelElement xmi.idref='2'/>"
        "</F.E.TaggedValue.modelElement></F.E.TaggedValue></F.C.ModelElement.taggedValue>"
        "</B.S.State></B.S.CompositeState.subvertex></B.S.CompositeState></B.S.StateMachine.top>"
        "<B.S.StateMachine.transitions><B.S.Transition><B.S.Transition.source>"
        "<B.S.StateVertex xmi.idref='1'/></B.S.Transition.source><B.S.Transition.target>"
        "<B.S.StateVertex xmi.idref='2'/></B.S.Transition.target></B.S.Transition>"
        "</B.S.StateMachine.transitions></B.S.StateMachine></XMI>",
        "chart{b:choice state<k=v>} b>state");
}

#define MACHINE(name, vertices)                                                                    \
    "<U:ActivityGraph name='" name "'>" TOP(vertices) "</U:ActivityGraph>"

static void machines_that_share_a_picture_are_one(void **state) {
    expect_outline(
        *state, "a.xmi",
        XMI(MACHINE("one", "<U:State xmi.id='a' name='A'/>") MACHINE(
            "two", "<U:State xmi.id='b' name='B'/>") "<U:Transition source='b' target='a'/>"),
        "one{A B} two B>A");
}

static void slips_are_located(void **state) {
    expect_codes(*state, "a.xmi", "<x:XMI xmlns:x='urn:x' x:version='2.1'/>", "not-xmi-1@1:2 ");
    expect_codes(*state, "a.xmi", XMI("<U:UseCase/>"), "no-state-diagram@1:1 ");
    expect_codes(*state, "a.xmi", XMI("<U:A xmi.id='a'/>\n<U:B xmi.id='a'/>"),
                 "duplicate-id@3:14 ");
    expect_codes(
        *state, "a.xmi",
        XMI("<U:StateMachine>" TOP(
            "<U:State xmi.id='a'/>") "\n<U:Transition source='a' target='b'/></U:StateMachine>"),
        "loose-transition@3:2 ");
}

static void any_allocation_may_fail(void **state) {
    reading whole = {*state, "a.xmi", model};
    test_each_allocation_failing(*state, try_reading, &whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(version_1_2_is_read),
        test_with_host(version_1_0_is_read),
        test_with_host(machines_that_share_a_picture_are_one),
        test_with_host(slips_are_located),
        test_with_host(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
