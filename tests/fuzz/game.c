#include "game.h"

#include <wits/inspect.h>

#include "gossip.h"

enum {
    MEMORY_CAP = 256 << 10
};

static bool hash_bytes(void *context, const void *bytes, size_t size) {
    uint64_t *hash = context;
    *hash = wt_hash_bytes(*hash, bytes, size);
    return true;
}

static uint64_t hash_of(const wits_call *call) {
    uint64_t hash = (uint64_t)(uintptr_t)call->context;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        fuzz_require(wits_value_print(call->args[i], (wits_sink){hash_bytes, &hash}));
    }
    return hash;
}

// Words

static fuzz_world *world_of(const wits_call *call) {
    return &((fuzz_game *)call->user)->world;
}

static uint32_t *deeds_of(const wits_call *call) {
    return &world_of(call)->deeds[call->agent.index % FUZZ_MOST_AGENTS];
}

static wt_random dice_of(const wits_call *call) {
    return wt_random_make(world_of(call)->seed ^ hash_of(call),
                          (uint64_t)call->now + *deeds_of(call));
}

static wits_value sense(const wits_call *call) {
    wt_random dice = dice_of(call);
    // An answer of the wrong type often faults the agent, so most games give only numbers.
    static const double numbers[] = {0, 0, 1, 1, 2, 50};
    return world_of(call)->seed % 3
               ? wits_number(numbers[wt_random_below(&dice, WT_COUNT(numbers))])
               : fuzz_any_answer(&dice);
}

static wits_value function(const wits_call *call) {
    wt_random dice = wt_random_make(hash_of(call), 0);
    return fuzz_any_answer(&dice);
}

static void start(const wits_call *call) {
    world_of(call)->open_actions++;
    world_of(call)->hash = wt_hash_add(world_of(call)->hash, hash_of(call));
    wits_binding variables[4];
    uint32_t count = wits_call_variables(call, variables, WT_COUNT(variables));
    for (uint32_t i = 0; i < count && i < WT_COUNT(variables); i++) {
        fuzz_read(variables[i].name);
        fuzz_require(wits_value_print(variables[i].value, fuzz_drain()));
    }
}

typedef struct progress {
    uint32_t runs;
} progress;

static wits_result run(const wits_call *call) {
    static const wits_result results[] = {WITS_RUNNING,  WITS_RUNNING,  WITS_RUNNING_ONCE,
                                          WITS_FINISHED, WITS_FINISHED, WITS_FINISHED,
                                          WITS_FAILED};
    progress *state = call->state;
    fuzz_world *world = world_of(call);
    wt_random dice = dice_of(call);
    ++*deeds_of(call);
    world->hash = wt_hash_add(world->hash, wt_random_bits(&dice) + state->runs++);
    if (wt_random_below(&dice, 200) == 0) {
        wits_call_fault(call, "the game objects");
    }
    return results[wt_random_below(&dice, WT_COUNT(results))];
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    fuzz_world *world = world_of(call);
    fuzz_require(world->open_actions-- > 0);
    world->hash = wt_hash_add(world->hash, hash_of(call) + reason);
}

static void restored(const wits_call *call) {
    world_of(call)->open_actions++;
}

