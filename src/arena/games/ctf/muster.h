// Turns a team's files into troops, each with a side, a class and a name.
#ifndef WT_CTF_MUSTER_H
#define WT_CTF_MUSTER_H

#include "arena/games/ctf/state.h"
#include "arena/recruiter.h"

// muster.c

wits_status wt_ctf_muster(wt_recruiter *self, wt_part part);

// mix.c

// The classes of a team's troops, in the order in which they are handed out.
typedef struct wt_mix {
    wt_ctf_class classes[WITS_ARENA_MAX_AGENTS];
    uint32_t count;
} wt_mix;

// Reads text like "soldier:3,medic:2". NULL gives one of each class.
wits_status wt_mix_read(wt_mix *mix, const char *text, wits_log log);

// papers.c

// The index in `names` of what a brain's first belief `name("...")` says, or WITS_NONE. Sets
// `*node` to that belief.
uint32_t wt_ctf_declared(const wits_brain *brain, const char *name, const char *const *names,
                         uint32_t *node);

// The class that a file's name stands for on that side, such as jasonAgent_AXIS_MEDIC.asl or
// medic.lap; or WITS_NONE.
uint32_t wt_ctf_class_of_file(const char *path, wt_ctf_side side);

// Loads a troop of the side that is being mustered. Its `rank` is WITS_NONE unless its beliefs give
// a class. A file with mistakes gives an entrant with a `fault`.
wits_status wt_ctf_load_troop(const wt_recruiter *self, const char *path, wits_log log,
                              wt_entrant *entrant);

#endif
