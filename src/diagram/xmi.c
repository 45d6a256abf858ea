// The state machines and activity graphs of a UML 1.3 or 1.4 model.
#include "base/text.h"
#include "diagram/draft.h"
#include "diagram/xmi_file.h"

enum {
    LONGEST_ID_HINT = 40
};

typedef struct xmi_reader {
    wt_draft *draft;
    wt_xmi_file file;
} xmi_reader;

// What an object became: one of the two.
typedef struct made_part {
    wt_vertex *vertex;
    wt_label *label;
} made_part;

static made_part part_of(const xmi_reader *reader, const wt_xml_element *element) {
    const wt_xmi_object *object = wt_xmi_object_of(&reader->file, element);
    return object && object->made ? *(made_part *)object->made : (made_part){0};
}

static void record(xmi_reader *reader, const wt_xml_element *element, made_part part) {
    wt_xmi_object *object = wt_xmi_object_of(&reader->file, element);
    if (object) {
        object->made = wt_region_copy(reader->draft->region, &part, 1, sizeof part);
    }
}

// Absent if it is blank, as tools write name="" for no name.
static wt_excerpt text_of(xmi_reader *reader, const wt_xml_element *object, const char *property) {
    wt_excerpt text = wt_excerpt_trim(wt_xmi_text(object, property));
    return text.length ? wt_excerpt_keep(reader->draft->region, text) : (wt_excerpt){0};
}

static const wt_xml_element *follow(const xmi_reader *reader, const wt_xml_element *object,
                                    const char *property) {
    return wt_xmi_first(&reader->file, object, property);
}

static void add_words(xmi_reader *reader, const char *words, uint32_t at) {
    wt_excerpt_add_for(&reader->draft->builder, words, strlen(words), (wits_span){at, at});
}

static wt_excerpt take_text(xmi_reader *reader) {
    return wt_excerpt_take(&reader->draft->builder, 0, reader->draft->region);
}

// An action without a script is known by its operation, or by its name.
static void add_action(xmi_reader *reader, const wt_xml_element *action, wt_label *label) {
    const wt_xml_element *script = follow(reader, action, "script");
    wt_excerpt text = text_of(reader, script, "body");
    if (text.length && !label->effect_language.length) {
        label->effect_language = text_of(reader, script, "language");
    }
    if (!text.length && wt_xmi_is(action, "ReturnAction")) {
        wt_warning(reader->draft->reporter, action->name_span, "ignored-action",
                   "a return action does nothing here; to end the machine, lead to a final state");
        return;
    }
    text = text.length ? text : text_of(reader, follow(reader, action, "operation"), "name");
    text = text.length ? text : text_of(reader, action, "name");
    if (text.length) {
        add_words(reader, reader->draft->builder.text.size ? "; " : "", text.span.begin);
        wt_excerpt_add(&reader->draft->builder, text);
    }
}

static void read_effect(xmi_reader *reader, const wt_xml_element *action, wt_label *label) {
    for (const wt_xml_element *at = action; at; at = wt_xml_following(at, action)) {
        if ((at == action || wt_xmi_is(at->parent, "action")) && !wt_xmi_is(at, "ActionSequence")) {
            add_action(reader, at, label);
        }
    }
    if (reader->draft->builder.text.size || reader->draft->builder.text.failed) {
        label->effect = take_text(reader);
    }
}

// Time and change events are spelled as they are on a drawn arrow.
static wt_excerpt read_trigger(xmi_reader *reader, const wt_xml_element *event) {
    bool is_timed = wt_xmi_is(event, "TimeEvent");
    const char *opening = is_timed ? "after(" : "when(";
    wt_excerpt body =
        text_of(reader, follow(reader, event, is_timed ? "when" : "changeExpression"), "body");
    if (body.length && !wt_excerpt_has_at(body, 0, opening)) {
        add_words(reader, opening, body.span.begin);
        wt_excerpt_add(&reader->draft->builder, body);
        add_words(reader, ")", body.span.end);
        return take_text(reader);
    }
    wt_excerpt name = body.length ? body : text_of(reader, event, "name");
    name = name.length ? name : text_of(reader, follow(reader, event, "signal"), "name");
    return name.length ? name : text_of(reader, follow(reader, event, "operation"), "name");
}

