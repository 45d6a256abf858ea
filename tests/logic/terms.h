// Terms for tests: from text, to text, and at random. Each result lasts for 63 further calls.
#ifndef TEST_TERMS_H
#define TEST_TERMS_H

#include "base/random.h"
#include "logic/builder.h"
#include "support/support.h"

// Reads what wits_value_print writes. A capital letter is the variable of that number, from A.
wt_term term(const char *format, ...) WT_PRINTF(1, 2);
#define VALUE(...) wt_value_of(term(__VA_ARGS__))

const char *show(wits_value value);
#define assert_shows(value, text) assert_string_equal(show(value), text)

// Of every kind but annotated, from few enough names that two often match.
wt_term random_term(wt_random *random, uint32_t depth, uint32_t variables);

#endif
