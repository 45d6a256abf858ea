// The syntax of declarations, arrows and descriptions.
#include "diagram/sketch.h"

// The length of the arrow that starts `text`, such as -->, -up[#red]-> or <--; or 0.
static uint32_t arrow_length(wt_excerpt text) {
    static const char *const directions[] = {"u",    "up", "d",  "do",    "down", "l", "le",
                                             "left", "r",  "ri", "right", "",     NULL};
    uint32_t start = wt_excerpt_has_at(text, 0, "<") || wt_excerpt_has_at(text, 0, "x-");
    bool is_reversed = start && text.text[0] == '<';
    uint32_t shaft = wt_skip_all(text, start, "-");
    uint32_t at = shaft;
    for (int part = 0; part < 3; part++) {
        uint32_t word = wt_name_end(text, at);
        if (wt_excerpt_has_at(text, at, "[") && !wt_excerpt_has_at(text, at, "[*]")) {
            at = wt_excerpt_find(text, at, "]") + 1;
        } else if (wt_excerpt_is_any(wt_excerpt_part(text, at, word), directions)) {
            at = word;
        }
    }
    uint32_t end = wt_skip_all(text, at, "-");
    if (shaft == start || is_reversed) {
        return shaft == start ? 0 : end > at ? end : shaft;
    }
    return wt_excerpt_has_at(text, end, ">o ") ? end + 2
           : wt_excerpt_has_at(text, end, ">") ? end + 1
                                               : 0;
}

static void classify(wt_sketch *sketch, wt_statement_kind kind, const wt_vertex *subject) {
    sketch->draft->statement->kind = kind;
    sketch->draft->statement->subject = subject;
}

static void complain(wt_sketch *sketch, wt_excerpt at, const char *expected) {
    wt_error(sketch->draft->reporter, at.span, "diagram-syntax", "expected %s", expected);
}

// One end of an arrow: Name, "Name", [*], [H], [H*] or Name[H].
typedef struct arrow_end {
    wt_excerpt name;
    wt_excerpt symbol;
    wt_excerpt style; // Mermaid's :::style.
    wits_span span;
} arrow_end;

static wt_excerpt cut_quoted(wt_excerpt *rest) {
    uint32_t close = wt_excerpt_has_at(*rest, 0, "\"") ? wt_excerpt_find(*rest, 1, "\"") : 0;
    return close && close < rest->length ? wt_excerpt_part(wt_cut(rest, close + 1), 1, close)
                                         : (wt_excerpt){0};
}

static bool cut_end(wt_excerpt *rest, arrow_end *end) {
    static const char *const symbols[] = {"[*]", "[H]", "[H*]"};
    wt_excerpt quoted = cut_quoted(rest);
    *end = (arrow_end){.name = quoted.text ? quoted : wt_cut_name(rest)};
    end->span = end->name.span;
    for (size_t i = end->name.length > 0; i < WT_COUNT(symbols) && !end->symbol.text; i++) {
        if (wt_excerpt_has_at(*rest, 0, symbols[i])) {
            end->symbol = wt_cut(rest, (uint32_t)strlen(symbols[i]));
            end->span.end = end->symbol.span.end;
        }
    }
    if (wt_cut_symbol(rest, ":::")) {
        end->style = wt_cut_name(rest);
    }
    return end->name.length || end->symbol.length;
}

static wt_vertex *vertex_at(wt_sketch *sketch, const arrow_end *end, bool is_source) {
    wt_vertex *vertex = end->name.length ? wt_sketch_vertex(sketch, end->name) : NULL;
    if ((vertex || !end->name.length) && end->symbol.length) {
        vertex = wt_sketch_symbol(sketch, vertex, end->symbol, is_source);
    }
    if (vertex && end->style.length) {
        wt_draft_add_marks(
            vertex, wt_draft_mark(sketch->draft, end->style, (wt_excerpt){0}, end->style.span));
    }
    return vertex;
}

// Passes over colours and links, and returns the stereotypes among them.
static wt_mark *cut_trimmings(wt_sketch *sketch, wt_excerpt *rest) {
    wt_mark *marks = NULL;
    for (wt_mark **tail = &marks;;) {
        uint32_t at = 0;
        if (wt_excerpt_has_at(*rest, 0, "[[")) {
            uint32_t close = wt_excerpt_find(*rest, 0, "]]");
            wt_excerpt inner = wt_excerpt_part(wt_cut(rest, close + 2), 2, close);
            if (sketch->draft->notation == WT_MERMAID) {
                *tail = wt_draft_mark(sketch->draft, inner, (wt_excerpt){0}, inner.span);
            }
        } else if (wt_excerpt_has_at(*rest, 0, "#") || wt_excerpt_has_at(*rest, 0, "$")) {
            while (at < rest->length && !strchr(" \t{<", rest->text[at]) &&
                   !wt_excerpt_has_at(*rest, at, ": ")) {
                at++;
            }
            wt_cut(rest, at);
        } else if (wt_cut_symbol(rest, ":::")) {
            wt_excerpt style = wt_cut_name(rest);
            *tail = wt_draft_mark(sketch->draft, style, (wt_excerpt){0}, style.span);
        } else if (!wt_excerpt_has_at(*rest, 0, "{") &&
                   (*tail = wt_draft_marks_at(sketch->draft, *rest, &at))) {
            wt_cut(rest, at);
        } else {
            return marks;
        }
        tail = *tail ? &(*tail)->next : tail;
    }
}

