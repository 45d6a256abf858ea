// Operators and statements.
#include "engines/chart/parser.h"
#include "engines/chart/values.h"

enum {
    DEEPEST = 64
};

static const struct {
    const char *sign;
    wt_chart_opcode operation;
    uint32_t precedence;
} operators[] = {
    {"||", WT_OP_OR, 1},          {"&&", WT_OP_AND, 2},
    {"|", WT_OP_BIT_OR, 3},       {"^", WT_OP_BIT_XOR, 4},
    {"&", WT_OP_BIT_AND, 5},      {"==", WT_OP_EQUAL, 6},
    {"!=", WT_OP_UNEQUAL, 6},     {"===", WT_OP_SAME, 6},
    {"!==", WT_OP_DIFFERENT, 6},  {"<", WT_OP_LESS, 7},
    {"<=", WT_OP_AT_MOST, 7},     {">", WT_OP_GREATER, 7},
    {">=", WT_OP_AT_LEAST, 7},    {"<<", WT_OP_SHIFT_LEFT, 8},
    {">>", WT_OP_SHIFT_RIGHT, 8}, {">>>", WT_OP_SHIFT_UNSIGNED, 8},
    {"+", WT_OP_ADD, 9},          {"-", WT_OP_SUBTRACT, 9},
    {"*", WT_OP_MULTIPLY, 10},    {"/", WT_OP_DIVIDE, 10},
    {"%", WT_OP_REMAINDER, 10},
};

void wt_chart_stick(wt_chart_parser *parser, wt_chart_token obstacle) {
    if (!parser->is_stuck) {
        parser->obstacle = obstacle;
    }
    parser->is_stuck = true;
    parser->token = (wt_chart_token){.kind = WT_TOKEN_END, .text = ""};
}

bool wt_chart_accept(wt_chart_parser *parser, const char *text) {
    bool is_next = wt_chart_token_is(parser->token, text);
    if (is_next) {
        wt_chart_take_token(parser);
    }
    return is_next;
}

void wt_chart_expect(wt_chart_parser *parser, const char *text) {
    if (!wt_chart_accept(parser, text)) {
        wt_chart_stick(parser, parser->token);
    }
}

void wt_chart_emit(wt_chart_parser *parser, wt_chart_opcode operation, uint32_t operand,
                   int32_t growth) {
    parser->height += growth;
    if (parser->height > WT_CHART_STACK) {
        wt_chart_stick(parser, parser->token);
    }
    if (!parser->is_trial) {
        wt_chart_got(parser->compiler, operand < WT_CHART_LARGEST_OPERAND &&
                                           WT_PUSH(parser->compiler->allocator, &parser->steps,
                                                   operand << 8 | operation));
    }
}

static uint32_t emit_jump(wt_chart_parser *parser, wt_chart_opcode operation, int32_t growth) {
    wt_chart_emit(parser, operation, 0, growth);
    return parser->steps.count;
}

// Makes the jump that came before `start` lead here.
static void land(wt_chart_parser *parser, uint32_t start) {
    if (start &&
        wt_chart_got(parser->compiler, parser->steps.count - start < WT_CHART_LARGEST_OPERAND)) {
        parser->steps.items[start - 1] |= (parser->steps.count - start) << 8;
    }
}

// A second operand that is one constant, from `start` on, goes into the step itself.
static void emit_binary(wt_chart_parser *parser, wt_chart_opcode operation, uint32_t start) {
    uint32_t operand = 0;
    if (parser->steps.count == start + 1 && (parser->steps.items[start] & 0xFF) == WT_OP_CELL) {
        operand = (parser->steps.items[--parser->steps.count] >> 8) + 1;
    }
    wt_chart_emit(parser, operation, operand, -1);
}

static bool descend(wt_chart_parser *parser) {
    if (++parser->depth > DEEPEST) {
        wt_chart_stick(parser, parser->token);
    }
    return !parser->is_stuck;
}

// Returns the variable, or WITS_NONE having emitted the error in its place.
static uint32_t take_assignee(wt_chart_parser *parser) {
    wt_chart_token name = wt_chart_take_token(parser);
    if (name.kind != WT_TOKEN_NAME || wt_chart_is_keyword(name) || wt_chart_is_predefined(name)) {
        wt_chart_stick(parser, name);
        return WITS_NONE;
    }
    uint32_t variable = wt_chart_variable_named(parser, name);
    if (variable == WITS_NONE && !parser->is_trial) {
        parser->code->problem = wt_chart_refuse_assignment(parser, name);
    }
    return variable;
}

