// Warns of conclusions that miss the rules that they were meant for, and of patterns that no
// fact can match.
#include "agent/declared_percepts.h"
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

static void warn_of_count(rules_compiler *compiler, wits_span span, uint32_t arity,
                          const wt_declared_percept *percept) {
    wt_buffer *pattern = &compiler->text;
    wt_buffer_clear(pattern);
    wt_buffer_add_string(pattern, percept->name);
    for (uint32_t i = 0; i < percept->arity; i++) {
        wt_buffer_printf(pattern, " ?%s", percept->arguments[i]);
    }
    if (rules_kept(compiler, !pattern->failed)) {
        wt_warning(
            compiler->reporter, span, "unknown-fact",
            "this pattern never matches: the game's '%s' has %u argument%s, not %u; write (%s)",
            percept->name, (unsigned)percept->arity, percept->arity == 1 ? "" : "s",
            (unsigned)arity, wt_buffer_text(pattern));
    }
}

static void look_for_source(rules_compiler *compiler, const rules_predicate *wanted,
                            const wt_declared_percept *percepts) {
    const wits_node *nodes = compiler->loader->brain->nodes.items;
    wits_span span = nodes[wanted->read_at].span;
    const char *name = wt_text_of(wanted->name);
    wt_speller speller = wt_speller_make(name, strlen(name));
    const wt_declared_percept *namesake = NULL;
    for (const wt_declared_percept *percept = percepts; percept; percept = percept->next) {
        if (strcmp(percept->name, name) == 0) {
            if (percept->arity == wanted->arity) {
                return;
            }
            namesake = percept;
        }
        wt_speller_offer(&speller, percept->name);
    }
    if (namesake) {
        warn_of_count(compiler, span, wanted->arity, namesake);
        return;
    }
    for (uint32_t i = 0; i < compiler->predicates.count; i++) {
        const rules_predicate *known = compiler->predicates.items[i];
        if (known->concluded_at == WITS_NONE) {
            continue;
        }
        if (wt_equal(known->name, wanted->name)) {
            wt_warning(compiler->reporter, span, "unknown-fact",
                       "this pattern never matches: line %u gives '%s' %u argument%s, not %u",
                       (unsigned)nodes[known->concluded_at].line, name, (unsigned)known->arity,
                       known->arity == 1 ? "" : "s", (unsigned)wanted->arity);
            return;
        }
        wt_speller_offer(&speller, wt_text_of(known->name));
    }
    wt_warning(compiler->reporter, span, "unknown-fact",
               "this pattern never matches: '%s' is not a percept of the game, and no rule "
               "concludes it%s",
               name,
               speller.best ? wt_speller_hint(&speller)
                            : "; to ask a sense, write (func NAME ?answer)");
}

// Such a brain shares the agent's facts, and may add any.
static bool calls_a_brain(const rules_compiler *compiler) {
    for (uint32_t i = 0; i < compiler->commands.count; i++) {
        if (compiler->commands.items[i]->site.target->brain) {
            return true;
        }
    }
    return false;
}

void wt_rules_lint(rules_compiler *compiler) {
    const wt_declared_percept *percepts =
        calls_a_brain(compiler) ? NULL : wt_vocabulary_percepts(compiler->loader->def.vocabulary);
    for (uint32_t i = 0;
         i < compiler->predicates.count && compiler->reporter->warnings <= WT_MOST_REPORTED; i++) {
        const rules_predicate *predicate = compiler->predicates.items[i];
        if (predicate->read_at == WITS_NONE && !predicate->prints) {
            look_for_reader(compiler, predicate);
        } else if (percepts && predicate->concluded_at == WITS_NONE) {
            look_for_source(compiler, predicate, percepts);
        }
    }
}
