// Chance. An agent draws from its own stream until it sets a seed, and from then on gets the
// sequence that the Java specification lays down for that seed, as it would in Jason.
#include "engines/bdi/library_state.h"
#include "engines/bdi/sequence.h"

#define MULTIPLIER UINT64_C(0x5DEECE66D)
#define STATE_MASK ((UINT64_C(1) << 48) - 1)

static wt_random *own_stream(const bdi_machine *m) {
    return &wt_mind_of(m->turn->member)->random;
}

static uint32_t next_bits(bdi_library *library, uint32_t count) {
    library->random = (library->random * MULTIPLIER + 11) & STATE_MASK;
    return (uint32_t)(library->random >> (48 - count));
}

double wt_bdi_random_unit(bdi_machine *m) {
    bdi_library *library = bdi_library_of(m);
    if (!library || !library->seeded) {
        return wt_random_unit(own_stream(m));
    }
    uint64_t high = next_bits(library, 26);
    return (double)(high << 27 | next_bits(library, 27)) * 0x1p-53;
}

static uint32_t random_below(bdi_machine *m, uint32_t limit) {
    const uint32_t span = UINT32_C(1) << 31;
    bdi_library *library = bdi_library_of(m);
    if (!library || !library->seeded) {
        return wt_random_below(own_stream(m), limit);
    }
    uint32_t drawn = next_bits(library, 31);
    if (span % limit == 0) {
        return drawn / (span / limit);
    }
    while (drawn >= span - span % limit) {
        drawn = next_bits(library, 31);
    }
    return drawn % limit;
}

static bdi_flow set_random_seed(const bdi_call *call) {
    bdi_library *library = wt_bdi_want_numbers(call, 0, 1) ? wt_bdi_need_library(call->m) : NULL;
    if (library) {
        uint64_t seed = (uint64_t)bdi_to_int64(wt_number_of(bdi_arg(call, 0)));
        library->random = (seed ^ MULTIPLIER) & STATE_MASK;
        library->seeded = true;
    }
    return bdi_flow_if(library != NULL);
}

// A last argument says how many answers there are, and 0 that they never end.
static bdi_flow draw(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_term list = bdi_arg(call, 0);
    uint32_t result = bdi_is_list(list) && call->count > 1;
    if (!wt_is(bdi_arg(call, result), WT_VARIABLE) && !result) {
        return wt_bdi_wrong_argument(call, 0, "a variable, or a list followed by one");
    }
    if (!wt_bdi_want_numbers(call, result + 1, call->count) || wt_is(list, WT_EMPTY)) {
        return BDI_FAIL;
    }
    int64_t answers = call->count > result + 1 ? bdi_int32_arg(call, result + 1) : 1;
    if (answers < 0 || ((answers == 0 || m->attempt + 1 < answers) &&
                        !wt_bdi_try_again(call, m->attempt + (answers != 0)))) {
        return BDI_FAIL;
    }
    if (!result) {
        return wt_bdi_answer_number(call, 0, wt_bdi_random_unit(m));
    }
    bdi_sequence items = wt_bdi_sequence(list);
    return wt_bdi_answer(call, 1,
                         wt_first(list + wt_bdi_seek(&items, random_below(m, items.count))));
}

// As in Jason, it leaves the seeded sequence alone.
static bdi_flow shuffle(const bdi_call *call) {
    wt_term list = bdi_arg(call, 0);
    if (!bdi_is_list(list)) {
        return wt_bdi_wrong_argument(call, 0, "a list");
    }
    uint32_t count = wt_list_length(list);
    wt_builder *work = bdi_scratch_for(call->m, BDI_SCRATCH_WORK);
    wt_cell *places = wt_build_cells(work, (size_t)count + 1);
    if (!places) {
        return bdi_flow_if(bdi_check(call->m, work->status));
    }
    wt_term at = list;
    for (uint32_t i = 0; i < count; i++, at = wt_rest(at)) {
        uint32_t other = wt_random_below(own_stream(call->m), i + 1);
        places[i] = other < i ? places[other] : 0;
        places[other] = (wt_cell)(wt_first(at) - list);
    }
    for (uint32_t i = 0; i < count; i++) {
        wt_build_item(call->out);
        wt_build_term(call->out, list + places[i]);
    }
    wt_build_end_list(call->out, 0);
    return wt_bdi_answer_built(call, 1);
}

const bdi_builtin wt_bdi_random_builtins[] = {
    {".random", draw, 1, 3},
    {".set_random_seed", set_random_seed, 1, 1},
    {".shuffle", shuffle, 2, 2},
    {NULL, NULL, 0, 0},
};
