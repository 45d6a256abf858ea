// A match as a whole: its hash, its endings, faults, replaying it, and its use of memory.
#include "stage.h"

// If this changes on purpose, raise the game's rules_version.
#define KNOWN_HASH UINT64_C(0x1A40265C44373769)

static uint64_t play_known_match(stage *self) {
    self->def.minutes = 2;
    stage_start(self, "foundry", "easy,default:2,hard", "hard:2,default:2");
    return stage_finish(self)->hash;
}

static void every_compiler_and_thread_count_reaches_one_hash(void **state) {
    stage *self = *state;
    self->def.parallel_threshold = 1;
    for (self->def.threads = 1; self->def.threads <= 3; self->def.threads++) {
        assert_int_equal(play_known_match(self), KNOWN_HASH);
    }
    self->def.threads = 1;
    self->def.seed = 2;
    assert_int_not_equal(play_known_match(self), KNOWN_HASH);
}

static void count_event(void *context, const wits_trace_event *event) {
    ((uint32_t *)context)[event->agent.index]++;
}

static void watching_changes_nothing(void **state) {
    stage *self = *state;
    uint32_t traced[8] = {0};
    self->def.tracer = (wits_tracer){count_event, traced};
    self->def.minutes = 2;
    stage_start(self, "foundry", "easy,default:2,hard", "hard:2,default:2");
    uint32_t kills = 0;
    uint32_t beams = 0;
    while (!wits_match_finished(self->match)) {
        stage_steps(self, 1);
        const wits_frame *frame = stage_frame(self);
        beams += frame->beam_count;
        for (uint32_t i = 0; i < frame->event_count; i++) {
            kills += frame->events[i].kind == WITS_EVENT_KILL;
        }
    }
    const wits_match_result *result = wits_match_standing(self->match);
    assert_int_equal(result->hash, KNOWN_HASH);
    uint32_t deaths = 0;
    for (uint32_t i = 0; i < 8; i++) {
        deaths += result->agents[i].deaths;
        assert_true(traced[i] > result->steps);
    }
    assert_int_equal(kills, deaths);
    assert_true(beams > kills && kills > 10);
    memset(traced, 0, sizeof traced);
    wits_match_destroy(self->match);
    self->match = NULL;
    assert_memory_equal(traced, (uint32_t[8]){0}, sizeof traced);
}

static void a_setup_plays_again_without_the_disk(void **state) {
    stage *self = *state;
    self->def.minutes = 0.5;
    test_host_file(&self->host, "a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n....\n");
    stage_start(self, "a.map", WITS_SOURCE_DIR "/tests/arena/squad", "hard");
    uint64_t hash = stage_finish(self)->hash;
    wits_match_def setup = *wits_match_setup(self->match);
    assert_int_equal(setup.file_count, 6); // The map, hard, the listing and its three plans.
    test_host_file(&self->host, "a.map", "spoilt");
    wits_match *again = NULL;
    assert_ok(wits_match_create(self->host.runtime, &setup, &again));
    setup.file_count--;
    wits_match *short_of_its_map = NULL;
    assert_int_equal(wits_match_create(self->host.runtime, &setup, &short_of_its_map),
                     WITS_ERROR_NOT_FOUND);
    wits_match_destroy(self->match);
    self->match = again;
    assert_int_equal(stage_finish(self)->hash, hash);
}

static void a_match_ends_at_either_limit(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "idle.lap", IDLE);
    self->def.score_limit = 3;
    stage_start(self, NULL, "idle.lap", "default");
    assert_int_equal(wits_match_standing(self->match)->winner, WITS_NONE);
    const wits_match_result *result = stage_finish(self);
    assert_string_equal(result->ending, "score limit");
    assert_int_equal(result->winner, 1);
    assert_int_equal(result->teams[1].score, 3);

    self->def.minutes = 0.1;
    stage_start(self, NULL, "idle.lap", "idle.lap");
    stage_steps(self, 1000);
    result = wits_match_standing(self->match);
    assert_string_equal(result->ending, "time limit");
    assert_int_equal(result->winner, WITS_NONE);
    assert_true(result->seconds == 6);
}

static void a_brain_that_stalls_is_taken_out_alone(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "spin.lap", ALWAYS("whirl"));
    test_host_file(&self->host, "whirl.puml", "@startuml\n[*] --> A\nA --> B\nB --> A\n@enduml");
    self->def.minutes = 1;
    stage_start(self, NULL, "spin.lap,hard", "easy");
    assert_contains(stage_await(self, WITS_EVENT_FAULT, 1)->text,
                    "spin was taken out: whirl.puml:");
    const wits_match_result *result = stage_finish(self);
    assert_contains(result->agents[0].fault, "stall");
    assert_int_equal(stage_frame(self)->bodies[0].state, WITS_BODY_OUT);
    assert_null(result->agents[1].fault);
    assert_true(result->seconds == 60 && result->agents[1].distance > 10000);

    test_host_file(&self->host, "idle.lap", IDLE);
    stage_start(self, NULL, "spin.lap", "idle.lap");
    assert_int_equal(stage_finish(self)->winner, 1);
    stage_start(self, NULL, "spin.lap", "spin.lap");
    assert_string_equal(stage_finish(self)->ending, "every brain faulted");
}

