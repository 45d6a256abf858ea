// The one fact store: literals in order, in a heap, indexed by predicate and by argument.
#ifndef WT_FACTS_H
#define WT_FACTS_H

#include "base/heap.h"
#include "logic/unify.h"

// A fact is on several chains, each in store order: all facts, its predicate, one for each of its
// first arguments, and one for all arguments together if there are several. Arguments are not
// indexed until a predicate has more than WT_FEW_FACTS, nor searched by while it has no more.
enum {
    WT_FEW_FACTS = 3,
    WT_PREDICATE_LINK = 1,
    WT_LINK_BITS = 3,
    WT_INDEXED_ARGS = 4,
    WT_MOST_CHAINS = 3 + WT_INDEXED_ARGS
};

typedef struct wt_fact_chain {
    uint32_t key; // A hash whose low bits say which of a fact's links it uses. 0 in a free entry.
    uint32_t count;
    wt_ref first;
    wt_ref last;
} wt_fact_chain;

typedef struct wt_fact_link {
    uint32_t key;
    wt_ref earlier;
    wt_ref later;
} wt_fact_link;

// Its literal follows its links.
typedef struct wt_fact {
    int64_t order;
    wt_ref self;
    wt_ref annotations; // A list, or 0. They are no part of its identity.
    uint8_t sources;    // wits_source bits.
    uint8_t link_count;
    bool has_variables;
    uint8_t linked; // How many of its links, from the first, are on their chains.
    wt_fact_link links[];
} wt_fact;

// It lies in the heap that holds its facts, and is empty when zeroed.
typedef struct wt_fact_store {
    wt_fact_chain all;
    wt_ref chains; // An open-addressed table of the other chains.
    uint32_t chain_capacity;
    uint32_t chain_count;
    uint32_t with_variables; // How many facts hold one.
    uint32_t deferred_links;
    uint64_t removals; // While this stands still, a cursor's fact is still there.
    int64_t front;     // The lowest and highest order ever given.
    int64_t back;
} wt_fact_store;

typedef struct wt_facts {
    wt_heap *heap;
    wt_fact_store *store;
} wt_facts;

// A place in a search: plain data, zeroed at the start. It survives any edit of the store, and a
// save needs only its `order` and `chain`. Facts added ahead of it will be met.
typedef struct wt_fact_cursor {
    int64_t order;
    uint64_t removals;
    wt_ref fact;
    uint32_t chain; // The link it follows, plus one.
} wt_fact_cursor;

static inline size_t wt_fact_header_size(uint32_t link_count) {
    return (offsetof(wt_fact, links) + link_count * sizeof(wt_fact_link) + 7) & ~(size_t)7;
}

static inline wt_term wt_fact_literal(const wt_fact *fact) {
    return (wt_term)((const char *)fact + wt_fact_header_size(fact->link_count));
}

static inline uint64_t wt_hash_predicate(uint64_t wrappers, wt_term name, uint32_t arity) {
    return wt_hash_add(wrappers + arity, name[0] + name[1]);
}

// Whole numbers differ only in their high bits, which would not reach the low ones of the key.
static inline uint32_t wt_chain_key(uint64_t predicate, uint64_t hash, uint32_t link) {
    return (uint32_t)wt_hash_add(predicate + link, hash ^ hash >> 32) << WT_LINK_BITS | link;
}

// The chain with this key, or the free entry where it would go.
static inline wt_fact_chain *wt_probe_chains(wt_fact_chain *table, uint32_t capacity,
                                             uint32_t key) {
    uint32_t at = (key >> WT_LINK_BITS) & (capacity - 1);
    while (table[at].key != key && table[at].key != 0) {
        at = (at + 1) & (capacity - 1);
    }
    return &table[at];
}

// The fact with exactly this literal, apart from its outer annotations.
wt_fact *wt_facts_find(wt_facts facts, wt_term literal);

// Finds the fact or else adds it, with no sources and no annotations, at the front or the back.
// Fails as wt_heap_alloc does, changing nothing.
wits_status wt_facts_add(wt_facts facts, wt_term literal, bool at_front, wt_fact **fact);

// Replaces its annotations with a copy of `list`, in which any variable matches anything.
wits_status wt_facts_annotate(wt_facts facts, wt_fact *fact, wt_term list);

