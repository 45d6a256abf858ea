#include "engines/goap/goap.h"

#include "engines/goap/mind.h"
#include "engines/goap/reader.h"

enum {
    USUAL_ROOM = 1024 // For a few facts and a plan.
};

static void compile(wt_loader *loader) {
    wits_brain *brain = loader->brain;
    goap_program *program = WT_NEW(loader->region, goap_program, 1);
    brain->program = program;
    brain->tick = wt_goap_tick;
    brain->state_size = sizeof(goap_mind);
    brain->usual_room = USUAL_ROOM;
    brain->graph.dialect = "goap";
    brain->graph.reads_facts = true;
    if (program) {
        wt_goap_read(loader, program);
    }
}

static void release(wits_brain *brain) {
    goap_program *program = (goap_program *)brain->program;
    if (program) {
        wt_names_free(&program->predicates, &brain->runtime->allocator);
        wt_heap_destroy(program->given);
        wits_domain_destroy(program->domain);
    }
}

static bool any_kind_is(const goap_kinds *kinds, const char *name) {
    for (uint32_t i = 0; i < kinds->count; i++) {
        if (wt_is_named(kinds->items[i].name, name)) {
            return true;
        }
    }
    return false;
}

static bool any_condition_asks(const goap_condition *condition, const char *name) {
    for (; condition; condition = condition->next) {
        const wt_term *spellings = condition->fact.as;
        if ((spellings[0] && wt_is_named(spellings[0], name)) ||
            (spellings[1] && wt_is_named(spellings[1], name)) ||
            any_condition_asks(condition->parts, name)) {
            return true;
        }
    }
    return false;
}

static bool reads_fact(const wits_brain *brain, const char *name) {
    const goap_program *program = brain->program;
    bool reads = any_kind_is(&program->key_kinds, name) ||
                 any_kind_is(&program->state_kinds, name) ||
                 wt_is_named(program->profile_name, name);
    for (uint32_t i = 0; i < program->definition_count; i++) {
        reads |= any_condition_asks(program->definitions[i].condition, name);
    }
    for (uint32_t i = 0; i < program->goal_count; i++) {
        reads |= any_condition_asks(program->goals[i].when, name);
    }
    for (uint32_t i = 0; i < program->profile_count; i++) {
        reads |= any_condition_asks(program->profiles[i].when, name);
    }
    return reads;
}

static const char *const extensions[] = {".goap", NULL};
static const char *const dialects[] = {"goap", NULL};

const wt_engine wt_goap_engine = {.name = "goap",
                                  .extensions = extensions,
                                  .dialects = dialects,
                                  .compile = compile,
                                  .save = wt_goap_save,
                                  .load = wt_goap_load,
                                  .release = release,
                                  .reads_fact = reads_fact,
                                  .end = wt_goap_end,
                                  .describe = wt_goap_describe,
                                  .show_state = wt_goap_show_state,
                                  .variables = wt_show_arguments};
