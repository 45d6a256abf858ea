// Why not: from the top of a brain down to a node, the first thing that stands in the way.
#include "explain/inquiry.h"

enum {
    MOST_EFFORT = 2000,
    DEEPEST_LEVEL = 5,
    MOST_WAYS_IN = 6
};

static void begin(wt_inquiry *inquiry, const wits_node *node) {
    wt_utter(inquiry, "because ");
    wt_utter_node(inquiry, node);
}

// Ends a line that has begun with the node's name.
static bool end_with_verdict(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                             const wt_thought *verdict, const char *failure) {
    const wits_node *winner = NULL;
    if (verdict->kind == WITS_TRACE_SKIP) {
        wt_utter_skip(inquiry, scope, verdict);
        winner = wt_node_at(scope->graph, verdict->detail);
    } else {
        wt_utter(inquiry, " %s", failure);
        wt_utter_when(inquiry, verdict);
        wt_utter_tests(inquiry, scope, node, verdict);
    }
    wt_end_line(inquiry, scope->graph, node, verdict);
    if (winner) {
        inquiry->level++;
        wt_tell_chain(inquiry, scope, winner);
        inquiry->level--;
    }
    return true;
}

static bool tell_verdict(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                         const wt_thought *verdict, const char *failure) {
    begin(inquiry, node);
    return end_with_verdict(inquiry, scope, node, verdict, failure);
}

static bool are_rivals(const wits_node *a, const wits_node *b) {
    return a != b && a->parent == b->parent && a->role == b->role &&
           (a->role != WITS_ROLE_HANDLER ||
            (a->subject && b->subject && strcmp(a->subject, b->subject) == 0));
}

static const wt_thought *latest_rival(const wt_scope *scope, const wits_node *node) {
    const wt_thought *thought = wt_earlier(scope, NULL);
    while (thought && (thought->kind != WITS_TRACE_CHOOSE || !thought->node ||
                       !are_rivals(thought->node, node))) {
        thought = wt_earlier(scope, thought);
    }
    return thought;
}

static bool is_of_a_later_turn(const wt_thought *a, const wt_thought *b) {
    return a && (!b || wt_turn_of(a) > wt_turn_of(b));
}

// True if things lead to it, and each of them is blocked. If one is not, nothing is told.
static bool tell_leads(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    uint32_t told = inquiry->answer->reasons.count;
    bool blocked = false;
    const wits_node *lead = NULL;
    for (uint32_t edge = 0; (lead = wt_next_lead(scope->graph, node, &edge)) != NULL;) {
        if (wt_is_within(scope->graph, lead, node)) {
            continue;
        }
        blocked = wt_tell_obstacle(inquiry, scope, lead);
        if (!blocked) {
            inquiry->answer->reasons.count = told;
            break;
        }
    }
    return blocked;
}

static bool tell_above(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    return node->parent != WITS_NONE &&
           wt_tell_obstacle(inquiry, scope, wt_parent_of(scope->graph, node));
}

static bool tell_option(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    if (tell_above(inquiry, scope, node)) {
        return true;
    }
    const wits_node *parent = wt_parent_of(scope->graph, node);
    const wt_thought *own = wt_latest_verdict(scope, node);
    const wt_thought *rival = latest_rival(scope, node);
    const wt_thought *above = parent ? wt_latest_verdict(scope, parent) : NULL;
    if (is_of_a_later_turn(above, wt_later(own, rival))) {
        return tell_verdict(inquiry, scope, parent, above, "has reached its goal");
    }
    if (is_of_a_later_turn(rival, own)) {
        wt_utter(inquiry, "because '%s' outranks '%s', which was not tested", rival->node->label,
                 node->label);
        wt_end_line(inquiry, scope->graph, node, rival);
        return true;
    }
    if (!own) {
        begin(inquiry, node);
        wt_utter(inquiry, " has not been tested yet");
        wt_end_line(inquiry, scope->graph, node, NULL);
        return true;
    }
    if (own->kind == WITS_TRACE_TEST && own->detail && wt_later(own, rival) != own) {
        wt_utter(inquiry, "because '%s' was preferred to '%s'", rival->node->label, node->label);
        wt_end_line(inquiry, scope->graph, node, rival);
        return true;
    }
    return own->kind != WITS_TRACE_CHOOSE &&
           tell_verdict(inquiry, scope, node, own, "did not fire");
}

