// Adding, moving, connecting and deleting the elements of an SCXML file.
#include "engines/chart/edit/scxml_parts.h"

static bool is_kind(const wt_kind *kind, const char *name) {
    return strcmp(kind->name, name) == 0;
}

static bool is_state_element(const wt_xml_element *element) {
    return wt_scxml_is(element, "state") || wt_scxml_is(element, "parallel") ||
           wt_scxml_is(element, "final") || wt_scxml_is(element, "history");
}

static const char *id_of(wt_step *step, const wt_item *state) {
    const char *id = wt_find_field(state, "name")->value;
    if (!id[0]) {
        wt_refuse(step, "not-allowed", "an arrow needs a name to lead to; give that state one");
    }
    return id;
}

// In a state, its own elements go with those like them, and above the states that it holds.
static void put_into(wt_step *step, const wt_item *holder, const char *name, const char *markup) {
    const wt_xml_element *parent = holder->subject;
    const wt_xml_element *like = NULL;
    const wt_xml_element *first_state = NULL;
    for (const wt_xml_element *child = parent->first; child; child = child->next) {
        like = wt_scxml_is(child, name) ? child : like;
        first_state = !first_state && is_state_element(child) ? child : first_state;
    }
    bool is_own = (wt_scxml_is_state(holder) || !holder->parent) &&
                  !wt_find_field_def(step->document, step->kind, "title");
    if (is_own && like) {
        wt_put_beside(step, like->span, true, WT_CLOSE, markup);
    } else if (is_own && first_state) {
        wt_put_beside(step, first_state->span, false, WT_LIKE_NEIGHBOUR, markup);
    } else {
        wt_xml_append(step, parent, markup);
    }
}

static void put_data(wt_step *step, const char *markup) {
    wt_document *document = step->document;
    const wt_xml_element *model = ((const wt_xml_element *)step->anchor->subject)->first;
    while (model && !wt_scxml_is(model, "datamodel")) {
        model = model->next;
    }
    const char *tag = wt_scxml_tag(step, "datamodel");
    const char *in = wt_indent_unit(document);
    if (model) {
        wt_xml_append(step, model, markup);
    } else {
        put_into(step, step->anchor, "datamodel",
                 wt_format(document, "<%s>\n%s%s\n</%s>", tag, in,
                           wt_indented(document, markup, in), tag));
    }
}

static void put(wt_step *step, const char *markup) {
    if (step->place != WT_INTO) {
        wt_put_beside(step, step->anchor->part.span, step->place == WT_AFTER,
                      wt_scxml_is_state(step->anchor) ? WT_LIKE_NEIGHBOUR : WT_CLOSE, markup);
    } else if (is_kind(step->kind, "data")) {
        put_data(step, markup);
    } else {
        put_into(step, step->anchor, step->kind->spelling, markup);
    }
}

static void start_in(wt_step *step, const wt_item *owner, const wt_item *state) {
    if (state == owner || !wt_item_is_within(state, owner)) {
        wt_refuse(step, "wrong-place", "a start must lead to a state beside it, or within one");
    }
    const wt_xml_attribute *old = wt_xml_attribute_of(owner->subject, "", "initial");
    wt_xml_set_attribute(step, owner->subject, old, "initial", id_of(step, state));
}

static void add_start(wt_step *step) {
    const wt_item *first = NULL;
    for (uint32_t i = 0; i < step->document->items.count; i++) {
        const wt_item *item = step->document->items.items[i];
        if (item->parent != step->anchor) {
            continue;
        }
        first = !first && wt_scxml_is_state(item) ? item : first;
        if (item->kind == step->kind && !item->part.is_implied) {
            wt_refuse(step, "not-allowed", "there is a start here already");
        }
    }
    if (first) {
        start_in(step, step->anchor, first);
        step->focus = wt_id_under(step->document, step->anchor, "(initial)");
    } else {
        wt_refuse(step, "not-allowed", "add the state to start in first");
    }
}

void wt_scxml_add(wt_step *step) {
    wt_document *document = step->document;
    if (is_kind(step->kind, "initial")) {
        add_start(step);
        return;
    }
    const wt_scxml_form *form = wt_scxml_form_of(step->kind);
    const char *attributes = form->attributes ? form->attributes : "";
    if (wt_find_field_def(document, step->kind, "name")) {
        const char *hyphen = strchr(step->kind->name, '-');
        attributes = wt_format(document, " id=\"%s\"",
                               wt_fresh_name(document, hyphen ? hyphen + 1 : step->kind->name));
    }
    if (form->mark) {
        const char *equals = strchr(form->mark, '=');
        attributes = wt_format(document, "%s %.*s=\"%s\"", attributes, (int)(equals - form->mark),
                               form->mark, equals + 1);
    }
    const char *markup =
        wt_format(document, WT_FOCUS "<%s%s/>", wt_scxml_tag(step, step->kind->spelling),
                  wt_scxml_spell(step, attributes));
    if (!step->again) {
        put(step, markup);
    }
}

// An <initial> or a <datamodel> goes with the last thing in it.
static void take_out(wt_step *step, const wt_xml_element *element) {
    const wt_xml_element *parent = element->parent;
    bool is_wrapper = wt_scxml_is(parent, "initial") || wt_scxml_is(parent, "datamodel");
    wt_xml_remove(step, is_wrapper && !parent->first->next ? parent : element);
}

