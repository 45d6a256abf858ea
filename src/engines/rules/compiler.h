// What the parts of the compiler share. Whatever returns NULL or false has reported an error, or
// has run out of memory, which the loader notices.
#ifndef WT_RULES_COMPILER_H
#define WT_RULES_COMPILER_H

#include "agent/loader.h"
#include "engines/rules/forms.h"
#include "engines/rules/program.h"

// A function whose body is compiled once all the names are known.
typedef struct rules_definition {
    rules_function *function;
    rules_form *form;
    uint32_t file;
} rules_definition;

typedef struct rules_compiler {
    wt_loader *loader;
    wt_reporter *reporter;
    wt_region *region;
    wt_region *scratch;
    const wits_allocator *allocator;
    rules_program *program;
    wt_builder terms;
    wt_buffer text;
    WT_ARRAY(rules_step) steps;
    WT_ARRAY(rules_predicate *) predicates;
    WT_ARRAY(rules_definition) definitions;
    WT_ARRAY(const rules_command *) commands;
    WT_ARRAY(wits_parameter) parameters;
    wt_names predicate_names; // As "name/arity".
    wt_names function_names;
    wt_names group_names;
    uint32_t goal_total;
    bool functions_ask_host;
    bool has_noted_unchecked;
} rules_compiler;

// A list that shares its tail, so that the ways through an `or` need no copies.
typedef struct rules_forms {
    rules_form *form;
    const struct rules_forms *next;
} rules_forms;

// The variables of one rule.
typedef struct rules_scope {
    rules_compiler *compiler;
    uint32_t node;
    const char *names[RULES_MOST_VARIABLES];
    uint32_t count;
    uint64_t bound; // A bit for each that has a value by now.
    uint32_t goal_count;
    bool asks_host;
} rules_scope;

// Takes the result of an allocation outside the regions.
static inline bool rules_kept(rules_compiler *compiler, bool kept) {
    compiler->loader->out_of_memory |= !kept;
    return kept;
}

// compiler.c
// Reports an error at a form, unless it has had one. Returns false.
bool wt_rules_blame(rules_compiler *compiler, rules_form *form, const char *code,
                    const char *format, ...) WT_PRINTF(4, 5);
// The form on one line. It lasts until `text` is next used.
const char *wt_rules_label(rules_compiler *compiler, const rules_form *form);
// The form's node, which is made on first use with an id that goes by its tokens.
uint32_t wt_rules_node(rules_compiler *compiler, rules_form *form, uint32_t parent,
                       const char *kind);
const rules_forms *wt_rules_prepend(rules_compiler *compiler, rules_form *form,
                                    const rules_forms *rest);
// Puts `first` and the forms that follow it before `rest`.
const rules_forms *wt_rules_prepend_all(rules_compiler *compiler, rules_form *first,
                                        const rules_forms *rest);
// Returns its index, or WITS_NONE.
uint32_t wt_rules_add_step(rules_compiler *compiler, rules_step_kind kind, uint32_t node,
                           wits_span span);

// compile_terms.c
typedef enum rules_use {
    RULES_TO_MATCH,
    RULES_TO_BUILD
} rules_use;

wt_term wt_rules_constant(rules_compiler *compiler, rules_form *form);
wt_term wt_rules_atom(rules_compiler *compiler, const char *name);
// WITS_NONE if the rule has too many.
uint32_t wt_rules_slot(rules_scope *scope, rules_form *variable);
// The same of a variable that must have a value.
uint32_t wt_rules_bound_slot(rules_scope *scope, rules_form *variable);
bool wt_rules_compile_term(rules_scope *scope, rules_form *form, rules_use use, rules_term *term);
// The same for a whole pattern or conclusion.
rules_predicate *wt_rules_compile_fact(rules_scope *scope, rules_form *form, rules_use use,
                                       rules_term *term);

// compile_rule.c
// Adds a clause to the step for each way in which all the conditions can hold.
void wt_rules_compile_rule(rules_compiler *compiler, uint32_t step, const rules_forms *conditions,
                           const rules_forms *conclusions);
// The same for (=> CONDITION CONCLUSION...).
void wt_rules_compile_implication(rules_compiler *compiler, uint32_t step, rules_form *form);

// compile_command.c
// `conditions` are those of one clause, without `and` and `or`.
bool wt_rules_compile_command(rules_scope *scope, rules_form *form, const rules_forms *conditions,
                              const rules_forms *conclusions, rules_conclusion *made);

// compile_lisp.c
// For (func NAME ARGS... RESULT) and for (test EXPRESSION).
bool wt_rules_compile_func(rules_scope *scope, rules_form *form, rules_expression *made);
bool wt_rules_compile_test(rules_scope *scope, rules_form *form, rules_expression *made);
void wt_rules_compile_body(rules_compiler *compiler, const rules_definition *definition);
bool wt_rules_is_lisp_word(const char *name);

// functions.c
void wt_rules_declare_function(rules_compiler *compiler, rules_form *form);
// Declares the functions of a file that the brain names at `span`.
void wt_rules_load_functions(rules_compiler *compiler, const char *name, wits_span span);
// Adds those of the .lisp file named like the brain, and compiles them all.
void wt_rules_finish_functions(rules_compiler *compiler);
const rules_function *wt_rules_find_function(const rules_compiler *compiler, const char *name);
void wt_rules_declare_parameter(rules_compiler *compiler, rules_form *name, rules_form *fallback);
uint32_t wt_rules_find_parameter(const rules_compiler *compiler, const char *name);

// host.c
const wt_primitive *wt_rules_find_action(rules_compiler *compiler, rules_form *name);
// A function of the host's or, if `may_sense`, a sense.
const wt_primitive *wt_rules_find_query(rules_compiler *compiler, rules_form *name, bool may_sense);
// Reports a count of arguments that is not from `least` to `most`. `advice` ends the message.
bool wt_rules_check_count(rules_compiler *compiler, rules_form *name, uint32_t count,
                          uint32_t least, uint32_t most, const char *advice);
bool wt_rules_check_word_count(rules_compiler *compiler, rules_form *name, const wits_word *word,
                               uint32_t count, const char *advice);
// Reports a constant that the parameter at `index` cannot take.
bool wt_rules_check_constant(rules_compiler *compiler, rules_form *form, const wits_word *word,
                             uint32_t index, wits_value value);

// productions.c, strata.c, network.c and lint.c
void wt_rules_compile_productions(rules_compiler *compiler);
void wt_rules_put_in_strata(rules_compiler *compiler);
void wt_rules_compile_network(rules_compiler *compiler);
void wt_rules_lint(rules_compiler *compiler);

#endif