static bool tell_rule(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wt_thought *own = wt_latest_verdict(scope, node);
    if (wt_is_fresh(scope, own)) {
        return own->kind != WITS_TRACE_CHOOSE &&
               tell_verdict(inquiry, scope, node, own, "did not fire");
    }
    begin(inquiry, node);
    wt_utter(inquiry, " was not reached");
    wt_end_line(inquiry, scope->graph, node, NULL);
    inquiry->level++;
    if (!tell_leads(inquiry, scope, node)) {
        tell_above(inquiry, scope, node);
    }
    inquiry->level--;
    return true;
}

// Its source is active.
static bool tell_untaken(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wits_node *source = wt_parent_of(scope->graph, node);
    const wt_thought *entry = wt_latest(scope, WITS_TRACE_CHOOSE, source);
    const wt_thought *own = wt_latest_verdict(scope, node);
    wt_utter(inquiry, "because the transition from '%s'", source->label);
    if (wt_later(entry, own) != entry && own->kind != WITS_TRACE_CHOOSE) {
        return end_with_verdict(inquiry, scope, node, own, "was not taken");
    }
    wt_utter(inquiry, node->subject ? " is waiting for the event '%s'" : " is waiting for '%s'",
             node->subject ? node->subject : node->label);
    wt_end_line(inquiry, scope->graph, node, NULL);
    return true;
}

// Tells of the transitions into `idle` whose sources are active, or else are not. Counts them.
static uint32_t tell_ways_in(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *idle,
                             bool from_active) {
    const wits_graph *graph = scope->graph;
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->edge_count && count < MOST_WAYS_IN; i++) {
        const wits_node *way = &graph->nodes[graph->edges[i].from];
        const wits_node *source = wt_parent_of(graph, way);
        if (way->role != WITS_ROLE_TRANSITION || !source || wt_is_within(graph, way, idle) ||
            !wt_is_within(graph, &graph->nodes[graph->edges[i].to], idle) ||
            wt_is_active(scope, source) != from_active) {
            continue;
        }
        count++;
        if (from_active) {
            tell_untaken(inquiry, scope, way);
        } else {
            wt_utter(inquiry, "because the way there is from '%s', which is not active either",
                     source->label);
            wt_end_line(inquiry, graph, way, NULL);
        }
    }
    return count;
}

static bool tell_state(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    if (wt_is_active(scope, node)) {
        return false;
    }
    const wits_node *idle = node;
    const wits_node *above = wt_parent_of(scope->graph, idle);
    for (; above && above->role == WITS_ROLE_STATE && !wt_is_active(scope, above);
         above = wt_parent_of(scope->graph, idle)) {
        idle = above;
    }
    uint32_t place = 0;
    const wits_node *instead = wt_next_active(scope, above, &place);
    instead = instead == above ? wt_next_active(scope, above, &place) : instead;
    begin(inquiry, node);
    wt_utter(inquiry, " is not active");
    if (idle != node) {
        wt_utter(inquiry, ", nor is '%s' around it", idle->label);
    }
    if (instead) {
        wt_utter(inquiry, ": the agent is in '%s'", instead->label);
    }
    wt_end_line(inquiry, scope->graph, node, NULL);
    inquiry->level++;
    if (tell_ways_in(inquiry, scope, idle, true) == 0) {
        tell_ways_in(inquiry, scope, idle, false);
    }
    inquiry->level--;
    return true;
}

static bool tell_transition(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wt_thought *choice = wt_latest(scope, WITS_TRACE_CHOOSE, node);
    const wt_thoughts *turn = &scope->moment->turn;
    return node->parent != WITS_NONE && !(turn->count > 0 && wt_same_turn(choice, turn->items)) &&
           (tell_above(inquiry, scope, node) || tell_untaken(inquiry, scope, node));
}

