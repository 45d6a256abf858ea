// The SQLite file that holds a tournament, its kits, and every match ever played into it.
// docs/tournaments.md gives the format. All of these tell the log of any failure but lack of
// memory.
#ifndef WT_STORE_H
#define WT_STORE_H

#include "tournament/tournament.h"

typedef struct wt_store {
    struct sqlite3 *database;
    struct sqlite3_stmt *find;
    struct sqlite3_stmt *put;
    const char *path;
    wits_log log;
    bool writes;
} wt_store;

// One that `writes` is made if need be, and keeps all other runs out. With no path it is in memory.
// Close it whether or not it opens.
wits_status wt_store_open(wt_store *store, const char *path, bool writes, wits_log log);
void wt_store_close(wt_store *store);

// Makes this the store's tournament. The results of any earlier one stay.
wits_status wt_store_save(wt_store *store, const wt_tournament *tournament);
wits_status wt_store_load(wt_store *store, wt_tournament *tournament);
wits_status wt_store_load_kit(wt_store *store, wt_region *region, const char *digest, wt_kit **kit);

// Gives WITS_ERROR_NOT_FOUND, without a word, for a match that has not been played.
wits_status wt_store_find(wt_store *store, const wt_digest *id, wt_match_outcome *outcome);
wits_status wt_store_put(wt_store *store, const wt_tournament *tournament,
                         const wt_fixture *fixture, const wt_match_outcome *outcome);

// Makes an empty tournament into that of one match, found by the start of its id.
wits_status wt_store_load_match(wt_store *store, const char *id, wt_tournament *tournament,
                                wt_fixture *fixture, wt_match_outcome *outcome);

// Copies every result of the other, with all that it takes to play it again.
wits_status wt_store_absorb(wt_store *store, wt_store *other);

// A tournament as the bytes of a store without results, to send to another machine.
wits_status wt_tournament_to_image(const wt_tournament *tournament, wt_buffer *image);
wits_status wt_tournament_from_image(wt_tournament *tournament, wt_buffer *image);

#endif
