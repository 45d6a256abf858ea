// Literals, names, calls and members.
#include <math.h>

#include "base/maths.h"
#include "base/number.h"
#include "engines/chart/parser.h"
#include "engines/chart/values.h"

static wits_span span_of(const wt_chart_parser *parser, wt_chart_token token) {
    return token.kind == WT_TOKEN_END
               ? parser->code->source.span
               : wt_chart_span_of(parser->compiler, parser->code->source, token.text, token.length);
}

// Emits a step for what was added to the constants from `mark` on.
static void emit_constant(wt_chart_parser *parser, wt_chart_opcode operation, uint32_t mark) {
    wt_builder *constants = &parser->compiler->constants;
    wt_chart_got(parser->compiler, constants->status == WITS_OK);
    constants->count = parser->is_trial ? mark : constants->count;
    wt_chart_emit(parser, operation, mark, 1);
}

void wt_chart_emit_cell(wt_chart_parser *parser, wt_cell cell) {
    uint32_t mark = parser->compiler->constants.count;
    wt_build_cell(&parser->compiler->constants, cell);
    emit_constant(parser, WT_OP_CELL, mark);
}

static void emit_text(wt_chart_parser *parser, wt_chart_opcode operation, const char *text,
                      size_t length) {
    uint32_t mark = parser->compiler->constants.count;
    wt_build_text(&parser->compiler->constants, WT_STRING, text, length);
    emit_constant(parser, operation, mark);
}

// Negative if there are not that many digits.
static double read_hexadecimal(const char *text, size_t count) {
    double number = 0;
    for (size_t i = 0; i < count; i++) {
        if (wt_digit_value(text[i]) >= 16) {
            return -1;
        }
        number = number * 16 + wt_digit_value(text[i]);
    }
    return number;
}

static void parse_number(wt_chart_parser *parser) {
    wt_chart_token token = wt_chart_take_token(parser);
    double number = -1;
    if (token.length > 2 && token.length <= 15 && token.text[0] == '0' &&
        wt_lower(token.text[1]) == 'x') {
        number = read_hexadecimal(token.text + 2, token.length - 2);
    } else if ((token.text[0] == '0' && wt_is_digit(token.text[1])) ||
               wt_parse_number(token.text, token.length, &number) != token.length) {
        number = -1;
    }
    if (number < 0) {
        wt_chart_stick(parser, token);
    }
    wt_chart_emit_cell(parser, wt_chart_number(number));
}

// Returns how many bytes follow the backslash, or 0 for an escape that is left to Duktape.
static size_t read_escape(const char *at, wt_buffer *out) {
    static const char letters[] = "bfnrtv";
    const char *letter = strchr(letters, *at);
    size_t digits = *at == 'x' ? 2 : *at == 'u' ? 4 : 0;
    if (!digits) {
        wt_buffer_add(out, letter ? &"\b\f\n\r\t\v"[letter - letters] : at, *at != '\n');
        return !wt_is_digit(*at);
    }
    double character = read_hexadecimal(at + 1, digits);
    if (character <= 0 || (character >= 0xD800 && character < 0xE000)) {
        return 0;
    }
    char bytes[4];
    wt_buffer_add(out, bytes, wt_utf8_encode((uint32_t)character, bytes));
    return digits + 1;
}

static void parse_string(wt_chart_parser *parser) {
    wt_chart_token token = wt_chart_take_token(parser);
    wt_buffer text = wt_buffer_make(parser->compiler->allocator);
    for (const char *at = token.text + 1; at < token.text + token.length - 1; at++) {
        size_t escaped = *at == '\\' ? read_escape(at + 1, &text) : 0;
        if (*at != '\\') {
            wt_buffer_add(&text, at, 1);
        } else if (!escaped) {
            wt_chart_stick(parser, token);
        }
        at += escaped;
    }
    wt_chart_got(parser->compiler, !text.failed);
    emit_text(parser, WT_OP_TERM, text.bytes, text.size);
    wt_buffer_free(&text);
}

// An argument that is one constant, from `start` on, can be checked now.
static void check_argument(wt_chart_parser *parser, const wt_primitive *callee, uint32_t index,
                           uint32_t start, wt_chart_token first) {
    if (index >= callee->word.parameter_count || parser->steps.count != start + 1 ||
        wt_chart_exhausted(parser->compiler)) {
        return;
    }
    uint32_t step = parser->steps.items[start];
    if ((step & 0xFF) != WT_OP_CELL && (step & 0xFF) != WT_OP_TERM) {
        return;
    }
    wt_term constant = parser->compiler->constants.cells + (step >> 8);
    wits_value value = *constant == WT_CHART_UNDEFINED ? wits_nil() : wt_value_of(constant);
    wt_bind_constant(parser->compiler->reporter, span_of(parser, first), &callee->word, index,
                     &value);
}

