// How to build an instruction's operand, settled when it is compiled, so that a running step copies
// what is constant and looks only at the holes.
#include "engines/bdi/compiler.h"
#include "engines/bdi/machine.h"

// A recipe is a run of cells among the clause's. Each has a move in its lowest byte and, above
// that, how many cells of the operand to copy before it. Its upper half is the length of what
// follows it.
typedef enum recipe_move {
    MOVE_END,
    MOVE_OPEN,  // A compound with holes starts here,
    MOVE_CLOSE, // and its size is known now.
    MOVE_VARIABLE,
    MOVE_SUM, // The compiled sum follows.
    MOVE_PART // Anything else, which is built by the general way.
} recipe_move;

enum {
    LARGEST_OPERAND = 512, // In cells. A larger one is built by the general way, which charges.
    DEEPEST_RECIPE = 8
};

// Parts are named by their offsets, since `cells` moves as the recipe is added to it.
typedef struct recipe_writer {
    wt_builder *cells;
    uint32_t done; // The moves so far deal with all before this offset.
} recipe_writer;

static void add_move(recipe_writer *recipe, recipe_move move, uint32_t offset, uint32_t taken) {
    wt_build_cell(recipe->cells, (wt_cell)(offset - recipe->done) << 8 | move);
    recipe->done = offset + taken;
}

static bool is_constant(wt_term term) {
    for (wt_term at = term; at < wt_after(term); at = wt_descend(at)) {
        // Building puts wrappers in order.
        if (wt_is(at, WT_VARIABLE) || wt_tag_of(at) >= WT_NEGATED) {
            return false;
        }
    }
    return !wt_bdi_computes(term);
}

static void add_arithmetic(recipe_writer *recipe, uint32_t offset, uint32_t size) {
    wt_builder *cells = recipe->cells;
    uint32_t move = cells->count;
    add_move(recipe, MOVE_PART, offset, size);
    if (wt_bdi_write_sum(cells, offset) && cells->status == WITS_OK) {
        cells->cells[move] += ((wt_cell)(cells->count - move - 1) << 32) + MOVE_SUM - MOVE_PART;
    }
}

static void add_arguments(recipe_writer *recipe, uint32_t offset, uint32_t depth);

static void add_argument(recipe_writer *recipe, uint32_t offset, uint32_t depth) {
    wt_term term = recipe->cells->cells + offset;
    uint32_t size = wt_size(term);
    if (is_constant(term)) {
        return;
    }
    if (wt_is(term, WT_VARIABLE)) {
        add_move(recipe, MOVE_VARIABLE, offset, size);
    } else if (bdi_arithmetic_of(term) != BDI_NOT_ARITHMETIC) {
        add_arithmetic(recipe, offset, size);
    } else if (!wt_is(term, WT_COMPOUND) || bdi_is_quoted(term) || bdi_is_dotted(term + 1) ||
               depth == DEEPEST_RECIPE) {
        add_move(recipe, MOVE_PART, offset, size);
    } else {
        add_move(recipe, MOVE_OPEN, offset, 1);
        add_arguments(recipe, offset, depth + 1);
        add_move(recipe, MOVE_CLOSE, offset + size, 0);
    }
}

static void add_arguments(recipe_writer *recipe, uint32_t offset, uint32_t depth) {
    const wt_builder *cells = recipe->cells;
    uint32_t end = offset + wt_size(cells->cells + offset);
    for (uint32_t arg = (uint32_t)(wt_first_arg(cells->cells + offset) - cells->cells); arg < end;
         arg += wt_size(cells->cells + arg)) {
        add_argument(recipe, arg, depth);
    }
}

uint32_t wt_bdi_write_recipe(wt_builder *cells, uint32_t offset) {
    wt_term call = cells->status == WITS_OK ? cells->cells + offset : wt_nil();
    uint32_t size = wt_size(call);
    if ((!wt_is(call, WT_ATOM) && !wt_is(call, WT_COMPOUND)) || bdi_is_quoted(call) ||
        size > LARGEST_OPERAND) {
        return 0;
    }
    uint32_t start = cells->count;
    recipe_writer recipe = {cells, offset};
    add_arguments(&recipe, offset, 0);
    add_move(&recipe, MOVE_END, offset + size, 0);
    return start;
}

