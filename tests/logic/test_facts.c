// The fact store, against a plain list that is searched from end to end.
#include "base/buffer.h"
#include "logic/facts.h"
#include "logic/terms.h"

enum {
    MOST_FACTS = 150,
    LITERAL_CELLS = 32
};

typedef struct entry {
    wt_cell literal[LITERAL_CELLS];
    int64_t order;
} entry;

typedef struct pair {
    wt_facts facts;
    wt_builder scratch;
    entry list[MOST_FACTS];
    uint32_t count;
    int64_t added;
    uint32_t deferrals;
    uint32_t overwrites;
    uint32_t most;
} pair;

static wt_facts open_store(test_host *host, uint32_t cap) {
    wt_heap *heap = wt_heap_create(&host->allocator, sizeof(wt_fact_store), 0, cap);
    assert_non_null(heap);
    return (wt_facts){heap, wt_heap_root(heap)};
}

static wt_fact *add(wt_facts facts, wt_term literal) {
    wt_fact *fact = NULL;
    assert_ok(wt_facts_add(facts, literal, false, &fact));
    return fact;
}

// Each argument is a variable once in `rarity` times.
static wt_term random_literal(wt_random *random, uint32_t rarity) {
    static const char *const names[] = {"p", "q", "~p"};
    static const char *const ground[] = {"1", "a", "f(#1)"};
    static const char *const open[] = {"A", "_", "f(B)"};
    static const uint32_t arities[] = {0, 1, 2, 2, 3, 5};
    char text[64];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&out, "%s(", names[wt_random_below(random, 3)]);
    for (uint32_t left = arities[wt_random_below(random, 6)]; left > 0; left--) {
        const char *const *args = wt_random_below(random, rarity) ? ground : open;
        wt_buffer_printf(&out, "%s,", args[wt_random_below(random, 3)]);
    }
    return term("%s)", wt_buffer_text(&out));
}

static void add_to_list(pair *both, wt_term literal, bool at_front) {
    for (uint32_t i = 0; i < both->count; i++) {
        if (wt_equal(both->list[i].literal, literal)) {
            return;
        }
    }
    entry *place = at_front ? both->list : both->list + both->count;
    memmove(place + 1, place, at_front ? both->count * sizeof *place : 0);
    memcpy(place->literal, literal, wt_bytes(literal));
    both->added++;
    place->order = at_front ? -both->added : both->added;
    both->count++;
}

static void add_to_both(pair *both, wt_term literal, bool at_front) {
    wt_fact *fact = NULL;
    assert_ok(wt_facts_add(both->facts, literal, at_front, &fact));
    add_to_list(both, literal, at_front);
}

static void drop_from_list(pair *both, uint32_t index) {
    memmove(both->list + index, both->list + index + 1, (--both->count - index) * sizeof(entry));
}

static void remove_from_both(pair *both, uint32_t index, wt_fact_cursor *cursor) {
    wt_fact *fact = wt_facts_find(both->facts, both->list[index].literal);
    assert_non_null(fact);
    wt_facts_remove_at(both->facts, fact, cursor);
    assert_null(wt_facts_find(both->facts, both->list[index].literal));
    drop_from_list(both, index);
}

// Gives a fact a new last argument, as when something that is perceived moves.
static void replace_in_both(pair *both, wt_random *random, uint32_t index) {
    entry changed = both->list[index];
    wt_cell *last = &changed.literal[wt_size(changed.literal) - 1];
    if (wt_arity(changed.literal) == 0 ||
        !wt_is_number(wt_arg(changed.literal, wt_arity(changed.literal) - 1))) {
        return;
    }
    *last = wt_number_cell(1 + wt_random_below(random, 2));
    // A search for it would index the facts that wait.
    wt_fact_cursor cursor = {0};
    wt_fact *fact = NULL;
    for (uint32_t i = 0; i <= index; i++) {
        fact = wt_facts_next(both->facts, (wt_scoped){term("_"), 0}, NULL, &cursor);
    }
    bool at_front = index % 2 && wt_facts_overwrite(both->facts, fact, changed.literal);
    if (!at_front) {
        assert_ok(wt_facts_replace(both->facts, fact, changed.literal, &fact));
    }
    both->deferrals += both->facts.store->deferred_links > 0;
    both->overwrites += at_front;
    drop_from_list(both, index);
    add_to_list(both, changed.literal, at_front);
}

static void edit_both(pair *both, wt_random *random, uint32_t rarity) {
    if (both->count && wt_random_below(random, 2)) {
        for (int i = 0; i < 8; i++) {
            replace_in_both(both, random, wt_random_below(random, both->count));
        }
    } else if (wt_random_below(random, both->most - 1) < both->count) {
        remove_from_both(both, wt_random_below(random, both->count), NULL);
    } else {
        wt_term literal = random_literal(random, rarity);
        add_to_both(both, literal, wt_random_below(random, 4) == 0);
    }
}

// Walks one search through both, with edits between its steps. Returns how many facts it met.
static uint32_t search_both(pair *both, wt_random *random, uint32_t rarity) {
    wt_cell pattern[LITERAL_CELLS];
    wt_term made = wt_random_below(random, 30) ? random_literal(random, 2) : term("_");
    memcpy(pattern, made, wt_bytes(made));
    wt_fact_cursor cursor = {0};
    int64_t passed = INT64_MIN;
    for (uint32_t met = 0;; met++) {
        uint32_t at = 0;
        while (at < both->count && (both->list[at].order <= passed ||
                                    !wt_matches(pattern, both->list[at].literal, &both->scratch))) {
            at++;
        }
        wt_fact *fact = wt_facts_next_match(both->facts, pattern, &cursor, &both->scratch);
        if (at == both->count) {
            assert_null(fact);
            return met;
        }
        assert_non_null(fact);
        assert_true(wt_equal(wt_fact_literal(fact), both->list[at].literal));
        passed = both->list[at].order;
        if (wt_random_below(random, 8) == 0) {
            remove_from_both(both, at, &cursor);
        }
        if (wt_random_below(random, 2) == 0) {
            edit_both(both, random, rarity);
        }
    }
}

