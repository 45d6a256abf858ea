#include "base/sexpr.h"

#include "base/text.h"

typedef struct reader {
    wt_reporter *reporter;
    wt_region *region;
    wt_sexpr *open;  // The list being filled.
    wt_sexpr **link; // Where its next item goes.
    uint32_t depth;
    uint32_t end;         // Of the last token or bracket.
    uint32_t extra_count; // Of ')' that closed nothing.
    wits_span first_extra;
} reader;

static wt_sexpr *append(reader *in, int kind, wits_span span) {
    wt_sexpr *item = WT_NEW(in->region, wt_sexpr, 1);
    if (item) {
        *item = (wt_sexpr){.kind = kind, .span = span, .parent = in->open};
        in->open->count++;
        *in->link = item;
        in->link = &item->next;
        in->end = span.end;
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

static void close_list(reader *in, wits_span bracket) {
    if (in->depth == 0) {
        in->first_extra = in->extra_count++ ? in->first_extra : bracket;
        return;
    }
    in->depth--;
    in->end = in->open->span.end = bracket.end;
    in->link = &in->open->next;
    in->open = in->open->parent;
}

// An objection at the very end of the text is only to where the open lists were cut off.
static bool find_slip(reader *in, const wt_sexpr_syntax *syntax, wt_first_error *slip) {
    const wt_source *source = in->reporter->source;
    wt_sexpr *file = in->open;
    for (; file->parent; file = file->parent) {
        file->span.end = source->length;
    }
    wt_reporter trial = wt_trial_reporter(source, slip);
    if (syntax->check && file->first) {
        syntax->check(syntax->context, &trial, file);
    }
    return slip->found && (in->depth == 0 || slip->span.end < source->length);
}

static void report_mismatch(reader *in, const wt_sexpr_syntax *syntax) {
    bool extra = in->extra_count > 0;
    const char *code = extra ? "extra-bracket" : "unclosed-bracket";
    wt_first_error slip;
    if (find_slip(in, syntax, &slip)) {
        wt_error(in->reporter, slip.span, code, "%s, probably here or just before: %s",
                 extra ? "there is a ')' too many or a '(' too few" : "a ')' is missing",
                 slip.message);
    } else if (extra) {
        wt_error(in->reporter, in->first_extra, code,
                 "this ')' closes nothing: remove it, or look above for a '(' that is missing");
    } else {
        wt_error(in->reporter, (wits_span){in->end - 1, in->end}, code,
                 "the file ends here with %u ')' missing; a '(' on line %u is still open",
                 (unsigned)in->depth,
                 (unsigned)wt_source_position(in->reporter->source, in->open->span.begin).line);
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
            close_list(&in, span);
        } else if (strchr(syntax->comment_marks, first)) {
            span.end += (uint32_t)strcspn(source->text + span.end, "\n");
        } else if (!wt_is_blank(first)) {
            int kind = syntax->scan(reporter, &span);
            ok = kind == WT_SEXPR_IGNORE || (kind != WT_SEXPR_ERROR && append(&in, kind, span));
        }
    }
    bool matched = in.depth == 0 && in.extra_count == 0;
    if (ok && !matched) {
        report_mismatch(&in, syntax);
    }
    return ok && matched ? file : NULL;
}
