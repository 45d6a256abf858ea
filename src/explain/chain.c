// Why: from a node, back through what led to it.
#include "explain/inquiry.h"

enum {
    DEEPEST_LEAD = 4
};

static bool was_visited(const wt_inquiry *inquiry, const wits_graph *graph, const wits_node *node) {
    for (uint32_t i = 0; i < inquiry->visit_count; i++) {
        const wits_node *passed = inquiry->visited[i];
        if (passed == node ||
            (passed->role == WITS_ROLE_HANDLER && wt_is_within(graph, node, passed))) {
            return true;
        }
    }
    return false;
}

static const wits_node *likeliest_lead(const wt_inquiry *inquiry, const wt_scope *scope,
                                       const wits_node *node, uint32_t depth,
                                       const wt_thought **choice);

// The latest choice of the node, of the nearest thing that holds it, or of what leads to that.
static const wt_thought *choice_behind(const wt_inquiry *inquiry, const wt_scope *scope,
                                       const wits_node *node, uint32_t depth) {
    const wt_thought *choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    while (!choice && node->role == WITS_ROLE_PART && node->parent != WITS_NONE) {
        node = wt_parent_of(scope->graph, node);
        choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    }
    if (!choice && node->role == WITS_ROLE_PART && depth < DEEPEST_LEAD) {
        likeliest_lead(inquiry, scope, node, depth + 1, &choice);
    }
    return choice;
}

// Where the trace names no cause, it is taken to be the one that was chosen last.
static const wits_node *likeliest_lead(const wt_inquiry *inquiry, const wt_scope *scope,
                                       const wits_node *node, uint32_t depth,
                                       const wt_thought **choice) {
    const wits_node *best = NULL;
    const wits_node *lead = NULL;
    *choice = NULL;
    for (uint32_t edge = 0; (lead = wt_next_lead(scope->graph, node, &edge)) != NULL;) {
        const wt_thought *behind = was_visited(inquiry, scope->graph, lead)
                                       ? NULL
                                       : choice_behind(inquiry, scope, lead, depth);
        if (wt_later(*choice, behind) != *choice) {
            *choice = behind;
            best = lead;
        }
    }
    return best;
}

static const wits_node *lead_before(const wt_inquiry *inquiry, wt_scope scope,
                                    const wits_node *node, const wt_thought *choice) {
    const wt_thought *behind = NULL;
    scope.until = choice ? choice->order : scope.until;
    return likeliest_lead(inquiry, &scope, node, 0, &behind);
}

static void tell_firing(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                        const wt_thought *choice) {
    const wits_node *parent = wt_parent_of(scope->graph, node);
    uint32_t edge = 0;
    wt_utter(inquiry, "because ");
    wt_utter_node(inquiry, node);
    if (node->role == WITS_ROLE_OPTION && parent && wt_next_lead(scope->graph, parent, &edge)) {
        wt_utter(inquiry, " of '%s'", parent->label);
    }
    wt_utter(inquiry, choice && choice->value.kind != WITS_NIL ? " was chosen" : " fired");
    wt_utter_when(inquiry, choice);
    if (choice && choice->value.kind != WITS_NIL && choice->detail == 0) {
        wt_utter(inquiry, ", to bring about ");
        wt_utter_value(inquiry, choice->value);
    }
    wt_utter_tests(inquiry, scope, node, choice);
    wt_end_line(inquiry, scope->graph, node, choice);
}

static void tell_premises(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *rule,
                          const wt_thought *choice);

static void tell_conclusion(wt_inquiry *inquiry, const wt_scope *scope, const wt_thought *made) {
    const wits_node *rule = wt_parent_of(scope->graph, made->node);
    if (rule && wt_visit_node(inquiry, made->node)) {
        wt_utter(inquiry, "because ");
        wt_utter_node(inquiry, rule);
        wt_utter(inquiry, " concluded ");
        wt_utter_value(inquiry, made->value);
        wt_utter_tests(inquiry, scope, rule, made);
        wt_end_line(inquiry, scope->graph, made->node, made);
        tell_premises(inquiry, scope, rule, made);
    }
}

