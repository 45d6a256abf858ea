// A clause from its term, and the instructions that it is made of.
#include "engines/bdi/builtins.h"
#include "engines/bdi/compiler.h"

enum {
    HEADER_CELLS = sizeof(bdi_clause) / sizeof(wt_cell),
    INSTRUCTION_CELLS = sizeof(bdi_instruction) / sizeof(wt_cell),
    DEEPEST = 400
};

_Static_assert(sizeof(bdi_clause) == offsetof(bdi_clause, code), "code follows the header");

static const char *const event_texts[] = {"+", "-", "+!", "-!", "+?", "-?", "^!"};

const char *wt_bdi_event_text(bdi_event event) {
    return (size_t)event < WT_COUNT(event_texts) ? event_texts[event] : "";
}

wt_term wt_bdi_split_trigger(wt_term term, bdi_event *event) {
    bool is_trigger = bdi_is(term, BDI_TRIGGER, 2);
    if (!is_trigger) {
        wt_term steps = bdi_is(term, BDI_BODY, 1) ? wt_arg(term, 0) : wt_nil();
        term =
            wt_is(steps, WT_CONS) && wt_is(wt_rest(steps), WT_EMPTY) ? wt_first(steps) : wt_nil();
    }
    for (size_t i = 0; (is_trigger || bdi_is(term, BDI_STEP, 2)) && i < WT_COUNT(event_texts);
         i++) {
        if (wt_is_named(wt_arg(term, 0), event_texts[i])) {
            *event = (bdi_event)i;
            return wt_arg(term, 1);
        }
    }
    return NULL;
}

static bdi_instruction *instruction_at(const bdi_compiler *to, uint32_t index) {
    return to->out->status == WITS_OK ? &((bdi_clause *)to->out->cells)->code[index] : NULL;
}

uint32_t wt_bdi_emit_op(bdi_compiler *to, bdi_op op, uint32_t detail, uint32_t operand) {
    if (wt_build_cells(to->out, INSTRUCTION_CELLS) && to->out->status == WITS_OK) {
        *instruction_at(to, to->count) = (bdi_instruction){
            .op = (uint8_t)op, .detail = (uint16_t)detail, .operand = operand, .node = WITS_NONE};
    }
    return to->count++;
}

void wt_bdi_aim(bdi_compiler *to, uint32_t instruction, uint32_t target) {
    if (instruction_at(to, instruction)) {
        instruction_at(to, instruction)->target = target;
    }
}

uint32_t wt_bdi_add_node(bdi_compiler *to, const char *kind, wt_term term) {
    const bdi_places *places = to->source->places;
    bdi_instruction *last = instruction_at(to, to->count - 1);
    if (!places || !last) {
        return WITS_NONE;
    }
    last->node = places->add_node(places->context, to->node, kind, term,
                                  places->spans[bdi_offset(to, term)]);
    return last->node;
}

bool wt_bdi_can_enter(bdi_compiler *to, wt_term term) {
    if (to->depth > DEEPEST && !to->offender) {
        to->offender = term;
    }
    return !to->offender && to->out->status == WITS_OK && to->cells->status == WITS_OK;
}

uint32_t wt_bdi_hidden_variable(bdi_compiler *to) {
    uint32_t offset = to->cells->count;
    wt_build_cell(to->cells, WT_CELL(WT_VARIABLE, to->variable_count++, 1));
    return offset;
}

// The sum that a variable is to equal, or the difference that decides a comparison.
static uint32_t prepare_relation(wt_builder *cells, bdi_op op, uint32_t operand) {
    wt_term first = cells->status == WITS_OK ? wt_first_arg(cells->cells + operand) : NULL;
    if (!first || (op == BDI_OP_UNIFY &&
                   !(wt_is(first, WT_VARIABLE) && bdi_arithmetic_of(wt_after(first))))) {
        return 0;
    }
    uint32_t start = cells->count;
    uint32_t left = (uint32_t)(first - cells->cells);
    uint32_t right = left + wt_size(first);
    bool written = op == BDI_OP_UNIFY ? wt_bdi_write_sum(cells, right)
                                      : wt_bdi_write_difference(cells, left, right);
    return written ? start : 0;
}

