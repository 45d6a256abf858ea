// The part of a store that says what is played: the tournament, its rules and its kits.
#include <stdlib.h>

#include "tournament/description.h"
#include "tournament/sql.h"
#include "tournament/words.h"

static wits_status insert(wt_store *store, const char *sql, const char *const *texts, int count) {
    sqlite3_stmt *statement = NULL;
    wits_status status = wt_sql_prepare(store, sql, texts, count, &statement);
    status = status == WITS_OK ? wt_sql_finish(store, statement) : status;
    sqlite3_finalize(statement);
    return status;
}

static wits_status save_kit(wt_store *store, const wt_kit *kit, const char *name) {
    const char *texts[] = {kit->digest.hex,
                           name,
                           wt_kit_bare_path(kit, kit->specs[0]),
                           wt_kit_bare_path(kit, kit->specs[1]),
                           kit->problem_kind,
                           kit->problem};
    sqlite3_stmt *file = NULL;
    wits_status status = insert(store, "REPLACE INTO kits VALUES (?,?,?,?,?,?)", texts, 6);
    if (status == WITS_OK) {
        status =
            wt_sql_prepare(store, "INSERT OR IGNORE INTO files VALUES (?,?,?)", NULL, 0, &file);
    }
    for (uint32_t i = 0; status == WITS_OK && i < kit->file_count; i++) {
        const wits_file *each = &kit->files[i];
        status = wt_sql_bind(
            store, file, (const char *[]){kit->digest.hex, wt_kit_bare_path(kit, each->path)}, 2);
        if (status == WITS_OK) {
            status = wt_sql_check(
                store, sqlite3_bind_blob64(file, 3, each->bytes, each->size, SQLITE_STATIC));
        }
        status = status == WITS_OK ? wt_sql_finish(store, file) : status;
    }
    sqlite3_finalize(file);
    return status;
}

static wits_status save_kits(wt_store *store, const wt_tournament *tournament) {
    const wt_match_rules *rules = &tournament->rules;
    wits_status status = rules->library ? save_kit(store, rules->library, "library") : WITS_OK;
    status = status == WITS_OK && rules->target ? save_kit(store, rules->target, "target") : status;
    for (uint32_t i = 0; status == WITS_OK && i < tournament->maps.count; i++) {
        status = save_kit(store, tournament->maps.items[i].kit, tournament->maps.items[i].name);
    }
    for (uint32_t i = 0; status == WITS_OK && i < tournament->competitors.count; i++) {
        const wt_competitor *team = &tournament->competitors.items[i];
        status = save_kit(store, team->kit, team->name);
    }
    return status;
}

wits_status wt_store_save(wt_store *store, const wt_tournament *tournament) {
    json_t *json = wt_description_json(tournament);
    char *whole = json_dumps(json, JSON_COMPACT);
    char *rules = json_dumps(json_object_get(json, "rules"), JSON_COMPACT);
    char shard[2][16];
    snprintf(shard[0], sizeof shard[0], "%u", tournament->shard);
    snprintf(shard[1], sizeof shard[1], "%u", tournament->shard_count);
    wits_status status =
        whole && rules ? wt_sql_run(store, "BEGIN; DELETE FROM tournament") : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        status = insert(store, "INSERT INTO tournament VALUES (?,?,?)",
                        (const char *[]){whole, shard[0], shard[1]}, 3);
    }
    if (status == WITS_OK) {
        status = insert(store, "REPLACE INTO rules VALUES (?,?)",
                        (const char *[]){tournament->rules.digest.hex, rules}, 2);
    }
    status = status == WITS_OK ? save_kits(store, tournament) : status;
    wt_json_free_text(whole);
    wt_json_free_text(rules);
    json_decref(json);
    return status == WITS_OK ? wt_sql_run(store, "COMMIT") : status;
}

static const char *keep_text(wt_region *region, sqlite3_stmt *row, int column) {
    return wt_region_format(region, "%s", wt_sql_text(row, column));
}

