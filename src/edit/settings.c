// Users' text on its way into a field.
#include "base/number.h"
#include "edit/editing.h"

static bool is_type(const wt_field_def *def, const char *type) {
    return strcmp(def->type, type) == 0;
}

// As UTF-8 with plain line breaks, and no blanks round it.
static const char *cleaned(wt_document *document, const wt_field_def *def, const char *typed) {
    wt_source source;
    if (wt_source_decode(&source, &document->region, "", typed, strlen(typed), (wits_log){0}) !=
        WITS_OK) {
        return "";
    }
    const char *text = source.text + strspn(source.text, " \t\n");
    size_t length = strlen(text);
    while (length > 0 && wt_is_blank(text[length - 1])) {
        length--;
    }
    bool is_off = is_type(def, "flag") && wt_text_is(text, length, "false");
    return wt_format(document, "%.*s", is_off ? 0 : (int)length, text);
}

// What is wrong with a value, or NULL.
static const char *fault_in(wt_document *document, const wt_field_def *def, const char *value) {
    double number = 0;
    for (const char *at = value; *at; at++) {
        if (((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7F) {
            return "cannot hold a control character";
        }
    }
    if (!value[0]) {
        return def->is_required ? "cannot be left out" : NULL;
    }
    if (is_type(def, "number") && wt_parse_number(value, strlen(value), &number) != strlen(value)) {
        return "must be a number";
    }
    if (is_type(def, "flag") && strcmp(value, "true") != 0) {
        return "must be true or false";
    }
    if (is_type(def, "choice") && !wt_is_among(wt_words(document, def->choices), value)) {
        return wt_format(document, "must be one of: %s", def->choices);
    }
    return NULL;
}

static bool same_but_for_blanks(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t\n");
        b += strspn(b, " \t\n");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

static uint32_t count_written(const wt_document *document) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->items.count; i++) {
        count += !document->items.items[i]->part.is_implied;
    }
    return count;
}

static void set_field(wt_editing *editing, const wt_field_def *def, const char *value) {
    wt_document *original = editing->revision.original;
    const char *fault = fault_in(original, def, value);
    if (fault) {
        wt_refuse_edit(editing, "bad-value", "the %s %s", def->name, fault);
        return;
    }
    uint32_t count = count_written(editing->document);
    wt_step step = {
        .item = editing->focus, .kind = editing->focus->kind, .field = def, .value = value};
    wt_take_step(editing, &step, original->language->set);
    if (editing->status != WITS_OK) {
        return;
    }
    const wits_part_field *field = editing->focus ? wt_find_field(editing->focus, def->name) : NULL;
    if (!field || !same_but_for_blanks(field->value, step.expected ? step.expected : value) ||
        (!step.reshapes && count_written(editing->document) != count)) {
        wt_refuse_edit(editing, "bad-value",
                       "'%.80s' cannot be the %s, as it would be read as something else", value,
                       def->name);
    }
}

static void apply(wt_editing *editing, const wits_setting *setting, const wt_item *named,
                  bool is_new) {
    wt_document *original = editing->revision.original;
    const wt_item *item = editing->focus;
    const wits_part_field *field = wt_find_field(item, setting->field);
    const wt_field_def *def = wt_find_field_def(original, item->kind, setting->field);
    if (!field || !def) {
        if (!is_new || setting->value[0]) {
            wt_refuse_edit(editing, "unknown-field", "this %s has no field '%s'", item->part.kind,
                           setting->field);
        }
        return;
    }
    const wits_part_field *written = named ? wt_find_field(named, setting->field) : NULL;
    if (named) {
        bool is_written = written && !wt_span_is_empty(written->span);
        editing->where = is_written ? written->span : named->part.span;
    }
    const char *value = cleaned(original, def, setting->value);
    if (strcmp(value, field->value) != 0 && (value[0] || !is_new)) {
        set_field(editing, def, value);
    }
}

// Where a field comes among those of a kind; after them all, if it is none of them.
static size_t rank_of(const wt_kind *kind, const char *field) {
    size_t rank = 0;
    while (kind->fields && kind->fields[rank].name && strcmp(kind->fields[rank].name, field) != 0) {
        rank++;
    }
    return rank;
}

void wt_apply_settings(wt_editing *editing, bool is_new) {
    const wits_edit *edit = editing->edit;
    if (!editing->focus) {
        wt_refuse_edit(editing, "edit-as-text", "this cannot be written here; edit the text");
    }
    for (uint32_t i = 0; i < edit->setting_count; i++) {
        if (!edit->settings[i].field || !edit->settings[i].value) {
            editing->status = WITS_ERROR_ARGUMENT;
        }
    }
    if (editing->status != WITS_OK || !editing->focus) {
        return;
    }
    const wt_item *named = is_new ? NULL : editing->focus;
    const wt_kind *kind = editing->focus->kind;
    for (size_t rank = 0; rank <= rank_of(kind, ""); rank++) {
        for (uint32_t i = 0; i < edit->setting_count && editing->status == WITS_OK; i++) {
            if (rank_of(kind, edit->settings[i].field) == rank) {
                apply(editing, &edit->settings[i], named, is_new);
            }
        }
    }
}
