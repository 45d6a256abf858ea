// Finds the transitions of a microstep: those enabled, less those that conflict with them.
#include "engines/chart/reactions.h"

enum {
    // More transitions than this at once are rare enough to be listed outside the C stack.
    USUAL_SELECTION = 16
};

// Finds a descriptor by the first cell that it has as an atom, which holds a hash.
static uint32_t find_class(const wt_chart_program *program, wt_cell head, const char *text,
                           size_t length) {
    for (uint32_t at = wt_detail(&head) >> 3;; at++) {
        const wt_chart_class_entry *entry = &program->classes[at & program->class_mask];
        if (!entry->name) {
            return 0;
        }
        if (*entry->name == head && memcmp(wt_text_of(entry->name), text, length) == 0) {
            return entry->number;
        }
    }
}

uint32_t wt_chart_classify_by_prefix(wt_chart_run *run, wt_term name) {
    wt_builder *atom = &run->turn->scratch[WT_CHART_DRAFT];
    const char *text = wt_text_of(name);
    size_t length = wt_length_of(name);
    for (size_t end = WT_MIN(length, run->program->longest_descriptor); end > 0; end--) {
        if (end < length && text[end] != '.') {
            continue;
        }
        wt_builder_clear(atom);
        wt_build_text(atom, WT_ATOM, text, end);
        if (wt_fault_memory(run->turn, atom->status) != WITS_OK) {
            break;
        }
        uint32_t found = find_class(run->program, atom->cells[0], text, end);
        if (found) {
            return found;
        }
    }
    return 0;
}

bool wt_chart_is_done(const wt_chart_run *run, uint32_t state) {
    const wt_chart_place *states = run->program->states;
    bool is_parallel = states[state].shape == WT_CHART_IS_PARALLEL;
    for (uint32_t child = state + 1; child < states[state].end; child = states[child].end) {
        if (!is_parallel && wt_set_has(wt_chart_active(run), child)) {
            return states[child].shape == WT_CHART_IS_FINAL;
        }
        if (is_parallel && states[child].shape != WT_CHART_IS_HISTORY &&
            !wt_chart_is_done(run, child)) {
            return false;
        }
    }
    return is_parallel;
}

static bool is_complete(const wt_chart_run *run, uint32_t state) {
    const wt_chart_place *place = &run->program->states[state];
    for (uint32_t i = place->tasks.first; i < place->tasks.end; i++) {
        if (wt_chart_slots(run)[i].progress != WT_CHART_OVER) {
            return false;
        }
    }
    return !place->awaits_final || wt_chart_is_done(run, state);
}

// Which branches of a choice may be taken.
static uint64_t offer(wt_chart_run *run, const wt_chart_choice *choice) {
    uint64_t offered = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        const wt_chart_code *condition = run->program->arrows[choice->arrows[i]].condition;
        bool holds = i && choice->shares_condition ? offered & 1
                                                   : !condition || wt_chart_test(run, condition);
        offered |= (uint64_t)holds << i;
    }
    return offered;
}

// For a choice, a timer or a completion. Each of those fires once for each time it is triggered.
WT_NOINLINE uint32_t wt_chart_try_unusual(wt_chart_run *run, uint32_t number) {
    const wt_chart_arrow *arrow = &run->program->arrows[number];
    if (arrow->choice && arrow->choice->arrows[0] != number) {
        return WITS_NONE;
    }
    uint8_t unmarked = WT_CHART_FRESH;
    uint8_t *mark = arrow->mark == WITS_NONE ? &unmarked : &wt_chart_marks(run)[arrow->mark];
    if ((arrow->trigger == WT_CHART_ON_TIMER && *mark != WT_CHART_ELAPSED) ||
        (arrow->trigger == WT_CHART_ON_COMPLETION &&
         (*mark == WT_CHART_SPENT || !is_complete(run, arrow->source)))) {
        return WITS_NONE;
    }
    if (!arrow->choice) {
        return !arrow->condition || wt_chart_test(run, arrow->condition) ? number : WITS_NONE;
    }
    uint64_t offered = offer(run, arrow->choice);
    if (!offered && arrow->trigger == WT_CHART_ON_CONDITION) {
        *mark = WT_CHART_FRESH;
    }
    return offered && *mark != WT_CHART_SPENT ? wt_chart_roll(run, arrow->choice, offered)
                                              : WITS_NONE;
}

WT_INLINE bool takes(const wt_chart_arrow *arrow, uint32_t class) {
    if (class == WITS_NONE) {
        return arrow->trigger != WT_CHART_ON_EVENT;
    }
    for (uint32_t i = 0; i < arrow->class_count; i++) {
        if (class - arrow->classes[i].first < arrow->classes[i].end - arrow->classes[i].first) {
            return true;
        }
    }
    return false;
}

static uint32_t first_enabled(wt_chart_run *run, const wt_chart_place *place, uint32_t class) {
    uint32_t chosen = WITS_NONE;
    for (uint32_t i = place->arrows.first; chosen == WITS_NONE && i < place->arrows.end; i++) {
        chosen = takes(&run->program->arrows[i], class) ? wt_chart_try_arrow(run, i) : WITS_NONE;
    }
    return chosen;
}

