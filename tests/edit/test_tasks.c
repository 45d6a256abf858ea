// Edits of PDDL domains and problems.
#include "desk.h"

#define DOMAIN_OF(sections) "(define (domain d)\n  " sections ")\n"
#define PROBLEM_OF(sections) "(define (problem p) (:domain d)\n  " sections ")\n"

static void a_domain_is_built_from_nothing(void **state) {
    desk *self = *state;
    desk_put(self, "d.pddl", "");
    edit_ok(self, START("domain"));
    edit_ok(self, ADD_WITH("action", "into", "(domain)", {"name", "walk"}));
    edit_ok(self, ADD_WITH("predicate", "into", "(domain)", {"name", "at"}));
    edit_ok(self, ADD_WITH("type", "into", "(domain)", {"name", "place"}));
    edit_ok(self, ADD_WITH("parameter", "into", "predicate:at", {"name", "p"}, {"type", "place"}));
    edit_ok(self, ADD_WITH("parameter", "into", "action:walk", {"name", "?a"}, {"type", "place"}));
    edit_ok(self, ADD_WITH("parameter", "into", "action:walk", {"name", "b"}, {"type", "place"}));
    edit_ok(self, ADD_WITH("precondition", "into", "action:walk", {"formula", "(at ?a)"}));
    edit_ok(self, ADD_WITH("effect", "into", "action:walk", {"formula", "(at ?b)"}));
    edit_ok(self, ADD_WITH("effect", "into", "action:walk", {"predicate", "at"},
                           {"arguments", "?a"}, {"negated", "true"}));
    assert_text(self, "(define (domain world)\n"
                      "  (:requirements :strips :typing :equality :negative-preconditions)\n"
                      "  (:types place)\n"
                      "  (:predicates\n"
                      "    (at ?p - place))\n"
                      "\n"
                      "  (:action walk\n"
                      "    :parameters (?a ?b - place)\n"
                      "    :precondition (and (at ?a))\n"
                      "    :effect (and (at ?b) (not (at ?a)))))\n");
    assert_string_equal(self->part, "action:walk/effect:not at ?a");
    assert_true(desk_look(self)->loads);
}

static void neighbours_keep_their_types(void **state) {
    desk *self = *state;
    desk_put(self, "p.pddl", PROBLEM_OF("(:objects a b c - t d e)"));
    assert_edited(self, SET("object:b", {"type", "u"}),
                  PROBLEM_OF("(:objects a - t b - u c - t d e)"));
    assert_edited(self, SET("object:e", {"type", "u"}),
                  PROBLEM_OF("(:objects a - t b - u c - t d - object e - u)"));
    assert_edited(self, DELETE("object:b"), PROBLEM_OF("(:objects a - t c - t d - object e - u)"));
    desk_put(self, "p.pddl", PROBLEM_OF("(:objects a b - t)"));
    assert_edited(self, DELETE("object:b"), PROBLEM_OF("(:objects a - t)"));
}

static void a_name_is_renamed_only_where_it_means_that_part(void **state) {
    desk *self = *state;
#define KEYS(type, constant, predicate, variable)                                                  \
    DOMAIN_OF("(:types " type ") (:constants " constant " - " type ")\n"                           \
              "  (:predicates (" predicate " ?k - " type ")) ; A key.\n"                           \
              "  (:action key :parameters (" variable " - " type ")\n"                             \
              "    :effect (when (" predicate " " constant ") (" predicate " " variable ")))")
    desk_put(self, "d.pddl", KEYS("key", "key", "KEY", "?k"));
    assert_edited(self, SET("type:key", {"name", "tool"}), KEYS("tool", "key", "KEY", "?k"));
    assert_edited(self, SET("predicate:KEY", {"name", "has"}), KEYS("tool", "key", "has", "?k"));
    assert_edited(self, SET("constant:key", {"name", "saw"}), KEYS("tool", "saw", "has", "?k"));
    assert_edited(self, SET("action:key/parameter:?k", {"name", "t"}),
                  KEYS("tool", "saw", "has", "?t"));
    assert_refusal(self, DELETE("type:tool"), "not-allowed@2:11 ");
}

