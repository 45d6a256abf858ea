// The agent's decisions: when to follow its plan, when to give it up, and when to make another.
#include "agent/activation.h"
#include "engines/goap/look.h"

enum {
    MOST_FAILURES = 3
};

// In place of an outcome: look again.
#define GO_ON WITS_TICK_NONE

static goap_record *plan_of(const goap_look *look) {
    return wt_at(look->activation->heap, look->mind->plan);
}

static void drop_plan(goap_look *look) {
    wt_stop_actions(look->activation, WITS_STOP_INTERRUPTED);
    wt_goap_forget(look->activation, &look->mind->plan);
    look->mind->ending = GOAP_NOT_ENDED;
}

// If the facts say that the step is `done`, this is the action's last run.
static wits_outcome run_step(goap_look *look, wt_action *action, bool done) {
    wt_activation *activation = look->activation;
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = wt_action_args(activation, action, args);
    wits_result result =
        wt_run_action(activation, action, wt_site_of(activation, action), args, count);
    if (goap_halted(look) || (result == WITS_RUNNING && !done)) {
        return WITS_TICK_YIELD;
    }
    wt_stop_action(activation, action,
                   result == WITS_RUNNING  ? WITS_STOP_INTERRUPTED
                   : result == WITS_FAILED ? WITS_STOP_FAILED
                                           : WITS_STOP_FINISHED);
    look->mind->ending = result == WITS_FAILED && !done ? GOAP_FAILED : GOAP_FINISHED;
    // After a failure the world must move, or the same facts would give the same plan.
    return result == WITS_RUNNING_ONCE || look->mind->ending == GOAP_FAILED ? WITS_TICK_YIELD
                                                                            : GO_ON;
}

static wt_action *start_step(goap_look *look, wt_term step) {
    const goap_call *call = &look->program->steps[*step];
    uint32_t variable = look->program->parameter_count;
    wt_goap_unbind(look);
    for (wt_term arg = step + 1, end = wt_goap_next_step(look->program, step); arg < end;
         arg = wt_after(arg)) {
        wt_goap_bind(look, variable++, arg);
    }
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = wt_goap_arguments(look, call, args);
    return count == WITS_NONE
               ? NULL
               : wt_start_action(look->activation, &call->site, args, count, call->site.node, 0);
}

// A step may serve one plan after another, so each look says which.
static WT_COLD void trace_step(const goap_look *look) {
    const goap_record *plan = plan_of(look);
    wt_record(look->activation, WITS_TRACE_CAUSE,
              goap_operator_node(look, (uint32_t)*goap_body(plan)),
              look->program->goals[plan->goal].node, wits_nil());
}

static wits_outcome perform(goap_look *look) {
    if (goap_traced(look)) {
        trace_step(look);
    }
    wt_action *action = wt_first_action(look->activation);
    if (!action) {
        action = start_step(look, goap_body(plan_of(look)));
    }
    return action ? run_step(look, action, false) : WITS_TICK_YIELD;
}

// While it waits for a grounding or a search, the agent goes on with the step that it is in.
static wits_outcome carry_on(goap_look *look) {
    wt_action *action = wt_first_action(look->activation);
    if (action) {
        run_step(look, action, false);
    }
    return action && wt_has_budget(look->activation) ? WITS_TICK_YIELD : WITS_TICK_PAUSED;
}

static void track_effects(const goap_look *look, wt_term step) {
    const goap_grounding *grounding = look->grounding;
    if (!wt_goap_foresee(look, step)) {
        return;
    }
    for (uint32_t i = 0; i < grounding->task->words; i++) {
        look->spare[0][i] ^= look->state[i];
    }
    WT_EACH_BIT(atom, look->spare[0], grounding->task->words) {
        uint32_t predicate = wits_task_atom(grounding->task, atom).index;
        const wt_term *fact = grounding->atoms[atom].as;
        if (predicate == WITS_NONE || look->program->roles[predicate] != GOAP_TRACKED) {
            continue;
        }
        if (wits_state_has(look->state, atom)) {
            wt_goap_retract(look->activation->turn, fact[0]);
            wt_goap_retract(look->activation->turn, fact[1]);
        } else {
            wt_goap_assert(look->activation->turn, fact[0]);
        }
    }
}

// The plan is copied without its first step, so that it takes the room that a restored one would.
static void pass_step(goap_look *look) {
    const goap_record *plan = plan_of(look);
    wt_term rest = wt_goap_next_step(look->program, goap_body(plan));
    wt_ref shorter =
        wt_goap_keep(look->activation, plan, plan->cells, rest, (size_t)(goap_end(plan) - rest));
    wt_goap_forget(look->activation, &look->mind->plan);
    look->mind->plan = shorter;
    look->mind->ending = GOAP_NOT_ENDED;
    look->mind->failures = 0;
    look->mind->checked = 0;
}

