#include "tournament/site.h"

#include "toolkit/new_file.h"
#include "tournament/publish.h"
#include "tournament/words.h"

wits_status wt_write_site(const wt_standings *standings, const wt_contest *contest,
                          const wt_site_def *def) {
    const wt_tournament *tournament = standings->tournament;
    const wits_allocator *allocator = tournament->region.allocator;
    wt_site site = {standings, contest, def, wt_region_make(allocator),
                    .page = wt_buffer_make(allocator)};
    const char *front = wt_publish_path(&site.region, def->folder, "index.html");
    wits_status status = wt_may_replace(front, WT_SITE_SIGNATURE)
                             ? wt_publish_folder(def->folder, tournament->log)
                             : WT_REFUSE(tournament->log, def->folder, "file-exists",
                                         "this folder holds another site; give --site another");
    status = status == WITS_OK ? wt_site_write_replays(&site) : status;
    for (uint32_t i = 0; status == WITS_OK && i < standings->count; i++) {
        status = wt_site_write_entry(&site, &standings->placings[i]);
    }
    status = status == WITS_OK ? wt_site_write_front(&site) : status;
    // Last, once nothing links to them.
    if (status == WITS_OK) {
        // Pages are numbered, so none that bears a name outlasts a change to pseudonyms.
        wt_publish_sweep(wt_region_format(&site.region, "%s/entry-", def->folder),
                         standings->count + 1, ".html", WT_SITE_SIGNATURE);
        wt_site_sweep_replays(&site);
    }
    WT_FREE_ARRAY(allocator, &site.replays);
    wt_buffer_free(&site.page);
    wt_region_free(&site.region);
    return status;
}
