#include "arena/lineup.h"

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"

typedef struct recruiter {
    wt_lineup *lineup;
    const wits_match_def *def;
    const wt_game *game;
    wits_runtime *runtime;
    wt_archive *archive;
    wt_region *region;
    wits_vocabulary *vocabulary;
    const wits_team_def *team;
    uint32_t team_index;
} recruiter;

// One part of a team's list: NAME[:COUNT].
typedef struct part {
    const char *name;
    uint32_t count;
} part;

static bool is_listed(const char *const *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

// A path's last part without its extension, numbered if that is taken. NULL if memory ran out.
static const char *name_after(wt_region *region, const char *path, const char *const *taken,
                              uint32_t taken_count) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    const char *trimmed = wt_region_text(region, path, end);
    if (!trimmed) {
        return NULL;
    }
    const char *stem = wt_path_name(trimmed);
    size_t length =
        strlen(stem) - (wits_engine_for_path(stem) ? strlen(wt_path_extension(stem)) : 0);
    char storage[96];
    for (uint32_t number = 1;; number++) {
        wt_buffer name = wt_buffer_in(storage, sizeof storage);
        wt_buffer_add(&name, stem, wt_utf8_whole_length(stem, WT_MIN(length, 64)));
        if (number > 1) {
            wt_buffer_printf(&name, "-%u", number);
        }
        if (!is_listed(taken, taken_count, wt_buffer_text(&name))) {
            return wt_region_string(region, storage);
        }
    }
}

static wits_status refuse_crowd(const recruiter *self) {
    wt_report_file(self->def->log, WITS_ERROR, NULL, "too-many-agents",
                   "a match has room for %d agents, and team '%s' takes it past that",
                   WITS_ARENA_MAX_AGENTS, self->team->spec);
    return WITS_ERROR_ARGUMENT;
}

static wits_status enlist(recruiter *self, wits_brain *brain, uint32_t count, uint32_t skill) {
    wt_lineup *lineup = self->lineup;
    if (count > WITS_ARENA_MAX_AGENTS - lineup->entrant_count) {
        return refuse_crowd(self);
    }
    for (uint32_t i = 0; i < count; i++) {
        lineup->entrants[lineup->entrant_count++] = (wt_entrant){
            .path = wits_brain_graph(brain)->files[0].path,
            .brain = wits_brain_retain(brain),
            .team = self->team_index,
            .skill = self->team->skill ? self->team->skill : skill,
        };
    }
    return WITS_OK;
}

static wits_status load_brain(const recruiter *self, const char *path, const char *dialect,
                              wits_brain **brain) {
    if (!path) {
        return WITS_ERROR_MEMORY;
    }
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.dialect = dialect;
    def.vocabulary = self->vocabulary;
    def.resolver.resolve = wits_resolve_beside;
    return wits_brain_load(self->runtime, &def, brain);
}

static wits_status add_file(recruiter *self, part file, const char *dialect, uint32_t skill) {
    wits_brain *brain = NULL;
    wits_status status = load_brain(self, file.name, dialect, &brain);
    if (status == WITS_OK) {
        status = enlist(self, brain, file.count, skill);
    }
    wits_brain_release(brain);
    return status;
}

static bool is_named(const wits_brain_file *file, const char *name) {
    return strcmp(wt_path_name(file->path), name) == 0;
}

// Whether the brain calls or includes a file of that name.
static bool uses(const wits_graph *graph, const char *name) {
    bool found = false;
    for (uint32_t file = 1; !found && file < graph->file_count; file++) {
        found = is_named(&graph->files[file], name);
    }
    for (uint32_t node = 0; !found && node < graph->node_count; node++) {
        const wits_brain *callee = graph->nodes[node].callee;
        found = callee && is_named(wits_brain_graph(callee)->files, name);
    }
    return found;
}

static bool is_used(const wits_brain *brain, wits_brain *const *others, uint32_t count) {
    const char *name = wt_path_name(wits_brain_graph(brain)->files[0].path);
    bool found = false;
    for (uint32_t i = 0; !found && i < count; i++) {
        found = others[i] != brain && uses(wits_brain_graph(others[i]), name);
    }
    return found;
}

// Each brain in the folder plays, unless another one calls or includes it.
static wits_status add_folder(recruiter *self, wits_file listing, uint32_t count_of_each) {
    wits_brain *brains[WITS_ARENA_MAX_AGENTS];
    uint32_t count = 0;
    wits_status status = WITS_OK;
    wt_buffer path = wt_buffer_make(self->region->allocator);
    for (const char *name = listing.bytes; status == WITS_OK && *name;) {
        size_t length = strcspn(name, "\n");
        wt_buffer_clear(&path);
        wt_buffer_add_string(&path, listing.path);
        wt_buffer_add(&path, name, length);
        name += length + (name[length] == '\n');
        const char *text = wt_buffer_text(&path);
        status = count == WITS_ARENA_MAX_AGENTS ? refuse_crowd(self)
                                                : load_brain(self, path.failed ? NULL : text,
                                                             self->def->dialect, &brains[count]);
        count += status == WITS_OK;
    }
    wt_buffer_free(&path);
    if (status == WITS_OK && count == 0) {
        wt_report_file(self->def->log, WITS_ERROR, listing.path, "empty-team",
                       "this folder holds no brain files, such as bot.lap");
        status = WITS_ERROR_INPUT;
    }
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        if (!is_used(brains[i], brains, count)) {
            status = enlist(self, brains[i], count_of_each, WITS_DEFAULT_SKILL);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        wits_brain_release(brains[i]);
    }
    return status;
}

