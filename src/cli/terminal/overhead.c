#include "cli/terminal/overhead.h"

#include <math.h>

#include "base/maths.h"

enum {
    BLACK = 16,
    FLOOR = 233, // The greys run from 232 to 255.
    WALL = 240,
    CORPSE = 245,
    FLAME = 220
};

uint8_t wt_team_colour(uint32_t team) {
    // The nearest to Okabe and Ito's sky blue, orange, green, pink, yellow, vermilion and blue.
    static const uint8_t colours[] = {75, 214, 36, 175, 227, 166, 32, 252};
    return colours[team % WT_COUNT(colours)];
}

wt_style wt_body_style(const wits_body *body) {
    uint8_t colour = wt_team_colour(body->team);
    return body->state == WITS_BODY_ALIVE ? (wt_style){BLACK, colour, true}
                                          : (wt_style){CORPSE, FLOOR, false};
}

uint32_t wt_body_label(uint32_t index) {
    // Digits come first, because games mark their items with letters.
    static const char labels[] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0@&";
    return (uint32_t)labels[index % (sizeof labels - 1)];
}

static uint8_t measure_fill(const wt_overhead *overhead, int x, int y) {
    const wits_scene *scene = overhead->scene;
    // When pixels are smaller than cells, each takes the cell under its middle.
    double inset = overhead->scale >= 1 ? 0.5 : 0;
    uint32_t left = (uint32_t)((x + inset) / overhead->scale);
    uint32_t top = (uint32_t)((y + inset) / overhead->scale);
    uint32_t right = WT_MAX((uint32_t)((x + 1 - inset) / overhead->scale), left + 1);
    uint32_t bottom = WT_MAX((uint32_t)((y + 1 - inset) / overhead->scale), top + 1);
    uint64_t walls = 0;
    for (uint32_t row = top; row < bottom; row++) {
        for (uint32_t column = left; column < right; column++) {
            walls += row >= scene->height || column >= scene->width ||
                     scene->walls[(size_t)row * scene->width + column];
        }
    }
    return (uint8_t)(255 * walls / ((uint64_t)(right - left) * (bottom - top)));
}

bool wt_overhead_fit(wt_overhead *overhead, const wits_allocator *allocator, wt_box room) {
    const wits_scene *scene = overhead->scene;
    double scale = fmin((double)WT_MAX(room.width, 1) / scene->width,
                        2.0 * WT_MAX(room.height, 1) / scene->height);
    // A whole scale keeps walls even, and is worth a little lost size.
    scale = floor(scale) >= 0.85 * scale ? floor(scale) : scale;
    overhead->box = (wt_box){room.x, room.y, (int)ceil(scene->width * scale - 1e-6),
                             (int)ceil(scene->height * scale / 2 - 1e-6)};
    if (scale == overhead->scale) {
        return true;
    }
    int width = overhead->box.width;
    int count = width * overhead->box.height * 2;
    if (!WT_RESERVE(allocator, &overhead->fill, (size_t)count)) {
        return false;
    }
    overhead->scale = scale;
    for (int i = 0; i < count; i++) {
        overhead->fill.items[i] = measure_fill(overhead, i % width, i / width);
    }
    return true;
}

static uint8_t grey_of(int fill) {
    return (uint8_t)(FLOOR + (fill * (WALL - FLOOR) + 127) / 255);
}

static void draw_ground(const wt_overhead *overhead, wt_canvas *canvas, int x, int y) {
    const wt_box *box = &overhead->box;
    int upper = overhead->fill.items[2 * y * box->width + x];
    int lower = overhead->fill.items[(2 * y + 1) * box->width + x];
    uint32_t character = ' ';
    wt_style style = {.paper = grey_of((upper + lower) / 2)};
    if (canvas->colour && canvas->unicode && grey_of(upper) != grey_of(lower)) {
        character = U'▀';
        style = (wt_style){grey_of(upper), grey_of(lower), false};
    } else if (!canvas->colour && canvas->unicode) {
        character = U" ▀▄█"[(upper > 127) + 2 * (lower > 127)];
    } else if (!canvas->colour && upper + lower >= 255) {
        character = '#';
    }
    wt_canvas_put(canvas, box->x + x, box->y + y, character, style);
}

// In columns and rows from the map's corner.
typedef struct spot {
    double x;
    double y;
} spot;

