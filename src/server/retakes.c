// Methods that make something of a past moment: a match that goes on from it, or a test.
#include "base/runtime.h"
#include "script/saved_test.h"
#include "server/moments.h"
#include "server/studio.h"
#include "server/topics.h"

static wits_status take_up_edits(const wt_call *call, wt_subject *subject, bool *changed) {
    wt_watcher watcher;
    wits_status status = wt_watcher_open(&watcher, call->runtime);
    status = status == WITS_OK ? subject->reload(subject, &watcher, changed) : status;
    wt_watcher_close(&watcher);
    return status;
}

static json_t *fork_match(wt_call *call) {
    uint32_t step = 0;
    if (!call->subject || !wt_subject_scene(call->subject)) {
        return wt_call_fail(call, "no-match", "only a match or a replay can be played on from");
    }
    if (!wt_param_step(call, &step)) {
        return NULL;
    }
    if (step == call->subject->last_step && wt_subject_standing(call->subject)->finished) {
        return wt_call_fail(call, "match-over", "the match ends here; go back in the timeline");
    }
    wt_subject *fork = NULL;
    wits_status status = wt_subject_fork(call->runtime, call->subject, step, &fork);
    if (status != WITS_OK) {
        return wt_call_fail_status(call, status);
    }
    // The faults and warnings of the past were told when it was first played.
    json_decref(wt_studio_take_findings(call->studio));
    bool changed = false;
    status = take_up_edits(call, fork, &changed);
    if (status != WITS_OK) {
        fork->close(fork);
        return wt_call_fail_status(call, status);
    }
    wt_studio_show(call->studio, fork);
    return json_pack("{so sb}", "step", wt_json_index(step), "changed", changed);
}

static json_t *describe(const wt_difference *difference) {
    char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    const char *agent = difference->agent ? difference->agent : "the world";
    if (difference->is_decision) {
        wt_buffer_printf(&text, "First difference: %s runs %s in place of %s", agent,
                         difference->now.action ? difference->now.action : "nothing",
                         difference->then.action ? difference->then.action : "nothing");
    } else {
        wt_buffer_printf(&text, "First difference: the same actions leave %s otherwise", agent);
    }
    return wt_json_text(wt_buffer_text(&text));
}

// It marks the step, and pauses there, only when that is first played.
static json_t *stop_at_difference(wt_call *call) {
    bool *is_marked = call->state;
    const wt_difference *difference = call->subject->difference;
    if (!difference || difference->step != call->subject->step || *is_marked) {
        return NULL;
    }
    *is_marked = true;
    json_t *text = describe(difference);
    json_array_append_new(call->studio->events.events,
                          json_pack("{so ss so sn ss sO sb}", "step",
                                    wt_json_index(difference->step), "kind", "difference", "body",
                                    wt_json_index(difference->body), "other", "subject", "", "text",
                                    text, "marked", true));
    return json_pack("{ss so so}", "reason", "difference", "message", text, "agent",
                     wt_json_index(difference->body));
}

static void forget_difference(wt_call *call) {
    *(bool *)call->state = false;
}

static wits_status write_test(const wt_call *call, wt_saved_test_def *def) {
    // The script names its brain from its own folder, which must exist for that.
    if (wt_folder_make_way(call->folder, def->test_path) != WITS_OK) {
        return WITS_ERROR_FILE;
    }
    wt_subject *subject = call->subject;
    wt_buffer script = wt_buffer_make(&call->runtime->allocator);
    wits_status status = subject->catch_up ? subject->catch_up(subject) : WITS_OK;
    def->replay = subject->replay;
    status = status == WITS_OK ? wt_saved_test_make(call->runtime, def, &script) : status;
    if (status == WITS_OK) {
        status = wt_folder_create_file(call->folder, def->test_path, script.bytes, script.size);
    }
    wt_buffer_free(&script);
    return status;
}

static json_t *save_test(wt_call *call) {
    wt_asked asked;
    wt_saved_test_def def = {.moment = &asked.moment,
                             .recording_path =
                                 call->subject->path ? call->subject->path : "a live match",
                             .log = call->log};
    if (!wt_param_path(call, "path", &def.test_path) ||
        !wt_param_text(call, "wanted", WT_OPTIONAL, &def.wanted) || !wt_ask_moment(call, &asked)) {
        return NULL;
    }
    if (!asked.has_thought) {
        return wt_call_fail(call, "no-thoughts", "this agent has yet to take a turn; go later");
    }
    wits_status status = write_test(call, &def);
    return status == WITS_OK ? json_pack("{ss}", "path", def.test_path)
                             : wt_call_fail_status(call, status);
}

static const wt_method methods[] = {
    {"fork", fork_match, WT_NEEDS_ARENA, WT_KEPT_NEVER},
    {"save_test", save_test, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
};

const wt_topic wt_retakes_topic = {.methods = methods,
                                   .method_count = WT_COUNT(methods),
                                   .state_size = sizeof(bool),
                                   .opened = forget_difference,
                                   .after_step = stop_at_difference};