static void searches_agree_with_a_list_while_facts_come_and_go(void **state) {
    test_host *host = *state;
    static pair both;
    static const uint32_t rarities[] = {UINT32_MAX, 100, 5, UINT32_MAX, 20};
    for (uint32_t seed = 0; seed < WT_COUNT(rarities); seed++) {
        wt_random random = wt_random_make(seed, 0);
        // In the small stores, predicates keep crossing the count at which they are indexed.
        both = (pair){.facts = open_store(host, 1 << 20),
                      .most = seed < 3 ? MOST_FACTS : MOST_FACTS / 5,
                      .scratch = wt_builder_make(&host->allocator)};
        uint32_t met = 0;
        for (int round = 0; round < 2000; round++) {
            edit_both(&both, &random, rarities[seed]);
            met += search_both(&both, &random, rarities[seed]);
            assert_int_equal(both.facts.store->all.count, both.count);
        }
        assert_true(met > 1000 && both.deferrals + both.overwrites > 50);
        while (both.count) {
            remove_from_both(&both, 0, NULL);
        }
        assert_int_equal(both.facts.heap->live, 0);
        assert_int_equal(both.facts.store->chain_count, 0);
        wt_builder_free(&both.scratch);
        wt_heap_destroy(both.facts.heap);
    }
}

static void the_indexes_rule_out_other_facts_but_not_one_with_a_variable(void **state) {
    wt_facts facts = open_store(*state, 1 << 20);
    for (int i = 0; i < 1000; i++) {
        add(facts, term("edge(%d,%d)", i % 10, i));
    }
    wt_scoped pattern = {term("edge(_,777)"), 0};
    wt_fact_cursor cursor = {0};
    assert_shows(wt_value_of(wt_fact_literal(wt_facts_next(facts, pattern, NULL, &cursor))),
                 "edge(7,777)");
    assert_null(wt_facts_next(facts, pattern, NULL, &cursor));
    wt_fact *general = add(facts, term("edge(0,A)"));
    wt_fact *met = NULL;
    do {
        met = wt_facts_next(facts, pattern, NULL, &cursor);
    } while (met && met != general);
    assert_ptr_equal(met, general);
    wt_heap_destroy(facts.heap);
}

static void a_store_whose_only_fact_has_no_predicate_can_be_searched(void **state) {
    wt_facts facts = open_store(*state, 1 << 20);
    wt_cell cells[8];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    uint32_t mark = wt_build_branch(&out, WT_NAMESPACED);
    wt_build_term(&out, term("A"));
    wt_build_atom(&out, "p");
    wt_build_end(&out, mark);
    wt_fact *fact = add(facts, cells);
    assert_null(wt_facts_find(facts, term("q(1)")));
    assert_ptr_equal(wt_facts_find(facts, cells), fact);
    wt_heap_destroy(facts.heap);
}

static void the_cap_refuses_a_fact_and_keeps_the_rest(void **state) {
    wt_facts facts = open_store(*state, 1000);
    wt_fact *fact = NULL;
    int count = 0;
    while (wt_facts_add(facts, term("n(%d)", count), false, &fact) == WITS_OK) {
        count++;
    }
    assert_int_equal(count, 1000 / 96);
    assert_int_equal(facts.store->all.count, count);
    assert_null(wt_facts_find(facts, term("n(%d)", count)));
    assert_ptr_equal(add(facts, term("n(0)[x]")), wt_facts_find(facts, term("n(0)")));
    wt_heap_destroy(facts.heap);
}

static void a_save_keeps_order_sources_annotations_and_the_place_of_a_cursor(void **state) {
    test_host *host = *state;
    wt_facts facts = open_store(host, 1 << 20);
    wt_facts_remove(facts, add(facts, term("gone")));
    add(facts, term("n(1)"));
    wt_fact *last = add(facts, term("n(2)"));
    last->sources = 5;
    assert_ok(wt_facts_annotate(facts, last, term("[sure]")));
    wt_fact_cursor cursor = {0};
    wt_scoped pattern = {term("n(_)"), 0};
    wt_facts_next(facts, pattern, NULL, &cursor);

    wt_builder saved = wt_builder_make(&host->allocator);
    wt_facts_save(facts, &saved);
    wt_facts loaded = open_store(host, 1 << 20);
    assert_ok(wt_facts_load(loaded, saved.cells));
    assert_int_equal(loaded.heap->live, facts.heap->live);
    cursor = (wt_fact_cursor){.order = cursor.order, .chain = cursor.chain};
    const wt_fact *next = wt_facts_next(loaded, pattern, NULL, &cursor);
    assert_shows(wt_value_of(wt_fact_literal(next)), "n(2)");
    assert_shows(wt_value_of(wt_at(loaded.heap, next->annotations)), "[sure]");
    assert_int_equal(next->sources, 5);
    wt_builder_free(&saved);
    wt_heap_destroy(loaded.heap);
    wt_heap_destroy(facts.heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(searches_agree_with_a_list_while_facts_come_and_go),
        test_with_host(the_indexes_rule_out_other_facts_but_not_one_with_a_variable),
        test_with_host(a_store_whose_only_fact_has_no_predicate_can_be_searched),
        test_with_host(the_cap_refuses_a_fact_and_keeps_the_rest),
        test_with_host(a_save_keeps_order_sources_annotations_and_the_place_of_a_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
