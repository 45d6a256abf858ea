// wits graph.
#include "program.h"

static const char plan[] = "((C rest (elements ((nap (trigger ((tired))) sleep))))\n"
                           " (DC life (drives ((hide (trigger ((hurt))) rest)) ((roam walk)))))";

static void a_plan_is_a_tree_of_boxes(void **state) {
    (void)state;
    write_file("bot.lap", plan);
    write_file("walk.asl", "!go.\n+!go : free <- .print(1); step(2).");
    expect_status(0, "wits graph bot.lap");
    assert_contains(out, "  n4 [label=\"step: nap\\ltest: tired\\laction: sleep\\l\"];\n");
    assert_contains(out, "  n1 [label=\"drive: hide\\ltest: hurt\\lcall: rest\\l\"];\n");
    assert_contains(out, "  n0 -> n1 [label=\"\"];\n");
    assert_contains(out, "  n1 -> n3 [label=\"\", style=dashed];\n");

    expect_status(0, "wits graph walk.asl --format mermaid");
    assert_contains(out, "flowchart LR\n  n0[\"goal#58; go\"]\n");
    assert_contains(out, "<br>test#58; free<br>step#58; .print(1)<br>step#58; step(2)\"]\n");

    expect_status(0, "wits graph bot.lap --json");
    const json_t *edge = json_array_get(json_object_get(out_json(), "edges"), 0);
    assert_string_equal(json_string_value(json_object_get(edge, "kind")), "calls");
    assert_contains(out, "\"life/hide\"");
}

static void a_machine_is_nested_states(void **state) {
    (void)state;
    write_file("a.puml", "@startuml\n[*] --> On\nstate On {\n[*] --> A\nA : entry / wave()\n}\n"
                         "On --> [*] : stop [n > 1] / raise(x), n = 0\n@enduml\n");
    expect_status(0, "wits graph a.puml");
    assert_contains(out, "    subgraph cluster_1 {\n");
    assert_contains(out, "      n2 [label=\"A\\lentry\\l  wave()\\l\", style=rounded];\n");
    assert_contains(
        out, "  n1 -> n3 [label=\"stop [n > 1]\\l/ raise x; n = 0\\l\", ltail=cluster_1];\n");
    expect_status(0, "wits graph a.puml --format mermaid");
    assert_contains(out, "    subgraph n1[\"On\"]\n");
    expect_status(0, "wits graph a.puml --format scxml");
    assert_contains(out, "<transition event=\"stop\" cond=\"n &gt; 1\" target=\"final\">");
}

static void users_text_stays_text(void **state) {
    (void)state;
    write_file("a.asl", "says(\"\\\\\\\"]; <b>&lt; `$$` direction TB \x1B\").");
    expect_status(0, "wits graph a.asl");
    assert_contains(out, "says(\\\"\\\\\\\\\\\"]; <b>&amp;lt; `$$` direction TB ");
    assert_null(strchr(out, 0x1B));
    expect_status(0, "wits graph a.asl --format mermaid");
    assert_contains(out, "says(#34;#92;#92;#34;#93;#59; #60;b#62;#38;lt#59; #96;#36;#36;#96; "
                         "direction#32;TB ");
    assert_null(strchr(out, 0x1B));
}

static void mistakes_print_no_drawing(void **state) {
    (void)state;
    write_file("bot.lap", plan);
    expect_status(2, "wits graph bot.lap --format scxml");
    assert_contains(err, "a posh brain cannot be printed as 'scxml'; there are: dot, mermaid");
    expect_status(2, "wits graph bot.lap --format dot --json");
    write_file("bad.lap", "((DC life");
    expect_status(1, "wits graph bad.lap");
    assert_contains(err, "bad.lap:1:");
    assert_string_equal(out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_plan_is_a_tree_of_boxes),
        TEST(a_machine_is_nested_states),
        TEST(users_text_stays_text),
        TEST(mistakes_print_no_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
