#include "logic/facts.h"

enum {
    ALL_LINK = 0,
    FIRST_ARG_LINK = 2,
    FIRST_DEFERRED_LINK = FIRST_ARG_LINK + 1,
    FIRST_TABLE = 16
};

// The chains that a literal belongs to, or that a pattern could search.
typedef struct keys {
    uint32_t key[WT_MOST_CHAINS];
    uint32_t count;
    uint32_t open; // A bit for each link whose argument holds a variable.
    uint64_t predicate;
} keys;

// Facts whose argument holds a variable share one chain for that argument.
static uint32_t open_key(uint64_t predicate, uint32_t link) {
    return wt_chain_key(predicate, WT_GOLDEN, link);
}

static wt_scoped follow(const wt_bindings *bindings, wt_scoped scoped) {
    return bindings ? wt_follow(bindings, scoped) : scoped;
}

// Steps `literal` inside its wrappers. Returns false if a variable hides the predicate.
static bool hash_predicate(wt_scoped *literal, const wt_bindings *bindings, uint64_t *hash) {
    *hash = 0;
    for (uint32_t wrappers = 0; wrappers < 8; wrappers++) {
        *literal = follow(bindings, *literal);
        wt_term term = literal->term;
        if (wt_is(term, WT_ATOM) || wt_is(term, WT_COMPOUND)) {
            *hash = wt_hash_predicate(*hash, wt_name(term), wt_arity(term));
            return true;
        }
        if (wt_tag_of(term) < WT_NEGATED) {
            return false;
        }
        if (wt_is(term, WT_NAMESPACED)) {
            wt_term space = follow(bindings, (wt_scoped){term + 1, literal->base}).term;
            if (wt_is(space, WT_VARIABLE)) {
                return false;
            }
            *hash += *space;
        }
        *hash += wt_is(term, WT_NEGATED) ? WT_GOLDEN : 0;
        literal->term = wt_is(term, WT_NEGATED) ? term + 1 : wt_after(term + 1);
    }
    return false;
}

// Steps `literal` inside its wrappers. A variable that hides the predicate leaves only one key.
WT_INLINE void find_predicate_key(wt_scoped *literal, const wt_bindings *bindings, keys *found) {
    found->key[ALL_LINK] = found->open = 0;
    found->count = 1;
    if (WT_LIKELY(wt_is(literal->term, WT_COMPOUND))) {
        found->predicate = wt_hash_predicate(0, literal->term + 1, wt_detail(literal->term));
    } else if (!hash_predicate(literal, bindings, &found->predicate)) {
        return;
    }
    found->key[found->count++] = wt_chain_key(found->predicate, 0, WT_PREDICATE_LINK);
}

// The keys of open links are left unset, since no search can use them.
WT_INLINE void add_ground_keys(wt_scoped literal, const wt_bindings *bindings, keys *found) {
    uint32_t arity = wt_arity(literal.term);
    uint32_t link = FIRST_ARG_LINK;
    uint32_t open = 0;
    uint64_t together = 0;
    bool all_ground = true;
    wt_term arg = wt_first_arg(literal.term);
    for (uint32_t i = 0; i < arity; i++, arg = wt_after(arg)) {
        wt_term value = follow(bindings, (wt_scoped){arg, literal.base}).term;
        uint64_t hash = *value;
        bool ground = wt_is_number(value) ||
                      (!wt_is(value, WT_VARIABLE) && wt_hash_ground(wt_unannotated(value), &hash));
        all_ground &= ground;
        together = ground ? wt_hash_add(together, hash) : 0;
        if (i < WT_INDEXED_ARGS && ground) {
            found->key[link] = wt_chain_key(found->predicate, hash, link);
        }
        open |= (uint32_t)(i < WT_INDEXED_ARGS && !ground) << link;
        link += i < WT_INDEXED_ARGS;
    }
    if (arity > 1 && all_ground) {
        found->key[link] = wt_chain_key(found->predicate, together, link);
    }
    found->open = open | (uint32_t)(arity > 1 && !all_ground) << link;
    found->count = link + (arity > 1);
}

static void add_argument_keys(wt_term bare, keys *found) {
    add_ground_keys((wt_scoped){bare, 0}, NULL, found);
    for (uint32_t open = found->open; open; open &= open - 1) {
        found->key[wt_lowest_bit(open)] = open_key(found->predicate, wt_lowest_bit(open));
    }
}

