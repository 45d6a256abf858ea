// The viewer's picture, at every size and with the worst that a replay can hold.
#include "support/support.h"

#include "cli/output.h"
#include "cli/terminal/dashboard.h"

static const uint8_t walls[] = {1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1};
static const wits_scene scene = {.map_name = "box", .width = 4, .height = 4, .walls = walls};
static const char hostile[] = "\033[2J\xC2\x9B\xFF\xE2\x80\xAE\xE6\xBC\xA2\xE5\xAD\x97\n!";

static test_host host;
static wt_canvas canvas;
static wt_dashboard board;
static wt_buffer text;

static int open_host(void **state) {
    (void)state;
    test_host_open(&host);
    canvas = (wt_canvas){.allocator = &host.allocator};
    board = (wt_dashboard){.overhead = {.scene = &scene}, .state = ""};
    text = wt_buffer_make(&host.allocator);
    return 0;
}

static int close_host(void **state) {
    (void)state;
    WT_FREE_ARRAY(&host.allocator, &board.overhead.fill);
    wt_canvas_free(&canvas);
    wt_buffer_free(&text);
    test_host_close(&host);
    return 0;
}

static const char *lines(void) {
    wt_buffer_clear(&text);
    wt_canvas_lines(&canvas, &text);
    return wt_buffer_text(&text);
}

static void the_map_is_scaled_and_shows_bodies_shots_and_things(void **state) {
    (void)state;
    wits_body body = {.place = {1.1F, 1.1F, 0}, .heading = -0.1F, .purpose = ""};
    wits_thing thing = {.name = "pack", .glyph = '+', .team = WITS_NONE, .place = {2.9F, 2.9F, 0}};
    wits_beam beam = {.from = body.place, .to = {3, 1.1F, 0}};
    wits_frame frame = {.step = 9,
                        .bodies = &body,
                        .body_count = 1,
                        .things = &thing,
                        .thing_count = 1,
                        .beams = &beam,
                        .beam_count = 1};
    wt_recent_add(&board.recent, &frame);
    assert_true(wt_canvas_clear(&canvas, 17, 8));
    assert_true(wt_overhead_fit(&board.overhead, &host.allocator, (wt_box){0, 0, 17, 30}));
    wt_overhead_draw(&board.overhead, &canvas, &frame, &board.recent);
    assert_string_equal(lines(), "################\n################\n"
                                 "####1>......####\n####        ####\n"
                                 "####        ####\n####       +####\n"
                                 "################\n################\n");
    frame.step += WT_BEAM_STEPS;
    wt_overhead_draw(&board.overhead, &canvas, &frame, &board.recent);
    assert_contains(lines(), "####1>      ####");
    body.place.x = 2;
    frame.bodies = (wits_body[]){body, body, body};
    frame.body_count = 3;
    wt_overhead_draw(&board.overhead, &canvas, &frame, &board.recent);
    assert_contains(lines(), "####   312  ####");
}

static void nothing_escapes_or_overflows_at_any_size(void **state) {
    (void)state;
    wits_body bodies[WITS_ARENA_MAX_AGENTS];
    for (uint32_t i = 0; i < WT_COUNT(bodies); i++) {
        bodies[i] =
            (wits_body){.name = hostile,
                        .team = i % 2,
                        .state = (wits_body_state)(i % 4),
                        .place = {(float)i - 9, 1e6F / (float)(i + 1), 0},
                        .heading = -1e6F,
                        .health = INT32_MAX,
                        .score = INT32_MIN,
                        .holding = hostile,
                        .effect = hostile,
                        .action = hostile,
                        .purpose = i % 3 ? "" : hostile,
                        .plan = "(\xE6\xBC\xA2\xE5\xAD\x97) (\033[2J a-long-word-in-a-plan b) (c)"};
    }
    wits_thing thing = {
        .kind = (wits_thing_kind)99, .name = hostile, .glyph = '\033', .place = {2, 2, 0}};
    wits_beam beams[] = {{.from = {-1e6F, -1e6F, 0}, .to = {1e6F, 1e6F, 0}}, {.radius = 1e6F}};
    wits_event event = {.kind = WITS_EVENT_SPEECH, .body = WITS_NONE, .text = hostile};
    wits_team_result teams[] = {{.name = hostile}, {.name = "rivals"}};
    wits_match_result standing = {.teams = teams, .team_count = 2};
    wits_match_def setup = {.game = hostile};
    wits_frame frame = {0, 0, bodies, 0, &thing, 1, beams, 2, &event, 1, (int32_t[]){1, 0}, 2};
    board.setup = &setup;
    board.standing = &standing;
    board.frame = &frame;
    wt_recent_add(&board.recent, &frame);
    for (int i = 0; i < 130 * 40; i += 3) {
        int width = 1 + i % 130;
        canvas.unicode = i % 2;
        frame.body_count = i % 5 ? 3 : WT_COUNT(bodies);
        assert_true(wt_canvas_clear(&canvas, width, 1 + i / 130));
        assert_true(wt_dashboard_draw(&board, &canvas));
        const char *line = lines();
        assert_true(!strchr(line, '\033') && !strstr(line, "\xC2\x9B") && !strchr(line, '\xFF'));
        assert_true(canvas.width < 80 || canvas.height < 24 || strstr(line, "rivals"));
        int count = 0;
        for (; *line; line += strcspn(line, "\n") + 1, count++) {
            assert_in_range(wt_cli_text_width(line, strcspn(line, "\n")), 0, width);
        }
        assert_int_equal(count, canvas.height);
    }
}

