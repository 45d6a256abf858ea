#include "engines/posh/posh.h"

#include "engines/posh/run.h"

// Both are in the order of posh_dialect.
static const char *const dialects[] = {"yaposh", "pogamut", "classic", NULL};
static wits_outcome (*const ticks[])(wt_activation *) = {wt_posh_tick_yaposh, wt_posh_tick_pogamut,
                                                         wt_posh_tick_classic};

posh_dialect wt_posh_choose_dialect(wt_loader *loader) {
    const char *given = loader->def.dialect;
    for (uint32_t i = 0; given && dialects[i]; i++) {
        if (wt_text_is_any_case(given, strlen(given), dialects[i])) {
            return (posh_dialect)i;
        }
    }
    return wt_posh_is_classic(loader) ? POSH_CLASSIC : POSH_YAPOSH;
}

static void compile(wt_loader *loader) {
    posh_plan *plan = WT_NEW(loader->region, posh_plan, 1);
    if (!plan) {
        return;
    }
    posh_dialect dialect = wt_posh_choose_dialect(loader);
    loader->brain->program = plan;
    loader->brain->tick = ticks[dialect];
    loader->brain->graph.dialect = dialects[dialect];
    wt_posh_parse(plan, dialect, &loader->reporter, loader->region, &loader->scratch);
    if (wt_loader_is_sound(loader)) {
        wt_posh_connect(plan, &loader->reporter, &loader->scratch);
    }
    static void (*const passes[])(posh_plan *, wt_loader *) = {wt_posh_describe, wt_posh_link,
                                                               wt_posh_lay_out_state};
    for (size_t i = 0; i < WT_COUNT(passes) && wt_loader_is_sound(loader); i++) {
        passes[i](plan, loader);
    }
    if (wt_loader_is_sound(loader) && loader->def.lint) {
        wt_posh_lint(plan, loader);
    }
}

static const char *const extensions[] = {".lap", NULL};

const wt_engine wt_posh_engine = {
    .name = "posh",
    .extensions = extensions,
    .dialects = dialects,
    .compile = compile,
    .save = wt_posh_save,
    .load = wt_posh_load,
    .show_state = wt_posh_show_state,
    .variables = wt_posh_variables,
};
