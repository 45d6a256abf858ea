// Beliefs are the agent's facts. source(self) and source(percept) are a fact's source bits, and
// every other annotation is in its list.
#include "engines/bdi/machine.h"

static uint32_t bit_for(const bdi_machine *m, wt_term annotation) {
    return wt_equal(annotation, m->program->source_self)      ? WITS_SOURCE_SELF
           : wt_equal(annotation, m->program->source_percept) ? WITS_SOURCE_PERCEPT
                                                              : 0;
}

static wt_term stored_annotations(const wt_heap *heap, const wt_fact *fact) {
    return fact->annotations ? wt_at(heap, fact->annotations) : wt_nil();
}

// Appends the literal with the stored annotations, which are in order already.
static void build_with_stored(const wt_heap *heap, const wt_fact *fact, wt_builder *out) {
    uint32_t mark = fact->annotations ? wt_build_branch(out, WT_ANNOTATED) : 0;
    if (fact->annotations) {
        wt_build_term(out, stored_annotations(heap, fact));
    }
    wt_build_term(out, wt_fact_literal(fact));
    if (fact->annotations) {
        wt_build_end(out, mark);
    }
}

void wt_bdi_annotate_sources(const bdi_machine *m, uint32_t sources, wt_builder *out,
                             uint32_t mark) {
    if (sources & WITS_SOURCE_SELF) {
        wt_bdi_annotate(out, mark, m->program->source_self, m->program->jason1);
    }
    if (sources & WITS_SOURCE_PERCEPT) {
        wt_bdi_annotate(out, mark, m->program->source_percept, m->program->jason1);
    }
}

void wt_bdi_default_source(const bdi_machine *m, wt_builder *out, uint32_t mark) {
    wt_term source = m->program->source_self;
    uint32_t size = out->count - mark;
    if (out->status == WITS_OK && wt_is(out->cells + mark, WT_ANNOTATED)) {
        if (!wt_bdi_find_annotation(out->cells + mark, "source", 1)) {
            wt_bdi_annotate(out, mark, source, m->program->jason1);
        }
    } else if (out->status == WITS_OK && wt_build_cells(out, BDI_SELF_CELLS)) {
        wt_cell *start = out->cells + mark;
        memmove(start + BDI_SELF_CELLS, start, size * sizeof *start);
        bdi_write_source(start, source + 1, source + 3, size);
    }
}

void wt_bdi_build_belief(const bdi_machine *m, const wt_heap *heap, const wt_fact *fact,
                         wt_builder *out) {
    uint32_t mark = out->count;
    build_with_stored(heap, fact, out);
    wt_bdi_annotate_sources(m, fact->sources, out, mark);
}

// The ways are the two source bits, and then each offset in the stored list, plus two. A belief may
// have hundreds of sources, so going on from an offset keeps a walk through them linear.
static bool pair_one(bdi_machine *m, bdi_pinned wanted, wt_facts facts, const wt_fact *fact,
                     bdi_way *way) {
    const wt_term bits[] = {m->program->source_self, m->program->source_percept};
    for (; way->next < 2; way->next++) {
        if ((fact->sources >> way->next & 1) &&
            bdi_unify(m, bdi_unpin(m, wanted), (wt_scoped){bits[way->next], 0})) {
            bool more = fact->sources >> (way->next + 1) || fact->annotations;
            *way = (bdi_way){more ? way->next + 1 : 0, 0};
            return true;
        }
    }
    wt_term list = stored_annotations(facts.heap, fact);
    uint32_t stamp = (uint32_t)wt_hash_add(facts.store->removals, fact->self) | 1;
    wt_term at = way->stamp == stamp ? list + (way->next - 2) : list;
    for (; wt_is(at, WT_CONS); at = wt_rest(at)) {
        if ((uint32_t)(at - list) >= way->next - 2 &&
            bdi_unify(m, bdi_unpin(m, wanted), (wt_scoped){wt_first(at), 0})) {
            bool more = wt_is(wt_rest(at), WT_CONS);
            *way = (bdi_way){more ? (uint32_t)(wt_rest(at) - list) + 2 : 0, stamp};
            return true;
        }
    }
    return false;
}

