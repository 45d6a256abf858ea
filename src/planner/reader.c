// PDDL's tokens, and the frame that domains and problems share.
#include "planner/reader.h"

#include "base/number.h"
#include "base/text.h"

static bool continues_word(char c) {
    return (unsigned char)c > ' ' && c != 0x7F && c != '(' && c != ')' && c != ';' && c != '?';
}

bool wt_pddl_is_name(const char *text) {
    size_t length = 0;
    while (text && continues_word(text[length])) {
        length++;
    }
    return length > 0 && length <= WT_LONGEST_PDDL_NAME && !text[length] && text[0] != ':' &&
           text[0] != '-';
}

// Habits from other languages, and what slides and word processors leave in pasted text. Each would
// otherwise become part of a name, and be reported far from its cause.
static bool check_word(wt_reporter *reporter, wits_span word) {
    static const char *const slips[][2] = {
        {",", "PDDL has no commas; a blank is enough"},
        {"//", "a comment starts with ';'"},
        {"\xC2\xA0", "this is a no-break space; type a plain one"},
        {"\xE2\x80\x93", "this is a long dash; type a plain '-'"},
        {"\xE2\x80\x94", "this is a long dash; type a plain '-'"}};
    for (uint32_t at = word.begin; at < word.end; at++) {
        const char *text = reporter->source->text + at;
        // Punctuation may stand inside a name, as a game's "tile3,4" has it.
        bool suspect = at == word.begin || at + 1 == word.end || (unsigned char)*text >= 0x80;
        for (size_t i = 0; suspect && i < WT_COUNT(slips); i++) {
            const char *slip = slips[i][0];
            if (*text == *slip && strncmp(text, slip, strlen(slip)) == 0) {
                wt_error(reporter, (wits_span){at, at + (uint32_t)strlen(slip)}, "bad-character",
                         "%s", slips[i][1]);
                return false;
            }
        }
    }
    return true;
}

static int scan(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    char first = text[span->begin];
    if (first == '-' && !wt_is_digit(text[span->end]) && text[span->end] != '.') {
        return WT_PDDL_DASH;
    }
    if (first != '?' && !continues_word(first)) {
        wt_error(reporter, *span, "bad-character", "a control character cannot be part of PDDL");
        return WT_SEXPR_ERROR;
    }
    while (continues_word(text[span->end])) {
        span->end++;
    }
    if (span->end - span->begin > WT_LONGEST_PDDL_NAME) {
        wt_error(reporter, *span, "name-too-long", "a name can take at most %d bytes",
                 WT_LONGEST_PDDL_NAME);
        return WT_SEXPR_ERROR;
    }
    if (!check_word(reporter, *span)) {
        return WT_SEXPR_ERROR;
    }
    return first == '?' ? WT_PDDL_VARIABLE : first == ':' ? WT_PDDL_KEYWORD : WT_PDDL_NAME;
}

wt_sexpr_syntax wt_pddl_syntax(void) {
    return (wt_sexpr_syntax){";", scan, NULL, NULL};
}

bool wt_pddl_is(const wt_pddl_reader *in, const wt_sexpr *item, const char *word) {
    return item && item->kind != WT_SEXPR_LIST && in->lower[item->span.begin] == word[0] &&
           wt_text_is(in->lower + item->span.begin, item->span.end - item->span.begin, word);
}

bool wt_pddl_starts(const wt_pddl_reader *in, const wt_sexpr *item, const char *word) {
    return item && wt_pddl_is(in, item->first, word);
}

// With brackets that do not match, the first keyword at a wrong depth lies just after the slip.
static void find_misplaced(const wt_pddl_reader *in, wt_reporter *reporter, const wt_sexpr *list,
                           uint32_t depth) {
    bool action = depth == 2 && wt_pddl_starts(in, list, ":action");
    bool requirements = depth == 2 && wt_pddl_starts(in, list, ":requirements");
    const wt_sexpr *before = NULL;
    for (const wt_sexpr *item = list->first; item; before = item, item = item->next) {
        bool keyword = item->kind == WT_PDDL_KEYWORD;
        bool section = item->first && item->first->kind == WT_PDDL_KEYWORD;
        if (keyword && !(depth == 2 && (!before || action || requirements))) {
            wt_error(reporter, item->span, "syntax", "'%.*s' lies %s", WT_PDDL_QUOTE(in, item),
                     depth < 2 ? "outside its part" : "inside the part before it");
        } else if (!section && !keyword && before && !before->kind &&
                   (action || (depth == 1 && wt_pddl_starts(in, list, "define")))) {
            wt_error(reporter, item->span, "syntax", "this lies outside the part before it");
        } else if (wt_pddl_starts(in, list, "not") && before && before != list->first) {
            wt_error(reporter, item->span, "syntax", "this lies inside the 'not' before it");
        } else if (item->kind == WT_SEXPR_LIST && depth > 2 && before &&
                   before->kind == WT_PDDL_VARIABLE) {
            wt_error(reporter, item->span, "syntax", "this lies inside the fact before it");
        } else if (item->kind == WT_SEXPR_LIST) {
            find_misplaced(in, reporter, item, depth + 1);
        }
    }
}

