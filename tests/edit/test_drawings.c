// Edits of machines and networks in PlantUML.
#include "desk.h"

#define CHART(lines) "@startuml\n" lines "@enduml\n"

static void each_part_of_a_label_comes_and_goes_alone(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("A -up-> B\n"));
    edit_ok(self, SET("chart/A/->B", {"probability", "30%"}));
    edit_ok(self, SET("chart/A/->B", {"action", "a()\nb()"}, {"guard", "x < 1"}));
    assert_edited(self, SET("chart/A/->B", {"event", "hit"}, {"learned", "true"}, {"rate", "0.5"}),
                  CHART("A -up-> B : hit [x < 1] 30% <<learned>> {rate=0.5} / a()\\nb()\n"));
    assert_string_equal(desk_value(self, "chart/A/->B", "guard"), "x < 1");
    assert_edited(self, SET("chart/A/->B", {"guard", ""}, {"learned", ""}, {"probability", "1"}),
                  CHART("A -up-> B : hit {p=1} {rate=0.5} / a()\\nb()\n"));
    assert_edited(
        self, SET("chart/A/->B", {"event", ""}, {"probability", ""}, {"rate", ""}, {"action", ""}),
        CHART("A -up-> B\n"));
    assert_refusal(self, SET("chart/A/->B", {"event", "a / b()"}), "bad-value@2:1 ");
    assert_refusal(self, SET("chart/A/->B", {"guard", "a] / b["}), "bad-value@2:1 ");
    assert_refusal(self, SET("chart/A/->B", {"action", "a \\"}), "bad-value@2:1 ");
}

static void deleting_cleans_up_and_keeps_the_rest_in_place(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml",
             CHART("[*] --> P\nstate P {\n  ' remark\n  A --> B\n  note on link : both\n}\n"
                   "A : entry / x()\nnote left of A\n  about A\nend note\nB --> C\n"));
    assert_edited(self, DELETE("chart/P/A"),
                  CHART("[*] --> P\nstate P {\n  state B\n  ' remark\n}\nB --> C\n"));
    assert_edited(self, DELETE("chart/P"), CHART("  ' remark\nstate C\n"));
}

static void block_comments_move_with_their_line_and_outlast_their_chart(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml",
             CHART("A --> B\n/' two\nlines '/\nA --> C /' why '/\n")
                 CHART("title X\n/' old '/\n[*] --> Y\n"));
    edit_ok(self, MOVE("chart/A/->C", "before", "chart/A/->B"));
    assert_edited(self, DELETE("(X)"),
                  CHART("/' two\nlines '/\nA --> C /' why '/\nA --> B\n") "/' old '/\n");
}

static void renaming_reaches_notes_guards_and_charts(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml",
             CHART("[*] --> A\nA --> AB : done.state.A [In('A') || In('AB')]\nnote left of A : A\n")
                 CHART("title A\n[*] --> X\n"));
    assert_edited(
        self, SET("chart/A", {"name", "Z"}),
        CHART("[*] --> Z\nZ --> AB : done.state.Z [In('Z') || In('AB')]\nnote left of Z : A\n")
            CHART("title Z\n[*] --> X\n"));
    assert_refusal(self, SET("chart/Z", {"name", "AB"}), "repeated-name@2:9 ");
    assert_refusal(self, SET("chart/Z", {"name", "a-b"}), "bad-name@2:9 ");
}

