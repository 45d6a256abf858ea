// The three questions: each makes its claims, and has the chain or the obstacles account for them.
#include "base/text.h"
#include "explain/inquiry.h"
#include "toolkit/action_names.h"

enum {
    MOST_IDLE_REASONS = 8,
    MOST_BRAINS = 256,
    MOST_ACTIONS = 512,
    MOST_ACTIONS_NAMED = 16
};

static wt_inquiry open_inquiry(const wt_moment *moment, wt_answer *answer) {
    return (wt_inquiry){
        .moment = moment, .answer = answer, .line = wt_buffer_make(answer->region.allocator)};
}

static wits_status close_inquiry(wt_inquiry *inquiry, wits_status status) {
    wt_buffer_free(&inquiry->line);
    return inquiry->answer->region.failed ? WITS_ERROR_MEMORY : status;
}

// The first claim names the agent and the time.
static void begin_claim(wt_inquiry *inquiry) {
    inquiry->level = 0;
    if (inquiry->answer->reasons.count > 0) {
        wt_utter(inquiry, "it ");
        return;
    }
    wt_utter(inquiry, "%s at ", inquiry->moment->agent->name);
    wt_utter_time(inquiry, inquiry->moment->time);
    wt_utter(inquiry, " ");
}

static void end_claim(wt_inquiry *inquiry) {
    wt_end_line(inquiry, NULL, NULL, NULL);
    inquiry->level = 1;
}

static const wt_thought *last_end(const wt_moment *moment) {
    wt_scope root = wt_root_scope(moment);
    return wt_latest(&root, WITS_TRACE_END, NULL);
}

// An agent that has ended or gone has no other reason for anything.
static bool tell_ending(wt_inquiry *inquiry) {
    const wt_thought *end = last_end(inquiry->moment);
    if (inquiry->moment->is_gone) {
        wt_utter(inquiry, "because it was destroyed at ");
        wt_utter_time(inquiry, inquiry->moment->agent->went);
        wt_end_line(inquiry, NULL, NULL, NULL);
        return true;
    }
    if (!end || end->detail < WITS_TICK_STALLED) {
        return false;
    }
    wt_utter(inquiry, "because %s at ",
             end->detail == WITS_TICK_STALLED    ? "it stalled"
             : end->detail == WITS_TICK_FINISHED ? "its brain finished"
             : end->detail == WITS_TICK_FAILED   ? "its brain failed"
                                                 : "it was taken out");
    wt_utter_time(inquiry, end->time);
    if (end->value.kind == WITS_STRING) {
        wt_utter(inquiry, ": %s", end->value.as.text);
    }
    wt_end_line(inquiry, NULL, NULL, end);
    return end->detail != WITS_TICK_FAILED;
}

// Why a brain has no action: what it turned down in its last turn, and where it stands.
static void tell_rest(wt_inquiry *inquiry, const wt_scope *scope) {
    uint32_t most = inquiry->answer->reasons.count + MOST_IDLE_REASONS;
    for (uint32_t i = 0; i < scope->graph->node_count && inquiry->answer->reasons.count < most;
         i++) {
        const wits_node *node = &scope->graph->nodes[i];
        bool chooses = node->role == WITS_ROLE_OPTION || node->role == WITS_ROLE_RULE;
        const wt_thought *verdict = chooses ? wt_latest_verdict(scope, node) : NULL;
        inquiry->visit_count = 0;
        if (chooses && (wt_is_fresh(scope, verdict) || (node->role == WITS_ROLE_OPTION && i < 3))) {
            wt_tell_obstacle(inquiry, scope, node);
        }
    }
    const wits_node *active = NULL;
    for (uint32_t place = 0; inquiry->answer->reasons.count < most &&
                             (active = wt_next_active(scope, NULL, &place)) != NULL;) {
        if (active->role == WITS_ROLE_STATE || active->role == WITS_ROLE_STEP) {
            wt_utter(inquiry, active->role == WITS_ROLE_STATE ? "because it is in "
                                                              : "because it waits at ");
            wt_utter_node(inquiry, active);
            wt_end_line(inquiry, scope->graph, active, NULL);
        }
    }
}

