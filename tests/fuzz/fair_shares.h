// A mutator for a target with many readers. LibFuzzer spends nearly all its time on whichever has
// most code behind it, so half of the mutations start again from one of the kept inputs.
#ifndef FUZZ_FAIR_SHARES_H
#define FUZZ_FAIR_SHARES_H

// The target defines it as FUZZ_KEPT_INPUTS("NAME").
extern const char fuzz_kept_inputs[];

#define FUZZ_KEPT_INPUTS(name) WITS_SOURCE_DIR "/tests/fuzz/inputs/" name "/*"

#endif