static bool match_annotated(bdi_machine *m, wt_scoped pattern, wt_facts facts, const wt_fact *fact,
                            uint32_t base, bdi_way *way) {
    wt_term wanted = bdi_annotations(pattern.term);
    wt_scoped literal = {wt_unannotated(pattern.term), pattern.base};
    if (wt_is(wanted, WT_CONS) && wt_is(wt_rest(wanted), WT_EMPTY) && wt_is_literal(literal.term)) {
        bdi_pinned one = bdi_pin(m, (wt_scoped){wt_first(wanted), pattern.base});
        return bdi_unify(m, literal, (wt_scoped){wt_fact_literal(fact), base}) &&
               pair_one(m, one, facts, fact, way);
    }
    wt_builder *whole = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_bdi_build_belief(m, facts.heap, fact, whole);
    bool has_ways = wt_is(wanted, WT_CONS);
    bool matched = bdi_check(m, whole->status) &&
                   wt_bdi_unify_way(m, pattern, (wt_scoped){whole->cells, base}, way->next);
    way->next = has_ways ? way->next + 1 : 0;
    return matched;
}

bool wt_bdi_match_belief(bdi_machine *m, wt_scoped pattern, wt_facts facts, const wt_fact *fact,
                         bdi_way *way) {
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    uint32_t base = 0;
    if (WT_UNLIKELY(fact->has_variables)) {
        bdi_pinned pinned = bdi_pin(m, pattern);
        base = bdi_new_variables(m, wt_variable_count(wt_fact_literal(fact)));
        pattern = bdi_unpin(m, pinned);
    }
    pattern = wt_follow(&m->bindings, pattern);
    bool plain = !wt_is(pattern.term, WT_ANNOTATED) && !wt_is(pattern.term, WT_VARIABLE);
    bool matched = base != WITS_NONE &&
                   (plain ? bdi_unify(m, pattern, (wt_scoped){wt_fact_literal(fact), base})
                          : match_annotated(m, pattern, facts, fact, base, way));
    if (!matched) {
        wt_bindings_undo(&m->bindings, mark);
    }
    way->next = matched && !plain ? way->next : 0;
    return matched;
}

static bool lists(const bdi_machine *m, wt_term list, wt_term annotation) {
    enum {
        LONG_LIST = 256 // In cells.
    };
    if (WT_UNLIKELY(wt_size(list) > LONG_LIST)) {
        bool is_there = false;
        wt_bdi_place_of_annotation(list, annotation, m->program->jason1, &is_there);
        return is_there;
    }
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        if (wt_equal(wt_first(list), annotation) ||
            (*wt_first(list) >> 24 == *annotation >> 24 &&
             wt_bdi_compare(wt_first(list), annotation, m->program->jason1) == 0)) {
            return true;
        }
    }
    return false;
}

static bool store_annotations(bdi_machine *m, wt_fact *fact, const wt_builder *annotated) {
    if (!bdi_check(m, annotated->status)) {
        return false;
    }
    bool told = wt_bdi_find_annotation(annotated->cells, "source", 1) != NULL;
    fact->sources = (uint8_t)((fact->sources & ~WITS_SOURCE_MAIL) | (told ? WITS_SOURCE_MAIL : 0));
    bdi_charge(m, annotated->count);
    return bdi_check(m, wt_facts_annotate(m->facts, fact, bdi_annotations(annotated->cells)));
}

// Adds the annotations that the fact lacks, to it and to the event. Returns whether there were any.
static bool merge(bdi_machine *m, wt_fact *fact, wt_term annotations, wt_builder *event) {
    wt_builder *merged = bdi_scratch_for(m, BDI_SCRATCH_PART);
    bool news = false;
    for (; wt_is(annotations, WT_CONS); annotations = wt_rest(annotations)) {
        wt_term annotation = wt_first(annotations);
        uint32_t bit = bit_for(m, annotation);
        if (bit ? (fact->sources & bit) != 0
                : lists(m, stored_annotations(m->heap, fact), annotation)) {
            continue;
        }
        news = true;
        fact->sources |= (uint8_t)bit;
        if (!bit && merged->count == 0) {
            build_with_stored(m->heap, fact, merged);
        }
        if (!bit) {
            wt_bdi_annotate(merged, 0, annotation, m->program->jason1);
        }
        if (event) {
            wt_bdi_annotate(event, 0, annotation, m->program->jason1);
        }
    }
    bool changed = merged->count > 0 || merged->status != WITS_OK;
    return (!changed || store_annotations(m, fact, merged)) && news;
}