static void tell_idleness(wt_inquiry *inquiry) {
    static const char *const reasons[] = {
        [WITS_TICK_BLOCKED] = "it is waiting for a timer, a message or a change of its facts",
        [WITS_TICK_PAUSED] = "it has spent its budget for this tick, and is still thinking"};
    const wt_thought *end = last_end(inquiry->moment);
    wt_scope root = wt_root_scope(inquiry->moment);
    begin_claim(inquiry);
    wt_utter(inquiry, "is running no action");
    end_claim(inquiry);
    uint32_t told = inquiry->answer->reasons.count;
    if (tell_ending(inquiry)) {
        return;
    }
    tell_rest(inquiry, &root);
    const char *reason = end && end->detail < WT_COUNT(reasons) ? reasons[end->detail] : NULL;
    if (told == inquiry->answer->reasons.count || (end && end->detail == WITS_TICK_PAUSED)) {
        wt_utter(inquiry, "because %s", reason ? reason : "it found nothing to do");
        wt_end_line(inquiry, NULL, NULL, end);
    }
}

// An action that ended in the last turn of an agent that has slept since is not in force.
static bool is_in_force(const wt_deed *deed) {
    const wt_moment *moment = deed->scope.moment;
    const wt_thought *end = last_end(moment);
    return deed->is_open || moment->time == moment->turn_time ||
           (end && end->detail != WITS_TICK_BLOCKED && end->detail < WITS_TICK_FINISHED);
}

static void find_deeds_in_force(const wt_moment *moment, wt_deeds *deeds) {
    wt_find_deeds(moment, deeds);
    uint32_t count = 0;
    for (uint32_t i = 0; i < deeds->count; i++) {
        if (!moment->is_gone && is_in_force(&deeds->items[i])) {
            deeds->items[count++] = deeds->items[i];
        }
    }
    deeds->count = count;
}

static bool has_deed_within(const wt_deeds *deeds, const wt_deed *call) {
    const wits_graph *callee = wt_recorded_callee(call->scope.graph, call->node);
    for (uint32_t i = 0; i < deeds->count; i++) {
        const wt_scope *scope = &deeds->items[i].scope;
        if (scope->graph == callee && scope->depth == call->scope.depth + 1) {
            return true;
        }
    }
    return false;
}

static void claim_deed(wt_inquiry *inquiry, const wt_deed *deed) {
    wits_result result = deed->is_open ? WITS_RUNNING : (wits_result)deed->run->detail;
    begin_claim(inquiry);
    wt_utter(inquiry, result == WITS_FINISHED ? "has just finished "
                      : result == WITS_FAILED ? "has just failed at "
                                              : "is running ");
    wt_utter_deed(inquiry, deed);
    end_claim(inquiry);
    wt_tell_deed(inquiry, *deed);
    wt_scope inner = wt_inner_scope(deed);
    if (inner.graph) {
        begin_claim(inquiry);
        wt_utter(inquiry, "is running no action within that");
        end_claim(inquiry);
        tell_rest(inquiry, &inner);
    }
}

wits_status wt_why(const wt_moment *moment, wt_answer *answer) {
    wt_inquiry inquiry = open_inquiry(moment, answer);
    wt_deeds deeds;
    find_deeds_in_force(moment, &deeds);
    for (uint32_t i = 0; i < deeds.count; i++) {
        if (!has_deed_within(&deeds, &deeds.items[i])) {
            claim_deed(&inquiry, &deeds.items[i]);
        }
    }
    wt_deed last;
    if (deeds.count == 0) {
        tell_idleness(&inquiry);
    }
    if (deeds.count == 0 && wt_find_last_deed(moment, &last)) {
        begin_claim(&inquiry);
        wt_utter(&inquiry, "last ran ");
        wt_utter_deed(&inquiry, &last);
        wt_utter(&inquiry, ", at ");
        wt_utter_time(&inquiry, last.run->time);
        end_claim(&inquiry);
        wt_tell_deed(&inquiry, last);
    }
    return close_inquiry(&inquiry, WITS_OK);
}

