// Damages a save term by term, so that it still unpacks and reaches the engines' decoders.
#ifndef FUZZ_DAMAGE_H
#define FUZZ_DAMAGE_H

#include "host.h"

// Appends the packed `terms` to `out` with one change. False if they do not unpack.
bool fuzz_damage(fuzz_host *host, const void *terms, size_t size, wt_buffer *out);

#endif
