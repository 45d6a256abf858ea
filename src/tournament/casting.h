// A match's def, made of kits. It reads nothing from the disk.
#ifndef WT_CASTING_H
#define WT_CASTING_H

#include "tournament/tournament.h"

// It must stay where it was opened.
typedef struct wt_casting {
    wt_region region;
    wits_match_def def;
    wits_team_def teams[3];
    WT_ARRAY(wits_file) files;
} wt_casting;

// A NULL kit is the stock team. Close it whether or not it opens.
wits_status wt_casting_open(wt_casting *casting, const wt_tournament *tournament, uint32_t map,
                            const wt_kit *const kits[2], const uint32_t copies[2]);
void wt_casting_close(wt_casting *casting);

void wt_declare_forfeit(wt_forfeit *forfeit, const wt_kit *kit, const char *kind,
                        const char *format, ...) WT_PRINTF(4, 5);

#endif
