// Warns of conclusions that miss the rules that they were meant for.
#include "engines/rules/compiler.h"

// The game may supply a fact that no rule concludes, so only a near miss is suspicious.
static void look_for_reader(rules_compiler *compiler, const rules_predicate *unread) {
    const wits_node *nodes = compiler->loader->brain->nodes.items;
    const char *name = wt_text_of(unread->name);
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < compiler->predicates.count; i++) {
        const rules_predicate *wanted = compiler->predicates.items[i];
        if (wanted->read_at == WITS_NONE || wanted->concluded_at != WITS_NONE) {
            continue;
        }
        if (wt_equal(wanted->name, unread->name)) {
            wt_warning(compiler->reporter, nodes[unread->concluded_at].span, "arity-mismatch",
                       "'%s' is concluded with %u argument%s, but line %u looks for it with %u, so "
                       "they never match",
                       name, (unsigned)unread->arity, unread->arity == 1 ? "" : "s",
                       (unsigned)nodes[wanted->read_at].line, (unsigned)wanted->arity);
            return;
        }
        if (wanted->arity == unread->arity) {
            wt_speller_offer(&speller, wt_text_of(wanted->name));
        }
    }
    wt_warning(compiler->reporter, nodes[unread->concluded_at].span, "unused-conclusion",
               "no rule looks for '%s', and a conclusion is gone when the pass ends%s", name,
               speller.best ? wt_speller_hint(&speller)
                            : "; to act on it, add a rule that ends in upload-cmd");
}

void wt_rules_lint(rules_compiler *compiler) {
    for (uint32_t i = 0;
         i < compiler->predicates.count && compiler->reporter->warnings <= WT_MOST_REPORTED; i++) {
        const rules_predicate *predicate = compiler->predicates.items[i];
        if (predicate->read_at == WITS_NONE && !predicate->prints) {
            look_for_reader(compiler, predicate);
        }
    }
}
