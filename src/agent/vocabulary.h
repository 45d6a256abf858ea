// The vocabulary from inside: what a name in a brain resolves to.
#ifndef WT_VOCABULARY_H
#define WT_VOCABULARY_H

#include <wits/vocabulary.h>

#include "base/diagnostic.h"
#include "base/text.h"

// A sense, a function, a host's action, or a brain that is called as an action.
typedef struct wt_primitive {
    wits_word word;
    wits_query_fn *query;
    void (*start)(const wits_call *call);
    wits_run_fn *run;
    void (*stop)(const wits_call *call, wits_stop_reason reason);
    void (*restored)(const wits_call *call);
    void *context;
    const wits_field *fields;
    uint32_t field_count;
    uint32_t state_size;
    const wits_brain *brain;
} wt_primitive;

void wt_vocabulary_retain(wits_vocabulary *vocabulary);

// `vocabulary` may be NULL.
const wt_primitive *wt_vocabulary_find(const wits_vocabulary *vocabulary, wits_word_kind kind,
                                       const char *name);
const wt_primitive *wt_vocabulary_find_text(const wits_vocabulary *vocabulary, wits_word_kind kind,
                                            const char *text, size_t length);

// The same under any language's habits, though a name that is spelt exactly wins.
const wt_primitive *wt_vocabulary_find_loosely(const wits_vocabulary *vocabulary,
                                               wits_word_kind kind, const char *name);

// spelling.c: offers RunForItem as `prefix` and then run-for-item, with `joiner` between the parts.
void wt_offer_in_lower_case(wt_speller *speller, wt_region *scratch, const char *prefix,
                            const char *name, char joiner);

// Offers every name of one kind to the speller.
void wt_vocabulary_suggest(const wits_vocabulary *vocabulary, wits_word_kind kind,
                           wt_speller *speller);

// "sense", "action" or "function".
const char *wt_word_kind_text(wits_word_kind kind);

uint32_t wt_field_width(wits_field_type type);

// Whether the parameter takes this value, which is turned into the form that callbacks get.
bool wt_bind_argument(const wits_parameter *parameter, wits_value *value);

// Binds `count` arguments in order, and fills in the optional ones that follow. `args` has room
// for WITS_MAX_ARGS. Returns the new count, or WITS_NONE if they do not fit the parameters.
uint32_t wt_bind_arguments(const wits_word *word, wits_value *args, uint32_t count);

// The room in which a function below puts the words that it returns.
typedef struct wt_misfit {
    char text[WT_LONGEST_MESSAGE];
} wt_misfit;

// After wt_bind_argument has failed: "'weapon' of Arm cannot be FLACK; did you mean 'FLAK'?"
const char *wt_explain_argument(wt_misfit *room, const wits_word *word, uint32_t index,
                                wits_value value);

// After wt_bind_arguments has failed: the same, or "Arm takes at least 1 argument, not 0".
const char *wt_explain_arguments(wt_misfit *room, const wits_word *word, const wits_value *args,
                                 uint32_t count);

// How many arguments a call may have.
typedef struct wt_arity_range {
    uint32_t least;
    uint32_t most;
} wt_arity_range;

wt_arity_range wt_arity_range_of(const wits_word *word);

// "at least 1 argument", as the limit that `count` breaks; or NULL if it breaks none.
const char *wt_broken_limit(wt_misfit *room, wt_arity_range range, uint32_t count);

// Binds an argument that is written out in a brain, or reports why not. Extra ones always fit.
void wt_bind_constant(wt_reporter *reporter, wits_span span, const wits_word *word, uint32_t index,
                      wits_value *value);

#endif
