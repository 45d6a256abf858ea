// Taking the steps of an edit, and checking what they add up to.
#include "edit/editing.h"

typedef struct kept_change {
    wits_change change;
    wt_document original;
} kept_change;

static bool is_going(wt_editing *editing) {
    if (editing->revision.original->region.failed || editing->document->region.failed) {
        editing->status = WITS_ERROR_MEMORY;
    }
    return editing->status == WITS_OK;
}

void wt_refuse_edit(wt_editing *editing, const char *code, const char *format, ...) {
    if (is_going(editing)) {
        const wt_document *original = editing->revision.original;
        wt_reporter reporter = {.log = original->def.log, .source = &original->source};
        va_list args;
        va_start(args, format);
        wt_vreport(&reporter, WITS_ERROR, editing->where, code, format, args);
        va_end(args);
        editing->status = WITS_ERROR_INPUT;
    }
}

// Of the text so far. Its log keeps the first error.
static wits_brain_def revised_def(const wt_editing *editing, wt_first_error *first) {
    const wt_document *original = editing->revision.original;
    wits_brain_def def = original->def;
    def.text = editing->revision.text;
    def.text_size = editing->revision.length;
    def.log = wt_trial_reporter(&original->source, first).log;
    return def;
}

void wt_commit_step(wt_editing *editing, wt_step *step, uint32_t *focus) {
    if (step->refusal_code) {
        wt_refuse_edit(editing, step->refusal_code, "%s", step->refusal);
    }
    if (is_going(editing)) {
        wt_revise(&editing->revision, step, focus);
    }
    WT_FREE_ARRAY(step->document->region.allocator, &step->splices);
    is_going(editing);
}

// The document before stays open, so that a step's items can still be looked at.
static void read_again(wt_editing *editing) {
    const wt_document *before = editing->document;
    wt_document *after = &editing->drafts[before == &editing->drafts[0]];
    wt_first_error ignored;
    wits_brain_def def = revised_def(editing, &ignored);
    def.dialect = before->dialect;
    wt_document_close(after);
    wits_status status = wt_document_open(after, before->runtime, &def, before->language);
    after->def.log = before->def.log;
    editing->document = after;
    if (status != WITS_OK || after->source.length != editing->revision.length) {
        wt_refuse_edit(editing, "not-text", "the file would no longer be text");
    } else if (after->read_only || after->reporter.errors > before->reporter.errors) {
        wt_refuse_edit(editing, "edit-breaks-file", "this would break the file: %s",
                       after->first_error.found ? after->first_error.message : after->read_only);
    }
}

static const wt_item *same_item(const wt_editing *editing, const wt_item *item) {
    return item ? wt_find_item(editing->document, item->part.id) : NULL;
}

// Setting a field can turn a part of one such kind into the other.
static bool are_alike(const wt_kind *a, const wt_kind *b) {
    return (a->is_arrow && b->is_arrow) ||
           (a->spelling && b->spelling && strcmp(a->spelling, b->spelling) == 0);
}

// The first item from `offset` on that is of this kind, or that begins there and is much like it.
static const wt_item *item_from(const wt_document *document, uint32_t offset, const wt_kind *kind) {
    const wt_item *found = NULL;
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *item = document->items.items[i];
        uint32_t begin = item->part.span.begin;
        bool fits =
            item->kind == kind ? begin >= offset : begin == offset && are_alike(item->kind, kind);
        if (fits && !item->part.is_implied && (!found || begin < found->part.span.begin)) {
            found = item;
        }
    }
    return found;
}

// Returns false if a part that the step needs is gone.
static bool renew(wt_editing *editing, wt_step *step) {
    const wt_item **items[] = {&step->item, &step->anchor, &step->from, &step->to};
    for (size_t i = 0; i < WT_COUNT(items); i++) {
        if (*items[i] && (*items[i] = same_item(editing, *items[i])) == NULL) {
            wt_refuse_edit(editing, "edit-as-text", "this cannot be done here; edit the text");
        }
    }
    return is_going(editing);
}

void wt_take_step(wt_editing *editing, wt_step *step, void (*make)(wt_step *step)) {
    // Each preparation leaves one part less to prepare.
    uint32_t most_rounds = editing->document->items.count + 2;
    for (uint32_t round = 0; is_going(editing); round++) {
        uint32_t offset = step->item ? step->item->part.span.begin : WITS_NONE;
        step->document = editing->document;
        step->again = false;
        step->focus = NULL;
        make(step);
        if (round == most_rounds) {
            wt_refuse(step, "edit-as-text", "this cannot be done here; edit the text");
        }
        wt_commit_step(editing, step, &offset);
        if (is_going(editing)) {
            read_again(editing);
        }
        if (is_going(editing) && !step->again) {
            editing->focus = step->focus  ? wt_find_item(editing->document, step->focus)
                             : step->kind ? item_from(editing->document, offset, step->kind)
                                          : NULL;
            return;
        }
        if (!is_going(editing) || !renew(editing, step)) {
            return;
        }
    }
}

