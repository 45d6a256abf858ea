// A domain or a problem as parts. What a form could not show is one part, with its text as a field.
#include "planner/edit/tasks.h"

static void show_token(wt_document *document, wt_item *item, const char *field,
                       const wt_sexpr *token) {
    wt_show_field(document, item, field, wt_text_at(document, token->span), token->span);
}

static wt_item *add_part(wt_document *document, const wt_item *parent, pddl_part part,
                         const wt_sexpr *subject, const char *label) {
    const wt_kind *kind = pddl_kind(part);
    wt_item *item =
        wt_add_item(document, parent, kind, wt_format(document, "%s:%s", kind->name, label), label,
                    subject->span);
    item->subject = subject;
    item->part.is_removable = true;
    return item;
}

static wt_item *add_named(wt_document *document, const wt_item *parent, pddl_part part,
                          const wt_sexpr *subject, const wt_sexpr *name) {
    wt_item *item = add_part(document, parent, part, subject, wt_text_at(document, name->span));
    show_token(document, item, "name", name);
    return item;
}

static void allow_reordering(wt_document *document, wt_item *item) {
    item->part.is_movable = true;
    item->part.beside = wt_words(document, item->kind->name);
}

// Whether all from `token` on are names of that kind, with a type after each dash.
static bool is_typed_list(const wt_sexpr *token, int kind) {
    for (bool has_names = false; token; token = token->next) {
        if (token->kind == WT_PDDL_DASH && has_names && token->next &&
            (token->next->kind == WT_PDDL_NAME || token->next->kind == WT_SEXPR_LIST)) {
            token = token->next;
            has_names = false;
        } else if (token->kind == kind) {
            has_names = true;
        } else {
            return false;
        }
    }
    return true;
}

static void add_typed_names(wt_document *document, const wt_item *parent, pddl_part part,
                            const wt_sexpr *token) {
    for (const wt_sexpr *type = wt_pddl_type_of(token); token; token = token->next) {
        if (token->kind == WT_PDDL_DASH) {
            token = token->next;
            type = wt_pddl_type_of(token);
            continue;
        }
        wt_item *item = add_named(document, parent, part, token, token);
        if (type) {
            show_token(document, item, "type", type);
        } else {
            wt_show_field(document, item, "type", "object", (wits_span){0, 0});
        }
    }
}

// The words from `token` on, with one space between each two.
static const char *words_from(wt_document *document, const wt_sexpr *token) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (; token; token = token->next) {
        wt_buffer_printf(&out, "%s%s", wt_text_at(document, token->span), token->next ? " " : "");
    }
    return wt_keep_buffer(document, &out);
}

static wt_item *add_formula(wt_document *document, const wt_item *parent, pddl_part part,
                            const wt_sexpr *formula) {
    const wt_sexpr *atom = wt_pddl_atom_of(document, formula);
    atom = part == PDDL_FACT && atom != formula ? NULL : atom;
    const char *label = atom ? wt_format(document, "%s%s", atom == formula ? "" : "not ",
                                         words_from(document, atom->first))
                        : formula->first && formula->first->kind != WT_SEXPR_LIST
                            ? wt_text_at(document, formula->first->span)
                            : "formula";
    wt_item *item = add_part(document, parent, part, formula, label);
    show_token(document, item, "formula", formula);
    if (atom) {
        const wt_sexpr *first = atom->first->next;
        wits_span arguments = {first ? first->span.begin : atom->first->span.end,
                               wt_pddl_last_of(atom)->span.end};
        show_token(document, item, "predicate", atom->first);
        wt_show_field(document, item, "arguments", words_from(document, first), arguments);
        wt_show_flag(document, item, "negated", atom != formula);
    }
    return item;
}

static void add_formulas(wt_document *document, const wt_item *parent, pddl_part part,
                         const wt_sexpr *token) {
    for (; token; token = token->next) {
        allow_reordering(document, add_formula(document, parent, part, token));
    }
}

static void add_conjuncts(wt_document *document, const wt_item *parent, pddl_part part,
                          const wt_sexpr *formula) {
    if (!formula || !formula->first) {
        return;
    }
    if (wt_pddl_opens_with(document, formula, "and")) {
        add_formulas(document, parent, part, formula->first->next);
    } else {
        add_formula(document, parent, part, formula);
    }
}

static bool is_predicate(const wt_sexpr *list) {
    return list->first && list->first->kind == WT_PDDL_NAME &&
           is_typed_list(list->first->next, WT_PDDL_VARIABLE);
}

static bool add_predicates(wt_document *document, const wt_item *root, const wt_sexpr *first) {
    for (const wt_sexpr *list = first; list; list = list->next) {
        if (!is_predicate(list)) {
            return false;
        }
    }
    for (const wt_sexpr *list = first; list; list = list->next) {
        wt_item *item = add_named(document, root, PDDL_PREDICATE, list, list->first);
        item->part.into = wt_words(document, "parameter");
        allow_reordering(document, item);
        add_typed_names(document, item, PDDL_PARAMETER, list->first->next);
    }
    return true;
}

