// What a state sets going as it is entered, and calls off as it is left.
#include "engines/chart/run.h"

static void start_timer(wt_chart_run *run, uint32_t number) {
    const wt_chart_arrow *arrow = &run->program->arrows[number];
    wits_time delay = 0;
    wt_chart_forget(run->turn);
    wt_chart_marks(run)[arrow->mark] = WT_CHART_SPENT;
    if (!wt_chart_evaluate_delay(run, arrow->delay, &delay)) {
        return;
    }
    wt_ref timer = wt_chart_make_event(run->turn, WT_CHART_TIMER, wt_nil(), 1);
    if (timer) {
        wits_time now = wt_now(run->activation);
        ((wt_chart_event *)wt_at(run->heap, timer))->link = (uint16_t)number;
        wt_chart_marks(run)[arrow->mark] = WT_CHART_TIMING;
        wt_chart_delay(run, timer, now + WT_MIN(delay, WITS_NEVER - 1 - now));
    }
}

void wt_chart_arm(wt_chart_run *run, uint32_t state) {
    const wt_chart_place *place = &run->program->states[state];
    for (uint32_t i = place->arrows.first; i < place->arrows.end; i++) {
        const wt_chart_arrow *arrow = &run->program->arrows[i];
        if (arrow->trigger == WT_CHART_ON_TIMER && arrow->mark != WITS_NONE &&
            wt_chart_marks(run)[arrow->mark] == WT_CHART_FRESH) {
            start_timer(run, i);
        }
    }
    for (uint32_t i = place->tasks.first; i < place->tasks.end; i++) {
        if (wt_chart_slots(run)[i].progress == WT_CHART_IDLE) {
            wt_chart_slots(run)[i].progress = WT_CHART_PENDING;
            run->session->has_pending = true;
        }
    }
}

void wt_chart_disarm(wt_chart_run *run, uint32_t state) {
    const wt_chart_place *place = &run->program->states[state];
    bool is_timing = false;
    for (uint32_t i = place->arrows.first; i < place->arrows.end; i++) {
        uint32_t mark = run->program->arrows[i].mark;
        if (mark != WITS_NONE) {
            is_timing |= wt_chart_marks(run)[mark] == WT_CHART_TIMING;
            wt_chart_marks(run)[mark] = WT_CHART_FRESH;
        }
    }
    for (wt_ref *link = &run->session->delayed; is_timing && *link;) {
        wt_chart_event *event = wt_at(run->heap, *link);
        if (event->kind == WT_CHART_TIMER && run->program->arrows[event->link].source == state) {
            wt_chart_drop_event(run->heap, wt_chart_dequeue(run->heap, link));
        } else {
            link = &event->next;
        }
    }
    for (uint32_t i = place->tasks.first; i < place->tasks.end; i++) {
        wt_chart_cancel_activity(run, i);
    }
}
