// Sokoban as a scene. The cells lie as the facts of `next` join them, whatever they are called.
#include "puzzles/scene.h"

static const struct {
    const char *name;
    int32_t right;
    int32_t up;
} ways[] = {{"up", 0, 1}, {"down", 0, -1}, {"left", -1, 0}, {"right", 1, 0}};

// Returns whether any cell was added.
static bool spread_floor(wt_scene *scene, const wits_validator *start, uint32_t next) {
    uint32_t count = scene->pieces.count;
    wits_instance fact;
    for (uint32_t cursor = 0; wt_next_fact_of(start, next, &cursor, &fact);) {
        const wt_piece *from = wt_scene_find(scene, "floor", fact.objects[0]);
        if (!from || wt_scene_find(scene, "floor", fact.objects[1])) {
            continue;
        }
        wt_piece to = {"floor", fact.objects[1], from->x, from->y};
        const char *way = wits_problem_object_name(scene->problem, fact.objects[2]);
        for (size_t i = 0; i < WT_COUNT(ways); i++) {
            if (strcmp(ways[i].name, way) == 0) {
                to.x += ways[i].right;
                to.y += ways[i].up;
                wt_scene_add(scene, to);
            }
        }
    }
    return scene->pieces.count > count;
}

static void move_to_origin(wt_scene *scene) {
    wt_piece corner = {0};
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        corner.x = WT_MIN(corner.x, scene->pieces.items[i].x);
        corner.y = WT_MIN(corner.y, scene->pieces.items[i].y);
    }
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        scene->pieces.items[i].x -= corner.x;
        scene->pieces.items[i].y -= corner.y;
    }
}

static bool set_up(wt_scene *scene, const wits_validator *start) {
    uint32_t next = wt_scene_predicate(scene, "next", 3);
    uint32_t box = wt_scene_predicate(scene, "box", 1);
    uint32_t cursor = 0;
    wits_instance fact;
    if (next == WITS_NONE || box == WITS_NONE ||
        !wt_next_fact_of(start, wt_scene_predicate(scene, "keeper", 1), &cursor, &fact)) {
        return false;
    }
    uint32_t keeper = fact.objects[0];
    bool fits = wt_scene_add(scene, (wt_piece){"floor", keeper, 0, 0});
    while (spread_floor(scene, start, next)) {
    }
    move_to_origin(scene);
    for (cursor = 0; fits && wt_next_fact_of(start, box, &cursor, &fact);) {
        // A box that is walled in never moves, and is not shown.
        fits = !wt_scene_find(scene, "floor", fact.objects[0]) ||
               wt_scene_add(scene, (wt_piece){"box", fact.objects[0], 0, 0});
    }
    return fits && wt_scene_add(scene, (wt_piece){"keeper", keeper, 0, 0});
}

static const wt_piece *ground_of(const wt_scene *scene, uint32_t cell) {
    const wt_piece *floor = wt_scene_find(scene, "floor", cell);
    return floor ? floor : wt_scene_find(scene, "goal", cell);
}

static bool holds(const wits_validator *state, uint32_t predicate, uint32_t cell) {
    wits_instance fact;
    for (uint32_t cursor = 0; wt_next_fact_of(state, predicate, &cursor, &fact);) {
        if (fact.objects[0] == cell) {
            return true;
        }
    }
    return false;
}

// Boxes have no names, so one that has left its cell is the one in a cell that had none.
static bool follow_piece(wt_scene *scene, const wits_validator *state, wt_piece *piece) {
    uint32_t predicate = wt_scene_predicate(scene, piece->look, 1);
    wits_instance fact;
    for (uint32_t cursor = 0; !holds(state, predicate, piece->object);) {
        if (!wt_next_fact_of(state, predicate, &cursor, &fact)) {
            return false;
        }
        bool is_new = ground_of(scene, fact.objects[0]) &&
                      !wt_scene_find(scene, piece->look, fact.objects[0]);
        piece->object = is_new ? fact.objects[0] : piece->object;
    }
    const wt_piece *ground = ground_of(scene, piece->object);
    piece->x = ground->x;
    piece->y = ground->y;
    return true;
}

static bool follow(wt_scene *scene, const wits_validator *state) {
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        wt_piece *piece = &scene->pieces.items[i];
        bool moves = strcmp(piece->look, "box") == 0 || strcmp(piece->look, "keeper") == 0;
        if (moves && !follow_piece(scene, state, piece)) {
            return false;
        }
    }
    return true;
}

const wt_stage wt_sokoban_stage = {"sokoban", set_up, follow};