// Takes the states in `gone` out of an arrow's targets, and removes it if none is left.
static void cut_targets(wt_step *step, const wt_item *arrow, const wt_item *gone) {
    wt_document *document = step->document;
    const wt_xml_element *element = NULL;
    const wt_xml_attribute *targets = wt_scxml_targets(arrow, &element);
    const char *kept = "";
    bool is_cut = false;
    for (const char *const *name = wt_words(document, targets->value.text); *name; name++) {
        bool is_gone = false;
        for (uint32_t i = 0; i < arrow->part.target_count; i++) {
            const wt_item *target = document->items.items[arrow->part.targets[i]];
            is_gone |= wt_item_is_within(target, gone) && strcmp(id_of(step, target), *name) == 0;
        }
        kept = is_gone ? kept : wt_format(document, "%s%s%s", kept, kept[0] ? " " : "", *name);
        is_cut |= is_gone;
    }
    if (is_cut && (kept[0] || !arrow->subject)) {
        wt_xml_set_attribute(step, element, targets, NULL, kept);
    } else if (is_cut) {
        take_out(step, element);
    }
}

// The state that an arrow out of a start or a history must stay within; or NULL for any other.
static const wt_item *bounds_of(const wt_item *arrow) {
    const char *source = arrow->parent->kind->spelling;
    bool is_default = strcmp(source, "initial") == 0 || strcmp(source, "history") == 0;
    return is_default ? arrow->parent->parent : NULL;
}

// Cuts the arrows to a state that is deleted or, if `holder` is not NULL, moved into that.
static void cut_arrows(wt_step *step, const wt_item *holder) {
    for (uint32_t i = 0; i < step->document->items.count; i++) {
        const wt_item *arrow = step->document->items.items[i];
        if (arrow->kind->is_arrow && !wt_item_is_within(arrow, step->item) &&
            (!holder || (bounds_of(arrow) && !wt_item_is_within(holder, bounds_of(arrow))))) {
            cut_targets(step, arrow, step->item);
        }
    }
}

static const char *lift(wt_step *step) {
    wits_span span = step->item->part.span;
    return wt_lift(step, span, wt_unindented(step->document, span));
}

void wt_scxml_move(wt_step *step) {
    const wt_xml_element *element = step->item->subject;
    if (step->kind->is_arrow && wt_holder(step) != step->item->parent) {
        wt_refuse(step, "wrong-place", "arrows have an order only among those of one state");
    } else if (step->place != WT_INTO || step->anchor != step->item->parent ||
               (element->next && !wt_scxml_is_state(step->anchor) && step->anchor->parent)) {
        put(step, lift(step));
        cut_arrows(step, wt_holder(step));
    }
}

void wt_scxml_remove(wt_step *step) {
    const wt_item *item = step->item;
    if (item->subject) {
        take_out(step, item->subject);
        cut_arrows(step, NULL);
        return;
    }
    const wt_xml_element *owner = (item->kind->is_arrow ? item->parent : item)->parent->subject;
    wt_xml_set_attribute(step, owner, wt_xml_attribute_of(owner, "", "initial"), NULL, "");
}

static const wt_item *first_arrow_of(const wt_document *document, const wt_item *source) {
    for (uint32_t i = source->index; i < document->items.count; i++) {
        const wt_item *item = document->items.items[i];
        if (item->parent == source && item->kind->is_arrow) {
            return item;
        }
    }
    return NULL;
}

static void lead_to(wt_step *step, const wt_item *arrow, const char *list) {
    const wt_xml_element *element = NULL;
    const wt_xml_attribute *targets = wt_scxml_targets(arrow, &element);
    const wt_item *bounds = bounds_of(arrow);
    if (bounds && (step->to == bounds || !wt_item_is_within(step->to, bounds))) {
        wt_refuse(step, "wrong-place", "this must lead to a state beside it, or within one");
    }
    wt_insert(step, arrow->part.span.begin, WT_FOCUS);
    wt_xml_set_attribute(step, element, targets, NULL, list);
}

// A start, a history and a fork have one transition. A fork's has a target for each branch.
void wt_scxml_connect(wt_step *step) {
    wt_document *document = step->document;
    const wt_item *from = step->from;
    const wt_item *old = first_arrow_of(document, from);
    const char *id = id_of(step, step->to);
    if (old && bounds_of(old)) {
        lead_to(step, old, id);
    } else if (old && is_kind(from->kind, "fork")) {
        const char *list = wt_find_field(old, "target")->value;
        bool is_new = !wt_is_among(wt_words(document, list), id);
        lead_to(step, old, is_new ? wt_format(document, "%s %s", list, id) : list);
    } else if (!from->subject) {
        start_in(step, from->parent, step->to);
        step->focus = wt_id_under(document, from, wt_format(document, "->%s", id));
    } else {
        wt_buffer target = wt_buffer_make(document->region.allocator);
        wt_xml_write_text(wt_buffer_sink(&target), id, strlen(id));
        put_into(step, from, "transition",
                 wt_format(document, WT_FOCUS "<%s target=\"%s\"/>",
                           wt_scxml_tag(step, "transition"), wt_keep_buffer(document, &target)));
    }
}

void wt_scxml_reconnect(wt_step *step) {
    if (step->to) {
        lead_to(step, step->item, id_of(step, step->to));
    } else if (is_kind(step->item->parent->kind, "initial") ||
               is_kind(step->from->kind, "initial")) {
        wt_refuse(step, "not-allowed", "the arrow of a start stays with it; draw a new one");
    } else {
        put_into(step, step->from, "transition", lift(step));
    }
}
