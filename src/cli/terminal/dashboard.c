#include "cli/terminal/dashboard.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/scoreboard.h"
#include "cli/terminal/paragraph.h"

enum {
    NARROWEST_PANEL = 30,
    WIDEST_PANEL = 52,
    WIDEST_PLAN_PANEL = 72,
    MOST_BODY_ROWS = 3,
    MOST_PLAN_ROWS = 14,
    FEWEST_FEED_LINES = 3,
    LEGEND_WIDTH = 16,
    GAUGE_WIDTH = 8
};

static const wt_style plain = {0};
static const wt_style strong = {.bold = true};
static const wt_style faint = {.ink = 244};

static void draw_title(const wt_dashboard *board, wt_canvas *canvas) {
    wt_style bar = {.ink = 255, .paper = 237, .bold = true};
    char storage[512];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    for (int x = 0; x < canvas->width; x++) {
        wt_canvas_put(canvas, x, 0, ' ', bar);
    }
    if (board->frame->step == board->standing->steps && board->standing->finished) {
        wt_scoreboard_verdict(&text, board->standing);
    } else {
        wt_buffer_add_string(&text, board->state);
    }
    int end = wt_canvas_text_before(canvas, canvas->width - 1, 0, wt_buffer_text(&text), bar);
    wt_buffer_clear(&text);
    wt_match_title(&text, board->setup, board->overhead.scene);
    wt_canvas_text(canvas, 1, 0, end - 2, wt_buffer_text(&text), bar);
}

static void draw_gauge(wt_canvas *canvas, wt_box box, double fraction, uint8_t colour) {
    for (int i = 0; i < box.width; i++) {
        bool full = i < fraction * box.width;
        wt_canvas_put(canvas, box.x + i, box.y, (canvas->unicode ? U"─━" : U"-=")[full],
                      full ? (wt_style){.ink = colour} : faint);
    }
}

static void draw_time_line(const wt_dashboard *board, wt_canvas *canvas, int y) {
    char storage[64];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_scoreboard_clock(&text, board->frame->seconds);
    wt_buffer_printf(&text, ".%d / ", (int)((int64_t)(board->frame->seconds * 10) % 10));
    wt_scoreboard_clock(&text, board->last_seconds);
    int x = wt_canvas_text(canvas, 1, y, canvas->width, wt_buffer_text(&text), strong) + 1;
    draw_gauge(canvas, (wt_box){x, y, canvas->width - x - 1, 1},
               (double)board->frame->step / WT_MAX(board->last_step, 1), WT_USUAL);
}

static int draw_score(wt_canvas *canvas, int end, int y, int32_t score, wt_style style) {
    char text[16];
    snprintf(text, sizeof text, "%3" PRId32, score);
    return wt_canvas_text_before(canvas, end, y, text, style);
}

static const char *doing(const wits_body *body) {
    return body->state == WITS_BODY_ALIVE  ? body->action
           : body->state == WITS_BODY_DEAD ? "dead"
                                           : "taken out";
}

static void draw_equipment(wt_canvas *canvas, int x, int y, int end, const wits_body *body) {
    char storage[256];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, body->holding);
    if (body->ammo >= 0) {
        wt_buffer_printf(&text, " (%" PRId32 ")", body->ammo);
    }
    if (body->armour > 0) {
        wt_buffer_printf(&text, ", armour %" PRId32, body->armour);
    }
    if (body->effect[0]) {
        wt_buffer_printf(&text, ", %s", body->effect);
    }
    wt_canvas_text(canvas, x, y, end, wt_buffer_text(&text), faint);
}

// With one row, the goal and the plan share it. With four, what it holds has one too.
static void draw_purpose(wt_canvas *canvas, wt_box box, const wits_body *body) {
    int end = box.x + box.width;
    int y = box.y;
    if (box.height >= 4 && body->holding[0]) {
        draw_equipment(canvas, box.x, y++, end, body);
    }
    wt_style style = {.ink = wt_team_colour(body->team)};
    int x = wt_canvas_text(canvas, box.x, y, end, "goal: ", style);
    x = wt_canvas_text(canvas, x, y, end, body->purpose, style) + 1;
    wt_box rest = box.height == 1 ? (wt_box){x, y, end - x, 1}
                                  : (wt_box){box.x, y + 1, box.width, box.y + box.height - y - 1};
    wt_paragraph_draw(canvas, rest, body->plan, plain);
}

