// Replays, traces and flight-recorder dumps. An input is such a file, or its loose form.
//
// It is shown in the terminal and in the studio, and asked why. With the flag for retakes, and
// always for a real file, a moment is also forked and made a test. Every refusal has a reason.
#include "answers.h"
#include "cli/moment_json.h"
#include "cli/terminal/dashboard.h"
#include "explain/explain.h"
#include "kept_inputs.h"
#include "loose_recording.h"
#include "parts.h"
#include "scratch.h"
#include "server/studio.h"

#define FILE_NAME "fuzzed.replay"

enum {
    MOST_AGENTS = 2,
    NODES_ASKED = 4,
    LATEST_RETAKE = 8
};

const char fuzz_kept_inputs[] = FUZZ_KEPT_INPUTS("replay");

// Takes over `params`.
static void ask(wt_studio *studio, const char *method, json_t *params) {
    json_t *request = json_pack("{si ss so}", "id", 1, "method", method, "params", params);
    char *text = json_dumps(request, JSON_COMPACT);
    json_t *answer = wt_studio_answer(studio, text, strlen(text));
    fuzz_check_answer(answer);
    json_decref(answer);
    json_decref(request);
    free(text);
}

static json_t *moment_params(uint32_t agent, uint32_t step) {
    return json_pack("{sI sI}", "agent", (json_int_t)agent, "step", (json_int_t)step);
}

static void draw(fuzz_parts *parts, wt_replay *replay, uint32_t step) {
    const wt_replay_info *info = wt_replay_about(replay);
    wt_dashboard board = {.setup = &info->header.setup,
                          .standing = info->standing,
                          .last_step = info->last_step,
                          .last_seconds = (double)info->last_step / info->header.rate,
                          .state = "",
                          .overhead.scene = &info->header.scene};
    if (wt_replay_frame(replay, step, &board.frame) != WITS_OK) {
        return;
    }
    wt_recent_add(&board.recent, board.frame);
    wt_canvas canvas = {.allocator = &parts->allocator, .unicode = true};
    wt_buffer lines = wt_buffer_make(&parts->allocator);
    fuzz_require(wt_canvas_clear(&canvas, 64, 14) && wt_dashboard_draw(&board, &canvas));
    wt_canvas_lines(&canvas, &lines);
    fuzz_require(fuzz_is_harmless(lines.bytes, lines.size));
    wt_buffer_free(&lines);
    wt_canvas_free(&canvas);
    WT_FREE_ARRAY(&parts->allocator, &board.overhead.fill);
    json_t *json = NULL;
    fuzz_require(wt_moment_json(replay, step, &json) != WITS_ERROR_MEMORY);
    json_decref(json);
}

static void ask_why_not(fuzz_parts *parts, wt_subject *subject, uint32_t agent, uint32_t step) {
    wt_moment moment;
    if (wt_recording_moment(subject->recording, wt_subject_agent_number(subject, agent),
                            wt_at_step(step), &moment) != WITS_OK) {
        return;
    }
    wt_answer answer = wt_answer_make(&parts->allocator);
    fuzz_require(wt_why(&moment, &answer) == WITS_OK && answer.reasons.count > 0);
    uint32_t count = moment.graph ? moment.graph->node_count : 0;
    for (uint32_t i = 0; i < count; i += 1 + count / NODES_ASKED) {
        const wits_node *node = &moment.graph->nodes[count - 1 - i];
        fuzz_require(wt_why_node(&moment, NULL, node->id, &answer) == WITS_OK);
        fuzz_require(wt_why_not(&moment, node->label, &answer) != WITS_ERROR_MEMORY);
    }
    wt_buffer text = wt_buffer_make(&parts->allocator);
    wt_answer_write(&answer, &text);
    fuzz_require(!text.failed && fuzz_is_harmless(text.bytes, text.size));
    wt_buffer_free(&text);
    wt_answer_free(&answer);
}

static void look_through(fuzz_parts *parts, wt_studio *studio) {
    wt_subject *subject = studio->subject;
    uint32_t middle = subject->first_step + (subject->last_step - subject->first_step) / 2;
    static const char *const plain_methods[] = {"subject", "standing", "events",
                                                "brains",  "step",     "frame"};
    for (size_t i = 0; i < WT_COUNT(plain_methods); i++) {
        ask(studio, plain_methods[i], json_object());
    }
    for (uint32_t agent = 0; agent < WT_MIN(wt_subject_agent_count(subject), MOST_AGENTS);
         agent++) {
        ask(studio, "thoughts", moment_params(agent, subject->last_step));
        ask(studio, "mind", moment_params(agent, subject->last_step));
        ask(studio, "why", moment_params(agent, middle));
        ask_why_not(parts, subject, agent, subject->last_step);
    }
    ask(studio, "set_breakpoint",
        json_pack("{si si ss}", "brain", 1, "line", 4, "condition", "at(_) or time > 0"));
    ask(studio, "seek", moment_params(0, middle));
    ask(studio, "step", json_pack("{si}", "count", 2));
    if (subject->replay) {
        draw(parts, subject->replay, subject->last_step);
    }
}

static void retake(wt_studio *studio) {
    const wt_subject *subject = studio->subject;
    uint32_t step = subject->replay ? WT_MIN(subject->last_step / 2, LATEST_RETAKE) : subject->step;
    json_t *params = moment_params(0, step);
    json_object_set_new(params, "path", json_string("saved.test"));
    ask(studio, "save_test", params);
    ask(studio, "fork", moment_params(0, step));
    ask(studio, "step", json_object());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_parts parts;
    fuzz_parts_open(&parts, "", NULL, 0);
    wt_buffer file = wt_buffer_make(&parts.allocator);
    bool is_real = size == 0 || fuzz_is_recording(data, size);
    if (is_real) {
        wt_buffer_add(&file, data, size);
    } else {
        fuzz_seal_recording(data, size, &file);
    }
    fuzz_scratch_enter(NULL);
    fuzz_scratch_write(FILE_NAME, file.bytes, file.size);
    wt_studio *studio = NULL;
    fuzz_require(wt_studio_create(WT_STUDIO_ARENA, ".", parts.log, &studio) == WITS_OK);
    ask(studio, "open", json_pack("{ss}", "path", FILE_NAME));
    if (studio->subject) {
        look_through(&parts, studio);
    }
    if (studio->subject && (is_real || (data[0] & FUZZ_RETAKES))) {
        retake(studio);
    }
    wt_studio_destroy(studio);
    wt_buffer_free(&file);
    fuzz_parts_close(&parts);
    fuzz_scratch_leave();
    return 0;
}