// A fact that a rule matched may be one that another concluded in the same pass.
static void tell_premises(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *rule,
                          const wt_thought *choice) {
    for (const wt_thought *test = choice; wt_same_turn(test, choice);
         test = wt_earlier(scope, test)) {
        if (choice->node != rule && wt_ends_proof(choice, test)) {
            return;
        }
        if (test->kind != WITS_TRACE_TEST || !test->detail || !test->node ||
            wt_parent_of(scope->graph, test->node) != rule) {
            continue;
        }
        for (const wt_thought *made = test; wt_same_turn(made, test);
             made = wt_earlier(scope, made)) {
            if (made->kind == WITS_TRACE_CHOOSE && made->node && made->value.kind != WITS_NIL &&
                wits_value_equal(made->value, test->value)) {
                tell_conclusion(inquiry, scope, made);
            }
        }
    }
}

static const wits_node *tell_rule(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                                  const wt_thought *choice) {
    if (wt_latest_test(scope, node) || inquiry->visit_count <= 2) {
        tell_firing(inquiry, scope, node, choice);
        tell_premises(inquiry, scope, node, choice);
    }
    const wits_node *lead = lead_before(inquiry, *scope, node, choice);
    return lead ? lead : wt_parent_of(scope->graph, node);
}

static void tell_transition(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wt_thought *choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    const wits_node *source = wt_parent_of(scope->graph, node);
    wt_utter(inquiry, "because the transition from '%s' was taken", source ? source->label : "");
    wt_utter_when(inquiry, choice);
    if (node->subject) {
        wt_utter(inquiry, ", on the event '%s'", node->subject);
    } else if (!wt_latest_test(scope, node)) {
        wt_utter(inquiry, " (%s)", node->label);
    }
    wt_utter_tests(inquiry, scope, node, choice);
    wt_end_line(inquiry, scope->graph, node, choice);
}

static void tell_state(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                       const wt_thought *choice) {
    const wt_thought *cause = wt_latest(scope, WITS_TRACE_CAUSE, node);
    const wits_node *transition =
        wt_same_turn(cause, choice) ? wt_node_at(scope->graph, cause->detail) : NULL;
    wt_utter(inquiry, "because ");
    wt_utter_node(inquiry, node);
    wt_utter(inquiry, wt_is_active(scope, node) ? " is active" : " was active");
    if (choice) {
        wt_utter(inquiry, ", since ");
        wt_utter_time(inquiry, choice->time);
    }
    wt_end_line(inquiry, scope->graph, node, choice);
    if (transition && wt_visit_node(inquiry, transition)) {
        inquiry->level++;
        tell_transition(inquiry, scope, transition);
        inquiry->level--;
    }
}

// The letter, `mail(Content, Verb, Sender)`, that last brought this event; or NULL.
static const wt_thought *letter_with(const wt_moment *moment, const wt_thought *cause,
                                     wits_time time) {
    for (uint32_t i = moment->mail.count; i > 0; i--) {
        const wt_thought *letter = &moment->mail.items[i - 1];
        if (letter->time <= time && wits_value_at(letter->value, 2).kind != WITS_NIL &&
            wits_value_equal(wits_value_at(letter->value, 0), cause->value)) {
            return letter;
        }
    }
    return NULL;
}

static const wits_node *tell_handler(wt_inquiry *inquiry, const wt_scope *scope,
                                     const wits_node *node, const wt_thought *choice) {
    const wt_thought *cause = wt_latest(scope, WITS_TRACE_CAUSE, node);
    const wits_node *caller = cause ? wt_node_at(scope->graph, cause->detail) : NULL;
    const wt_thought *letter =
        cause && !caller ? letter_with(scope->moment, cause, (choice ? choice : cause)->time)
                         : NULL;
    wt_utter(inquiry, "because ");
    wt_utter_node(inquiry, node);
    wt_utter(inquiry, " was chosen");
    wt_utter_when(inquiry, choice);
    if (cause && cause->value.kind == WITS_TERM) {
        wt_utter(inquiry, ", for ");
        wt_utter_value(inquiry, cause->value);
    }
    if (letter) {
        wt_utter(inquiry, ", on a message from ");
        wt_utter_value(inquiry, wits_value_at(letter->value, 2));
    }
    wt_utter_tests(inquiry, scope, node, choice);
    wt_end_line(inquiry, scope->graph, node, choice);
    if (!caller || was_visited(inquiry, scope->graph, caller)) {
        caller = letter ? NULL : lead_before(inquiry, *scope, node, choice);
    }
    // History has only the latest time that each step was taken.
    const wt_thought *call = caller ? wt_latest(scope, WITS_TRACE_CHOOSE, caller) : NULL;
    if (!choice || wt_later(choice, call) == choice) {
        return caller;
    }
    wt_utter(inquiry, "because a plan came to its step '%s'; for why it did then, ask about ",
             caller->label);
    wt_utter_time(inquiry, choice->time);
    wt_end_line(inquiry, scope->graph, caller, choice);
    return NULL;
}