// It may read and write a cell too many. The recipe follows the operand, so that one is there.
WT_INLINE void copy_in_pairs(wt_cell *to, const wt_cell *from, size_t count) {
    for (size_t i = 0; i < count; i += 2) {
        memcpy(to + i, from + i, 2 * sizeof *to);
    }
}

// Makes room for what is left of the operand, provided that no value is larger than its hole.
WT_INLINE wt_cell *make_room(wt_builder *out, size_t cells) {
    bool has_room = cells < out->capacity - out->count || wt_builder_grow(out, cells + 1);
    return has_room ? out->cells + out->count : NULL;
}

// Writes a variable's value if that is simple and fits. Returns its size, or else 0.
WT_INLINE uint32_t fill_variable(const bdi_machine *m, wt_term hole, wt_cell *to) {
    wt_term value = wt_follow(&m->bindings, (wt_scoped){hole, m->state->at.base}).term;
    if (wt_is_number(value)) {
        *to = *value;
        return 1;
    }
    if (wt_is(value, WT_VARIABLE)) {
        // An unbound one goes by the name that it has where it was written.
        copy_in_pairs(to, hole, wt_size(hole));
        *to = WT_CELL(WT_VARIABLE, wt_detail(value), wt_size(hole));
        return wt_size(hole);
    }
    if (!wt_is(value, WT_ATOM) || wt_size(value) > wt_size(hole) || bdi_is_dotted(value)) {
        return 0;
    }
    wt_copy_cells(to, value, wt_size(value));
    return wt_size(value);
}

WT_INLINE uint32_t fill_sum(const bdi_machine *m, const wt_cell *sum, wt_cell *to) {
    *to = wt_bdi_work_out(sum, m->bindings.cells, m->state->at.base);
    return wt_is_number(to);
}

// Returns where to go on writing, or NULL after a fault.
static WT_NOINLINE wt_cell *fill_any(bdi_machine *m, wt_term hole, wt_builder *out,
                                     const wt_cell *to) {
    out->count = (uint32_t)(to - out->cells);
    if (!wt_bdi_build(m, (wt_scoped){hole, m->state->at.base}, out)) {
        return NULL;
    }
    wt_cell *room = make_room(out, LARGEST_OPERAND);
    return bdi_check(m, out->status) ? room : NULL;
}

static wt_cell with_size(wt_cell branch, size_t size) {
    return (branch & ~(wt_cell)WT_LARGEST_FIELD) | size;
}

// Until a compound closes, the place for its size says where the one round it starts.
bool wt_bdi_build_operand(bdi_machine *m, const bdi_instruction *instruction, wt_builder *out) {
    if (WT_UNLIKELY(!instruction->target)) {
        return wt_bdi_build_call(m, bdi_operand(m, instruction), out);
    }
    wt_term from = bdi_cells(m->clause) + instruction->operand;
    size_t open = out->count;
    wt_cell *to = make_room(out, *from & WT_LARGEST_FIELD);
    if (!to) {
        return wt_bdi_refuse(m, out->status);
    }
    for (const wt_cell *step = bdi_cells(m->clause) + instruction->target;; step++) {
        recipe_move move = (recipe_move)(*step & 0xFF);
        size_t constant = (uint32_t)*step >> 8;
        copy_in_pairs(to, from, constant);
        to += constant;
        from += constant;
        if (move >= MOVE_VARIABLE) {
            uint32_t size = move == MOVE_VARIABLE ? fill_variable(m, from, to)
                            : move == MOVE_SUM    ? fill_sum(m, step + 1, to)
                                                  : 0;
            if (WT_LIKELY(size)) {
                to += size;
            } else if ((to = fill_any(m, from, out, to)) == NULL) {
                return false;
            }
            from += *from & WT_LARGEST_FIELD;
            step += *step >> 32;
        } else if (move == MOVE_OPEN) {
            *to = with_size(*from++, open);
            open = (size_t)(to++ - out->cells);
        } else {
            wt_cell *branch = out->cells + open;
            open = *branch & WT_LARGEST_FIELD;
            *branch = with_size(*branch, (size_t)(to - branch));
            if (move == MOVE_END) {
                out->count = (uint32_t)(to - out->cells);
                return true;
            }
        }
    }
}
