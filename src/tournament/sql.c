#include "tournament/sql.h"

wits_status wt_sql_refuse_damage(const wt_store *store) {
    return WT_REFUSE(store->log, store->path, "database-damaged",
                     "this database is damaged; play the tournament into a new one");
}

// SQLite's own words for these two do not say what went wrong.
const char *wt_sql_cause(const wt_store *store) {
    int code = sqlite3_errcode(store->database);
    int error = sqlite3_system_errno(store->database);
    return error && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)
               ? strerror(error)
               : sqlite3_errmsg(store->database);
}

wits_status wt_sql_fail(const wt_store *store) {
    switch (sqlite3_errcode(store->database)) {
    case SQLITE_NOMEM:
        return WITS_ERROR_MEMORY;
    case SQLITE_BUSY:
        return WT_REFUSE(
            store->log, store->path, "database-in-use",
            "another run is using this database; wait for it, or give --db another name");
    case SQLITE_NOTADB:
        return WT_REFUSE(store->log, store->path, "not-a-database",
                         "this is not the database of a tournament, so it is left as it is");
    case SQLITE_CORRUPT:
        return wt_sql_refuse_damage(store);
    default:
        return WT_REFUSE(store->log, store->path, "database-failed", "cannot use this database: %s",
                         wt_sql_cause(store));
    }
}

wits_status wt_sql_check(const wt_store *store, int result) {
    return result == SQLITE_OK ? WITS_OK : wt_sql_fail(store);
}

wits_status wt_sql_run(wt_store *store, const char *sql) {
    return wt_sql_check(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

wits_status wt_sql_bind(wt_store *store, sqlite3_stmt *statement, const char *const *texts,
                        int count) {
    int result = SQLITE_OK;
    for (int i = 0; result == SQLITE_OK && i < count; i++) {
        result = sqlite3_bind_text(statement, i + 1, texts[i], -1, SQLITE_STATIC);
    }
    return wt_sql_check(store, result);
}

wits_status wt_sql_prepare(wt_store *store, const char *sql, const char *const *texts, int count,
                           sqlite3_stmt **statement) {
    wits_status status =
        wt_sql_check(store, sqlite3_prepare_v2(store->database, sql, -1, statement, NULL));
    return status == WITS_OK ? wt_sql_bind(store, *statement, texts, count) : status;
}

wits_status wt_sql_next(wt_store *store, sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    return result == SQLITE_ROW    ? WITS_OK
           : result == SQLITE_DONE ? WITS_ERROR_NOT_FOUND
                                   : wt_sql_fail(store);
}

wits_status wt_sql_finish(wt_store *store, sqlite3_stmt *statement) {
    wits_status status = wt_sql_next(store, statement);
    sqlite3_reset(statement);
    return status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
}

const char *wt_sql_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}
