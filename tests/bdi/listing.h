// Reads AgentSpeak through a real loader, and lists what the reader made of it.
#ifndef TEST_BDI_LISTING_H
#define TEST_BDI_LISTING_H

#include <wits/brain.h>

#include "engines/bdi/syntax.h"
#include "support/support.h"

typedef struct test_listing {
    test_host *host;
    const char *text; // Of the main file. NULL reads it from the host.
    const char *path; // By default, "main.asl".
    bool jason1;
    const char *space;
    const char *const *search_paths;
    const char *const *roots;
    void (*inspect)(const bdi_item *item, wt_buffer *out); // In place of printing the item.

    char items[8192]; // Each with its full stop, between spaces.
    uint32_t item_count;
    uint32_t file_count;
} test_listing;

// Clears the host's log first.
wits_status test_list(test_listing *listing);

// Fails unless `text` reads without a diagnostic, and lists as `expected`.
void test_assert_lists(test_host *host, bool jason1, const char *text, const char *expected);

// Replaces the builder's contents with a term that must be valid.
wt_term test_read_term(wt_builder *out, const char *text, bool jason1);

// Fails unless every branch is exactly as large as its parts.
void test_assert_whole(wt_term term);

#endif
