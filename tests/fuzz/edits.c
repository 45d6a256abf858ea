#include "edits.h"

#include "base/source.h"

enum {
    EDITS_OF_A_FILE = 3
};

static void check_outline(const wits_outline *outline) {
    for (uint32_t i = 0; i < outline->part_count; i++) {
        const wits_part *part = &outline->parts[i];
        fuzz_require(part->parent == WITS_NONE || part->parent < i);
        fuzz_require(part->definition == WITS_NONE || part->definition < outline->part_count);
        fuzz_require(fuzz_is_within(part->span, &outline->file));
        for (uint32_t n = 0; n < part->target_count; n++) {
            fuzz_require(part->targets[n] < outline->part_count);
        }
        for (uint32_t n = 0; n < part->field_count; n++) {
            fuzz_require(fuzz_is_within(part->fields[n].span, &outline->file));
        }
    }
    fuzz_require(wits_outline_export(outline, fuzz_drain()));
}

static const char *any_of(fuzz_host *host, const char *const *words) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    return count ? words[fuzz_below(host, count)] : NULL;
}

// Often the value of some other field, which lets the fuzzer choose what is typed.
static const char *any_value(fuzz_host *host, const wits_part_field *field,
                             const wits_part *other) {
    static const char *const typed[] = {"",         "fresh", "fresh",  "2",    "true",
                                        "a b",      "x) (y", "\"",     "a\nb", "]]>",
                                        "\xC3\xA9", "&<",    "(hurt)", NULL};
    return field->choices[0] ? any_of(host, field->choices)
           : other->field_count && fuzz_below(host, 2)
               ? other->fields[fuzz_below(host, other->field_count)].value
               : any_of(host, typed);
}

static bool offers(const char *const *kinds, const char *kind) {
    while (*kinds && strcmp(*kinds, kind) != 0) {
        kinds++;
    }
    return *kinds != NULL;
}

// Returns false if the parts that came up do not offer the operation that did.
static bool choose(fuzz_host *host, const wits_outline *outline, wits_edit *edit,
                   wits_setting *setting) {
    static const char *const places[] = {"into", "before", "after", "instead"};
    const wits_part *part = &outline->parts[fuzz_below(host, outline->part_count)];
    const wits_part *other = &outline->parts[fuzz_below(host, outline->part_count)];
    uint32_t place = fuzz_below(host, WT_COUNT(places));
    const char *const *kinds = place == 0  ? other->into
                               : place < 3 ? other->beside
                                           : other->instead;
    switch (fuzz_below(host, 10)) {
    case 0:
        *edit = (wits_edit){.operation = "add",
                            .kind = any_of(host, kinds),
                            .place = places[place],
                            .anchor = other->id};
        return edit->kind != NULL;
    case 1:
        if (part->field_count) {
            const wits_part_field *field = &part->fields[fuzz_below(host, part->field_count)];
            *setting = (wits_setting){field->name, any_value(host, field, other)};
        }
        *edit = (wits_edit){
            .operation = "set", .part = part->id, .settings = setting, .setting_count = 1};
        return part->field_count > 0;
    case 2:
        *edit = (wits_edit){.operation = "delete", .part = part->id};
        return part->is_removable;
    case 3:
        *edit = (wits_edit){.operation = "connect",
                            .kind = any_of(host, part->arrows),
                            .from = part->id,
                            .to = other->id};
        return edit->kind && other->is_target;
    case 4:
        *edit = (wits_edit){.operation = "reconnect", .part = part->id, .from = other->id};
        return part->target_count && offers(other->arrows, part->kind);
    case 5:
        *edit = (wits_edit){.operation = "reconnect", .part = part->id, .to = other->id};
        return part->target_count && other->is_target;
    case 6:
        *edit = (wits_edit){.operation = "repair", .kind = any_of(host, outline->repairs)};
        return edit->kind != NULL;
    default:
        *edit = (wits_edit){
            .operation = "move", .part = part->id, .place = places[place], .anchor = other->id};
        return part->is_movable && place < 3 && offers(kinds, part->kind);
    }
}

static void require_splices_make(fuzz_host *host, const wits_splice *splices, uint32_t count,
                                 const void *old, size_t old_size, const void *wanted,
                                 size_t size) {
    wt_buffer made = wt_buffer_make(&host->allocator);
    fuzz_require(wits_splices_apply(splices, count, old, old_size, wt_buffer_sink(&made)));
    fuzz_require(made.size == size && memcmp(wt_buffer_text(&made), wanted, size) == 0);
    wt_buffer_free(&made);
}

// Its three lists must agree with the new file, and an undo must lose no byte.
static void check_change(fuzz_host *host, const wits_brain_def *def, const wits_outline *outline,
                         const wits_change *change) {
    uint32_t count = change->count;
    require_splices_make(host, change->patches, count, def->text, def->text_size, change->bytes,
                         change->size);
    require_splices_make(host, change->undo, count, change->bytes, change->size, def->text,
                         def->text_size);
    wt_region region = wt_region_make(&host->allocator);
    wt_source after;
    fuzz_require(wt_source_decode(&after, &region, "", change->bytes, change->size,
                                  (wits_log){0}) == WITS_OK);
    require_splices_make(host, change->splices, count, outline->file.text, outline->file.length,
                         after.text, after.length);
    wt_region_free(&region);
}

static void print_edit(const wits_edit *edit) {
    const wits_setting *set = edit->settings;
    const char *words[] = {edit->operation,        edit->part, edit->kind, edit->place,
                           edit->anchor,           edit->from, edit->to,   set ? set->field : NULL,
                           set ? set->value : NULL};
    for (size_t i = 0; i < WT_COUNT(words); i++) {
        fprintf(stderr, "[%s]%s", words[i] ? words[i] : "", i + 1 < WT_COUNT(words) ? " " : "\n");
    }
}

static void edit_once(fuzz_host *host, const wits_brain_def *def, const wits_outline *outline) {
    wits_edit edit;
    wits_setting setting;
    char retyped[64];
    bool is_chosen = false;
    for (int attempt = 0; attempt < 16 && outline->part_count && !is_chosen; attempt++) {
        is_chosen = choose(host, outline, &edit, &setting);
    }
    if (!is_chosen) {
        const char *line = strchr(outline->file.text, '\n');
        wt_buffer text = wt_buffer_in(retyped, sizeof retyped);
        wt_buffer_printf(&text, "new%s", line ? line : "");
        edit = outline->starts[0]
                   ? (wits_edit){.operation = "start", .kind = any_of(host, outline->starts)}
                   : (wits_edit){.operation = "retype", .text = wt_buffer_text(&text)};
    }
    edit.size = sizeof edit;
    if (fuzz_is_verbose()) {
        print_edit(&edit);
    }
    wits_change *change = NULL;
    if (fuzz_verdict(host, wits_change_create(host->runtime, def, &edit, &change))) {
        check_change(host, def, outline, change);
    }
    wits_change_destroy(change);
}

void fuzz_edit(fuzz_host *host, const wits_brain_def *def) {
    wits_outline *outline = NULL;
    wits_status status = wits_outline_create(host->runtime, def, &outline);
    fuzz_require(status == WITS_OK || status == WITS_ERROR_NOT_FOUND || host->errors > 0);
    host->errors = 0;
    if (status == WITS_OK) {
        check_outline(outline);
        for (int i = 0; i < (outline->part_count ? EDITS_OF_A_FILE : 1); i++) {
            edit_once(host, def, outline);
        }
    }
    wits_outline_destroy(outline);
}
