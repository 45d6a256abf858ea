// Every name that a file could use: its own, its neighbours', the vocabulary's and its language's.
#ifndef WT_SYMBOLS_H
#define WT_SYMBOLS_H

#include "server/tokens.h"
#include "server/workbench.h"

typedef struct wt_symbols {
    const wt_workbench *bench;
    const wt_syntax *syntax;
    wt_region region;
    wt_source source;
    // Of {name, kind, detail, help} and, where it can be shown, {path, line, column}. The nearest
    // come first, and a name may come more than once.
    json_t *list;
} wt_symbols;

// Gives WITS_ERROR_NOT_FOUND for a file in none of our languages. Free them whatever it gives.
wits_status wt_symbols_gather(wt_symbols *symbols, const wt_workbench *bench);
void wt_symbols_free(wt_symbols *symbols);

// From symbols_described.c. They add the vocabulary's words, and those of the language itself.
void wt_symbols_add_vocabulary(wt_symbols *symbols);
void wt_symbols_add_glossaries(wt_symbols *symbols);

// Calls `visit` with the name of each file in the folder of the bench's, until it gives true.
bool wt_visit_neighbours(const wt_workbench *bench, bool (*visit)(void *, const char *),
                         void *context);

// The PDDL domain that a problem names: a file in its folder, or a built-in one. False if there is
// none, or the source is no problem.
bool wt_find_domain_of(const wt_workbench *bench, const wt_source *problem, wt_region *region,
                       wt_source *domain);

#endif
