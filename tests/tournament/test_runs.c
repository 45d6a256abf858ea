// However a tournament is run, it comes out the same; and what it publishes keeps its secrets.
#include "league.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "replay/replay.h"

static void workers_and_shards_change_nothing(void **state) {
    (void)state;
    make_league();
    expect_status(0, LEAGUE "--db two.db --jobs 2 && " SUMMARY("two.db") " | cmp - expected");
    expect_status(0, "for i in 1 2 3; do " LEAGUE "--db s$i.db --shard $i/3 || exit; done");
    expect_status(1, "wits tournament --db all.db --merge s1.db s3.db");
    assert_contains(err, "these are missing: 2");
    expect_status(1, LEAGUE "--db other.db --shard 2/3 --frags 1 && wits tournament --db all.db "
                            "--merge s1.db other.db s3.db");
    assert_contains(err, "[foreign-shard]");
    expect_status(0, "wits tournament --db all.db --merge s3.db s1.db s2.db && " SUMMARY(
                         "all.db") " | cmp - expected");
}

static void a_run_that_is_killed_at_random_resumes(void **state) {
    (void)state;
    make_league();
    wt_random random = wt_random_make(12, 0);
    for (uint32_t i = 0; i < 12; i++) {
        pid_t run = start_shell("exec " LEAGUE "--db killed.db --jobs 2 > /dev/null", 0, 1, 2);
        usleep(wt_random_below(&random, 10000 + 8000 * i));
        kill(run, SIGKILL);
        waitpid(run, NULL, 0);
    }
    expect_status(0, LEAGUE "--db killed.db && " SUMMARY("killed.db") " | cmp - expected");
}

// The limit on CPU time kills each worker in the day-long match, but spares their parent.
static void a_worker_that_dies_costs_only_its_match(void **state) {
    (void)state;
    expect_status(1, "mkdir in && echo '(' > in/broken.lap && wits list --show "
                     "deathmatch/teams/hard.lap > in/long.lap && ulimit -t 1 && "
                     "wits tournament deathmatch in --staff hard --agents 4 --minutes 1440 "
                     "--frags 0 --seeds 1 --jobs 1 --db a.db --json");
    assert_contains(err, "long against hard, is void: its worker died twice");
    assert_int_equal(json_integer_value(json_object_get(out_json(), "unfinished")), 2);
    assert_contains(out, "broken.lap:1:");
}

// Each stock brain starts with a comment that names it. With NULL there must be none at all.
static void assert_only_source(const char *path, const char *start) {
    wits_runtime *runtime = NULL;
    wt_replay *replay = NULL;
    assert_ok(wits_runtime_create(NULL, &runtime));
    assert_ok(wt_replay_open_file(runtime, path, wits_log_to_stream(stderr), &replay));
    const wits_match_def *setup = &wt_replay_about(replay)->header.setup;
    uint32_t brains = 0;
    for (uint32_t i = 0; i < setup->file_count; i++) {
        if (wits_engine_for_path(setup->files[i].path)) {
            assert_true(start && strncmp(setup->files[i].bytes, start, strlen(start)) == 0);
            brains++;
        }
    }
    assert_int_equal(brains, start != NULL);
    wt_replay_close(replay);
    wits_runtime_destroy(runtime);
}

static void what_is_published_gives_nothing_away(void **state) {
    (void)state;
    make_league();
    expect_status(0, "wits tournament --db one.db --site site --replays 0 && cat site/index.html");
    assert_contains(out, ">&#60;b&#62;</a>");
    expect_status(0, "wits tournament --db one.db --site site --replays 1 --pseudonyms --bundles "
                     "private --losses 1");
    expect_status(1, "grep -E 'by-(easy|default|hard)' site/index.html site/entry-*; ");
    expect_status(0, "wits view site/replay-1.replay --json");
    assert_null(strstr(out, "by-"));
    assert_contains(out, "\"thoughts\": false");
    expect_status(0, "wits why private/by-easy/lost-1.replay --at 0.5 --agent bot || wits why "
                     "private/by-easy/lost-1.replay --at 0.5 --agent bot-2");
    assert_contains(out, "bot.lap");
    expect_status(0, "wits view private/by-easy/lost-1.replay --at 0.5 --json");
    json_t *bodies = json_object_get(out_json(), "bodies");
    assert_true(json_array_size(json_object_get(json_array_get(bodies, 0), "thoughts")) > 0);
    assert_int_equal(json_array_size(json_object_get(json_array_get(bodies, 1), "thoughts")), 0);
    assert_only_source("site/replay-1.replay", NULL);
    assert_only_source("private/by-easy/lost-1.replay", "; easy:");
    expect_status(1, "wits match --from private/by-easy/lost-1.replay");
    expect_status(0,
                  "wits tournament --db one.db --match $(wits tournament --db one.db --list | tail "
                  "-1 | cut -c1-12) --record whole.replay && wits match --from whole.replay");
}

static void compare_calls_only_a_clear_difference(void **state) {
    (void)state;
    expect_status(0, "wits compare easy hard --game deathmatch --seeds 15 --minutes 2 --json");
    assert_string_equal(json_string_value(json_object_get(out_json(), "verdict")), "better");
    expect_status(0, "wits compare easy hard --game deathmatch --seeds 1 --minutes 2");
    assert_contains(out, "too small to call");
    assert_contains(out, "seed 1 on");
    expect_status(0, "wits list --show deathmatch/teams/easy.lap | tee a.lap > b.lap && wits "
                     "compare a.lap b.lap --seeds 2 --minutes 0.2");
    assert_contains(out, "No difference");
}

// Never make this fixture again: every later release must read it as it is.
static void the_first_format_still_opens(void **state) {
    (void)state;
    expect_status(0, "cp '" WITS_SOURCE_DIR
                     "/tests/fixtures/tournament-1.db' old.db && wits tournament --db old.db");
    assert_contains(out, "    1  hard       1956  1549 to 2362  100.0%      8      0      0");
    expect_status(
        1, "echo precious words > notes.db && wits tournament deathmatch easy hard --db notes.db");
    assert_contains(err, "[not-a-database]");
    expect_status(0, "grep precious notes.db");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(workers_and_shards_change_nothing),       TEST(a_run_that_is_killed_at_random_resumes),
        TEST(a_worker_that_dies_costs_only_its_match), TEST(what_is_published_gives_nothing_away),
        TEST(compare_calls_only_a_clear_difference),   TEST(the_first_format_still_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
