#include "ctf/field.h"

#include <stdio.h>
#include <stdlib.h>

#include <wits/facts.h>

static const char hall[] = "type octile\nheight 8\nwidth 16\nmap\n"
                           "@@@@@@@@@@@@@@@@\n"
                           "@.......@......@\n"
                           "@.......@......@\n"
                           "@.......@......@\n"
                           "@.......@......@\n"
                           "@..............@\n"
                           "@..............@\n"
                           "@@@@@@@@@@@@@@@@\n"
                           "mark objective 13 2\nmark spawn 1 1 allied\nmark spawn 12 5 axis\n";

static void note_print(void *context, double seconds, const char *agent, const char *text) {
    (void)seconds;
    field *self = context;
    size_t used = strlen(self->printed);
    snprintf(self->printed + used, sizeof self->printed - used, "%s: %.500s\n", agent, text);
}

int field_open(void **state) {
    field *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    test_host_open(&self->host);
    test_host_file(&self->host, "hall.map", hall);
    test_host_file(&self->host, "idle.asl", "");
    self->def = wits_match_defaults();
    self->def.game = "ctf";
    self->def.map = "hall.map";
    self->def.teams = self->teams;
    self->def.team_count = 2;
    self->def.printer = (wits_printer){note_print, self};
    return 0;
}

int field_close(void **state) {
    field *self = *state;
    wits_match_destroy(self->match);
    test_host_close(&self->host);
    free(self);
    return 0;
}

wits_status field_try(field *self, const char *allies, const char *axis) {
    wits_match_destroy(self->match);
    test_host_clear_log(&self->host);
    self->printed[0] = self->feed[0] = '\0';
    self->teams[0].spec = allies;
    self->teams[1].spec = axis;
    wits_status status = wits_match_create(self->host.runtime, &self->def, &self->match);
    self->game = self->match ? self->match->state : NULL;
    self->troops = self->game ? self->game->troops : NULL;
    return status;
}

void field_start(field *self, const char *allies, const char *axis) {
    if (field_try(self, allies, axis) != WITS_OK) {
        fail_msg("the match did not start: %s", self->host.log);
    }
}

void field_start_alone(field *self, const char *program) {
    test_host_file(&self->host, "a.asl", program);
    field_start(self, "a.asl", "idle.asl");
}

void field_pose(field *self, uint32_t troop, double x, double z, float towards) {
    self->troops[troop].place = (wits_point){x, z};
    self->troops[troop].heading = (wt_vector){towards, 0};
    wt_ctf_settle(self->game, &self->troops[troop]);
}

void field_steps(field *self, uint32_t count) {
    for (uint32_t step = 0; step < count && !wits_match_finished(self->match); step++) {
        const wits_frame *frame = NULL;
        assert_ok(wits_match_step(self->match));
        assert_ok(wits_match_frame(self->match, &frame));
        for (uint32_t index = 0; index < frame->event_count; index++) {
            const wits_event *event = &frame->events[index];
            size_t used = strlen(self->feed);
            if (event->kind != WITS_EVENT_PRINT) {
                snprintf(self->feed + used, sizeof self->feed - used, "%s\n", event->text);
            }
        }
    }
}

void field_play(field *self, double seconds) {
    field_steps(self, WT_STEPS(seconds));
}

const wits_match_result *field_finish(field *self) {
    field_steps(self, UINT32_MAX);
    return wits_match_standing(self->match);
}

const char *field_belief(field *self, uint32_t troop, const char *name) {
    static char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wits_cursor cursor = {0};
    while (!text.size &&
           wits_agent_query(wits_match_agent(self->match, troop), wits_any(), &cursor)) {
        if (wits_value_is(wits_value_name(cursor.fact), name)) {
            wits_value_print(cursor.fact, wt_buffer_sink(&text));
        }
    }
    return wt_buffer_text(&text);
}
