#include "engines/bdi/bdi.h"

#include "engines/bdi/builtins.h"
#include "engines/bdi/describe.h"
#include "engines/bdi/dialect.h"
#include "engines/bdi/saved.h"
#include "engines/bdi/shortcuts.h"

static const char *const extensions[] = {".asl", NULL};
static const char *const dialects[] = {"jason3", "jason1", NULL};

static void compile(wt_loader *loader) {
    bdi_program *program = WT_NEW(loader->region, bdi_program, 1);
    if (!program) {
        return;
    }
    const char *dialect = loader->def.dialect;
    program->jason1 = dialect ? wt_text_is_any_case(dialect, strlen(dialect), dialects[1])
                              : wt_bdi_includes_jgomas(loader);
    wits_brain *brain = loader->brain;
    brain->program = program;
    brain->tick = wt_bdi_tick;
    brain->state_size = sizeof(bdi_state);
    brain->watches_facts = brain->reads_own_letters = true;
    brain->graph.dialect = dialects[program->jason1];
    wt_bdi_add_usual_parameters(&brain->graph);
    wt_bdi_load_program(program, loader);
}

static void end(wt_activation *activation) {
    bdi_machine m;
    wt_bdi_open_machine(&m, activation);
    wt_bdi_free_shortcuts(&m);
    m.state->choices.count = 0;
    for (bdi_intention *first; (first = wt_bdi_next_intention(&m, NULL)) != NULL;) {
        // All are going, so there is no need to look for those that depend on this one.
        for (uint32_t i = 0; i < first->frames.count; i++) {
            bdi_frames(&m, first)[i].has_dependents = false;
        }
        wt_bdi_discard(&m, first);
    }
    wt_bdi_free_block(&m, &m.state->choices, sizeof(bdi_choice));
    wt_bdi_free_block(&m, &m.state->solutions, sizeof(wt_cell));
    wt_bdi_drop_letters(&m);
    wt_bdi_free_library(&m);
    wt_bdi_free_clauses(&m);
    wt_bdi_close_machine(&m);
}

// A string counts too, as .add_plan and .term2string make code of it.
static bool names_fact(wt_term whole, const char *name) {
    for (wt_term at = whole; at < wt_after(whole); at = wt_descend(at)) {
        if ((wt_is(at, WT_ATOM) && wt_is_named(at, name)) ||
            (wt_is(at, WT_STRING) && strstr(wt_text_of(at), name))) {
            return true;
        }
    }
    return false;
}

static bool reads_fact(const wits_brain *brain, const char *name) {
    const bdi_program *program = brain->program;
    bool reads = false;
    for (uint32_t i = 0; !reads && i < program->clause_count; i++) {
        reads = !program->clauses[i]->hidden && names_fact(bdi_cells(program->clauses[i]), name);
    }
    for (uint32_t i = 0; !reads && i < program->goal_count; i++) {
        reads = names_fact(program->goals[i].term, name);
    }
    return reads;
}

const wt_engine wt_bdi_engine = {
    .name = "bdi",
    .extensions = extensions,
    .dialects = dialects,
    .compile = compile,
    .save = wt_bdi_save,
    .load = wt_bdi_load,
    .end = end,
    .reads_fact = reads_fact,
    .receive = wt_bdi_receive,
    .describe = wt_bdi_describe,
    .show_state = wt_bdi_show_state,
};
