#include "arena/lineup.h"

#include "arena/recruiter.h"
#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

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

// A file or a folder may have a comma or an equals sign in its path.
static bool is_one_path(const wt_recruiter *self, const char *spec) {
    wits_file file;
    return wt_archive_list_brains(self->archive, spec, &file) == WITS_OK ||
           wt_archive_read(self->archive, spec, &file) == WITS_OK;
}

static wits_status parse_part(const wt_recruiter *self, const char *text, size_t length,
                              wt_part *entry) {
    char *name = wt_region_text(self->region, text, length);
    if (!name) {
        return WITS_ERROR_MEMORY;
    }
    *entry = (wt_part){.source = name};
    size_t label = strspn(name, NAME_CHARACTERS);
    if (label && name[label] == '=' && !is_one_path(self, name)) {
        name[label] = '\0';
        *entry = (wt_part){.source = name + label + 1, .name = name};
        name += label + 1;
    }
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

static wits_status add_team(wt_recruiter *self) {
    wt_lineup *lineup = self->lineup;
    const char *spec = self->team->spec;
    const char *separator = strchr(spec, ',') && is_one_path(self, spec) ? "" : ",";
    for (const char *rest = spec;; rest++) {
        size_t length = strcspn(rest, separator);
        wt_part entry;
        wits_status status = parse_part(self, rest, length, &entry);
        if (status == WITS_OK) {
            status = self->game->muster ? self->game->muster(self, entry) : wt_recruit(self, entry);
        }
        if (status != WITS_OK) {
            return status;
        }
        if (rest == spec) {
            const char *name =
                name_after(self->region, entry.source, lineup->team_names, lineup->team_count);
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

static wits_status name_entrants(const wt_recruiter *self) {
    wt_lineup *lineup = self->lineup;
    const char *names[WITS_ARENA_MAX_AGENTS];
    for (uint32_t i = 0; i < lineup->entrant_count; i++) {
        wt_entrant *entrant = &lineup->entrants[i];
        entrant->name = names[i] =
            name_after(self->region, entrant->name ? entrant->name : entrant->path, names, i);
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

static bool has_anyone_fit(const wt_lineup *lineup, uint32_t first) {
    while (first < lineup->entrant_count && lineup->entrants[first].fault) {
        first++;
    }
    return first < lineup->entrant_count;
}

static wits_status fill_role(wt_recruiter self) {
    const wt_lineup *lineup = self.lineup;
    for (uint32_t i = 0; i < lineup->entrant_count; i++) {
        if (strcmp(lineup->entrants[i].name, self.game->role) == 0) {
            return WITS_OK;
        }
    }
    wits_team_def understudy = {self.game->understudy, 0};
    self.team = &understudy;
    self.lineup->team_count = self.team_index;
    wits_status status = add_team(&self);
    return status == WITS_OK ? name_entrants(&self) : status;
}

wits_status wt_lineup_load(wt_lineup *lineup, const wits_match_def *def, const wt_game *game,
                           wits_runtime *runtime, wt_archive *archive) {
    wt_recruiter self = {.lineup = lineup,
                         .def = def,
                         .game = game,
                         .runtime = runtime,
                         .archive = archive,
                         .region = archive->region};
    wits_status status = wt_words_create(runtime, game->words, true, &self.vocabulary);
    lineup->vocabulary = self.vocabulary;
    if (status == WITS_OK && def->words.define) {
        status = def->words.define(def->words.context, self.vocabulary);
    }
    for (; status == WITS_OK && self.team_index < def->team_count; self.team_index++) {
        self.team = &def->teams[self.team_index];
        uint32_t first = lineup->entrant_count;
        status = add_team(&self);
        if (status == WITS_OK && !has_anyone_fit(lineup, first)) {
            status = WITS_ERROR_INPUT;
        }
    }
    if (status == WITS_OK) {
        status = name_entrants(&self);
    }
    if (status == WITS_OK && game->role) {
        status = fill_role(self);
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
    wits_vocabulary_release(lineup->vocabulary);
}
