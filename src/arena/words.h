// A game's senses and actions, written as tables.
#ifndef WT_ARENA_WORDS_H
#define WT_ARENA_WORDS_H

#include <wits/vocabulary.h>

#include "base/compiler.h"

// A sense if it has `query`, and otherwise an action. A callback's context is its row.
typedef struct wt_word {
    const char *name;
    const char *description;
    wits_query_fn *query;
    void (*start)(const wits_call *call);
    wits_run_fn *run;
    const wits_parameter *parameters;
    uint32_t parameter_count;
    bool variadic;
    wits_type type;
    uint32_t results;
    const char *const *changes;
} wt_word;

// The parts of a row after its name and description.
#define WT_SENSE(function, answer) .query = (function), .type = WITS_TYPE_##answer
#define WT_ACTION(function, possible) .run = (function), .results = (possible)
#define WT_TAKES(array) .parameters = (array), .parameter_count = WT_COUNT(array)

// The results that each kind of action can give.
enum {
    WT_ONE_STEP = 1 << WITS_RUNNING_ONCE,
    WT_LASTING = WT_ONE_STEP | 1 << WITS_RUNNING
};

// An instant action, with the senses that it changes. It is declared by its first answer in a tick,
// as a plan that gets the second starves its lower drives here, and hangs in Pogamut.
#define WT_INSTANT(function, senses) WT_ACTION(function, 1 << WITS_FINISHED), .changes = (senses)

enum {
    // The distance of what is not there, so that a test for "nearer than" fails.
    WT_OUT_OF_REACH = 1000000
};

// A plan may pass any number, even one that is not a number.
static inline float wt_length_argument(wits_value length) {
    return length.as.number > 0 ? (float)WT_MIN(length.as.number, WT_OUT_OF_REACH) : 0;
}

// A parameter whose argument is one of `names`.
#define WT_ONE_OF(name, description, names)                                                        \
    { name, description, .type = WITS_TYPE_TEXT, .choices = (names) }

// The fallback of an optional parameter with choices.
#define WT_CHOICE(index, name)                                                                     \
    { .kind = WITS_ATOM, .choice = (index), .length = sizeof(name) - 1, .as.text = (name) }

// Whether what a person typed is this name, in any letter case and with '-' for '_'.
bool wt_words_alike(const char *typed, size_t length, const char *name);

// `tables` ends in NULL, and each table in a row with no name. Outside a match, a brain that is
// run against the words faults, where it would follow a pointer to a body that is not there.
wits_status wt_words_create(wits_runtime *runtime, const wt_word *const *tables, bool in_match,
                            wits_vocabulary **vocabulary);

#endif
