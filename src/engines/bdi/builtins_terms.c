// The internal actions that classify terms, take them apart and annotate them.
#include "engines/bdi/builtins.h"
#include "engines/bdi/sequence.h"

// Arithmetic that waits for a variable counts too.
static bool is_number(wt_term term) {
    return wt_is_number(term) || bdi_arithmetic_of(term) != BDI_NOT_ARITHMETIC;
}

static bool is_string(wt_term term) {
    return wt_is(term, WT_STRING);
}

static bool is_atom(wt_term term) {
    term = wt_is(term, WT_NAMESPACED) ? wt_after(term + 1) : term;
    return wt_is(term, WT_ATOM) || wt_is(term, WT_BOOLEAN);
}

static bool is_literal(wt_term term) {
    return is_atom(term) || (wt_is_literal(term) && !is_number(term));
}

static bool is_structure(wt_term term) {
    return is_literal(term) || bdi_is_list(term);
}

static bool has_parts(wt_term term) {
    return is_structure(term) && !is_atom(term);
}

static bool is_body(wt_term term) {
    return bdi_is(term, BDI_BODY, 1);
}

static bool is_rule(wt_term term) {
    return bdi_is(term, BDI_RULE, 2);
}

static bool is_free(wt_term term) {
    return wt_is(wt_bare(term), WT_VARIABLE);
}

static bool is_ground(wt_term term) {
    wt_term at = term;
    while (at < wt_after(term) && !wt_is(at, WT_VARIABLE)) {
        at = wt_descend(at);
    }
    return at == wt_after(term);
}

static bdi_flow atom(const bdi_call *call) {
    return bdi_flow_if(is_atom(bdi_arg(call, 0)));
}

static bdi_flow number(const bdi_call *call) {
    return bdi_flow_if(is_number(bdi_arg(call, 0)));
}

static bdi_flow string(const bdi_call *call) {
    return bdi_flow_if(is_string(bdi_arg(call, 0)));
}

static bdi_flow list(const bdi_call *call) {
    return bdi_flow_if(bdi_is_list(bdi_arg(call, 0)));
}

static bdi_flow literal(const bdi_call *call) {
    return bdi_flow_if(is_literal(bdi_arg(call, 0)));
}

static bdi_flow structure(const bdi_call *call) {
    return bdi_flow_if(is_structure(bdi_arg(call, 0)));
}

static bdi_flow ground(const bdi_call *call) {
    return bdi_flow_if(is_ground(bdi_arg(call, 0)));
}

static bdi_flow type(const bdi_call *call) {
    static const struct {
        const char *name;
        bool (*holds)(wt_term term);
    } types[] = {
        {"number", is_number}, {"string", is_string},    {"atom", is_atom}, {"literal", is_literal},
        {"list", bdi_is_list}, {"structure", has_parts}, {"plan", is_body}, {"rule", is_rule},
        {"ground", is_ground}, {"free", is_free},
    };
    if (bdi_class_of(bdi_arg(call, 0))) {
        wt_build_item(call->out);
        wt_build_atom(call->out, bdi_class_name(bdi_class_of(bdi_arg(call, 0))));
    }
    for (size_t i = 0; i < WT_COUNT(types); i++) {
        if (types[i].holds(bdi_arg(call, 0))) {
            wt_build_item(call->out);
            wt_build_atom(call->out, types[i].name);
        }
    }
    wt_build_end_list(call->out, 0);
    return wt_bdi_offer(call, bdi_arg(call, 1));
}

static bdi_flow internal_action(const bdi_call *call) {
    wt_term term = wt_bare(bdi_arg(call, 0));
    if (!wt_is_literal(term) || !bdi_is_dotted(wt_name(term))) {
        return BDI_FAIL;
    }
    const char *name = wt_text_of(wt_name(term));
    return bdi_flow_if(wt_bdi_builtin_named(name) ||
                       wt_bdi_find_word(call->m->program, true, name) ||
                       wt_bdi_find_word(call->m->program, false, name));
}

typedef void (*literal_change)(const bdi_call *call, wt_term literal);

