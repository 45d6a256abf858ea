// Setting the fields of a domain's or a problem's parts.
#include "base/text.h"
#include "planner/edit/tasks.h"

static bool check_name(wt_step *step, const char *name) {
    if (!wt_pddl_is_name(name)) {
        wt_refuse(step, "bad-name",
                  "'%.80s' cannot be a name; use one word without brackets, such as 'pick-up'",
                  step->value);
    }
    return !step->refusal_code;
}

static bool is_taken(const wt_step *step, const char *name) {
    const wt_document *document = step->document;
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *other = document->items.items[i];
        if (other != step->item && other->kind == step->item->kind &&
            other->parent == step->item->parent &&
            wt_text_is_any_case(name, strlen(name), other->part.label)) {
            return true;
        }
    }
    return false;
}

// Whether a `forall` or an `exists` in the parameter's action has a variable of that name.
static bool is_quantified(const wt_step *step, const char *name) {
    wt_document *document = step->document;
    const wt_sexpr *scope = step->item->parent->subject;
    wt_item renamed = *step->item;
    renamed.part.label = name;
    for (const wt_sexpr *at = scope; (at = wt_pddl_next_mention(document, &renamed, scope, at));) {
        const wt_sexpr *word = wt_pddl_before(at->parent);
        if (wt_pddl_spells(document, word, "forall") || wt_pddl_spells(document, word, "exists")) {
            return true;
        }
    }
    return false;
}

static void rename_part(wt_step *step) {
    wt_document *document = step->document;
    const wt_item *item = step->item;
    bool is_variable = pddl_part_of(item->kind) == PDDL_PARAMETER;
    const char *bare = step->value + (is_variable && step->value[0] == '?');
    const char *name = step->expected = wt_format(document, "%s%s", is_variable ? "?" : "", bare);
    if (!check_name(step, bare)) {
        return;
    }
    if (is_taken(step, name)) {
        wt_refuse(step, "repeated-name", "another %s is called '%s' already", item->part.kind,
                  name);
    } else if (is_variable && is_quantified(step, name)) {
        wt_refuse(step, "repeated-name",
                  "a 'forall' or an 'exists' in this action has '%s' already", name);
    } else if (item->parent) {
        const wt_sexpr *scope = item->parent->subject;
        for (const wt_sexpr *at = scope; (at = wt_pddl_next_mention(document, item, scope, at));) {
            wt_splice(step, at->span, name);
        }
    } else {
        wt_splice(step, wt_find_field(item, "name")->span, name);
    }
}

// So that names of one type read `a b - t`, and not `a - t b - t`.
static void join_names_before(wt_step *step) {
    const wt_sexpr *type = wt_pddl_before(step->item->subject);
    const wt_sexpr *dash = wt_pddl_before(type);
    if (dash && dash->kind == WT_PDDL_DASH && wt_pddl_spells(step->document, type, step->value) &&
        !wt_starts_line(step->document, step->item->part.span.begin)) {
        wt_remove(step, (wits_span){dash->span.begin, type->span.end});
    }
}

// Neighbours that share its type keep it: `a b c - t` becomes `a - t b - u c - t`.
static void set_type(wt_step *step) {
    wt_document *document = step->document;
    const wt_sexpr *name = step->item->subject;
    const wt_sexpr *type = wt_pddl_type_of(name);
    const wt_sexpr *before = wt_pddl_sharer_before(step->item);
    if (step->value[0] != '(' && !check_name(step, step->value)) {
        return;
    }
    if (before) {
        wt_insert(step, before->span.end,
                  wt_format(document, " - %s", wt_find_field(step->item, "type")->value));
    }
    join_names_before(step);
    if (type && !wt_pddl_sharer_after(step->item)) {
        wt_replace(step, type->span, step->value);
    } else {
        wt_insert(step, name->span.end, wt_format(document, " - %s", step->value));
    }
}

static void set_negated(wt_step *step) {
    const wt_sexpr *formula = step->item->subject;
    const wt_sexpr *atom = wt_pddl_atom_of(step->document, formula);
    if (atom == formula) {
        wt_insert(step, formula->span.begin, WT_FOCUS "(not ");
        wt_insert(step, formula->span.end, ")");
    } else {
        wt_replace(
            step, formula->span,
            wt_format(step->document, WT_FOCUS "%s", wt_text_at(step->document, atom->span)));
    }
}

static void set_arguments(wt_step *step) {
    wits_span span = wt_find_field(step->item, "arguments")->span;
    const wt_sexpr *predicate = wt_pddl_atom_of(step->document, step->item->subject)->first;
    span.begin = predicate->span.end;
    wt_replace(step, span,
               wt_format(step->document, "%s%s", step->value[0] ? " " : "", step->value));
}

void wt_pddl_set(wt_step *step) {
    wits_span span = wt_find_field(step->item, step->field->name)->span;
    if (wt_is_setting(step, "name")) {
        rename_part(step);
    } else if (wt_is_setting(step, "type")) {
        set_type(step);
    } else if (wt_is_setting(step, "negated")) {
        set_negated(step);
    } else if (wt_is_setting(step, "arguments")) {
        set_arguments(step);
    } else if (!wt_is_setting(step, "formula")) {
        if (check_name(step, step->value)) {
            wt_replace(step, span, step->value);
        }
    } else if (step->value[0] == '(') {
        wt_replace(step, span, wt_format(step->document, WT_FOCUS "%s", step->value));
    } else {
        wt_refuse(step, "bad-value", "a formula stands in brackets, as in (at ?place)");
    }
}
