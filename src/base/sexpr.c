#include "base/sexpr.h"

#include "base/text.h"

typedef struct reader {
    wt_reporter *reporter;
    wt_region *region;
    wt_sexpr *open;  // The list being filled.
    wt_sexpr **link; // Where its next item goes.
    uint32_t depth;
} reader;

static wt_sexpr *append(reader *in, int kind, wits_span span) {
    wt_sexpr *item = WT_NEW(in->region, wt_sexpr, 1);
    if (item) {
        *item = (wt_sexpr){.kind = kind, .span = span, .parent = in->open};
        in->open->count++;
        *in->link = item;
        in->link = &item->next;
    }
    return item;
}

static bool open_list(reader *in, wits_span bracket) {
    if (++in->depth > WT_SEXPR_DEEPEST) {
        wt_error(in->reporter, bracket, "too-deep", "brackets are nested more than %d deep here",
                 WT_SEXPR_DEEPEST);
        return false;
    }
    wt_sexpr *list = append(in, WT_SEXPR_LIST, bracket);
    if (list) {
        in->open = list;
        in->link = &list->first;
    }
    return list != NULL;
}

static bool close_list(reader *in, wits_span bracket) {
    if (in->depth == 0) {
        wt_error(in->reporter, bracket, "extra-bracket",
                 "this ')' closes nothing: remove it, or look above for a '(' that is missing");
        return false;
    }
    in->depth--;
    in->open->span.end = bracket.end;
    in->link = &in->open->next;
    in->open = in->open->parent;
    return true;
}

// The indentation before `offset` if it starts its line, with tabs every four columns; else -1.
static int indentation(const wt_source *source, uint32_t offset) {
    uint32_t start = offset;
    while (start > 0 && (source->text[start - 1] == ' ' || source->text[start - 1] == '\t')) {
        start--;
    }
    if (start > 0 && source->text[start - 1] != '\n') {
        return -1;
    }
    int width = 0;
    for (; start < offset; start++) {
        width += source->text[start] == '\t' ? 4 - width % 4 : 1;
    }
    return width;
}

// The outermost bracket is always the one left open, wherever the slip was. The layout tells more:
// a list that starts a line has probably swallowed any item that is indented no further than it.
static const wt_sexpr *first_swallowed(const wt_source *source, const wt_sexpr *list,
                                       const wt_sexpr **swallower) {
    int own = list->parent && list->parent->parent ? indentation(source, list->span.begin) : -1;
    for (const wt_sexpr *item = list->first; item; item = item->next) {
        int indent = item->kind == WT_SEXPR_LIST ? indentation(source, item->span.begin) : -1;
        if (indent >= 0 && indent <= own) {
            *swallower = list;
            return item;
        }
        const wt_sexpr *found = first_swallowed(source, item, swallower);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static void report_unclosed(reader *in, const wt_sexpr *file) {
    const wt_source *source = in->reporter->source;
    const wt_sexpr *suspect = in->open;
    const wt_sexpr *swallowed = first_swallowed(source, file, &suspect);
    wits_span bracket = {suspect->span.begin, suspect->span.begin + 1};
    if (swallowed) {
        wt_error(in->reporter, bracket, "unclosed-bracket",
                 "a ')' is missing; by the indentation, this '(' should close before line %u",
                 wt_source_position(source, swallowed->span.begin).line);
    } else {
        wt_error(in->reporter, bracket, "unclosed-bracket",
                 "this '(' is never closed: the file ends with %u ')' missing", in->depth);
    }
}

const wt_sexpr *wt_sexpr_read(wt_reporter *reporter, const wt_sexpr_syntax *syntax,
                              wt_region *region) {
    const wt_source *source = reporter->source;
    wt_sexpr *file = WT_NEW(region, wt_sexpr, 1);
    if (!file) {
        return NULL;
    }
    file->span.end = source->length;
    reader in = {.reporter = reporter, .region = region, .open = file, .link = &file->first};
    bool ok = true;
    for (wits_span span = {0, 0}; ok && span.end < source->length;) {
        span = (wits_span){span.end, span.end + 1};
        char first = source->text[span.begin];
        if (first == '(') {
            ok = open_list(&in, span);
        } else if (first == ')') {
            ok = close_list(&in, span);
        } else if (strchr(syntax->comment_marks, first)) {
            span.end += (uint32_t)strcspn(source->text + span.end, "\n");
        } else if (!wt_is_blank(first)) {
            int kind = syntax->scan(reporter, &span);
            ok = kind == WT_SEXPR_IGNORE || (kind != WT_SEXPR_ERROR && append(&in, kind, span));
        }
    }
    if (ok && in.depth > 0) {
        report_unclosed(&in, file);
    }
    return ok && in.depth == 0 ? file : NULL;
}
