// The internal actions that search and order lists, and treat them as sets.
#include "engines/bdi/collections.h"
#include "engines/bdi/sequence.h"

static bdi_flow member(const bdi_call *call) {
    wt_term list = bdi_arg(call, 1);
    const bdi_collection *collection = wt_bdi_collection_of(call->m, list);
    if (collection && collection->kind != BDI_MAP) {
        return wt_bdi_offer_items(call, collection, bdi_arg(call, 0));
    }
    if (!bdi_is_list(list)) {
        return wt_bdi_wrong_argument(call, 1, "a list, a set or a queue");
    }
    wt_build_term(call->out, list);
    return wt_bdi_offer(call, bdi_arg(call, 0));
}

void wt_bdi_build_sorted(bdi_machine *m, wt_term list, bool unique, wt_builder *out) {
    uint32_t mark = out->count;
    wt_bdi_add_items(list, wt_after(list), out);
    wt_build_end_list(out, mark);
    wt_bdi_sort_list(out, mark, unique, m->program->jason1);
    bdi_charge(m, (uint64_t)wt_size(list) * (1 + wt_highest_bit(wt_size(list))));
}

static bdi_flow sort(const bdi_call *call) {
    if (!bdi_is_list(bdi_arg(call, 0))) {
        return wt_bdi_wrong_argument(call, 0, "a list");
    }
    wt_bdi_build_sorted(call->m, bdi_arg(call, 0), false, call->out);
    return wt_bdi_answer_built(call, 1);
}

static bdi_flow extreme(const bdi_call *call, int direction) {
    wt_term best = NULL;
    if (!bdi_is_list(bdi_arg(call, 0))) {
        return wt_bdi_wrong_argument(call, 0, "a list");
    }
    for (wt_term at = bdi_arg(call, 0); wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (!best || wt_bdi_compare(wt_first(at), best, call->m->program->jason1) * direction > 0) {
            best = wt_first(at);
        }
    }
    return best ? wt_bdi_answer(call, 1, best) : BDI_FAIL;
}

static bdi_flow greatest(const bdi_call *call) {
    return extreme(call, 1);
}

static bdi_flow least(const bdi_call *call) {
    return extreme(call, -1);
}

// Which items a set operation keeps.
enum {
    ONLY_IN_FIRST = 1,
    IN_BOTH = 2,
    ONLY_IN_SECOND = 4
};

static bdi_flow combine(const bdi_call *call, uint32_t kept) {
    bdi_machine *m = call->m;
    wt_builder *sorted = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    for (uint32_t i = 0; i < 2; i++) {
        if (!bdi_is_list(bdi_arg(call, i))) {
            return wt_bdi_wrong_argument(call, i, "a list");
        }
        wt_bdi_build_sorted(m, bdi_arg(call, i), true, sorted);
    }
    if (!bdi_check(m, sorted->status)) {
        return BDI_FAIL;
    }
    wt_term a = sorted->cells;
    for (wt_term b = wt_after(a); wt_is(a, WT_CONS) || wt_is(b, WT_CONS);) {
        int order = !wt_is(a, WT_CONS) ? 1
                    : !wt_is(b, WT_CONS)
                        ? -1
                        : wt_bdi_compare(wt_first(a), wt_first(b), m->program->jason1);
        if (kept & (order < 0 ? ONLY_IN_FIRST : order > 0 ? ONLY_IN_SECOND : IN_BOTH)) {
            wt_build_item(call->out);
            wt_build_term(call->out, wt_first(order <= 0 ? a : b));
        }
        a = order <= 0 ? wt_rest(a) : a;
        b = order >= 0 ? wt_rest(b) : b;
    }
    wt_build_end_list(call->out, 0);
    return wt_bdi_answer_built(call, 2);
}

static bdi_flow union_of(const bdi_call *call) {
    return combine(call, ONLY_IN_FIRST | IN_BOTH | ONLY_IN_SECOND);
}

static bdi_flow intersection(const bdi_call *call) {
    return combine(call, IN_BOTH);
}

static bdi_flow difference(const bdi_call *call) {
    return combine(call, ONLY_IN_FIRST);
}

static bdi_flow range(const bdi_call *call) {
    wt_term number = bdi_arg(call, 0);
    if (!wt_bdi_want_numbers(call, wt_is(number, WT_VARIABLE), call->count)) {
        return BDI_FAIL;
    }
    int64_t first = bdi_int32_arg(call, 1);
    int64_t last = bdi_int32_arg(call, 2);
    int64_t step = call->count > 3 ? bdi_int32_arg(call, 3) : 1;
    if (wt_is_number(number)) {
        return bdi_flow_if(first <= bdi_int32_arg(call, 0) && bdi_int32_arg(call, 0) <= last);
    }
    if (step == 0) {
        return wt_bdi_wrong_argument(call, 3, "a step of at least 1, up or down");
    }
    int64_t value = first + step * call->m->attempt;
    int64_t left = step > 0 ? last - value : value - last;
    if (left < 0 ||
        (left >= WT_MAX(step, -step) && !wt_bdi_try_again(call, call->m->attempt + 1))) {
        return BDI_FAIL;
    }
    return wt_bdi_answer_number(call, 0, (double)value);
}

const bdi_builtin wt_bdi_list_builtins[] = {
    {".member", member, 2, 2},
    {".sort", sort, 2, 2},
    {".max", greatest, 2, 2},
    {".min", least, 2, 2},
    {".union", union_of, 3, 3},
    {".intersection", intersection, 3, 3},
    {".difference", difference, 3, 3},
    {".range", range, 3, 4},
    {NULL, NULL, 0, 0},
};