static void check_count(wt_chart_parser *parser, const wt_primitive *callee, uint32_t count,
                        wt_chart_token place) {
    const wits_word *word = &callee->word;
    if (count > word->parameter_count && !word->variadic) {
        wt_error(parser->compiler->reporter, span_of(parser, place), "too-many-arguments",
                 "'%s' takes %u argument%s, but is given %u", word->name,
                 (unsigned)word->parameter_count, word->parameter_count == 1 ? "" : "s",
                 (unsigned)count);
    }
    for (uint32_t i = count; i < word->parameter_count; i++) {
        if (!word->parameters[i].optional) {
            wt_error(parser->compiler->reporter, span_of(parser, place), "missing-argument",
                     "'%s' needs a value for '%s', in brackets after its name", word->name,
                     word->parameters[i].name);
            return;
        }
    }
}

uint32_t wt_chart_parse_arguments(wt_chart_parser *parser, const wt_primitive *callee) {
    wt_chart_token place = parser->token;
    uint32_t count = 0;
    callee = parser->is_trial ? NULL : callee;
    bool has_more = place.kind != WT_TOKEN_END && !wt_chart_token_is(place, ")");
    for (; has_more; has_more = wt_chart_accept(parser, ",")) {
        wt_chart_token first = parser->token;
        uint32_t start = parser->steps.count;
        wt_chart_parse_expression(parser);
        if (callee) {
            check_argument(parser, callee, count, start, first);
        }
        if (++count > WITS_MAX_ARGS) {
            wt_chart_stick(parser, first);
        }
    }
    if (callee) {
        check_count(parser, callee, count, place);
    }
    return count;
}

static void emit_call(wt_chart_parser *parser, wt_chart_opcode operation, uint32_t operand,
                      uint32_t count) {
    wt_chart_emit(parser, operation, operand, 1 - (int32_t)count);
    wt_chart_emit(parser, (wt_chart_opcode)count, 0, 0);
}

void wt_chart_parse_word(wt_chart_parser *parser, wits_word_kind kind) {
    wt_chart_compiler *compiler = parser->compiler;
    wt_chart_token name = wt_chart_take_token(parser);
    uint32_t number =
        parser->is_trial ? WITS_NONE : wt_chart_link_word(compiler, parser->code, name, kind);
    const wt_primitive *callee =
        number == WITS_NONE ? NULL : compiler->calls.items[number]->site.target;
    uint32_t count = 0;
    if (!callee) {
        emit_text(parser, WT_OP_UNKNOWN, name.text, name.length);
        parser->height--;
    }
    if (wt_chart_accept(parser, "(")) {
        count = wt_chart_parse_arguments(parser, callee);
        wt_chart_expect(parser, ")");
    } else if (callee) {
        check_count(parser, callee, 0, name);
    }
    if (callee) {
        parser->code->is_volatile = true;
        emit_call(parser, WT_OP_CALL, number, count);
    } else {
        parser->height += 1 - (int32_t)count;
    }
}

const char *wt_chart_refuse_assignment(wt_chart_parser *parser, wt_chart_token name) {
    wt_chart_compiler *compiler = parser->compiler;
    wt_speller speller = wt_speller_make(name.text, name.length);
    for (uint32_t i = 0;
         wt_would_show(compiler->reporter, WITS_ERROR) && i < compiler->variables.count; i++) {
        wt_speller_offer(&speller, compiler->variables.items[i]);
    }
    bool is_sense = wt_chart_is_sense(compiler, name);
    const char *advice = is_sense       ? "; only the game changes it, and == compares it"
                         : speller.best ? wt_speller_hint(&speller)
                         : wt_chart_is_predefined(name)
                             ? ""
                             : "; give it a first value, with = or in <data>";
    char storage[256];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&message, "only data can be assigned, and '%.*s' is %s%s",
                     (int)WT_MIN(name.length, 100), name.text,
                     is_sense ? "a sense" : "not declared as data", advice);
    wt_chart_complain(compiler, span_of(parser, name), "unknown-name", "%s",
                      wt_buffer_text(&message));
    return wt_region_string(compiler->region, storage);
}

static void parse_in(wt_chart_parser *parser) {
    wt_chart_expect(parser, "(");
    wt_chart_token quoted = wt_chart_take_token(parser);
    if (quoted.kind != WT_TOKEN_STRING || memchr(quoted.text, '\\', quoted.length)) {
        wt_chart_stick(parser, quoted);
        return;
    }
    wt_chart_expect(parser, ")");
    wt_chart_compiler *compiler = parser->compiler;
    uint32_t state = wt_names_find(&compiler->state_names, quoted.text + 1, quoted.length - 2);
    if (state != WITS_NONE) {
        wt_chart_emit(parser, WT_OP_IN, state, 1);
        return;
    }
    wt_chart_emit_cell(parser, WT_CHART_FALSE);
    if (!parser->is_trial) {
        wt_speller speller = wt_speller_make(quoted.text + 1, quoted.length - 2);
        wt_chart_offer_states(compiler, &speller);
        wt_chart_complain(compiler, span_of(parser, quoted), "unknown-state",
                          "there is no state %.*s%s", (int)WT_MIN(quoted.length, 100), quoted.text,
                          wt_speller_hint(&speller));
    }
}

