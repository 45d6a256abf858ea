#include "tournament/setup.h"

#include <stdlib.h>

#include "arena/archive.h"
#include "arena/assets.h"
#include "arena/game.h"
#include "base/text.h"
#include "toolkit/system.h"
#include "tournament/description.h"
#include "tournament/parcel.h"
#include "tournament/referee.h"
#include "tournament/words.h"

#define USUAL_TROOPS "soldier:1,medic:1,fieldops:1"

// The organiser's own files may use any others, so a match is asked what it reads.
typedef struct capture {
    wt_tournament *tournament;
    const wt_tournament_def *def;
    WT_ARRAY(wits_file) files; // By their paths on the disk.
} capture;

static const char *real_path(wt_region *region, const char *path) {
    char *real = wt_system_real_path(path);
    const char *kept = wt_region_format(region, "%s", real ? real : path);
    free(real);
    return kept;
}

static void keep(capture *self, wits_file file) {
    wt_region *region = &self->tournament->region;
    if (!wt_file_find(self->files.items, self->files.count, file.path)) {
        file.path = wt_region_format(region, "%s", file.path);
        file.bytes = wt_region_text(region, file.bytes, file.size);
        region->failed |= !WT_PUSH(region->allocator, &self->files, file);
    }
}

static void keep_asset(capture *self, const char *asset) {
    wits_file file = *wits_asset_find(asset);
    file.path = wt_region_format(&self->tournament->region, WITS_ASSET_PREFIX "%s", asset);
    keep(self, file);
}

static void pass_errors(void *context, const wits_diagnostic *diagnostic) {
    const wits_log *log = context;
    if (diagnostic->severity != WITS_WARNING && log->report) {
        log->report(log->context, diagnostic);
    }
}

// Keeps what a match reads from the disk and, if asked, the built-in teams' files.
static wits_status keep_read(capture *self, const char *map, const char *team,
                             bool keeps_built_in) {
    const wt_match_rules *rules = &self->tournament->rules;
    wits_team_def teams[] = {{team, 0}, {"default", 0}};
    wits_match_def def = wits_match_defaults();
    def.game = rules->game->name;
    def.map = map;
    def.teams = teams;
    def.team_count = 2;
    def.troops = rules->troops;
    def.library = rules->game->library ? "builtin" : NULL;
    def.log = (wits_log){pass_errors, &self->tournament->log};
    wits_match *match = NULL;
    wits_status status = wits_match_create(self->tournament->runtime, &def, &match);
    uint32_t count = 0;
    const wits_file *files = status == WITS_OK ? wits_match_files(match, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!wt_is_asset_path(files[i].path) ||
            (keeps_built_in && !strstr(files[i].path, "/maps/"))) {
            keep(self, files[i]);
        }
    }
    wits_match_destroy(match);
    return status;
}

// The length of the folder that holds the spec and all the files, with its slash.
static size_t shared_root(const capture *self, const char *spec) {
    size_t root = wt_path_folder_length(spec);
    for (uint32_t i = 0; i < self->files.count; i++) {
        const char *path = self->files.items[i].path;
        while (!wt_is_asset_path(path) && root &&
               (strncmp(path, spec, root) != 0 || spec[root - 1] != '/')) {
            root--;
        }
    }
    return root;
}

// Empties the capture.
static wits_status make_kit(capture *self, const char *spec, bool on_disk, wt_kit *kit) {
    wt_region *region = &self->tournament->region;
    size_t root = on_disk ? shared_root(self, spec) : 0;
    *kit = (wt_kit){.files = WT_NEW(region, wits_file, self->files.count + 1)};
    for (uint32_t i = 0; kit->files && i < self->files.count; i++) {
        wits_file file = self->files.items[i];
        if (!wt_is_asset_path(file.path)) {
            file.path = wt_region_format(region, WT_KIT_FOLDER "/%s", file.path + root);
        }
        kit->files[kit->file_count++] = file;
    }
    self->files.count = 0;
    kit->specs[0] = kit->specs[1] =
        on_disk ? wt_region_format(region, WT_KIT_FOLDER "/%s", spec + root) : spec;
    return region->failed ? WITS_ERROR_MEMORY : wt_kit_seal(kit, region);
}

