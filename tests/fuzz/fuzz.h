// What every fuzz target shares: its entry point, and a way to assert.
#ifndef FUZZ_H
#define FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts unless the property holds, which makes libFuzzer keep the input.
#define fuzz_require(property) ((property) ? (void)0 : fuzz_fail(#property, __FILE__, __LINE__))

static inline _Noreturn void fuzz_fail(const char *property, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

#endif
