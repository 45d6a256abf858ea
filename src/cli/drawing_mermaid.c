// Writes a drawing as a Mermaid flowchart. Boxes go by number, so users' text is only in labels.
#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/drawing.h"

static bool is_in_word(char c) {
    return wt_is_letter(c) || wt_is_digit(c);
}

// Mermaid reads a label as Markdown and HTML, and finds "direction TB" even between quotes.
static bool is_plain(const char *line, const char *at) {
    if (at == line) {
        return wt_is_letter(*at);
    }
    if (*at == '_') {
        return is_in_word(at[-1]) && is_in_word(at[1]);
    }
    if (*at == ' ') {
        return at[-1] != ' ' && !(at - line >= 9 && wt_text_is_any_case(at - 9, 9, "direction"));
    }
    return is_in_word(*at) || strchr(".,=/?!'+-()", *at);
}

static void write_label(const char *text, FILE *out) {
    fputs(*text ? "\"" : "\" ", out);
    for (const char *line = text, *at = text; *at;) {
        uint32_t character = '?';
        size_t length = wt_utf8_decode(at, strlen(at), &character);
        if (*at == '\n') {
            fputs("<br>", out);
            line = at + 1;
        } else if (character < ' ' || character >= 0x7F || is_plain(line, at)) {
            wt_write_visible(wt_stream_sink(out), length ? at : "?", WT_MAX(length, 1));
        } else {
            fprintf(out, "#%u;", (unsigned)character);
        }
        at += WT_MAX(length, 1);
    }
    fputc('"', out);
}

static void write_boxes(wt_drawing *drawing, uint32_t number, int indent, FILE *out) {
    static const char *const brackets[][2] = {
        [WT_SHAPE_BOX] = {"[", "]"},       [WT_SHAPE_STATE] = {"(", ")"},
        [WT_SHAPE_REGION] = {"(", ")"},    [WT_SHAPE_START] = {"((", "))"},
        [WT_SHAPE_FINAL] = {"(((", ")))"}, [WT_SHAPE_HISTORY] = {"([", "])"},
        [WT_SHAPE_CHOICE] = {"{", "}"},    [WT_SHAPE_BAR] = {"{{", "}}"},
        [WT_SHAPE_BRAIN] = {"[[", "]]"},
    };
    for (; number != WITS_NONE; number = drawing->boxes.items[number].next) {
        wt_box *box = &drawing->boxes.items[number];
        bool is_frame = box->first != WITS_NONE;
        const char *const *pair = brackets[is_frame ? WT_SHAPE_BOX : box->shape];
        fprintf(out, "%*s%sn%u%s", indent, "", is_frame ? "subgraph " : "", (unsigned)number,
                pair[0]);
        write_label(wt_buffer_text(&box->text), out);
        fprintf(out, "%s\n", pair[1]);
        if (is_frame) {
            write_boxes(drawing, box->first, indent + 2, out);
            fprintf(out, "%*send\n", indent, "");
        }
    }
}

void wt_drawing_write_mermaid(wt_drawing *drawing, FILE *out) {
    fprintf(out, "flowchart %s\n", drawing->is_tree ? "LR" : "TB");
    write_boxes(drawing, drawing->first, 2, out);
    for (uint32_t i = 0; i < drawing->links.count; i++) {
        wt_link *link = &drawing->links.items[i];
        fprintf(out, "  n%u %s", (unsigned)link->from, link->is_call ? "-.->" : "-->");
        if (link->label.size) {
            fputc('|', out);
            write_label(wt_buffer_text(&link->label), out);
            fputc('|', out);
        }
        fprintf(out, " n%u\n", (unsigned)link->to);
    }
}
