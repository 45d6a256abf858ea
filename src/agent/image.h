// The file around a save: a header, packed terms, and a checksum.
#ifndef WT_IMAGE_H
#define WT_IMAGE_H

#include <wits/snapshot.h>

#include "base/buffer.h"
#include "logic/pack.h"

typedef enum wt_image_kind {
    WT_IMAGE_AGENT = 1,
    WT_IMAGE_CROWD = 2
} wt_image_kind;

// It counts every byte, and stores those that fit.
typedef struct wt_image_writer {
    unsigned char *bytes;
    size_t capacity;
    size_t size;
    wt_builder term; // Build a term here, then call wt_image_put.
    wits_status status;
} wt_image_writer;

wt_image_writer wt_image_begin(const wits_allocator *allocator, wt_image_kind kind, void *buffer,
                               size_t capacity);
void wt_image_put(wt_image_writer *out);
wits_status wt_image_end(wt_image_writer *out, size_t *size);

// The whole save of one agent, into an empty buffer.
void wt_image_write_agent(wt_term agent, wt_buffer *out);

typedef struct wt_image_reader {
    wits_restore_def def;
    wt_decoder in;
    wt_builder term;
} wt_image_reader;

// Checks the header and the checksum, and says what is wrong. `log` is the fallback for the def's.
wits_status wt_image_open(wt_image_reader *reader, const wits_allocator *allocator,
                          const wits_restore_def *def, wits_log log, wt_image_kind kind);

// Reads the next term into `reader->term`, with its entities remapped.
wits_status wt_image_next(wt_image_reader *reader);

// Frees an open reader. Says why if `status` is a failure that the image caused, and returns it.
wits_status wt_image_close(wt_image_reader *reader, wits_status status);

#endif
