// Names that a vocabulary lacks.
#include "agent/loader.h"

// Among the `resolved`: names are unchecked, and the resolver has no brain of this one.
#define NO_BRAIN (WITS_NONE - 1)

static wits_value unchecked_query(const wits_call *call) {
    wits_call_fault(call, "this brain was loaded without a vocabulary, so it cannot run");
    return wits_nil();
}

static wits_result unchecked_run(const wits_call *call) {
    unchecked_query(call);
    return WITS_FAILED;
}

static const wt_primitive *stand_in(wt_loader *loader, wits_word_kind kind, const char *name) {
    wt_primitive primitive = {
        .word = {.kind = kind,
                 .name = wt_region_string(loader->region, name),
                 .description = "",
                 .variadic = true},
        .query = unchecked_query,
        .run = unchecked_run,
    };
    return primitive.word.name ? wt_region_copy(loader->region, &primitive, 1, sizeof primitive)
                               : NULL;
}

static void list_keeper(wt_loader *loader, const wits_brain *keeper) {
    wits_brain *brain = loader->brain;
    for (uint32_t i = 0; i < brain->keepers.count; i++) {
        if (brain->keepers.items[i] == keeper) {
            return;
        }
    }
    loader->out_of_memory |= !WT_PUSH(&brain->runtime->allocator, &brain->keepers, keeper);
}

// Takes over the reference to `callee`.
static const wt_primitive *adopt(wt_loader *loader, wits_brain *callee, const char *name,
                                 wits_span span) {
    wits_brain *brain = loader->brain;
    const wits_allocator *allocator = &brain->runtime->allocator;
    if (!WT_PUSH(allocator, &brain->callees, callee)) {
        wits_brain_release(callee);
        loader->out_of_memory = true;
        return NULL;
    }
    if (callee->height >= WT_DEEPEST_NESTING) {
        wt_error(&loader->reporter, span, "brains-too-deep",
                 "calling '%s' would nest brains more than %d deep", name, WT_DEEPEST_NESTING);
        return NULL;
    }
    brain->height = WT_MAX(brain->height, callee->height + 1);
    brain->watches_facts |= callee->watches_facts;
    brain->graph.reads_facts |= callee->graph.reads_facts;
    brain->graph.needs_duktape |= callee->graph.needs_duktape;
    if (callee->keepsake_key) {
        list_keeper(loader, callee);
    }
    for (uint32_t i = 0; i < callee->keepers.count; i++) {
        list_keeper(loader, callee->keepers.items[i]);
    }
    const char *kept = wt_region_string(&loader->scratch, name);
    loader->out_of_memory |= !kept || !wt_names_put(&loader->resolved, allocator, kept,
                                                    strlen(name), brain->callees.count - 1);
    return &callee->as_action;
}

// Gives the brain that the resolver supplies, if it does.
static const wt_primitive *ask_resolver(wt_loader *loader, wits_word_kind kind, const char *name,
                                        wits_span span) {
    const wits_brain_def *def = &loader->def;
    wt_request request = {
        {kind, name, loader->reporter.source->path, def->vocabulary}, loader, span};
    uint32_t errors = loader->reporter.errors;
    wits_brain *callee = NULL;
    wits_status status = def->resolver.resolve(def->resolver.context, &request.request, &callee);
    if (status == WITS_OK && callee && kind == WITS_WORD_ACTION) {
        return adopt(loader, callee, name, span);
    }
    wits_brain_release(callee);
    if (status == WITS_ERROR_MEMORY) {
        loader->out_of_memory = true;
    } else if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND &&
               errors == loader->reporter.errors) {
        wt_error(&loader->reporter, span, "callee-not-loaded",
                 "'%s' is called here, but it could not be loaded", name);
    }
    return NULL;
}

const wt_primitive *wt_resolve_missing(wt_loader *loader, wits_word_kind kind, const char *name,
                                       wits_span span) {
    const wits_brain_def *def = &loader->def;
    bool action = kind == WITS_WORD_ACTION;
    uint32_t known = action ? wt_names_find(&loader->resolved, name, strlen(name)) : WITS_NONE;
    if (known < NO_BRAIN) {
        return &loader->brain->callees.items[known]->as_action;
    }
    // An included file may have other brains beside it.
    bool in_main_file = loader->reporter.source == loader->brain->sources.items[0];
    bool asks = def->resolver.resolve && (action || def->vocabulary) &&
                !(known == NO_BRAIN && in_main_file);
    uint32_t errors = loader->reporter.errors;
    const wt_primitive *callee = asks ? ask_resolver(loader, kind, name, span) : NULL;
    if (callee) {
        return callee;
    }
    if (!def->vocabulary) {
        const wt_primitive *word = stand_in(loader, kind, name);
        if (word && asks && in_main_file && errors == loader->reporter.errors) {
            loader->out_of_memory |= !wt_names_put(&loader->resolved, loader->region->allocator,
                                                   word->word.name, strlen(name), NO_BRAIN);
        }
        return word;
    }
    return asks ? wt_vocabulary_find(def->vocabulary, kind, name) : NULL;
}

void wt_report_unknown(wt_loader *loader, wits_word_kind kind, const char *name, wits_span span,
                       wt_speller *speller) {
    static const char *const codes[] = {"unknown-sense", "unknown-action", "unknown-function"};
    const wits_vocabulary *vocabulary = loader->def.vocabulary;
    wits_word_kind other = kind == WITS_WORD_ACTION ? WITS_WORD_SENSE : WITS_WORD_ACTION;
    if (wt_vocabulary_find(vocabulary, other, name)) {
        wt_error(&loader->reporter, span, codes[kind], "'%s' is %s, but %s %s belongs here", name,
                 other == WITS_WORD_SENSE ? "a sense" : "an action",
                 kind == WITS_WORD_ACTION ? "an" : "a", wt_word_kind_text(kind));
        return;
    }
    if (wt_would_show(&loader->reporter, WITS_ERROR)) {
        wt_vocabulary_suggest(vocabulary, kind, speller);
    }
    wt_error(&loader->reporter, span, codes[kind], "unknown %s '%s'%s", wt_word_kind_text(kind),
             name, wt_speller_hint(speller));
}
