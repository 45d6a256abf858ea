// Reads a condition by recursive descent. A function gives NULL once there has been an error.
#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"
#include "server/condition.h"

enum {
    DEEPEST = 32
};

typedef struct reader {
    wt_region *region;
    wt_reporter reporter;
    wt_condition_names names;
    const char *text;
    uint32_t at;
    uint32_t depth;
} reader;

static const char *rest(reader *in) {
    while (wt_is_blank(in->text[in->at])) {
        in->at++;
    }
    return in->text + in->at;
}

static uint32_t name_length(const char *text) {
    uint32_t length = 0;
    while (wt_is_letter(text[length]) || text[length] == '_' || (unsigned char)text[length] > 127 ||
           (length && text[length] && strchr("0123456789-.?", text[length]))) {
        length++;
    }
    return length;
}

static bool take(reader *in, const char *word) {
    const char *text = rest(in);
    uint32_t length = (uint32_t)strlen(word);
    bool is_next = strncmp(text, word, length) == 0 && name_length(text) <= length;
    in->at += is_next ? length : 0;
    return is_next;
}

static wt_condition *expect(reader *in, const char *what) {
    const char *text = rest(in);
    uint32_t length = WT_MAX(name_length(text), *text ? 1U : 0U);
    if (in->reporter.errors == 0) {
        wt_error(&in->reporter, (wits_span){in->at, in->at + length}, "bad-condition",
                 "expected %s%s", what, *text ? " here" : ", but the condition ends");
    }
    return NULL;
}

static wt_condition *make(reader *in, wt_condition made) {
    return wt_region_copy(in->region, &made, 1, sizeof made);
}

static wt_condition *make_text(reader *in, wt_condition_kind kind, uint32_t length) {
    const char *text = wt_region_text(in->region, in->text + in->at, length);
    in->at += length;
    return text ? make(in, (wt_condition){.kind = kind, .value = wits_atom(text)}) : NULL;
}

static bool go_deeper(reader *in) {
    if (++in->depth > DEEPEST) {
        expect(in, "fewer brackets");
    }
    return in->depth <= DEEPEST;
}

// 0 if no comparison is next.
static uint32_t take_comparison(reader *in) {
    static const struct {
        const char *sign;
        uint32_t orders;
    } comparisons[] = {
        {"==", WT_ORDER_SAME},
        {"=", WT_ORDER_SAME},
        {"!=", WT_ORDER_LESS | WT_ORDER_MORE | WT_ORDER_OTHER},
        {"<=", WT_ORDER_LESS | WT_ORDER_SAME},
        {">=", WT_ORDER_MORE | WT_ORDER_SAME},
        {"<", WT_ORDER_LESS},
        {">", WT_ORDER_MORE},
    };
    for (size_t i = 0; i < WT_COUNT(comparisons); i++) {
        if (take(in, comparisons[i].sign)) {
            return comparisons[i].orders;
        }
    }
    return 0;
}

static wt_condition *read_quoted(reader *in) {
    const char *text = rest(in);
    const char *end = strchr(text + 1, *text);
    if (!end) {
        wt_error(&in->reporter, (wits_span){in->at, in->at + 1}, "bad-condition",
                 "this quotation mark is never closed");
        return NULL;
    }
    in->at++;
    wt_condition *quoted = make_text(in, WT_CONDITION_VALUE, (uint32_t)(end - text - 1));
    in->at++;
    return quoted;
}

// literal: number | "text" | true | false | nil
static wt_condition *read_literal(reader *in, const char *expected) {
    const char *text = rest(in);
    double number = 0;
    size_t length = wt_parse_number(text, strlen(text), &number);
    wits_value value = wits_number(number);
    if (*text == '"' || *text == '\'') {
        return read_quoted(in);
    }
    if (length) {
        in->at += (uint32_t)length;
    } else if (take(in, "true") || take(in, "false")) {
        value = wits_boolean(*text == 't');
    } else if (take(in, "nil")) {
        value = wits_nil();
    } else {
        return expect(in, expected);
    }
    return make(in, (wt_condition){.kind = WT_CONDITION_VALUE, .value = value});
}

// 0 for a word of the language.
static uint32_t plain_name_length(reader *in) {
    static const char *const words[] = {"true", "false", "nil", "and", "or", "not"};
    const char *text = rest(in);
    uint32_t length = name_length(text);
    for (size_t i = 0; i < WT_COUNT(words); i++) {
        length = wt_text_is(text, length, words[i]) ? 0 : length;
    }
    return length;
}

static bool is_fact_next(reader *in) {
    uint32_t length = plain_name_length(in);
    return length && rest(in)[length] == '(';
}

static wt_condition *read_fact(reader *in);

