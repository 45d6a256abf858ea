// Loops of transitions that wait for nothing.
#include "engines/chart/lint.h"

enum {
    LONGEST_LOOP = 256 // One that is longer is still reported as a stall when it runs.
};

// A walk from one transition on, supposing that its condition holds and no other does.
typedef struct walk {
    const wt_chart_program *program;
    const wt_chart_arrow *supposed; // The first on the way that has a condition.
    bool has_way_out;               // A condition that was supposed false might hold.
    bool changes_things;
    bool calls_actions; // One of which may wait for the world.
} walk;

static void survey(walk *along, const wt_chart_order *orders) {
    for (const wt_chart_order *order = orders; order; order = order->next) {
        along->changes_things |= order->kind != WT_CHART_LOG;
        along->calls_actions |= order->kind == WT_CHART_CALL ||
                                (order->kind == WT_CHART_SCRIPT && order->value->is_volatile);
        survey(along, order->body);
        survey(along, order->otherwise);
    }
}

static void survey_states(walk *along, uint32_t leaf, uint32_t domain) {
    for (uint32_t at = leaf; at > domain; at = along->program->states[at].parent) {
        const wt_chart_place *place = &along->program->states[at];
        const wt_chart_routine *const routines[] = {place->on_entry, place->on_exit};
        for (size_t i = 0; i < WT_COUNT(routines); i++) {
            for (const wt_chart_routine *routine = routines[i]; routine; routine = routine->next) {
                survey(along, routine->orders);
            }
        }
    }
}

// The one leaf that entering a state leads to; or 0 if that is several, or history decides.
static uint32_t leaf_of(const wt_chart_program *program, uint32_t state) {
    while (program->states[state].shape == WT_CHART_IS_COMPOUND) {
        state = program->states[state].initial->targets[0];
    }
    return program->states[state].shape == WT_CHART_IS_ATOMIC ? state : 0;
}

static const wt_chart_arrow *next_arrow(walk *along, uint32_t leaf) {
    const wt_chart_program *program = along->program;
    for (uint32_t at = leaf; at; at = program->states[at].parent) {
        for (uint32_t i = program->states[at].arrows.first; i < program->states[at].arrows.end;
             i++) {
            const wt_chart_arrow *arrow = &program->arrows[i];
            bool is_instant = wt_chart_is_instant(program, arrow);
            if (is_instant && arrow->choice) {
                return NULL;
            }
            if (is_instant &&
                (!arrow->condition || arrow == along->supposed ||
                 (along->supposed && wt_chart_share_condition(arrow, along->supposed)))) {
                return arrow;
            }
            along->has_way_out |= is_instant;
        }
    }
    return NULL;
}

// Whether the walk comes back to `first`, by way of no transition that would report it instead.
static bool comes_back(walk *along, const wt_chart_arrow *first, wt_buffer *names) {
    const wt_chart_program *program = along->program;
    const wt_chart_arrow *arrow = first;
    uint32_t leaf = leaf_of(program, first->source);
    for (uint32_t length = 0; length < LONGEST_LOOP; length++) {
        survey(along, arrow->orders);
        if (arrow->target_count) {
            survey_states(along, leaf, arrow->domain);
            leaf = arrow->target_count == 1 ? leaf_of(program, arrow->targets[0]) : 0;
            survey_states(along, leaf, arrow->domain);
        }
        wt_buffer_printf(names, "%s'%s'", length ? ", " : "", program->states[arrow->source].name);
        arrow = next_arrow(along, leaf);
        if (!arrow || arrow == first) {
            along->has_way_out |= arrow && wt_chart_can_be_pulled_out(program, leaf);
            return arrow != NULL;
        }
        if (arrow < first && !arrow->condition == !first->condition) {
            return false;
        }
    }
    return false;
}

void wt_chart_lint_loops(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    for (uint32_t i = 0; i < program->arrow_count; i++) {
        const wt_chart_arrow *first = &program->arrows[i];
        walk along = {.program = program, .supposed = first->condition ? first : NULL};
        char storage[256];
        wt_buffer names = wt_buffer_in(storage, sizeof storage);
        if (!wt_chart_is_instant(program, first) || first->choice ||
            !comes_back(&along, first, &names) || along.calls_actions) {
            continue;
        }
        if (!first->condition && !along.has_way_out) {
            wt_error(compiler->reporter, first->written->span, "eventless-loop",
                     "the chart would stall, going through %s for ever; give one of these "
                     "transitions an event, a time or a condition",
                     wt_buffer_text(&names));
        } else if (!along.changes_things &&
                   !(first->condition && strstr(first->condition->source.text, "random"))) {
            wt_warning(
                compiler->reporter, first->written->span, "eventless-loop",
                "the chart can stall, going through %s again and again, as nothing on the way "
                "changes a condition; give one of these transitions an event or a time",
                wt_buffer_text(&names));
        }
    }
}
