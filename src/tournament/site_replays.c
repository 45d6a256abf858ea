// Chooses the site's replays, and writes each as a page of its own.
#include "replay/chunks.h"
#include "server/export.h"
#include "server/page.h"
#include "server/page_writer.h"
#include "tournament/publish.h"
#include "tournament/site.h"
#include "tournament/words.h"

static bool is_chosen(const wt_site *site, const wt_digest *id) {
    bool found = false;
    for (uint32_t i = 0; i < site->replays.count; i++) {
        found |= wt_digest_is(&site->replays.items[i].id, id);
    }
    return found;
}

// The closest match that this competitor won in the pairing, if there is room for another.
static wits_status choose_win(wt_site *site, wt_pairing pairing, uint32_t winner) {
    bool has_room = site->replays.count < site->def->replay_count;
    wt_meeting best = {0};
    int64_t least_lead = INT64_MAX;
    wits_status status = WITS_OK;
    for (uint32_t i = 0;
         status == WITS_OK && has_room && i < wt_matches_in_pairing(site->standings->tournament);
         i++) {
        wt_meeting meeting;
        status = wt_contest_meeting(site->contest, pairing, i, &meeting);
        const wt_match_outcome *outcome = &meeting.outcome;
        uint32_t side = meeting.fixture.competitors[1] == winner;
        int64_t lead = (int64_t)outcome->scores[side] - outcome->scores[1 - side];
        if (wt_was_fought(outcome) && outcome->winner == side && lead < least_lead &&
            !is_chosen(site, &meeting.id)) {
            best = meeting;
            least_lead = lead;
        }
    }
    site->region.failed |= best.id.hex[0] && !WT_PUSH(site->region.allocator, &site->replays, best);
    return status;
}

// The knockout's, from the final down; then each entry's win over the best that it beat.
static wits_status choose(wt_site *site) {
    const wt_standings *standings = site->standings;
    wits_status status = WITS_OK;
    for (uint32_t i = standings->tie_count; status == WITS_OK && i-- > 0;) {
        const wt_tie *tie = &standings->ties[i];
        if (tie->winner != WITS_NONE && tie->pairing.competitors[1] != WITS_NONE) {
            status = choose_win(site, tie->pairing, tie->winner);
        }
    }
    for (uint32_t place = 0; place < standings->count; place++) {
        uint32_t own = standings->placings[place].competitor;
        uint32_t before = site->replays.count;
        for (uint32_t i = 0;
             status == WITS_OK && site->replays.count == before && i < standings->count; i++) {
            uint32_t other = standings->placings[i].competitor;
            if (standings->placings[place].rank && wt_head_to_head(standings, own, other)->wins) {
                status = choose_win(site, (wt_pairing){{own, other}, 0}, own);
            }
        }
    }
    return status;
}

static const char *path_of(wt_site *site, uint32_t index, const char *ending) {
    return wt_region_format(&site->region, "%s/replay-%u%s", site->def->folder, index + 1, ending);
}

static wits_status record(wt_site *site, uint32_t index) {
    const wt_meeting *meeting = &site->replays.items[index];
    const uint32_t *sides = meeting->fixture.competitors;
    wt_film_def film;
    if (!wt_film_def_make(&film, path_of(site, index, ".replay"), wt_site_name(site, sides[0]),
                          wt_site_name(site, sides[1]))) {
        return WT_REFUSE(site->standings->tournament->log, site->def->folder, "long-path",
                         "this path is too long");
    }
    for (uint32_t side = 0; side < 2; side++) {
        film.reveals[side] = site->def->shows_sources &&
                             !wt_placing_of(site->standings, sides[side])->team->is_staff;
    }
    return wt_rerun_start(site->contest, meeting, &film);
}

wits_status wt_site_write_replays(wt_site *site) {
    wits_log log = site->standings->tournament->log;
    wits_status status = choose(site);
    for (uint32_t i = 0; status == WITS_OK && i < site->replays.count; i++) {
        status = record(site, i);
    }
    wits_status finished = site->replays.count ? wt_rerun_finish(site->contest) : WITS_OK;
    status = status == WITS_OK ? finished : status;
    site->has_viewer = site->replays.count && wt_page_is_built(log, WITS_WARNING);
    for (uint32_t i = 0; status == WITS_OK && site->has_viewer && i < site->replays.count; i++) {
        uint64_t size = 0;
        status = wt_export_page(
            &(wt_export){path_of(site, i, ".replay"), path_of(site, i, ".html"), log, NULL}, &size);
    }
    return status;
}

void wt_site_sweep_replays(wt_site *site) {
    const char *start = wt_region_format(&site->region, "%s/replay-", site->def->folder);
    uint32_t count = site->replays.count;
    wt_publish_sweep(start, (site->has_viewer ? count : 0) + 1, ".html", WT_PAGE_SIGNATURE);
    wt_publish_sweep(start, count + 1, ".replay", WT_REPLAY_SIGNATURE);
}

static void list_replay(wt_site *site, uint32_t index) {
    const wt_meeting *meeting = &site->replays.items[index];
    const wt_match_outcome *outcome = &meeting->outcome;
    uint32_t seconds = outcome->steps / WITS_ARENA_RATE;
    WT_HTML(site, "<tr><td class=name>");
    wt_site_add_link(site, meeting->fixture.competitors[outcome->winner]);
    WT_HTML(site, "<td class=name>");
    wt_site_add_link(site, meeting->fixture.competitors[1 - outcome->winner]);
    if (meeting->pairing.round) {
        WT_HTML(site, "<span class=tag>%s</span>",
                wt_round_name(site->standings, meeting->pairing.round));
    }
    WT_HTML(site, "<td class=name>");
    wt_site_add_text(site, site->standings->tournament->maps.items[meeting->fixture.map].name);
    WT_HTML(site, "<td>%d&ndash;%d<td>%u:%02u<td>", outcome->scores[outcome->winner],
            outcome->scores[1 - outcome->winner], seconds / 60, seconds % 60);
    if (site->has_viewer) {
        WT_HTML(site, "<a href=replay-%u.html><b>Watch</b></a> &middot; ", index + 1);
    }
    WT_HTML(site, "<a href=replay-%u.replay download>Download</a>\n", index + 1);
}

void wt_site_list_replays(wt_site *site, uint32_t competitor) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < site->replays.count; i++) {
        const uint32_t *sides = site->replays.items[i].fixture.competitors;
        if (competitor != WITS_NONE && sides[0] != competitor && sides[1] != competitor) {
            continue;
        }
        if (!count++) {
            WT_HTML(site, "<h2>Replays</h2><div class=card><table><tr><th class=text>Winner<th "
                          "class=text>Against"
                          "<th class=text>Map<th>Score<th>Length<th>\n");
        }
        list_replay(site, i);
    }
    WT_HTML(site, "%s", count ? "</table></div>\n" : "");
}
