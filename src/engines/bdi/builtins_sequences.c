// The internal actions that treat lists and strings alike.
#include "engines/bdi/collections.h"
#include "engines/bdi/sequence.h"

static const char list_or_string[] = "a list or a string";

bool wt_bdi_length(const bdi_machine *m, wt_term term, uint32_t *length) {
    const bdi_collection *collection = wt_bdi_collection_of(m, term);
    *length = collection ? collection->items.count : wt_bdi_sequence(term).count;
    return collection || bdi_is_sequence(term);
}

// As in Jason, these two just fail on anything else, so they serve as tests.
static bdi_flow length(const bdi_call *call) {
    uint32_t count = 0;
    return wt_bdi_length(call->m, bdi_arg(call, 0), &count) ? wt_bdi_answer_number(call, 1, count)
                                                            : BDI_FAIL;
}

static bdi_flow empty(const bdi_call *call) {
    uint32_t count = 0;
    return bdi_flow_if(wt_bdi_length(call->m, bdi_arg(call, 0), &count) && count == 0);
}

static void build_item_at(bdi_sequence *items, uint32_t index, wt_builder *out) {
    if (wt_is(items->term, WT_STRING)) {
        wt_bdi_build_slice(items, index, index + 1, out);
    } else {
        wt_build_term(out, wt_first(items->term + wt_bdi_seek(items, index)));
    }
}

static bool try_place(const bdi_call *call, void *items, uint32_t index) {
    build_item_at(items, index, call->out);
    return wt_bdi_answer_built(call, 2) == BDI_NEXT &&
           wt_bdi_answer_number(call, 0, index) == BDI_NEXT;
}

static bdi_flow nth(const bdi_call *call) {
    wt_term place = bdi_arg(call, 0);
    if (!bdi_is_sequence(bdi_arg(call, 1))) {
        return wt_bdi_wrong_argument(call, 1, list_or_string);
    }
    bdi_sequence items = wt_bdi_sequence(bdi_arg(call, 1));
    if (wt_is(place, WT_VARIABLE)) {
        return wt_bdi_enumerate(call, items.count, try_place, &items);
    }
    if (!wt_is_number(place)) {
        return wt_bdi_wrong_argument(call, 0, "a number or a variable");
    }
    int32_t index = bdi_to_int32(wt_number_of(place));
    if (index < 0 || (uint32_t)index >= items.count) {
        return wt_bdi_error(call->m, BDI_IA_FAILED,
                            ".nth finds no item %d among %u; the first is number 0", (int)index,
                            (unsigned)items.count);
    }
    build_item_at(&items, (uint32_t)index, call->out);
    return wt_bdi_answer_built(call, 2);
}

static bdi_flow concat_lists(const bdi_call *call) {
    wt_term end = wt_nil();
    wt_term list = wt_first_arg(call->term);
    for (uint32_t i = 0; i + 1 < call->count; i++, list = wt_after(list)) {
        end = wt_bdi_list_end(list);
        if (!bdi_is_list(list)) {
            return wt_bdi_wrong_argument(call, i, "a list, as the first is");
        }
        if (!wt_is(end, WT_EMPTY) && i + 2 < call->count) {
            return wt_bdi_wrong_argument(call, i, "a list whose end is known");
        }
        wt_bdi_add_items(list, end, call->out);
    }
    wt_build_term(call->out, end);
    wt_build_end_tail(call->out, 0);
    return wt_bdi_answer_built(call, call->count - 1);
}

static bdi_flow concat(const bdi_call *call) {
    wt_term arg = wt_first_arg(call->term);
    if (bdi_is_list(arg)) {
        return concat_lists(call);
    }
    wt_buffer *text = bdi_text_for(call->m);
    for (uint32_t i = 0; i + 1 < call->count; i++, arg = wt_after(arg)) {
        wt_bdi_write_plain(call->m, arg, text);
    }
    if (wt_is(arg, WT_VARIABLE)) {
        return wt_bdi_answer_text(call, call->count - 1);
    }
    // A result that is given is compared as text, so an atom will do.
    size_t joined = text->size;
    wt_bdi_write_plain(call->m, arg, text);
    const char *both = wt_buffer_text(text);
    return bdi_flow_if(wt_bdi_check_text(call->m) && text->size == 2 * joined &&
                       memcmp(both, both + joined, joined) == 0);
}