static void check_brackets(void *context, wt_reporter *reporter, const wt_sexpr *file) {
    find_misplaced(context, reporter, file, 0);
}

wits_status wt_pddl_open(wt_pddl_reader *in, wits_runtime *runtime, const wits_pddl_def *def,
                         wt_region *region, wt_source *source, const wt_sexpr **file) {
    *in = (wt_pddl_reader){.region = region, .scratch = wt_region_make(&runtime->allocator)};
    *file = NULL;
    wits_pddl_def chosen = wits_pddl_defaults();
    if (!wt_read_def(&chosen, sizeof chosen, def) || !(chosen.path || chosen.text)) {
        return WITS_ERROR_ARGUMENT;
    }
    in->lint = chosen.lint;
    in->reporter = (wt_reporter){.log = wt_log_or(chosen.log, runtime->log), .source = source};
    wits_status status =
        chosen.text
            ? wt_source_decode(source, region, chosen.path ? chosen.path : "<text>", chosen.text,
                               chosen.length ? chosen.length : strlen(chosen.text),
                               in->reporter.log)
            : wt_source_read(source, region, &runtime->files, chosen.path, in->reporter.log);
    if (status != WITS_OK) {
        return status;
    }
    in->lower = wt_pddl_lower(&in->scratch, source->text, source->length);
    if (!in->lower) {
        return WITS_ERROR_MEMORY;
    }
    wt_sexpr_syntax syntax = wt_pddl_syntax();
    syntax.check = check_brackets;
    syntax.context = in;
    *file = wt_sexpr_read(&in->reporter, &syntax, &in->scratch);
    return WITS_OK;
}

wits_status wt_pddl_close(wt_pddl_reader *in, wits_status status) {
    if (status == WITS_OK && (in->failed || in->scratch.failed || in->region->failed)) {
        status = WITS_ERROR_MEMORY;
    }
    WT_FREE_ARRAY(in->scratch.allocator, &in->names);
    WT_FREE_ARRAY(in->scratch.allocator, &in->types);
    WT_FREE_ARRAY(in->scratch.allocator, &in->scope);
    wt_region_free(&in->scratch);
    return status == WITS_OK && in->reporter.errors ? WITS_ERROR_INPUT : status;
}

const char *wt_pddl_copy(wt_pddl_reader *in, const wt_sexpr *item) {
    return wt_region_text(in->region, in->lower + item->span.begin,
                          item->span.end - item->span.begin);
}

uint32_t wt_pddl_lookup(const wt_pddl_reader *in, const wt_names *names, const wt_sexpr *item) {
    return wt_names_find(names, in->lower + item->span.begin, item->span.end - item->span.begin);
}

bool wt_pddl_number(const wt_pddl_reader *in, const wt_sexpr *item, double *number) {
    size_t length = item->span.end - item->span.begin;
    return item->kind == WT_PDDL_NAME &&
           wt_parse_number(in->lower + item->span.begin, length, number) == length;
}

void wt_pddl_expected(wt_pddl_reader *in, const wt_sexpr *list, const wt_sexpr *item,
                      const char *what) {
    if (!item) {
        wits_span end = {list->span.end - (list->span.end > 0), list->span.end};
        wt_error(&in->reporter, end, "syntax", "something is missing here: expected %s", what);
    } else if (item->kind == WT_SEXPR_LIST) {
        wt_error(&in->reporter, item->span, "syntax", "expected %s here", what);
    } else {
        wt_error(&in->reporter, item->span, "syntax", "expected %s here, not '%.*s'", what,
                 WT_PDDL_QUOTE(in, item));
    }
}

void wt_pddl_unsupported(wt_pddl_reader *in, const wt_sexpr *item, const char *what) {
    const wt_sexpr *word = item->first ? item->first : item;
    wt_error(&in->reporter, word->span, "not-supported", "'%.*s' is not supported: Wits has no %s",
             WT_PDDL_QUOTE(in, word), what);
}

