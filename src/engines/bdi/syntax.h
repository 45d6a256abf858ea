// AgentSpeak as terms. The reader turns text into these, the compiler and the checker take them
// from there, and a running program can build, take apart and print them like any other term.
//
//   true, false          booleans
//   'a b'                an atom whose text keeps its quotes
//   X, _                 variables numbered from 0 in each item; all but `_` carry their names
//   ns::~p(1)[a|T]       the wrappers of logic/term.h. `default::` and `[]` are left out, any part
//                        may be a variable, and annotations without variables are sorted
//   A + B, -A, not A     compounds named by the operator; `-3` is a number. `&` and `|` nest to the
//                        right
//   .print(X), math.pi   a compound or an atom whose name has a dot
//   {+!g}                $trigger(Op, Literal), where Op is the atom + - +! -! +? -? or ^!
//   {a; !b}              $body(Steps), a list. So are {+b}, {a} and {}. In a quoted body of several
//                        steps, a last one that is only a variable is the tail of the list
//   a step               $step(Op, Term), where Op is the atom ! !! ? + +> ++ - -- or -+; or else
//                        the action, internal action, comparison or variable itself. `true` is
//                        left out
//   if, for, while       the steps .if_then_else(F, Body [, Body]), .foreach(F, Body) and
//                        .loop(F, Body)
//   A |&| B, A ||| B     the steps .fork(and, Body, Body...) and .fork(or, Body, Body...)
//   {p :- q}             $rule(Head, Formula)
//   {@l +!g : c <- a}    $plan(Label, Trigger, Context, Body, Condition, Subplans). A missing label
//                        or `<:` condition is nil, a missing context is true, and Subplans is a
//                        list. In a quoted plan, a body that is only a variable is that variable.
//                        The label `@[atomic]`, which has no name, is nil with annotations
#ifndef WT_BDI_SYNTAX_H
#define WT_BDI_SYNTAX_H

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "logic/builder.h"

#define BDI_TRIGGER "$trigger"
#define BDI_BODY "$body"
#define BDI_STEP "$step"
#define BDI_RULE "$rule"
#define BDI_PLAN "$plan"

typedef enum bdi_plan_part {
    BDI_PLAN_LABEL,
    BDI_PLAN_TRIGGER,
    BDI_PLAN_CONTEXT,
    BDI_PLAN_BODY,
    BDI_PLAN_CONDITION,
    BDI_PLAN_SUBPLANS,
    BDI_PLAN_ARITY
} bdi_plan_part;

// Whether `term` is `name` with this many arguments, and has no wrapper.
static inline bool bdi_is(wt_term term, const char *name, uint32_t arity) {
    return wt_arity(term) == arity && wt_is_named(term, name);
}

static inline bool bdi_is_list(wt_term term) {
    return wt_is(term, WT_CONS) || wt_is(term, WT_EMPTY);
}

// The classes of object that a running program can make: see collections.h.
typedef enum bdi_class {
    BDI_NO_COLLECTION,
    BDI_SET,
    BDI_MAP,
    BDI_QUEUE
} bdi_class;

static inline bdi_class bdi_class_of(wt_term term) {
    return wt_is(term, WT_OBJECT) && wt_detail(term) <= BDI_QUEUE ? (bdi_class)wt_detail(term)
                                                                  : BDI_NO_COLLECTION;
}

static inline const char *bdi_class_name(bdi_class kind) {
    return kind == BDI_SET ? "set" : kind == BDI_MAP ? "map" : "queue";
}

typedef enum bdi_item_kind {
    BDI_ITEM_BELIEF, // A literal without variables. One with variables comes as a rule.
    BDI_ITEM_RULE,
    BDI_ITEM_GOAL, // A literal.
    BDI_ITEM_PLAN
} bdi_item_kind;

// One thing at the top of a file, with namespaces and plan patterns already applied.
typedef struct bdi_item {
    bdi_item_kind kind;
    wt_term term;
    const wits_span *spans; // For each cell of `term` at which a term starts, where it was written.
    const wt_source *source;
    bool generated; // By a plan pattern. Its spans are all the directive's.
} bdi_item;

typedef struct bdi_reading {
    bool jason1;
    const wits_allocator *allocator;
    wt_reporter *reporter; // Its source is the file to read, and changes during an include.
    const char *space;     // The namespace to read it into, or NULL.
    // Counts local namespaces, to keep their names apart from those of other readings. May be NULL.
    uint32_t *local_spaces;
    // The item lasts until this returns. False stops the reading.
    bool (*take)(void *context, const bdi_item *item);
    // Finds a file that the reporter's source includes, or reports why not and returns NULL.
    const wt_source *(*include)(void *context, const char *path, wits_span span);
    // Hears that a predicate with one more argument gives a function its value. May be NULL.
    void (*define_function)(void *context, const char *name, uint32_t arity, const char *predicate);
    // Hears of a parameter of the brain, whose default may be NULL. May be NULL.
    void (*declare_parameter)(void *context, const char *name, wt_term fallback, wits_span span);
    void *context;
} bdi_reading;

// Reads a whole file, going on after each error. Returns false if memory ran out.
bool wt_bdi_read_file(const bdi_reading *reading);

typedef enum bdi_text_kind {
    BDI_TEXT_TERM,    // Any term or formula.
    BDI_TEXT_TERMS,   // Literals or rules between commas, perhaps none; it gives a list.
    BDI_TEXT_TRIGGER, // Without braces, as are the next two.
    BDI_TEXT_PLAN,    // Its full stop is optional.
    BDI_TEXT_BODY
} bdi_text_kind;

// Appends the one term that a running program's text spells, allocating only through `out`.
// `text` ends in NUL. On a syntax error it gives false, and adds the cause to `why`.
bool wt_bdi_read_text(const char *text, bdi_text_kind kind, bool jason1, wt_builder *out,
                      wt_buffer *why);

// Writes a term as Jason does.
void wt_bdi_print(wt_term term, wt_buffer *out);
// The same as `.print` and `.concat` see it: a string has no quotes.
void wt_bdi_print_plain(wt_term term, wt_buffer *out);
// Writes a plan, rule, trigger, body or step without its outer braces.
void wt_bdi_print_code(wt_term term, wt_buffer *out);
// Like the first and the last, but with the escapes, quotes and braces that a file would need.
void wt_bdi_print_source(wt_term term, wt_buffer *out);
void wt_bdi_print_source_code(wt_term term, wt_buffer *out);

// How a running program prints.
typedef struct bdi_style {
    bool jason1;
    // Writes what a collection holds, or returns false to have it shown as `<set>`. May be NULL.
    bool (*show_collection)(void *context, wt_term handle, wt_buffer *out);
    void *context;
} bdi_style;

void wt_bdi_print_in_style(wt_term term, bdi_style style, wt_buffer *out);
void wt_bdi_print_code_in_style(wt_term term, bdi_style style, wt_buffer *out);

// Jason's order of terms: below, at or above zero. Variables go by number, not by name. It takes
// terms of any depth, and is zero exactly where `==` holds.
int wt_bdi_compare(wt_term a, wt_term b, bool jason1);

// Sorts in place the items of a list that has no tail, keeping equal ones in order or, with
// `unique`, only the first. The list is the last term in `out`, at `mark`.
void wt_bdi_sort_list(wt_builder *out, uint32_t mark, bool unique, bool jason1);

#endif