// Only a name that starts with "typed" declares its parameters.
static wits_status define(const wits_request *request) {
    static const char *const sides[] = {"left", "right", NULL};
    static const wits_parameter typed[] = {
        {.name = "side", .description = "", .type = WITS_TYPE_TEXT, .choices = sides},
        {.name = "far", .description = "", .type = WITS_TYPE_NUMBER, .optional = true}};
    static const wits_field fields[] = {WITS_FIELD(progress, runs, WITS_FIELD_INT32)};
    uint32_t declared = strncmp(request->name, "typed", 5) == 0 ? WT_COUNT(typed) : 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it only tells one word from another.
    void *identity = (void *)(uintptr_t)wt_hash_bytes(0, request->name, strlen(request->name));
    if (request->kind == WITS_WORD_ACTION) {
        wits_action_def def = {.size = sizeof def,
                               .name = request->name,
                               .description = "",
                               .start = start,
                               .run = run,
                               .stop = stop,
                               .restored = restored,
                               .context = identity,
                               .parameters = typed,
                               .parameter_count = declared,
                               .variadic = !declared,
                               .fields = fields,
                               .field_count = WT_COUNT(fields)};
        return wits_define_action(request->vocabulary, &def);
    }
    bool is_sense = request->kind == WITS_WORD_SENSE;
    wits_sense_def def = {.size = sizeof def,
                          .name = request->name,
                          .description = "",
                          .query = is_sense ? sense : function,
                          .context = identity,
                          .parameters = typed,
                          .parameter_count = declared,
                          .variadic = !declared};
    return (is_sense ? wits_define_sense : wits_define_function)(request->vocabulary, &def);
}

static wits_status resolve(void *context, const wits_request *request, wits_brain **brain) {
    const fuzz_host *host = context;
    wits_status status =
        host->file_count > 1 ? wits_resolve_beside(NULL, request, brain) : WITS_ERROR_NOT_FOUND;
    bool is_wanted = request->vocabulary && strncmp(request->name, "unknown", 7) != 0;
    if (status == WITS_ERROR_NOT_FOUND && is_wanted) {
        // This fails if the word was asked for before, or if its name is none.
        fuzz_require(define(request) == WITS_OK);
        return WITS_OK;
    }
    return status;
}

wits_brain_def fuzz_game_brain_def(fuzz_host *host, const char *path) {
    wits_brain_def def = wits_brain_defaults();
    snprintf(host->files[0].name, sizeof host->files[0].name, "%s", path);
    def.path = path;
    def.text = host->files[0].text;
    def.text_size = host->files[0].size;
    def.lint = true;
    def.resolver = (wits_resolver){resolve, host};
    fuzz_require(wits_vocabulary_create(host->runtime, &def.vocabulary) == WITS_OK);
    // AgentSpeak never asks for a sense, and code that it adds as it runs asks for nothing.
    const wits_request known[] = {{WITS_WORD_SENSE, "sense", path, def.vocabulary},
                                  {WITS_WORD_ACTION, "typed", path, def.vocabulary}};
    for (size_t i = 0; i < WT_COUNT(known); i++) {
        fuzz_require(define(&known[i]) == WITS_OK);
    }
    return def;
}

// The crowd

static void print(void *context, wits_agent agent, wits_level level, const char *text) {
    fuzz_world *world = &((fuzz_game *)context)->world;
    world->hash = wt_hash_bytes(world->hash + agent.index + level, text, strlen(text));
}

static void end_run(void *context, wits_agent agent, int32_t status, wits_time delay) {
    fuzz_world *world = &((fuzz_game *)context)->world;
    world->hash = wt_hash_add(world->hash + agent.index + (uint32_t)status, (uint64_t)delay);
}

static wits_status spawn(void *context, const wits_agent_request *request, wits_agent_def *def) {
    fuzz_game *self = context;
    fuzz_read(request->path);
    if (self->world.spawned++ >= 2) {
        return WITS_ERROR_LIMIT;
    }
    def->brain = wits_brain_retain(self->brain);
    def->user = self;
    return WITS_OK;
}

void fuzz_game_open(fuzz_game *self, fuzz_host *host, wits_brain *brain, uint64_t seed) {
    *self = (fuzz_game){.host = host, .brain = brain, .world.seed = seed};
    wits_crowd_def def = wits_crowd_defaults();
    def.seed = seed;
    def.survive_stalls = seed % 2;
    def.shared_memory_cap = MEMORY_CAP;
    def.preparation_budget = 2000;
    def.services = (wits_services){.print = print,
                                   .stop = end_run,
                                   .supply_agent = spawn,
                                   .allow_files = true,
                                   .context = self};
    fuzz_require(wits_crowd_create(host->runtime, &def, &self->crowd) == WITS_OK);
}