static wits_status refuse_unknown(const recruiter *self, const char *name) {
    const wits_game *about = &self->game->about;
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < about->team_count; i++) {
        wt_speller_offer(&speller, about->teams[i].name);
    }
    wt_report_file(self->def->log, WITS_ERROR, NULL, "unknown-team",
                   "'%s' is not a built-in team, a folder or a brain file%s", name,
                   wt_speller_hint(&speller));
    return WITS_ERROR_NOT_FOUND;
}

static wits_status add_part(recruiter *self, part entry) {
    const wits_game *about = &self->game->about;
    uint32_t stock = wt_builtin_find(about->teams, about->team_count, entry.name);
    if (stock != WITS_NONE) {
        entry.name = wt_archive_asset_path(self->archive, about->teams[stock].asset);
        return add_file(self, entry, NULL, self->game->team_skills[stock]);
    }
    wits_file file;
    wits_status status = wt_archive_list_brains(self->archive, entry.name, &file);
    if (status != WITS_ERROR_NOT_FOUND) {
        return status == WITS_OK ? add_folder(self, file, entry.count) : status;
    }
    if (!wits_engine_for_path(entry.name) &&
        wt_archive_read(self->archive, entry.name, &file) == WITS_ERROR_NOT_FOUND) {
        return refuse_unknown(self, entry.name);
    }
    return add_file(self, entry, self->def->dialect, WITS_DEFAULT_SKILL);
}

static wits_status parse_part(const recruiter *self, const char *text, size_t length, part *entry) {
    char *name = wt_region_text(self->region, text, length);
    if (!name) {
        return WITS_ERROR_MEMORY;
    }
    *entry = (part){name, 1};
    // A colon that a slash or an extension follows belongs to the path, as in C:\bots\a.lap.
    char *colon = strrchr(name, ':');
    if (colon && !strpbrk(colon, "/\\") && !wits_engine_for_path(colon)) {
        int64_t count = 0;
        if (!wt_parse_integer(colon + 1, strlen(colon + 1), &count) || count < 1 ||
            count > WITS_ARENA_MAX_AGENTS) {
            wt_report_file(self->def->log, WITS_ERROR, NULL, "bad-count",
                           "in '%s', the count after the colon must be from 1 to %d", name,
                           WITS_ARENA_MAX_AGENTS);
            return WITS_ERROR_ARGUMENT;
        }
        *colon = '\0';
        entry->count = (uint32_t)count;
    }
    if (!*name) {
        wt_report_file(self->def->log, WITS_ERROR, NULL, "bad-team",
                       "team '%s' lacks a name; write it like bot.lap:2,default", self->team->spec);
        return WITS_ERROR_ARGUMENT;
    }
    return WITS_OK;
}

// A file or a folder may have a comma in its path.
static bool is_one_path(const recruiter *self, const char *spec) {
    wits_file file;
    return wt_archive_list_brains(self->archive, spec, &file) == WITS_OK ||
           wt_archive_read(self->archive, spec, &file) == WITS_OK;
}

static wits_status add_team(recruiter *self) {
    wt_lineup *lineup = self->lineup;
    const char *spec = self->team->spec;
    const char *separator = strchr(spec, ',') && is_one_path(self, spec) ? "" : ",";
    for (const char *rest = spec;; rest++) {
        size_t length = strcspn(rest, separator);
        part entry;
        wits_status status = parse_part(self, rest, length, &entry);
        if (status == WITS_OK) {
            status = add_part(self, entry);
        }
        if (status != WITS_OK) {
            return status;
        }
        if (rest == spec) {
            const char *name =
                name_after(self->region, entry.name, lineup->team_names, lineup->team_count);
            if (!name) {
                return WITS_ERROR_MEMORY;
            }
            lineup->team_names[lineup->team_count++] = name;
        }
        rest += length;
        if (!*rest) {
            return WITS_OK;
        }
    }
}

static wits_status name_entrants(const recruiter *self) {
    wt_lineup *lineup = self->lineup;
    const char *names[WITS_ARENA_MAX_AGENTS];
    for (uint32_t i = 0; i < lineup->entrant_count; i++) {
        wt_entrant *entrant = &lineup->entrants[i];
        entrant->name = names[i] = name_after(self->region, entrant->path, names, i);
        if (!entrant->name) {
            return WITS_ERROR_MEMORY;
        }
        if (self->def->free_for_all) {
            entrant->team = i;
            lineup->team_names[i] = entrant->name;
            lineup->team_count = i + 1;
        }
    }
    return WITS_OK;
}

wits_status wt_lineup_load(wt_lineup *lineup, const wits_match_def *def, const wt_game *game,
                           wits_runtime *runtime, wt_archive *archive) {
    recruiter self = {lineup, def, game, runtime, archive, archive->region, NULL, NULL, 0};
    wits_status status = wt_words_create(runtime, game->words, true, &self.vocabulary);
    for (; status == WITS_OK && self.team_index < def->team_count; self.team_index++) {
        self.team = &def->teams[self.team_index];
        status = add_team(&self);
    }
    wits_vocabulary_release(self.vocabulary);
    if (status == WITS_OK) {
        status = name_entrants(&self);
    }
    if (status == WITS_OK && lineup->team_count < game->about.least_teams) {
        wt_report_file(def->log, WITS_ERROR, NULL, "too-few-teams",
                       "%s needs at least %u teams; add one, such as 'default'", game->about.name,
                       game->about.least_teams);
        return WITS_ERROR_ARGUMENT;
    }
    return status;
}

void wt_lineup_free(wt_lineup *lineup) {
    for (uint32_t i = 0; i < lineup->entrant_count; i++) {
        wits_brain_release(lineup->entrants[i].brain);
    }
}
