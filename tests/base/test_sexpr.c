#include "support/support.h"

#include "base/sexpr.h"
#include "base/text.h"

enum {
    WORD = 1
};

// Words are letters, '_' is dropped, and anything else is an error.
static int scan(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    if (text[span->begin] == '_') {
        return WT_SEXPR_IGNORE;
    }
    if (!wt_is_letter(text[span->begin])) {
        wt_error(reporter, *span, "stray", "stray");
        return WT_SEXPR_ERROR;
    }
    while (wt_is_letter(text[span->end])) {
        span->end++;
    }
    return WORD;
}

// The grammar: no list at the top has more than two items, or none.
static void check_pairs(void *context, wt_reporter *reporter, const wt_sexpr *file) {
    (void)context;
    for (const wt_sexpr *item = file->first; item; item = item->next) {
        if (item->count == 0) {
            wt_error(reporter, item->span, "pair", "expected a pair");
        } else if (item->count > 2) {
            wt_error(reporter, item->first->next->next->span, "pair", "a third item");
        }
    }
}

static void show(wt_buffer *out, const wt_source *source, const wt_sexpr *list) {
    wt_buffer_printf(out, "%u[", (unsigned)list->count);
    for (const wt_sexpr *item = list->first; item; item = item->next) {
        assert_ptr_equal(item->parent, list);
        if (item->kind == WT_SEXPR_LIST) {
            assert_int_equal(source->text[item->span.begin], '(');
            assert_int_equal(source->text[item->span.end - 1], ')');
            show(out, source, item);
        } else {
            wt_buffer_printf(out, "%.*s", WT_SPAN_ARGS(source, item->span));
        }
        wt_buffer_add_string(out, item->next ? " " : "");
    }
    wt_buffer_add_string(out, "]");
}

typedef struct reading {
    test_host *host;
    const char *text;
    bool checked;
    char tree[1024];
} reading;

static wits_status try_reading(void *context) {
    reading *job = context;
    wt_region region = wt_region_make(&job->host->allocator);
    wt_source source;
    wt_reporter reporter = {.log = job->host->runtime->log, .source = &source};
    wt_sexpr_syntax syntax = {";%", scan, job->checked ? check_pairs : NULL, NULL};
    wits_status status =
        wt_source_decode(&source, &region, "text", job->text, strlen(job->text), reporter.log);
    const wt_sexpr *file = status == WITS_OK ? wt_sexpr_read(&reporter, &syntax, &region) : NULL;
    wt_buffer out = wt_buffer_in(job->tree, sizeof job->tree);
    if (file) {
        show(&out, &source, file);
    }
    wt_buffer_text(&out);
    status = file ? WITS_OK : reporter.errors ? WITS_ERROR_INPUT : WITS_ERROR_MEMORY;
    wt_region_free(&region);
    return status;
}

// Expects the tree, or the codes of the errors.
static void expect(test_host *host, const char *text, bool checked, const char *expected) {
    test_host_clear_log(host);
    reading job = {.host = host, .text = text, .checked = checked};
    assert_string_equal(try_reading(&job) == WITS_OK ? job.tree : host->codes, expected);
}

static void lists_words_and_comments(void **state) {
    expect(*state, "", false, "0[]");
    expect(*state, "a(b(c)())d", false, "3[a 3[b 1[c] 0[]] d]");
    expect(*state, "(a ; (\n\t_ % )\n b) ; no newline", false, "1[2[a b]]");
    expect(*state, "(a b c)", true, "1[3[a b c]]");
    expect(*state, "(a\n ? ?", false, "stray@2:2 ");
}

static void without_a_grammar_a_mismatch_is_told_where_it_shows(void **state) {
    test_host *host = *state;
    expect(host, "(a))\n(b))", false, "extra-bracket@1:4 ");
    expect(host, ")(", false, "extra-bracket@1:1 ");
    expect(host, "(a\n(b\n(c) ; end\n", false, "unclosed-bracket@3:3 ");
    assert_contains(host->log, "2 ')' missing; a '(' on line 2 is still open");
}

static void a_grammar_finds_the_slip(void **state) {
    test_host *host = *state;
    expect(host, "(a b\n(c d)\n(e f)\n", true, "unclosed-bracket@2:1 ");
    assert_contains(host->log, "a ')' is missing, probably here or just before: a third item");
    expect(host, "(a b)\n(c) d\n)", true, "extra-bracket@2:5 ");
    expect(host, "(a b))", true, "extra-bracket@1:6 ");
    expect(host, "(a b) (\n", true, "unclosed-bracket@1:7 ");
    assert_contains(host->log, "the file ends here");
}

static void nesting_has_a_limit(void **state) {
    char text[2 * WT_SEXPR_DEEPEST + 1] = {0};
    memset(text, '(', WT_SEXPR_DEEPEST);
    memset(text + WT_SEXPR_DEEPEST, ')', WT_SEXPR_DEEPEST);
    reading job = {.host = *state, .text = text};
    test_each_allocation_failing(*state, try_reading, &job);
    text[WT_SEXPR_DEEPEST] = '(';
    expect(*state, text, false, "too-deep@1:201 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(lists_words_and_comments),
        test_with_host(without_a_grammar_a_mismatch_is_told_where_it_shows),
        test_with_host(a_grammar_finds_the_slip),
        test_with_host(nesting_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