static void a_brain_that_finishes_or_dies_starts_again(void **state) {
    stage *self = *state;
    self->def.dialect = "classic";
    stage_duel(self,
               "((DC life (goal ((Health 50 <))) (drives ((go (trigger ((succeed))) walk)))))",
               "((DC life (drives ((stay (trigger ((succeed))) stop-bot)))))", 2000);
    self->first->kit.health = 10;
    stage_steps(self, 10);
    assert_true(self->first->body->tally.distance == 0);
    self->first->kit.health = 100;
    stage_steps(self, 10);
    assert_true(self->first->body->tally.distance > 0);

    self->def.dialect = NULL;
    stage_duel(self, "((AP once (Say(\"born\") RunRandomly)) (DC life (drives ((only once)))))",
               IDLE, 500);
    stage_await(self, WITS_EVENT_SPEECH, 1);
    self->first->body->notes->repeat_remark_at = 0;
    wt_damage_deal(self->game, &(wt_shot){.owner = 1}, self->first, 100);
    stage_steps(self, 1);
    assert_int_equal(stage_frame(self)->event_count, 1);
    stage_steps(self, 1);
    assert_int_equal(stage_frame(self)->event_count, 2);
    assert_string_equal(stage_frame(self)->events[1].text, "first: born");
}

static void wrong_defs_are_explained(void **state) {
    stage *self = *state;
    self->def.minutes = -1;
    assert_int_equal(stage_try(self, NULL, "easy", "easy"), WITS_ERROR_ARGUMENT);
    assert_string_equal(self->host.codes, "bad-time-limit ");
    self->def.minutes = 0;
    self->teams[1].skill = 8;
    assert_int_equal(stage_try(self, NULL, "easy", "easy"), WITS_ERROR_ARGUMENT);
    assert_string_equal(self->host.codes, "bad-skill ");
    self->def.game = "deathmach";
    assert_int_equal(stage_try(self, NULL, "easy", "easy"), WITS_ERROR_ARGUMENT);
    assert_contains(self->host.log, "did you mean 'deathmatch'?");
}

static wits_status play_a_little(void *context) {
    stage *self = context;
    wits_status status = stage_try(self, "a.map", WITS_SOURCE_DIR "/tests/arena/squad", "easy");
    for (uint32_t i = 0; status == WITS_OK && i < 30; i++) {
        const wits_frame *frame = NULL;
        status = wits_match_step(self->match);
        status = status == WITS_OK ? wits_match_frame(self->match, &frame) : status;
    }
    wits_match_destroy(self->match);
    self->match = NULL;
    return status;
}

static void any_allocation_may_fail(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n");
    test_each_allocation_failing(&self->host, play_a_little, self);
}

static void steady_steps_do_not_allocate(void **state) {
    stage *self = *state;
    self->def.score_limit = WITS_NONE;
    stage_start(self, NULL, "default:4", "hard:4");
    stage_steps(self, WT_STEPS(120));
    int32_t allocations = self->host.allocations;
    stage_steps(self, WT_STEPS(120));
    assert_int_equal(self->host.allocations, allocations);
}

static void assets_are_listed_in_order(void **state) {
    (void)state;
    uint32_t count = 1;
    for (const wits_file *file; (file = wits_asset_at(count)) != NULL; count++) {
        assert_true(strcmp(wits_asset_at(count - 1)->path, file->path) < 0);
        assert_ptr_equal(wits_asset_find(file->path), file);
        assert_int_equal(strlen(file->bytes), file->size);
    }
    assert_true(count >= 8);
    assert_null(wits_asset_find("deathmatch"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(every_compiler_and_thread_count_reaches_one_hash),
        stage_test(watching_changes_nothing),
        stage_test(a_setup_plays_again_without_the_disk),
        stage_test(a_match_ends_at_either_limit),
        stage_test(a_brain_that_stalls_is_taken_out_alone),
        stage_test(a_brain_that_finishes_or_dies_starts_again),
        stage_test(wrong_defs_are_explained),
        stage_test(any_allocation_may_fail),
        stage_test(steady_steps_do_not_allocate),
        cmocka_unit_test(assets_are_listed_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
