// Parts are named by their offsets, since `cells` moves as the recipe is added to it.
#include "engines/bdi/recipe.h"

enum {
    LARGEST_TERM = 512 // In cells. A larger one is built by the general way, which charges for it.
};

static wt_term part_at(const wt_builder *cells, uint32_t offset) {
    return cells->cells + offset;
}

static uint32_t after(const wt_builder *cells, uint32_t offset) {
    return offset + wt_size(part_at(cells, offset));
}

static void add_move(wt_builder *cells, uint32_t move, uint32_t number) {
    wt_build_cell(cells, (wt_cell)number << 32 | move);
}

static void add_copy(wt_builder *cells, bdi_move move, uint32_t offset, uint32_t count) {
    add_move(cells, move, count);
    wt_cell *copy = wt_build_cells(cells, count);
    if (copy) {
        memcpy(copy, part_at(cells, offset), count * sizeof *copy);
    }
}

static bool is_named_variable(wt_term term) {
    return wt_is(term, WT_VARIABLE) && wt_detail(term) != WT_ANY_VARIABLE;
}

static bool is_sum(wt_term term, uint32_t depth) {
    if (bdi_arithmetic_of(term) == BDI_NOT_ARITHMETIC) {
        return wt_is_number(term) || is_named_variable(term);
    }
    bool parts = depth + 1 < BDI_DEEPEST_RECIPE;
    for (wt_term arg = wt_first_arg(term); parts && arg < wt_after(term); arg = wt_after(arg)) {
        parts = is_sum(arg, depth + 1);
    }
    return parts;
}

static void add_operands(wt_builder *cells, uint32_t offset) {
    wt_term term = part_at(cells, offset);
    if (wt_is_number(term)) {
        wt_cell number = *term;
        add_move(cells, BDI_MOVE_NUMBER, 0);
        wt_build_cell(cells, number);
    } else if (wt_is(term, WT_VARIABLE)) {
        add_move(cells, BDI_MOVE_OPERAND, wt_detail(term));
    } else {
        bdi_arithmetic operation = bdi_arithmetic_of(term);
        for (uint32_t arg = after(cells, offset + 1); arg < after(cells, offset);
             arg = after(cells, arg)) {
            add_operands(cells, arg);
        }
        add_move(cells, BDI_MOVE_OPERATOR + operation, 0);
    }
}

static void add_sum(wt_builder *cells, uint32_t offset) {
    uint32_t start = cells->count;
    add_move(cells, BDI_MOVE_SUM, offset);
    add_operands(cells, offset);
    add_move(cells, BDI_MOVE_END, 0);
    if (cells->status == WITS_OK) {
        cells->cells[start] |= (cells->count - start - 1) << 8;
    }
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

static bool is_plain_compound(wt_term term) {
    return wt_is(term, WT_COMPOUND) && !bdi_is_quoted(term) && !bdi_is_dotted(term + 1) &&
           bdi_arithmetic_of(term) == BDI_NOT_ARITHMETIC;
}

static void add_compound(wt_builder *cells, uint32_t offset, uint32_t depth);

static void add_argument(wt_builder *cells, uint32_t offset, uint32_t depth) {
    wt_term term = part_at(cells, offset);
    if (is_constant(term)) {
        add_copy(cells, BDI_MOVE_COPY, offset, wt_size(term));
    } else if (is_named_variable(term)) {
        add_move(cells, BDI_MOVE_VARIABLE, offset);
    } else if (is_sum(term, 0)) {
        add_sum(cells, offset);
    } else if (is_plain_compound(term) && depth < BDI_DEEPEST_RECIPE) {
        add_compound(cells, offset, depth);
    } else {
        add_move(cells, BDI_MOVE_PART, offset);
    }
}

static void add_compound(wt_builder *cells, uint32_t offset, uint32_t depth) {
    uint32_t end = after(cells, offset);
    uint32_t arg = after(cells, offset + 1);
    while (arg < end && is_constant(part_at(cells, arg))) {
        arg = after(cells, arg);
    }
    add_copy(cells, arg == end ? BDI_MOVE_COPY : BDI_MOVE_OPEN, offset, arg - offset);
    if (arg == end) {
        return;
    }
    for (; arg < end; arg = after(cells, arg)) {
        add_argument(cells, arg, depth + 1);
    }
    add_move(cells, BDI_MOVE_CLOSE, 0);
}

uint32_t wt_bdi_call_recipe(wt_builder *cells, uint32_t offset) {
    wt_term call = cells->status == WITS_OK ? part_at(cells, offset) : wt_nil();
    uint32_t start = cells->count;
    if (wt_is(call, WT_ATOM)) {
        add_copy(cells, BDI_MOVE_COPY, offset, wt_size(call));
    } else if (wt_is(call, WT_COMPOUND) && !bdi_is_quoted(call) && wt_size(call) <= LARGEST_TERM) {
        add_compound(cells, offset, 0);
    } else {
        return 0;
    }
    add_move(cells, BDI_MOVE_END, 0);
    return start;
}

uint32_t wt_bdi_relation_recipe(wt_builder *cells, uint32_t offset) {
    if (cells->status != WITS_OK) {
        return 0;
    }
    uint32_t start = cells->count;
    uint32_t left = after(cells, offset + 1);
    uint32_t right = after(cells, left);
    if (!is_sum(part_at(cells, left), 0) || !is_sum(part_at(cells, right), 0)) {
        return 0;
    }
    add_sum(cells, left);
    add_sum(cells, right);
    return start;
}
