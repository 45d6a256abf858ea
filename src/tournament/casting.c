#include "tournament/casting.h"

#include "tournament/words.h"

static void add_files(wt_casting *casting, const wt_kit *kit) {
    for (uint32_t i = 0; kit && i < kit->file_count; i++) {
        casting->region.failed |=
            !WT_PUSH(casting->region.allocator, &casting->files, kit->files[i]);
    }
}

wits_status wt_casting_open(wt_casting *casting, const wt_tournament *tournament, uint32_t map,
                            const wt_kit *const kits[2], const uint32_t copies[2]) {
    const wt_match_rules *rules = &tournament->rules;
    const wt_kit *ground = tournament->maps.items[map].kit;
    *casting = (wt_casting){.region = wt_region_make(tournament->region.allocator),
                            .def = wits_match_defaults()};
    wits_match_def *def = &casting->def;
    for (uint32_t side = 0; side < 2; side++) {
        const char *spec = kits[side] ? kits[side]->specs[side] : "default";
        spec =
            copies[side] ? wt_region_format(&casting->region, "%s:%u", spec, copies[side]) : spec;
        casting->teams[def->team_count++] = (wits_team_def){spec, rules->skill};
        add_files(casting, kits[side]);
    }
    if (rules->target) {
        casting->teams[def->team_count++].spec =
            wt_region_format(&casting->region, "target=%s", rules->target->specs[0]);
    }
    add_files(casting, rules->target);
    add_files(casting, rules->library);
    add_files(casting, ground);
    def->game = rules->game->name;
    def->map = ground->specs[0];
    def->teams = casting->teams;
    def->minutes = rules->minutes;
    def->score_limit = rules->score_limit;
    def->troops = rules->troops;
    def->library = rules->library ? rules->library->specs[0] : NULL;
    def->files = casting->files.items;
    def->file_count = casting->files.count;
    def->files_only = true;
    return wt_region_status(&casting->region);
}

void wt_casting_close(wt_casting *casting) {
    WT_FREE_ARRAY(casting->region.allocator, &casting->files);
    wt_region_free(&casting->region);
}

void wt_declare_forfeit(wt_forfeit *forfeit, const wt_kit *kit, const char *kind,
                        const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    if (!forfeit->kind[0]) {
        wt_copy_text(forfeit->kind, sizeof forfeit->kind, kind);
        wt_kit_shorten_paths(kit, message, forfeit->reason, sizeof forfeit->reason);
    }
}
