// Arithmetic, and the building of terms from code and bindings.
#include <math.h>

#include "base/maths.h"
#include "engines/bdi/builtins.h"

static double remainder_of(double a, double b) {
    bool small = a >= 0 && a < 0x1p32 && b >= 1 && b < 0x1p32;
    if (small && (double)(uint32_t)a == a && (double)(uint32_t)b == b) {
        return (uint32_t)a % (uint32_t)b;
    }
    return fmod(a, b);
}

WT_INLINE double calculate(bdi_arithmetic operation, double a, double b) {
    switch (operation) {
    case BDI_PLUS:
        return a + b;
    case BDI_MINUS:
        return a - b;
    case BDI_TIMES:
        return a * b;
    case BDI_DIVIDE:
        return a / b;
    case BDI_DIV:
        return bdi_to_int32(b) == 0 ? (double)NAN
                                    : bdi_to_int32((double)bdi_to_int32(a) / bdi_to_int32(b));
    case BDI_MOD:
        return remainder_of(a, b);
    case BDI_POWER:
        return wt_pow(a, b);
    default:
        return -a;
    }
}

enum {
    DEEPEST_QUICK = 12, // Low, since bindings that share parts could make a deep walk endless.
    MOST_QUICK_CELLS = 63
};

static bool apply_operator(const wt_bindings *bindings, wt_scoped scoped, uint32_t depth,
                           double *number);

WT_INLINE bool evaluate(const wt_bindings *bindings, wt_scoped scoped, uint32_t depth,
                        double *number) {
    scoped = wt_follow(bindings, scoped);
    *number = wt_number_of(scoped.term);
    return wt_is_number(scoped.term) || apply_operator(bindings, scoped, depth, number);
}

static bool apply_operator(const wt_bindings *bindings, wt_scoped scoped, uint32_t depth,
                           double *number) {
    bdi_arithmetic operation = bdi_arithmetic_of(scoped.term);
    if (operation == BDI_NOT_ARITHMETIC || depth > DEEPEST_QUICK) {
        return false;
    }
    wt_scoped first = {scoped.term + 3, scoped.base};
    double a = 0;
    double b = 0;
    if (!evaluate(bindings, first, depth + 1, &a) ||
        (operation != BDI_NEGATIVE &&
         !evaluate(bindings, (wt_scoped){wt_after(first.term), first.base}, depth + 1, &b))) {
        return false;
    }
    *number = calculate(operation, a, b);
    return true;
}

bool wt_bdi_number(const bdi_machine *m, wt_scoped scoped, double *number) {
    return evaluate(&m->bindings, scoped, 0, number);
}

// The quick way to build a small call of constants, compounds and arithmetic on numbers, straight
// into the room before `end`. Returns where it ends, or NULL if it needs the full way.
static wt_cell *build_quickly(const wt_bindings *bindings, wt_scoped call, wt_cell *to,
                              const wt_cell *end) {
    wt_cell *start = to++;
    wt_term last = wt_after(call.term);
    for (wt_term part = call.term + 1; part < last; part = wt_after(part)) {
        wt_scoped value = wt_follow(bindings, (wt_scoped){part, call.base});
        uint32_t size = wt_size(value.term);
        double number = 0;
        if (end - to <= size) {
            return NULL;
        }
        if (*value.term < WT_CELL(WT_ATOM, 0, 0) ||
            (wt_is(value.term, WT_ATOM) && (to == start + 1 || !bdi_is_dotted(value.term)))) {
            wt_copy_cells(to, value.term, size);
            to += size;
        } else if (wt_is(value.term, WT_VARIABLE) && end - to > wt_size(part)) {
            wt_copy_cells(to, part, wt_size(part));
            *to = WT_CELL(WT_VARIABLE, wt_detail(value.term), wt_size(part));
            to += wt_size(part);
        } else if (!wt_is(value.term, WT_COMPOUND)) {
            return NULL;
        } else if (bdi_arithmetic_of(value.term) != BDI_NOT_ARITHMETIC) {
            if (!apply_operator(bindings, value, 0, &number)) {
                return NULL;
            }
            *to++ = wt_number_cell(number);
        } else if (bdi_is_quoted(value.term) || bdi_is_dotted(value.term + 1) ||
                   (to = build_quickly(bindings, value, to, end)) == NULL) {
            return NULL;
        }
    }
    *start = WT_CELL(WT_COMPOUND, wt_detail(call.term), to - start);
    return to;
}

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