static const wits_node *tell_planned_step(wt_inquiry *inquiry, const wt_scope *scope,
                                          const wits_node *node) {
    const wt_thought *cause = wt_latest(scope, WITS_TRACE_CAUSE, node);
    const wits_node *goal = cause ? wt_node_at(scope->graph, cause->detail) : NULL;
    const wt_thought *plan = goal ? wt_latest_plan(scope, goal) : NULL;
    wt_utter(inquiry, "because '%s' is next in its plan", node->label);
    if (plan) {
        wt_utter(inquiry, " ");
        wt_utter_value(inquiry, wits_value_at(plan->value, 0));
        wt_utter(inquiry, ", made at ");
        wt_utter_time(inquiry, plan->time);
    }
    wt_end_line(inquiry, scope->graph, node, plan);
    return goal;
}

// The step that is the action itself says nothing new.
static const wits_node *tell_step(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                                  const wits_node *from) {
    if (node->parent == WITS_NONE) {
        return tell_planned_step(inquiry, scope, node);
    }
    bool holds_it = from && wt_is_within(scope->graph, from, node);
    const wt_thought *test = holds_it ? wt_latest_test(scope, node) : NULL;
    const wt_thought *choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    if (test && test->node != from) {
        wt_utter(inquiry, "because of the condition '%s'", node->label);
        wt_utter_when(inquiry, test);
        wt_utter_tests(inquiry, scope, node, test);
        wt_end_line(inquiry, scope->graph, node, test);
    } else if (!holds_it) {
        wt_utter(inquiry, "because a plan came to its step '%s'", node->label);
        wt_utter_when(inquiry, choice);
        wt_end_line(inquiry, scope->graph, node, choice);
    }
    return wt_parent_of(scope->graph, node);
}

static const wits_node *tell_part(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                                  const wits_node *from, const wt_thought *choice) {
    const wits_node *lead = lead_before(inquiry, *scope, node, NULL);
    if (node->parent == WITS_NONE && (lead ? from && from->role == WITS_ROLE_PART
                                           : choice && from && from->role == WITS_ROLE_HANDLER)) {
        wt_utter(inquiry, lead ? "because it is part of " : "because it started with ");
        wt_utter_node(inquiry, node);
        wt_end_line(inquiry, scope->graph, node, choice);
    }
    return lead ? lead : wt_parent_of(scope->graph, node);
}

// Tells of one node, which was reached `from` another or NULL, and returns the one behind it.
static const wits_node *tell_link(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                                  const wits_node *from) {
    const wt_thought *choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    switch (node->role) {
    case WITS_ROLE_OPTION:
        tell_firing(inquiry, scope, node, choice);
        return wt_parent_of(scope->graph, node);
    case WITS_ROLE_RULE:
        return tell_rule(inquiry, scope, node, choice);
    case WITS_ROLE_STATE:
        tell_state(inquiry, scope, node, choice);
        return wt_parent_of(scope->graph, node);
    case WITS_ROLE_TRANSITION:
        tell_transition(inquiry, scope, node);
        return NULL;
    case WITS_ROLE_HANDLER:
        return tell_handler(inquiry, scope, node, choice);
    case WITS_ROLE_STEP:
        return tell_step(inquiry, scope, node, from);
    default:
        return tell_part(inquiry, scope, node, from, choice);
    }
}

void wt_tell_chain(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    for (const wits_node *from = NULL; node && wt_visit_node(inquiry, node);) {
        const wits_node *next = tell_link(inquiry, scope, node, from);
        from = node;
        node = next;
    }
}

void wt_tell_deed(wt_inquiry *inquiry, wt_deed deed) {
    for (wt_deed caller;; deed = caller) {
        bool is_called = deed.scope.depth > 0 && wt_find_caller(&deed, &caller);
        if (is_called && deed.is_open) {
            deed.scope.since = wt_inner_scope(&caller).since;
        }
        inquiry->visit_count = 0;
        wt_tell_chain(inquiry, &deed.scope, deed.node);
        if (!is_called) {
            return;
        }
        wt_utter(inquiry, "because that is part of the brain ");
        wt_utter_deed(inquiry, &caller);
        wt_utter(inquiry, ", which is called here");
        wt_end_line(inquiry, caller.scope.graph, caller.node, caller.run);
    }
}
