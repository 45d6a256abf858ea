// The terms that the reader makes, and where it says they were written.
#include "bdi/listing.h"

// The generic printer knows no operators or quoted code, so it shows a term's true shape.
static void assert_shape_as(bdi_text_kind kind, bool jason1, const char *text, const char *shape) {
    wt_cell cells[512];
    char shown[1024];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    wt_buffer buffer = wt_buffer_in(shown, sizeof shown);
    if (wt_bdi_read_text(text, kind, jason1, &out, &buffer)) {
        test_assert_whole(cells);
        wits_value_print(wt_value_of(cells), wt_buffer_sink(&buffer));
    }
    assert_string_equal(wt_buffer_text(&buffer), shape);
}

static void assert_shape(const char *text, const char *shape) {
    assert_shape_as(BDI_TEXT_TERM, false, text, shape);
}

static void reads_literals(void **state) {
    (void)state;
    assert_shape("ns::~p(1, \"s\")[a|T]", "ns::~p(1,\"s\")[a|T]");
    assert_shape("default::p[]", "p");
    assert_shape("f(::p, this_ns::q, this_ns)", "f(p,q,default)");
    assert_shape("N::~X[a]", "N::~X[a]");
    assert_shape("p[c, b(1), a, a]", "p[a,b(1),c]");
    assert_shape("p[c, X, a]", "p[c,X,a]");
    assert_shape("f('a b', .print(X), math.pi, begin, end)",
                 "f('a b',.print(X),math.pi,begin,end)");
    assert_shape("f([], [|T], [a|[b]], [a, b|_])", "f([],T,[a,b],[a,b|_1])");
    assert_shape("f(.5, 1e3, 1.5E-2, 007, true /* or */, false) // end",
                 "f(0.5,1000,0.015,7,true,false)");
}

static void decodes_only_two_escapes(void **state) {
    (void)state;
    wt_cell cells[16];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    const char *text = "\"a\\nb\\\"c\\td\\\\\"";
    assert_string_equal(wt_text_of(test_read_term(&out, text, false)), "a\nb\"c\\td\\\\");
    assert_string_equal(wt_text_of(test_read_term(&out, text, true)), "a\nb\\\"c\\td\\\\");
}

static void groups_operators(void **state) {
    (void)state;
    assert_shape("a | b & not c & X < 1", "|(a,&(b,&(not(c),<(X,1))))");
    assert_shape("(a & b) & c", "&(&(a,b),c)");
    assert_shape("10 - 3 - 2 * A div B", "-(-(10,3),div(*(2,A),B))");
    assert_shape("-2 ** -X ** 3", "**(-2,**(-(X),3))");
    assert_shape("X =.. [a] & 1--2 \\== +3", "&(=..(X,[a]),\\==(-(1,-2),3))");
    assert_shape("X = 1\n  + Y\n  -math.pi", "=(X,-(+(1,Y),math.pi))");
}

static void reads_jason1(void **state) {
    assert_shape_as(BDI_TEXT_TERM, true, "10 - 3 + 8 / 2 * 2", "-(10,+(3,/(8,*(2,2))))");
    assert_shape_as(BDI_TEXT_TERM, true, "not not elif & - - X > 1",
                    "&(not(not(elif)),>(-(-(X)),1))");
    test_assert_lists(*state, true, "@l(1) +a <- if (c) { -b(x) +d; e }. p :- q.",
                      "@l(1) +a <- .if_then_else(c,-b(x); +d; e). p :- q.");
}

static void reads_quoted_code(void **state) {
    (void)state;
    assert_shape("f({+!g}, {-?g}, {^!X})", "f($trigger(+!,g),$trigger(-?,g),$trigger(^!,X))");
    assert_shape("f({}, {a}, {+b}, {X})", "f($body([]),$body([a]),$body([$step(+,b)]),$body([X]))");
    assert_shape("{a; true; !true; X}", "$body([a|X])");
    assert_shape("{X; a;}", "$body([X,a])");
    assert_shape("{p(X) :- q}", "$rule(p(X),q)");
    assert_shape("{+b : c}", "$plan(nil,$trigger(+,b),c,$body([]),nil,[])");
    assert_shape("{@L +!g <- B}", "$plan(L,$trigger(+!,g),true,B,nil,[])");
    assert_shape("{-b <- a; B}", "$plan(nil,$trigger(-,b),true,$body([a|B]),nil,[])");
}

static void assert_steps(const char *text, const char *shape) {
    assert_shape_as(BDI_TEXT_BODY, false, text, shape);
}

static void reads_steps(void **state) {
    (void)state;
    assert_steps("!a; !!b; ?c & d; +e; +<f; +>g",
                 "$body([$step(!,a),$step(!!,b),$step(?,&(c,d)),$step(+,e),$step(+,f),"
                 "$step(+>,g)])");
    assert_steps("++a; -b; --c; -+d; +{p :- q}; X",
                 "$body([$step(++,a),$step(-,b),$step(--,c),$step(-+,d),$step(+,$rule(p,q)),X])");
    assert_steps("if (a) {b} elif (c) {} else {d; X} e",
                 "$body([.if_then_else(a,$body([b]),$body([.if_then_else(c,$body([]),"
                 "$body([d,X]))])),e])");
    assert_steps("for (a) {b;}; while (c) {d}",
                 "$body([.foreach(a,$body([b])),.loop(c,$body([d]))])");
    assert_steps("(a; b) ||| c |&| d |&| e; f",
                 "$body([.fork(or,$body([a,b]),$body([.fork(and,$body([c]),$body([d]),"
                 "$body([e]))])),f])");
    assert_steps("(a; (b)); (X + 1) > 2; -1 < X", "$body([a,b,>(+(X,1),2),<(-1,X)])");
}

