// Variables that are written only once. Most merely stand for "anything", and real programs are
// full of those, so a warning is kept for one that needs a value or looks like a slip of the pen.
#include "engines/bdi/lint.h"

enum {
    MOST_VARIABLES = 256
};

typedef struct census {
    wt_term first[MOST_VARIABLES]; // NULL for one without a name.
    uint8_t uses[MOST_VARIABLES];  // Up to 2.
    uint32_t count;
} census;

static const char *name_of(wt_term variable) {
    return wt_text_of(variable + 1);
}

// `.puts` reads "#{Name}".
static bool is_named_in_text(wt_term item, const char *name) {
    size_t length = strlen(name);
    for (wt_term at = item; at < wt_after(item); at = wt_descend(at)) {
        for (const char *hole = wt_is(at, WT_STRING) ? strstr(wt_text_of(at), "#{") : NULL; hole;
             hole = strstr(hole + 2, "#{")) {
            if (strncmp(hole + 2, name, length) == 0 && hole[2 + length] == '}') {
                return true;
            }
        }
    }
    return false;
}

static void take_census(wt_term item, census *found) {
    found->count = WT_MIN(wt_variable_count(item), MOST_VARIABLES);
    memset(found->first, 0, found->count * sizeof(wt_term));
    memset(found->uses, 0, found->count);
    for (wt_term at = item; at < wt_after(item); at = wt_descend(at)) {
        uint32_t number = wt_detail(at);
        if (wt_is(at, WT_VARIABLE) && wt_size(at) > 1 && number < found->count) {
            found->first[number] = found->uses[number] ? found->first[number] : at;
            found->uses[number] = found->uses[number] ? 2 : 1;
        }
    }
}

static bool is_singleton(const bdi_linted *linted, const census *found, uint32_t number) {
    wt_term variable = found->first[number];
    return found->uses[number] == 1 && name_of(variable)[0] != '_' &&
           bdi_role_in(linted, variable) != BDI_ROLE_QUOTED &&
           !is_named_in_text(linted->item.term, name_of(variable));
}

static bool needs_value(const bdi_linted *linted, wt_term variable) {
    bdi_role role = bdi_role_in(linted, variable);
    return role != BDI_ROLE_PATTERN && role != BDI_ROLE_FORMULA;
}

// Names such as X1 and X2, or OldX and OldY, are meant to differ.
static bool could_be_slip(const char *name, const char *other) {
    size_t length = strlen(name);
    size_t same = 0;
    while (name[same] && name[same] == other[same]) {
        same++;
    }
    bool differ_in_letters = same > 0 && (name[same] >= 'a' || other[same] >= 'a');
    return length > 1 && (wt_text_is_any_case(name, length, other) ||
                          (WT_MIN(length, strlen(other)) >= 4 && differ_in_letters));
}

// A slip that leaves two singletons is told of once: where the value is needed, or else at the
// second.
static const char *find_meant(const bdi_linted *linted, const census *found, uint32_t number) {
    const char *name = name_of(found->first[number]);
    bool needed = needs_value(linted, found->first[number]);
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < found->count; i++) {
        wt_term other = i == number ? NULL : found->first[i];
        bool told_there =
            other && found->uses[i] == 1 && (i > number || needs_value(linted, other));
        if (other && (needed || !told_there) && could_be_slip(name, name_of(other))) {
            wt_speller_offer(&speller, name_of(other));
        }
    }
    return speller.best;
}

// One note for each file shows the remedy without burying the warnings.
static void note_harmless(bdi_linter *linter, wt_term variable) {
    if (linter->noted != linter->at->item.source) {
        linter->noted = linter->at->item.source;
        wt_note(&linter->loader->reporter, bdi_span_in(linter->at, variable), "singleton-variable",
                "%s is used only once, so it matches anything; write _%s to show that this is "
                "meant (only the first such variable in a file is noted)",
                name_of(variable), name_of(variable));
    }
}

void wt_bdi_lint_variables(bdi_linter *linter) {
    const bdi_linted *linted = linter->at;
    census found;
    take_census(linted->item.term, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        if (!is_singleton(linted, &found, i)) {
            continue;
        }
        wt_term variable = found.first[i];
        const char *meant = find_meant(linted, &found, i);
        if (meant) {
            wt_bdi_lint_warn(linter, variable, "singleton-variable",
                             "%s is used only once; did you mean '%s'?", name_of(variable), meant);
        } else if (needs_value(linted, variable)) {
            wt_bdi_lint_warn(linter, variable, "singleton-variable",
                             "%s is used only once, so it has no value here; give it one earlier, "
                             "or start it in lower case if it is a name",
                             name_of(variable));
        } else {
            note_harmless(linter, variable);
        }
    }
}