// Reports a word that is not in `known`, which ends in NULL.
static void check_keyword(wt_pddl_reader *in, const wt_sexpr *word, const char *const *known,
                          bool section) {
    wt_speller speller =
        wt_speller_make(in->lower + word->span.begin, word->span.end - word->span.begin);
    for (const char *const *each = known; *each; each++) {
        if (wt_pddl_is(in, word, *each)) {
            return;
        }
    }
    for (; *known; known++) {
        wt_speller_offer(&speller, *known);
    }
    if (section) {
        wt_error(&in->reporter, word->span, "unknown-section",
                 "this kind of file has no section '%.*s'%s", WT_PDDL_QUOTE(in, word),
                 wt_speller_hint(&speller));
    } else {
        wt_warning(&in->reporter, word->span, "unknown-requirement", "unknown requirement '%.*s'%s",
                   WT_PDDL_QUOTE(in, word), wt_speller_hint(&speller));
    }
}

// A requirement changes nothing: a construct is taken or refused where it is used.
static void check_requirements(wt_pddl_reader *in, const wt_sexpr *section) {
    // clang-format off
    static const char *const known[] = {
        ":strips", ":typing", ":equality", ":adl", ":negative-preconditions",
        ":disjunctive-preconditions", ":existential-preconditions", ":universal-preconditions",
        ":quantified-preconditions", ":conditional-effects", ":derived-predicates",
        ":action-costs", ":domain-axioms", ":fluents", ":numeric-fluents", ":object-fluents",
        ":durative-actions", ":duration-inequalities", ":continuous-effects",
        ":timed-initial-literals", ":preferences", ":constraints", NULL};
    // clang-format on
    for (const wt_sexpr *item = section->first->next; item; item = item->next) {
        check_keyword(in, item, known, false);
    }
}

static void check_section(wt_pddl_reader *in, const wt_sexpr *section, const char *const *known) {
    static const char *const later[][2] = {
        {":durative-action", "durative actions; write an :action, with its duration as its cost"},
        {":process", "processes"},
        {":event", "events"},
        {":constraints", "trajectory constraints"},
        {":axiom", "axioms of the old kind; write (:derived ...)"},
        {":task", "hierarchical tasks"},
        {":method", "hierarchical tasks"}};
    if (!section->first || section->first->kind != WT_PDDL_KEYWORD) {
        wt_pddl_expected(in, NULL, section, "a section, in brackets and starting with ':'");
        return;
    }
    if (wt_pddl_starts(in, section, ":requirements")) {
        check_requirements(in, section);
        return;
    }
    for (size_t i = 0; i < WT_COUNT(later); i++) {
        if (wt_pddl_starts(in, section, later[i][0])) {
            wt_pddl_unsupported(in, section, later[i][1]);
            return;
        }
    }
    check_keyword(in, section->first, known, true);
}

const wt_sexpr *wt_pddl_definition(wt_pddl_reader *in, const wt_sexpr *file, const char *kind,
                                   const char *const *sections) {
    bool domain = strcmp(kind, "domain") == 0;
    const wt_sexpr *define = file->first;
    if (wt_pddl_starts(in, define, "in-package")) {
        define = define->next;
    }
    if (!wt_pddl_starts(in, define, "define")) {
        wt_pddl_expected(in, file, define && define->first ? define->first : define,
                         domain ? "(define (domain NAME) ...)" : "(define (problem NAME) ...)");
        return NULL;
    }
    const wt_sexpr *title = define->first->next;
    if (wt_pddl_starts(in, title, domain ? "problem" : "domain")) {
        wt_error(&in->reporter, title->span, "wrong-file",
                 "this file holds a %s, where a %s is needed; the domain comes first",
                 domain ? "problem" : "domain", kind);
        return NULL;
    }
    if (!wt_pddl_starts(in, title, kind) || title->count != 2 ||
        title->first->next->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, define, title, domain ? "(domain NAME)" : "(problem NAME)");
        return NULL;
    }
    for (const wt_sexpr *section = title->next; section; section = section->next) {
        check_section(in, section, sections);
    }
    if (define->next) {
        wt_error(&in->reporter, define->next->span, "syntax",
                 "this lies after the end of the %s; is there a ')' too early?", kind);
    }
    return in->reporter.errors ? NULL : title->first->next;
}

const wt_sexpr *wt_pddl_section(const wt_pddl_reader *in, const wt_sexpr *item,
                                const char *keyword) {
    do {
        item = item->next;
    } while (item && !wt_pddl_starts(in, item, keyword));
    return in->failed || in->region->failed ? NULL : item;
}
