#include "server/condition_names.h"

#include "base/names.h"
#include "server/moments.h"

typedef struct gathering {
    wt_region region;
    wt_names seen;
    WT_ARRAY(const char *) names;
} gathering;

static void add(gathering *all, const char *name) {
    size_t length = strlen(name);
    if (wt_names_find(&all->seen, name, length) == WITS_NONE) {
        const wits_allocator *allocator = all->region.allocator;
        const char *kept = wt_region_string(&all->region, name);
        all->region.failed |= !kept || !wt_names_put(&all->seen, allocator, kept, length, 0) ||
                              !WT_PUSH(allocator, &all->names, kept);
    }
}

// A live match records every sense, though none before its first step.
static void add_from_game(gathering *all, const wt_call *call) {
    const wits_match_def *setup = wt_subject_setup(call->subject);
    const wits_game *game = call->subject->match ? wits_game_find(setup->game) : NULL;
    wits_vocabulary *vocabulary = NULL;
    if (!game || wits_game_vocabulary(call->runtime, game, &vocabulary) != WITS_OK) {
        return;
    }
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)) != NULL; i++) {
        bool needs_argument = word->parameter_count > 0 && !word->parameters[0].optional;
        if (word->kind == WITS_WORD_SENSE && !needs_argument && !word->variadic) {
            add(all, word->name);
        }
    }
    wits_vocabulary_release(vocabulary);
}

static void add_from_agent(gathering *all, const wt_subject *subject, uint32_t agent) {
    wt_moment moment;
    if (wt_subject_moment(subject, agent, subject->last_step, &moment) != WITS_OK) {
        return;
    }
    for (uint32_t i = 0; i < moment.state.count; i++) {
        const wt_thought *part = &moment.state.items[i];
        wits_value name = wits_value_name(part->value);
        if ((part->detail == WITS_STATE_SENSE || part->detail == WITS_STATE_VARIABLE) &&
            name.kind == WITS_ATOM) {
            add(all, name.as.text);
        }
    }
    for (uint32_t i = 0; i < moment.history.count; i++) {
        const wt_thought *event = &moment.history.items[i];
        wt_sensing sensing = wt_sensing_of(event);
        if (sensing.name.kind == WITS_ATOM && wits_value_count(sensing.arguments) == 0) {
            add(all, sensing.name.as.text);
        }
    }
}

// A chart that has yet to be called has shown none of its data.
static void add_from_brains(gathering *all, wt_recording *recording) {
    for (uint32_t number = wt_recording_about(recording).brain_count; number > 0; number--) {
        const wits_graph *graph = NULL;
        bool is_there = wt_recording_brain(recording, number, &graph) == WITS_OK;
        for (uint32_t i = 0; is_there && i < graph->node_count; i++) {
            if (strcmp(graph->nodes[i].kind, "data") == 0) {
                add(all, graph->nodes[i].label);
            }
        }
    }
}

wits_status wt_read_condition_for(wt_call *call, wt_region *region, const char *text,
                                  const wt_condition **condition) {
    gathering all = {.region = wt_region_make(region->allocator)};
    add_from_game(&all, call);
    for (uint32_t agent = 0; agent < wt_subject_agent_count(call->subject); agent++) {
        add_from_agent(&all, call->subject, agent);
    }
    add_from_brains(&all, call->subject->recording);
    wt_condition_names names = {all.names.items, all.names.count};
    wits_status status = all.region.failed
                             ? WITS_ERROR_MEMORY
                             : wt_condition_read(region, text, names, call->log, condition);
    WT_FREE_ARRAY(region->allocator, &all.names);
    wt_names_free(&all.seen, region->allocator);
    wt_region_free(&all.region);
    return status;
}
