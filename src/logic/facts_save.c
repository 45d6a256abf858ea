// A fact store as a term. Orders are kept, so that a saved cursor finds its place again.
#include "logic/facts.h"

void wt_facts_save(wt_facts facts, wt_builder *out) {
    uint32_t store = wt_build_compound(out, "store");
    wt_build_bits_field(out, "front", (uint64_t)facts.store->front);
    wt_build_bits_field(out, "back", (uint64_t)facts.store->back);
    uint32_t field = wt_build_compound(out, "facts");
    uint32_t list = out->count;
    for (wt_ref ref = facts.store->all.first; ref;) {
        const wt_fact *fact = wt_at(facts.heap, ref);
        wt_build_item(out);
        uint32_t entry = wt_build_compound(out, "fact");
        wt_build_term(out, wt_fact_literal(fact));
        wt_build_number(out, fact->sources);
        wt_build_number(out, (double)fact->order);
        if (fact->annotations) {
            wt_build_term(out, wt_at(facts.heap, fact->annotations));
        }
        wt_build_end(out, entry);
        ref = fact->links[0].later;
    }
    wt_build_end_list(out, list);
    wt_build_end(out, field);
    wt_build_end(out, store);
}

// No run is long enough to reach this, so counting on from a saved order cannot overflow.
static bool is_order(double number) {
    return number > -0x1p53 && number < 0x1p53;
}

wits_status wt_facts_load(wt_facts facts, wt_term saved) {
    int64_t front = (int64_t)wt_bits_or(wt_field(saved, "front"), 0);
    int64_t back = (int64_t)wt_bits_or(wt_field(saved, "back"), 0);
    if (!is_order((double)front) || !is_order((double)back) || front > back) {
        return WITS_ERROR_INPUT;
    }
    int64_t previous = front - 1;
    for (wt_term at = wt_field(saved, "facts"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term entry = wt_first(at);
        double order = wt_number_of(wt_arg(entry, 2));
        if (!wt_is_literal(wt_arg(entry, 0)) || !is_order(order) || (int64_t)order <= previous ||
            (int64_t)order > back) {
            return WITS_ERROR_INPUT;
        }
        previous = (int64_t)order;
        uint8_t sources = (uint8_t)wt_count_or(wt_arg(entry, 1), 0);
        // Two facts become one if their entities were remapped to the same id.
        wt_fact *fact = wt_facts_find(facts, wt_arg(entry, 0));
        if (fact) {
            fact->sources |= sources;
            continue;
        }
        wits_status status = wt_facts_add(facts, wt_arg(entry, 0), false, &fact);
        if (status == WITS_OK) {
            fact->sources = sources;
            fact->order = previous;
            status = wt_facts_annotate(facts, fact, wt_arg(entry, 3));
        }
        if (status != WITS_OK) {
            return status;
        }
    }
    facts.store->front = front;
    facts.store->back = back;
    return WITS_OK;
}
