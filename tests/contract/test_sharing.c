// What the brains of one agent share: facts and news of them, mail, and sleep.
#include "contract/porter.h"

enum {
    PLENTY = 10000,
    A_WHILE = 10
};

#define DIAGRAM(lines) "@startuml\n" lines "@enduml\n"

static void start(porter *self, const char *outer_extension, const char *outer,
                  const char *inner_extension, const char *inner) {
    porter_file(self, "main", outer_extension, outer);
    porter_file(self, "errand", inner_extension, inner);
    porter_start(self, PLENTY);
    porter_tick(self, A_WHILE);
}

static void mail(porter *self, const char *verb, const char *content) {
    assert_ok(wits_agent_send(self->agent, "porter", verb, wits_atom(content)));
    porter_tick(self, A_WHILE);
}

static void a_belief_of_the_caller_is_a_fact_to_rules(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- +load(pear, 2); errand.", ".rules",
          "(=> (load ?what ?amount) (upload-cmd carry ?what ?amount))");
    assert_journal(self, "+carry(pear,2) ");
}

static void what_a_planner_tracks_is_an_event_to_its_caller(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- errand. +greeted <- rest.", ".goap",
          "(define (domain d) (:predicates (greeted)) (:action nod :effect (greeted)))"
          "(define (agent errand) (:track greeted) (:goal greet :achieve (greeted)))");
    assert_journal(self, "+nod -nod:finished +rest ");
}

static void agentspeak_brains_hear_of_each_others_beliefs(void **state) {
    porter *self = *state;
    start(self, ".asl",
          "!go. +!go <- errand; rest. +found(X)[source(self)] <- carry(X, 1). -found(X) <- nod."
          "+whistle <- +cleared.",
          ".asl", "!look. +!look <- +found(pear); .wait(cleared); -+found(plum).");
    assert_journal(self, "+carry(pear,1) ");
    assert_ok(wits_agent_post(self->agent, wits_atom("whistle"), 0));
    porter_tick(self, A_WHILE);
    assert_journal(self, "+rest +nod -nod:finished +carry(plum,1) ");
}

static void a_callees_belief_ends_the_goal_of_its_caller(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- !try; rest. +!try <: enough <- errand.", ".asl",
          "!work. +!work <- .wait(250); +enough; flee.");
    assert_journal(self, "+flee -flee:interrupted +rest ");
}

static void each_agentspeak_brain_hears_a_told_belief_once(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- errand. +ping <- carry(outer, 1).", ".asl",
          "+ping[source(S)] <- -ping[source(S)]; carry(inner, 2).");
    mail(self, "tell", "ping");
    assert_journal(self, "+carry(outer,1) +carry(inner,2) ");
}

static void a_goal_in_the_mail_goes_to_the_brain_that_has_plans_for_it(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- errand. +!relax <- rest.", ".asl", "+!escape <- flee.");
    mail(self, "achieve", "escape");
    mail(self, "achieve", "relax");
    assert_journal(self, "+flee +rest ");
    assert_string_equal(self->host.log, "");
}

static void a_question_is_answered_once(void **state) {
    porter *self = *state;
    start(self, ".asl", "!go. +!go <- errand. +?ready <- nod.", ".asl", "+?ready <- nod.");
    mail(self, "askOne", "ready");
    assert_journal(self, "+nod -nod:finished ");
}

static void assert_sleeps_until_the_callees_timer(porter *self) {
    assert_int_equal(self->report->ticked, 0);
    assert_int_equal(self->report->next_deadline, WITS_MILLISECONDS(5100));
    porter_tick(self, 40);
    assert_journal(self, "");
    porter_tick(self, 1);
    assert_journal(self, "+rest ");
}

static void a_chart_sleeps_while_its_callee_does(void **state) {
    start(*state, ".puml", DIAGRAM("[*] --> A\nA : steps / errand(), rest()\n"), ".asl",
          "!doze. +!doze <- .wait(5000).");
    assert_sleeps_until_the_callees_timer(*state);
}

