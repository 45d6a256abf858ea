// Compiles the native subset of ECMAScript in one pass. A trial only finds out whether it can.
#ifndef WT_CHART_PARSER_H
#define WT_CHART_PARSER_H

#include "engines/chart/compiler.h"
#include "engines/chart/steps.h"

typedef struct wt_chart_parser {
    wt_chart_compiler *compiler;
    wt_chart_code *code;
    wt_chart_token token;
    WT_ARRAY(uint32_t) steps;
    bool is_trial;
    bool is_stuck; // The token then stays at the end.
    wt_chart_token obstacle;
    uint32_t depth;
    int32_t height; // Of the stack.
} wt_chart_parser;

// parse.c

// Gives up at a token that the native path has no form for.
void wt_chart_stick(wt_chart_parser *parser, wt_chart_token obstacle);
bool wt_chart_accept(wt_chart_parser *parser, const char *text);
void wt_chart_expect(wt_chart_parser *parser, const char *text);
// `growth` is what the step adds to the stack.
void wt_chart_emit(wt_chart_parser *parser, wt_chart_opcode operation, uint32_t operand,
                   int32_t growth);
void wt_chart_parse_expression(wt_chart_parser *parser);

static inline wt_chart_token wt_chart_take_token(wt_chart_parser *parser) {
    wt_chart_token taken = parser->token;
    parser->token = wt_chart_token_after(taken);
    return taken;
}

static inline uint32_t wt_chart_variable_named(const wt_chart_parser *parser, wt_chart_token name) {
    return wt_names_find(&parser->compiler->variable_names, name.text, name.length);
}

// parse_operands.c

void wt_chart_emit_cell(wt_chart_parser *parser, wt_cell cell);
// A literal, a name, a call or something in brackets, with any members after it.
void wt_chart_parse_operand(wt_chart_parser *parser);
// A sense or an action, with any arguments.
void wt_chart_parse_word(wt_chart_parser *parser, wits_word_kind kind);
// Expressions parted by commas, checked against `callee` if there is one. Returns how many.
uint32_t wt_chart_parse_arguments(wt_chart_parser *parser, const wt_primitive *callee);
// Reports a name that is assigned and is no variable. Returns what the error at run time says.
const char *wt_chart_refuse_assignment(wt_chart_parser *parser, wt_chart_token name);

#endif
