// Statements on a store. Values are only ever bound, never put into their text.
#ifndef WT_SQL_H
#define WT_SQL_H

#include <sqlite3.h>

#include "tournament/store.h"

// Reports the last failure of SQLite.
wits_status wt_sql_fail(const wt_store *store);

// Reports contents that no Wits wrote.
wits_status wt_sql_refuse_damage(const wt_store *store);

// Reports any result but SQLITE_OK.
wits_status wt_sql_check(const wt_store *store, int result);
// Of the last failure, in words.
const char *wt_sql_cause(const wt_store *store);

wits_status wt_sql_run(wt_store *store, const char *sql);

// Binds `texts` from the first parameter on; a NULL one is null. They must outlast the steps.
wits_status wt_sql_bind(wt_store *store, sqlite3_stmt *statement, const char *const *texts,
                        int count);
wits_status wt_sql_prepare(wt_store *store, const char *sql, const char *const *texts, int count,
                           sqlite3_stmt **statement);

// Gives WITS_OK for a row, and WITS_ERROR_NOT_FOUND at the end.
wits_status wt_sql_next(wt_store *store, sqlite3_stmt *statement);

// Runs a statement that gives no rows, and resets it.
wits_status wt_sql_finish(wt_store *store, sqlite3_stmt *statement);

// "" for null.
const char *wt_sql_text(sqlite3_stmt *statement, int column);

#endif
