// Events, timers, mail and the directory.
#include "agent/troupe.h"

static void timers_fire_in_order_of_time_and_then_of_posting(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    assert_ok(wits_agent_post(ann, VALUE("late"), 30));
    assert_ok(wits_agent_post(ann, VALUE("b"), 20));
    assert_ok(wits_agent_post(ann, VALUE("c"), 20));
    assert_ok(wits_agent_post(ann, VALUE("a"), 10));
    assert_ok(wits_agent_post(ann, VALUE("now"), 0));
    tick(9);
    assert_journal(ann, "main:!now ");
    tick(29);
    assert_journal(ann, "main:!a main:!b main:!c ");
    tick(30);
    tick(31);
    assert_journal(ann, "main:!late ");
}

static void cancelling_drops_equal_events_and_no_mail(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    assert_ok(wits_agent_send(ann, "ann", NULL, VALUE("x(1)")));
    assert_ok(wits_agent_post(ann, VALUE("x(1)"), 5));
    assert_ok(wits_agent_post(ann, VALUE("x(1)"), 0));
    assert_ok(wits_agent_cancel(ann, VALUE("x(1)")));
    assert_int_equal(wits_agent_cancel(ann, VALUE("x(1)")), WITS_ERROR_NOT_FOUND);
    assert_ok(wits_agent_post(ann, VALUE("x(2)"), 0));
    tick(10);
    assert_journal(ann, "main:@x(1) main:!x(2) ");
}

static void write_to_all_and_to_bob(const wits_call *call) {
    assert_ok(wits_agent_send(call->agent, NULL, NULL, VALUE("hello")));
    assert_ok(wits_agent_send(call->agent, "bob", "achieve", VALUE("go(#4)")));
    assert_int_equal(wits_agent_send(call->agent, "eve", NULL, wits_nil()), WITS_ERROR_NOT_FOUND);
}

static void read_as_bob(const wits_call *call) {
    static const char *const wanted[][3] = {
        {"hello", "ann", "tell"}, {"go(#4)", "ann", "achieve"}, {"7", "nil", "nil"}};
    wits_message message;
    for (uint32_t i = 0; i < WT_COUNT(wanted); i++) {
        assert_true(wits_agent_message(call->agent, i, &message));
        assert_shows(message.content, wanted[i][0]);
        assert_shows(message.sender, wanted[i][1]);
        assert_shows(message.verb, wanted[i][2]);
    }
    assert_false(wits_agent_message(call->agent, WT_COUNT(wanted), &message));
}

static void mail_arrives_in_the_next_tick_and_a_broadcast_skips_its_sender(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    wits_agent bob = cast("bob");
    wits_agent nameless = cast(NULL);
    tick_with(ann, write_to_all_and_to_bob);
    assert_journal(bob, "");
    assert_ok(wits_agent_post(bob, wits_number(7), 0));
    tick_with(bob, read_as_bob);
    assert_journal(ann, "");
    assert_journal(nameless, "main:@hello ");
    assert_int_equal(wits_agent_memory(bob), wits_agent_memory(ann));
}

static void flood_bob(const wits_call *call) {
    for (int i = 0; i < 100; i++) {
        assert_ok(wits_agent_send(call->agent, "bob", NULL, wits_number(i)));
    }
}

static void a_flood_of_mail_faults_the_sender(void **state) {
    (void)state;
    wits_agent_def def = role("bob");
    def.memory_cap = 2000;
    wits_agent bob = cast_as(def);
    wits_agent ann = cast("ann");
    const wits_tick_report *report = tick_with(ann, flood_bob);
    assert_int_equal(report->ended_count, 1);
    assert_int_equal(report->ended[0].index, ann.index);
    assert_string_equal(troupe.host.codes, "mail-flood@1:6 ");
    assert_int_equal(part_of(ann)->reason, WITS_STOP_INTERRUPTED);
    assert_null(wits_agent_fault(bob));

    assert_ok(wits_agent_restart(ann));
    part_of(ann)->on_run = flood_bob;
    assert_int_equal(wits_agent_tick(ann, 1), WITS_TICK_FAULTED);
}

