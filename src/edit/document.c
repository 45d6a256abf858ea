#include "edit/document.h"

#include <stdio.h>

#include "edit/language.h"

static const char *const no_words[] = {NULL};

wits_status wt_document_open(wt_document *document, wits_runtime *runtime,
                             const wits_brain_def *def, const wt_language *language) {
    *document = (wt_document){.dialect = "",
                              .runtime = runtime,
                              .def = *def,
                              .region = wt_region_make(&runtime->allocator)};
    wt_source *source = &document->source;
    wits_status status =
        def->text ? wt_source_decode(source, &document->region, def->path, def->text,
                                     def->text_size, def->log)
                  : wt_source_read(source, &document->region, &runtime->files, def->path, def->log);
    if (status != WITS_OK) {
        return status;
    }
    document->def.text = source->original;
    document->def.text_size = source->original_size;
    document->reporter = wt_trial_reporter(source, &document->first_error);
    if (language) {
        wt_document_read(document, language);
    }
    return document->region.failed ? WITS_ERROR_MEMORY : WITS_OK;
}

void wt_document_read(wt_document *document, const wt_language *language) {
    document->language = language;
    language->read(document);
    if (document->items.count == 0 && !document->read_only) {
        document->read_only = "the file cannot be read; mend it as text first";
    }
}

void wt_document_close(wt_document *document) {
    const wits_allocator *allocator = document->region.allocator;
    WT_FREE_ARRAY(allocator, &document->items);
    WT_FREE_ARRAY(allocator, &document->prose);
    WT_FREE_ARRAY(allocator, &document->palette);
    wt_names_free(&document->ids, allocator);
    wt_names_free(&document->repeats, allocator);
    wt_region_free(&document->region);
}

const char *wt_format(wt_document *document, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = WT_NEW(&document->region, char, size);
    if (text) {
        va_start(args, format);
        vsnprintf(text, size, format, args);
        va_end(args);
    }
    return text ? text : "";
}

const char *wt_text_at(wt_document *document, wits_span span) {
    size_t length = wt_span_is_empty(span) ? 0 : span.end - span.begin;
    const char *text =
        wt_region_text(&document->region, document->source.text + span.begin, length);
    return text ? text : "";
}

const char *wt_keep_buffer(wt_document *document, wt_buffer *buffer) {
    return wt_region_take(&document->region, buffer);
}

const char *const *wt_words(wt_document *document, const char *words) {
    if (!words || !words[0]) {
        return no_words;
    }
    size_t most = 2;
    for (const char *at = words; *at; at++) {
        most += wt_is_blank(*at);
    }
    const char **list = WT_NEW(&document->region, const char *, most);
    char *at = wt_region_string(&document->region, words);
    if (!list || !at) {
        return no_words;
    }
    for (size_t count = 0; *at; at++) {
        if (wt_is_blank(*at)) {
            *at = '\0';
        } else if (count == 0 || at[-1] == '\0') {
            list[count++] = at;
        }
    }
    return list;
}

