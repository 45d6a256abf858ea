#include "story.h"

wits_status story_try(stage *self, const char *game, const char *map, const char *first,
                      const char *second, const char *inputs) {
    self->def.game = game;
    self->def.team_count = second ? 2 : 1;
    if (inputs) {
        test_host_file(&self->host, "inputs.txt", inputs);
        self->def.input_file = "inputs.txt";
    }
    return stage_try(self, map, first, second);
}

void story_start(stage *self, const char *game, const char *map, const char *first,
                 const char *second, const char *inputs) {
    wits_status status = story_try(self, game, map, first, second, inputs);
    assert_string_equal(self->host.log, "");
    assert_ok(status);
}

const char *story_play(stage *self, double seconds) {
    static char storage[1 << 14];
    wt_buffer feed = wt_buffer_in(storage, sizeof storage);
    for (uint32_t step = 0; step < WT_STEPS(seconds) && !wits_match_finished(self->match); step++) {
        stage_steps(self, 1);
        const wits_frame *frame = stage_frame(self);
        for (uint32_t i = 0; i < frame->event_count; i++) {
            const wits_event *event = &frame->events[i];
            if (event->kind != WITS_EVENT_SPAWN && event->kind != WITS_EVENT_INPUT) {
                wt_buffer_printf(&feed, "%s\n", event->text);
            }
        }
    }
    assert_false(feed.failed);
    return wt_buffer_text(&feed);
}
