#include "arena/games/ctf/muster.h"

#include "arena/library.h"
#include "arena/reports.h"
#include "base/diagnostic.h"
#include "base/text.h"

// A folder's troop for each class. A class with none has no brain.
typedef struct squad {
    wt_entrant troops[WT_CTF_CLASS_COUNT];
    uint32_t count;
    const char *spares[WT_CTF_CLASS_COUNT]; // Further files for classes that have a troop.
    uint32_t spare_count;
    bool has_other_side; // Some file there is a troop of the other side.
} squad;

static wt_ctf_side side_of(const wt_recruiter *self) {
    return (wt_ctf_side)self->team_index;
}

static wits_status take_standard_files(wt_recruiter *self, wits_file listing, squad *found) {
    wits_status status = WITS_OK;
    size_t offset = 0;
    for (const char *path;
         status == WITS_OK && (path = wt_recruit_next_path(self, listing, &offset)) != NULL;) {
        uint32_t rank = wt_ctf_class_of_file(path, side_of(self));
        if (rank != WITS_NONE && !found->troops[rank].brain) {
            wt_entrant *troop = &found->troops[rank];
            status = wt_ctf_load_troop(self, path, self->def->log, troop);
            troop->rank = troop->rank == WITS_NONE ? rank : troop->rank;
            found->count++;
        }
    }
    return status;
}

// The class for which a file with any other name could play, going by its beliefs; or WITS_NONE.
static wits_status interview(const wt_recruiter *self, const char *path, squad *found,
                             uint32_t *rank) {
    wt_entrant entrant;
    wt_error_catcher unheard = {0};
    wits_status status = wt_recruit_load(self, path, wt_catch_error(&unheard), &entrant);
    uint32_t node = 0;
    uint32_t side = status == WITS_OK
                        ? wt_ctf_declared(entrant.brain, "team", wt_ctf_side_beliefs, &node)
                        : WITS_NONE;
    found->has_other_side |= side != WITS_NONE && side != side_of(self);
    *rank = side == side_of(self)
                ? wt_ctf_declared(entrant.brain, "type", wt_ctf_class_beliefs, &node)
                : WITS_NONE;
    wits_brain_release(entrant.brain);
    return status == WITS_ERROR_MEMORY ? status : WITS_OK;
}

static wits_status fill_gaps(wt_recruiter *self, wits_file listing, squad *found) {
    wits_status status = WITS_OK;
    size_t offset = 0;
    for (const char *path; status == WITS_OK && found->count < WT_CTF_CLASS_COUNT &&
                           (path = wt_recruit_next_path(self, listing, &offset)) != NULL;) {
        uint32_t rank = WITS_NONE;
        if (wt_ctf_class_of_file(path, side_of(self)) == WITS_NONE) {
            status = interview(self, path, found, &rank);
        }
        if (rank != WITS_NONE && !found->troops[rank].brain) {
            status = wt_ctf_load_troop(self, path, self->def->log, &found->troops[rank]);
            found->count++;
        } else if (rank != WITS_NONE && found->spare_count < WT_CTF_CLASS_COUNT) {
            found->spares[found->spare_count++] = path;
        }
    }
    return status;
}

// A file that would not play otherwise comes first, as the team may depend on it.
static wits_status find_substitute(wt_recruiter *self, squad *found, uint32_t wanted,
                                   const char *folder) {
    wt_entrant *troop = &found->troops[wanted];
    wits_status status = WITS_OK;
    if (found->spare_count) {
        status =
            wt_ctf_load_troop(self, found->spares[--found->spare_count], self->def->log, troop);
    } else {
        uint32_t rank = WT_SOLDIER;
        while (!found->troops[rank].brain) {
            rank = (rank + 1) % WT_CTF_CLASS_COUNT;
        }
        *troop = found->troops[rank];
        wits_brain_retain(troop->brain);
    }
    if (status == WITS_OK) {
        wt_report_file(self->def->log, WITS_WARNING, folder, "missing-class",
                       "this folder has no %s %s, so %s plays instead",
                       wt_ctf_side_names[side_of(self)], wt_ctf_class_names[wanted],
                       wt_path_name(troop->path));
    }
    return status;
}

static wits_status enlist_squad(wt_recruiter *self, wt_part part, squad *found, const wt_mix *mix) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < (part.count ? part.count : mix->count); i++) {
        uint32_t wanted = mix->classes[i % mix->count];
        if (!found->troops[wanted].brain) {
            status = find_substitute(self, found, wanted, part.source);
        }
        found->troops[wanted].name = part.name;
        status = status == WITS_OK ? wt_recruit_enlist(self, found->troops[wanted], 1) : status;
    }
    return status;
}

// Whether --troops says how many troops this one part is to be.
static bool fills_the_mix(const wt_recruiter *self) {
    return self->def->troops && !strchr(self->team->spec, ',');
}