// The term was built, so it is nested no deeper than WT_DEEPEST_TERM.
static void change_literals(const bdi_call *call, wt_term term, literal_change change) {
    uint32_t mark = call->out->count;
    for (; wt_is(term, WT_CONS); term = wt_rest(term)) {
        wt_build_item(call->out);
        change_literals(call, wt_first(term), change);
    }
    if (call->out->count > call->m->heap->cap / sizeof(wt_cell)) {
        call->out->status = WITS_ERROR_LIMIT;
    } else if (wt_is_literal(term) && !is_number(term) && !bdi_is_quoted(term)) {
        change(call, term);
    } else {
        wt_build_term(call->out, term);
    }
    wt_build_end_tail(call->out, mark);
}

static bdi_flow answer_changed(const bdi_call *call, literal_change change) {
    change_literals(call, bdi_arg(call, 0), change);
    return wt_bdi_answer_built(call, call->count - 1);
}

static void with_annotation(const bdi_call *call, wt_term literal) {
    uint32_t mark = call->out->count;
    wt_build_term(call->out, literal);
    wt_bdi_annotate(call->out, mark, bdi_arg(call, 1), call->m->program->jason1);
}

static void with_source(const bdi_call *call, wt_term literal) {
    wt_bdi_build_with_source(call->m, literal, bdi_arg(call, 1), call->out);
}

static void without_sources(const bdi_call *call, wt_term literal) {
    wt_builder *out = call->out;
    uint32_t mark = wt_build_branch(out, WT_ANNOTATED);
    for (wt_term at = bdi_annotations(literal); wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (!bdi_is_source(wt_first(at))) {
            wt_build_item(out);
            wt_build_term(out, wt_first(at));
        }
    }
    if (out->count <= mark + 1) {
        out->count = mark;
        wt_build_term(out, wt_unannotated(literal));
        return;
    }
    wt_build_end_list(out, mark + 1);
    wt_build_term(out, wt_unannotated(literal));
    wt_build_end(out, mark);
}

static bdi_flow add_annot(const bdi_call *call) {
    return answer_changed(call, with_annotation);
}

static bdi_flow add_nested_source(const bdi_call *call) {
    return answer_changed(call, with_source);
}

static bdi_flow remove_source_annot(const bdi_call *call) {
    return answer_changed(call, without_sources);
}

static bdi_flow copy_term(const bdi_call *call) {
    wt_build_term(call->out, bdi_arg(call, 0));
    return wt_bdi_freshen(call->m, call->out, 0) ? wt_bdi_answer_built(call, 1) : BDI_FAIL;
}

// A list of three items has no namespace.
static bdi_flow take_apart(const bdi_call *call, wt_term term) {
    wt_builder *out = call->out;
    wt_term plain = wt_unannotated(term);
    wt_term bare = wt_bare(term);
    wt_term parts = bdi_arg(call, 1);
    bool spaced = wt_is(plain, WT_NAMESPACED);
    if (!call->m->program->jason1 &&
        !(wt_list_length(parts) == 3 && wt_is(wt_bdi_list_end(parts), WT_EMPTY))) {
        wt_build_item(out);
        spaced ? wt_build_term(out, plain + 1) : wt_build_atom(out, "default");
    }
    wt_build_item(out);
    uint32_t mark = out->count;
    wt_build_term(out, wt_name(bare));
    if (wt_is(spaced ? wt_after(plain + 1) : plain, WT_NEGATED)) {
        wt_bdi_negate(out, mark);
    }
    wt_build_item(out);
    mark = out->count;
    for (wt_term arg = wt_first_arg(bare); arg < wt_after(bare); arg = wt_after(arg)) {
        wt_build_item(out);
        wt_build_term(out, arg);
    }
    wt_build_end_list(out, mark);
    wt_build_item(out);
    plain == term ? wt_build_end_list(out, out->count) : wt_build_term(out, term + 1);
    wt_build_end_list(out, 0);
    return wt_bdi_answer_built(call, 1);
}

// The name is a literal or a string, either of which may be negated.
static void build_predicate(wt_term name, wt_term args, wt_builder *out) {
    wt_term text = wt_name(wt_bare(name));
    uint32_t tilde = is_string(text) && wt_text_of(text)[0] == '~';
    uint32_t mark = wt_build_branch(out, WT_COMPOUND);
    wt_build_text(out, WT_ATOM, wt_text_of(text) + tilde, wt_length_of(text) - tilde);
    for (; wt_is(args, WT_CONS); args = wt_rest(args)) {
        wt_build_term(out, wt_first(args));
    }
    wt_build_end(out, mark);
    if (tilde || wt_is(name, WT_NEGATED)) {
        wt_bdi_negate(out, mark);
    }
}

