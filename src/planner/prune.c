// Drops the drafts and facts that can play no part in a plan, and numbers the rest.
#include "planner/grounder.h"

// Flags of a literal.
enum {
    CAN_HOLD = 1,
    NEEDED = 2
};

struct wt_pruning {
    uint32_t row_count;
    uint8_t *flags;
    uint32_t *stamps; // For each literal: which list it was last seen in.
    uint32_t stamp;
    uint32_t *queue;
    uint32_t queued;
    bool *kept; // For each draft.
};

static wt_range conditions_of(const wits_grounder *grounder, uint32_t draft) {
    return wt_conditions(grounder->literals.items, &grounder->drafts.items[draft].op);
}

static wt_range effects_of(const wits_grounder *grounder, uint32_t draft) {
    return wt_effects(grounder->literals.items, &grounder->drafts.items[draft].op);
}

static wt_range goal_of(const wits_grounder *grounder) {
    const wits_literal *first = grounder->pending.items;
    return (wt_range){first, grounder->task->impossible ? first : first + grounder->pending.count};
}

static bool is_derived(const wits_grounder *grounder, uint32_t row) {
    uint32_t relation = wt_tuple_head(grounder->known.rows, row);
    const wits_predicate *predicate = wits_domain_predicate(grounder->domain, relation);
    return predicate ? predicate->derived : relation == grounder->relation_count;
}

// The next conditional effect of the same action, or WITS_NONE.
static uint32_t next_effect(const wits_grounder *grounder, uint32_t draft) {
    while (++draft < grounder->drafts.count &&
           grounder->drafts.items[draft].kind != WT_DRAFT_ACTION) {
        if (grounder->drafts.items[draft].kind == WT_DRAFT_EFFECT) {
            return draft;
        }
    }
    return WITS_NONE;
}

// Drops repeats, deletes that an add overrides, and effects that change nothing. Gives false if
// the conditions contradict each other.
static bool tidy(wits_grounder *grounder, uint32_t draft) {
    wt_pruning *pruning = grounder->pruning;
    wt_operator *op = &grounder->drafts.items[draft].op;
    uint32_t *stamps = pruning->stamps;
    wits_literal *first = grounder->literals.items + op->first;
    wits_literal *out = first;
    wt_range effects = effects_of(grounder, draft);
    uint32_t required = ++pruning->stamp;
    uint32_t made = ++pruning->stamp;
    uint32_t idle = ++pruning->stamp;
    // Another effect of the action might delete what this one adds back.
    bool alone = grounder->drafts.items[draft].kind == WT_DRAFT_ACTION &&
                 next_effect(grounder, draft) == WITS_NONE;
    WT_EACH(literal, conditions_of(grounder, draft)) {
        if (stamps[*literal.at ^ 1] == required) {
            return false;
        }
        if (stamps[*literal.at] != required) {
            stamps[*literal.at] = required;
            *out++ = *literal.at;
        }
    }
    op->condition_count = (uint32_t)(out - first);
    uint32_t count = 0;
    WT_EACH(literal, effects) {
        if (stamps[*literal.at] < made) {
            stamps[*literal.at] = alone && stamps[*literal.at] == required ? idle : made;
            pruning->queue[count++] = *literal.at;
        }
    }
    for (uint32_t negated = 2; negated-- > 0;) {
        for (uint32_t i = 0; i < count; i++) {
            wits_literal literal = pruning->queue[i];
            if (literal % 2 == negated && stamps[literal] == made &&
                !(negated && stamps[literal ^ 1] >= made)) {
                *out++ = literal;
            }
        }
    }
    op->effect_count = (uint32_t)(out - first) - op->condition_count;
    return true;
}

