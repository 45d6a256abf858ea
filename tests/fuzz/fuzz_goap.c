// A planning agent, with its domain in the same file or in another. brains.h says what must hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {{"main.goap", NULL}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
