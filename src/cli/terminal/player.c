#include "cli/terminal/player.h"

#include <math.h>

#include "cli/output.h"
#include "cli/terminal/dashboard.h"
#include "toolkit/system.h"

#define PICTURE_SECONDS (1.0 / 30)
// How long the last picture stays up, where the player leaves by itself.
#define CLOSING_SECONDS 2.0

enum {
    LARGEST_SIDE = 1000,
    // After a jump, the feed is filled from this many seconds before.
    FEED_SECONDS = 30
};

typedef struct player {
    const wt_footage *footage;
    wt_dashboard board;
    wt_canvas canvas;
    wt_buffer output;
    double position; // In steps. The frame that is shown is the whole part.
    double speed;
    bool paused;
    bool leaving;
} player;

static player make_player(const wits_allocator *allocator, const wt_footage *footage) {
    return (player){
        .footage = footage,
        .board = {.setup = footage->setup,
                  .last_step = footage->last_step,
                  .last_seconds = (double)footage->last_step / footage->rate,
                  .state = "",
                  .overhead = {.scene = footage->scene}},
        .canvas = {.allocator = allocator,
                   .colour = wt_cli_colourful(stdout),
                   .unicode = wt_system_shows_unicode()},
        .output = wt_buffer_make(allocator),
    };
}

static void free_player(player *self) {
    WT_FREE_ARRAY(self->canvas.allocator, &self->board.overhead.fill);
    wt_canvas_free(&self->canvas);
    wt_buffer_free(&self->output);
}

// Brings the dashboard to `position`, through the frames whose events it should still show.
static wits_status catch_up(player *self) {
    const wt_footage *footage = self->footage;
    wt_dashboard *board = &self->board;
    uint32_t step = board->frame ? board->frame->step + 1 : 0;
    double earliest = footage->live && step > 0 ? step - 1 : 0;
    self->position = fmax(earliest, fmin(self->position, board->last_step));
    uint32_t wanted = (uint32_t)self->position;
    step = footage->live && !board->frame ? wanted : step;
    uint32_t history = FEED_SECONDS * footage->rate;
    if (!footage->live && (wanted + 1 < step || wanted > step + history)) {
        step = wanted - WT_MIN(wanted, history);
        board->recent.line_count = board->recent.beam_count = 0;
    }
    for (; step <= wanted; step++) {
        wits_status status =
            footage->frame_at(footage->context, step, &board->frame, &board->standing);
        if (status == WITS_ERROR_NOT_FOUND && step > 0) {
            self->position = board->last_step = step - 1;
            break;
        }
        if (status != WITS_OK) {
            return status;
        }
        wt_recent_add(&board->recent, board->frame);
    }
    return WITS_OK;
}

static wits_status paint(player *self, int columns, int rows) {
    wits_status status = catch_up(self);
    if (status != WITS_OK) {
        return status;
    }
    wt_system_terminal_size(&columns, &rows);
    // One picture as lines leaves a row for the prompt.
    rows -= !self->board.keys && rows > 1;
    return wt_canvas_clear(&self->canvas, WT_MIN(columns, LARGEST_SIDE),
                           WT_MIN(rows, LARGEST_SIDE)) &&
                   wt_dashboard_draw(&self->board, &self->canvas)
               ? WITS_OK
               : WITS_ERROR_MEMORY;
}

static wits_status send(player *self) {
    wits_status status = self->output.failed ? WITS_ERROR_MEMORY : WITS_OK;
    if (!wt_write(wt_stream_sink(stdout), self->output.bytes, self->output.size) ||
        fflush(stdout)) {
        status = WITS_ERROR_FILE;
    }
    wt_buffer_clear(&self->output);
    return status;
}

wits_status wt_player_print(const wits_allocator *allocator, const wt_footage *footage,
                            uint32_t step) {
    player self = make_player(allocator, footage);
    self.position = step;
    wits_status status = paint(&self, 100, 33);
    if (status == WITS_OK) {
        wt_canvas_lines(&self.canvas, &self.output);
        status = send(&self);
    }
    free_player(&self);
    return status;
}

