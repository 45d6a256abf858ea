// What is recorded is what is read back.
#include "recording.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "base/random.h"

enum {
    STEPS = 3 * WT_STEPS_IN_CHUNK + 50
};

static wt_buffer file;
static wt_replay *replay;

static void record_and_open(wits_match_def def, bool thoughts) {
    file = wt_buffer_make(&host.allocator);
    assert_ok(record(def, thoughts, wt_buffer_sink(&file)));
    assert_ok(open_replay(&file, &replay));
}

static void discard(void) {
    wt_replay_close(replay);
    wt_buffer_free(&file);
}

static void assert_close(float a, float b) {
    assert_true(fabsf(a - b) <= 1.0F / 512);
}

static void assert_same_place(wits_place a, wits_place b) {
    assert_close(a.x, b.x);
    assert_close(a.y, b.y);
    assert_close(a.z, b.z);
}

static void assert_same_body(const wits_body *a, const wits_body *b) {
    assert_string_equal(a->name, b->name);
    assert_string_equal(a->holding, b->holding);
    assert_string_equal(a->effect, b->effect);
    assert_string_equal(a->action, b->action);
    assert_same_place(a->place, b->place);
    assert_same_place(a->goal, b->goal);
    assert_close(a->heading, b->heading);
    assert_true(a->team == b->team && a->state == b->state && a->health == b->health);
    assert_true(a->armour == b->armour && a->ammo == b->ammo && a->score == b->score);
    assert_true(a->sees == b->sees && a->travelling == b->travelling);
}

static void assert_same_frame(const wits_frame *a, const wits_frame *b) {
    assert_true(a->step == b->step && fabs(a->seconds - b->seconds) < 1e-6);
    assert_true(a->body_count == b->body_count && a->thing_count == b->thing_count);
    assert_true(a->beam_count == b->beam_count && a->event_count == b->event_count);
    assert_memory_equal(a->team_scores, b->team_scores, a->team_count * sizeof(int32_t));
    for (uint32_t i = 0; i < a->body_count; i++) {
        assert_same_body(&a->bodies[i], &b->bodies[i]);
    }
    for (uint32_t i = 0; i < a->thing_count; i++) {
        const wits_thing *x = &a->things[i];
        const wits_thing *y = &b->things[i];
        assert_true(x->id == y->id && x->kind == y->kind && x->glyph == y->glyph &&
                    x->team == y->team);
        assert_string_equal(x->name, y->name);
        assert_same_place(x->place, y->place);
        assert_true(x->off == y->off && x->unbuilt == y->unbuilt);
        assert_close(x->width, y->width);
        assert_close(x->depth, y->depth);
    }
    for (uint32_t i = 0; i < a->beam_count; i++) {
        assert_int_equal(a->beams[i].body, b->beams[i].body);
        assert_string_equal(a->beams[i].name, b->beams[i].name);
        assert_same_place(a->beams[i].from, b->beams[i].from);
        assert_same_place(a->beams[i].to, b->beams[i].to);
        assert_close(a->beams[i].radius, b->beams[i].radius);
    }
    for (uint32_t i = 0; i < a->event_count; i++) {
        const wits_event *x = &a->events[i];
        const wits_event *y = &b->events[i];
        assert_true(x->kind == y->kind && x->body == y->body && x->other == y->other);
        assert_string_equal(x->subject, y->subject);
        assert_string_equal(x->text, y->text);
    }
}

static void frames_and_result_are_those_of_an_unrecorded_match(void **state) {
    (void)state;
    wits_match_def def = sample_match(4, STEPS);
    record_and_open(def, true);
    wits_match *match = NULL;
    assert_ok(wits_match_create(host.runtime, &def, &match));
    const wits_frame *played = NULL;
    const wits_frame *read = NULL;
    uint32_t beams = 0;
    for (uint32_t step = 0; step <= STEPS; step++) {
        assert_ok(wits_match_frame(match, &played));
        assert_ok(wt_replay_frame(replay, step, &read));
        assert_same_frame(played, read);
        beams += read->beam_count;
        assert_ok(wits_match_step(match));
    }
    assert_true(beams > 0);
    assert_int_equal(wt_replay_frame(replay, STEPS + 1, &read), WITS_ERROR_NOT_FOUND);

    const wt_replay_info *info = wt_replay_about(replay);
    const wits_match_result *result = wits_match_standing(match);
    assert_true(info->standing->finished && !info->cut_off && info->last_step == STEPS);
    assert_int_equal(info->standing->hash, result->hash);
    assert_int_equal(info->standing->winner, result->winner);
    assert_string_equal(info->standing->teams[1].agents[3].name, result->agents[7].name);
    assert_true(info->standing->agents[7].distance == result->agents[7].distance);
    const wits_scene *scene = wits_match_scene(match);
    assert_int_equal(info->header.rules_version, scene->game->rules_version);
    assert_memory_equal(info->header.scene.walls, scene->walls, scene->width * scene->height);
    wits_match_destroy(match);
    discard();
}