// Whether anyone would hear of the change: a plan here, or another AgentSpeak brain of the agent.
static bool has_audience(const bdi_machine *m, bdi_event kind, wt_term literal) {
    return bdi_may_be_heard(m, kind, literal) || bdi_has_kin(m);
}

static void notify_kin(bdi_machine *m, bdi_event kind, wt_term event) {
    if (bdi_has_kin(m)) {
        wt_notify_kin(m->activation,
                      kind == BDI_ADDED ? WT_LETTER_FACT_ADDED : WT_LETTER_FACT_REMOVED, event);
    }
}

static wt_builder *start_event(bdi_machine *m, bdi_event kind, wt_term literal) {
    if (!has_audience(m, kind, literal)) {
        return NULL;
    }
    wt_builder *event = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    wt_build_term(event, literal);
    return event;
}

static bool finish_event(bdi_machine *m, bdi_event kind, const wt_builder *built, wt_term *event) {
    wt_bdi_beliefs_changed(m);
    *event = NULL;
    if (built && bdi_check(m, built->status) && !bdi_halted(m)) {
        notify_kin(m, kind, built->cells);
        *event = !bdi_has_kin(m) || bdi_may_be_heard(m, kind, built->cells) ? built->cells : NULL;
    }
    return !bdi_halted(m);
}

static bool store_literal(bdi_machine *m, wt_term literal, bool at_front, wt_fact **fact) {
    if (WT_UNLIKELY(wt_may_hold_variable(literal)) && wt_variable_count(literal) > 0) {
        wt_builder *copy = bdi_scratch_for(m, BDI_SCRATCH_PART);
        wt_build_term(copy, literal);
        if (!bdi_check(m, copy->status) || wt_bdi_renumber(m, copy->cells, 0, 0) == 0) {
            return false;
        }
        literal = copy->cells;
    }
    return bdi_check(m, wt_facts_add(m->facts, literal, at_front, fact));
}

bool wt_bdi_believe(bdi_machine *m, wt_term belief, bool at_front, wt_term *event) {
    wt_term literal = wt_unannotated(belief);
    wt_fact *fact = NULL;
    *event = NULL;
    if (!store_literal(m, literal, at_front, &fact)) {
        return false;
    }
    wt_builder *built = start_event(m, BDI_ADDED, literal);
    bool news = belief != literal && merge(m, fact, belief + 1, built);
    if (!(fact->sources & WITS_SOURCE_SELF) &&
        (belief == literal || !wt_bdi_find_annotation(belief, "source", 1))) {
        news = true;
        fact->sources |= WITS_SOURCE_SELF;
        if (built) {
            wt_bdi_annotate_sources(m, WITS_SOURCE_SELF, built, 0);
        }
    }
    return news ? finish_event(m, BDI_ADDED, built, event) : !bdi_halted(m);
}

// `taken` is the list of annotations to take, and `bits` any sources besides.
static bool take_annotations(bdi_machine *m, wt_fact *fact, wt_term taken, uint32_t bits,
                             wt_term *event) {
    wt_builder *built = start_event(m, BDI_REMOVED, wt_fact_literal(fact));
    for (wt_term at = taken; wt_is(at, WT_CONS); at = wt_rest(at)) {
        bits |= bit_for(m, wt_first(at));
        if (built) {
            wt_bdi_annotate(built, 0, wt_first(at), m->program->jason1);
        }
    }
    if (built) {
        wt_bdi_annotate_sources(m, bits, built, 0);
    }
    fact->sources &= (uint8_t)~bits;
    if (fact->annotations && wt_is(taken, WT_CONS)) {
        wt_builder *left = bdi_scratch_for(m, BDI_SCRATCH_PART);
        wt_build_branch(left, WT_ANNOTATED);
        for (wt_term at = stored_annotations(m->heap, fact); wt_is(at, WT_CONS); at = wt_rest(at)) {
            if (!lists(m, taken, wt_first(at))) {
                wt_build_item(left);
                wt_build_term(left, wt_first(at));
            }
        }
        wt_build_end_list(left, 1);
        wt_build_term(left, wt_fact_literal(fact));
        wt_build_end(left, 0);
        store_annotations(m, fact, left);
    }
    // The event's variables would be the belief's own, which no bindings have.
    if (built && fact->has_variables && built->status == WITS_OK) {
        wt_anonymise(built->cells);
    }
    if (!fact->sources) {
        wt_facts_remove(m->facts, fact);
    }
    return finish_event(m, BDI_REMOVED, built, event);
}

