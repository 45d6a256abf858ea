// Rules, commands and the Lisp, in production systems.
#include <stdio.h>

#include "rig.h"

static void conclusions_chain_to_a_fixed_point_and_last_one_pass(void **state) {
    rig *self = *state;
    rig_load(self, "(=> (and (node ?n) (not (reached ?n))) (print ?n))\n"
                   "(=> (and (reached ?a) (edge ?a ?b)) (reached ?b))\n"
                   "(=> (start ?a) (reached ?a))\n"
                   "(facts (node a) (node b) (node c) (node d) (edge b c) (edge a b) (edge c a))");
    assert_string_equal(rig_tick(self), "[a] [b] [c] [d] ");
    rig_assert(self, "start a");
    assert_string_equal(rig_tick(self), "[d] ");
    assert_int_equal(self->outcome, WITS_TICK_IDLE);
    assert_ok(wits_agent_retract(self->agent, wits_any()));
    assert_string_equal(rig_tick(self), "[a] [b] [c] [d] ");
}

static void load_what_is_printed(rig *self) {
    char printed[1024];
    snprintf(printed, sizeof printed, "%s", rig_print(self, "rules"));
    rig_load(self, printed);
}

static void conditions_wait_for_their_variables_and_terms_nest(void **state) {
    rig *self = *state;
    rig_load(self, "(facts (at guard (cell 1 2)) (at thief (cell 3 3)) (asleep guard))\n"
                   "(=> (and (test (> ?sum 2)) (not (asleep ?who)) (func + ?x ?y ?sum)\n"
                   "         (at ?who (cell ?x ?y)))\n"
                   "    (print (seen ?who) ?sum \"a \\\"b\\\"\"))");
    assert_string_equal(rig_tick(self), "[seen(thief) 6 a \"b\"] ");
    assert_contains(rig_print(self, "rules"), "(=> (and (at ?who (cell ?x ?y))\n"
                                              "         (not (asleep ?who))\n"
                                              "         (func + ?x ?y ?sum)\n"
                                              "         (test (> ?sum 2)))\n");
    load_what_is_printed(self);
    assert_string_equal(rig_tick(self), "[seen(thief) 6 a \"b\"] ");
}

static void each_way_through_an_or_is_printed_with_the_arguments_that_it_lends(void **state) {
    rig *self = *state;
    rig_load(self, "(facts (hurry) (walk home))\n"
                   "(=> (or (and (idle) (walk ?a)) (and (hurry) (walk ?b))) (upload-cmd walk))");
    load_what_is_printed(self);
    assert_string_equal(rig_tick(self), "walk(home) ");
}

static const char *label_of_command(rig *self, const char *text) {
    rig_load(self, text);
    const wits_graph *graph = wits_brain_graph(self->brain);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        if (graph->nodes[i].action) {
            return graph->nodes[i].label;
        }
    }
    return "";
}

static void a_label_shows_lent_arguments_only_if_every_way_lends_the_same(void **state) {
    assert_string_equal(
        label_of_command(*state, "(=> (and (walk ?a) (or (idle) (hurry))) (upload-cmd walk))"),
        "walk ?a");
    assert_string_equal(
        label_of_command(*state,
                         "(=> (or (walk ?a) (walk home) (walk ?a)) (upload-cmd walk :group legs))"),
        "walk :group legs");
}

static void the_text_of_a_parameter_is_printed_as_rules_read_it(void **state) {
    rig *self = *state;
    rig_load(self, "(parameter motto \"a\tb \\\\ \\\"c\\\"\")\n(=> (func motto ?m) (print ?m))");
    load_what_is_printed(self);
    assert_string_equal(rig_tick(self), "[a\tb \\ \"c\"] ");
}

static void a_command_takes_the_arguments_of_its_fact_and_priority_settles_it(void **state) {
    rig *self = *state;
    rig_load(self, "(=> (walk ?to ?priority) (upload-cmd walk))\n"
                   "(=> (aim ?x ?priority ?y) (upload-cmd aim))");
    rig_assert(self, "walk home 1");
    rig_assert(self, "aim 3 9 4");
    assert_string_equal(rig_tick(self), "walk(home,1) aim(3,4) ");
    rig_assert(self, "walk mill 1");
    assert_string_equal(rig_tick(self), "walk(home,1) aim(3,4) ");
    assert_int_equal(self->starts, 2);
    rig_assert(self, "walk cave 2");
    assert_string_equal(rig_tick(self), "walk(cave,2) aim(3,4) ");
    assert_int_equal(self->starts, 3);
}

static void in_a_group_one_command_wins_and_the_first_rule_breaks_a_tie(void **state) {
    rig *self = *state;
    rig_load(self, "(=> (not (calm)) (upload-cmd run :group legs))\n"
                   "(=> (and) (upload-cmd walk :group legs) (upload-cmd wave))\n"
                   "(=> (tired) (upload-cmd walk :group legs :priority 5))\n"
                   "(=> (safe) (calm))");
    assert_string_equal(rig_tick(self), "run wave ");
    rig_assert(self, "safe");
    assert_string_equal(rig_tick(self), "walk wave ");
    rig_assert(self, "tired");
    assert_string_equal(rig_tick(self), "walk wave ");
    assert_int_equal(self->starts, 3);
}

