#include "engines/bdi/library_state.h"

static wits_status create(bdi_machine *m) {
    wits_status status = wt_heap_alloc(m->heap, sizeof(bdi_library), &m->state->library);
    if (status == WITS_OK) {
        bdi_library *library = wt_at(m->heap, m->state->library);
        memset(library, 0, sizeof *library);
        library->verbosity = BDI_NORMAL;
    }
    return status;
}

bdi_library *wt_bdi_need_library(bdi_machine *m) {
    return m->state->library || bdi_check(m, create(m)) ? bdi_library_of(m) : NULL;
}

void wt_bdi_free_library(bdi_machine *m) {
    if (m->state->library) {
        wt_heap_free(m->heap, m->state->library, sizeof(bdi_library));
        m->state->library = 0;
    }
}

void wt_bdi_save_library(const bdi_machine *m, wt_builder *out) {
    const bdi_library *library = bdi_library_of(m);
    uint32_t mark = wt_build_compound(out, "library");
    if (library) {
        wt_build_count_field(out, "verbosity", library->verbosity);
        if (library->seeded) {
            wt_build_bits_field(out, "random", library->random);
        }
    }
    wt_build_end(out, mark);
}

wits_status wt_bdi_load_library(bdi_machine *m, wt_term saved) {
    if (wt_arity(saved) == 0) {
        return WITS_OK;
    }
    uint32_t verbosity = wt_count_or(wt_field(saved, "verbosity"), BDI_NORMAL);
    wits_status status = verbosity <= BDI_VERBOSE ? create(m) : WITS_ERROR_INPUT;
    if (status != WITS_OK) {
        return status;
    }
    bdi_library *library = wt_at(m->heap, m->state->library);
    library->verbosity = (uint8_t)verbosity;
    library->seeded = wt_is(wt_field(saved, "random"), WT_OBJECT);
    library->random = wt_bits_or(wt_field(saved, "random"), 0);
    return WITS_OK;
}
