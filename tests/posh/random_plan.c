#include "posh/random_plan.h"

// Elements are called e0, e1 and so on, and take turns at being a competence, a pattern and an AD.
enum {
    ELEMENTS = 9,
    COMPETENCE = 0,
    PATTERN = 1,
    ADOPT = 2
};

typedef struct writer {
    wt_buffer *out;
    wt_random *random;
    plan_style style;
} writer;

static uint32_t below(const writer *to, uint32_t limit) {
    return wt_random_below(to->random, limit);
}

static void put(const writer *to, const char *text) {
    wt_buffer_printf(to->out, "%s ", text);
}

static void put_sometimes(const writer *to, bool allowed, const char *text) {
    put(to, allowed && below(to, 3) == 0 ? text : "");
}

static void put_condition(const writer *to, const char *keyword) {
    static const char *const tests[] = {"alarm", "(hungry)",     "(ready false)",
                                        "ready", "(health 2 <)", "(health 1 !=)"};
    wt_buffer_printf(to->out, "(%s (", keyword);
    for (uint32_t left = 1 + below(to, 2); left > 0; left--) {
        put(to, tests[below(to, WT_COUNT(tests))]);
    }
    put(to, "))");
}

// `first` is the first element that can be called without making a cycle.
static void put_call(const writer *to, uint32_t first, bool in_pattern) {
    static const char *const actions[] = {"eat",     "jump",     "walk",
                                          "walk(1)", "walk($x)", "eat($y=$x)"};
    bool classic = to->style == PLAN_CLASSIC;
    uint32_t callee = below(to, ELEMENTS + 3);
    bool allowed = to->style == PLAN_COMMON
                       ? callee >= first && (!in_pattern || callee % 3 == PATTERN)
                       : classic || callee >= first || callee % 3 == ADOPT;
    if (callee < ELEMENTS && allowed) {
        wt_buffer_printf(to->out, "e%u", (unsigned)callee);
        put_sometimes(to, !classic, below(to, 2) ? "(7)" : "($x=$x)");
    } else {
        put(to, actions[below(to, classic ? 3 : WT_COUNT(actions))]);
    }
}

static void put_rules(const writer *to, uint32_t first, const char *limit) {
    for (uint32_t left = 2 + below(to, 3); left > 0; left--) {
        bool drives = first == 0;
        put(to, "(");
        if (drives && to->style == PLAN_CLASSIC && below(to, 3) == 0) {
            put(to, "parallel (also");
            put_call(to, first, false);
            put(to, ")");
        }
        wt_buffer_printf(to->out, "(r%u ", (unsigned)left);
        if (left > 1 || (to->style != PLAN_COMMON && below(to, 4) == 0)) {
            put_condition(to, "trigger");
        }
        put_call(to, first, false);
        put_sometimes(to, to->style != PLAN_COMMON, limit);
        put(to, "))\n");
    }
}

static void put_element(const writer *to, uint32_t index) {
    static const char *const keywords[] = {"C", "AP", "AD"};
    bool classic = to->style == PLAN_CLASSIC;
    uint32_t kind = classic ? index % 2 : index % 3;
    wt_buffer_printf(to->out, "(%s e%u ", keywords[kind], (unsigned)index);
    put_sometimes(to, true, classic ? "(none 5)" : "vars($x=2)");
    if (kind == COMPETENCE) {
        put_sometimes(to, classic, "(goal (alarm))");
        put(to, "(elements");
        put_rules(to, index + 1, "2");
    } else if (kind == PATTERN) {
        put(to, "(");
        for (uint32_t left = 1 + below(to, 3); left > 0; left--) {
            put_sometimes(to, classic, "(health 0 >)");
            put_call(to, index + 1, true);
        }
    } else {
        put(to, "((goal (alarm hungry (health 0))) (");
        put_call(to, index + 1, false);
        put(to, ")");
    }
    put(to, "))\n");
}

const char *write_random_plan(wt_buffer *out, wt_random *random, plan_style style) {
    writer to = {out, random, style};
    wt_buffer_clear(out);
    put(&to, "(");
    for (uint32_t i = 0; i < ELEMENTS; i++) {
        put_element(&to, i);
    }
    put(&to, style == PLAN_CLASSIC ? "(DC life" : "(DC life vars($x=1)");
    put(&to, "(drives");
    put_rules(&to, 0, "(none 3)");
    put(&to, ")))");
    return wt_buffer_text(out);
}

const char *mutate_plan(wt_buffer *text, wt_random *random) {
    static const char *const pieces[] = {
        "(",    ")",      "\"",   "\\",      ";",     "#",          "$",    "'",
        ",",    "=",      "-",    ".",       " nil ", " e1 ",       " AD ", " 9999999999 ",
        "\xE9", "(hz 2)", "($x)", " \"s\" ", "()",    " parallel ", "3",    " "};
    for (uint32_t left = 1 + wt_random_below(random, 2); left > 0; left--) {
        size_t at = wt_random_below(random, (uint32_t)text->size);
        size_t cut = wt_random_below(random, 2) ? 0 : wt_random_below(random, 8);
        cut = WT_MIN(cut, text->size - at);
        const char *piece = cut ? "" : pieces[wt_random_below(random, WT_COUNT(pieces))];
        size_t length = strlen(piece);
        size_t rest = text->size - at - cut;
        wt_buffer_add_string(text, piece);
        memmove(text->bytes + at + length, text->bytes + at + cut, rest);
        memcpy(text->bytes + at, piece, length);
        text->size = at + length + rest;
    }
    return wt_buffer_text(text);
}
