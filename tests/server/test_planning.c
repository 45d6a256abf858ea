// Running the planner for a page, on texts that are not saved.
#include "desk.h"
#include "puzzles/puzzles.h"

#define LAMP                                                                                       \
    "(define (domain lamp) (:predicates (lit) (dark) (wired) (plugged))"                           \
    " (:action plug :precondition (wired) :effect (plugged))"                                      \
    " (:action light :precondition (plugged) :effect (and (lit) (not (dark)))))"
#define LAMP_PROBLEM(start) "(define (problem p) (:domain lamp) (:init " start ") (:goal (lit)))"
#define START(problem, more) "{'path': 'p.pddl', 'text': '" problem "', 'domain': 'd.pddl'" more "}"
#define LAMP_DRAFT ", 'drafts': {'d.pddl': '" LAMP "'}"

static int run;

static json_t *finish(json_t *progress) {
    run = (int)number_at(progress, "run");
    while (strstr(text_at(progress, "outcome"), "ing")) {
        progress = ask("plan_on", "{'run': %d}", run);
    }
    return progress;
}

static json_t *state_after(int step) {
    return ask("plan_state", "{'run': %d, 'step': %d}", run, step);
}

static void a_plan_has_its_states_and_its_graph(void **state) {
    (void)state;
    json_t *result = finish(ask("plan_start", START(LAMP_PROBLEM("(wired) (dark)"), LAMP_DRAFT
                                                    ", 'search': 'a-star', 'heuristic': 'max'")));
    assert_string_equal(text_at(result, "plan.1.action"), "light");
    assert_int_equal(number_at(result, "cost"), 2);
    assert_true(json_is_true(at(result, "optimal")));
    json_t *last = state_after(2);
    assert_string_equal(text_at(last, "added.0"), "(lit)");
    assert_string_equal(text_at(last, "deleted.0"), "(dark)");
    assert_string_equal(text_at(last, "kept.0"), "(plugged)");
    assert_null(at(last, "kept.1"));
    assert_true(json_is_null(at(last, "scene")));
    assert_string_equal(text_at(state_after(0), "kept.0"), "(dark)");
    expect_refusal("bad-param", "plan_state", "{'run': %d, 'step': 3}", run);

    json_t *graph = ask("plan_graph", "{'run': %d}", run);
    assert_int_equal(json_array_size(at(graph, "actions")), 2);
    assert_string_equal(text_at(graph, "actions.1.label"), "(light)");
    assert_int_equal(number_at(graph, "actions.1.layer"), 1);
    json_t *lit = json_array_get(at(graph, "facts"), (size_t)number_at(graph, "actions.1.adds.0"));
    assert_string_equal(text_at(lit, "label"), "(lit)");
    assert_int_equal(number_at(lit, "layer"), 2);
    assert_true(json_is_true(at(lit, "is_goal")));
}

static void it_says_why_there_is_none(void **state) {
    (void)state;
    json_t *result = finish(ask("plan_start", START(LAMP_PROBLEM("(dark)"), LAMP_DRAFT)));
    assert_string_equal(text_at(result, "outcome"), "no-plan");
    assert_string_equal(text_at(result, "why.chain.2.condition"), "(wired)");
    assert_non_null(strstr(text_at(result, "why.lines.3"), "(wired) is false at the start"));
}

static void wrong_requests_are_refused(void **state) {
    (void)state;
    json_t *answer = expect_refusal("unknown-predicate", "plan_start",
                                    START(LAMP_PROBLEM("(wierd)"), LAMP_DRAFT));
    assert_non_null(strstr(spelt(answer), "\"column\":44"));
    expect_refusal("bad-param", "plan_start", START("", ", 'search': 'quick'"));
    expect_refusal("bad-param", "plan_start", START("", ", 'heuristic': 'ff'"));
    expect_refusal("run-replaced", "plan_on", "{'run': 0}");
}

static void write_blocks(uint32_t size) {
    char storage[4096];
    wt_buffer problem = wt_buffer_in(storage, sizeof storage);
    wt_write_blocks_problem(&problem, size, 1);
    write_file("big.pddl", wt_buffer_text(&problem));
    write_file("d.pddl", wt_builtin_domain("blocks"));
}

