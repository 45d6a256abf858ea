// The host of the library's targets. It checks each diagnostic, counts memory, and has no disk.
#ifndef FUZZ_HOST_H
#define FUZZ_HOST_H

#include <wits/base.h>

#include "base/buffer.h"
#include "base/random.h"
#include "fuzz.h"

// What to do with an input is left to dice that it seeds. A fuzzer throws them once, for speed. The
// test throws them often, so that a kept input still meets its fault when a target has changed.
#ifdef WITS_FUZZ
#define FUZZ_ROUNDS 1
#else
#define FUZZ_ROUNDS 12
#endif

enum {
    FUZZ_MOST_FILES = 8
};

typedef struct fuzz_file {
    char name[32];
    const char *text;
    size_t size;
} fuzz_file;

typedef struct fuzz_host {
    wits_runtime *runtime;
    wits_allocator allocator;
    size_t live_bytes;
    uint32_t errors; // Since the last verdict.
    wt_random dice;
    fuzz_file files[FUZZ_MOST_FILES];
    uint32_t file_count;
} fuzz_host;

// The input is the first file. A line of "==" and a name starts another. `self` must not move.
void fuzz_host_open(fuzz_host *self, const uint8_t *data, size_t size);

// Requires that nothing leaked.
void fuzz_host_close(fuzz_host *self);

// Requires that a refusal came with an error in the log, and a success with none.
bool fuzz_verdict(fuzz_host *self, wits_status status);

uint32_t fuzz_below(fuzz_host *self, size_t limit);

// Whether WITS_FUZZ_LOG is in the environment, which asks to see diagnostics and edits.
bool fuzz_is_verbose(void);

// Takes any bytes, and reads each so that a sanitizer sees it.
wits_sink fuzz_drain(void);
void fuzz_read(const char *text);

#endif
