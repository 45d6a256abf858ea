// The words of each kind of answer, for each engine.
#include "brains.h"
#include "game.h"

static void a_plan_gives_the_drive_that_fired_and_the_one_it_outranks(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.lap", PLAN);
    game_tick(self, 123);
    assert_string_equal(
        game_ask(self, "RunForItem"),
        "bot1 at 12.3 s is not running RunForItem\n"
        " because drive 'heal' did not fire: Health is 100, not under 30 bot.lap:2\n");
    self->health = 22;
    game_tick(self, 1);
    assert_string_equal(game_ask(self, NULL),
                        "bot1 at 12.4 s is running RunForItem(HEALTH)\n"
                        " because drive 'heal' fired: Health is 22, under 30 bot.lap:2\n");
    assert_string_equal(game_ask(self, "ShootPlayer"),
                        "bot1 at 12.4 s is not running ShootPlayer\n"
                        " because 'heal' outranks 'fight', which was not tested bot.lap:3\n");
    assert_string_equal(game_ask(self, "runforitem"),
                        "bot1 at 12.4 s is in fact running RunForItem(HEALTH) bot.lap:2\n");
    assert_string_equal(game_ask(self, "RunForItem(AMMO)"),
                        "bot1 at 12.4 s is not running RunForItem(AMMO)\n"
                        " because that call is running RunForItem(HEALTH) bot.lap:2\n");
    assert_string_equal(game_ask_node(self, "life/roam"),
                        "bot1 at 12.4 s is not in drive 'roam'\n"
                        " because 'heal' outranks 'roam', which was not tested bot.lap:4\n");
    assert_string_equal(game_ask_node(self, "life/heal"),
                        "bot1 at 12.4 s is in drive 'heal'\n"
                        " because drive 'heal' fired: Health is 22, under 30 bot.lap:2\n");
}

static void a_chart_gives_the_transition_of_long_ago_and_the_one_not_taken(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.puml", CHART);
    game_tick(self, 2);
    assert_string_equal(
        game_ask(self, "attack"),
        "bot1 at 0.2 s is not running attack\n"
        " because state 'Angry' is not active: the agent is in 'Calm' bot.puml:4\n"
        "  because the transition from 'Calm' is waiting for the event 'insult' bot.puml:4\n");
    assert_string_equal(
        game_ask(self, "take"),
        "bot1 at 0.2 s is not running take\n"
        " because state 'Hurt' is not active: the agent is in 'Calm' bot.puml:6\n"
        "  because the way there is from 'Angry', which is not active either bot.puml:6\n");
    self->health = 40;
    assert_ok(wits_agent_post(self->agent, wits_atom("insult"), 0));
    game_tick(self, 2);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 0.4 s is not running attack\n"
                        " because state 'Angry' is not active: the agent is in 'Calm' bot.puml:4\n"
                        "  because the transition from 'Calm' was not taken at 0.3 s: 'Health > "
                        "50' does not hold, as Health is 40 bot.puml:4\n");
    self->health = 70;
    assert_ok(wits_agent_post(self->agent, wits_atom("insult"), 0));
    game_tick(self, 1);
    self->health = 25;
    game_tick(self, 1995);
    assert_string_equal(game_ask(self, NULL),
                        "bot1 at 200 s is running attack\n"
                        " because state 'Angry' is active, since 0.5 s bot.puml:4\n"
                        "  because the transition from 'Calm' was taken at 0.5 s, on the event "
                        "'insult': 'Health > 50' holds, as Health is 70 bot.puml:4\n");
    assert_string_equal(game_ask(self, "take"),
                        "bot1 at 200 s is not running take\n"
                        " because state 'Hurt' is not active: the agent is in 'Angry' bot.puml:6\n"
                        "  because the transition from 'Angry' was not taken: 'Health < 20' does "
                        "not hold, as Health is 25 bot.puml:6\n");
}