static void find_keys(wt_term literal, keys *found) {
    wt_scoped bare = {literal, 0};
    find_predicate_key(&bare, NULL, found);
    if (found->count > 1) {
        add_argument_keys(bare.term, found);
    }
}

static wt_fact_chain *chain_for(wt_facts facts, uint32_t key) {
    wt_fact_store *store = facts.store;
    return key ? wt_probe_chains(wt_at(facts.heap, store->chains), store->chain_capacity, key)
               : &store->all;
}

static wits_status reserve_chains(wt_facts facts, uint32_t extra) {
    wt_fact_store *store = facts.store;
    if (store->chain_count + extra <= store->chain_capacity / 4 * 3) {
        return WITS_OK;
    }
    uint32_t capacity = WT_MAX(store->chain_capacity * 2, FIRST_TABLE);
    while (store->chain_count + extra > capacity / 4 * 3) {
        capacity *= 2;
    }
    wt_ref ref = 0;
    wits_status status = wt_heap_alloc_uncounted(facts.heap, capacity * sizeof store->all, &ref);
    if (status != WITS_OK) {
        return status;
    }
    wt_fact_chain *table = memset(wt_at(facts.heap, ref), 0, capacity * sizeof *table);
    if (store->chains) {
        const wt_fact_chain *old = wt_at(facts.heap, store->chains);
        for (uint32_t i = 0; i < store->chain_capacity; i++) {
            if (old[i].key) {
                *wt_probe_chains(table, capacity, old[i].key) = old[i];
            }
        }
        wt_heap_free_uncounted(facts.heap, store->chains, store->chain_capacity * sizeof *old);
    }
    store->chains = ref;
    store->chain_capacity = capacity;
    return WITS_OK;
}

// Pulls back the later entries of its run that would otherwise be cut off from their home.
static void drop_chain(wt_facts facts, wt_fact_chain *chain) {
    wt_fact_chain *table = wt_at(facts.heap, facts.store->chains);
    uint32_t mask = facts.store->chain_capacity - 1;
    uint32_t hole = (uint32_t)(chain - table);
    for (uint32_t at = (hole + 1) & mask; table[at].key; at = (at + 1) & mask) {
        uint32_t home = table[at].key >> WT_LINK_BITS;
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            table[hole] = table[at];
            hole = at;
        }
    }
    table[hole] = (wt_fact_chain){0};
    facts.store->chain_count--;
}

static wt_fact *fact_at(wt_facts facts, wt_ref ref) {
    return wt_at_or_null(facts.heap, ref);
}

// The chain of the last key found, which is empty if the store is.
static const wt_fact_chain *narrowest(wt_facts facts, const keys *found) {
    return chain_for(facts, facts.store->all.count ? found->key[found->count - 1] : 0);
}

wt_fact *wt_facts_first_like(wt_facts facts, wt_term literal) {
    if (WT_LIKELY(wt_is(literal, WT_COMPOUND))) {
        return wt_facts_run(facts, literal + 1, wt_detail(literal)).first;
    }
    keys wanted;
    find_predicate_key(&(wt_scoped){literal, 0}, NULL, &wanted);
    return wanted.count > 1 ? fact_at(facts, narrowest(facts, &wanted)->first) : NULL;
}

static void link_fact(wt_facts facts, wt_fact *fact, uint32_t link, uint32_t key, bool at_front) {
    wt_fact_chain *chain = chain_for(facts, key);
    fact->links[link] = (wt_fact_link){.key = key};
    if (chain->count++ == 0) {
        chain->key = key;
        chain->first = chain->last = fact->self;
        facts.store->chain_count += key != 0;
    } else if (at_front) {
        fact->links[link].later = chain->first;
        fact_at(facts, chain->first)->links[link].earlier = fact->self;
        chain->first = fact->self;
    } else {
        fact->links[link].earlier = chain->last;
        fact_at(facts, chain->last)->links[link].later = fact->self;
        chain->last = fact->self;
    }
}

// Its arguments are indexed, apart from any whose links are deferred; see wt_facts_replace.
static bool is_indexed(const wt_fact *fact) {
    return fact->linked > FIRST_ARG_LINK;
}

