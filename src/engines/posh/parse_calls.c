// Keywords, names, values, calls and conditions.
#include "base/number.h"
#include "engines/posh/parser.h"

static const struct {
    const char *name;
    double milliseconds;
} units[] = {{"hours", 3600000}, {"minutes", 60000}, {"seconds", 1000},
             {"none", 1},        {"hz", -1000},      {"pm", -60000}};

static const char *text_of(const posh_parser *in, const wt_sexpr *item) {
    return in->reporter->source->text + item->span.begin;
}

static uint32_t length_of(const wt_sexpr *item) {
    return item->span.end - item->span.begin;
}

// Classic is strict about the case of `nil` and of the keywords that it writes in capitals.
bool wt_posh_is_word(const posh_parser *in, const wt_sexpr *item, const char *keyword) {
    if (!item || item->kind != POSH_NAME) {
        return false;
    }
    bool strict =
        in->classic && (wt_lower(keyword[0]) != keyword[0] || strcmp(keyword, "nil") == 0);
    return (strict ? wt_text_is : wt_text_is_any_case)(text_of(in, item), length_of(item), keyword);
}

bool wt_posh_take_word(posh_parser *in, const char *keyword) {
    return wt_posh_is_word(in, in->item, keyword) && posh_take(in);
}

bool wt_posh_at_form(const posh_parser *in, const char *keyword) {
    return posh_at(in, POSH_LIST) && wt_posh_is_word(in, in->item->first, keyword);
}

double wt_posh_unit_ahead(const posh_parser *in) {
    for (size_t i = 0; i < WT_COUNT(units); i++) {
        if (wt_posh_at_form(in, units[i].name)) {
            return units[i].milliseconds;
        }
    }
    return 0;
}

static bool is_reserved(const posh_parser *in, const wt_sexpr *item) {
    static const char *const both[] = {"AP",       "C",       "DC",   "RDC",
                                       "SDC",      "SRDC",    "nil",  "drives",
                                       "elements", "trigger", "goal", "documentation"};
    static const char *const yaposh[] = {"AD", "vars", "true", "false"};
    bool reserved = false;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        reserved |= wt_posh_is_word(in, item, both[i]);
    }
    for (size_t i = 0; i < WT_COUNT(units); i++) {
        reserved |= wt_posh_is_word(in, item, units[i].name);
    }
    for (size_t i = 0; !in->classic && i < WT_COUNT(yaposh); i++) {
        reserved |= wt_posh_is_word(in, item, yaposh[i]);
    }
    return reserved;
}

bool wt_posh_expected_word(const posh_parser *in, const char *wanted, const char *const *keywords) {
    const wt_sexpr *item = in->item;
    if (!item) {
        wits_span bracket = {in->list->span.end - 1, in->list->span.end};
        wt_error(in->reporter, bracket, "syntax", "expected %s before this ')'", wanted);
        return false;
    }
    const wt_sexpr *word = item->kind == POSH_LIST && item->first ? item->first : item;
    wt_speller speller = wt_speller_make(text_of(in, word), length_of(word));
    for (; word->kind == POSH_NAME && !is_reserved(in, word) && *keywords; keywords++) {
        wt_speller_offer(&speller, *keywords);
    }
    wits_span shown = {item->span.begin,
                       word->kind == POSH_LIST ? item->span.begin + 1 : word->span.end};
    wt_error(in->reporter, shown, "syntax", "expected %s, but found '%.*s'%s", wanted,
             WT_SPAN_ARGS(in->reporter->source, shown), wt_speller_hint(&speller));
    return false;
}

bool wt_posh_expected(const posh_parser *in, const char *wanted) {
    static const char *const keywords[] = {"trigger", "goal",    "drives", "elements",
                                           "seconds", "minutes", "hours",  NULL};
    return wt_posh_expected_word(in, wanted, keywords);
}

bool wt_posh_finish(const posh_parser *in, const char *what) {
    char text[96];
    wt_buffer wanted = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&wanted, "the ')' that ends %s", what);
    return !in->item || wt_posh_expected(in, wt_buffer_text(&wanted));
}

static const char *take_text(posh_parser *in, uint32_t skipped) {
    const wt_sexpr *item = posh_take(in);
    return wt_region_text(in->region, text_of(in, item) + skipped, length_of(item) - skipped);
}

bool wt_posh_parse_name(posh_parser *in, const char *wanted, const char **name, wits_span *span) {
    if (!posh_at(in, POSH_NAME)) {
        return wt_posh_expected(in, wanted);
    }
    *span = in->item->span;
    if (is_reserved(in, in->item)) {
        wt_error(in->reporter, *span, "reserved-word",
                 "expected %s, but '%.*s' is a keyword: check the brackets, or choose another name",
                 wanted, WT_SPAN_ARGS(in->reporter->source, *span));
        return false;
    }
    *name = take_text(in, 0);
    return *name != NULL;
}

