#include "arena/recruiter.h"

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "base/text.h"

static wits_status refuse_crowd(const wt_recruiter *self) {
    wt_report_file(self->def->log, WITS_ERROR, NULL, "too-many-agents",
                   "a match has room for %d agents, and team '%s' takes it past that",
                   WITS_ARENA_MAX_AGENTS, self->team->spec);
    return WITS_ERROR_ARGUMENT;
}

wits_status wt_recruit_enlist(wt_recruiter *self, wt_entrant entrant, uint32_t count) {
    wt_lineup *lineup = self->lineup;
    if (count > WITS_ARENA_MAX_AGENTS - lineup->entrant_count) {
        return refuse_crowd(self);
    }
    entrant.team = self->team_index;
    entrant.skill = self->team->skill ? self->team->skill : entrant.skill;
    for (uint32_t i = 0; i < count; i++) {
        wits_brain_retain(entrant.brain);
        lineup->entrants[lineup->entrant_count++] = entrant;
    }
    return WITS_OK;
}

static bool is_named(const wits_brain_file *file, const char *name) {
    return strcmp(wt_path_name(file->path), name) == 0;
}

static bool includes(const wits_graph *graph, const char *name) {
    bool found = false;
    for (uint32_t file = 1; !found && file < graph->file_count; file++) {
        found = is_named(&graph->files[file], name);
    }
    return found;
}

wits_status wt_recruit_load(const wt_recruiter *self, const char *path, wits_log log,
                            wt_entrant *entrant) {
    *entrant = (wt_entrant){.skill = WITS_DEFAULT_SKILL};
    if (!path) {
        return WITS_ERROR_MEMORY;
    }
    bool built_in = wt_is_asset_path(path);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.dialect = built_in ? NULL : self->def->dialect;
    def.vocabulary = self->vocabulary;
    def.resolver.resolve = wits_resolve_beside;
    def.search_paths = self->search_paths;
    def.log = log;
    wits_status status = wits_brain_load(self->runtime, &def, &entrant->brain);
    if (status == WITS_OK) {
        const wits_graph *graph = wits_brain_graph(entrant->brain);
        const char *library = self->game->about.library;
        // The path outlasts a brain that is reloaded.
        entrant->path = wt_region_string(self->region, graph->files[0].path);
        entrant->origin = self->archive->fence ? self->archive->fence->named_brain : NULL;
        entrant->uses_library = library && includes(graph, wt_path_name(library));
    }
    if (status == WITS_OK && !entrant->path) {
        wits_brain_release(entrant->brain);
        entrant->brain = NULL;
        return WITS_ERROR_MEMORY;
    }
    return status;
}

static wits_status add_file(wt_recruiter *self, wt_part file, uint32_t skill) {
    wt_entrant entrant;
    wits_status status = wt_recruit_load(self, file.source, self->def->log, &entrant);
    if (status == WITS_OK) {
        entrant.name = file.name;
        entrant.skill = skill;
        status = wt_recruit_enlist(self, entrant, file.count);
    }
    wits_brain_release(entrant.brain);
    return status;
}

// Whether the brain calls or includes a file of that name.
static bool uses(const wits_graph *graph, const char *name) {
    bool found = includes(graph, name);
    for (uint32_t node = 0; !found && node < graph->node_count; node++) {
        const wits_brain *callee = graph->nodes[node].callee;
        found = callee && is_named(wits_brain_graph(callee)->files, name);
    }
    return found;
}

static bool is_used(const wt_entrant *entrant, const wt_entrant *others, uint32_t count) {
    bool found = false;
    for (uint32_t i = 0; !found && i < count; i++) {
        found = &others[i] != entrant &&
                uses(wits_brain_graph(others[i].brain), wt_path_name(entrant->path));
    }
    return found;
}

// A folder's copy of the game's library is there to be included, and never plays.
static bool is_library(const wt_recruiter *self, const char *name, size_t length) {
    const char *asset = self->game->about.library;
    const char *library = asset ? wt_path_name(asset) : "";
    return asset && strlen(library) == length && memcmp(library, name, length) == 0;
}

const char *wt_recruit_next_path(const wt_recruiter *self, wits_file listing, size_t *offset) {
    const char *name = listing.bytes + *offset;
    size_t length = strcspn(name, "\n");
    if (is_library(self, name, length)) {
        *offset += length + (name[length] == '\n');
        name = listing.bytes + *offset;
        length = strcspn(name, "\n");
    }
    size_t folder_length = strlen(listing.path);
    char *path = *name ? WT_NEW(self->region, char, folder_length + length + 1) : NULL;
    if (path) {
        memcpy(path, listing.path, folder_length + 1);
        memcpy(path + folder_length, name, length);
        *offset += length + (name[length] == '\n');
    }
    return path;
}

// Each brain in the folder plays, unless another one calls or includes it.
static wits_status add_folder(wt_recruiter *self, wits_file listing, wt_part part) {
    wt_entrant found[WITS_ARENA_MAX_AGENTS];
    uint32_t count = 0;
    wits_status status = WITS_OK;
    size_t offset = 0;
    for (const char *path;
         status == WITS_OK && (path = wt_recruit_next_path(self, listing, &offset)) != NULL;) {
        status = count == WITS_ARENA_MAX_AGENTS
                     ? refuse_crowd(self)
                     : wt_recruit_load(self, path, self->def->log, &found[count]);
        count += status == WITS_OK;
    }
    if (self->region->failed) {
        status = WITS_ERROR_MEMORY;
    } else if (status == WITS_OK && count == 0) {
        wt_report_file(self->def->log, WITS_ERROR, listing.path, "empty-team",
                       "this folder holds no brain files, such as bot.lap");
        status = WITS_ERROR_INPUT;
    }
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        if (!is_used(&found[i], found, count)) {
            found[i].name = part.name;
            status = wt_recruit_enlist(self, found[i], part.count);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        wits_brain_release(found[i].brain);
    }
    return status;
}

static wits_status refuse_unknown(const wt_recruiter *self, const char *source) {
    const wits_game *about = &self->game->about;
    wt_speller speller = wt_speller_make(source, strlen(source));
    for (uint32_t i = 0; i < about->team_count; i++) {
        wt_speller_offer(&speller, about->teams[i].name);
    }
    wt_report_file(self->def->log, WITS_ERROR, NULL, "unknown-team",
                   "'%s' is not a built-in team, a folder or a brain file%s", source,
                   wt_speller_hint(&speller));
    return WITS_ERROR_NOT_FOUND;
}

wits_status wt_recruit(wt_recruiter *self, wt_part part) {
    const wits_game *about = &self->game->about;
    part.count = WT_MAX(part.count, 1);
    uint32_t stock = wt_builtin_find(about->teams, about->team_count, part.source);
    if (stock != WITS_NONE) {
        part.source = wt_archive_asset_path(self->archive, about->teams[stock].asset);
        if (!part.name && self->game->agent_names) {
            part.name = self->game->agent_names[stock];
        }
        return add_file(self, part,
                        self->game->team_skills ? self->game->team_skills[stock]
                                                : WITS_DEFAULT_SKILL);
    }
    wits_file file;
    wits_status status = wt_archive_list_brains(self->archive, part.source, &file);
    if (status != WITS_ERROR_NOT_FOUND) {
        return status == WITS_OK ? add_folder(self, file, part) : status;
    }
    if (!wits_engine_for_path(part.source) &&
        wt_archive_read(self->archive, part.source, &file) == WITS_ERROR_NOT_FOUND) {
        return refuse_unknown(self, part.source);
    }
    return add_file(self, part, WITS_DEFAULT_SKILL);
}
