// Tables that spare the usual chart most of the general algorithm. None changes what it does.
#include "engines/chart/compiler.h"
#include "engines/chart/run.h"

static void shorten_code(wt_chart_code *code, const wt_cell *constants) {
    // Which of less, equal and greater each comparison accepts.
    static const uint8_t accepted[] = {1, 3, 4, 6, 2, 0, 2};
    const uint32_t *steps = code->steps;
    if ((steps[0] & 0xFF) == WT_OP_CELL && steps[1] == WT_OP_END &&
        wt_chart_is_number(constants[steps[0] >> 8])) {
        code->shortcut = (wt_chart_shortcut){.kind = WT_CHART_NUMBER_ALONE,
                                             .number = wt_bits_double(constants[steps[0] >> 8])};
    }
    if ((steps[0] & 0xFF) != WT_OP_LOAD || (steps[1] & 0xFF) < WT_OP_ADD || steps[1] >> 8 == 0 ||
        steps[2] != WT_OP_END || !wt_chart_is_number(constants[(steps[1] >> 8) - 1])) {
        return;
    }
    wt_chart_opcode operation = steps[1] & 0xFF;
    wt_chart_shortcut *shortcut = &code->shortcut;
    shortcut->variable = steps[0] >> 8;
    shortcut->number = wt_bits_double(constants[(steps[1] >> 8) - 1]);
    if (operation == WT_OP_ADD || operation == WT_OP_SUBTRACT) {
        shortcut->kind = WT_CHART_SUM;
        shortcut->number = operation == WT_OP_ADD ? shortcut->number : -shortcut->number;
    } else if (operation >= WT_OP_LESS && operation <= WT_OP_SAME) {
        shortcut->accepted = accepted[operation - WT_OP_LESS];
    }
}

// The transitions get their bits in order of priority: inner states first, then as written.
static void rank_arrows(wt_chart_compiler *compiler, uint32_t class_count) {
    wt_chart_program *program = compiler->program;
    wt_chart_ranking *ranking = WT_NEW(compiler->region, wt_chart_ranking, 1);
    uint64_t *by_class = WT_NEW(compiler->region, uint64_t, class_count);
    uint32_t rank = 0;
    for (uint32_t state = program->state_count; ranking && by_class && state-- > 0;) {
        const wt_chart_place *place = &program->states[state];
        for (uint32_t i = place->arrows.first; i < place->arrows.end; i++, rank++) {
            const wt_chart_arrow *arrow = &program->arrows[i];
            ranking->arrows[rank] = (uint8_t)i;
            ranking->eventless |= (uint64_t)(arrow->trigger != WT_CHART_ON_EVENT) << rank;
            for (uint32_t inner = state; inner < place->end; inner++) {
                wt_set_add(&ranking->above[inner], rank);
            }
            for (uint32_t k = 0; k < arrow->class_count; k++) {
                for (uint32_t at = arrow->classes[k].first; at < arrow->classes[k].end; at++) {
                    wt_set_add(&by_class[at], rank);
                }
            }
        }
        ranking->by_class = by_class;
    }
    program->ranking = ranking;
}

static void plan_moves(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    wt_chart_run blank = {.program = program,
                          .session = wt_region_alloc(compiler->scratch, 1, program->layout.size)};
    uint64_t eventful_entries = 0;
    for (uint32_t i = 0; i < program->state_count; i++) {
        const wt_chart_place *place = &program->states[i];
        eventful_entries |=
            (uint64_t)(place->on_entry || place->is_busy || place->has_default_orders ||
                       place->bindings.end > place->bindings.first ||
                       place->shape == WT_CHART_IS_FINAL || place->shape == WT_CHART_IS_HISTORY)
            << i;
        program->eventful_exits |=
            (uint64_t)(place->on_exit || place->is_busy || place->first_history) << i;
    }
    for (uint32_t i = 0; blank.session && i < program->arrow_count; i++) {
        wt_chart_arrow *arrow = &compiler->arrows[i];
        if (arrow->target_count && arrow->domain != WITS_NONE) {
            uint64_t entered = wt_chart_foresee_entry(&blank, arrow);
            arrow->entered = entered & eventful_entries ? 0 : entered;
            for (uint32_t at = arrow->domain + 1; at < program->states[arrow->domain].end; at++) {
                wt_set_add(&arrow->left, at);
            }
        }
    }
}

void wt_chart_make_shortcuts(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    for (wt_chart_code *code = compiler->first_code; code; code = code->next) {
        if (code->steps && code->form == WT_CHART_EXPRESSION) {
            shorten_code(code, compiler->constants.cells);
        }
    }
    if (program->words == 1 && program->arrow_count <= 64) {
        rank_arrows(compiler, program->class_count);
        plan_moves(compiler);
    }
}
