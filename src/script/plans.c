#include "script/plans.h"

#include "base/hash.h"

// An agent's own lines come before its facts.
static void cut_off_facts(wt_buffer *text) {
    const char *facts = strstr(wt_buffer_text(text), "\nfacts:");
    text->size = facts ? (size_t)(facts - text->bytes) : text->size;
}

void wt_plans_show(wt_runner *run, uint32_t index) {
    wits_agent agent = run->cast.traced.items[index];
    wits_outcome outcome = wits_agent_outcome(agent);
    if (outcome == WITS_TICK_PAUSED || outcome == WITS_TICK_FAULTED ||
        strcmp(wits_brain_graph(wits_agent_brain(agent))->engine, "goap") != 0) {
        return;
    }
    const wits_allocator *allocator = run->stage.region.allocator;
    wt_buffer text = wt_buffer_make(allocator);
    bool ok = wits_agent_describe(agent, wt_buffer_sink(&text)) == WITS_OK;
    while (ok && run->plans_shown.count <= index) {
        ok = WT_PUSH(allocator, &run->plans_shown, 0);
    }
    cut_off_facts(&text);
    uint64_t hash = wt_hash_bytes(0, wt_buffer_text(&text), text.size);
    if (!ok) {
        run->stage.status = run->stage.status == WITS_OK ? WITS_ERROR_MEMORY : run->stage.status;
    } else if (hash != run->plans_shown.items[index]) {
        run->plans_shown.items[index] = hash;
        wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_PLAN,
                                                      .now = run->now,
                                                      .agent = wits_agent_name(agent),
                                                      .text = wt_buffer_text(&text)});
    }
    wt_buffer_free(&text);
}
