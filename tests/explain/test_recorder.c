// A host's recorder and its files, and how little of a long replay an answer needs.
#include <stdio.h>

#include "../replay/recording.h"
#include "base/files.h"
#include "base/random.h"
#include "brains.h"
#include "game.h"

static bool read_buffer(void *buffer, uint64_t offset, void *bytes, size_t size) {
    memcpy(bytes, ((const wt_buffer *)buffer)->bytes + offset, size);
    return true;
}

static wits_status open_bytes(game *self, wt_buffer *bytes, wt_recording **recording) {
    return wt_recording_open(self->host.runtime, (wt_storage){read_buffer, bytes, bytes->size},
                             "t.trace", self->host.runtime->log, recording);
}

static void anger(game *self) {
    game_add(self, "bot1", "bot.puml", CHART);
    game_tick(self, 4);
    assert_ok(wits_agent_post(self->agent, wits_atom("insult"), 0));
    game_assert(self, "grudge", "bob");
    game_tick(self, 1);
}

static void a_flight_recorder_is_bounded_and_explains_what_began_before_its_window(void **state) {
    game *self = *state;
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = 50;
    game_record(self, def);
    anger(self);
    wits_agent_def visitor = wits_agent_defaults();
    visitor.brain = game_load(self, "bot.lap", PLAN);
    visitor.user = self;
    int32_t settled = 0;
    for (int round = 0; round < 40; round++) {
        self->health = 60 + round % 2;
        assert_ok(wits_agent_create(self->crowd, &visitor, &self->agent));
        game_tick(self, 1);
        assert_ok(wits_agent_destroy(self->agent));
        game_tick(self, 49);
        settled = round == 9 ? self->host.live_bytes : settled;
    }
    assert_true(self->host.live_bytes < settled + 4096);
    wits_brain_release(visitor.brain);
    wt_buffer dump = wt_buffer_make(&self->host.allocator);
    wt_recording *recording = NULL;
    assert_ok(wits_recorder_dump_to(self->recorder, wt_buffer_sink(&dump)));
    assert_ok(open_bytes(self, &dump, &recording));
    wt_recording_info info = wt_recording_about(recording);
    assert_int_equal(info.last_step, 2005);
    assert_in_range(info.last_step - info.first_step + 1, 50, 100);
    assert_in_range(info.agent_count, 2, 3);
    assert_contains(game_ask_in(self, recording, "bot1", info.first_time, NULL),
                    "taken at 0.5 s, on the event 'insult': 'Health > 50' holds, as Health is 100");
    wt_recording_close(recording);
    wt_buffer_free(&dump);
}

static const char *list(wt_thoughts thoughts, uint32_t kind, char *storage, size_t size) {
    wt_buffer text = wt_buffer_in(storage, size);
    for (uint32_t i = 0; i < thoughts.count; i++) {
        if (thoughts.items[i].kind == kind) {
            wits_value_print(thoughts.items[i].value, wt_buffer_sink(&text));
            wt_buffer_add_string(&text, " ");
        }
    }
    return wt_buffer_text(&text);
}

enum {
    TICKS = 1900,
    LONGEST_LIST = 200
};

// Changes facts at random, and writes down what the agent really has after each tick.
static void play_with_facts(game *self, char (*held)[LONGEST_LIST]) {
    static const char *const things[] = {"a", "b", "c", "d",
                                         "a-much-longer-name-than-the-rest-of-them"};
    wt_random random = wt_random_make(9, 0);
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        for (uint32_t left = wt_random_below(&random, 3); left > 0; left--) {
            wits_value fact = wits_atom(things[wt_random_below(&random, WT_COUNT(things))]);
            uint32_t change = wt_random_below(&random, 3);
            if (change == 0) {
                wits_agent_retract(self->agent, fact);
            } else {
                assert_ok((change == 1 ? wits_agent_assert : wits_agent_assert_first)(
                    self->agent, fact, WITS_SOURCE_PERCEPT));
            }
        }
        self->health = 31 + tick;
        game_tick(self, 1);
        wt_buffer text = wt_buffer_in(held[tick], LONGEST_LIST);
        for (wits_cursor cursor = {0};
             wits_agent_query(self->agent, wits_any(), &cursor) && !cursor.shared;) {
            wt_buffer_printf(&text, "%s ", cursor.fact.as.text);
        }
        wt_buffer_text(&text);
    }
}

