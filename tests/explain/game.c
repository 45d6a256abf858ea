#include "game.h"

#include <stdlib.h>

static wits_value health(const wits_call *call) {
    return wits_number(((const game *)call->user)->health);
}

static wits_value enemy(const wits_call *call) {
    return wits_boolean(((const game *)call->user)->enemy);
}

static wits_result last(const wits_call *call) {
    (void)call;
    return WITS_RUNNING;
}

static void define_words(game *self) {
    static const char *const actions[] = {"RunForItem", "ShootPlayer", "walk", "attack", "take"};
    wits_sense_def sense = wits_sense_defaults();
    assert_ok(wits_vocabulary_create(self->host.runtime, &self->vocabulary));
    sense.name = "Health";
    sense.query = health;
    assert_ok(wits_define_sense(self->vocabulary, &sense));
    sense.name = "enemy";
    sense.query = enemy;
    assert_ok(wits_define_sense(self->vocabulary, &sense));
    for (size_t i = 0; i < WT_COUNT(actions); i++) {
        wits_action_def action = wits_action_defaults();
        action.name = actions[i];
        action.variadic = true;
        action.run = last;
        assert_ok(wits_define_action(self->vocabulary, &action));
    }
}

int game_setup(void **state) {
    game *self = calloc(1, sizeof *self);
    assert_non_null(self);
    test_host_open(&self->host);
    define_words(self);
    assert_ok(wits_crowd_create(self->host.runtime, NULL, &self->crowd));
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = WITS_NONE;
    game_record(self, def);
    self->health = 100;
    *state = self;
    return 0;
}

int game_teardown(void **state) {
    game *self = *state;
    wits_crowd_destroy(self->crowd);
    wits_recorder_destroy(self->recorder);
    wits_vocabulary_release(self->vocabulary);
    test_host_close(&self->host);
    free(self);
    return 0;
}

void game_record(game *self, wits_recorder_def def) {
    wits_recorder *old = self->recorder;
    assert_ok(wits_recorder_create(self->host.runtime, &def, &self->recorder));
    assert_ok(wits_recorder_attach(self->recorder, self->crowd));
    wits_recorder_destroy(old);
}

wits_brain *game_load(game *self, const char *path, const char *text) {
    wits_brain_def def = wits_brain_defaults();
    wits_brain *brain = NULL;
    test_host_file(&self->host, path, text);
    def.path = path;
    def.vocabulary = self->vocabulary;
    def.resolver.resolve = wits_resolve_beside;
    wits_brain_load(self->host.runtime, &def, &brain);
    assert_string_equal(self->host.log, "");
    return brain;
}

void game_add(game *self, const char *name, const char *path, const char *text) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = game_load(self, path, text);
    def.name = name;
    def.user = self;
    assert_ok(wits_agent_create(self->crowd, &def, &self->agent));
    wits_brain_release(def.brain);
}

void game_tick(game *self, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        self->now += WITS_MILLISECONDS(100);
        assert_ok(wits_crowd_tick(self->crowd, self->now, NULL));
    }
}

void game_assert(game *self, const char *name, const char *argument) {
    uint64_t cells[32];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value atom = wits_atom(argument ? argument : "");
    assert_ok(wits_agent_assert(self->agent, wits_term(&scratch, name, &atom, argument != NULL),
                                WITS_SOURCE_PERCEPT));
}

// Frees the answer.
static const char *show(game *self, wt_answer *answer) {
    wt_buffer text = wt_buffer_in(self->answer, sizeof self->answer);
    for (uint32_t i = 0; i < answer->reasons.count; i++) {
        const wt_reason *reason = &answer->reasons.items[i];
        wt_buffer_printf(&text, "%*s%s", (int)reason->level, "", reason->text);
        if (reason->path) {
            wt_buffer_printf(&text, " %s:%u", reason->path, (unsigned)reason->line);
        }
        wt_buffer_add_string(&text, "\n");
    }
    wt_answer_free(answer);
    return wt_buffer_text(&text);
}

static wt_moment moment_of(wt_recording *recording, const char *name, wits_time time) {
    const wt_recorded_agent *agent = wt_recording_find(recording, name, wt_at_time(time));
    wt_moment moment;
    assert_non_null(agent);
    assert_ok(wt_recording_moment(recording, agent->number, wt_at_time(time), &moment));
    return moment;
}

const char *game_ask_in(game *self, wt_recording *recording, const char *name, wits_time time,
                        const char *about) {
    wt_moment moment = moment_of(recording, name, time);
    wt_answer answer = wt_answer_make(&self->host.allocator);
    assert_ok(about ? wt_why_not(&moment, about, &answer) : wt_why(&moment, &answer));
    return show(self, &answer);
}

const char *game_ask(game *self, const char *about) {
    wt_recording *live = NULL;
    assert_ok(wt_recording_open_live(self->recorder, &live));
    const char *text = game_ask_in(self, live, "bot1", self->now, about);
    wt_recording_close(live);
    return text;
}

const char *game_ask_node(game *self, const char *id) {
    wt_recording *live = NULL;
    assert_ok(wt_recording_open_live(self->recorder, &live));
    wt_moment moment = moment_of(live, "bot1", self->now);
    wt_answer answer = wt_answer_make(&self->host.allocator);
    assert_ok(wt_why_node(&moment, NULL, id, &answer));
    const char *text = show(self, &answer);
    wt_recording_close(live);
    return text;
}
