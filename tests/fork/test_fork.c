// Reloads in a match, their place in its replay, and forks of that replay.
#include "support/support.h"

#include <stdio.h>

#include "base/runtime.h"
#include "fork/edits.h"
#include "fork/fork.h"
#include "replay/recorder.h"

#define PLAN(drives) "((DC life (drives\n" drives ")))"
#define ROAM "((roam RunRandomly))"
#define JUMP_WHEN_HURT "((hop (trigger ((Health 100 <))) Jump))\n"

static test_host host;
static wt_buffer recording;
static wt_replay *replay;
static wt_fork *branch;
static wits_match *match;
static wt_recorder *recorder;
static wits_team_def teams[2];

static void close_match(void) {
    wt_recorder_detach(recorder);
    wits_match_destroy(match);
    wt_recorder_destroy(recorder);
    wt_fork_destroy(branch);
    match = NULL;
    recorder = NULL;
    branch = NULL;
}

static int open_host(void **state) {
    (void)state;
    test_host_open(&host);
    recording = wt_buffer_make(&host.allocator);
    return 0;
}

static int close_host(void **state) {
    (void)state;
    close_match();
    wt_replay_close(replay);
    replay = NULL;
    wt_buffer_free(&recording);
    test_host_close(&host);
    return 0;
}

static const wits_frame *frame(void) {
    const wits_frame *now = NULL;
    assert_ok(wits_match_frame(match, &now));
    return now;
}

static void play_to(uint32_t step) {
    while (wits_match_standing(match)->steps < step && !wits_match_finished(match)) {
        assert_ok(wits_match_step(match));
        if (branch) {
            assert_ok(wt_fork_follow(branch, match));
        } else {
            assert_ok(wt_recorder_add(recorder, frame(), wits_match_standing(match)));
        }
    }
}

// A match of 15 seconds, so that its replay has two chunks.
static void start(const char *game, const char *first, const char *second) {
    close_match();
    teams[0].spec = first;
    teams[1].spec = second;
    wits_match_def def = wits_match_defaults();
    def.game = game;
    def.teams = teams;
    def.team_count = second ? 2 : 1;
    def.minutes = 0.25;
    wt_buffer_clear(&recording);
    assert_ok(wt_recorder_create(host.runtime, wt_buffer_sink(&recording), &recorder));
    wt_recorder_attach(recorder, &def);
    assert_ok(wits_match_create(host.runtime, &def, &match));
    assert_ok(wt_recorder_begin(recorder, wits_match_setup(match), wits_match_scene(match)));
    assert_ok(wt_recorder_add(recorder, frame(), wits_match_standing(match)));
}

static bool read_recording(void *context, uint64_t offset, void *bytes, size_t size) {
    (void)context;
    memcpy(bytes, recording.bytes + offset, size);
    return true;
}

static uint64_t finish(void) {
    play_to(UINT32_MAX);
    if (recorder) {
        assert_ok(wt_recorder_finish(recorder, wits_match_standing(match)));
        wt_replay_close(replay);
        wt_storage storage = {read_recording, NULL, recording.size};
        assert_ok(wt_replay_open(host.runtime, storage, "r.replay", host.runtime->log, &replay));
    }
    return wits_match_standing(match)->hash;
}

static wits_status open_fork(uint32_t step, bool drops_inputs) {
    close_match();
    test_host_clear_log(&host);
    wt_fork_def def = {replay, "r.replay", step, drops_inputs, host.runtime->log};
    wits_status status = wt_fork_create(host.runtime, &def, &branch);
    if (status == WITS_OK) {
        wits_match_def setup = wt_fork_match_def(branch, wits_match_defaults());
        status = wits_match_create(host.runtime, &setup, &match);
    }
    return status;
}

static void fork_at(uint32_t step) {
    assert_ok(open_fork(step, false));
    play_to(step);
}

static wits_status reload(const char *path, const char *text) {
    wits_file file = {path, text, strlen(text)};
    wits_reload_def def = wits_reload_defaults();
    def.files = &file;
    def.file_count = 1;
    def.disk = host.runtime->files;
    return wits_match_reload(match, &def);
}

static void start_roamer(void) {
    test_host_file(&host, "bot.lap", PLAN(ROAM));
    start("deathmatch", "bot.lap:2", "default");
}

static void a_reload_moves_every_agent_of_that_brain_and_is_an_event(void **state) {
    (void)state;
    start_roamer();
    play_to(30);
    wits_brain *other = wits_agent_brain(wits_match_agent(match, 2));
    assert_ok(reload("bot.lap", PLAN("((rest StopShooting))")));
    assert_contains(host.log, "the action 'RunRandomly' does not carry over");
    assert_null(strstr(strstr(host.log, "'RunRandomly'") + 1, "'RunRandomly'"));
    play_to(31);
    assert_string_equal(frame()->events[0].text, "reloaded bot.lap");
    assert_string_equal(frame()->bodies[0].action, "StopShooting");
    assert_string_equal(frame()->bodies[1].action, "StopShooting");
    assert_ptr_equal(wits_agent_brain(wits_match_agent(match, 2)), other);
    assert_string_equal(wits_match_standing(match)->agents[0].brain, "bot.lap");
}

