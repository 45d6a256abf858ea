// What a tab that falls behind costs the server.
#include <stdlib.h>

#include "desk.h"

static char megabyte[(1 << 20) + 1];

static void expect_sent(uint64_t tab, const char *text) {
    wt_message *message = wt_tabs_next_to_send(studio->tabs, tab);
    assert_non_null(message);
    assert_string_equal(message->text, text);
    free(message);
}

static void expect_request(const char *text) {
    wt_message *message = wt_tabs_take_request(studio->tabs);
    assert_non_null(message);
    assert_string_equal(message->text, text);
    free(message);
}

static void only_the_newest_state_waits(void **state) {
    (void)state;
    uint64_t tab = wt_tabs_open(studio->tabs);
    wt_tabs_send_state(studio->tabs, "state 1");
    wt_tabs_send(studio->tabs, tab, "answer 1");
    wt_tabs_send_state(studio->tabs, "state 2");
    wt_tabs_send_state(studio->tabs, "state 3");
    wt_tabs_send(studio->tabs, tab, "answer 2");
    expect_sent(tab, "answer 1");
    expect_sent(tab, "state 3");
    wt_tabs_send_state(studio->tabs, "state 4");
    expect_sent(tab, "answer 2");
    expect_sent(tab, "state 4");
}

static void tabs_take_turns(void **state) {
    (void)state;
    uint64_t quiet = wt_tabs_open(studio->tabs);
    uint64_t busy = wt_tabs_open(studio->tabs);
    assert_true(wt_tabs_request(studio->tabs, busy, "a", 1));
    assert_true(wt_tabs_request(studio->tabs, busy, "b", 1));
    assert_true(wt_tabs_request(studio->tabs, quiet, "c", 1));
    expect_request("a");
    expect_request("c");
    expect_request("b");
    assert_null(wt_tabs_take_request(studio->tabs));
}

static void a_backlog_holds_requests_and_then_drops_the_tab(void **state) {
    (void)state;
    memset(megabyte, 'x', sizeof megabyte - 1);
    uint64_t tab = wt_tabs_open(studio->tabs);
    assert_true(wt_tabs_request(studio->tabs, tab, "more", 4));
    for (int i = 0; i < WT_AMPLE_BACKLOG >> 20; i++) {
        wt_tabs_send(studio->tabs, tab, megabyte);
    }
    assert_null(wt_tabs_take_request(studio->tabs));
    expect_sent(tab, megabyte);
    expect_request("more");

    for (int i = 0; i < WT_MOST_BACKLOG >> 20; i++) {
        wt_tabs_send(studio->tabs, WT_ALL_TABS, megabyte);
    }
    assert_int_equal(wt_tabs_count(studio->tabs), 0);
    assert_null(wt_tabs_next_to_send(studio->tabs, tab));
    assert_false(wt_tabs_request(studio->tabs, tab, "more", 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(only_the_newest_state_waits),
        DESK_TEST(tabs_take_turns),
        DESK_TEST(a_backlog_holds_requests_and_then_drops_the_tab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
