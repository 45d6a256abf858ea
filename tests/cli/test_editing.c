// Forks from the command line, and runs that follow their files.
#include "program.h"

#include <stdio.h>

#include "replay/recorder.h"

#define PLAN(drives) "((DC life (drives\n" drives ")))\n"
#define ROAM "  ((roam RunRandomly))"
#define HOP "  ((hop Jump))\n"

static void record_roamer(void) {
    write_file("bot.lap", PLAN(ROAM));
    expect_status(0, "wits match deathmatch bot.lap easy --minutes 0.2 --no-thoughts "
                     "--record a.replay --json > a.json");
}

static json_t *fork_field(const char *name) {
    return json_object_get(json_object_get(out_json(), "fork"), name);
}

#define SAME_HASH(a, b)                                                                            \
    "grep -o '\"hash\": *\"[0-9a-f]*' " a " > one && grep -o '\"hash\": *\"[0-9a-f]*' " b          \
    " > two && cmp one two"

static void a_fork_plays_the_recorded_brains_whatever_is_on_the_disk(void **state) {
    (void)state;
    record_roamer();
    write_file("bot.lap", "broken");
    expect_status(0, "wits match --from a.replay --at 5 --threads 2 --json | tee b.json");
    assert_true(json_is_null(fork_field("difference")));
    assert_int_equal(json_integer_value(fork_field("step")), 150);
    expect_status(0, SAME_HASH("a.json", "b.json"));
    expect_status(0, "wits match --from a.replay --at 12");
    assert_contains(out, "at 12.00 s, with the recorded brains\nno decision differs\n");
}

static void an_edited_fork_reports_its_first_decision_and_can_be_forked_itself(void **state) {
    (void)state;
    record_roamer();
    write_file("bot.lap", PLAN(HOP ROAM));
    expect_status(0, "wits match --from a.replay --at 5 --edited");
    assert_contains(out, "forked from a.replay at 5.00 s, with bot.lap\n"
                         "the first decision that differs is at 5.04 s, by bot\n"
                         "  then  RunRandomly   bot.lap:2\n"
                         "  now   Jump          bot.lap:2\n");
    expect_status(0, "mv bot.lap v2.lap && "
                     "wits match --from a.replay --at 5 bot.lap=v2.lap --record b.replay --json "
                     "| tee b.json");
    json_t *now = json_object_get(fork_field("difference"), "now");
    assert_string_equal(json_string_value(json_object_get(now, "action")), "Jump");
    assert_string_equal(json_string_value(json_object_get(now, "file")), "v2.lap");
    expect_status(1, SAME_HASH("a.json", "b.json"));
    expect_status(0, "rm v2.lap && wits match --from b.replay --at 2 --json > c.json && " SAME_HASH(
                         "b.json", "c.json"));
    expect_status(0, "wits view b.replay --at 5.04 --json");
    assert_contains(out, "reloaded bot.lap");
    assert_contains(out, "life/hop");
    expect_status(0, "wits why b.replay --agent bot --at 5");
    assert_contains(out, "drive 'roam'");
    expect_status(0, "wits why b.replay --agent bot --at 5.04");
    assert_contains(out, "drive 'hop'");

    write_file("bot.lap", PLAN(ROAM));
    expect_status(0, "wits match --from b.replay --at 2 bot.lap --json | tee d.json");
    assert_contains(err, "[nothing-edited]");
    assert_contains(err, "[reloads-dropped]");
    expect_status(0, SAME_HASH("a.json", "d.json"));
}

static void a_troop_can_take_up_the_library_in_the_middle_of_a_match(void **state) {
    (void)state;
    write_file("troop.asl", "idle.\n");
    expect_status(0, "wits match ctf troop.asl default --minutes 0.3 --record a.replay");
    write_file("troop.asl", "{ include(\"jgomas.asl\") }\n");
    expect_status(0, "wits match --from a.replay --at 2 --edited --json");
    assert_int_equal(json_array_size(fork_field("edited")), 1);
    json_t *team = json_array_get(json_object_get(out_json(), "teams"), 0);
    json_t *troop = json_array_get(json_object_get(team, "agents"), 0);
    assert_true(json_number_value(json_object_get(troop, "distance")) > 0);
}

