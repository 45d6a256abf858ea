// Each mistake gets one error, with the right code, place and advice.
#include <stdio.h>

#include "bdi/listing.h"

typedef struct mistake {
    const char *text; // A backquote stands before the place of the error.
    const char *code;
    const char *advice;
} mistake;

static const mistake in_jason3[] = {
    {"+!g <- a`\n  b.", "missing-semicolon", "a ';' is missing"},
    {"+!g <- .print(a)`\n  +b; c.", "missing-semicolon", "a ';' is missing"},
    {"+!g <- X = 1`\n  -+b.", "missing-semicolon", "a ';' is missing"},
    {"+!g <- +a` +b.", "missing-semicolon", "a ';' is missing"},
    {"+!g <- `a +b.", "missing-semicolon", "before the '+'"},
    {"+!g <- a`, b.", "missing-semicolon", "not by ','"},
    {"+!g <- if (c) { -b(x)` d }.", "missing-semicolon", "a ';' is missing"},
    {"+!g <- a`\n+!h <- b.", "missing-full-stop", "end of this plan"},
    {"+!g <- a;`\n+b : c <- d.", "missing-full-stop", "end of this plan"},
    {"+!g <- if (a) {b}`\n@l +!h.", "missing-full-stop", "end of this plan"},
    {"a(1)`\nb(2).", "missing-full-stop", "end of this belief"},
    {"!g` // go\n", "missing-full-stop", "end of this goal"},
    {"p :- q`\n+!g.", "missing-full-stop", "end of this rule"},
    {"+!g : c` a; b.", "missing-arrow", "'<-'"},
    {"a`; b.", "stray-semicolon", "should be a ';'"},
    {"+!g <- a; `; b.", "stray-semicolon", "remove it"},
    {"+!g <- `.", "empty-body", "leave the arrow out"},
    {"+!g <- if (a) {b} `else if (c) {d}.", "else-if", "'elif'"},
    {"+!g <- if (a) {b}; `else {d}.", "stray-else", "no ';' between"},
    {"+!g <- if `a {b}.", "missing-bracket", "round brackets"},
    {"+!g <- while (a) `b.", "missing-bracket", "braces"},
    {"+!g <- if (a) { b`. }; c.", "stop-in-braces", "remove it"},
    {"+!g <- a; `+!h; b.", "trigger-as-step", "'!' alone"},
    {"+!g `:- a.", "wrong-arrow", "'<-'"},
    {"+!g : c `-> a.", "wrong-arrow", "other way"},
    {"+!g `<= a.", "wrong-arrow", "'<-'"},
    {"p(X) `<- q(X).", "wrong-arrow", "':-'"},
    {"!g `<- a.", "missing-trigger", "add the '+'"},
    {"p :- X `!= 1.", "wrong-operator", "'\\=='"},
    {"p :- X `\\= 1.", "wrong-operator", "'\\=='"},
    {"p :- X `=< 1.", "wrong-operator", "'<='"},
    {"p :- a `&& b.", "wrong-operator", "single '&'"},
    {"+!g <- if (a `|| b) {c}.", "wrong-operator", "single '|'"},
    {"p :- a`, b.", "wrong-operator", "'&'"},
    {"+!g : a `or b.", "wrong-operator", "'|'"},
    {"+!g : `!a.", "wrong-operator", "'not'"},
    {"+!g <- X `is 1.", "wrong-operator", "'='"},
    {"p :- 1 < X `< 3.", "chained-comparison", "'&'"},
    {"p :- not `not q.", "doubled-operator", "not (not p)"},
    {"p(- `- X).", "doubled-operator", "-(-X)"},
    {"+!g <- .print(`\"a\" + X).", "not-a-number", ".concat"},
    {"+!g <- `\"hello\".", "not-a-formula", ".print"},
    {"+!g <- a`(b(1); c.", "unclosed-bracket", "add a ')'"},
    {"p(`[1, 2).", "unclosed-bracket", "add a ']'"},
    {"+!g <- if (a) `{ b.\n+!h.", "unclosed-bracket", "add a '}'"},
    {"+!g <- a(1)`).", "stray-bracket", "closes nothing"},
    {"+!g <- .print(`\"a).\n+!h.", "unclosed-string", "close it"},
    {"p(`'a).", "unclosed-string", "single quote"},
    {"a. `/* b.", "unclosed-comment", "'*/'"},
    {"p(`\xE2\x80\x9Chi\xE2\x80\x9D).", "curly-quote", "plain"},
    {"a`\xC3\xB1o(1).", "unexpected-character", "a to z"},
    {"`Likes(bob).", "upper-case-name", "lower case"},
    {"`Hungry.", "upper-case-name", "this belief"},
    {"!`Start.", "upper-case-name", "this goal"},
    {"+!g <- .stopMAS`().", "empty-arguments", "remove"},
    {"@`l(1) +a.", "label-arguments", "square brackets"},
    {"p(a `b).", "unexpected-token", "expected ',' or ')', but found 'b'"},
    {"p(`if).", "unexpected-token", "reserved word 'if'"},
    {"p([a|`b]).", "unexpected-token", "a variable or a list"},
    {"^`b.", "unexpected-token", "only goals have states"},
    {"p :-` ", "unexpected-end", "ends here"},
    {"`{inclde(\"a\")}", "unknown-directive", "include"},
    {"`{include(a)}", "bad-directive", "include(\"file.asl\")"},
    {"`{namespace(n, private)}", "bad-directive", "local"},
    {"`{begin namespace(N)} a. {end}", "bad-directive", "lower case"},
    {"{namespace(n)}`.", "stray-full-stop", "remove it"},
    {"`{begin namespace(n)} a.", "missing-end", "{end}"},
    {"a. `{end}", "stray-end", "remove it"},
    {"`{begin bc(g, 1)} +!g. {end}", "unknown-pattern", "ebdg"},
    {"`{begin smc(g)} +!g. {end}", "bad-pattern", "smc(goal, failure)"},
    {"`{begin sga(\"t\", \"c\", g)} {end}", "bad-pattern", "a trigger"},
};

