// Mistakes in a .goap file are found as it loads, and located.
#include <stdio.h>

#include <wits/inspect.h>

#include "goap/rig.h"

// The sections start on line 2.
#define AGENT(sections) "(define (agent a) " VILLAGE "\n" sections ")"

static void expect_error(rig *self, const char *source, const char *code, const char *words) {
    wits_brain *brain = NULL;
    test_host_clear_log(&self->host);
    assert_int_equal(rig_try_load(self, source, &brain), WITS_ERROR_INPUT);
    assert_contains(self->host.log, words);
    assert_string_equal(self->host.codes, code);
}

static void each_mistake_gets_one_error_at_its_place(void **state) {
    static const char *const cases[][3] = {
        {AGENT("(:goal g :achieve (holdng x))"), "unknown-predicate@2:20 ", "mean 'holding'?"},
        {AGENT("(:goal g :when (opn x) :achieve (at x))"), "unknown-predicate@2:17 ", "'open'?"},
        {AGENT("(:goal g :when (< (Helth) 1) :achieve (at x))"), "unknown-predicate@2:20 ",
         "'Health'?"},
        {AGENT("(:goal g :when (wanted ?x) :achieve (at home))"), "unknown-predicate@2:17 ",
         "list it in :facts"},
        {AGENT("(:goal g :achieve (at))"), "wrong-arity@2:19 ", "takes 1 argument, not 0"},
        {AGENT("(:goal g :achieve (at ?p))"), "unknown-variable@2:23 ", "has no value here"},
        {AGENT("(:goal g :when (not (at ?p)) :achieve (at ?p))"), "unknown-variable@2:43 ",
         "outside 'or' and 'not'"},
        {AGENT("(:goal g :achieve (or (at a) (at b)))"), "syntax@2:19 ", ":derived predicate"},
        {AGENT("(:goal g :priority high :achieve (at a))"), "syntax@2:20 ", "a number"},
        {AGENT("(:goal g :when (at a))"), "syntax@2:22 ", "expected :achieve"},
        {AGENT("(:goal g :achieve (at a) :profile cheep) (:profile cheap)"),
         "unknown-profile@2:35 ", "'cheap'?"},
        {AGENT(EAT "\n" EAT), "repeated-name@3:8 ", "already a goal called 'eat'"},
        {AGENT("(:profile p (buy -7))" EAT), "bad-cost@2:18 ", "from 0 to"},
        {AGENT("(:profile p (buyy 7))" EAT), "unknown-action@2:14 ", "'buy'?"},
        {AGENT("(:profile p ((buy ?a x) 7))" EAT), "syntax@2:19 ", "a lone '?'"},
        {AGENT("(:step (walk ?a ?b) (GoTo ?b))" EAT), "wrong-arity@2:21 ", "takes 2 arguments"},
        {AGENT("(:step (walk ?a ?b) (GoTo ?b rnu))" EAT), "bad-argument@2:30 ", "cannot be rnu"},
        {AGENT("(:step (walk ?a ?b) (Stroll))" EAT), "unknown-action@2:22 unknown-action@2:22 ",
         "'Stroll'"},
        {AGENT("(:changing opem)" EAT), "unknown-predicate@2:12 ", "'open'?"},
        {AGENT("(:objects a - plase)" EAT), "unknown-type@2:15 ", "'place'?"},
        {AGENT("(:define (at x) (Health))" EAT), "syntax@2:1 ", "without parameters"},
        {AGENT("(:gaol g)"), "syntax@2:2 ", "':goal'?"},
        {AGENT("(:search quick)" EAT), "syntax@2:10 ", "'optimal' or 'fast'"},
        {AGENT("(:retry -1)" EAT), "syntax@2:9 ", "0 or more"},
        {AGENT(""), "no-goal@1:9 ", "wants nothing"},
        {"(define (agent a) " EAT ")", "no-domain@1:9 ", "add (:domain"},
        {"(define (agent a) (:domain \"gone.pddl\"))", "no-domain@1:28 ", "no file 'gone.pddl'"},
        {"(define (problem p))", "syntax@1:9 ", "(define (agent NAME)"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        expect_error(*state, cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void a_first_fact_that_would_be_ignored_gets_a_warning(void **state) {
    static const char *const cases[][2] = {
        {AGENT("(:objects Hall - place) (:init (at hall))" EAT), "other-case@2:36 "},
        {AGENT("(:objects hall) (:init (at hall))" EAT), "wrong-type@2:28 "},
        {AGENT("(:objects Hall - place Hall) (:init (at Hall) (open yard))" EAT), ""}};
    rig *self = *state;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wits_brain *brain = NULL;
        test_host_clear_log(&self->host);
        assert_ok(rig_try_load(self, cases[i][0], &brain));
        wits_brain_release(brain);
        assert_string_equal(self->host.codes, cases[i][1]);
    }
}

static void mistakes_in_the_domain_are_located_in_its_file(void **state) {
    static const char agent[] = "(define (agent a) (:domain d.pddl) (:goal g :achieve (p)))";
    rig *self = *state;
    test_host_file(&self->host, "d.pddl",
                   "(define (domain d) (:predicates (p))\n (:action wolk :effect (p)))");
    expect_error(self, agent, "unknown-action@2:11 ",
                 "d.pddl:2:11: error: unknown action 'wolk'; did you mean 'walk'?");
    test_host_file(&self->host, "d.pddl",
                   "(define (domain d) (:predicates (p))\n (:action go-to :effect (p)))");
    expect_error(self, agent, "wrong-arity@2:11 ", "say which it gets in a :step");
    expect_error(self,
                 "(define (agent a) (:goal g :achieve (p))) ; Caf\xC3\xA9.\n"
                 "(define (domain d) (:predicates (p)) (:functions (total-cost))\n"
                 " (:action walk :effect (and (p) (increase (total-cost) -1))))",
                 "bad-cost@3:56 ", "a.goap:3:56: error: a cost must be from 0");
}

// Whatever word or bracket is left out, the file loads and runs, or gets a located error.
static void a_file_with_any_piece_missing_is_handled(void **state) {
    static const char source[] =
        "(define (domain d) (:types t) (:predicates (p ?x - t) (q) (r) (s-t ?x))"
        " (:functions (total-cost) (f ?x)) (:action flip :parameters (?x - t) :effect (p ?x)))"
        "(define (agent a) (:facts (o ?x)) (:changing s-t) (:track p) (:objects a b - t c)"
        " (:init (s-t a) (p b) (= (f a) 2)) (:search fast 50) (:retry 2) (:parameters)"
        " (:define (q) (> (Health) 1)) (:define (r) (q)) (:step (flip ?x) (GoTo ?x run))"
        " (:profile c :when (r) ((flip a) never) (* 2))"
        " (:goal g :priority 1 :profile c :when (and (t ?x) (or (s-t ?x) (not (o ?))) (= ?y ?x))"
        "  :achieve (and (p ?y) (not (q)))))";
    rig *self = *state;
    uint32_t counts[2] = {0};
    for (int at = 0; source[at]; at++) {
        int end = at + (int)WT_MAX(strcspn(source + at, " ()"), 1);
        for (int depth = source[at] == '('; depth; end++) {
            depth += (source[end] == '(') - (source[end] == ')');
        }
        char cut[sizeof source];
        snprintf(cut, sizeof cut, "%.*s%s", at, source, source + end);
        wits_brain *brain = NULL;
        test_host_clear_log(&self->host);
        wits_status status = rig_try_load(self, cut, &brain);
        counts[status == WITS_OK]++;
        wits_brain_release(brain);
        if (status == WITS_OK) {
            rig_add(self, cut);
            rig_tick(self, 2);
            assert_ok(wits_agent_destroy(self->agent));
        } else {
            assert_int_equal(status, WITS_ERROR_INPUT);
            assert_contains(self->host.codes, "@1:");
        }
    }
    assert_true(counts[0] > 100 && counts[1] > 50);
}

static void a_condition_that_tries_too_much_faults_its_agent(void **state) {
    rig *self = *state;
    rig_add(self, AGENT("(:facts (n ?x)) (:goal g :achieve (at ?a)"
                        " :when (and (n ?a) (n ?b) (n ?c) (n ?d) (< ?d 0)))"));
    assert_ok(wits_agent_set_traced(self->agent, false));
    for (uint32_t i = 0; i < 40; i++) {
        assert_ok(wits_agent_assert(self->agent, VALUE("n(%u)", i), WITS_SOURCE_PERCEPT));
    }
    rig_tick(self, 2);
    assert_contains(self->host.codes, "condition-too-wide@2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(each_mistake_gets_one_error_at_its_place),
        rig_test(a_first_fact_that_would_be_ignored_gets_a_warning),
        rig_test(mistakes_in_the_domain_are_located_in_its_file),
        rig_test(a_file_with_any_piece_missing_is_handled),
        rig_test(a_condition_that_tries_too_much_faults_its_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