static void tell_no_event(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                          const wt_thought *choice) {
    begin(inquiry, node);
    if (choice) {
        wt_utter(inquiry, " was last chosen at ");
        wt_utter_time(inquiry, choice->time);
        wt_utter(inquiry, ", and its event has not come since");
    } else {
        wt_utter(inquiry, " has never been tried: its event never came");
    }
    wt_end_line(inquiry, scope->graph, node, choice);
    inquiry->level++;
    tell_leads(inquiry, scope, node);
    inquiry->level--;
}

// Gives false for a plan that is under way, or that ended before it came to `within`.
static bool tell_handler(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                         const wits_node *within) {
    const wt_thought *own = wt_latest_verdict(scope, node);
    const wt_thought *rival = latest_rival(scope, node);
    if (wt_is_active(scope, node)) {
        return false;
    }
    bool failed = own && own->kind != WITS_TRACE_CHOOSE;
    if (failed && !is_of_a_later_turn(rival, own)) {
        wt_utter(inquiry, "because the context of ");
        wt_utter_node(inquiry, node);
        return end_with_verdict(inquiry, scope, node, own, "failed");
    }
    if (wt_later(own, rival) != own) {
        begin(inquiry, node);
        const wt_thought *cause = wt_latest(scope, WITS_TRACE_CAUSE, rival->node);
        wt_utter(inquiry, " was not chosen: the last such event");
        if (cause && cause->value.kind == WITS_TERM) {
            wt_utter(inquiry, ", ");
            wt_utter_value(inquiry, cause->value);
            wt_utter(inquiry, ",");
        }
        wt_utter(inquiry, " went to the one on line %u", (unsigned)rival->node->line);
        wt_utter_when(inquiry, rival);
        wt_utter_tests(inquiry, scope, rival->node, rival);
        wt_end_line(inquiry, scope->graph, node, rival);
        return true;
    }
    if (own && within && wt_later(own, wt_latest(scope, WITS_TRACE_CHOOSE, within)) == own) {
        return false;
    }
    tell_no_event(inquiry, scope, node, own);
    return true;
}

// The node is not on the way that the plan or branch above it has taken so far.
static void tell_unreached(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                           const wt_thought *start) {
    const wits_node *parent = wt_parent_of(scope->graph, node);
    const wt_thought *last = latest_rival(scope, node);
    const wt_thought *test = wt_latest_test(scope, parent);
    if (parent->role == WITS_ROLE_STEP && wt_later(start, test) != start) {
        wt_utter(inquiry, "because of the condition '%s'", parent->label);
        wt_utter_when(inquiry, test);
        wt_utter_tests(inquiry, scope, parent, test);
        wt_end_line(inquiry, scope->graph, parent, test);
        return;
    }
    begin(inquiry, parent);
    if (wt_later(start, last) == start) {
        wt_utter(inquiry, " has not come to it yet");
        wt_end_line(inquiry, scope->graph, node, start);
        return;
    }
    bool goes_on = wt_is_active(scope, parent);
    wt_utter(inquiry, goes_on ? " is still at '%s'" : " ended at '%s'", last->node->label);
    if (!goes_on) {
        wt_utter_when(inquiry, last);
        wt_utter_tests(inquiry, scope, last->node, wt_latest_test(scope, last->node));
    }
    wt_end_line(inquiry, scope->graph, last->node, last);
}

static bool tell_step(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wits_node *parent = wt_parent_of(scope->graph, node);
    if (wt_is_active(scope, node)) {
        return false;
    }
    const wt_thought *start = wt_latest(scope, WITS_TRACE_CHOOSE, parent);
    bool was_reached = wt_later(start, wt_latest(scope, WITS_TRACE_CHOOSE, node)) != start;
    const wits_node *plan = parent;
    while (plan->role == WITS_ROLE_STEP && plan->parent != WITS_NONE) {
        plan = wt_parent_of(scope->graph, plan);
    }
    // Of a branch that was passed by, the condition says more than that its plan has ended.
    bool was_passed = plan != parent && !was_reached &&
                      wt_later(wt_latest_verdict(scope, plan), start) == start && start;
    bool blocked = parent->role == WITS_ROLE_HANDLER
                       ? tell_handler(inquiry, scope, parent, node)
                       : !was_passed && tell_above(inquiry, scope, node);
    if (!blocked && !was_reached) {
        tell_unreached(inquiry, scope, node, start);
    }
    return blocked || !was_reached;
}

