// Chooses the best goal, and keeps the list of those that are set aside.
#include "engines/goap/look.h"

static goap_aim aim_at(const goap_look *look, wt_term target) {
    wt_builder *room = goap_cleared(look, GOAP_LITERALS);
    wits_literal *literals = (wits_literal *)wt_build_cells(room, wt_size(target) / 2 + 1);
    goap_aim aim = {.target = target, .literals = literals, .met = true};
    goap_built(look, room);
    for (goap_literals part = goap_literals_of(target); literals && wt_goap_next_literal(&part);) {
        uint32_t atom;
        bool holds = wt_goap_holds(look, part.fact, &atom) != part.negated;
        aim.met &= holds;
        if (atom != WITS_NONE) {
            literals[aim.count++] = wits_literal_make(atom, part.negated);
        } else if (!holds && !aim.blocker.fact) {
            aim.blocker = part;
        }
    }
    return aim;
}

uint64_t wt_goap_digest(const goap_look *look, const goap_aim *aim, uint32_t profile,
                        const uint64_t *start) {
    uint64_t digest = wt_hash_add(look->grounding->preparation.key, profile);
    digest = wt_hash_add(digest, aim->blocker.fact ? (uint64_t)(aim->blocker.at - aim->target) : 0);
    for (uint32_t i = 0; i < aim->count; i++) {
        digest = wt_hash_add(digest, aim->literals[i]);
    }
    for (uint32_t i = 0; i < look->grounding->task->words; i++) {
        digest = wt_hash_add(digest, start[i]);
    }
    return digest;
}

static uint32_t named_profile(const goap_look *look) {
    for (uint32_t i = 0; i < 2 && look->program->profile_count; i++) {
        wt_facts facts = look->stores[i];
        wt_term name = look->program->profile_name;
        for (const wt_fact *fact = facts.store ? wt_facts_run(facts, name, 1).first : NULL; fact;
             fact = wt_facts_next_in_run(facts, fact)) {
            wt_term literal = wt_fact_literal(fact);
            uint32_t profile = goap_find_profile(look->program, wt_text_or(wt_arg(literal, 0), ""));
            if (wt_equal(wt_name(literal), name) && profile != WITS_NONE) {
                return profile;
            }
        }
    }
    return WITS_NONE;
}

static uint32_t usual_profile(goap_look *look) {
    uint32_t profile = named_profile(look);
    for (uint32_t i = 0; profile == WITS_NONE && i < look->program->profile_count; i++) {
        wt_goap_unbind(look);
        profile = wt_goap_solve(look, look->program->profiles[i].when, NULL, NULL) ? i : profile;
    }
    return profile == WITS_NONE ? look->program->profile_count : profile;
}

typedef struct chooser {
    goap_choice choice;
    uint32_t goal;                // The one being considered.
    const goap_record *incumbent; // What it is busy with, if that is of this goal's priority.
    wt_ref *unvisited;            // Setbacks are moved up to here as they are met.
    bool wanted;
    bool aimed; // The choice's aim still lies in the scratch.
} chooser;

static WT_COLD void note_setback(const goap_look *look, const goap_record *setback) {
    char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_goap_word_reason(goap_body(setback), &text);
    wt_record(look->activation, WITS_TRACE_NOTE, look->program->goals[setback->goal].node, 0,
              wits_string(wt_buffer_text(&text)));
}

static void trace_setback(const goap_look *look, const goap_record *setback) {
    if (wt_is_newly_traced(look->activation)) {
        note_setback(look, setback);
    }
    wt_builder *note = goap_cleared(look, GOAP_NOTE);
    wt_build_compound(note, "no_plan");
    wt_build_term(note, setback->cells);
    wt_build_term(note, goap_body(setback));
    wt_build_end(note, 0);
    goap_trace_note(look, WITS_TRACE_SKIP, look->program->goals[setback->goal].node, WITS_NONE);
}

// Gives the link to it, or the empty one at the end; and how many come before.
static wt_ref *find_setback(const goap_look *look, uint32_t goal, wt_term target, uint32_t *place) {
    wt_ref *link = &look->mind->setbacks;
    for (*place = 0; *link; ++*place) {
        goap_record *setback = wt_at(look->activation->heap, *link);
        if (goap_is_for(setback, goal, target)) {
            break;
        }
        link = &setback->next;
    }
    return link;
}

static bool is_set_aside(const goap_look *look, chooser *state, const goap_aim *aim,
                         uint32_t profile) {
    uint32_t place;
    wt_ref *link = find_setback(look, state->goal, aim->target, &place);
    wt_ref ref = *link;
    if (!ref || place < look->mind->blocked) {
        return ref != 0;
    }
    goap_record *setback = wt_at(look->activation->heap, ref);
    if (wt_now(look->activation) >= setback->as.until &&
        setback->stamp != wt_goap_digest(look, aim, profile, look->state)) {
        return false;
    }
    *link = setback->next;
    setback->next = *state->unvisited;
    *state->unvisited = ref;
    state->unvisited = &setback->next;
    look->mind->blocked++;
    if (goap_traced(look)) {
        trace_setback(look, setback);
    }
    return true;
}

