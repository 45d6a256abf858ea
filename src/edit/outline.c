// A document as the public sees it.
#include "edit/editor.h"

typedef struct kept_outline {
    wits_outline outline;
    wt_document document;
} kept_outline;

static wits_part_kind describe_kind(wt_document *document, const wt_kind *kind) {
    wt_item model = {.kind = kind};
    size_t count = wt_count_fields(kind);
    model.part.fields = WT_NEW(&document->region, wits_part_field, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (wt_in_variant(document, kind->fields[i].only)) {
            wt_show_field(document, &model, kind->fields[i].name, "", (wits_span){0, 0});
        }
    }
    return (wits_part_kind){kind->name, kind->help, kind->is_arrow, model.part.fields,
                            model.part.field_count};
}

static void list_kinds(wt_document *document, wits_outline *outline) {
    const wt_kind *kinds = document->language->kinds;
    size_t count = 0;
    while (kinds[count].name) {
        count++;
    }
    wits_part_kind *listed = WT_NEW(&document->region, wits_part_kind, count + 1);
    for (size_t i = 0; listed && i < count; i++) {
        if (wt_in_variant(document, kinds[i].only)) {
            listed[outline->kind_count++] = describe_kind(document, &kinds[i]);
        }
    }
    outline->kinds = listed;
}

static void list_parts(wt_document *document, wits_outline *outline) {
    wits_part *parts = WT_NEW(&document->region, wits_part, document->items.count + 1);
    for (uint32_t i = 0; parts && i < document->items.count; i++) {
        wits_part *part = &parts[outline->part_count++];
        *part = document->items.items[i]->part;
        if (document->read_only) {
            part->into = part->beside = part->instead = part->arrows = wt_words(document, "");
            part->is_target = part->is_movable = part->is_removable = false;
        }
    }
    outline->parts = parts;
}

static const char *const *list_starts(wt_document *document, wt_languages languages) {
    const char *names = "";
    for (; *languages && wt_document_is_blank(document); languages++) {
        for (const wt_start *start = (*languages)->starts;
             start->name && wt_language_takes(*languages, document->source.path); start++) {
            names = wt_format(document, "%s %s", names, start->name);
        }
    }
    return wt_words(document, names);
}

static const char *const *list_repairs(wt_document *document) {
    const char *names = "";
    for (const char *const *name = wt_words(document, document->language->repairs); *name; name++) {
        wt_step trial = {.document = document, .repair = *name};
        document->language->repair(&trial);
        if (trial.splices.count && !trial.refusal_code) {
            names = wt_format(document, "%s %s", names, *name);
        }
        WT_FREE_ARRAY(document->region.allocator, &trial.splices);
    }
    return wt_words(document, names);
}

static wits_status fill(kept_outline *kept, wt_languages languages) {
    wt_document *document = &kept->document;
    const wt_source *source = &document->source;
    wits_brain *brain = NULL;
    wits_status status = document->language->check(document->runtime, &document->def, &brain);
    if (brain || document->def.vocabulary) {
        wt_find_nodes(document, brain);
    }
    wits_brain_release(brain);
    kept->outline = (wits_outline){.language = document->language->name,
                                   .dialect = document->dialect,
                                   .file = {source->path, source->text, source->length},
                                   .read_only = document->read_only,
                                   .loads = status == WITS_OK,
                                   .palette = document->palette.items,
                                   .palette_count = document->palette.count,
                                   .starts = list_starts(document, languages),
                                   .repairs = list_repairs(document)};
    list_parts(document, &kept->outline);
    list_kinds(document, &kept->outline);
    return status == WITS_ERROR_MEMORY || document->region.failed ? WITS_ERROR_MEMORY : WITS_OK;
}

wits_status wt_create_outline(wt_languages languages, wits_runtime *runtime,
                              const wits_brain_def *def, wits_outline **outline) {
    if (!runtime || !outline) {
        return WITS_ERROR_ARGUMENT;
    }
    *outline = NULL;
    kept_outline *kept = wt_alloc(&runtime->allocator, sizeof *kept);
    if (!kept) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status = wt_open_as_given(&kept->document, languages, runtime, def);
    if (status == WITS_OK) {
        status = kept->document.language ? fill(kept, languages) : WITS_ERROR_NOT_FOUND;
    }
    if (status == WITS_OK) {
        *outline = &kept->outline;
    } else {
        wits_outline_destroy(&kept->outline);
    }
    return status;
}

void wits_outline_destroy(wits_outline *outline) {
    if (outline) {
        kept_outline *kept = (kept_outline *)outline;
        const wits_allocator *allocator = kept->document.region.allocator;
        wt_document_close(&kept->document);
        wt_free(allocator, kept, sizeof *kept);
    }
}