static void a_hopeless_search_answers_and_can_be_stopped(void **state) {
    (void)state;
    write_blocks(30);
    json_t *progress =
        ask("plan_start", "{'path': 'big.pddl', 'domain': 'd.pddl', 'search': 'breadth-first'}");
    run = (int)number_at(progress, "run");
    while (number_at(progress, "states") == 0) {
        progress = ask("plan_on", "{'run': %d}", run);
    }
    assert_string_equal(text_at(progress, "outcome"), "searching");
    progress = ask("plan_on", "{'run': %d, 'stop': true}", run);
    assert_string_equal(text_at(progress, "outcome"), "limit");
    assert_string_equal(text_at(progress, "limit"), "stopped");
}

// Such as "a 0 1, b 0 0".
static const char *places(int step, const char *look) {
    static char storage[256];
    wt_buffer list = wt_buffer_in(storage, sizeof storage);
    json_t *pieces = at(state_after(step), "scene.pieces");
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        json_t *piece = json_array_get(pieces, i);
        if (strcmp(text_at(piece, "look"), look) == 0) {
            wt_buffer_printf(&list, "%s%s %d %s", list.size ? ", " : "", text_at(piece, "object"),
                             (int)number_at(piece, "x"), spelt(at(piece, "y")));
        }
    }
    return wt_buffer_text(&list);
}

static void blocks_move_through_the_hand(void **state) {
    (void)state;
    write_file("d.pddl", wt_builtin_domain("blocks"));
    finish(ask("plan_start",
               START("(define (problem p) (:domain blocks) (:objects a b - block) (:init "
                     "(hand-empty) (on a b) (on-table b) (clear a)) (:goal (on b a)))",
                     ", 'search': 'optimal'")));
    assert_string_equal(places(0, "block"), "a 0 1, b 0 0");
    assert_int_equal(number_at(state_after(0), "scene.width"), 2);
    assert_string_equal(places(4, "block"), "a 1 0, b 1 1");
    assert_string_equal(places(1, "block"), "a 0 null, b 0 0");
    assert_string_equal(places(2, "block"), "a 1 0, b 0 0");
}

static void boxes_keep_their_pieces(void **state) {
    (void)state;
    json_t *example = at(ask("plan_examples", "{}"), "1");
    write_file("d.pddl", text_at(example, "domain"));
    write_file("p.pddl", text_at(example, "problem"));
    json_t *result = finish(ask("plan_start", "{'path': 'p.pddl', 'domain': 'd.pddl'}"));
    int length = (int)json_array_size(at(result, "plan"));
    assert_string_equal(places(0, "keeper"), "c4-5 3 1");
    assert_string_equal(places(0, "box"), "c3-5 3 2, c4-4 2 1, c5-4 2 0");
    assert_non_null(strstr(places(0, "goal"), "c5-5 3 0"));
    assert_non_null(strstr(places(length, "box"), "c4-3 1 1"));
}

static void a_problem_is_checked_against_the_domain_of_its_name(void **state) {
    (void)state;
    write_file("d.pddl", "(define (domain LAMP) (:predicates (lit)))");
    write_file("other.pddl", "; (domain lamp)\n(define (domain other))");
    write_file("p.pddl", LAMP_PROBLEM("(wired)"));
    assert_string_equal(spelt(at(ask("plan_partners", "{'path': 'p.pddl'}"), "partners")),
                        "[\"d.pddl\"]");
    assert_string_equal(spelt(at(ask("plan_partners", "{'path': 'd.pddl'}"), "partners")),
                        "[\"p.pddl\"]");
    assert_string_equal(text_at(ask("study", "{'path': 'p.pddl'}"), "diagnostics.0.code"),
                        "unknown-predicate");
    assert_null(at(ask("study", "{'path': 'p.pddl'" LAMP_DRAFT "}"), "diagnostics.0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_plan_has_its_states_and_its_graph),
        DESK_TEST(it_says_why_there_is_none),
        DESK_TEST(wrong_requests_are_refused),
        DESK_TEST(a_hopeless_search_answers_and_can_be_stopped),
        DESK_TEST(blocks_move_through_the_hand),
        DESK_TEST(boxes_keep_their_pieces),
        DESK_TEST(a_problem_is_checked_against_the_domain_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
