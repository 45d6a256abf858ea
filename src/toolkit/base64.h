// Bytes as text, in the base 64 of RFC 4648.
#ifndef WT_BASE64_H
#define WT_BASE64_H

#include "base/buffer.h"

void wt_base64_encode(wt_buffer *text, const void *bytes, size_t size);

// `bytes` has room for `length`. Gives false if the text is not base 64.
bool wt_base64_decode(const char *text, size_t length, char *bytes, size_t *size);

#endif
