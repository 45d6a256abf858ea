// Arguments, parameters and their scope.
#include "posh/rig.h"

// The first tick, which both of yaPOSH's dialects must agree on.
static void check_first_tick(rig *test, const char *plan, const char *diary) {
    rig_start(test, "pogamut", plan);
    assert_ticks(test, 1, diary);
    rig_start(test, "yaposh", plan);
    assert_ticks(test, 1, diary);
}

static void parameters_bind_by_position_name_or_default(void **state) {
    rig *test = *state;
    test->show_variables = true;
#define PATTERN "(AP p vars($x=1, $y=\"two\") (walk))"
    check_first_tick(test, PLAN(PATTERN, "((a p))"), "+walk walk{$x=1,$y=\"two\"}");
    check_first_tick(test, PLAN(PATTERN, "((a p(5)))"), "+walk walk{$x=5,$y=\"two\"}");
    check_first_tick(test, PLAN(PATTERN, "((a p($y=6)))"), "+walk walk{$x=1,$y=6}");
    check_first_tick(test, PLAN(PATTERN, "((a p(5, 6, 7, $a=8)))"),
                     "+walk walk{$a=8,$x=5,$y=6,2=7}");
}

static void a_callee_sees_its_callers_variables_and_may_hide_them(void **state) {
    rig *test = *state;
    test->show_variables = true;
    check_first_tick(test,
                     PLAN("(C k vars($x=1, $y=2, $z=3) (elements ((s p($x=$y, $y=$x)))))"
                          "(AP p vars($x=0, $y=0) (walk($z, $w=$x)))",
                          "((a k))"),
                     "+walk(3) walk{$w=2,$x=2,$y=1,$z=3,0=3}");
}

static void declared_parameters_take_choices_and_fallbacks(void **state) {
    rig *test = *state;
    check_first_tick(test, DRIVES("((a go('bot.Place.BASE)))"), "+go(BASE,1) go");
    check_first_tick(test, DRIVES("((a go($speed=3, $place=\"home\")))"), "+go(HOME,3) go");
}

static void a_parameter_left_out_is_inherited(void **state) {
    rig *test = *state;
    rig_set(test, "sees", true);
    check_first_tick(
        test,
        PLAN("(C k vars($team='FRIEND, $place='HOME) (elements ((s (trigger (sees)) go))"
             "((t k2($team='ENEMY, $speed=4)))))"
             "(C k2 (elements ((s (trigger (sees)) go('BASE)))))",
             "((a k))"),
        "+go(BASE,4) go");
}

static void wrong_arguments_are_found_on_loading(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("((a @go))"), "missing-argument");
    assert_contains(test->host.log, "write go($place=...)");
    assert_findings(test, "classic", DRIVES("((a @go))"), "missing-argument");
    assert_contains(test->host.log, "only a yaPOSH plan can give");
    assert_findings(test, NULL, DRIVES("((a go(@'HOMR)))"), "bad-argument");
    assert_contains(test->host.log, "did you mean 'HOME'?");
    assert_findings(test, NULL, DRIVES("((a go('HOME, @\"fast\")))"), "bad-argument");
    assert_findings(test, NULL, DRIVES("((a go('HOME, @$sped=2)))"), "unused-argument");
    assert_contains(test->host.log, "did you mean 'speed'?");
    assert_findings(test, NULL, DRIVES("((a go('HOME, 2, @3)))"), "unused-argument");
    assert_findings(test, NULL, DRIVES("((a walk(@$x)))"), "unbound-variable");
}

static void a_wrong_or_unbound_variable_faults_at_the_call(void **state) {
    rig *test = *state;
    check_first_tick(test, PLAN("(AP p vars($to=3) (\ngo($to)))", "((a p))"), "[fault]");
    assert_string_equal(test->host.codes, "bad-argument@2:1 ");
    check_first_tick(test, PLAN("(AP p vars($x=1) (q)) (AP q (\nwalk($x)))", "((a q))"), "[fault]");
    assert_string_equal(test->host.codes, "unbound-variable@2:1 ");
    check_first_tick(test,
                     PLAN("(AP p vars($team=1) (q)) (AP q (walk))", "((a (trigger (\nsees)) q))"),
                     "[fault]");
    assert_string_equal(test->host.codes, "unbound-variable@2:1 ");
}

static void only_its_own_arguments_restart_an_action(void **state) {
    rig *test = *state;
#define TWO_DRIVES "((a (trigger (alarm)) k('BASE))) ((b k('HOME)))"
    check_first_tick(test, PLAN("(C k vars($to=nil) (elements ((s go($to)))))", TWO_DRIVES),
                     "+go(HOME,1) go");
    rig_set(test, "alarm", true);
    assert_ticks(test, 1, "~go(HOME,1) +go(BASE,1) go");

    test->show_variables = true;
    check_first_tick(test, PLAN("(C k vars($place=nil) (elements ((s go))))", TWO_DRIVES),
                     "+go(BASE,1) go{$place=BASE}");
    rig_set(test, "alarm", false);
    assert_ticks(test, 1, "go{$place=HOME}");
}

static void the_roots_variables_are_the_brains_parameters(void **state) {
    rig *test = *state;
    static const char plan[] = "((DC life vars($place='HOME, $who=nil) (drives "
                               "((a (trigger (alarm)) flee($who))) ((b go)))))";
    check_first_tick(test, plan, "+go(HOME,1) go");
    const wits_graph *graph = wits_brain_graph(test->brain);
    assert_int_equal(graph->parameter_count, 2);
    assert_string_equal(graph->parameters[1].name, "who");

    const wits_value args[] = {wits_string("base"), wits_entity(7)};
    test->agent_def.args = args;
    test->agent_def.arg_count = 2;
    check_first_tick(test, plan, "+go(BASE,1) go");
    rig_set(test, "alarm", true);
    assert_ticks(test, 2, "~go(BASE,1) +flee(#7) flee | flee");
}

// Dotted names, a default that is overridden, and senses with named arguments.
static void a_plan_as_lectures_print_it(void **state) {
    rig *test = *state;
    rig_start(test, NULL,
              "((AP head-for\n"
              "  vars($where=\"home\")\n"
              "  (scout.wave($towards=$where)\n"
              "   scout.go($place=$where)))\n"
              " (DC life (drives ((raise-the-alarm\n"
              "   (trigger ((scout.level($of=\"camp\") \"empty\")\n"
              "             (scout.sees($team=\"enemy\"))))\n"
              "   head-for($where=\"base\"))))))");
    test->show_variables = true;
    rig_results(test, "wave", "O");
    rig_answer(test, "level", wits_string("empty"));
    assert_ticks(test, 1, "[idle]");
    rig_set(test, "sees", true);
    assert_ticks(test, 2,
                 "+wave wave{$towards=\"base\",$where=\"base\"} -wave | "
                 "+go(BASE,1) go{$place=\"base\",$where=\"base\"}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(parameters_bind_by_position_name_or_default),
        test_with_rig(a_callee_sees_its_callers_variables_and_may_hide_them),
        test_with_rig(declared_parameters_take_choices_and_fallbacks),
        test_with_rig(a_parameter_left_out_is_inherited),
        test_with_rig(wrong_arguments_are_found_on_loading),
        test_with_rig(a_wrong_or_unbound_variable_faults_at_the_call),
        test_with_rig(only_its_own_arguments_restart_an_action),
        test_with_rig(the_roots_variables_are_the_brains_parameters),
        test_with_rig(a_plan_as_lectures_print_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