bool wt_posh_parse_number(posh_parser *in, double *number) {
    if (!posh_at(in, POSH_INTEGER) && !posh_at(in, POSH_FLOAT)) {
        return wt_posh_expected(in, "a number");
    }
    const wt_sexpr *item = posh_take(in);
    wt_parse_number(text_of(in, item), length_of(item), number);
    if (item->kind == POSH_INTEGER && !in->classic &&
        (*number > INT32_MAX || *number < INT32_MIN)) {
        wt_error(in->reporter, item->span, "integer-too-large",
                 "a whole number must fit in 32 bits; add '.0' to write a larger one");
        return false;
    }
    return true;
}

static bool parse_string(posh_parser *in, wits_value *value) {
    const wt_sexpr *item = posh_take(in);
    char *text = WT_NEW(in->region, char, length_of(item));
    uint32_t length = text ? wt_posh_unescape(in->reporter, item->span, text) : WITS_NONE;
    *value = wits_text(WITS_STRING, text, length);
    return length != WITS_NONE;
}

static bool parse_atom(posh_parser *in, wits_value *value) {
    const char *name = take_text(in, posh_at(in, POSH_SYMBOL));
    *value = name ? wits_atom(name) : wits_nil();
    return name != NULL;
}

// value = number | true | false | nil | 'symbol, and in yaPOSH a string, in classic a bare name
static bool parse_value(posh_parser *in, wits_value *value) {
    if (posh_at(in, POSH_INTEGER) || posh_at(in, POSH_FLOAT)) {
        *value = wits_number(0);
        return wt_posh_parse_number(in, &value->as.number);
    }
    bool truth = wt_posh_take_word(in, "true");
    if (truth || wt_posh_take_word(in, "false")) {
        *value = wits_boolean(truth);
        return true;
    }
    if (wt_posh_take_word(in, "nil")) {
        *value = wits_nil();
        return true;
    }
    if (posh_at(in, POSH_SYMBOL) || (in->classic && posh_at(in, POSH_NAME))) {
        return parse_atom(in, value);
    }
    if (!in->classic && posh_at(in, POSH_STRING)) {
        return parse_string(in, value);
    }
    if (posh_at(in, POSH_OPERATOR)) {
        return wt_posh_expected(in, "a value first, since the operator comes last: (health 30 <)");
    }
    return wt_posh_expected(in, in->classic
                                    ? "a number, a name or nil"
                                    : "a number, a \"string\", an 'enum, true, false or nil");
}

// arg = [$name "="] (value | $variable);  parameter = $name "=" value
static bool parse_arg(posh_parser *in, bool parameter, posh_arg *arg) {
    const wt_sexpr *first = in->item;
    if (!first) {
        return wt_posh_expected(in, parameter ? "a parameter" : "an argument");
    }
    arg->span.begin = first->span.begin;
    if (first->kind == POSH_VARIABLE && first->next && first->next->kind == POSH_ASSIGN) {
        arg->name = take_text(in, 0);
        posh_take(in);
    } else if (parameter) {
        return wt_posh_expected(in, "a parameter with its default, such as $speed=1");
    }
    bool ok = true;
    if (!parameter && posh_at(in, POSH_VARIABLE)) {
        arg->from = take_text(in, 0);
    } else {
        ok = parse_value(in, &arg->value);
    }
    arg->span.end = in->taken_end;
    return ok && !in->region->failed;
}

static bool check_arg(const posh_parser *in, const posh_arg *args, uint32_t index) {
    const posh_arg *arg = &args[index];
    if (index == WITS_MAX_ARGS) {
        wt_error(in->reporter, arg->span, "too-many-arguments", "a list may hold only %d of these",
                 WITS_MAX_ARGS);
        return false;
    }
    if (!arg->name && index > 0 && args[index - 1].name) {
        wt_error(in->reporter, arg->span, "positional-after-named",
                 "an argument without a name must come before those with names");
        return false;
    }
    for (uint32_t i = 0; arg->name && i < index; i++) {
        if (args[i].name && strcmp(args[i].name, arg->name) == 0) {
            wt_error(in->reporter, arg->span, "repeated-variable", "'%s' is in this list twice",
                     arg->name);
            return false;
        }
    }
    return true;
}

