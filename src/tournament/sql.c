#include "tournament/sql.h"

wits_status wt_sql_refuse_damage(const wt_store *store) {
    return WT_REFUSE(store->log, store->path, "database-damaged",
                     "this database is damaged; play the tournament into a new one");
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
                         sqlite3_errmsg(store->database));
    }
}

wits_status wt_sql_run(wt_store *store, const char *sql) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ? WITS_OK
                                                                             : wt_sql_fail(store);
}

void wt_sql_bind(sqlite3_stmt *statement, const char *const *texts, int count) {
    for (int i = 0; i < count; i++) {
        sqlite3_bind_text(statement, i + 1, texts[i], -1, SQLITE_STATIC);
    }
}

wits_status wt_sql_prepare(wt_store *store, const char *sql, const char *const *texts, int count,
                           sqlite3_stmt **statement) {
    if (sqlite3_prepare_v2(store->database, sql, -1, statement, NULL) != SQLITE_OK) {
        return wt_sql_fail(store);
    }
    wt_sql_bind(*statement, texts, count);
    return WITS_OK;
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