static void any_moment_has_its_facts_mail_and_senses_live_or_from_a_file(void **state) {
    game *self = *state;
    static char held[TICKS + 1][LONGEST_LIST];
    wt_buffer file = wt_buffer_make(&self->host.allocator);
    wits_recorder_def def = wits_recorder_defaults();
    def.sink = wt_buffer_sink(&file);
    def.keep_ticks = WITS_NONE;
    game_record(self, def);
    game_add(self, "bot1", "bot.lap", PLAN);
    assert_ok(wits_crowd_assert(self->crowd, wits_atom("night")));
    assert_ok(wits_agent_post(self->agent, wits_atom("dusk"), 0));
    play_with_facts(self, held);
    wt_recording *recordings[2] = {0};
    assert_ok(wt_recording_open_live(self->recorder, &recordings[0]));
    assert_int_equal(wt_recording_about(recordings[0]).last_step, TICKS);
    assert_ok(wits_recorder_finish(self->recorder));
    assert_ok(open_bytes(self, &file, &recordings[1]));
    wt_random random = wt_random_make(4, 0);
    for (uint32_t round = 0; round < 400; round++) {
        uint32_t tick = 1 + wt_random_below(&random, TICKS);
        char text[LONGEST_LIST];
        char senses[LONGEST_LIST];
        wt_moment moment;
        assert_ok(wt_recording_moment(recordings[round % 2], 0, wt_at_step(tick), &moment));
        assert_int_equal(moment.turn_time, WITS_MILLISECONDS(100) * tick);
        assert_string_equal(list(moment.facts, WITS_TRACE_STATE, text, sizeof text), held[tick]);
        assert_string_equal(list(moment.shared, WITS_TRACE_STATE, text, sizeof text), "night ");
        assert_string_equal(list(moment.mail, WITS_TRACE_STATE, text, sizeof text),
                            "mail(dusk,nil,nil) ");
        snprintf(senses, sizeof senses, "answer(Health,[],%u) answer(enemy,[],false) ",
                 (unsigned)(31 + tick));
        assert_string_equal(list(moment.turn, WITS_TRACE_SENSE, text, sizeof text), senses);
    }
    wt_recording_close(recordings[0]);
    wt_recording_close(recordings[1]);
    wt_buffer_free(&file);
}

static void a_name_can_pass_to_another_agent_and_a_brain_be_reloaded(void **state) {
    game *self = *state;
    game_add(self, "bot1", "bot.puml", CHART);
    game_tick(self, 400);
    assert_ok(wits_agent_destroy(self->agent));
    game_add(self, "bot1", "bot.lap", PLAN);
    game_tick(self, 400);
    wits_brain *edited = game_load(self, "bot.lap", "((SDC life (drives\n((rob take)))))");
    assert_ok(wits_agent_reload(self->agent, edited, NULL));
    wits_brain_release(edited);
    game_tick(self, 1);
    wt_recording *live = NULL;
    assert_ok(wt_recording_open_live(self->recorder, &live));
    assert_contains(game_ask_in(self, live, "bot1", WITS_SECONDS(40), NULL),
                    "state 'Calm' is active");
    assert_contains(game_ask_in(self, live, "bot1", WITS_SECONDS(79), NULL),
                    "'roam' fired bot.lap:4");
    assert_contains(game_ask_in(self, live, "bot1", self->now, NULL), "'rob' fired bot.lap:2");
    wt_recording_close(live);
}

