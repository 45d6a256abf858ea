// What a saved session had learned.
#include "engines/chart/loading.h"

// The learned choice that has this transition, or NULL.
static const wt_chart_choice *find_choice(const wt_chart_run *run, wt_term id, uint32_t *branch) {
    uint32_t arrow = wt_chart_find_arrow(run, id);
    const wt_chart_choice *choice = arrow == WITS_NONE ? NULL : run->program->arrows[arrow].choice;
    for (*branch = 0; choice && choice->arrows[*branch] != arrow;) {
        ++*branch;
    }
    return choice && choice->is_learned ? choice : NULL;
}

// A new branch has the chance that was written for it, and the others make room as they are rolled.
static bool load_lesson(wt_chart_run *run, wt_term saved) {
    bool has_any = false;
    WT_FOR_ITEMS(item, wt_field(saved, "chances")) {
        uint32_t branch = 0;
        const wt_chart_choice *choice = find_choice(run, wt_arg(item, 0), &branch);
        double chance = wt_is_number(wt_arg(item, 1)) ? wt_number_of(wt_arg(item, 1)) : -1;
        wt_ref lesson = choice && chance >= 0 && chance <= 1
                            ? wt_chart_lesson_for(run, choice, wt_arg(saved, 0))
                            : 0;
        if (lesson) {
            wt_chart_chances_of(wt_at(run->heap, lesson))[branch] = chance;
            has_any = true;
        }
    }
    return has_any;
}

static wt_ref load_pick(wt_chart_run *run, wt_term saved) {
    uint32_t branch = 0;
    const wt_chart_choice *choice = find_choice(run, wt_arg(saved, 0), &branch);
    wt_chart_pick pick = {.lesson = choice ? wt_chart_lesson_for(run, choice, wt_arg(saved, 1)) : 0,
                          .offered = UINT64_C(1) << branch,
                          .branch = branch};
    WT_FOR_ITEMS(id, wt_arg(wt_arg(saved, 2), 0)) {
        if (find_choice(run, id, &branch) == choice) {
            pick.offered |= UINT64_C(1) << branch;
        }
    }
    wt_ref ref = pick.lesson ? wt_new_block(run->turn, sizeof pick) : 0;
    if (ref) {
        *(wt_chart_pick *)wt_at(run->heap, ref) = pick;
    }
    return ref;
}

static void load_list(wt_chart_run *run, wt_term lessons, wt_restore *restore) {
    bool has_lost = false;
    WT_FOR_ITEMS(lesson, lessons) {
        has_lost |= !load_lesson(run, lesson);
    }
    if (has_lost) {
        wt_report_node(restore->log, WITS_NOTE, run->activation->brain,
                       run->program->states[0].node, "lesson-dropped",
                       "what was learned of a choice that is gone is forgotten");
    }
}

void wt_chart_load_keepsake(wt_activation *activation, wt_term saved, wt_restore *restore) {
    wt_chart_run run = wt_chart_keeper_run(activation);
    load_list(&run, wt_arg(saved, 0), restore);
}

void wt_chart_load_lessons(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    load_list(run, wt_field(saved, "lessons"), restore);
    if (!run->program->learns) {
        return;
    }
    wt_ref *link = &wt_chart_schooling_of(run)->picks;
    WT_FOR_ITEMS(pick, wt_field(saved, "picks")) {
        if ((*link = load_pick(run, pick)) != 0) {
            link = &((wt_chart_pick *)wt_at(run->heap, *link))->next;
        }
    }
}