static void seek_by_key(player *self, int key) {
    double second = self->footage->rate;
    if (key == WT_KEY_RIGHT || key == WT_KEY_LEFT) {
        self->position += (key == WT_KEY_RIGHT ? 5 : -5) * second;
    } else if (key == WT_KEY_UP || key == WT_KEY_DOWN) {
        self->position += (key == WT_KEY_UP ? 60 : -60) * second;
    } else if (key == '.' || key == ',') {
        self->position += key == '.' ? 1 : -1;
        self->paused = true;
    } else if (key == WT_KEY_HOME || key == WT_KEY_END) {
        self->position = key == WT_KEY_END ? self->board.last_step : 0;
    } else if (key >= '0' && key <= '9') {
        self->position = self->board.last_step / 10.0 * (key - '0');
    }
}

static void obey(player *self, int key) {
    if (self->footage->steer && self->footage->steer(self->footage->context, key)) {
        self->paused = false;
    } else if (key == 'q' || key == 'Q' || key == WT_KEY_ESCAPE) {
        self->leaving = true;
    } else if (key == ' ') {
        self->paused = !self->paused;
    } else if (key == '+' || key == '=') {
        self->speed = fmin(self->speed * 2, WT_FASTEST_SPEED);
    } else if (key == '-' || key == '_') {
        self->speed = fmax(self->speed / 2, WT_SLOWEST_SPEED);
    } else if (key == WT_KEY_REDRAW) {
        self->canvas.shown.count = 0;
    } else {
        seek_by_key(self, key);
    }
}

static wits_status show_picture(player *self) {
    char state[32];
    snprintf(state, sizeof state, "%sspeed %gx", self->paused ? "paused, " : "", self->speed);
    self->board.state = state;
    const wt_footage *footage = self->footage;
    self->board.notice = footage->notice ? footage->notice(footage->context) : NULL;
    wits_status status = paint(self, 80, 24);
    self->board.state = "";
    if (status != WITS_OK) {
        return status;
    }
    wt_canvas_update(&self->canvas, &self->output);
    return send(self);
}

static const char *describe_keys(const wt_footage *footage) {
    if (footage->steer) {
        return "arrows move   enter use hands   space pause   + - speed   q result";
    }
    return footage->live ? "space pause   + - speed   . step   right skip 5 s   q result"
                         : "space pause   + - speed   , . step   arrows seek   0-9 jump   q quit";
}

wits_status wt_player_play(const wits_allocator *allocator, const wt_footage *footage,
                           uint32_t first_step, double speed) {
    player self = make_player(allocator, footage);
    self.position = first_step;
    self.speed = speed;
    bool has_keys = wt_system_enter_screen();
    self.board.keys = has_keys ? describe_keys(footage) : "";
    // A person who plays needs a look at the board first.
    self.paused = footage->steer && has_keys;
    wits_status status = WITS_OK;
    double ended_for = 0;
    for (double then = wt_system_seconds(); status == WITS_OK && !self.leaving;) {
        status = show_picture(&self);
        bool ended = self.position >= self.board.last_step;
        int key = wt_system_read_key(then + PICTURE_SECONDS - wt_system_seconds());
        // Keys that are held down must not pile up behind the drawing.
        for (; key != WT_KEY_NONE && !self.leaving; key = wt_system_read_key(0)) {
            obey(&self, key);
        }
        double now = wt_system_seconds();
        // Time spent suspended does not count.
        double elapsed = self.paused ? 0 : fmin(now - then, 0.25);
        then = now;
        self.position += elapsed * self.speed * footage->rate;
        ended_for = ended ? ended_for + elapsed : 0;
        self.leaving =
            self.leaving || ((footage->live || !has_keys) && ended_for > CLOSING_SECONDS);
    }
    wt_system_leave_screen();
    free_player(&self);
    return status;
}
