// The inputs that the test runs, for a mutator to start again from. Left to itself, libFuzzer
// spends nearly all its time on the few that have most code behind them.
#ifndef FUZZ_KEPT_INPUTS_H
#define FUZZ_KEPT_INPUTS_H

#include "base/random.h"

// The target defines it as FUZZ_KEPT_INPUTS("NAME").
extern const char fuzz_kept_inputs[];

#define FUZZ_KEPT_INPUTS(name) WITS_SOURCE_DIR "/tests/fuzz/inputs/" name "/*"

// Now and then it puts one of them in place of `data`. Gives the size.
size_t fuzz_maybe_start_again(wt_random *dice, uint8_t *data, size_t size, size_t capacity);

#endif
