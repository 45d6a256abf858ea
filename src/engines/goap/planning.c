// Searches for a plan for the chosen goal, within the budget.
#include "engines/goap/look.h"
#include "engines/goap/searcher.h"

static goap_borrower borrower(const goap_look *look) {
    return (goap_borrower){look->activation->turn->call.agent.index, look->activation->depth};
}

static bool is_on_this_grounding(const goap_look *look, const goap_record *search) {
    const wits_task *task = look->grounding->task;
    if (search->stamp != look->grounding->preparation.key ||
        (size_t)(goap_end(search) - goap_body(search)) != task->words) {
        return false;
    }
    // A save may be damaged.
    uint32_t used = task->atom_count - (task->words - 1) * 64;
    return used == 64 || goap_end(search)[-1] >> used == 0;
}

void wt_goap_drop_search(goap_look *look) {
    goap_searchers *searchers = look->grounding->searchers;
    if (goap_record_at(look->activation, look->mind->search)->stamp ==
        look->grounding->preparation.key) {
        goap_searcher *searcher = wt_goap_borrow(searchers, borrower(look));
        if (searcher) {
            wt_goap_give_back(searchers, searcher, false);
        }
        wt_fault_memory(look->activation->turn, searcher ? WITS_OK : WITS_ERROR_MEMORY);
    }
    wt_goap_forget(look->activation, &look->mind->search);
}

static wt_ref keep_plan(const goap_look *look, const goap_choice *choice, const wits_plan *plan) {
    wt_builder *steps = goap_cleared(look, GOAP_ASIDE);
    for (uint32_t i = 0; i < plan->length; i++) {
        wits_instance action = wits_task_action(look->grounding->task, plan->actions[i]);
        wt_build_cell(steps, action.index);
        for (uint32_t n = 0; n < action.object_count; n++) {
            wt_build_term(steps, look->grounding->objects.items[action.objects[n]]);
        }
    }
    goap_built(look, steps);
    goap_record header = {.goal = choice->goal, .profile = choice->profile, .as.cost = plan->cost};
    return goap_halted(look) ? 0
                             : wt_goap_keep(look->activation, &header, choice->aim.target,
                                            steps->cells, steps->count);
}

static goap_search search_for(const goap_look *look, const goap_choice *choice,
                              const goap_record *paused) {
    const goap_aim *aim = &choice->aim;
    goap_search search = {.def = wits_search_defaults(), .work = paused ? paused->as.work : 0};
    search.most_states = look->program->most_states;
    search.def.method = look->program->method;
    search.def.memory_limit = look->activation->heap->cap;
    search.def.request =
        (wits_plan_request){paused ? goap_body(paused) : look->state, aim->literals, aim->count,
                            look->grounding->costs[choice->profile]};
    search.digest = wt_goap_digest(look, aim, choice->profile, search.def.request.start);
    return search;
}

static wits_status run_search(goap_look *look, const goap_choice *choice, goap_search *search,
                              int64_t budget, wt_ref *plan) {
    goap_searcher *searcher = wt_goap_borrow(look->grounding->searchers, borrower(look));
    if (!searcher) {
        return WITS_ERROR_MEMORY;
    }
    uint64_t before = search->work;
    wits_status status = wt_goap_search(searcher, search, (uint64_t)WT_MAX(budget, 1));
    wt_spend(look->activation, (uint32_t)WT_MAX(search->work - before, 1));
    bool paused = status == WITS_OK && search->outcome == WITS_SEARCH_PAUSED;
    if (status == WITS_OK && search->outcome == WITS_SEARCH_FOUND) {
        *plan = keep_plan(look, choice, &search->plan);
    }
    bool too_hard = paused && search->states >= search->most_states;
    wt_goap_give_back(look->grounding->searchers, searcher, paused && !too_hard);
    return too_hard ? WITS_ERROR_LIMIT : status;
}

static void keep_paused(goap_look *look, const goap_choice *choice, uint64_t work) {
    if (!look->mind->search) {
        goap_record header = {.goal = choice->goal,
                              .profile = choice->profile,
                              .stamp = look->grounding->preparation.key};
        look->mind->search = wt_goap_keep(look->activation, &header, choice->aim.target,
                                          look->state, look->grounding->task->words);
    }
    if (look->mind->search) {
        goap_record_at(look->activation, look->mind->search)->as.work = work;
    }
}

goap_finding wt_goap_plan(goap_look *look, const goap_choice *choice, int64_t budget,
                          wt_ref *plan) {
    const goap_record *paused = goap_record_at(look->activation, look->mind->search);
    if (paused && (choice->aim.blocker.fact || paused->profile != choice->profile ||
                   !is_on_this_grounding(look, paused))) {
        wt_goap_drop_search(look);
        paused = NULL;
    }
    goap_search search = search_for(look, choice, paused);
    wits_status status = WITS_OK;
    if (choice->aim.blocker.fact) {
        search.outcome = WITS_SEARCH_NO_PLAN;
        wt_spend(look->activation, 1);
    } else {
        status = run_search(look, choice, &search, budget, plan);
    }
    if (status == WITS_ERROR_MEMORY || goap_halted(look)) {
        wt_fault_memory(look->activation->turn, status);
        return GOAP_PAUSED;
    }
    if (status == WITS_OK && search.outcome == WITS_SEARCH_PAUSED) {
        keep_paused(look, choice, search.work);
        return GOAP_PAUSED;
    }
    if (!*plan) {
        wt_builder *reason = goap_cleared(look, GOAP_ASIDE);
        if (status == WITS_OK) {
            wt_goap_explain(look, &choice->aim, &search.def.request, reason);
        } else {
            wt_build_atom(reason, "too_hard");
        }
        wt_goap_set_aside(look, choice, search.digest);
    }
    wt_goap_forget(look->activation, &look->mind->search);
    return !*plan ? GOAP_SET_ASIDE : paused ? GOAP_PLANNED_EARLIER : GOAP_PLANNED;
}
