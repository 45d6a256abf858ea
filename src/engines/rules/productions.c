// A plain .rules file: a production system, whose rules run to a fixed point in each pass.
#include <stdio.h>
#include <stdlib.h>

#include "engines/rules/compiler.h"

static void load_named_file(rules_compiler *compiler, rules_form *form) {
    rules_form *name = form->first->next;
    if (form->count != 2 || name->kind != RULES_FORM_STRING) {
        wt_rules_blame(compiler, form, "rule-syntax", "expected (load \"functions.lisp\")");
        return;
    }
    wt_buffer path = wt_buffer_make(compiler->allocator);
    wt_rules_unquote(name, &path);
    const char *text = wt_buffer_text(&path);
    if (rules_kept(compiler, !path.failed)) {
        wt_rules_load_functions(compiler, text, name->span);
    }
    wt_buffer_free(&path);
}

// Returns whether the form is a declaration.
static bool declare(rules_compiler *compiler, rules_form *form) {
    if (rules_starts_with(form, "defun")) {
        wt_rules_declare_function(compiler, form);
    } else if (rules_starts_with(form, "load")) {
        load_named_file(compiler, form);
    } else if (rules_starts_with(form, "parameter") && form->count > 1) {
        wt_rules_declare_parameter(compiler, form->first->next, form->first->next->next);
    } else {
        return false;
    }
    return true;
}

// One without a name is known by its tokens, and shown by its first conclusion.
static uint32_t add_rule_node(rules_compiler *compiler, const rules_form *form) {
    const rules_form *name = form->first->next;
    if (rules_starts_with(form, "rule")) {
        uint32_t node =
            wt_add_node(compiler->loader, WITS_NONE, "rule", name->text, name->text, form->span);
        wt_add_editable(compiler->loader, node, "name", name->span);
        return node;
    }
    bool is_facts = rules_starts_with(form, "facts");
    const char *text = wt_rules_label(compiler, form);
    char id[32];
    snprintf(id, sizeof id, "%s#%08x", is_facts ? "facts" : "rule",
             (unsigned)(uint32_t)wt_hash_bytes(0, text, strlen(text)));
    const char *label = !is_facts && name && name->next ? wt_rules_label(compiler, name->next) : id;
    return wt_add_node(compiler->loader, WITS_NONE, is_facts ? "facts" : "rule", id, label,
                       form->span);
}

static void add_rule(rules_compiler *compiler, rules_form *form) {
    bool is_facts = rules_starts_with(form, "facts");
    bool is_named = rules_starts_with(form, "rule");
    if (is_named && (form->count != 3 || form->first->next->kind != RULES_FORM_SYMBOL)) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "expected (rule NAME (=> CONDITION CONCLUSION...))");
        return;
    }
    if (!is_facts && !is_named && !rules_starts_with(form, "=>")) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "expected a rule, (=> CONDITION CONCLUSION...), or one of rule, facts, "
                       "defun, load and parameter; is there a ')' too many above?");
        return;
    }
    uint32_t node = add_rule_node(compiler, form);
    wt_set_role(compiler->loader, node, is_facts ? WITS_ROLE_PART : WITS_ROLE_RULE);
    uint32_t step = wt_rules_add_step(compiler, is_facts ? RULES_STEP_FACTS : RULES_STEP_RULE, node,
                                      form->span);
    if (step != WITS_NONE && is_facts) {
        wt_rules_compile_rule(compiler, step, NULL,
                              wt_rules_prepend_all(compiler, form->first->next, NULL));
    } else if (step != WITS_NONE) {
        wt_rules_compile_implication(compiler, step, is_named ? form->first->next->next : form);
    }
}

// Calls `visit` for each pattern, saying whether it lies within a `not`.
typedef void pattern_fn(void *context, const rules_goal *pattern, bool is_denied);

static void visit_goals(const rules_goal *goal, bool is_denied, pattern_fn *visit, void *context) {
    for (; goal; goal = goal->next) {
        if (goal->kind == RULES_MATCH) {
            visit(context, goal, is_denied);
        }
        visit_goals(goal->inner, true, visit, context);
    }
}

