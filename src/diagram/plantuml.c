// PlantUML's own part of a state diagram: its frame, comments, escapes, notes and styling.
#include "base/text.h"
#include "diagram/sketch.h"

typedef struct line_reader {
    wt_draft *draft;
    const wt_source *source;
    uint32_t next;
    uint32_t end; // The line that ends the diagram.
} line_reader;

static wt_excerpt line_at(const wt_source *source, uint32_t index) {
    return wt_excerpt_trim(wt_excerpt_of(source, wt_source_line(source, index)));
}

// \n, \l and \r break a line, except in a string, which keeps its own escapes.
static wt_excerpt unescape(wt_draft *draft, wt_excerpt text) {
    uint32_t kept = 0;
    bool in_string = false;
    for (uint32_t at = 0; at + 1 < text.length; at++) {
        in_string ^= text.text[at] == '"';
        if (text.text[at] == '\\' && strchr("nlrt", text.text[++at]) && !in_string) {
            wt_excerpt_add(&draft->builder, wt_excerpt_part(text, kept, at - 1));
            wt_excerpt_add_for(&draft->builder, text.text[at] == 't' ? "\t" : "\n", 1,
                               wt_excerpt_span(text, at - 1, at + 1));
            kept = at + 1;
        }
    }
    if (kept == 0) {
        return text;
    }
    wt_excerpt_add(&draft->builder, wt_excerpt_from(text, kept));
    return wt_excerpt_take(&draft->builder, 0, draft->region);
}

static bool ends_with(wt_excerpt line, const char *end) {
    uint32_t length = (uint32_t)strlen(end);
    return line.length >= length && wt_excerpt_has_at(line, line.length - length, end);
}

// A backslash at the end of a line joins the next to it.
static wt_excerpt join_lines(line_reader *lines, wt_excerpt line) {
    wt_draft *draft = lines->draft;
    if (!ends_with(line, "\\") || lines->next == lines->end) {
        return line;
    }
    while (ends_with(line, "\\") && lines->next < lines->end) {
        wt_excerpt_add(&draft->builder, wt_excerpt_part(line, 0, line.length - 1));
        line = wt_excerpt_of(lines->source, wt_source_line(lines->source, lines->next++));
    }
    wt_excerpt_add(&draft->builder, line);
    return wt_excerpt_trim(wt_excerpt_take(&draft->builder, 0, draft->region));
}

// Returns what follows the comment that starts `line`.
static wt_excerpt skip_comment(line_reader *lines, wt_excerpt line) {
    wits_span opening = wt_excerpt_span(line, 0, 2);
    uint32_t close = wt_excerpt_find(line, 2, "'/");
    while (close == line.length && lines->next < lines->end) {
        line = line_at(lines->source, lines->next++);
        close = wt_excerpt_find(line, 0, "'/");
    }
    if (close == line.length) {
        wt_error(lines->draft->reporter, opening, "unclosed-comment",
                 "this comment is never closed; end it with '/");
    }
    opening.end = wt_excerpt_span(line, 0, close + 2).end;
    wt_draft_statement(lines->draft, WT_STATEMENT_COMMENT, opening, NULL);
    return wt_excerpt_trim(wt_excerpt_from(line, close + 2));
}

static wt_excerpt without_last_comment(wt_draft *draft, wt_excerpt line) {
    uint32_t opening = ends_with(line, "'/") ? wt_excerpt_find(line, 1, "/'") : line.length;
    if (opening < line.length) {
        wt_draft_statement(draft, WT_STATEMENT_COMMENT, wt_excerpt_from(line, opening).span, NULL);
    }
    return wt_excerpt_trim(wt_excerpt_part(line, 0, opening));
}

// The next line that says something, without its comments. It is empty at the end.
static wt_excerpt next_line(line_reader *lines) {
    while (lines->next < lines->end) {
        wt_excerpt line = line_at(lines->source, lines->next++);
        while (wt_excerpt_has_at(line, 0, "/'")) {
            line = skip_comment(lines, line);
        }
        if (wt_excerpt_has_at(line, 0, "'")) {
            wt_draft_statement(lines->draft, WT_STATEMENT_COMMENT, line.span, NULL);
        } else if (line.length) {
            return without_last_comment(lines->draft, join_lines(lines, line));
        }
    }
    return (wt_excerpt){0};
}

