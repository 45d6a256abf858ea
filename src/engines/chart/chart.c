#include "engines/chart/chart.h"

#include "base/hash.h"
#include "base/text.h"
#include "engines/chart/compiler.h"
#include "engines/chart/lowering.h"
#include "engines/chart/reader.h"
#include "engines/chart/run.h"

enum {
    ROOM_FOR_A_LETTER = 48,
    ROOM_FOR_A_QUEUE = 128,
    ROOM_FOR_AN_ACTIVITY = 128 // Its id, and the event of its end.
};

static const char *const drawn[] = {WT_DIAGRAM_EXTENSIONS, NULL};

// Whatever is not named like a diagram is SCXML.
static bool is_drawn(const wt_source *source) {
    return wt_path_has_any_extension(source->path, drawn);
}

const wt_chart_model *wt_chart_read(wt_loader *loader) {
    return is_drawn(loader->reporter.source)
               ? wt_chart_read_diagram(loader)
               : wt_chart_read_scxml(&loader->reporter, loader->region, &loader->scratch);
}

static void compile(wt_loader *loader) {
    wits_brain *brain = loader->brain;
    wt_chart_setting setting = {.loader = loader,
                                .region = loader->region,
                                .scratch = &loader->scratch,
                                .reporter = &loader->reporter,
                                .node = WITS_NONE};
    const wt_chart_model *model = wt_chart_read(loader);
    const wt_chart_program *program = model ? wt_chart_compile(&setting, model) : NULL;
    if (program) {
        brain->program = program;
        brain->tick = wt_chart_tick_activation;
        brain->reads_own_letters = program->reads_in_place;
        brain->state_size = program->layout.size;
        brain->usual_room = ROOM_FOR_A_LETTER + (program->reads_in_place ? 0U : ROOM_FOR_A_QUEUE) +
                            (program->task_count ? ROOM_FOR_AN_ACTIVITY : 0U);
        const char *name = wt_path_name(loader->reporter.source->path);
        brain->keepsake_key =
            program->learns ? wt_hash_bytes(program->edition, name, strlen(name)) | 1 : 0;
        brain->graph.dialect = is_drawn(loader->reporter.source) ? NULL : "scxml";
    }
}

static void end(wt_activation *activation) {
    wt_chart_run run = wt_chart_root_run(activation, NULL);
    wt_chart_close_session(&run);
}

static const char *const extensions[] = {".scxml", WT_DIAGRAM_EXTENSIONS, NULL};
static const char *const dialects[] = {"scxml", NULL};

const wt_engine wt_chart_engine = {.name = "chart",
                                   .extensions = extensions,
                                   .dialects = dialects,
                                   .compile = compile,
                                   .save = wt_chart_save,
                                   .load = wt_chart_load,
                                   .save_keepsake = wt_chart_save_keepsake,
                                   .load_keepsake = wt_chart_load_keepsake,
                                   .end = end,
                                   .receive = wt_chart_receive,
                                   .describe = wt_chart_describe,
                                   .show_state = wt_chart_show_state,
                                   .variables = wt_show_arguments,
                                   .inspect = wt_chart_inspect};
