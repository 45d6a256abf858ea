// A host with a debug link, and a tab attached to it.
#include <stdlib.h>
#include <unistd.h>
#include <wits/link.h>
#include <wits/wits.h>

#include "client.h"
#include "server/page.h"

#define PLAN "((DC life (drives ((only %s)))))\n"

static struct {
    test_host hooks;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_brain *brain;
    wits_link *link;
    server server;
    int64_t steps;
    int walks;
    int rests;
    int events;
} game;

static wits_result walk(const wits_call *call) {
    (void)call;
    game.walks++;
    return WITS_RUNNING;
}

static wits_result rest(const wits_call *call) {
    (void)call;
    game.rests++;
    return WITS_RUNNING;
}

static void define(const char *name, wits_run_fn *run) {
    wits_action_def action = wits_action_defaults();
    action.name = name;
    action.run = run;
    assert_ok(wits_define_action(game.vocabulary, &action));
}

static void write_plan(const char *action) {
    char text[128];
    snprintf(text, sizeof text, PLAN, action);
    write_file("bot.lap", text);
}

static wits_brain *load(void *context, const char *path, wits_log log) {
    (void)context;
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.vocabulary = game.vocabulary;
    def.log = log;
    wits_brain *brain = NULL;
    wits_brain_load(game.hooks.runtime, &def, &brain);
    return brain;
}

static void reloaded(void *context, wits_brain *old, wits_brain *edited) {
    (void)context;
    assert_ptr_equal(old, game.brain);
    wits_brain_release(old);
    game.brain = wits_brain_retain(edited);
}

static wits_agent add_agent(const char *name) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = game.brain;
    def.name = name;
    wits_agent agent = {0};
    assert_ok(wits_agent_create(game.crowd, &def, &agent));
    return agent;
}

static void play_frame(void) {
    if (wits_link_frame(game.link)) {
        assert_ok(wits_crowd_tick(game.crowd, WITS_MILLISECONDS(20) * game.steps++, NULL));
    }
}

static void play_frames(int count) {
    while (count-- > 0) {
        play_frame();
    }
}

static wits_link_def link_def(void) {
    wits_link_def def = wits_link_defaults();
    def.crowd = game.crowd;
    def.title = "Test";
    def.wait = true;
    def.load = load;
    def.reloaded = reloaded;
    return def;
}

static void start_link(wits_link_def def) {
    assert_ok(wits_link_create(game.hooks.runtime, &def, &game.link));
    game.server = server_at(wits_link_address(game.link), play_frame);
}

// A build without the page, such as one for a sanitizer, warns of that first.
static const char *logged_codes(void) {
    return game.hooks.codes + (wt_page_find("index.html") ? 0 : strlen("no-page "));
}

static json_t *tell(int tab, const char *method, const char *params) {
    return call(&game.server, tab, method, params);
}

static int open_game(void **state) {
    memset(&game, 0, sizeof game);
    int failed = open_desk(state);
    test_host_open(&game.hooks);
    assert_ok(wits_vocabulary_create(game.hooks.runtime, &game.vocabulary));
    assert_ok(wits_crowd_create(game.hooks.runtime, NULL, &game.crowd));
    define("walk", walk);
    define("rest", rest);
    write_plan("walk");
    game.brain = load(NULL, "bot.lap", (wits_log){0});
    add_agent("ann");
    return failed;
}

static int close_game(void **state) {
    wits_link_destroy(game.link);
    wits_crowd_destroy(game.crowd);
    wits_brain_release(game.brain);
    wits_vocabulary_release(game.vocabulary);
    test_host_close(&game.hooks);
    return close_desk(state);
}

static void without_a_link_or_a_tab_the_game_just_runs(void **state) {
    (void)state;
    play_frames(5);
    wits_link_def def = link_def();
    def.wait = false;
    start_link(def);
    play_frames(5);
    wits_link_destroy(game.link);
    game.link = NULL;
    play_frames(5);
    assert_int_equal(game.walks, 15);
}

