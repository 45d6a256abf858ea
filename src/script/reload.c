#include "script/reload.h"

#include <wits/inspect.h>
#include <wits/snapshot.h>

#include "base/diagnostic.h"

typedef struct changes {
    wits_brain **from;
    wits_brain **to;
    uint32_t count;
} changes;

static const char *path_of(const wits_brain *brain) {
    return wits_brain_graph(brain)->files[0].path;
}

static wits_status look_for_change(wt_shelf *shelf, wits_brain *old, changes *found) {
    wits_brain *brain = NULL;
    wits_status status = wt_shelf_load_again(shelf, path_of(old), &brain);
    // A drawing may turn from a state machine into a rule network, which is shown in another way.
    if (status == WITS_OK &&
        strcmp(wits_brain_graph(brain)->engine, wits_brain_graph(old)->engine) != 0) {
        wt_report_file(shelf->def.log, WITS_ERROR, path_of(old), "other-engine",
                       "this is now another kind of brain; start the run again");
        status = WITS_ERROR_INPUT;
    }
    if (status == WITS_OK && wits_brain_fingerprint(brain) != wits_brain_fingerprint(old)) {
        found->from[found->count] = old;
        found->to[found->count++] = wits_brain_retain(brain);
    }
    wits_brain_release(brain);
    return status;
}

static void restock(wt_cast *cast, const changes *found) {
    wt_shelf *shelf = &cast->shelf;
    for (uint32_t i = 0, next = 0; next < found->count; i++) {
        if (shelf->brains.items[i] == found->from[next]) {
            wits_brain_release(shelf->brains.items[i]);
            shelf->brains.items[i] = wits_brain_retain(found->to[next++]);
            wt_report_file(shelf->def.log, WITS_NOTE, path_of(shelf->brains.items[i]), "reloaded",
                           "its agents go on with the edited brain");
        }
    }
    // One that had finished starts again, and so is announced again.
    for (uint32_t i = 0; i < cast->traced.count; i++) {
        if (wits_agent_outcome(cast->traced.items[i]) < WITS_TICK_FINISHED) {
            wits_agent_set_user(cast->traced.items[i], cast);
        }
    }
}

wits_status wt_cast_reload(wt_cast *cast) {
    wt_shelf *shelf = &cast->shelf;
    wt_region scratch = wt_region_make(shelf->region.allocator);
    changes found = {WT_NEW(&scratch, wits_brain *, shelf->brains.count),
                     WT_NEW(&scratch, wits_brain *, shelf->brains.count), 0};
    wits_status status = found.from && found.to ? WITS_OK : WITS_ERROR_MEMORY;
    for (uint32_t i = 0; status != WITS_ERROR_MEMORY && i < shelf->brains.count; i++) {
        wits_brain *old = shelf->brains.items[i];
        wits_status result = old ? look_for_change(shelf, old, &found) : WITS_OK;
        status = result == WITS_OK ? status : result;
    }
    if (status == WITS_OK) {
        status = wits_crowd_reload(cast->crowd, found.from, found.to, found.count, NULL);
    }
    if (status == WITS_OK) {
        restock(cast, &found);
    } else {
        wt_report_file(shelf->def.log, WITS_NOTE, NULL, "edit-refused",
                       "the edit is broken, so the old brains run on");
    }
    for (uint32_t i = 0; i < found.count; i++) {
        wits_brain_release(found.to[i]);
    }
    wt_region_free(&scratch);
    return status == WITS_ERROR_MEMORY ? status : WITS_OK;
}
