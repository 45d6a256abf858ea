#include "cli/fork_report.h"

#include <inttypes.h>
#include <stdio.h>

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "cli/scoreboard.h"

static double seconds_at(uint32_t step) {
    return (double)step / WITS_ARENA_RATE;
}

// Rounded up, so that 'wits why --at' finds this step and not the one before.
static void add_time(wt_buffer *lines, uint32_t step) {
    uint64_t hundredths = ((uint64_t)step * 100 + WITS_ARENA_RATE - 1) / WITS_ARENA_RATE;
    wt_buffer_printf(lines, "%" PRIu64 ".%02u s", hundredths / 100, (unsigned)(hundredths % 100));
}

static size_t width_of(const wt_deed *deed) {
    return deed->action ? strlen(deed->action) : 0;
}

static void add_deed(wt_buffer *lines, const char *when, const wt_deed *deed, const char *path,
                     size_t width) {
    wt_buffer_printf(lines, "  %-6s", when);
    if (!deed->action) {
        wt_buffer_add_string(lines, "nothing in its place\n");
        return;
    }
    wt_buffer_add_visible(lines, deed->action);
    wt_buffer_printf(lines, "%*s", (int)(width - width_of(deed) + 3), "");
    wt_buffer_add_visible(lines, path);
    wt_buffer_printf(lines, ":%u\n", (unsigned)deed->line);
}

static const char *path_now(const wt_difference *difference, const wt_edits *edits) {
    return difference->now.path ? wt_edits_source(edits, difference->now.path) : NULL;
}

void wt_fork_describe_difference(const wt_difference *difference, const wt_edits *edits,
                                 wt_buffer *lines) {
    wt_buffer_add_string(lines, difference->is_decision ? "the first decision that differs is at "
                                                        : "the match first differs at ");
    add_time(lines, difference->step);
    if (difference->agent) {
        wt_buffer_add_string(lines, difference->is_decision ? ", by " : ", for ");
        wt_buffer_add_visible(lines, difference->agent);
    }
    wt_buffer_add_string(lines, difference->is_decision
                                    ? "\n"
                                    : ", though every agent runs the same actions there\n");
    if (difference->then.action || difference->now.action) {
        size_t width = WT_MAX(width_of(&difference->then), width_of(&difference->now));
        add_deed(lines, "then", &difference->then, difference->then.path, width);
        add_deed(lines, "now", &difference->now, path_now(difference, edits), width);
    }
}

// The files that were edited since the fork, each once. `previous` is NULL at first.
static const char *next_edited(const wt_fork_report *report, const char *previous) {
    const char *next = NULL;
    for (uint32_t i = 0; wt_edits_are_any(report->edits) && i < report->setup->reload_count; i++) {
        const wits_reload *reload = &report->setup->reloads[i];
        for (uint32_t f = 0; reload->step > report->def->step && f < reload->file_count; f++) {
            const char *path = wt_edits_source(report->edits, reload->files[f].path);
            // One that an edit merely includes for the first time has not been edited.
            bool is_built_in = wt_is_asset_path(path);
            if (!is_built_in && (!previous || strcmp(path, previous) > 0) &&
                (!next || strcmp(path, next) < 0)) {
                next = path;
            }
        }
    }
    return next;
}

wits_status wt_fork_report_print(const wt_fork_report *report) {
    wt_buffer lines = wt_buffer_make(report->edits->region.allocator);
    wt_buffer_add_string(&lines, "\nforked from ");
    wt_buffer_add_visible(&lines, report->def->path);
    wt_buffer_add_string(&lines, " at ");
    add_time(&lines, report->def->step);
    const char *first = next_edited(report, NULL);
    wt_buffer_add_string(&lines, first ? ", with" : ", with the recorded brains");
    for (const char *path = first; path; path = next_edited(report, path)) {
        wt_buffer_add_string(&lines, path == first ? " " : ", ");
        wt_buffer_add_visible(&lines, path);
    }
    wt_buffer_add_string(&lines, "\n");
    if (report->difference) {
        wt_fork_describe_difference(report->difference, report->edits, &lines);
        char storage[256];
        wt_buffer verdict = wt_buffer_in(storage, sizeof storage);
        wt_scoreboard_verdict(&verdict, wt_replay_about(report->def->replay)->standing);
        wt_buffer_add_string(&lines, "as it was recorded: ");
        wt_buffer_add_visible(&lines, wt_buffer_text(&verdict));
        wt_buffer_add_string(&lines, "\n");
    } else {
        wt_buffer_add_string(&lines, "no decision differs\n");
    }
    fputs(wt_buffer_text(&lines), stdout);
    wits_status status = lines.failed ? WITS_ERROR_MEMORY : WITS_OK;
    wt_buffer_free(&lines);
    return status;
}

static json_t *deed_json(const wt_deed *deed, const char *path) {
    if (!deed->action) {
        return json_null();
    }
    return json_pack("{so so sI sI so}", "action", wt_json_text(deed->action), "file",
                     wt_json_text(path), "line", (json_int_t)deed->line, "column",
                     (json_int_t)deed->column, "node", wt_json_text(deed->node));
}

static json_t *difference_json(const wt_difference *difference, const wt_edits *edits) {
    if (!difference) {
        return json_null();
    }
    return json_pack("{so sI so sb so so}", "seconds", wt_json_number(seconds_at(difference->step)),
                     "step", (json_int_t)difference->step, "agent",
                     difference->agent ? wt_json_text(difference->agent) : json_null(), "decision",
                     difference->is_decision, "then",
                     deed_json(&difference->then, difference->then.path), "now",
                     deed_json(&difference->now, path_now(difference, edits)));
}

json_t *wt_fork_report_json(const wt_fork_report *report) {
    json_t *edited = json_array();
    for (const char *path = NULL; (path = next_edited(report, path)) != NULL;) {
        json_array_append_new(edited, wt_json_text(path));
    }
    return json_pack("{so so sI so so}", "replay", wt_json_text(report->def->path), "seconds",
                     wt_json_number(seconds_at(report->def->step)), "step",
                     (json_int_t)report->def->step, "edited", edited, "difference",
                     difference_json(report->difference, report->edits));
}
