// An AgentSpeak agent, in either dialect, and the files that it includes. brains.h says what must
// hold.
#include "brains.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fuzz_reading readings[] = {
        {"main.asl", NULL}, {"main.asl", "jason3"}, {"main.asl", "jason1"}};
    return fuzz_brain(data, size, readings, WT_COUNT(readings));
}