// Arithmetic with an unbound operand stays as it is. On anything else but numbers it gives NaN.
static void compute_arithmetic(wt_builder *out, uint32_t mark, bdi_arithmetic operation) {
    wt_term a = wt_first_arg(out->cells + mark);
    wt_term b = operation == BDI_NEGATIVE ? a : wt_after(a);
    uint64_t unused = 0;
    if (wt_is_number(a) && wt_is_number(b)) {
        replace_with_number(out, mark, calculate(operation, wt_number_of(a), wt_number_of(b)));
    } else if (wt_hash_ground(out->cells + mark, &unused)) {
        replace_with_number(out, mark, (double)NAN);
    }
}

static void compute_function(const building *to, uint32_t mark) {
    wt_term call = to->out->cells + mark;
    const bdi_function *function = wt_bdi_find_function(call);
    double number = 0;
    if (function) {
        if (function->apply(to->m, call, &number)) {
            replace_with_number(to->out, mark, number);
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
    double number = 0;
    if (operation != BDI_NOT_ARITHMETIC && wt_bdi_number(to->m, scoped, &number)) {
        wt_build_number(out, number);
        return true;
    }
    uint32_t mark = out->count;
    uint32_t leading = 1 + wt_size(term + 1);
    wt_cell *cells = wt_build_cells(out, leading);
    for (uint32_t i = 0; cells && i < leading; i++) {
        cells[i] = term[i];
    }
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
        compute_arithmetic(out, mark, operation);
    } else if (how == COMPUTE && WT_UNLIKELY(bdi_is_dotted(term + 1))) {
        compute_function(to, mark);
    }
    return true;
}

static bool refuse_cycle(const building *to) {
    return wt_bdi_fault(to->m, "cyclic-term", "a term contains itself, or is nested too deep");
}

static bool build_list(const building *to, wt_scoped list, mode how, uint32_t depth) {
    uint32_t mark = to->out->count;
    // A list with more items than all the cells that it could be made of must have a cycle.
    uint32_t most = wt_size(list.term) + to->m->bindings.top;
    while (wt_is(list.term, WT_CONS)) {
        wt_build_item(to->out);
        if (most-- == 0) {
            return refuse_cycle(to);
        }
        if (!build(to, (wt_scoped){wt_first(list.term), list.base}, how, depth + 1)) {
            return false;
        }
        list = wt_follow(&to->m->bindings, (wt_scoped){wt_rest(list.term), list.base});
    }
    bool built = build(to, list, how, depth + 1);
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
    m->turn->budget -= (out->count - start) / 64;
    return bdi_check(m, out->status) && built && !bdi_halted(m);
}

bool wt_bdi_build(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    return build_whole(m, scoped, out, COMPUTE);
}

bool wt_bdi_build_call(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    if (wt_is(scoped.term, WT_COMPOUND) && !bdi_is_quoted(scoped.term) &&
        out->capacity - out->count > MOST_QUICK_CELLS && out->status == WITS_OK) {
        wt_cell *start = out->cells + out->count;
        const wt_cell *end = build_quickly(&m->bindings, scoped, start, start + MOST_QUICK_CELLS);
        if (WT_LIKELY(end)) {
            out->count += (uint32_t)(end - start);
            return !bdi_halted(m);
        }
    }
    return build_whole(m, scoped, out, COMPUTE_PARTS);
}

bool wt_bdi_build_quoted(bdi_machine *m, wt_scoped scoped, wt_builder *out) {
    return build_whole(m, scoped, out, QUOTE);
}
