// The chart's graph, and the places in its file that messages point to.
#include <stdio.h>

#include "engines/chart/compiler.h"

enum {
    LONGEST_LABEL = 120
};

bool wt_chart_next_word(const char **word, size_t *length) {
    *word += *length;
    while (wt_is_blank(**word)) {
        ++*word;
    }
    for (*length = 0; (*word)[*length] && !wt_is_blank((*word)[*length]);) {
        ++*length;
    }
    return *length > 0;
}

uint32_t wt_chart_add_node(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                           const char *name, const char *label, wits_span span) {
    wt_loader *loader = compiler->loader;
    if (!loader || wt_chart_exhausted(compiler)) {
        return compiler->outer_node;
    }
    char storage[LONGEST_LABEL];
    wt_buffer even = wt_buffer_in(storage, sizeof storage);
    for (size_t length = 0; !even.failed && wt_chart_next_word(&label, &length);) {
        wt_buffer_add(&even, " ", even.size > 0);
        wt_buffer_add(&even, label, length);
    }
    const wits_node *above = parent == WITS_NONE ? NULL : &loader->brain->nodes.items[parent];
    if (span.begin >= span.end && above && above->file == loader->file) {
        span = above->span;
    }
    return wt_add_node(loader, parent, kind, name, even.size ? wt_buffer_text(&even) : kind, span);
}

uint32_t wt_chart_add_hashed_node(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                                  const char *word, uint64_t hash, const char *label,
                                  wits_span span) {
    char name[LONGEST_LABEL];
    snprintf(name, sizeof name, "%.*s#%06x",
             (int)wt_utf8_whole_length(word, WT_MIN(strlen(word), 96)), word,
             (unsigned)(wt_scramble(hash) & 0xFFFFFF));
    return wt_chart_add_node(compiler, parent, kind, name, label, span);
}

void wt_chart_add_editable(wt_chart_compiler *compiler, uint32_t node, const char *name,
                           wt_chart_text text) {
    if (compiler->loader && text.text && text.span.begin < text.span.end) {
        wt_add_editable(compiler->loader, node, name, text.span);
    }
}

void wt_chart_set_role(wt_chart_compiler *compiler, uint32_t node, wits_role role) {
    if (compiler->loader) {
        wt_set_role(compiler->loader, node, role);
    }
}

void wt_chart_add_edge(wt_chart_compiler *compiler, uint32_t from, uint32_t to, const char *kind) {
    if (compiler->loader) {
        wt_add_edge(compiler->loader, from, to, kind);
    }
}

// Follows the text through the file, where "<" may be "&lt;". WITS_NONE if the two part ways.
static uint32_t find_offset(const wt_source *source, wt_chart_text text, size_t wanted) {
    uint32_t at = text.span.begin;
    if (text.span.end - at == strlen(text.text)) {
        return at + (uint32_t)wanted;
    }
    for (size_t i = 0; i < wanted; i++) {
        const char *raw = source->text + at;
        at += strncmp(raw, "<![CDATA[", 9) == 0 ? 9 : 0;
        raw = source->text + at;
        size_t entity = *raw == '&' ? strspn(raw + 1, "#abcdefgilmopqstuxABCDEF0123456789") : 0;
        if (at >= text.span.end) {
            return WITS_NONE;
        }
        if (entity && raw[entity + 1] == ';') {
            at += (uint32_t)entity + 2;
            while (wt_utf8_continues(text.text[i + 1])) {
                i++;
            }
        } else if (*raw == text.text[i] || (wt_is_blank(*raw) && wt_is_blank(text.text[i]))) {
            at++;
        } else {
            return WITS_NONE;
        }
    }
    return at;
}

wits_span wt_chart_span_of(const wt_chart_compiler *compiler, wt_chart_text text, const char *part,
                           size_t length) {
    size_t offset = (size_t)(part - text.text);
    uint32_t begin = find_offset(compiler->reporter->source, text, offset);
    uint32_t end = find_offset(compiler->reporter->source, text, offset + length);
    return end <= text.span.end ? (wits_span){begin, end} : text.span;
}

void wt_chart_complain(wt_chart_compiler *compiler, wits_span span, const char *code,
                       const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(compiler->reporter, compiler->model->is_strict ? WITS_ERROR : WITS_WARNING, span,
               code, format, args);
    va_end(args);
}

void wt_chart_offer_states(const wt_chart_compiler *compiler, wt_speller *speller) {
    for (uint32_t i = 1;
         wt_would_show(compiler->reporter, WITS_ERROR) && i < compiler->states.count; i++) {
        const char *id = compiler->states.items[i].written->id.text;
        if (id) {
            wt_speller_offer(speller, id);
        }
    }
}