// Passes over lines up to "end WORD" or "endWORD".
static void skip_block(line_reader *lines, wt_excerpt opening, const char *word) {
    while (lines->next < lines->end) {
        wt_excerpt line = line_at(lines->source, lines->next++);
        if (wt_cut_symbol(&line, "end") && wt_excerpt_is(line, word)) {
            return;
        }
    }
    wt_error(lines->draft->reporter, opening.span, "unclosed-block",
             "this %s is never closed; add the line: end %s", word, word);
}

static void skip_braces(line_reader *lines, wt_excerpt opening) {
    int depth = ends_with(opening, "{");
    for (wt_excerpt line; depth > 0 && (line = next_line(lines)).length;) {
        depth += ends_with(line, "{") - wt_excerpt_is(line, "}");
    }
    if (depth > 0) {
        wt_error(lines->draft->reporter, opening.span, "unclosed-block",
                 "this is never closed; add a line with }");
    }
}

static void skip_style(line_reader *lines, wt_excerpt opening) {
    wt_excerpt line = opening;
    while (line.length && !ends_with(line, "</style>")) {
        line = next_line(lines);
    }
    if (!line.length) {
        wt_error(lines->draft->reporter, opening.span, "unclosed-block",
                 "this style is never closed; add the line </style>");
    }
}

static void skip_note(line_reader *lines, wt_sketch *sketch, wt_excerpt line, wt_excerpt rest) {
    bool is_quoted = wt_cut_symbol(&rest, "\"");
    if (is_quoted) {
        wt_cut(&rest, wt_excerpt_find(rest, 0, "\"") + 1);
    }
    bool has_text = is_quoted || wt_excerpt_find(rest, 0, ":") < rest.length;
    wt_excerpt word = wt_cut_name(&rest);
    if (wt_excerpt_is(word, "as")) {
        wt_sketch_add_note(sketch, wt_cut_name(&rest));
    }
    wt_draft *draft = lines->draft;
    const wt_vertex *scope = sketch->scopes[sketch->depth].part;
    bool is_attached = word.length && !wt_excerpt_is(word, "as");
    wt_statement *note =
        is_attached && wt_draft_statement(draft, WT_STATEMENT_NOTE, line.span, scope)
            ? draft->statement
            : NULL;
    if (!has_text && ends_with(line, "{")) {
        skip_braces(lines, line);
    } else if (!has_text) {
        skip_block(lines, line, "note");
    }
    if (note) {
        note->span.end = line_at(lines->source, lines->next - 1).span.end;
        note->text.begin = note->text.end = note->span.end;
        note->text = wt_excerpt_is(wt_cut_name(&rest), "of") ? wt_cut_name(&rest).span : note->text;
    }
}

static void read_directive(wt_reporter *reporter, wt_sketch *sketch, wt_excerpt line) {
    static const char *const harmless[] = {"theme", "pragma", NULL};
    static const char *const generating[] = {"if",         "ifdef",    "ifndef",   "while",
                                             "foreach",    "function", "unquoted", "procedure",
                                             "definelong", NULL};
    wt_excerpt rest = wt_excerpt_from(line, 1);
    wt_excerpt word = wt_cut_name(&rest);
    if (wt_excerpt_is_any(word, generating)) {
        wt_error(reporter, line.span, "preprocessor",
                 "Wits does not run PlantUML's preprocessor; write out the lines that this makes");
        sketch->abandoned = true;
    } else if (!wt_excerpt_is_any(word, harmless)) {
        wt_warning(
            reporter, line.span, "preprocessor",
            "Wits does not run PlantUML's preprocessor, so this may only affect the picture");
    }
}