static void mistakes_in_a_fork_are_explained_and_record_nothing(void **state) {
    (void)state;
    record_roamer();
    write_file("bot.lap", PLAN("  ((roam RunRandom))"));
    expect_status(1, "wits match --from a.replay --at 5 bot.lap --record b.replay");
    assert_contains(err, "bot.lap:2:10: error: unknown action 'RunRandom'");
    expect_status(1, "ls b.replay* || exit 1");
    expect_status(1, "wits match --from a.replay --at 13");
    assert_contains(err, "[past-the-end]");
    expect_status(1, "wits match --from a.replay other.lap");
    assert_contains(err, "with one of: bot.lap, builtin:deathmatch/teams/easy.lap");
    expect_status(1, "wits match --from a.replay bot.lap=absent.lap");
    assert_contains(err, "absent.lap: error: there is no such file");
    expect_status(1, "wits match --from a.replay --at 5 --input 'at 2 control 1'");
    assert_contains(err, "this time has passed");
    expect_status(1, "wits match --from bot.lap");
    expect_status(2, "wits match --from a.replay --seed 4");
    expect_status(2, "wits match deathmatch default default --from a.replay");
    expect_status(2, "wits match deathmatch default default --at 4");
    expect_status(2, "wits match --from a.replay --statistics result.txt");
}

static bool write_to_file(void *context, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, context) == size;
}

// A second of a match, as a release whose rules have the next version would record it.
static void record_under_other_rules(const char *path) {
    static const wits_team_def teams[] = {{"default", 0}, {"easy", 0}};
    wits_match_def def = wits_match_defaults();
    def.game = "deathmatch";
    def.teams = teams;
    def.team_count = 2;
    def.minutes = 1.0 / 60;
    FILE *file = fopen(path, "wb");
    wits_runtime *runtime = NULL;
    wt_recorder *recorder = NULL;
    wits_match *match = NULL;
    assert_non_null(file);
    assert_ok(wits_runtime_create(NULL, &runtime));
    assert_ok(wt_recorder_create(runtime, (wits_sink){write_to_file, file}, &recorder));
    wt_recorder_attach(recorder, &def);
    assert_ok(wits_match_create(runtime, &def, &match));
    wits_scene scene = *wits_match_scene(match);
    wits_game game = *scene.game;
    game.rules_version++;
    scene.game = &game;
    assert_ok(wt_recorder_begin(recorder, wits_match_setup(match), &scene));
    for (bool is_over = false; !is_over; assert_ok(wits_match_step(match))) {
        const wits_frame *frame = NULL;
        assert_ok(wits_match_frame(match, &frame));
        assert_ok(wt_recorder_add(recorder, frame, wits_match_standing(match)));
        is_over = wits_match_finished(match);
    }
    assert_ok(wt_recorder_finish(recorder, wits_match_standing(match)));
    wt_recorder_detach(recorder);
    wits_match_destroy(match);
    wt_recorder_destroy(recorder);
    wits_runtime_destroy(runtime);
    assert_int_equal(fclose(file), 0);
}

static void a_replay_from_other_rules_is_shown_and_explained_but_not_played(void **state) {
    (void)state;
    record_under_other_rules("a.replay");
    expect_status(1, "wits match --from a.replay --at 0.5 --record b.replay");
    assert_contains(err, "[other-rules]");
    assert_contains(err, "wits view");
    expect_status(1, "wits why a.replay --agent easy --save-test b.test");
    assert_contains(err, "[other-rules]");
    expect_status(0, "ls");
    assert_null(strstr(out, "b.replay"));
    assert_null(strstr(out, "b.test"));
    expect_status(0, "wits view a.replay --at 0.5");
    assert_contains(out, "easy");
    expect_status(0, "wits why a.replay --agent easy --at 0.5");
    assert_contains(out, "easy.lap:");
}

// The shell waits for what the run says, however long that takes.
#define AWAIT(text, file)                                                                          \
    "until grep -q '" text "' " file "; do kill -0 $! || exit 9; sleep 0.05; done; "

static void a_run_in_real_time_follows_its_included_files(void **state) {
    (void)state;
    write_file("main.asl", "{ include(\"part.asl\") }\n!go.\n"
                           "+!go <- +count(7); .print(ready); .wait(200000).\n");
    write_file("part.asl", "// Nothing yet.\n");
    write_file("broken", "+!tell <- .print(.\n");
    write_file("mended", "!tell.\n+!tell : count(N) <- .print(kept, N); .stopMAS(0, 5).\n");
    expect_status(
        5, "touch said errors; wits run main.asl --real-time > said 2> errors & " //
        AWAIT("ready", "said") "cp broken part.asl; "                             //
        AWAIT("edit-refused", "errors") "mv mended part.asl; "                    //
                                        "wait $!; status=$?; cat said errors; exit $status");
    assert_contains(out, "[main] ready\n[main] kept7\n");
    assert_contains(out, "part.asl:1:");
    assert_contains(out, "main.asl: note: its agents go on with the edited brain");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_fork_plays_the_recorded_brains_whatever_is_on_the_disk),
        TEST(an_edited_fork_reports_its_first_decision_and_can_be_forked_itself),
        TEST(a_replay_from_other_rules_is_shown_and_explained_but_not_played),
        TEST(a_troop_can_take_up_the_library_in_the_middle_of_a_match),
        TEST(mistakes_in_a_fork_are_explained_and_record_nothing),
        TEST(a_run_in_real_time_follows_its_included_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
