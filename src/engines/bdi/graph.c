#include "engines/bdi/graph.h"

#include "engines/bdi/literals.h"

enum {
    MOST_EDGES = 32 // From one goal, so that the graph stays linear in the size of the program.
};

typedef struct describing {
    wt_loader *loader;
    uint32_t node;
    const bdi_item *item;
} describing;

// A part that was left out has an empty span.
static void add_part(const describing *to, const char *name, wt_term part) {
    wits_span span = to->item->spans[part - to->item->term];
    if (span.end > span.begin) {
        wt_add_editable(to->loader, to->node, name, span);
    }
}

static void add_target(const describing *to, wt_term bare) {
    wits_span span = to->item->spans[bare - to->item->term];
    wt_term name = wt_name(bare);
    uint32_t length = wt_length_of(name);
    if (length <= span.end - span.begin &&
        memcmp(to->item->source->text + span.begin, wt_text_of(name), length) == 0) {
        wt_add_editable(to->loader, to->node, "target",
                        (wits_span){span.begin, span.begin + length});
    }
}

static void add_call(const describing *to, wt_term term) {
    wt_term bare = wt_bare(term);
    if (!wt_is_literal(bare) || bdi_is_quoted(bare)) {
        return;
    }
    bool is_relation = !wt_bdi_is_belief(bare) && !bdi_is_dotted(wt_name(bare));
    if (!is_relation) {
        add_target(to, bare);
    }
    for (wt_term arg = wt_first_arg(bare); arg < wt_after(bare); arg = wt_after(arg)) {
        add_part(to, is_relation ? "operand" : "argument", arg);
    }
}

void wt_bdi_add_editables(wt_loader *loader, uint32_t node, const bdi_item *item, wt_term term) {
    static const char *const plan_parts[] = {"label", "trigger", "context", "body", "condition"};
    describing to = {loader, node, item};
    const char *kind =
        node == WITS_NONE || item->generated ? "" : loader->brain->nodes.items[node].kind;
    if (strcmp(kind, "plan") == 0) {
        for (uint32_t i = 0; i < WT_COUNT(plan_parts); i++) {
            add_part(&to, plan_parts[i], wt_arg(term, i));
        }
    } else if (strcmp(kind, "rule") == 0) {
        add_part(&to, "head", wt_arg(term, 0));
        add_part(&to, "body", wt_arg(term, 1));
    } else if (strcmp(kind, "step") != 0) {
        if (kind[0]) {
            add_call(&to, term);
        }
    } else if (bdi_holds_steps(term)) {
        add_part(&to, "condition", wt_arg(term, 0));
    } else if (bdi_is(term, BDI_STEP, 2) && !wt_is_named(wt_arg(term, 0), "?")) {
        add_call(&to, wt_arg(term, 1));
    } else if (wt_is_named(term, ".wait")) {
        // Any other step has a test or an action under it, which has the fields.
        add_call(&to, term);
    }
}

void wt_bdi_mark_plan(wt_loader *loader, uint32_t node) {
    if (node == WITS_NONE || wt_loader_exhausted(loader)) {
        return;
    }
    const char *label = loader->brain->nodes.items[node].label;
    char storage[128];
    wt_buffer event = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add(&event, label, strcspn(label, "(["));
    wt_set_role(loader, node, WITS_ROLE_HANDLER);
    wt_set_subject(loader, node, wt_buffer_text(&event), NULL);
}

static void link_goal(wt_loader *loader, const bdi_program *program, uint32_t node, bdi_event event,
                      wt_term goal) {
    uint32_t key = bdi_key(event, goal);
    const bdi_candidates *plans = bdi_candidates_for(program, event, key);
    for (uint32_t i = 0; key && node != WITS_NONE && i < WT_MIN(plans->count, MOST_EDGES); i++) {
        const bdi_clause *plan = plans->clauses[i];
        if (plan->key && !plan->hidden && wt_bdi_same_predicate(bdi_head(plan), goal)) {
            wt_add_edge(loader, node, plan->node, "calls");
        }
    }
}

void wt_bdi_add_edges(wt_loader *loader, const bdi_program *program) {
    for (uint32_t i = 0; i < program->goal_count; i++) {
        link_goal(loader, program, program->goals[i].node, BDI_ACHIEVE, program->goals[i].term);
    }
    for (uint32_t i = 0; i < program->clause_count; i++) {
        const bdi_clause *clause = program->clauses[i];
        uint32_t step = WITS_NONE;
        for (const bdi_instruction *at = clause->code; at < clause->code + clause->code_count;
             at++) {
            step = at->op == BDI_OP_STEP ? at->node : step;
            if (at->op == BDI_OP_GOAL || at->op == BDI_OP_SPAWN) {
                link_goal(loader, program, step,
                          at->op == BDI_OP_GOAL ? (bdi_event)at->detail : BDI_ACHIEVE,
                          bdi_cells(clause) + at->operand);
            }
        }
    }
}
