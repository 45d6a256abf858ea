// The parts of a match: match.c sets it up, step.c plays it, and view.c shows it.
#ifndef WT_ARENA_MATCH_H
#define WT_ARENA_MATCH_H

#include "arena/inputs.h"
#include "arena/lineup.h"
#include "arena/purpose.h"
#include "arena/reloads.h"
#include "arena/reports.h"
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
    wt_purpose *purposes; // One for each body, if any of them plans.
    wt_buffer feed;       // The events' lines, each ending in NUL.
} wt_view;

enum {
    WT_PRINTS_PER_STEP = 4, // For each body. A brain that prints in a loop must not flood a replay.
    WT_LONGEST_PRINT = 159,
    WT_MOST_PRINTED = 16 << 20 // Bytes for each body in a match.
};

// The lines that one body's brain printed in a step, which its events point to.
typedef struct wt_prints {
    uint32_t step;
    uint32_t count;
    size_t bytes; // In the whole match.
    char lines[WT_PRINTS_PER_STEP][WT_LONGEST_PRINT + 1];
} wt_prints;

// How long a brain has gone without waiting.
typedef struct wt_strain {
    bool busy;          // It spent its whole budget in the last step.
    uint32_t steps;     // In a row in which it did.
    uint32_t last_deed; // How many of those had passed when its body last did something,
    double deeds;       // and what it had done by then.
} wt_strain;

struct wits_match {
    wits_allocator allocator;
    wt_region region;
    wits_match_def setup;
    wt_archive archive;
    wt_repeat_filter filter;
    wits_runtime *runtime; // Its own, which reads through the archive and logs through the filter.
    const wt_game *game;
    void *state; // The game's.
    wt_world world;
    wt_lineup lineup;
    wits_crowd *crowd;
    wits_agent minds[WITS_ARENA_MAX_AGENTS];
    uint64_t perceivers; // The bodies whose brains read facts.
    uint64_t planners;   // Those whose brains plan, or call one that does.
    wt_strain strains[WITS_ARENA_MAX_AGENTS];
    wt_prints *prints; // One for each body.
    wt_inputs inputs;
    wt_reloads reloads;
    uint32_t last_step;
    const char *ending;
    wt_view view;
};

// Notes what each body's brain needs of the game. Call it whenever the lineup's brains change.
void wt_match_note_brains(wits_match *match);

// Removes a body for the rest of the match. `reason` is copied.
void wt_match_take_out(wits_match *match, uint32_t index, const char *reason);

// Call it on each step for each living body. `busy` is whether its brain spent its whole budget.
void wt_overwork_review(wits_match *match, uint32_t index, bool busy);

// The crowd's print service. `context` is the match.
void wt_match_print(void *context, wits_agent agent, wits_level level, const char *text);

void wt_view_init(wits_match *match);
void wt_view_free(wits_match *match);

#endif
