// Terms as text for a running program, and its variables by name.
#include "base/text.h"
#include "engines/bdi/builtins.h"

void wt_bdi_write(bdi_machine *m, wt_term term, wt_buffer *out) {
    bdi_charge(m, (uint64_t)wt_size(term) * 4);
    wt_bdi_print(term, out);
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