static const mistake in_jason1[] = {
    {"`n::b.", "not-in-dialect", "namespaces"},
    {"`{begin namespace(n)} {end}", "not-in-dialect", "namespaces"},
    {"p(`'a').", "not-in-dialect", "single quotes"},
    {"+!g <- a `|&| b.", "not-in-dialect", "|&|"},
    {"+!g <- `++a.", "not-in-dialect", "++"},
    {"+!g <- if (a) {b} `elif (c) {d}.", "not-in-dialect", "elif"},
    {"+!g `<: c <- a.", "not-in-dialect", "goal conditions"},
    {"+!g. `{ +b. }", "not-in-dialect", "sub-plans"},
    {"@`[atomic] +!g.", "not-in-dialect", "without a name"},
    {"+!g <- if (a) {b} `else if (c) {d}.", "else-if", "else { if"},
    {"+!g <- if (a) { c; -b(x)` d }.", "missing-semicolon", "';'"},
    {"+!g <- a. `b.", "out-of-order", "before the plans"},
};

static void assert_reported(test_host *host, bool jason1, const mistake *given) {
    char text[128];
    char expected[64];
    const char *place = strchr(given->text, '`');
    assert_non_null(place);
    int before = (int)(place - given->text);
    snprintf(text, sizeof text, "%.*s%s", before, given->text, place + 1);
    snprintf(expected, sizeof expected, "%s@1:%d ", given->code, before + 1);
    wits_status status = test_list(&(test_listing){.host = host, .text = text, .jason1 = jason1});
    if (status != WITS_ERROR_INPUT || strcmp(host->codes, expected) != 0) {
        fail_msg("%s\nshould give %s, not:\n%s", text, expected, host->log);
    }
    host->log[strcspn(host->log, "\n")] = '\0';
    assert_contains(host->log, given->advice);
}

static void explains_each_mistake(void **state) {
    for (size_t i = 0; i < WT_COUNT(in_jason3); i++) {
        assert_reported(*state, false, &in_jason3[i]);
    }
}

static void explains_what_jason1_lacks(void **state) {
    for (size_t i = 0; i < WT_COUNT(in_jason1); i++) {
        assert_reported(*state, true, &in_jason1[i]);
    }
}

static void reports_several_and_keeps_the_rest(void **state) {
    test_host *host = *state;
    test_listing listing = {.host = host,
                            .text = "a(1)\n"
                                    "b(2).\n"
                                    "+!g <- x y;\n"
                                    "   z.\n"
                                    "+!h <- .print(\"oops).\n"
                                    "+!i. { +c <- a,b. +d. }\n"
                                    "+!j : a, b. { +e. }\n"
                                    "{include(\"a\" b)}\n"
                                    "!k.\n"};
    assert_int_equal(test_list(&listing), WITS_ERROR_INPUT);
    assert_string_equal(host->codes,
                        "missing-full-stop@1:5 missing-semicolon@3:9 unclosed-string@5:15 "
                        "missing-semicolon@6:15 wrong-operator@7:8 unexpected-token@8:14 ");
    assert_string_equal(listing.items, "b(2). +d. +e. !k.");
}

static void refuses_deep_nesting(void **state) {
    static const char *const parts[][2] = {
        {"", "f("},
        {"p(", "["},
        {"p(", "("},
        {"p(", "{"},
        {"p(0", "+1"},
        {"p :- ", "not ("},
        {"+a <- ", "("},
        {"+a <- ", "if (a) {"},
        {"+a <- if (a) {}", "elif (a) {}"},
        {"+a <- ", "+{+a <- "},
    };
    test_host *host = *state;
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        wt_buffer text = wt_buffer_make(&host->allocator);
        wt_buffer_add_string(&text, parts[i][0]);
        for (int n = 0; n < 2000; n++) {
            wt_buffer_add_string(&text, parts[i][1]);
        }
        test_listing listing = {.host = host, .text = wt_buffer_text(&text)};
        assert_int_equal(test_list(&listing), WITS_ERROR_INPUT);
        assert_contains(host->codes, "too-deep@1:");
        wt_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(explains_each_mistake),
        test_with_host(explains_what_jason1_lacks),
        test_with_host(reports_several_and_keeps_the_rest),
        test_with_host(refuses_deep_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
