#include "arena/survey.h"

enum {
    MOST_BRAINS = 64
};

bool wt_brain_plans(const wits_brain *brain) {
    const wits_brain *found[MOST_BRAINS] = {brain};
    uint32_t count = 1;
    for (uint32_t done = 0; done < count; done++) {
        const wits_graph *graph = wits_brain_graph(found[done]);
        if (strcmp(graph->engine, "goap") == 0) {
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
