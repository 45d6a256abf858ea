// A tournament's results, as `wits tournament` prints them.
#ifndef WT_STANDINGS_TABLE_H
#define WT_STANDINGS_TABLE_H

#include "tournament/standings.h"

void wt_print_standings(const wt_standings *standings, uint64_t played);

// One line.
void wt_print_meeting(const wt_tournament *tournament, const wt_meeting *meeting);

#endif
