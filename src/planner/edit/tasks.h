// Visual edits of PDDL domains and problems. They go by brackets alone, so that drafts take them.
#ifndef WT_PLANNER_EDIT_TASKS_H
#define WT_PLANNER_EDIT_TASKS_H

#include "edit/layout.h"
#include "planner/reader.h"

extern const wt_language wt_pddl_language;

// The subject of each is its list; that of a typed name is the name.
typedef enum pddl_part {
    PDDL_DOMAIN,
    PDDL_PROBLEM,
    PDDL_TYPE,
    PDDL_CONSTANT,
    PDDL_OBJECT,
    PDDL_PARAMETER,
    PDDL_PREDICATE,
    PDDL_ACTION,
    PDDL_PRECONDITION,
    PDDL_EFFECT,
    PDDL_FACT,
    PDDL_GOAL,
    PDDL_SECTION
} pddl_part;

enum {
    PDDL_VARIANT_DOMAIN = 1,
    PDDL_VARIANT_PROBLEM = 2
};

static inline const wt_kind *pddl_kind(pddl_part part) {
    return &wt_pddl_language.kinds[part];
}

static inline pddl_part pddl_part_of(const wt_kind *kind) {
    return (pddl_part)(kind - wt_pddl_language.kinds);
}

static inline bool pddl_is_typed_name(const wt_kind *kind) {
    return pddl_part_of(kind) >= PDDL_TYPE && pddl_part_of(kind) <= PDDL_PARAMETER;
}

static inline bool pddl_is_formula(const wt_kind *kind) {
    return pddl_part_of(kind) >= PDDL_PRECONDITION && pddl_part_of(kind) <= PDDL_GOAL;
}

void wt_pddl_outline(wt_document *document);
void wt_pddl_add(wt_step *step);
void wt_pddl_set(wt_step *step);
void wt_pddl_move(wt_step *step);
void wt_pddl_remove(wt_step *step);

// Tokens. Each takes NULL, and words ignore letter case.
bool wt_pddl_spells(const wt_document *document, const wt_sexpr *token, const char *word);
bool wt_pddl_opens_with(const wt_document *document, const wt_sexpr *list, const char *word);
const wt_sexpr *wt_pddl_last_of(const wt_sexpr *list);
const wt_sexpr *wt_pddl_before(const wt_sexpr *token);

// The list in `(define ...)` that opens with `keyword`, and what follows `keyword` in an action.
const wt_sexpr *wt_pddl_section_of(const wt_document *document, const char *keyword);
const wt_sexpr *wt_pddl_value_of(const wt_document *document, const wt_sexpr *action,
                                 const char *keyword);

// The type that is written for a name in a typed list, or NULL.
const wt_sexpr *wt_pddl_type_of(const wt_sexpr *name);

// The `(predicate word...)` of a formula that is one or its negation, or else NULL.
const wt_sexpr *wt_pddl_atom_of(const wt_document *document, const wt_sexpr *formula);

// The name before or after this one that shares its written type, or NULL.
const wt_sexpr *wt_pddl_sharer_before(const wt_item *item);
const wt_sexpr *wt_pddl_sharer_after(const wt_item *item);

// The next mention of a named item after `token`, which starts as `scope`. Its own is one.
const wt_sexpr *wt_pddl_next_mention(wt_document *document, const wt_item *item,
                                     const wt_sexpr *scope, const wt_sexpr *token);

#endif
