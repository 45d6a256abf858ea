#include "arena/survey.h"

enum {
    MOST_BRAINS = 64
};

typedef bool graph_test(const wits_graph *graph, const char *text);

static bool holds_for_any(const wits_brain *brain, graph_test *test, const char *text) {
    const wits_brain *found[MOST_BRAINS] = {brain};
    uint32_t count = 1;
    for (uint32_t done = 0; done < count; done++) {
        const wits_graph *graph = wits_brain_graph(found[done]);
        if (test(graph, text)) {
            return true;
        }
        for (uint32_t node = 0; node < graph->node_count && count < MOST_BRAINS; node++) {
            const wits_brain *callee = graph->nodes[node].callee;
            uint32_t known = 0;
            while (callee && known < count && found[known] != callee) {
                known++;
            }
            if (callee && known == count) {
                found[count++] = callee;
            }
        }
    }
    return false;
}

static bool has_engine(const wits_graph *graph, const char *engine) {
    return strcmp(graph->engine, engine) == 0;
}

static bool has_word(const wits_graph *graph, const char *word) {
    for (uint32_t i = 0; i < graph->file_count; i++) {
        if (strstr(graph->files[i].text, word)) {
            return true;
        }
    }
    return false;
}

bool wt_brain_plans(const wits_brain *brain) {
    return holds_for_any(brain, has_engine, "goap");
}

bool wt_brain_mentions(const wits_brain *brain, const char *word) {
    return holds_for_any(brain, has_word, word);
}
