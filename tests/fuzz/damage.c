#include "damage.h"

#include <math.h>

#include "logic/pack.h"

static wt_term any_node(fuzz_host *host, wt_term root) {
    // The end of a save holds the engines' own state, and is aimed at more often.
    uint32_t first = fuzz_below(host, wt_size(root));
    uint32_t second = fuzz_below(host, wt_size(root));
    wt_term aim = root + WT_MAX(first, second);
    wt_term node = root;
    for (wt_term next = root; next <= aim; next = wt_descend(next)) {
        // A field's name is seldom worth changing.
        bool is_name = wt_is(node, WT_COMPOUND) && next == node + 1;
        node = is_name && fuzz_below(host, 16) ? node : next;
    }
    return node;
}

static wt_term any_node_like(fuzz_host *host, wt_term root, wt_term model) {
    wt_term node = any_node(host, root);
    for (int left = 20; left > 0 && (node == model || wt_tag_of(node) != wt_tag_of(model));
         left--) {
        node = any_node(host, root);
    }
    return node;
}

static void copy_cells(wt_builder *out, wt_term from, wt_term to) {
    while (from < to) {
        wt_build_cell(out, *from++);
    }
}

static void build_any_leaf(fuzz_host *host, wt_builder *out) {
    static const wt_cell cells[] = {WT_CELL(WT_NIL, 0, 1),
                                    WT_CELL(WT_EMPTY, 0, 1),
                                    WT_CELL(WT_BOOLEAN, 1, 1),
                                    WT_CELL(WT_VARIABLE, 0, 1),
                                    WT_CELL(WT_VARIABLE, 9, 1),
                                    WT_CELL(WT_VARIABLE, 99999, 1),
                                    WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1),
                                    0};
    wt_build_cell(out, cells[fuzz_below(host, WT_COUNT(cells))]);
}

static void build_near(fuzz_host *host, wt_term node, wt_builder *out) {
    static const double numbers[] = {
        0,     1,        2,  3, 5, 9, 70, -1, 0.5, 65535, 2147483648.0, 4294967294.0, 4294967295.0,
        1e300, INFINITY, NAN};
    static const uint64_t bits[] = {0, 1, 2, UINT32_MAX, INT64_MAX - 1, INT64_MAX, UINT64_MAX};
    int step = fuzz_below(host, 2) ? 1 : -1;
    bool steps = fuzz_below(host, 2);
    if (wt_is(node, WT_OBJECT)) {
        wt_build_cell(out,
                      fuzz_below(host, 4) ? *node : WT_CELL(WT_OBJECT, fuzz_below(host, 8), 2));
        wt_build_cell(out,
                      steps ? node[1] + (uint64_t)step : bits[fuzz_below(host, WT_COUNT(bits))]);
    } else {
        wt_build_number(out, steps ? wt_number_of(node) + step
                                   : numbers[fuzz_below(host, WT_COUNT(numbers))]);
    }
}

// Builds what takes the place of `node`. Sizes may be wrong in it, as packing does not read them.
static void build_in_place_of(fuzz_host *host, wt_term root, wt_term node, wt_builder *out) {
    uint32_t choice = fuzz_below(host, 12);
    if (choice == 0) {
        build_any_leaf(host, out);
    } else if (choice == 1) {
        wt_build_term(out, any_node(host, root));
    } else if (choice == 2) {
        wt_build_cell(out, WT_CELL(WT_NEGATED + fuzz_below(host, 3), 0, 0));
        if (!wt_is(out->cells + out->count - 1, WT_NEGATED)) {
            wt_build_term(out, any_node(host, root));
        }
        wt_build_term(out, node);
    } else if (wt_is_number(node) || wt_is(node, WT_OBJECT)) {
        build_near(host, node, out);
    } else if (wt_is(node, WT_CONS) && choice < 7) {
        wt_build_term(out, wt_rest(node));
    } else if (wt_is(node, WT_CONS) || wt_is(node, WT_EMPTY)) {
        wt_term list = wt_is(node, WT_CONS) ? node : any_node(host, root);
        wt_build_item(out);
        wt_build_term(out, wt_is(list, WT_CONS) ? wt_first(list) : list);
        wt_build_term(out, node);
    } else if (wt_is(node, WT_COMPOUND) && choice < 10) {
        // Only one argument changes, or most damage would be refused at once.
        wt_term arg = wt_arg(node, fuzz_below(host, wt_arity(node)));
        copy_cells(out, node, arg);
        build_in_place_of(host, root, arg, out);
        copy_cells(out, wt_after(arg), wt_after(node));
    } else {
        wt_build_term(out, any_node_like(host, root, node));
    }
}

static void pack_damaged(fuzz_host *host, wt_term root, wt_buffer *out) {
    wt_builder changed = wt_builder_make(&host->allocator);
    wt_term node = any_node(host, root);
    copy_cells(&changed, root, node);
    build_in_place_of(host, root, node, &changed);
    copy_cells(&changed, wt_after(node), wt_after(root));
    if (wt_tag_of(changed.cells) >= WT_COMPOUND) {
        changed.cells[0] =
            WT_CELL(wt_tag_of(changed.cells), wt_detail(changed.cells), changed.count);
    }
    wt_pack(changed.cells, wt_buffer_sink(out));
    wt_builder_free(&changed);
}

bool fuzz_damage(fuzz_host *host, const void *terms, size_t size, wt_buffer *out) {
    wt_decoder in = wt_decoder_make(terms, size);
    wt_builder term = wt_builder_make(&host->allocator);
    size_t aim = fuzz_below(host, size);
    bool unpacks = true;
    while (unpacks && in.left > 0) {
        bool is_ahead = aim < in.left;
        wt_builder_clear(&term);
        unpacks = wt_unpack(&in, &term) == WITS_OK;
        if (unpacks && is_ahead && aim >= in.left) {
            pack_damaged(host, term.cells, out);
        } else if (unpacks) {
            wt_pack(term.cells, wt_buffer_sink(out));
        }
    }
    wt_builder_free(&term);
    return unpacks;
}
