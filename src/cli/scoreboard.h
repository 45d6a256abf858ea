// A match's result, as `wits match` and `wits view` print it.
#ifndef WT_SCOREBOARD_H
#define WT_SCOREBOARD_H

#include <wits/arena.h>

#include "server/standing_json.h"

// "hard wins (frag limit)", "a draw (time limit)" or "unfinished".
void wt_scoreboard_verdict(wt_buffer *text, const wits_match_result *standing);

// "4:07"
void wt_scoreboard_clock(wt_buffer *text, double seconds);

// Fills `order` with the teams' indices, best score first.
void wt_scoreboard_rank(const int32_t *scores, uint32_t count, uint32_t *order);

void wt_scoreboard_print(const wits_match_def *setup, const wits_scene *scene,
                         const wits_match_result *standing);

#endif
