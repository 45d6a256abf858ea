// Each operation: whether the parts allow it, and the steps that it takes.
#include "edit/editing.h"

static const char *const places[] = {"into", "before", "after", "instead"};

static const wt_language *language_of(const wt_editing *editing) {
    return editing->revision.original->language;
}

static const wt_item *find_by_node(wt_document *document, const char *id) {
    wt_find_nodes(document, NULL);
    for (uint32_t i = 0; i < document->items.count; i++) {
        const char *node = document->items.items[i]->part.node;
        if (node && strcmp(node, id) == 0) {
            return document->items.items[i];
        }
    }
    return NULL;
}

// Refuses the edit if there is no such part. Later refusals are located at the one that is found.
static const wt_item *require(wt_editing *editing, const char *id, const char *role) {
    wt_document *document = editing->revision.original;
    if (!id) {
        wt_refuse_edit(editing, "bad-edit", "'%s' needs '%s'", editing->edit->operation, role);
        return NULL;
    }
    const wt_item *item = wt_find_item(document, id);
    item = item ? item : find_by_node(document, id);
    if (item) {
        editing->where = item->part.span;
    } else {
        wt_refuse_edit(editing, "unknown-part", "there is no '%s' in this file", id);
    }
    return item;
}

static const wt_kind *require_kind(wt_editing *editing, const char *name, bool is_arrow) {
    for (const wt_kind *kind = language_of(editing)->kinds; name && kind->name; kind++) {
        if (strcmp(kind->name, name) == 0 && kind->is_arrow == is_arrow &&
            wt_in_variant(editing->document, kind->only)) {
            return kind;
        }
    }
    wt_refuse_edit(editing, "unknown-kind", "'%s' is no kind of %s in this file", name ? name : "",
                   is_arrow ? "arrow" : "part");
    return NULL;
}

// Fills in the anchor and the place, if the step's kind may go there.
static bool find_place(wt_editing *editing, wt_step *step) {
    const char *place = editing->edit->place ? editing->edit->place : places[WT_INTO];
    while (step->place < WT_INSTEAD && strcmp(places[step->place], place) != 0) {
        step->place++;
    }
    step->anchor = require(editing, editing->edit->anchor, "anchor");
    if (strcmp(places[step->place], place) != 0) {
        wt_refuse_edit(editing, "bad-edit", "a place is into, before, after or instead");
    }
    if (!step->anchor || !step->kind) {
        return false;
    }
    const wits_part *part = &step->anchor->part;
    const char *const *allowed = step->place == WT_INTO      ? part->into
                                 : step->place == WT_INSTEAD ? part->instead
                                                             : part->beside;
    if (!wt_is_among(allowed, step->kind->name)) {
        wt_refuse_edit(editing, "wrong-place", "no %s can go %s%s this %s", step->kind->name, place,
                       step->place == WT_INSTEAD ? " of" : "", part->kind);
    }
    return editing->status == WITS_OK;
}

static void add(wt_editing *editing) {
    wt_step step = {.kind = require_kind(editing, editing->edit->kind, false)};
    if (find_place(editing, &step)) {
        wt_take_step(editing, &step, language_of(editing)->add);
        wt_apply_settings(editing, true);
    }
}

static void set(wt_editing *editing) {
    editing->focus = require(editing, editing->edit->part, "part");
    wt_apply_settings(editing, false);
}

static void move(wt_editing *editing) {
    wt_step step = {.item = require(editing, editing->edit->part, "part")};
    if (!step.item) {
        return;
    }
    step.kind = step.item->kind;
    if (!step.item->part.is_movable) {
        wt_refuse_edit(editing, "not-allowed", "this %s cannot be moved", step.kind->name);
    } else if (!find_place(editing, &step)) {
        return;
    } else if (step.place == WT_INSTEAD) {
        wt_refuse_edit(editing, "bad-edit", "a part is moved into, before or after another");
    } else if (step.anchor == step.item && step.place != WT_INTO) {
        editing->focus = step.item;
    } else if (wt_item_is_within(step.anchor, step.item)) {
        wt_refuse_edit(editing, "wrong-place", "nothing can be moved into itself");
    } else {
        wt_take_step(editing, &step, language_of(editing)->move);
    }
}

static void delete_part(wt_editing *editing) {
    wt_step step = {.item = require(editing, editing->edit->part, "part")};
    if (step.item && !step.item->part.is_removable) {
        wt_refuse_edit(editing, "not-allowed", "this %s cannot be deleted", step.item->part.kind);
    } else if (step.item) {
        step.kind = step.item->kind;
        wt_take_step(editing, &step, language_of(editing)->remove);
        editing->focus = NULL;
    }
}

static const wt_item *require_target(wt_editing *editing) {
    const wt_item *to = require(editing, editing->edit->to, "to");
    if (to && !to->part.is_target) {
        wt_refuse_edit(editing, "wrong-place", "no arrow can lead to this %s", to->part.kind);
    }
    return to;
}

