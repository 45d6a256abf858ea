// A match of capture the flag in JGOMAS's own formats.
#ifndef WT_JGOMAS_REPORT_H
#define WT_JGOMAS_REPORT_H

#include <wits/arena.h>

#include "arena/games/ctf/state.h"
#include "base/buffer.h"

#define WT_JGOMAS_WINNER "Winner Team: "

// The exclamation mark is part of the name that JGOMAS gives a winning axis.
static inline const char *wt_jgomas_winner(const wits_match_result *result) {
    return result->winner == WT_ALLIED ? "ALLIED" : result->winner == WT_AXIS ? "AXIS!" : "NONE";
}

// A troop that was taken out is shown as dead.
static inline int32_t wt_jgomas_health(const wt_troop *troop) {
    return troop->body->state == WITS_BODY_ALIVE ? troop->health : 0;
}

// statistics.c: the text of JGOMAS_Statistics.txt.
void wt_jgomas_statistics(wt_buffer *text, const wt_ctf *game, const wits_match_result *result);

// frame.c: one line of the viewers' protocol, with its newline.
void wt_jgomas_frame(wt_buffer *text, const wt_ctf *game);

#endif