static void the_studio_holds_steps_and_scrubs_the_world(void **state) {
    (void)state;
    start_link(link_def());
    int tab = open_tab(&game.server, "");
    assert_null(strstr(spelt(at(tell(tab, "hello", "{}"), "methods")), "\"start\""));
    assert_int_equal(game.steps, 0);
    tell(tab, "step", "{'count': 30}");
    play_frames(100);
    assert_int_equal(game.steps, 30);
    json_t *subject = tell(tab, "subject", "{}");
    assert_string_equal(text_at(subject, "title"), "Test");
    assert_string_equal(text_at(subject, "agents.0.name"), "ann");
    assert_string_equal(text_at(subject, "agents.0.brain"), "bot.lap");
    assert_int_equal(number_at(subject, "rate"), 50);
    assert_string_equal(spelt(at(tell(tab, "seek", "{'step': 11}"), "seconds")), "0.2");

    // It plays what is recorded before it lets the world go on.
    tell(tab, "speed", "{'speed': 8}");
    assert_int_equal(number_at(tell(tab, "play", "{}"), "last_step"), 30);
    while (game.steps == 30) {
        play_frame();
    }
    assert_true(number_at(tell(tab, "pause", "{}"), "step") > 30);

    tell(tab, "speed", "{'speed': 0.25}");
    tell(tab, "play", "{}");
    int64_t before = game.steps;
    play_frames(100);
    assert_int_equal(game.steps - before, 25);
    close(tab);
}

static void a_closed_tab_lets_the_world_go(void **state) {
    (void)state;
    start_link(link_def());
    int tab = open_tab(&game.server, "");
    tell(tab, "step", "{'count': 3}");
    play_frames(10);
    tell(tab, "seek", "{'step': 1}");
    close(tab);
    while (game.steps < 50) {
        play_frame();
        usleep(1000);
    }
    tab = open_tab(&game.server, "");
    json_t *now = tell(tab, "state", "{}");
    assert_true(json_is_true(at(now, "playing")));
    assert_int_equal(number_at(now, "step"), number_at(now, "last_step"));
    close(tab);
}

static void a_saved_brain_is_reloaded_unless_it_is_broken(void **state) {
    (void)state;
    start_link(link_def());
    int tab = open_tab(&game.server, "");
    tell(tab, "play", "{}");
    write_plan("wlak");
    json_t *news = await(&game.server, tab, "reloaded");
    assert_string_equal(text_at(news, "path"), "bot.lap");
    assert_true(json_is_false(at(news, "ok")));
    assert_contains(text_at(news, "diagnostics.0.message"), "did you mean 'walk'?");
    assert_string_equal(logged_codes(), "unknown-action@1:26 ");
    assert_int_equal(game.rests, 0);

    write_plan("rest");
    news = await(&game.server, tab, "reloaded");
    assert_true(json_is_true(at(news, "changed")));
    int walks = game.walks;
    int rests = game.rests;
    add_agent("bob");
    play_frames(10);
    assert_int_equal(game.walks, walks);
    assert_int_equal(game.rests, rests + 20);
    close(tab);
}

static void an_edit_cannot_show_what_is_outside(void **state) {
    (void)state;
    write_file("mind.asl", "+!idle.");
    write_file("../outside/sound.asl", "+!secret.");
    write_file("../outside/notes.asl", "the secret is not AgentSpeak");
    wits_brain_release(game.brain);
    game.brain = load(NULL, "mind.asl", (wits_log){0});
    add_agent("bob");
    start_link(link_def());
    int tab = open_tab(&game.server, "");
    const char *const edits[] = {"{ include(\"../outside/sound.asl\") }",
                                 "{ include(\"../outside/notes.asl\") }"};
    for (size_t i = 0; i < WT_COUNT(edits); i++) {
        write_file("mind.asl", edits[i]);
        json_t *outcome = tell(tab, "reload", "{}");
        assert_true(json_is_false(at(outcome, "ok")));
        assert_contains(spelt(outcome), "outside-folder");
        assert_null(strstr(spelt(outcome), "secret"));
    }
    close(tab);
}