static wt_label read_label(xmi_reader *reader, const wt_xml_element *transition) {
    const wt_xml_element *guard = follow(reader, transition, "guard");
    const wt_xml_element *expression = follow(reader, guard, "expression");
    wt_label label = {.text = text_of(reader, transition, "name"),
                      .guard = text_of(reader, expression, "body"),
                      .guard_language = text_of(reader, expression, "language"),
                      .statement = transition->span};
    label.guard = label.guard.length ? label.guard : text_of(reader, guard, "name");
    label.trigger = read_trigger(reader, follow(reader, transition, "trigger"));
    read_effect(reader, follow(reader, transition, "effect"), &label);
    return label;
}

static void read_lines(xmi_reader *reader, const wt_xml_element *state, wt_vertex *vertex) {
    static const char *const properties[] = {"entry", "doActivity", "exit"};
    static const char *const triggers[] = {"entry", "do", "exit"};
    for (size_t i = 0; i < WT_COUNT(properties); i++) {
        const wt_xml_element *action = follow(reader, state, properties[i]);
        wt_label line = {0};
        read_effect(reader, action, &line);
        if (action && line.effect.length) {
            add_words(reader, triggers[i], action->span.begin);
            line.trigger = take_text(reader);
            line.text = line.effect;
            line.statement = action->span;
            wt_draft_line(reader->draft, vertex, line);
        }
    }
    wt_xmi_cursor internal = wt_xmi_each(&reader->file, state, "internalTransition");
    for (const wt_xml_element *transition; (transition = wt_xmi_next(&internal));) {
        wt_draft_line(reader->draft, vertex, read_label(reader, transition));
        record(reader, transition, (made_part){.label = wt_drafted(vertex)->last_line});
    }
}

static wt_vertex_kind kind_of(const wt_xml_element *element) {
    static const struct {
        const char *name;
        wt_vertex_kind kind;
    } kinds[] = {
        {"initial", WT_VERTEX_INITIAL},
        {"final", WT_VERTEX_FINAL},
        {"choice", WT_VERTEX_CHOICE},
        {"branch", WT_VERTEX_CHOICE},
        {"junction", WT_VERTEX_CHOICE},
        {"fork", WT_VERTEX_FORK},
        {"join", WT_VERTEX_JOIN},
        {"shallowHistory", WT_VERTEX_HISTORY},
        {"deepHistory", WT_VERTEX_DEEP_HISTORY},
    };
    if (wt_xmi_is(element, "Pseudostate") || wt_xmi_is(element, "PseudoState")) {
        wt_excerpt kind = wt_xmi_text(element, "kind");
        for (size_t i = 0; i < WT_COUNT(kinds); i++) {
            if (wt_excerpt_is(kind, kinds[i].name)) {
                return kinds[i].kind;
            }
        }
        return WT_VERTEX_OTHER;
    }
    if (wt_xmi_is(element, "StubState") || wt_xmi_is(element, "SynchState")) {
        return WT_VERTEX_OTHER;
    }
    return wt_xmi_is(element, "FinalState") ? WT_VERTEX_FINAL : WT_VERTEX_STATE;
}

// An action state is shown by its action, and so that makes the best id for one without a name.
static const char *id_hint_of(const wt_vertex *vertex) {
    wt_excerpt text = vertex->lines ? vertex->lines->effect : (wt_excerpt){0};
    uint32_t at = 0;
    while (at < text.length && (wt_is_letter(text.text[at]) || wt_is_digit(text.text[at]) ||
                                strchr("_- ", text.text[at]))) {
        at++;
    }
    return at == text.length && at <= LONGEST_ID_HINT ? text.text : NULL;
}

