// Adding, nesting, naming and deleting the states of a drawing.
#include "diagram/edit/drawing.h"

static const wt_statement *statements_of(const wt_step *step) {
    return wt_diagram_of(step->document)->statements;
}

// Prepares a state that has no braces yet. False if it has them.
static bool open_first(wt_step *step, const wt_vertex *state) {
    wt_document *document = step->document;
    if (wt_is_open(state)) {
        return false;
    }
    const wt_statement *home = wt_home_of(document, state);
    if (state->declared && !strchr(":}", document->source.text[home->span.end - 1]) &&
        wt_span_is_empty(home->text)) {
        wt_insert(step, home->span.end, " {");
        wt_put_at(step, wt_spot_after(document, home), "}");
    } else {
        wt_put_at(step, (state->declared ? wt_spot_after : wt_spot_before)(document, home),
                  wt_format(document, "state %s {\n}", wt_written_name(document, state)));
    }
    return step->again = true;
}

static void add_start(wt_step *step, const wt_vertex *scope) {
    const wt_vertex *first = NULL;
    for (const wt_vertex *child = scope->first; child; child = child->next) {
        first = !first && child->name.length ? child : first;
        if (child->kind == WT_VERTEX_INITIAL) {
            wt_refuse(step, "not-allowed", "there is a start here already");
        }
    }
    if (!first) {
        wt_refuse(step, "not-allowed", "add the state to start in first");
        return;
    }
    wt_put_at(
        step, wt_spot_at_end(step->document, scope),
        wt_format(step->document, WT_FOCUS "[*] --> %s", wt_written_name(step->document, first)));
}

static void add_region(wt_step *step, const wt_vertex *state) {
    const wt_vertex *last = state;
    for (const wt_vertex *child = state->first; child; child = child->next) {
        last = child->kind == WT_VERTEX_REGION ? child : last;
    }
    wt_put_at(step, wt_spot_at_end(step->document, last), WT_FOCUS "--");
}

void wt_add_to_drawing(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *scope = step->anchor->subject;
    const char *kind = step->kind->name;
    if (open_first(step, scope)) {
        return;
    }
    if (strcmp(kind, "initial") == 0) {
        add_start(step, scope);
        return;
    }
    if (strcmp(kind, "region") == 0) {
        add_region(step, scope);
        return;
    }
    const char *hyphen = strchr(kind, '-');
    const char *name = wt_fresh_name(document, hyphen ? hyphen + 1 : kind);
    const char *rest =
        step->kind->spelling ? wt_format(document, " <<%s>>", step->kind->spelling) : "";
    if (strcmp(kind, "parallel") == 0) {
        rest = wt_format(document, " {\n%s--\n}", wt_indent_unit(document));
    } else if (strcmp(kind, "drawn-rule") == 0) {
        rest = wt_format(document, "%s {\n}", rest);
    }
    wt_put_at(step, wt_spot_for_declaration(document, scope),
              wt_format(document, "state %s%s", name, rest));
    step->focus = wt_id_under(document, step->anchor, name);
}

// A declaration, with all that its braces hold.
static wits_span block_of(const wt_statement *declaration) {
    const wt_statement *at = declaration;
    for (int depth = at->kind == WT_STATEMENT_OPENING; depth > 0;) {
        at = at->next;
        depth += (at->kind == WT_STATEMENT_OPENING) - (at->kind == WT_STATEMENT_CLOSING);
    }
    return (wits_span){declaration->span.begin, at->span.end};
}

// What moves with a state: its declarations, and the descriptions that follow them.
typedef struct cargo {
    wits_span *spans;
    uint32_t count;
} cargo;

static cargo cargo_of(wt_step *step, const wt_vertex *state) {
    size_t most = 0;
    for (const wt_mention *mention = state->mentions; mention; mention = mention->next) {
        most++;
    }
    cargo load = {WT_NEW(&step->document->region, wits_span, most), 0};
    uint32_t done = 0;
    for (const wt_statement *at = statements_of(step); load.spans && at; at = at->next) {
        if (at->subject != state || at->span.begin < done) {
            continue;
        }
        if (wt_is_declaration(at)) {
            done = (load.spans[load.count++] = block_of(at)).end;
        } else if (at->kind == WT_STATEMENT_DESCRIPTION && load.count &&
                   wt_skip_ahead(step->document, done) == at->span.begin) {
            done = load.spans[load.count - 1].end = at->span.end;
        }
    }
    return load;
}

