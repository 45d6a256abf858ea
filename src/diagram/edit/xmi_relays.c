#include "diagram/edit/xmi_relays.h"

#include "base/text.h"

// XMI 1.0 puts a package before each name, where later versions put a namespace.
static const char core[] = "Foundation.Core.";
static const char extensions[] = "Foundation.Extension_Mechanisms.";
static const char machines[] = "Behavioral_Elements.State_Machines.";

typedef struct writer {
    wt_xmi_relays *relays;
    wt_buffer text;
    const wt_xml_element *model; // New elements go before it, with its indent and namespace.
    uint32_t depth;
} writer;

static bool is_xmi_1_0(const writer *out) {
    return strchr(out->model->name, '.') != NULL;
}

static void break_line(writer *out) {
    const char *text = out->relays->source->text;
    uint32_t start = out->model->span.begin;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    wt_buffer_printf(&out->text, "\n%.*s%*s", (int)strspn(text + start, " \t"), text + start,
                     (int)(2 * out->depth), "");
}

// `lead` is "<" or "</".
static void write_name(writer *out, const char *lead, const char *package, const char *name) {
    wits_span span = out->model->name_span;
    int prefix = (int)(span.end - span.begin - strlen(out->model->name));
    wt_buffer_printf(&out->text, "%s%.*s%s%s", lead, prefix, out->relays->source->text + span.begin,
                     is_xmi_1_0(out) ? package : "", name);
}

static void enter(writer *out) {
    wt_buffer_add_string(&out->text, ">");
    out->depth++;
    break_line(out);
}

static void leave(writer *out, const char *package, const char *name) {
    out->depth--;
    break_line(out);
    write_name(out, "</", package, name);
    wt_buffer_add_string(&out->text, ">");
}

static void begin_object(writer *out, const char *package, const char *name, const char *id) {
    write_name(out, "<", package, name);
    wt_buffer_printf(&out->text, " xmi.id=\"%s\"", id);
}

static void write_text(writer *out, const char *package, const char *property, const char *text) {
    write_name(out, "<", package, property);
    wt_buffer_printf(&out->text, ">%s", text);
    write_name(out, "</", package, property);
    wt_buffer_add_string(&out->text, ">");
}

static void write_reference(writer *out, const char *package, const char *name, const char *id) {
    write_name(out, "<", package, name);
    wt_buffer_printf(&out->text, " xmi.idref=\"%s\"/>", id);
}

static void write_stereotype(writer *out, const char *id) {
    begin_object(out, extensions, "Stereotype", id);
    wt_buffer_add_string(&out->text, is_xmi_1_0(out) ? "" : " name=\"sr\"");
    enter(out);
    if (is_xmi_1_0(out)) {
        write_text(out, core, "ModelElement.name", "sr");
        break_line(out);
    }
    write_text(out, extensions, "Stereotype.baseClass", "Pseudostate");
    leave(out, extensions, "Stereotype");
    break_line(out);
}

static void write_relay(writer *out, const char *id, uint32_t number) {
    char storage[32];
    wt_buffer name = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&name, "relay%u", (unsigned)number);
    begin_object(out, machines, "Pseudostate", id);
    if (is_xmi_1_0(out)) {
        enter(out);
        write_text(out, core, "ModelElement.name", wt_buffer_text(&name));
        break_line(out);
        write_name(out, "<", machines, "Pseudostate.kind xmi.value=\"junction\"/>");
        break_line(out);
    } else {
        wt_buffer_printf(&out->text, " name=\"%s\" kind=\"junction\"", wt_buffer_text(&name));
        enter(out);
    }
    write_name(out, "<", core, "ModelElement.stereotype");
    enter(out);
    write_reference(out, extensions, "Stereotype", out->relays->stereotype);
    leave(out, core, "ModelElement.stereotype");
    leave(out, machines, "Pseudostate");
    break_line(out);
}

static void write_end(writer *out, const char *property, const char *vertex) {
    write_name(out, "<", machines, property);
    enter(out);
    write_reference(out, machines, "StateVertex", vertex);
    leave(out, machines, property);
}

static void write_transition(writer *out, const char *id, const char *from, const char *to) {
    begin_object(out, machines, "Transition", id);
    enter(out);
    write_end(out, "Transition.source", from);
    break_line(out);
    write_end(out, "Transition.target", to);
    leave(out, machines, "Transition");
    break_line(out);
}

