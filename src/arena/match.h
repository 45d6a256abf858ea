// The parts of a match: match.c sets it up, step.c plays it, and view.c shows it.
#ifndef WT_ARENA_MATCH_H
#define WT_ARENA_MATCH_H

#include "arena/lineup.h"
#include "base/buffer.h"

// What is handed to tools. It is filled in only when they ask.
typedef struct wt_view {
    wits_scene scene;
    wits_match_result standing;
    wits_team_result teams[WITS_ARENA_MAX_AGENTS];
    wits_agent_result agents[WITS_ARENA_MAX_AGENTS];
    wits_frame frame;
    wits_body bodies[WITS_ARENA_MAX_AGENTS];
    WT_ARRAY(wits_thing) things;
    WT_ARRAY(wits_event) events;
    wt_buffer feed; // The events' lines, each ending in NUL.
} wt_view;

struct wits_match {
    wits_allocator allocator;
    wt_region region;
    wits_match_def setup;
    wt_archive archive;
    wits_runtime *runtime; // Its own, which reads through the archive.
    const wt_game *game;
    void *state; // The game's.
    wt_world world;
    wt_lineup lineup;
    wits_crowd *crowd;
    wits_agent minds[WITS_ARENA_MAX_AGENTS];
    uint32_t last_step;
    const char *ending;
    wt_view view;
};

void wt_view_init(wits_match *match);
void wt_view_free(wits_match *match);

#endif