static void check_source(wt_editing *editing, const wt_item *from, const char *kind) {
    if (from && !wt_is_among(from->part.arrows, kind)) {
        wt_refuse_edit(editing, "wrong-place", "no %s can leave this %s", kind, from->part.kind);
    }
}

static void connect(wt_editing *editing) {
    wt_step step = {.to = require_target(editing)};
    step.from = require(editing, editing->edit->from, "from");
    if (!step.from) {
        return;
    }
    const char *kind = editing->edit->kind ? editing->edit->kind : step.from->part.arrows[0];
    check_source(editing, step.from, kind ? kind : "arrow");
    step.kind = require_kind(editing, kind, true);
    wt_take_step(editing, &step, language_of(editing)->connect);
    wt_apply_settings(editing, true);
}

static void reconnect(wt_editing *editing) {
    const wits_edit *edit = editing->edit;
    const wt_item *arrow = require(editing, edit->part, "part");
    if (!arrow) {
        return;
    }
    if (!arrow->kind->is_arrow) {
        wt_refuse_edit(editing, "not-allowed", "this %s is no arrow", arrow->part.kind);
    }
    const wt_item *to = edit->to || !edit->from ? require_target(editing) : NULL;
    const wt_item *from = edit->from ? require(editing, edit->from, "from") : NULL;
    check_source(editing, from, arrow->part.kind);
    editing->focus = arrow;
    if (to) {
        wt_step step = {.item = arrow, .kind = arrow->kind, .to = to};
        wt_take_step(editing, &step, language_of(editing)->reconnect);
    }
    from =
        from && editing->status == WITS_OK ? wt_find_item(editing->document, from->part.id) : NULL;
    if (from && editing->focus && from != editing->focus->parent) {
        wt_step step = {.item = editing->focus, .kind = arrow->kind, .from = from};
        wt_take_step(editing, &step, language_of(editing)->reconnect);
    }
}

static void write_whole(wt_editing *editing, const char *text) {
    wt_step step = {.document = editing->document};
    wt_retype(&step, text, strlen(text));
    wt_commit_step(editing, &step, &(uint32_t){WITS_NONE});
}

static void retype(wt_editing *editing) {
    if (editing->edit->text) {
        write_whole(editing, editing->edit->text);
    } else {
        wt_refuse_edit(editing, "bad-edit", "'retype' needs 'text'");
    }
}

static void start(wt_editing *editing) {
    const char *kind = editing->edit->kind;
    if (!wt_document_is_blank(editing->document)) {
        wt_refuse_edit(editing, "not-allowed", "only a blank file can be started");
        return;
    }
    for (wt_languages language = editing->languages; *language; language++) {
        for (const wt_start *blank = (*language)->starts; kind && blank->name; blank++) {
            if (strcmp(blank->name, kind) == 0 &&
                wt_language_takes(*language, editing->document->source.path)) {
                write_whole(editing, blank->text);
                return;
            }
        }
    }
    wt_refuse_edit(editing, "unknown-kind", "a file with this name cannot start as '%s'",
                   kind ? kind : "");
}

static void repair(wt_editing *editing) {
    const wt_language *language = language_of(editing);
    wt_step step = {.document = editing->document, .repair = editing->edit->kind};
    if (language && step.repair &&
        wt_is_among(wt_words(step.document, language->repairs), step.repair)) {
        language->repair(&step);
        wt_commit_step(editing, &step, &(uint32_t){WITS_NONE});
    } else {
        wt_refuse_edit(editing, "unknown-kind", "this file has no repair called '%s'",
                       step.repair ? step.repair : "");
    }
}

static bool has_parts_to_edit(wt_editing *editing) {
    const wt_document *document = editing->document;
    if (!document->language) {
        wt_refuse_edit(editing, "read-only", "such a file can only be edited as text");
    } else if (document->read_only && document->first_error.found) {
        editing->where = document->first_error.span;
        wt_refuse_edit(editing, "read-only", "mend this as text first: %s",
                       document->first_error.message);
    } else if (document->read_only) {
        wt_refuse_edit(editing, "read-only", "%s", document->read_only);
    }
    return editing->status == WITS_OK;
}

void wt_run_edit(wt_editing *editing) {
    static const struct {
        const char *name;
        void (*run)(wt_editing *editing);
        bool needs_parts;
    } operations[] = {{"start", start, false},
                      {"add", add, true},
                      {"set", set, true},
                      {"move", move, true},
                      {"delete", delete_part, true},
                      {"connect", connect, true},
                      {"reconnect", reconnect, true},
                      {"repair", repair, false},
                      {"retype", retype, false}};
    for (size_t i = 0; i < WT_COUNT(operations); i++) {
        if (strcmp(operations[i].name, editing->edit->operation) == 0) {
            if (!operations[i].needs_parts || has_parts_to_edit(editing)) {
                operations[i].run(editing);
            }
            return;
        }
    }
    wt_refuse_edit(editing, "bad-edit", "there is no operation '%s'", editing->edit->operation);
}