static wt_vertex *add_vertex(xmi_reader *reader, const wt_xml_element *element, wt_vertex *parent,
                             wt_vertex_kind kind) {
    wt_vertex *vertex = wt_draft_vertex_in(reader->draft, parent, kind, element->span);
    if (vertex) {
        vertex->name = text_of(reader, element, "name");
        vertex->inner = element->inner;
        vertex->declared = true;
        if (vertex->name.length) {
            wt_draft_mention(reader->draft, vertex, vertex->name.span);
        }
        read_lines(reader, element, vertex);
        wt_drafted(vertex)->id_hint = id_hint_of(vertex);
        record(reader, element, (made_part){.vertex = vertex});
    }
    return vertex;
}

// Only what stands in place is read, so the depth of the XML bounds this.
static void read_children(xmi_reader *reader, const wt_xml_element *composite, wt_vertex *parent) {
    bool is_concurrent = wt_excerpt_is(wt_xmi_text(composite, "isConcurrent"), "true");
    wt_xmi_cursor children = wt_xmi_each(&reader->file, composite, "subvertex");
    for (const wt_xml_element *child; (child = wt_xmi_next(&children));) {
        if (children.span.begin != child->span.begin) {
            continue;
        }
        wt_vertex_kind kind = kind_of(child);
        wt_vertex *vertex =
            add_vertex(reader, child, parent,
                       is_concurrent && kind == WT_VERTEX_STATE ? WT_VERTEX_REGION : kind);
        if (vertex) {
            read_children(reader, child, vertex);
        }
    }
}

static bool is_machine(const wt_xml_element *element) {
    return wt_xmi_is(element, "StateMachine") || wt_xmi_is(element, "ActivityGraph") ||
           wt_xmi_is(element, "ActivityModel");
}

static void read_machine(xmi_reader *reader, const wt_xml_element *machine) {
    const wt_xml_element *top = follow(reader, machine, "top");
    wt_vertex *chart = add_vertex(reader, machine, NULL, WT_VERTEX_CHART);
    if (chart && top && !part_of(reader, top).vertex) {
        record(reader, top, (made_part){.vertex = chart});
        read_children(reader, top, chart);
    }
}

static wt_vertex *read_end(xmi_reader *reader, const wt_xml_element *transition,
                           const char *property, wits_span *span) {
    wt_xmi_cursor cursor = wt_xmi_each(&reader->file, transition, property);
    wt_vertex *vertex = part_of(reader, wt_xmi_next(&cursor)).vertex;
    *span = cursor.span;
    if (vertex && vertex->parent) {
        return vertex;
    }
    if (!reader->draft->region->failed) {
        wt_error(reader->draft->reporter, transition->name_span, "loose-transition",
                 "this transition's %s is no state of the file; join it to one, or delete it",
                 property);
    }
    return NULL;
}

static wt_vertex *chart_of(wt_vertex *vertex) {
    while (vertex->parent) {
        vertex = vertex->parent;
    }
    return vertex;
}

// Poseidon may file the states of one picture under several machines. The first takes them all.
static void unite(const wt_draft *draft, wt_vertex *a, wt_vertex *b) {
    wt_vertex *kept = a->span.begin < b->span.begin ? a : b;
    const wt_vertex *emptied = kept == a ? b : a;
    for (uint32_t i = 0; a != b && i < draft->vertices.count; i++) {
        if (draft->vertices.items[i]->parent == emptied) {
            draft->vertices.items[i]->parent = kept;
        }
    }
}

static void read_transition(xmi_reader *reader, const wt_xml_element *transition) {
    wits_span from_span;
    wits_span to_span;
    wt_vertex *from = read_end(reader, transition, "source", &from_span);
    wt_vertex *to = from ? read_end(reader, transition, "target", &to_span) : NULL;
    if (to) {
        unite(reader->draft, chart_of(from), chart_of(to));
    }
    wt_arrow *arrow =
        to ? wt_draft_arrow(reader->draft, from, to, read_label(reader, transition)) : NULL;
    if (arrow) {
        arrow->from_span = from_span;
        arrow->to_span = to_span;
        record(reader, transition, (made_part){.label = &arrow->label});
    }
}

