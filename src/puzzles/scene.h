// A state of blocks world or Sokoban as pieces on a grid. A piece keeps its index from one state
// to the next, so that a viewer can slide it. A domain is known by its predicates.
#ifndef WT_PUZZLES_SCENE_H
#define WT_PUZZLES_SCENE_H

#include <wits/planner.h>

#include "base/memory.h"

typedef struct wt_piece {
    const char *look; // "floor", "goal", "box" or "keeper"; "block" or "hand".
    uint32_t object;  // The block that it is, or the cell that it is in.
    int32_t x;        // From 0 at the left.
    int32_t y;        // From 0 at the bottom. The hand and what it holds are at WT_ALOFT.
} wt_piece;

enum {
    WT_ALOFT = -1
};

typedef struct wt_scene {
    const struct wt_stage *stage; // NULL if there is no picture of this problem.
    const wits_domain *domain;
    const wits_problem *problem;
    const wits_allocator *allocator;
    WT_ARRAY(wt_piece) pieces; // Later ones are in front.
    // What the pieces have taken up so far.
    int32_t width;
    int32_t height;
} wt_scene;

// One kind of puzzle. Each function gives false for a state that it cannot show.
typedef struct wt_stage {
    const char *name;
    bool (*set_up)(wt_scene *scene, const wits_validator *start);
    bool (*follow)(wt_scene *scene, const wits_validator *state);
} wt_stage;

extern const wt_stage wt_blocks_stage;
extern const wt_stage wt_sokoban_stage;

// It must be closed. Lack of memory leaves it without a stage.
void wt_scene_open(wt_scene *scene, const wits_allocator *allocator, const wits_domain *domain,
                   const wits_problem *problem, const wits_validator *start);
void wt_scene_close(wt_scene *scene);

// Moves the pieces to the state one step on.
void wt_scene_follow(wt_scene *scene, const wits_validator *state);

// Marks the place that a goal with one argument names, if the puzzle has such marks.
void wt_scene_mark_goal(wt_scene *scene, uint32_t predicate, uint32_t object);

// For stages. The first gives WITS_NONE unless the predicate takes that many arguments.
uint32_t wt_scene_predicate(const wt_scene *scene, const char *name, uint32_t arguments);
bool wt_scene_add(wt_scene *scene, wt_piece piece);
wt_piece *wt_scene_find(const wt_scene *scene, const char *look, uint32_t object);
bool wt_next_fact_of(const wits_validator *state, uint32_t predicate, uint32_t *cursor,
                     wits_instance *fact);

#endif