static void nesting_titles_and_regions(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("' first\nstate A\nA : do / x\nstate B\nA --> B\n"));
    assert_edited(self, MOVE("chart/A", "into", "chart/B"),
                  CHART("state B {\n  ' first\n  state A\n  A : do / x\n}\nA --> B\n"));
    assert_string_equal(self->part, "chart/B/A");
    assert_refusal(self, MOVE("chart/B", "into", "chart/B/A"), "wrong-place@4:3 ");
    edit_ok(self, ADD("region", "into", "chart/B"));
    edit_ok(self, ADD_WITH("history", "into", self->part, {"name", "H"}, {"title", "Go back"}));
    assert_text(self, CHART("state B {\n  ' first\n  state A\n  A : do / x\n  --\n"
                            "  state \"Go back\" as H <<history>>\n}\nA --> B\n"));
    assert_string_equal(desk_part(self, "chart/B")->kind, "parallel");
    assert_edited(self, DELETE("chart/B/B_region_2"),
                  CHART("state B {\n  ' first\n  state A\n  A : do / x\n}\nA --> B\n"));
}

static void a_state_that_moves_out_is_declared_before_it_is_named(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("[*] --> P\nstate P {\n  A --> B\n}\n"));
    assert_edited(self, MOVE("chart/P/B", "into", "chart"),
                  CHART("[*] --> P\nstate B\nstate P {\n  A --> B\n}\n"));
}

static void braces_rise_above_the_arrows_that_name_a_nested_state(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("[*] --> A\nA --> B\n' alarm\nstate P\n"));
    assert_edited(self, MOVE("chart/B", "into", "chart/P"),
                  CHART("[*] --> A\n' alarm\nstate P {\n  state B\n}\nA --> B\n"));
    assert_edited(self, MOVE("chart/A", "into", "chart/P"),
                  CHART("' alarm\nstate P {\n  state B\n  state A\n}\n[*] --> A\nA --> B\n"));

    // Here it would turn round the priority of C's arrows.
    desk_put(self, "a.puml", CHART("C --> A\nstate P {\n  C --> D\n}\n"));
    assert_edited(self, MOVE("chart/A", "into", "chart/P"),
                  CHART("C --> A\nstate P {\n  C --> D\n  state A\n}\n"));
}

#define USING(hp)                                                                                  \
    CHART("title {" hp "=9, most=1}\n[*] --> A\nA --> B : hp [" hp                                 \
          " < hp2 && a.hp] / say('hp')\\n" hp "--\nB --> A : after(" hp                            \
          ")\nB : hp is low\nB : entry / f({hp: " hp "})\n")                                       \
    CHART("title X {hp=1}\n[*] --> C : [hp]\n")

static void renaming_data_renames_its_uses(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", USING("hp"));
    assert_refusal(self, SET("chart/{hp}", {"name", "most"}), "repeated-name@2:8 ");
    assert_refusal(self, SET("chart/{hp}", {"name", "a-b"}), "bad-name@2:8 ");
    assert_edited(self, SET("chart/{hp}", {"name", "health"}), USING("health"));

    desk_put(self, "a.puml", CHART("title {r=3}\na : (=> (and (r ?r) (func r ?r)) (y))\n"));
    assert_edited(self, SET("{r}", {"name", "range"}),
                  CHART("title {range=3}\na : (=> (and (r ?r) (func range ?r)) (y))\n"));
}

static void arrows_are_written_where_their_ends_can_be_named(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("state P {\n  A --> B\n}\nA --> C : go\nA --> B : stay\n"));
    assert_true(desk_part(self, "chart/P/P_final")->is_implied);
    edit_ok(self, MOVE("chart/P/A/->B~2", "before", "chart/P/A/->C"));
    assert_edited(self, RECONNECT("chart/P/A/->C", "chart/P/B", "chart/P/P_final"),
                  CHART("state P {\n  A --> B\n  B --> [*] : go\n}\nA --> B : stay\nstate C\n"));
    assert_edited(
        self, CONNECT("chart/P/P_initial", "chart/C"),
        CHART("state P {\n  A --> B\n  B --> [*] : go\n  [*] --> C\n}\nA --> B : stay\nstate C\n"));
    assert_refusal(self, CONNECT("chart/initial", "chart/P/P_final"), "wrong-place@1:10 ");
}