// What a why-not is about: a node, or else any call of an action.
typedef struct sought {
    const wits_node *node;
    const char *name;
    const char *arguments; // From the bracket on, or "".
    wt_deeds deeds;
} sought;

// A node without a place is only there for code that the agent may add.
static bool is_sought(const sought *wanted, const wits_node *node) {
    if (wanted->node || !node->action || node->span.end == 0) {
        return node == wanted->node;
    }
    return wt_action_is_called(node->action, wanted->name);
}

// A brain and all that it can call, each once.
typedef struct brain_list {
    const wits_graph *graphs[MOST_BRAINS];
    uint32_t count;
} brain_list;

static void list_brains(const wits_graph *root, brain_list *list) {
    list->graphs[0] = root;
    list->count = 1;
    for (uint32_t next = 0; next < list->count; next++) {
        const wits_graph *graph = list->graphs[next];
        for (uint32_t i = 0; i < graph->node_count && list->count < MOST_BRAINS; i++) {
            const wits_graph *callee = wt_recorded_callee(graph, &graph->nodes[i]);
            uint32_t place = 0;
            while (callee && place < list->count && list->graphs[place] != callee) {
                place++;
            }
            if (place == list->count) {
                list->graphs[list->count++] = callee;
            }
        }
    }
}

static bool can_reach(const wits_graph *root, const sought *wanted) {
    brain_list brains;
    list_brains(root, &brains);
    for (uint32_t n = 0; n < brains.count; n++) {
        for (uint32_t i = 0; i < brains.graphs[n]->node_count; i++) {
            if (is_sought(wanted, &brains.graphs[n]->nodes[i])) {
                return true;
            }
        }
    }
    return false;
}

static const wt_deed *deed_at(const wt_deeds *deeds, const wt_scope *scope, const wits_node *node) {
    for (uint32_t i = 0; i < deeds->count; i++) {
        if (deeds->items[i].node == node && deeds->items[i].scope.depth == scope->depth) {
            return &deeds->items[i];
        }
    }
    return NULL;
}

static bool is_running(const wt_deeds *deeds, const wits_graph *brain) {
    for (uint32_t i = 0; i < deeds->count; i++) {
        if (wt_recorded_callee(deeds->items[i].scope.graph, deeds->items[i].node) == brain) {
            return true;
        }
    }
    return false;
}

// When no decision stands in the way, it is a matter of time.
static void tell_idle_node(wt_inquiry *inquiry, const wt_scope *scope, const sought *wanted,
                           const wits_node *node) {
    const wt_deed *deed = deed_at(&wanted->deeds, scope, node);
    inquiry->visit_count = 0;
    if (!deed && wt_tell_obstacle(inquiry, scope, node)) {
        return;
    }
    const wt_thought *stop = wt_latest(scope, WITS_TRACE_STOP, node);
    for (uint32_t i = 0; !deed && i < wanted->deeds.count; i++) {
        const wt_deed *other = &wanted->deeds.items[i];
        deed = other->scope.graph == scope->graph && other->node->parent == node->parent ? other
                                                                                         : NULL;
    }
    if (deed) {
        wt_utter(inquiry, deed->node == node ? "because that call is running "
                                             : "because in its place comes ");
        wt_utter_deed(inquiry, deed);
    } else if (stop) {
        wt_utter(inquiry, "because it has been run already, and ended (%s) at ",
                 wits_stop_reason_text((wits_stop_reason)stop->detail));
        wt_utter_time(inquiry, stop->time);
    } else {
        wt_utter(inquiry, "because its turn has not come");
    }
    wt_end_line(inquiry, scope->graph, node, deed ? NULL : stop);
}