static bool effects_hold(const goap_look *look, wt_term step) {
    size_t size = look->grounding->task->words * sizeof *look->state;
    return wt_goap_foresee(look, step) && memcmp(look->spare[0], look->state, size) == 0;
}

typedef enum verdict {
    FOLLOW,
    // The plan goes on until there is another.
    OUTRANKED,
    REPRICED,
    // It is given up.
    MET,
    UNWANTED,
    FAILED,
    BROKEN
} verdict;

static verdict judge(const goap_look *look, const goap_choice *choice) {
    const goap_record *plan = plan_of(look);
    const goap_goal *goals = look->program->goals;
    if (choice->goal != WITS_NONE && goals[choice->goal].priority > goals[plan->goal].priority) {
        return OUTRANKED;
    }
    if (choice->goal == WITS_NONE || !goap_is_for(plan, choice->goal, choice->aim.target)) {
        return choice->plan_met ? MET : UNWANTED;
    }
    if (look->mind->ending == GOAP_FAILED) {
        return FAILED;
    }
    if (choice->aim.blocker.fact || look->mind->checked != look->digest) {
        if (!wt_goap_plan_works(look, plan, &choice->aim, NULL)) {
            return BROKEN;
        }
        // A step that has yet to start is judged by other rules in the next look.
        look->mind->checked = wt_first_action(look->activation) ? look->digest : 0;
    }
    return plan->profile == choice->profile ? FOLLOW : REPRICED;
}

static WT_COLD void trace_replan(const goap_look *look, const goap_choice *choice, verdict why) {
    const goap_record *plan = plan_of(look);
    wt_builder *note = goap_cleared(look, GOAP_NOTE);
    wt_build_compound(note, "replan");
    if (why == BROKEN) {
        wt_goap_plan_works(look, plan, &choice->aim, note);
    } else if (why == MET || why == UNWANTED) {
        wt_build_atom(note, why == MET ? "met" : "unwanted");
    } else if (why == FAILED) {
        uint32_t mark = wt_build_compound(note, "failed");
        wt_goap_build_step(look->program, goap_body(plan), note);
        wt_build_end(note, mark);
    } else {
        uint32_t mark = wt_build_compound(note, why == OUTRANKED ? "better_goal" : "costs");
        wt_build_atom(note, why == OUTRANKED ? look->program->goals[choice->goal].name
                                             : goap_profile_name(look->program, choice->profile));
        wt_build_end(note, mark);
    }
    wt_build_end(note, 0);
    goap_trace_note(look, WITS_TRACE_SKIP, look->program->goals[plan->goal].node, WITS_NONE);
}

static WT_COLD void trace_plan(const goap_look *look, const goap_record *plan) {
    wt_builder *note = goap_cleared(look, GOAP_NOTE);
    wt_build_compound(note, "plan");
    wt_goap_build_steps(look->program, plan, note);
    wt_build_number(note, plan->as.cost);
    wt_build_atom(note, goap_profile_name(look->program, plan->profile));
    wt_build_end(note, 0);
    goap_trace_note(look, WITS_TRACE_CHOOSE, look->program->goals[plan->goal].node, 1);
}

static bool start_alike(const goap_program *program, const goap_record *a, const goap_record *b) {
    size_t size = (size_t)(wt_goap_next_step(program, goap_body(a)) - goap_body(a));
    return size <= (size_t)(goap_end(b) - goap_body(b)) &&
           memcmp(goap_body(a), goap_body(b), size * sizeof(wt_cell)) == 0;
}

static void adopt(goap_look *look, wt_ref ref) {
    const goap_record *fresh = wt_at(look->activation->heap, ref);
    if (goap_traced(look)) {
        trace_plan(look, fresh);
        wt_goap_note_unusable(look, fresh->profile);
    }
    if (wt_first_action(look->activation) && start_alike(look->program, plan_of(look), fresh)) {
        wt_goap_forget(look->activation, &look->mind->plan);
    } else {
        drop_plan(look);
    }
    look->mind->plan = ref;
    look->mind->checked = 0;
}

