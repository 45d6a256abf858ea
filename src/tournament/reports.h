// The standings in each form that leaves the program. All tell the log of any failure.
#ifndef WT_REPORTS_H
#define WT_REPORTS_H

#include "toolkit/json.h"
#include "tournament/standings.h"

// report_json.c
json_t *wt_standings_json(const wt_standings *standings, uint64_t played);
json_t *wt_estimate_json(wt_estimate estimate);
json_t *wt_meeting_json(const wt_tournament *tournament, const wt_meeting *meeting);

// report_marks.c. Each has a row or a folder for each student, or without a roster for each entry.
wits_status wt_write_csv(const wt_standings *standings, const char *path);
wits_status wt_write_gradescope(const wt_standings *standings, const char *folder);

typedef struct wt_site_def {
    const char *folder;
    uint32_t replay_count;
    bool uses_pseudonyms;
    bool shows_sources; // And thoughts, and the reasons for forfeits, which quote sources.
} wt_site_def;

// site.c
wits_status wt_write_site(const wt_standings *standings, const wt_contest *contest,
                          const wt_site_def *def);

typedef struct wt_bundles_def {
    const char *folder;
    uint32_t most_losses; // In each.
    bool uses_pseudonyms; // For its opponents.
} wt_bundles_def;

// bundles.c
wits_status wt_write_bundles(const wt_standings *standings, const wt_contest *contest,
                             const wt_bundles_def *def);

// rerun.c: plays a stored match again, and fails unless it goes as it did. `film` may be NULL.
wits_status wt_rerun(const wt_contest *contest, const wt_meeting *meeting, const wt_film_def *film);

// The same in two halves, so that several can be under way. `finish` waits for them all.
wits_status wt_rerun_start(const wt_contest *contest, const wt_meeting *meeting,
                           const wt_film_def *film);
wits_status wt_rerun_finish(const wt_contest *contest);

#endif