void fuzz_game_close(fuzz_game *self) {
    wits_crowd_destroy(self->crowd);
    fuzz_require(self->world.open_actions == 0);
    self->host->errors = 0;
}

void fuzz_game_add(fuzz_game *self, const char *name, uint32_t budget) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = self->brain;
    def.name = name;
    def.user = self;
    def.budget = budget;
    def.memory_cap = MEMORY_CAP;
    // A parameter without a default needs an argument.
    wits_value args[WITS_MAX_ARGS];
    const wits_graph *graph = wits_brain_graph(self->brain);
    fuzz_require(graph->parameter_count <= WITS_MAX_ARGS);
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        args[i] = wits_number(i);
        def.arg_count = graph->parameters[i].optional ? def.arg_count : i + 1;
    }
    def.args = args;
    wits_status status = wits_agent_create(self->crowd, &def, NULL);
    fuzz_require(status == WITS_OK || status == WITS_ERROR_LIMIT);
}

static void check_event(void *context, const wits_trace_event *event) {
    (void)context;
    fuzz_require(event->node == WITS_NONE ||
                 event->node < wits_brain_graph(event->brain)->node_count);
    if (event->kind != WITS_TRACE_MOMENT) {
        fuzz_require(wits_value_print(event->value, fuzz_drain()));
    }
}

void fuzz_game_trace(fuzz_game *self) {
    fuzz_require(wits_crowd_set_tracer(self->crowd, (wits_tracer){check_event, NULL}) == WITS_OK);
    fuzz_require(wits_crowd_set_traced(self->crowd, true) == WITS_OK);
    fuzz_require(wits_crowd_trace_inputs(self->crowd, WITS_INPUTS_SENSES) == WITS_OK);
    fuzz_require(wits_crowd_trace_state(self->crowd, WITS_STATE_EVERYTHING) == WITS_OK);
}

static void tick(fuzz_game *self) {
    static const wits_time steps[] = {1, WITS_MILLISECONDS(100), WITS_SECONDS(1), WITS_SECONDS(60)};
    fuzz_world *world = &self->world;
    wt_random dice = wt_random_make(world->seed, (uint64_t)world->now);
    world->now += steps[wt_random_below(&dice, WT_COUNT(steps))];
    for (wits_agent agent = {0}; wits_crowd_next(self->crowd, &agent);) {
        if (wits_agent_outcome(agent) >= WITS_TICK_FINISHED && wt_random_below(&dice, 2)) {
            wits_agent_restart(agent);
        }
        fuzz_gossip(agent, &dice, world->now);
    }
    const wits_tick_report *report = NULL;
    fuzz_require(wits_crowd_tick(self->crowd, world->now, &report) == WITS_OK);
    world->work += report->work;
    for (wits_agent agent = {0}; wits_crowd_next(self->crowd, &agent);) {
        wits_outcome outcome = wits_agent_outcome(agent);
        fuzz_require((outcome == WITS_TICK_FAULTED) == (wits_agent_fault(agent) != NULL));
        fuzz_require(outcome < WITS_TICK_FINISHED || wits_agent_actions(agent, NULL, 0) == 0);
        world->hash = wt_hash_add(world->hash, outcome);
    }
}

void fuzz_game_play(fuzz_game *self, uint32_t ticks) {
    while (ticks-- > 0) {
        tick(self);
    }
}

void fuzz_game_reload(fuzz_game *self, wits_brain *edited) {
    wits_status status = wits_crowd_reload(self->crowd, &self->brain, &edited, 1, NULL);
    fuzz_require(status == WITS_OK || status == WITS_ERROR_LIMIT);
}

