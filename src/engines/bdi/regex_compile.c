// Turns a regular expression into instructions.
#include "base/text.h"
#include "engines/bdi/regex.h"

enum {
    DEEPEST_GROUP = 50,
    LONGEST_CODE = 10000,
    LAST_CHARACTER = 0x10FFFF,
    NO_LIMIT = -1
};

typedef struct compiler {
    bdi_regex regex;
    const char *at;
    uint32_t depth;
} compiler;

uint32_t wt_bdi_next_character(const char **text) {
    uint32_t character = 0;
    size_t size = 1;
    while (size < 4 && wt_utf8_continues((*text)[size])) {
        size++;
    }
    size = wt_utf8_decode(*text, size, &character);
    character = size ? character : (unsigned char)**text;
    *text += WT_MAX(size, 1);
    return character;
}

static void refuse(compiler *to, const char *problem) {
    to->regex.problem = to->regex.problem ? to->regex.problem : problem;
}

static bool going(compiler *to) {
    if (to->regex.cells->count > LONGEST_CODE) {
        refuse(to, "it has over 10000 parts, once its repeats are written out");
    }
    return !to->regex.problem && to->regex.cells->status == WITS_OK;
}

static int32_t here(const compiler *to) {
    return (int32_t)to->regex.cells->count;
}

static bool take(compiler *to, char c) {
    bool found = *to->at == c;
    to->at += found;
    return found;
}

static void emit(compiler *to, bdi_regex_op op, int32_t a, int32_t b) {
    wt_build_cell(to->regex.cells, bdi_regex_cell(op, a, b));
}

// Jumps are relative, so code can be moved and copied.
static void insert(compiler *to, int32_t place, wt_cell instruction) {
    int32_t moved = here(to) - place;
    if (wt_build_cells(to->regex.cells, 1)) {
        wt_cell *cell = to->regex.cells->cells + place;
        memmove(cell + 1, cell, (size_t)moved * sizeof *cell);
        *cell = instruction;
    }
}

static void emit_ranges(compiler *to, const char *pairs, bool inverted) {
    int32_t next = 0;
    for (; *pairs; pairs += 2) {
        emit(to, BDI_REGEX_RANGE, inverted ? next : pairs[0], inverted ? pairs[0] - 1 : pairs[1]);
        next = pairs[1] + 1;
    }
    if (inverted) {
        emit(to, BDI_REGEX_RANGE, next, LAST_CHARACTER);
    }
}

static bool read_named_class(compiler *to) {
    char name = wt_lower(to->at[to->at[0] == '\\']);
    const char *pairs = name == 'd' ? "09" : name == 's' ? "\t\r  " : "09AZ__az";
    if (to->at[0] != '\\' || (name != 'd' && name != 's' && name != 'w')) {
        return false;
    }
    emit_ranges(to, pairs, to->at[1] != name);
    to->at += 2;
    return true;
}

static int32_t read_character(compiler *to) {
    static const char escapes[] = "tnrf";
    bool escaped = take(to, '\\');
    if (*to->at == '\0') {
        refuse(to, escaped ? "it ends in a backslash" : "a '[' has no ']'");
        return 0;
    }
    const char *escape = escaped ? strchr(escapes, *to->at) : NULL;
    if (escaped && !escape && (wt_is_letter(*to->at) || wt_is_digit(*to->at))) {
        refuse(to, "only d, s, w, b, their capitals, t, n, r, f and signs can follow a backslash");
    }
    uint32_t character = wt_bdi_next_character(&to->at);
    return escape ? "\t\n\r\f"[escape - escapes] : (int32_t)character;
}

static void read_range(compiler *to, bool bracketed) {
    if (bracketed && (*to->at == '[' || strncmp(to->at, "&&", 2) == 0)) {
        refuse(to, "a class within a class is not supported");
    }
    if (read_named_class(to)) {
        return;
    }
    int32_t first = read_character(to);
    bool spans = bracketed && to->at[0] == '-' && to->at[1] != ']' && take(to, '-');
    int32_t last = spans ? read_character(to) : first;
    if (last < first) {
        refuse(to, "a range runs backwards");
    }
    emit(to, BDI_REGEX_RANGE, first, last);
}

static void read_class(compiler *to) {
    int32_t start = here(to);
    bool inverted = false;
    if (take(to, '.')) {
        emit_ranges(to, "\n\n\r\r", true);
    } else if (take(to, '[')) {
        inverted = take(to, '^');
        do {
            read_range(to, true);
        } while (going(to) && !take(to, ']'));
    } else {
        read_range(to, false);
    }
    insert(to, start, bdi_regex_cell(BDI_REGEX_CLASS, here(to) - start, inverted));
}

static void read_alternatives(compiler *to);

