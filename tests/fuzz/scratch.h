// A folder of the target's own, for readers that need a disk. It goes when the target ends.
//
// The linker sends Wits's calls on files through scratch.c, which aborts in place of any that
// would reach outside. So a hole in the studio's own fence is a fault, and does no harm.
#ifndef FUZZ_SCRATCH_H
#define FUZZ_SCRATCH_H

#include "fuzz.h"

// Makes it the working folder. The first time, and whenever Wits has changed it, it is emptied and
// `fill`, which may be NULL, is called.
void fuzz_scratch_enter(void (*fill)(void));
void fuzz_scratch_leave(void);

// It makes any folders on the way.
void fuzz_scratch_write(const char *name, const void *bytes, size_t size);
void fuzz_scratch_write_text(const char *name, const char *text);

#endif