static void tell_each_way(wt_inquiry *inquiry, const wt_scope *scope, const sought *wanted) {
    for (uint32_t i = 0; i < scope->graph->node_count; i++) {
        const wits_node *node = &scope->graph->nodes[i];
        const wits_graph *callee = wt_recorded_callee(scope->graph, node);
        const wt_deed *call = callee ? deed_at(&wanted->deeds, scope, node) : NULL;
        if (is_sought(wanted, node)) {
            tell_idle_node(inquiry, scope, wanted, node);
        } else if (!callee || node->span.end == 0 || !can_reach(callee, wanted)) {
            continue;
        } else if (call) {
            wt_scope inner = wt_inner_scope(call);
            tell_each_way(inquiry, &inner, wanted);
        } else if (!is_running(&wanted->deeds, callee)) { // Or its other call tells of it.
            wt_utter(inquiry, "because it is in the brain %s, which is not running",
                     node->action ? node->action : node->label);
            wt_end_line(inquiry, scope->graph, node, NULL);
            inquiry->level++;
            tell_idle_node(inquiry, scope, wanted, node);
            inquiry->level--;
        }
    }
}

static void tell_why_not(wt_inquiry *inquiry, const sought *wanted) {
    wt_scope root = wt_root_scope(inquiry->moment);
    end_claim(inquiry);
    if (!tell_ending(inquiry)) {
        tell_each_way(inquiry, &root, wanted);
    }
}

// If the name has arguments, they must be written as an answer shows them, blanks apart.
static bool is_named(const sought *wanted, const wt_deed *deed) {
    char storage[256];
    wt_buffer shown = wt_buffer_in(storage, sizeof storage);
    wits_value_print(deed->call, wt_buffer_sink(&shown));
    const char *has = wt_buffer_text(&shown) + strcspn(wt_buffer_text(&shown), "(");
    const char *wants = wanted->arguments;
    for (; *wants && (*wants == *has || *wants == ' '); wants++) {
        has += *wants == *has;
    }
    return is_sought(wanted, deed->node) && !*wants;
}

// Each of the actions that the brains call, once.
static uint32_t list_actions(const wits_graph *root, const char *actions[MOST_ACTIONS]) {
    uint32_t count = 0;
    brain_list brains;
    list_brains(root, &brains);
    for (uint32_t n = 0; n < brains.count; n++) {
        for (uint32_t i = 0; i < brains.graphs[n]->node_count && count < MOST_ACTIONS; i++) {
            const wits_node *node = &brains.graphs[n]->nodes[i];
            bool is_new = node->action && node->span.end > 0;
            for (uint32_t known = 0; is_new && known < count; known++) {
                is_new = strcmp(actions[known], node->action) != 0;
            }
            if (is_new) {
                actions[count++] = node->action;
            }
        }
    }
    return count;
}

static void tell_unknown(wt_inquiry *inquiry, const sought *wanted) {
    wt_speller speller = wt_speller_make(wanted->name, strlen(wanted->name));
    const char *actions[MOST_ACTIONS];
    uint32_t count = list_actions(inquiry->moment->graph, actions);
    for (uint32_t i = 0; i < count; i++) {
        wt_speller_offer(&speller, actions[i]);
    }
    const char *hint = wt_speller_hint(&speller);
    inquiry->level = 0;
    wt_utter(inquiry, "nothing in the brain of %s calls an action '%s'%s",
             inquiry->moment->agent->name, wanted->name, hint);
    for (uint32_t i = 0; !*hint && i < WT_MIN(count, MOST_ACTIONS_NAMED); i++) {
        wt_utter(inquiry, "%s%s", i ? ", " : "; it calls ", actions[i]);
    }
    wt_utter(inquiry, "%s", !*hint && count > MOST_ACTIONS_NAMED ? " and more" : "");
    wt_end_line(inquiry, NULL, NULL, NULL);
}

