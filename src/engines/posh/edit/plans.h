// Editing plans: what the files of this folder share.
#ifndef WT_POSH_EDIT_PLANS_H
#define WT_POSH_EDIT_PLANS_H

#include "edit/layout.h"
#include "engines/posh/plan.h"
#include "engines/posh/tokens.h"

// The rows of the table of kinds, with the subject of each kind's items.
typedef enum posh_part {
    POSH_PART_PLAN,       // None.
    POSH_PART_ROOT,       // posh_element
    POSH_PART_COMPETENCE, // posh_element
    POSH_PART_PATTERN,    // posh_element
    POSH_PART_ADOPT,      // posh_element
    POSH_PART_DRIVE,      // posh_rule
    POSH_PART_STEP,       // posh_rule
    POSH_PART_TEST,       // posh_test
    POSH_PART_GOAL,       // posh_test
    POSH_PART_ACTION,     // posh_call
    POSH_PART_ARGUMENT,   // posh_arg
    POSH_PART_PARAMETER   // posh_arg
} posh_part;

enum {
    POSH_VARIANT_YAPOSH = 1,
    POSH_VARIANT_CLASSIC = 2
};

// A document's tree.
typedef struct posh_text {
    posh_plan plan;
    const wt_sexpr *brackets;
    const wt_sexpr **tokens; // With the lists, in the order in which they begin.
    uint32_t token_count;
} posh_text;

extern const wt_language wt_posh_language;

static inline posh_part posh_part_of(const wt_kind *kind) {
    return (posh_part)(kind - wt_posh_language.kinds);
}

static inline bool posh_is_classic(const wt_document *document) {
    return document->variant == POSH_VARIANT_CLASSIC;
}

// outline.c
void wt_posh_outline(wt_document *document);
// The call that an action, a test or a goal makes. NULL for any other item.
const posh_call *wt_posh_call_of(const wt_item *item);

// brackets.c
void wt_posh_list_tokens(posh_text *text, wt_region *region);
// The token or list that begins at `offset`, which must be where one does.
const wt_sexpr *wt_posh_token_at(const wt_document *document, uint32_t offset);
const wt_sexpr *wt_posh_last_of(const wt_sexpr *list);
// What follows a call in its list, or NULL.
const wt_sexpr *wt_posh_after_call(const wt_document *document, const posh_call *call);
bool wt_posh_is(const wt_document *document, const wt_sexpr *token, const char *word);
// Where a condition's tests lie, without the brackets round them all.
wits_span wt_posh_tests_span(const posh_condition *condition);
// The kind of token that `text` is as a whole, or WT_SEXPR_ERROR.
int wt_posh_kind_of_token(wt_document *document, const char *text);
void wt_posh_find_prose(wt_document *document);

// structure.c
void wt_posh_add(wt_step *step);
void wt_posh_move(wt_step *step);
void wt_posh_remove(wt_step *step);
// Gives a rule that has no tests its trigger, or such an element its goal.
void wt_posh_write_condition(wt_step *step, const wt_item *owner, const char *tests);
// Prepares a test that is only a name for arguments or a value. False if it had brackets.
bool wt_posh_bracket_first(wt_step *step, const wt_item *item);

// fields.c
void wt_posh_set(wt_step *step);

#endif