static void parse_event(wt_chart_parser *parser, wt_chart_token name) {
    wt_chart_token member = wt_chart_accept(parser, ".") ? wt_chart_take_token(parser) : name;
    for (uint32_t field = 0; field <= WT_CHART_EVENT_TYPE; field++) {
        const char *spelling = wt_chart_event_field_name(field);
        if (spelling && wt_chart_token_is(member, spelling)) {
            parser->compiler->program->reads_event = true;
            wt_chart_emit(parser, WT_OP_EVENT, field, 1);
            return;
        }
    }
    wt_chart_stick(parser, member);
}

// A member of `Math` or `Date`.
static void parse_library(wt_chart_parser *parser, wt_chart_token library) {
    wt_chart_token member = wt_chart_accept(parser, ".") ? wt_chart_take_token(parser) : library;
    bool is_maths = wt_chart_token_is(library, "Math");
    uint32_t function = is_maths ? wt_chart_find_maths(member.text, member.length) : WITS_NONE;
    if (is_maths && wt_chart_token_is(member, "PI")) {
        wt_chart_emit_cell(parser, wt_chart_number(WT_PI));
    } else if (wt_chart_token_is(member, is_maths ? "random" : "now")) {
        wt_chart_expect(parser, "(");
        wt_chart_expect(parser, ")");
        parser->code->is_volatile = true;
        wt_chart_emit(parser, is_maths ? WT_OP_RANDOM : WT_OP_NOW, 0, 1);
    } else if (function != WITS_NONE) {
        wt_chart_expect(parser, "(");
        uint32_t count = wt_chart_parse_arguments(parser, NULL);
        wt_chart_expect(parser, ")");
        emit_call(parser, WT_OP_MATHS, function, count);
    } else {
        wt_chart_stick(parser, member);
    }
}

static void parse_predefined(wt_chart_parser *parser) {
    const struct {
        const char *name;
        wt_cell cell;
    } literals[] = {{"true", WT_CHART_TRUE},       {"false", WT_CHART_FALSE},
                    {"null", WT_CHART_NULL},       {"undefined", WT_CHART_UNDEFINED},
                    {"NaN", wt_chart_number(NAN)}, {"Infinity", wt_chart_number(INFINITY)}};
    wt_chart_token name = wt_chart_take_token(parser);
    const char *chart_name = parser->compiler->model->name.text;
    for (size_t i = 0; i < WT_COUNT(literals); i++) {
        if (wt_chart_token_is(name, literals[i].name)) {
            wt_chart_emit_cell(parser, literals[i].cell);
            return;
        }
    }
    if (wt_chart_token_is(name, "In")) {
        parse_in(parser);
    } else if (wt_chart_token_is(name, "_event")) {
        parse_event(parser, name);
    } else if (wt_chart_token_is(name, "_sessionid")) {
        wt_chart_emit(parser, WT_OP_SESSION_ID, 0, 1);
    } else if (wt_chart_token_is(name, "_name") && chart_name) {
        emit_text(parser, WT_OP_TERM, chart_name, strlen(chart_name));
    } else if (wt_chart_token_is(name, "_name")) {
        wt_chart_emit_cell(parser, WT_CHART_UNDEFINED);
    } else if (wt_chart_token_is_among(name, "Math Date")) {
        parse_library(parser, name);
    } else {
        wt_chart_stick(parser, name);
    }
}

static void parse_primary(wt_chart_parser *parser) {
    wt_chart_token token = parser->token;
    if (token.kind == WT_TOKEN_NUMBER) {
        parse_number(parser);
    } else if (token.kind == WT_TOKEN_STRING) {
        parse_string(parser);
    } else if (wt_chart_accept(parser, "(")) {
        wt_chart_parse_expression(parser);
        wt_chart_expect(parser, ")");
    } else if (token.kind != WT_TOKEN_NAME) {
        wt_chart_stick(parser, token);
    } else if (wt_chart_is_keyword(token) || wt_chart_is_predefined(token)) {
        parse_predefined(parser);
    } else if (wt_chart_variable_named(parser, token) != WITS_NONE) {
        wt_chart_emit(parser, WT_OP_LOAD, wt_chart_variable_named(parser, token), 1);
        wt_chart_take_token(parser);
    } else {
        wt_chart_parse_word(parser, WITS_WORD_SENSE);
    }
}

void wt_chart_parse_operand(wt_chart_parser *parser) {
    parse_primary(parser);
    for (;;) {
        wt_chart_token key = wt_chart_token_after(parser->token);
        if (wt_chart_accept(parser, "[")) {
            wt_chart_parse_expression(parser);
            wt_chart_expect(parser, "]");
        } else if (key.kind == WT_TOKEN_NAME && wt_chart_accept(parser, ".")) {
            emit_text(parser, WT_OP_TERM, key.text, key.length);
            wt_chart_take_token(parser);
            if (wt_chart_token_is(parser->token, "(") ||
                wt_chart_token_is_among(key, "constructor __proto__")) {
                wt_chart_stick(parser, key);
            }
        } else {
            return;
        }
        wt_chart_emit(parser, WT_OP_MEMBER, 0, -1);
    }
}
