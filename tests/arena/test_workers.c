// The rules of workers, played by brains that do not plan.
#include "story.h"

static void start_script(stage *self, const char *script, const char *inputs) {
    test_host_file(&self->host, "w.asl", script);
    story_start(self, "workers", NULL, "w.asl", NULL, inputs);
}

static void every_building_does_its_work(void **state) {
    stage *self = *state;
    start_script(self,
                 "!go. +!go <- walk(shop); buy(pick); walk(gold_mine); harvest(gold);"
                 "walk(forest); harvest(herbs); harvest(wood); walk(armory); get(spear);"
                 "walk(magic_tower); get(spell_scroll); walk(farm); get(rice);"
                 "walk(forest); hunt(boar, spear); walk(laboratory); produce(gold);"
                 "produce(herbs); produce(rice); produce(raw_meat); walk(cottage);"
                 "build(cottage); walk(depot); deliver(potion).",
                 "orders potion cottage");
    assert_string_equal(story_play(self, 300),
                        "orders: potion, cottage\nw bought pick\nw extracted gold\n"
                        "w harvested herbs\nw harvested wood\nw got spear\nw got spell_scroll\n"
                        "w got rice\nw hunted boar with spear\nw produced coins from gold\n"
                        "w produced potion from herbs\nw produced food_ration from rice\n"
                        "w produced food_ration from raw_meat\nw built cottage\n"
                        "w delivered potion\n");
    assert_string_equal(stage_frame(self)->bodies[0].holding,
                        "pick, spear, spell_scroll, food_ration, coins");
    const wits_match_result *result = wits_match_standing(self->match);
    assert_string_equal(result->ending, "orders filled");
    assert_int_equal(result->winner, 0);
    assert_int_equal(result->teams[0].score, 2);
}

static void work_takes_its_time(void **state) {
    stage *self = *state;
    start_script(self, "!go. +!go <- deliver(coins).", "orders coins");
    assert_int_equal(stage_finish(self)->steps, WT_STEPS(1));
    // The armory is six cells from the depot.
    start_script(self, "!go. +!go <- walk(armory); get(bow).", "orders none");
    assert_string_equal(story_play(self, 3.4), "orders: none\n");
    assert_string_equal(story_play(self, 0.3), "w got bow\n");
}

static void work_fails_with_a_reason_and_costs_nothing(void **state) {
    stage *self = *state;
    static const char *const cases[][3] = {
        {"!go. -!go. +!go <- buy(potion).", "", "buy potion: this is not the place for that"},
        {"!go. -!go. +!go <- walk(shop); buy(gold).", "", "buy gold: this is not the place"},
        {"!go. -!go. +!go <- walk(forest); get(wood).", "", "get wood: this is not the place"},
        {"!go. -!go. +!go <- walk(forest); harvest(wood).", "", "wood: it does not hold"},
        {"!go. -!go. +!go <- walk(forest); hunt(deer, bow).", "", "deer: it does not hold"},
        {"!go. -!go. +!go <- walk(shrine); build(shrine).", "", "shrine: it does not hold"},
        {"!go. -!go. +!go <- walk(shrine); build(cottage).", "", "cottage: this is not the place"},
        {"!go. -!go. +!go <- walk(laboratory); produce(coins).", "", "coins: this is not the"},
        {"!go. -!go. +!go <- walk(shop); buy(bow).", "at 2.8 close shop", "the place is closed"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        start_script(self, cases[i][0], cases[i][1]);
        assert_contains(story_play(self, 10), cases[i][2]);
        assert_string_equal(stage_frame(self)->bodies[0].holding, "coins");
    }
}

static void a_posh_plan_plays_by_senses_and_cannot_stall(void **state) {
    stage *self = *state;
    test_host_file(
        &self->host, "w.lap",
        "((DC life (drives"
        "((give (trigger ((Holding(\"potion\")) (At(\"depot\")))) Deliver(\"potion\")))"
        "((home (trigger ((Holding(\"potion\")))) Walk(\"depot\")))"
        "((pay (trigger ((At(\"shop\")))) Buy(\"potion\")))"
        "((go (trigger ((HasJob(\"potion\")) (Wanted(\"potion\") 1 ==)"
        "   (WasTold(\"fetch\", \"potion\")) (HasProfile(\"unit\"))"
        "   (IsOpen(\"shop\") false) (IsBuilt(\"shrine\") false) (TimeTo(\"shop\") 3 <)))"
        "   Walk(\"shop\"))))))");
    story_start(self, "workers", NULL, "w.lap", NULL,
                "orders potion\norder w fetch potion\nprofile 1 unit\nclose shop\nat 9 open shop");
    assert_string_equal(story_play(self, 60),
                        "orders: potion\nw failed to buy potion: the place is closed\n"
                        "the shop is open\nw bought potion\nw delivered potion\n");
}

static void each_worker_has_a_line_of_its_own(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "w.asl",
                   "+job(fetch, I) : sells(P, I) <- walk(P); buy(I); walk(depot); deliver(I).");
    test_host_file(&self->host, "idle.asl", "idle.");
    story_start(self, "workers", NULL, "idle.asl", "w.asl:3", "orders potion bow potion");
    const wits_match_result *result = stage_finish(self);
    assert_int_equal(result->winner, 1);
    assert_int_equal(result->teams[0].score, 0);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(result->teams[1].agents[i].score, 1);
    }
    story_start(self, "workers", NULL, "w.asl", "w.asl", "orders potion");
    assert_int_equal(stage_finish(self)->winner, WITS_NONE);
}