static void broken_and_idle_edits_leave_the_match_on_its_course(void **state) {
    (void)state;
    start_roamer();
    uint64_t untouched = finish();
    start_roamer();
    play_to(30);
    assert_int_equal(reload("bot.lap", PLAN("((roam RunRandom))")), WITS_ERROR_INPUT);
    assert_string_equal(host.codes, "unknown-action@2:8 ");
    assert_ok(reload("bot.lap", PLAN(ROAM)));
    assert_int_equal(wits_match_setup(match)->reload_count, 0);
    assert_ok(reload("bot.lap", "; A comment.\n" PLAN(ROAM)));
    assert_int_equal(wits_match_setup(match)->reload_count, 1);
    assert_int_equal(finish(), untouched);
}

static void a_replay_with_reloads_plays_again_without_the_disk(void **state) {
    (void)state;
    start_roamer();
    uint64_t untouched = finish();
    start_roamer();
    play_to(40);
    test_host_file(&host, "bounce.lap", PLAN("((hop Jump))"));
    assert_ok(reload("bot.lap", PLAN("((call bounce))")));
    play_to(299);
    assert_ok(reload("bounce.lap", PLAN("((rest StopShooting))")));
    assert_ok(reload("bounce.lap", PLAN(ROAM)));
    uint64_t edited = finish();
    assert_int_not_equal(edited, untouched);

    const wits_match_def *setup = &wt_replay_about(replay)->header.setup;
    assert_int_equal(setup->reload_count, 3);
    assert_int_equal(setup->reloads[0].step, 41);
    assert_int_equal(setup->reloads[0].file_count, 2);
    assert_int_equal(setup->reloads[2].step, 300);
    test_host_file(&host, "bounce.lap", "broken");
    fork_at(100);
    assert_int_equal(finish(), edited);
    assert_null(wt_fork_difference(branch));

    // An edit of the fork's own lasts to the end.
    fork_at(100);
    assert_ok(reload("bounce.lap", PLAN("((skip Jump))")));
    assert_int_not_equal(finish(), edited);
    assert_int_equal(wits_match_setup(match)->reload_count, 2);
    assert_int_equal(wt_fork_difference(branch)->step, 300);
}

static const char *text_in_match(const char *path) {
    uint32_t count = 0;
    const wits_file *files = wits_match_files(match, &count);
    while (count-- > 0) {
        if (strcmp(files[count].path, path) == 0) {
            return files[count].bytes;
        }
    }
    fail_msg("the match has no %s", path);
    return "";
}

// A blank line changes no decision, however the agents stand, unless a paused search starts again.
static void every_stock_team_keeps_its_course_through_reloads(void **state) {
    (void)state;
    static char text[1 << 16];
    for (uint32_t number = 0; wits_game_at(number); number++) {
        const wits_game *game = wits_game_at(number);
        for (uint32_t team = 0; team < game->team_count; team++) {
            start(game->name, game->teams[team].name, "default");
            finish();
            fork_at(0);
            const char *path = wits_match_standing(match)->agents[0].brain;
            for (uint32_t step = 20; step < 450 && !wits_match_finished(match); step += 37) {
                play_to(step);
                snprintf(text, sizeof text, "%s\n", text_in_match(path));
                assert_ok(reload(path, text));
            }
            assert_true(wits_match_setup(match)->reload_count > 0);
            finish();
            const wt_difference *difference = wt_fork_difference(branch);
            if (difference && !strstr(host.codes, "search-restarted")) {
                fail_msg("%s differs at step %u: %s, now %s\n%s", path, difference->step,
                         difference->then.action, difference->now.action, host.log);
            }
        }
    }
}

static void the_first_other_decision_is_found_with_its_lines(void **state) {
    (void)state;
    test_host_file(&host, "bot.lap", PLAN(ROAM));
    start("deathmatch", "hard:4", "bot.lap");
    uint32_t step = 0;
    while (step < 450 && frame()->bodies[4].health >= 100) {
        play_to(++step);
    }
    assert_in_range(step, 2, 449);
    finish();
    fork_at(1);
    assert_ok(reload("bot.lap", PLAN(JUMP_WHEN_HURT ROAM)));
    finish();
    const wt_difference *difference = wt_fork_difference(branch);
    assert_non_null(difference);
    assert_true(difference->is_decision);
    assert_int_equal(difference->step, step + 1);
    assert_string_equal(difference->agent, "bot");
    assert_string_equal(difference->then.action, "RunRandomly");
    assert_int_equal(difference->then.line, 2);
    assert_string_equal(difference->now.action, "Jump");
    assert_string_equal(difference->now.path, "bot.lap");
    assert_int_equal(difference->now.line, 2);
}