static uint32_t deferred_links(const wt_fact *fact) {
    return is_indexed(fact) ? (uint32_t)(fact->link_count - fact->linked) : 0;
}

// Puts a fact at the back of each chain that it is not yet on.
static void link_rest(wt_facts facts, wt_fact *fact) {
    keys own;
    find_keys(wt_fact_literal(fact), &own);
    for (; fact->linked < own.count; fact->linked++) {
        link_fact(facts, fact, fact->linked, own.key[fact->linked], false);
    }
}

// Deferred facts are always the last of their predicates, so they go at the back of every chain.
static WT_NOINLINE void link_deferred(wt_facts facts) {
    wt_fact *fact = fact_at(facts, facts.store->all.last);
    while ((facts.store->deferred_links -= deferred_links(fact)) > 0) {
        fact = fact_at(facts, fact->links[ALL_LINK].earlier);
    }
    for (; fact; fact = fact_at(facts, fact->links[ALL_LINK].later)) {
        if (deferred_links(fact)) {
            link_rest(facts, fact);
        }
    }
}

// Finds the fact along with its keys: those of its arguments too, if its predicate has many facts.
static wt_fact *find(wt_facts facts, wt_term literal, keys *wanted) {
    wt_scoped bare = {literal, 0};
    find_predicate_key(&bare, NULL, wanted);
    if (wanted->count > 1 && narrowest(facts, wanted)->count > WT_FEW_FACTS) {
        add_argument_keys(bare.term, wanted);
        if (WT_UNLIKELY(facts.store->deferred_links)) {
            link_deferred(facts);
        }
    }
    wt_fact *fact = fact_at(facts, narrowest(facts, wanted)->first);
    while (fact && !wt_equal(wt_fact_literal(fact), literal)) {
        fact = fact_at(facts, fact->links[wanted->count - 1].later);
    }
    return fact;
}

wt_fact *wt_facts_find(wt_facts facts, wt_term literal) {
    keys wanted;
    return find(facts, wt_unannotated(literal), &wanted);
}

static uint32_t count_links(wt_term literal, const keys *own) {
    uint32_t arity = wt_arity(wt_bare(literal));
    return own->count == 1 ? 1 : FIRST_ARG_LINK + WT_MIN(arity, WT_INDEXED_ARGS) + (arity > 1);
}

// One in a namespace, or in an argument's annotations, needs a cell of the bindings like any other.
static bool holds_variable(wt_term literal) {
    wt_term end = wt_may_hold_variable(literal) ? wt_after(literal) : literal;
    while (literal < end && !wt_is(literal, WT_VARIABLE)) {
        literal = wt_descend(literal);
    }
    return literal < end;
}

// A predicate's facts are all indexed or all not. Makes it the former.
static WT_NOINLINE wits_status index_run(wt_facts facts, uint32_t key) {
    if (facts.store->deferred_links) {
        link_deferred(facts);
    }
    wt_fact *first = fact_at(facts, chain_for(facts, key)->first);
    uint32_t missing = 0;
    for (const wt_fact *fact = first; fact; fact = wt_facts_next_in_run(facts, fact)) {
        missing += (uint32_t)(fact->link_count - fact->linked);
    }
    wits_status status = reserve_chains(facts, missing);
    for (wt_fact *fact = first; fact && missing && status == WITS_OK;
         fact = wt_facts_next_in_run(facts, fact)) {
        link_rest(facts, fact);
    }
    return status;
}

static bool needs_index(wt_facts facts, const keys *own) {
    const wt_fact_chain *run = narrowest(facts, own);
    bool indexed = run->count >= WT_FEW_FACTS;
    for (const wt_fact *fact = fact_at(facts, run->first); fact && !indexed;
         fact = wt_facts_next_in_run(facts, fact)) {
        indexed = is_indexed(fact);
    }
    return indexed;
}

