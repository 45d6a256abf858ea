#include "edit/layout.h"

enum {
    WIDEST_INDENT = 8
};

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static uint32_t spaces_before(const char *text, uint32_t offset) {
    while (offset > 0 && is_space(text[offset - 1])) {
        offset--;
    }
    return offset;
}

static uint32_t spaces_after(const char *text, uint32_t offset) {
    return offset + (uint32_t)strspn(text + offset, " \t");
}

static bool ends_line(const char *text, uint32_t offset) {
    char next = text[spaces_after(text, offset)];
    return next == '\n' || next == '\0';
}

uint32_t wt_line_start(const wt_document *document, uint32_t offset) {
    while (offset > 0 && document->source.text[offset - 1] != '\n') {
        offset--;
    }
    return offset;
}

uint32_t wt_line_end(const wt_document *document, uint32_t offset) {
    return offset + (uint32_t)strcspn(document->source.text + offset, "\n");
}

bool wt_starts_line(const wt_document *document, uint32_t offset) {
    offset = spaces_before(document->source.text, offset);
    return offset == 0 || document->source.text[offset - 1] == '\n';
}

uint32_t wt_skip_back(const wt_document *document, uint32_t offset) {
    while (offset > 0 && wt_is_blank(document->source.text[offset - 1])) {
        offset--;
    }
    return offset;
}

uint32_t wt_skip_ahead(const wt_document *document, uint32_t offset) {
    while (wt_is_blank(document->source.text[offset])) {
        offset++;
    }
    return offset;
}

const char *wt_indent_at(wt_document *document, uint32_t offset) {
    uint32_t start = wt_line_start(document, offset);
    return wt_text_at(document, (wits_span){start, spaces_after(document->source.text, start)});
}

// The comment or string that holds the byte at `offset`, or NULL.
static const wt_prose *prose_at(const wt_document *document, uint32_t offset) {
    for (uint32_t i = 0; i < document->prose.count; i++) {
        const wt_prose *prose = &document->prose.items[i];
        if (prose->span.begin <= offset && offset < prose->span.end) {
            return prose;
        }
    }
    return NULL;
}

static const wt_prose *comment_at(const wt_document *document, uint32_t offset) {
    const wt_prose *prose = prose_at(document, offset);
    return prose && prose->is_comment ? prose : NULL;
}

const char *wt_indent_unit(wt_document *document) {
    const wt_source *source = &document->source;
    uint32_t before = 0;
    for (uint32_t line = 0; line < source->line_count; line++) {
        uint32_t start = source->line_starts[line];
        uint32_t width = spaces_after(source->text, start) - start;
        if (ends_line(source->text, start) || prose_at(document, start + width)) {
            continue;
        }
        if (width > before && width - before <= WIDEST_INDENT) {
            return wt_text_at(document, (wits_span){start + before, start + width});
        }
        before = width;
    }
    return "  ";
}

const char *wt_indented(wt_document *document, const char *text, const char *indent) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (; *text; text++) {
        wt_buffer_add(&out, text, 1);
        if (text[0] == '\n' && text[1] != '\n') {
            wt_buffer_add_string(&out, indent);
        }
    }
    return wt_keep_buffer(document, &out);
}

// The comments in a span that `text` does not repeat. Each ends its line.
static const char *comments_in(wt_document *document, wits_span span, const char *text) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (uint32_t i = 0; i < document->prose.count; i++) {
        wt_prose prose = document->prose.items[i];
        if (prose.is_comment && wt_span_holds(span, prose.span)) {
            const char *comment = wt_text_at(document, prose.span);
            if (!strstr(text, comment)) {
                wt_buffer_printf(&out, "%s\n%s", comment, wt_indent_at(document, span.begin));
            }
        }
    }
    return wt_keep_buffer(document, &out);
}

void wt_replace(wt_step *step, wits_span span, const char *text) {
    wt_document *document = step->document;
    wt_splice(step, span, wt_format(document, "%s%s", comments_in(document, span, text), text));
}

// Whole lines go with the blank line above them, unless that still parts two things.
static wits_span lines_to_remove(const wt_document *document, wits_span span) {
    const char *text = document->source.text;
    wits_span lines = {wt_line_start(document, span.begin), wt_line_end(document, span.end)};
    lines.end += text[lines.end] == '\n';
    uint32_t next_indent = spaces_after(text, lines.end) - lines.end;
    if (lines.begin > 0 && wt_starts_line(document, lines.begin - 1) &&
        (ends_line(text, lines.end) || next_indent < span.begin - lines.begin)) {
        lines.begin = wt_line_start(document, lines.begin - 1);
    }
    return lines;
}

static wits_span with_blanks(const wt_document *document, wits_span span) {
    const char *text = document->source.text;
    uint32_t before = spaces_before(text, span.begin);
    uint32_t after = spaces_after(text, span.end);
    if (!wt_starts_line(document, span.begin)) {
        bool opens_list = text[span.begin - 1] == '(';
        return (wits_span){before, opens_list ? wt_skip_ahead(document, span.end) : span.end};
    }
    if (ends_line(text, span.end)) {
        return lines_to_remove(document, span);
    }
    // Closing brackets move up to the line above, unless a comment would swallow them.
    uint32_t above = wt_skip_back(document, span.begin);
    bool joins = text[after] == ')' && above > 0 && !comment_at(document, above - 1);
    return (wits_span){joins ? above : span.begin, after};
}