// Gives whether it was refused.
static bool ask_of_mangled(game *self, const wt_chunk_reader *sound, wt_random *random) {
    wt_buffer forged = wt_buffer_make(&self->host.allocator);
    wt_buffer contents = wt_buffer_make(&self->host.allocator);
    wt_chunk_writer writer = {
        .allocator = &self->host.allocator, .sink = wt_buffer_sink(&forged), .level = 1};
    uint32_t victim = wt_random_below(random, sound->chunks.count);
    for (uint32_t i = 0; i < sound->chunks.count; i++) {
        assert_ok(wt_chunk_read(sound, &sound->chunks.items[i], &contents));
        if (i == victim) {
            contents.bytes[wt_random_below(random, (uint32_t)contents.size)] =
                (char)wt_random_below(random, 12);
        }
        assert_ok(wt_chunk_write(&writer, sound->chunks.items[i], &contents));
    }
    wt_recording *recording = NULL;
    wits_status status = open_bytes(self, &forged, &recording);
    for (uint32_t agent = 0; agent < 3 && status == WITS_OK; agent++) {
        wt_moment moment;
        wt_answer answer = wt_answer_make(&self->host.allocator);
        status = wt_recording_moment(recording, agent, wt_at_time(self->now), &moment);
        status = status == WITS_OK ? wt_why(&moment, &answer) : status;
        status = status == WITS_OK ? wt_why_not(&moment, "attack", &answer) : status;
        wt_answer_free(&answer);
    }
    assert_true(status == WITS_OK || status == WITS_ERROR_INPUT || status == WITS_ERROR_NOT_FOUND);
    assert_int_equal(status == WITS_ERROR_INPUT,
                     strstr(self->host.codes, "replay-damaged") != NULL);
    test_host_clear_log(&self->host);
    wt_recording_close(recording);
    WT_FREE_ARRAY(&self->host.allocator, &writer.chunks);
    wt_buffer_free(&contents);
    wt_buffer_free(&forged);
    return status == WITS_ERROR_INPUT;
}

static void nonsense_in_a_trace_is_answered_or_refused(void **state) {
    game *self = *state;
    anger(self);
    game_add(self, "bot2", "bot.asl", AGENT_SPEAK);
    game_assert(self, "post", "gate");
    test_host_file(&self->host, "war.pddl", DOMAIN);
    game_add(self, "bot3", "bot.goap", PLANNER);
    game_tick(self, 5);
    wt_buffer dump = wt_buffer_make(&self->host.allocator);
    assert_ok(wits_recorder_dump_to(self->recorder, wt_buffer_sink(&dump)));
    wt_chunk_reader sound = {.allocator = &self->host.allocator,
                             .storage = {read_buffer, &dump, dump.size}};
    assert_ok(wt_chunk_list_all(&sound));
    wt_random random = wt_random_make(7, 0);
    uint32_t refused = 0;
    for (int round = 0; round < 1500; round++) {
        refused += ask_of_mangled(self, &sound, &random);
    }
    assert_in_range(refused, 100, 1400);
    WT_FREE_ARRAY(&self->host.allocator, &sound.chunks);
    wt_buffer_free(&dump);
}

static uint32_t last_step_in(game *self, const char *path) {
    wt_recording *recording = NULL;
    assert_ok(wt_recording_open_file(self->host.runtime, path, (wits_log){0}, &recording));
    uint32_t step = wt_recording_about(recording).last_step;
    wt_recording_close(recording);
    return step;
}

static int64_t size_of(const char *path) {
    FILE *file = fopen(path, "rb");
    int64_t size = file ? wt_file_size(file) : -1;
    assert_true(!file || fclose(file) == 0);
    return size;
}