wits_status wt_facts_add(wt_facts facts, wt_term literal, bool at_front, wt_fact **fact) {
    literal = wt_unannotated(literal);
    keys own;
    *fact = find(facts, literal, &own);
    if (*fact) {
        return WITS_OK;
    }
    wits_status status = WITS_OK;
    if (own.count == FIRST_ARG_LINK && needs_index(facts, &own)) {
        status = index_run(facts, own.key[WT_PREDICATE_LINK]);
        find_keys(literal, &own);
    }
    if (status == WITS_OK) {
        status = reserve_chains(facts, facts.store->deferred_links + WT_MAX(own.count - 1, 1));
    }
    uint32_t link_count = count_links(literal, &own);
    size_t header = wt_fact_header_size(link_count);
    wt_ref ref = 0;
    if (status == WITS_OK) {
        status = wt_heap_alloc(facts.heap, header + wt_bytes(literal), &ref);
    }
    if (status != WITS_OK) {
        return status;
    }
    wt_fact *added = wt_at(facts.heap, ref);
    added->order = at_front ? --facts.store->front : ++facts.store->back;
    added->self = ref;
    added->annotations = 0;
    added->sources = 0;
    added->link_count = (uint8_t)link_count;
    added->linked = (uint8_t)own.count;
    added->has_variables = holds_variable(literal);
    memcpy((char *)added + header, literal, wt_bytes(literal));
    for (uint32_t link = 0; link < own.count; link++) {
        link_fact(facts, added, link, own.key[link], at_front);
    }
    facts.store->with_variables += added->has_variables;
    // It is not on the chain that a cursor may be following, so cursors must seek again.
    facts.store->removals += added->has_variables;
    *fact = added;
    return WITS_OK;
}

wits_status wt_facts_annotate(wt_facts facts, wt_fact *fact, wt_term list) {
    wt_ref copy = 0;
    if (wt_is(list, WT_CONS)) {
        wits_status status = wt_heap_alloc(facts.heap, wt_bytes(list), &copy);
        if (status != WITS_OK) {
            return status;
        }
        wt_anonymise(memcpy(wt_at(facts.heap, copy), list, wt_bytes(list)));
    }
    if (fact->annotations) {
        wt_heap_free(facts.heap, fact->annotations, wt_bytes(wt_at(facts.heap, fact->annotations)));
    }
    fact->annotations = copy;
    facts.store->removals += copy != 0;
    return WITS_OK;
}

WT_INLINE void unlink_fact(wt_facts facts, const wt_fact *fact, uint32_t i) {
    wt_fact_link link = fact->links[i];
    wt_fact_chain *chain = chain_for(facts, link.key);
    *(link.earlier ? &fact_at(facts, link.earlier)->links[i].later : &chain->first) = link.later;
    *(link.later ? &fact_at(facts, link.later)->links[i].earlier : &chain->last) = link.earlier;
    if (--chain->count == 0 && link.key) {
        drop_chain(facts, chain);
    }
}

void wt_facts_remove(wt_facts facts, wt_fact *fact) {
    for (uint32_t i = 0; i < fact->linked; i++) {
        unlink_fact(facts, fact, i);
    }
    facts.store->deferred_links -= deferred_links(fact);
    facts.store->removals++;
    facts.store->with_variables -= fact->has_variables;
    wt_facts_annotate(facts, fact, wt_nil());
    wt_heap_free(facts.heap, fact->self,
                 wt_fact_header_size(fact->link_count) + wt_bytes(wt_fact_literal(fact)));
}

void wt_facts_remove_at(wt_facts facts, wt_fact *fact, wt_fact_cursor *cursor) {
    if (cursor) {
        cursor->fact = fact->links[cursor->chain - 1].earlier;
        cursor->removals = facts.store->removals + 1;
    }
    wt_facts_remove(facts, fact);
}

WT_INLINE void move_to_back(wt_facts facts, wt_fact *fact, uint32_t i) {
    wt_fact_link link = fact->links[i];
    if (!link.later) {
        return;
    }
    wt_fact_chain *chain = chain_for(facts, link.key);
    *(link.earlier ? &fact_at(facts, link.earlier)->links[i].later : &chain->first) = link.later;
    fact_at(facts, link.later)->links[i].earlier = link.earlier;
    fact_at(facts, chain->last)->links[i].later = fact->self;
    fact->links[i] = (wt_fact_link){.key = link.key, .earlier = chain->last};
    chain->last = fact->self;
}

