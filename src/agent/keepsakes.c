#include "agent/keepsakes.h"

#include "base/text.h"
#include "logic/fields.h"

typedef struct keepsake {
    uint64_t key; // Its brain's.
    wt_ref next;
    wt_ref contents;
} keepsake;

// The link that leads to the brain's keepsake, or else the last one, which is 0.
static wt_ref *link_to(const wt_activation *activation) {
    wt_ref *link = &((wt_mind *)wt_heap_root(activation->heap))->keepsakes;
    while (*link) {
        keepsake *kept = wt_at(activation->heap, *link);
        if (kept->key == activation->brain->keepsake_key) {
            break;
        }
        link = &kept->next;
    }
    return link;
}

wt_ref *wt_find_keepsake(const wt_activation *activation) {
    keepsake *kept = wt_at_or_null(activation->heap, *link_to(activation));
    return kept ? &kept->contents : NULL;
}

wt_ref *wt_open_keepsake(wt_activation *activation) {
    wt_ref *link = link_to(activation);
    if (!*link && (*link = wt_new_block(activation->turn, sizeof(keepsake))) != 0) {
        *(keepsake *)wt_at(activation->heap, *link) =
            (keepsake){.key = activation->brain->keepsake_key};
    }
    return wt_find_keepsake(activation);
}

static const char *path_of(const wits_brain *brain) {
    return brain->files.items[0].path;
}

static const char *file_name(const wits_brain *brain) {
    return wt_path_name(path_of(brain));
}

// Looks among the brains below this one: by what `name_of` gives, or by key if that is NULL.
static const wits_brain *find_keeper(const wits_brain *brain,
                                     const char *(*name_of)(const wits_brain *), const char *name,
                                     uint64_t key) {
    for (uint32_t i = 0; i < brain->keepers.count; i++) {
        const wits_brain *keeper = brain->keepers.items[i];
        if (name_of ? strcmp(name_of(keeper), name) == 0 : keeper->keepsake_key == key) {
            return keeper;
        }
    }
    return NULL;
}

static const wits_brain *keeper_called(const wits_brain *root, const char *name) {
    const wits_brain *found = find_keeper(root, path_of, name, 0);
    return found ? found : find_keeper(root, file_name, name, 0);
}

// A file name outlasts a move to another folder, so the path is used only to tell two apart.
static const char *saved_name(const wits_brain *root, const wits_brain *keeper) {
    const wits_brain *namesake = keeper_called(root, file_name(keeper));
    return namesake->keepsake_key == keeper->keepsake_key ? file_name(keeper) : path_of(keeper);
}

void wt_save_keepsakes(const wt_activation *root, wt_builder *out) {
    wt_ref first = ((const wt_mind *)wt_heap_root(root->heap))->keepsakes;
    if (!first) {
        return;
    }
    wt_list_field list = wt_build_list_field(out, "keepsakes");
    for (const keepsake *kept = wt_at(root->heap, first); kept;
         kept = wt_at_or_null(root->heap, kept->next)) {
        bool is_own = kept->key == root->brain->keepsake_key;
        wt_activation keeper = {.heap = root->heap,
                                .brain = is_own ? root->brain
                                                : find_keeper(root->brain, NULL, NULL, kept->key)};
        if (keeper.brain) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, "keepsake");
            wt_build_string(out, is_own ? "" : saved_name(root->brain, keeper.brain));
            keeper.brain->engine->save_keepsake(&keeper, out);
            wt_build_end(out, mark);
        }
    }
    wt_build_end_list_field(out, list);
}

void wt_load_keepsakes(const wt_activation *root, wt_term list, wt_restore *restore) {
    const wits_brain *own = root->brain->keepsake_key ? root->brain : NULL;
    for (; wt_is(list, WT_CONS) && !root->turn->halt; list = wt_rest(list)) {
        const char *name = wt_text_or(wt_arg(wt_first(list), 0), "");
        wt_activation keeper = {.turn = root->turn,
                                .heap = root->heap,
                                .brain = name[0] ? keeper_called(root->brain, name) : own};
        if (!keeper.brain) {
            wt_report_node(restore->log, WITS_NOTE, root->brain, WITS_NONE, "lesson-dropped",
                           "what %s had learned is forgotten, as it is gone or no longer learns",
                           name[0] ? name : "this brain");
        } else if (wt_open_keepsake(&keeper)) {
            keeper.brain->engine->load_keepsake(&keeper, wt_arg(wt_first(list), 1), restore);
        }
    }
}