static void a_planner_shows_its_goal_and_its_plan_in_whole_steps(void **state) {
    (void)state;
    wits_thing shop = {0, WITS_THING_BUILDING, "shop", 'S', WITS_NONE, {2, 2, 0}, .off = true};
    wits_body body = {.name = "ann",
                      .ammo = -1,
                      .holding = "coins",
                      .effect = "",
                      .action = "Walk",
                      .purpose = "hold (holding rice)",
                      .plan = "(walk depot farm) (get farm rice) (walk farm depot) (deliver rice)"};
    wits_team_result team = {.name = "ann"};
    wits_match_result standing = {.teams = &team, .team_count = 1};
    wits_match_def setup = {.game = "game"};
    wits_frame frame = {0, 0, &body, 1, &shop, 1, .team_scores = (int32_t[]){0}, .team_count = 1};
    board.setup = &setup;
    board.standing = &standing;
    board.frame = &frame;
    wt_recent_add(&board.recent, &frame);
    assert_true(wt_canvas_clear(&canvas, 80, 24));
    assert_true(wt_dashboard_draw(&board, &canvas));
    assert_contains(lines(), " (shop) ");
    assert_contains(lines(), " coins\n");
    assert_contains(lines(), " goal: hold (holding rice)\n");
    assert_contains(lines(), " (walk depot farm) (get farm rice)\n");
    assert_contains(lines(), " (walk farm depot) (deliver rice)\n");
}

static void a_key_with_too_little_room_shows_the_weapons_first(void **state) {
    (void)state;
    wits_thing things[21] = {{.kind = WITS_THING_WEAPON, .name = "zapper", .glyph = 'z'}};
    for (size_t i = 1; i < WT_COUNT(things); i++) {
        things[i] =
            (wits_thing){.kind = WITS_THING_HEALTH, .name = "apple", .glyph = (char)('A' + i)};
    }
    wits_body body = {.name = "bot", .holding = "", .effect = "", .action = "", .purpose = ""};
    wits_team_result team = {.name = "bot"};
    wits_match_result standing = {.teams = &team, .team_count = 1};
    wits_match_def setup = {.game = "game"};
    wits_frame frame = {
        0, 0, &body, 1, things, WT_COUNT(things), .team_scores = (int32_t[]){0}, .team_count = 1};
    board.setup = &setup;
    board.standing = &standing;
    board.frame = &frame;
    wt_recent_add(&board.recent, &frame);
    assert_true(wt_canvas_clear(&canvas, 80, 12));
    assert_true(wt_dashboard_draw(&board, &canvas));
    assert_contains(lines(), "z zapper");
    assert_null(strstr(lines(), "U apple"));
}

static void an_update_sends_only_what_changed(void **state) {
    (void)state;
    canvas.colour = true;
    for (int i = 0; i < 2; i++) {
        assert_true(wt_canvas_clear(&canvas, 20, 3));
        wt_canvas_text(&canvas, 2, 1, 20, i ? "health 75" : "health 70", (wt_style){.ink = 9});
        wt_buffer_clear(&text);
        wt_canvas_update(&canvas, &text);
    }
    assert_string_equal(wt_buffer_text(&text), "\033[2;11H\033[0;38;5;9m5\033[0m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_map_is_scaled_and_shows_bodies_shots_and_things,
                                        open_host, close_host),
        cmocka_unit_test_setup_teardown(nothing_escapes_or_overflows_at_any_size, open_host,
                                        close_host),
        cmocka_unit_test_setup_teardown(a_key_with_too_little_room_shows_the_weapons_first,
                                        open_host, close_host),
        cmocka_unit_test_setup_teardown(a_planner_shows_its_goal_and_its_plan_in_whole_steps,
                                        open_host, close_host),
        cmocka_unit_test_setup_teardown(an_update_sends_only_what_changed, open_host, close_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
