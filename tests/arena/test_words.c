// The vocabulary: what senses answer, and that no plan made of its words can stall.
#include <stdio.h>

#include "arena/games/deathmatch/orders.h"
#include "stage.h"

static bool jumps(stage *self) {
    self->first->body->action = "";
    stage_steps(self, 1);
    return strcmp(stage_frame(self)->bodies[0].action, "Jump") == 0;
}

static bool holds(stage *self, const char *test) {
    static char plan[256];
    snprintf(plan, sizeof plan, "((DC life (drives ((yes (trigger (%s)) Jump)) ((no DoNothing)))))",
             test);
    stage_duel(self, plan, IDLE, 700);
    wt_items_give(self->first, (wt_item_id)WT_ROCKET);
    wt_items_give(self->first, WT_SMALL_ARMOUR);
    stage_steps(self, WT_STEPS(1));
    return jumps(self);
}

static void senses_answer_as_documented(void **state) {
    static const char *const true_tests[] = {
        "(duelbot.sense.Health 100) (Armor 50) (Adrenaline 0)",
        "(Ammo 50) (AmmoCurrent 100) (Ammo('duelbot.Weapon.ROCKET) 12) (Ammo($weapon='FLAK) 0)",
        "(HasWeapon('ROCKET)) (HasAmmo('ROCKET)) (LoadedWeapons 1)",
        "(CurrentWeapon('RIFLE)) (IsCurrentWeapon('RIFLE))",
        "(SeePlayer) (SeePlayer($team='ENEMY)) (SeeEnemy) (SenseEnemy) (Distance 700) (see-player)",
        "(IsPickableItem($type=\"weapon\")) (IsReachableItem) (IsPickableWeapon('FLAK))",
        "(ItemDistance 3600 >) (ItemDistance 4200 <) (ItemDistance('HEALTH) 1000000)",
        "(InState \"\") (PlaceInTeam 1)",
        "(TargetDirection 0) (TargetState \"aim\") (TargetHealth 100) (TargetAmmo 100)",
        "(WeaponRange 5000) (PathOpen('N)) (PathOpen('S)) (PathOpen('E)) (PathOpen('W))",
    };
    static const char *const false_tests[] = {
        "(HasWeapon('FLAK))", "(HasAmmo('FLAK))",     "(CurrentWeapon('ROCKET))",
        "(GoodWeapon)",       "(GoodToFight)",        "(SeePlayer('FRIEND))",
        "(IsShooting)",       "(IsNavigating)",       "(IsPickableItem('HEALTH))",
        "(IsHurt)",           "(HasDoubleDamage)",    "(IsPickableWeapon('SHOCK))",
        "(SeeProjectile)",    "(HasRole(\"scout\"))", "(close-to-player)",
        "(see-item)",         "(hit-object)",         "(is-walking)",
    };
    for (size_t i = 0; i < WT_COUNT(true_tests); i++) {
        assert_true(holds(*state, true_tests[i]));
    }
    for (size_t i = 0; i < WT_COUNT(false_tests); i++) {
        assert_false(holds(*state, false_tests[i]));
    }
}

#define JUMP_IF(test) "((DC life (drives ((yes (trigger (" test ")) Jump)) ((no DoNothing)))))"

static void the_target_and_the_paths_are_sensed(void **state) {
    stage *self = *state;
    stage_duel(self, JUMP_IF("(TargetState \"shoot\") (TargetAmmo 100 <) (TargetHealth 84)"),
               ALWAYS("ShootPlayer"), 700);
    self->second->kit.health = 84;
    stage_steps(self, WT_STEPS(1));
    assert_true(jumps(self));

    stage_duel(self,
               JUMP_IF("(TargetState \"busy\") (TargetDirection 29 >) (TargetDirection 31 <)"),
               IDLE, 700);
    stage_pose(self, self->first, 300, 300, -30);
    stage_steps(self, WT_STEPS(1));
    assert_false(jumps(self));
    stage_pose(self, self->second, 1000, 300, 90);
    assert_true(jumps(self));

    stage_duel(self,
               JUMP_IF("(PathOpen('N) false) (PathOpen('S)) (PathOpen('E) false) (PathOpen('W))"
                       "(TargetState \"none\") (TargetDirection 180) (TargetHealth 0)"),
               IDLE, 700);
    assert_false(jumps(self));
    stage_pose(self, self->first, 2500, 60, 0);
    assert_true(jumps(self));
}

