#include "logic/terms.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

enum {
    KEPT = 64,
    CELLS = 1024
};

static wt_builder next_builder(void) {
    static wt_cell cells[KEPT][CELLS];
    static size_t next;
    return wt_builder_in(cells[next++ % KEPT], CELLS);
}

static void parse(const char **at, wt_builder *out);

static bool take(const char **at, char wanted) {
    bool found = **at == wanted;
    *at += found;
    return found;
}

static void parse_list(const char **at, wt_builder *out) {
    uint32_t mark = out->count;
    while (**at != ']' && **at != '|') {
        wt_build_item(out);
        parse(at, out);
        take(at, ',');
    }
    if (take(at, '|')) {
        parse(at, out);
        wt_build_end_tail(out, mark);
    } else {
        wt_build_end_list(out, mark);
    }
    assert_true(take(at, ']'));
}

static void parse_literal(const char **at, wt_builder *out) {
    wt_cell cells[CELLS / 4];
    wt_builder bare = wt_builder_in(cells, WT_COUNT(cells));
    size_t length = strcspn(*at, "()[],|");
    assert_true(length > 0);
    uint32_t mark = wt_build_branch(&bare, WT_COMPOUND);
    wt_build_text(&bare, WT_ATOM, *at, length);
    *at += length;
    for (bool open = take(at, '('); open && !take(at, ')'); take(at, ',')) {
        parse(at, &bare);
    }
    wt_build_end(&bare, mark);
    assert_ok(bare.status);
    if (!take(at, '[')) {
        wt_build_term(out, cells);
        return;
    }
    mark = wt_build_branch(out, WT_ANNOTATED);
    parse_list(at, out);
    wt_build_term(out, cells);
    wt_build_end(out, mark);
}

static void parse(const char **at, wt_builder *out) {
    char *end = NULL;
    char first = **at;
    if (take(at, '[')) {
        parse_list(at, out);
    } else if (take(at, '_')) {
        wt_build_value(out, wits_any());
    } else if (first >= 'A' && first <= 'Z') {
        wt_build_cell(out, WT_CELL(WT_VARIABLE, *(*at)++ - 'A', 1));
    } else if (take(at, '"')) {
        wt_build_text(out, WT_STRING, *at, strcspn(*at, "\""));
        *at += strcspn(*at, "\"") + 1;
    } else if (take(at, '#')) {
        wt_build_value(out, wits_entity(strtoull(*at, &end, 10)));
    } else if (first == '-' || (first >= '0' && first <= '9')) {
        wt_build_number(out, strtod(*at, &end));
    } else if (take(at, '~')) {
        uint32_t mark = wt_build_branch(out, WT_NEGATED);
        parse_literal(at, out);
        wt_build_end(out, mark);
    } else {
        parse_literal(at, out);
    }
    *at = end ? end : *at;
}

wt_term term(const char *format, ...) {
    char text[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    const char *at = text;
    wt_builder out = next_builder();
    parse(&at, &out);
    assert_string_equal(at, "");
    assert_ok(out.status);
    return out.cells;
}

const char *show(wits_value value) {
    static char texts[KEPT][1024];
    static size_t next;
    wt_buffer out = wt_buffer_in(texts[next++ % KEPT], sizeof texts[0]);
    assert_true(wits_value_print(value, wt_buffer_sink(&out)));
    return wt_buffer_text(&out);
}

static void build_leaf(wt_random *random, uint32_t variables, wt_builder *out) {
    if (variables && wt_random_below(random, 2)) {
        wt_build_cell(out, WT_CELL(WT_VARIABLE, wt_random_below(random, variables), 1));
        return;
    }
    const wits_value leaves[] = {wits_nil(),      wits_boolean(true),     wits_boolean(false),
                                 wits_number(-3), wits_number(0.1),       wits_number(1e300),
                                 wits_atom("a"),  wits_atom("eight_ch"),  wits_string("a"),
                                 wits_string(""), wits_entity(UINT64_MAX)};
    wt_build_value(out, leaves[wt_random_below(random, WT_COUNT(leaves))]);
}

static void build_random(wt_random *random, uint32_t depth, uint32_t variables, wt_builder *out) {
    uint32_t shape = depth ? wt_random_below(random, 5) : 0;
    uint32_t parts = wt_random_below(random, 3);
    uint32_t outer = out->count;
    if (shape == 0) {
        build_leaf(random, variables, out);
    } else if (shape == 1) {
        while (parts-- > 0) {
            wt_build_item(out);
            build_random(random, depth - 1, variables, out);
        }
        wt_build_end_list(out, outer);
    } else {
        if (shape == 2) {
            wt_build_branch(out, WT_NEGATED);
        }
        uint32_t mark = wt_build_compound(out, "f");
        while (parts-- > 0) {
            build_random(random, depth - 1, variables, out);
        }
        wt_build_end(out, mark);
        if (shape == 2) {
            wt_build_end(out, outer);
        }
    }
}

wt_term random_term(wt_random *random, uint32_t depth, uint32_t variables) {
    wt_builder out = next_builder();
    build_random(random, depth, variables, &out);
    assert_ok(out.status);
    return out.cells;
}
