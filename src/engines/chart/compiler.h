// From the model of a chart to its program. Lack of memory is sticky: it fails the region.
#ifndef WT_CHART_COMPILER_H
#define WT_CHART_COMPILER_H

#include "agent/loader.h"
#include "engines/chart/lexer.h"
#include "engines/chart/program.h"
#include "logic/builder.h"

// Where a chart is compiled.
typedef struct wt_chart_setting {
    wt_loader *loader; // NULL at run time, when there is no graph and no vocabulary.
    wt_region *region;
    wt_region *scratch;
    wt_reporter *reporter;
    uint32_t node; // Of the activity that invokes it, or WITS_NONE.
    const struct wt_chart_compiler *invoker;
} wt_chart_setting;

typedef struct wt_chart_compiler {
    wt_loader *loader;
    wt_region *region;
    wt_region *scratch;
    wt_reporter *reporter;
    uint32_t outer_node;
    const struct wt_chart_compiler *invoker;
    const wits_allocator *allocator;
    const wt_chart_model *model;
    wt_chart_program *program;
    WT_ARRAY(wt_chart_place) states;
    wt_chart_arrow *arrows;
    wt_chart_task *tasks;
    wt_chart_binding *bindings;
    wt_names state_names;
    wt_names variable_names;
    size_t variables_offered; // As suggestions, for names that are not among them.
    WT_ARRAY(const char *) variables;
    WT_ARRAY(const wt_chart_call *) calls;
    wt_builder constants;
    wt_chart_code *first_code;
    wt_chart_code *last_code;
    struct {
        wits_span span;
        char cause[96]; // Empty while the chart can take the native path.
    } obstacle;
} wt_chart_compiler;

// compile.c

// NULL after an error, or when the region has failed.
const wt_chart_program *wt_chart_compile(const wt_chart_setting *setting,
                                         const wt_chart_model *model);

static inline bool wt_chart_exhausted(const wt_chart_compiler *compiler) {
    return compiler->region->failed || compiler->scratch->failed ||
           (compiler->loader && compiler->loader->out_of_memory);
}

// Passes on whether an allocation succeeded.
static inline bool wt_chart_got(wt_chart_compiler *compiler, bool succeeded) {
    compiler->region->failed |= !succeeded;
    return succeeded;
}

// nodes.c

// `label` has its blanks evened out. An empty span gives way to the parent's.
uint32_t wt_chart_add_node(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                           const char *name, const char *label, wits_span span);
// For what has no name of its own: `word` and a hash.
uint32_t wt_chart_add_hashed_node(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                                  const char *word, uint64_t hash, const char *label,
                                  wits_span span);
void wt_chart_add_editable(wt_chart_compiler *compiler, uint32_t node, const char *name,
                           wt_chart_text text);
void wt_chart_set_role(wt_chart_compiler *compiler, uint32_t node, wits_role role);
void wt_chart_add_edge(wt_chart_compiler *compiler, uint32_t from, uint32_t to, const char *kind);
// Where `length` bytes at `part`, within the text, lie in the file.
wits_span wt_chart_span_of(const wt_chart_compiler *compiler, wt_chart_text text, const char *part,
                           size_t length);
// Steps over the names in a list. Start with `*length` 0.
bool wt_chart_next_word(const char **word, size_t *length);
// For what SCXML wants to be an error only when it is reached: it fails the load of a strict chart.
void wt_chart_complain(wt_chart_compiler *compiler, wits_span span, const char *code,
                       const char *format, ...) WT_PRINTF(4, 5);
// Suggests one of the chart's states.
void wt_chart_offer_states(const wt_chart_compiler *compiler, wt_speller *speller);

// compile_states.c

void wt_chart_number_states(wt_chart_compiler *compiler);

// compile_transitions.c, choices.c and classes.c

void wt_chart_compile_transitions(wt_chart_compiler *compiler, uint32_t state);
void wt_chart_gather_choices(wt_chart_compiler *compiler, uint32_t state);
void wt_chart_classify_events(wt_chart_compiler *compiler);
// A descriptor without any ".*" or "." at its end. "*" is left empty.
size_t wt_chart_descriptor_length(const char *word, size_t length);

// compile_orders.c

const wt_chart_order *wt_chart_compile_orders(wt_chart_compiler *compiler, uint32_t parent,
                                              const wt_chart_action *actions, uint32_t depth);
const wt_chart_routine *wt_chart_compile_blocks(wt_chart_compiler *compiler, uint32_t parent,
                                                const char *kind, const wt_chart_block *blocks);
