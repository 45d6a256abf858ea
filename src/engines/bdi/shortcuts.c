#include "engines/bdi/shortcuts.h"

bdi_shortcuts *wt_bdi_need_shortcuts(bdi_machine *m) {
    wt_ref *ref = &m->state->shortcuts;
    if (!*ref && bdi_check(m, wt_heap_alloc_uncounted(m->heap, sizeof(bdi_shortcuts), ref))) {
        *bdi_shortcuts_of(m) = (bdi_shortcuts){0};
    }
    return bdi_shortcuts_of(m);
}

wt_ref wt_bdi_add_shortcut(bdi_machine *m, wt_ref *ranking, bdi_rank_key key, wt_ref item) {
    wt_ref entry = 0;
    wits_status status = wt_bdi_add_ranked(m->heap, ranking, key, item, &entry);
    if (status != WITS_OK) {
        wt_bdi_free_shortcuts(m);
        wt_bdi_refuse(m, status);
    }
    return entry;
}

void wt_bdi_free_shortcuts(bdi_machine *m) {
    bdi_shortcuts *shortcuts = bdi_shortcuts_of(m);
    if (shortcuts) {
        wt_bdi_clear_ranking(m->heap, &shortcuts->sleepers);
        wt_bdi_clear_ranking(m->heap, &shortcuts->added);
        wt_heap_free_uncounted(m->heap, m->state->shortcuts, sizeof *shortcuts);
        m->state->shortcuts = 0;
    }
}
