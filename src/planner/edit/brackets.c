// Finding things among a PDDL file's brackets.
#include "base/text.h"
#include "planner/edit/tasks.h"

bool wt_pddl_spells(const wt_document *document, const wt_sexpr *token, const char *word) {
    return token && token->kind != WT_SEXPR_LIST &&
           wt_text_is_any_case(document->source.text + token->span.begin,
                               token->span.end - token->span.begin, word);
}

bool wt_pddl_opens_with(const wt_document *document, const wt_sexpr *list, const char *word) {
    return list && wt_pddl_spells(document, list->first, word);
}

const wt_sexpr *wt_pddl_last_of(const wt_sexpr *list) {
    const wt_sexpr *last = list ? list->first : NULL;
    while (last && last->next) {
        last = last->next;
    }
    return last;
}

const wt_sexpr *wt_pddl_before(const wt_sexpr *token) {
    const wt_sexpr *before = token && token->parent->first != token ? token->parent->first : NULL;
    while (before && before->next != token) {
        before = before->next;
    }
    return before;
}

const wt_sexpr *wt_pddl_section_of(const wt_document *document, const char *keyword) {
    const wt_sexpr *section = ((const wt_sexpr *)document->tree)->first;
    while (section && !wt_pddl_opens_with(document, section, keyword)) {
        section = section->next;
    }
    return section;
}

const wt_sexpr *wt_pddl_value_of(const wt_document *document, const wt_sexpr *action,
                                 const char *keyword) {
    const wt_sexpr *key = action->first;
    while (key && !wt_pddl_spells(document, key, keyword)) {
        key = key->next;
    }
    return key ? key->next : NULL;
}

const wt_sexpr *wt_pddl_type_of(const wt_sexpr *name) {
    while (name && name->kind != WT_PDDL_DASH) {
        name = name->next;
    }
    return name ? name->next : NULL;
}

static bool is_word(const wt_sexpr *token) {
    return token && (token->kind == WT_PDDL_NAME || token->kind == WT_PDDL_VARIABLE);
}

const wt_sexpr *wt_pddl_atom_of(const wt_document *document, const wt_sexpr *formula) {
    static const char *const connectives[] = {"and", "or", "not"};
    bool is_negation = wt_pddl_opens_with(document, formula, "not") && formula->count == 2;
    const wt_sexpr *atom = is_negation ? formula->first->next : formula;
    bool is_atom = atom->first && atom->first->kind == WT_PDDL_NAME;
    for (const wt_sexpr *token = atom->first; token; token = token->next) {
        is_atom = is_atom && is_word(token);
    }
    for (size_t i = 0; i < WT_COUNT(connectives); i++) {
        is_atom = is_atom && !wt_pddl_opens_with(document, atom, connectives[i]);
    }
    return is_atom ? atom : NULL;
}

const wt_sexpr *wt_pddl_sharer_before(const wt_item *item) {
    const wt_sexpr *name = item->subject;
    const wt_sexpr *before = wt_pddl_before(name);
    const wt_sexpr *earlier = wt_pddl_before(before);
    bool is_type = earlier && earlier->kind == WT_PDDL_DASH;
    return before && before->kind == name->kind && !is_type ? before : NULL;
}

const wt_sexpr *wt_pddl_sharer_after(const wt_item *item) {
    const wt_sexpr *name = item->subject;
    return is_word(name->next) ? name->next : NULL;
}

// A type, a predicate and an object may have one name, so what a word means goes by its place.
static pddl_part role_of(const wt_document *document, const wt_sexpr *word) {
    const wt_sexpr *list = word->parent;
    const wt_sexpr *before = wt_pddl_before(word);
    if (word->kind == WT_PDDL_VARIABLE) {
        return PDDL_PARAMETER;
    }
    if (list == document->tree || list == ((const wt_sexpr *)document->tree)->first->next) {
        return PDDL_SECTION;
    }
    if (!before) {
        return PDDL_PREDICATE;
    }
    if (before->kind == WT_PDDL_DASH || wt_pddl_opens_with(document, list, "either") ||
        wt_pddl_opens_with(document, list, ":types")) {
        return PDDL_TYPE;
    }
    if (wt_pddl_opens_with(document, list, ":action")) {
        return PDDL_ACTION;
    }
    if (wt_pddl_opens_with(document, list, ":domain")) {
        return PDDL_SECTION;
    }
    return document->variant == PDDL_VARIANT_DOMAIN ? PDDL_CONSTANT : PDDL_OBJECT;
}

static const wt_sexpr *following(const wt_sexpr *scope, const wt_sexpr *token) {
    if (token->first) {
        return token->first;
    }
    while (token != scope && !token->next) {
        token = token->parent;
    }
    return token == scope ? NULL : token->next;
}

const wt_sexpr *wt_pddl_next_mention(wt_document *document, const wt_item *item,
                                     const wt_sexpr *scope, const wt_sexpr *token) {
    do {
        token = following(scope, token);
    } while (token && !(wt_pddl_spells(document, token, item->part.label) &&
                        role_of(document, token) == pddl_part_of(item->kind)));
    return token;
}
