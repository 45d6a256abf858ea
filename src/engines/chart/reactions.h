// The parts of a reaction that nearly every event goes through, inline for the tick's sake.
#ifndef WT_CHART_REACTIONS_H
#define WT_CHART_REACTIONS_H

#include "engines/chart/run.h"

// select.c

uint32_t wt_chart_classify_by_prefix(wt_chart_run *run, wt_term name);
uint32_t wt_chart_try_unusual(wt_chart_run *run, uint32_t number);
// Takes those of the enabled transitions that no other beats. Returns whether there were any.
bool wt_chart_take_winners(wt_chart_run *run, wt_chart_selection enabled);

// microstep.c

// The exits, content and entries of a foreseen transition that is alone in its microstep.
void wt_chart_move_alone(wt_chart_run *run, const wt_chart_arrow *arrow);

WT_INLINE uint32_t wt_chart_classify(wt_chart_run *run, wt_term name) {
    const wt_chart_program *program = run->program;
    for (uint32_t at = wt_detail(name) >> 3;; at++) {
        const wt_chart_class_entry *entry = &program->classes[at & program->class_mask];
        if (WT_UNLIKELY(!entry->name)) {
            return wt_chart_classify_by_prefix(run, name);
        }
        if (wt_same_text(entry->name, name)) {
            return entry->number;
        }
    }
}

// Gives the transition itself, or for a choice the branch that was picked; or WITS_NONE.
WT_INLINE uint32_t wt_chart_try_arrow(wt_chart_run *run, uint32_t number) {
    const wt_chart_arrow *arrow = &run->program->arrows[number];
    if (WT_UNLIKELY(arrow->choice || arrow->trigger > WT_CHART_ON_CONDITION)) {
        return wt_chart_try_unusual(run, number);
    }
    return !arrow->condition || wt_chart_test(run, arrow->condition) ? number : WITS_NONE;
}

WT_INLINE void wt_chart_fire(wt_chart_run *run, const wt_chart_arrow *arrow) {
    if (arrow->orders) {
        run->owner = arrow->owner;
        wt_chart_carry_out(run, arrow->orders);
    }
}

WT_INLINE void wt_chart_announce(wt_chart_run *run, const wt_chart_arrow *arrow) {
    wt_trace(run->activation, WITS_TRACE_CHOOSE, arrow->node, 0, wits_nil());
    wt_chart_leave_trail(run, arrow->node);
    if (arrow->trigger != WT_CHART_ON_EVENT) {
        uint32_t mark =
            arrow->choice ? run->program->arrows[arrow->choice->arrows[0]].mark : arrow->mark;
        if (mark != WITS_NONE) {
            wt_chart_marks(run)[mark] = WT_CHART_SPENT;
        }
    }
}

// Most transitions of a small chart only change some bits of one word, and perhaps a variable.
WT_INLINE void wt_chart_take_alone(wt_chart_run *run, const wt_chart_arrow *arrow) {
    uint64_t *active = wt_chart_active(run);
    wt_chart_announce(run, arrow);
    run->turn->budget--;
    if (arrow->target_count && (!arrow->entered || run->activation->record->actions ||
                                (*active & arrow->left & run->program->eventful_exits))) {
        wt_chart_move_alone(run, arrow);
        return;
    }
    *active &= ~arrow->left;
    wt_chart_fire(run, arrow);
    *active |= arrow->entered;
}

// As wt_chart_react, for a small chart, in which the transitions to try are the bits of one word.
WT_INLINE bool wt_chart_react_by_rank(wt_chart_run *run, const wt_chart_ranking *ranking,
                                      uint32_t class) {
    uint64_t open = class == WITS_NONE ? ranking->eventless : ranking->by_class[class];
    uint64_t chosen = 0;
    wt_chart_selected items[64];
    uint32_t count = 0;
    for (uint64_t leaves = *wt_chart_active(run) & ranking->leaves; leaves; leaves &= leaves - 1) {
        for (uint64_t rest = open & ranking->above[wt_lowest_bit(leaves)]; rest; rest &= rest - 1) {
            uint64_t bit = rest & (0 - rest);
            if (bit & chosen) {
                break;
            }
            uint32_t number = ranking->arrows[wt_lowest_bit(rest)];
            if ((bit & ranking->certain) ||
                (number = wt_chart_try_arrow(run, number)) != WITS_NONE) {
                chosen |= bit;
                items[count++].arrow = (uint16_t)number;
                break;
            }
            open &= ~bit;
        }
    }
    if (count == 1 && WT_LIKELY(!run->turn->traced && !run->turn->halt) &&
        (class != WITS_NONE || !run->tick->world_must_move)) {
        const wt_chart_arrow *arrow = &run->program->arrows[items[0].arrow];
        if (WT_LIKELY(arrow->is_foreseen)) {
            wt_chart_take_alone(run, arrow);
            return true;
        }
    }
    return count && wt_chart_take_winners(run, (wt_chart_selection){count, items});
}

#endif
