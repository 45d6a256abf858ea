// The lines of an answer, and their layout as text.
#include "base/diagnostic.h"
#include "base/text.h"
#include "explain/inquiry.h"

enum {
    MOST_REASONS = 200,
    INDENT = 2,
    // Places line up after the longest line that is no longer than this.
    WIDEST_ALIGNED = 84
};

wt_answer wt_answer_make(const wits_allocator *allocator) {
    return (wt_answer){.region = wt_region_make(allocator)};
}

void wt_answer_free(wt_answer *answer) {
    WT_FREE_ARRAY(answer->region.allocator, &answer->reasons);
    wt_region_free(&answer->region);
}

// Several calls of one action often meet the same obstacle.
static bool was_just_said(const wt_answer *answer, const wt_reason *reason) {
    for (uint32_t i = answer->reasons.count; i > 0 && answer->reasons.items[i - 1].level > 0; i--) {
        const wt_reason *said = &answer->reasons.items[i - 1];
        if (reason->level > 0 && said->node == reason->node &&
            strcmp(said->text, reason->text) == 0) {
            return true;
        }
    }
    return false;
}

void wt_end_line(wt_inquiry *inquiry, const wits_graph *graph, const wits_node *node,
                 const wt_thought *when) {
    wt_answer *answer = inquiry->answer;
    wt_reason reason = {.text = wt_buffer_text(&inquiry->line),
                        .level = inquiry->level,
                        .graph = node ? graph : NULL,
                        .node = node,
                        .path = node ? graph->files[node->file].path : NULL,
                        .line = node ? node->line : 0,
                        .time = when ? when->time : inquiry->moment->time};
    if (answer->reasons.count < MOST_REASONS && !was_just_said(answer, &reason)) {
        reason.text = wt_region_string(&answer->region, reason.text);
        answer->region.failed |= !reason.text || inquiry->line.failed ||
                                 !WT_PUSH(answer->region.allocator, &answer->reasons, reason);
    }
    wt_buffer_clear(&inquiry->line);
}

static size_t width_of(const wt_reason *reason) {
    size_t width = (size_t)reason->level * INDENT;
    for (const char *at = reason->text; *at; at++) {
        width += !wt_utf8_continues(*at);
    }
    return width;
}

// A name from a stranger's recording must not steer the terminal, or pass for another line.
void wt_answer_write(const wt_answer *answer, wt_buffer *out) {
    size_t column = 0;
    for (uint32_t i = 0; i < answer->reasons.count; i++) {
        size_t width = width_of(&answer->reasons.items[i]);
        column = answer->reasons.items[i].path && width <= WIDEST_ALIGNED ? WT_MAX(column, width)
                                                                          : column;
    }
    for (uint32_t i = 0; i < answer->reasons.count; i++) {
        const wt_reason *reason = &answer->reasons.items[i];
        wt_buffer_printf(out, "%*s", (int)(reason->level * INDENT), "");
        wt_buffer_add_visible(out, reason->text);
        if (reason->path) {
            wt_buffer_printf(out, "%*s", (int)(column - WT_MIN(column, width_of(reason)) + 4), "");
            wt_buffer_add_visible(out, wt_path_name(reason->path));
            wt_buffer_printf(out, ":%u", (unsigned)reason->line);
        }
        wt_buffer_add_string(out, "\n");
    }
}