void wt_remove(wt_step *step, wits_span span) {
    wt_document *document = step->document;
    const char *comments = comments_in(document, span, "");
    if (!comments[0]) {
        wt_splice(step, with_blanks(document, span), "");
    } else if (ends_line(document->source.text, span.end)) {
        int length = (int)(strrchr(comments, '\n') - comments);
        wt_splice(step, span, wt_format(document, "%.*s", length, comments));
    } else {
        wt_splice(step, span, comments);
    }
}

wits_span wt_with_comments(const wt_document *document, wits_span span) {
    const char *text = document->source.text;
    if (!wt_starts_line(document, span.begin)) {
        return span;
    }
    for (uint32_t start; (start = wt_line_start(document, span.begin)) > 1;) {
        uint32_t end = spaces_before(text, start - 1);
        const wt_prose *above = end > 0 ? comment_at(document, end - 1) : NULL;
        if (!above || !wt_starts_line(document, above->span.begin)) {
            break;
        }
        span.begin = above->span.begin;
    }
    const wt_prose *after = comment_at(document, spaces_after(text, span.end));
    span.end = after && ends_line(text, after->span.end) ? after->span.end : span.end;
    return span;
}

const char *wt_unindented(wt_document *document, wits_span span) {
    const char *text = document->source.text;
    size_t width = strlen(wt_indent_at(document, span.begin));
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (uint32_t at = span.begin; at < span.end; at++) {
        bool is_break = text[at] == '\n';
        if (is_break && prose_at(document, at)) {
            wt_buffer_add_string(&out, WT_RAW_BREAK);
        } else {
            wt_buffer_add(&out, text + at, 1);
            at += is_break ? (uint32_t)WT_MIN(strspn(text + at + 1, " \t"), width) : 0;
        }
    }
    return wt_keep_buffer(document, &out);
}

// A line break at the end says that nothing may follow on that line.
const char *wt_lift(wt_step *step, wits_span span, const char *text) {
    wt_document *document = step->document;
    wits_span whole = wt_with_comments(document, span);
    wt_splice(step, with_blanks(document, whole), "");
    return wt_format(document, "%s" WT_FOCUS "%s%s%s",
                     wt_unindented(document, (wits_span){whole.begin, span.begin}), text,
                     wt_text_at(document, (wits_span){span.end, whole.end}),
                     whole.end > span.end ? "\n" : "");
}

static bool stands_apart(const wt_document *document, wits_span whole) {
    const char *text = document->source.text;
    uint32_t start = wt_line_start(document, whole.begin);
    uint32_t end = wt_line_end(document, whole.end);
    return (start > 0 && wt_starts_line(document, start - 1)) ||
           (text[end] && text[end + 1] && ends_line(text, end + 1));
}

void wt_put_beside(wt_step *step, wits_span neighbour, bool after, wt_spacing spacing,
                   const char *text) {
    wt_document *document = step->document;
    bool has_line = wt_starts_line(document, neighbour.begin);
    if (!has_line && !strchr(text, '\n')) {
        wt_insert(step, after ? neighbour.end : neighbour.begin,
                  wt_format(document, "%s%s%s", after ? " " : "", text, after ? "" : " "));
        return;
    }
    wits_span whole = wt_with_comments(document, neighbour);
    const char *indent = wt_format(document, "%s%s", wt_indent_at(document, neighbour.begin),
                                   has_line ? "" : wt_indent_unit(document));
    const char *gap = spacing == WT_LIKE_NEIGHBOUR && stands_apart(document, whole) ? "\n\n" : "\n";
    size_t length = strlen(text);
    bool must_end = length > 0 && text[length - 1] == '\n';
    bool keeps_break = must_end && after && !ends_line(document->source.text, whole.end);
    text = wt_format(document, "%s%.*s%s", after ? gap : "",
                     (int)length - (must_end && !keeps_break), text, after ? "" : gap);
    wt_insert(step, after ? whole.end : whole.begin, wt_indented(document, text, indent));
}

void wt_put_lines(wt_step *step, uint32_t at, const char *indent, const char *text) {
    wt_document *document = step->document;
    size_t length = strlen(text);
    text = wt_format(document, "%.*s", (int)length - (length && text[length - 1] == '\n'), text);
    bool ends_file = at > 0 && document->source.text[at - 1] != '\n';
    wt_insert(step, at,
              wt_format(document, "%s%s%s%s", ends_file ? "\n" : "", indent,
                        wt_indented(document, text, indent), ends_file ? "" : "\n"));
}

void wt_rename_within(wt_step *step, wits_span span, const char *before, const char *name,
                      const char *new_name) {
    const char *text = step->document->source.text;
    const char *wanted = wt_format(step->document, "%s%s", before, name);
    uint32_t length = (uint32_t)strlen(wanted);
    for (uint32_t at = span.begin; length && at + length <= span.end; at++) {
        char next = text[at + length];
        if (memcmp(text + at, wanted, length) == 0 && !wt_is_letter(next) && !wt_is_digit(next) &&
            !(next & 0x80) && !(next && strchr("_-.", next))) {
            wt_splice(step, (wits_span){at + (uint32_t)strlen(before), at + length}, new_name);
        }
    }
}