static void a_lone_team_must_fill_the_whole_list(void **state) {
    stage *self = *state;
    self->def.minutes = 0.1;
    start_script(self, "!go. +!go <- deliver(coins).", "orders coins gold");
    const wits_match_result *result = stage_finish(self);
    assert_string_equal(result->ending, "time limit");
    assert_int_equal(result->teams[0].score, 1);
    assert_int_equal(result->winner, WITS_NONE);
}

static void frames_show_what_is_closed_or_unbuilt(void **state) {
    stage *self = *state;
    start_script(self, "!go. +!go <- walk(shrine); build(shrine).", "give w gold\nclose farm");
    story_play(self, 15);
    const wits_frame *frame = stage_frame(self);
    assert_int_equal(frame->thing_count, 10);
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        const wits_thing *thing = &frame->things[i];
        assert_int_equal(thing->off,
                         !strcmp(thing->name, "farm") || !strcmp(thing->name, "cottage"));
        assert_int_equal(thing->unbuilt, !strcmp(thing->name, "cottage"));
        assert_int_equal(thing->team, strcmp(thing->name, "shrine") ? WITS_NONE : 0);
    }
}

#define ROOM "type octile\nheight 3\nwidth 7\nmap\n.....@.\n.@...@.\n.....@.\n"

static void a_map_may_leave_places_out_but_not_misplace_them(void **state) {
    stage *self = *state;
    static const char *const cases[][2] = {
        {ROOM, ""},
        {ROOM "mark SHOP 0 0\n", ""},
        {ROOM "mark shp 0 0\n", "unused-mark@8:6 "},
        {ROOM "mark shop 1 1\n", "mark-in-wall@8:11 "},
        {ROOM "mark shop 0 0\nmark farm 6 0\n", "mark-cut-off@9:11 "},
        {ROOM "mark shop 0 0\nmark farm 0 0\n", "mark-taken@9:11 "},
        {ROOM "mark shop 0 0\nmark shop 2 0\n", "too-many-marks@9:6 "},
        {ROOM "mark shop 6 0\n", "map-too-small "},
    };
    test_host_file(&self->host, "w.asl", "!go. +!go <- walk(shop); buy(bow).");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_host_file(&self->host, "a.map", cases[i][0]);
        wits_status status = story_try(self, "workers", "a.map", "w.asl", NULL, NULL);
        assert_string_equal(self->host.codes, cases[i][1]);
        assert_int_equal(status, i < 3 ? WITS_OK : WITS_ERROR_INPUT);
        if (status == WITS_OK) {
            assert_contains(story_play(self, 5), "w bought bow");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(every_building_does_its_work),
        stage_test(work_takes_its_time),
        stage_test(work_fails_with_a_reason_and_costs_nothing),
        stage_test(a_posh_plan_plays_by_senses_and_cannot_stall),
        stage_test(each_worker_has_a_line_of_its_own),
        stage_test(a_lone_team_must_fill_the_whole_list),
        stage_test(frames_show_what_is_closed_or_unbuilt),
        stage_test(a_map_may_leave_places_out_but_not_misplace_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
