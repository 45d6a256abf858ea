// What the parts of the .goap reader share. After an error they go on with the next part, so a
// function that gives NULL has reported one, or run out of memory.
#ifndef WT_GOAP_READER_H
#define WT_GOAP_READER_H

#include "agent/loader.h"
#include "base/sexpr.h"
#include "engines/goap/program.h"

enum {
    GOAP_NAME = 1,
    GOAP_VARIABLE,
    GOAP_KEYWORD,
    GOAP_STRING
};

typedef struct goap_achiever {
    uint32_t schema;
    const struct goap_achiever *next;
} goap_achiever;

typedef struct goap_achievers {
    const goap_achiever *by_negation[2];
} goap_achievers;

typedef struct goap_reader {
    wt_loader *loader;
    wt_reporter *reporter;
    goap_program *program;
    const wt_sexpr *title; // Of the agent. Its sections follow it.
    uint32_t domain_file;
    wt_builder terms;
    const wt_sexpr *variables[GOAP_MOST_VARIABLES];
    uint32_t variable_count;
    uint64_t bound;      // The variables that are sure to have a value at this point.
    uint32_t part_count; // Of the condition being read.
    bool defining;
    goap_achievers *achievers; // For each predicate.
} goap_reader;

// For printf's "%.*s".
#define GOAP_QUOTE(in, item) WT_SPAN_ARGS((in)->reporter->source, (item)->span)

// Runs a statement for each of the agent's sections that starts with `keyword`.
#define GOAP_EACH_SECTION(in, section, keyword)                                                    \
    for (const wt_sexpr *(section) = (in)->title;                                                  \
         ((section) = wt_goap_section(in, section, keyword)) != NULL;)

// read_tokens.c

const wt_sexpr *wt_goap_read_brackets(wt_loader *loader);

// These ignore letter case, and accept NULL.
bool wt_goap_is(const goap_reader *in, const wt_sexpr *item, const char *word);
bool wt_goap_starts(const goap_reader *in, const wt_sexpr *item, const char *word);
bool wt_goap_same_name(const goap_reader *in, const wt_sexpr *a, const wt_sexpr *b);

const wt_sexpr *wt_goap_section(const goap_reader *in, const wt_sexpr *after, const char *keyword);
uint32_t wt_goap_count_sections(const goap_reader *in, const char *keyword);

// The item's tokens with single blanks, without the quotes of a lone string. Never NULL.
const char *wt_goap_text(goap_reader *in, const wt_sexpr *item);
bool wt_goap_number(const goap_reader *in, const wt_sexpr *item, double *number);

// Reports that `what` should stand at `item` or, if that is NULL, at the end of `list`.
void wt_goap_expected(goap_reader *in, const wt_sexpr *list, const wt_sexpr *item,
                      const char *what);
// Gives whether `item` is of that kind, and reports it if not. A list must start with a name.
bool wt_goap_expect(goap_reader *in, const wt_sexpr *list, const wt_sexpr *item, int kind,
                    const char *what);
// Likewise whether `list` has `wanted` items after its first.
bool wt_goap_check_count(goap_reader *in, const wt_sexpr *list, uint32_t wanted);

// Adds a node whose id is "kind:name" at the top, and otherwise the name under its parent's.
uint32_t wt_goap_add_node(goap_reader *in, uint32_t parent, const char *kind, const char *name,
                          wits_span span);

// read_terms.c

// Forgets all variables but the brain's parameters.
void wt_goap_open_scope(goap_reader *in);
void wt_goap_declare(goap_reader *in, const wt_sexpr *variable);

// These append to `in->terms`. Only a template that `binds` may have variables without a value.
void wt_goap_read_term(goap_reader *in, const wt_sexpr *item, bool binds);
void wt_goap_read_list(goap_reader *in, const wt_sexpr *first, bool binds);
void wt_goap_read_fact(goap_reader *in, const char *name, const wt_sexpr *list, bool binds);

// Moves what was built into the brain. Never NULL.
wt_term wt_goap_take_term(goap_reader *in);
goap_spellings wt_goap_spell(goap_reader *in, wt_term fact);

// Reports a name that is no predicate of the domain, and gives WITS_NONE.
uint32_t wt_goap_predicate(goap_reader *in, const wt_sexpr *name);
// The same for `(name argument...)`, whose arguments it counts too.
uint32_t wt_goap_predicate_of(goap_reader *in, const wt_sexpr *list);
uint32_t wt_goap_schema(goap_reader *in, const wt_sexpr *name);

// read_conditions.c. NULL also stands for a condition that always holds.
goap_condition *wt_goap_read_condition(goap_reader *in, const wt_sexpr *item, uint32_t parent);
void wt_goap_read_definitions(goap_reader *in);

// read_calls.c

// Looks in the vocabulary, and then asks the resolver. NULL if neither has it.
const wt_primitive *wt_goap_find_word(goap_reader *in, wits_word_kind kind, const char *name,
                                      wits_span span);
void wt_goap_read_call(goap_reader *in, const wt_sexpr *list, const wt_primitive *target,
                       goap_call *call, uint32_t parent);
void wt_goap_read_steps(goap_reader *in);

// read_domain.c

// `domain` is the one that the file holds, or NULL. False unless the program now has one.
bool wt_goap_read_domain(goap_reader *in, const wt_sexpr *domain);

// read_world.c and read_given.c
void wt_goap_read_world(goap_reader *in);
void wt_goap_read_given(goap_reader *in);

// lint_objects.c

void wt_goap_note_object(goap_reader *in, wt_objects *declared, const wt_sexpr *item,
                         const char *type);
// `fact` has an argument for each parameter of `predicate`.
void wt_goap_lint_objects(goap_reader *in, const wt_objects *declared, const wt_sexpr *fact,
                          uint32_t predicate);

// read_goals.c
void wt_goap_read_profiles(goap_reader *in);
void wt_goap_read_goals(goap_reader *in);

// read_file.c
void wt_goap_read(wt_loader *loader, goap_program *program);

#endif