static void orders_show_in_senses_within_the_tick(void **state) {
    stage *self = *state;
    stage_duel(self,
               "((DC life (drives ((wait (trigger ((SeeEnemy false))) DoNothing))"
               "((gun (trigger ((CurrentWeapon('FLAK) false))) ChangeWeapon('FLAK)))"
               "((fire (trigger ((IsShooting false) (GoodToFight))) ShootPlayer))"
               "((cast (trigger ((MyRole(\"scout\") false))) SetRole(\"scout\")))"
               "((note (trigger ((InState \"on\" !=))) SetState(\"on\")))"
               "((tell (trigger ((IsShooting))) Say(\"all set\"))))))",
               IDLE, 500);
    wt_items_give(self->first, (wt_item_id)WT_FLAK);
    wt_items_give(self->first, (wt_item_id)WT_BIO);
    self->second->kit.protected_until = UINT32_MAX;
    assert_string_equal(stage_await(self, WITS_EVENT_SPEECH, 1)->subject, "all set");
    assert_int_equal(stage_frame(self)->step, 14); // The step after it notices the enemy.
    stage_await(self, WITS_EVENT_SPEECH, 4);
    assert_int_equal(stage_frame(self)->step, 14 + WT_STEPS(3));
}

static void a_bot_sees_a_rocket_coming(void **state) {
    stage *self = *state;
    stage_duel(self, "((DC life (drives ((duck (trigger ((SeeProjectile))) Dodge)))))",
               ALWAYS("ShootPlayerWithWeapon('ROCKET)"), 1800);
    wt_items_give(self->second, (wt_item_id)WT_ROCKET);
    self->second->body->skill.aim_error = 0;
    stage_steps(self, 30);
    assert_true(self->first->body->tally.distance == 0);
    stage_steps(self, 40);
    assert_true(self->first->body->tally.distance > 200);
    assert_int_equal(self->first->kit.health, 100);
}

static void write_call(wt_buffer *plan, const wits_vocabulary *vocabulary, wits_word_kind kind,
                       wt_random *random) {
    const wits_word *word = NULL;
    while (!word || word->kind != kind ||
           (kind == WITS_WORD_SENSE && word->type != WITS_TYPE_BOOLEAN)) {
        word = wits_vocabulary_word(vocabulary, wt_random_below(random, 128));
    }
    wt_buffer_printf(plan, " %s", word->name);
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        const wits_parameter *parameter = &word->parameters[i];
        uint32_t choices = 0;
        while (parameter->choices && parameter->choices[choices]) {
            choices++;
        }
        wt_buffer_add_string(plan, i ? "," : "(");
        if (choices) {
            wt_buffer_printf(plan, "'%s", parameter->choices[wt_random_below(random, choices)]);
        } else if (parameter->type == WITS_TYPE_BOOLEAN) {
            wt_buffer_add_string(plan, wt_random_below(random, 2) ? "true" : "false");
        } else {
            wt_buffer_printf(plan, parameter->type == WITS_TYPE_TEXT ? "\"t%d\"" : "%d",
                             (int)wt_random_below(random, 2000) - 200);
        }
    }
    wt_buffer_add_string(plan, word->parameter_count ? ")" : "");
}

static void write_plan(wt_buffer *plan, const wits_vocabulary *vocabulary, wt_random *random) {
    wt_buffer_add_string(plan, "((AP steps (");
    for (int i = 0; i < 3; i++) {
        write_call(plan, vocabulary, WITS_WORD_ACTION, random);
    }
    wt_buffer_add_string(plan, ")) (DC life (drives\n");
    for (int i = 0; i < 5; i++) {
        wt_buffer_printf(plan, "((d%d (trigger ((", i);
        write_call(plan, vocabulary, WITS_WORD_SENSE, random);
        wt_buffer_printf(plan, " %s)))", wt_random_below(random, 4) ? "true" : "false");
        write_call(plan, vocabulary, WITS_WORD_ACTION, random);
        wt_buffer_add_string(plan, "))\n");
    }
    wt_buffer_add_string(plan, "((last steps)))))");
}

static void random_plans_never_fault(void **state) {
    stage *self = *state;
    wits_vocabulary *vocabulary = NULL;
    assert_ok(wits_game_vocabulary(self->host.runtime, wits_game_at(0), &vocabulary));
    self->def.minutes = 0.3;
    for (uint64_t seed = 0; seed < 150; seed++) {
        wt_random random = wt_random_make(seed, 0);
        char storage[2048];
        wt_buffer plan = wt_buffer_in(storage, sizeof storage);
        write_plan(&plan, vocabulary, &random);
        test_host_file(&self->host, "random.lap", wt_buffer_text(&plan));
        self->def.dialect = "yaposh";
        stage_start(self, "crypt", "random.lap:2", "random.lap,easy");
        assert_true(stage_finish(self)->seconds == 18);
        assert_string_equal(self->host.log, "");
    }
    wits_vocabulary_release(vocabulary);
}