static bdi_flow put_together(const bdi_call *call, wt_term list) {
    wt_builder *out = call->out;
    wt_cell none[] = {WT_CELL(WT_EMPTY, 0, 1)};
    wt_term parts[] = {NULL, wt_nil(), none, none};
    uint32_t count = wt_list_length(list);
    for (uint32_t i = count < 4; count <= 4 && wt_is(list, WT_CONS); i++, list = wt_rest(list)) {
        parts[i] = wt_first(list);
    }
    if (wt_is(parts[1], WT_BOOLEAN) && wt_is(parts[2], WT_EMPTY)) {
        return wt_bdi_answer(call, 0, parts[1]);
    }
    if (!(wt_is_literal(parts[1]) || is_string(parts[1])) || !bdi_is_list(parts[2]) ||
        !bdi_is_list(parts[3]) || (parts[0] && !wt_is(parts[0], WT_ATOM))) {
        return wt_bdi_wrong_argument(call, 1, "a list such as [name, [arguments], [annotations]]");
    }
    bool annotated = wt_is(parts[3], WT_CONS);
    if (annotated) {
        wt_build_branch(out, WT_ANNOTATED);
        wt_bdi_build_sorted(call->m, parts[3], true, out);
    }
    uint32_t mark = out->count;
    build_predicate(parts[1], parts[2], out);
    if (parts[0]) {
        wt_bdi_put_in_namespace(out, mark, parts[0]);
    }
    if (annotated) {
        wt_build_end(out, 0);
    }
    return wt_bdi_answer_built(call, 0);
}

// A plan goes with [Label, Trigger, Context, Body].
static bdi_flow plan_and_list(const bdi_call *call, wt_term plan, wt_term list) {
    wt_builder *out = call->out;
    if (!is_free(plan)) {
        for (uint32_t i = 0; i < BDI_PLAN_CONDITION; i++) {
            wt_build_item(out);
            wt_build_term(out, wt_arg(plan, i));
        }
        wt_build_end_list(out, 0);
        return wt_bdi_answer_built(call, 1);
    }
    wt_build_compound(out, BDI_PLAN);
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        wt_build_term(out, wt_first(list));
    }
    wt_build_term(out, wt_nil());
    wt_build_end_list(out, out->count);
    wt_build_end(out, 0);
    return wt_bdi_answer_built(call, 0);
}

static bdi_flow literal_and_list(const bdi_call *call) {
    wt_term term = bdi_arg(call, 0);
    wt_term list = bdi_arg(call, 1);
    bdi_event event = BDI_ADDED;
    if (is_free(term) ? wt_list_length(list) == BDI_PLAN_CONDITION &&
                            wt_bdi_split_trigger(wt_first(wt_rest(list)), &event)
                      : bdi_is(term, BDI_PLAN, BDI_PLAN_ARITY)) {
        return plan_and_list(call, term, list);
    }
    if (is_free(term)) {
        return put_together(call, bdi_arg(call, 1));
    }
    return is_literal(term) ? take_apart(call, term) : wt_bdi_wrong_argument(call, 0, "a literal");
}

const bdi_builtin wt_bdi_term_builtins[] = {
    {"=..", literal_and_list, 2, 2},
    {".atom", atom, 1, 1},
    {".number", number, 1, 1},
    {".string", string, 1, 1},
    {".list", list, 1, 1},
    {".literal", literal, 1, 1},
    {".structure", structure, 1, 1},
    {".ground", ground, 1, 1},
    {".type", type, 2, 2},
    {".internal_action", internal_action, 1, 1},
    {".add_annot", add_annot, 3, 3},
    {".add_nested_source", add_nested_source, 3, 3},
    {".remove_source_annot", remove_source_annot, 2, 2},
    {".copy_term", copy_term, 2, 2},
    {".rename_apart", copy_term, 2, 2},
    {NULL, NULL, 0, 0},
};
