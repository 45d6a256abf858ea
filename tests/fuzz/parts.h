// One input as several files, and a runtime that reads nothing else and checks what it is told.
//
// A line "==> NAME" begins each file. Whatever comes before the first has the target's own name.
#ifndef FUZZ_PARTS_H
#define FUZZ_PARTS_H

#include <wits/arena.h>

#include "base/buffer.h"
#include "base/region.h"
#include "fuzz.h"

enum {
    FUZZ_MOST_PARTS = 8
};

// It must stay where it was opened.
typedef struct fuzz_parts {
    wits_runtime *runtime;
    wits_allocator allocator;
    wits_log log;
    wt_region region;
    wits_file files[FUZZ_MOST_PARTS];
    uint32_t count;
    wits_file_hook others; // Optional. It is asked for the files that the input lacks.
    uint32_t errors;       // Since the last call of fuzz_accepted.
} fuzz_parts;

void fuzz_parts_open(fuzz_parts *parts, const char *first_name, const uint8_t *data, size_t size);
void fuzz_parts_close(fuzz_parts *parts);

// NULL if there is none.
const wits_file *fuzz_part(const fuzz_parts *parts, const char *name);

// Whether the status is WITS_OK. Any other must have been explained to the log.
bool fuzz_accepted(fuzz_parts *parts, wits_status status);

// Cuts a copy of what comes before the next `separator` from `*rest`. NULL once that is empty.
const char *fuzz_cut(fuzz_parts *parts, const char **rest, char separator);

// Whether it is UTF-8 that cannot steer a terminal.
bool fuzz_is_harmless(const char *text, size_t size);

#endif
