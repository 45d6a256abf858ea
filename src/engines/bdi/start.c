// An agent's first tick: its options, its initial beliefs and its initial goals.
#include "base/hash.h"
#include "engines/bdi/builtins.h"

wt_builder *wt_bdi_evaluate_initial(bdi_machine *m, wt_term item) {
    wt_builder *out = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    if (wt_variable_count(item) > 0 || !wt_bdi_computes(item)) {
        wt_build_term(out, item);
    } else {
        wt_bdi_build_call(m, (wt_scoped){item, 0}, out);
    }
    return bdi_check(m, out->status) && !bdi_halted(m) ? out : NULL;
}

static bdi_intention *adopt_goal(bdi_machine *m, wt_term item) {
    wt_builder *goal = wt_bdi_evaluate_initial(m, item);
    if (goal) {
        wt_bdi_default_source(m, goal, 0);
    }
    return goal && bdi_check(m, goal->status) ? wt_bdi_raise(m, BDI_ACHIEVE, goal->cells) : NULL;
}

// Facts outlast a restart, and an initial belief must get back its place among the rules.
static bool move_to_back(bdi_machine *m, wt_term literal) {
    wt_fact *fact = wt_facts_find(m->facts, literal);
    if (!fact || fact->order > m->state->first_belief) {
        return true;
    }
    uint8_t sources = fact->sources;
    wt_builder *annotations = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    wt_build_term(annotations, fact->annotations ? wt_at(m->heap, fact->annotations) : wt_nil());
    if (!bdi_check(m, annotations->status)) {
        return false;
    }
    wt_facts_remove(m->facts, fact);
    if (!bdi_check(m, wt_facts_add(m->facts, literal, false, &fact))) {
        return false;
    }
    fact->sources = sources;
    return !wt_is(annotations->cells, WT_CONS) ||
           bdi_check(m, wt_facts_annotate(m->facts, fact, annotations->cells));
}

// Each event goes ahead of those before it, so they come in reverse order, as in Jason.
static bool adopt_belief(bdi_machine *m, wt_term item) {
    wt_builder *belief = wt_bdi_evaluate_initial(m, item);
    wt_term event = NULL;
    int64_t back = m->facts.store->back;
    if (!belief || !move_to_back(m, wt_unannotated(belief->cells)) ||
        !wt_bdi_believe(m, belief->cells, false, &event)) {
        return false;
    }
    // Rules are placed by how many beliefs come before them, so a repeated one takes a place too.
    m->facts.store->back = back + 1;
    bdi_intention *raised = event ? wt_bdi_raise(m, BDI_ADDED, event) : NULL;
    if (raised) {
        wt_bdi_set_status(m, raised, BDI_HAS_EVENT, true);
    }
    return !bdi_halted(m);
}

bool wt_bdi_adopt(bdi_machine *m, wt_term item, bool is_goal) {
    if (bdi_is_quoted(item)) {
        return wt_bdi_add_clause(m, item, m->program->source_self, false);
    }
    return wt_is_literal(item) && (is_goal ? adopt_goal(m, item) != NULL : adopt_belief(m, item));
}

static bdi_intention *adopt_initial_goal(bdi_machine *m, wt_term goal) {
    bdi_intention *intention = wt_is_literal(goal) ? adopt_goal(m, goal) : NULL;
    if (intention) {
        intention->initial = m->state->had_goals = true;
        m->state->goals_left++;
    }
    return intention;
}

uint32_t wt_bdi_goal_mark(wt_term goal) {
    return (uint32_t)(wt_hash_bytes(0, goal, wt_bytes(goal)) >> 36) + 1;
}

void wt_bdi_adopt_written_goal(bdi_machine *m, wt_term goal) {
    bdi_intention *intention = adopt_initial_goal(m, goal);
    if (intention) {
        intention->written = wt_bdi_goal_mark(goal);
    }
}