static void a_file_is_read_after_a_crash_and_replaces_only_a_recording(void **state) {
    game *self = *state;
    wits_recorder_def def = wits_recorder_defaults();
    def.path = "explain.trace";
    FILE *earlier = fopen(def.path, "wb");
    assert_true(earlier && fputs(WT_REPLAY_SIGNATURE, earlier) >= 0 && fclose(earlier) == 0);
    game_record(self, def);
    anger(self);
    game_tick(self, 400);
    assert_int_equal(last_step_in(self, "explain.trace.partial"), 300);
    assert_int_equal(size_of(def.path), strlen(WT_REPLAY_SIGNATURE));
    assert_ok(wits_recorder_finish(self->recorder));
    assert_int_equal(last_step_in(self, def.path), wits_recorder_ticks(self->recorder));
    assert_int_equal(size_of("explain.trace.partial"), -1);

    FILE *work = fopen(def.path, "wb");
    assert_non_null(work);
    fputs(PLAN, work);
    fclose(work);
    wits_recorder *refused = NULL;
    assert_int_equal(wits_recorder_create(self->host.runtime, &def, &refused), WITS_ERROR_FILE);
    assert_int_equal(wits_recorder_dump(self->recorder, def.path), WITS_ERROR_FILE);
    assert_int_equal(remove(def.path), 0);
    def.path = "no such folder/game.trace";
    assert_int_equal(wits_recorder_create(self->host.runtime, &def, &refused), WITS_ERROR_FILE);
    assert_string_equal(self->host.codes, "file-exists file-exists file-unwritable ");
}

static size_t thought_chunks_read;
static wt_chunk_list listed;

// A chunk is decoded only if what follows its head is read.
static bool read_counting(void *buffer, uint64_t offset, void *bytes, size_t size) {
    for (uint32_t i = 0; i + 1 < listed.count; i++) {
        if (offset > listed.items[i].offset && offset < listed.items[i + 1].offset) {
            assert_int_not_equal(listed.items[i].kind, WT_CHUNK_FRAMES);
            thought_chunks_read += listed.items[i].kind == WT_CHUNK_THOUGHTS;
        }
    }
    return read_buffer(buffer, offset, bytes, size);
}

static void why_on_a_ten_minute_replay_decodes_one_chunk_of_thoughts(void **state) {
    game *self = *state;
    open_host(NULL);
    wt_buffer file = wt_buffer_make(&self->host.allocator);
    static const wits_team_def teams[] = {{"mixed", 0}, {"believer", 0}};
    wits_match_def def = sample_match(1, 600 * WITS_ARENA_RATE);
    def.teams = teams;
    assert_ok(record(def, true, wt_buffer_sink(&file)));
    wt_chunk_reader reader = {.allocator = &self->host.allocator,
                              .storage = {read_buffer, &file, file.size}};
    assert_ok(wt_chunk_list_all(&reader));
    listed = reader.chunks;
    assert_true(listed.count > 120);
    wt_recording *recording = NULL;
    assert_ok(wt_recording_open(self->host.runtime, (wt_storage){read_counting, &file, file.size},
                                "r", (wits_log){0}, &recording));
    assert_int_equal(thought_chunks_read, 0);
    assert_contains(game_ask_in(self, recording, "believer", WITS_SECONDS(595), NULL),
                    "believer.asl:");
    assert_contains(game_ask_in(self, recording, "mixed", WITS_SECONDS(595), NULL), "mixed.lap:");
    assert_int_equal(thought_chunks_read, 1);
    wt_recording_close(recording);
    WT_FREE_ARRAY(&self->host.allocator, &reader.chunks);
    wt_buffer_free(&file);
    close_host(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_flight_recorder_is_bounded_and_explains_what_began_before_its_window),
        GAME_TEST(any_moment_has_its_facts_mail_and_senses_live_or_from_a_file),
        GAME_TEST(a_name_can_pass_to_another_agent_and_a_brain_be_reloaded),
        GAME_TEST(nonsense_in_a_trace_is_answered_or_refused),
        GAME_TEST(a_file_is_read_after_a_crash_and_replaces_only_a_recording),
        GAME_TEST(why_on_a_ten_minute_replay_decodes_one_chunk_of_thoughts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
