// Outside inputs: when they take effect, what is refused, and how they are kept.
#include "story.h"

#define IDLER "idle."

static void they_take_effect_by_step_and_then_in_order(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "w.asl", IDLER);
    const wits_input inputs[] = {{60, "open farm"}, {0, "at 1 close shop"}, {30, "open shop"}};
    self->def.inputs = inputs;
    self->def.input_count = WT_COUNT(inputs);
    story_start(self, "workers", NULL, "w.asl", NULL,
                "\xEF\xBB\xBF# A comment.\r\n\r\n\tAT 1  Close  farm # why\r\norders none");
    assert_string_equal(stage_frame(self)->events[1].text, "orders none");
    stage_steps(self, 29);
    assert_ok(wits_match_input(self->match, "close gold-mine"));
    stage_steps(self, 1);
    static const char *const lines[] = {
        "Close  farm", "the farm is closed", "close shop",      "the shop is closed",
        "open shop",   "the shop is open",   "close gold-mine", "the gold_mine is closed"};
    const wits_frame *frame = stage_frame(self);
    assert_int_equal(frame->event_count, WT_COUNT(lines));
    for (size_t i = 0; i < WT_COUNT(lines); i++) {
        assert_string_equal(frame->events[i].text, lines[i]);
    }
    assert_string_equal(story_play(self, 5), "the farm is open\n");
}

static void every_mistake_in_a_file_is_located(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "w.asl", IDLER);
    assert_int_equal(story_try(self, "workers", NULL, "w.asl", NULL,
                               "clse shop\nclose depot\nclose\nclose shop now\nat soon open shop\n"
                               "at -1 open shop\nat\norder 2 go shop\norder w hold bow\n"
                               "at 1 orders bow\norders shrine shrine\nprofile all cheap\n"),
                     WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes,
                        "unknown-input-word@1:1 unknown-input-word@2:7 input-incomplete@3:6 "
                        "input-too-long@4:12 bad-input-time@5:4 bad-input-time@6:4 "
                        "bad-input-time@7:3 unknown-input-word@8:7 unknown-input-word@9:9 "
                        "input-too-late@10:6 built-twice@11:15 unknown-input-word@12:13 ");
    assert_contains(self->host.log, "did you mean 'close'?");
#define EIGHT " bow bow bow bow bow bow bow bow"
    story_start(self, "workers", NULL, "w.asl", NULL, "orders" EIGHT EIGHT EIGHT EIGHT);
    story_try(self, "workers", NULL, "w.asl", NULL, "orders" EIGHT EIGHT EIGHT EIGHT " bow");
    assert_string_equal(self->host.codes, "too-many-orders@1:136 ");
    story_try(self, "deathmatch", NULL, "easy", "easy", "close shop");
    assert_string_equal(self->host.codes, "unknown-input-word@1:1 ");
}

static void a_refused_input_changes_nothing(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "w.asl", IDLER);
    story_start(self, "workers", NULL, "w.asl", NULL, NULL);
    stage_steps(self, 30);
    static const char *const wrong[] = {"", "at 1 close shop", "close shop\nclose farm",
                                        "close shop farm", "orders bow"};
    for (size_t i = 0; i < WT_COUNT(wrong); i++) {
        assert_int_equal(wits_match_input(self->match, wrong[i]), WITS_ERROR_INPUT);
    }
    assert_int_equal(wits_match_setup(self->match)->input_count, 0);
    assert_string_equal(story_play(self, 1), "");
}

static void the_setup_holds_them_and_plays_the_same_match(void **state) {
    stage *self = *state;
    self->def.minutes = 0.2;
    test_host_file(&self->host, "w.asl", "+order(go, P) <- walk(P).");
    story_start(self, "workers", NULL, "w.asl", NULL, "at 6 order w go farm");
    uint64_t untouched = stage_finish(self)->hash;
    story_start(self, "workers", NULL, "w.asl", NULL, "at 6 order w go farm");
    stage_steps(self, 17);
    assert_ok(wits_match_input(self->match, "order all go shop"));
    assert_contains(story_play(self, 12), "w carried out the order: go shop\n");
    uint64_t hash = stage_finish(self)->hash;
    assert_int_not_equal(hash, untouched);

    wits_match *first = self->match;
    assert_ok(wits_match_create(self->host.runtime, wits_match_setup(first), &self->match));
    wits_match_destroy(first);
    assert_int_equal(stage_finish(self)->hash, hash);
}

static wits_status play_a_little(void *context) {
    stage *self = context;
    wits_match *match = NULL;
    const wits_frame *frame = NULL;
    wits_status status = wits_match_create(self->host.runtime, &self->def, &match);
    status = status == WITS_OK ? wits_match_input(match, self->def.inputs[0].text) : status;
    status = status == WITS_OK ? wits_match_step(match) : status;
    status = status == WITS_OK ? wits_match_frame(match, &frame) : status;
    wits_match_destroy(match);
    return status;
}

static void any_allocation_may_fail(void **state) {
    stage *self = *state;
    static const char *const cases[][3] = {{"workers", "close shop", ALWAYS("Walk('shop)")},
                                           {"stealth", "steer target up", ALWAYS("Wander")}};
    test_host_file(&self->host, "a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wits_input input = {0, cases[i][1]};
        self->def.inputs = &input;
        self->def.input_count = 1;
        test_host_file(&self->host, "a.lap", cases[i][2]);
        story_start(self, cases[i][0], "a.map", "a.lap", NULL, cases[i][1]);
        test_each_allocation_failing(&self->host, play_a_little, self);
    }
    self->def.inputs = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(they_take_effect_by_step_and_then_in_order),
        stage_test(every_mistake_in_a_file_is_located),
        stage_test(a_refused_input_changes_nothing),
        stage_test(the_setup_holds_them_and_plays_the_same_match),
        stage_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