static spot spot_of(const wt_overhead *overhead, wits_place place) {
    return (spot){place.x * overhead->scale, place.y * overhead->scale / 2};
}

// Only on the map. It lies on the floor unless it has a paper of its own.
static void mark(const wt_overhead *overhead, wt_canvas *canvas, spot at, uint32_t character,
                 wt_style style) {
    const wt_box *box = &overhead->box;
    if (at.x >= 0 && at.x < box->width && at.y >= 0 && at.y < box->height) {
        style.paper = style.paper ? style.paper : FLOOR;
        wt_canvas_put(canvas, box->x + (int)at.x, box->y + (int)at.y, character, style);
    }
}

static void draw_shot(const wt_overhead *overhead, wt_canvas *canvas, const wits_beam *beam,
                      uint32_t character, uint8_t colour) {
    spot from = spot_of(overhead, beam->from);
    spot to = spot_of(overhead, beam->to);
    double length = fmax(fabs(to.x - from.x), fabs(to.y - from.y));
    int count = (int)fmin(ceil(length), 1024);
    for (int i = 1; i < count; i++) {
        spot at = {from.x + (to.x - from.x) * i / count, from.y + (to.y - from.y) * i / count};
        mark(overhead, canvas, at, character, (wt_style){.ink = colour});
    }
}

static void draw_blast(const wt_overhead *overhead, wt_canvas *canvas, const wits_beam *beam,
                       uint32_t age) {
    enum {
        SPARKS = 16
    };
    spot middle = spot_of(overhead, beam->to);
    double radius = beam->radius * overhead->scale * (age + 1) / WT_BEAM_STEPS;
    for (int i = 0; i < SPARKS; i++) {
        double angle = 2 * WT_PI * i / SPARKS;
        spot at = {middle.x + radius * wt_cos(angle), middle.y + radius * wt_sin(angle) / 2};
        mark(overhead, canvas, at, '*', (wt_style){.ink = FLAME});
    }
}

static void draw_beams(const wt_overhead *overhead, wt_canvas *canvas, const wits_frame *frame,
                       const wt_recent *recent) {
    for (uint32_t i = 0; i < WT_MIN(recent->beam_count, WT_FADING_BEAMS); i++) {
        const wits_beam *beam = &recent->beams[i].beam;
        uint32_t age = frame->step - recent->beams[i].step;
        if (age < WT_BEAM_STEPS && beam->radius > 0) {
            draw_blast(overhead, canvas, beam, age);
        } else if (age < WT_BEAM_STEPS) {
            uint8_t colour = beam->body < frame->body_count
                                 ? wt_team_colour(frame->bodies[beam->body].team)
                                 : FLAME;
            draw_shot(overhead, canvas, beam, canvas->unicode ? U'·' : '.', colour);
        }
    }
}

wt_style wt_thing_style(wits_thing_kind kind) {
    // Paler than any team, so that the bodies stand out.
    static const uint8_t colours[] = {
        [WITS_THING_WEAPON] = 253, [WITS_THING_AMMO] = 244,    [WITS_THING_HEALTH] = 151,
        [WITS_THING_ARMOUR] = 187, [WITS_THING_POWER] = 183,   [WITS_THING_PROJECTILE] = FLAME,
        [WITS_THING_FLAG] = 226,   [WITS_THING_BUILDING] = 187};
    return (wt_style){(uint32_t)kind < WT_COUNT(colours) ? colours[kind] : 253, FLOOR,
                      kind == WITS_THING_PROJECTILE || kind == WITS_THING_FLAG};
}

// Its name stands over it, in brackets if it is off.
static void draw_sign(const wt_overhead *overhead, wt_canvas *canvas, const wits_thing *thing,
                      wt_style style) {
    char storage[32];
    wt_buffer sign = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&sign, thing->off ? "(%.24s)" : "%.24s", thing->name);
    const wt_box *box = &overhead->box;
    spot at = spot_of(overhead, thing->place);
    if (at.x >= 0 && at.x < box->width && at.y >= 0 && at.y < box->height) {
        int x = WT_MAX(WT_MIN((int)at.x - (int)sign.size / 2, box->width - (int)sign.size), 0);
        int y = at.y >= 1 ? (int)at.y - 1 : 1;
        wt_canvas_text(canvas, box->x + x, box->y + y, box->x + box->width, wt_buffer_text(&sign),
                       style);
    }
}

