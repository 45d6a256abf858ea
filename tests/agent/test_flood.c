// Who faults when a receiver keeps what it is told.
#include "agent/troupe.h"

enum {
    CAP = 1 << 18,
    MOST_TICKS = 3000
};

// Each message is new, so that the receiver has to keep it.
static void send_some(const wits_call *call, int count) {
    for (int i = 0; i < count; i++) {
        wits_agent_send(call->agent, "bob", NULL,
                        VALUE("n(%u,%d,%d)", (unsigned)call->agent.index, (int)call->now, i));
    }
}

static void shout(const wits_call *call) {
    send_some(call, 40);
}

static void chat(const wits_call *call) {
    send_some(call, 1);
}

static void keep_mail(const wits_call *call) {
    wits_message message;
    for (uint32_t i = 0; wits_agent_message(call->agent, i, &message); i++) {
        wits_agent_assert(call->agent, message.content, WITS_SOURCE_MAIL);
    }
}

static wits_agent cast_with(const char *name, void (*on_run)(const wits_call *call)) {
    wits_agent_def def = role(name);
    def.memory_cap = CAP;
    wits_agent agent = cast_as(def);
    part_of(agent)->on_run = on_run;
    return agent;
}

// Returns the time of the tick in which it faults.
static wits_time tick_until_fault(wits_agent agent, wits_time now) {
    for (; now < MOST_TICKS; now++) {
        tick(now);
        if (wits_agent_fault(agent)) {
            break;
        }
    }
    return now;
}

static void the_flooder_faults_and_neither_its_victim_nor_a_bystander(void **state) {
    (void)state;
    wits_agent bob = cast_with("bob", keep_mail);
    wits_agent ann = cast_with("ann", shout);
    wits_agent cy = cast_with("cy", chat);
    wits_time now = tick_until_fault(ann, 0);
    assert_string_equal(wits_agent_fault(ann),
                        "main:1:6: in the word 'main', it sends more mail than "
                        "the receiver 'bob' can hold");
    assert_in_range(wits_agent_memory(bob), CAP / 2, CAP * 5 / 8);
    for (int i = 1; i <= 20; i++) {
        tick(now + i);
    }
    assert_null(wits_agent_fault(bob));
    assert_null(wits_agent_fault(cy));
}

static void two_flooders_do_not_hide_each_other(void **state) {
    (void)state;
    wits_agent bob = cast_with("bob", keep_mail);
    wits_agent ann = cast_with("ann", shout);
    wits_agent cy = cast_with("cy", shout);
    assert_int_equal(tick_until_fault(bob, MOST_TICKS - 200), MOST_TICKS);
    assert_non_null(wits_agent_fault(ann));
    assert_non_null(wits_agent_fault(cy));
}

static void mail_that_is_forgotten_is_no_flood_however_full_the_receiver(void **state) {
    (void)state;
    wits_agent bob = cast_with("bob", NULL);
    for (int i = 0; wits_agent_memory(bob) < CAP * 3 / 4; i++) {
        assert_ok(wits_agent_assert(bob, VALUE("own(%d)", i), WITS_SOURCE_SELF));
    }
    assert_int_equal(tick_until_fault(cast_with("ann", shout), MOST_TICKS - 500), MOST_TICKS);
    assert_string_equal(troupe.host.codes, "");
}

// The receiver starts over half full, so the moment of the fault depends on the tally alone.
static void a_restored_crowd_faults_the_flooder_in_the_same_tick(void **state) {
    (void)state;
    static char save[1 << 20];
    wits_agent bob = cast_with("bob", keep_mail);
    for (int i = 0; wits_agent_memory(bob) < CAP / 2; i++) {
        assert_ok(wits_agent_assert(bob, VALUE("own(%d)", i), WITS_SOURCE_SELF));
    }
    wits_agent ann = cast_with("ann", chat);
    for (wits_time now = 0; now < 30; now++) {
        tick(now);
    }
    wits_restore_def def = wits_restore_defaults();
    def.bytes = save;
    assert_ok(wits_crowd_save(troupe.crowd, save, sizeof save, &def.byte_count));
    wits_time first = tick_until_fault(ann, 30);
    assert_in_range(first, 31, MOST_TICKS - 1);
    assert_ok(wits_crowd_restore(troupe.crowd, &def));
    assert_null(wits_agent_fault(ann));
    assert_int_equal(tick_until_fault(ann, 30), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(the_flooder_faults_and_neither_its_victim_nor_a_bystander),
        test_with_troupe(two_flooders_do_not_hide_each_other),
        test_with_troupe(mail_that_is_forgotten_is_no_flood_however_full_the_receiver),
        test_with_troupe(a_restored_crowd_faults_the_flooder_in_the_same_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
