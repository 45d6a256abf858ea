// A loaded AgentSpeak file: its clauses, indexed by what they answer to, and what it starts with.
#ifndef WT_BDI_PROGRAM_H
#define WT_BDI_PROGRAM_H

#include "agent/loader.h"
#include "engines/bdi/code.h"

// Some clauses, in library order.
typedef struct bdi_candidates {
    uint32_t key;
    uint32_t count;
    const bdi_clause **clauses;
} bdi_candidates;

typedef struct bdi_initial {
    wt_term term;
    uint32_t node;
} bdi_initial;

// An entry of the vocabulary, under its name in lower case without `.`, `_` and `-`.
typedef struct bdi_word {
    uint64_t hash;
    const wt_primitive *primitive;
    const wt_site *site; // For an action that is called by code which has no node of its own.
} bdi_word;

struct bdi_program {
    uint64_t fingerprint; // Of all its clauses in order, to tell a save that it was edited.
    const bdi_clause *const *clauses;
    uint32_t clause_count;
    uint32_t key_mask;
    const bdi_candidates *by_key; // Open addressing. Each includes the clauses with no key.
    bdi_candidates unkeyed[BDI_EVENT_COUNT];
    bdi_candidates by_event[BDI_EVENT_COUNT];
    bool jason1;
    bool hears_messages; // Whether it has plans of its own for kqml_received.
    bool minds_sleep;    // Whether it has plans for `sleeping` or `waking`.
    const bdi_initial *beliefs;
    const bdi_initial *goals;
    uint32_t belief_count;
    uint32_t goal_count;
    bdi_rule_functions functions;
    const bdi_word *words;
    uint32_t word_count;
    const char *const *search_paths; // These two are the load's, for `.include`. Each may be NULL.
    const char *const *roots;
    wt_term source_self;
    wt_term source_percept;
    wt_term sleeping; // The signals that it has nothing to do, and that it has again.
    wt_term waking;
    wt_term no_id;        // Of a message that needs no reply.
    uint32_t message_key; // Of +!kqml_received.
};

// The last parameters of every AgentSpeak brain.
enum {
    BDI_PARAMETER_BELIEFS,
    BDI_PARAMETER_GOALS,
    BDI_PARAMETER_OPTIONS
};

// The option that `.clone` gives: a list of lacks(Index), holds(Belief), first(Clause),
// last(Clause).
#define BDI_INHERITANCE "wits__inherits"

static inline const bdi_candidates *bdi_candidates_for(const bdi_program *program, bdi_event event,
                                                       uint32_t key) {
    if (key == 0) {
        return &program->by_event[event];
    }
    uint32_t at = (key >> WT_LINK_BITS) & program->key_mask;
    while (program->by_key[at].key != key && program->by_key[at].key != 0) {
        at = (at + 1) & program->key_mask;
    }
    return program->by_key[at].key ? &program->by_key[at] : &program->unkeyed[event];
}

// load.c
void wt_bdi_load_program(bdi_program *program, wt_loader *loader);

// Appends a plan's label as a program sees it: named if it had no name, and with these annotations.
void wt_bdi_build_label(wt_term plan, uint32_t number, wt_term source, const char *path,
                        bool jason1, wt_builder *out);

// parameters.c
void wt_bdi_add_usual_parameters(wits_graph *graph);
void wt_bdi_declare_parameter(wt_loader *loader, const char *name, wt_term fallback,
                              wits_span span);
// The index of one of the BDI_PARAMETERs.
uint32_t wt_bdi_usual_parameter(const wits_graph *graph, uint32_t which);

// index.c
void wt_bdi_index(bdi_program *program, wt_loader *loader);

// words.c
void wt_bdi_list_words(bdi_program *program, wt_loader *loader);
// The host's action, or else its sense or function, that a program would call by this name.
const bdi_word *wt_bdi_find_word(const bdi_program *program, bool action, const char *name);
// Offers the actions as a program would spell them or, for a dotted name, all the words.
void wt_bdi_suggest_words(const bdi_program *program, wt_region *scratch, wt_speller *speller);

// The plans through which messages are answered, as AgentSpeak.
extern const char wt_bdi_prelude[];
#define BDI_MESSAGE_GOAL "wits__message"
// The performative with which an agent reminds itself of a `.kill_agent` that has a delay.
#define BDI_LATE_KILL "wits__kill"

#endif