static wits_status capture_team(capture *self, const char *spec, wt_kit *kit) {
    wt_tournament *tournament = self->tournament;
    const wits_game *game = tournament->rules.game;
    bool on_disk = wt_builtin_find(game->teams, game->team_count, spec) == WITS_NONE;
    wt_path_kind kind = on_disk ? wt_system_path_kind(spec) : WT_PATH_ABSENT;
    if (kind == WT_PATH_FOLDER || (kind == WT_PATH_FILE && wt_archive_ending(spec))) {
        return wt_submission_to_kit(tournament, spec, kit);
    }
    spec = on_disk ? real_path(&tournament->region, spec) : spec;
    wits_status status = keep_read(self, NULL, spec, !on_disk);
    if (status == WITS_OK && on_disk && kind != WT_PATH_FILE) {
        return WT_REFUSE(tournament->log, NULL, "bad-team",
                         "'%s' must be one built-in team, file, folder or archive; the size of a "
                         "team is set by %s",
                         spec, game->library ? "--troops" : "--agents");
    }
    return status == WITS_OK ? make_kit(self, spec, on_disk, kit) : status;
}

static wits_status add_map(capture *self, const char *spec) {
    wt_tournament *tournament = self->tournament;
    const wits_game *game = tournament->rules.game;
    uint32_t stock = wt_builtin_find(game->maps, game->map_count, spec);
    wt_kit *kit = WT_NEW(&tournament->region, wt_kit, 1);
    wt_venue venue = {wt_submission_name(&tournament->region, spec), kit};
    wits_status status = kit ? WITS_OK : WITS_ERROR_MEMORY;
    if (stock != WITS_NONE) {
        keep_asset(self, game->maps[stock].asset);
    } else if (status == WITS_OK) {
        spec = real_path(&tournament->region, spec);
        status = keep_read(self, spec, "default", false);
    }
    status = status == WITS_OK ? make_kit(self, spec, stock == WITS_NONE, kit) : status;
    for (uint32_t i = 0; status == WITS_OK && i < tournament->maps.count; i++) {
        if (wt_digest_is(&tournament->maps.items[i].kit->digest, &kit->digest)) {
            return WITS_OK;
        }
    }
    return status == WITS_OK ? WT_TOURNAMENT_ADD(tournament, maps, venue) : status;
}

static wits_status add_maps(capture *self) {
    const wits_game *game = self->def->game;
    const char *const *map = self->def->maps;
    wits_status status = map && *map ? WITS_OK : add_map(self, game->maps[0].name);
    for (; status == WITS_OK && map && *map; map++) {
        bool is_all = strcmp(*map, "all") == 0;
        for (uint32_t i = 0; status == WITS_OK && i < (is_all ? game->map_count : 1); i++) {
            status = add_map(self, is_all ? game->maps[i].name : *map);
        }
    }
    return status;
}

static wits_status capture_library(capture *self, wt_kit *kit) {
    wt_tournament *tournament = self->tournament;
    const char *asset = self->def->game->library;
    const char *path = self->def->library;
    if (!path || strcmp(path, "builtin") == 0) {
        keep_asset(self, asset);
        return make_kit(self, "builtin", false, kit);
    }
    wt_source source;
    wits_status status = wt_source_read(&source, &tournament->region, &tournament->runtime->files,
                                        path, tournament->log);
    if (status == WITS_OK) {
        keep(self, (wits_file){wt_path_name(asset), source.original, source.original_size});
    }
    return status == WITS_OK ? make_kit(self, wt_path_name(asset), true, kit) : status;
}

static wits_status make_rules(capture *self) {
    const wt_tournament_def *def = self->def;
    const wits_game *game = def->game;
    wt_match_rules *rules = &self->tournament->rules;
    wt_kit *kit = WT_NEW(&self->tournament->region, wt_kit, 1);
    *rules =
        (wt_match_rules){.game = game,
                         .version = game->rules_version,
                         .minutes = def->minutes > 0 ? def->minutes : game->minutes,
                         .score_limit = def->score_limit ? def->score_limit : game->score_limit,
                         .skill = def->skill,
                         .agents = WT_MAX(def->agents, 1)};
    wits_status status = kit ? WITS_OK : WITS_ERROR_MEMORY;
    if (status == WITS_OK && game->library) {
        rules->troops = def->troops ? def->troops : USUAL_TROOPS;
        rules->library = kit;
        status = capture_library(self, kit);
    } else if (status == WITS_OK && wt_game_has_target(game)) {
        rules->target = kit;
        status = capture_team(self, def->target ? def->target : "still", kit);
    }
    if (status == WITS_OK) {
        wt_rules_seal(rules);
    }
    return status;
}

// An entry of a staff team's name does not keep a rubric from finding that team.
static bool is_taken(const wt_tournament *tournament, const char *name, bool is_staff) {
    bool found = false;
    for (uint32_t i = 0; i < tournament->competitors.count; i++) {
        const wt_competitor *other = &tournament->competitors.items[i];
        found |= other->is_staff == is_staff && strcmp(other->name, name) == 0;
    }
    return found;
}

