// Reads the parts of one line of a script: names, values and terms. Each reports its own mistakes.
#ifndef WT_SCANNER_H
#define WT_SCANNER_H

#include <wits/value.h>

#include "base/diagnostic.h"

enum {
    WT_DEEPEST_SCRIPT_TERM = 32
};

typedef struct wt_scanner {
    wt_reporter *reporter;
    wt_region *region; // Holds the values. Running out of memory sets its `failed`.
    uint32_t at;
    uint32_t end;
} wt_scanner;

// Whether only blanks or a comment remain.
bool wt_scan_finished(wt_scanner *scanner);

// Steps over `symbol` if it comes next.
bool wt_scan_accept(wt_scanner *scanner, char symbol);

// Whether `symbol` comes next, with no blank before it.
bool wt_scan_touches(const wt_scanner *scanner, char symbol);

// Steps over the next word if it is this one, in any letter case.
bool wt_scan_keyword(wt_scanner *scanner, const char *keyword);

bool wt_scan_unsigned(wt_scanner *scanner, const char *wanted, uint64_t *number);

// The next run of characters that can be in a name. It is empty if there are none.
wits_span wt_scan_word(wt_scanner *scanner);

// Reports that `wanted` should come next, and returns false.
bool wt_scan_expected(wt_scanner *scanner, const char *wanted);

// A yaPOSH literal, an entity, a list, or a term with arguments.
bool wt_scan_value(wt_scanner *scanner, wits_value *value);

// An atom or a term. In a `pattern`, `_` stands for anything.
bool wt_scan_term(wt_scanner *scanner, bool pattern, wits_value *term);

// Any value, in which a name needs no quote.
bool wt_scan_content(wt_scanner *scanner, bool pattern, wits_value *value);

// Patterns in round brackets, as a list.
bool wt_scan_arguments(wt_scanner *scanner, wits_value *list);

#endif