wits_status wt_why_not(const wt_moment *moment, const char *action, wt_answer *answer) {
    wt_inquiry inquiry = open_inquiry(moment, answer);
    size_t length = strcspn(action, "( ");
    sought wanted = {.name = wt_region_text(&answer->region, action, length),
                     .arguments = action + length};
    if (!wanted.name) {
        return close_inquiry(&inquiry, WITS_ERROR_MEMORY);
    }
    if (!can_reach(moment->graph, &wanted)) {
        tell_unknown(&inquiry, &wanted);
        return close_inquiry(&inquiry, WITS_ERROR_NOT_FOUND);
    }
    find_deeds_in_force(moment, &wanted.deeds);
    begin_claim(&inquiry);
    for (uint32_t i = 0; i < wanted.deeds.count; i++) {
        const wt_deed *deed = &wanted.deeds.items[i];
        if (is_named(&wanted, deed)) {
            wt_utter(&inquiry, deed->is_open ? "is in fact running " : "has in fact just run ");
            wt_utter_deed(&inquiry, deed);
            wt_end_line(&inquiry, deed->scope.graph, deed->node, deed->run);
            return close_inquiry(&inquiry, WITS_OK);
        }
    }
    wt_utter(&inquiry, "is not running %s", action);
    tell_why_not(&inquiry, &wanted);
    return close_inquiry(&inquiry, WITS_OK);
}

static const wits_node *find_node(const wt_moment *moment, const wits_graph **graph,
                                  const char *id) {
    brain_list brains;
    list_brains(moment->graph, &brains);
    for (uint32_t n = 0; n < brains.count; n++) {
        const wits_graph *candidate = brains.graphs[n];
        for (uint32_t i = 0; (!*graph || *graph == candidate) && i < candidate->node_count; i++) {
            if (strcmp(candidate->nodes[i].id, id) == 0) {
                *graph = candidate;
                return &candidate->nodes[i];
            }
        }
    }
    return NULL;
}

// The scope of a brain that is running, if it is.
static bool find_scope(const wt_moment *moment, const wt_deeds *deeds, const wits_graph *graph,
                       wt_scope *scope) {
    *scope = wt_root_scope(moment);
    for (uint32_t i = 0; i < deeds->count && scope->graph != graph; i++) {
        *scope = wt_inner_scope(&deeds->items[i]);
    }
    return scope->graph == graph;
}

static bool is_engaged(wt_inquiry *inquiry, const wt_scope *scope, const wt_deeds *deeds,
                       const wits_node *node) {
    if (node->action) {
        return deed_at(deeds, scope, node) != NULL;
    }
    uint32_t told = inquiry->answer->reasons.count;
    bool blocked = wt_tell_obstacle(inquiry, scope, node);
    inquiry->answer->reasons.count = told;
    return !blocked;
}

wits_status wt_why_node(const wt_moment *moment, const wits_graph *graph, const char *id,
                        wt_answer *answer) {
    wt_inquiry inquiry = open_inquiry(moment, answer);
    sought wanted = {.node = find_node(moment, &graph, id)};
    if (!wanted.node) {
        return close_inquiry(&inquiry, WITS_ERROR_NOT_FOUND);
    }
    // A condition is asked about for the sake of what it decides.
    while (wanted.node->role == WITS_ROLE_TEST && wanted.node->parent != WITS_NONE) {
        wanted.node = wt_parent_of(graph, wanted.node);
    }
    find_deeds_in_force(moment, &wanted.deeds);
    wt_scope scope;
    bool engaged = find_scope(moment, &wanted.deeds, graph, &scope) &&
                   is_engaged(&inquiry, &scope, &wanted.deeds, wanted.node);
    begin_claim(&inquiry);
    wt_utter(&inquiry, engaged ? "is in " : "is not in ");
    wt_utter_node(&inquiry, wanted.node);
    if (engaged) {
        const wt_deed *deed = deed_at(&wanted.deeds, &scope, wanted.node);
        end_claim(&inquiry);
        wt_tell_deed(&inquiry,
                     deed ? *deed : (wt_deed){scope, wanted.node, wits_nil(), NULL, true});
    } else {
        tell_why_not(&inquiry, &wanted);
    }
    return close_inquiry(&inquiry, WITS_OK);
}
