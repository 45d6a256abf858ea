// Notes where a network lacks relays, for edit/relays.c to insert.
#include <stdio.h>

#include "engines/rules/network.h"

void wt_rules_add_gap(rules_network *network, const wt_arrow *arrow, uint32_t count) {
    rules_gap **at = &network->compiler->program->gaps;
    wits_span statement = arrow->label.statement;
    while (*at && (*at)->statement.begin < statement.begin) {
        at = &(*at)->next;
    }
    // A chart that is used twice has the same arrow twice.
    if (*at && (*at)->statement.begin == statement.begin) {
        (*at)->count = WT_MAX((*at)->count, count);
        return;
    }
    rules_gap gap = {statement, arrow->from_span, count, NULL, *at};
    rules_gap *kept = wt_region_copy(network->compiler->region, &gap, 1, sizeof gap);
    *at = kept ? kept : *at;
}

static bool is_taken(const wt_diagram *diagram, uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, "relay%u", (unsigned)number);
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        if (wt_excerpt_is(diagram->vertices[i]->name, name)) {
            return true;
        }
    }
    return false;
}

void wt_rules_number_relays(rules_network *network) {
    uint32_t number = 0;
    for (rules_gap *gap = network->compiler->program->gaps; gap; gap = gap->next) {
        gap->numbers = WT_NEW(network->compiler->region, uint32_t, gap->count);
        for (uint32_t i = 0; gap->numbers && i < gap->count; i++) {
            while (is_taken(network->diagram, ++number)) {
            }
            gap->numbers[i] = number;
        }
    }
}
