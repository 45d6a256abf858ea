// wits run: runs brains without a game, and prints what they do.
#include "script/run.h"

#include "cli/commands.h"
#include "cli/machine_json.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/trace_file.h"
#include "toolkit/json.h"
#include "toolkit/system.h"
#include "toolkit/watcher.h"

enum {
    SCRIPT,
    DIALECT,
    SEED,
    TICKS,
    REAL_TIME,
    MEMORY,
    BELIEFS,
    RECORD,
    SOURCE_PATH,
    ROOT
};

static const wt_option options[] = {
    [SCRIPT] = {"--script", WT_OPTION_TEXT, "S",
                "the file that says what senses answer, how actions end, and when to tick", 0, 0},
    [DIALECT] = WT_DIALECT_OPTION,
    [SEED] = {"--seed", WT_OPTION_SEED, "N", "decides the agents' random choices (default 0)", 0,
              0},
    [TICKS] = {"--ticks", WT_OPTION_WHOLE, "N", "stop with status 4 rather than run more than N", 1,
               1e15},
    [REAL_TIME] = {"--real-time", WT_OPTION_FLAG, NULL,
                   "keep to the wall clock, and reload brains when they are saved", 0, 0},
    [MEMORY] = {"--memory-limit", WT_OPTION_WHOLE, "MB",
                "an agent that needs more faults (default 256)", 1, 1024},
    [BELIEFS] = {"--beliefs", WT_OPTION_FLAG, NULL,
                 "show each agent's beliefs and intentions at the end", 0, 0},
    [RECORD] = {"--record", WT_OPTION_TEXT, "FILE",
                "write a trace of their thoughts, for 'wits why'", 0, 0},
    [SOURCE_PATH] = WT_SOURCE_PATH_OPTION,
    [ROOT] = WT_ROOT_OPTION,
};

static json_t *happening_json(const wt_happening *happening) {
    if (happening->machine) {
        return wt_machine_json(happening->machine,
                               happening->among_several ? happening->agent : NULL);
    }
    json_t *variables = NULL;
    if (happening->kind == WT_HAPPENING_INIT || happening->kind == WT_HAPPENING_RUN) {
        variables = json_object();
        for (uint32_t i = 0; i < happening->variable_count; i++) {
            const wits_binding *variable = &happening->variables[i];
            json_object_set_new(variables, variable->name, wt_json_value(variable->value));
        }
    }
    return json_pack(
        "{ss sI so so* so* so* ss* ss* ss* so*}", "event", wt_happening_word(happening->kind),
        "tick", (json_int_t)happening->tick, "seconds",
        wt_json_number((double)happening->now / 1e6), "agent",
        happening->agent ? wt_json_text(happening->agent) : NULL, "action",
        happening->action ? wt_json_text(happening->action) : NULL, "variables", variables,
        "result", happening->kind == WT_HAPPENING_RUN ? wits_result_text(happening->result) : NULL,
        "outcome",
        happening->kind == WT_HAPPENING_END ? wits_outcome_text(happening->outcome) : NULL, "level",
        happening->kind == WT_HAPPENING_PRINT ? wits_level_text(happening->level) : NULL, "text",
        happening->text ? wt_json_text(happening->text) : NULL);
}

typedef struct printer {
    const wt_cli *cli;
    wt_buffer line;
} printer;

static wits_status print_happening(void *context, const wt_happening *happening) {
    printer *out = context;
    wits_status status = WITS_OK;
    if (out->cli->json) {
        status = wt_json_print(happening_json(happening));
    } else {
        wt_buffer_clear(&out->line);
        wt_happening_format(happening, &out->line);
        fputs(wt_buffer_text(&out->line), stdout);
        status = out->line.failed ? WITS_ERROR_MEMORY : WITS_OK;
    }
    return ferror(stdout) ? WITS_ERROR_FILE : status;
}

static void flush(void *context) {
    (void)context;
    fflush(stdout);
}

