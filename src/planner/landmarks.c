#include "planner/landmarks.h"

void wt_landmarks_open(wt_landmarks *landmarks, const wits_task *task, wt_region *region) {
    // A fact is in at most two: a choice, and then alone.
    size_t words = task->relaxed.fact_count / 32 + 1;
    landmarks->owner = WT_NEW(region, uint32_t, task->relaxed.fact_count);
    landmarks->uses = WT_NEW(region, uint32_t, task->relaxed.fact_count);
    landmarks->holding = WT_NEW(region, uint64_t, words);
    landmarks->wanted = WT_NEW(region, uint64_t, words);
}

void wt_landmarks_close(wt_landmarks *landmarks, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &landmarks->all);
    WT_FREE_ARRAY(allocator, &landmarks->orderings);
    WT_FREE_ARRAY(allocator, &landmarks->achievers);
}

static bool any_holds(const wits_task *task, const uint64_t *state, const wt_landmark *landmark) {
    for (uint32_t i = 0; i < landmark->fact_count; i++) {
        if (wt_literal_holds(state, wt_relaxed_literal(task, landmark->facts[i]))) {
            return true;
        }
    }
    return false;
}

// Gives its number; or WITS_NONE for a choice that overlaps another landmark.
static uint32_t find_or_add(wt_landmarks *landmarks, const wits_allocator *allocator,
                            wt_landmark landmark) {
    uint32_t known = landmarks->owner[landmark.facts[0]];
    for (uint32_t i = 1; i < landmark.fact_count; i++) {
        if (landmarks->owner[landmark.facts[i]] != known) {
            return WITS_NONE;
        }
    }
    if (known != WITS_NONE) {
        wt_landmark *other = &landmarks->all.items[known];
        if (other->fact_count == landmark.fact_count || landmark.fact_count > 1) {
            return other->fact_count == landmark.fact_count ? known : WITS_NONE;
        }
        other->fact_count = 0;
    }
    if (!WT_PUSH(allocator, &landmarks->all, landmark)) {
        landmarks->failed = true;
        return WITS_NONE;
    }
    for (uint32_t i = 0; i < landmark.fact_count; i++) {
        landmarks->owner[landmark.facts[i]] = landmarks->all.count - 1;
    }
    return landmarks->all.count - 1;
}

static void add_before(wt_landmarks *landmarks, const wits_allocator *allocator,
                       wt_landmark landmark, uint32_t after) {
    wt_ordering ordering = {find_or_add(landmarks, allocator, landmark), after};
    if (ordering.before != WITS_NONE) {
        landmarks->failed |= !WT_PUSH(allocator, &landmarks->orderings, ordering);
    }
}

void wt_landmarks_begin(wt_landmarks *landmarks, const wt_explorer *explorer) {
    landmarks->all.count = landmarks->orderings.count = landmarks->examined = 0;
    landmarks->failed = false;
    memset(landmarks->owner, 0xFF, explorer->task->relaxed.fact_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < explorer->goal_count; i++) {
        find_or_add(landmarks, explorer->task->allocator,
                    (wt_landmark){.facts = {explorer->goals[i]}, .fact_count = 1, .is_goal = true});
    }
}

// Lists the landmark's achievers, and gives the cost of the cheapest.
static uint32_t list_achievers(wt_landmarks *landmarks, const wits_task *task,
                               const wits_costs *costs, const wt_landmark *landmark) {
    uint32_t cheapest = WT_FORBIDDEN;
    landmarks->achievers.count = 0;
    for (uint32_t i = 0; i < landmark->fact_count; i++) {
        WT_EACH(op, wt_list(&task->relaxed.achievers, landmark->facts[i])) {
            uint32_t action = task->relaxed.action[*op.at];
            uint32_t price = action == WITS_NONE ? 0 : costs->units[action];
            cheapest = WT_MIN(cheapest, price);
            landmarks->failed |=
                price != WT_FORBIDDEN && !WT_PUSH(task->allocator, &landmarks->achievers, *op.at);
        }
    }
    return cheapest == WT_FORBIDDEN ? 0 : cheapest;
}

// Keeps the achievers whose conditions can be reached without any of them.
static void keep_first_achievers(wt_landmarks *landmarks, wt_explorer *explorer,
                                 const uint64_t *start) {
    wt_numbers *achievers = &landmarks->achievers;
    for (uint32_t i = 0; i < achievers->count; i++) {
        explorer->fresh_counters[achievers->items[i]]++;
    }
    wt_explore_all(explorer, start);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < achievers->count; i++) {
        uint32_t op = achievers->items[i];
        wt_range conditions = wt_list(&explorer->task->relaxed.conditions, op);
        explorer->fresh_counters[op]--;
        while (conditions.at != conditions.end && explorer->cost[*conditions.at] != WT_DEAD_END) {
            conditions.at++;
        }
        if (conditions.at == conditions.end) {
            achievers->items[kept++] = op;
        }
    }
    achievers->count = kept;
}

// Facts of one predicate and one sign are of a kind.
static uint32_t kind_of(const wits_task *task, uint32_t fact) {
    wits_literal literal = wt_relaxed_literal(task, fact);
    return wt_tuple_head(&task->rows, task->row_of_atom[literal / 2]) * 2 + literal % 2;
}

