// The tokens of a project file, and the values that they spell. Each function reports its mistakes.
#ifndef WT_PROJECT_WORDS_H
#define WT_PROJECT_WORDS_H

#include <wits/value.h>

#include "base/diagnostic.h"

typedef enum wt_project_token {
    WT_PROJECT_END,
    WT_PROJECT_WORD, // A name, number, class or file.
    WT_PROJECT_STRING,
    WT_PROJECT_SYMBOL,
    WT_PROJECT_UNCLOSED // A string or a comment that runs to the end of the file.
} wt_project_token;

// Start with zeros, `reporter` and `region`, and call wt_project_next. A copy can look ahead.
typedef struct wt_project_words {
    wt_reporter *reporter;
    wt_region *region; // Holds the values. Running out of memory sets its `failed`.
    wt_project_token token;
    wits_span span;
} wt_project_words;

void wt_project_next(wt_project_words *words);

// Whether the token is this word or symbol. The second steps over it, and the third insists on it.
bool wt_project_at(const wt_project_words *words, const char *text);
bool wt_project_accept(wt_project_words *words, const char *text);
bool wt_project_expect(wt_project_words *words, const char *text);

// Reports that `wanted` should come next, and returns false.
bool wt_project_expected(wt_project_words *words, const char *wanted);

// Steps over a word or a string, whichever `token` asks for, and returns its text; or NULL.
const char *wt_project_take(wt_project_words *words, wt_project_token token, const char *wanted);

// A number, string, name, list, or name with arguments.
bool wt_project_value(wt_project_words *words, wits_value *value);

// `name(items...)` or, if `name` is NULL, a list, whose text began at `begin`.
bool wt_project_combine(wt_project_words *words, uint32_t begin, const char *name,
                        const wits_value *items, uint32_t count, wits_value *value);

#endif