static bool carries(cargo load, wits_span span) {
    while (load.count > 0 && !wt_span_holds(load.spans[load.count - 1], span)) {
        load.count--;
    }
    return load.count > 0;
}

// Whether a vertex would be first named somewhere else once the cargo is at `destination`.
static bool would_stray(const wt_vertex *vertex, cargo load, uint32_t destination) {
    const wt_mention *first = vertex->mentions;
    bool is_carried = carries(load, first->span);
    for (const wt_mention *other = first->next; other; other = other->next) {
        if (carries(load, other->span) != is_carried) {
            return is_carried ? other->span.begin < destination : destination <= first->span.begin;
        }
    }
    return false;
}

static bool pin_first(wt_step *step, const wt_vertex *state, cargo load, uint32_t destination) {
    const wt_diagram *diagram = wt_diagram_of(step->document);
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        const wt_vertex *vertex = diagram->vertices[i];
        if (vertex->parent && vertex->name.length && !vertex->declared && vertex != state &&
            would_stray(vertex, load, destination)) {
            wt_declare(step, vertex);
            step->again = true;
        }
    }
    return step->again;
}

static bool is_dotted(const wt_document *document, const wt_mention *mention) {
    return mention->span.begin > 0 && document->source.text[mention->span.begin - 1] == '.';
}

static bool can_move(wt_step *step, const wt_vertex *state, const wt_vertex *scope) {
    if (wt_chart_of(state) != wt_chart_of(scope)) {
        wt_refuse(step, "wrong-place", "a state cannot be moved to another chart");
    }
    for (const wt_vertex *at = state; at; at = wt_vertex_following(at, state)) {
        for (const wt_mention *mention = at->mentions; mention; mention = mention->next) {
            if (at->name.length && is_dotted(step->document, mention)) {
                wt_refuse(step, "edit-as-text", "'%s' is named by its path; move it as text",
                          at->id);
            }
        }
    }
    return !step->refusal_code;
}

static const wt_mention *first_left_behind(const wt_step *step, cargo load) {
    const wt_mention *first = ((const wt_vertex *)step->item->subject)->mentions;
    while (first && carries(load, first->span)) {
        first = first->next;
    }
    return first;
}

// PlantUML draws a state where it is first named, so it goes above that if the scope allows.
static wt_spot spot_for_cargo(wt_step *step, const wt_vertex *scope, cargo load) {
    const wt_mention *first = first_left_behind(step, load);
    wt_spot spot = wt_spot_for_declaration(step->document, scope);
    if (!first || spot.at <= first->span.begin || !wt_span_holds(scope->inner, first->span)) {
        return spot;
    }
    const wt_statement *above = NULL;
    for (const wt_statement *at = statements_of(step); at; at = at->next) {
        bool is_own = at->kind != WT_STATEMENT_CLOSING && at->kind != WT_STATEMENT_DIVIDER &&
                      wt_scope_of(at) == scope;
        above = is_own && at->span.begin <= first->span.begin ? at : above;
    }
    return above ? wt_spot_before(step->document, above) : spot;
}

static bool is_named_in(const wt_vertex *vertex, wits_span span) {
    const wt_mention *mention = vertex->mentions;
    while (mention && !wt_span_holds(span, mention->span)) {
        mention = mention->next;
    }
    return mention != NULL;
}

// Whether two stretches can change places, and leave every state and the order of its arrows alone.
static bool are_independent(const wt_diagram *diagram, const wt_vertex *outer, wits_span passed,
                            wits_span block) {
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        const wt_vertex *vertex = diagram->vertices[i];
        wits_span own = vertex == outer ? outer->inner : block;
        if (vertex->name.length && is_named_in(vertex, own) && is_named_in(vertex, passed)) {
            return false;
        }
    }
    return true;
}