// Whether a condition is one of those that choices are made from.
static bool is_open(const wt_landmarks *landmarks, const wits_task *task, uint32_t fact) {
    uint32_t owner = landmarks->owner[fact];
    return fact != task->relaxed.fact_count - 1 &&
           (owner == WITS_NONE || landmarks->all.items[owner].fact_count > 1);
}

// Gathers the achievers' conditions of one kind. Gives false if one has none, or they are many.
static bool gather_choice(const wt_landmarks *landmarks, const wits_task *task, uint32_t kind,
                          wt_landmark *choice) {
    for (uint32_t i = 0; i < landmarks->achievers.count; i++) {
        bool covered = false;
        WT_EACH(fact, wt_list(&task->relaxed.conditions, landmarks->achievers.items[i])) {
            if (!is_open(landmarks, task, *fact.at) || kind_of(task, *fact.at) != kind) {
                continue;
            }
            uint32_t at = 0;
            while (at < choice->fact_count && choice->facts[at] != *fact.at) {
                at++;
            }
            if (at == WT_LARGEST_LANDMARK) {
                return false;
            }
            choice->facts[at] = *fact.at;
            choice->fact_count = WT_MAX(choice->fact_count, at + 1);
            covered = true;
        }
        if (!covered) {
            return false;
        }
    }
    return true;
}

static void add_shared_conditions(wt_landmarks *landmarks, const wits_task *task,
                                  const uint64_t *start, uint32_t after) {
    const wt_lists *conditions = &task->relaxed.conditions;
    const wt_numbers *achievers = &landmarks->achievers;
    WT_EACH(fact, wt_list(conditions, achievers->items[0])) {
        landmarks->uses[*fact.at] = 0;
    }
    for (uint32_t i = 0; i < achievers->count; i++) {
        WT_EACH(fact, wt_list(conditions, achievers->items[i])) {
            landmarks->uses[*fact.at]++;
        }
    }
    WT_EACH(fact, wt_list(conditions, achievers->items[0])) {
        if (landmarks->uses[*fact.at] == achievers->count &&
            *fact.at != task->relaxed.fact_count - 1) {
            add_before(landmarks, task->allocator,
                       (wt_landmark){.facts = {*fact.at}, .fact_count = 1}, after);
        }
    }
    WT_EACH(fact, wt_list(conditions, achievers->items[0])) {
        wt_landmark choice = {0};
        if (is_open(landmarks, task, *fact.at) &&
            gather_choice(landmarks, task, kind_of(task, *fact.at), &choice) &&
            !any_holds(task, start, &choice)) {
            add_before(landmarks, task->allocator, choice, after);
        }
    }
}

bool wt_landmarks_examine(wt_landmarks *landmarks, wt_explorer *explorer, const wits_costs *costs,
                          const uint64_t *start) {
    const wits_task *task = explorer->task;
    if (landmarks->examined == landmarks->all.count) {
        return false;
    }
    uint32_t number = landmarks->examined++;
    wt_landmark *landmark = &landmarks->all.items[number];
    landmark->price = list_achievers(landmarks, task, costs, landmark);
    if (any_holds(task, start, landmark)) {
        return true;
    }
    if (landmarks->achievers.count > 1) {
        keep_first_achievers(landmarks, explorer, start);
    }
    if (landmarks->achievers.count) {
        add_shared_conditions(landmarks, task, start, number);
    }
    return true;
}

uint32_t wt_landmarks_estimate(wt_landmarks *landmarks, const wits_task *task,
                               const uint64_t *state, uint64_t *past, wt_pricing pricing) {
    uint32_t words = wt_landmark_words(landmarks);
    uint64_t *holding = landmarks->holding;
    uint64_t *wanted = landmarks->wanted;
    memset(holding, 0, words * sizeof *holding);
    memset(wanted, 0, words * sizeof *wanted);
    for (uint32_t i = 0; i < landmarks->all.count; i++) {
        const wt_landmark *landmark = &landmarks->all.items[i];
        bool holds = !landmark->fact_count || any_holds(task, state, landmark);
        holding[i / 64] |= (uint64_t)holds << i % 64;
        past[i / 64] |= (uint64_t)holds << i % 64;
        wanted[i / 64] |= (uint64_t)(landmark->is_goal || !wits_state_has(past, i)) << i % 64;
    }
    for (uint32_t i = 0; i < landmarks->orderings.count; i++) {
        wt_ordering ordering = landmarks->orderings.items[i];
        wanted[ordering.before / 64] |= (uint64_t)!wits_state_has(past, ordering.after)
                                        << ordering.before % 64;
    }
    for (uint32_t word = 0; word < words; word++) {
        wanted[word] &= ~holding[word];
    }
    uint64_t total = 0;
    WT_EACH_BIT(i, wanted, words) {
        total += pricing == WT_PRICE_UNIT
                     ? 1
                     : (uint64_t)landmarks->all.items[i].price + (pricing == WT_PRICE_PLUS_ONE);
    }
    return wt_saturate(total);
}
