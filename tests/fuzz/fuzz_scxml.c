// An SCXML chart with native expressions. brains.h says what must hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {{"main.scxml", NULL}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