static void visit_patterns(const rules_step *step, pattern_fn *visit, void *context) {
    for (const rules_clause *clause = step->clauses; clause; clause = clause->next) {
        visit_goals(clause->goals, false, visit, context);
    }
}

typedef struct lifting {
    rules_step *step;
    const rules_goal *denial; // The latest to lift a rule.
    bool has_lifted;
} lifting;

// A rule's `round` is its stratum: no lower than what it reads, and above what it denies.
static void lift(void *context, const rules_goal *pattern, bool is_denied) {
    lifting *state = context;
    bool waits = is_denied && pattern->predicate->concluded_at != WITS_NONE;
    if (state->step->round < pattern->predicate->stratum + waits) {
        state->step->round = pattern->predicate->stratum + waits;
        state->has_lifted = true;
        state->denial = waits ? pattern : state->denial;
    }
}

// Returns a pattern whose denial depends on itself, or NULL.
static const rules_goal *stratify(rules_compiler *compiler) {
    lifting state = {.has_lifted = true};
    while (state.has_lifted) {
        state.has_lifted = false;
        for (uint32_t i = 0; i < compiler->steps.count; i++) {
            state.step = &compiler->steps.items[i];
            visit_patterns(state.step, lift, &state);
            if (state.step->round > compiler->steps.count) {
                return state.denial;
            }
            for (const rules_conclusion *made = state.step->clauses->conclusions; made;
                 made = made->next) {
                if (made->predicate) {
                    made->predicate->stratum = WT_MAX(made->predicate->stratum, state.step->round);
                }
            }
        }
    }
    return NULL;
}

static int compare_steps(const void *left, const void *right) {
    const rules_step *a = left;
    const rules_step *b = right;
    return a->round != b->round ? (int)a->round - (int)b->round : (int)a->rank - (int)b->rank;
}

typedef struct reading {
    wt_region *region;
    uint32_t step;
} reading;

static void add_reader(void *context, const rules_goal *pattern, bool is_denied) {
    const reading *by = context;
    rules_reader **readers = &pattern->predicate->readers;
    if (!is_denied && !(*readers && (*readers)->step == by->step)) {
        rules_reader reader = {by->step, *readers};
        *readers = wt_region_copy(by->region, &reader, 1, sizeof reader);
    }
}

static void order_rules(rules_compiler *compiler) {
    const rules_goal *denial = stratify(compiler);
    if (denial) {
        wt_error(compiler->reporter, compiler->loader->brain->nodes.items[denial->node].span,
                 "circular-negation",
                 "whether there is no '%s' cannot be settled, as the rules go in a circle through "
                 "a 'not'; conclude a fact of another name, or order the rules in a network",
                 wt_text_of(denial->predicate->name));
        return;
    }
    qsort(compiler->steps.items, compiler->steps.count, sizeof(rules_step), compare_steps);
    for (reading by = {compiler->region, 0}; by.step < compiler->steps.count; by.step++) {
        visit_patterns(&compiler->steps.items[by.step], add_reader, &by);
    }
}

void wt_rules_compile_productions(rules_compiler *compiler) {
    rules_form *file = wt_rules_read_file(compiler->reporter, compiler->scratch);
    if (!file) {
        return;
    }
    for (rules_form **at = &file->first; *at;) {
        if (declare(compiler, *at)) {
            *at = (*at)->next;
        } else {
            at = &(*at)->next;
        }
    }
    wt_rules_finish_functions(compiler);
    if (!wt_loader_is_sound(compiler->loader)) {
        return;
    }
    for (rules_form *form = file->first; form; form = form->next) {
        add_rule(compiler, form);
    }
    if (!file->first) {
        wt_error(compiler->reporter, (wits_span){0, 0}, "no-rules",
                 "this file has no rule; write one such as (=> (enemy ?who) (upload-cmd strafe))");
    } else if (wt_loader_is_sound(compiler->loader)) {
        order_rules(compiler);
    }
}