static void the_host_answers_under_any_spelling_and_may_change_facts_meanwhile(void **state) {
    rig *self = *state;
    rig_load(self, "(defun quadruple (n) (twice (twice n)))\n"
                   "(=> (and (func ammo-left? ?n) (func quadruple ?n ?more)) (print ?more))\n"
                   "(=> (and (seen ?who) (func forget true)) (print ?who))");
    self->ammo = 3;
    rig_assert(self, "seen anna");
    rig_assert(self, "seen boris");
    assert_string_equal(rig_tick(self), "[12] [anna] ");
}

static void a_called_brain_gets_arguments_and_finishes_when_no_rule_fires(void **state) {
    rig *self = *state;
    test_host_file(&self->host, "errand.rules",
                   "(parameter speed 1) (facts (ready))\n"
                   "(=> (and (ready) (not (there)) (func speed ?s)) (upload-cmd run ?s))");
    rig_load(self, "(=> (and) (upload-cmd errand 7) (upload-cmd wave after))");
    assert_string_equal(rig_tick(self), "run(7) wave(after) ");
    rig_assert(self, "there");
    assert_string_equal(rig_tick(self), "wave(after) ");
    assert_int_equal(wits_agent_actions(self->agent, NULL, 0), 1);
    rig_load_file(self, "errand.rules");
    assert_string_equal(rig_tick(self), "run(1) ");
}

static uint64_t work_of_a_pass(rig *self) {
    const wits_tick_report *report = NULL;
    assert_ok(wits_crowd_tick(self->crowd, 0, &report));
    return report->work;
}

static void joins_use_the_indexes_and_other_facts_cost_nothing(void **state) {
    rig *self = *state;
    rig_load(self, "(=> (and (target ?who) (at ?who ?x)) (upload-cmd walk ?x))");
    rig_assert(self, "target 500");
    rig_assert(self, "at 500 1");
    uint64_t work = work_of_a_pass(self);
    for (int i = 0; i < 1000; i++) {
        char words[32];
        snprintf(words, sizeof words, i % 2 ? "at %d 2" : "noise %d", i);
        rig_assert(self, words);
    }
    assert_int_equal(work_of_a_pass(self), work);
}

static void functions_come_from_files_beside_the_brain(void **state) {
    rig *self = *state;
    test_host_file(&self->host, "brain.lisp", "(defun one () \"The first.\" (- (two) 1))");
    test_host_file(&self->host, "lib/more.lisp", "(in-package :bots)\n(defun two () 2)");
    rig_load(self, "(load \"lib/more.lisp\") (=> (func one ?n) (print ?n))");
    assert_string_equal(rig_tick(self), "[1] ");
    test_host_file(&self->host, "lib/more.lisp", "(defun two ()\n  (/ 2 'zero))");
    rig_load(self, "(load \"lib/more.lisp\") (=> (func one ?n) (print ?n))");
    rig_tick(self);
    assert_contains(wits_agent_fault(self->agent), "lib/more.lisp:1:1: ");
    assert_contains(wits_agent_fault(self->agent), "'/' needs numbers, but was given zero");
}

static void a_file_of_functions_may_be_named_by_its_whole_path(void **state) {
    rig *self = *state;
    test_host_file(&self->host, "/lib/two.lisp", "(defun two () 2)");
    test_host_file(&self->host, "team/bot.rules",
                   "(load \"/lib/two.lisp\") (=> (func two ?n) (print ?n))");
    rig_load_file(self, "team/bot.rules");
    assert_string_equal(rig_tick(self), "[2] ");
}

static const char *evaluate(rig *self, const char *expression) {
    char text[1024];
    snprintf(text, sizeof text,
             "(defun factorial (n) (if (< n 2) 1 (* n (factorial (1- n)))))\n"
             "(defun count-down (n) (if (= n 0) '() (cons n (count-down (- n 1)))))\n"
             "(defun spread (n) (if (= n 0) 0 (+ (spread (- n 1)) (spread (- n 1)))))\n"
             "(defun doubled (l n) (if (= n 0) l (doubled (append l l) (- n 1))))\n"
             "(defun answer () %s) (=> (func answer ?it) (print ?it))",
             expression);
    rig_load(self, text);
    const char *printed = rig_tick(self);
    return wits_agent_fault(self->agent) ? self->host.codes : printed;
}

