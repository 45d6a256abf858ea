#include "puzzles/scene.h"

// Stages look pieces up one by one, and a picture of more could not be made out anyway.
enum {
    MOST_OBJECTS = 400
};

uint32_t wt_scene_predicate(const wt_scene *scene, const char *name, uint32_t arguments) {
    uint32_t index = wits_domain_find_predicate(scene->domain, name);
    const wits_predicate *predicate = wits_domain_predicate(scene->domain, index);
    return predicate && predicate->parameter_count == arguments ? index : WITS_NONE;
}

bool wt_scene_add(wt_scene *scene, wt_piece piece) {
    return WT_PUSH(scene->allocator, &scene->pieces, piece);
}

wt_piece *wt_scene_find(const wt_scene *scene, const char *look, uint32_t object) {
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        wt_piece *piece = &scene->pieces.items[i];
        if (piece->object == object && strcmp(piece->look, look) == 0) {
            return piece;
        }
    }
    return NULL;
}

bool wt_next_fact_of(const wits_validator *state, uint32_t predicate, uint32_t *cursor,
                     wits_instance *fact) {
    while (wits_validator_next_fact(state, cursor, fact)) {
        if (fact->index == predicate) {
            return true;
        }
    }
    return false;
}

static void measure(wt_scene *scene) {
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        scene->width = WT_MAX(scene->width, scene->pieces.items[i].x + 1);
        scene->height = WT_MAX(scene->height, scene->pieces.items[i].y + 1);
    }
}

void wt_scene_open(wt_scene *scene, const wits_allocator *allocator, const wits_domain *domain,
                   const wits_problem *problem, const wits_validator *start) {
    static const wt_stage *const stages[] = {&wt_blocks_stage, &wt_sokoban_stage, NULL};
    *scene = (wt_scene){.domain = domain, .problem = problem, .allocator = allocator};
    bool is_small = !wits_problem_object_name(problem, MOST_OBJECTS);
    for (size_t i = 0; stages[i] && !scene->stage && is_small; i++) {
        scene->pieces.count = 0;
        scene->stage = stages[i]->set_up(scene, start) ? stages[i] : NULL;
    }
    wt_scene_follow(scene, start);
}

void wt_scene_close(wt_scene *scene) {
    if (scene->domain) {
        WT_FREE_ARRAY(scene->allocator, &scene->pieces);
    }
    *scene = (wt_scene){0};
}

void wt_scene_follow(wt_scene *scene, const wits_validator *state) {
    if (scene->stage && scene->stage->follow(scene, state)) {
        measure(scene);
    } else {
        scene->stage = NULL;
    }
}

void wt_scene_mark_goal(wt_scene *scene, uint32_t predicate, uint32_t object) {
    wt_piece *floor = wt_scene_find(scene, "floor", object);
    if (floor && predicate == wt_scene_predicate(scene, "box", 1)) {
        floor->look = "goal";
    }
}
