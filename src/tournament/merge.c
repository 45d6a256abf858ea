// Joins the shards of a job array.
#include <inttypes.h>

#include "tournament/description.h"
#include "tournament/schedule.h"

typedef struct merger {
    wt_contest *contest;
    json_t *description; // Of the first shard.
    const char *first_path;
    uint32_t shard_count;
    const char **paths; // By shard.
} merger;

static wits_status check_kinship(merger *self, const wt_tournament *shard, const char *path) {
    wits_log log = shard->log;
    json_t *description = wt_description_json(shard);
    if (!self->description) {
        *self = (merger){
            self->contest, json_incref(description), path, shard->shard_count,
            WT_NEW(&self->contest->tournament->region, const char *, shard->shard_count + 1)};
    }
    const char *key = NULL;
    const char *different = shard->shard_count == self->shard_count ? NULL : "number of shards";
    json_t *value = NULL;
    json_object_foreach(self->description, key, value) {
        different = json_equal(value, json_object_get(description, key)) ? different : key;
    }
    wits_status status = description && self->paths ? WITS_OK : WITS_ERROR_MEMORY;
    json_decref(description);
    if (status != WITS_OK) {
        return status;
    }
    if (!shard->shard) {
        return WT_REFUSE(log, path, "not-a-shard", "this was not played with --shard");
    }
    if (different) {
        return WT_REFUSE(log, path, "foreign-shard",
                         "this is of another tournament than '%s': they differ in their %s",
                         self->first_path, different);
    }
    if (self->paths[shard->shard]) {
        return WT_REFUSE(log, path, "repeated-shard", "this is shard %u, and so is '%s'",
                         shard->shard, self->paths[shard->shard]);
    }
    self->paths[shard->shard] = path;
    return WITS_OK;
}

static wits_status check_shard(merger *self, const char *path) {
    const wt_tournament *whole = self->contest->tournament;
    wt_tournament shard;
    wt_store store;
    uint64_t total = 0;
    uint64_t pending = 0;
    wt_tournament_open(&shard, whole->runtime, whole->log);
    wits_status status = wt_store_open(&store, path, false, whole->log);
    status = status == WITS_OK ? wt_store_load(&store, &shard) : status;
    status = status == WITS_OK ? check_kinship(self, &shard, path) : status;
    if (status == WITS_OK) {
        status = wt_contest_count(&(wt_contest){.tournament = &shard, .store = &store}, &total,
                                  &pending);
    }
    if (status == WITS_OK && pending) {
        status =
            WT_REFUSE(whole->log, path, "unfinished-shard",
                      "this lacks %" PRIu64 " of its %" PRIu64 " matches; run --shard %u/%u again",
                      pending, total, shard.shard, shard.shard_count);
    }
    wt_store_close(&store);
    wt_tournament_close(&shard);
    return status;
}

static wits_status check_none_missing(const merger *self) {
    char storage[256];
    wt_buffer missing = wt_buffer_in(storage, sizeof storage);
    for (uint32_t shard = 1; shard <= self->shard_count; shard++) {
        if (!self->paths[shard]) {
            wt_buffer_printf(&missing, "%s%u", missing.size ? ", " : "", shard);
        }
    }
    return missing.size ? WT_REFUSE(self->contest->tournament->log, NULL, "missing-shard",
                                    "of the %u shards, these are missing: %s", self->shard_count,
                                    wt_buffer_text(&missing))
                        : WITS_OK;
}

wits_status wt_contest_merge(wt_contest *contest, const char *const *paths, uint32_t count) {
    wt_tournament *tournament = contest->tournament;
    merger self = {.contest = contest};
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        status = check_shard(&self, paths[i]);
    }
    status = status == WITS_OK ? check_none_missing(&self) : status;
    json_decref(self.description);
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        wt_store shard;
        status = wt_store_open(&shard, paths[i], false, tournament->log);
        status = status == WITS_OK && i == 0 ? wt_store_load(&shard, tournament) : status;
        status = status == WITS_OK ? wt_store_absorb(contest->store, &shard) : status;
        wt_store_close(&shard);
    }
    tournament->shard = tournament->shard_count = 0;
    return status;
}