// What spares the instruction a look at its operand when it runs.
static uint32_t prepare_operand(bdi_compiler *to, bdi_op op, wt_term term, uint32_t operand) {
    if (op == BDI_OP_LITERAL && !wt_bdi_computes(term)) {
        return term == wt_bare(term) ? bdi_predicate(term) : 0;
    }
    return op == BDI_OP_UNIFY || op == BDI_OP_COMPARE ? prepare_relation(to->cells, op, operand)
                                                      : wt_bdi_write_recipe(to->cells, operand);
}

uint32_t wt_bdi_emit_term(bdi_compiler *to, bdi_op op, uint32_t detail, wt_term term) {
    uint32_t operand = wt_bdi_hoist(to, term);
    uint32_t index = wt_bdi_emit_op(to, op, detail, operand);
    if (instruction_at(to, index)) {
        instruction_at(to, index)->computes = wt_bdi_computes(term);
        instruction_at(to, index)->target = prepare_operand(to, op, term, operand);
    }
    return index;
}

void wt_bdi_emit_computed(bdi_compiler *to, bdi_op op, uint32_t operand) {
    bdi_instruction *instruction = instruction_at(to, wt_bdi_emit_op(to, op, 0, operand));
    if (instruction) {
        instruction->computes = true;
    }
}

static bool has_annotation(wt_term literal, const char *name) {
    wt_term at = wt_is(literal, WT_ANNOTATED) ? literal + 1 : wt_nil();
    while (wt_is(at, WT_CONS) && !wt_is_named(wt_first(at), name)) {
        at = wt_rest(at);
    }
    return wt_is(at, WT_CONS);
}

static void compile_plan(bdi_compiler *to, wt_term plan, bdi_clause *clause) {
    bdi_event event = BDI_ADDED;
    wt_term head = wt_bdi_split_trigger(wt_arg(plan, BDI_PLAN_TRIGGER), &event);
    if (!head || !bdi_can_be_head(head)) {
        to->offender = wt_arg(plan, BDI_PLAN_TRIGGER);
        return;
    }
    clause->event = (uint8_t)event;
    clause->head = wt_bdi_hoist_head(to, head);
    clause->label = to->cells->count;
    wt_build_term(to->cells, to->source->label);
    clause->atomic = has_annotation(to->source->label, "atomic");
    clause->has_subplans = wt_is(wt_arg(plan, BDI_PLAN_SUBPLANS), WT_CONS);
    wt_bdi_compile_formula(to, wt_arg(plan, BDI_PLAN_CONTEXT));
    wt_bdi_emit_op(to, BDI_OP_APPLY, 0, WITS_NONE);
    wt_bdi_compile_body(to, wt_arg(plan, BDI_PLAN_BODY));
    wt_bdi_emit_op(to, BDI_OP_END, 0, WITS_NONE);
    if (!wt_is(wt_arg(plan, BDI_PLAN_CONDITION), WT_NIL)) {
        clause->condition = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
        wt_bdi_compile_formula(to, wt_arg(plan, BDI_PLAN_CONDITION));
        wt_bdi_emit_op(to, BDI_OP_VERDICT, true, WITS_NONE);
        wt_bdi_aim(to, clause->condition, wt_bdi_emit_op(to, BDI_OP_VERDICT, false, WITS_NONE));
    }
}

