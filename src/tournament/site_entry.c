// The page of one entry or staff team.
#include "tournament/site.h"
#include "tournament/words.h"

static void add_figures(wt_site *site, const wt_placing *placing) {
    wt_region *region = &site->region;
    const wt_tally *total = &placing->total;
    WT_HTML(site, "<div class=figures>");
    wt_site_add_figure(site,
                       placing->rank ? wt_region_format(region, "%u", placing->rank) : "Staff",
                       placing->rank ? "place in the standings" : "takes no place");
    if (placing->is_rated) {
        wt_site_add_figure(site, wt_region_format(region, "%.0f", placing->rating.value),
                           wt_region_format(region, "rating (%.0f to %.0f)", placing->rating.low,
                                            placing->rating.high));
    }
    wt_site_add_figure(site, wt_region_format(region, "%.0f%%", 100 * placing->share.value),
                       wt_region_format(region, "of the points: won %u, drew %u, lost %u",
                                        total->wins, total->draws, total->losses));
    WT_HTML(site, "</div>\n");
    if (placing->forfeit) {
        WT_HTML(site, "<p class='card bad'>It forfeited %u of %u matches: ", placing->forfeit_count,
                wt_tally_matches(total));
        wt_site_add_forfeit(site, placing);
        WT_HTML(site, "</p>\n");
    }
}

static void add_opponents(wt_site *site, const wt_placing *own) {
    const wt_standings *standings = site->standings;
    WT_HTML(site, "<h2>Results</h2><p>The line marks half of the points.</p><div "
                  "class=card><table><tr><th class=text>Against<th>Points"
                  "<th class=text>95%% interval<th><i class='key won'></i>Won"
                  "<th><i class='key drawn'></i>Drawn<th><i class='key lost'></i>Lost<th>\n");
    for (uint32_t i = 0; i < standings->count; i++) {
        const wt_placing *other = &standings->placings[i];
        const wt_tally *tally = wt_head_to_head(standings, own->competitor, other->competitor);
        if (wt_tally_matches(tally)) {
            WT_HTML(site, "<tr><td class=name>");
            wt_site_add_link(site, other->competitor);
            WT_HTML(site, "%s<td>%.0f%%<td class=plot>",
                    other->team->is_staff ? "<span class=tag>staff</span>" : "",
                    100 * wt_tally_share(tally));
            wt_site_add_interval(site, wt_estimate_share(wt_tally_share(tally), tally->distinct), 0,
                                 1, 0.5);
            WT_HTML(site, "<td>%u<td>%u<td>%u<td>", tally->wins, tally->draws, tally->losses);
            wt_site_add_bar(site, tally);
            WT_HTML(site, "\n");
        }
    }
    WT_HTML(site, "</table></div>\n");
}

wits_status wt_site_write_entry(wt_site *site, const wt_placing *placing) {
    const char *name = wt_site_name(site, placing->competitor);
    wt_site_begin_page(site, name);
    WT_HTML(site, "<p><a href=index.html>&larr; Tournament of %s</a></p><h1>",
            site->standings->tournament->rules.game->name);
    wt_site_add_text(site, name);
    WT_HTML(site, "</h1>\n");
    add_figures(site, placing);
    add_opponents(site, placing);
    wt_site_list_replays(site, placing->competitor);
    uint32_t number = site->standings->places[placing->competitor] + 1;
    return wt_site_end_page(site, wt_region_format(&site->region, "entry-%u.html", number));
}