void fuzz_game_describe(fuzz_game *self) {
    for (wits_agent agent = {0}; wits_crowd_next(self->crowd, &agent);) {
        wits_machine machine;
        fuzz_require(wits_agent_describe(agent, fuzz_drain()) == WITS_OK);
        if (wits_agent_machine(agent, &machine) == WITS_OK) {
            fuzz_require(wits_value_print(machine.data, fuzz_drain()));
        }
    }
}

// Saves

void fuzz_game_save(fuzz_game *self, const wits_agent *agent, wt_buffer *image) {
    size_t size = 8192;
    wits_status status = WITS_ERROR_LIMIT;
    for (int attempt = 0; attempt < 2 && status == WITS_ERROR_LIMIT; attempt++) {
        wt_buffer_clear(image);
        void *bytes = wt_buffer_extend(image, size);
        status = agent ? wits_agent_save(*agent, bytes, size, &size)
                       : wits_crowd_save(self->crowd, bytes, size, &size);
    }
    fuzz_require(status == WITS_OK);
    image->size = size;
}

static wits_status supply(void *context, const char *path, wits_agent_def *def) {
    fuzz_game *self = context;
    fuzz_read(path);
    def->brain = self->brain;
    def->user = self;
    def->budget = WT_MIN(def->budget, 1000);
    def->memory_cap = MEMORY_CAP;
    return WITS_OK;
}

wits_restore_def fuzz_game_restore_def(fuzz_game *self, const void *bytes, size_t size) {
    wits_restore_def def = wits_restore_defaults();
    def.bytes = bytes;
    def.byte_count = size;
    def.supply_agent = supply;
    def.context = self;
    return def;
}

void fuzz_print_save(const wt_buffer *image) {
    wt_buffer cells = wt_buffer_make(image->allocator);
    uint32_t capacity = 3 * (uint32_t)image->size;
    wits_scratch scratch = {wt_buffer_extend(&cells, capacity * sizeof(uint64_t)), capacity, 0};
    size_t end = image->size - FUZZ_CHECKSUM_SIZE;
    size_t used = 0;
    wits_value value;
    for (size_t at = FUZZ_HEADER_SIZE;
         wits_value_unpack(image->bytes + at, end - at, &used, &scratch, &value) == WITS_OK;
         at += used) {
        wits_value_print(value, wt_stream_sink(stderr));
    }
    fputc('\n', stderr);
    wt_buffer_free(&cells);
}

void fuzz_game_require_save(fuzz_game *self, const wt_buffer *image) {
    wt_buffer again = wt_buffer_make(&self->host->allocator);
    fuzz_game_save(self, NULL, &again);
    if (fuzz_is_verbose()) {
        fuzz_print_save(image);
        fuzz_print_save(&again);
    }
    fuzz_require(again.size == image->size && memcmp(again.bytes, image->bytes, again.size) == 0);
    wt_buffer_free(&again);
}

void fuzz_game_check_twin(fuzz_game *self, uint32_t ticks) {
    wt_buffer image = wt_buffer_make(&self->host->allocator);
    fuzz_game twin;
    fuzz_game_open(&twin, self->host, self->brain, self->world.seed);
    fuzz_game_save(self, NULL, &image);
    if (fuzz_is_verbose()) {
        fuzz_print_save(&image);
    }
    wits_restore_def def = fuzz_game_restore_def(&twin, image.bytes, image.size);
    fuzz_require(wits_crowd_restore(twin.crowd, &def) == WITS_OK);
    fuzz_require(twin.world.open_actions == self->world.open_actions);
    fuzz_game_require_save(&twin, &image);
    twin.world = self->world;

    fuzz_game_play(self, ticks);
    fuzz_game_play(&twin, ticks);
    fuzz_require(twin.world.hash == self->world.hash);
    fuzz_require(twin.world.work == self->world.work);
    fuzz_game_save(self, NULL, &image);
    fuzz_game_require_save(&twin, &image);
    fuzz_game_close(&twin);
    wt_buffer_free(&image);
}
