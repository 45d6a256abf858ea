// Text that was lifted out of a file, perhaps unescaped or joined, and knows where it came from.
#ifndef WT_EXCERPT_H
#define WT_EXCERPT_H

#include "base/diagnostic.h"

// Zeroed, it is absent: `text` is NULL and `length` is 0.
typedef struct wt_excerpt {
    const char *text; // Ends in NUL, except in a part that was cut from a longer excerpt.
    uint32_t length;
    wits_span span;          // What an editor would replace.
    const uint32_t *origins; // The offset of each byte, and of the end. NULL if it is verbatim.
} wt_excerpt;

// For printf's "%.*s". It stops at a line's end, and cuts a long excerpt short.
#define WT_EXCERPT_ARGS(excerpt)                                                                   \
    wt_excerpt_quoted_length(excerpt), (excerpt).text ? (excerpt).text : ""

int wt_excerpt_quoted_length(wt_excerpt excerpt);

// Where bytes `begin` up to `end` of the text lie in the file.
wits_span wt_excerpt_span(wt_excerpt excerpt, uint32_t begin, uint32_t end);

// These share the text of the whole, so they have no terminator.
wt_excerpt wt_excerpt_of(const wt_source *source, wits_span span);
wt_excerpt wt_excerpt_part(wt_excerpt excerpt, uint32_t begin, uint32_t end);
wt_excerpt wt_excerpt_from(wt_excerpt excerpt, uint32_t begin);
wt_excerpt wt_excerpt_trim(wt_excerpt excerpt);

// A copy with a terminator. It is empty if `region` has failed.
wt_excerpt wt_excerpt_keep(wt_region *region, wt_excerpt excerpt);

// These ignore the case of letters. What is not found is at the excerpt's length.
bool wt_excerpt_is(wt_excerpt excerpt, const char *word);
bool wt_excerpt_is_any(wt_excerpt excerpt, const char *const *words); // They end in NULL.
bool wt_excerpt_has_at(wt_excerpt excerpt, uint32_t at, const char *part);
uint32_t wt_excerpt_find(wt_excerpt excerpt, uint32_t from, const char *part);

// Makes an excerpt from pieces. Lack of memory is passed on to the region that takes the result.
typedef struct wt_excerpt_builder {
    wt_buffer text;
    wt_buffer origins;
    uint32_t end;
} wt_excerpt_builder;

wt_excerpt_builder wt_excerpt_builder_make(const wits_allocator *allocator);
void wt_excerpt_builder_free(wt_excerpt_builder *builder);
void wt_excerpt_add(wt_excerpt_builder *builder, wt_excerpt piece);

// Adds text that stands for what the file has at `span`, as "<" stands for "&lt;".
void wt_excerpt_add_for(wt_excerpt_builder *builder, const char *text, size_t length,
                        wits_span span);

// Moves what was added from byte `from` onward into `region`.
wt_excerpt wt_excerpt_take(wt_excerpt_builder *builder, uint32_t from, wt_region *region);

// Shows an excerpt as a file of its own, to a parser that wants one. What is said to `reporter`
// reaches the real file's reporter, at the real place. It must not move while it is in use.
typedef struct wt_excerpt_file {
    wt_reporter reporter;
    wt_source source;
    wt_reporter *outer;
    wt_excerpt excerpt;
} wt_excerpt_file;

// Returns false if `region` has failed.
bool wt_excerpt_open(wt_excerpt_file *file, wt_excerpt excerpt, wt_reporter *outer,
                     wt_region *region);

#endif