bool wt_prune_tidy(wits_grounder *grounder) {
    wt_region *region = &grounder->known.region;
    uint32_t draft = grounder->cursor++;
    if (draft == 0) {
        size_t rows = wt_tuples_count(grounder->known.rows);
        wt_pruning pruning = {.row_count = (uint32_t)rows,
                              .flags = WT_NEW(region, uint8_t, rows * 2),
                              .stamps = WT_NEW(region, uint32_t, rows * 2),
                              .queue = WT_NEW(region, uint32_t, rows * 2),
                              .kept = WT_NEW(region, bool, grounder->drafts.count)};
        grounder->pruning = wt_region_copy(region, &pruning, 1, sizeof pruning);
        // So that neither is NULL.
        wt_grounder_got(grounder,
                        WT_RESERVE(grounder->known.allocator, &grounder->pending, 1) &&
                            WT_RESERVE(grounder->known.allocator, &grounder->literals, 1));
    }
    if (draft == grounder->drafts.count || !wt_grounder_proceeds(grounder)) {
        return true;
    }
    grounder->known.work++;
    grounder->pruning->kept[draft] = tidy(grounder, draft);
    return false;
}

static void flag(wt_pruning *pruning, wits_literal literal, uint8_t bit) {
    if (!(pruning->flags[literal] & bit)) {
        pruning->flags[literal] |= bit;
        pruning->queue[pruning->queued++] = literal;
    }
}

static void flag_start(wits_grounder *grounder) {
    uint32_t start_count = wt_tuples_count(&grounder->known.problem->facts);
    for (uint32_t row = 0; row < grounder->pruning->row_count; row++) {
        bool free_to_vary =
            grounder->def.reusable && !is_derived(grounder, row) &&
            grounder->known.relations[wt_tuple_head(grounder->known.rows, row)].kind !=
                WT_RELATION_STATIC;
        flag(grounder->pruning, wits_literal_make(row, row >= start_count), CAN_HOLD);
        if (free_to_vary) {
            flag(grounder->pruning, wits_literal_make(row, row < start_count), CAN_HOLD);
        }
    }
}

// One thing fewer stands in a draft's way.
static void release(wits_grounder *grounder, uint32_t *waiting, uint32_t draft) {
    if (--waiting[draft]) {
        return;
    }
    WT_EACH(literal, effects_of(grounder, draft)) {
        flag(grounder->pruning, *literal.at, CAN_HOLD);
    }
    if (grounder->drafts.items[draft].kind == WT_DRAFT_ACTION) {
        for (uint32_t at = draft; (at = next_effect(grounder, at)) != WITS_NONE;) {
            release(grounder, waiting, at);
        }
    }
}

static void explore(wits_grounder *grounder, wt_region *region) {
    wt_pruning *pruning = grounder->pruning;
    uint32_t count = grounder->drafts.count;
    uint32_t *waiting = WT_NEW(region, uint32_t, count);
    wt_lists users;
    for (wt_lists_open(&users, region, pruning->row_count * 2); wt_lists_pass(&users, region);) {
        for (uint32_t draft = 0; draft < count; draft++) {
            WT_EACH(literal, conditions_of(grounder, draft)) {
                if (pruning->kept[draft]) {
                    wt_lists_add(&users, *literal.at, draft);
                }
            }
        }
    }
    if (!wt_grounder_got(grounder, !region->failed)) {
        return;
    }
    for (uint32_t draft = 0; draft < count; draft++) {
        const wt_ground_draft *at = &grounder->drafts.items[draft];
        waiting[draft] =
            at->op.condition_count + 1 + (at->kind == WT_DRAFT_EFFECT) + !pruning->kept[draft];
    }
    flag_start(grounder);
    for (uint32_t draft = 0; draft < count; draft++) {
        release(grounder, waiting, draft);
    }
    for (uint32_t i = 0; i < pruning->queued; i++) {
        WT_EACH(user, wt_list(&users, pruning->queue[i])) {
            release(grounder, waiting, *user.at);
        }
    }
    for (uint32_t draft = 0; draft < count; draft++) {
        pruning->kept[draft] = waiting[draft] == 0;
    }
}

bool wt_prune_unreachable(wits_grounder *grounder) {
    wt_region region = wt_region_make(grounder->known.allocator);
    explore(grounder, &region);
    wt_region_free(&region);
    WT_EACH(literal, goal_of(grounder)) {
        grounder->task->impossible |= !(grounder->pruning->flags[*literal.at] & CAN_HOLD);
    }
    grounder->known.work += grounder->drafts.count;
    return true;
}