static void every_word_is_described_and_faults_outside_a_match(void **state) {
    stage *self = *state;
    wits_brain_def def = wits_brain_defaults();
    assert_ok(wits_game_vocabulary(self->host.runtime, wits_game_at(0), &def.vocabulary));
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(def.vocabulary, i)) != NULL; i++) {
        assert_true(strlen(word->description) > 10);
        assert_true(word->kind == WITS_WORD_ACTION ? word->results : word->type != WITS_TYPE_ANY);
    }
    test_host_file(&self->host, "jump.lap", ALWAYS("Jump"));
    def.path = "jump.lap";
    wits_agent_def agent_def = wits_agent_defaults();
    assert_ok(wits_brain_load(self->host.runtime, &def, &agent_def.brain));
    wits_crowd *crowd = NULL;
    wits_agent agent;
    assert_ok(wits_crowd_create(self->host.runtime, NULL, &crowd));
    assert_ok(wits_agent_create(crowd, &agent_def, &agent));
    assert_int_equal(wits_agent_tick(agent, 0), WITS_TICK_FAULTED);
    assert_contains(wits_agent_fault(agent), "only within a match");
    wits_crowd_destroy(crowd);
    wits_brain_release(agent_def.brain);
    wits_vocabulary_release(def.vocabulary);
}

static const char *lint(stage *self, const char *drive) {
    char plan[256];
    snprintf(plan, sizeof plan, "((DC life (drives (%s) ((rest RunRandomly)))))", drive);
    wits_brain_def def = wits_brain_defaults();
    assert_ok(wits_game_vocabulary(self->host.runtime, wits_game_at(0), &def.vocabulary));
    def.path = "a.lap";
    def.text = plan;
    def.text_size = strlen(plan);
    def.dialect = "yaposh";
    def.lint = true;
    test_host_clear_log(&self->host);
    wits_brain *brain = NULL;
    assert_ok(wits_brain_load(self->host.runtime, &def, &brain));
    wits_brain_release(brain);
    wits_vocabulary_release(def.vocabulary);
    return self->host.codes;
}

static void an_instant_action_that_leaves_its_trigger_true_is_warned_of(void **state) {
    assert_string_equal(lint(*state, "(x (trigger ((SeePlayer))) ShootPlayer)"),
                        "possible-stall@1:47 ");
    assert_contains(lint(*state, "(x (trigger ((IsHurt))) Say(\"ow\"))"), "possible-stall");
    assert_string_equal(lint(*state, "(x (trigger ((SeePlayer) (IsShooting false))) ShootPlayer)"),
                        "");
    assert_string_equal(lint(*state, "(x (trigger ((SeePlayer))) Jump)"), "");
}

// Calls a word on a bot, with the same choice for every parameter that has some.
static wits_value call_word(const wt_word *word, wt_bot *bot, uint16_t choice) {
    wits_value args[WITS_MAX_ARGS];
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        const wits_parameter *parameter = &word->parameters[i];
        args[i] = parameter->optional ? parameter->fallback : wits_string("text");
        args[i].choice = parameter->optional ? args[i].choice : choice;
    }
    wits_call call = {bot, (void *)word, args, word->parameter_count, .state = NULL};
    return word->query ? word->query(&call) : wits_number(word->run(&call));
}

static bool declares(const wt_word *action, const wt_word *sense) {
    const char *const *name = action->changes;
    while (name && *name && strcmp(*name, sense->name) != 0) {
        name++;
    }
    return name && *name;
}

static void instant_actions_declare_exactly_the_senses_that_they_change(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("PickItems"), IDLE, 700);
    stage_steps(self, 15);
    wt_bot calm = *self->first;
    wt_items_give(&calm, (wt_item_id)WT_SHOCK);
    wt_items_give(&calm, (wt_item_id)WT_BIO);
    calm.kit.ammo[WT_RIFLE] = 2;
    calm.pilot.progress.setbacks = 1;
    calm.body->seen = 2;
    wt_bot firing = calm;
    firing.orders.trigger = WT_FIRE_AS_SET;
    const wt_bot *const starts[] = {&calm, &firing};
    const wt_word *const tables[] = {wt_deathmatch_senses, wt_deathmatch_walker};
    for (const wt_word *action = wt_deathmatch_actions; action->name; action++) {
        for (size_t i = 0; action->results == 1 << WITS_FINISHED && i < 2; i++) {
            for (const wt_word *sense = tables[i]; sense->query; sense++) {
                bool changed = false;
                for (size_t start = 0; start < 2; start++) {
                    wt_bot before = *starts[start];
                    wt_bot after = before;
                    call_word(action, &after, WT_SHOCK);
                    changed |= !wits_value_equal(call_word(sense, &before, WT_SHOCK),
                                                 call_word(sense, &after, WT_SHOCK));
                }
                if (changed != declares(action, sense)) {
                    fail_msg("%s is wrong about %s", action->name, sense->name);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(senses_answer_as_documented),
        stage_test(the_target_and_the_paths_are_sensed),
        stage_test(orders_show_in_senses_within_the_tick),
        stage_test(a_bot_sees_a_rocket_coming),
        stage_test(an_instant_action_that_leaves_its_trigger_true_is_warned_of),
        stage_test(instant_actions_declare_exactly_the_senses_that_they_change),
        stage_test(random_plans_never_fault),
        stage_test(every_word_is_described_and_faults_outside_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