// Whether `literal` differs from the fact only after the first argument, which is the fact's alone.
static bool is_next_value(const wt_fact *fact, wt_term literal) {
    wt_term old = wt_fact_literal(fact);
    if (*literal != *old || wt_arity(literal) < 2 || fact->has_variables || fact->annotations ||
        !is_indexed(fact) || fact->links[FIRST_ARG_LINK].earlier ||
        fact->links[FIRST_ARG_LINK].later) {
        return false;
    }
    wt_term arg = wt_after(wt_first_arg(literal));
    for (ptrdiff_t i = arg - literal - 1; i > 0; i--) {
        if (literal[i] != old[i]) {
            return false;
        }
    }
    uint64_t hash = 0;
    wt_term end = wt_after(literal);
    while (arg < end && (wt_is_number(arg) || wt_hash_ground(arg, &hash))) {
        arg = wt_after(arg);
    }
    return arg == end;
}

static bool defer_links(wt_facts facts, wt_fact *fact) {
    uint32_t count = fact->link_count - FIRST_DEFERRED_LINK;
    // A search cannot fail, so the room to link them again is set aside now.
    if (reserve_chains(facts, facts.store->deferred_links + count) != WITS_OK) {
        return false;
    }
    for (uint32_t link = FIRST_DEFERRED_LINK; link < fact->link_count; link++) {
        unlink_fact(facts, fact, link);
    }
    facts.store->deferred_links += count;
    fact->linked = FIRST_DEFERRED_LINK;
    return true;
}

// Whether `literal` can be written over a fact that is in no index.
WT_INLINE bool fits_unindexed(const wt_fact *old, wt_term literal) {
    wt_term own = wt_fact_literal(old);
    return *literal == *own && wt_is(own, WT_COMPOUND) && wt_same_functor(own, literal) &&
           !is_indexed(old) && !old->has_variables && !old->annotations && !holds_variable(literal);
}

// Among the others of its predicate, which are so few that a look at each is quicker than a search.
static bool has_twin(wt_facts facts, const wt_fact *old, wt_term literal) {
    for (int is_later = 0; is_later < 2; is_later++) {
        for (const wt_fact *other = old; other;) {
            const wt_fact_link *link = &other->links[WT_PREDICATE_LINK];
            other = fact_at(facts, is_later ? link->later : link->earlier);
            if (other && wt_equal(wt_fact_literal(other), literal)) {
                return true;
            }
        }
    }
    return false;
}

static void write_over(wt_facts facts, wt_fact *old, wt_term literal, int64_t order) {
    wt_copy_cells((wt_cell *)wt_fact_literal(old), literal, wt_size(literal));
    old->order = order;
    old->sources = 0;
    facts.store->removals++;
}

bool wt_facts_overwrite(wt_facts facts, wt_fact *old, wt_term literal) {
    const wt_fact_link *link = &old->links[WT_PREDICATE_LINK];
    if (link->earlier | link->later || !fits_unindexed(old, literal)) {
        return false;
    }
    if (old->links[ALL_LINK].earlier) {
        unlink_fact(facts, old, ALL_LINK);
        link_fact(facts, old, ALL_LINK, 0, true);
    }
    write_over(facts, old, literal, --facts.store->front);
    return true;
}

wits_status wt_facts_replace(wt_facts facts, wt_fact *old, wt_term literal, wt_fact **fact) {
    if ((!fits_unindexed(old, literal) || has_twin(facts, old, literal)) &&
        !(is_next_value(old, literal) && (deferred_links(old) || defer_links(facts, old)))) {
        wt_facts_remove(facts, old);
        return wt_facts_add(facts, literal, false, fact);
    }
    move_to_back(facts, old, ALL_LINK);
    move_to_back(facts, old, WT_PREDICATE_LINK);
    write_over(facts, old, literal, ++facts.store->back);
    *fact = old;
    return WITS_OK;
}

wt_fact_run wt_facts_run(wt_facts facts, wt_term name, uint32_t arity) {
    return wt_facts_run_by_key(facts, wt_facts_run_key(name, arity));
}

// An argument's chain is no use if the pattern has a variable there, or if some fact has.
static bool can_search(wt_facts facts, const keys *wanted, uint32_t link) {
    if (link >= wanted->count || (wanted->open >> link & 1)) {
        return false;
    }
    return link < FIRST_ARG_LINK || facts.store->with_variables == 0 ||
           chain_for(facts, open_key(wanted->predicate, link))->count == 0;
}

