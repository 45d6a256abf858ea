#include "bdi/random_term.h"

#include "engines/bdi/syntax.h"

static void random_leaf(wt_random *random, wt_builder *out) {
    static const char *const names[] = {"a", "true", "default"};
    uint32_t pick = wt_random_below(random, WT_COUNT(names));
    const wits_value values[] = {
        wits_nil(),        wits_boolean(pick > 0),   wits_number(pick),
        wits_entity(pick), wits_string(names[pick]), wits_atom(names[pick])};
    uint32_t kind = wt_random_below(random, WT_COUNT(values) + 2);
    if (kind < WT_COUNT(values)) {
        wt_build_value(out, values[kind]);
    } else {
        wt_build_cell(out, kind % 2 ? WT_CELL(WT_EMPTY, 0, 1) : WT_CELL(WT_VARIABLE, pick, 1));
    }
}

void test_random_term(wt_random *random, wt_builder *out, uint32_t depth) {
    static const char *const names[] = {"a",      "a",      "-",         "not",    ".fork",
                                        BDI_BODY, BDI_STEP, BDI_TRIGGER, BDI_RULE, BDI_PLAN};
    if (depth == 0 || wt_random_below(random, 4) == 0) {
        random_leaf(random, out);
        return;
    }
    wt_tag tag = WT_COMPOUND + wt_random_below(random, WT_REFERENCE - WT_COMPOUND);
    uint32_t mark = wt_build_branch(out, tag);
    uint32_t parts = tag == WT_NEGATED ? 1 : 2;
    if (tag == WT_COMPOUND) {
        wt_build_atom(out, names[wt_random_below(random, WT_COUNT(names))]);
        parts = wt_random_below(random, 4) ? 1 + wt_random_below(random, 2) : BDI_PLAN_ARITY;
    }
    for (; parts > 0; parts--) {
        test_random_term(random, out, depth - 1);
    }
    wt_build_end(out, mark);
}