static void trace_met(const goap_look *look, uint32_t node, wt_term target) {
    wt_builder *note = goap_cleared(look, GOAP_NOTE);
    wt_build_compound(note, "met");
    wt_build_term(note, target);
    wt_build_end(note, 0);
    goap_trace_note(look, WITS_TRACE_SKIP, node, WITS_NONE);
}

static bool consider(goap_look *look, void *context) {
    chooser *state = context;
    goap_choice *choice = &state->choice;
    const goap_goal *goal = &look->program->goals[state->goal];
    uint32_t profile = goal->profile == WITS_NONE ? look->profile : goal->profile;
    wt_builder *candidate = goap_cleared(look, GOAP_CANDIDATE);
    wt_goap_fill(look, goal->target, candidate);
    goap_aim aim = aim_at(look, goap_built(look, candidate));
    state->wanted = true;
    state->aimed = false;
    if (aim.met) {
        const goap_record *plan = goap_record_at(look->activation, look->mind->plan);
        choice->any_met = true;
        choice->plan_met |= goap_is_for(plan, state->goal, aim.target);
        if (goap_traced(look)) {
            trace_met(look, goal->node, aim.target);
        }
        return false;
    }
    if (is_set_aside(look, state, &aim, profile)) {
        choice->any_set_aside = true;
        return false;
    }
    bool settles = !state->incumbent || goap_is_for(state->incumbent, state->goal, aim.target);
    if (settles || choice->goal == WITS_NONE) {
        choice->goal = state->goal;
        choice->profile = profile;
        choice->aim = aim;
        state->aimed = true;
        wt_build_term(goap_cleared(look, GOAP_TARGET), aim.target);
    }
    return settles;
}

static const goap_record *incumbent_at(const goap_look *look, double priority) {
    const wt_ref busy[] = {look->mind->search, look->mind->plan};
    for (uint32_t i = 0; i < WT_COUNT(busy); i++) {
        const goap_record *record = goap_record_at(look->activation, busy[i]);
        if (record && look->program->goals[record->goal].priority == priority) {
            return record;
        }
    }
    return NULL;
}

// Those that were not met in this look are of goals that are not wanted, or were not tested.
static void forget_old_setbacks(const goap_look *look, wt_ref *link, const goap_choice *choice) {
    const goap_goal *goals = look->program->goals;
    for (goap_record *setback; (setback = goap_record_at(look->activation, *link)) != NULL;) {
        bool untested = choice->goal != WITS_NONE &&
                        goals[setback->goal].priority < goals[choice->goal].priority;
        if (!untested && wt_now(look->activation) >= setback->as.until) {
            wt_goap_forget(look->activation, link);
        } else {
            link = &setback->next;
        }
    }
}

goap_choice wt_goap_choose(goap_look *look) {
    const goap_program *program = look->program;
    chooser state = {.choice.goal = WITS_NONE, .unvisited = &look->mind->setbacks};
    goap_choice *choice = &state.choice;
    look->profile = usual_profile(look);
    look->mind->blocked = 0;
    for (bool settled = false; !settled && state.goal < program->goal_count; state.goal++) {
        const goap_goal *goal = &program->goals[state.goal];
        if (choice->goal != WITS_NONE && goal->priority < program->goals[choice->goal].priority) {
            break;
        }
        state.incumbent = incumbent_at(look, goal->priority);
        state.wanted = false;
        wt_goap_unbind(look);
        settled = wt_goap_solve(look, goal->when, consider, &state);
        if (!state.wanted) {
            wt_trace(look->activation, WITS_TRACE_SKIP, goal->node, WITS_NONE,
                     wits_atom("unwanted"));
        }
    }
    forget_old_setbacks(look, state.unvisited, choice);
    if (choice->goal != WITS_NONE) {
        if (!state.aimed) {
            choice->aim = aim_at(look, goap_built(look, goap_scratch_of(look, GOAP_TARGET)));
        }
        wt_trace(look->activation, WITS_TRACE_CHOOSE, program->goals[choice->goal].node, 0,
                 wt_value_of(choice->aim.target));
    }
    return *choice;
}

void wt_goap_set_aside(goap_look *look, const goap_choice *choice, uint64_t digest) {
    wits_time now = wt_now(look->activation);
    // Never in this same tick, or a goal could be searched again and again.
    wits_time wait = WT_MIN(WT_MAX(look->program->retry, 1), WITS_NEVER - now);
    uint32_t place;
    wt_goap_forget(look->activation, find_setback(look, choice->goal, choice->aim.target, &place));
    goap_record header = {.next = look->mind->setbacks,
                          .goal = choice->goal,
                          .profile = choice->profile,
                          .stamp = digest,
                          .as.until = now + wait};
    wt_term reason = goap_built(look, goap_scratch_of(look, GOAP_ASIDE));
    wt_ref ref =
        wt_goap_keep(look->activation, &header, choice->aim.target, reason, wt_size(reason));
    look->mind->setbacks = ref ? ref : header.next;
    if (ref && goap_traced(look)) {
        note_setback(look, wt_at(look->activation->heap, ref));
        trace_setback(look, wt_at(look->activation->heap, ref));
    }
    look->mind->blocked++;
    look->mind->failures = 0;
}