static void later_inputs_apply_unless_they_are_dropped(void **state) {
    (void)state;
    start("workers", "default:2", NULL);
    assert_ok(wits_match_input(match, "at 1 close farm"));
    assert_ok(wits_match_input(match, "at 5 close shop"));
    uint64_t recorded = finish();
    fork_at(60);
    assert_int_equal(finish(), recorded);
    assert_ok(open_fork(60, true));
    assert_int_not_equal(finish(), recorded);
    assert_int_equal(wits_match_setup(match)->input_count, 1);
    assert_int_equal(wt_fork_difference(branch)->step, 150);
}

static void a_replay_that_cannot_be_played_again_is_refused(void **state) {
    (void)state;
    start_roamer();
    finish();
    assert_int_equal(open_fork(451, false), WITS_ERROR_INPUT);
    assert_contains(host.log, "this replay ends at 15.00 seconds, before 15.03");

    wt_replay_header *header = (wt_replay_header *)&wt_replay_about(replay)->header;
    header->rules_version++;
    assert_int_equal(open_fork(30, false), WITS_ERROR_INPUT);
    assert_string_equal(host.codes, "other-rules ");
    header->rules_version--;

    header->setup.seed++;
    assert_ok(open_fork(30, false));
    play_to(29);
    assert_ok(wits_match_step(match));
    assert_int_equal(wt_fork_follow(branch, match), WITS_ERROR_INPUT);
    assert_string_equal(host.codes, "replay-not-reproduced ");
}

static void a_replacement_goes_by_path_or_by_a_name_that_is_unique(void **state) {
    (void)state;
    test_host_file(&host, "a/bot.lap", PLAN(ROAM));
    test_host_file(&host, "b/bot.lap", PLAN(ROAM));
    test_host_file(&host, "c/bot.lap", PLAN("((call bounce))"));
    test_host_file(&host, "c/bounce.lap", PLAN("((hop Jump))"));
    start("deathmatch", "a/bot.lap", "b/bot.lap");
    wt_edits edits = wt_edits_make(&host.allocator, host.runtime->files, host.runtime->log);
    assert_int_equal(wt_edits_add(&edits, match, "c/bot.lap"), WITS_ERROR_INPUT);
    assert_contains(host.log, "with one of: a/bot.lap, b/bot.lap");
    assert_int_equal(wt_edits_add(&edits, match, "a/bot.lap=x.asl"), WITS_ERROR_INPUT);
    assert_ok(wt_edits_add(&edits, match, "./b/bot.lap=c/bot.lap"));
    assert_int_equal(wt_edits_add(&edits, match, "b/bot.lap"), WITS_ERROR_INPUT);
    assert_string_equal(host.codes, "not-in-replay other-language replaced-twice ");
    assert_ok(wt_edits_apply(&edits, match));
    play_to(1);
    assert_string_equal(frame()->bodies[0].action, "RunRandomly");
    assert_string_equal(frame()->bodies[1].action, "Jump");
    test_host_file(&host, "c/bot.lap", PLAN("((roam RunRandom))"));
    assert_int_equal(wt_edits_apply(&edits, match), WITS_ERROR_INPUT);
    assert_contains(host.log, "c/bot.lap:2:8: error");
    wt_edits_free(&edits);
}

static wits_status reload_in_a_new_match(void *context) {
    (void)context;
    int32_t fail_at = host.fail_at;
    int32_t before = host.allocations;
    host.fail_at = 0;
    start_roamer();
    play_to(2);
    host.allocations = before;
    host.fail_at = fail_at;
    wits_status status = reload("bot.lap", PLAN("((rest StopShooting))"));
    int32_t after = host.allocations;
    host.fail_at = 0;
    play_to(3);
    assert_string_equal(frame()->bodies[1].action,
                        status == WITS_OK ? "StopShooting" : "RunRandomly");
    assert_int_equal(wits_match_setup(match)->reload_count, status == WITS_OK);
    close_match();
    wt_buffer_free(&recording);
    recording = wt_buffer_make(&host.allocator);
    host.allocations = after;
    host.fail_at = fail_at;
    return status;
}

static void a_reload_without_memory_changes_nothing(void **state) {
    (void)state;
    test_each_allocation_failing(&host, reload_in_a_new_match, NULL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_host, close_host)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_reload_moves_every_agent_of_that_brain_and_is_an_event),
        TEST(broken_and_idle_edits_leave_the_match_on_its_course),
        TEST(a_replay_with_reloads_plays_again_without_the_disk),
        TEST(every_stock_team_keeps_its_course_through_reloads),
        TEST(the_first_other_decision_is_found_with_its_lines),
        TEST(later_inputs_apply_unless_they_are_dropped),
        TEST(a_replay_that_cannot_be_played_again_is_refused),
        TEST(a_replacement_goes_by_path_or_by_a_name_that_is_unique),
        TEST(a_reload_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
