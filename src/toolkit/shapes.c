#include "toolkit/shapes.h"

#include "base/compiler.h"
#include "base/text.h"

wt_shape wt_shape_of(const wits_graph *graph, const wits_node *node) {
    static const struct {
        const char *kind;
        wt_shape shape;
    } shapes[] = {
        {"state", WT_SHAPE_STATE},      {"parallel", WT_SHAPE_STATE},
        {"region", WT_SHAPE_REGION},    {"final", WT_SHAPE_FINAL},
        {"history", WT_SHAPE_HISTORY},  {"deep-history", WT_SHAPE_HISTORY},
        {"choice", WT_SHAPE_CHOICE},    {"relay", WT_SHAPE_CHOICE},
        {"threshold", WT_SHAPE_CHOICE}, {"fork", WT_SHAPE_BAR},
        {"join", WT_SHAPE_BAR},         {"initial", WT_SHAPE_START},
        {"chart", WT_SHAPE_STATE},      {"drive", WT_SHAPE_BOX},
        {"plan", WT_SHAPE_BOX},
    };
    if (node->parent != WITS_NONE && strcmp(node->kind, "state") == 0 &&
        strcmp(graph->nodes[node->parent].kind, "parallel") == 0) {
        return WT_SHAPE_REGION;
    }
    for (size_t i = 0; i < WT_COUNT(shapes); i++) {
        if (strcmp(node->kind, shapes[i].kind) == 0) {
            return shapes[i].shape;
        }
    }
    bool is_competence_step = strcmp(node->kind, "step") == 0 && strcmp(graph->engine, "posh") == 0;
    return is_competence_step ? WT_SHAPE_BOX : WT_SHAPE_LINE;
}

bool wt_may_be_arrow(const wits_graph *graph, const wits_node *node) {
    return node->parent != WITS_NONE &&
           (strcmp(node->kind, "transition") == 0 ||
            wt_shape_of(graph, &graph->nodes[node->parent]) == WT_SHAPE_HISTORY);
}

const char *wt_kind_to_show(const wits_node *node) {
    bool is_obvious = strcmp(node->kind, "script") == 0 || strcmp(node->kind, "assign") == 0 ||
                      strcmp(node->kind, "transition") == 0 ||
                      wt_text_is(node->label, strcspn(node->label, " "), node->kind);
    return is_obvious ? NULL : node->kind;
}
