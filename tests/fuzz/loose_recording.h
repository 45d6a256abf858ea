// A recording in a form that can be mutated: with no checksums, sizes, compression or index.
//
// Its first byte holds flags. Each chunk is then "\nCHUNK", its kind, first step and count of steps
// in four bytes each, its two times in eight, and its contents. The lowest bytes come first.
#ifndef FUZZ_LOOSE_RECORDING_H
#define FUZZ_LOOSE_RECORDING_H

#include "base/buffer.h"
#include "fuzz.h"

enum {
    FUZZ_WITHOUT_INDEX = 1 << 0,
    FUZZ_RETAKES = 1 << 1
};

// Whether it starts as a real file does.
bool fuzz_is_recording(const uint8_t *data, size_t size);

// Writes the real file that a loose one stands for.
void fuzz_seal_recording(const uint8_t *data, size_t size, wt_buffer *file);

#endif
