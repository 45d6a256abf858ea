// Namespaces and plan patterns. The expected programs are what Jason makes of the same text.
#include "bdi/listing.h"

static void places_literals_but_not_arguments(void **state) {
    test_assert_lists(*state, false,
                      "{begin namespace(n)} b(x). r(a) :- b & not c. !g(h).\n"
                      "@l[a] +!x(y)[k] : ::c & this_ns::d & default::e & (m::f) & X = j(k)\n"
                      "  <- +f(g); !h; act; .print(i, ::j, {k}); if (a) { B }; +{p :- q}.\n"
                      "{end} b.",
                      "n::b(x). n::r(a) :- (n::b & not (n::c)). !n::g(h). "
                      "@n::l[a] +!n::x(y)[k] : (n::c & (n::d & (e & (m::f & (X = j(k)))))) "
                      "<- +n::f(g); !n::h; n::act; .print(i,n::j,{ k }); .if_then_else(n::a,n::B); "
                      "+{ n::p :- n::q }. b.");
}

static void leaves_the_words_of_the_language_alone(void **state) {
    test_assert_lists(*state, false,
                      "{begin namespace(n)} p :- self & source(a) & tell(a) & true. {end}",
                      "n::p :- (self & (source(a) & (n::tell(a) & true))).");
}

static void hides_local_namespaces(void **state) {
    test_assert_lists(*state, false,
                      "{namespace(p, local)} {namespace(q, global)} a(p, p::b, q::b).\n"
                      "{begin namespace(p)} c. {begin namespace(default)} d. {end} e. {end}\n"
                      "{begin namespace(r, local)} f. {end} r::g.",
                      "a(p,#1p::b,q::b). #1p::c. d. #1p::e. #2r::f. #2r::g.");
}

#define OPENING "+!g : g. +!g : .intend(g). +!g : c <- a; ?g. +g <- .succeed_goal(g)."
#define BLIND OPENING " -!g <- !g. +!g <- !g."

static void rewrites_by_each_pattern(void **state) {
    static const char *const cases[][2] = {
        {"{begin dg(g)} +!g : c <- a. {end}", OPENING},
        {"{begin bdg(g)} +!g : c <- a. {end}", OPENING " -!g <- !g."},
        {"{begin bc(g)} +!g : c <- a. {end}", BLIND},
        {"{begin bc(g, dg(g))} +!g : c <- a. {end}", OPENING " +!g <- !g."},
        {"{begin smc(g, f)} +!g : c <- a. {end}", BLIND " +f <- .fail_goal(g)."},
        {"{begin rc(g, m)} +!g : c <- a. {end}", BLIND " -m <- .succeed_goal(g)."},
        {"{begin omc(g, f, m)} +!g : c <- a. {end}",
         BLIND " +f : .intend(g,intention(_0,[_1,im(_2,{ +!G },_4,_5)|_6])) <- .fail_goal(G). "
               "+f <- .drop_intention(g). -m <- .succeed_goal(g)."},
        {"{begin mg(g)} +!g : c <- a. {end}", "g. " BLIND " -g <- !g."},
        {"{begin ebdg(g(X))} +!g(Y) : c <- a. +!h. +!g(2). {end}",
         "+!g(X) : g(X). +!g(Y) : (not (p__f(1,g(X))) & c) <- +p__f(1,g(X)); a; ?g(Y). +!h. "
         "+!g(2) : not (p__f(2,g(X))) <- +p__f(2,g(X)); ?g(2). -!g(X) <- !g(X). "
         "+g(X) <- .abolish(p__f(_1,g(X))); .succeed_goal(g(X)). -g(X) <- "
         ".abolish(p__f(_1,g(X)))."},
        {"{begin sga(\"+t(X)\", \"c\", g(X))} {end}",
         "+t(X) : (not (f__l(_1)) & c) <- !f__g(g(X)). +t(X) : (f__l(_1) & c) <- +f__l(g(X)). "
         "+!f__g(g(X)) <- +f__l(g(X)); !g(X); -f__l(g(X)). -!f__g(g(X)) <- -f__l(g(X)). "
         "-f__l(g(X)) : f__l(g(X)) <- !f__g(g(X))."},
        {"{begin dg(g)} {begin bdg(h)} +!g <- a. {end} {end}",
         "+!g : g. +!g : .intend(g). +!h : h. +!h : .intend(h). +!g <- a; ?g. "
         "+h <- .succeed_goal(h). -!h <- !h. +g <- .succeed_goal(g)."},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_assert_lists(*state, false, cases[i][0], cases[i][1]);
    }
}

static void rewrites_as_jason1_did(void **state) {
    test_assert_lists(*state, true, "{begin omc(g, f, m)} +!g <- a. {end}",
                      "+!g : g. +!g <- a; ?g. +g <- .succeed_goal(g). -!g <- !!g. +!g <- !!g. "
                      "+f <- .fail_goal(g). -m <- .succeed_goal(g).");
}

static void show_origin(const bdi_item *item, wt_buffer *out) {
    wt_buffer_printf(out, "%s<%.*s>", item->generated ? "*" : "",
                     WT_SPAN_ARGS(item->source, item->spans[0]));
}

static void tells_generated_plans_from_written_ones(void **state) {
    test_listing listing = {
        .host = *state, .text = "{begin dg(g)} +!g <- a. {end}", .inspect = show_origin};
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items,
                        "*<{begin dg(g)}> *<{begin dg(g)}> <+!g <- a.> *<{begin dg(g)}>");
}

static void warns_of_what_has_no_effect(void **state) {
    test_host *host = *state;
    test_listing listing = {.host = host,
                            .text = "{register_function(\"my.Class\")}\n{begin dg(g)} b. {end}"};
    assert_ok(test_list(&listing));
    assert_string_equal(host->codes, "java-function@1:1 ignored-in-pattern@2:15 ");
    assert_contains(host->log, "wits_define_function");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(places_literals_but_not_arguments),
        test_with_host(leaves_the_words_of_the_language_alone),
        test_with_host(hides_local_namespaces),
        test_with_host(rewrites_by_each_pattern),
        test_with_host(rewrites_as_jason1_did),
        test_with_host(tells_generated_plans_from_written_ones),
        test_with_host(warns_of_what_has_no_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
