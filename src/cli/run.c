// wits run: runs brains without a game, and prints what they do.
#include "script/run.h"

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/system.h"

enum {
    SCRIPT,
    DIALECT,
    SEED,
    TICKS,
    REAL_TIME
};

static const wt_option options[] = {
    [SCRIPT] = {"--script", WT_OPTION_TEXT, "S",
                "the file that says what senses answer, how actions end, and when to tick", 0, 0},
    [DIALECT] = {"--dialect", WT_OPTION_TEXT, "D",
                 "classic, yaposh or pogamut; by default it goes by the text", 0, 0},
    [SEED] = {"--seed", WT_OPTION_SEED, "N", "decides the agents' random choices (default 0)", 0,
              0},
    [TICKS] = {"--ticks", WT_OPTION_WHOLE, "N", "stop with status 4 rather than run more than N", 1,
               1e15},
    [REAL_TIME] = {"--real-time", WT_OPTION_FLAG, NULL, "keep to the wall clock", 0, 0},
};

static json_t *happening_json(const wt_happening *happening) {
    json_t *variables = NULL;
    if (happening->kind == WT_HAPPENING_INIT || happening->kind == WT_HAPPENING_RUN) {
        variables = json_object();
        for (uint32_t i = 0; i < happening->variable_count; i++) {
            const wits_binding *variable = &happening->variables[i];
            json_object_set_new(variables, variable->name, wt_json_value(variable->value));
        }
    }
    return json_pack(
        "{ss sI so so* so* so* ss* ss*}", "event", wt_happening_word(happening->kind), "tick",
        (json_int_t)happening->tick, "seconds", wt_json_number((double)happening->now / 1e6),
        "agent", happening->agent ? wt_json_text(happening->agent) : NULL, "action",
        happening->action ? wt_json_text(happening->action) : NULL, "variables", variables,
        "result", happening->kind == WT_HAPPENING_RUN ? wits_result_text(happening->result) : NULL,
        "outcome",
        happening->kind == WT_HAPPENING_END ? wits_outcome_text(happening->outcome) : NULL);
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
        wt_happening_format(happening, out->cli->operand_count > 1, &out->line);
        wt_cli_padded(wt_buffer_text(&out->line), 0);
        putchar('\n');
        status = out->line.failed ? WITS_ERROR_MEMORY : WITS_OK;
    }
    return ferror(stdout) ? WITS_ERROR_FILE : status;
}

static void wait_until(void *started, wits_time time) {
    fflush(stdout);
    wt_system_sleep(*(double *)started + (double)time / 1e6 - wt_system_seconds());
}

static wt_exit run(wt_cli *cli) {
    wits_allocator allocator = wt_system_allocator();
    printer out = {cli, wt_buffer_make(&allocator)};
    double started = wt_system_seconds();
    wt_run_def def = {
        .paths = cli->operands,
        .path_count = cli->operand_count,
        .script_path = cli->options[SCRIPT].text,
        .dialect = cli->options[DIALECT].text,
        .seed = cli->options[SEED].seed,
        .tick_limit = (uint64_t)cli->options[TICKS].number,
        .observer = {print_happening, &out},
        .wait_until = cli->options[REAL_TIME].given ? wait_until : NULL,
        .wait_context = &started,
        .log = cli->log,
    };
    wits_status status = wt_run(cli->runtime, &def);
    wt_buffer_free(&out.line);
    return wt_cli_exit(cli, status);
}

const wt_command wt_run_command = {
    .name = "run",
    .summary = "run brains by a script, without a game",
    .usage = "FILE...",
    .description = "Makes an agent of each file, and prints what they do in each tick. A script "
                   "stands in for the game, with lines such as 'sense health 20', 'action heal "
                   "RUNNING FINISHED' and 'tick 2'. Without one, the brains run on simulated time "
                   "until they stop or have nothing left to do.",
    .examples = "wits run guard.lap --script ambush.txt\n"
                "wits run guard.lap --script ambush.txt --dialect pogamut --json",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = WITS_NONE,
    .run = run,
};
