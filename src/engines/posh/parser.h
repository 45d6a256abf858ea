// What the two halves of the parser share: parse.c reads elements, and parse_calls.c the calls,
// values and conditions within them. Each rule returns false once it has reported an error.
#ifndef WT_POSH_PARSER_H
#define WT_POSH_PARSER_H

#include "engines/posh/plan.h"
#include "engines/posh/tokens.h"

// A place among the items of one list.
typedef struct posh_parser {
    wt_reporter *reporter;
    wt_region *region;
    bool classic;
    const wt_sexpr *list;
    const wt_sexpr *item; // NULL at the end.
    uint32_t taken_end;   // Where the last item that was taken ends.
} posh_parser;

static inline bool posh_at(const posh_parser *in, posh_token kind) {
    return in->item && in->item->kind == (int)kind;
}

static inline const wt_sexpr *posh_take(posh_parser *in) {
    const wt_sexpr *item = in->item;
    in->taken_end = item->span.end;
    in->item = item->next;
    return item;
}

// Takes the list that comes next, and returns a parser for its items.
static inline posh_parser posh_enter(posh_parser *in) {
    posh_parser inner = *in;
    inner.list = posh_take(in);
    inner.item = inner.list->first;
    return inner;
}

// Whether `item`, which may be NULL, is this keyword in a letter case that the dialect allows.
bool wt_posh_is_word(const posh_parser *in, const wt_sexpr *item, const char *keyword);
bool wt_posh_take_word(posh_parser *in, const char *keyword);

// Whether a list comes next that starts with this keyword.
bool wt_posh_at_form(const posh_parser *in, const char *keyword);

// The milliseconds in the unit that starts the next list: negative for a rate, 0 if there is none.
double wt_posh_unit_ahead(const posh_parser *in);

// Reports that `wanted` should come next.
bool wt_posh_expected(const posh_parser *in, const char *wanted);
// The same, with a suggestion if what is there looks like one of `keywords`, which ends in NULL.
bool wt_posh_expected_word(const posh_parser *in, const char *wanted, const char *const *keywords);
bool wt_posh_finish(const posh_parser *in, const char *what);

bool wt_posh_parse_name(posh_parser *in, const char *wanted, const char **name, wits_span *span);
bool wt_posh_parse_number(posh_parser *in, double *number);
bool wt_posh_parse_call(posh_parser *in, const char *wanted, posh_call *call);
bool wt_posh_parse_test(posh_parser *in, posh_test *test);
// Reads `(keyword condition)` if it comes next.
bool wt_posh_parse_condition(posh_parser *in, const char *keyword, posh_condition *condition);
bool wt_posh_parse_parameters(posh_parser *in, posh_element *element);

#endif