// Moves the braces round `scope` above the first arrow that names the state. False if it need not,
// or if that would change something else.
static bool raise_first(wt_step *step, const wt_vertex *scope, cargo load) {
    wt_document *document = step->document;
    const wt_mention *first = first_left_behind(step, load);
    if (!first || first->span.begin >= scope->inner.begin) {
        return false;
    }
    const wt_vertex *outer = scope;
    while (outer->parent && !wt_span_holds(outer->parent->inner, first->span)) {
        outer = outer->parent;
    }
    if (!outer->parent || !outer->declared || !outer->mentions) {
        return false;
    }
    wits_span block = block_of(wt_home_of(document, outer));
    wt_spot spot = spot_for_cargo(step, outer->parent, load);
    wits_span passed = {spot.at, block.begin};
    if (!wt_span_holds(block, scope->inner) || !wt_span_holds(passed, first->span) ||
        !are_independent(wt_diagram_of(document), outer, passed, block)) {
        return false;
    }
    wt_put_at(step, spot, wt_lift(step, block, wt_unindented(document, block)));
    return step->again = true;
}

void wt_move_in_drawing(wt_step *step) {
    wt_document *document = step->document;
    if (step->kind->is_arrow) {
        wt_move_arrow(step);
        return;
    }
    const wt_vertex *state = step->item->subject;
    const wt_vertex *scope = step->anchor->subject;
    if (state->parent != scope && (!can_move(step, state, scope) || open_first(step, scope))) {
        return;
    }
    cargo load = cargo_of(step, state);
    if (state->parent != scope && raise_first(step, scope, load)) {
        return;
    }
    wt_spot spot = spot_for_cargo(step, scope, load);
    if (carries(load, wt_point(spot.at))) {
        wt_refuse(step, "edit-as-text", "its braces are round that place; move it as text");
    }
    if (state->parent != scope && !pin_first(step, state, load, spot.at)) {
        if (load.count == 0) {
            wt_put_at(step, spot,
                      wt_format(document, "state %s", wt_written_name(document, state)));
        }
        for (uint32_t i = 0; i < load.count; i++) {
            wits_span span = load.spans[i];
            wt_put_at(step, spot, wt_lift(step, span, wt_unindented(document, span)));
        }
    }
    step->focus = step->again ? NULL : wt_id_under(document, step->anchor, state->id);
}

static bool is_note_on(const wt_document *document, const wt_statement *statement,
                       const wt_vertex *vertex) {
    return statement->kind == WT_STATEMENT_NOTE && vertex->name.length &&
           wt_chart_of(statement->scope) == wt_chart_of(vertex) &&
           wt_text_is(document->source.text + statement->text.begin,
                      statement->text.end - statement->text.begin, vertex->name.text);
}

static bool concerns(const wt_document *document, const wt_statement *statement,
                     const wt_vertex *doomed) {
    for (const wt_vertex *at = doomed; at; at = wt_vertex_following(at, doomed)) {
        const wt_mention *mention = at->mentions;
        while (mention && !wt_span_holds(statement->span, mention->span)) {
            mention = mention->next;
        }
        if (mention || statement->subject == at || is_note_on(document, statement, at)) {
            return true;
        }
    }
    return false;
}

// The first region has no divider of its own, so it takes the second's.
static void remove_divider(wt_step *step, const wt_vertex *region) {
    const wt_statement *at = statements_of(step);
    while (at && !(at->kind == WT_STATEMENT_DIVIDER && at->subject == region->parent &&
                   at->span.begin >= region->span.begin)) {
        at = at->next;
    }
    if (at) {
        wt_remove(step, at->span);
    }
}

static void remove_vertex(wt_step *step, const wt_vertex *doomed) {
    for (const wt_statement *at = statements_of(step); at; at = at->next) {
        if (!concerns(step->document, at, doomed)) {
            continue;
        }
        if (at->kind == WT_STATEMENT_ARROW) {
            wt_remove_arrow(step, at);
        } else {
            wt_remove(step, at->span);
        }
    }
    if (doomed->kind == WT_VERTEX_REGION) {
        remove_divider(step, doomed);
    }
    wt_keep_states(step, doomed);
}

