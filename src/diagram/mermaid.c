// Mermaid's own part of a state diagram: its header, comments, escapes, notes and styling.
#include "base/number.h"
#include "base/text.h"
#include "diagram/sketch.h"

typedef struct line_reader {
    wt_draft *draft;
    const wt_source *source;
    uint32_t next;
} line_reader;

// The character that #59; or #quot; stands for, given the text between the marks; or 0.
static uint32_t coded_character(wt_excerpt code) {
    static const char *const names[] = {"quot", "amp", "lt", "gt", "apos", "colon", "semi"};
    int64_t number = 0;
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        if (wt_excerpt_is(code, names[i])) {
            return (uint32_t) "\"&<>':;"[i];
        }
    }
    bool is_number = wt_parse_integer(code.text, code.length, &number);
    return is_number && number > 0 && (number < 0xD800 || (number >= 0xE000 && number <= 0x10FFFF))
               ? (uint32_t)number
               : 0;
}

// The character that is escaped at the start of `text`, or 0.
static uint32_t escape_at(wt_excerpt text, uint32_t *length) {
    static const char *const breaks[] = {"<br>", "<br/>", "<br />"};
    for (size_t i = 0; i < WT_COUNT(breaks); i++) {
        if (wt_excerpt_has_at(text, 0, breaks[i])) {
            *length = (uint32_t)strlen(breaks[i]);
            return '\n';
        }
    }
    text = wt_excerpt_part(text, 0, sizeof "#1114111;");
    *length = wt_excerpt_find(text, 0, ";") + 1;
    return text.text[0] == '#' && *length <= text.length
               ? coded_character(wt_excerpt_part(text, 1, *length - 1))
               : 0;
}

static wt_excerpt unescape(wt_draft *draft, wt_excerpt text) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < text.length; at++) {
        uint32_t length = 0;
        uint32_t character = escape_at(wt_excerpt_from(text, at), &length);
        if (character) {
            char bytes[4];
            wt_excerpt_add(&draft->builder, wt_excerpt_part(text, kept, at));
            wt_excerpt_add_for(&draft->builder, bytes, wt_utf8_encode(character, bytes),
                               wt_excerpt_span(text, at, at + length));
            kept = at + length;
            at = kept - 1;
        }
    }
    if (kept == 0) {
        return text;
    }
    wt_excerpt_add(&draft->builder, wt_excerpt_from(text, kept));
    return wt_excerpt_take(&draft->builder, 0, draft->region);
}

// Passes over lines up to one that holds `closing`.
static void skip_through(line_reader *lines, wt_excerpt opening, const char *closing) {
    wt_excerpt line = opening;
    while (wt_excerpt_find(line, 0, closing) == line.length) {
        if (lines->next == lines->source->line_count) {
            wt_error(lines->draft->reporter, opening.span, "unclosed-block",
                     "this is never closed; end it with: %s", closing);
            return;
        }
        line = wt_excerpt_of(lines->source, wt_source_line(lines->source, lines->next++));
    }
}

// The next line that says something, without its comment. It is empty at the end.
static wt_excerpt next_line(line_reader *lines) {
    while (lines->next < lines->source->line_count) {
        wits_span span = wt_source_line(lines->source, lines->next++);
        wt_excerpt line = wt_excerpt_trim(wt_excerpt_of(lines->source, span));
        if (wt_excerpt_has_at(line, 0, "%%{")) {
            skip_through(lines, line, "}%%");
        }
        uint32_t comment = wt_find_outside_brackets(line, 0, "%");
        while (comment < line.length && !wt_excerpt_has_at(line, comment, "%%")) {
            comment = wt_find_outside_brackets(line, comment + 1, "%");
        }
        line = wt_excerpt_trim(wt_excerpt_part(line, 0, comment));
        if (line.length && !wt_excerpt_has_at(line, 0, "```")) {
            return line;
        }
    }
    return (wt_excerpt){0};
}

// Reads the settings between two lines of ---, and returns the title among them.
static wt_excerpt read_front_matter(line_reader *lines) {
    wt_excerpt title = {0};
    for (wt_excerpt line; (line = next_line(lines)).length && !wt_excerpt_is(line, "---");) {
        title = wt_cut_symbol(&line, "title:") ? line : title;
    }
    bool is_quoted = title.length >= 2 && strchr("\"'", title.text[0]);
    return is_quoted ? wt_excerpt_part(title, 1, title.length - 1) : title;
}

// Mermaid has no stereotypes of the author's own, so `class A, B name` stands in for them.
static void read_class(wt_sketch *sketch, wt_excerpt rest) {
    uint32_t last = rest.length;
    while (last > 0 && !wt_is_blank(rest.text[last - 1])) {
        last--;
    }
    wt_excerpt style = wt_excerpt_part(rest, last, wt_excerpt_find(rest, last, ";"));
    rest = wt_excerpt_part(rest, 0, last);
    for (wt_excerpt name; (name = wt_cut_name(&rest)).length; wt_cut_symbol(&rest, ",")) {
        wt_vertex *vertex = wt_sketch_vertex(sketch, name);
        if (vertex) {
            wt_draft_add_marks(vertex,
                               wt_draft_mark(sketch->draft, style, (wt_excerpt){0}, style.span));
        }
    }
}

// Returns false if the line is more than decoration.
static bool skip_decoration(line_reader *lines, wt_sketch *sketch, wt_excerpt line) {
    static const char *const settings[] = {"direction", "classDef", "style", "hide",
                                           "scale",     "click",    NULL};
    wt_excerpt rest = line;
    wt_excerpt word = wt_cut_name(&rest);
    if (wt_excerpt_is(word, "accTitle") || wt_excerpt_is(word, "accDescr")) {
        skip_through(lines, line, wt_excerpt_has_at(rest, 0, "{") ? "}" : ":");
    } else if (!rest.length || wt_sketch_starts_with_state(line)) {
        return false;
    } else if (wt_excerpt_is(word, "class")) {
        read_class(sketch, rest);
    } else if (wt_excerpt_is(word, "note")) {
        if (rest.text[0] != '"' && wt_excerpt_find(rest, 0, ":") == rest.length) {
            skip_through(lines, line, "end note");
        }
    } else {
        return wt_excerpt_is_any(word, settings);
    }
    return true;
}

void wt_read_mermaid(wt_draft *draft) {
    line_reader lines = {draft, draft->source, 0};
    wt_excerpt header = next_line(&lines);
    wt_excerpt title = {0};
    if (wt_excerpt_is(header, "---")) {
        title = read_front_matter(&lines);
        header = next_line(&lines);
    }
    if (!wt_excerpt_is(header, "stateDiagram") && !wt_excerpt_is(header, "stateDiagram-v2")) {
        wt_error(draft->reporter, header.span, "no-state-diagram",
                 "this is not a state diagram, which starts with the line stateDiagram-v2");
        return;
    }
    wt_sketch sketch;
    if (!wt_sketch_open(&sketch, draft, header.span, unescape)) {
        return;
    }
    if (title.length) {
        wt_sketch_title(&sketch, title);
    }
    for (wt_excerpt line; (line = next_line(&lines)).length;) {
        if (!skip_decoration(&lines, &sketch, line)) {
            wt_sketch_statement(&sketch, line);
        }
    }
    wt_sketch_close(&sketch, lines.source->length);
}
