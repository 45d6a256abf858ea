// Every engine calls every engine. Charts take part twice, as diagrams and through <invoke>.
#include <stdio.h>

#include "contract/languages.h"
#include "contract/porter.h"
#include "support/image.h"

enum {
    PLENTY = 10000,
    A_WHILE = 10, // Ticks within which a brain must have reacted.
    STORY_TICKS = 60
};

static const language *outer;
static const language *inner;

static void write_pair(porter *self) {
    porter_file(self, "deputy", outer->extension, outer->deputy);
    porter_file(self, "errand", inner->extension, inner->errand);
}

static void set_off(porter *self) {
    write_pair(self);
    porter_start(self, PLENTY);
    porter_tick(self, A_WHILE);
    assert_journal(self, "+carry(apple,7) ");
    assert_trace(self, "0+brain 1+action ");
}

static void the_arguments_arrive_and_the_caller_goes_on_when_the_callee_finishes(void **state) {
    porter *self = *state;
    set_off(self);
    wits_open_action open[3];
    assert_int_equal(wits_agent_actions(self->agent, open, 3), 2);
    assert_string_equal(open[0].name, "errand");
    assert_string_equal(open[1].name, "carry");
    assert_int_equal(open[1].depth, 1);

    porter_set(self, "done", true);
    porter_tick(self, A_WHILE);
    assert_journal(self, "-carry:interrupted +rest ");
    assert_trace(self, "1-action:interrupted 0-brain:finished 0+action ");
    assert_string_equal(self->host.log, "");
}

static void a_callee_that_fails_fails_its_call(void **state) {
    porter *self = *state;
    bool is_classic = strcmp(inner->name, "posh") == 0; // It has no parameters.
    porter_file(self, is_classic ? "chief" : "deputy", outer->extension,
                is_classic ? outer->chief : outer->deputy);
    porter_file(self, is_classic ? "deputy" : "errand", inner->extension,
                inner->quitter ? inner->quitter : inner->errand);
    porter_start(self, PLENTY);
    self->world.failures = 3; // A planner tries that often.
    porter_tick(self, A_WHILE);
    assert_null(wits_agent_fault(self->agent));
    assert_null(strstr(self->world.trace, "0-brain:finished"));
    if (inner->quitter) {
        assert_contains(self->world.trace, "0-brain:failed");
    } else {
        assert_null(strstr(self->world.trace, "0-brain"));
        assert_contains(self->world.journal, "-carry:failed +carry(apple,7) ");
    }
}

static void a_callee_with_nothing_to_do_does_not_stall_its_caller(void **state) {
    porter *self = *state;
    porter_file(self, "deputy", outer->extension, outer->pest);
    porter_file(self, "errand", inner->extension, inner->errand);
    porter_start(self, PLENTY);
    porter_set(self, "done", true);
    for (uint32_t tick = 0; tick < A_WHILE; tick++) {
        self->world.trace[0] = '\0';
        porter_tick(self, 1);
        assert_in_range(self->report->work, 1, 100);
    }
    assert_contains(self->world.trace, "0-brain:finished");
    porter_set(self, "done", false);
    porter_tick(self, A_WHILE);
    assert_journal(self, "+carry(apple,7) ");
    assert_string_equal(self->host.log, "");
}

static void an_interruption_stops_the_inner_action_once_and_the_next_call_is_new(void **state) {
    porter *self = *state;
    set_off(self);
    porter_set(self, "alarm", true);
    porter_tick(self, A_WHILE);
    assert_journal(self, "-carry:interrupted +flee ");
    assert_trace(self, "1-action:interrupted 0-brain:interrupted 0+action ");

    porter_set(self, "alarm", false);
    porter_tick(self, A_WHILE);
    assert_journal(self, "-flee:interrupted +carry(apple,7) ");
    assert_ok(wits_agent_destroy(self->agent));
    assert_journal(self, "-carry:destroyed ");
}

static void events_and_mail_reach_the_callee(void **state) {
    porter *self = *state;
    set_off(self);
    for (uint32_t letters = 1; letters <= 2; letters++) {
        assert_ok(letters == 1
                      ? wits_agent_post(self->agent, wits_atom("whistle"), 0)
                      : wits_agent_send(self->agent, "porter", "tell", wits_atom("whistle")));
        porter_tick(self, A_WHILE);
        assert_int_equal(self->world.letters, letters);
        assert_journal(self, inner->hears_events ? "+nod -nod:finished " : "");
    }
    assert_string_equal(self->host.log, "");
}

static void both_live_on_one_budget_however_small(void **state) {
    porter *self = *state;
    write_pair(self);
    for (uint32_t budget = 1; budget <= 4; budget++) {
        porter_start(self, budget);
        for (uint32_t tick = 0; tick < 8 * A_WHILE; tick++) {
            porter_tick(self, 1);
            // Each brain takes one step whatever is left, and a step may test several things.
            assert_in_range(self->report->work, 0, budget + 10);
        }
        assert_journal(self, "+carry(apple,7) ");
        porter_set(self, "alarm", true);
        porter_tick(self, 8 * A_WHILE);
        assert_journal(self, "-carry:interrupted +flee ");
    }
}

// What happens depends on the time alone, so that the story can be taken up anywhere.
static void play_until(porter *self, uint32_t end) {
    for (uint32_t tick; (tick = (uint32_t)(self->world.now / WITS_MILLISECONDS(100))) < end;) {
        if (tick == 15 || tick == 25) {
            porter_set(self, "alarm", tick == 15);
        } else if (tick == 12 || tick == 38) {
            assert_ok(wits_agent_post(self->agent, wits_atom("whistle"), 0));
        } else if (tick == 45) {
            porter_set(self, "done", true);
        }
        porter_tick(self, 1);
    }
}

