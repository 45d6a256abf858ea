#include "script/clip.h"

#include "script/values.h"

void wt_clip_free(wt_clip *clip) {
    const wits_allocator *allocator = clip->region.allocator;
    WT_FREE_ARRAY(allocator, &clip->graphs);
    WT_FREE_ARRAY(allocator, &clip->inputs);
    WT_FREE_ARRAY(allocator, &clip->facts);
    WT_FREE_ARRAY(allocator, &clip->runs);
    WT_FREE_ARRAY(allocator, &clip->open);
    wt_region_free(&clip->region);
}

static bool is_action_of_game(const wt_clip *clip, const char *name) {
    wits_value word;
    for (wits_value rest = wits_value_at(clip->setting, WT_SETTING_WORDS);
         wt_next_item(&rest, &word);) {
        if (wits_value_is(wits_value_name(word), "action") &&
            wits_value_is(wits_value_at(word, 0), name)) {
            return true;
        }
    }
    return false;
}

static void add_graph(wt_clip *clip, const wits_graph *graph) {
    for (uint32_t i = 0; i < clip->graphs.count; i++) {
        if (clip->graphs.items[i] == graph) {
            return;
        }
    }
    clip->region.failed |= !WT_PUSH(clip->region.allocator, &clip->graphs, graph);
    for (uint32_t i = 0; !clip->region.failed && i < graph->node_count; i++) {
        const wits_graph *callee = wt_recorded_callee(graph, &graph->nodes[i]);
        if (callee) {
            add_graph(clip, callee);
        }
    }
}

static void add_input(wt_clip *clip, wt_clip_input input) {
    input.value = wt_keep_value(&clip->region, input.value);
    clip->region.failed |= !WT_PUSH(clip->region.allocator, &clip->inputs, input);
}

// An answer that an action has changed becomes that action's effect. Any other replaces the last.
static void add_answer(wt_clip *clip, const wt_thought *thought) {
    wits_value name = wits_value_at(thought->value, 0);
    wt_clip_input input = {.verb = WT_SCRIPT_SENSE,
                           .arguments = wits_value_at(thought->value, 1),
                           .value = wits_value_at(thought->value, 2),
                           .time = thought->time};
    if (name.kind != WITS_ATOM || input.arguments.kind != WITS_LIST) {
        return;
    }
    for (uint32_t i = clip->inputs.count; i-- > 0;) {
        wt_clip_input *earlier = &clip->inputs.items[i];
        if (earlier->verb != WT_SCRIPT_SENSE || !wits_value_is(name, earlier->name) ||
            !wits_value_equal(earlier->arguments, input.arguments)) {
            continue;
        }
        if (earlier->time < clip->time) {
            earlier->value = wt_keep_value(&clip->region, input.value);
            earlier->time = input.time;
            return;
        }
        if (clip->runs.count == earlier->runs_before ||
            wits_value_equal(earlier->value, input.value)) {
            return;
        }
        input.runs_before = clip->runs.count;
        break;
    }
    input.name = wt_region_text(&clip->region, name.as.text, name.length);
    input.arguments = wt_keep_value(&clip->region, input.arguments);
    if (input.name) {
        add_input(clip, input);
    }
}

static bool calls_the_game(const wt_clip *clip, const wt_thought *thought) {
    return thought->node && thought->node->action && is_action_of_game(clip, thought->node->action);
}

static void add_call(wt_clip *clip, wt_clip_calls *calls, wt_clip_call call) {
    call.call = wt_keep_value(&clip->region, call.call);
    clip->region.failed |= !WT_PUSH(clip->region.allocator, calls, call);
}

static void add_run(wt_clip *clip, const wt_thought *first, const wt_thought *run) {
    const wt_thought *start = run;
    while (start > first && (start->kind != WITS_TRACE_START || start->node != run->node)) {
        start--;
    }
    add_call(clip, &clip->runs,
             (wt_clip_call){run->node, start->kind == WITS_TRACE_START ? start->value : wits_nil(),
                            (wits_result)WT_MIN(run->detail, WITS_FAILED)});
}

