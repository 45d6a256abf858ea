// Building terms from code and bindings, with their arithmetic and functions worked out.
#include <math.h>

#include "engines/bdi/builtins.h"

typedef struct building {
    bdi_machine *m;
    wt_builder *out;
    uint32_t most; // Cells in `out`, past which the term could never be kept.
} building;

typedef enum mode {
    COMPUTE,
    COMPUTE_PARTS,
    QUOTE
} mode;

static bool build(const building *to, wt_scoped scoped, mode how, uint32_t depth);

static void replace_with_number(wt_builder *out, uint32_t mark, double number) {
    out->count = mark;
    wt_build_number(out, number);
}

// Arithmetic with an unbound operand stays as it is. On anything else but numbers it gives NaN,
// except that the older Jason takes such an operand for 0.
static void compute_arithmetic(const building *to, uint32_t mark, bdi_arithmetic operation) {
    wt_builder *out = to->out;
    wt_term a = wt_first_arg(out->cells + mark);
    wt_term b = operation == BDI_NEGATIVE ? a : wt_after(a);
    uint64_t unused = 0;
    if (wt_is_number(a) && wt_is_number(b)) {
        replace_with_number(out, mark,
                            wt_bdi_calculate(operation, wt_number_of(a), wt_number_of(b)));
    } else if (wt_hash_ground(out->cells + mark, &unused)) {
        double lenient = wt_bdi_calculate(operation, wt_is_number(a) ? wt_number_of(a) : 0,
                                          wt_is_number(b) ? wt_number_of(b) : 0);
        replace_with_number(out, mark, to->m->program->jason1 ? lenient : (double)NAN);
    }
}

static void compute_function(const building *to, uint32_t mark) {
    wt_term call = to->out->cells + mark;
    const bdi_function *function = wt_bdi_find_function(call);
    double number = 0;
    if (function) {
        if (function->apply(to->m, call, &number)) {
            replace_with_number(to->out, mark, number);
        } else if (to->m->program->jason1 && wt_variable_count(call) == 0) {
            replace_with_number(to->out, mark, 0);
        }
        return;
    }
    const char *name = wt_text_of(wt_name(call));
    const bdi_word *word = wt_bdi_find_word(to->m->program, false, name);
    wits_value answer;
    bdi_error error = to->m->error;
    if (word && wt_bdi_find_builtin(name) == WITS_NONE &&
        wt_bdi_ask_host(to->m, word, call, wt_arity(call), &answer)) {
        // The answer may be one of the arguments.
        wt_builder *copy = bdi_scratch_for(to->m, BDI_SCRATCH_PART);
        wt_build_value(copy, answer);
        if (copy->status == WITS_OK && wt_variable_count(copy->cells) == 0) {
            to->out->count = mark;
            wt_build_term(to->out, copy->cells);
        }
    }
    to->m->error = error;
}

static bool build_compound(const building *to, wt_scoped scoped, mode how, uint32_t depth) {
    wt_builder *out = to->out;
    wt_term term = scoped.term;
    bdi_arithmetic operation = how == COMPUTE ? bdi_arithmetic_of(term) : BDI_NOT_ARITHMETIC;
    uint32_t mark = out->count;
    uint32_t leading = 1 + wt_size(term + 1);
    wt_cell *cells = wt_build_cells(out, leading);
    if (!cells) {
        return false;
    }
    wt_copy_cells(cells, term, leading);
    mode inner = how == QUOTE || bdi_is_quoted(term) ? QUOTE : COMPUTE;
    for (wt_term arg = term + leading, end = wt_after(term); arg < end; arg = wt_after(arg)) {
        if (!build(to, (wt_scoped){arg, scoped.base}, inner, depth + 1)) {
            return false;
        }
    }
    if (out->status != WITS_OK) {
        return false;
    }
    out->cells[mark] = WT_CELL(WT_COMPOUND, wt_detail(term), out->count - mark);
    if (operation != BDI_NOT_ARITHMETIC) {
        compute_arithmetic(to, mark, operation);
    } else if (how == COMPUTE && WT_UNLIKELY(bdi_is_dotted(term + 1))) {
        compute_function(to, mark);
    }
    return true;
}

static bool refuse_cycle(const building *to) {
    return wt_bdi_fault(to->m, "cyclic-term",
                        "a term contains itself, or is nested over 1000 deep");
}

static bool build_list(const building *to, wt_scoped list, mode how, uint32_t depth) {
    uint32_t mark = to->out->count;
    // A list with more items than all the cells that it could be made of must have a cycle.
    uint32_t most = wt_size(list.term) + to->m->bindings.top;
    wt_scoped rest = list; // As it was written, so that an unbound tail keeps its name.
    while (wt_is(list.term, WT_CONS)) {
        wt_build_item(to->out);
        if (most-- == 0) {
            return refuse_cycle(to);
        }
        if (!build(to, (wt_scoped){wt_first(list.term), list.base}, how, depth + 1)) {
            return false;
        }
        rest = (wt_scoped){wt_rest(list.term), list.base};
        list = wt_follow(&to->m->bindings, rest);
    }
    bool built = build(to, rest, how, depth + 1);
    if (built) {
        wt_build_end_tail(to->out, mark);
    }
    return built;
}