static void emit_increment(wt_chart_parser *parser, uint32_t variable, wt_chart_token sign,
                           bool gives_old) {
    variable = variable == WITS_NONE ? 0 : variable;
    wt_chart_emit(parser, WT_OP_LOAD, variable, 1);
    wt_chart_emit(parser, WT_OP_TO_NUMBER, 0, 0);
    if (gives_old) {
        wt_chart_emit(parser, WT_OP_COPY, 0, 1);
    }
    uint32_t start = parser->steps.count;
    wt_chart_emit_cell(parser, wt_chart_number(1));
    emit_binary(parser, sign.text[0] == '+' ? WT_OP_ADD : WT_OP_SUBTRACT, start);
    wt_chart_emit(parser, WT_OP_STORE, variable, 0);
    if (gives_old) {
        wt_chart_emit(parser, WT_OP_POP, 0, -1);
    }
}

static void parse_unary(wt_chart_parser *parser);

// It is no error to ask for the type of what does not exist.
static void parse_typeof(wt_chart_parser *parser) {
    uint32_t start = parser->steps.count;
    parse_unary(parser);
    uint32_t *step = parser->steps.count == start + 1 ? &parser->steps.items[start] : NULL;
    if (step && (*step & 0xFF) == WT_OP_LOAD) {
        *step += WT_OP_PEEK - WT_OP_LOAD;
    } else if (step && (*step & 0xFF) == WT_OP_UNKNOWN) {
        parser->steps.count--;
        parser->height--;
        wt_chart_emit_cell(parser, WT_CHART_UNDEFINED);
    }
    wt_chart_emit(parser, WT_OP_TYPEOF, 0, 0);
}

static void parse_unary(wt_chart_parser *parser) {
    wt_chart_token first = parser->token;
    wt_chart_token second = wt_chart_token_after(first);
    if (!descend(parser)) {
        return;
    }
    if (wt_chart_token_is_among(first, "++ --")) {
        wt_chart_take_token(parser);
        emit_increment(parser, take_assignee(parser), first, false);
    } else if (first.kind == WT_TOKEN_NAME && wt_chart_token_is_among(second, "++ --") &&
               !second.starts_line && !wt_chart_token_is(first, "typeof")) {
        emit_increment(parser, take_assignee(parser), second, true);
        wt_chart_take_token(parser);
    } else if (wt_chart_accept(parser, "typeof")) {
        parse_typeof(parser);
    } else if (wt_chart_token_is_among(first, "! - + ~")) {
        wt_chart_take_token(parser);
        parse_unary(parser);
        wt_chart_emit(parser,
                      first.text[0] == '!'   ? WT_OP_NOT
                      : first.text[0] == '-' ? WT_OP_NEGATE
                      : first.text[0] == '+' ? WT_OP_TO_NUMBER
                                             : WT_OP_INVERT,
                      0, 0);
    } else {
        wt_chart_parse_operand(parser);
    }
    parser->depth--;
}

// Its row among the operators, or their count.
static size_t find_operator(wt_chart_token token) {
    size_t row = 0;
    while (row < WT_COUNT(operators) && !wt_chart_token_is(token, operators[row].sign)) {
        row++;
    }
    return row;
}

static void parse_binary(wt_chart_parser *parser, uint32_t least) {
    parse_unary(parser);
    for (size_t row; (row = find_operator(parser->token)) < WT_COUNT(operators) &&
                     operators[row].precedence >= least;) {
        wt_chart_opcode operation = operators[row].operation;
        bool may_skip = operation == WT_OP_AND || operation == WT_OP_OR;
        wt_chart_take_token(parser);
        uint32_t start = may_skip ? emit_jump(parser, operation, -1) : parser->steps.count;
        parse_binary(parser, operators[row].precedence + 1);
        if (may_skip) {
            land(parser, start);
        } else {
            emit_binary(parser, operation, start);
        }
    }
}

static void parse_conditional(wt_chart_parser *parser) {
    parse_binary(parser, 1);
    if (wt_chart_accept(parser, "?")) {
        uint32_t past_first = emit_jump(parser, WT_OP_JUMP_UNLESS, -1);
        wt_chart_parse_expression(parser);
        uint32_t past_second = emit_jump(parser, WT_OP_JUMP, -1);
        land(parser, past_first);
        wt_chart_expect(parser, ":");
        wt_chart_parse_expression(parser);
        land(parser, past_second);
    }
}

void wt_chart_parse_expression(wt_chart_parser *parser) {
    wt_chart_token sign = wt_chart_token_after(parser->token);
    if (!descend(parser)) {
        return;
    }
    if (parser->token.kind == WT_TOKEN_NAME &&
        wt_chart_token_is_among(sign, "= += -= *= /= %= &= |= ^= <<= >>= >>>=")) {
        uint32_t variable = take_assignee(parser);
        variable = variable == WITS_NONE ? 0 : variable;
        wt_chart_take_token(parser);
        if (--sign.length) {
            wt_chart_emit(parser, WT_OP_LOAD, variable, 1);
        }
        uint32_t start = parser->steps.count;
        wt_chart_parse_expression(parser);
        if (sign.length) {
            emit_binary(parser, operators[find_operator(sign)].operation, start);
        }
        wt_chart_emit(parser, WT_OP_STORE, variable, 0);
    } else {
        parse_conditional(parser);
    }
    parser->depth--;
}

