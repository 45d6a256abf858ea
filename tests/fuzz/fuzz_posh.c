// A POSH plan, in any dialect. brains.h says what must hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {{"main.lap", NULL},      {"main.lap", NULL},
                                            {"main.lap", "pogamut"}, {"main.lap", NULL},
                                            {"main.lap", "classic"}, {"main.lap", "yaposh"}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