static void memory_stays_flat_and_agents_keep_their_places(void **state) {
    (void)state;
    wits_link_def def = link_def();
    def.wait = false;
    def.keep_ticks = 300;
    wits_agent visitor = add_agent(NULL);
    add_agent("bob");
    start_link(def);
    int32_t early_bytes = 0;
    for (int round = 1; round <= 120; round++) {
        play_frames(100);
        assert_ok(wits_agent_destroy(visitor));
        visitor = add_agent(NULL);
        early_bytes = round == 30 ? game.hooks.live_bytes : early_bytes;
    }
    assert_true(game.hooks.live_bytes < early_bytes + early_bytes / 10);
    int tab = open_tab(&game.server, "");
    tell(tab, "pause", "{}");
    json_t *oldest = tell(tab, "seek", "{'step': 0}");
    assert_int_equal(number_at(oldest, "step"), number_at(oldest, "first_step"));
    assert_in_range(number_at(oldest, "last_step") - number_at(oldest, "first_step"), 299, 900);
    assert_in_range(number_at(oldest, "agents"), 3, 20);
    assert_string_equal(text_at(tell(tab, "subject", "{}"), "agents.2.name"), "bob");
    close(tab);
}

static void what_it_saves_opens_as_a_trace(void **state) {
    (void)state;
    start_link(link_def());
    int tab = open_tab(&game.server, "");
    tell(tab, "step", "{'count': 51}");
    play_frames(60);
    tell(tab, "save", "{'path': 'game.trace'}");
    close(tab);
    json_t *opened = ask("open", "{'path': 'game.trace'}");
    assert_int_equal(number_at(opened, "first_step"), 1);
    assert_int_equal(number_at(opened, "last_step"), 51);
    json_t *subject = ask("subject", "{}");
    assert_string_equal(text_at(subject, "kind"), "trace");
    assert_true(json_is_null(at(subject, "scene")));
    assert_string_equal(spelt(at(ask("frame", "{'step': 26}"), "seconds")), "0.5");
    assert_string_equal(text_at(ask("step", "{'count': 99}"), "stopped.reason"), "end");
    assert_contains(spelt(ask("console", "{'line': 'tasks ann'}")), "walk");
}

static void count_event(void *context, const wits_trace_event *event) {
    (void)context;
    game.events += event->kind == WITS_TRACE_END;
}

static void the_hosts_own_tracer_goes_on(void **state) {
    (void)state;
    wits_link_def def = link_def();
    def.wait = false;
    def.tracer.record = count_event;
    start_link(def);
    play_frames(4);
    wits_link_destroy(game.link);
    game.link = NULL;
    play_frames(3);
    assert_int_equal(game.events, 7);
}

static void a_link_that_cannot_start_says_why(void **state) {
    (void)state;
    start_link(link_def());
    wits_link *second = NULL;
    wits_link_def def = link_def();
    def.port = game.server.port;
    assert_int_equal(wits_link_create(game.hooks.runtime, &def, &second), WITS_ERROR_FILE);
    def.folder = "nowhere";
    assert_int_equal(wits_link_create(game.hooks.runtime, &def, &second), WITS_ERROR_NOT_FOUND);
    assert_string_equal(logged_codes(), "port-taken folder-not-found ");
    assert_int_equal(wits_link_create(game.hooks.runtime, NULL, &second), WITS_ERROR_ARGUMENT);
    assert_null(second);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

// Like a host's own allocator, it gives blocks that free() cannot take.
static void *take_for_jansson(size_t size) {
    max_align_t *header = malloc(sizeof *header + size);
    return header ? header + 1 : NULL;
}

static void give_back_for_jansson(void *block) {
    free(block ? (max_align_t *)block - 1 : NULL);
}

int main(void) {
    json_set_alloc_funcs(take_for_jansson, give_back_for_jansson);
    const struct CMUnitTest tests[] = {
        GAME_TEST(without_a_link_or_a_tab_the_game_just_runs),
        GAME_TEST(the_studio_holds_steps_and_scrubs_the_world),
        GAME_TEST(a_closed_tab_lets_the_world_go),
        GAME_TEST(a_saved_brain_is_reloaded_unless_it_is_broken),
        GAME_TEST(an_edit_cannot_show_what_is_outside),
        GAME_TEST(memory_stays_flat_and_agents_keep_their_places),
        GAME_TEST(what_it_saves_opens_as_a_trace),
        GAME_TEST(the_hosts_own_tracer_goes_on),
        GAME_TEST(a_link_that_cannot_start_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
