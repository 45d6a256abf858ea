// Warnings about programs that are legal, but probably not what their author meant.
#ifndef WT_BDI_LINT_H
#define WT_BDI_LINT_H

#include "engines/bdi/literals.h"
#include "engines/bdi/program.h"

// What a term is there for.
typedef enum bdi_role {
    BDI_ROLE_PATTERN, // It may be given a value.
    BDI_ROLE_VALUE,   // It must have one.
    BDI_ROLE_NAME,    // It is judged with the term round it, as a name or a trigger is.
    BDI_ROLE_QUOTED,  // It lies in braces, so where it will run is unknown.
    BDI_ROLE_CLAUSE,  // A plan, a rule, or a list of sub-plans.
    BDI_ROLE_FORMULA,
    BDI_ROLE_STEP, // Or a body, or a list of steps.
    BDI_ROLE_GOAL,
    BDI_ROLE_BELIEF // It is stated, added or concluded.
} bdi_role;

typedef struct bdi_linted {
    bdi_item item;
    uint8_t *roles; // A bdi_role for each cell at which a term starts.
} bdi_linted;

// A plan's trigger, or a belief that the program may hold, whose event is then BDI_QUERY.
typedef struct bdi_definition {
    wt_term literal;
    wt_term plan;   // NULL for a belief.
    wt_term parent; // The plan that it is a sub-plan of, or NULL.
    const bdi_linted *owner;
    uint32_t earlier; // The last one before it with its name, or WITS_NONE.
    bdi_event event;
    bool quoted;
} bdi_definition;

// Start with zeros but for the first two.
typedef struct bdi_linter {
    wt_loader *loader;
    const bdi_program *program;
    WT_ARRAY(bdi_linted) items;
    WT_ARRAY(bdi_definition) definitions;
    wt_names newest;   // The last definition of each name. A variable's name is "".
    wt_names reported; // Unknown names, so that each is told of once.
    wt_builder patterns;
    wt_builder bindings;
    bool learns_plans; // It may gain plans that its text does not show.
    bool removes_plans;
    int64_t work;
    const bdi_linted *at;   // The item being checked.
    const wt_source *noted; // The last file that got a note on harmless variables.
} bdi_linter;

// Holding each plan against all others takes quadratic time, so in a huge program it stops.
static inline bool bdi_can_afford(bdi_linter *linter, uint32_t cost) {
    linter->work += cost;
    return linter->work < 20000000;
}

static inline wits_span bdi_span_in(const bdi_linted *owner, wt_term term) {
    return owner->item.spans[term - owner->item.term];
}

static inline bdi_role bdi_role_in(const bdi_linted *owner, wt_term term) {
    return (bdi_role)owner->roles[term - owner->item.term];
}

// "" if a variable stands for it.
static inline const char *bdi_name_of(wt_term literal) {
    return wt_text_or(wt_name(wt_bare(literal)), "");
}

// lint.c
void wt_bdi_lint_keep(bdi_linter *linter, const bdi_item *item);
// Checks what was kept, unless the load has failed, and frees it.
void wt_bdi_lint_finish(bdi_linter *linter);
// Steps from NULL through the definitions of a name, newest first.
const bdi_definition *wt_bdi_next_definition(bdi_linter *linter, const char *name,
                                             const bdi_definition *last);
bool wt_bdi_is_first_report(bdi_linter *linter, const char *name);
// Warns of a part of the item being checked.
void wt_bdi_lint_warn(bdi_linter *linter, wt_term part, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);

// lint_roles.c. The roles start as zeros.
void wt_bdi_assign_roles(const bdi_linted *linted);

// lint_goals.c
void wt_bdi_lint_goal(bdi_linter *linter, wt_term goal);
void wt_bdi_lint_handler(bdi_linter *linter, wt_term goal);
void wt_bdi_lint_query(bdi_linter *linter, wt_term belief);

// lint_calls.c
void wt_bdi_lint_internal_action(bdi_linter *linter, wt_term call);
void wt_bdi_lint_function(bdi_linter *linter, wt_term call);
void wt_bdi_lint_action(bdi_linter *linter, wt_term call);

// lint_shadows.c
void wt_bdi_lint_shadow(bdi_linter *linter, const bdi_definition *plan);

// lint_variables.c
void wt_bdi_lint_variables(bdi_linter *linter);

#endif
