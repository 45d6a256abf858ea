// wits why: explains what an agent was doing at a moment of a recording, or why not something else.
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "explain/explain.h"
#include "script/saved_test.h"
#include "toolkit/json.h"
#include "toolkit/new_file.h"

enum {
    AGENT,
    AT,
    TICK,
    NOT,
    NODE,
    SAVE_TEST
};

enum {
    MOST_NAMES_LISTED = 12
};

static const wt_option options[] = {
    [AGENT] = {"--agent", WT_OPTION_TEXT, "A", "the agent's name; not needed if there is only one",
               0, 0},
    [AT] = {"--at", WT_OPTION_TIME, "TIME", "the moment, in seconds (default: the end)", 0, 9e12},
    [TICK] = {"--tick", WT_OPTION_WHOLE, "N", "or the moment after the Nth recorded tick", 1, 4e9},
    [NOT] = {"--not", WT_OPTION_TEXT, "ACTION", "also say why it is not running this", 0, 0},
    [NODE] = {"--node", WT_OPTION_TEXT, "ID",
              "ask about a node of its brain instead, as 'wits graph --json' names it", 0, 0},
    [SAVE_TEST] = {"--save-test", WT_OPTION_TEXT, "FILE",
                   "keep the moment as a test, which expects what it did or else the --not action",
                   0, 0},
};

#define COMPLAIN(cli, code, ...)                                                                   \
    (wt_report_file((cli)->log, WITS_ERROR, (cli)->operands[0], code, __VA_ARGS__),                \
     (wits_status)WITS_ERROR_INPUT)

static double seconds(wits_time time) {
    return (double)time / (double)WITS_SECONDS(1);
}

static wits_status find_when(const wt_cli *cli, const wt_recording_info *info, wt_when *when) {
    const wt_option_value *at = &cli->options[AT];
    const wt_option_value *tick = &cli->options[TICK];
    *when = tick->given ? wt_at_step((uint32_t)tick->number)
            : at->given ? wt_at_time((wits_time)(at->number * 1e6 + 0.5))
                        : wt_at_time(info->last_time);
    if (info->is_empty) {
        return COMPLAIN(cli, "no-thoughts", "this recording has no thoughts in it: %s",
                        info->cut_off     ? "it was cut off before the first"
                        : info->is_replay ? "record it again without --no-thoughts"
                                          : "no traced agent was ticked");
    }
    if (tick->given && (when->step < info->first_step || when->step > info->last_step)) {
        return COMPLAIN(
            cli, "outside-recording", "this recording has the ticks %u to %u, and not %s",
            (unsigned)WT_MAX(info->first_step, 1), (unsigned)info->last_step, tick->text);
    }
    // Times are shown to a millisecond, and one that was shown can be asked for.
    wits_time slack = WITS_MILLISECONDS(1) / 2;
    if (at->given &&
        (when->time + slack < info->first_time || when->time - slack > info->last_time)) {
        return COMPLAIN(cli, "outside-recording",
                        "this recording runs from %.3f to %.3f seconds, which leaves out %s",
                        seconds(info->first_time), seconds(info->last_time), at->text);
    }
    when->time += at->given ? slack - 1 : 0;
    return WITS_OK;
}

static wits_status complain_of_agent(const wt_cli *cli, const wt_recording_info *info) {
    const char *name = cli->options[AGENT].text;
    char storage[400];
    wt_buffer names = wt_buffer_in(storage, sizeof storage);
    wt_speller speller = wt_speller_make(name ? name : "", name ? strlen(name) : 0);
    for (uint32_t i = 0; info->agents && i < info->agent_count; i++) {
        wt_speller_offer(&speller, info->agents[i].name);
        if (i <= MOST_NAMES_LISTED) {
            wt_buffer_printf(&names, "%s%s", i ? ", " : "",
                             i < MOST_NAMES_LISTED ? info->agents[i].name : "...");
        }
    }
    return name ? COMPLAIN(cli, "unknown-agent", "there is no agent '%s' among %s%s", name,
                           wt_buffer_text(&names), wt_speller_hint(&speller))
                : COMPLAIN(cli, "unknown-agent", "say with --agent which of these you mean: %s",
                           wt_buffer_text(&names));
}

static wits_status find_moment(const wt_cli *cli, wt_recording *recording, wt_moment *moment) {
    wt_recording_info info = wt_recording_about(recording);
    wt_when when;
    wits_status status = find_when(cli, &info, &when);
    if (status != WITS_OK) {
        return status;
    }
    const char *name = cli->options[AGENT].text;
    name = !name && info.agent_count == 1 ? info.agents[0].name : name;
    const wt_recorded_agent *agent = name ? wt_recording_find(recording, name, when) : NULL;
    if (!agent) {
        return complain_of_agent(cli, &info);
    }
    status = wt_recording_moment(recording, agent->number, when, moment);
    if (status == WITS_ERROR_NOT_FOUND) {
        return COMPLAIN(cli, "outside-recording",
                        "'%s' has no thoughts here by then; it first thinks at %.3f seconds",
                        agent->name, seconds(agent->came));
    }
    if (cli->options[AT].given) {
        moment->time = WT_MAX(moment->turn_time, (wits_time)(cli->options[AT].number * 1e6 + 0.5));
    }
    return status;
}