// The chain to search a predicate with many facts by. `link` is the one that the search has
// followed so far, or WITS_NONE, and is set to the chain's.
WT_INLINE const wt_fact_chain *choose_index(wt_facts facts, wt_scoped bare,
                                            const wt_bindings *bindings, keys *wanted,
                                            uint32_t *link) {
    add_ground_keys(bare, bindings, wanted);
    uint32_t usable = ((1U << wanted->count) - 1) & ~wanted->open;
    if (WT_UNLIKELY(facts.store->deferred_links) && usable >> FIRST_DEFERRED_LINK) {
        link_deferred(facts);
    }
    if (*link != WITS_NONE && can_search(facts, wanted, *link)) {
        return chain_for(facts, wanted->key[*link]);
    }
    const wt_fact_chain *best = NULL;
    *link = WT_PREDICATE_LINK;
    while (usable >> FIRST_ARG_LINK && (!best || best->count > 1)) {
        uint32_t next = wt_highest_bit(usable);
        usable ^= 1U << next;
        const wt_fact_chain *chain = chain_for(facts, wanted->key[next]);
        if ((!best || chain->count < best->count) && can_search(facts, wanted, next)) {
            best = chain;
            *link = next;
        }
    }
    return best ? best : chain_for(facts, wanted->key[WT_PREDICATE_LINK]);
}

WT_INLINE wt_fact *stop_at(wt_facts facts, wt_fact *fact, uint32_t link, wt_fact_cursor *cursor) {
    if (fact) {
        WT_PREFETCH((const char *)fact + 64); // Its literal, which only the fact itself can place.
        *cursor = (wt_fact_cursor){fact->order, facts.store->removals, fact->self, link + 1};
    }
    return fact;
}

// Starts a search, or finds its place again by order after the fact under it may have gone.
static WT_NOINLINE wt_fact *seek(wt_facts facts, wt_scoped pattern, const wt_bindings *bindings,
                                 wt_fact_cursor *cursor) {
    keys wanted;
    find_predicate_key(&pattern, bindings, &wanted);
    uint32_t link = wanted.count - 1;
    const wt_fact_chain *chain = narrowest(facts, &wanted);
    if (link == WT_PREDICATE_LINK && chain->count > WT_FEW_FACTS) {
        link = cursor->chain - 1;
        chain = choose_index(facts, pattern, bindings, &wanted, &link);
    }
    wt_fact *fact = fact_at(facts, chain->first);
    while (cursor->chain && fact && fact->order <= cursor->order) {
        fact = fact_at(facts, fact->links[link].later);
    }
    return stop_at(facts, fact, link, cursor);
}

wt_fact *wt_facts_next(wt_facts facts, wt_scoped pattern, const wt_bindings *bindings,
                       wt_fact_cursor *cursor) {
    if (!cursor->fact || cursor->removals != facts.store->removals) {
        return seek(facts, pattern, bindings, cursor);
    }
    uint32_t link = cursor->chain - 1;
    return stop_at(facts, fact_at(facts, fact_at(facts, cursor->fact)->links[link].later), link,
                   cursor);
}

wt_fact *wt_facts_first_of_many(wt_facts facts, wt_scoped pattern, const wt_bindings *bindings,
                                wt_fact_cursor *cursor) {
    keys wanted;
    uint32_t link = WITS_NONE;
    wanted.predicate = wt_hash_predicate(0, wt_name(pattern.term), wt_arity(pattern.term));
    wanted.key[WT_PREDICATE_LINK] = wt_chain_key(wanted.predicate, 0, WT_PREDICATE_LINK);
    const wt_fact_chain *chain = choose_index(facts, pattern, bindings, &wanted, &link);
    return stop_at(facts, fact_at(facts, chain->first), link, cursor);
}

wt_fact *wt_facts_next_match(wt_facts facts, wt_term pattern, wt_fact_cursor *cursor,
                             wt_builder *scratch) {
    pattern = wt_unannotated(pattern);
    wt_builder_clear(scratch);
    wt_fact *fact = NULL;
    while (scratch->status == WITS_OK &&
           (fact = wt_facts_next(facts, (wt_scoped){pattern, 0}, NULL, cursor)) != NULL) {
        if (wt_matches(pattern, wt_fact_literal(fact), scratch)) {
            return fact;
        }
    }
    return NULL;
}