// Says what is wrong with what follows a name.
static void complain_after(wt_sketch *sketch, wt_excerpt name, wt_excerpt rest,
                           const char *expected) {
    if (name.length && rest.span.begin == name.span.end && wt_excerpt_has_at(rest, 0, "-") &&
        wt_name_end(rest, 1) > 1) {
        wt_error(
            sketch->draft->reporter, (wits_span){name.span.begin, name.span.end + 1},
            "invalid-name",
            "a state's name cannot hold a hyphen; use _, or write: state \"my-name\" as my_name");
    } else {
        complain(sketch, rest, expected);
    }
}

// A line break ends a line of the description, unless a guard or an effect follows it.
static uint32_t line_end(wt_excerpt text) {
    uint32_t end = wt_find_outside_brackets(text, 0, "\n");
    for (uint32_t next;
         (next = wt_skip_all(text, end, " \t\n")) < text.length && strchr("[/", text.text[next]);) {
        end = wt_find_outside_brackets(text, next, "\n");
    }
    return end;
}

static void describe(wt_sketch *sketch, wt_vertex *vertex, wt_excerpt text, wits_span statement) {
    sketch->draft->statement->text = text.span;
    for (text = sketch->unescape(sketch->draft, text); text.length;) {
        wt_label line = wt_draft_label(sketch->draft, wt_cut(&text, line_end(text)), statement);
        if (line.text.length) {
            wt_draft_line(sketch->draft, vertex, line);
        } else {
            wt_draft_add_marks(vertex, line.marks);
        }
    }
}

static void read_arrow(wt_sketch *sketch, const arrow_end *left, wt_excerpt rest, wt_excerpt line) {
    wt_excerpt shaft = wt_cut(&rest, arrow_length(rest));
    arrow_end right;
    if (!cut_end(&rest, &right)) {
        complain(sketch, rest, "the state that the arrow leads to");
        return;
    }
    wt_mark *marks = cut_trimmings(sketch, &rest);
    if (rest.length && !wt_cut_symbol(&rest, ":")) {
        complain_after(
            sketch, right.name, rest,
            "':' and a label here; a name with blanks needs: state \"A name\" as A_name");
        return;
    }
    sketch->draft->statement->text = rest.span;
    bool is_reversed = shaft.text[0] == '<';
    wt_vertex *first = vertex_at(sketch, left, !is_reversed);
    wt_vertex *second = vertex_at(sketch, &right, is_reversed);
    if (!first || !second || wt_excerpt_find(shaft, 0, "hidden") < shaft.length) {
        return;
    }
    wt_label label =
        wt_draft_label(sketch->draft, sketch->unescape(sketch->draft, rest), line.span);
    wt_mark **tail = &label.marks;
    while (*tail) {
        tail = &(*tail)->next;
    }
    *tail = marks;
    wt_arrow *arrow = wt_draft_arrow(sketch->draft, is_reversed ? second : first,
                                     is_reversed ? first : second, label);
    if (arrow) {
        arrow->from_span = is_reversed ? right.span : left->span;
        arrow->to_span = is_reversed ? left->span : right.span;
    }
}

static void take_kind_from_marks(wt_vertex *vertex, const wt_mark *marks) {
    static const struct {
        const char *stereotype;
        wt_vertex_kind kind;
    } kinds[] = {
        {"choice", WT_VERTEX_CHOICE},     {"junction", WT_VERTEX_CHOICE},
        {"entryPoint", WT_VERTEX_CHOICE}, {"exitPoint", WT_VERTEX_CHOICE},
        {"fork", WT_VERTEX_FORK},         {"join", WT_VERTEX_JOIN},
        {"start", WT_VERTEX_INITIAL},     {"end", WT_VERTEX_FINAL},
        {"history", WT_VERTEX_HISTORY},   {"history*", WT_VERTEX_DEEP_HISTORY},
    };
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        vertex->kind = wt_find_mark(marks, kinds[i].stereotype) ? kinds[i].kind : vertex->kind;
    }
}