static void the_lisp_computes_and_faults_as_documented(void **state) {
    static const char *const cases[][2] = {
        {"(list (+) (+ 1 2 3) (- 4) (- 9 1 2) (* 2 3) (/ 4) (/ 9 2) (1+ 1))",
         "[[0,6,-4,6,6,0.25,4.5,2]] "},
        {"(list (mod -1 3) (floor 7 2) (ceiling 0.2) (round 2.5) (round 3.5) (abs -2) (expt 2 5))",
         "[[2,3,1,2,4,2,32]] "},
        {"(list (min 3 1 2) (max 3 1 2) (sqrt 9) (sin 0) (cos 0) (exp 0) (log 1) (atan 0 1))",
         "[[1,3,3,0,1,1,0,0]] "},
        {"(list (< 1 2 3) (< 1 3 2) (<= 2 2) (> 2 2) (>= 2 2) (= 1 1) (/= 1 1) (> pi 3))",
         "[[true,false,true,false,true,true,false,true]] "},
        {"(list (if nil 1 2) (if 0 1 2) (if '() 1) (and 1 2) (and nil 2) (or false 3) (not t))",
         "[[2,1,nil,2,nil,3,false]] "},
        {"(list (cond ((> 1 2) 'a) ((> 2 1) 'b) (t 'c)) (cond (nil 1)))", "[[b,nil]] "},
        {"(let ((a 1) (b 2)) (list (let ((a b) (b a)) b) (let* ((a b) (b a)) b) a))", "[[1,2,1]] "},
        {"(list (car '(a b)) (cdr '(a b)) (second '(1 (2))) (nth 5 '(1)) (length '(1 2)))",
         "[[a,[b],[2],nil,2]] "},
        {"(list (append '(1) nil '(a 3)) (reverse '(1 b 3)) (member 2 '(1 2 3)) (cons 0 nil))",
         "[[[1,a,3],[3,b,1],[2,3],[0]]] "},
        {"(list (equal '(1 a) (list 1 'a)) (eq 'a 'b) (null '()) (numberp 1) (symbolp 1) (listp "
         "1))",
         "[[true,false,true,true,false,false]] "},
        {"(list (vec-length (vector 3 4)) (vec-dot (vector 1 2) (vector 3 4)) (aref (vector 5 6) "
         "1))",
         "[[5,11,6]] "},
        {"(vec* (vec- (vec+ (vector 1 2) (vector 3 4)) (vector 1 1)) 2)", "[vector(6,10)] "},
        {"(vec-distance (vector 1 1 1) (vector 3 4 7))", "[7] "},
        {"(list (factorial 10) (length (count-down 200)))", "[[3628800,200]] "},
        {"(/ 1 0)", "wrong-value@5:1 "},
        {"(sqrt -1)", "wrong-value@5:1 "},
        {"(car 5)", "wrong-value@5:1 "},
        {"(vec+ (vector 1) (vector 1 2))", "wrong-value@5:1 "},
        {"(twice (car '(a)))", "bad-argument@5:19 "},
        {"(count-down -1)", "endless-function@2:1 "},
        {"(spread 40)", "endless-function@3:1 "},
        {"(doubled '(1) 30)", "value-too-large@4:1 "},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_string_equal(evaluate(*state, cases[i][0]), cases[i][1]);
    }
}

static void rules_that_never_settle_pause_and_then_reach_the_memory_cap(void **state) {
    rig *self = *state;
    rig_load(self, "(facts (number 0)) (=> (and (number ?n) (func 1+ ?n ?m)) (number ?m))");
    wits_agent_def def = wits_agent_defaults();
    def.brain = self->brain;
    def.budget = 100;
    def.memory_cap = 100000;
    assert_ok(wits_agent_create(self->crowd, &def, &self->agent));
    rig_tick(self);
    assert_int_equal(self->outcome, WITS_TICK_PAUSED);
    rig_pass(self);
    assert_contains(self->host.codes, "memory-cap");
}

static void an_edit_restarts_a_paused_pass(void **state) {
    rig *self = *state;
    rig_load(self, "(=> (and) (upload-cmd run))");
    wits_brain *edited = wits_brain_retain(self->brain);
    self->budget = 1;
    rig_load(self, "(=> (and) (ready)) (=> (ready) (upload-cmd walk))");
    assert_string_equal(rig_tick(self), "");
    assert_ok(wits_agent_reload(self->agent, edited, NULL));
    wits_brain_release(edited);
    assert_string_equal(self->host.codes, "pass-restarted ");
    assert_string_equal(rig_tick(self), "run ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(conclusions_chain_to_a_fixed_point_and_last_one_pass),
        rig_test(conditions_wait_for_their_variables_and_terms_nest),
        rig_test(a_label_shows_lent_arguments_only_if_every_way_lends_the_same),
        rig_test(each_way_through_an_or_is_printed_with_the_arguments_that_it_lends),
        rig_test(the_text_of_a_parameter_is_printed_as_rules_read_it),
        rig_test(a_command_takes_the_arguments_of_its_fact_and_priority_settles_it),
        rig_test(in_a_group_one_command_wins_and_the_first_rule_breaks_a_tie),
        rig_test(the_host_answers_under_any_spelling_and_may_change_facts_meanwhile),
        rig_test(a_called_brain_gets_arguments_and_finishes_when_no_rule_fires),
        rig_test(joins_use_the_indexes_and_other_facts_cost_nothing),
        rig_test(functions_come_from_files_beside_the_brain),
        rig_test(a_file_of_functions_may_be_named_by_its_whole_path),
        rig_test(the_lisp_computes_and_faults_as_documented),
        rig_test(rules_that_never_settle_pause_and_then_reach_the_memory_cap),
        rig_test(an_edit_restarts_a_paused_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