// In a folder with no troop for any class, the brains play as they would in any game. A lone one
// without a class makes up a mix as its file would.
static wits_status muster_any_brains(wt_recruiter *self, wt_part part, const wt_mix *mix) {
    wt_lineup *lineup = self->lineup;
    uint32_t first = lineup->entrant_count;
    wits_status status = wt_recruit(self, part);
    for (uint32_t i = first; i < lineup->entrant_count; i++) {
        uint32_t node = 0;
        lineup->entrants[i].rank =
            wt_ctf_declared(lineup->entrants[i].brain, "type", wt_ctf_class_beliefs, &node);
    }
    bool is_lone = status == WITS_OK && lineup->entrant_count == first + 1 &&
                   lineup->entrants[first].rank == WITS_NONE;
    return is_lone && !part.count && !part.name && fills_the_mix(self)
               ? wt_recruit_enlist(self, lineup->entrants[first], mix->count - 1)
               : status;
}

static wits_status muster_folder(wt_recruiter *self, wt_part part, wits_file listing,
                                 const wt_mix *mix) {
    squad found = {0};
    wits_status status = take_standard_files(self, listing, &found);
    if (status == WITS_OK) {
        status = fill_gaps(self, listing, &found);
    }
    if (status == WITS_OK && found.count) {
        status = enlist_squad(self, part, &found, mix);
    } else if (status == WITS_OK && found.has_other_side) {
        wt_report_file(self->def->log, WITS_ERROR, part.source, "wrong-side",
                       "this folder has no troop for the %s side, such as jasonAgent_%s.asl; the "
                       "first team is allied, and the second axis",
                       wt_ctf_side_names[side_of(self)], wt_ctf_side_beliefs[side_of(self)]);
        status = WITS_ERROR_INPUT;
    } else if (status == WITS_OK) {
        status = muster_any_brains(self, part, mix);
    }
    for (uint32_t rank = 0; rank < WT_CTF_CLASS_COUNT; rank++) {
        wits_brain_release(found.troops[rank].brain);
    }
    return status;
}

// A file that has no class of its own can make up a whole mix.
static wits_status muster_file(wt_recruiter *self, wt_part part, uint32_t mix_count) {
    wt_entrant troop;
    wits_status status = wt_ctf_load_troop(self, part.source, self->def->log, &troop);
    if (status == WITS_OK) {
        if (troop.rank == WITS_NONE) {
            troop.rank = wt_ctf_class_of_file(part.source, side_of(self));
        }
        uint32_t usual = troop.rank == WITS_NONE && !troop.fault && !part.name ? mix_count : 1;
        troop.name = part.name;
        status = wt_recruit_enlist(self, troop, part.count ? part.count : usual);
    }
    wits_brain_release(troop.brain);
    return status;
}

static wits_status muster_part(wt_recruiter *self, wt_part part, const wt_mix *mix) {
    const wits_game *about = &self->game->about;
    uint32_t stock = wt_builtin_find(about->teams, about->team_count, part.source);
    wits_file listing = {0};
    if (stock != WITS_NONE) {
        part.source = wt_archive_asset_path(self->archive, about->teams[stock].asset);
    }
    wits_status status = part.source ? wt_archive_list_brains(self->archive, part.source, &listing)
                                     : WITS_ERROR_MEMORY;
    bool is_folder = status == WITS_OK;
    if (status == WITS_ERROR_NOT_FOUND && !wits_engine_for_path(part.source)) {
        return wt_recruit(self, part); // It says what is wrong.
    }
    wt_library library;
    if (is_folder || status == WITS_ERROR_NOT_FOUND) {
        status = wt_library_open(&library, self->archive, self->def,
                                 is_folder ? listing.path : part.source);
    }
    if (status == WITS_OK) {
        self->search_paths = library.search_paths;
        status = is_folder
                     ? muster_folder(self, part, listing, mix)
                     : muster_file(self, part,
                                   stock != WITS_NONE || fills_the_mix(self) ? mix->count : 1);
    }
    self->search_paths = NULL;
    self->archive->fence = NULL;
    return status;
}

// Hands out the classes that are still open, and the names. A name is an atom that reads back as
// one, as teams put names in the text of their messages.
static wits_status commission(wt_recruiter *self, const wt_mix *mix) {
    uint32_t place = 0;
    uint32_t counts[WT_CTF_CLASS_COUNT] = {0};
    for (uint32_t i = 0; i < self->lineup->entrant_count; i++) {
        wt_entrant *troop = &self->lineup->entrants[i];
        if (troop->team != self->team_index) {
            continue;
        }
        troop->rank = troop->rank == WITS_NONE ? mix->classes[place % mix->count] : troop->rank;
        place++;
        char storage[32];
        wt_buffer name = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&name, "%s_%s%u", wt_ctf_side_names[side_of(self)],
                         wt_ctf_class_names[troop->rank], ++counts[troop->rank]);
        troop->name =
            troop->name ? troop->name : wt_region_string(self->region, wt_buffer_text(&name));
    }
    return self->region->failed ? WITS_ERROR_MEMORY : WITS_OK;
}

wits_status wt_ctf_muster(wt_recruiter *self, wt_part part) {
    if (part.name && wt_text_is_any_case(part.name, strlen(part.name), WT_CTF_MANAGER)) {
        wt_report_file(self->def->log, WITS_ERROR, NULL, "bad-team",
                       "a troop cannot be called '%s', which is the game's own name", part.name);
        return WITS_ERROR_ARGUMENT;
    }
    wt_mix mix;
    wits_status status = wt_mix_read(&mix, self->def->troops, self->def->log);
    if (status == WITS_OK) {
        status = muster_part(self, part, &mix);
    }
    return status == WITS_OK ? commission(self, &mix) : status;
}