static wits_status load_files(wt_store *store, wt_region *region, const char *digest, wt_kit *kit,
                              uint32_t count) {
    sqlite3_stmt *row = NULL;
    kit->files = WT_NEW(region, wits_file, (size_t)count + 1);
    wits_status status =
        kit->files
            ? wt_sql_prepare(store, "SELECT path, bytes FROM files WHERE kit = ?", &digest, 1, &row)
            : WITS_ERROR_MEMORY;
    while (status == WITS_OK && kit->file_count < count &&
           (status = wt_sql_next(store, row)) == WITS_OK) {
        const char *bytes = sqlite3_column_blob(row, 1);
        size_t size = bytes ? (size_t)sqlite3_column_bytes(row, 1) : 0;
        kit->files[kit->file_count++] = (wits_file){
            keep_text(region, row, 0), wt_region_text(region, bytes ? bytes : "", size), size};
    }
    sqlite3_finalize(row);
    return status == WITS_OK ? wt_region_status(region) : status;
}

wits_status wt_store_load_kit(wt_store *store, wt_region *region, const char *digest,
                              wt_kit **kit) {
    sqlite3_stmt *row = NULL;
    wt_kit loaded = {0};
    wits_status status =
        wt_sql_prepare(store,
                       "SELECT first_spec, second_spec, problem_kind, problem, "
                       "(SELECT count(*) FROM files WHERE kit = digest) FROM kits WHERE digest = ?",
                       &digest, 1, &row);
    status = status == WITS_OK ? wt_sql_next(store, row) : status;
    if (status == WITS_OK) {
        loaded = (wt_kit){.specs = {keep_text(region, row, 0), keep_text(region, row, 1)},
                          .problem_kind = keep_text(region, row, 2),
                          .problem = keep_text(region, row, 3)};
        status = load_files(store, region, digest, &loaded, (uint32_t)sqlite3_column_int(row, 4));
    }
    sqlite3_finalize(row);
    status = status == WITS_OK ? wt_kit_seal(&loaded, region) : status;
    *kit = wt_region_copy(region, &loaded, 1, sizeof loaded);
    if (status == WITS_ERROR_NOT_FOUND ||
        (status == WITS_OK && strcmp(loaded.digest.hex, digest) != 0)) {
        return WITS_ERROR_INPUT;
    }
    return status == WITS_OK ? wt_region_status(region) : status;
}

wits_status wt_store_load(wt_store *store, wt_tournament *tournament) {
    sqlite3_stmt *row = NULL;
    wits_status status =
        wt_sql_prepare(store, "SELECT description, shard, shards FROM tournament", NULL, 0, &row);
    status = status == WITS_OK ? wt_sql_next(store, row) : status;
    if (status == WITS_OK) {
        json_t *json = json_loads(wt_sql_text(row, 0), 0, NULL);
        tournament->shard = (uint32_t)sqlite3_column_int(row, 1);
        tournament->shard_count = (uint32_t)sqlite3_column_int(row, 2);
        bool is_sound = tournament->shard <= tournament->shard_count &&
                        tournament->shard_count <= WT_MOST_SHARDS;
        status = is_sound ? wt_description_read(tournament, store, json) : WITS_ERROR_INPUT;
        status = status == WITS_ERROR_INPUT ? wt_sql_refuse_damage(store) : status;
        json_decref(json);
    }
    sqlite3_finalize(row);
    return status == WITS_ERROR_NOT_FOUND ? WT_REFUSE(store->log, store->path, "no-tournament",
                                                      "this database holds no tournament yet")
                                          : status;
}