static bdi_flow delete_places(const bdi_call *call, int64_t begin, int64_t end) {
    bdi_sequence items = wt_bdi_sequence(bdi_arg(call, call->count - 2));
    wt_term term = items.term;
    uint32_t first = wt_bdi_seek(&items, (uint32_t)WT_MAX(begin, 0));
    uint32_t last = wt_bdi_seek(&items, (uint32_t)WT_MAX(WT_MAX(begin, end), 0));
    if (wt_is(term, WT_STRING)) {
        wt_buffer *text = bdi_text_for(call->m);
        wt_buffer_add(text, wt_text_of(term), first);
        wt_buffer_add(text, wt_text_of(term) + last, wt_length_of(term) - last);
        return wt_bdi_answer_text(call, call->count - 1);
    }
    wt_bdi_add_items(term, term + first, call->out);
    wt_bdi_add_items(term + last, wt_after(term), call->out);
    wt_build_end_list(call->out, 0);
    return wt_bdi_answer_built(call, call->count - 1);
}

// As in Jason, what a match binds stays bound for the rest of the list, and no longer.
static bdi_flow delete_matches(const bdi_call *call) {
    wt_bindings_mark mark = wt_bindings_now(&call->m->bindings);
    wt_term pattern = bdi_arg(call, 0);
    for (wt_term at = bdi_arg(call, 1); wt_is(at, WT_CONS) && !bdi_halted(call->m);
         at = wt_rest(at)) {
        if (!bdi_unify(call->m, (wt_scoped){pattern, 0}, (wt_scoped){wt_first(at), 0})) {
            wt_build_item(call->out);
            wt_build_term(call->out, wt_first(at));
        }
    }
    wt_build_end_list(call->out, 0);
    wt_bindings_undo(&call->m->bindings, mark);
    return wt_bdi_answer_built(call, 2);
}

static bdi_flow delete_from(const bdi_call *call) {
    wt_term what = bdi_arg(call, 0);
    wt_term from = bdi_arg(call, call->count - 2);
    if (!bdi_is_sequence(from)) {
        return wt_bdi_wrong_argument(call, call->count - 2, list_or_string);
    }
    if (call->count == 4 && !wt_bdi_want_numbers(call, 0, 2)) {
        return BDI_FAIL;
    }
    if (wt_is_number(what)) {
        int64_t begin = bdi_int32_arg(call, 0);
        return delete_places(call, begin, call->count == 4 ? bdi_int32_arg(call, 1) : begin + 1);
    }
    if (bdi_is_list(from)) {
        return delete_matches(call);
    }
    return wt_is(what, WT_STRING) ? wt_bdi_answer_replaced(call, from, what, "")
                                  : wt_bdi_wrong_argument(call, 0, "a number or a string");
}

// Either kind keeps its size, so each part can be put straight in its place.
static bdi_flow reverse(const bdi_call *call) {
    wt_term term = bdi_arg(call, 0);
    if (call->m->program->jason1 && !bdi_is_list(term)) {
        term = wt_bdi_as_strings(call, 1);
    }
    if (!term) {
        return BDI_FAIL;
    }
    if (wt_is(term, WT_STRING)) {
        bdi_sequence text = wt_bdi_sequence(term);
        char *reversed = wt_buffer_extend(bdi_text_for(call->m), wt_length_of(term));
        for (uint32_t i = 0; reversed && i < text.count; i++) {
            uint32_t begin = wt_bdi_seek(&text, i);
            uint32_t end = wt_bdi_seek(&text, i + 1);
            memcpy(reversed + wt_length_of(term) - end, wt_text_of(term) + begin, end - begin);
        }
        return wt_bdi_answer_text(call, 1);
    }
    if (!bdi_is_list(term)) {
        return wt_bdi_wrong_argument(call, 0, list_or_string);
    }
    wt_term end = wt_bdi_list_end(term);
    wt_cell *reversed = wt_build_cells(call->out, (size_t)(end - term));
    for (wt_term at = term; reversed && at < end; at = wt_rest(at)) {
        wt_cell *cons = reversed + (end - wt_rest(at));
        *cons = WT_CELL(WT_CONS, 0, 0);
        memcpy(cons + 1, wt_first(at), wt_bytes(wt_first(at)));
    }
    wt_build_term(call->out, end);
    wt_build_end_tail(call->out, 0);
    return wt_bdi_answer_built(call, 1);
}

