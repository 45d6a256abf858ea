// Tables that spare the usual chart most of the general algorithm. None changes what it does.
#include "engines/chart/compiler.h"
#include "engines/chart/run.h"

enum {
    MOST_CLAUSES = 8
};

// Whether the steps start with a variable and an operation on it with a number, which it gives.
static bool operates_on_number(const uint32_t *steps, const wt_cell *constants, double *number) {
    if ((steps[0] & 0xFF) != WT_OP_LOAD || (steps[1] & 0xFF) < WT_OP_ADD || steps[1] >> 8 == 0) {
        return false;
    }
    *number = wt_bits_double(constants[(steps[1] >> 8) - 1]);
    return wt_chart_is_number(constants[(steps[1] >> 8) - 1]);
}

static wt_chart_shortcut find_shortcut(const uint32_t *steps, const wt_cell *constants) {
    if ((steps[0] & 0xFF) == WT_OP_CELL && steps[1] == WT_OP_END &&
        wt_chart_is_number(constants[steps[0] >> 8])) {
        return (wt_chart_shortcut){wt_bits_double(constants[steps[0] >> 8]), 0,
                                   WT_CHART_NUMBER_ALONE};
    }
    double number = 0;
    if (!operates_on_number(steps, constants, &number) || steps[2] != WT_OP_END ||
        (steps[1] & 0xFF) > WT_OP_SUBTRACT) {
        return (wt_chart_shortcut){0};
    }
    return (wt_chart_shortcut){(steps[1] & 0xFF) == WT_OP_ADD ? number : -number, steps[0] >> 8,
                               WT_CHART_SUM};
}

// Returns how many steps it took, or 0 if they are no clause.
static uint32_t read_clause(const uint32_t *steps, const wt_cell *constants,
                            wt_chart_clause *clause) {
    // Which of less, equal and greater each comparison accepts.
    static const uint8_t accepted[] = {1, 3, 4, 6, 2, 0, 2};
    *clause = (wt_chart_clause){.subject = steps[0] >> 8};
    if ((steps[0] & 0xFF) == WT_OP_IN) {
        return 1;
    }
    if (operates_on_number(steps, constants, &clause->number) &&
        (steps[1] & 0xFF) - WT_OP_LESS < WT_COUNT(accepted)) {
        clause->accepted = accepted[(steps[1] & 0xFF) - WT_OP_LESS];
    }
    return clause->accepted ? 2 : 0;
}

static const wt_chart_clause *find_clauses(wt_chart_compiler *compiler, const uint32_t *steps) {
    wt_chart_clause found[MOST_CLAUSES];
    for (uint32_t count = 1; count <= MOST_CLAUSES; count++) {
        uint32_t length = read_clause(steps, compiler->constants.cells, &found[count - 1]);
        steps += length;
        if (length && *steps == WT_OP_END) {
            found[count - 1].is_last = true;
            wt_chart_clause *kept = WT_NEW(compiler->region, wt_chart_clause, count);
            return kept ? memcpy(kept, found, count * sizeof *found) : NULL;
        }
        // In `(a < 1 && b) < 2` the jump lands on a comparison.
        uint32_t landing =
            (*steps & 0xFF) == WT_OP_AND ? steps[1 + (*steps >> 8)] & 0xFF : WT_OP_OR;
        if (!length || (landing != WT_OP_AND && landing != WT_OP_END)) {
            break;
        }
        steps++;
    }
    return NULL;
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
            ranking->certain |= (uint64_t)(!arrow->condition && !arrow->choice &&
                                           arrow->trigger <= WT_CHART_ON_CONDITION)
                                << rank;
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
        ranking->leaves = program->leaves[0];
    }
    program->ranking = ranking;
}

static uint64_t find_kept(const wt_chart_program *program, const wt_chart_place *history) {
    uint64_t kept = 0;
    for (uint32_t at = history->parent + 1; at < program->states[history->parent].end; at++) {
        if (history->is_deep ? wt_set_has(program->leaves, at)
                             : program->states[at].parent == history->parent) {
            wt_set_add(&kept, at);
        }
    }
    return kept;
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
        program->busy_exits |= (uint64_t)(place->on_exit || place->is_busy) << i;
        program->eventful_exits |= program->busy_exits | (uint64_t)(place->first_history != 0) << i;
        if (place->shape == WT_CHART_IS_HISTORY) {
            compiler->states.items[i].kept = find_kept(program, place);
        }
    }
    for (uint32_t i = 0; blank.session && i < program->arrow_count; i++) {
        wt_chart_arrow *arrow = &compiler->arrows[i];
        arrow->is_foreseen = !arrow->target_count || arrow->domain != WITS_NONE;
        if (arrow->target_count && arrow->is_foreseen) {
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
            code->shortcut = find_shortcut(code->steps, compiler->constants.cells);
            code->clauses = find_clauses(compiler, code->steps);
        }
    }
    if (program->words == 1 && program->arrow_count <= 64) {
        rank_arrows(compiler, program->class_count);
        plan_moves(compiler);
        compiler->program->can_skim = program->reads_in_place && !program->has_eventless;
    }
}