static void tell_goal_of_step(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *goal) {
    if (wt_tell_obstacle(inquiry, scope, goal)) {
        return;
    }
    const wt_thought *plan = wt_latest_plan(scope, goal);
    if (!wt_is_active(scope, goal)) {
        begin(inquiry, goal);
        wt_utter(inquiry, " is still being planned");
        wt_end_line(inquiry, scope->graph, goal, plan);
        return;
    }
    wt_utter(inquiry, "because it is not next in the plan for ");
    wt_utter_node(inquiry, goal);
    if (plan) { // It may be older than the recording.
        wt_utter(inquiry, ", ");
        wt_utter_value(inquiry, wits_value_at(plan->value, 0));
    }
    wt_end_line(inquiry, scope->graph, goal, plan);
}

// As it adopts a plan, a planner notes the steps that no plan could use.
static void tell_lack(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wt_thought *note = wt_latest(scope, WITS_TRACE_NOTE, node);
    const wt_thought *plan = wt_latest_plan(scope, NULL);
    if (note && note->value.kind == WITS_STRING && wt_later(plan, note) == note && plan &&
        wt_is_active(scope, plan->node)) {
        wt_utter(inquiry, "because no plan could use it");
        wt_utter_when(inquiry, note);
        wt_utter(inquiry, ": %s", note->value.as.text);
        wt_end_line(inquiry, scope->graph, node, note);
    }
}

static bool leads_to(const wits_graph *graph, const wits_node *goal, const wits_node *node) {
    uint32_t edge = 0;
    const wits_node *lead = wt_next_lead(graph, node, &edge);
    while (lead && lead != goal) {
        lead = wt_next_lead(graph, node, &edge);
    }
    return lead != NULL;
}

// Any step could be on the way to the goal in hand, and one that brings about no goal by itself
// could be on the way to any.
static bool tell_planned_step(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    if (wt_is_fresh(scope, wt_latest(scope, WITS_TRACE_CAUSE, node))) {
        return false;
    }
    uint32_t edge = 0;
    bool has_goals = wt_next_lead(scope->graph, node, &edge) != NULL;
    for (uint32_t i = 0; i < scope->graph->node_count; i++) {
        const wits_node *goal = &scope->graph->nodes[i];
        if (goal->role == WITS_ROLE_OPTION && goal->parent == WITS_NONE &&
            (!has_goals || wt_is_active(scope, goal) || leads_to(scope->graph, goal, node))) {
            tell_goal_of_step(inquiry, scope, goal);
        }
    }
    tell_lack(inquiry, scope, node);
    return true;
}

static bool tell_part(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    const wt_thought *skip = wt_latest(scope, WITS_TRACE_SKIP, node);
    if (wt_is_fresh(scope, skip) && skip->detail != WITS_NONE) {
        return tell_verdict(inquiry, scope, node, skip, "");
    }
    return tell_leads(inquiry, scope, node) || tell_above(inquiry, scope, node);
}

static bool tell_by_role(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    switch (node->role) {
    case WITS_ROLE_OPTION:
        return tell_option(inquiry, scope, node);
    case WITS_ROLE_RULE:
        return tell_rule(inquiry, scope, node);
    case WITS_ROLE_STATE:
        return tell_state(inquiry, scope, node);
    case WITS_ROLE_TRANSITION:
        return tell_transition(inquiry, scope, node);
    case WITS_ROLE_HANDLER:
        return tell_handler(inquiry, scope, node, NULL);
    case WITS_ROLE_STEP:
        return (node->parent == WITS_NONE ? tell_planned_step : tell_step)(inquiry, scope, node);
    default:
        return tell_part(inquiry, scope, node);
    }
}

// A way that leads back to where it began is no way in.
bool wt_tell_obstacle(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node) {
    uint32_t visits = inquiry->visit_count;
    if (++inquiry->effort > MOST_EFFORT || inquiry->level > DEEPEST_LEVEL ||
        !wt_visit_node(inquiry, node)) {
        return true;
    }
    bool blocked = tell_by_role(inquiry, scope, node);
    inquiry->visit_count = visits;
    return blocked;
}