void wt_facts_remove(wt_facts facts, wt_fact *fact);

// The same for the fact under a cursor, which then need not seek its place. It may be NULL.
void wt_facts_remove_at(wt_facts facts, wt_fact *fact, wt_fact_cursor *cursor);

// Frees all that the store holds in its heap, and leaves it unfit for use.
static inline void wt_facts_free(wt_facts facts) {
    while (facts.store->all.last) {
        wt_facts_remove(facts, wt_at(facts.heap, facts.store->all.last));
    }
    if (facts.store->chains) {
        wt_heap_free_uncounted(facts.heap, facts.store->chains,
                               facts.store->chain_capacity * sizeof(wt_fact_chain));
    }
}

// The same as removing `old` and then adding `literal` at the back. `old` is gone even if it fails.
// A fact such as at(guard, X, Y) is overwritten, and its new values are indexed only once a search
// or an addition needs them. That search writes, so a store that threads share must not use this.
wits_status wt_facts_replace(wt_facts facts, wt_fact *old, wt_term literal, wt_fact **fact);

// If a ground `literal` of the same size can take the place of the only fact of its predicate,
// which has no annotations, does that as removing it and adding at the front would, and returns
// true.
bool wt_facts_overwrite(wt_facts facts, wt_fact *old, wt_term literal);

// In order, the facts of one predicate without wrappers, among any others that hash alike.
typedef struct wt_fact_run {
    wt_fact *first;
    uint32_t count;
} wt_fact_run;
wt_fact_run wt_facts_run(wt_facts facts, wt_term name, uint32_t arity);

// The same in two steps, for a predicate that is known before the facts are.
static inline uint32_t wt_facts_run_key(wt_term name, uint32_t arity) {
    return wt_chain_key(wt_hash_predicate(0, name, arity), 0, WT_PREDICATE_LINK);
}

static inline wt_fact_run wt_facts_run_by_key(wt_facts facts, uint32_t key) {
    const wt_fact_store *store = facts.store;
    if (store->all.count == 0) {
        return (wt_fact_run){0};
    }
    const wt_fact_chain *chain =
        wt_probe_chains(wt_at(facts.heap, store->chains), store->chain_capacity, key);
    return (wt_fact_run){wt_at_or_null(facts.heap, chain->first), chain->count};
}

// The first of the run for the predicate of a literal, wrappers and all.
wt_fact *wt_facts_first_like(wt_facts facts, wt_term literal);

static inline wt_fact *wt_facts_next_in_run(wt_facts facts, const wt_fact *fact) {
    return wt_at_or_null(facts.heap, fact->links[WT_PREDICATE_LINK].later);
}

// Steps to the next fact that the indexes cannot rule out for `pattern`, which the caller then
// unifies. Pass the same pattern, equally bound, each time. `bindings` may be NULL.
wt_fact *wt_facts_next(wt_facts facts, wt_scoped pattern, const wt_bindings *bindings,
                       wt_fact_cursor *cursor);

// For wt_facts_first, once it knows that there are more than WT_FEW_FACTS.
wt_fact *wt_facts_first_of_many(wt_facts facts, wt_scoped pattern, const wt_bindings *bindings,
                                wt_fact_cursor *cursor);

// The first step of a search for a pattern without wrappers, whose wt_facts_run_key is known.
static inline wt_fact *wt_facts_first(wt_facts facts, uint32_t key, wt_scoped pattern,
                                      const wt_bindings *bindings, wt_fact_cursor *cursor) {
    wt_fact_run run = wt_facts_run_by_key(facts, key);
    if (run.count > WT_FEW_FACTS) {
        return wt_facts_first_of_many(facts, pattern, bindings, cursor);
    }
    if (run.first) {
        *cursor = (wt_fact_cursor){run.first->order, facts.store->removals, run.first->self,
                                   WT_PREDICATE_LINK + 1};
    }
    return run.first;
}

// Steps to the next fact that matches, as wt_matches has it, apart from outer annotations.
wt_fact *wt_facts_next_match(wt_facts facts, wt_term pattern, wt_fact_cursor *cursor,
                             wt_builder *scratch);

// For saves. Loading adds to an empty store.
void wt_facts_save(wt_facts facts, wt_builder *out);
wits_status wt_facts_load(wt_facts facts, wt_term saved);

#endif