static void read_turn(wt_clip *clip, wt_thoughts turn) {
    for (size_t at = 0; at < turn.count; at++) {
        const wt_thought *thought = &turn.items[at];
        clip->was_paused |= thought->kind == WITS_TRACE_END && thought->detail == WITS_TICK_PAUSED;
        if (thought->kind == WITS_TRACE_SENSE) {
            add_answer(clip, thought);
        } else if (thought->kind == WITS_TRACE_RUN && calls_the_game(clip, thought)) {
            add_run(clip, turn.items, thought);
        } else if (thought->kind == WITS_TRACE_MOMENT && thought->detail == WITS_MOMENT_SAVE) {
            clip->save = wt_keep_value(&clip->region, thought->value);
        } else if (thought->kind == WITS_TRACE_MOMENT && thought->detail > WITS_MOMENT_SAVE) {
            add_input(clip, (wt_clip_input){.verb = thought->detail == WITS_MOMENT_ASSERT
                                                        ? WT_SCRIPT_FACT
                                                        : WT_SCRIPT_RETRACT,
                                            .value = thought->value,
                                            .time = thought->time,
                                            .runs_before = clip->runs.count + 1});
        }
    }
}

// The history ends with the turn itself.
static void read_history(wt_clip *clip, const wt_moment *moment) {
    for (uint32_t i = 0; i < moment->history.count; i++) {
        const wt_thought *thought = &moment->history.items[i];
        if (thought->kind == WITS_TRACE_SENSE && thought->time < clip->time) {
            add_answer(clip, thought);
        } else if (thought->kind == WITS_TRACE_MOMENT && thought->detail == WITS_MOMENT_SETTING) {
            clip->setting = thought->value;
        }
    }
    clip->setting = wt_keep_value(&clip->region, clip->setting);
}

// A sense that the turn did not ask may be shown with the agent's state, as `name(answer)`.
static void add_shown_sense(wt_clip *clip, wits_value shown) {
    wits_value name = wits_value_name(shown);
    for (uint32_t i = 0; i < clip->inputs.count; i++) {
        wt_clip_input *input = &clip->inputs.items[i];
        if (input->verb == WT_SCRIPT_SENSE && wits_value_is(name, input->name) &&
            wits_value_count(input->arguments) == 0) {
            if (input->time < clip->time) {
                input->value = wt_keep_value(&clip->region, wits_value_at(shown, 0));
                input->time = clip->time;
            }
            return;
        }
    }
    const char *kept =
        name.kind == WITS_ATOM ? wt_region_text(&clip->region, name.as.text, name.length) : NULL;
    if (kept) {
        add_input(clip, (wt_clip_input){.verb = WT_SCRIPT_SENSE,
                                        .name = kept,
                                        .value = wits_value_at(shown, 0),
                                        .time = clip->time});
    }
}

static void read_standing(wt_clip *clip, const wt_moment *moment) {
    for (uint32_t i = 0; i < moment->state.count; i++) {
        const wt_thought *part = &moment->state.items[i];
        if (part->detail == WITS_STATE_ACTION && calls_the_game(clip, part)) {
            add_call(clip, &clip->open, (wt_clip_call){part->node, part->value, WITS_RUNNING});
        } else if (part->detail == WITS_STATE_SENSE) {
            add_shown_sense(clip, part->value);
        }
    }
    for (uint32_t i = 0; i < moment->facts.count; i++) {
        wits_value fact = wt_keep_value(&clip->region, moment->facts.items[i].value);
        clip->region.failed |= !WT_PUSH(clip->region.allocator, &clip->facts, fact);
    }
}

wits_status wt_clip_from_moment(wt_clip *clip, const wt_moment *moment) {
    clip->agent = wt_region_string(&clip->region, moment->agent->name);
    clip->time = moment->turn_time;
    read_history(clip, moment);
    if (moment->graph && clip->setting.kind == WITS_TERM) {
        add_graph(clip, moment->graph);
        read_turn(clip, moment->turn);
        read_standing(clip, moment);
    }
    clip->save = clip->save.kind == WITS_STRING ? clip->save : wits_nil();
    return clip->region.failed  ? WITS_ERROR_MEMORY
           : clip->graphs.count ? WITS_OK
                                : WITS_ERROR_NOT_FOUND;
}