static void a_lone_formula_gets_its_and(void **state) {
    desk *self = *state;
    desk_put(self, "d.pddl", DOMAIN_OF("(:action a\n    :effect (p))"));
    assert_edited(self, ADD_WITH("effect", "into", "action:a", {"predicate", "q"}),
                  DOMAIN_OF("(:action a\n    :effect (and (p) (q)))"));
    assert_edited(self, ADD_WITH("precondition", "into", "action:a", {"predicate", "r"}),
                  DOMAIN_OF("(:action a\n    :precondition (and (r))\n    :effect (and (p) (q)))"));
    desk_put(self, "p.pddl", PROBLEM_OF("(:goal (not (p)))"));
    assert_edited(self, SET("goal:not p", {"negated", "false"}), PROBLEM_OF("(:goal (p))"));
    assert_edited(self, DELETE("goal:p"), PROBLEM_OF("(:goal (and))"));
}

static void longer_formulas_stay_whole_and_are_edited_as_text(void **state) {
    desk *self = *state;
    desk_put(
        self, "p.pddl",
        PROBLEM_OF("(:objects a b) (:init (on a b) (= (total-cost) 0) (up b))\n"
                   "  (:goal (and (or (up a) (up b)) (up a))) (:metric minimize (total-cost))"));
    desk_look(self);
    assert_int_equal(desk_part(self, "goal:or")->field_count, 1);
    assert_string_equal(desk_value(self, "section:metric", "formula"),
                        "(:metric minimize (total-cost))");
    edit_ok(self, DELETE("object:a"));
    assert_edited(
        self, SET("goal:or", {"formula", "(exists (?x) (up ?x))"}),
        PROBLEM_OF("(:objects b) (:init (= (total-cost) 0) (up b))\n"
                   "  (:goal (and (exists (?x) (up ?x)))) (:metric minimize (total-cost))"));
}

static void typed_text_cannot_leave_its_field(void **state) {
    desk *self = *state;
    desk_put(self, "p.pddl", PROBLEM_OF("(:objects a b) (:init (up a))"));
    assert_refusal(self, SET("object:a", {"name", "x y"}), "bad-name@2:13 ");
    assert_refusal(self, SET("object:a", {"name", "B"}), "repeated-name@2:13 ");
    assert_refusal(self, SET("fact:up a", {"arguments", "a) (up b"}), "bad-value@2:29 ");
    assert_refusal(self, SET("fact:up a", {"formula", "(up a) (up b)"}), "bad-value@2:25 ");
    assert_refusal(self, SET("fact:up a", {"formula", "(up b"}), "edit-breaks-file@2:25 ");
    assert_refusal(self, SET("fact:up a", {"formula", "up b"}), "bad-value@2:25 ");
}

static void a_parameter_cannot_take_the_name_of_a_quantified_variable(void **state) {
    desk *self = *state;
#define GREET(variable)                                                                            \
    DOMAIN_OF("(:action greet :parameters (" variable ")\n"                                        \
              "    :precondition (exists (?o) (near ?o ?z))\n"                                     \
              "    :effect (forall (?y) (knows " variable " ?y)))")
    desk_put(self, "d.pddl", GREET("?x"));
    assert_refusal(self, SET("action:greet/parameter:?x", {"name", "Y"}), "repeated-name@2:31 ");
    assert_refusal(self, SET("action:greet/parameter:?x", {"name", "o"}), "repeated-name@2:31 ");
    assert_edited(self, SET("action:greet/parameter:?x", {"name", "z"}), GREET("?z"));
}

static void long_names_stay_whole_among_arguments(void **state) {
    desk *self = *state;
#define THIRTY "abcdefghijklmnopqrstuvwxyz0123"
#define NINETY THIRTY THIRTY THIRTY
    desk_put(self, "p.pddl", PROBLEM_OF("(:init (up a))"));
    assert_edited(self, SET("fact:up a", {"arguments", NINETY " b"}),
                  PROBLEM_OF("(:init (up " NINETY " b))"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_domain_is_built_from_nothing),
        desk_test(neighbours_keep_their_types),
        desk_test(a_name_is_renamed_only_where_it_means_that_part),
        desk_test(a_lone_formula_gets_its_and),
        desk_test(longer_formulas_stay_whole_and_are_edited_as_text),
        desk_test(typed_text_cannot_leave_its_field),
        desk_test(a_parameter_cannot_take_the_name_of_a_quantified_variable),
        desk_test(long_names_stay_whole_among_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