static void change(wt_xmi_relays *relays, wits_span span, const char *text) {
    wt_xmi_change **at = &relays->changes;
    while (*at && (*at)->span.begin <= span.begin) {
        at = &(*at)->next;
    }
    wt_xmi_change made = {span, text, *at};
    wt_xmi_change *kept = wt_region_copy(relays->file.region, &made, 1, sizeof made);
    *at = kept ? kept : *at;
}

static writer begin_before(wt_xmi_relays *relays, const wt_xml_element *model) {
    return (writer){relays, wt_buffer_make(relays->file.region->allocator), model, 0};
}

static void insert(writer *out) {
    uint32_t at = out->model->span.begin;
    change(out->relays, (wits_span){at, at}, wt_region_take(out->relays->file.region, &out->text));
}

static const char *new_id(wt_xmi_relays *relays) {
    char storage[32];
    wt_buffer id;
    do {
        id = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&id, "wits.%u", (unsigned)++relays->last_id);
    } while (wt_names_find(&relays->file.ids, id.bytes, id.size) != WITS_NONE);
    const char *kept = wt_region_string(relays->file.region, wt_buffer_text(&id));
    return kept ? kept : "";
}

// As ASCII that means the same in an attribute.
static const char *id_of(wt_xmi_relays *relays, const wt_xml_element *element) {
    wt_excerpt id = wt_xml_value(element, "xmi.id");
    wt_buffer text = wt_buffer_make(relays->file.region->allocator);
    for (size_t at = 0, size = 1; at < id.length && size > 0; at += size) {
        uint32_t letter = 0;
        size = wt_utf8_decode(id.text + at, id.length - at, &letter);
        if (letter < 0x80 && !strchr("<&\"", (int)letter)) {
            wt_buffer_add(&text, id.text + at, 1);
        } else {
            wt_buffer_printf(&text, "&#%u;", (unsigned)letter);
        }
    }
    return wt_region_take(relays->file.region, &text);
}

// A stereotype belongs to a package, so a new one goes beside the outermost machine.
static void provide_stereotype(wt_xmi_relays *relays, const wt_xml_element *transition) {
    for (uint32_t i = 0; i < relays->file.objects.count; i++) {
        const wt_xml_element *element = relays->file.objects.items[i].element;
        if (wt_xmi_is(element, "Stereotype") && wt_excerpt_is(wt_xmi_text(element, "name"), "sr")) {
            relays->stereotype = id_of(relays, element);
            return;
        }
    }
    const wt_xml_element *neighbour = transition;
    while (neighbour->parent->parent && !wt_xmi_is(neighbour->parent, "ownedElement") &&
           !wt_xmi_is(neighbour->parent, "content")) {
        neighbour = neighbour->parent;
    }
    writer out = begin_before(relays, neighbour);
    relays->stereotype = new_id(relays);
    write_stereotype(&out, relays->stereotype);
    insert(&out);
}

// Makes each link from `object` to `old` through that property lead to `id`.
static void redirect(wt_xmi_relays *relays, const wt_xml_element *object, const char *property,
                     const wt_xml_element *old, const char *id) {
    wt_xmi_cursor cursor = wt_xmi_each(&relays->file, object, property);
    for (const wt_xml_element *linked; (linked = wt_xmi_next(&cursor));) {
        if (linked == old) {
            change(relays, cursor.span, id);
        }
    }
}

void wt_xmi_add_relays(wt_xmi_relays *relays, wits_span span, const uint32_t *numbers,
                       uint32_t count) {
    const wt_xml_element *root = relays->file.root;
    const wt_xml_element *transition = root;
    while (transition->span.begin != span.begin) {
        transition = wt_xml_following(transition, root);
    }
    if (!relays->stereotype) {
        provide_stereotype(relays, transition);
    }
    const wt_xml_element *source = wt_xmi_first(&relays->file, transition, "source");
    writer vertices = begin_before(relays, source);
    writer transitions = begin_before(relays, transition);
    const char *from = id_of(relays, source);
    for (uint32_t i = 0; i < count; i++) {
        const char *relay = new_id(relays);
        const char *arrow = new_id(relays);
        write_relay(&vertices, relay, numbers[i]);
        write_transition(&transitions, arrow, from, relay);
        if (i == 0) {
            redirect(relays, source, "outgoing", transition, arrow);
        }
        from = relay;
    }
    insert(&vertices);
    insert(&transitions);
    redirect(relays, transition, "source", source, from);
}