static void reads_each_kind_of_text(void **state) {
    (void)state;
    assert_shape_as(BDI_TEXT_TERMS, false, " ", "[]");
    assert_shape_as(BDI_TEXT_TERMS, false, "a, b(X) :- c(X), ~d", "[a,$rule(b(X),c(X)),~d]");
    assert_shape_as(BDI_TEXT_TRIGGER, false, "+b", "$trigger(+,b)");
    assert_shape_as(BDI_TEXT_PLAN, false, "@[atomic] +!g <- X",
                    "$plan(nil[atomic],$trigger(+!,g),true,$body([X]),nil,[])");
    assert_shape_as(BDI_TEXT_PLAN, false, "+!g : c <: d <- a. { -b. }",
                    "$plan(nil,$trigger(+!,g),c,$body([a]),d,"
                    "[$plan(nil,$trigger(-,b),true,$body([]),nil,[])])");
    assert_shape("a b", "expected nothing more, but found 'b'");
    assert_shape("f(a", "this '(' is never closed; add a ')'");
}

static void appends_text_or_nothing(void **state) {
    (void)state;
    wt_cell cells[12];
    char cause[128];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    wt_build_number(&out, 7);
    assert_false(wt_bdi_read_text("f(1,", BDI_TEXT_TERM, false, &out, &why));
    assert_int_equal(out.count, 1);
    assert_true(wt_bdi_read_text("1 + 2", BDI_TEXT_TERM, false, &out, &why));
    assert_true(wt_number_of(cells) == 7 && bdi_is(cells + 1, "+", 2));
    assert_false(wt_bdi_read_text("[1, 2, 3, 4]", BDI_TEXT_TERM, false, &out, &why));
    assert_int_equal(out.status, WITS_ERROR_LIMIT);
}

static void show_variables(const bdi_item *item, wt_buffer *out) {
    wt_buffer_add(out, &"brgp"[item->kind], 1);
    for (wt_term at = item->term; at < wt_after(item->term); at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE)) {
            wt_buffer_printf(out, ",%s%u", wt_size(at) > 1 ? wt_text_of(at + 1) : "",
                             (unsigned)wt_detail(at));
        }
    }
}

static void numbers_variables_in_each_item(void **state) {
    test_listing listing = {.host = *state,
                            .text = "a(1). b(X, _, _Y, _, X). !g(Z). +!g(A) : c(B) <- d(B, A).",
                            .inspect = show_variables};
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items, "b r,X0,1,_Y2,3,X0 g,Z0 p,A0,B1,B1,A0");
}

// The text of each term, leaving out the names of compounds and the cells of lists.
static void show_spans(const bdi_item *item, wt_buffer *out) {
    wt_term at = item->term;
    while (at < wt_after(item->term)) {
        wits_span span = item->spans[at - item->term];
        if (!wt_is(at, WT_CONS) && span.begin < span.end) {
            wt_buffer_printf(out, "<%.*s>", WT_SPAN_ARGS(item->source, span));
        }
        at = wt_is(at, WT_COMPOUND) ? wt_first_arg(at) : wt_descend(at);
    }
}

static void locates_every_part(void **state) {
    test_listing listing = {.host = *state, .inspect = show_spans};
    listing.text = " n::~p(-1, \"s\")[a] :- q & X + 2 > 3 & r .";
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items,
                        "<n::~p(-1, \"s\")[a] :- q & X + 2 > 3 & r><n::~p(-1, \"s\")[a]><a>"
                        "<n::~p(-1, \"s\")><n><~p(-1, \"s\")><p(-1, \"s\")><-1><\"s\">"
                        "<q & X + 2 > 3 & r><q><X + 2 > 3 & r><X + 2 > 3><X + 2><X><2><3><r>");
    listing.text = "@l +!g : c <: d <- -+b; if (e) { f }.";
    listing.space = "n";
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items,
                        "<@l +!g : c <: d <- -+b; if (e) { f }.><l><l><l><+!g><+!><g><g><g>"
                        "<c><c><c><-+b; if (e) { f }><-+b><-+><b><b><b><if (e) { f }><e><e><e>"
                        "<f><f><f><f><d><d><d>");
}

static void reads_long_chains_without_recursion(void **state) {
    static const char *const parts[][3] = {
        {"p([0", ", X", "])."}, {"p :- a", " & b(X)", "."}, {"+!g <- a", "; (b)", "."}};
    test_host *host = *state;
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        wt_buffer text = wt_buffer_make(&host->allocator);
        wt_buffer_add_string(&text, parts[i][0]);
        for (int n = 0; n < 50000; n++) {
            wt_buffer_add_string(&text, parts[i][1]);
        }
        wt_buffer_add_string(&text, parts[i][2]);
        test_listing listing = {.host = host, .text = wt_buffer_text(&text)};
        assert_ok(test_list(&listing));
        assert_int_equal(listing.item_count, 1);
        wt_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_literals),
        cmocka_unit_test(decodes_only_two_escapes),
        cmocka_unit_test(groups_operators),
        test_with_host(reads_jason1),
        cmocka_unit_test(reads_quoted_code),
        cmocka_unit_test(reads_steps),
        cmocka_unit_test(reads_each_kind_of_text),
        cmocka_unit_test(appends_text_or_nothing),
        test_with_host(numbers_variables_in_each_item),
        test_with_host(locates_every_part),
        test_with_host(reads_long_chains_without_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