static void parse_declarations(wt_chart_parser *parser) {
    do {
        wt_chart_token next = wt_chart_token_after(parser->token);
        if (wt_chart_token_is(next, "=")) {
            wt_chart_parse_expression(parser);
        } else {
            uint32_t variable = take_assignee(parser);
            wt_chart_emit(parser, WT_OP_PEEK, variable == WITS_NONE ? 0 : variable, 1);
            wt_chart_emit(parser, WT_OP_STORE, variable == WITS_NONE ? 0 : variable, 0);
        }
        wt_chart_emit(parser, WT_OP_POP, 0, -1);
    } while (wt_chart_accept(parser, ","));
}

static void parse_statement(wt_chart_parser *parser);

static void parse_if(wt_chart_parser *parser) {
    wt_chart_expect(parser, "(");
    wt_chart_parse_expression(parser);
    wt_chart_expect(parser, ")");
    uint32_t past_branch = emit_jump(parser, WT_OP_JUMP_UNLESS, -1);
    parse_statement(parser);
    if (wt_chart_accept(parser, "else")) {
        uint32_t past_other = emit_jump(parser, WT_OP_JUMP, 0);
        land(parser, past_branch);
        parse_statement(parser);
        past_branch = past_other;
    }
    land(parser, past_branch);
}

static void parse_simple_statement(wt_chart_parser *parser) {
    if (wt_chart_accept(parser, "var")) {
        parse_declarations(parser);
    } else {
        if (wt_chart_is_action_statement(parser->compiler, parser->token)) {
            wt_chart_parse_word(parser, WITS_WORD_ACTION);
        } else {
            wt_chart_parse_expression(parser);
        }
        wt_chart_emit(parser, WT_OP_POP, 0, -1);
    }
    wt_chart_token next = parser->token;
    bool ends_by_itself = next.kind == WT_TOKEN_END || wt_chart_token_is(next, "}") ||
                          (next.starts_line &&
                           (next.kind == WT_TOKEN_NAME || wt_chart_token_is_among(next, "++ --")));
    if (!ends_by_itself) {
        wt_chart_expect(parser, ";");
    }
}

static void parse_statement(wt_chart_parser *parser) {
    if (!descend(parser)) {
        return;
    }
    if (wt_chart_accept(parser, "{")) {
        while (parser->token.kind != WT_TOKEN_END && !wt_chart_token_is(parser->token, "}")) {
            parse_statement(parser);
        }
        wt_chart_expect(parser, "}");
    } else if (wt_chart_accept(parser, "if")) {
        parse_if(parser);
    } else if (!wt_chart_accept(parser, ";")) {
        parse_simple_statement(parser);
    }
    parser->depth--;
}

static void parse_code(wt_chart_parser *parser) {
    wt_chart_code *code = parser->code;
    parser->token = wt_chart_first_token(code->source.text);
    if (code->form == WT_CHART_STATEMENTS) {
        while (parser->token.kind != WT_TOKEN_END) {
            parse_statement(parser);
        }
        wt_chart_emit_cell(parser, WT_CHART_UNDEFINED);
    } else if (code->form == WT_CHART_ARGUMENTS) {
        uint32_t count = wt_chart_parse_arguments(parser, code->callee);
        wt_chart_emit(parser, WT_OP_LIST, count, 1 - (int32_t)count);
    } else if (code->form == WT_CHART_LOCATION) {
        code->variable = take_assignee(parser);
    } else {
        wt_chart_parse_expression(parser);
        wt_chart_accept(parser, ";");
    }
    if (parser->token.kind != WT_TOKEN_END) {
        wt_chart_stick(parser, parser->token);
    }
    wt_chart_emit(parser, WT_OP_END, 0, 0);
}

bool wt_chart_is_native(wt_chart_compiler *compiler, wt_chart_code *code,
                        wt_chart_token *obstacle) {
    wt_chart_parser parser = {.compiler = compiler, .code = code, .is_trial = true};
    parse_code(&parser);
    *obstacle = parser.obstacle;
    return !parser.is_stuck;
}

void wt_chart_compile_native(wt_chart_compiler *compiler, wt_chart_code *code) {
    wt_chart_parser parser = {.compiler = compiler, .code = code};
    parse_code(&parser);
    if (!code->problem && !wt_chart_exhausted(compiler)) {
        code->steps = wt_region_copy(compiler->region, parser.steps.items, parser.steps.count,
                                     sizeof *parser.steps.items);
    }
    WT_FREE_ARRAY(compiler->allocator, &parser.steps);
}