wt_chart_cargo wt_chart_compile_cargo(wt_chart_compiler *compiler, uint32_t node,
                                      const wt_chart_payload *payload);
// A literal is checked now.
const wt_chart_code *wt_chart_compile_delay(wt_chart_compiler *compiler, uint32_t node,
                                            const wt_chart_either *delay);

// compile_activities.c

void wt_chart_compile_activities(wt_chart_compiler *compiler, uint32_t state);

// compile_invoked_action.c

// Whether an <invoke> runs an action or another engine's brain, and not a chart of its own.
bool wt_chart_invokes_action(const wt_chart_activity *written);
// Sets the task's node, call and arguments. Returns false after an error.
bool wt_chart_compile_invoked_action(wt_chart_compiler *compiler, wt_chart_task *task,
                                     const wt_chart_activity *written);
// Reads a file that the chart names, into the scratch region. NULL after an error.
const char *wt_chart_read_text(wt_chart_compiler *compiler, wt_chart_text reference);

// codes.c. Each gives NULL for text that was left out.

wt_chart_code *wt_chart_add_code(wt_chart_compiler *compiler, uint32_t node, wt_chart_form form,
                                 wt_chart_text text);
const wt_chart_code *wt_chart_add_either(wt_chart_compiler *compiler, uint32_t node,
                                         const char *field, const wt_chart_either *either);
// JSON, or else text with its blanks evened out.
const wt_chart_code *wt_chart_add_content(wt_chart_compiler *compiler, uint32_t node,
                                          wt_chart_text text);
wt_term wt_chart_keep_text(wt_chart_compiler *compiler, wt_tag tag, const char *text,
                           size_t length);
void wt_chart_need_duktape(wt_chart_compiler *compiler, wits_span span, const char *format, ...)
    WT_PRINTF(3, 4);
// Chooses the path, and compiles all the code for it.
void wt_chart_compile_codes(wt_chart_compiler *compiler);

// words.c

// For <data> and <foreach>: declares the name, and gives the code that stores to it.
const wt_chart_code *wt_chart_declare_location(wt_chart_compiler *compiler, uint32_t node,
                                               wt_chart_text name);
bool wt_chart_is_sense(const wt_chart_compiler *compiler, wt_chart_token name);
// Declares the names that the code assigns, and those of its functions and their parameters.
void wt_chart_declare_assigned(wt_chart_compiler *compiler, const wt_chart_code *code);
// Whether a name that is no variable, at the start of a statement, calls an action.
bool wt_chart_is_action_statement(const wt_chart_compiler *compiler, wt_chart_token name);
// Binds a name in code to the host's word, and gives its number among the calls; or WITS_NONE.
uint32_t wt_chart_link_word(wt_chart_compiler *compiler, const wt_chart_code *code,
                            wt_chart_token name, wits_word_kind kind);
// For Duktape, which is given each word as a global.
void wt_chart_link_globals(wt_chart_compiler *compiler);
// Compiles "shoot(1)", with a node of this kind. NULL after an error.
wt_chart_call *wt_chart_compile_call(wt_chart_compiler *compiler, uint32_t parent, const char *kind,
                                     wt_chart_text text, wits_span span);
// A call of the action that the first `length` bytes name. Its arguments are the caller's concern.
wt_chart_call *wt_chart_compile_bare_call(wt_chart_compiler *compiler, uint32_t parent,
                                          const char *kind, wt_chart_text text, size_t length,
                                          wits_span span);

// parse.c

// Returns whether the native path can run the code. If not, `obstacle` is where it could not go on.
bool wt_chart_is_native(wt_chart_compiler *compiler, wt_chart_code *code, wt_chart_token *obstacle);
void wt_chart_compile_native(wt_chart_compiler *compiler, wt_chart_code *code);

// shortcuts.c

void wt_chart_make_shortcuts(wt_chart_compiler *compiler);

// slips.c

// What to add to a syntax error at `obstacle` in `source`; it may be "".
const char *wt_chart_syntax_advice(wt_chart_token obstacle, const char *source);
// Reports a name that nothing supplies, if there is more to say than a spelling.
bool wt_chart_explain_unknown(wt_chart_compiler *compiler, wits_word_kind kind, const char *name,
                              wits_span span);
void wt_chart_lint_slips(wt_chart_compiler *compiler);

// lint.c

void wt_chart_lint(wt_chart_compiler *compiler);

#endif
