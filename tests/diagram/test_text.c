// PlantUML and Mermaid.
#include "base/random.h"
#include "outline.h"

#define UML(lines) "@startuml\n" lines "@enduml\n"
#define MERMAID(lines) "stateDiagram-v2\n" lines

static void labels_are_taken_apart(void **state) {
    expect_outline(*state, "a.puml",
                   UML("[*] -> A\n"
                       "A -down[#red]-> B : hit [hp / 2 > a[0]] / say(\"[/]\"); x = y / 2\n"
                       "A<--B:[ready]\n"
                       "B -> B : tick <<learned>> {p=0.3, context=f(a, b)} / if (a) {b=1}\n"
                       "B --> [*] : go\\n/ a();\\n\\\n  say(\"\\n\")\n"
                       "A : entry / wave\n"
                       "A : {threshold = 2} \xC2\xABsr\xC2\xBB\n"),
                   "chart{initial A<threshold=2><sr>(entry||wave) B final} initial>A "
                   "A>B(hit|hp / 2 > a[0]|say(\"[/]\"); x = y / 2) B>A(|ready|) "
                   "B>B(tick||if (a) {b=1})<learned><p=0.3><context=f(a, b)> "
                   "B>final(go||a();\n  say(\"\\n\"))");
}

#define NO_BREAK "\xC2\xA0"

static void pasted_blanks_are_blanks(void **state) {
    expect_outline(*state, "a.mmd",
                   MERMAID(NO_BREAK "X" NO_BREAK "--> Y : / say(\"" NO_BREAK
                                    "\")\nX : exit / a<br>hit<br>[b]<br>/ c\n"),
                   "chart{X(exit||a)(hit|b|c) Y} X>Y(||say(\"" NO_BREAK "\"))");
}

static void states_nest_and_divide(void **state) {
    expect_outline(*state, "a.puml",
                   UML("[*] --> Late\n"
                       "state \"On duty\" as On <<red>> #pink {\n"
                       "  [*] --> Late\n  state Late\n  [H] --> Late\n"
                       "  --\n"
                       "  [*] --> B\n  B --> [*]\n"
                       "}\n"
                       "state c <<choice>>\nstate f <<fork>>\nstate e <<end>>\n"
                       "c --> On[H*]\nf --> On.B\n"),
                   "chart{initial On<red>{On_region{Late On_region_initial On_region_history} "
                   "On_region_2{On_region_2_initial B On_region_2_final} On_deep_history} "
                   "c:choice<choice> f:fork<fork> e:final<end>} initial>Late "
                   "On_region_initial>Late On_region_history>Late On_region_2_initial>B "
                   "B>On_region_2_final c>On_deep_history f>B");
    expect_outline(*state, "a.puml", UML("final --> [*]\n"), "chart{final final_2} final>final_2");
}

static void decoration_is_ignored(void **state) {
    expect_outline(*state, "a.puml",
                   "{ \"header\": 1 }\n@startuml Guard\n!theme plain\nhide empty description\n"
                   "left to right direction\nskinparam state {\n  Color<<a>> red\n}\n"
                   "<style>\nstate { }\n</style>\n' X --> Y\n/' X --> Y\nX --> Z '/\n"
                   "title\nX --> Y\nend title\nlegend right\nX --> Y\nendlegend\n"
                   "note \"a: b\" as N\nnote left of A\nX --> Y\nend note\nnote right of A : hi\n"
                   "[*] --> A /' why '/\nN --> A\nN .. A\nA .. N\nA -[hidden]-> note\n"
                   "note --> show\n@enduml\nX --> Y\n",
                   "Guard{initial A note show} initial>A note>show");
}

static const char mermaid[] =
    "---\ntitle: Guard\n---\n%%{init: {\n}}%%\nstateDiagram-v2\n  direction LR\n"
    "  accDescr {\n X --> Y\n }\n  classDef sr fill:#f00\n  %% X --> Y\n"
    "  [*] --> In:::warm %% why\n  state On {\n    [*] --> In\n    --\n    Alone\n  }\n"
    "  state c [[choice]]\n  In --> c : go 30% [a #lt; 1] / a()#59;<br/>b()\n"
    "  note right of c\n X --> Y\n end note\n  class c, Alone sr\n";

static void mermaid_reads_into_the_same_model(void **state) {
    expect_outline(*state, "a.mmd", mermaid,
                   "Guard{initial On{On_region{In<warm> On_region_initial} On_region_2{Alone<sr>}} "
                   "c:choice<choice><sr>} initial>In On_region_initial>In "
                   "In>c(go 30%|a < 1|a();\nb())");
}

static const char network[] = "@startuml uses\nactor Bot\nBot --> (Follow)\n@enduml\n"
                              "@startuml main\n[*] --> assess\n"
                              "state \"outside-range\" as outside {\n}\n"
                              "assess : (=> (and (target ?t)\n"
                              "assess :     (near ?t 'no))\\n(go ?t))\n"
                              "assess --> outside : (seen ?t)\n@enduml\n"
                              "@startuml\ntitle outside-range <<rule>>\n[*] --> [*]\n@enduml\n";

