// Rolls a choice, and shifts a learned one toward what was rewarded.
#include "agent/keepsakes.h"
#include "base/maths.h"
#include "engines/chart/run.h"

// No branch falls under this share of an even chance, so a learner can change its mind.
#define LEAST_SHARE 0.01
#define LARGEST_SHIFT 8.0

static const wt_chart_choice *choice_of(const wt_chart_run *run, const wt_chart_lesson *lesson) {
    return run->program->arrows[lesson->arrow].choice;
}

static size_t lesson_size(wt_term context, const wt_chart_choice *choice) {
    return sizeof(wt_chart_lesson) + wt_bytes(context) + choice->count * sizeof(double);
}

wt_ref wt_chart_lesson_for(wt_chart_run *run, const wt_chart_choice *choice, wt_term context) {
    wt_ref *link =
        run->parent ? &wt_chart_schooling_of(run)->lessons : wt_open_keepsake(run->activation);
    if (!link) {
        return 0;
    }
    for (uint32_t passed = 1; *link; passed++) {
        wt_chart_lesson *lesson = wt_at(run->heap, *link);
        if (lesson->arrow == choice->arrows[0] && wt_equal(lesson->cells, context)) {
            return *link;
        }
        wt_spend(run->activation, passed % 64 == 0);
        link = &lesson->next;
    }
    *link = wt_new_block(run->turn, lesson_size(context, choice));
    wt_chart_lesson *lesson = wt_at_or_null(run->heap, *link);
    if (lesson) {
        *lesson = (wt_chart_lesson){.arrow = choice->arrows[0]};
        memcpy(lesson->cells, context, wt_bytes(context));
        memcpy(wt_chart_chances_of(lesson), choice->chances, choice->count * sizeof(double));
    }
    return *link;
}

static void drop_picks(wt_heap *heap, wt_ref *link) {
    while (*link) {
        wt_ref ref = *link;
        *link = ((wt_chart_pick *)wt_at(heap, ref))->next;
        wt_heap_free(heap, ref, sizeof(wt_chart_pick));
    }
}

static void note_pick(wt_chart_run *run, wt_chart_pick pick) {
    wt_ref *link = &wt_chart_schooling_of(run)->picks;
    for (uint32_t kept = 1; *link && kept < WT_CHART_MOST_PICKS; kept++) {
        link = &((wt_chart_pick *)wt_at(run->heap, *link))->next;
    }
    drop_picks(run->heap, link);
    wt_ref ref = wt_new_block(run->turn, sizeof pick);
    if (ref) {
        pick.next = wt_chart_schooling_of(run)->picks;
        *(wt_chart_pick *)wt_at(run->heap, ref) = pick;
        wt_chart_schooling_of(run)->picks = ref;
    }
}

static double sum_offered(const double *chances, uint32_t count, uint64_t offered) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += offered >> i & 1 ? chances[i] : 0;
    }
    return sum;
}

static wt_ref find_lesson(wt_chart_run *run, const wt_chart_choice *choice) {
    wt_chart_value context = WT_CHART_NULL;
    wt_chart_forget(run->turn);
    return wt_chart_evaluate_text(run, choice->context, &context)
               ? wt_chart_lesson_for(run, choice, wt_chart_term(run->turn, &context))
               : 0;
}

static WT_COLD void trace_roll(wt_chart_run *run, uint32_t arrow, double chance, bool is_picked) {
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value number = wits_number(chance);
    wt_record(run->activation, WITS_TRACE_TEST, run->program->arrows[arrow].node, is_picked,
              wits_term(&scratch, "chance", &number, 1));
}

uint32_t wt_chart_roll(wt_chart_run *run, const wt_chart_choice *choice, uint64_t offered) {
    wt_ref lesson = choice->is_learned ? find_lesson(run, choice) : 0;
    const double *chances =
        lesson ? wt_chart_chances_of(wt_at(run->heap, lesson)) : choice->chances;
    double sum = sum_offered(chances, choice->count, offered);
    if (!(sum > 0)) {
        return WITS_NONE;
    }
    double lot = wt_random_unit(&wt_mind_of(run->turn->member)->random) * sum;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < choice->count && lot >= 0; i++) {
        if (offered >> i & 1 && chances[i] > 0) {
            picked = i;
            lot -= chances[i];
        }
    }
    for (uint32_t i = 0; run->turn->traced && i < choice->count; i++) {
        if (offered >> i & 1) {
            trace_roll(run, choice->arrows[i], chances[i] / sum, i == picked);
        }
    }
    if (lesson) {
        note_pick(run, (wt_chart_pick){.lesson = lesson, .offered = offered, .branch = picked});
    }
    return choice->arrows[picked];
}

// A step up the gradient of the expected reward. A branch that is picked often gains little each
// time, so habit alone does not make it win, even where every reward is above zero.
static void learn(wt_chart_run *run, const wt_chart_pick *pick, double reward) {
    wt_chart_lesson *lesson = wt_at(run->heap, pick->lesson);
    const wt_chart_choice *choice = choice_of(run, lesson);
    double *chances = wt_chart_chances_of(lesson);
    double shift = WT_MAX(WT_MIN(choice->rate * reward, LARGEST_SHIFT), -LARGEST_SHIFT);
    double sum = sum_offered(chances, choice->count, pick->offered);
    for (uint32_t i = 0; sum > 0 && i < choice->count; i++) {
        if (pick->offered >> i & 1) {
            chances[i] *= wt_exp(shift * ((i == pick->branch) - chances[i] / sum));
        }
    }
    double least = sum_offered(chances, choice->count, UINT64_MAX) * LEAST_SHARE / choice->count;
    for (uint32_t i = 0; i < choice->count; i++) {
        chances[i] = WT_MAX(chances[i], least);
    }
    sum = sum_offered(chances, choice->count, UINT64_MAX);
    for (uint32_t i = 0; sum > 0 && i < choice->count; i++) {
        chances[i] /= sum;
    }
}

void wt_chart_reward(wt_chart_run *run, double reward) {
    for (wt_ref ref = wt_chart_schooling_of(run)->picks; ref;) {
        const wt_chart_pick *pick = wt_at(run->heap, ref);
        learn(run, pick, reward);
        wt_spend(run->activation, 1);
        ref = pick->next;
    }
    drop_picks(run->heap, &wt_chart_schooling_of(run)->picks);
}

void wt_chart_forget_lessons(wt_chart_run *run) {
    drop_picks(run->heap, &wt_chart_schooling_of(run)->picks);
    while (wt_chart_schooling_of(run)->lessons) {
        wt_ref ref = wt_chart_schooling_of(run)->lessons;
        const wt_chart_lesson *lesson = wt_at(run->heap, ref);
        wt_chart_schooling_of(run)->lessons = lesson->next;
        wt_heap_free(run->heap, ref, lesson_size(lesson->cells, choice_of(run, lesson)));
    }
}
