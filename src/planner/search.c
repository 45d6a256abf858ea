// Starts searches, and takes them through their phases.
#include "planner/search.h"

enum {
    // The lazy search makes better plans, so it has the easy tasks to itself.
    HEAD_START = 2 << 20,
    // Blind search gets one part in this many of the effort, for as long as it stays small.
    BLIND_SHARE = 6,
    BLIND_BYTES = 256 << 20
};

// The rounds of an anytime search. An optimal search follows them.
static const struct {
    wt_pricing pricing;
    uint32_t weight;
} rounds[] = {{WT_PRICE_UNIT, 0},
              {WT_PRICE_PLUS_ONE, 5},
              {WT_PRICE_PLUS_ONE, 3},
              {WT_PRICE_PLUS_ONE, 2},
              {WT_PRICE_PLUS_ONE, 1}};

wits_status wits_search_create(const wits_task *task, wits_search **search) {
    wits_search *made = *search = wt_calloc(task->allocator, 1, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    wt_region *region = &made->region;
    *region = wt_region_make(task->allocator);
    made->task = task;
    made->allocator = task->allocator;
    made->status = WITS_ERROR_ARGUMENT; // Until it is started.
    made->bound = UINT64_MAX;
    uint64_t **states[] = {&made->start, &made->state, &made->next, &made->spare[0],
                           &made->spare[1]};
    for (size_t i = 0; i < WT_COUNT(states); i++) {
        *states[i] = WT_NEW(region, uint64_t, task->words);
    }
    made->stack = WT_NEW(region, uint32_t, task->atom_count - task->basic_count);
    made->actions = WT_NEW(region, uint32_t, task->action_count);
    made->lazy.action_repute = WT_NEW(region, uint16_t, task->action_count);
    made->lazy.schema_repute = WT_NEW(region, uint16_t, task->problem->domain->schemas.count);
    wt_explorer_open(&made->explorer, task, region);
    wt_landmarks_open(&made->landmarks, task, region);
    wt_lmcut_open(&made->lmcut, task, region);
    if (region->failed) {
        wits_search_destroy(made);
        *search = NULL;
        return WITS_ERROR_MEMORY;
    }
    return WITS_OK;
}

void wits_search_destroy(wits_search *search) {
    if (!search) {
        return;
    }
    const wits_allocator *allocator = search->allocator;
    WT_FREE_ARRAY(allocator, &search->goal);
    WT_FREE_ARRAY(allocator, &search->path);
    WT_FREE_ARRAY(allocator, &search->rest);
    WT_FREE_ARRAY(allocator, &search->plan);
    WT_FREE_ARRAY(allocator, &search->pasts);
    wt_explorer_close(&search->explorer);
    wt_landmarks_close(&search->landmarks, allocator);
    wt_lmcut_close(&search->lmcut, allocator);
    wt_lazy_free(&search->lazy, allocator);
    wt_width_free(&search->widths[0], allocator);
    wt_width_free(&search->widths[1], allocator);
    wt_eager_free(&search->eager, allocator);
    wt_eager_free(&search->blind, allocator);
    wt_region_free(&search->region);
    wt_free(allocator, search, sizeof *search);
}

wt_progress wt_search_trace(wits_search *search, const wt_state_space *space, uint32_t node) {
    const wt_search_node *nodes = space->nodes.items;
    uint32_t length = 0;
    for (uint32_t at = node; nodes[at].parent != WITS_NONE; at = nodes[at].parent) {
        length++;
    }
    if (!wt_search_got(search, WT_RESERVE(search->allocator, &search->path, length))) {
        return WT_GOING_ON;
    }
    search->path.count = length;
    for (uint32_t at = node; length; at = nodes[at].parent) {
        search->path.items[--length] = nodes[at].action;
    }
    return WT_REACHED_GOAL;
}

uint32_t wt_search_count_landmarks(wits_search *search, const uint64_t *state, uint32_t record,
                                   uint32_t parent_record, wt_pricing pricing) {
    size_t words = wt_landmark_words(&search->landmarks);
    size_t end = (record + (size_t)1) * words;
    if (!wt_search_got(search, WT_RESERVE(search->allocator, &search->pasts, end))) {
        return 0;
    }
    search->pasts.count = WT_MAX(search->pasts.count, (uint32_t)end);
    uint64_t *past = search->pasts.items + end - words;
    for (size_t i = 0; i < words; i++) {
        past[i] = parent_record == WITS_NONE ? 0 : search->pasts.items[parent_record * words + i];
    }
    return wt_landmarks_estimate(&search->landmarks, search->task, state, past, pricing);
}

void wt_search_note_estimate(wits_search *search, double estimate) {
    if (search->stats.nearest < 0 || estimate < search->stats.nearest) {
        search->stats.nearest = estimate;
    }
}

static wits_heuristic chosen_heuristic(const wits_search_def *def) {
    if (def->method < WITS_SEARCH_BEST_FIRST) {
        return WITS_HEURISTIC_BLIND;
    }
    if (def->estimate || def->heuristic != WITS_HEURISTIC_USUAL) {
        return def->estimate ? WITS_HEURISTIC_USUAL : def->heuristic;
    }
    return def->method == WITS_SEARCH_A_STAR ? WITS_HEURISTIC_LM_CUT : WITS_HEURISTIC_FF;
}

static bool is_lazy(const wits_search_def *def) {
    return def->method == WITS_SEARCH_FAST || def->method == WITS_SEARCH_ANYTIME;
}

static void begin_round(wits_search *search) {
    const wits_search_def *def = &search->def;
    if (is_lazy(def) && search->round < WT_COUNT(rounds)) {
        search->phase = WT_PHASE_LAZY;
        wt_lazy_begin(search, rounds[search->round].pricing, rounds[search->round].weight);
        wt_width_begin(search, &search->widths[0], false);
        wt_width_begin(search, &search->widths[1], true);
    } else if (is_lazy(def) || def->method == WITS_SEARCH_OPTIMAL) {
        search->phase = WT_PHASE_OPTIMAL;
        wt_eager_begin(search, &search->eager, WT_ORDER_TOTAL, WITS_HEURISTIC_LM_CUT, 1);
        wt_eager_begin(search, &search->blind, WT_ORDER_TOTAL, WITS_HEURISTIC_BLIND, 1);
    } else {
        wt_order order = def->method == WITS_SEARCH_DEPTH_FIRST     ? WT_ORDER_NEWEST
                         : def->method == WITS_SEARCH_BREADTH_FIRST ? WT_ORDER_OLDEST
                         : def->method == WITS_SEARCH_BEST_FIRST    ? WT_ORDER_ESTIMATE
                                                                    : WT_ORDER_TOTAL;
        search->phase = WT_PHASE_EAGER;
        wt_eager_begin(search, &search->eager, order, chosen_heuristic(def),
                       def->method == WITS_SEARCH_WEIGHTED_A_STAR ? def->weight : 1);
    }
}

static void end_search(wits_search *search) {
    search->phase = WT_PHASE_OVER;
    search->outcome = search->bound == UINT64_MAX ? WITS_SEARCH_NO_PLAN : WITS_SEARCH_FOUND;
}

static bool makes_sense(const wits_search_def *def) {
    return (uint32_t)def->method <= WITS_SEARCH_WEIGHTED_A_STAR &&
           (uint32_t)def->heuristic <= WITS_HEURISTIC_LM_CUT && def->weight >= 1 &&
           def->weight <= 1000 &&
           (def->method >= WITS_SEARCH_BEST_FIRST ||
            (!def->estimate && def->heuristic == WITS_HEURISTIC_USUAL));
}

wits_status wits_search_start(wits_search *search, const wits_search_def *def) {
    wt_plan_request request;
    search->def = wits_search_defaults();
    search->stats = (wits_search_stats){.nearest = -1};
    search->bound = UINT64_MAX;
    search->phase = WT_PHASE_OVER;
    if (!wt_read_def(&search->def, sizeof search->def, def) || !makes_sense(&search->def) ||
        !wt_plan_request_read(search->task, &search->def.request, &request)) {
        return search->status = WITS_ERROR_ARGUMENT;
    }
    uint32_t goal_count = wt_range_count(request.goal);
    if (!WT_RESERVE(search->allocator, &search->goal, (size_t)goal_count + 1)) {
        return search->status = WITS_ERROR_MEMORY;
    }
    memcpy(search->goal.items, request.goal.at, goal_count * sizeof(wits_literal));
    search->goal.count = goal_count;
    search->costs = request.costs;
    search->status = WITS_OK;
    search->outcome = WITS_SEARCH_PAUSED;
    search->round = search->pasts.count = search->lmcut.pool.count = 0;
    search->lmcut.effort = 0;
    search->proved = search->lmcut.failed = search->landmarks.failed = false;
    search->lazy.novelty.failed = search->widths[0].novelty.failed =
        search->widths[1].novelty.failed = false;
    wt_plan_request_start(search->task, &request, search->start, search->stack);
    wt_explorer_aim(&search->explorer, request.goal);
    if (request.impossible) {
        end_search(search);
    } else if (is_lazy(&search->def) ||
               chosen_heuristic(&search->def) == WITS_HEURISTIC_LANDMARKS) {
        search->phase = WT_PHASE_LANDMARKS;
        wt_explorer_price(&search->explorer, search->costs, WT_PRICE_UNIT);
        wt_landmarks_begin(&search->landmarks, &search->explorer);
    } else {
        begin_round(search);
    }
    return search->status;
}

// Makes the path the plan.
static void accept_path(wits_search *search, bool proved) {
    wt_numbers old = search->plan;
    search->plan = search->path;
    search->path = old;
    search->bound = 0;
    for (uint32_t i = 0; i < search->plan.count; i++) {
        search->bound += search->costs->units[search->plan.items[i]];
    }
    search->proved = proved || search->bound == 0;
    if (search->def.method != WITS_SEARCH_ANYTIME || search->proved) {
        end_search(search);
        return;
    }
    search->outcome = WITS_SEARCH_IMPROVED;
    search->round++;
    begin_round(search);
}

// They fail on different tasks, so the one that has spent least goes next.
static wt_progress race_for_any(wits_search *search) {
    wt_width *chosen = NULL;
    uint64_t least = search->lazy.effort;
    for (size_t i = 0; i < WT_COUNT(search->widths) && search->round == 0; i++) {
        wt_width *width = &search->widths[i];
        uint64_t effort = width->effort + width->novelty.effort + HEAD_START;
        if (width->open.count && effort < least) {
            chosen = width;
            least = effort;
        }
    }
    return chosen ? wt_width_step(search, chosen) : wt_lazy_step(search);
}

// Where LM-cut knows little, the much cheaper blind search gets there first.
static wt_progress race_for_cheapest(wits_search *search) {
    uint64_t informed = search->eager.effort + search->lmcut.effort;
    bool blind = search->blind.effort * (BLIND_SHARE - 1) < informed &&
                 wt_space_bytes(&search->blind.space) < BLIND_BYTES;
    return wt_eager_step(search, blind ? &search->blind : &search->eager);
}

static void take_step(wits_search *search) {
    wt_phase phase = search->phase;
    if (phase == WT_PHASE_LANDMARKS) {
        if (!wt_landmarks_examine(&search->landmarks, &search->explorer, search->costs,
                                  search->start)) {
            search->stats.landmarks = search->landmarks.all.count;
            begin_round(search);
        }
        return;
    }
    if (phase == WT_PHASE_SHORTEN) {
        if (!wt_shorten_step(search)) {
            accept_path(search, false);
        }
        return;
    }
    wt_progress progress = phase == WT_PHASE_LAZY    ? race_for_any(search)
                           : phase == WT_PHASE_EAGER ? wt_eager_step(search, &search->eager)
                                                     : race_for_cheapest(search);
    if (progress == WT_EXHAUSTED) {
        search->proved = true;
        end_search(search);
    } else if (progress == WT_REACHED_GOAL && phase == WT_PHASE_LAZY) {
        search->phase = WT_PHASE_SHORTEN;
        search->shortened = 0;
    } else if (progress == WT_REACHED_GOAL) {
        const wt_eager *eager = &search->eager;
        accept_path(search, eager->admissible && eager->order == WT_ORDER_TOTAL &&
                                eager->weight == WT_WEIGHT_ONE);
    }
}

static uint64_t eager_bytes(const wt_eager *eager) {
    return wt_space_bytes(&eager->space) + (uint64_t)eager->open.count * sizeof(wt_open_entry);
}

static uint64_t lazy_bytes(const wt_lazy *lazy) {
    uint64_t bytes = wt_space_bytes(&lazy->space) + (uint64_t)lazy->successors.count * 4 +
                     (uint64_t)lazy->visits.count * sizeof(wt_expansion) +
                     wt_novelty_bytes(&lazy->novelty);
    for (uint32_t list = 0; list < WT_LAZY_QUEUES; list++) {
        bytes += (uint64_t)lazy->open[list].count * sizeof(wt_open_entry);
    }
    return bytes;
}

// Only what the phase uses is counted, since the rest is left over from earlier searches.
static void take_stock(wits_search *search, wt_phase phase) {
    wits_search_stats *stats = &search->stats;
    uint64_t shared = (uint64_t)search->pasts.count * 8 + (uint64_t)search->lmcut.pool.count * 4;
    if (phase == WT_PHASE_LAZY) {
        stats->states = search->lazy.space.nodes.count;
        stats->memory = shared + lazy_bytes(&search->lazy);
        for (size_t i = 0; i < WT_COUNT(search->widths); i++) {
            stats->states +=
                search->widths[i].space.nodes.count + search->widths[i].released_states;
            stats->memory += wt_width_bytes(&search->widths[i]);
        }
    } else if (phase == WT_PHASE_EAGER || phase == WT_PHASE_OPTIMAL) {
        stats->states = search->eager.space.nodes.count;
        stats->memory = shared + eager_bytes(&search->eager);
    }
    if (phase == WT_PHASE_OPTIMAL) {
        stats->states += search->blind.space.nodes.count;
        stats->memory += eager_bytes(&search->blind);
    }
}

wits_status wits_search_run(wits_search *search, uint64_t budget, wits_search_outcome *outcome) {
    if (search->outcome == WITS_SEARCH_IMPROVED) {
        search->outcome = WITS_SEARCH_PAUSED;
    }
    for (; budget && search->status == WITS_OK && search->outcome == WITS_SEARCH_PAUSED; budget--) {
        wt_phase phase = search->phase;
        take_step(search);
        take_stock(search, phase);
        search->stats.work++;
        wt_search_got(search, !search->explorer.queue.failed && !search->lmcut.failed &&
                                  !search->landmarks.failed && !search->lazy.novelty.failed &&
                                  !search->widths[0].novelty.failed &&
                                  !search->widths[1].novelty.failed);
        if (search->def.memory_limit && search->stats.memory > search->def.memory_limit &&
            search->status == WITS_OK && search->phase == phase) {
            search->status = WITS_ERROR_LIMIT;
        }
    }
    *outcome = search->status == WITS_OK ? search->outcome : WITS_SEARCH_PAUSED;
    return search->status;
}

bool wits_search_plan(const wits_search *search, wits_plan *plan) {
    *plan = (wits_plan){0};
    bool shortening = search->phase == WT_PHASE_SHORTEN;
    if (search->bound == UINT64_MAX && !shortening) {
        return false;
    }
    const wt_numbers *steps = shortening ? &search->path : &search->plan;
    *plan = (wits_plan){steps->items, steps->count, 0, search->proved};
    for (uint32_t i = 0; i < plan->length; i++) {
        plan->cost += search->costs->exact[plan->actions[i]];
    }
    return true;
}

wits_search_stats wits_search_statistics(const wits_search *search) {
    return search->stats;
}