// The row has the rules, the seed, then a digest and a name for the map and for each side.
static wits_status load_fixture(wt_store *store, sqlite3_stmt *row, wt_tournament *tournament,
                                wt_fixture *fixture) {
    json_t *rules = json_loads(wt_sql_text(row, 0), 0, NULL);
    wits_status status = wt_rules_read(tournament, store, rules);
    json_decref(rules);
    *fixture = (wt_fixture){.competitors = {0, 1}, .seed = strtoull(wt_sql_text(row, 1), NULL, 10)};
    for (int i = 0; status == WITS_OK && i < 3; i++) {
        const char *name = keep_text(&tournament->region, row, 3 + 2 * i);
        wt_kit *kit = NULL;
        status = wt_store_load_kit(store, &tournament->region, wt_sql_text(row, 2 + 2 * i), &kit);
        if (status == WITS_OK && i == 0) {
            status = WT_TOURNAMENT_ADD(tournament, maps, ((wt_venue){name, kit}));
        } else if (status == WITS_OK) {
            status =
                WT_TOURNAMENT_ADD(tournament, competitors, ((wt_competitor){name, "", kit, false}));
        }
    }
    return status == WITS_ERROR_INPUT ? wt_sql_refuse_damage(store) : status;
}

wits_status wt_store_load_match(wt_store *store, const char *id, wt_tournament *tournament,
                                wt_fixture *fixture, wt_match_outcome *outcome) {
    sqlite3_stmt *row = NULL;
    wits_status status = wt_sql_prepare(
        store,
        "SELECT description, seed, map, m.name, first, a.name, second, b.name FROM matches "
        "JOIN rules ON rules.digest = rules JOIN kits m ON m.digest = map "
        "JOIN kits a ON a.digest = first JOIN kits b ON b.digest = second "
        "WHERE id BETWEEN lower(?1) AND lower(?1) || 'g'",
        &id, 1, &row);
    status = status == WITS_OK ? wt_sql_next(store, row) : status;
    if (status == WITS_ERROR_NOT_FOUND) {
        status = WT_REFUSE(store->log, store->path, "unknown-match",
                           "no match has an id that starts with '%s'; --list shows them", id);
    }
    status = status == WITS_OK ? load_fixture(store, row, tournament, fixture) : status;
    if (status == WITS_OK && wt_sql_next(store, row) == WITS_OK) {
        status = WT_REFUSE(store->log, store->path, "ambiguous-match",
                           "several matches have an id that starts with '%s'; give more of it", id);
    }
    sqlite3_finalize(row);
    if (status == WITS_OK) {
        wt_digest whole = wt_fixture_id(tournament, fixture);
        status = wt_store_find(store, &whole, outcome);
    }
    return status == WITS_ERROR_NOT_FOUND ? wt_sql_refuse_damage(store) : status;
}

wits_status wt_tournament_to_image(const wt_tournament *tournament, wt_buffer *image) {
    wt_store store;
    wits_status status = wt_store_open(&store, NULL, true, tournament->log);
    status = status == WITS_OK ? wt_store_save(&store, tournament) : status;
    if (status == WITS_OK) {
        sqlite3_int64 size = 0;
        unsigned char *bytes = sqlite3_serialize(store.database, "main", &size, 0);
        wt_buffer_add(image, bytes, bytes ? (size_t)size : 0);
        status = bytes && !image->failed ? WITS_OK : WITS_ERROR_MEMORY;
        sqlite3_free(bytes);
    }
    wt_store_close(&store);
    return status;
}

wits_status wt_tournament_from_image(wt_tournament *tournament, wt_buffer *image) {
    wt_store store;
    sqlite3_int64 size = (sqlite3_int64)image->size;
    wits_status status = wt_store_open(&store, NULL, true, tournament->log);
    if (status == WITS_OK &&
        sqlite3_deserialize(store.database, "main", (unsigned char *)image->bytes, size, size,
                            SQLITE_DESERIALIZE_READONLY) != SQLITE_OK) {
        status = wt_sql_fail(&store);
    }
    status = status == WITS_OK ? wt_store_load(&store, tournament) : status;
    wt_store_close(&store);
    return status;
}
