#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

#include <wits/edit.h>

#include "base/number.h"

static void count_start(const wits_call *call) {
    ((rig *)call->user)->starts++;
}

static wits_result note_run(const wits_call *call) {
    wt_buffer *deeds = &((rig *)call->user)->deeds;
    wt_buffer_add_string(deeds, call->context);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        wt_buffer_add_string(deeds, i ? "," : "(");
        wits_value_print(call->args[i], wt_buffer_sink(deeds));
    }
    wt_buffer_add_string(deeds, call->arg_count ? ") " : " ");
    return WITS_RUNNING;
}

static void note_print(void *context, wits_agent agent, wits_level level, const char *text) {
    (void)agent;
    (void)level;
    wt_buffer_printf(&((rig *)context)->deeds, "[%s] ", text);
}

static wits_value ammo_left(const wits_call *call) {
    return wits_number(((rig *)call->user)->ammo);
}

static wits_value forget(const wits_call *call) {
    uint64_t cells[8];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value any = wits_any();
    wits_agent_retract(call->agent, wits_term(&scratch, "seen", &any, 1));
    rig_assert(call->user, "other thing");
    return wits_boolean(true);
}

static wits_value twice(const wits_call *call) {
    return wits_number(2 * call->args[0].as.number);
}

static void define_words(wits_vocabulary *vocabulary) {
    static const char *const actions[] = {
        "aim", "walk", "run", "wave", "strafeto-target", "turnto-location"};
    static const wits_parameter numbers[] = {{"x", .type = WITS_TYPE_NUMBER},
                                             {"y", .type = WITS_TYPE_NUMBER}};
    for (size_t i = 0; i < WT_COUNT(actions); i++) {
        wits_action_def def = wits_action_defaults();
        def.name = actions[i];
        def.context = (void *)actions[i];
        def.start = count_start;
        def.run = note_run;
        def.variadic = i > 0;
        def.parameters = i > 0 ? NULL : numbers;
        def.parameter_count = i > 0 ? 0 : 2;
        assert_ok(wits_define_action(vocabulary, &def));
    }
    wits_sense_def def = wits_sense_defaults();
    def.name = "Twice";
    def.query = twice;
    def.parameters = numbers;
    def.parameter_count = 1;
    assert_ok(wits_define_function(vocabulary, &def));
    assert_ok(wits_add_sense(vocabulary, "AmmoLeft", "", ammo_left));
    assert_ok(wits_add_sense(vocabulary, "forget", "", forget));
}

int rig_open(void **state) {
    rig *self = calloc(1, sizeof *self);
    assert_non_null(self);
    test_host_open(&self->host);
    self->budget = 1000000;
    self->deeds = wt_buffer_make(&self->host.allocator);
    assert_ok(wits_vocabulary_create(self->host.runtime, &self->vocabulary));
    define_words(self->vocabulary);
    *state = self;
    return 0;
}

static void unload(rig *self) {
    wits_crowd_destroy(self->crowd);
    wits_brain_release(self->brain);
    self->crowd = NULL;
    self->brain = NULL;
}

int rig_close(void **state) {
    rig *self = *state;
    unload(self);
    wits_vocabulary_release(self->vocabulary);
    wt_buffer_free(&self->deeds);
    test_host_close(&self->host);
    free(self);
    return 0;
}

static wits_status load(rig *self, const char *path, const char *text) {
    unload(self);
    test_host_clear_log(&self->host);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.text = text;
    def.text_size = text ? strlen(text) : 0;
    def.engine = text ? "rules" : NULL;
    def.vocabulary = self->vocabulary;
    def.lint = self->lint;
    def.resolver.resolve = wits_resolve_beside;
    wits_status status = wits_brain_load(self->host.runtime, &def, &self->brain);
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.services.print = note_print;
    crowd.services.context = self;
    status =
        status == WITS_OK ? wits_crowd_create(self->host.runtime, &crowd, &self->crowd) : status;
    wits_agent_def agent = wits_agent_defaults();
    agent.brain = self->brain;
    agent.budget = self->budget;
    agent.user = self;
    self->starts = 0;
    return status == WITS_OK ? wits_agent_create(self->crowd, &agent, &self->agent) : status;
}

wits_status rig_try(rig *self, const char *text) {
    return load(self,
                *text == '<'                            ? "brain.xmi"
                : strstr(text, "stateDiagram") == text  ? "brain.mmd"
                : *text == '@' || strstr(text, " --> ") ? "brain.puml"
                                                        : "brain.rules",
                text);
}

void rig_load(rig *self, const char *text) {
    if (rig_try(self, text) != WITS_OK) {
        fail_msg("%s", self->host.log);
    }
}

void rig_load_file(rig *self, const char *path) {
    if (load(self, path, NULL) != WITS_OK) {
        fail_msg("%s", self->host.log);
    }
}

void rig_assert_refused(rig *self, const char *text, const char *codes, const char *part,
                        const char *file, int line) {
    wits_status status = rig_try(self, text);
    if (status != WITS_ERROR_INPUT || strcmp(self->host.codes, codes) != 0) {
        print_error("wanted %s\n%s", codes, self->host.log);
        _fail(file, line);
    }
    test_assert_contains(self->host.log, part, file, line);
}

wits_value rig_fact(wits_scratch *scratch, const char *words) {
    char name[32];
    wits_value args[8];
    uint32_t count = 0;
    size_t length = strcspn(words, " ");
    snprintf(name, sizeof name, "%.*s", (int)length, words);
    while (words[length]) {
        double number = 0;
        words += length + 1;
        length = strcspn(words, " ");
        args[count++] = wt_parse_number(words, length, &number) == length ? wits_number(number)
                        : *words == '_'                                   ? wits_any()
                                        : wits_text(WITS_ATOM, words, length);
    }
    return wits_term(scratch, name, args, count);
}

void rig_assert(rig *self, const char *words) {
    uint64_t cells[64];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    assert_ok(wits_agent_assert(self->agent, rig_fact(&scratch, words), WITS_SOURCE_PERCEPT));
}

const char *rig_tick(rig *self) {
    wt_buffer_clear(&self->deeds);
    self->outcome = wits_agent_tick(self->agent, 0);
    return wt_buffer_text(&self->deeds);
}

const char *rig_pass(rig *self) {
    wt_buffer_clear(&self->deeds);
    uint32_t starts = self->starts;
    do {
        self->outcome = wits_agent_tick(self->agent, 0);
    } while (self->outcome == WITS_TICK_PAUSED && self->starts == starts);
    return wt_buffer_text(&self->deeds);
}

const char *rig_print(rig *self, const char *format) {
    wt_buffer_clear(&self->deeds);
    assert_ok(wits_brain_print(self->brain, format, wt_buffer_sink(&self->deeds)));
    return wt_buffer_text(&self->deeds);
}
