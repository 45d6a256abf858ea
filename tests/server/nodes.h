// Finds nodes by their labels in the brains that the desk's studio describes.
#ifndef TEST_NODES_H
#define TEST_NODES_H

#include "desk.h"

// The number of the brain that agent 0 has now.
static inline int own_brain(void) {
    return (int)number_at(ask("thoughts", "{'agent': 0}"), "brains.0.brain");
}

// It lasts as long as any answer.
static inline json_t *picture_of(int brain) {
    return json_array_get(ask("brains", "{'brain': %d}", brain), (size_t)brain - 1);
}

static inline int node_labelled(int brain, const char *label) {
    json_t *nodes = at(picture_of(brain), "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        if (strcmp(text_at(json_array_get(nodes, i), "label"), label) == 0) {
            return (int)i;
        }
    }
    fail_msg("no node is labelled '%s'", label);
    return -1;
}

// Starts a duel of the brain in `text` against one that stands still.
static inline void start_with(const char *path, const char *text) {
    write_file(path, text);
    write_file("still.lap", "((DC still (drives ((rest StopMoving)))))");
    ask("start", "{'game': 'deathmatch', 'teams': ['%s', 'still.lap'], 'minutes': 0.2}", path);
}

#endif
