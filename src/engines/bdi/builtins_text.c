// Terms as text for a running program, and its variables by name.
#include "base/text.h"
#include "engines/bdi/collections.h"

typedef struct showing {
    bdi_machine *m;
    uint32_t depth;
} showing;

// Collections may hold each other, or themselves.
static bool show_collection(void *context, wt_term handle, wt_buffer *out) {
    const showing *outer = context;
    bdi_machine *m = outer->m;
    const bdi_collection *collection = wt_bdi_collection_of(m, handle);
    if (!collection || outer->depth == BDI_DEEPEST_COLLECTION) {
        return false;
    }
    bdi_style style = {m->program->jason1, show_collection, &(showing){m, outer->depth + 1}};
    bool queue = collection->kind == BDI_QUEUE;
    wt_buffer_add_string(out, queue ? "[" : "{");
    for (uint32_t i = 0; i < collection->items.count && out->size <= m->heap->cap && !out->failed;
         i++) {
        wt_term item = bdi_item_at(m, collection, i);
        wt_buffer_add_string(out, i == 0 ? "" : queue ? ", " : ",");
        if (collection->kind == BDI_MAP) {
            wt_bdi_print_in_style(wt_first(item), style, out);
            wt_buffer_add_string(out, "->");
            item = bdi_map_value(item);
        }
        wt_bdi_print_in_style(item, style, out);
    }
    wt_buffer_add_string(out, queue ? "]" : "}");
    return true;
}

void wt_bdi_write(bdi_machine *m, wt_term term, wt_buffer *out) {
    size_t start = out->size;
    wt_bdi_print_in_style(term, (bdi_style){m->program->jason1, show_collection, &(showing){m, 0}},
                          out);
    bdi_charge(m, out->size - start);
}

void wt_bdi_write_plain(bdi_machine *m, wt_term term, wt_buffer *out) {
    if (wt_is(term, WT_STRING)) {
        wt_bdi_print_plain(term, out);
    } else {
        wt_bdi_write(m, term, out);
    }
}

bool wt_bdi_check_text(bdi_machine *m) {
    wt_buffer *text = &m->turn->text;
    wt_buffer_text(text);
    bdi_charge(m, text->size / sizeof(wt_cell));
    return bdi_check(m, text->size > m->heap->cap ? WITS_ERROR_LIMIT
                        : text->failed            ? WITS_ERROR_MEMORY
                                                  : WITS_OK);
}

wt_term wt_bdi_as_strings(const bdi_call *call, uint32_t count) {
    wt_builder *strings = bdi_scratch_for(call->m, BDI_SCRATCH_WORK);
    for (uint32_t i = 0; i < count; i++) {
        wt_buffer *text = bdi_text_for(call->m);
        if (bdi_is(bdi_arg(call, i), BDI_BODY, 1)) {
            // Jason gives a body that was taken from a plan no braces.
            wt_bdi_print_code_in_style(bdi_arg(call, i),
                                       (bdi_style){.jason1 = call->m->program->jason1}, text);
        } else {
            wt_bdi_write_plain(call->m, bdi_arg(call, i), text);
        }
        if (!wt_bdi_check_text(call->m)) {
            return NULL;
        }
        wt_build_text(strings, WT_STRING, wt_buffer_text(text), text->size);
    }
    return bdi_check(call->m, strings->status) ? strings->cells : NULL;
}

bdi_flow wt_bdi_answer_text(const bdi_call *call, uint32_t index) {
    wt_buffer *text = &call->m->turn->text;
    if (!wt_bdi_check_text(call->m)) {
        return BDI_FAIL;
    }
    wt_build_text(call->out, WT_STRING, wt_buffer_text(text), text->size);
    return wt_bdi_answer_built(call, index);
}

wt_term wt_bdi_find_variable(bdi_machine *m, const char *name, size_t length) {
    wt_term clause = bdi_cells(m->clause);
    bdi_charge(m, wt_size(clause));
    for (wt_term at = clause; at < wt_after(clause); at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE) && wt_size(at) > 1 &&
            wt_text_is(name, length, wt_text_of(at + 1))) {
            return at;
        }
    }
    return NULL;
}