static void agentspeak_gives_the_intention_the_context_and_the_missing_event(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.asl", AGENT_SPEAK);
    game_assert(self, "post", "gate");
    game_tick(self, 1000);
    assert_string_equal(game_ask(self, NULL),
                        "bot1 at 100 s is running walk(gate)\n"
                        " because plan '+!go(P)' was chosen at 0.1 s, for go(gate) bot.asl:4\n"
                        " because a plan came to its step '!go(P)' at 0.1 s bot.asl:2\n"
                        " because plan '+!guard' was chosen at 0.1 s: post(gate) holds bot.asl:2\n"
                        " because it started with goal 'guard' bot.asl:1\n");
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 100 s is not running attack\n"
                        " because the context of plan '+!go(P)' failed at 0.1 s: blocked(gate) "
                        "does not hold bot.asl:3\n");
    assert_string_equal(
        game_ask(self, "ShootPlayer"),
        "bot1 at 100 s is not running ShootPlayer\n"
        " because plan '+alarm' has never been tried: its event never came bot.asl:5\n");
    assert_string_equal(game_ask(self, "take"),
                        "bot1 at 100 s is not running take\n"
                        " because plan '+!guard' is still at '!go(P)' bot.asl:2\n");
}

static void rules_give_what_concluded_outranked_and_suppressed(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.rules",
             "(rule judge (=> (and (func Health ?h) (test (< ?h 30))) (weak)))\n"
             "(rule flee (=> (weak) (upload-cmd walk :priority 9 :group legs)))\n"
             "(rule charge (=> (foe ?who) (upload-cmd attack ?who :priority 1 :group legs)))");
    game_assert(self, "foe", "orc");
    game_tick(self, 1);
    assert_string_equal(game_ask(self, "walk"),
                        "bot1 at 0.1 s is not running walk\n"
                        " because rule 'flee' did not fire: weak does not hold bot.rules:2\n");
    self->health = 22;
    game_tick(self, 1);
    assert_string_equal(game_ask(self, NULL),
                        "bot1 at 0.2 s is running walk\n"
                        " because rule 'flee' fired: weak holds bot.rules:2\n"
                        " because rule 'judge' concluded weak: '(func Health ?h)' holds, with 22; "
                        "'(test (< ?h 30))' holds bot.rules:1\n");
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 0.2 s is not running attack\n"
                        " because action 'attack ?who :priority 1 :group legs' was outranked by "
                        "action 'walk :priority 9 :group legs' bot.rules:3\n"
                        "  because rule 'flee' fired: weak holds bot.rules:2\n"
                        "  because rule 'judge' concluded weak: '(func Health ?h)' holds, with 22; "
                        "'(test (< ?h 30))' holds bot.rules:1\n");
    assert_ok(wits_agent_destroy(self->agent));
    game_tick(self, 1);
    game_add(self, "bot1", "net.puml",
             "@startuml\n[*] --> flee\n[*] --> fight\nflee --> fight : <<suppress>>\n"
             "flee : (=> (scared) (upload-cmd walk))\nfight : (=> (and) (upload-cmd attack))\n"
             "@enduml");
    game_assert(self, "scared", NULL);
    game_tick(self, 1);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 0.4 s is not running attack\n"
                        " because state 'fight' was suppressed by state 'flee' net.puml:3\n"
                        "  because state 'flee' fired: scared holds net.puml:2\n");
}

