// The file, its tables, and the results in it.
#include "tournament/store.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/files.h"
#include "toolkit/system.h"
#include "tournament/sql.h"
#include "tournament/words.h"

// Users keep these files: a change here needs a new version, and a way to read the old.
#define APPLICATION_ID 1464423507 // "WITS"
#define FORMAT_VERSION 1
#define SPELL(number) #number
#define PRAGMA(name, number) "PRAGMA " #name " = " SPELL(number) ";"
#define STAMP PRAGMA(application_id, APPLICATION_ID) PRAGMA(user_version, FORMAT_VERSION)

static const char schema[] =
    "BEGIN;" STAMP
    "CREATE TABLE tournament (description TEXT NOT NULL, shard INTEGER, shards INTEGER);"
    "CREATE TABLE rules (digest TEXT PRIMARY KEY, description TEXT NOT NULL);"
    "CREATE TABLE kits (digest TEXT PRIMARY KEY, name TEXT, first_spec TEXT, second_spec TEXT,"
    " problem_kind TEXT, problem TEXT);"
    "CREATE TABLE files (kit TEXT, path TEXT, bytes BLOB, PRIMARY KEY (kit, path));"
    "CREATE TABLE matches (id TEXT PRIMARY KEY, rules TEXT, map TEXT, first TEXT, second TEXT,"
    " seed TEXT, hash TEXT, ending TEXT, first_forfeit TEXT, first_reason TEXT,"
    " second_forfeit TEXT, second_reason TEXT, failure TEXT, winner INTEGER, first_score INTEGER,"
    " second_score INTEGER, steps INTEGER) WITHOUT ROWID;"
    "COMMIT";

static wits_status check_format(wt_store *store, bool *is_new) {
    sqlite3_stmt *query = NULL;
    wits_status status =
        wt_sql_prepare(store,
                       "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                       "FROM pragma_application_id, pragma_user_version",
                       NULL, 0, &query);
    status = status == WITS_OK ? wt_sql_next(store, query) : status;
    int application = status == WITS_OK ? sqlite3_column_int(query, 0) : 0;
    int version = status == WITS_OK ? sqlite3_column_int(query, 1) : 0;
    *is_new = status == WITS_OK && store->writes && !application && !sqlite3_column_int(query, 2);
    sqlite3_finalize(query);
    if (status != WITS_OK || *is_new) {
        return status;
    }
    if (application != APPLICATION_ID) {
        return WT_REFUSE(store->log, store->path, "not-a-database",
                         "this is not the database of a tournament, so it is left as it is");
    }
    if (version != FORMAT_VERSION) {
        return WT_REFUSE(
            store->log, store->path, "database-too-new",
            "this database has format %d, and this Wits reads format %d; use a later Wits", version,
            FORMAT_VERSION);
    }
    return WITS_OK;
}

static wits_status connect_to_file(wt_store *store) {
    if (store->path && !store->writes && wt_system_path_kind(store->path) != WT_PATH_FILE) {
        return WT_REFUSE(store->log, store->path, "no-database", "there is no such database");
    }
    // SQLite gives a meaning of its own to names such as ":memory:" and "file:x".
    char name[WT_PATH_CAPACITY];
    bool is_special =
        store->path && (store->path[0] == ':' || wt_starts_with(store->path, "file:"));
    snprintf(name, sizeof name, "%s%s", is_special ? "./" : "",
             store->path ? store->path : ":memory:");
    // Even a reader may have to take in the log that a killed run left.
    int flags = SQLITE_OPEN_READWRITE | (store->writes ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(name, &store->database, flags, NULL) != SQLITE_OK) {
        return wt_sql_fail(store);
    }
    sqlite3_busy_timeout(store->database, 1000);
    // Shards come from other machines, and a view or a trigger in one could run for ever.
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, (int *)NULL);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, (int *)NULL);
    // Held alone, a write-ahead log needs no shared memory, which a cluster's file system may lack.
    return wt_sql_run(store, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF; "
                             "PRAGMA cell_size_check = ON");
}

