// A person plays a character, or points at buildings.
#include "story.h"

static void give(stage *self, const char *input) {
    assert_ok(wits_match_input(self->match, input));
}

static const wits_body *seen_body(stage *self, uint32_t index) {
    return &stage_frame(self)->bodies[index];
}

static void a_person_runs_aims_and_shoots_in_a_deathmatch(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("RunRandomly"), IDLE, 600);
    give(self, "move first 90");
    give(self, "aim first 0");
    stage_steps(self, WT_STEPS(0.5));
    give(self, "move first none");
    stage_steps(self, WT_STEPS(1));
    wt_vector place = self->first->body->place;
    assert_true(fabsf(place.x - 300) < 1 && place.y > 450);
    assert_true(seen_body(self, 0)->heading == 0);

    stage_pose(self, self->second, 700, place.y, 180);
    give(self, "fire first on");
    give(self, "fire first off");
    stage_steps(self, WT_STEPS(1));
    assert_int_equal(self->first->body->tally.shots, 1);
    give(self, "fire first on");
    assert_string_equal(stage_await(self, WITS_EVENT_KILL, 10)->text,
                        "first killed second with the assault rifle");

    give(self, "switch first");
    give(self, "act first");
    stage_steps(self, 2);
    assert_string_equal(seen_body(self, 0)->holding, "shield gun");
    assert_true(seen_body(self, 0)->place.z > 0);
    give(self, "release first");
    assert_contains(story_play(self, 1), "first is played by its brain\n");
    assert_string_equal(seen_body(self, 0)->action, "RunRandomly");
}

static void a_jgomas_troop_goes_on_once_it_is_released(void **state) {
    stage *self = *state;
    story_start(self, "ctf", NULL, "default:3", "default:3", "at 5 control 1");
    stage_steps(self, WT_STEPS(5));
    wits_body before = *seen_body(self, 0);
    stage_steps(self, WT_STEPS(20));
    assert_true(seen_body(self, 0)->place.x == before.place.x);
    give(self, "move 1 180");
    give(self, "fire 1 on");
    stage_steps(self, WT_STEPS(2));
    assert_true(seen_body(self, 0)->place.x < before.place.x);
    assert_true(seen_body(self, 0)->place.y == before.place.y);
    assert_int_equal(seen_body(self, 0)->ammo, before.ammo - 4);

    give(self, "release 1");
    double distance = wits_match_standing(self->match)->agents[0].distance;
    stage_steps(self, WT_STEPS(10));
    assert_true(wits_match_standing(self->match)->agents[0].distance > distance + 10);
    assert_string_equal(self->host.log, "");
}

static void a_held_move_crosses_squares_in_stealth(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map",
                   "type octile\nheight 3\nwidth 6\nmap\n......\n......\n......\n"
                   "mark hunter 0 0\nmark target 5 2\n");
    story_start(self, "stealth", "a.map", "default", NULL, "control all\nmove 1 -30");
    stage_steps(self, WT_STEPS(5));
    assert_true(seen_body(self, 0)->place.x == 5.5F);
    assert_true(seen_body(self, 0)->place.y == 0.5F);
}

static void wrong_controls_are_located(void **state) {
    stage *self = *state;
    story_try(self, "deathmatch", NULL, "easy", "easy",
              "move 1 left\naim 1\naim 1 none\nmove 1 400\nfire 1 now\nfire 3 on\nsteer 1 up");
    assert_string_equal(self->host.codes,
                        "bad-input-direction@1:8 bad-input-direction@2:6 bad-input-direction@3:7 "
                        "bad-input-direction@4:8 unknown-input-word@5:8 unknown-input-word@6:6 "
                        "unknown-input-word@7:1 ");
}

// Each is also given, to see that the game takes it.
static const char *offers_at(stage *self, uint32_t body, const char *building) {
    static char text[512];
    const wits_thing *thing = stage_frame(self)->things;
    while (strcmp(thing->name, building) != 0) {
        thing++;
    }
    wits_offer offers[8];
    uint32_t count = wits_match_offers(self->match, body, thing->id, offers, WT_COUNT(offers));
    assert_int_equal(wits_match_offers(self->match, body, thing->id, NULL, 0), count);
    wt_buffer out = wt_buffer_in(text, sizeof text);
    for (uint32_t i = 0; i < count; i++) {
        wt_buffer_printf(&out, "%s: %s\n", offers[i].label, offers[i].input);
        give(self, offers[i].input);
    }
    stage_steps(self, 1);
    return wt_buffer_text(&out);
}

static void a_building_offers_its_orders_and_its_switch(void **state) {
    stage *self = *state;
    story_start(self, "workers", NULL, "default:2", NULL, NULL);
    assert_string_equal(offers_at(self, 1, "gold_mine"),
                        "Fetch gold: order 2 fetch gold\n"
                        "Go to the gold mine: order 2 go gold_mine\n"
                        "Switch off the gold mine: close gold_mine\n");
    assert_string_equal(offers_at(self, WITS_NONE, "gold_mine"),
                        "Switch on the gold mine: open gold_mine\n");
    assert_contains(offers_at(self, 0, "shrine"), "Build the shrine: order 1 build shrine\n");
    assert_contains(offers_at(self, 0, "laboratory"), "Fetch coins: ");
    assert_contains(offers_at(self, 0, "forest"), "Fetch raw meat: ");
    assert_string_equal(offers_at(self, WITS_NONE, "depot"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_person_runs_aims_and_shoots_in_a_deathmatch),
        stage_test(a_jgomas_troop_goes_on_once_it_is_released),
        stage_test(a_held_move_crosses_squares_in_stealth),
        stage_test(wrong_controls_are_located),
        stage_test(a_building_offers_its_orders_and_its_switch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