static void a_planner_gives_the_precondition_that_no_plan_can_reach(void **state) {
    game *self = *state;
    test_host_file(&self->host, "war.pddl", DOMAIN);
    game_add(self, "bot1", "bot.goap", PLANNER);
    game_tick(self, 700);
    assert_string_equal(
        game_ask(self, "attack"),
        "bot1 at 70 s is not running attack\n"
        " because goal 'win' has no plan: (attack) needs (armed); for that, (take) needs "
        "(weapon-here), which is false, and no action makes it true bot.goap:2\n");
    assert_string_equal(
        game_ask(self, NULL),
        "bot1 at 70 s is running no action\n"
        " because goal 'win' has no plan: (attack) needs (armed); for that, (take) needs "
        "(weapon-here), which is false, and no action makes it true bot.goap:2\n");
    // A recorder that comes late is told again.
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = 10;
    game_record(self, def);
    game_tick(self, 1);
    assert_contains(game_ask(self, "attack"), "(take) needs (weapon-here)");
    game_assert(self, "weapon-here", NULL);
    game_tick(self, 29);
    assert_string_equal(
        game_ask(self, NULL),
        "bot1 at 73 s is running take\n"
        " because 'take' is next in its plan [take,attack], made at 70.2 s war.pddl:2\n"
        " because goal 'win' was chosen, to bring about won: (Health) is 100, over 10 "
        "bot.goap:2\n");
    assert_string_equal(
        game_ask(self, "attack"),
        "bot1 at 73 s is not running attack\n"
        " because it is not next in the plan for goal 'win', [take,attack] bot.goap:2\n");
}

static void a_planner_with_another_plan_says_what_the_action_lacks(void **state) {
    game *self = *state;
    test_host_file(&self->host, "war.pddl",
                   "(define (domain war) (:predicates (weapon-here) (armed) (won))\n"
                   " (:action take :precondition (weapon-here) :effect (armed))\n"
                   " (:action attack :precondition (armed) :effect (won))\n"
                   " (:action walk :effect (won)))");
    game_add(self, "bot1", "bot.goap", PLANNER);
    game_tick(self, 5);
    assert_string_equal(
        game_ask(self, "attack"),
        "bot1 at 0.5 s is not running attack\n"
        " because it is not next in the plan for goal 'win', [walk] bot.goap:2\n"
        " because no plan could use it at 0.2 s: (attack) needs (armed); for that, (take) needs "
        "(weapon-here), which is false, and no action makes it true war.pddl:3\n");
    // Now it could, but the other way is cheaper.
    self->health = 5;
    game_assert(self, "weapon-here", NULL);
    game_tick(self, 3);
    self->health = 100;
    game_tick(self, 2);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 1 s is not running attack\n"
                        " because it is not next in the plan for goal 'win', [walk] bot.goap:2\n");
    // A recorder that comes late has missed the plan, which is not to say that there is none.
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = 10;
    game_record(self, def);
    game_tick(self, 1);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 1.1 s is not running attack\n"
                        " because it is not next in the plan for goal 'win' bot.goap:2\n");
}

static void a_step_of_another_goal_may_be_in_the_plan_in_hand(void **state) {
    game *self = *state;
    test_host_file(&self->host, "war.pddl",
                   "(define (domain war) (:predicates (there) (armed) (won))\n"
                   " (:action walk :effect (there))\n"
                   " (:action take :precondition (there) :effect (armed))\n"
                   " (:action attack :precondition (armed) :effect (won)))");
    game_add(self, "bot1", "bot.goap",
             "(define (agent soldier) (:domain \"war.pddl\")\n"
             " (:goal arm :priority 2 :when (enemy) :achieve (armed))\n"
             " (:goal win :achieve (won)))");
    game_tick(self, 3);
    assert_contains(game_ask(self, "take"),
                    " because it is not next in the plan for goal 'win', [walk,take,attack]");
}

static void a_brain_with_two_calls_is_told_of_where_it_runs(void **state) {
    game *self = *state;
    test_host_file(&self->host, "scout.asl", "{parameter(pace, 1)}\n!go.\n+!go <- walk; attack.");
    game_add(self, "bot1", "bot.lap",
             "((SDC life (drives\n((fight (trigger ((enemy))) scout))\n((roam scout(2))))))");
    game_tick(self, 3);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 0.3 s is not running attack\n"
                        " because plan '+!go' is still at 'walk' scout.asl:3\n");
    assert_contains(game_ask(self, NULL), "part of the brain scout(2), which is called here");
}