wits_status wt_store_open(wt_store *store, const char *path, bool writes, wits_log log) {
    *store = (wt_store){.path = path, .log = log, .writes = writes};
    bool is_new = false;
    wits_status status = connect_to_file(store);
    status = status == WITS_OK ? check_format(store, &is_new) : status;
    if (status == WITS_OK && writes) {
        status = wt_sql_run(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    }
    status = status == WITS_OK && is_new ? wt_sql_run(store, schema) : status;
    if (status == WITS_OK) {
        status = wt_sql_prepare(
            store,
            "SELECT ending, first_forfeit, first_reason, second_forfeit, second_reason, failure, "
            "hash, winner, first_score, second_score, steps FROM matches WHERE id = ?",
            NULL, 0, &store->find);
    }
    if (status == WITS_OK && writes) {
        status =
            wt_sql_prepare(store, "REPLACE INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                           NULL, 0, &store->put);
    }
    return status;
}

// At rest it is one plain file, which can be copied, and read where nothing can be written.
static void take_in_log(const wt_store *store) {
    if (!sqlite3_get_autocommit(store->database)) {
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    if (sqlite3_exec(store->database, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL) !=
        SQLITE_OK) {
        wt_report_file(store->log, WITS_WARNING, store->path, "database-log-left",
                       "the latest results are still in '%s-wal' (%s); keep that beside it",
                       store->path, wt_sql_cause(store));
    }
}

void wt_store_close(wt_store *store) {
    bool has_written = store->path && store->put;
    sqlite3_finalize(store->find);
    sqlite3_finalize(store->put);
    if (has_written) {
        take_in_log(store);
    }
    sqlite3_close(store->database);
    *store = (wt_store){0};
}

static void read_outcome(sqlite3_stmt *row, wt_match_outcome *outcome) {
    wt_copy_text(outcome->ending, sizeof outcome->ending, wt_sql_text(row, 0));
    for (int side = 0; side < 2; side++) {
        wt_forfeit *forfeit = &outcome->forfeits[side];
        wt_copy_text(forfeit->kind, sizeof forfeit->kind, wt_sql_text(row, 1 + 2 * side));
        wt_copy_text(forfeit->reason, sizeof forfeit->reason, wt_sql_text(row, 2 + 2 * side));
        outcome->scores[side] = sqlite3_column_int(row, 8 + side);
    }
    wt_copy_text(outcome->failure, sizeof outcome->failure, wt_sql_text(row, 5));
    outcome->hash = strtoull(wt_sql_text(row, 6), NULL, 16);
    outcome->winner =
        sqlite3_column_type(row, 7) == SQLITE_NULL ? WITS_NONE : sqlite3_column_int(row, 7) != 0;
    outcome->steps = (uint32_t)sqlite3_column_int(row, 10);
}

wits_status wt_store_find(wt_store *store, const wt_digest *id, wt_match_outcome *outcome) {
    wits_status status = wt_sql_bind(store, store->find, (const char *[]){id->hex}, 1);
    status = status == WITS_OK ? wt_sql_next(store, store->find) : status;
    if (status == WITS_OK) {
        read_outcome(store->find, outcome);
    }
    sqlite3_reset(store->find);
    return status;
}

static const char *or_null(const char *text) {
    return text[0] ? text : NULL;
}

wits_status wt_store_put(wt_store *store, const wt_tournament *tournament,
                         const wt_fixture *fixture, const wt_match_outcome *outcome) {
    const wt_competitor *all = tournament->competitors.items;
    const wt_forfeit *forfeits = outcome->forfeits;
    wt_digest id = wt_fixture_id(tournament, fixture);
    char seed[24];
    char hash[24];
    snprintf(seed, sizeof seed, "%" PRIu64, fixture->seed);
    snprintf(hash, sizeof hash, "%016" PRIx64, outcome->hash);
    const char *texts[] = {id.hex,
                           tournament->rules.digest.hex,
                           tournament->maps.items[fixture->map].kit->digest.hex,
                           all[fixture->competitors[0]].kit->digest.hex,
                           all[fixture->competitors[1]].kit->digest.hex,
                           seed,
                           hash,
                           outcome->ending,
                           or_null(forfeits[0].kind),
                           or_null(forfeits[0].reason),
                           or_null(forfeits[1].kind),
                           or_null(forfeits[1].reason),
                           or_null(outcome->failure)};
    int64_t numbers[] = {outcome->winner, outcome->scores[0], outcome->scores[1], outcome->steps};
    int first_number = (int)WT_COUNT(texts) + 1;
    wits_status status = wt_sql_bind(store, store->put, texts, (int)WT_COUNT(texts));
    for (int i = 0; i < (int)WT_COUNT(numbers); i++) {
        sqlite3_bind_int64(store->put, first_number + i, numbers[i]);
    }
    if (outcome->winner == WITS_NONE) {
        sqlite3_bind_null(store->put, first_number);
    }
    return status == WITS_OK ? wt_sql_finish(store, store->put) : status;
}

static wits_status copy_rows(wt_store *store, wt_store *other, const char *select,
                             const char *insert) {
    sqlite3_stmt *from = NULL;
    sqlite3_stmt *to = NULL;
    wits_status status = wt_sql_prepare(other, select, NULL, 0, &from);
    status = status == WITS_OK ? wt_sql_prepare(store, insert, NULL, 0, &to) : status;
    while (status == WITS_OK && (status = wt_sql_next(other, from)) == WITS_OK) {
        int count = sqlite3_column_count(from);
        status = count == sqlite3_bind_parameter_count(to) ? WITS_OK : wt_sql_refuse_damage(other);
        for (int i = 0; status == WITS_OK && i < count; i++) {
            status =
                wt_sql_check(store, sqlite3_bind_value(to, i + 1, sqlite3_column_value(from, i)));
        }
        status = status == WITS_OK ? wt_sql_finish(store, to) : status;
    }
    sqlite3_finalize(from);
    sqlite3_finalize(to);
    return status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
}

wits_status wt_store_absorb(wt_store *store, wt_store *other) {
    static const char *const copies[][2] = {
        {"SELECT * FROM rules", "REPLACE INTO rules VALUES (?,?)"},
        {"SELECT * FROM kits", "REPLACE INTO kits VALUES (?,?,?,?,?,?)"},
        {"SELECT * FROM files", "REPLACE INTO files VALUES (?,?,?)"},
        {"SELECT * FROM matches WHERE failure IS NULL",
         "REPLACE INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"}};
    wits_status status = wt_sql_run(store, "BEGIN");
    for (size_t i = 0; status == WITS_OK && i < WT_COUNT(copies); i++) {
        status = copy_rows(store, other, copies[i][0], copies[i][1]);
    }
    return status == WITS_OK ? wt_sql_run(store, "COMMIT") : status;
}
