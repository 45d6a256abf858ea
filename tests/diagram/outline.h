// A diagram in one line of text, to compare with what a test expects.
#ifndef TEST_OUTLINE_H
#define TEST_OUTLINE_H

#include "diagram/diagram.h"
#include "text_file.h"

static inline void outline_marks(wt_buffer *out, const wt_mark *mark) {
    for (; mark; mark = mark->next) {
        wt_buffer_printf(out, "<%s%s%s>", mark->name.text, mark->value.text ? "=" : "",
                         mark->value.text ? mark->value.text : "");
    }
}

static inline void outline_label(wt_buffer *out, const wt_label *label) {
    if (label->trigger.text || label->guard.text || label->effect.text) {
        wt_buffer_printf(out, "(%s|%s|%s)", label->trigger.text ? label->trigger.text : "",
                         label->guard.text ? label->guard.text : "",
                         label->effect.text ? label->effect.text : "");
    }
    outline_marks(out, label->marks);
}

static inline void outline_vertices(wt_buffer *out, const wt_vertex *vertex) {
    for (; vertex; vertex = vertex->next) {
        wt_buffer_add_string(out, vertex->id);
        if (vertex->name.text && vertex->kind > WT_VERTEX_STATE) {
            wt_buffer_printf(out, ":%s", wt_vertex_kind_name(vertex->kind));
        }
        if (vertex->submachine) {
            wt_buffer_printf(out, "=%s", vertex->submachine->id);
        }
        outline_marks(out, vertex->marks);
        for (const wt_label *line = vertex->lines; line; line = line->next) {
            outline_label(out, line);
        }
        if (vertex->first) {
            wt_buffer_add_string(out, "{");
            outline_vertices(out, vertex->first);
            wt_buffer_add_string(out, "}");
        }
        wt_buffer_add_string(out, vertex->next ? " " : "");
    }
}

// The caller frees the file's region.
static inline const wt_diagram *read_diagram(text_file *file, test_host *host, const char *path,
                                             const char *text) {
    assert_ok(open_text(file, host, path, text));
    const wt_diagram *diagram = wt_diagram_read(&file->reporter, &file->region);
    assert_string_equal(host->log, "");
    assert_non_null(diagram);
    return diagram;
}

static inline void expect_outline(test_host *host, const char *path, const char *text,
                                  const char *expected) {
    text_file file;
    const wt_diagram *diagram = read_diagram(&file, host, path, text);
    char storage[2048];
    wt_buffer out = wt_buffer_in(storage, sizeof storage);
    outline_vertices(&out, diagram->charts);
    for (uint32_t i = 0; i < diagram->arrow_count; i++) {
        wt_buffer_printf(&out, " %s>%s", diagram->arrows[i]->from->id, diagram->arrows[i]->to->id);
        outline_label(&out, &diagram->arrows[i]->label);
    }
    wt_region_free(&file.region);
    assert_string_equal(wt_buffer_text(&out), expected);
}

static inline void expect_codes(test_host *host, const char *path, const char *text,
                                const char *codes) {
    text_file file;
    assert_ok(open_text(&file, host, path, text));
    bool read = wt_diagram_read(&file.reporter, &file.region) != NULL;
    wt_region_free(&file.region);
    assert_string_equal(host->codes, codes);
    assert_int_equal(read, file.reporter.errors == 0);
}

typedef struct reading {
    test_host *host;
    const char *path;
    const char *text;
} reading;

static inline wits_status try_reading(void *context) {
    const reading *what = context;
    text_file file;
    wits_status status = open_text(&file, what->host, what->path, what->text);
    if (status == WITS_OK && !wt_diagram_read(&file.reporter, &file.region)) {
        status = file.region.failed ? WITS_ERROR_MEMORY : WITS_ERROR_INPUT;
    }
    wt_region_free(&file.region);
    return status;
}

#endif