// Only its corners, so that what happens in it stays readable.
static void draw_base(const wt_overhead *overhead, wt_canvas *canvas, const wits_thing *base,
                      wt_style style) {
    for (int corner = 0; corner < 4; corner++) {
        wits_place place = {base->place.x + base->width * (corner % 2 ? 0.49F : -0.49F),
                            base->place.y + base->depth * (corner < 2 ? -0.49F : 0.49F), 0};
        mark(overhead, canvas, spot_of(overhead, place),
             canvas->unicode ? U"┌┐└┘"[corner] : wt_thing_glyph(base), style);
    }
}

static void draw_thing(const wt_overhead *overhead, wt_canvas *canvas, const wits_thing *thing) {
    wt_style style = wt_thing_style(thing->kind);
    style.ink = thing->team == WITS_NONE ? style.ink : wt_team_colour(thing->team);
    style.ink = thing->off ? CORPSE : style.ink;
    if (thing->kind == WITS_THING_BASE) {
        draw_base(overhead, canvas, thing, style);
        return;
    }
    uint32_t glyph = wt_thing_glyph(thing);
    if (thing->kind == WITS_THING_BUILDING) {
        draw_sign(overhead, canvas, thing, style);
        glyph = (canvas->unicode ? U"■□" : U"O-")[thing->off];
    }
    spot at = spot_of(overhead, thing->place);
    // A carried flag flies above its carrier, who would hide it.
    at.y -= thing->kind == WITS_THING_FLAG && thing->place.z > 0;
    mark(overhead, canvas, at, glyph, style);
}

// An arrow in the next character along its heading.
static void draw_heading(const wt_overhead *overhead, wt_canvas *canvas, const wits_body *body) {
    static const int steps[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                    {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    int eighth = ((int)floor(body->heading * 4 / WT_PI + 0.5) % 8 + 8) % 8;
    spot at = spot_of(overhead, body->place);
    mark(
        overhead, canvas, (spot){at.x + steps[eighth][0], at.y + steps[eighth][1]},
        canvas->unicode ? U"→↘↓↙←↖↑↗"[eighth] : U">\\v/<\\^/" [eighth],
        (wt_style) { .ink = wt_team_colour(body->team), .bold = true });
}

static bool is_taken(const spot *taken, uint32_t count, spot at) {
    for (uint32_t i = 0; i < count; i++) {
        if (floor(taken[i].x) == floor(at.x) && floor(taken[i].y) == floor(at.y)) {
            return true;
        }
    }
    return false;
}

// Bodies in one place stand side by side, but never far from where they are.
static void draw_labels(const wt_overhead *overhead, wt_canvas *canvas, const wits_frame *frame) {
    static const int shifts[] = {0, 1, -1, 2, -2};
    spot taken[WITS_ARENA_MAX_AGENTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->body_count; i++) {
        const wits_body *body = &frame->bodies[i];
        spot at = spot_of(overhead, body->place);
        for (size_t tried = 0; body->state == WITS_BODY_ALIVE && tried < WT_COUNT(shifts);
             tried++) {
            taken[count] = (spot){at.x + shifts[tried], at.y};
            if (!is_taken(taken, count, taken[count])) {
                mark(overhead, canvas, taken[count++], wt_body_label(i), wt_body_style(body));
                break;
            }
        }
    }
}

void wt_overhead_draw(const wt_overhead *overhead, wt_canvas *canvas, const wits_frame *frame,
                      const wt_recent *recent) {
    for (int i = 0; i < overhead->box.width * overhead->box.height; i++) {
        draw_ground(overhead, canvas, i % overhead->box.width, i / overhead->box.width);
    }
    draw_beams(overhead, canvas, frame, recent);
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        draw_thing(overhead, canvas, &frame->things[i]);
    }
    for (uint32_t i = 0; i < frame->body_count; i++) {
        const wits_body *body = &frame->bodies[i];
        if (body->state == WITS_BODY_ALIVE) {
            draw_heading(overhead, canvas, body);
        } else if (body->state == WITS_BODY_DEAD) {
            mark(overhead, canvas, spot_of(overhead, body->place), canvas->unicode ? U'†' : 'x',
                 (wt_style){.ink = wt_team_colour(body->team)});
        }
    }
    // A flag is dropped on its dead carrier, and among packs.
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        if (frame->things[i].kind == WITS_THING_FLAG) {
            draw_thing(overhead, canvas, &frame->things[i]);
        }
    }
    draw_labels(overhead, canvas, frame);
}
