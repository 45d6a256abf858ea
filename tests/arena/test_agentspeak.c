// AgentSpeak brains in a match: what they perceive, print and get wrong.
#include <stdio.h>

#include "stage.h"

static char printed[1024];

static void keep_line(void *context, double seconds, const char *agent, const char *text) {
    (void)context;
    size_t length = strlen(printed);
    snprintf(printed + length, sizeof printed - length, "%.0f %s: %.20s|",
             seconds * WITS_ARENA_RATE, agent, text);
}

static void start(stage *self, const char *program) {
    printed[0] = '\0';
    self->def.printer.print = keep_line;
    self->def.minutes = 0.5;
    test_host_file(&self->host, "bot.asl", program);
    stage_start(self, "crypt", "bot.asl,easy", "easy");
}

static void percepts_are_beliefs_that_raise_events(void **state) {
    stage *self = *state;
    start(self, "+health(H)[source(percept)] : me(Name) <- .print(Name, \" has \", H).");
    stage_steps(self, 2);
    self->first->kit.health = 40;
    stage_steps(self, 2);
    assert_string_equal(printed, "1 bot: bot has 100|3 bot: bot has 40|");
}

static void prints_reach_the_feed_in_moderation_and_leave_the_hash_alone(void **state) {
    stage *self = *state;
    start(self, "!go. +!go <- true.");
    uint64_t hash = stage_finish(self)->hash;
    char program[512];
    snprintf(program, sizeof program,
             "!go. +!go <- for (.range(I, 1, 6)) { .print(I, \"%0300d\"); }.", 0);
    start(self, program);
    stage_steps(self, 1);
    assert_contains(printed, "1 bot: 6000");
    const wits_frame *frame = stage_frame(self);
    assert_int_equal(frame->event_count, WT_PRINTS_PER_STEP);
    assert_int_equal(frame->events[3].kind, WITS_EVENT_PRINT);
    assert_contains(frame->events[3].text, "bot> 4000");
    assert_int_equal(strlen(frame->events[3].subject), WT_LONGEST_PRINT);
    assert_int_equal(stage_finish(self)->hash, hash);
}

static void a_flood_of_beliefs_takes_out_that_bot_alone(void **state) {
    stage *self = *state;
    start(self, "!hoard(0).\n+!hoard(N) <- +number(N); !hoard(N + 1).");
    const wits_match_result *result = stage_finish(self);
    assert_contains(self->host.codes, "memory-cap@2:");
    assert_contains(result->agents[0].fault, "bot.asl:2:");
    assert_true(result->seconds == 30 && !result->agents[1].fault && !result->agents[2].fault);
}

static void a_file_that_another_includes_does_not_play(void **state) {
    stage *self = *state;
    static const char names[] = "a.asl\ncommon.asl\n";
    static const wits_file listing = {"team/", names, sizeof names - 1};
    self->def.files = &listing;
    self->def.file_count = 1;
    test_host_file(&self->host, "team/a.asl", "{ include(\"common.asl\") }\n!go.");
    test_host_file(&self->host, "team/common.asl", "+!go <- run_randomly.");
    stage_start(self, NULL, "team", "easy");
    assert_int_equal(wits_match_standing(self->match)->teams[0].agent_count, 1);
    assert_string_equal(wits_match_standing(self->match)->agents[0].name, "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(percepts_are_beliefs_that_raise_events),
        stage_test(prints_reach_the_feed_in_moderation_and_leave_the_hash_alone),
        stage_test(a_flood_of_beliefs_takes_out_that_bot_alone),
        stage_test(a_file_that_another_includes_does_not_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
