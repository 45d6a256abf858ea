// Prints what each stage of one job costs, as "STAGE MILLISECONDS MEGABYTES". See compare.py.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <wits/edit.h>
#include <wits/wits.h>

#include "../measure.h"

enum {
    TICKS = 10
};

typedef struct meter {
    size_t live_bytes;
    size_t peak_bytes;
    size_t bytes_before; // What earlier stages left.
    double started;
} meter;

static void print_cost(const char *stage, double seconds, double bytes) {
    printf("%s %.3f %.3f\n", stage, seconds * 1e3, bytes / (1 << 20));
    fflush(stdout);
}

static void start_stage(meter *self) {
    self->peak_bytes = self->bytes_before = self->live_bytes;
    self->started = cpu_seconds();
}

static void end_stage(meter *self, const char *stage) {
    print_cost(stage, cpu_seconds() - self->started,
               (double)(self->peak_bytes - self->bytes_before));
    start_stage(self);
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    meter *self = context;
    self->live_bytes += new_size - old_size;
    self->peak_bytes = self->live_bytes > self->peak_bytes ? self->live_bytes : self->peak_bytes;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void show_errors(void *context, const wits_diagnostic *diagnostic) {
    if (diagnostic->severity == WITS_ERROR) {
        wits_log_to_stream(context).report(context, diagnostic);
    }
}

static wits_value answer_zero(const wits_call *call) {
    (void)call;
    return wits_number(0);
}

static wits_result keep_running(const wits_call *call) {
    (void)call;
    return WITS_RUNNING;
}

// The game has every sense and action that is named like one, so its vocabulary grows with the job.
static wits_status define_word(void *context, const wits_request *request, wits_brain **brain) {
    if (request->kind == WITS_WORD_SENSE && strncmp(request->name, "sense", 5) == 0) {
        return wits_add_sense(request->vocabulary, request->name, "", answer_zero);
    }
    if (request->kind == WITS_WORD_ACTION && strncmp(request->name, "act", 3) == 0) {
        return wits_add_action(request->vocabulary, request->name, "", keep_running);
    }
    return wits_resolve_beside(context, request, brain);
}

static void populate(wits_crowd *crowd, wits_brain *brain, unsigned long count) {
    for (unsigned long i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "agent%lu", i);
        wits_agent_def def = wits_agent_defaults();
        def.brain = brain;
        def.name = name;
        def.budget = UINT32_MAX; // So that a tick does all its work, whatever the size.
        def.memory_cap = 1U << 30;
        require(wits_agent_create(crowd, &def, NULL), "creating an agent");
    }
}

static void tick(wits_crowd *crowd) {
    for (int i = 0; i < TICKS; i++) {
        require(wits_crowd_tick(crowd, (wits_time)i * 1000, NULL), "ticking");
    }
    for (wits_agent agent = {0}; wits_crowd_next(crowd, &agent);) {
        require(wits_agent_fault(agent) ? WITS_ERROR_INPUT : WITS_OK, "an agent faulted");
    }
}

static void measure_saves(meter *self, wits_crowd *crowd) {
    wits_restore_def def = wits_restore_defaults();
    wits_crowd_save(crowd, NULL, 0, &def.byte_count);
    void *bytes = malloc(def.byte_count);
    start_stage(self);
    require(wits_crowd_save(crowd, bytes, def.byte_count, &def.byte_count), "saving");
    end_stage(self, "save");
    def.bytes = bytes;
    require(wits_crowd_restore(crowd, &def), "restoring");
    end_stage(self, "restore");
    free(bytes);
}

static void measure_agents(meter *self, wits_runtime *runtime, wits_brain *brain,
                           wits_brain *edited, unsigned long count) {
    wits_crowd_def def = wits_crowd_defaults();
    def.preparation_budget = 0;
    wits_crowd *crowd = NULL;
    require(wits_crowd_create(runtime, &def, &crowd), "creating the crowd");
    populate(crowd, brain, count);
    tick(crowd);
    end_stage(self, "tick");
    measure_saves(self, crowd);
    require(wits_crowd_reload(crowd, &brain, &edited, 1, NULL), "reloading");
    end_stage(self, "reload");
    wits_crowd_destroy(crowd);
}

// What the studio's visual editors start from. AgentSpeak and plain rules have none.
static void measure_outline(meter *self, wits_runtime *runtime, wits_brain_def def) {
    wits_outline *outline = NULL;
    start_stage(self);
    if (wits_outline_create(runtime, &def, &outline) == WITS_OK) {
        end_stage(self, "outline");
    }
    wits_outline_destroy(outline);
}

static void measure_brain(const char *path, unsigned long agents) {
    meter self = {0};
    wits_runtime_def hooks = wits_runtime_defaults();
    hooks.allocator = (wits_allocator){resize, &self};
    hooks.log = (wits_log){show_errors, stderr};
    wits_runtime *runtime = NULL;
    require(wits_runtime_create(&hooks, &runtime), "creating the runtime");
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.resolver.resolve = define_word;
    require(wits_vocabulary_create(runtime, &def.vocabulary), "creating the vocabulary");
    wits_brain *brain = NULL;
    wits_brain *checked = NULL;
    start_stage(&self);
    require(wits_brain_load(runtime, &def, &brain), "loading");
    end_stage(&self, "load");
    def.lint = true;
    require(wits_brain_load(runtime, &def, &checked), "checking");
    end_stage(&self, "check");
    measure_agents(&self, runtime, brain, checked, agents);
    wits_brain_release(brain);
    wits_brain_release(checked);
    measure_outline(&self, runtime, def);
    wits_vocabulary_release(def.vocabulary);
    wits_runtime_destroy(runtime);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

// A process inherits its parent's peak memory, so a small one must start the command.
static void measure_command(const char *stage, const char *line) {
    char quiet[2048];
    snprintf(quiet, sizeof quiet, "(%s) >output.txt", line);
    // NOLINTNEXTLINE(cert-env33-c): the jobs are lines for the shell.
    require(system(quiet) == 0 ? WITS_OK : WITS_ERROR_INPUT, line);
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
    double bytes = (double)usage.ru_maxrss;
#else
    double bytes = (double)usage.ru_maxrss * 1024;
#endif
    print_cost(stage, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), bytes);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: bench_scaling brain FILE AGENTS | command STAGE LINE\n", stderr);
        return 2;
    }
    if (strcmp(argv[1], "brain") == 0) {
        measure_brain(argv[2], strtoul(argv[3], NULL, 10));
    } else {
        measure_command(argv[2], argv[3]);
    }
    return 0;
}