static bool add_action(wt_document *document, const wt_item *root, const wt_sexpr *list) {
    const wt_sexpr *name = list->first->next;
    if (!name || name->kind != WT_PDDL_NAME) {
        return false;
    }
    for (const wt_sexpr *key = name->next; key; key = key->next->next) {
        if (key->kind != WT_PDDL_KEYWORD || !key->next || key->next->kind != WT_SEXPR_LIST) {
            return false;
        }
    }
    const wt_sexpr *parameters = wt_pddl_value_of(document, list, ":parameters");
    if (parameters && !is_typed_list(parameters->first, WT_PDDL_VARIABLE)) {
        return false;
    }
    wt_item *item = add_named(document, root, PDDL_ACTION, list, name);
    item->part.into = wt_words(document, "parameter precondition effect");
    allow_reordering(document, item);
    add_typed_names(document, item, PDDL_PARAMETER, parameters ? parameters->first : NULL);
    add_conjuncts(document, item, PDDL_PRECONDITION,
                  wt_pddl_value_of(document, list, ":precondition"));
    add_conjuncts(document, item, PDDL_EFFECT, wt_pddl_value_of(document, list, ":effect"));
    return true;
}

// Returns false if the section is not in the shape that such parts have.
static bool add_parts_of(wt_document *document, const wt_item *root, pddl_part part,
                         const wt_sexpr *section) {
    const wt_sexpr *first = section->first->next;
    switch (part) {
    case PDDL_PREDICATE:
        return add_predicates(document, root, first);
    case PDDL_ACTION:
        return add_action(document, root, section);
    case PDDL_FACT:
        add_formulas(document, root, part, first);
        return true;
    case PDDL_GOAL:
        if (first && (first->next || first->kind != WT_SEXPR_LIST)) {
            return false;
        }
        add_conjuncts(document, root, part, first);
        return true;
    default:
        if (!is_typed_list(first, WT_PDDL_NAME)) {
            return false;
        }
        add_typed_names(document, root, part, first);
        return true;
    }
}

static void add_section(wt_document *document, wt_item *root, const wt_sexpr *section) {
    for (const wt_kind *kind = wt_pddl_language.kinds; kind->name; kind++) {
        if (wt_is_among(root->part.into, kind->name) &&
            wt_pddl_opens_with(document, section, kind->spelling) &&
            add_parts_of(document, root, pddl_part_of(kind), section)) {
            return;
        }
    }
    if (document->variant == PDDL_VARIANT_PROBLEM && section->count == 2 &&
        wt_pddl_opens_with(document, section, ":domain") && !wt_find_field(root, "domain")) {
        show_token(document, root, "domain", section->first->next);
        return;
    }
    bool has_keyword = section->first && section->first->kind == WT_PDDL_KEYWORD;
    wt_item *item = add_part(document, root, PDDL_SECTION, section,
                             has_keyword ? wt_text_at(document, section->first->span) + 1 : "text");
    show_token(document, item, "formula", section);
}

// PDDL has no strings, so each semicolon starts a comment.
static void find_comments(wt_document *document) {
    for (uint32_t at = 0; at < document->source.length; at++) {
        if (document->source.text[at] == ';') {
            uint32_t end = wt_line_end(document, at);
            wt_add_prose(document, (wits_span){at, wt_skip_back(document, end)}, true);
            at = end;
        }
    }
}

void wt_pddl_outline(wt_document *document) {
    wt_sexpr_syntax syntax = wt_pddl_syntax();
    const wt_sexpr *file = wt_sexpr_read(&document->reporter, &syntax, &document->region);
    const wt_sexpr *whole = file && file->count == 1 ? file->first : NULL;
    const wt_sexpr *title =
        whole && wt_pddl_opens_with(document, whole, "define") ? whole->first->next : NULL;
    bool is_problem = file ? wt_pddl_opens_with(document, title, "problem")
                           : strstr(document->source.text, "(problem") != NULL;
    document->dialect = is_problem ? "problem" : "domain";
    document->variant = is_problem ? PDDL_VARIANT_PROBLEM : PDDL_VARIANT_DOMAIN;
    if (!title || !wt_pddl_opens_with(document, title, document->dialect) || title->count != 2) {
        return;
    }
    document->tree = whole;
    find_comments(document);
    const wt_sexpr *name = title->first->next;
    wt_item *root = wt_add_item(document, NULL, pddl_kind(is_problem ? PDDL_PROBLEM : PDDL_DOMAIN),
                                is_problem ? "(problem)" : "(domain)",
                                wt_text_at(document, name->span), whole->span);
    root->subject = whole;
    root->is_bare = true;
    root->part.into =
        wt_words(document, is_problem ? "object fact goal" : "type constant predicate action");
    show_token(document, root, "name", name);
    for (const wt_sexpr *section = title->next; section; section = section->next) {
        add_section(document, root, section);
    }
}