// args = "(" arg {"," arg} ")"
static bool parse_args(posh_parser *in, bool parameters, const posh_arg **parsed, uint32_t *count) {
    posh_parser list = posh_enter(in);
    posh_arg *args = WT_NEW(in->region, posh_arg, WT_MIN(list.list->count, WITS_MAX_ARGS) + 1);
    *parsed = args;
    if (!list.item && !parameters) {
        return wt_posh_expected(&list, "an argument (a call with none has no brackets)");
    }
    do {
        if (!args || !parse_arg(&list, parameters, &args[*count]) ||
            !check_arg(&list, args, *count)) {
            return false;
        }
        ++*count;
    } while (posh_at(&list, POSH_COMMA) && posh_take(&list));
    return !list.item || wt_posh_expected(&list, "',' or ')'");
}

// parameters = vars args
bool wt_posh_parse_parameters(posh_parser *in, posh_element *element) {
    if (in->classic || !wt_posh_take_word(in, "vars")) {
        return true;
    }
    return posh_at(in, POSH_LIST)
               ? parse_args(in, true, &element->parameters, &element->parameter_count)
               : wt_posh_expected(in, "parameters in brackets, such as ($speed=1)");
}

static bool parse_callee(posh_parser *in, const char *wanted, posh_call *call) {
    bool ok = wt_posh_parse_name(in, wanted, &call->name, &call->name_span);
    call->span = call->name_span;
    return ok;
}

// call = name [args], where a list that starts with a unit of time is no list of arguments
bool wt_posh_parse_call(posh_parser *in, const char *wanted, posh_call *call) {
    if (!parse_callee(in, wanted, call)) {
        return false;
    }
    if (in->classic || !posh_at(in, POSH_LIST) || wt_posh_unit_ahead(in) != 0) {
        return true;
    }
    call->span.end = in->item->span.end;
    return parse_args(in, false, &call->args, &call->arg_count);
}

static bool parse_operator(posh_parser *in, posh_test *test) {
    static const char *const spellings[] = {"==", "!=", "<", ">", "<=", ">="};
    if (posh_at(in, POSH_ASSIGN)) {
        return wt_posh_expected(in, "'==' to compare");
    }
    if (posh_at(in, POSH_OPERATOR)) {
        const wt_sexpr *item = posh_take(in);
        if (test->operand.kind == WITS_NIL) {
            wt_warning(in->reporter, item->span, "operator-ignored",
                       "after nil an operator is ignored, so this is the same test as (%s)",
                       test->call.name);
        }
        for (size_t i = 0; i < WT_COUNT(spellings); i++) {
            if (wt_text_is(text_of(in, item), length_of(item), spellings[i])) {
                test->comparison = (posh_operator)i;
            }
        }
    }
    return true;
}

// test = name | "(" call [value [operator]] ")"
bool wt_posh_parse_test(posh_parser *in, posh_test *test) {
    test->call.kind = POSH_SENSE;
    test->span = in->item->span;
    if (posh_at(in, POSH_LIST)) {
        posh_parser inner = posh_enter(in);
        if (!wt_posh_parse_call(&inner, "the name of a sense", &test->call)) {
            return false;
        }
        if (inner.item) {
            test->operand_span = inner.item->span;
            if (!parse_value(&inner, &test->operand) || !parse_operator(&inner, test) ||
                !wt_posh_finish(&inner, "the test")) {
                return false;
            }
        }
    } else if (!parse_callee(
                   in, "a test, such as (see-enemy) or, in brackets of its own, (health 30 <)",
                   &test->call)) {
        return false;
    }
    // As in the originals, a nil operand takes its operator with it.
    test->has_operand = test->operand.kind != WITS_NIL;
    if (!test->has_operand) {
        test->comparison = in->classic ? POSH_TRUTHY : POSH_EQUAL;
        test->operand = wits_boolean(true);
    }
    return true;
}

// condition = "(" keyword (nil | "(" {test} ")") ")"
bool wt_posh_parse_condition(posh_parser *in, const char *keyword, posh_condition *condition) {
    if (!wt_posh_at_form(in, keyword)) {
        return true;
    }
    posh_parser form = posh_enter(in);
    condition->span = form.list->span;
    posh_take(&form);
    if (!wt_posh_take_word(&form, "nil")) {
        if (!posh_at(&form, POSH_LIST)) {
            return wt_posh_expected(&form, "a list of tests, such as ((health 30 <) (see-enemy))");
        }
        posh_parser tests = posh_enter(&form);
        if (!tests.item && !in->classic) {
            return wt_posh_expected(&tests, "a test");
        }
        condition->tests = WT_NEW(in->region, posh_test, tests.list->count);
        while (tests.item) {
            if (!condition->tests ||
                !wt_posh_parse_test(&tests, &condition->tests[condition->count++])) {
                return false;
            }
        }
    }
    return wt_posh_finish(&form, "the condition (all its tests go in one list)");
}