// In one, two or three rows, or more for a plan.
static void draw_body(wt_canvas *canvas, wt_box box, const wits_body *body, uint32_t index) {
    bool alive = body->state == WITS_BODY_ALIVE;
    int x = box.x + 2;
    int end = box.x + box.width;
    wt_canvas_put(canvas, box.x, box.y, wt_body_label(index), wt_body_style(body));
    int left = draw_score(canvas, end, box.y, body->score, strong) - 1;
    left = draw_score(canvas, left, box.y, alive ? body->health : 0, faint) - 1;
    if (box.height == 1 || body->purpose[0]) {
        int middle = x + (left - x) * 2 / 5;
        wt_canvas_text(canvas, x, box.y, middle, body->name, strong);
        wt_canvas_text(canvas, middle + 1, box.y, left, doing(body), plain);
        if (box.height > 1) {
            draw_purpose(canvas, (wt_box){x, box.y + 1, end - x, box.height - 1}, body);
        }
        return;
    }
    left -= GAUGE_WIDTH;
    draw_gauge(canvas, (wt_box){left, box.y, GAUGE_WIDTH, 1}, alive ? body->health / 100.0 : 0,
               wt_team_colour(body->team));
    wt_canvas_text(canvas, x, box.y, left - 1, body->name, strong);
    wt_canvas_text(canvas, x, box.y + 1, end, doing(body), plain);
    if (box.height > 2 && alive) {
        draw_equipment(canvas, x, box.y + 2, end, body);
    }
}

// Returns the first row that it left free.
static int draw_teams(const wt_dashboard *board, wt_canvas *canvas, wt_box box) {
    const wits_frame *frame = board->frame;
    bool headed = frame->team_count < frame->body_count;
    int spare = box.height - (headed ? (int)frame->team_count : 0);
    int most_rows = board->recent.has_plans ? MOST_PLAN_ROWS : MOST_BODY_ROWS;
    int rows = WT_MAX(WT_MIN(spare / (int)frame->body_count, most_rows), 1);
    int gap = spare - rows * (int)frame->body_count >= (int)frame->team_count - 1;
    uint32_t order[WITS_ARENA_MAX_AGENTS];
    wt_scoreboard_rank(frame->team_scores, frame->team_count, order);
    int end = box.x + box.width;
    int bottom = box.y + box.height;
    int y = box.y;
    for (uint32_t place = 0; place < frame->team_count && y < bottom; place++, y += gap) {
        uint32_t team = order[place];
        if (headed) {
            wt_style style = {.ink = wt_team_colour(team), .bold = true};
            int left = draw_score(canvas, end, y, frame->team_scores[team], style);
            wt_canvas_text(canvas, box.x, y++, left - 1, board->standing->teams[team].name, style);
        }
        // Teams share the rows that are left, so that a large one cannot hide the others.
        int share = y + WT_MAX((bottom - y + 1) / (int)(frame->team_count - place) - 1, 1);
        int limit = spare >= (int)frame->body_count ? bottom : WT_MIN(share, bottom);
        for (uint32_t i = 0; i < frame->body_count; i++) {
            if (frame->bodies[i].team == team && y + rows <= limit) {
                int height = frame->bodies[i].purpose[0] ? rows : WT_MIN(rows, MOST_BODY_ROWS);
                draw_body(canvas, (wt_box){box.x, y, box.width, height}, &frame->bodies[i], i);
                y += height;
            }
        }
    }
    return y;
}

// In as many columns as fit. Where room is short, the kinds whose letters say least come first.
static void draw_legend(const wt_recent *recent, wt_canvas *canvas, wt_box box) {
    static const wits_thing_kind kinds[] = {WITS_THING_FLAG,  WITS_THING_WEAPON, WITS_THING_ARMOUR,
                                            WITS_THING_POWER, WITS_THING_HEALTH, WITS_THING_AMMO};
    uint32_t glyphs[WT_COUNT(recent->legend)];
    int count = 0;
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        for (uint32_t glyph = 0; glyph < WT_COUNT(recent->legend); glyph++) {
            if (recent->legend[glyph].name[0] && recent->legend[glyph].kind == kinds[i]) {
                glyphs[count++] = glyph;
            }
        }
    }
    int columns = WT_MAX(box.width / LEGEND_WIDTH, 1);
    int rows = WT_MIN((count + columns - 1) / columns, box.height);
    for (int place = 0; place < count && place < rows * columns; place++) {
        const wt_legend_entry *entry = &recent->legend[glyphs[place]];
        int x = box.x + place / rows * (box.width / columns);
        int y = box.y + box.height - rows + place % rows;
        wt_canvas_put(canvas, x, y, glyphs[place], wt_thing_style(entry->kind));
        wt_canvas_text(canvas, x + 2, y, x + box.width / columns - 1, entry->name, faint);
    }
}

