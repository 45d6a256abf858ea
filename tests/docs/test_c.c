// Gives each C sample of the manual the game that it speaks of, runs it, and checks what it did.
#include <stdio.h>
#include <stdlib.h>
#include <wits/arena.h>
#include <wits/edit.h>
#include <wits/nav.h>
#include <wits/planner.h>
#include <wits/wits.h>

#include "base/buffer.h"
#include "support/support.h"

#define PLAN(action) "((DC life (drives ((attack " action ")))))"

static test_host host;
static wits_runtime *runtime;
static wits_vocabulary *vocabulary;
static wits_brain *brain;
static wits_crowd *crowd;
static wits_agent agent;
static char story_storage[1024];
static wt_buffer story;

static int open_game(void **state) {
    (void)state;
    test_host_open(&host);
    runtime = host.runtime;
    story = wt_buffer_in(story_storage, sizeof story_storage);
    brain = NULL;
    return wits_vocabulary_create(runtime, &vocabulary) || wits_crowd_create(runtime, NULL, &crowd);
}

static int close_game(void **state) {
    (void)state;
    wits_crowd_destroy(crowd);
    wits_brain_release(brain);
    wits_vocabulary_release(vocabulary);
    test_host_close(&host);
    return 0;
}

static wits_brain_def source(const char *path, const char *text) {
    wits_brain_def def = wits_brain_defaults();
    test_host_file(&host, path, text);
    def.path = path;
    def.vocabulary = vocabulary;
    return def;
}

static void cast(wits_brain_def def) {
    wits_agent_def part = wits_agent_defaults();
    assert_ok(wits_brain_load(runtime, &def, &brain));
    part.brain = brain;
    part.name = "ann";
    assert_ok(wits_agent_create(crowd, &part, &agent));
}

static const char *facts(void) {
    wt_buffer_clear(&story);
    for (wits_cursor cursor = {0}; wits_agent_query(agent, wits_any(), &cursor);) {
        wits_value_print(cursor.fact, wt_buffer_sink(&story));
        wt_buffer_add_string(&story, " ");
    }
    return wt_buffer_text(&story);
}

#define TELL(...) wt_buffer_printf(&story, __VA_ARGS__)
#define assert_story(text) assert_string_equal(wt_buffer_text(&story), text)

static void begin_journey(const wits_call *call) {
    TELL("%g %s ", call->args[0].as.number, call->args[1].as.text);
}

static wits_result go_on(const wits_call *call) {
    (void)call;
    TELL("on ");
    return WITS_RUNNING_ONCE;
}

static void stand_still(const wits_call *call, wits_stop_reason reason) {
    (void)call;
    TELL("%s", wits_stop_reason_text(reason));
}

static void an_action_with_parameters(void **state) {
    (void)state;
#include <manual/embedding/vocabulary.h>
    cast(source("a.lap", PLAN("travel($distance=3, $gait='RUN)")));
    assert_ok(wits_crowd_tick(crowd, 0, NULL));
    assert_story("3 run on finished");
}

static void restarting_what_ended(void **state) {
    (void)state;
    cast(source("a.puml", "@startuml\n[*] --> A\nA --> [*]\n@enduml"));
    for (int game_ms = 0; game_ms < 2; game_ms++) {
#include <manual/embedding/ticking.h>
        assert_int_equal(report->ended_count, 1);
    }
}

typedef struct thing {
    double x;
    double y;
} thing;

static wits_value health(const wits_call *call) {
    (void)call;
    return wits_number(80);
}

static wits_value is_hungry(const wits_call *call) {
    (void)call;
    return wits_boolean(true);
}

#include <manual/embedding/perception-top.h>

