// From a blank file to a brain that works, one edit at a time.
#include <stdio.h>
#include <wits/mail.h>

#include "arena/stage.h"
#include "desk.h"

static void a_yaposh_bot_scores(void **state) {
    desk *self = *state;
    desk_put(self, "bot.lap", "");
    edit_ok(self, START("yaposh"));
    edit_ok(self, ADD_WITH("drive", "before", "life/rest", {"name", "open-fire"}));
    edit_ok(self, ADD_WITH("test", "into", "life/open-fire", {"name", "SeeEnemy"}));
    edit_ok(self,
            ADD_WITH("test", "after", self->part, {"name", "IsShooting"}, {"value", "false"}));
    edit_ok(self, ADD_WITH("action", "instead", "life/open-fire/DoNothing",
                           {"name", "ShootPlayerWithPrefs"}));
    edit_ok(self, ADD_WITH("drive", "before", "life/rest", {"name", "attack"},
                           {"trigger", "(SeeEnemy)"}, {"action", "RunToPlayer"}));
    edit_ok(self, ADD_WITH("competence", "instead", "life/rest/DoNothing", {"name", "get-ready"}));
    edit_ok(self, SET("get-ready/rest", {"name", "wander"}, {"action", "RunRandomly"}));
    edit_ok(self, ADD_WITH("step", "before", "get-ready/wander", {"name", "arm"},
                           {"trigger", "(IsPickableItem('WEAPON))"}, {"action", "RunForItem"}));
    edit_ok(self, ADD_WITH("argument", "into", "get-ready/arm/RunForItem", {"value", "'WEAPON"}));

    void *opened = NULL;
    stage_open(&opened);
    stage *arena = opened;
    test_host_file(&arena->host, "bot.lap", desk_text(self));
    arena->def.minutes = 2;
    stage_start(arena, NULL, "bot.lap", "easy");
    stage_finish(arena);
    assert_true(arena->game->world->bodies[0].tally.kills > 0);
    stage_close(&opened);
}

static uint32_t count_that_flee(desk *self, uint32_t count) {
    wits_brain_def def = self->def;
    wits_agent_def agent_def = wits_agent_defaults();
    wits_brain *brain = NULL;
    wits_crowd *crowd = NULL;
    assert_ok(wits_vocabulary_create(self->host.runtime, &def.vocabulary));
    assert_ok(wits_brain_load(self->host.runtime, &def, &brain));
    assert_ok(wits_crowd_create(self->host.runtime, NULL, &crowd));
    agent_def.brain = brain;
    uint32_t fled = 0;
    for (uint32_t i = 0; i < count; i++) {
        wits_agent agent;
        wits_machine machine;
        assert_ok(wits_agent_create(crowd, &agent_def, &agent));
        assert_ok(wits_agent_post(agent, wits_atom("noise"), 0));
        wits_agent_tick(agent, 0);
        assert_ok(wits_agent_machine(agent, &machine));
        fled += wits_value_equal(wits_value_at(machine.states, 0), wits_atom("flee"));
    }
    wits_crowd_destroy(crowd);
    wits_brain_release(brain);
    wits_vocabulary_release(def.vocabulary);
    return fled;
}

static void build_machine(desk *self, const char *path, const char *kind, const char *start) {
    desk_put(self, path, "");
    edit_ok(self, START(kind));
    edit_ok(self, ADD_WITH("state", "into", "chart", {"name", "fight"}));
    edit_ok(self, ADD_WITH("state", "into", "chart", {"name", "flee"}));
    edit_ok(self, ADD_WITH("state", "into", "chart", {"name", "idle"}));
    edit_ok(self, CONNECT(start, "chart/idle"));
    edit_ok(self,
            CONNECT_WITH("chart/idle", "chart/flee", {"event", "noise"}, {"probability", "30%"}));
    assert_false(desk_look(self)->loads);
    edit_ok(self,
            CONNECT_WITH("chart/idle", "chart/fight", {"event", "noise"}, {"probability", "0.7"}));
    assert_in_range(count_that_flee(self, 1000), 250, 350);
}