static void its_setup_plays_the_same_match_again_whatever_is_on_disk(void **state) {
    (void)state;
    static const wits_team_def teams[] = {{"mine.lap:2", 0}, {"default:2", 6}};
    static const char mine[] = "((DC life (drives ((roam roam)))))";
    static const char roam[] = "((DC life (drives ((roam RunRandomly)))))";
    static const char map[] = "type octile\nheight 2\nwidth 4\nmap\n....\n....\n";
    static const wits_file files[] = {{"mine.lap", mine, sizeof mine - 1},
                                      {"roam.lap", roam, sizeof roam - 1},
                                      {"mine.map", map, sizeof map - 1}};
    wits_match_def def = sample_match(2, 400);
    def.teams = teams;
    def.map = "mine.map";
    def.files = files;
    def.file_count = WT_COUNT(files);
    record_and_open(def, false);
    test_host_file(&host, "mine.lap", "spoilt");
    test_host_file(&host, "roam.lap", "spoilt");
    test_host_file(&host, "mine.map", "spoilt");
    const wt_replay_info *info = wt_replay_about(replay);
    assert_true(info->header.setup.files_only && !info->has_thoughts);
    wits_match *match = NULL;
    assert_ok(wits_match_create(host.runtime, &info->header.setup, &match));
    while (!wits_match_finished(match)) {
        assert_ok(wits_match_step(match));
    }
    assert_int_equal(wits_match_standing(match)->hash, info->standing->hash);
    wits_match_destroy(match);
    discard();
}

static void it_holds_the_inputs_and_the_plans(void **state) {
    (void)state;
    static const wits_team_def team = {"default", 0};
    static const wits_input inputs[] = {
        {0, "orders potion"}, {20, "close shop"}, {WT_STEPS_IN_CHUNK + 5, "order 1 go farm"}};
    wits_match_def def = sample_match(1, 400);
    def.game = "workers";
    def.teams = &team;
    def.team_count = 1;
    def.inputs = inputs;
    def.input_count = WT_COUNT(inputs);
    record_and_open(def, false);
    const wt_replay_info *info = wt_replay_about(replay);
    assert_int_equal(info->header.setup.input_count, WT_COUNT(inputs));
    for (size_t i = 0; i < WT_COUNT(inputs); i++) {
        assert_int_equal(info->header.setup.inputs[i].step, inputs[i].step);
        assert_string_equal(info->header.setup.inputs[i].text, inputs[i].text);
    }
    const wits_frame *frame = NULL;
    assert_ok(wt_replay_frame(replay, WT_STEPS_IN_CHUNK + 10, &frame));
    assert_string_equal(frame->bodies[0].purpose, "order-go (at farm)");
    assert_contains(frame->bodies[0].plan, "farm)");
    assert_true(frame->things[5].off && !frame->things[4].off);
    wits_match *match = NULL;
    assert_ok(wits_match_create(host.runtime, &info->header.setup, &match));
    while (!wits_match_finished(match)) {
        assert_ok(wits_match_step(match));
    }
    assert_int_equal(wits_match_standing(match)->hash, info->standing->hash);
    wits_match_destroy(match);
    discard();
}

static uint64_t add_thought(uint64_t hash, wt_thought thought) {
    char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "%d %" PRId64 " %u %u ", (int)thought.kind, thought.time,
                     (unsigned)thought.depth, (unsigned)thought.detail);
    if (thought.node) {
        const wits_brain_file *source = &thought.graph->files[thought.node->file];
        wt_buffer_printf(&text, "%s %s %s:%u %.20s ", thought.node->id, thought.node->kind,
                         source->path, (unsigned)thought.node->line,
                         source->text + thought.node->span.begin);
    }
    wits_value_print(thought.value, wt_buffer_sink(&text));
    return wt_hash_bytes(hash, text.bytes, text.size);
}

