// What the readers of domains, problems and plans share.
// After an error they go on with the next part, so a function that gives NULL has either reported
// one or run out of memory.
#ifndef WT_PDDL_READER_H
#define WT_PDDL_READER_H

#include "base/sexpr.h"
#include "planner/model.h"

enum {
    WT_PDDL_NAME = 1,
    WT_PDDL_VARIABLE,
    WT_PDDL_KEYWORD,
    WT_PDDL_DASH
};

typedef struct wt_pddl_reader {
    wt_reporter reporter;
    wt_region *region; // For what is kept.
    wt_region scratch;
    const char *lower; // The source in lower case.
    bool lint;
    bool failed; // Memory ran out.
    const wits_domain *domain;
    const wt_objects *objects;
    uint32_t *quantifier_count;
    // The variables of the schema, rule or goal being read, and those that can be seen just now.
    WT_ARRAY(wits_typed_name) names;
    WT_ARRAY(wt_type_set) types;
    wt_numbers scope;
} wt_pddl_reader;

// For printf's "%.*s".
#define WT_PDDL_QUOTE(in, item) WT_SPAN_ARGS((in)->reporter.source, (item)->span)

wt_sexpr_syntax wt_pddl_syntax(void);

// Whether a file could hold this text as one name.
bool wt_pddl_is_name(const char *text);

// Reads the file into `source` and `*file`, which stays NULL after an error in its brackets.
// The reader must be closed whatever the result.
wits_status wt_pddl_open(wt_pddl_reader *in, wits_runtime *runtime, const wits_pddl_def *def,
                         wt_region *region, wt_source *source, const wt_sexpr **file);

// Gives `status`, or else what went wrong while reading.
wits_status wt_pddl_close(wt_pddl_reader *in, wits_status status);

// Notes that memory ran out unless `ok`, and returns it.
static inline bool wt_pddl_got(wt_pddl_reader *in, bool ok) {
    in->failed |= !ok;
    return ok;
}

bool wt_pddl_is(const wt_pddl_reader *in, const wt_sexpr *item, const char *word);

// Whether `item` is a list that starts with `word`.
bool wt_pddl_starts(const wt_pddl_reader *in, const wt_sexpr *item, const char *word);

const char *wt_pddl_copy(wt_pddl_reader *in, const wt_sexpr *item);
uint32_t wt_pddl_lookup(const wt_pddl_reader *in, const wt_names *names, const wt_sexpr *item);
bool wt_pddl_number(const wt_pddl_reader *in, const wt_sexpr *item, double *number);

// Reports that `what` should stand at `item` or, if that is NULL, at the end of `list`.
void wt_pddl_expected(wt_pddl_reader *in, const wt_sexpr *list, const wt_sexpr *item,
                      const char *what);

// Reports a construct of later PDDL, which `what` names.
void wt_pddl_unsupported(wt_pddl_reader *in, const wt_sexpr *item, const char *what);

// Checks `(define (KIND name) section...)` and its sections' keywords, which end in NULL. Gives
// the name, whose parent's siblings are the sections.
const wt_sexpr *wt_pddl_definition(wt_pddl_reader *in, const wt_sexpr *file, const char *kind,
                                   const char *const *sections);

// The first section with this keyword after `item`, or NULL.
const wt_sexpr *wt_pddl_section(const wt_pddl_reader *in, const wt_sexpr *item,
                                const char *keyword);

// read_names.c

// These report a name that is unknown, and give WITS_NONE.
uint32_t wt_pddl_type(wt_pddl_reader *in, const wt_sexpr *name);
uint32_t wt_pddl_object(wt_pddl_reader *in, const wt_sexpr *name);

// Walks `a b - type c`. Start with `next` at its first item, and the rest zeroed.
typedef struct wt_typed_list {
    const wt_sexpr *next;
    const wt_sexpr *name;
    const wt_sexpr *type; // NULL if none was written.
    bool type_known;
    bool first_of_group;
} wt_typed_list;

bool wt_pddl_next_typed(wt_pddl_reader *in, wt_typed_list *list, int kind);

void wt_pddl_read_objects(wt_pddl_reader *in, const wt_sexpr *section, wt_objects *objects);

// Brings typed variables into scope, from `first` to the end of its list.
bool wt_pddl_declare(wt_pddl_reader *in, const wt_sexpr *first, bool must_differ);

// Keeps the variables that were declared, and starts afresh.
wt_variables wt_pddl_take_variables(wt_pddl_reader *in);

// Reports a list whose items after the first are not `wanted` in number.
bool wt_pddl_check_count(wt_pddl_reader *in, const wt_sexpr *list,
                         const wits_typed_name *parameters, uint32_t wanted);

// Reads `(name argument...)`, where the name is in `table`.
bool wt_pddl_read_call(wt_pddl_reader *in, const wt_sexpr *list, const wt_predicates *table,
                       uint32_t *index, uint32_t arguments[WT_MOST_ARGUMENTS]);
bool wt_pddl_read_argument(wt_pddl_reader *in, const wt_sexpr *item, uint32_t *argument);

// read_formula.c

// Gives an `and`. `item` may be NULL, for an empty one.
wt_formula *wt_pddl_read_condition(wt_pddl_reader *in, const wt_sexpr *item);
void wt_pddl_read_effect(wt_pddl_reader *in, const wt_sexpr *item, wt_schema *schema);

// analyse.c

// Notes how each predicate is used, puts the derived ones in strata, and lints.
void wt_pddl_analyse(wt_pddl_reader *in, wits_domain *domain);

#endif