static void read_group(compiler *to) {
    bool plain = take(to, '?');
    if (plain && !take(to, ':')) {
        refuse(to, "of the groups that start '(?', only '(?:' is supported");
    }
    int32_t group = plain ? BDI_REGEX_GROUPS : (int32_t)to->regex.groups++;
    if (++to->depth > DEEPEST_GROUP) {
        refuse(to, "its groups are nested over 50 deep");
        return;
    }
    if (group < BDI_REGEX_GROUPS) {
        emit(to, BDI_REGEX_SAVE, 2 * group, 0);
    }
    read_alternatives(to);
    if (group < BDI_REGEX_GROUPS) {
        emit(to, BDI_REGEX_SAVE, 2 * group + 1, 0);
    }
    to->depth--;
    if (!take(to, ')')) {
        refuse(to, "a '(' has no ')'");
    }
}

static void read_unit(compiler *to) {
    if (take(to, '(')) {
        read_group(to);
    } else if (strchr("*+?{", *to->at)) {
        refuse(to, "one of * + ? { has nothing before it to repeat");
    } else if (*to->at == '^' || *to->at == '$') {
        emit(to, BDI_REGEX_ANCHOR, *to->at++, 0);
    } else if (to->at[0] == '\\' && wt_lower(to->at[1]) == 'b') {
        emit(to, BDI_REGEX_ANCHOR, to->at[1], 0);
        to->at += 2;
    } else {
        read_class(to);
    }
}

static int32_t read_count(compiler *to) {
    int32_t count = wt_is_digit(*to->at) ? 0 : NO_LIMIT;
    for (; wt_is_digit(*to->at); to->at++) {
        count = WT_MIN(count * 10 + (*to->at - '0'), LONGEST_CODE);
    }
    return count;
}

static wt_cell split(int32_t more, int32_t fewer, bool lazy) {
    return bdi_regex_cell(BDI_REGEX_SPLIT, lazy ? fewer : more, lazy ? more : fewer);
}

// Writes the copies after the unit at `start`, and then moves them over it.
static void repeat(compiler *to, int32_t start, int32_t least, int32_t most) {
    wt_builder *code = to->regex.cells;
    bool lazy = take(to, '?');
    int32_t size = here(to) - start;
    int32_t copies = most == NO_LIMIT ? least + 1 : most;
    for (int32_t i = 0; size > 0 && i < copies && going(to); i++) {
        if (i >= least) {
            int32_t past = most == NO_LIMIT ? size + 2 : (copies - i) * (size + 1);
            wt_build_cell(code, split(1, WT_MIN(past, 2 * LONGEST_CODE), lazy));
        }
        wt_cell *copy = wt_build_cells(code, (size_t)size);
        if (copy) {
            memcpy(copy, code->cells + start, (size_t)size * sizeof *copy);
        }
        if (i >= least && most == NO_LIMIT) {
            wt_build_cell(code, split(-size, 1, lazy));
        }
    }
    if (going(to)) {
        code->count -= (uint32_t)size;
        memmove(code->cells + start, code->cells + start + size,
                (size_t)(here(to) - start) * sizeof(wt_cell));
    }
}

static void read_repeat(compiler *to, int32_t start) {
    if (take(to, '*')) {
        repeat(to, start, 0, NO_LIMIT);
    } else if (take(to, '+')) {
        repeat(to, start, 1, NO_LIMIT);
    } else if (take(to, '?')) {
        repeat(to, start, 0, 1);
    } else if (take(to, '{')) {
        int32_t least = read_count(to);
        int32_t most = take(to, ',') ? read_count(to) : least;
        if (!take(to, '}') || least == NO_LIMIT || (most != NO_LIMIT && most < least)) {
            refuse(to, "a '{' must start a count such as {2}, {2,} or {2,5}");
        }
        repeat(to, start, least, most);
    }
}

// Each alternative jumps to the end of the next, where the jump of that one lies.
static void read_alternatives(compiler *to) {
    for (int32_t jump = 0;;) {
        int32_t start = here(to);
        while (going(to) && !strchr("|)", *to->at)) {
            int32_t unit = here(to);
            read_unit(to);
            read_repeat(to, unit);
        }
        bool more = take(to, '|');
        if (more) {
            insert(to, start, split(1, here(to) - start + 2, false));
        }
        if (jump && going(to)) {
            to->regex.cells->cells[jump] = bdi_regex_cell(BDI_REGEX_JUMP, here(to) - jump, 0);
        }
        if (!more || !going(to)) {
            return;
        }
        jump = here(to);
        emit(to, BDI_REGEX_JUMP, 0, 0);
    }
}

bdi_regex wt_bdi_compile_regex(const char *pattern, wt_builder *cells) {
    compiler to = {.regex = {.cells = cells, .groups = 1}, .at = pattern};
    emit(&to, BDI_REGEX_SAVE, 0, 0);
    read_alternatives(&to);
    if (*to.at == ')') {
        refuse(&to, "a ')' has no '('");
    }
    emit(&to, BDI_REGEX_SAVE, 1, 0);
    emit(&to, BDI_REGEX_MATCH, 0, 0);
    to.regex.size = cells->count;
    to.regex.steps = cells->count;
    return to.regex;
}