bool wt_is_among(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

const char *wt_id_under(wt_document *document, const wt_item *parent, const char *name) {
    bool is_path = parent && !parent->is_bare;
    return wt_format(document, "%s%s%s", is_path ? parent->part.id : "", is_path ? "/" : "", name);
}

size_t wt_count_fields(const wt_kind *kind) {
    size_t count = 0;
    while (kind->fields && kind->fields[count].name) {
        count++;
    }
    return count;
}

static const char *unique_id(wt_document *document, const char *stem) {
    if (!wt_find_item(document, stem)) {
        return stem;
    }
    wt_region *region = &document->region;
    uint32_t number = wt_names_find(&document->repeats, stem, strlen(stem));
    number = number == WITS_NONE ? 1 : number;
    const char *id = NULL;
    do {
        id = wt_format(document, "%s~%u", stem, (unsigned)++number);
    } while (!region->failed && wt_find_item(document, id));
    region->failed |=
        !wt_names_put(&document->repeats, region->allocator, stem, strlen(stem), number);
    return id;
}

wt_item *wt_add_item(wt_document *document, const wt_item *parent, const wt_kind *kind,
                     const char *name, const char *label, wits_span span) {
    wt_region *region = &document->region;
    const char *id = unique_id(document, wt_id_under(document, parent, name));
    wt_item *item = WT_NEW(region, wt_item, 1);
    wits_part_field *fields = WT_NEW(region, wits_part_field, wt_count_fields(kind) + 1);
    uint32_t index = document->items.count;
    if (!item || region->failed || !WT_PUSH(region->allocator, &document->items, item) ||
        !wt_names_put(&document->ids, region->allocator, id, strlen(id), index)) {
        region->failed = true;
        item = &document->spare;
    }
    *item = (wt_item){.part = {.id = id,
                               .kind = kind->name,
                               .label = wt_format(document, "%s", label),
                               .parent = parent ? parent->index : WITS_NONE,
                               .definition = WITS_NONE,
                               .span = span,
                               .fields = fields,
                               .into = no_words,
                               .beside = no_words,
                               .instead = no_words,
                               .arrows = no_words},
                      .kind = kind,
                      .parent = parent,
                      .index = index};
    return item;
}

const wt_field_def *wt_find_field_def(const wt_document *document, const wt_kind *kind,
                                      const char *name) {
    for (const wt_field_def *def = kind->fields; def && def->name; def++) {
        if (strcmp(def->name, name) == 0 && wt_in_variant(document, def->only)) {
            return def;
        }
    }
    return NULL;
}

void wt_show_field(wt_document *document, wt_item *item, const char *field, const char *value,
                   wits_span span) {
    const wt_field_def *def = wt_find_field_def(document, item->kind, field);
    if (def && !document->region.failed) {
        ((wits_part_field *)item->part.fields)[item->part.field_count++] =
            (wits_part_field){.name = def->name,
                              .type = def->type,
                              .help = def->help,
                              .value = wt_format(document, "%s", value ? value : ""),
                              .choices = wt_words(document, def->choices),
                              .span = span};
    }
}

void wt_show_flag(wt_document *document, wt_item *item, const char *field, bool value) {
    wt_show_field(document, item, field, value ? "true" : "", (wits_span){0, 0});
}

void wt_add_target(wt_document *document, wt_item *arrow, const wt_item *target) {
    wits_part *part = &arrow->part;
    uint32_t *targets = WT_NEW(&document->region, uint32_t, part->target_count + 1);
    if (targets) {
        for (uint32_t i = 0; i < part->target_count; i++) {
            targets[i] = part->targets[i];
        }
        targets[part->target_count++] = target->index;
        part->targets = targets;
    }
}

void wt_add_prose(wt_document *document, wits_span span, bool is_comment) {
    wt_prose prose = {span, is_comment};
    document->region.failed |= !WT_PUSH(document->region.allocator, &document->prose, prose);
}

void wt_add_to_palette(wt_document *document, const char *group, const char *kind, const char *name,
                       const wt_item *definition) {
    wits_palette_entry entry = {group, kind, name, definition ? definition->index : WITS_NONE};
    document->region.failed |= !WT_PUSH(document->region.allocator, &document->palette, entry);
}

const wt_item *wt_find_item(const wt_document *document, const char *id) {
    uint32_t index = wt_names_find(&document->ids, id, strlen(id));
    return index == WITS_NONE ? NULL : document->items.items[index];
}

const wits_part_field *wt_find_field(const wt_item *item, const char *name) {
    for (uint32_t i = 0; i < item->part.field_count; i++) {
        if (strcmp(item->part.fields[i].name, name) == 0) {
            return &item->part.fields[i];
        }
    }
    return NULL;
}

const wt_item *wt_find_named(const wt_document *document, const char *name) {
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wits_part_field *field = wt_find_field(document->items.items[i], "name");
        if (field && strcmp(field->value, name) == 0) {
            return document->items.items[i];
        }
    }
    return NULL;
}

bool wt_item_is_within(const wt_item *item, const wt_item *outer) {
    while (item && item != outer) {
        item = item->parent;
    }
    return item != NULL;
}

const char *wt_fresh_name(wt_document *document, const char *stem) {
    const char *name = NULL;
    unsigned number = 0;
    do {
        name = wt_format(document, "%s%u", stem, ++number);
    } while (!document->region.failed && wt_find_named(document, name));
    return name;
}