// Returns false if the line is more than decoration.
static bool skip_decoration(line_reader *lines, wt_sketch *sketch, wt_excerpt line) {
    static const char *const settings[] = {
        "skinparam", "skin",   "hide", "show",    "scale",       "set",          "caption",
        "mainframe", "sprite", "json", "newpage", "allowmixing", "allow_mixing", NULL};
    static const char *const sides[] = {"left", "right", "center", "top", NULL};
    static const char *const margins[] = {"title", "header", "footer", NULL};
    wt_excerpt rest = line;
    wt_excerpt word = wt_cut_name(&rest);
    bool is_margin = wt_excerpt_is_any(word, margins);
    if (!(is_margin && wt_cut_symbol(&rest, ":")) && wt_sketch_starts_with_state(line)) {
        return false;
    }
    if (wt_excerpt_is_any(word, sides)) {
        word = wt_cut_name(&rest);
        is_margin = wt_excerpt_is_any(word, margins);
        if (!is_margin) {
            return ends_with(line, " direction");
        }
    }
    if (is_margin && !rest.length) {
        skip_block(lines, line,
                   margins[wt_excerpt_is(word, "header") + 2 * wt_excerpt_is(word, "footer")]);
    } else if (wt_excerpt_is(word, "title")) {
        wt_sketch_title(sketch, rest);
        if (wt_draft_statement(lines->draft, WT_STATEMENT_TITLE, line.span, sketch->chart)) {
            lines->draft->statement->text = rest.span;
        }
    } else if (wt_excerpt_is(word, "legend")) {
        skip_block(lines, line, "legend");
    } else if (wt_excerpt_is(word, "note")) {
        skip_note(lines, sketch, line, rest);
    } else if (wt_excerpt_is_any(word, settings)) {
        skip_braces(lines, line);
    } else if (wt_excerpt_has_at(line, 0, "<style>")) {
        skip_style(lines, line);
    } else {
        return is_margin;
    }
    return true;
}

// PlantUML tells its kinds of diagram apart by their lines, and so must we.
static bool is_another_kind(const line_reader *lines) {
    static const char *const others[] = {"actor",       "usecase",   "class",   "interface",
                                         "participant", "component", "package", "rectangle",
                                         "object",      "entity",    "start",   NULL};
    bool found = false;
    for (uint32_t i = lines->next; i < lines->end; i++) {
        wt_excerpt line = line_at(lines->source, i);
        wt_excerpt rest = line;
        wt_excerpt word = wt_cut_name(&rest);
        if (wt_excerpt_has_at(line, 0, "[*]") || wt_excerpt_is(word, "state")) {
            return false;
        }
        uint32_t tip = wt_excerpt_find(line, 0, "> (");
        found |= wt_excerpt_has_at(line, 0, "(") || wt_excerpt_has_at(line, 0, ":") ||
                 tip < wt_excerpt_find(line, 0, ":") ||
                 (wt_excerpt_is_any(word, others) && !wt_sketch_starts_with_state(line));
    }
    return found;
}

// `opening` is the @startuml line, if there is one.
static void read_chart(line_reader *lines, wt_excerpt opening) {
    wt_draft *draft = lines->draft;
    wt_sketch sketch;
    if (is_another_kind(lines) || !wt_sketch_open(&sketch, draft, opening.span, unescape)) {
        return;
    }
    wt_cut_symbol(&opening, "@startuml");
    if (wt_cut_symbol(&opening, "(id=")) {
        opening = wt_cut_name(&opening);
    }
    if (opening.length) {
        wt_sketch_title(&sketch, opening);
    }
    for (wt_excerpt line; !sketch.abandoned && (line = next_line(lines)).length;) {
        if (line.text[0] == '!') {
            read_directive(draft->reporter, &sketch, line);
        } else if (!skip_decoration(lines, &sketch, line)) {
            wt_sketch_statement(&sketch, line);
        }
    }
    const wt_source *source = lines->source;
    wt_sketch_close(&sketch, lines->end < source->line_count ? source->line_starts[lines->end]
                                                             : source->length);
}

static uint32_t find_line(const wt_source *source, uint32_t from, const char *start) {
    while (from < source->line_count && !wt_excerpt_has_at(line_at(source, from), 0, start)) {
        from++;
    }
    return from;
}

void wt_read_plantuml(wt_draft *draft) {
    const wt_source *source = draft->source;
    if (find_line(source, 0, "@start") == source->line_count && strstr(source->text, "[*]")) {
        line_reader lines = {draft, source, 0, find_line(source, 0, "@end")};
        read_chart(&lines, wt_excerpt_of(source, (wits_span){0, 0}));
    }
    for (uint32_t start = find_line(source, 0, "@startuml"); start < source->line_count;) {
        line_reader lines = {draft, source, start + 1, find_line(source, start + 1, "@end")};
        if (lines.end == source->line_count) {
            wt_error(draft->reporter, line_at(source, start).span, "unclosed-block",
                     "this diagram is never closed; add the line @enduml");
            return;
        }
        read_chart(&lines, line_at(source, start));
        start = find_line(source, lines.end, "@startuml");
    }
}