static void an_arrow_that_moves_into_braces_leaves_its_target_outside(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("A --> B\nstate P {\n}\nB --> A\n"));
    assert_edited(self, RECONNECT("chart/A/->B", "chart/P/P_initial", NULL),
                  CHART("state B\nstate P {\n  [*] --> B\n}\nB --> A\n"));
}

static void lines_and_parameters(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("[*] --> A\n"));
    edit_ok(self, ADD_WITH("entry", "into", "chart/A", {"action", "shout()"}, {"guard", "near"}));
    edit_ok(self, ADD_WITH("reaction", "into", "chart/A", {"event", "hit"}, {"action", "hp--"}));
    edit_ok(self, ADD_WITH("data", "into", "chart", {"name", "hp"}, {"value", "9"}));
    assert_edited(
        self, SET("chart", {"name", "Guard"}),
        CHART("title Guard {hp=9}\n[*] --> A\nA : entry [near] / shout()\nA : hit / hp--\n"));
    assert_true(desk_look(self)->loads);
    edit_ok(self, DELETE("chart/{hp}"));
    assert_edited(self, DELETE("chart/A/(entry)"),
                  CHART("title Guard\n[*] --> A\nA : hit / hp--\n"));
}

static void a_parameter_goes_before_a_slash_in_the_title(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("title In/out\n[*] --> A\n"));
    edit_ok(self, ADD_WITH("data", "into", "chart", {"name", "a"}));
    assert_edited(self, ADD_WITH("data", "into", "chart", {"name", "b"}),
                  CHART("title {a=0, b=0} In/out\n[*] --> A\n"));
}

static void rules_are_edited_line_by_line(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("[*] --> a\na : (=> (x)\n' why\na :     (y))\na --> b\n"));
    assert_string_equal(desk_value(self, "a", "rule"), "(=> (x)\n    (y))");
    assert_string_equal(self->host.codes, "state-without-rule@6:7 ");
    edit_ok(self, SET("a", {"description", "Looks."}, {"rule", "(=> (x)\n    (y)\n    (z))"}));
    assert_edited(self, SET("a/->b", {"effect", "suppress"}),
                  CHART("[*] --> a\na : Looks.\na : (=> (x)\n' why\na :     (y)\na :     (z))\n"
                        "a --> b : <<suppress>>\n"));
    assert_string_equal(desk_part(self, "a/->b")->kind, "suppress");
    assert_refusal(self, SET("b", {"rule", "x"}), "bad-value@8:7 ");
}

static void a_network_that_loses_its_last_rule_stays_a_network(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", CHART("title Bot\n[*] --> a\na : (=> (x) (y))\n"));
    assert_edited(self, DELETE("a"), CHART("title Bot <<network>>\n"));
}

static void a_region_may_end_where_the_file_starts(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", "--\n[*] --> B\n");
    assert_edited(self, ADD("fork", "into", "chart/region"),
                  "state fork1 <<fork>>\n--\n[*] --> B\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(each_part_of_a_label_comes_and_goes_alone),
        desk_test(deleting_cleans_up_and_keeps_the_rest_in_place),
        desk_test(block_comments_move_with_their_line_and_outlast_their_chart),
        desk_test(renaming_reaches_notes_guards_and_charts),
        desk_test(nesting_titles_and_regions),
        desk_test(a_state_that_moves_out_is_declared_before_it_is_named),
        desk_test(braces_rise_above_the_arrows_that_name_a_nested_state),
        desk_test(renaming_data_renames_its_uses),
        desk_test(arrows_are_written_where_their_ends_can_be_named),
        desk_test(an_arrow_that_moves_into_braces_leaves_its_target_outside),
        desk_test(lines_and_parameters),
        desk_test(a_parameter_goes_before_a_slash_in_the_title),
        desk_test(rules_are_edited_line_by_line),
        desk_test(a_network_that_loses_its_last_rule_stays_a_network),
        desk_test(a_region_may_end_where_the_file_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
