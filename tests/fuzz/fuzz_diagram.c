// PlantUML or Mermaid, as a machine or as a rule network. brains.h says what must hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {
        {"main.puml", NULL}, {"main.puml", NULL}, {"main.puml", "scxml"}, {"main.puml", "network"}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