static const char *providers(wits_agent agent, const char *service) {
    static char text[64];
    const char *names[4];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    for (uint32_t i = 0, count = wits_agent_providers(agent, service, names, 4); i < count; i++) {
        wt_buffer_printf(&out, "%s ", names[i]);
    }
    return wt_buffer_text(&out);
}

static void become_a_medic(const wits_call *call) {
    const char *names[2];
    assert_ok(wits_agent_offer(call->agent, "medic"));
    assert_int_equal(wits_agent_providers(call->agent, "medic", names, 2), 2);
    assert_string_equal(names[0], "cy");
    assert_ptr_equal(names[1], wits_agent_name(call->agent));
}

static void the_directory_lists_providers_until_they_withdraw_or_go(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    wits_agent bob = cast("bob");
    wits_agent cy = cast("cy");
    assert_int_equal(wits_agent_offer(cast(NULL), "medic"), WITS_ERROR_ARGUMENT);
    assert_ok(wits_agent_offer(cy, "medic"));
    assert_ok(wits_agent_offer(cy, "scout"));
    part_of(bob)->on_run = become_a_medic;
    tick_with(ann, become_a_medic);
    assert_string_equal(providers(cy, "medic"), "cy ann bob ");
    assert_int_equal(wits_agent_providers(cy, "medic", NULL, 0), 3);
    assert_string_equal(facts_of(cy, "_"), "");

    assert_ok(wits_agent_withdraw(ann, "medic"));
    assert_int_equal(wits_agent_withdraw(ann, "medic"), WITS_ERROR_NOT_FOUND);
    assert_ok(wits_agent_destroy(cy));
    assert_string_equal(providers(ann, "medic"), "bob ");
    assert_string_equal(providers(ann, "scout"), "");
}

static void read_the_referee(const wits_call *call) {
    wits_message message;
    assert_true(wits_agent_message(call->agent, 0, &message));
    assert_shows(message.sender, "referee");
    assert_shows(message.verb, "tell");
    wits_call_warn(call, "late", "it is late");
}

static void the_host_sends_mail_under_any_name(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    wits_message message = {VALUE("go(1)"), wits_atom("referee"), wits_atom("tell")};
    assert_ok(wits_agent_deliver(ann, &message));
    tick_with(ann, read_the_referee);
    assert_contains(part_of(ann)->journal, "main:@go(1) ");
    assert_contains(troupe.host.codes, "late@1:");
    assert_null(wits_agent_fault(ann));
}

static bool shield_bob(void *context, wits_agent from, wits_agent to) {
    (void)context;
    assert_string_equal(wits_agent_name(from), "ann");
    return strcmp(wits_agent_name(to), "bob") != 0;
}

static void the_host_may_stop_mail_and_kills(void **state) {
    (void)state;
    wits_crowd_def def = wits_crowd_defaults();
    def.services.permit = shield_bob;
    use_crowd(def);
    wits_agent ann = cast("ann");
    wits_agent bob = cast("bob");
    wits_agent eve = cast("eve");
    assert_ok(wits_agent_send(ann, NULL, NULL, VALUE("hello")));
    tick(1);
    assert_journal(bob, "");
    assert_journal(eve, "main:@hello ");
    assert_ok(wits_agent_kill(ann, "bob"));
    assert_ok(wits_agent_kill(ann, "eve"));
    assert_true(wits_agent_exists(bob));
    assert_false(wits_agent_exists(eve));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(timers_fire_in_order_of_time_and_then_of_posting),
        test_with_troupe(cancelling_drops_equal_events_and_no_mail),
        test_with_troupe(mail_arrives_in_the_next_tick_and_a_broadcast_skips_its_sender),
        test_with_troupe(a_flood_of_mail_faults_the_sender),
        test_with_troupe(the_directory_lists_providers_until_they_withdraw_or_go),
        test_with_troupe(the_host_sends_mail_under_any_name),
        test_with_troupe(the_host_may_stop_mail_and_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