static void facts_and_percepts(void **state) {
    (void)state;
    cast(source("a.asl", ""));
    {
#define aim_at(entity) TELL("%u", (unsigned)(entity))
#include <manual/embedding/facts.h>
        assert_story("7");
    }
    thing orc = {12, 38};
    thing apple = {0, 0};
#include <manual/embedding/perception.h>
    assert_contains(facts(), "health(80) hungry enemy(#7) at(#7,10,40) at(apple,0,0) ");
    double x1 = 1, y1 = 2, x2 = 3, y2 = 4;
#include <manual/embedding/perception-2.h>
    assert_contains(facts(), "location(#1,1,2) location(#2,3,4) ");
}

#define console_add(game, name, text) TELL("%s: %s ", name, text)
#define find_brain(game, path) (*(wits_brain **)(game))
#define new_character(game, name) NULL
#include <manual/embedding/services-top.h>

static void services(void **state) {
    (void)state;
    void *game = &brain;
#include <manual/embedding/services.h>
    wits_crowd_destroy(crowd);
    assert_ok(wits_crowd_create(runtime, &def, &crowd));
    cast(source("a.asl", "!go. +!go : .my_name(ann) <- .create_agent(bob, \"a.asl\").\n"
                         "+!go <- .print(hello)."));
    assert_ok(wits_crowd_tick(crowd, 0, NULL));
    assert_ok(wits_crowd_tick(crowd, 1, NULL));
    assert_story("bob: hello ");
}

static uint64_t id_in_this_level(void *context, uint64_t saved) {
    (void)context;
    return saved + 100;
}

static void saving(void **state) {
    (void)state;
    cast(source("a.asl", ""));
    wits_value foe = wits_entity(7);
    assert_ok(wits_agent_set_percepts(agent, "foe", 1, &foe, 1));
#include <manual/embedding/snapshots.h>
    free(bytes);
    assert_string_equal(facts(), "foe(#107) ");
}

static void reloading_and_calling(void **state) {
    (void)state;
    assert_ok(wits_add_action(vocabulary, "walk", "", go_on));
    cast(source("a.asl", ""));
    test_host_file(&host, "errand.lap", PLAN("walk"));
    wits_brain_def def = source("a.asl", "!go. +!go <- errand.");
#include <manual/mixing/finding-a-brain.h>

#include <manual/embedding/reloading.h>
    assert_ok(wits_crowd_tick(crowd, 0, NULL));
    assert_story("on ");
}

static void agentspeak_in_a_game(void **state) {
    (void)state;
    cast(source("a.asl", ""));
    struct {
        int health;
    } guard[] = {{55}};
    wits_run_fn *walk_round = go_on;
#include <manual/agentspeak/hosting.h>
    assert_string_equal(wits_vocabulary_word(vocabulary, 0)->name, "WalkRound");
    assert_string_equal(facts(), "health(55) ");
    wits_vocabulary_release(vocabulary);
}

static void a_match(void **state) {
    (void)state;
    test_host_file(&host, "bots/mine.lap", PLAN("DoNothing"));
#define printf TELL
#include <manual/arena/the-arena.h>
#undef printf
    assert_story("the first team scored 0\n");
}

static void reloading_in_a_match(void **state) {
    (void)state;
    const char *text = PLAN("Jump");
    test_host_file(&host, "bot.lap", PLAN("DoNothing"));
    wits_match_def setup = wits_match_defaults();
    setup.game = "deathmatch";
    setup.teams = (const wits_team_def[]){{"bot.lap", 0}, {"easy", 0}};
    setup.team_count = 2;
    wits_match *match = NULL;
    assert_ok(wits_match_create(runtime, &setup, &match));
#include <manual/editing/reloading-a-match-from-c.h>
    assert_ok(status);
    assert_int_equal(wits_match_setup(match)->reload_count, 1);
    wits_match_destroy(match);
}

static void a_path(void **state) {
    (void)state;
    test_host_file(&host, "yard.map",
                   "type octile\nheight 5\nwidth 8\nmap\n"
                   "........\n........\n....@...\n....@...\n....@...\n");
#define follow(cells, count) TELL("to %d,%d", (cells)[(count)-1].x, (cells)[(count)-1].y)
#include <manual/navigation/in-a-game.h>
    assert_story("to 7,4");
}

