// Choosing a reader, and questions about what it read.
#include "diagram/diagram.h"

#include "base/text.h"
#include "diagram/draft.h"

static wt_notation notation_of(const wt_source *source) {
    const char *extension = wt_path_extension(source->path);
    size_t length = strlen(extension);
    const char *start = wt_excerpt_trim(wt_excerpt_of(source, (wits_span){0, source->length})).text;
    if (wt_text_is_any_case(extension, length, ".xmi") || *start == '<') {
        return WT_XMI;
    }
    if (strstr(start, "@startuml")) {
        return WT_PLANTUML;
    }
    return wt_text_is_any_case(extension, length, ".mmd") ||
                   wt_text_is_any_case(extension, length, ".mermaid") ||
                   strstr(start, "stateDiagram")
               ? WT_MERMAID
               : WT_PLANTUML;
}

// Text that was pasted from a page has no-break and wide blanks, which would pass for letters.
// Each becomes as many plain ones as it has bytes, so that offsets stay the same.
static const wt_source *with_plain_blanks(const wt_source *source, wt_region *region) {
    static const char *const blanks[] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80"};
    wt_source *plain = wt_region_copy(region, source, 1, sizeof *source);
    char *text = wt_region_text(region, source->text, source->length);
    if (!plain || !text) {
        return source;
    }
    plain->text = text;
    for (bool in_string = false; *text; text++) {
        in_string = *text != '\n' && in_string != (*text == '"');
        for (size_t i = 0; (*text & 0x80) && !in_string && i < WT_COUNT(blanks); i++) {
            if (strncmp(text, blanks[i], strlen(blanks[i])) == 0) {
                memset(text, ' ', strlen(blanks[i]));
            }
        }
    }
    return plain;
}

const wt_diagram *wt_diagram_read(wt_reporter *reporter, wt_region *region) {
    wt_draft draft = wt_draft_make(reporter, region, notation_of(reporter->source));
    if (draft.notation == WT_XMI) {
        wt_read_xmi(&draft);
    } else if (draft.notation == WT_MERMAID) {
        draft.source = with_plain_blanks(reporter->source, region);
        wt_read_mermaid(&draft);
    } else {
        draft.source = with_plain_blanks(reporter->source, region);
        wt_read_plantuml(&draft);
    }
    return wt_draft_finish(&draft);
}

static bool has_rule(wt_excerpt text) {
    // The rules engine is the one that can explain a rule without its first bracket.
    if (wt_excerpt_has_at(text, 0, "=> (")) {
        return true;
    }
    for (const char *at = text.text; at && (at = strchr(at, '('));) {
        at += 1 + strspn(at + 1, " \t\n");
        if (strncmp(at, "=>", 2) == 0 || strncmp(at, "upload-cmd", strlen("upload-cmd")) == 0) {
            return true;
        }
    }
    return false;
}

static bool marks_show_rules(const wt_mark *marks) {
    static const char *const stereotypes[] = {"network", "rule", "sr", "threshold"};
    for (const wt_mark *mark = marks; mark; mark = mark->next) {
        bool shows = has_rule(mark->value);
        for (size_t i = 0; i < WT_COUNT(stereotypes); i++) {
            shows |= wt_excerpt_is(mark->name, stereotypes[i]);
        }
        if (shows) {
            return true;
        }
    }
    return false;
}

bool wt_diagram_holds_rules(const wt_diagram *diagram) {
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        const wt_vertex *vertex = diagram->vertices[i];
        if (has_rule(vertex->body) || has_rule(vertex->name) || has_rule(vertex->title) ||
            marks_show_rules(vertex->marks)) {
            return true;
        }
    }
    return false;
}

bool wt_file_holds_rules(wt_reporter *reporter, wt_region *scratch) {
    const wt_diagram *diagram = wt_diagram_read(reporter, scratch);
    return diagram && wt_diagram_holds_rules(diagram);
}

const wt_vertex *wt_diagram_main_chart(const wt_diagram *diagram) {
    const wt_vertex *chart = diagram->charts;
    while (chart && (!chart->first || chart->is_submachine)) {
        chart = chart->next;
    }
    return chart ? chart : diagram->charts;
}

const wt_vertex *wt_vertex_following(const wt_vertex *at, const wt_vertex *top) {
    if (at->first) {
        return at->first;
    }
    while (at != top && !at->next) {
        at = at->parent;
    }
    return at == top ? NULL : at->next;
}

bool wt_vertex_is_within(const wt_vertex *vertex, const wt_vertex *outer) {
    while (vertex && vertex != outer) {
        vertex = vertex->parent;
    }
    return vertex != NULL;
}

bool wt_vertex_has_child(const wt_vertex *vertex, wt_vertex_kind kind) {
    const wt_vertex *child = vertex->first;
    while (child && child->kind != kind) {
        child = child->next;
    }
    return child != NULL;
}

const char *wt_vertex_kind_name(wt_vertex_kind kind) {
    static const char *const names[] = {"chart",   "state",        "region", "initial",
                                        "final",   "choice",       "fork",   "join",
                                        "history", "deep history", "other"};
    return names[kind];
}

const wt_mark *wt_find_mark(const wt_mark *marks, const char *name) {
    while (marks && !wt_excerpt_is(marks->name, name)) {
        marks = marks->next;
    }
    return marks;
}
