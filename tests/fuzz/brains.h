// What the target of each brain language does with an input. It is loaded, and if it is a brain it
// is looked at, printed, played, saved, restored and reloaded. Where it can be, it is edited too.
#ifndef FUZZ_BRAINS_H
#define FUZZ_BRAINS_H

#include "host.h"

// One way to read an input.
typedef struct fuzz_reading {
    const char *path;
    const char *dialect;
} fuzz_reading;

// Gives 0, for LLVMFuzzerTestOneInput to return.
int fuzz_brain(const uint8_t *data, size_t size, const fuzz_reading *readings, size_t count);

#endif