static void a_model_and_a_quick_search(void **unused) {
    (void)unused;
    wits_domain *domain = NULL;
    wits_problem *problem = NULL;
    uint64_t hall_id = 9;
    uint32_t hall = 0;
#include <manual/planner/building-a-model.h>
    uint32_t road[] = {hall, 0};
    assert_ok(wits_problem_add_object(problem, "yard", wits_domain_find_type(domain, "place"), 0,
                                      &road[1]));
    assert_ok(wits_problem_add_fact(problem, wits_domain_find_predicate(domain, "adjacent"), road));
    wits_task_def grounding = wits_task_defaults();
    grounding.reusable = true;
    wits_task *task = NULL;
    assert_ok(wits_task_create(problem, &grounding, &task));
    const uint64_t *state = wits_task_start(task);
    uint32_t there = wits_task_find_atom(task, wits_domain_find_predicate(domain, "at"), &road[1]);
    wits_literal goal[] = {wits_literal_make(there, false)};
    uint32_t goal_count = 1;
    wits_search_outcome outcome = WITS_SEARCH_PAUSED;
    wits_plan plan = {0};
#include <manual/planner/searching-within-a-frame.h>
    assert_int_equal(outcome, WITS_SEARCH_FOUND);
    wits_instance_print(problem, wits_task_action(task, plan.actions[0]), wt_buffer_sink(&story));
    assert_story("(move hall yard)");
    wits_task_destroy(task);
    wits_problem_destroy(problem);
    wits_domain_destroy(domain);
}

static void a_visual_edit(void **state) {
    (void)state;
    test_host_file(&host, "bot.lap", PLAN("Jump"));
#define save(bytes, size) wt_buffer_add(&story, bytes, size)
#include <manual/visual-edits/visual-edits.h>
    assert_contains(wt_buffer_text(&story), "(heal (trigger ((Health 30 <))) Flee)");
}

struct game {
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
};

#include <manual/debug-link/add-it-to-a-game-top.h>

#include <manual/debug-link/reloading-top.h>

static void the_debug_link(void **state) {
    (void)state;
    test_host_file(&host, "a.asl", "");
    brain = load(&(struct game){runtime, vocabulary}, "a.asl", (wits_log){0});
    assert_non_null(brain);
    bool debugging = true;
    int running = 3;
    wits_time now = 0;
    wits_time frame_time = 10;
#define puts(address) TELL("%.17s", address)
#define move_the_world() ((void)0)
#define draw() running--
#include <manual/debug-link/add-it-to-a-game.h>
    assert_int_equal(now, 30);
    assert_story(strstr(host.log, "civetweb") ? "" : "http://127.0.0.1:");
}

static void recorders(void **state) {
    (void)state;
    assert_ok(wits_runtime_create(NULL, &runtime)); // One that writes to the disk.
#include <manual/why/recording-your-own-game.h>
    assert_ok(written);
    // The sample has no ticks, and such a recording leaves no file.
    assert_int_not_equal(remove("game.trace"), 0);
    assert_int_not_equal(remove("game.trace.partial"), 0);

    assert_ok(wits_crowd_create(runtime, NULL, &crowd));
#include <manual/why/recording-your-own-game-2.h>
    wits_crowd_destroy(crowd);
    crowd = NULL;
    wits_recorder_destroy(recorder);
    wits_runtime_destroy(runtime);
    assert_int_equal(remove("bug.trace"), 0);
}

#define SAMPLE(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE(an_action_with_parameters),
        SAMPLE(restarting_what_ended),
        SAMPLE(facts_and_percepts),
        SAMPLE(services),
        SAMPLE(saving),
        SAMPLE(reloading_and_calling),
        SAMPLE(agentspeak_in_a_game),
        SAMPLE(a_match),
        SAMPLE(reloading_in_a_match),
        SAMPLE(a_path),
        SAMPLE(a_model_and_a_quick_search),
        SAMPLE(a_visual_edit),
        SAMPLE(the_debug_link),
        SAMPLE(recorders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