static wits_outcome replan(goap_look *look, const goap_choice *choice, verdict why) {
    bool stands = why <= REPRICED;
    int64_t budget = look->activation->turn->budget - (stands && wt_first_action(look->activation));
    wt_ref fresh = 0;
    goap_finding finding = wt_goap_plan(look, choice, budget, &fresh);
    bool ends = finding >= GOAP_PLANNED || (finding == GOAP_SET_ASIDE && why == REPRICED);
    if (stands && ends && goap_traced(look)) {
        trace_replan(look, choice, why);
    }
    if (finding >= GOAP_PLANNED) {
        look->mind->failures = stands ? 0 : look->mind->failures;
        adopt(look, fresh);
        return finding == GOAP_PLANNED && wt_has_budget(look->activation) ? perform(look) : GO_ON;
    }
    if (ends || !stands) {
        drop_plan(look);
    }
    return finding == GOAP_PAUSED ? carry_on(look) : GO_ON;
}

static wits_outcome rest(goap_look *look, const goap_choice *choice) {
    bool called = look->activation->depth > 0;
    drop_plan(look);
    if (choice->any_set_aside) {
        return called ? WITS_TICK_FAILED : WITS_TICK_IDLE;
    }
    return called || choice->any_met ? WITS_TICK_GOAL : WITS_TICK_IDLE;
}

static void give_up(goap_look *look, const goap_choice *choice) {
    wt_builder *reason = goap_cleared(look, GOAP_ASIDE);
    wt_build_compound(reason, "keeps_failing");
    wt_goap_build_step(look->program, goap_body(plan_of(look)), reason);
    wt_build_end(reason, 0);
    wt_goap_set_aside(look, choice, 0);
    drop_plan(look);
}

// With `early`, a step has finished in this tick, and the facts may not show it yet.
static wits_outcome decide(goap_look *look, bool early) {
    goap_mind *mind = look->mind;
    goap_choice choice = wt_goap_choose(look);
    if (goap_halted(look)) {
        return WITS_TICK_YIELD;
    }
    const goap_record *search = goap_record_at(look->activation, mind->search);
    if (search &&
        !(choice.goal != WITS_NONE && goap_is_for(search, choice.goal, choice.aim.target))) {
        wt_goap_drop_search(look);
    }
    verdict why = mind->plan ? judge(look, &choice) : BROKEN;
    if (why == FOLLOW) {
        if (mind->search) {
            wt_goap_drop_search(look);
        }
        return perform(look);
    }
    if (mind->plan && why == BROKEN && early) {
        return WITS_TICK_YIELD;
    }
    if (mind->plan && why > REPRICED && goap_traced(look)) {
        trace_replan(look, &choice, why);
    }
    mind->failures =
        why == MET || why == UNWANTED ? 0 : (uint8_t)(mind->failures + (why == FAILED));
    if (why == FAILED && mind->failures >= MOST_FAILURES) {
        give_up(look, &choice);
        return GO_ON;
    }
    return choice.goal == WITS_NONE ? rest(look, &choice) : replan(look, &choice, why);
}

static wits_outcome think(wt_activation *activation, bool *early) {
    goap_look look;
    if (!wt_goap_look(&look, activation)) {
        return carry_on(&look);
    }
    goap_mind *mind = look.mind;
    wt_action *action = wt_first_action(activation);
    if (mind->ending == GOAP_FINISHED) {
        if (look.program->tracks) {
            track_effects(&look, goap_body(plan_of(&look)));
        }
        pass_step(&look);
        if (goap_halted(&look) || (look.program->tracks && !wt_goap_look(&look, activation))) {
            return WITS_TICK_PAUSED;
        }
    }
    wits_outcome outcome =
        action && mind->checked != look.digest && effects_hold(&look, goap_body(plan_of(&look)))
            ? run_step(&look, action, true)
            : decide(&look, *early);
    *early |= mind->ending == GOAP_FINISHED;
    return outcome;
}

wits_outcome wt_goap_tick(wt_activation *activation) {
    goap_mind *mind = goap_mind_of(activation);
    if (!mind->begun) {
        mind->begun = true;
        wt_term facts = goap_program_of(activation)->first_facts;
        for (; wt_is(facts, WT_CONS); facts = wt_rest(facts)) {
            wt_goap_assert(activation->turn, wt_first(facts));
        }
    }
    int64_t budget = activation->turn->budget;
    bool early = false;
    wits_outcome outcome;
    do {
        outcome = think(activation, &early);
    } while (outcome == GO_ON && wt_has_budget(activation));
    mind->edited = false;
    // Looking is paid for by what it leads to, but no tick is free.
    wt_spend(activation, activation->turn->budget == budget);
    return outcome == GO_ON ? WITS_TICK_PAUSED : outcome;
}
