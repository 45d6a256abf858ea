// Seeded plans over the rig's vocabulary.
#ifndef TEST_POSH_RANDOM_PLAN_H
#define TEST_POSH_RANDOM_PLAN_H

#include "base/buffer.h"
#include "base/random.h"

typedef enum plan_style {
    PLAN_COMMON, // yaPOSH that touches none of the departures, if no action fails.
    PLAN_YAPOSH, // Any yaPOSH, with cycles through ADs.
    PLAN_CLASSIC
} plan_style;

const char *write_random_plan(wt_buffer *out, wt_random *random, plan_style style);

// Removes or inserts a few pieces of the text.
const char *mutate_plan(wt_buffer *text, wt_random *random);

#endif
