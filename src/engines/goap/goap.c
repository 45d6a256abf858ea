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

static const char *const extensions[] = {".goap", NULL};
static const char *const dialects[] = {"goap", NULL};

const wt_engine wt_goap_engine = {.name = "goap",
                                  .extensions = extensions,
                                  .dialects = dialects,
                                  .compile = compile,
                                  .save = wt_goap_save,
                                  .load = wt_goap_load,
                                  .release = release,
                                  .end = wt_goap_end,
                                  .describe = wt_goap_describe};
