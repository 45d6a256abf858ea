// Tells classic POSH from yaPOSH. Many small plans are both, and then they are yaPOSH.
#include "engines/posh/plan.h"

typedef struct trial {
    bool parsed;
    bool connected;
    uint32_t errors;
    wits_span first_error;
    char first_message[WT_LONGEST_MESSAGE];
} trial;

static void keep_first_error(void *context, const wits_diagnostic *diagnostic) {
    trial *result = context;
    if (diagnostic->severity == WITS_ERROR && result->errors++ == 0) {
        result->first_error = diagnostic->span;
        memcpy(result->first_message, diagnostic->message, strlen(diagnostic->message) + 1);
    }
}

static void try_dialect(wt_loader *loader, posh_dialect dialect, trial *result) {
    *result = (trial){0};
    wt_reporter reporter = {.log = {keep_first_error, result}, .source = loader->reporter.source};
    wt_region region = wt_region_make(loader->region->allocator);
    posh_plan plan;
    wt_posh_parse(&plan, dialect, &reporter, &region, &region);
    result->parsed = !reporter.errors && !region.failed;
    if (result->parsed) {
        wt_posh_connect(&plan, &reporter, &region);
        result->connected = !reporter.errors;
    }
    loader->out_of_memory |= region.failed;
    wt_region_free(&region);
}

// Classic drops what it cannot read, so it would take a broken yaPOSH plan with only warnings.
static bool has_yaposh_marks(const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == ';' || *at == '#' || *at == '"') {
            at += strcspn(at + 1, *at == '"' ? "\"" : "\n") + 1;
            if (!*at) {
                break;
            }
        } else if ((*at == '$' || *at == '.') && wt_is_letter(at[1])) {
            bool in_number =
                *at == '.' && at > text && wt_is_digit(at[-1]) && wt_lower(at[1]) == 'e';
            if (!in_number) {
                return true;
            }
        }
    }
    return false;
}

bool wt_posh_is_classic(wt_loader *loader) {
    if (has_yaposh_marks(loader->reporter.source->text)) {
        return false;
    }
    trial yaposh;
    trial classic;
    try_dialect(loader, POSH_YAPOSH, &yaposh);
    if (yaposh.connected) {
        return false;
    }
    try_dialect(loader, POSH_CLASSIC, &classic);
    if (!classic.connected) {
        // It is wrong either way, so the user hears from the dialect that it is closer to.
        return classic.errors != yaposh.errors
                   ? classic.errors < yaposh.errors
                   : classic.first_error.begin > yaposh.first_error.begin;
    }
    bool easy_to_miss = yaposh.parsed || yaposh.errors == 1;
    if (easy_to_miss && (yaposh.parsed || loader->def.lint)) {
        (yaposh.parsed ? wt_warning : wt_note)(
            &loader->reporter, yaposh.first_error, "read-as-classic",
            "this plan runs as classic POSH, because as yaPOSH it is wrong: %s",
            yaposh.first_message);
    }
    return true;
}
