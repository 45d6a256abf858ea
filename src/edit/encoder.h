// Writes new text as its file stores the rest: the way back from base/source.h.
#ifndef WT_EDIT_ENCODER_H
#define WT_EDIT_ENCODER_H

#include <wits/edit.h>

#include "base/source_cursor.h"

typedef struct wt_encoder {
    const wt_source *source;
    bool is_wide; // UTF-16.
    bool is_big_endian;
    const char *upper_half; // In a Latin-1 file, what its bytes from 0x80 up read as. Else NULL.
    wt_source_cursor cursor;
} wt_encoder;

wt_encoder wt_encoder_for(const wt_source *source, wt_region *region);

// Where an offset of the text lies in the file. Offsets that come in order cost one pass in all.
static inline uint32_t wt_encoder_seek(wt_encoder *encoder, uint32_t offset) {
    return (uint32_t)wt_source_seek(encoder->source, &encoder->cursor, offset);
}

// Its lines end as the one that it is spliced into does. False if a character cannot be stored.
bool wt_encode(const wt_encoder *encoder, wits_splice splice, wt_buffer *out);

#endif