// The list that a parameter gives, as text or as a term.
static wt_term list_parameter(bdi_machine *m, uint32_t which) {
    uint32_t index = wt_bdi_usual_parameter(&m->activation->brain->graph, which);
    wits_value value = wt_parameter_value(m->activation, index);
    wt_builder *list = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    char text[sizeof m->message];
    wt_buffer why = wt_buffer_in(text, sizeof text);
    if (value.kind == WITS_NIL) {
        return wt_nil();
    }
    if (value.kind == WITS_LIST) {
        wt_build_value(list, value);
    } else if (value.kind == WITS_NUMBER || value.kind == WITS_ENTITY) {
        wt_fault(m->turn, m->activation->brain, WITS_NONE, "bad-parameter",
                 "this brain was given a number or an entity, but has no parameter to take it; "
                 "declare one as in {parameter(range, 300)}");
    } else if (value.kind != WITS_STRING) {
        wt_build_values(list, &value, 1);
    } else if (!wt_bdi_read_text(value.as.text, BDI_TEXT_TERMS, m->program->jason1, list, &why) &&
               list->status == WITS_OK) {
        wt_fault(m->turn, m->activation->brain, WITS_NONE, "bad-parameter",
                 "cannot read the %s \"%s\": %s",
                 m->activation->brain->graph.parameters[index].name, value.as.text,
                 wt_buffer_text(&why));
    }
    return bdi_check(m, list->status) && !bdi_halted(m) ? list->cells : wt_nil();
}

// A clone's brain is its parent's, and the options say how the parent's clauses differ from that.
static void inherit(bdi_machine *m, wt_term option) {
    wt_term value = wt_arg(option, 0);
    wt_term event = NULL;
    if (bdi_is(option, "lacks", 1) && wt_count_or(value, WITS_NONE) < m->program->clause_count) {
        const bdi_clause *clause = m->program->clauses[wt_count_or(value, 0)];
        if (!clause->hidden) {
            wt_bdi_remove_clause(m, clause);
        }
    } else if (bdi_is(option, "holds", 1) && wt_is_literal(value)) {
        wt_bdi_believe(m, value, false, &event);
    } else if (bdi_is(option, "first", 1) || bdi_is(option, "last", 1)) {
        wt_bdi_add_clause(m, value, m->program->source_self, bdi_is(option, "first", 1));
    }
}

// Returns whether the agent starts with its brain's beliefs and goals.
static bool read_options(bdi_machine *m) {
    bool afresh = true;
    for (wt_term at = list_parameter(m, BDI_PARAMETER_OPTIONS); wt_is(at, WT_CONS);
         at = wt_rest(at)) {
        wt_term option = wt_first(at);
        wt_term value = wt_arg(option, 0);
        if (bdi_is(option, "tro", 1)) {
            m->state->keeps_frames =
                *value == WT_CELL(WT_BOOLEAN, false, 1) || wt_is_named(value, "false");
        } else if (bdi_is(option, "verbose", 1)) {
            wt_bdi_set_verbosity(m, wt_count_or(value, 1));
        } else if (bdi_is(option, "intBels", 1)) {
            m->state->new_focus = wt_is_named(value, "newFocus");
        } else if (bdi_is(option, BDI_INHERITANCE, 1)) {
            afresh = false;
            for (; wt_is(value, WT_CONS) && !bdi_halted(m); value = wt_rest(value)) {
                m->turn->budget--;
                inherit(m, wt_first(value));
            }
        }
    }
    return afresh;
}

void wt_bdi_start(bdi_machine *m) {
    const bdi_program *program = m->program;
    m->state->started = true;
    m->facts = wt_own_facts(m->turn, true);
    if (!m->facts.store) {
        return;
    }
    m->state->first_belief = m->facts.store->back;
    if (!read_options(m)) {
        m->error = BDI_ERROR_COUNT;
        return;
    }
    for (uint32_t i = 0; i < program->belief_count && adopt_belief(m, program->beliefs[i].term);
         i++) {
        m->turn->budget--;
    }
    for (wt_term at = list_parameter(m, BDI_PARAMETER_BELIEFS); wt_is(at, WT_CONS);
         at = wt_rest(at)) {
        wt_bdi_adopt(m, wt_first(at), false);
    }
    for (uint32_t i = 0; i < program->goal_count && !bdi_halted(m); i++) {
        wt_trace(m->activation, WITS_TRACE_CHOOSE, program->goals[i].node, 0, wits_nil());
        wt_bdi_adopt_written_goal(m, program->goals[i].term);
    }
    for (wt_term at = list_parameter(m, BDI_PARAMETER_GOALS); wt_is(at, WT_CONS);
         at = wt_rest(at)) {
        adopt_initial_goal(m, wt_first(at));
    }
    m->error = BDI_ERROR_COUNT;
}
