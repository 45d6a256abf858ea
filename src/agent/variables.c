#include "agent/variables.h"

uint32_t wits_call_variables(const wits_call *call, wits_binding *bindings, uint32_t capacity) {
    const wt_turn *turn = (const wt_turn *)call;
    const wt_activation *activation = turn->activation;
    if (!activation || !turn->site || !activation->brain->engine->variables) {
        return 0;
    }
    return activation->brain->engine->variables(activation, turn->site, bindings, capacity);
}

void wt_insert_binding(wits_binding *bindings, uint32_t count, uint32_t capacity,
                       wits_binding added) {
    uint32_t at = WT_MIN(count, capacity);
    for (; at > 0 && strcmp(bindings[at - 1].name, added.name) > 0; at--) {
        if (at < capacity) {
            bindings[at] = bindings[at - 1];
        }
    }
    if (at < capacity) {
        bindings[at] = added;
    }
}

uint32_t wt_show_arguments(const wt_activation *activation, const wt_site *site,
                           wits_binding *bindings, uint32_t capacity) {
    static const char positions[WITS_MAX_ARGS][3] = {
        "0",  "1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",  "9",  "10",
        "11", "12", "13", "14", "15", "16", "17", "18", "19", "20", "21",
        "22", "23", "24", "25", "26", "27", "28", "29", "30", "31"};
    const wits_call *call = &activation->turn->call;
    const wits_word *word = &site->target->word;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const char *name = i < word->parameter_count ? word->parameters[i].name : positions[i];
        wt_insert_binding(bindings, i, capacity, (wits_binding){name, call->args[i]});
    }
    return call->arg_count;
}