// Builds a term and moves it out of the way. NULL on failure.
static wt_term build_aside(const building *to, wt_scoped scoped, mode how, uint32_t depth) {
    uint32_t mark = to->out->count;
    if (!build(to, scoped, how, depth) || to->out->status != WITS_OK) {
        return NULL;
    }
    wt_builder *aside = bdi_scratch_for(to->m, BDI_SCRATCH_PART);
    wt_build_term(aside, to->out->cells + mark);
    to->out->count = mark;
    return bdi_check(to->m, aside->status) ? aside->cells : NULL;
}

// A variable within a wrapper may stand for a literal with wrappers of its own, so they are merged.
static WT_NOINLINE bool build_wrapped(const building *to, wt_scoped scoped, mode how,
                                      uint32_t depth) {
    wt_builder *out = to->out;
    uint32_t mark = out->count;
    wt_tag tag = wt_tag_of(scoped.term);
    wt_scoped inner = {tag == WT_NEGATED ? scoped.term + 1 : wt_after(scoped.term + 1),
                       scoped.base};
    if (!build(to, inner, how == QUOTE ? QUOTE : COMPUTE_PARTS, depth + 1) ||
        out->status != WITS_OK) {
        return false;
    }
    if (!wt_is_literal(out->cells + mark) && !wt_is(wt_bare(out->cells + mark), WT_VARIABLE)) {
        return true;
    }
    if (tag == WT_NEGATED) {
        wt_bdi_negate(out, mark);
        return true;
    }
    wt_term part = build_aside(to, (wt_scoped){scoped.term + 1, scoped.base},
                               how == QUOTE ? QUOTE : COMPUTE, depth + 1);
    if (part && tag == WT_NAMESPACED) {
        wt_bdi_put_in_namespace(out, mark, part);
    } else if (part) {
        wt_term at = part;
        for (; wt_is(at, WT_CONS); at = wt_rest(at)) {
            wt_bdi_annotate(out, mark, wt_first(at), to->m->program->jason1);
        }
        if (wt_is(at, WT_VARIABLE)) {
            wt_bdi_annotate_tail(out, mark, at);
        }
    }
    return part != NULL;
}

// An unbound variable goes by the name that it has where it was written.
static void build_variable(wt_builder *out, wt_term written, wt_term variable) {
    uint32_t mark = out->count;
    wt_build_term(out, written);
    if (out->status == WITS_OK) {
        out->cells[mark] = WT_CELL(WT_VARIABLE, wt_detail(variable), wt_size(written));
    }
}

static bool build(const building *to, wt_scoped scoped, mode how, uint32_t depth) {
    wt_builder *out = to->out;
    wt_term written = scoped.term;
    scoped = wt_follow(&to->m->bindings, scoped);
    wt_tag tag = wt_tag_of(scoped.term);
    if (tag == WT_NUMBER) {
        wt_build_cell(out, *scoped.term);
        return true;
    }
    if (WT_UNLIKELY(out->count > to->most || out->status != WITS_OK)) {
        return wt_bdi_refuse(to->m, out->status == WITS_OK ? WITS_ERROR_LIMIT : out->status);
    }
    if (tag == WT_VARIABLE) {
        build_variable(out, written, scoped.term);
    } else if (tag < WT_COMPOUND) {
        uint32_t mark = out->count;
        wt_build_term(out, scoped.term);
        if (tag == WT_ATOM && how == COMPUTE && bdi_is_dotted(scoped.term) &&
            out->status == WITS_OK) {
            compute_function(to, mark);
        }
    } else if (WT_UNLIKELY(depth >= WT_DEEPEST_TERM)) {
        return refuse_cycle(to);
    } else if (tag == WT_COMPOUND) {
        return build_compound(to, scoped, how, depth);
    } else {
        return tag == WT_CONS ? build_list(to, scoped, how == QUOTE ? QUOTE : COMPUTE, depth)
                              : build_wrapped(to, scoped, how, depth);
    }
    return true;
}

// A large term costs work in proportion, so that a tick stays bounded.
static bool build_whole(bdi_machine *m, wt_scoped scoped, wt_builder *out, mode how) {
    uint32_t start = out->count;
    building to = {m, out, m->heap->cap / sizeof(wt_cell)};
    bool built = build(&to, scoped, how, 0);
    bdi_charge(m, out->count - start);
    // The sizes in half a term are wrong, and the caller may yet end a term around it.
    out->count = built ? out->count : start;
    return bdi_check(m, out->status) && built && !bdi_halted(m);
}

bool wt_bdi_build(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    return build_whole(m, scoped, out, COMPUTE);
}

bool wt_bdi_build_call(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    return build_whole(m, scoped, out, COMPUTE_PARTS);
}

bool wt_bdi_build_quoted(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    return build_whole(m, scoped, out, QUOTE);
}
