// The vocabulary from inside: what a name in a brain resolves to.
#ifndef WT_VOCABULARY_H
#define WT_VOCABULARY_H

#include <wits/vocabulary.h>

#include "base/buffer.h"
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

// Offers every name of one kind to the speller.
void wt_vocabulary_suggest(const wits_vocabulary *vocabulary, wits_word_kind kind,
                           wt_speller *speller);

// "sense", "action" or "function".
const char *wt_word_kind_text(wits_word_kind kind);

uint32_t wt_field_width(wits_field_type type);

// Whether the parameter takes this value, which is turned into the form that callbacks get.
bool wt_bind_argument(const wits_parameter *parameter, wits_value *value);

// Says why it does not: "'weapon' of ChangeWeapon cannot be FLACK; did you mean 'FLAK'?"
void wt_explain_argument(wt_buffer *out, const wits_word *word, const wits_parameter *parameter,
                         wits_value value);

// Binds `count` arguments in order, and fills in the optional ones that follow. `args` has room
// for WITS_MAX_ARGS. Returns the new count, or WITS_NONE if they do not fit the parameters.
uint32_t wt_bind_arguments(const wits_word *word, wits_value *args, uint32_t count);

#endif