typedef struct wall_clock {
    double started;
    wt_watcher watcher;
    bool saved;
} wall_clock;

static wits_time wait_until(void *context, wits_time time) {
    wall_clock *wall = context;
    fflush(stdout);
    double left = 0;
    do {
        wt_system_sleep(WT_MIN(left, WT_WATCH_SECONDS));
        wall->saved = wt_watcher_poll(&wall->watcher);
        left = wall->started + (double)time / 1e6 - wt_system_seconds();
    } while (left > 0 && !wall->saved);
    return (wits_time)((wt_system_seconds() - wall->started) * 1e6);
}

static bool was_saved(void *context) {
    return ((const wall_clock *)context)->saved;
}

static wits_status run_in_real_time(wits_runtime *runtime, wt_run_def def, int32_t *stop_status) {
    wall_clock wall = {.started = wt_system_seconds()};
    def.epoch = wt_system_local_time();
    def.pace = (wt_pace){wait_until, &wall, was_saved};
    wits_status status = wt_watcher_open(&wall.watcher, runtime);
    status = status == WITS_OK ? wt_run(wall.watcher.runtime, &def, stop_status) : status;
    wt_watcher_close(&wall.watcher);
    return status;
}

// A shell sees only eight bits, in which a status such as 256 would pass for success.
static wt_exit exit_of_stop(int32_t status) {
    return status > 0 && status < 256 ? (wt_exit)status : WT_EXIT_INPUT;
}

static wt_exit run(wt_cli *cli) {
    wt_places places;
    wt_exit result = wt_cli_read_places(cli, SOURCE_PATH, ROOT, &places);
    if (result != WT_EXIT_OK) {
        return result;
    }
    wits_allocator allocator = wt_system_allocator();
    printer out = {cli, wt_buffer_make(&allocator)};
    wt_run_def def = {
        .paths = cli->operands,
        .path_count = cli->operand_count,
        .places = places,
        .script_path = cli->options[SCRIPT].text,
        .dialect = cli->options[DIALECT].text,
        .seed = cli->options[SEED].seed,
        .tick_limit = (uint64_t)cli->options[TICKS].number,
        .memory_cap = (uint32_t)cli->options[MEMORY].number << 20,
        .describe = cli->options[BELIEFS].given,
        .observer = {print_happening, flush, &out},
        .log = cli->log,
    };
    int32_t stop_status = 0;
    wt_trace_file trace;
    wits_status status =
        wt_trace_file_open(&trace, cli->runtime, cli->options[RECORD].text, cli->log);
    def.recorder = trace.recorder;
    if (status == WITS_OK) {
        status = cli->options[REAL_TIME].given ? run_in_real_time(cli->runtime, def, &stop_status)
                                               : wt_run(cli->runtime, &def, &stop_status);
    }
    wits_status closed = wt_trace_file_close(&trace);
    status = closed == WITS_OK ? status : closed;
    wt_buffer_free(&out.line);
    bool completed = status == WITS_OK || status == WITS_ERROR_INPUT;
    return completed && stop_status ? exit_of_stop(stop_status) : wt_cli_exit(cli, status);
}

const wt_command wt_run_command = {
    .name = "run",
    .summary = "run brains or a Jason project, without a game",
    .usage = "FILE...",
    .description =
        "Makes an agent of each file, and prints what they do in each tick. A script "
        "stands in for the game, with lines such as 'sense health 20', 'action heal "
        "RUNNING FINISHED' and 'tick 2'. Without one, the brains run on simulated time "
        "until they stop or have nothing left to do. AgentSpeak agents, from .asl files or a "
        ".mas2j project, show only what they print, and the exit status is that of .stopMAS.",
    .examples = "wits run guard.lap --script ambush.txt\n"
                "wits run guard.lap --script ambush.txt --dialect pogamut --json\n"
                "wits run buyer.asl seller.asl\n"
                "wits run auction.mas2j --source-path lib",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = WITS_NONE,
    .run = run,
};
