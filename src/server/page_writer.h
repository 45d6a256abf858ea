// The HTML of an exported page. Users' text goes in only as base64, so it cannot become markup.
#ifndef WT_PAGE_WRITER_H
#define WT_PAGE_WRITER_H

#include "base/buffer.h"
#include "server/gate.h"

#define WT_PAGE_SIGNATURE "<!doctype html><!--Wits-->"

typedef struct wt_page_writer {
    wits_sink sink;
    wt_gate nonce; // Marks the one script that may run.
    uint64_t size;
    wits_status status; // The first failure.
} wt_page_writer;

// The build must have a page. Call `begin`, then `add` for each part, then `end`.
void wt_page_begin(wt_page_writer *writer, wits_sink sink);
void wt_page_add(wt_page_writer *writer, const char *name, const char *bytes, size_t size);
void wt_page_end(wt_page_writer *writer);

#endif