static wits_status ask(const wt_cli *cli, const wt_moment *moment, wt_answer *answer) {
    const char *id = cli->options[NODE].text;
    const char *action = cli->options[NOT].text;
    wits_status status = id ? wt_why_node(moment, NULL, id, answer) : wt_why(moment, answer);
    if (status == WITS_ERROR_NOT_FOUND) {
        return COMPLAIN(cli, "unknown-node", "the brain of %s has no node '%s'",
                        moment->agent->name, id);
    }
    status = status == WITS_OK && action ? wt_why_not(moment, action, answer) : status;
    return status == WITS_ERROR_NOT_FOUND
               ? COMPLAIN(cli, "unknown-action", "%s",
                          answer->reasons.items[answer->reasons.count - 1].text)
               : status;
}

static json_t *reason_json(const wt_reason *reason) {
    const wits_graph *graph = reason->graph;
    return json_pack("{so si so so so so so}", "text", wt_json_text(reason->text), "level",
                     (int)reason->level, "brain", wt_json_text(graph ? graph->files[0].path : NULL),
                     "node", wt_json_text(reason->node ? reason->node->id : NULL), "path",
                     wt_json_text(reason->path), "line",
                     wt_json_index(reason->path ? reason->line : WITS_NONE), "seconds",
                     wt_json_number(seconds(reason->time)));
}

static wits_status print_answer(const wt_cli *cli, const wt_moment *moment,
                                const wt_answer *answer) {
    if (cli->json) {
        json_t *reasons = json_array();
        for (uint32_t i = 0; i < answer->reasons.count; i++) {
            reasons = wt_json_append(reasons, reason_json(&answer->reasons.items[i]));
        }
        return wt_json_print(json_pack("{so so sI so}", "agent", wt_json_text(moment->agent->name),
                                       "seconds", wt_json_number(seconds(moment->time)), "tick",
                                       (json_int_t)moment->turn_step, "reasons", reasons));
    }
    wt_buffer text = wt_buffer_make(&cli->runtime->allocator);
    wt_answer_write(answer, &text);
    fputs(wt_buffer_text(&text), stdout);
    wits_status status = text.failed ? WITS_ERROR_MEMORY : WITS_OK;
    wt_buffer_free(&text);
    return status;
}

static wits_status save_test(const wt_cli *cli, const wt_moment *moment, bool is_replay) {
    wt_saved_test_def def = {.moment = moment,
                             .recording_path = cli->operands[0],
                             .test_path = cli->options[SAVE_TEST].text,
                             .wanted = cli->options[NOT].text,
                             .log = cli->log};
    wt_buffer script = wt_buffer_make(&cli->runtime->allocator);
    wits_status status =
        is_replay ? wt_replay_open_file(cli->runtime, def.recording_path, cli->log, &def.replay)
                  : WITS_OK;
    status = status == WITS_OK ? wt_saved_test_make(cli->runtime, &def, &script) : status;
    if (status == WITS_OK) {
        status = wt_write_fresh_file(def.test_path, script.bytes, script.size, cli->log);
    }
    if (status == WITS_OK && !cli->json) {
        putchar('\n');
        wt_cli_print("Wrote %s, which %s.\n", def.test_path,
                     def.wanted ? "fails until the brain is mended" : "passes");
    }
    wt_buffer_free(&script);
    wt_replay_close(def.replay);
    return status;
}

static wt_exit why(wt_cli *cli) {
    if (cli->options[AT].given && cli->options[TICK].given) {
        return wt_cli_misuse(cli->command, "give only one of --at and --tick");
    }
    wt_recording *recording = NULL;
    wt_moment moment = {0};
    wt_answer answer = wt_answer_make(&cli->runtime->allocator);
    wits_status status =
        wt_recording_open_file(cli->runtime, cli->operands[0], cli->log, &recording);
    status = status == WITS_OK ? find_moment(cli, recording, &moment) : status;
    status = status == WITS_OK ? ask(cli, &moment, &answer) : status;
    status = status == WITS_OK ? print_answer(cli, &moment, &answer) : status;
    if (status == WITS_OK && cli->options[SAVE_TEST].given) {
        status = save_test(cli, &moment, wt_recording_about(recording).is_replay);
    }
    wt_answer_free(&answer);
    wt_recording_close(recording);
    return wt_cli_exit(cli, status);
}

const wt_command wt_why_command = {
    .name = "why",
    .summary = "explain what an agent was doing, or why not something else",
    .usage = "RECORDING",
    .description = "Gives the chain of reasons for the action in force, with values and source "
                   "lines, through any brains that it calls. RECORDING is a replay, a trace from "
                   "'wits run --record' or from your own game, or a flight recorder's dump.",
    .examples = "wits why game.replay --agent bot1 --at 12.4\n"
                "wits why game.trace --agent guard --at 30 --not attack --save-test attack.test",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = 1,
    .run = why,
};