static void a_network_keeps_its_rules_and_places(void **state) {
    text_file file;
    const wt_diagram *diagram = read_diagram(&file, *state, "a.puml", network);
    assert_true(wt_diagram_holds_rules(diagram));
    const wt_vertex *main_chart = wt_diagram_main_chart(diagram);
    const wt_vertex *assess = main_chart->first->next;
    assert_string_equal(main_chart->id, "main");
    assert_string_equal(assess->body.text, "(=> (and (target ?t)\n(near ?t 'no))\n(go ?t))");
    assert_spans(&file, wt_excerpt_span(assess->body, 30, 39), "'no))\\n(go");
    assert_spans(&file, assess->lines->statement, "assess : (=> (and (target ?t)");
    assert_spans(&file, assess->outgoing->label.statement, "assess --> outside : (seen ?t)");
    assert_spans(&file, assess->outgoing->to_span, "outside");
    assert_spans(&file, assess->next->span, "state \"outside-range\" as outside {\n}");
    assert_spans(&file, assess->next->inner, "\n");
    assert_spans(&file, assess->next->mentions->next->span, "outside");
    assert_ptr_equal(assess->next->submachine, main_chart->next);
    assert_non_null(wt_find_mark(main_chart->next->marks, "Rule"));
    wt_region_free(&file.region);

    assert_false(wt_diagram_holds_rules(
        read_diagram(&file, *state, "a.puml", UML("[*] --> rule\n' (=> a b)\n"))));
    wt_region_free(&file.region);
}

static void slips_are_located(void **state) {
    test_host *host = *state;
    expect_codes(host, "a.puml", "", "no-state-diagram@1:1 ");
    expect_codes(host, "a.puml", UML("actor A\n"), "no-state-diagram@1:1 ");
    expect_codes(host, "a.mmd", "\nflowchart TD\n", "no-state-diagram@2:1 ");
    expect_codes(host, "a.puml", "@startuml\n[*] --> A\n", "unclosed-block@1:1 ");
    expect_codes(host, "a.puml", UML("state A {\n"), "unclosed-state@2:9 ");
    expect_codes(host, "a.puml", UML("}\nA => B\nA -->\nA --> B go\n"),
                 "diagram-syntax@2:1 diagram-syntax@3:3 diagram-syntax@4:6 diagram-syntax@5:9 ");
    expect_codes(host, "a.puml", UML("[*] --> assess-range\nturn-to --> A\nstate a-b\n"),
                 "invalid-name@2:9 invalid-name@3:1 invalid-name@4:7 ");
    expect_codes(host, "a.puml", UML("note left of A\n"), "unclosed-block@2:1 ");
    expect_codes(host, "a.puml", UML("/' a\n"), "unclosed-comment@2:1 ");
    expect_codes(host, "a.puml", UML("!include a.iuml\n[*] --> A\n"), "preprocessor@2:1 ");
    expect_codes(host, "a.puml", UML("!if (1)\n[*] --> A\n!endif\n"), "preprocessor@2:1 ");
    expect_codes(host, "a.mmd", MERMAID("note left of A\n"), "unclosed-block@2:1 ");

    char storage[2048];
    wt_buffer deep = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&deep, MERMAID(""));
    for (int i = 0; i < 100; i++) {
        wt_buffer_printf(&deep, "state s%d {\n", i);
    }
    expect_codes(host, "a.mmd", wt_buffer_text(&deep), "diagram-too-deep@65:11 ");
}

static void damaged_text_is_read_or_refused(void **state) {
    static const char marks[] = "{}[]<>\"'-:*\n\\/#% H";
    wt_random random = wt_random_make(7, 0);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        char text[512];
        const char *whole = round % 2 ? mermaid : network;
        uint32_t length = (uint32_t)strlen(whole);
        memcpy(text, whole, length + 1);
        for (int slip = 0; slip < 3; slip++) {
            text[wt_random_below(&random, length)] = marks[wt_random_below(&random, sizeof marks)];
        }
        reading damaged = {*state, round % 2 ? "a.mmd" : "a.puml", text};
        wits_status status = try_reading(&damaged);
        assert_int_equal(status,
                         strstr(damaged.host->log, ": error: ") ? WITS_ERROR_INPUT : WITS_OK);
        refused += status != WITS_OK;
    }
    assert_in_range(refused, 300, 2900);
}

static void any_allocation_may_fail(void **state) {
    reading readings[] = {{*state, "a.mmd", mermaid}, {*state, "a.puml", network}};
    test_each_allocation_failing(*state, try_reading, &readings[0]);
    test_each_allocation_failing(*state, try_reading, &readings[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(labels_are_taken_apart),
        test_with_host(pasted_blanks_are_blanks),
        test_with_host(states_nest_and_divide),
        test_with_host(decoration_is_ignored),
        test_with_host(mermaid_reads_into_the_same_model),
        test_with_host(a_network_keeps_its_rules_and_places),
        test_with_host(slips_are_located),
        test_with_host(damaged_text_is_read_or_refused),
        test_with_host(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