// argument: _ | comparison literal | fact | name | literal
static wt_condition *read_argument(reader *in) {
    if (take(in, "_")) {
        return make(in, (wt_condition){.kind = WT_CONDITION_ANY});
    }
    uint32_t orders = take_comparison(in);
    uint32_t length = plain_name_length(in);
    wt_condition *value = !orders && is_fact_next(in) ? read_fact(in)
                          : length                    ? make_text(in, WT_CONDITION_VALUE, length)
                                   : read_literal(in, "an argument, or '_' for any");
    if (!value || value->kind == WT_CONDITION_FACT) {
        return value;
    }
    return make(in, (wt_condition){.kind = WT_CONDITION_COMPARE,
                                   .orders = orders ? orders : WT_ORDER_SAME,
                                   .parts = value});
}

// fact: name ( argument, ... )
static wt_condition *read_fact(reader *in) {
    wt_condition *fact = make_text(in, WT_CONDITION_FACT, plain_name_length(in));
    take(in, "(");
    if (!fact || take(in, ")")) {
        return fact;
    }
    if (!go_deeper(in)) {
        return NULL;
    }
    wt_condition **link = &fact->parts;
    do {
        if ((*link = read_argument(in)) == NULL) {
            return NULL;
        }
        link = &(*link)->next;
    } while (take(in, ","));
    in->depth--;
    return take(in, ")") ? fact : expect(in, "',' or ')'");
}

static bool check_name(reader *in, const char *name, wits_span span, bool is_compared_with) {
    static const char *const built_in[] = {"agent", "time", "step"};
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < in->names.count + WT_COUNT(built_in); i++) {
        const char *known =
            i < in->names.count ? in->names.items[i] : built_in[i - in->names.count];
        if (wt_is_same_name(name, known)) {
            return true;
        }
        wt_speller_offer(&speller, known);
    }
    const char *hint = is_compared_with ? "; put text in quotation marks"
                                        : "; a fact needs brackets, as in alarm() or enemy(_)";
    wt_error(&in->reporter, span, "unknown-sense", "no sense or variable is called '%s'%s", name,
             speller.best ? wt_speller_hint(&speller) : hint);
    return false;
}

// operand: name | literal
static wt_condition *read_operand(reader *in, bool is_compared_with) {
    uint32_t length = plain_name_length(in);
    if (!length) {
        return read_literal(in, is_compared_with ? "a value" : "a sense, a fact or a value");
    }
    wits_span span = {in->at, in->at + length};
    wt_condition *name = make_text(in, WT_CONDITION_NAME, length);
    return name && check_name(in, name->value.as.text, span, is_compared_with) ? name : NULL;
}

static wt_condition *read_joined(reader *in, wt_condition_kind kind);

// factor: not factor | ( condition ) | fact | operand [comparison operand]
static wt_condition *read_factor(reader *in) {
    if (take(in, "not") || take(in, "!")) {
        wt_condition *denied = go_deeper(in) ? read_factor(in) : NULL;
        in->depth--;
        return denied ? make(in, (wt_condition){.kind = WT_CONDITION_NOT, .parts = denied}) : NULL;
    }
    if (take(in, "(")) {
        wt_condition *inner = go_deeper(in) ? read_joined(in, WT_CONDITION_OR) : NULL;
        in->depth--;
        return !inner || take(in, ")") ? inner : expect(in, "')'");
    }
    if (is_fact_next(in)) {
        return read_fact(in);
    }
    wt_condition *left = read_operand(in, false);
    uint32_t orders = left ? take_comparison(in) : 0;
    if (!orders) {
        return left;
    }
    left->next = read_operand(in, true);
    wt_condition compared = {.kind = WT_CONDITION_COMPARE, .orders = orders, .parts = left};
    return left->next ? make(in, compared) : NULL;
}

// condition: all or all ...;  all: factor and factor ...
static wt_condition *read_joined(reader *in, wt_condition_kind kind) {
    bool is_or = kind == WT_CONDITION_OR;
    wt_condition joined = {.kind = kind};
    wt_condition **link = &joined.parts;
    do {
        if ((*link = is_or ? read_joined(in, WT_CONDITION_AND) : read_factor(in)) == NULL) {
            return NULL;
        }
        link = &(*link)->next;
    } while (take(in, is_or ? "or" : "and") || take(in, is_or ? "||" : "&&"));
    return make(in, joined);
}

wits_status wt_condition_read(wt_region *region, const char *text, wt_condition_names names,
                              wits_log log, const wt_condition **condition) {
    wt_source source;
    wits_status status = wt_source_decode(&source, region, "condition", text, strlen(text), log);
    if (status != WITS_OK) {
        return status;
    }
    reader in = {region, {.log = log, .source = &source}, names, source.text, 0, 0};
    *condition = read_joined(&in, WT_CONDITION_OR);
    if (*condition && *rest(&in)) {
        *condition = expect(&in, "'and' or 'or'");
    }
    return *condition ? WITS_OK : region->failed ? WITS_ERROR_MEMORY : WITS_ERROR_INPUT;
}