// Once an action waits for the world, a loop without events goes round no second time in the tick.
static WT_NOINLINE bool must_wait(wt_chart_run *run, const wt_chart_arrow *arrow) {
    bool was_taken = run->tick->trail_count > WT_CHART_TRAIL;
    for (uint32_t i = 0; !was_taken && i < run->tick->trail_count; i++) {
        was_taken = run->tick->trail[i] == arrow->node;
    }
    run->tick->is_held |= was_taken;
    return was_taken;
}

static bool overlap(const wt_chart_program *program, uint32_t a, uint32_t b) {
    return a != WT_CHART_UNLINKED &&
           (a == b || wt_chart_is_within(program, a, b) || wt_chart_is_within(program, b, a));
}

// Of two transitions that would leave the same state, the first wins unless the second starts
// within its source. Returns whether this one wins, having dropped those that it beats.
static WT_NOINLINE bool prevails(wt_chart_run *run, wt_chart_selection *selection,
                                 const wt_chart_arrow *arrow, uint32_t domain) {
    const wt_chart_program *program = run->program;
    for (uint32_t i = 0; i < selection->count; i++) {
        if (overlap(program, selection->items[i].domain, domain) &&
            !wt_chart_is_within(program, arrow->source,
                                program->arrows[selection->items[i].arrow].source)) {
            wt_trace(run->activation, WITS_TRACE_SKIP, arrow->node,
                     program->arrows[selection->items[i].arrow].node, wits_atom("preempted"));
            return false;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        if (overlap(program, selection->items[i].domain, domain)) {
            wt_trace(run->activation, WITS_TRACE_SKIP,
                     program->arrows[selection->items[i].arrow].node, arrow->node,
                     wits_atom("preempted"));
        } else {
            selection->items[kept++] = selection->items[i];
        }
    }
    selection->count = kept;
    return true;
}

WT_NOINLINE bool wt_chart_take_winners(wt_chart_run *run, wt_chart_selection enabled) {
    wt_chart_selection winners = {0, enabled.items};
    for (uint32_t i = 0; i < enabled.count; i++) {
        uint16_t number = enabled.items[i].arrow;
        const wt_chart_arrow *arrow = &run->program->arrows[number];
        uint32_t domain = WT_CHART_UNLINKED;
        if (WT_UNLIKELY(run->tick->world_must_move) && arrow->trigger != WT_CHART_ON_EVENT &&
            must_wait(run, arrow)) {
            continue;
        }
        if (arrow->target_count) {
            domain = arrow->domain == WITS_NONE ? wt_chart_domain_now(run, arrow) : arrow->domain;
            if (winners.count && !prevails(run, &winners, arrow, domain)) {
                continue;
            }
        }
        winners.items[winners.count++] = (wt_chart_selected){number, (uint16_t)domain};
    }
    if (winners.count == 0 || run->turn->halt) {
        return false;
    }
    wt_chart_take(run, &winners);
    return true;
}

// Each active leaf offers the innermost transition above it. A state that several leaves share is
// asked once, so that its chances are rolled once.
WT_INLINE bool react(wt_chart_run *run, uint32_t class, const uint64_t *handlers,
                     wt_chart_selection selection) {
    const wt_chart_program *program = run->program;
    uint64_t asked[WT_CHART_MOST_WORDS];
    wt_set_clear(asked, program->words);
    for (uint32_t word = 0; word < program->words; word++) {
        for (uint64_t leaves = wt_chart_active(run)[word] & program->leaves[word]; leaves;
             leaves &= leaves - 1) {
            for (uint32_t state = word * 64 + wt_lowest_bit(leaves);
                 state && !wt_set_has(asked, state); state = program->states[state].parent) {
                wt_set_add(asked, state);
                uint32_t number = wt_set_has(handlers, state)
                                      ? first_enabled(run, &program->states[state], class)
                                      : WITS_NONE;
                if (number != WITS_NONE) {
                    selection.items[selection.count++].arrow = (uint16_t)number;
                    break;
                }
            }
        }
    }
    return wt_chart_take_winners(run, selection);
}

static WT_NOINLINE bool react_in_general(wt_chart_run *run, uint32_t class) {
    const wt_chart_program *program = run->program;
    const uint64_t *handlers = class != WITS_NONE
                                   ? program->handlers + (size_t) class * program->words
                                   : program->eventless;
    if (!wt_sets_meet(wt_chart_active(run), handlers, program->words)) {
        return false;
    }
    wt_chart_selected usual[USUAL_SELECTION];
    size_t size = program->most_leaves * sizeof *usual;
    wt_ref block = 0;
    if (WT_UNLIKELY(program->most_leaves > USUAL_SELECTION) &&
        (block = wt_new_block(run->turn, size)) == 0) {
        return false;
    }
    bool has_moved = react(run, class, handlers,
                           (wt_chart_selection){0, block ? wt_at(run->heap, block) : usual});
    if (block) {
        wt_heap_free(run->heap, block, size);
    }
    return has_moved;
}

bool wt_chart_react(wt_chart_run *run, wt_term name) {
    const wt_chart_ranking *ranking = run->program->ranking;
    uint32_t class = name ? wt_chart_classify(run, name) : WITS_NONE;
    return ranking ? wt_chart_react_by_rank(run, ranking, class) : react_in_general(run, class);
}