static void assert_same_ending(porter *self, const porter_world *wanted, const test_image *mind) {
    static test_image now;
    play_until(self, STORY_TICKS);
    assert_string_equal(self->world.journal, wanted->journal);
    assert_string_equal(self->world.trace, wanted->trace);
    assert_int_equal(self->world.hash, wanted->hash);
    save_crowd(self->crowd, &now);
    assert_same_image(&now, mind);
}

static void take_up_the_story_at_every_tick(porter *self, uint32_t budget) {
    static porter_world ending;
    static porter_world then;
    static test_image last;
    static test_image saved;
    wits_copy *copy = NULL;
    porter_start(self, budget);
    play_until(self, STORY_TICKS);
    assert_contains(self->world.journal, "-flee:interrupted +carry(apple,7) ");
    ending = self->world;
    save_crowd(self->crowd, &last);

    porter_start(self, budget);
    assert_ok(wits_copy_create(self->host.runtime, &copy));
    for (uint32_t tick = 1; tick < STORY_TICKS; tick++) {
        play_until(self, tick);
        then = self->world;
        assert_ok(wits_crowd_copy(self->crowd, copy));
        save_crowd(self->crowd, &saved);
        assert_same_ending(self, &ending, &last);

        wits_restore_def def = restore_def_for(&saved);
        assert_ok(wits_crowd_restore(self->crowd, &def));
        self->world = then;
        assert_same_ending(self, &ending, &last);

        assert_ok(wits_crowd_rollback(self->crowd, copy));
        self->world = then;
    }
    wits_copy_destroy(copy);
}

static void copies_and_saves_are_exact_at_every_tick(void **state) {
    write_pair(*state);
    take_up_the_story_at_every_tick(*state, PLENTY);
    take_up_the_story_at_every_tick(*state, 5);
}

static void a_third_brain_of_any_engine_can_stand_above_them(void **state) {
    (void)state;
    for (const language *top = languages; top->name; top++) {
        porter *self = NULL;
        porter_open((void **)&self);
        porter_file(self, "chief", top->extension, top->chief);
        write_pair(self);
        porter_start(self, PLENTY);
        porter_tick(self, A_WHILE);
        assert_journal(self, "+carry(apple,7) ");
        assert_trace(self, "0+brain 1+brain 2+action ");
        assert_ok(wits_agent_restart(self->agent));
        assert_journal(self, "-carry:interrupted ");
        assert_trace(self, "2-action:interrupted 1-brain:interrupted 0-brain:interrupted ");
        porter_close((void **)&self);
    }
}

// As "code@line:column ", for where `name` first stands in `source`.
static void locate(char *out, size_t size, const char *code, const char *source, const char *name) {
    const char *found = strstr(source, name);
    const char *line_start = source;
    int line = 1;
    for (const char *at = source; at < found; at++) {
        line_start = *at == '\n' ? at + 1 : line_start;
        line += *at == '\n';
    }
    snprintf(out, size, "%s@%d:%d ", code, line, (int)(found - line_start) + 1);
}

static void a_circle_of_calls_is_an_error_at_the_call_that_closes_it(void **state) {
    porter *self = *state;
    porter_file(self, "chief", outer->extension, outer->chief);
    porter_file(self, "deputy", inner->extension, inner->rebel);
    char closing[64];
    char opening[64];
    char wanted[128];
    locate(closing, sizeof closing, "call-cycle", inner->rebel, "chief");
    locate(opening, sizeof opening, "callee-not-loaded", outer->chief, "deputy");
    snprintf(wanted, sizeof wanted, "%s%s", closing, opening);
    wits_brain *brain = NULL;
    assert_int_equal(porter_load(self, &brain), WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes, wanted);

    // It is found without a vocabulary too, as by `wits check`.
    wits_vocabulary_release(self->vocabulary);
    self->vocabulary = NULL;
    test_host_clear_log(&self->host);
    assert_int_equal(porter_load(self, &brain), WITS_ERROR_INPUT);
    snprintf(wanted, sizeof wanted, "%s -> %s -> %s", self->paths[0], self->paths[1],
             self->paths[0]);
    assert_contains(self->host.log, wanted);
}

static wits_status load_and_release(void *context) {
    wits_brain *brain = NULL;
    wits_status status = porter_load(context, &brain);
    wits_brain_release(brain);
    return status;
}

static void loading_survives_any_allocation_failing(void **state) {
    porter *self = *state;
    write_pair(self);
    test_each_allocation_failing(&self->host, load_and_release, self);
}

#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, porter_open, porter_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(the_arguments_arrive_and_the_caller_goes_on_when_the_callee_finishes),
        PAIR_TEST(a_callee_that_fails_fails_its_call),
        PAIR_TEST(a_callee_with_nothing_to_do_does_not_stall_its_caller),
        PAIR_TEST(an_interruption_stops_the_inner_action_once_and_the_next_call_is_new),
        PAIR_TEST(events_and_mail_reach_the_callee),
        PAIR_TEST(both_live_on_one_budget_however_small),
        PAIR_TEST(copies_and_saves_are_exact_at_every_tick),
        cmocka_unit_test(a_third_brain_of_any_engine_can_stand_above_them),
        PAIR_TEST(a_circle_of_calls_is_an_error_at_the_call_that_closes_it),
        PAIR_TEST(loading_survives_any_allocation_failing),
    };
    int failures = 0;
    for (outer = languages; outer->name; outer++) {
        for (inner = languages; inner->name; inner++) {
            print_message("%s calls %s\n", outer->name, inner->name);
            failures += cmocka_run_group_tests(tests, NULL, NULL);
        }
    }
    return failures != 0;
}