static void digest_event(void *digests, const wits_trace_event *event) {
    const wits_graph *graph = event->brain ? wits_brain_graph(event->brain) : NULL;
    const wits_node *node = graph && event->node != WITS_NONE ? &graph->nodes[event->node] : NULL;
    uint64_t *digest = (uint64_t *)digests + event->agent.index;
    *digest = add_thought(*digest, (wt_thought){event->kind, event->time, graph, node, event->depth,
                                                event->detail, event->value, 0});
}

static void thoughts_are_those_that_were_traced(void **state) {
    (void)state;
    wits_match_def def = sample_match(2, STEPS);
    record_and_open(def, true);
    uint64_t digests[4] = {0};
    def.tracer = (wits_tracer){digest_event, digests};
    def.traced_inputs = WITS_INPUTS_SENSES;
    wits_match *match = NULL;
    assert_ok(wits_match_create(host.runtime, &def, &match));
    uint32_t total = 0;
    for (uint32_t step = 0; step <= STEPS; step++) {
        for (uint32_t body = 0; body < WT_COUNT(digests); body++) {
            const wt_thought *thoughts = NULL;
            uint32_t count = 0;
            uint64_t digest = 0;
            assert_ok(wt_replay_thoughts(replay, step, body, &thoughts, &count));
            for (uint32_t i = 0; i < count; i++) {
                digest = add_thought(digest, thoughts[i]);
            }
            assert_int_equal(digest, digests[body]);
            digests[body] = 0;
            total += count;
        }
        assert_ok(wits_match_step(match));
    }
    assert_true(total > 4 * STEPS);
    wits_match_destroy(match);
    discard();
}

static void a_seek_reads_one_chunk_and_finds_the_same_frame(void **state) {
    (void)state;
    enum {
        LAST = 10 * WT_STEPS_IN_CHUNK
    };
    record_and_open(sample_match(1, LAST), false);
    static wits_place places[LAST + 1];
    const wits_frame *frame = NULL;
    for (uint32_t step = 0; step <= LAST; step++) {
        assert_ok(wt_replay_frame(replay, step, &frame));
        places[step] = frame->bodies[1].place;
    }
    wt_random random = wt_random_make(3, 0);
    for (int i = 0; i < 200; i++) {
        uint32_t step = wt_random_below(&random, LAST + 1);
        bytes_read = 0;
        assert_ok(wt_replay_frame(replay, step, &frame));
        assert_same_place(frame->bodies[1].place, places[step]);
        assert_true(bytes_read < file.size / 5);
    }
    discard();
}

static bool write_until_full(void *room, const void *bytes, size_t size) {
    (void)bytes;
    bool fits = size <= *(size_t *)room;
    *(size_t *)room -= fits ? size : 0;
    return fits;
}

static void a_full_disk_is_noticed_wherever_it_strikes(void **state) {
    (void)state;
    record_and_open(sample_match(1, 10), true);
    for (size_t missing = 1; missing <= file.size; missing += 1 + missing / 4) {
        size_t room = file.size - missing;
        assert_int_equal(record(sample_match(1, 10), true, (wits_sink){write_until_full, &room}),
                         WITS_ERROR_FILE);
    }
    discard();
}

static wits_status record_and_read(void *context) {
    (void)context;
    wits_allocator allocator = wt_system_allocator();
    file = wt_buffer_make(&allocator);
    replay = NULL;
    const wits_frame *frame = NULL;
    const wt_thought *thoughts = NULL;
    uint32_t count = 0;
    wits_status status = record(sample_match(1, 3), true, wt_buffer_sink(&file));
    status = status == WITS_OK ? open_replay(&file, &replay) : status;
    status = status == WITS_OK ? wt_replay_frame(replay, 2, &frame) : status;
    status = status == WITS_OK ? wt_replay_thoughts(replay, 2, 1, &thoughts, &count) : status;
    discard();
    return status;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(&host, record_and_read, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(frames_and_result_are_those_of_an_unrecorded_match),
        TEST(its_setup_plays_the_same_match_again_whatever_is_on_disk),
        TEST(it_holds_the_inputs_and_the_plans),
        TEST(thoughts_are_those_that_were_traced),
        TEST(a_seek_reads_one_chunk_and_finds_the_same_frame),
        TEST(a_full_disk_is_noticed_wherever_it_strikes),
        TEST(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