static void answers_go_through_nested_brains(void **state) {
    game *self = *state;
    test_host_file(&self->host, "war.pddl", DOMAIN);
    test_host_file(&self->host, "soldier.goap", PLANNER);
    test_host_file(&self->host, "duel.puml", "@startuml\n[*] --> On\nOn : do / soldier\n@enduml");
    game_add(self, "bot1", "bot.lap",
             "((SDC life (drives\n((fight (trigger ((enemy))) duel))\n((roam walk)))))");
    game_assert(self, "armed", NULL);
    game_tick(self, 5);
    assert_string_equal(game_ask(self, "attack"),
                        "bot1 at 0.5 s is not running attack\n"
                        " because it is in the brain duel, which is not running bot.lap:2\n"
                        "  because drive 'fight' did not fire: enemy is false bot.lap:2\n");
    self->enemy = true;
    game_tick(self, 5);
    assert_string_equal(
        game_ask(self, NULL),
        "bot1 at 1 s is running attack\n"
        " because 'attack' is next in its plan [attack], made at 0.7 s war.pddl:3\n"
        " because goal 'win' was chosen, to bring about won: (Health) is 100, over 10 "
        "soldier.goap:2\n"
        " because that is part of the brain soldier, which is called here duel.puml:3\n"
        " because state 'On' is active, since 0.6 s duel.puml:2\n"
        " because that is part of the brain duel, which is called here bot.lap:2\n"
        " because drive 'fight' fired: enemy is true bot.lap:2\n");
}

static void an_agent_that_has_ended_or_gone_says_so(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.lap",
             "((SDC life (drives ((a (trigger ((Health \"x\" <))) walk)))))");
    game_tick(self, 3);
    assert_string_equal(game_ask(self, "walk"),
                        "bot1 at 0.3 s is not running walk\n"
                        " because it was taken out at 0.1 s: Health answered 100, which cannot be "
                        "ordered against this test's value\n");
    assert_ok(wits_agent_destroy(self->agent));
    game_tick(self, 1);
    assert_string_equal(game_ask(self, NULL), "bot1 at 0.4 s is running no action\n"
                                              " because it was destroyed at 0.3 s\n");
}

static void a_name_cannot_steer_a_terminal(void **state) {
    game *self = *state;
    wt_answer answer = wt_answer_make(&self->host.allocator);
    wt_reason reason = {.text = "é\x1B[2J \xC2\x9BH \x9BH", .path = "\x9B.lap", .line = 2};
    assert_true(WT_PUSH(&self->host.allocator, &answer.reasons, reason));
    wt_buffer text = wt_buffer_make(&self->host.allocator);
    wt_answer_write(&answer, &text);
    assert_string_equal(wt_buffer_text(&text), "é?[2J ?H ?H    ?.lap:2\n");
    wt_buffer_free(&text);
    wt_answer_free(&answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_plan_gives_the_drive_that_fired_and_the_one_it_outranks),
        GAME_TEST(a_chart_gives_the_transition_of_long_ago_and_the_one_not_taken),
        GAME_TEST(agentspeak_gives_the_intention_the_context_and_the_missing_event),
        GAME_TEST(rules_give_what_concluded_outranked_and_suppressed),
        GAME_TEST(a_planner_gives_the_precondition_that_no_plan_can_reach),
        GAME_TEST(a_planner_with_another_plan_says_what_the_action_lacks),
        GAME_TEST(a_step_of_another_goal_may_be_in_the_plan_in_hand),
        GAME_TEST(a_brain_with_two_calls_is_told_of_where_it_runs),
        GAME_TEST(answers_go_through_nested_brains),
        GAME_TEST(an_agent_that_has_ended_or_gone_says_so),
        GAME_TEST(a_name_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
