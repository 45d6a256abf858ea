// The regular expressions of `.replace` and `.delete`: Java's, less those that refer back or look
// around. Without them, a search takes time in proportion to the text.
#ifndef WT_BDI_REGEX_H
#define WT_BDI_REGEX_H

#include "base/buffer.h"
#include "logic/builder.h"

enum {
    BDI_REGEX_GROUPS = 10 // The whole match, and $1 to $9.
};

// An instruction is a cell: its kind, and two signed numbers of 24 bits.
typedef enum bdi_regex_op {
    BDI_REGEX_CLASS,  // Takes a character that is in the `a` ranges that follow or, if `b`, is not.
    BDI_REGEX_RANGE,  // From character `a` to `b`.
    BDI_REGEX_SPLIT,  // Goes on `a` cells ahead or, failing that, `b`.
    BDI_REGEX_JUMP,   // `a` cells ahead.
    BDI_REGEX_SAVE,   // Notes the place as bound `a` of the groups.
    BDI_REGEX_ANCHOR, // `a` is one of ^ $ b B.
    BDI_REGEX_MATCH
} bdi_regex_op;

static inline wt_cell bdi_regex_cell(bdi_regex_op op, int32_t a, int32_t b) {
    return (wt_cell)op << 48 | (wt_cell)(a + 0x800000) << 24 | (wt_cell)(b + 0x800000);
}

static inline bdi_regex_op bdi_regex_op_of(wt_cell cell) {
    return (bdi_regex_op)(cell >> 48);
}

static inline int32_t bdi_regex_a(wt_cell cell) {
    return (int32_t)(cell >> 24 & 0xFFFFFF) - 0x800000;
}

static inline int32_t bdi_regex_b(wt_cell cell) {
    return (int32_t)(cell & 0xFFFFFF) - 0x800000;
}

typedef struct bdi_regex {
    wt_builder *cells; // The code, and after it what a search needs. Its status is the caller's.
    uint32_t size;     // Of the code.
    uint32_t groups;
    uint64_t steps;
    const char *problem; // NULL unless the pattern or the replacement is at fault.
} bdi_regex;

// `cells` is empty.
bdi_regex wt_bdi_compile_regex(const char *pattern, wt_builder *cells);

// Appends the string `text` with `replacement` for each match. In that, $1 stands for a group.
void wt_bdi_replace_all(bdi_regex *regex, wt_term text, const char *replacement, size_t most_bytes,
                        wt_buffer *out);

// Steps past a character. A byte that is no UTF-8 counts as one.
uint32_t wt_bdi_next_character(const char **text);

#endif
