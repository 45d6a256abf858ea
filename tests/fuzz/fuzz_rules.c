// Production rules, and the Lisp of their functions. brains.h says what must hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {{"main.rules", NULL}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