static bdi_flow answer_slice(const bdi_call *call, bdi_sequence *items, uint32_t begin,
                             uint32_t end) {
    wt_bdi_build_slice(items, begin, end, call->out);
    return wt_bdi_answer_built(call, 0);
}

// The length that the first argument must have, or WITS_NONE if it is open.
static uint32_t wanted_length(const bdi_call *call) {
    wt_term part = bdi_arg(call, 0);
    bool known = wt_is(part, WT_STRING) || wt_is(wt_bdi_list_end(part), WT_EMPTY);
    return known ? wt_bdi_sequence(part).count : WITS_NONE;
}

static bool try_prefix(const bdi_call *call, void *context, uint32_t dropped) {
    bdi_sequence *items = context;
    return answer_slice(call, items, 0, items->count - dropped) == BDI_NEXT;
}

static bool try_suffix(const bdi_call *call, void *context, uint32_t dropped) {
    bdi_sequence *items = context;
    return answer_slice(call, items, dropped, items->count) == BDI_NEXT;
}

static bdi_flow one_end(const bdi_call *call, bdi_attempt try_end) {
    if (!bdi_is_sequence(bdi_arg(call, 1))) {
        return wt_bdi_wrong_argument(call, 1, list_or_string);
    }
    bdi_sequence items = wt_bdi_sequence(bdi_arg(call, 1));
    uint32_t wanted = wanted_length(call);
    if (wanted == WITS_NONE) {
        return wt_bdi_enumerate(call, (uint64_t)items.count + 1, try_end, &items);
    }
    return bdi_flow_if(wanted <= items.count && try_end(call, &items, items.count - wanted));
}

static bdi_flow prefix(const bdi_call *call) {
    return one_end(call, try_prefix);
}

static bdi_flow suffix(const bdi_call *call) {
    return one_end(call, try_suffix);
}

typedef struct window {
    bdi_sequence items;
    uint32_t length;
} window;

static bool try_window(const bdi_call *call, void *context, uint32_t begin) {
    window *sliding = context;
    return answer_slice(call, &sliding->items, begin, begin + sliding->length) == BDI_NEXT;
}

// Those that start at each place come longest first, and the empty one last of all.
static bool try_sublist(const bdi_call *call, void *context, uint32_t index) {
    bdi_sequence *items = context;
    uint32_t begin = 0;
    for (; begin < items->count && index >= items->count - begin; begin++) {
        index -= items->count - begin;
    }
    bdi_charge(call->m, begin);
    return answer_slice(call, items, begin, items->count - index) == BDI_NEXT;
}

static bdi_flow sublist(const bdi_call *call) {
    if (!bdi_is_list(bdi_arg(call, 1))) {
        return wt_bdi_wrong_argument(call, 1, "a list");
    }
    window sliding = {wt_bdi_sequence(bdi_arg(call, 1)), wanted_length(call)};
    uint64_t count = sliding.items.count;
    if (sliding.length == WITS_NONE) {
        return wt_bdi_enumerate(call, count * (count + 1) / 2 + 1, try_sublist, &sliding.items);
    }
    uint64_t places = sliding.length > count ? 0 : sliding.length ? count - sliding.length + 1 : 1;
    return wt_bdi_enumerate(call, places, try_window, &sliding);
}

const bdi_builtin wt_bdi_sequence_builtins[] = {
    {".length", length, 2, 2},
    {".empty", empty, 1, 1},
    {".nth", nth, 3, 3},
    {".concat", concat, 2, BDI_ANY_COUNT},
    {".delete", delete_from, 3, 4},
    {".reverse", reverse, 2, 2},
    {".prefix", prefix, 2, 2},
    {".suffix", suffix, 2, 2},
    {".sublist", sublist, 2, 2},
    {NULL, NULL, 0, 0},
};