static void agentspeak_sleeps_while_its_callee_does(void **state) {
    start(*state, ".asl", "!go. +!go <- errand; rest.", ".puml",
          DIAGRAM("[*] --> A\nA --> [*] : after(5s)\n"));
    assert_sleeps_until_the_callees_timer(*state);
}

static void a_caller_that_watches_a_sense_stays_awake(void **state) {
    porter *self = *state;
    start(self, ".puml", DIAGRAM("[*] --> A\nA : do / errand\nA --> B : [alarm]\nB : do / flee\n"),
          ".asl", "+whistle <- nod.");
    self->world.alarm = true;
    porter_tick(self, 1);
    assert_journal(self, "+flee ");
}

static void agentspeak_parameters_have_defaults_and_leave_room_for_goals(void **state) {
    porter *self = *state;
    start(self, ".lap", "((DC life (drives ((go errand($goals=\"lift\", $what=\"pear\"))))))",
          ".asl",
          "{parameter(what)} {parameter(amount, 3)}"
          "+!lift : .parameter(what, W) & .parameter(amount, N) <- carry(W, N).");
    assert_journal(self, "+carry(pear,3) ");
}

static void a_number_that_no_parameter_takes_is_a_fault(void **state) {
    porter *self = *state;
    start(self, ".rules", "(=> (and) (upload-cmd errand 5))", ".asl", "!go. +!go <- rest.");
    assert_contains(wits_agent_fault(self->agent), "errand.asl: this brain was given a number");
}

static void wrong_parameters_are_located(void **state) {
    porter *self = *state;
    wits_brain *brain = NULL;
    porter_file(self, "main", ".asl",
                "{parameter(Range, 1)}\n{parameter(a)}\n{parameter(a, 2)}\n{parameter(goals)}");
    assert_int_equal(porter_load(self, &brain), WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes,
                        "bad-directive@1:1 duplicate-parameter@3:1 duplicate-parameter@4:1 ");
}

#ifdef WITS_TEST_XML

#define INVOKING(source)                                                                           \
    "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'>\n"                              \
    "<invoke src='" source "'><param name='amount' expr='1 + 1'/></invoke></state></scxml>"

static const char lifter[] =
    "((DC errand vars($what=\"air\", $amount=0) (drives ((go carry($what, $amount))))))";

static void plain_scxml_invokes_another_engines_file(void **state) {
    porter *self = *state;
    start(self, ".scxml", INVOKING("file:errand.lap"), ".lap", lifter);
    assert_journal(self, "+carry(air,2) ");
}

static void an_invoked_file_may_not_be_hidden_by_another(void **state) {
    porter *self = *state;
    wits_brain *brain = NULL;
    porter_file(self, "main", ".scxml", INVOKING("errand.asl"));
    porter_file(self, "errand", ".asl", "{parameter(amount)}");
    porter_file(self, "errand", ".lap", lifter);
    assert_int_equal(porter_load(self, &brain), WITS_ERROR_INPUT);
    assert_contains(self->host.log,
                    "main.scxml:2:14: error: 'errand.asl' is hidden by 'errand.lap'");
}

#endif

#define TEST(test) cmocka_unit_test_setup_teardown(test, porter_open, porter_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_belief_of_the_caller_is_a_fact_to_rules),
        TEST(what_a_planner_tracks_is_an_event_to_its_caller),
        TEST(agentspeak_brains_hear_of_each_others_beliefs),
        TEST(a_callees_belief_ends_the_goal_of_its_caller),
        TEST(each_agentspeak_brain_hears_a_told_belief_once),
        TEST(a_goal_in_the_mail_goes_to_the_brain_that_has_plans_for_it),
        TEST(a_question_is_answered_once),
        TEST(a_chart_sleeps_while_its_callee_does),
        TEST(agentspeak_sleeps_while_its_callee_does),
        TEST(a_caller_that_watches_a_sense_stays_awake),
        TEST(agentspeak_parameters_have_defaults_and_leave_room_for_goals),
        TEST(a_number_that_no_parameter_takes_is_a_fault),
        TEST(wrong_parameters_are_located),
#ifdef WITS_TEST_XML
        TEST(plain_scxml_invokes_another_engines_file),
        TEST(an_invoked_file_may_not_be_hidden_by_another),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
