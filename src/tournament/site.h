// The static site, from inside. Its pages have no scripts, and a user's text is always escaped.
#ifndef WT_SITE_H
#define WT_SITE_H

#include "tournament/reports.h"

#define WT_SITE_SIGNATURE "<!doctype html><!--Standings-->"

typedef struct wt_site {
    const wt_standings *standings;
    const wt_contest *contest;
    const wt_site_def *def;
    wt_region region;
    wt_buffer page;
    WT_ARRAY(wt_meeting) replays; // Replay N is at N - 1.
    bool has_viewer;              // Whether they are pages, or bare replays.
} wt_site;

// site_markup.c

// Adds markup as it is. Never give it a user's text.
#define WT_HTML(site, ...) wt_buffer_printf(&(site)->page, __VA_ARGS__)

void wt_site_add_text(wt_site *site, const char *text);
void wt_site_begin_page(wt_site *site, const char *title);
wits_status wt_site_end_page(wt_site *site, const char *name);

// The name under which it is published.
const char *wt_site_name(const wt_site *site, uint32_t competitor);
void wt_site_add_link(wt_site *site, uint32_t competitor);
void wt_site_add_forfeit(wt_site *site, const wt_placing *placing);

// A tile with a figure. Both are markup.
void wt_site_add_figure(wt_site *site, const char *figure, const char *caption);

// Wins, draws and losses as one bar.
void wt_site_add_bar(wt_site *site, const wt_tally *tally);

// A dot with its interval, on a scale from `least` to `most` with a line at `mark`.
void wt_site_add_interval(wt_site *site, wt_estimate estimate, double least, double most,
                          double mark);

// site_replays.c
wits_status wt_site_write_replays(wt_site *site);

// Removes those that an earlier site had besides.
void wt_site_sweep_replays(wt_site *site);

// Those in which the competitor plays or, with WITS_NONE, all.
void wt_site_list_replays(wt_site *site, uint32_t competitor);

// site_front.c and site_entry.c
wits_status wt_site_write_front(wt_site *site);
wits_status wt_site_write_entry(wt_site *site, const wt_placing *placing);

#endif
