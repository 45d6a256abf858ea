// wits plan, validate and puzzle, and wits check of PDDL.
#include "program.h"

static double number_in(json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static const char anomaly[] =
    "(define (problem anomaly) (:domain blocks) (:objects a b c - block)\n"
    "(:init (hand-empty) (on c a) (on-table a) (on-table b) (clear b) (clear c))\n"
    "(:goal (and (on a b) (on b c))))\n";

static void a_plan_is_printed_and_validated(void **state) {
    (void)state;
    write_file("p.pddl", anomaly);
    expect_status(0, "wits plan blocks p.pddl --optimal --stats | tee plan");
    assert_string_equal(out, "(unstack c a)\n(put-down c)\n(pick-up b)\n(stack b c)\n(pick-up a)\n"
                             "(stack a b)\n; cost = 6\n");
    assert_contains(err, "actions         18\n");
    expect_status(0, "wits puzzle blocks --domain > d.pddl && wits validate d.pddl p.pddl plan");
    assert_string_equal(out, "; cost = 6\n");
    expect_status(1, "sed 2d plan > short && wits validate blocks p.pddl short --json");
    assert_contains(err, "short:2:1: error: step 2, (pick-up b), cannot be taken: (hand-empty)");
    assert_true(json_is_false(json_object_get(out_json(), "valid")));
    expect_status(0, "wits plan blocks p.pddl --anytime --json");
    assert_true(number_in(out_json(), "cost") == 6);
    assert_true(json_is_true(json_object_get(out_json(), "optimal")));
    expect_status(0, "wits plan blocks p.pddl --search a-star --heuristic max");
    assert_contains(out, "; cost = 6\n");
    expect_status(2, "wits plan blocks p.pddl --search a-sar");
    assert_contains(err, "did you mean 'a-star'?");
    expect_status(2, "wits plan blocks p.pddl --optimal --heuristic ff");
}

static void check_takes_a_domain_and_its_problems(void **state) {
    (void)state;
    write_file("p.PDDL", anomaly);
    expect_status(0, "wits puzzle blocks --domain > d.pddl && wits check d.pddl p.PDDL --strict");
    assert_string_equal(out, "d.pddl: ok (domain)\np.PDDL: ok (problem)\n");
    expect_status(1, "wits check p.PDDL");
    assert_contains(err, "[no-domain]");
    expect_status(1, "sed 's/(on c a)/(on c)/' p.PDDL > q.pddl && wits check d.pddl q.pddl");
    assert_contains(err, "q.pddl:2:21: error: 'on' takes 2 arguments, not 1");
}

static void no_plan_says_why(void **state) {
    (void)state;
    expect_status(3, "wits puzzle shooter --size 1 --items 3 | grep -v 'lies medikit' > p.pddl &&"
                     "wits plan shooter p.pddl --json");
    assert_contains(err, "there is no plan: the goal (not (hurt)) cannot be reached");
    assert_contains(err, "  (not (hurt)) could come from (heal medikit");
    assert_true(json_array_size(json_object_get(out_json(), "why")) >= 3);
}

static void limits_hold_while_grounding_and_searching(void **state) {
    (void)state;
    write_file("d.pddl",
               "(define (domain blocks) (:types block) (:predicates (on ?a ?b) (clear ?a)"
               "(on-table ?a) (hand-empty) (all ?a ?b ?c ?d ?e ?f))"
               "(:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (all ?a ?b ?c ?d ?e ?f)))");
    expect_status(
        4, "wits puzzle blocks --size 40 > p.pddl; wits plan d.pddl p.pddl --time-limit 0.3");
    assert_contains(err, "the time limit was reached while grounding");
    expect_status(2, "wits plan d.pddl p.pddl --heuristic unheard-of");
    assert_contains(err, "; choose blind, level, max, add, ff, landmarks or lm-cut");
    expect_status(4, "wits plan d.pddl p.pddl --memory-limit 2");
    assert_contains(err, "the memory limit was reached while grounding");
    expect_status(4, "wits plan blocks p.pddl --search breadth-first --memory-limit 4 --json");
    assert_contains(err, "the memory limit was reached while searching");
    assert_true(number_in(json_object_get(out_json(), "stats"), "peak_megabytes") <= 4);
    expect_status(4, "wits plan blocks p.pddl --search breadth-first --time-limit 0.3");
    assert_contains(err, "the time limit was reached");
    expect_status(4, "wits plan blocks p.pddl --graph");
    assert_contains(err, "[graph-too-large]");
}

static void the_graph_keeps_names_as_text(void **state) {
    (void)state;
    write_file("d.pddl", "(define (domain d) (:predicates (a\"b&) (c\\))"
                         "(:action go :precondition (a\"b&) :effect (and (c\\) (not (a\"b&)))))");
    write_file("p.pddl", "(define (problem p) (:domain d) (:init (a\"b&)) (:goal (c\\)))");
    expect_status(0, "wits plan d.pddl p.pddl --graph");
    assert_contains(out, "f0_0 [label=\"(a\\\"b&amp;)\"];");
    assert_contains(out, "f1_1 [label=\"(c\\\\)\", peripheries=2];");
    assert_contains(out, "f0_0 -> a0_0;\n  a0_0 -> f1_1;\n  a0_0 -> f1_0 [style=dashed");
}

static void generated_problems_have_plans(void **state) {
    (void)state;
    expect_status(0, "for kind in blocks shooter; do for seed in 1 2 3 4; do"
                     " wits puzzle $kind --domain > d.pddl &&"
                     " wits puzzle $kind --seed $seed --size $((seed * 3 - 2)) > p.pddl &&"
                     " wits check d.pddl p.pddl --strict && wits plan d.pddl p.pddl > plan &&"
                     " wits validate d.pddl p.pddl plan || exit 1; done; done");
}

static void sokoban_levels_are_read(void **state) {
    (void)state;
    expect_status(0,
                  "wits puzzle sokoban --level 2 > p.pddl && wits plan sokoban p.pddl --optimal");
    assert_contains(out, "(push c3-3 c3-4 c3-5 right)\n; cost = 6\n");
    expect_status(0, "wits puzzle sokoban --level 3 > p.pddl && wits plan sokoban p.pddl");
    write_file("l.xsb",
               "# My levels\r\nTitle: one\r\n\r\n--#####\r\n###@$.#\r\n#*_-###\r\n#####\r\n");
    expect_status(0, "wits plan sokoban l.xsb");
    assert_string_equal(out, "(push c2-4 c2-5 c2-6 right)\n; cost = 1\n");
    static const char *const slips[][2] = {
        {"#####\n#@$.#\n#####\n", "l:1:1: error: there is no level 2: this file has 1"},
        {"#\n\n#####\n#@$x#\n#####\n", "l:4:4: error: a level is drawn with"},
        {"#\n\n#####\n#@$ #\n#####\n", "l:3:1: error: this level has more boxes"},
        {"#\n\n#####\n# $.#\n#####\n", "l:3:1: error: this level has no keeper"},
        {"#\n\n#####\n#@$.#\n## ##\n", "l:5:3: error: the keeper could walk out"}};
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        write_file("l", slips[i][0]);
        expect_status(1, "wits puzzle sokoban l --level 2");
        assert_contains(err, slips[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_plan_is_printed_and_validated),
        TEST(check_takes_a_domain_and_its_problems),
        TEST(no_plan_says_why),
        TEST(limits_hold_while_grounding_and_searching),
        TEST(the_graph_keeps_names_as_text),
        TEST(generated_problems_have_plans),
        TEST(sokoban_levels_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
