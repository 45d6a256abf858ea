// The site's first page: the knockout, the standings, the win matrix and the replays.
#include <inttypes.h>
#include <math.h>

#include "tournament/site.h"
#include "tournament/words.h"

enum {
    MOST_LEVEL_COLUMNS = 6,    // With more, the matrix's names stand upright;
    MOST_NUMBERED_COLUMNS = 18 // and with more than this, it shows only colours.
};

static void add_heading(wt_site *site) {
    const wt_standings *standings = site->standings;
    const wt_tournament *tournament = standings->tournament;
    wt_region *region = &site->region;
    uint32_t entries = 0;
    for (uint32_t i = 0; i < standings->count; i++) {
        entries += standings->placings[i].rank > 0;
    }
    WT_HTML(site,
            "<h1>Tournament of %s</h1><p>%s. Each pairing plays %u seed%s from both sides, on ",
            tournament->rules.game->name,
            tournament->is_round_robin ? "A round robin" : "Each entry meets the staff teams",
            tournament->seed_count, tournament->seed_count == 1 ? "" : "s");
    for (uint32_t i = 0; i < tournament->maps.count; i++) {
        WT_HTML(site, "%s", !i ? "" : i + 1 < tournament->maps.count ? ", " : " and ");
        wt_site_add_text(site, tournament->maps.items[i].name);
    }
    WT_HTML(site, ".</p><div class=figures>");
    if (standings->champion != WITS_NONE) {
        WT_HTML(site, "<div class=figure><b>");
        wt_site_add_link(site, standings->champion);
        WT_HTML(site, "</b><small>won the knockout</small></div>");
    }
    wt_site_add_figure(site, wt_region_format(region, "%u", entries),
                       entries == 1 ? "entry" : "entries");
    wt_site_add_figure(
        site, wt_region_format(region, "%" PRIu64, standings->match_count),
        wt_region_format(region, "matches: %" PRIu64 " fought, and %" PRIu64 " of those distinct",
                         standings->fought_count, standings->distinct_count));
    if (standings->fought_count) {
        const wt_estimate *side = &standings->first_side;
        wt_site_add_figure(site, wt_region_format(region, "%.0f%%", 100 * side->value),
                           wt_region_format(region, "of the points went to %s (%.0f to %.0f%%)",
                                            wt_first_side_name(tournament), 100 * side->low,
                                            100 * side->high));
    }
    WT_HTML(site, "</div>\n");
    if (standings->unfinished_count) {
        WT_HTML(site, "<p class='card bad'>%" PRIu64 " matches are still to be played.</p>\n",
                standings->unfinished_count);
    }
}

static void add_tie(wt_site *site, const wt_tie *tie) {
    const uint32_t *pair = tie->pairing.competitors;
    WT_HTML(site, "<div class=tie>");
    for (uint32_t i = 0; i < 2 && pair[i] != WITS_NONE; i++) {
        WT_HTML(site, "<div%s>", tie->winner == pair[i] ? " class=through" : "");
        wt_site_add_link(site, pair[i]);
        if (pair[1] == WITS_NONE) {
            WT_HTML(site, "<small>bye</small></div>");
        } else {
            WT_HTML(site, "%g</div>",
                    (i ? tie->tally.losses : tie->tally.wins) + tie->tally.draws / 2.0);
        }
    }
    if (tie->decided_by && pair[1] != WITS_NONE && tie->tally.wins == tie->tally.losses) {
        WT_HTML(site, "<small>decided by the %s</small>", tie->decided_by);
    }
    WT_HTML(site, "</div>\n");
}

static void add_knockout(wt_site *site) {
    const wt_standings *standings = site->standings;
    WT_HTML(site, "<h2>Knockout</h2><div class='card bracket'>");
    for (uint32_t i = 0; i < standings->tie_count;) {
        uint32_t round = standings->ties[i].pairing.round;
        WT_HTML(site, "<div class=round><h3>%s</h3><div class=ties>",
                wt_round_name(standings, round));
        for (; i < standings->tie_count && standings->ties[i].pairing.round == round; i++) {
            add_tie(site, &standings->ties[i]);
        }
        WT_HTML(site, "</div></div>");
    }
    WT_HTML(site, "</div>\n");
}