static void a_machine_chooses_by_chance(void **state) {
    build_machine(*state, "guard.scxml", "scxml", "chart/(initial)");
    build_machine(*state, "guard.puml", "machine", "chart/initial");
}

// The steps of a pass, and the rules as they are joined.
static void print_rules(desk *self, wt_buffer *out) {
    wits_brain *brain = NULL;
    assert_ok(wits_brain_load(self->host.runtime, &self->def, &brain));
    assert_ok(wits_brain_print(brain, "rules", wt_buffer_sink(out)));
    wits_brain_release(brain);
}

static void draw_outside_range(desk *self) {
    edit_ok(self, ADD_WITH("drawn-rule", "into", "(chart)", {"name", "outside_range"}));
    edit_ok(self, ADD_WITH("conclusion", "into", "outside_range", {"name", "far"}));
    edit_ok(self, ADD_WITH("conclusion", "into", "outside_range", {"name", "intend"},
                           {"conclusions", "(strafeto-target ?x ?y ?z 1 ?target)"}));
    edit_ok(self, CONNECT_WITH("outside_range/outside_range_initial", "outside_range/far",
                               {"condition", "(within-range ?agent ?target no)"}));
    edit_ok(self, CONNECT_WITH("outside_range/far", "outside_range/intend",
                               {"condition", "(location ?target ?x ?y ?z)"}));
    edit_ok(self, CONNECT("outside_range/intend", "outside_range/outside_range_final"));
}

static void the_network_of_agent_2(void **state) {
    static const char *const parts[][2] = {{"state", "sense"},       {"fork", "split"},
                                           {"state", "follow"},      {"state", "assess_range"},
                                           {"state", "strafe"},      {"state", "turn"},
                                           {"threshold", "too_far"}, {"threshold", "may_turn"}};
    static const char *const arrows[][2] = {{"initial", "sense"},
                                            {"sense", "split"},
                                            {"split", "follow"},
                                            {"split", "assess_range"},
                                            {"assess_range", "outside_range"},
                                            {"outside_range", "too_far"},
                                            {"too_far", "strafe"},
                                            {"strafe", "final"},
                                            {"follow", "may_turn"},
                                            {"may_turn", "turn"},
                                            {"turn", "final"}};
    static char rules[WT_COUNT(parts)][512];
    desk *self = *state;
    wt_buffer wanted = wt_buffer_make(&self->host.allocator);
    wt_buffer built = wt_buffer_make(&self->host.allocator);
    desk_read(self, WITS_SOURCE_DIR "/examples/rules/agent2.puml");
    print_rules(self, &wanted);
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        snprintf(rules[i], sizeof rules[i], "%s", desk_value(self, parts[i][1], "rule"));
    }

    desk_put(self, self->def.path, "");
    edit_ok(self, START("network"));
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        edit_ok(self, ADD_WITH(parts[i][0], "into", "(chart)", {"name", parts[i][1]}));
    }
    draw_outside_range(self);
    for (size_t i = 0; i < WT_COUNT(arrows); i++) {
        edit_ok(self, CONNECT(arrows[i][0], arrows[i][1]));
    }
    edit_ok(self,
            EDIT(.operation = "connect", .kind = "inhibit", .from = "too_far", .to = "may_turn"));
    assert_false(desk_look(self)->loads);
    assert_contains(self->host.codes, "state-without-rule@");
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        if (strcmp(parts[i][0], "state") == 0) {
            edit_ok(self, SET(parts[i][1], {"rule", rules[i]}));
        }
    }
    assert_string_equal(desk_look(self)->repairs[0], "relays");
    edit_ok(self, EDIT(.operation = "repair", .kind = "relays"));
    assert_null(desk_look(self)->repairs[0]);
    print_rules(self, &built);
    assert_string_equal(wt_buffer_text(&built), wt_buffer_text(&wanted));
    wt_buffer_free(&wanted);
    wt_buffer_free(&built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_yaposh_bot_scores),
        desk_test(a_machine_chooses_by_chance),
        desk_test(the_network_of_agent_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