// Arithmetic in a head is worked out after the body: `p(X * 2) :- q(X)` is `p(H) :- q(X) & H = X *
// 2`.
static void defer_head_arithmetic(bdi_compiler *to, wt_term head, bdi_clause *clause) {
    uint32_t first = to->variable_count;
    wt_term bare = wt_bare(head);
    clause->head = to->cells->count;
    for (wt_term at = head; at < bare; at = wt_is(at, WT_NEGATED) ? at + 1 : wt_after(at + 1)) {
        wt_build_branch(to->cells, wt_tag_of(at));
        if (!wt_is(at, WT_NEGATED)) {
            wt_build_term(to->cells, at + 1);
        }
    }
    uint32_t mark = wt_build_branch(to->cells, WT_COMPOUND);
    for (wt_term part = bare + 1; part < wt_after(bare); part = wt_after(part)) {
        if (part > bare + 1 && wt_bdi_computes(part)) {
            wt_bdi_hidden_variable(to);
        } else {
            wt_build_term(to->cells, part);
        }
    }
    wt_build_end(to->cells, mark);
    for (wt_term at = head; at < bare; at = wt_is(at, WT_NEGATED) ? at + 1 : wt_after(at + 1)) {
        wt_build_end(to->cells, clause->head + (uint32_t)(at - head));
    }
    for (wt_term arg = wt_first_arg(bare); arg < wt_after(bare); arg = wt_after(arg)) {
        if (wt_bdi_computes(arg)) {
            uint32_t equation = wt_build_compound(to->cells, "=");
            wt_build_cell(to->cells, WT_CELL(WT_VARIABLE, first++, 1));
            wt_build_term(to->cells, arg);
            wt_build_end(to->cells, equation);
            wt_bdi_emit_computed(to, BDI_OP_UNIFY, equation);
        }
    }
}

static void compile_rule(bdi_compiler *to, wt_term rule, bdi_clause *clause) {
    wt_term head = wt_arg(rule, 0);
    if (!wt_is_literal(head)) {
        to->offender = head;
        return;
    }
    clause->event = BDI_QUERY;
    bool computes = wt_arity(wt_bare(head)) > 0 && wt_bdi_computes(wt_bare(head));
    clause->head = computes ? 0 : wt_bdi_hoist_head(to, head);
    wt_bdi_compile_formula(to, wt_arg(rule, 1));
    if (computes) {
        defer_head_arithmetic(to, head, clause);
    }
    wt_bdi_emit_op(to, BDI_OP_PROCEED, 0, WITS_NONE);
}

static void compile_inline(bdi_compiler *to, wt_term term, bdi_clause *clause) {
    clause->event = BDI_INLINE;
    if (bdi_is(term, BDI_BODY, 1)) {
        wt_bdi_compile_body(to, term);
        wt_bdi_emit_op(to, BDI_OP_END, 0, WITS_NONE);
    } else {
        wt_bdi_compile_formula(to, term);
        wt_bdi_emit_op(to, BDI_OP_PROCEED, 0, WITS_NONE);
    }
}

bool wt_bdi_compile(const bdi_source *source, wt_builder *out, wt_builder *cells,
                    wt_term *offender) {
    wt_term term = source->term;
    bdi_compiler to = {.source = source,
                       .out = out,
                       .cells = cells,
                       .variable_count = wt_variable_count(term),
                       .node = source->places ? source->places->node : WITS_NONE};
    bdi_clause clause = {.parent = WITS_NONE, .node = to.node, .label = WITS_NONE};
    wt_builder_clear(out);
    wt_builder_clear(cells);
    wt_build_cells(out, HEADER_CELLS);
    wt_build_term(cells, term);
    if (source->is_inline) {
        compile_inline(&to, term, &clause);
    } else if (bdi_is(term, BDI_PLAN, BDI_PLAN_ARITY)) {
        compile_plan(&to, term, &clause);
    } else if (bdi_is(term, BDI_RULE, 2)) {
        compile_rule(&to, term, &clause);
    } else {
        to.offender = term;
    }
    wt_cell *copy = wt_build_cells(out, cells->count);
    out->status = out->status == WITS_OK ? cells->status : out->status;
    *offender = to.offender;
    if (to.offender || !copy || out->status != WITS_OK) {
        return false;
    }
    memcpy(copy, cells->cells, cells->count * sizeof *copy);
    clause.key = source->is_inline ? 0 : bdi_key((bdi_event)clause.event, copy + clause.head);
    clause.first_argument = bdi_first_argument(wt_unannotated(copy + clause.head));
    clause.size = out->count * (uint32_t)sizeof(wt_cell);
    clause.variable_count = to.variable_count;
    clause.code_count = to.count;
    memcpy(out->cells, &clause, sizeof clause);
    return true;
}