static void add_placing(wt_site *site, const wt_placing *placing, double least, double most) {
    WT_HTML(site, "<tr><td>%.0u<td class=name>", placing->rank);
    wt_site_add_link(site, placing->competitor);
    WT_HTML(site, "%s", placing->team->is_staff ? "<span class=tag>staff</span>" : "");
    if (placing->is_rated) {
        WT_HTML(site, "%s<td>%.0f <small>&plusmn; %.0f</small><td class=plot>",
                placing->forfeit ? "<span class='tag bad'>forfeits</span>" : "",
                placing->rating.value, placing->rating.high - placing->rating.value);
        wt_site_add_interval(site, placing->rating, least, most, WT_MEAN_RATING);
    } else if (placing->forfeit) {
        WT_HTML(site, "<td colspan=2 class=bad>Forfeits: ");
        wt_site_add_forfeit(site, placing);
    } else {
        WT_HTML(site, "<td colspan=2>");
    }
    WT_HTML(site, "<td>%.0f%%<td>%u<td>%u<td>%u<td>", 100 * placing->share.value,
            placing->total.wins, placing->total.draws, placing->total.losses);
    wt_site_add_bar(site, &placing->total);
    WT_HTML(site, "\n");
}

static void add_standings(wt_site *site) {
    const wt_standings *standings = site->standings;
    double least = WT_MEAN_RATING;
    double most = WT_MEAN_RATING;
    for (uint32_t i = 0; i < standings->count && standings->placings[i].is_rated; i++) {
        least = WT_MIN(least, standings->placings[i].rating.low);
        most = WT_MAX(most, standings->placings[i].rating.high);
    }
    WT_HTML(site,
            "<h2>Standings</h2><p>A lead of 400 in rating means odds of 10 to 1. The line marks "
            "the mean of %d.</p>"
            "<div class=card><table><tr><th>#<th class=text>Entry<th>Rating<th class=text>95%% "
            "interval<th>Points"
            "<th><i class='key won'></i>Won<th><i class='key drawn'></i>Drawn<th><i class='key "
            "lost'></i>Lost<th>\n",
            WT_MEAN_RATING);
    for (uint32_t i = 0; i < standings->count; i++) {
        add_placing(site, &standings->placings[i], least, most);
    }
    WT_HTML(site, "</table></div>\n");
}

static bool is_column(const wt_site *site, const wt_placing *placing) {
    return placing->is_rated &&
           (site->standings->tournament->is_round_robin || placing->team->is_staff);
}

static void add_matrix_row(wt_site *site, const wt_placing *own) {
    const wt_standings *standings = site->standings;
    WT_HTML(site, "<tr><th class=name>");
    wt_site_add_link(site, own->competitor);
    for (uint32_t i = 0; i < standings->count; i++) {
        const wt_placing *other = &standings->placings[i];
        const wt_tally *tally = wt_head_to_head(standings, own->competitor, other->competitor);
        double share = wt_tally_share(tally);
        if (is_column(site, other) && wt_tally_matches(tally)) {
            WT_HTML(site, "<td class=%s style=--by:%.0f%% title='won %u, drew %u, lost %u'>%.0f",
                    share < 0.5 ? "down" : "up", 150 * fabs(share - 0.5), tally->wins, tally->draws,
                    tally->losses, 100 * share);
        } else if (is_column(site, other)) {
            WT_HTML(site, "<td>");
        }
    }
    WT_HTML(site, "\n");
}

static void add_matrix(wt_site *site) {
    const wt_standings *standings = site->standings;
    uint32_t columns = 0;
    for (uint32_t i = 0; i < standings->count; i++) {
        columns += is_column(site, &standings->placings[i]);
    }
    WT_HTML(site,
            "<h2>Who beat whom</h2><p>Each row's percentage of the points against each column:"
            "<i class='key won'></i>over half<i class='key lost'></i>under half</p>"
            "<div class=card><table class='matrix%s%s'><thead><tr><th>",
            columns > MOST_LEVEL_COLUMNS ? " upright" : "",
            columns > MOST_NUMBERED_COLUMNS ? " dense" : "");
    for (uint32_t i = 0; i < standings->count; i++) {
        if (is_column(site, &standings->placings[i])) {
            WT_HTML(site, "<th class=name>");
            wt_site_add_link(site, standings->placings[i].competitor);
        }
    }
    WT_HTML(site, "<tbody>\n");
    for (uint32_t i = 0; i < standings->count; i++) {
        const wt_placing *placing = &standings->placings[i];
        if (placing->is_rated && (placing->rank || standings->tournament->is_round_robin)) {
            add_matrix_row(site, placing);
        }
    }
    WT_HTML(site, "</table></div>\n");
}

wits_status wt_site_write_front(wt_site *site) {
    wt_site_begin_page(site, wt_region_format(&site->region, "Tournament of %s",
                                              site->standings->tournament->rules.game->name));
    add_heading(site);
    if (site->standings->tie_count) {
        add_knockout(site);
    }
    add_standings(site);
    wt_site_list_replays(site, WITS_NONE);
    add_matrix(site);
    return wt_site_end_page(site, "index.html");
}