// `source` is a stereotype or a tagged value.
static void add_mark(xmi_reader *reader, made_part part, const wt_xml_element *source,
                     wits_span span) {
    wt_excerpt name = wt_xmi_text(source, "tag");
    name = name.length ? name : wt_xmi_text(follow(reader, source, "type"), "name");
    name = name.length ? name : wt_xmi_text(source, "name");
    wt_excerpt value = wt_xmi_text(source, "dataValue");
    value = value.text ? value : wt_xmi_text(source, "value");
    wt_mark *mark = name.length && (part.vertex || part.label)
                        ? wt_draft_mark(reader->draft, name, value, span)
                        : NULL;
    if (!mark) {
        return;
    }
    // A file may give the link from both of its ends.
    wt_mark **tail = part.vertex ? &part.vertex->marks : &part.label->marks;
    while (*tail && (*tail)->name.span.begin != mark->name.span.begin) {
        tail = &(*tail)->next;
    }
    *tail = *tail ? *tail : mark;
}

static void read_marks(xmi_reader *reader, const wt_xml_element *element) {
    static const char *const owned[] = {"stereotype", "taggedValue"};
    static const char *const owners[] = {"extendedElement", "modelElement"};
    static const char *const classes[] = {"Stereotype", "TaggedValue"};
    made_part part = part_of(reader, element);
    for (size_t i = 0; i < WT_COUNT(owned); i++) {
        wt_xmi_cursor cursor = wt_xmi_each(&reader->file, element, owned[i]);
        for (const wt_xml_element *mark; (mark = wt_xmi_next(&cursor));) {
            add_mark(reader, part, mark, cursor.span);
        }
        cursor =
            wt_xmi_each(&reader->file, wt_xmi_is(element, classes[i]) ? element : NULL, owners[i]);
        for (const wt_xml_element *owner; (owner = wt_xmi_next(&cursor));) {
            add_mark(reader, part_of(reader, owner), element, cursor.span);
        }
    }
}

// A state may name its submachine, or a machine may name the state that it was drawn for.
static void read_submachine(xmi_reader *reader, const wt_xml_element *element) {
    bool is_chart = is_machine(element);
    wt_vertex *own = part_of(reader, element).vertex;
    wt_vertex *other =
        part_of(reader, follow(reader, element, is_chart ? "context" : "submachine")).vertex;
    wt_vertex *state = is_chart ? other : own;
    wt_vertex *chart = is_chart ? own : other;
    if (state && chart && state->kind == WT_VERTEX_STATE && chart->kind == WT_VERTEX_CHART) {
        state->submachine = chart;
    }
}

static void read_model(xmi_reader *reader) {
    const wt_xml_element *root = reader->file.root;
    for (const wt_xml_element *at = root; at; at = wt_xml_following(at, root)) {
        if (is_machine(at)) {
            read_machine(reader, at);
        }
    }
    for (const wt_xml_element *at = root; at; at = wt_xml_following(at, root)) {
        if (wt_xmi_is(at, "Transition") && !wt_xmi_is(at->parent, "internalTransition") &&
            !part_of(reader, at).label) {
            read_transition(reader, at);
        }
    }
    for (const wt_xml_element *at = root; at; at = wt_xml_following(at, root)) {
        read_marks(reader, at);
        read_submachine(reader, at);
    }
}

void wt_read_xmi(wt_draft *draft) {
    xmi_reader reader = {.draft = draft};
    if (wt_xmi_open(&reader.file, draft->reporter, draft->region)) {
        read_model(&reader);
    }
    wt_xmi_close(&reader.file);
}
