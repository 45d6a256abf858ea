// Tells classic POSH from yaPOSH. Many small plans are both, and then they are yaPOSH.
#include "engines/posh/plan.h"

typedef struct trial {
    bool parsed;
    uint32_t errors;
    uint32_t warnings;
    wt_first_error first;
} trial;

static void try_dialect(wt_loader *loader, const wt_source *source, posh_dialect dialect,
                        trial *result) {
    wt_reporter reporter = wt_trial_reporter(source, &result->first);
    wt_region region = wt_region_make(loader->region->allocator);
    posh_plan plan;
    wt_posh_parse(&plan, dialect, &reporter, &region, &region);
    result->parsed = !reporter.errors && !region.failed;
    if (result->parsed) {
        wt_posh_connect(&plan, &reporter, &region);
    }
    result->errors = reporter.errors;
    result->warnings = reporter.warnings;
    loader->out_of_memory |= region.failed;
    wt_region_free(&region);
}

// Past the comment or string that starts at `at`; or `at` if none does.
static const char *skip_prose(const char *at) {
    if (*at == '"') {
        const char *end = at + 1 + strcspn(at + 1, "\"");
        return *end ? end + 1 : end;
    }
    return *at == ';' || *at == '#' ? at + strcspn(at, "\n") : at;
}

// Classic drops what it cannot read, so it would take a broken yaPOSH plan with only warnings.
static bool has_yaposh_marks(const char *text) {
    for (const char *at = text; *at; at = WT_MAX(skip_prose(at), at + 1)) {
        bool in_number = *at == '.' && at > text && wt_is_digit(at[-1]) && wt_lower(at[1]) == 'e';
        if ((*at == '$' || *at == '.') && wt_is_letter(at[1]) && !in_number) {
            return true;
        }
    }
    return false;
}

// The source with ';' for each '#' that starts a comment. Its text is NULL if memory ran out.
static wt_source with_yaposh_comments(wt_loader *loader) {
    wt_source source = *loader->reporter.source;
    char *text = wt_region_text(&loader->scratch, source.text, source.length);
    for (const char *at = text; at && *at; at = WT_MAX(skip_prose(at), at + 1)) {
        text[at - text] = (char)(*at == '#' ? ';' : *at);
    }
    source.text = text;
    return source;
}

// It is wrong either way, so the user hears from the dialect that it is closer to. The style of
// its comments only breaks a tie, since it is an easy habit to bring to either.
static bool is_closer_to_classic(wt_loader *loader, const trial *classic, const trial *as_written) {
    wt_source source = with_yaposh_comments(loader);
    if (!source.text) {
        return false;
    }
    trial yaposh;
    try_dialect(loader, &source, POSH_YAPOSH, &yaposh);
    if (classic->errors != yaposh.errors) {
        return classic->errors < yaposh.errors;
    }
    if (classic->first.span.begin != yaposh.first.span.begin) {
        return classic->first.span.begin > yaposh.first.span.begin;
    }
    return as_written->first.span.begin != yaposh.first.span.begin;
}

bool wt_posh_is_classic(wt_loader *loader) {
    const wt_source *source = loader->reporter.source;
    if (has_yaposh_marks(source->text)) {
        return false;
    }
    trial yaposh;
    try_dialect(loader, source, POSH_YAPOSH, &yaposh);
    if (!yaposh.errors) {
        return false;
    }
    trial classic;
    try_dialect(loader, source, POSH_CLASSIC, &classic);
    if (classic.errors) {
        return is_closer_to_classic(loader, &classic, &yaposh);
    }
    // One slip may be all that kept it from being yaPOSH, and the two run very differently.
    bool is_suspect = yaposh.parsed || (yaposh.errors == 1 && classic.warnings);
    if (is_suspect || (yaposh.errors == 1 && loader->def.lint)) {
        (is_suspect ? wt_warning
                    : wt_note)(&loader->reporter, yaposh.first.span, "read-as-classic",
                               "this plan runs as classic POSH, because as yaPOSH it is wrong: %s",
                               yaposh.first.message);
    }
    return true;
}
