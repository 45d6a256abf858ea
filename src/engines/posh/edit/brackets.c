// The places in a plan's text that its tables do not keep.
#include "engines/posh/edit/plans.h"

// It only counts them until there is room.
static void list_within(posh_text *text, const wt_sexpr *list) {
    for (const wt_sexpr *item = list->first; item; item = item->next) {
        if (text->tokens) {
            text->tokens[text->token_count] = item;
        }
        text->token_count++;
        list_within(text, item);
    }
}

void wt_posh_list_tokens(posh_text *text, wt_region *region) {
    list_within(text, text->brackets);
    text->tokens = WT_NEW(region, const wt_sexpr *, text->token_count);
    text->token_count = 0;
    list_within(text, text->brackets);
}

const wt_sexpr *wt_posh_token_at(const wt_document *document, uint32_t offset) {
    const posh_text *text = document->tree;
    uint32_t low = 0;
    for (uint32_t high = text->token_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(text->tokens[middle]->span.begin <= offset ? &low : &high) = middle;
    }
    return text->tokens[low];
}

const wt_sexpr *wt_posh_last_of(const wt_sexpr *list) {
    const wt_sexpr *last = list->first;
    while (last->next) {
        last = last->next;
    }
    return last;
}

const wt_sexpr *wt_posh_after_call(const wt_document *document, const posh_call *call) {
    const wt_sexpr *name = wt_posh_token_at(document, call->span.begin);
    return call->arg_count ? name->next->next : name->next;
}

bool wt_posh_is(const wt_document *document, const wt_sexpr *token, const char *word) {
    return token && wt_text_is_any_case(document->source.text + token->span.begin,
                                        token->span.end - token->span.begin, word);
}

wits_span wt_posh_tests_span(const posh_condition *condition) {
    return condition->count ? (wits_span){condition->tests[0].span.begin,
                                          condition->tests[condition->count - 1].span.end}
                            : (wits_span){0, 0};
}

int wt_posh_kind_of_token(wt_document *document, const char *text) {
    wt_source source;
    wt_reporter silent = {.source = &source};
    wits_span span = {0, 1};
    if (!text[0] || wt_source_decode(&source, &document->region, "", text, strlen(text),
                                     silent.log) != WITS_OK) {
        return WT_SEXPR_ERROR;
    }
    int kind = wt_posh_syntax(posh_is_classic(document)).scan(&silent, &span);
    return span.begin == 0 && span.end == source.length ? kind : WT_SEXPR_ERROR;
}

// Comments are what lies between tokens.
static void find_comments(wt_document *document, uint32_t begin, uint32_t end) {
    const char *marks = wt_posh_syntax(posh_is_classic(document)).comment_marks;
    for (uint32_t at = begin; at < end; at++) {
        if (strchr(marks, document->source.text[at])) {
            uint32_t line_end = wt_line_end(document, at);
            wt_add_prose(document, (wits_span){at, wt_skip_back(document, line_end)}, true);
            at = line_end;
        }
    }
}

static void find_prose_in(wt_document *document, const wt_sexpr *list, wits_span span) {
    for (const wt_sexpr *item = list->first; item; item = item->next) {
        find_comments(document, span.begin, item->span.begin);
        if (item->kind == POSH_LIST) {
            find_prose_in(document, item, item->span);
        } else if (item->kind == POSH_STRING) {
            wt_add_prose(document, item->span, false);
        }
        span.begin = item->span.end;
    }
    find_comments(document, span.begin, span.end);
}

void wt_posh_find_prose(wt_document *document) {
    find_prose_in(document, ((const posh_text *)document->tree)->brackets,
                  (wits_span){0, document->source.length});
}