// Name, "Title" as Name, or Name as "Title".
static wt_excerpt cut_declared_name(wt_excerpt *rest, wt_excerpt *title) {
    wt_excerpt quoted = cut_quoted(rest);
    wt_excerpt first = quoted.text ? quoted : wt_cut_name(rest);
    wt_excerpt after = *rest;
    if (!wt_excerpt_is(wt_cut_name(&after), "as")) {
        return first;
    }
    *rest = after;
    *title = quoted.text ? (wt_excerpt){0} : cut_quoted(rest);
    if (title->text) {
        return first;
    }
    *title = first;
    return wt_cut_name(rest);
}

static void declare(wt_sketch *sketch, wt_excerpt rest, wt_excerpt line) {
    wt_excerpt title = {0};
    wt_excerpt name = cut_declared_name(&rest, &title);
    wt_vertex *vertex = name.length ? wt_sketch_vertex(sketch, name) : NULL;
    if (!vertex) {
        complain(sketch, name, "a name for the state, of letters, digits and _, that no note has");
        sketch->abandoned = line.text[line.length - 1] == '{';
        return;
    }
    classify(sketch, WT_STATEMENT_DECLARATION, vertex);
    if (!vertex->declared) {
        wt_sketch_move_here(sketch, vertex);
        vertex->span = line.span;
        vertex->declared = true;
    }
    if (title.text) {
        vertex->title =
            wt_excerpt_keep(sketch->draft->region, sketch->unescape(sketch->draft, title));
    }
    wt_mark *marks = cut_trimmings(sketch, &rest);
    take_kind_from_marks(vertex, marks);
    wt_draft_add_marks(vertex, marks);
    wt_excerpt after = rest;
    if (wt_cut_symbol(&rest, ":")) {
        describe(sketch, vertex, rest, line.span);
    } else if (wt_excerpt_is(rest, "{") || wt_excerpt_is(rest, "begin")) {
        classify(sketch, WT_STATEMENT_OPENING, vertex);
        wt_sketch_open_state(sketch, vertex, line);
    } else if (rest.length && !(wt_cut_symbol(&after, "{") && wt_excerpt_is(after, "}"))) {
        complain_after(sketch, name, rest,
                       "'{' to end the line, or ':' and a description; a name with blanks needs: "
                       "state \"A name\" as A_name");
        sketch->abandoned = wt_excerpt_find(rest, 0, "{") < rest.length;
    }
}

bool wt_sketch_starts_with_state(wt_excerpt line) {
    arrow_end end;
    return cut_end(&line, &end) && (arrow_length(line) || wt_excerpt_has_at(line, 0, ":"));
}

static void read_mention(wt_sketch *sketch, wt_excerpt line) {
    wt_excerpt rest = line;
    arrow_end left;
    if (!cut_end(&rest, &left)) {
        complain(sketch, line, "a state or an arrow, such as: Idle --> Alert : noise");
    } else if (arrow_length(rest)) {
        read_arrow(sketch, &left, rest, line);
    } else if (!left.symbol.length && (wt_cut_symbol(&rest, ":") ||
                                       (!rest.length && sketch->draft->notation == WT_MERMAID))) {
        wt_vertex *vertex = vertex_at(sketch, &left, false);
        if (vertex) {
            classify(sketch, WT_STATEMENT_DESCRIPTION, vertex);
            describe(sketch, vertex, rest, line.span);
        }
    } else if (!wt_sketch_is_note(sketch, left.name)) {
        wt_excerpt other = wt_excerpt_trim(wt_excerpt_from(rest, wt_skip_all(rest, 0, ".-")));
        if (!wt_sketch_is_note(sketch, other)) {
            complain_after(
                sketch, left.name, rest,
                "an arrow such as -->, or ':' and a description, after the state's name");
            sketch->abandoned = line.text[line.length - 1] == '{';
        }
    }
}

void wt_sketch_statement(wt_sketch *sketch, wt_excerpt line) {
    const wt_sketch_scope *scope = &sketch->scopes[sketch->depth];
    if (sketch->abandoned || sketch->draft->region->failed ||
        !wt_draft_statement(sketch->draft, WT_STATEMENT_ARROW, line.span, scope->part)) {
        return;
    }
    wt_excerpt rest = line;
    if (wt_excerpt_is(line, "}") || wt_excerpt_is(line, "end state")) {
        classify(sketch, WT_STATEMENT_CLOSING, scope->owner);
        wt_sketch_close_state(sketch, line.span);
    } else if (line.length >= 2 && wt_skip_all(line, 0, "-|") == line.length) {
        classify(sketch, WT_STATEMENT_DIVIDER, scope->owner);
        wt_sketch_start_region(sketch, line.span);
    } else if (wt_excerpt_is(wt_cut_name(&rest), "state") && !wt_sketch_starts_with_state(line)) {
        declare(sketch, rest, line);
    } else {
        read_mention(sketch, line);
    }
}