static bool varies(const wt_pruning *pruning, wits_literal literal) {
    return pruning->flags[literal] & pruning->flags[literal ^ 1] & CAN_HOLD;
}

static void need(wt_pruning *pruning, wt_range literals, uint32_t flip) {
    WT_EACH(literal, literals) {
        if (varies(pruning, *literal.at)) {
            flag(pruning, *literal.at ^ flip, NEEDED);
        }
    }
}

// A draft has an effect on the atom of a needed literal. `helps` if it makes that literal hold.
static void weigh(wits_grounder *grounder, bool *useful, uint32_t draft, bool helps) {
    wt_pruning *pruning = grounder->pruning;
    const wt_ground_draft *at = &grounder->drafts.items[draft];
    if (at->kind != WT_DRAFT_ACTION) {
        // To avoid its harm, a plan may have to make one of its conditions false.
        useful[draft] = true;
        need(pruning, conditions_of(grounder, draft), !helps);
    }
    uint32_t action = at->kind == WT_DRAFT_EFFECT ? at->owner : draft;
    if (helps && at->kind != WT_DRAFT_RULE && !useful[action]) {
        useful[action] = true;
        need(pruning, conditions_of(grounder, action), 0);
    }
}

static void trace_needs(wits_grounder *grounder, wt_region *region) {
    wt_pruning *pruning = grounder->pruning;
    uint32_t count = grounder->drafts.count;
    bool *useful = WT_NEW(region, bool, count);
    wt_lists makers;
    for (wt_lists_open(&makers, region, pruning->row_count * 2); wt_lists_pass(&makers, region);) {
        for (uint32_t draft = 0; draft < count; draft++) {
            WT_EACH(literal, effects_of(grounder, draft)) {
                if (pruning->kept[draft]) {
                    wt_lists_add(&makers, *literal.at, draft);
                }
            }
        }
    }
    if (!wt_grounder_got(grounder, !region->failed)) {
        return;
    }
    pruning->queued = 0;
    need(pruning, goal_of(grounder), 0);
    for (uint32_t draft = 0; grounder->def.reusable && draft < count; draft++) {
        if (pruning->kept[draft]) {
            need(pruning, effects_of(grounder, draft), 0);
        }
    }
    for (uint32_t i = 0; i < pruning->queued; i++) {
        for (uint32_t flip = 0; flip < 2; flip++) {
            WT_EACH(maker, wt_list(&makers, pruning->queue[i] ^ flip)) {
                weigh(grounder, useful, *maker.at, !flip);
            }
        }
    }
    for (uint32_t draft = 0; draft < count; draft++) {
        const wt_ground_draft *at = &grounder->drafts.items[draft];
        pruning->kept[draft] = useful[draft] && (at->kind != WT_DRAFT_EFFECT || useful[at->owner]);
    }
}

bool wt_prune_irrelevant(wits_grounder *grounder) {
    wt_region region = wt_region_make(grounder->known.allocator);
    trace_needs(grounder, &region);
    wt_region_free(&region);
    grounder->known.work += grounder->drafts.count;
    return true;
}

static void number_atoms(const wits_grounder *grounder, wits_task *task) {
    const wt_pruning *pruning = grounder->pruning;
    for (uint32_t derived = 0; derived < 2; derived++) {
        task->basic_count = task->atom_count;
        for (uint32_t row = 0; row < pruning->row_count; row++) {
            const uint8_t *flags = &pruning->flags[wits_literal_make(row, false)];
            if (!derived) {
                task->atom_of_row[row] = WITS_NONE;
                task->can_hold[wits_literal_make(row, false)] = flags[0] & CAN_HOLD;
                task->can_hold[wits_literal_make(row, true)] = flags[1] & CAN_HOLD;
            }
            if ((flags[0] | flags[1]) & NEEDED && is_derived(grounder, row) == derived) {
                task->row_of_atom[task->atom_count] = row;
                task->atom_of_row[row] = task->atom_count++;
            }
        }
    }
    task->words = WT_MAX((task->atom_count + 63) / 64, 1);
}