static void draw_feed(const wt_dashboard *board, wt_canvas *canvas, wt_box box) {
    const wt_recent *recent = &board->recent;
    uint32_t count = WT_MIN(recent->line_count, (uint32_t)WT_MIN(box.height, WT_FEED_LINES));
    for (uint32_t i = 0; i < count; i++) {
        const wt_feed_line *line = &recent->lines[(recent->line_count - count + i) % WT_FEED_LINES];
        int y = box.y + (int)i;
        char storage[32];
        wt_buffer clock = wt_buffer_in(storage, sizeof storage);
        wt_scoreboard_clock(&clock, line->seconds);
        wt_canvas_text_before(canvas, box.x + 6, y, wt_buffer_text(&clock), faint);
        if (line->body < board->frame->body_count) {
            wt_style style = {.ink = wt_team_colour(board->frame->bodies[line->body].team)};
            wt_canvas_put(canvas, box.x + 7, y, wt_body_label(line->body), style);
        }
        wt_canvas_text(canvas, box.x + 9, y, box.x + box.width, line->text,
                       line->kind == WITS_EVENT_PICKUP ? faint : plain);
    }
}

// A line that is too long takes further rows. It ends just above the row `bottom`.
static void draw_notice(const char *notice, wt_canvas *canvas, int bottom) {
    enum {
        MOST_ROWS = 8
    };
    char rows[MOST_ROWS][256];
    size_t width = (size_t)WT_MIN(WT_MAX(canvas->width - 2, 8), 255);
    int most = WT_MIN(MOST_ROWS, bottom / 2);
    int count = 0;
    for (; *notice && count < most; count++) {
        size_t length = strcspn(notice, "\n");
        length = length > width ? WT_MAX(wt_utf8_whole_length(notice, width), 1) : length;
        wt_buffer row = wt_buffer_in(rows[count], sizeof rows[count]);
        wt_buffer_add(&row, notice, length);
        wt_buffer_text(&row);
        notice += length + (notice[length] == '\n');
    }
    for (int i = 0; i < count; i++) {
        int y = bottom - count + i;
        wt_style style = {.ink = 255, .paper = 238, .bold = i == 0};
        for (int x = 0; x < canvas->width; x++) {
            wt_canvas_put(canvas, x, y, ' ', style);
        }
        bool is_cut = i == count - 1 && i > 0 && *notice;
        wt_canvas_text(canvas, 1, y, canvas->width, is_cut ? "and more" : rows[i], style);
    }
}

bool wt_dashboard_draw(wt_dashboard *board, wt_canvas *canvas) {
    int bottom = canvas->height - 1 - (board->keys != NULL);
    bool has_panel = canvas->width >= 2 * NARROWEST_PANEL;
    bool has_feed = canvas->height >= 16;
    int widest = board->recent.has_plans ? WIDEST_PLAN_PANEL : WIDEST_PANEL;
    int narrowest = board->recent.has_plans
                        ? WT_MAX(WT_MIN(canvas->width * 9 / 20, widest), NARROWEST_PANEL)
                        : NARROWEST_PANEL;
    wt_box room = {0, 1, canvas->width - (has_panel ? narrowest + 3 : 0),
                   bottom - 1 - (has_feed ? FEWEST_FEED_LINES : 0)};
    if (!wt_overhead_fit(&board->overhead, canvas->allocator, room)) {
        return false;
    }
    wt_overhead_draw(&board->overhead, canvas, board->frame, &board->recent);
    wt_box map = board->overhead.box;
    int teams_end = 0;
    if (has_panel) {
        wt_box panel = {map.width + 2, room.y, 0, room.height};
        panel.width = WT_MIN(canvas->width - panel.x - 1, widest);
        teams_end = draw_teams(board, canvas, panel);
        draw_legend(&board->recent, canvas,
                    (wt_box){panel.x, teams_end, panel.width, map.y + map.height - teams_end});
    }
    if (has_feed) {
        int y = WT_MIN(WT_MAX(map.y + map.height, teams_end), room.y + room.height);
        draw_feed(board, canvas, (wt_box){0, y, canvas->width, bottom - y});
    }
    if (board->notice) {
        draw_notice(board->notice, canvas, bottom);
    }
    draw_title(board, canvas);
    draw_time_line(board, canvas, bottom);
    if (board->keys) {
        wt_canvas_text(canvas, 1, bottom + 1, canvas->width, board->keys, faint);
    }
    return true;
}
