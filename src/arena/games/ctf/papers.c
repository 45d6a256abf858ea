// Loads one troop, and reads its side and class from its beliefs or its file's name.
#include "arena/games/ctf/muster.h"
#include "arena/reports.h"
#include "base/text.h"

enum {
    LONGEST_NAME = 64
};

uint32_t wt_ctf_declared(const wits_brain *brain, const char *name, const char *const *names,
                         uint32_t *node) {
    const wits_graph *graph = wits_brain_graph(brain);
    size_t length = strlen(name);
    for (*node = 0; *node < graph->node_count; ++*node) {
        const char *label = graph->nodes[*node].label;
        if (strcmp(graph->nodes[*node].kind, "belief") != 0 || strncmp(label, name, length) != 0 ||
            strncmp(label + length, "(\"", 2) != 0) {
            continue;
        }
        const char *value = label + length + 2;
        for (uint32_t i = 0; names[i]; i++) {
            if (wt_text_is(value, strcspn(value, "\""), names[i])) {
                return i;
            }
        }
    }
    return WITS_NONE;
}

uint32_t wt_ctf_class_of_file(const char *path, wt_ctf_side side) {
    const char *stem = wt_path_name(path);
    size_t length = strlen(stem) - strlen(wt_path_extension(stem));
    char storage[LONGEST_NAME];
    wt_buffer prefix = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&prefix, "jasonAgent_%s", wt_ctf_side_beliefs[side]);
    if (wt_text_is_any_case(stem, length, wt_buffer_text(&prefix))) {
        return WT_SOLDIER;
    }
    wt_buffer_add_string(&prefix, "_");
    if (length > prefix.size && wt_text_is_any_case(stem, prefix.size, wt_buffer_text(&prefix))) {
        stem += prefix.size;
        length -= prefix.size;
    }
    for (uint32_t rank = 0; rank < WT_CTF_CLASS_COUNT; rank++) {
        if (wt_text_is_any_case(stem, length, wt_ctf_class_names[rank])) {
            return rank;
        }
    }
    return WITS_NONE;
}

static wits_status check_side(const wt_recruiter *self, const wits_brain *brain, wits_log log) {
    uint32_t node = 0;
    uint32_t side = wt_ctf_declared(brain, "team", wt_ctf_side_beliefs, &node);
    if (side == WITS_NONE || side == self->team_index) {
        return WITS_OK;
    }
    wits_brain_report(brain, node, log, WITS_ERROR, "wrong-side",
                      side == WT_AXIS ? "this troop is AXIS, but the first team is the allied one"
                                      : "this troop is ALLIED, but the second team is the axis");
    return WITS_ERROR_INPUT;
}

// Every body needs a mind, even one that never plays.
static wits_status stand_in(const wt_recruiter *self, const char *path, const char *fault,
                            wt_entrant *entrant) {
    wits_brain_release(entrant->brain);
    *entrant = (wt_entrant){.path = wt_region_string(self->region, path),
                            .skill = WITS_DEFAULT_SKILL,
                            .rank = WITS_NONE,
                            .fault = wt_region_string(self->region, fault)};
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.text = "";
    def.engine = "bdi";
    return self->region->failed ? WITS_ERROR_MEMORY
                                : wits_brain_load(self->runtime, &def, &entrant->brain);
}

wits_status wt_ctf_load_troop(const wt_recruiter *self, const char *path, wits_log log,
                              wt_entrant *entrant) {
    wt_fence *fence = self->archive->fence;
    wt_error_catcher catcher = {.log = log};
    fence->refused[0] = '\0';
    wits_status status = wt_recruit_load(self, path, wt_catch_error(&catcher), entrant);
    if (status != WITS_OK && status != WITS_ERROR_MEMORY && fence->refused[0]) {
        wt_report_file(log, WITS_NOTE, NULL, "outside-team",
                       "'%s' is out of bounds: this team may read only what lies in '%s'",
                       fence->refused, fence->root[0] ? fence->root : ".");
    }
    if (status == WITS_OK) {
        uint32_t node = 0;
        entrant->rank = wt_ctf_declared(entrant->brain, "type", wt_ctf_class_beliefs, &node);
        status = check_side(self, entrant->brain, wt_catch_error(&catcher));
    }
    // That a file cannot be read is the team's mistake too, unless the organiser named the file.
    bool is_broken =
        status == WITS_ERROR_INPUT ||
        (status != WITS_OK && status != WITS_ERROR_MEMORY && path != fence->named_brain);
    return is_broken ? stand_in(self, path, catcher.first, entrant) : status;
}
