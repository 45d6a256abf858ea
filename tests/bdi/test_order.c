// The standard order of terms, and sorting by it.
#include <math.h>

#include "bdi/listing.h"
#include "bdi/random_term.h"

static void assert_sorts(const char *list, bool unique, bool jason1, const char *sorted) {
    wt_cell cells[512];
    char storage[512];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    test_read_term(&out, list, jason1);
    wt_bdi_sort_list(&out, 0, unique, jason1);
    assert_ok(out.status);
    assert_int_equal(out.count, wt_size(cells));
    wt_bdi_print(cells, &text);
    assert_string_equal(wt_buffer_text(&text), sorted);
}

static void sorts_as_jason3_does(void **state) {
    (void)state;
    assert_sorts("[X, a, [a], \"a\", 2, -1]", false, false, "[-1,2,\"a\",[a],a,X]");
    assert_sorts("[~a, b, a(1), ~a(0), n::a, n::~a, c::b, u, true, false]", false, false,
                 "[c::b,a(1),~a,~a(0),b,false,true,u,n::a,n::~a]");
    assert_sorts("[a(1,2), a(1), a(0,5), a(2), a]", false, false, "[a,a(0,5),a(1),a(1,2),a(2)]");
    assert_sorts("[a(2)[x], a(1)[y], a[z], a[x,y], a(1)]", false, false,
                 "[a[x,y],a[z],a(1),a(1)[y],a(2)[x]]");
    assert_sorts("[[b], [a,b], [a|T], [a], []]", false, false, "[[],[a],[a,b],[a|T],[b]]");
    assert_sorts("[\"b\", \"a\", \"B\", \"ab\", \"\"]", false, false,
                 "[\"\",\"B\",\"a\",\"ab\",\"b\"]");
    assert_sorts("[b, a, b, 1, a]", true, false, "[1,a,b]");
    assert_sorts("[]", true, false, "[]");
}

static void sorts_as_jason1_does(void **state) {
    (void)state;
    assert_sorts("[~a, a(1,2), z, a(2), ~a(1), b, ~b]", false, true,
                 "[b,z,a(2),a(1,2),~a,~b,~a(1)]");
    assert_sorts("[[0,1], [2], [], [1]]", false, true, "[[],[1],[2],[0,1]]");
}

static void keeps_equal_items_in_order(void **state) {
    static const char *const names[] = {"A", "B", "C", "D", "E"};
    test_host *host = *state;
    for (int unique = 0; unique < 2; unique++) {
        wt_builder out = wt_builder_make(&host->allocator);
        wt_build_atom(&out, "before");
        uint32_t mark = out.count;
        for (uint32_t i = 0; i < WT_COUNT(names); i++) {
            wt_build_item(&out);
            wt_build_cell(&out, WT_CELL(WT_VARIABLE, 1 - i % 2, 3));
            wt_build_atom(&out, names[i]);
        }
        wt_build_end_list(&out, mark);
        wt_bdi_sort_list(&out, mark, unique, false);
        char storage[32];
        wt_buffer text = wt_buffer_in(storage, sizeof storage);
        wt_bdi_print(out.cells + mark, &text);
        assert_string_equal(wt_buffer_text(&text), unique ? "[B,A]" : "[B,D,A,C,E]");
        wt_builder_free(&out);
    }
}

static void puts_nan_last(void **state) {
    (void)state;
    wt_cell numbers[] = {wt_number_cell(NAN), wt_number_cell(INFINITY)};
    assert_true(wt_bdi_compare(numbers, numbers + 1, false) > 0);
    assert_int_equal(wt_bdi_compare(numbers, numbers, false), 0);
}

// Once a list is sorted, each pair in it must agree with the order, not only the neighbours.
static void is_a_total_order(void **state) {
    test_host *host = *state;
    for (int jason1 = 0; jason1 < 2; jason1++) {
        wt_random random = wt_random_make(5, (uint64_t)jason1);
        wt_builder out = wt_builder_make(&host->allocator);
        for (int i = 0; i < 700; i++) {
            wt_build_item(&out);
            test_random_term(&random, &out, 3);
        }
        wt_build_end_list(&out, 0);
        wt_bdi_sort_list(&out, 0, false, jason1);
        assert_int_equal(wt_list_length(out.cells), 700);
        for (wt_term a = out.cells; wt_is(a, WT_CONS); a = wt_rest(a)) {
            for (wt_term b = a; wt_is(b, WT_CONS); b = wt_rest(b)) {
                int forward = wt_bdi_compare(wt_first(a), wt_first(b), jason1);
                int backward = wt_bdi_compare(wt_first(b), wt_first(a), jason1);
                assert_true(wt_equal(wt_first(a), wt_first(b)) ? forward == 0 && backward == 0
                                                               : forward < 0 && backward > 0);
            }
        }
        wt_builder_free(&out);
    }
}

// f(f(f(leaf, 0), 0), 0), which would take minutes if each level were scanned afresh.
static void build_deep(wt_builder *out, double leaf) {
    enum {
        DEPTH = 300000
    };
    for (uint32_t i = 0; i < DEPTH; i++) {
        wt_build_cell(out, WT_CELL(WT_COMPOUND, 2, 4 * (DEPTH - i) + 1));
        wt_build_atom(out, "f");
    }
    for (uint32_t i = 0; i <= DEPTH; i++) {
        wt_build_number(out, i ? 0 : leaf);
    }
}

static void compares_at_any_depth(void **state) {
    test_host *host = *state;
    wt_builder out = wt_builder_make(&host->allocator);
    build_deep(&out, 1);
    build_deep(&out, 2);
    assert_true(wt_bdi_compare(out.cells, wt_after(out.cells), false) < 0);
    assert_int_equal(wt_bdi_compare(out.cells, out.cells, false), 0);
    wt_builder_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorts_as_jason3_does),     cmocka_unit_test(sorts_as_jason1_does),
        test_with_host(keeps_equal_items_in_order), cmocka_unit_test(puts_nan_last),
        test_with_host(is_a_total_order),           test_with_host(compares_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
