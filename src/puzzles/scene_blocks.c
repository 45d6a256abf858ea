// Blocks world as a scene. A block that is put on the table takes the first free column.
#include "puzzles/scene.h"

enum {
    MOST_BLOCKS = 60, // More could not be made out.
    UNPLACED = -2     // Of a block whose place in this state is not known yet.
};

// The planning competition's domain has no hyphen.
static uint32_t on_table(const wt_scene *scene) {
    uint32_t predicate = wt_scene_predicate(scene, "on-table", 1);
    return predicate == WITS_NONE ? wt_scene_predicate(scene, "ontable", 1) : predicate;
}

static bool set_up(wt_scene *scene, const wits_validator *start) {
    uint32_t on = wt_scene_predicate(scene, "on", 2);
    uint32_t holding = wt_scene_predicate(scene, "holding", 1);
    bool fits = on != WITS_NONE && holding != WITS_NONE && on_table(scene) != WITS_NONE &&
                wt_scene_add(scene, (wt_piece){"hand", WITS_NONE, 0, WT_ALOFT});
    wits_instance fact;
    for (uint32_t cursor = 0; fits && wits_validator_next_fact(start, &cursor, &fact);) {
        if (fact.index == on || fact.index == holding || fact.index == on_table(scene)) {
            fits = wt_scene_add(scene, (wt_piece){"block", fact.objects[0], 0, WT_ALOFT});
        }
    }
    return fits && scene->pieces.count > 1 && scene->pieces.count <= 1 + MOST_BLOCKS;
}

static int32_t free_column(const wt_scene *scene) {
    int32_t column = 0;
    for (uint32_t i = 0; i < scene->pieces.count;) {
        bool is_taken = scene->pieces.items[i].y == 0 && scene->pieces.items[i].x == column;
        column += is_taken;
        i = is_taken ? 0 : i + 1;
    }
    return column;
}

// Those that were on the table stay where they were.
static void lay_table(wt_scene *scene, const wits_validator *state) {
    wits_instance fact;
    for (uint32_t cursor = 0; wt_next_fact_of(state, on_table(scene), &cursor, &fact);) {
        wt_piece *block = wt_scene_find(scene, "block", fact.objects[0]);
        if (block && block->y != 0) {
            block->x = free_column(scene);
            block->y = 0;
        }
    }
    for (uint32_t i = 1; i < scene->pieces.count; i++) {
        scene->pieces.items[i].y = UNPLACED;
    }
    for (uint32_t cursor = 0; wt_next_fact_of(state, on_table(scene), &cursor, &fact);) {
        wt_piece *block = wt_scene_find(scene, "block", fact.objects[0]);
        if (block) {
            block->y = 0;
        }
    }
}

// Returns whether any block found its place.
static bool stack_some(wt_scene *scene, const wits_validator *state) {
    bool stacked = false;
    uint32_t on = wt_scene_predicate(scene, "on", 2);
    wits_instance fact;
    for (uint32_t cursor = 0; wt_next_fact_of(state, on, &cursor, &fact);) {
        wt_piece *top = wt_scene_find(scene, "block", fact.objects[0]);
        const wt_piece *below = wt_scene_find(scene, "block", fact.objects[1]);
        if (top && below && top->y == UNPLACED && below->y >= 0) {
            top->x = below->x;
            top->y = below->y + 1;
            stacked = true;
        }
    }
    return stacked;
}

static bool follow(wt_scene *scene, const wits_validator *state) {
    wt_piece *hand = &scene->pieces.items[0];
    lay_table(scene, state);
    while (stack_some(scene, state)) {
    }
    const wt_piece *released = wt_scene_find(scene, "block", hand->object);
    hand->x = released ? released->x : hand->x;
    hand->object = WITS_NONE;
    uint32_t holding = wt_scene_predicate(scene, "holding", 1);
    wits_instance fact;
    for (uint32_t cursor = 0; wt_next_fact_of(state, holding, &cursor, &fact);) {
        wt_piece *held = wt_scene_find(scene, "block", fact.objects[0]);
        if (held) {
            held->y = WT_ALOFT;
            *hand = (wt_piece){"hand", held->object, held->x, WT_ALOFT};
        }
    }
    for (uint32_t i = 1; i < scene->pieces.count; i++) {
        if (scene->pieces.items[i].y == UNPLACED) {
            return false;
        }
    }
    return true;
}

const wt_stage wt_blocks_stage = {"blocks", set_up, follow};