void wt_remove_from_drawing(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *vertex = step->item->subject;
    if (step->kind->is_arrow) {
        wt_remove_arrow(step, wt_statement_at(document, step->item->part.span.begin));
        wt_keep_states(step, NULL);
    } else if (vertex->parent) {
        remove_vertex(step, vertex);
    } else {
        wt_remove(step, (wits_span){vertex->span.begin, wt_line_end(document, vertex->span.end)});
    }
}

static void check_new_name(wt_step *step, const wt_vertex *state) {
    wt_excerpt name = {.text = step->value, .length = (uint32_t)strlen(step->value)};
    if (wt_name_end(name, 0) != name.length || strchr(name.text, '.')) {
        wt_refuse(step, "bad-name",
                  "'%.80s' is no name: one holds only letters, digits and _; put more in the title",
                  name.text);
    }
    const wt_vertex *chart = wt_chart_of(state);
    for (const wt_vertex *at = chart->first; at; at = wt_vertex_following(at, chart)) {
        if (strcmp(at->id, name.text) == 0) {
            wt_refuse(step, "repeated-name", "another state is already called '%s'", name.text);
        }
    }
}

// As in Outer.Inner, which is a mention of the inner state alone.
static void rename_in_paths(wt_step *step, const wt_vertex *outer) {
    const char *text = step->document->source.text;
    uint32_t length = outer->name.length;
    for (const wt_vertex *at = outer->first; at; at = wt_vertex_following(at, outer)) {
        for (const wt_mention *mention = at->mentions; mention; mention = mention->next) {
            uint32_t dot = mention->span.begin - 1;
            if (is_dotted(step->document, mention) && dot >= length &&
                memcmp(text + dot - length, outer->name.text, length) == 0) {
                wt_splice(step, (wits_span){dot - length, dot}, step->value);
            }
        }
    }
}

void wt_set_state_name(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *state = step->item->subject;
    check_new_name(step, state);
    for (const wt_mention *mention = state->mentions; mention; mention = mention->next) {
        wt_splice(step, mention->span, step->value);
    }
    rename_in_paths(step, state);
    for (const wt_statement *at = statements_of(step); at; at = at->next) {
        if (is_note_on(document, at, state)) {
            wt_splice(step, at->text, step->value);
        }
    }
    if (state->submachine && strcmp(state->submachine->name.text, state->name.text) == 0) {
        wt_splice(step, state->submachine->name.span, step->value);
    }
    step->focus = wt_id_under(document, step->item->parent, step->value);
}

// The place of a state's name in one of its statements.
static wits_span name_in(const wt_vertex *state, const wt_statement *statement) {
    const wt_mention *mention = state->mentions;
    while (mention->next && !wt_span_holds(statement->span, mention->span)) {
        mention = mention->next;
    }
    return mention->span;
}

void wt_set_state_title(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *state = step->item->subject;
    const char *title = wt_escape_label(step, step->value);
    step->focus = step->item->part.id;
    if (strchr(title, '"') || wt_written_name(document, state) != state->name.text) {
        wt_refuse(step, "bad-value", "a title cannot hold '\"', and needs a name of one word");
    } else if (!state->declared) {
        wt_declare(step, state);
        step->again = true;
    } else if (!state->title.text) {
        wits_span name = name_in(state, wt_home_of(document, state));
        uint32_t quote = document->source.text[name.end] == '"';
        wt_splice(step, (wits_span){name.begin - quote, name.end + quote},
                  wt_format(document, "\"%s\" as %s", title, state->name.text));
    } else {
        wits_span old = state->title.span;
        wits_span name = name_in(state, wt_statement_at(document, old.begin));
        uint32_t quote = document->source.text[old.end] == '"';
        old = (wits_span){old.begin - quote, old.end + quote};
        if (!title[0]) {
            old = old.begin < name.begin ? (wits_span){old.begin, name.begin}
                                         : (wits_span){name.end, old.end};
        }
        wt_splice(step, old, title[0] ? wt_format(document, "\"%s\"", title) : "");
    }
}

void wt_describe_state(wt_step *step, const wt_vertex *vertex, const char *text) {
    wt_document *document = step->document;
    wt_put_at(step, wt_spot_for_description(document, vertex),
              wt_format(document, WT_FOCUS "%s : %s", wt_written_name(document, vertex), text));
}
