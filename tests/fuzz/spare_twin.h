// The spare JSON code, built under other names so that it can be held against jansson.
#ifndef FUZZ_SPARE_TWIN_H
#define FUZZ_SPARE_TWIN_H

#include <stddef.h>

// Reads the text and writes it compactly, for the caller to free(). NULL if it is refused.
char *fuzz_spare_rewrite(const char *text, size_t size);

#endif
