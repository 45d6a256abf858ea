// wits run, graph and check on rules and rule networks.
#include "program.h"

#define EXAMPLES "'" WITS_SOURCE_DIR "/examples/rules/'"

static void a_network_follows_a_script_and_a_production_system_runs_by_itself(void **state) {
    (void)state;
    expect_status(0, "wits run " EXAMPLES "agent2.puml --script " EXAMPLES "agent2.txt");
    assert_contains(out, "tick 1\ninit strafeto-target 0=120 1=161 2=0 3=1 4='foe\n");
    assert_contains(out, "tick 2\ndone strafeto-target\ninit turnto-location 0=120 1=160");
    assert_string_equal(err, "");
    expect_status(0, "wits run " EXAMPLES "supply.rules");
    assert_string_equal(out,
                        "tick 1\n[supply] pass is cut off\n[supply] keep is cut off\nend idle\n");
    expect_status(0,
                  "wits check --strict --game deathmatch " EXAMPLES "*.puml " EXAMPLES "*.rules");
}

static void check_knows_the_percepts_of_a_game(void **state) {
    (void)state;
    write_file("a.rules", "(=> (sensd ?x) (print))\n(=> (location ?t ?x ?y) (print))\n");
    expect_status(1, "wits check a.rules --game deathmatch --strict");
    assert_contains(err, "a.rules:1:5: warning: this pattern never matches");
    assert_contains(err, "did you mean 'sensed'?");
    assert_contains(err, "has 4 arguments, not 3; write (location ?Name ?X ?Y ?Z)");
    expect_status(0, "wits check a.rules --strict");
    write_file("b.rules", "(=> (my_position ?x ?y ?z) (print))\n");
    expect_status(0, "wits check b.rules --game ctf --strict");
    write_file("ponder.asl", "!go.\n+!go <- +mood(calm).\n");
    write_file("c.rules", "(=> (not (mood ?_)) (upload-cmd ponder))\n");
    expect_status(0, "wits check c.rules --game deathmatch --strict");
}

static void what_was_compiled_is_printed_and_drawn(void **state) {
    (void)state;
    expect_status(0, "wits graph " EXAMPLES "agent2.puml --format rules");
    assert_contains(out, "(state outside_range :after assess_range\n"
                         "  (=> (and (within-range ?agent ?target no)\n"
                         "           (location ?target ?x ?y ?z))\n"
                         "      (strafeto-target ?x ?y ?z 1 ?target)))\n");
    assert_contains(out, "(threshold may_turn :at-least 1 :inhibited-by too_far :after relay2)");
    expect_status(0, "wits graph " EXAMPLES "agent2.puml");
    assert_contains(out, "[label=\"inhibits\"]");
}

static void check_warns_of_a_late_suppressor_and_mends_the_file_in_its_encoding(void **state) {
    (void)state;
    write_file("late.txt", "@startuml\r\n' Caf\xC3\xA9\r\nstate t <<threshold>>\r\n[*] --> t\r\n"
                           "[*] --> a\r\na --> t : <<inhibit>>\r\na : <<sr>>\r\n@enduml");
    expect_status(0, "iconv -f UTF-8 -t UTF-16 late.txt > late.puml && chmod 640 late.puml");
    expect_status(1, "wits check late.puml --strict");
    assert_contains(err, "late.puml:6:1: warning: 'a' inhibits 't' too late");
    assert_contains(err, "1 relay is missing");
    expect_status(0, "wits check late.puml --strict --insert-relays");
    expect_status(0, "iconv -f UTF-16 -t UTF-8 late.puml");
    assert_string_equal(out, "@startuml\r\n' Caf\xC3\xA9\r\nstate t <<threshold>>\r\n"
                             "state relay1 <<sr>>\r\n[*] --> relay1\r\nrelay1 --> t\r\n"
                             "[*] --> a\r\na --> t : <<inhibit>>\r\na : <<sr>>\r\n@enduml");
    expect_status(0, "ls -l late.puml*");
    assert_contains(out, "-rw-r-----");
    assert_null(strstr(out, "partial"));
    expect_status(0, "wits check late.puml --insert-relays");
    assert_string_equal(err, "");
}

static void a_broken_file_is_left_alone(void **state) {
    (void)state;
    write_file("a.puml", "@startuml\n[*] --> a\na : (=> (b) (c)\n@enduml\n");
    expect_status(1, "cp a.puml b.puml && wits check a.puml --insert-relays");
    assert_contains(err, "a.puml:3:15: error: a ')' is missing");
    expect_status(0, "cmp a.puml b.puml");
}

static void without_a_game_a_misspelt_built_in_function_is_still_noticed(void **state) {
    (void)state;
    write_file("a.rules", "(=> (and (func vec-lenght 1 ?n) (func near ?m)) (print ?n ?m))");
    expect_status(1, "wits check --strict a.rules");
    assert_contains(err, "did you mean 'vec-length'?");
    assert_null(strstr(err, "warning: 'near'"));
}

static void a_rule_without_its_outer_brackets_is_not_taken_for_a_statechart(void **state) {
    (void)state;
    write_file("a.puml", "@startuml\n[*] --> a\na : => (b) (c)\n@enduml\n");
    expect_status(1, "wits check a.puml");
    assert_contains(err, "write (=> CONDITION CONCLUSION...)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_network_follows_a_script_and_a_production_system_runs_by_itself),
        TEST(check_knows_the_percepts_of_a_game),
        TEST(what_was_compiled_is_printed_and_drawn),
        TEST(check_warns_of_a_late_suppressor_and_mends_the_file_in_its_encoding),
        TEST(a_broken_file_is_left_alone),
        TEST(without_a_game_a_misspelt_built_in_function_is_still_noticed),
        TEST(a_rule_without_its_outer_brackets_is_not_taken_for_a_statechart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