// The belief's own annotations that the pattern's now stand for, since those may be less exact.
static wt_term matched_annotations(bdi_machine *m, wt_term pattern, const wt_fact *fact) {
    wt_builder *wanted = bdi_scratch_for(m, BDI_SCRATCH_CELLS);
    wt_builder *found = bdi_scratch_for(m, BDI_SCRATCH_CODE);
    if (!wt_is(pattern, WT_ANNOTATED) || !wt_bdi_build(m, (wt_scoped){pattern + 1, 0}, wanted)) {
        return wt_nil();
    }
    for (wt_term at = wanted->cells; wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term own = bit_for(m, wt_first(at)) ? wt_nil() : stored_annotations(m->heap, fact);
        while (wt_is(own, WT_CONS) && !wt_bdi_matches(m, wt_first(at), wt_first(own))) {
            own = wt_rest(own);
        }
        wt_build_item(found);
        wt_build_term(found, wt_first(wt_is(own, WT_CONS) ? own : at));
    }
    wt_build_end_list(found, 0);
    return bdi_check(m, found->status) ? found->cells : wt_nil();
}

bool wt_bdi_disbelieve(bdi_machine *m, wt_term pattern, wt_term *event) {
    uint32_t implied = wt_bdi_find_annotation(pattern, "source", 1) ? 0 : WITS_SOURCE_SELF;
    wt_fact_cursor cursor = {0};
    *event = NULL;
    for (wt_fact *fact; (fact = wt_facts_next(m->facts, (wt_scoped){pattern, 0}, NULL, &cursor));) {
        bdi_way way = {0};
        m->turn->budget--;
        if ((fact->sources & implied) == implied &&
            wt_bdi_match_belief(m, (wt_scoped){pattern, 0}, m->facts, fact, &way)) {
            return take_annotations(m, fact, matched_annotations(m, pattern, fact), implied, event);
        }
    }
    return !bdi_halted(m);
}

bool wt_bdi_replace_quietly(bdi_machine *m, wt_term belief) {
    wt_fact *fact = wt_facts_first_like(m->facts, belief);
    if (!fact || fact->sources != WITS_SOURCE_SELF || has_audience(m, BDI_ADDED, belief) ||
        bdi_may_be_heard(m, BDI_REMOVED, belief) || !wt_facts_overwrite(m->facts, fact, belief)) {
        return false;
    }
    fact->sources = WITS_SOURCE_SELF;
    wt_bdi_beliefs_changed(m);
    return true;
}

bool wt_bdi_disbelieve_like(bdi_machine *m, wt_term belief, wt_term *event) {
    wt_term source = wt_bdi_find_annotation(belief, "source", 1);
    wt_fact *fact = wt_facts_first_like(m->facts, belief);
    for (*event = NULL; fact; fact = wt_facts_next_in_run(m->facts, fact)) {
        uint32_t bit = source ? bit_for(m, source) : WITS_SOURCE_SELF;
        bool has_source =
            bit ? (fact->sources & bit) != 0 : lists(m, stored_annotations(m->heap, fact), source);
        if (has_source && wt_bdi_same_predicate(belief, wt_fact_literal(fact))) {
            wt_builder *taken = bdi_scratch_for(m, BDI_SCRATCH_CODE);
            if (!bit) {
                wt_build_values(taken, (wits_value[]){wt_value_of(source)}, 1);
            }
            return bdi_check(m, taken->status) &&
                   take_annotations(m, fact, bit ? wt_nil() : taken->cells, bit, event);
        }
    }
    return true;
}

void wt_bdi_forget(bdi_machine *m, wt_fact *fact, wt_fact_cursor *cursor) {
    wt_builder *event = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    if (has_audience(m, BDI_REMOVED, wt_fact_literal(fact))) {
        wt_bdi_build_belief(m, m->heap, fact, event);
    }
    wt_facts_remove_at(m->facts, fact, cursor);
    wt_bdi_beliefs_changed(m);
    if (bdi_check(m, event->status) && event->count > 0) {
        notify_kin(m, BDI_REMOVED, event->cells);
        wt_bdi_raise(m, BDI_REMOVED, event->cells);
    }
}
