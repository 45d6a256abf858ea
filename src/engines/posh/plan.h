// A plan as flat tables. The parser fills in what the text says, and the linker the rest.
#ifndef WT_POSH_PLAN_H
#define WT_POSH_PLAN_H

#include "agent/loader.h"

typedef enum posh_dialect {
    POSH_YAPOSH,
    POSH_POGAMUT,
    POSH_CLASSIC
} posh_dialect;

typedef enum posh_kind {
    POSH_ACTION,
    POSH_COMPETENCE,
    POSH_PATTERN,
    POSH_ADOPT,
    POSH_SENSE,
    POSH_ROOT
} posh_kind;

typedef enum posh_operator {
    POSH_EQUAL,
    POSH_UNEQUAL,
    POSH_LESS,
    POSH_GREATER,
    POSH_AT_MOST,
    POSH_AT_LEAST,
    POSH_TRUTHY // Classic's test without an operand.
} posh_operator;

enum {
    POSH_DEEPEST = 256,      // Elements within elements.
    POSH_MOST_ITEMS = 65534, // In one element.
    POSH_MOST_PARALLEL = 64
};

// An argument or a parameter as written.
typedef struct posh_arg {
    const char *name; // NULL if it goes by position.
    const char *from; // The variable that gives its value; NULL if it is `value`.
    wits_value value;
    wits_span span;
} posh_arg;

// The same with names as indexes into the plan's variables, or WITS_NONE.
typedef struct posh_binding {
    uint32_t name;
    uint32_t from;
    bool has_value; // Whether `value` stands when `from` is not bound.
    wits_value value;
} posh_binding;

typedef struct posh_element posh_element;

typedef struct posh_call {
    wt_site site; // For a call of an element, only its node is set.
    posh_kind kind;
    const posh_element *element;
    uint64_t key;                 // The action and its own arguments, which tell it from another.
    const posh_binding *bindings; // The variables that this call gives to its callee.
    uint32_t binding_count;
    const posh_binding *inputs; // One for each of the site's arguments, unless they are constant.
    const posh_element *caller;

    const char *name;
    wits_span name_span;
    wits_span span;
    const posh_arg *args;
    uint32_t arg_count;
} posh_call;

// A test of a sense. It also serves as a pattern's item, which in most cases is only its call.
typedef struct posh_test {
    // If `quick`, a number passes when it lies in the range, or with `outside` when it does not.
    double lowest;
    double highest;
    bool outside;
    bool quick;
    bool passes[2]; // For false and true.
    // In a trigger: whether it is the last, and the rule and the test to go on with if it fails.
    bool is_last;
    const struct posh_rule *later_rule;
    const struct posh_test *later_test;
    posh_call call;

    posh_operator comparison;
    wits_value operand;
    bool has_operand;
    wits_span operand_span;
    wits_span span;
} posh_test;

typedef struct posh_condition {
    posh_test *tests;
    uint32_t count;
    wits_span span;
} posh_condition;

// A drive, or a step of a competence.
typedef struct posh_rule {
    posh_condition trigger;
    const posh_test *first_test; // Or NULL.
    wits_time gap;               // The least time between a drive's firings.
    uint32_t node;
    uint16_t number;     // In its element, from 1.
    uint32_t stack_slot; // Drives only.
    uint32_t stack_depth;
    uint32_t slot;         // For a drive's last firing or a step's count, if it needs one.
    uint32_t retries;      // 0 for no limit.
    uint32_t parallel_end; // The index after the last drive that can fire with this one.
    posh_call call;

    const char *name;
    wits_span name_span;
    wits_span limit_span; // Of its frequency or its retries.
    wits_span span;
} posh_rule;

struct posh_element {
    posh_kind kind;
    posh_rule *rules;
    uint32_t rule_count;
    posh_test *items; // An AD has one.
    uint32_t item_count;
    posh_condition goal;
    wits_time timeout; // 0 for none.
    uint32_t slot;     // For the time it began, if it has a timeout; the root's counts cycles.
    uint32_t node;
    uint32_t depth; // The most frames that it can stack up, its own included.
    bool can_adopt; // Whether it can reach an AD.
    bool is_quick;  // So are the tests of all its rules, and no rule has a gap.

    const char *name;
    wits_span name_span;
    wits_span timeout_span;
    wits_span span;
    const posh_arg *parameters;
    uint32_t parameter_count;
};

typedef struct posh_plan {
    posh_element root;
    posh_dialect dialect;
    bool counts_cycles;  // A classic root without R has a clock that gains 1 ms a cycle.
    bool rootless;       // The file had no root, and was given one that calls its only element.
    uint32_t step_limit; // Steps without a yield that count as a stall.
    posh_element *elements;
    uint32_t element_count;
    const posh_call **calls; // By node.
    const char **variables;
    uint32_t variable_count;
    const uint32_t *root_variables; // One for each of the root's parameters.
    const uint32_t *slot_of_node;   // WITS_NONE where a node has no slot.
} posh_plan;

// Steps through the root and then the other elements, from 0 to `element_count`.
static inline posh_element *posh_element_at(const posh_plan *plan, uint32_t index) {
    return index == 0 ? (posh_element *)&plan->root : &plan->elements[index - 1];
}

// The calls that an element makes, other than in conditions.
static inline uint32_t posh_call_count(const posh_element *element) {
    return element->rule_count + element->item_count;
}

static inline posh_call *posh_call_at(const posh_element *element, uint32_t index) {
    return element->rule_count ? &element->rules[index].call : &element->items[index].call;
}

// "competence", "pattern" and so on.
const char *wt_posh_kind_text(posh_kind kind);

// The passes, in order. Each reports its own errors, and needs those before it to have had none.

// Reads the text in one dialect. The plan goes in `region`, and the bracket tree in `scratch`.
void wt_posh_parse(posh_plan *plan, posh_dialect dialect, wt_reporter *reporter, wt_region *region,
                   wt_region *scratch);
// Joins calls to elements, and checks names and cycles. It needs no vocabulary.
void wt_posh_connect(posh_plan *plan, wt_reporter *reporter, wt_region *scratch);
void wt_posh_describe(posh_plan *plan, wt_loader *loader);
// Binds senses, actions and variables.
void wt_posh_link(posh_plan *plan, wt_loader *loader);
void wt_posh_lay_out_state(posh_plan *plan, wt_loader *loader);
void wt_posh_lint(const posh_plan *plan, wt_loader *loader);

// Whether the text is classic, by trying it. Says so if that is easy to miss.
bool wt_posh_is_classic(wt_loader *loader);
// The one that was asked for, or else the one that the text is in.
posh_dialect wt_posh_choose_dialect(wt_loader *loader);

// The text of a span on one line, without comments, and with no blanks but those between words.
const char *wt_posh_tidy(wt_buffer *out, const wt_source *source, wits_span span);
// The last part of the id of a call's node, and its label. `span` is the call's, or its test's.
void wt_posh_name_call(const wt_source *source, const posh_call *call, wits_span span,
                       bool by_tokens, wt_buffer *name, wt_buffer *label);

// Sets up a test's range, and reports a comparison that the sense's type rules out.
void wt_posh_prepare_test(posh_test *test, wt_reporter *reporter);

// The next double above a finite or infinite one; above the top there is nothing, which NaN says.
double wt_posh_next_above(double number);

// The built-in primitive of that name, or NULL.
const wt_primitive *wt_posh_builtin(wits_word_kind kind, const char *name);

#endif
