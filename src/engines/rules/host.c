// The host's vocabulary under Lisp's spelling, in which see-enemy? is SeeEnemy.
#include "engines/rules/compiler.h"

// Offers RunForItem as run-for-item, unless the name was typed with capitals.
static void offer_words(rules_compiler *compiler, wits_word_kind kind, wt_speller *speller) {
    const wits_vocabulary *vocabulary = compiler->loader->def.vocabulary;
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)); i++) {
        if (word->kind == kind && wt_lower(*speller->typed) == *speller->typed) {
            wt_offer_in_lower_case(speller, compiler->scratch, "", word->name, '-');
        }
    }
}

const wt_primitive *wt_rules_find_action(rules_compiler *compiler, rules_form *name) {
    wt_loader *loader = compiler->loader;
    uint32_t errors = compiler->reporter->errors;
    const wt_primitive *found =
        wt_vocabulary_find_loosely(loader->def.vocabulary, WITS_WORD_ACTION, name->text);
    if (found || name->blamed) {
        return found;
    }
    found = wt_resolve_missing(loader, WITS_WORD_ACTION, name->text, name->span);
    name->blamed = !found;
    if (!found && compiler->reporter->errors == errors && !wt_loader_exhausted(loader)) {
        wt_speller speller = wt_speller_make(name->text, strlen(name->text));
        if (wt_would_show(compiler->reporter, WITS_ERROR)) {
            offer_words(compiler, WITS_WORD_ACTION, &speller);
        }
        wt_report_unknown(loader, WITS_WORD_ACTION, name->text, name->span, &speller);
    }
    return found;
}

static wt_speller spell_as_defun(const rules_compiler *compiler, const rules_form *name) {
    wt_speller speller = wt_speller_make(name->text, strlen(name->text));
    for (uint32_t i = 0;
         wt_would_show(compiler->reporter, WITS_ERROR) && i < compiler->definitions.count; i++) {
        wt_speller_offer(&speller, compiler->definitions.items[i].function->name);
    }
    return speller;
}

static void offer_builtins(wt_speller *speller) {
    const rules_builtin *const tables[] = {wt_rules_number_builtins, wt_rules_data_builtins};
    for (size_t i = 0; i < WT_COUNT(tables); i++) {
        for (const rules_builtin *builtin = tables[i]; builtin->name; builtin++) {
            wt_speller_offer(speller, builtin->name);
        }
    }
}

static void report_unknown_function(rules_compiler *compiler, rules_form *name, bool may_sense) {
    const wits_vocabulary *vocabulary = compiler->loader->def.vocabulary;
    if (wt_vocabulary_find_loosely(vocabulary, WITS_WORD_SENSE, name->text)) {
        wt_rules_blame(compiler, name, "impure-function",
                       "'%s' is a sense, which a function cannot ask; ask it in the rule with "
                       "(func %s ?answer), and pass that in",
                       name->text, name->text);
        return;
    }
    if (wt_vocabulary_find_loosely(vocabulary, WITS_WORD_ACTION, name->text)) {
        wt_rules_blame(compiler, name, "unknown-function",
                       "'%s' is an action, not a function; conclude (upload-cmd %s)", name->text,
                       name->text);
        return;
    }
    wt_speller speller = spell_as_defun(compiler, name);
    offer_builtins(&speller);
    for (int kind = may_sense; kind >= 0 && wt_would_show(compiler->reporter, WITS_ERROR); kind--) {
        offer_words(compiler, kind ? WITS_WORD_SENSE : WITS_WORD_FUNCTION, &speller);
        wt_vocabulary_suggest(vocabulary, kind ? WITS_WORD_SENSE : WITS_WORD_FUNCTION, &speller);
    }
    wt_rules_blame(compiler, name, "unknown-function", "unknown function '%s'%s", name->text,
                   speller.best ? wt_speller_hint(&speller)
                                : "; define it with defun, in a .lisp file named like this brain");
}

// A resolver, or the lack of a vocabulary, accepts any name, and would hide a slip of the hand.
static void doubt_name(rules_compiler *compiler, const rules_form *name) {
    const wits_brain_def *def = &compiler->loader->def;
    wt_speller speller = spell_as_defun(compiler, name);
    // A game's own short names, such as 'near' or 'ammo', lie close to built-in ones by chance.
    if (strlen(name->text) > strlen("distance")) {
        offer_builtins(&speller);
    }
    if (speller.best) {
        wt_warning(compiler->reporter, name->span, "unknown-function",
                   "'%s' has no defun, so it is taken to be the game's%s", name->text,
                   wt_speller_hint(&speller));
    } else if (def->lint && !def->vocabulary && !compiler->has_noted_unchecked) {
        compiler->has_noted_unchecked = true;
        wt_note(compiler->reporter, name->span, "unchecked-function",
                "'%s' has no defun, so it is taken to be the game's; name the game or its "
                "vocabulary to have that checked",
                name->text);
    }
}

const wt_primitive *wt_rules_find_query(rules_compiler *compiler, rules_form *name,
                                        bool may_sense) {
    wt_loader *loader = compiler->loader;
    const wt_primitive *found =
        wt_vocabulary_find_loosely(loader->def.vocabulary, WITS_WORD_FUNCTION, name->text);
    if (!found && may_sense) {
        found = wt_vocabulary_find_loosely(loader->def.vocabulary, WITS_WORD_SENSE, name->text);
    }
    if (found || name->blamed) {
        return found;
    }
    found = wt_resolve_missing(loader, WITS_WORD_FUNCTION, name->text, name->span);
    if (!found && may_sense) {
        found = wt_resolve_missing(loader, WITS_WORD_SENSE, name->text, name->span);
    }
    if (found) {
        doubt_name(compiler, name);
    } else {
        report_unknown_function(compiler, name, may_sense);
    }
    return found;
}

bool wt_rules_check_count(rules_compiler *compiler, rules_form *name, uint32_t count,
                          uint32_t least, uint32_t most, const char *advice) {
    wt_misfit room;
    const char *limit = wt_broken_limit(&room, (wt_arity_range){least, most}, count);
    return !limit ||
           wt_rules_blame(compiler, name, "wrong-arity", "'%s' takes %s, but is given %u%s",
                          name->text, limit, (unsigned)count, advice);
}

bool wt_rules_check_word_count(rules_compiler *compiler, rules_form *name, const wits_word *word,
                               uint32_t count, const char *advice) {
    wt_arity_range range = wt_arity_range_of(word);
    return wt_rules_check_count(compiler, name, count, range.least, range.most, advice);
}

bool wt_rules_check_constant(rules_compiler *compiler, rules_form *form, const wits_word *word,
                             uint32_t index, wits_value value) {
    wt_misfit room;
    return index >= word->parameter_count || wt_bind_argument(&word->parameters[index], &value) ||
           wt_rules_blame(compiler, form, "bad-argument", "%s",
                          wt_explain_argument(&room, word, index, value));
}
