// Seeded terms of any shape, including shapes that no text could spell.
#ifndef TEST_BDI_RANDOM_TERM_H
#define TEST_BDI_RANDOM_TERM_H

#include "base/random.h"
#include "logic/builder.h"

// It draws on few leaves, so that two terms often agree in part.
void test_random_term(wt_random *random, wt_builder *out, uint32_t depth);

#endif