// Facts that did not become atoms are left out: as conditions they always hold.
static uint32_t translate(const wits_task *task, wt_range literals, wits_literal *out) {
    uint32_t count = 0;
    WT_EACH(literal, literals) {
        uint32_t atom = task->atom_of_row[wits_literal_atom(*literal.at)];
        if (atom != WITS_NONE) {
            out[count++] = wits_literal_make(atom, wits_literal_negated(*literal.at));
        }
    }
    return count;
}

// Adds a draft's operator, after the `*count` that are there.
static void add_operator(const wits_grounder *grounder, uint32_t draft, uint32_t *count) {
    wits_task *task = grounder->task;
    wt_operator *op = &task->operators[*count];
    op->first = (*count)++ ? op[-1].first + op[-1].condition_count + op[-1].effect_count : 0;
    wits_literal *out = task->literals + op->first;
    op->condition_count = translate(task, conditions_of(grounder, draft), out);
    op->effect_count = translate(task, effects_of(grounder, draft), out + op->condition_count);
}

static void number_operators(const wits_grounder *grounder, wits_task *task) {
    const wt_ground_draft *drafts = grounder->drafts.items;
    const bool *kept = grounder->pruning->kept;
    uint32_t count = 0;
    uint32_t strata = 0;
    memset(task->action_of_instance, 0xFF, wt_tuples_count(&task->instances) * sizeof(uint32_t));
    for (uint32_t draft = 0; draft < grounder->drafts.count; draft++) {
        if (kept[draft] && drafts[draft].kind == WT_DRAFT_ACTION) {
            task->first_operator[task->action_count] = count;
            task->instance_of_action[task->action_count] = drafts[draft].owner;
            task->action_of_instance[drafts[draft].owner] = task->action_count++;
        }
        if (kept[draft] && drafts[draft].kind == WT_DRAFT_RULE) {
            strata |= 1U << drafts[draft].owner;
        } else if (kept[draft]) {
            add_operator(grounder, draft, &count);
        }
    }
    task->first_operator[task->action_count] = count;
    for (uint32_t stratum = 0; stratum <= WT_RULE_STRATA; stratum++) {
        task->first_rule[stratum] = count;
        for (uint32_t draft = 0; strata >> stratum & 1 && draft < grounder->drafts.count; draft++) {
            if (kept[draft] && drafts[draft].kind == WT_DRAFT_RULE &&
                drafts[draft].owner == stratum) {
                add_operator(grounder, draft, &count);
            }
        }
    }
}

bool wt_prune_number(wits_grounder *grounder) {
    wits_task *task = grounder->task;
    wt_region *region = &task->region;
    const wt_pruning *pruning = grounder->pruning;
    size_t operator_count = 0;
    size_t literal_count = 0;
    for (uint32_t draft = 0; draft < grounder->drafts.count; draft++) {
        const wt_operator *op = &grounder->drafts.items[draft].op;
        operator_count += pruning->kept[draft];
        literal_count += pruning->kept[draft] ? op->condition_count + op->effect_count : 0;
    }
    task->atom_of_row = WT_NEW(region, uint32_t, pruning->row_count);
    task->row_of_atom = WT_NEW(region, uint32_t, pruning->row_count);
    task->can_hold = WT_NEW(region, bool, (size_t)pruning->row_count * 2);
    task->action_of_instance = WT_NEW(region, uint32_t, wt_tuples_count(&task->instances));
    task->instance_of_action = WT_NEW(region, uint32_t, operator_count);
    task->operators = WT_NEW(region, wt_operator, operator_count);
    task->first_operator = WT_NEW(region, uint32_t, operator_count + 1);
    task->literals = WT_NEW(region, wits_literal, literal_count);
    task->goal = WT_NEW(region, wits_literal, grounder->pending.count);
    if (region->failed) {
        return true;
    }
    number_atoms(grounder, task);
    number_operators(grounder, task);
    task->goal_count = translate(task, goal_of(grounder), task->goal);
    task->start = WT_NEW(region, uint64_t, task->words);
    for (uint32_t row = 0; task->start && row < wt_tuples_count(&task->problem->facts); row++) {
        if (task->atom_of_row[row] != WITS_NONE) {
            wits_state_set(task->start, task->atom_of_row[row], true);
        }
    }
    grounder->known.work += grounder->drafts.count;
    return true;
}
