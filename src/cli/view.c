// wits view: plays a replay, or prints a summary or one moment of it.
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "cli/commands.h"
#include "cli/moment_json.h"
#include "cli/output.h"
#include "cli/scoreboard.h"
#include "cli/terminal/player.h"
#include "server/export.h"
#include "toolkit/system.h"

enum {
    AT,
    FROM,
    SPEED,
    SUMMARY,
    PAGE
};

static const wt_option options[] = {
    [AT] = {"--at", WT_OPTION_TIME, "TIME",
            "print the moment at TIME seconds; with --json, each brain's decisions too", 0, 1e6},
    [FROM] = {"--from", WT_OPTION_TIME, "TIME", "start playing at TIME seconds", 0, 1e6},
    [SPEED] = {"--speed", WT_OPTION_NUMBER, "X", "play at X times real time", WT_SLOWEST_SPEED,
               WT_FASTEST_SPEED},
    [SUMMARY] = {"--summary", WT_OPTION_FLAG, NULL, "print the scoreboard, and do not play", 0, 0},
    [PAGE] = {"--output", WT_OPTION_TEXT, "FILE",
              "or -o: write one page that shows it in any browser", 0, 0},
};

static wits_status frame_at(void *replay, uint32_t step, const wits_frame **frame,
                            const wits_match_result **standing) {
    *standing = wt_replay_about(replay)->standing;
    return wt_replay_frame(replay, step, frame);
}

static wits_status print_summary(const wt_cli *cli, const wt_replay_info *info) {
    const wt_replay_header *header = &info->header;
    if (!cli->json) {
        wt_scoreboard_print(&header->setup, &header->scene, info->standing);
        wt_cli_print("recorded by Wits %s under rules version %u, %s thoughts\n", header->version,
                     (unsigned)header->rules_version, info->has_thoughts ? "with" : "without");
        return WITS_OK;
    }
    json_t *json = wt_standing_json(&header->setup, &header->scene, info->standing);
    json_t *about =
        json_pack("{so sI sb sb sI}", "version", wt_json_text(header->version), "rules_version",
                  (json_int_t)header->rules_version, "thoughts", info->has_thoughts, "cut_off",
                  info->cut_off, "bytes", (json_int_t)info->size);
    bool whole = json_object_set_new(json, "replay", about) == 0;
    return wt_json_print(json) == WITS_OK && whole ? WITS_OK : WITS_ERROR_MEMORY;
}

static wits_status show(const wt_cli *cli, wt_replay *replay) {
    const wt_replay_info *info = wt_replay_about(replay);
    const wt_option_value *given = cli->options;
    const wt_option_value *time = &given[given[AT].given ? AT : FROM];
    uint32_t step = (uint32_t)(time->number * info->header.rate + 0.5);
    if (step > info->last_step) {
        wt_report_file(cli->log, WITS_ERROR, cli->operands[0], "past-the-end",
                       "this replay ends at %.2f seconds, before %s",
                       (double)info->last_step / info->header.rate, time->text);
        return WITS_ERROR_INPUT;
    }
    wt_footage footage = {.setup = &info->header.setup,
                          .scene = &info->header.scene,
                          .rate = info->header.rate,
                          .last_step = info->last_step,
                          .frame_at = frame_at,
                          .context = replay};
    if (given[AT].given && !cli->json) {
        return wt_player_print(&cli->runtime->allocator, &footage, step);
    }
    if (given[AT].given) {
        json_t *json = NULL;
        wits_status status = wt_moment_json(replay, step, &json);
        return status == WITS_OK ? wt_json_print(json) : status;
    }
    // Damage is found now, while its message can be read, and not in the middle of playing.
    wits_status status = wt_replay_verify(replay);
    if (status == WITS_OK && !cli->json && !given[SUMMARY].given && wt_system_is_terminal(stdout)) {
        status = wt_player_play(&cli->runtime->allocator, &footage, step,
                                given[SPEED].given ? given[SPEED].number : 1);
    }
    return status == WITS_OK ? print_summary(cli, info) : status;
}

static void show_progress(double share) {
    if (share < 1) {
        fprintf(stderr, "Writing the page: %.0f%%\r", share * 100);
    } else {
        fputs("\x1B[K", stderr);
    }
}

static wits_status write_page(const wt_cli *cli, const char *path) {
    uint64_t size = 0;
    wt_export job = {cli->operands[0], path, cli->log,
                     wt_system_is_terminal(stderr) ? show_progress : NULL};
    wits_status status = wt_export_page(&job, &size);
    if (status != WITS_OK) {
        return status;
    }
    if (cli->json) {
        return wt_json_print(
            json_pack("{so sI}", "path", wt_json_text(path), "bytes", (json_int_t)size));
    }
    wt_cli_print("Wrote %s (%.1f MB). Open it in a browser; it needs nothing else.\n", path,
                 (double)size / 1e6);
    return WITS_OK;
}

static wt_exit view(wt_cli *cli) {
    const wt_option_value *given = cli->options;
    if (given[AT].given + given[FROM].given + given[SUMMARY].given > 1) {
        return wt_cli_misuse(cli->command, "give only one of --at, --from and --summary");
    }
    if (given[PAGE].given) {
        bool alone =
            !given[AT].given && !given[FROM].given && !given[SPEED].given && !given[SUMMARY].given;
        return alone ? wt_cli_exit(cli, write_page(cli, given[PAGE].text))
                     : wt_cli_misuse(cli->command,
                                     "-o writes the whole replay, and takes no other option");
    }
    wt_replay *replay = NULL;
    wits_status status = wt_replay_open_file(cli->runtime, cli->operands[0], cli->log, &replay);
    if (status == WITS_OK && wt_replay_about(replay)->cut_off) {
        wt_report_file(cli->log, WITS_WARNING, cli->operands[0], "replay-cut-off",
                       "this replay was cut off, and holds the first %.1f seconds",
                       wt_replay_about(replay)->standing->seconds);
    }
    status = status == WITS_OK ? show(cli, replay) : status;
    wt_replay_close(replay);
    return wt_cli_exit(cli, status);
}

const wt_command wt_view_command = {
    .name = "view",
    .summary = "play a replay, or make a web page of it",
    .usage = "REPLAY",
    .description = "Plays a recorded match. Space pauses, + and - change the speed, the arrows "
                   "seek, comma and full stop step, 0 to 9 jump, and q quits. Without a terminal "
                   "it prints the scoreboard. With -o it writes a page that holds the studio, the "
                   "match and every brain's source and thoughts.",
    .examples = "wits view game.replay --speed 4\n"
                "wits view game.replay -o match.html\n"
                "wits view game.replay --at 92.5 --json",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = 1,
    .run = view,
};