// A file's text says which language and dialect it is in, and an edit must not change that.
static bool reads_as_another(wt_editing *editing) {
    const wt_document *original = editing->revision.original;
    wt_first_error ignored;
    wits_brain_def def = revised_def(editing, &ignored);
    wt_document result;
    wits_status status = wt_open_as_given(&result, editing->languages, original->runtime, &def);
    bool differs = status == WITS_OK && (result.language != original->language ||
                                         strcmp(result.dialect, original->dialect) != 0);
    editing->status = status;
    wt_document_close(&result);
    return differs;
}

static void keep_language(wt_editing *editing) {
    const wt_document *original = editing->revision.original;
    if (!reads_as_another(editing)) {
        return;
    }
    if (original->language->stay) {
        wt_step step = {0};
        const char *id = editing->focus ? editing->focus->part.id : NULL;
        wt_take_step(editing, &step, original->language->stay);
        editing->focus = id && is_going(editing) ? wt_find_item(editing->document, id) : NULL;
    }
    if (is_going(editing) && reads_as_another(editing)) {
        wt_refuse_edit(editing, "changes-language", "the file would no longer be read as %s",
                       original->dialect);
    }
}

static void check_loads(wt_editing *editing) {
    const wt_document *original = editing->revision.original;
    wt_first_error first;
    wits_brain_def def = revised_def(editing, &first);
    wits_brain *brain = NULL;
    wits_status status = original->language->check(original->runtime, &def, &brain);
    wits_brain_release(brain);
    if (status == WITS_ERROR_MEMORY) {
        editing->status = status;
    } else if (status != WITS_OK) {
        wt_refuse_edit(editing, "would-not-load", "the file would then not load: %s",
                       first.message);
    }
}

static wits_status work_out(kept_change *kept, wt_languages languages, const wits_edit *edit) {
    wt_document *original = &kept->original;
    wt_editing editing = {
        .languages = languages,
        .edit = edit,
        .revision = {original, original->source.text, original->source.length, NULL},
        .document = original};
    editing.drafts[0].region = editing.drafts[1].region =
        wt_region_make(original->region.allocator);
    wt_run_edit(&editing);
    if (is_going(&editing) && editing.document != original) {
        keep_language(&editing);
    }
    if (is_going(&editing) && edit->must_load && original->language) {
        check_loads(&editing);
    }
    if (is_going(&editing) && !wt_revision_finish(&editing.revision, &kept->change)) {
        wt_refuse_edit(&editing, "encoding",
                       "the file's encoding cannot hold this text; save the file as UTF-8");
    }
    if (is_going(&editing) && editing.focus) {
        kept->change.part = wt_format(original, "%s", editing.focus->part.id);
    }
    is_going(&editing);
    wt_document_close(&editing.drafts[0]);
    wt_document_close(&editing.drafts[1]);
    return editing.status;
}

wits_status wt_create_change(wt_languages languages, wits_runtime *runtime,
                             const wits_brain_def *def, const wits_edit *edit,
                             wits_change **change) {
    wits_edit chosen = wits_edit_defaults();
    if (change) {
        *change = NULL;
    }
    if (!runtime || !change || !wt_read_def(&chosen, sizeof chosen, edit) || !chosen.operation ||
        (chosen.setting_count && !chosen.settings)) {
        return WITS_ERROR_ARGUMENT;
    }
    kept_change *kept = wt_alloc(&runtime->allocator, sizeof *kept);
    if (!kept) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status = wt_open_as_given(&kept->original, languages, runtime, def);
    status = status == WITS_OK ? work_out(kept, languages, &chosen) : status;
    if (status == WITS_OK) {
        *change = &kept->change;
    } else {
        wits_change_destroy(&kept->change);
    }
    return status;
}

void wits_change_destroy(wits_change *change) {
    if (change) {
        kept_change *kept = (kept_change *)change;
        const wits_allocator *allocator = kept->original.region.allocator;
        wt_document_close(&kept->original);
        wt_free(allocator, kept, sizeof *kept);
    }
}
