// Terms print as Jason prints them, and read back as they were.
#include <math.h>

#include "bdi/listing.h"
#include "bdi/random_term.h"

static void assert_printed(void (*print)(wt_term, wt_buffer *), wt_term term, const char *text) {
    char storage[512];
    wt_buffer out = wt_buffer_in(storage, sizeof storage);
    print(term, &out);
    assert_string_equal(wt_buffer_text(&out), text);
}

static void prints_numbers_as_java_does(void **state) {
    (void)state;
    static const struct {
        double number;
        const char *text;
    } cases[] = {
        {-0.0, "0"},
        {-3, "-3"},
        {0.5, "0.5"},
        {-12.25, "-12.25"},
        {0.001, "0.001"},
        {0.0125, "0.0125"},
        {1e-4, "1.0E-4"},
        {9999999.5, "9999999.5"},
        {12345678.5, "1.23456785E7"},
        {1e18, "1000000000000000000"},
        {1e19, "1.0E19"},
        {0x1p63, "9223372036854775807"},
        {-0x1p63, "-9223372036854775808"},
        {INFINITY, "Infinity"},
        {-INFINITY, "-Infinity"},
        {NAN, "NaN"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_printed(wt_bdi_print, (wt_cell[]){wt_number_cell(cases[i].number)}, cases[i].text);
    }
}

static void prints_terms(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"n::~f(\"s\", 'a b', [1, X|T], _)[b]", "n::~f(\"s\",'a b',[1,X|T],_2)[b]"},
        {"a[|T]", "a[|T]"},
        {"f(-X, 1 + Z, X div 2, X mod 2, X ** 2)", "f((-X),(1+Z),(X div 2),(X mod 2),(X**2))"},
        {"c(A) & not d | 1 <= 2", "((c(A) & not (d)) | (1 <= 2))"},
        {"f({}, {a;X}, {+!g}, {p :- q & r})", "f({ },{ a; X },{ +!g },{ p :- (q & r) })"},
        {"{@l[a] +!g : c <- a; -+b}", "{ @l[a] +!g : c <- a; -+b }"},
        {"{@[a] +!g : true <- B}", "{ @[a] +!g <- B }"},
        {"{if (a) {b; c} else {d}; e ||| f}", "{ .if_then_else(a,b; c,d); .fork(or,e,f) }"},
    };
    wt_cell cells[256];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_printed(wt_bdi_print, test_read_term(&out, cases[i][0], false), cases[i][1]);
    }
    assert_printed(wt_bdi_print_plain, test_read_term(&out, "\"s\"", false), "s");
    assert_printed(wt_bdi_print_plain, test_read_term(&out, "[\"s\"]", false), "[\"s\"]");
    assert_printed(wt_bdi_print_code, test_read_term(&out, "{+b <- a}", false), "+b <- a");
}

static void prints_subplans(void **state) {
    test_assert_lists(*state, false, "+!g : c <: d <- a. { +b <- e. +!h. }",
                      "+!g : c <: d {\n   <- a.\n   +b <- e.\n   +!h.\n}.");
}

// A template's `#` is any term, and its `%` a number.
static void write_text(wt_random *random, wt_buffer *text, uint32_t depth) {
    static const char *const templates[] = {
        "a",
        "X",
        "_",
        "%",
        "\"s t\"",
        "true",
        "'q r'",
        "[]",
        "f(#, #)",
        "n::~g(#)[#]",
        "Y[b|T]",
        "[#, #|T]",
        "(# & #)",
        "(# | #)",
        "(not #)",
        "(f(#) \\== [#])",
        "(X - % * -Y)",
        "{+!g(#)}",
        "{p(#) :- q(#)}",
        "{!g(#); -+b; ?c(#); X}",
        "{@l -b(#) : c <- .a(#); d}",
    };
    const char *at = templates[wt_random_below(random, depth ? WT_COUNT(templates) : 8)];
    for (; *at; at++) {
        if (*at == '#') {
            write_text(random, text, depth - 1);
        } else if (*at == '%') {
            unsigned digits = wt_random_below(random, UINT32_MAX);
            wt_buffer_printf(text, "%ue%d", digits, (int)wt_random_below(random, 40) - 25);
        } else {
            wt_buffer_add(text, at, 1);
        }
    }
}

static void reads_back_what_it_prints(void **state) {
    test_host *host = *state;
    wt_random random = wt_random_make(3, 0);
    wt_builder first = wt_builder_make(&host->allocator);
    wt_builder second = wt_builder_make(&host->allocator);
    wt_buffer text = wt_buffer_make(&host->allocator);
    for (int i = 0; i < 2000; i++) {
        wt_buffer_clear(&text);
        write_text(&random, &text, 4);
        wt_term written = test_read_term(&first, wt_buffer_text(&text), false);
        wt_buffer_clear(&text);
        wt_bdi_print(written, &text);
        if (wt_bdi_compare(written, test_read_term(&second, wt_buffer_text(&text), false), false)) {
            fail_msg("%s reads back differently", wt_buffer_text(&text));
        }
    }
    wt_buffer_free(&text);
    wt_builder_free(&first);
    wt_builder_free(&second);
}

static void prints_terms_of_the_wrong_shape(void **state) {
    test_host *host = *state;
    wt_random random = wt_random_make(4, 0);
    wt_buffer text = wt_buffer_make(&host->allocator);
    for (int i = 0; i < 5000; i++) {
        wt_builder out = wt_builder_make(&host->allocator);
        test_random_term(&random, &out, 4);
        wt_buffer_clear(&text);
        wt_bdi_print_code(out.cells, &text);
        size_t code_size = text.size;
        wt_bdi_print(out.cells, &text);
        assert_true(text.size > code_size && strlen(wt_buffer_text(&text)) == text.size);
        wt_builder_free(&out);
    }
    wt_buffer_free(&text);
}

static void cuts_only_what_would_need_a_deep_stack(void **state) {
    enum {
        DEPTH = 100000
    };
    test_host *host = *state;
    wt_builder out = wt_builder_make(&host->allocator);
    wt_buffer text = wt_buffer_make(&host->allocator);
    for (uint32_t i = 0; i < DEPTH; i++) {
        wt_build_cell(&out, WT_CELL(WT_COMPOUND, 1, 3 * (DEPTH - i) + 1));
        wt_build_atom(&out, "s");
    }
    wt_build_number(&out, 0);
    wt_bdi_print(out.cells, &text);
    assert_int_equal(text.size, 3 * DEPTH + 1);
    wt_builder_clear(&out);
    wt_buffer_clear(&text);
    for (uint32_t i = 0; i < DEPTH; i++) {
        wt_build_cell(&out, WT_CELL(WT_NEGATED, 0, DEPTH - i + 1));
    }
    wt_build_number(&out, 0);
    wt_bdi_print(out.cells, &text);
    assert_contains(wt_buffer_text(&text), "~~...");
    wt_buffer_free(&text);
    wt_builder_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_numbers_as_java_does),
        cmocka_unit_test(prints_terms),
        test_with_host(prints_subplans),
        test_with_host(reads_back_what_it_prints),
        test_with_host(prints_terms_of_the_wrong_shape),
        test_with_host(cuts_only_what_would_need_a_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