// Rubrics and bundles go by names, so a namesake has its whole path, and then a number too.
static const char *name_team(wt_tournament *tournament, const char *spec, bool is_staff) {
    wt_region *region = &tournament->region;
    const char *whole = wt_region_legible(region, spec, strlen(spec));
    const char *name = wt_submission_name(region, spec);
    for (uint32_t copy = 1; !region->failed && is_taken(tournament, name, is_staff); copy++) {
        name = copy == 1 ? whole : wt_region_format(region, "%s (%u)", whole, copy);
    }
    return name;
}

static wits_status add_team(capture *self, const char *spec, bool is_staff) {
    wt_tournament *tournament = self->tournament;
    wt_kit *kit = WT_NEW(&tournament->region, wt_kit, 1);
    wits_status status = kit ? capture_team(self, spec, kit) : WITS_ERROR_MEMORY;
    wt_competitor team = {name_team(tournament, spec, is_staff), "", kit, is_staff};
    wt_forfeit forfeits[2] = {0};
    for (uint32_t side = 0; status == WITS_OK && side < 2; side++) {
        wt_inspection inspection;
        status = wt_inspect_team(tournament, kit, side, &inspection);
        forfeits[side] = inspection.forfeit;
    }
    const wt_forfeit *forfeit = &forfeits[!forfeits[0].kind[0]];
    if (status == WITS_OK && forfeit->kind[0]) {
        return WT_REFUSE(tournament->log, spec, "unfit-team", "this team cannot play: %s",
                         forfeit->reason);
    }
    return status == WITS_OK ? WT_TOURNAMENT_ADD(tournament, competitors, team) : status;
}

static wits_status read_secret(wt_tournament *tournament, const char *path) {
    wt_buffer bytes = wt_buffer_make(tournament->region.allocator);
    wits_status status = wt_read_file(&tournament->runtime->files, path, &bytes);
    // An editor's encoding and line ends must not change every seed. Random bytes need not be text.
    wt_source source;
    bool is_text =
        status == WITS_OK && wt_source_decode(&source, &tournament->region, path, bytes.bytes,
                                              bytes.size, (wits_log){0}) == WITS_OK;
    const char *secret = is_text ? source.text : bytes.bytes;
    size_t size = is_text ? source.length : bytes.size;
    while (size && wt_is_blank(secret[size - 1])) {
        size--;
    }
    tournament->secret = wt_digest_of(secret, size);
    if (status != WITS_ERROR_MEMORY && (status != WITS_OK || size < 8)) {
        status = WT_REFUSE(tournament->log, path, "bad-secret",
                           "a secret is a file with at least 8 bytes that nobody can guess; make "
                           "one with: head -c 32 /dev/urandom > FILE");
    }
    wt_buffer_free(&bytes);
    return status;
}

static wits_status add_competitors(capture *self) {
    wt_tournament *tournament = self->tournament;
    const wt_tournament_def *def = self->def;
    wits_status status = def->roster_file ? wt_roster_read(tournament, def->roster_file) : WITS_OK;
    if (status == WITS_OK && def->folder) {
        status = wt_submissions_read(tournament, def->folder);
    }
    for (uint32_t i = 0; status == WITS_OK && i < def->team_count; i++) {
        status = add_team(self, def->teams[i], false);
    }
    uint32_t entry_count = tournament->competitors.count;
    for (const char *const *staff = def->staff; status == WITS_OK && staff && *staff; staff++) {
        status = add_team(self, *staff, true);
    }
    if (status == WITS_OK && tournament->competitors.count < 2) {
        return WT_REFUSE(tournament->log, def->folder, "too-few-entries",
                         "one entry has nobody to play; add an opponent with --staff default");
    }
    tournament->is_round_robin =
        def->is_round_robin || entry_count == tournament->competitors.count;
    return status;
}

wits_status wt_tournament_set_up(wt_tournament *tournament, const wt_tournament_def *def) {
    capture self = {tournament, def, {0}};
    tournament->seed_count = def->seed_count;
    tournament->finalists = def->finalists;
    wits_status status = def->secret_file ? read_secret(tournament, def->secret_file) : WITS_OK;
    status = status == WITS_OK ? make_rules(&self) : status;
    status = status == WITS_OK ? add_maps(&self) : status;
    status = status == WITS_OK ? wt_inspect_rules(tournament) : status;
    status = status == WITS_OK ? add_competitors(&self) : status;
    WT_FREE_ARRAY(tournament->region.allocator, &self.files);
    return status == WITS_OK ? wt_region_status(&tournament->region) : status;
}
