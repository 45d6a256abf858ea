// Choosing a file's language, and matching its parts with the nodes of its brain.
#include "edit/editor.h"

#include "edit/layout.h"

bool wt_language_takes(const wt_language *language, const char *path) {
    return wt_path_has_any_extension(path, language->extensions);
}

bool wt_document_is_blank(const wt_document *document) {
    return wt_skip_ahead(document, 0) == document->source.length;
}

wits_status wt_open_as_given(wt_document *document, wt_languages languages, wits_runtime *runtime,
                             const wits_brain_def *def) {
    wits_brain_def chosen = wits_brain_defaults();
    *document = (wt_document){.region = wt_region_make(&runtime->allocator)};
    if (!wt_read_def(&chosen, sizeof chosen, def) || !chosen.path) {
        return WITS_ERROR_ARGUMENT;
    }
    chosen.log = wt_log_or(chosen.log, runtime->log);
    wits_status status = wt_document_open(document, runtime, &chosen, NULL);
    for (; status == WITS_OK && *languages && !document->language; languages++) {
        const wt_language *language = *languages;
        if (wt_language_takes(language, chosen.path) &&
            (!language->claims || language->claims(document))) {
            wt_document_read(document, language);
        }
    }
    return document->region.failed ? WITS_ERROR_MEMORY : status;
}

// A node that goes by a hash has the span of its part.
static void match_nodes(wt_document *document, const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    wt_region *region = &document->region;
    wt_names by_span = {0};
    for (uint32_t i = graph->node_count; i-- > 0;) {
        const wits_span *span = &graph->nodes[i].span;
        region->failed |=
            graph->nodes[i].file == 0 &&
            !wt_names_put(&by_span, region->allocator, (const char *)span, sizeof *span, i);
    }
    for (uint32_t i = 0; i < document->items.count; i++) {
        wits_part *part = &document->items.items[i]->part;
        uint32_t node = wits_brain_find_node(brain, part->id);
        if (node == WITS_NONE && !wt_span_is_empty(part->span)) {
            node = wt_names_find(&by_span, (const char *)&part->span, sizeof part->span);
        }
        part->node = node == WITS_NONE ? NULL : wt_format(document, "%s", graph->nodes[node].id);
    }
    wt_names_free(&by_span, region->allocator);
}

void wt_find_nodes(wt_document *document, const wits_brain *brain) {
    wits_brain *unchecked = NULL;
    if (!brain) {
        wt_first_error ignored;
        wits_brain_def def = document->def;
        def.vocabulary = NULL;
        def.resolver = (wits_resolver){0};
        def.lint = false;
        def.log = wt_trial_reporter(&document->source, &ignored).log;
        document->region.failed |=
            document->language->check(document->runtime, &def, &unchecked) == WITS_ERROR_MEMORY;
        brain = unchecked;
    }
    if (brain) {
        match_nodes(document, brain);
    }
    wits_brain_release(unchecked);
}
