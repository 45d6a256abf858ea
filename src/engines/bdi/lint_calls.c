// Actions and functions that do not exist, or are given the wrong number of arguments.
#include "engines/bdi/builtins.h"
#include "engines/bdi/lint.h"

typedef struct arity_range {
    uint32_t least;
    uint32_t most; // BDI_ANY_COUNT for no limit.
} arity_range;

static bool allows(arity_range range, uint32_t count) {
    return count >= range.least && (count <= range.most || range.most == BDI_ANY_COUNT);
}

static void check_arity(bdi_linter *linter, wt_term call, arity_range range) {
    uint32_t count = wt_arity(call);
    if (allows(range, count)) {
        return;
    }
    bool few = count < range.least;
    uint32_t bound = few ? range.least : range.most;
    wt_bdi_lint_warn(linter, call, "wrong-arity", "%s takes %s%u argument%s, not %u; %s %u",
                     bdi_name_of(call),
                     range.least == range.most ? ""
                     : few                     ? "at least "
                                               : "at most ",
                     (unsigned)bound, bound == 1 ? "" : "s", (unsigned)count,
                     few ? "add" : "leave out", (unsigned)(few ? bound - count : count - bound));
}

static bool find_standard_action(const char *name, arity_range *range) {
    const bdi_builtin *builtin = wt_bdi_builtin_named(name);
    *range = builtin ? (arity_range){builtin->least, builtin->most} : *range;
    return builtin != NULL;
}

static bool find_standard_function(const char *name, arity_range *range) {
    for (const bdi_function *function = wt_bdi_functions; function->name; function++) {
        if (strcmp(function->name, name) == 0) {
            *range = (arity_range){function->least, function->most};
            return true;
        }
    }
    return false;
}

// A name may be registered with several arities, so the one that fits comes first.
static bool find_registered_function(const bdi_linter *linter, wt_term call, arity_range *range) {
    const bdi_rule_functions *known = &linter->program->functions;
    bool found = false;
    for (uint32_t i = 0; i < known->count && !(found && allows(*range, wt_arity(call))); i++) {
        if (strcmp(known->items[i].name, bdi_name_of(call)) == 0) {
            *range = (arity_range){known->items[i].arity, known->items[i].arity};
            found = true;
        }
    }
    return found;
}

static bool find_host_word(const bdi_linter *linter, bool action, const char *name,
                           arity_range *range) {
    const bdi_word *found = wt_bdi_find_word(linter->program, action, name);
    if (!found) {
        return false;
    }
    const wits_word *word = &found->primitive->word;
    *range = (arity_range){word->parameter_count,
                           word->variadic ? BDI_ANY_COUNT : word->parameter_count};
    while (range->least > 0 && word->parameters[range->least - 1].optional) {
        range->least--;
    }
    return true;
}

// Without a vocabulary, a name such as `jia.direction` is taken to be the host's.
static void report_unknown_action(bdi_linter *linter, wt_term call) {
    const char *name = bdi_name_of(call);
    bool checked = linter->loader->def.vocabulary != NULL;
    if ((!checked && name[0] != '.') || !wt_bdi_is_first_report(linter, name)) {
        return;
    }
    wt_speller speller = wt_speller_make(name, strlen(name));
    wt_bdi_suggest_builtins(&speller);
    wt_bdi_suggest_words(linter->program, &linter->loader->scratch, &speller);
    wt_bdi_lint_warn(linter, call, "unknown-internal-action",
                     "there is no %sinternal action called %s%s", checked ? "" : "standard ", name,
                     speller.best ? wt_speller_hint(&speller)
                     : checked    ? "; define it in the game's vocabulary"
                                  : "; if the game defines it, check against its vocabulary");
}

// A program may have performatives of its own, so only a near miss is suspect.
static void check_performative(bdi_linter *linter, wt_term call) {
    bool is_send = wt_is_named(call, ".send");
    wt_term verb = wt_arg(call, is_send);
    if (!(is_send || wt_is_named(call, ".broadcast")) || !wt_is(verb, WT_ATOM) ||
        wt_bdi_next_definition(linter, "kqml_received", NULL)) {
        return;
    }
    wt_speller speller = wt_speller_make(wt_text_of(verb), wt_length_of(verb));
    if (!wt_bdi_is_performative(&speller) && speller.best && speller.distance <= 1) {
        wt_bdi_lint_warn(linter, verb, "unknown-performative",
                         "there is no performative called %s%s", wt_text_of(verb),
                         wt_speller_hint(&speller));
    }
}

void wt_bdi_lint_internal_action(bdi_linter *linter, wt_term call) {
    const char *name = bdi_name_of(call);
    arity_range range = {0, 0};
    bool standard = find_standard_action(name, &range);
    bool answers = !standard && find_host_word(linter, false, name, &range);
    range.most += answers && range.most != BDI_ANY_COUNT;
    if (standard || answers || find_host_word(linter, true, name, &range)) {
        check_arity(linter, call, range);
        check_performative(linter, call);
    } else if (find_standard_function(name, &range)) {
        wt_bdi_lint_warn(linter, call, "unknown-internal-action",
                         "%s is a function, not an action; take its value with 'X = %s(...)'", name,
                         name);
    } else {
        report_unknown_action(linter, call);
    }
}

// An internal action may be passed about as a term, and any other dotted name may be plain data.
void wt_bdi_lint_function(bdi_linter *linter, wt_term call) {
    const char *name = bdi_name_of(call);
    arity_range range = {0, 0};
    bool registered = find_registered_function(linter, call, &range);
    if ((registered && allows(range, wt_arity(call))) || find_standard_action(name, &range)) {
        return;
    }
    if (find_standard_function(name, &range) || find_host_word(linter, false, name, &range) ||
        registered) {
        check_arity(linter, call, range);
        return;
    }
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (const bdi_function *function = wt_bdi_functions; function->name; function++) {
        wt_speller_offer(&speller, function->name);
    }
    for (uint32_t i = 0; i < linter->program->functions.count; i++) {
        wt_speller_offer(&speller, linter->program->functions.items[i].name);
    }
    wt_bdi_suggest_words(linter->program, &linter->loader->scratch, &speller);
    bool is_math = strncmp(name, "math.", strlen("math.")) == 0;
    if ((speller.best || is_math) && wt_bdi_is_first_report(linter, name)) {
        wt_bdi_lint_warn(linter, call, "unknown-function", "there is no function called %s%s", name,
                         speller.best ? wt_speller_hint(&speller)
                                      : "; write it as a rule, or define it in the game");
    }
}

// With a vocabulary, loading has already told of an action that it lacks.
void wt_bdi_lint_action(bdi_linter *linter, wt_term call) {
    static const char *const everyday[] = {".print",   ".println", ".send",   ".broadcast",
                                           ".my_name", ".stopMAS", ".findall"};
    const char *name = bdi_name_of(call);
    arity_range range = {0, 0};
    if (find_host_word(linter, true, name, &range)) {
        check_arity(linter, call, range);
        return;
    }
    for (size_t i = 0; i < WT_COUNT(everyday); i++) {
        if (strcmp(everyday[i] + 1, name) == 0 && wt_bdi_is_first_report(linter, name)) {
            wt_bdi_lint_warn(
                linter, call, "missing-dot",
                "without a dot, %s is an action of the environment; did you mean '%s'?", name,
                everyday[i]);
        }
    }
}
