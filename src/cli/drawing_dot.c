// Writes a drawing in Graphviz's DOT. Boxes go by number, so users' text appears only in labels.
#include "base/diagnostic.h"
#include "cli/drawing.h"

// In a label a backslash starts an escape, and an ampersand an entity.
static void write_label(const char *text, FILE *out) {
    bool has_lines = strchr(text, '\n') != NULL;
    fputs("label=\"", out);
    while (*text) {
        size_t length = strcspn(text, "\"\\&\n");
        wt_write_visible(wt_stream_sink(out), text, length);
        text += length;
        if (*text) {
            fputs(*text == '"'    ? "\\\""
                  : *text == '\\' ? "\\\\"
                  : *text == '&'  ? "&amp;"
                                  : "\\l",
                  out);
            text++;
        }
    }
    fputs(has_lines ? "\\l\"" : "\"", out);
}

static const char *style_of(wt_shape shape) {
    static const char *const styles[] = {
        [WT_SHAPE_BOX] = "",
        [WT_SHAPE_STATE] = ", style=rounded",
        [WT_SHAPE_REGION] = ", style=dashed",
        [WT_SHAPE_START] = ", shape=point, width=0.15",
        [WT_SHAPE_FINAL] = ", style=rounded, peripheries=2",
        [WT_SHAPE_HISTORY] = ", shape=ellipse",
        [WT_SHAPE_CHOICE] = ", shape=diamond, margin=0",
        [WT_SHAPE_BAR] = ", style=filled, fillcolor=black, fontcolor=white, height=0.1",
        [WT_SHAPE_BRAIN] = ", shape=note",
    };
    return styles[shape];
}

// A frame's text is a node within it, which gives its links something to hold on to.
static void write_boxes(wt_drawing *drawing, uint32_t number, int indent, FILE *out) {
    for (; number != WITS_NONE; number = drawing->boxes.items[number].next) {
        wt_box *box = &drawing->boxes.items[number];
        bool is_frame = box->first != WITS_NONE;
        if (is_frame) {
            fprintf(out, "%*ssubgraph cluster_%u {\n%*s  style=%s; color=gray50;\n", indent, "",
                    (unsigned)number, indent, "",
                    box->shape == WT_SHAPE_REGION ? "dashed" : "rounded");
        }
        fprintf(out, "%*sn%u [", indent + 2 * is_frame, "", (unsigned)number);
        write_label(wt_buffer_text(&box->text), out);
        fprintf(out, "%s];\n",
                is_frame ? ", shape=plaintext, fontname=\"Helvetica-Bold\"" : style_of(box->shape));
        if (is_frame) {
            write_boxes(drawing, box->first, indent + 2, out);
            fprintf(out, "%*s}\n", indent, "");
        }
    }
}

static bool is_within(const wt_drawing *drawing, uint32_t box, uint32_t frame) {
    while (box != WITS_NONE && box != frame) {
        box = drawing->boxes.items[box].frame;
    }
    return box == frame;
}

// A link stops at the edge of a frame, unless it comes from within.
static void write_stop(const wt_drawing *drawing, const char *attribute, uint32_t end,
                       uint32_t other_end, FILE *out) {
    if (drawing->boxes.items[end].first != WITS_NONE && !is_within(drawing, other_end, end)) {
        fprintf(out, ", %s=cluster_%u", attribute, (unsigned)end);
    }
}

void wt_drawing_write_dot(wt_drawing *drawing, FILE *out) {
    fprintf(out,
            "digraph brain {\n  compound=true; rankdir=%s;\n"
            "  node [shape=box, fontname=Helvetica, fontsize=11, height=0.3];\n"
            "  edge [fontname=Helvetica, fontsize=10];\n",
            drawing->is_tree ? "LR; ordering=out" : "TB");
    write_boxes(drawing, drawing->first, 2, out);
    for (uint32_t i = 0; i < drawing->links.count; i++) {
        wt_link *link = &drawing->links.items[i];
        fprintf(out, "  n%u -> n%u [", (unsigned)link->from, (unsigned)link->to);
        write_label(wt_buffer_text(&link->label), out);
        write_stop(drawing, "ltail", link->from, link->to, out);
        write_stop(drawing, "lhead", link->to, link->from, out);
        fputs(link->is_call ? ", style=dashed];\n" : "];\n", out);
    }
    fputs("}\n", out);
}
