// Reads a series as docs/studio-protocol.md says that the page does.
#ifndef TEST_UNPACK_H
#define TEST_UNPACK_H

#include <jansson.h>

// Gives the answers as an array, which the caller releases.
json_t *unpack_series(const char *packed);

#endif
