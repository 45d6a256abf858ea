// Random levels for the shooter. The areas form a tree with a few short cuts. A locked door's
// keycard lies in an earlier area, so the guard, who starts in the first, can get everywhere.
#include "base/random.h"
#include "puzzles/puzzles.h"

typedef struct level {
    wt_random random;
    wt_buffer *objects;
    wt_buffer facts;
    unsigned spot_count;
} level;

// True once in `times`.
static bool chance(level *made, uint32_t times) {
    return wt_random_below(&made->random, times) == 0;
}

static unsigned area_up_to(level *made, uint32_t last) {
    return 1 + wt_random_below(&made->random, last);
}

// Gives the number that follows the type in its name.
static unsigned add_spot(level *made, const char *type, unsigned area) {
    unsigned number = ++made->spot_count;
    wt_buffer_printf(made->objects, "\n    %s%u - %s", type, number, type);
    wt_buffer_printf(&made->facts, "\n    (lies %s%u area%u)", type, number, area);
    return number;
}

static void add_door(level *made, unsigned earlier, unsigned later) {
    unsigned door = add_spot(made, "door", earlier);
    wt_buffer_printf(
        &made->facts,
        " (lies door%u area%u) (joins door%u area%u area%u) (joins door%u area%u area%u)", door,
        later, door, earlier, later, door, later, earlier);
    if (chance(made, 3)) {
        unsigned keycard = add_spot(made, "keycard", area_up_to(made, later - 1));
        wt_buffer_printf(&made->facts, " (locked door%u) (opens keycard%u door%u)", door, keycard,
                         door);
    }
}

static void add_area(level *made, unsigned area) {
    wt_buffer_printf(made->objects, "\n    area%u - area", area);
    if (chance(made, 3)) {
        add_spot(made, "switch", area);
        wt_buffer_printf(&made->facts, " (dark area%u)", area);
    }
    if (area > 1) {
        add_door(made, area - area_up_to(made, WT_MIN(area - 1, 3)), area);
    }
    if (area > 2 && chance(made, 4)) {
        add_door(made, area_up_to(made, area - 1), area);
    }
}

static void add_gun(level *made, uint32_t areas) {
    unsigned gun = add_spot(made, "gun", area_up_to(made, areas));
    if (chance(made, 4)) {
        wt_buffer_printf(&made->facts, " (night-sight gun%u)", gun);
    }
    if (chance(made, 3)) {
        wt_buffer_printf(&made->facts, " (loaded gun%u)", gun);
    } else {
        unsigned ammo = add_spot(made, "ammo", area_up_to(made, areas));
        wt_buffer_printf(&made->facts, " (fits ammo%u gun%u)", ammo, gun);
    }
}

void wt_write_shooter_problem(wt_buffer *out, uint32_t size, uint32_t items, uint64_t seed) {
    // A plan needs the first three.
    static const char *const kinds[] = {"gun", "medikit", "cover", "knife"};
    level made = {wt_random_make(seed, 0), out, wt_buffer_make(out->allocator), 0};
    wt_buffer_add_string(out, "(define (problem intrusion)\n  (:domain shooter)\n  (:objects");
    for (unsigned area = 1; area <= size; area++) {
        add_area(&made, area);
    }
    for (uint32_t i = 0; i < WT_MAX(items, 3); i++) {
        uint32_t kind = i < 3 ? i : wt_random_below(&made.random, WT_COUNT(kinds));
        if (kind == 0) {
            add_gun(&made, size);
        } else {
            add_spot(&made, kinds[kind], area_up_to(&made, size));
        }
    }
    unsigned intruder = add_spot(&made, "intruder", size);
    wt_buffer_printf(out,
                     ")\n  (:init (in area1) (in-the-open) (hurt) (= (total-cost) 0)%s)\n"
                     "  (:goal (and (wounded intruder%u) (not (hurt)) (covered)))\n"
                     "  (:metric minimize (total-cost)))\n",
                     wt_buffer_text(&made.facts), intruder);
    out->failed |= made.facts.failed;
    wt_buffer_free(&made.facts);
}
