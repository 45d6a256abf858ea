// The studio as a browser meets it, and as a stranger's page would.
#include <arpa/inet.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "client.h"
#include "server/listener.h"
#include "server/page.h"
#include "toolkit/system.h"

static wt_listener *listener;
static server ours;

static void serve(void) {
    wt_studio_serve(studio, wt_system_seconds());
}

static int start_listening(void **state) {
    if (open_desk(state) || wt_listener_open(studio->tabs, 0, (wits_log){0}, &listener)) {
        return -1;
    }
    ours = server_at(wt_listener_address(listener), serve);
    return 0;
}

static int stop_listening(void **state) {
    wt_listener_close(listener);
    return close_desk(state);
}

static const char *fetch(const char *verb, const char *token, const char *path, const char *host) {
    return read_response(&ours, send_head(&ours, "%s /%s/%s HTTP/1.1\r\nHost: %s:%u\r\n", verb,
                                          token, path, host, ours.port));
}

static void it_listens_on_loopback_alone(void **state) {
    (void)state;
    int listening = 0;
    for (int socket = 3; socket < 64; socket++) {
        struct sockaddr_in address = {0};
        socklen_t size = sizeof address;
        if (getsockname(socket, (struct sockaddr *)&address, &size) == 0 &&
            ntohs(address.sin_port) == ours.port) {
            assert_int_equal(address.sin_family, AF_INET);
            assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
            listening++;
        }
    }
    assert_int_equal(listening, 1);
}

static void the_page_comes_with_a_policy(void **state) {
    (void)state;
    const char *response = fetch("GET", ours.token, "", "localhost");
    assert_contains(response, wt_page_find("index.html") ? "HTTP/1.1 200" : "needs Node");
    assert_contains(response, "Content-Security-Policy: default-src 'none'; script-src 'self' ");
    assert_contains(response, "frame-ancestors 'none'");
    assert_contains(response, "Referrer-Policy: no-referrer");
    assert_null(strstr(response, "Access-Control"));
}

static void each_run_needs_its_own_token(void **state) {
    (void)state;
    server near_miss = ours;
    near_miss.token[31] ^= 1;
    assert_contains(fetch("GET", near_miss.token, "", "127.0.0.1"), "HTTP/1.1 403");
    assert_contains(fetch("GET", "", "", "127.0.0.1"), "HTTP/1.1 403");
    assert_contains(fetch("GET", "studio.js", "", "127.0.0.1"), "HTTP/1.1 403");
    assert_int_equal(open_tab(&near_miss, ""), -1);

    wt_tabs *tabs = wt_tabs_create();
    wt_listener *second = NULL;
    assert_ok(wt_listener_open(tabs, 0, (wits_log){0}, &second));
    server other = server_at(wt_listener_address(second), serve);
    assert_int_equal(strspn(other.token, "0123456789abcdef"), 32);
    assert_contains(fetch("GET", other.token, "", "127.0.0.1"), "HTTP/1.1 403");
    wt_listener_close(second);
    wt_tabs_destroy(tabs);
}

static void host_and_origin_must_be_its_own(void **state) {
    (void)state;
    assert_contains(fetch("GET", ours.token, "", "stranger.test"), "HTTP/1.1 403");
    assert_contains(fetch("GET", ours.token, "", "127.0.0.1.test"), "HTTP/1.1 403");
    assert_contains(read_response(&ours, send_head(&ours, "GET /%s/ HTTP/1.0\r\n", ours.token)),
                    " 403 ");
    assert_int_equal(open_tab(&ours, "Origin: http://stranger.test\r\n"), -1);
    assert_int_equal(open_tab(&ours, "Origin: null\r\n"), -1);
    char origin[64];
    snprintf(origin, sizeof origin, "Origin: http://127.0.0.1:%u\r\n", ours.port + 1);
    assert_int_equal(open_tab(&ours, origin), -1);
    snprintf(origin, sizeof origin, "Origin: http://127.0.0.1:%u\r\n", ours.port);
    int tab = open_tab(&ours, origin);
    assert_string_equal(text_at(call(&ours, tab, "hello", "{}"), "mode"), "studio");
    close(tab);
}

static void no_file_is_served_listed_or_run(void **state) {
    (void)state;
    write_file("run.cgi", "#!/bin/sh\ntouch ran\n");
    write_file("../outside/secret.txt", "secret");
    assert_int_equal(chmod("run.cgi", 0755), 0);
    assert_int_equal(mkdir("team", 0777), 0);
    const char *const paths[] = {
        "run.cgi", "team/",   "../outside/secret.txt", "%2e%2e/outside/secret.txt",
        "socket",  "socket/x"};
    for (size_t i = 0; i < WT_COUNT(paths); i++) {
        assert_contains(fetch("GET", ours.token, paths[i], "127.0.0.1"), "has no such page");
    }
    const char *const verbs[] = {"PUT", "POST", "DELETE", "OPTIONS", "PROPFIND"};
    for (size_t i = 0; i < WT_COUNT(verbs); i++) {
        assert_contains(fetch(verbs[i], ours.token, "run.cgi", "127.0.0.1"), "HTTP/1.1 405");
    }
    assert_int_equal(wt_system_path_kind("ran"), WT_PATH_ABSENT);
}

static json_t *answer_to(int tab, const char *bytes, size_t size) {
    send_frame(tab, TEXT_FRAME, bytes, size);
    json_t *answer = NULL;
    while (!at(answer = receive(&ours, tab), "id")) {
    }
    return answer;
}

static void malformed_requests_get_errors(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "bad-json"},
        {"{\"id\": 1", "bad-json"},
        {"{\"id\": 1, \"method\": \"\xFF\"}", "bad-json"},
        {"{\"id\": 1, \"method\": \"read\", \"params\": {\"path\": \"a\\u0000b\"}}", "bad-json"},
        {"[]", "bad-request"},
        {"{\"method\": \"hello\"}", "bad-request"},
        {"{\"id\": 1, \"method\": \"hello\", \"params\": 3}", "bad-request"},
        {"{\"id\": 1, \"method\": \"helo\"}", "unknown-method"},
    };
    int tab = open_tab(&ours, "");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_string_equal(text_at(answer_to(tab, cases[i][0], strlen(cases[i][0])), "error.code"),
                            cases[i][1]);
    }
    static char deep[100000];
    memset(deep, '[', sizeof deep);
    assert_string_equal(text_at(answer_to(tab, deep, sizeof deep), "error.code"), "bad-json");
    assert_int_equal(number_at(call(&ours, tab, "hello", "{}"), "protocol"), 1);
    close(tab);
}

static json_int_t closing_code(int tab) {
    json_t *message = NULL;
    while (!json_is_integer(message)) {
        message = receive(&ours, tab);
    }
    close(tab);
    return json_integer_value(message);
}

static void huge_or_binary_messages_close_their_tab(void **state) {
    (void)state;
    static char half[WT_LONGEST_REQUEST / 2 + 1];
    int tab = open_tab(&ours, "");
    send_frame(tab, 0x01, half, sizeof half);
    send_frame(tab, 0x80, half, sizeof half);
    assert_int_equal(closing_code(tab), 1009);

    tab = open_tab(&ours, "");
    send_frame(tab, 0x82, "{}", 2);
    assert_int_equal(closing_code(tab), 1003);

    tab = open_tab(&ours, "");
    send_frame(tab, 0x01, "{\"id\": 4, ", 10);
    send_frame(tab, 0x80, "\"method\": \"state\"}", 18);
    while (!at(receive(&ours, tab), "result.serial")) {
    }
    close(tab);
}

static void tabs_share_one_playhead(void **state) {
    (void)state;
    int tabs[WT_MOST_TABS];
    for (int i = 0; i < WT_MOST_TABS; i++) {
        tabs[i] = open_tab(&ours, "");
        assert_int_equal(number_at(await(&ours, tabs[i], "state"), "serial"), 0);
    }
    assert_int_equal(closing_code(open_tab(&ours, "")), 1013);
    assert_contains(fetch("GET", ours.token, "nothing", "127.0.0.1"), "HTTP/1.1 404");
    call(&ours, tabs[0], "start", "{'game': 'deathmatch', 'teams': ['default', 'hard']}");
    call(&ours, tabs[1], "step", "{'count': 12}");
    for (int i = 0; i < WT_MOST_TABS; i++) {
        while (json_integer_value(at(await(&ours, tabs[i], "state"), "frame.step")) != 12) {
        }
        close(tabs[i]);
    }
}

static void a_tab_that_reads_nothing_stalls_nobody(void **state) {
    (void)state;
    static char large[1 << 19];
    memset(large, 'x', sizeof large - 1);
    write_file("large.txt", large);
    static const char request[] =
        "{\"id\":1,\"method\":\"read\",\"params\":{\"path\":\"large.txt\"}}";
    int stuck = open_tab(&ours, "");
    int gone = open_tab(&ours, "");
    for (int i = 0; i < 60; i++) {
        send_frame(stuck, TEXT_FRAME, request, strlen(request));
        send_frame(gone, TEXT_FRAME, request, strlen(request));
    }
    int tab = open_tab(&ours, "");
    call(&ours, tab, "start", "{'game': 'deathmatch', 'teams': ['default', 'hard']}");
    close(gone);
    for (int i = 1; i <= 70; i++) {
        assert_int_equal(number_at(call(&ours, tab, "step", "{}"), "step"), i);
    }
    while (wt_tabs_count(studio->tabs) > 2) {
        serve();
    }
    close(tab);
    // The server must also be able to stop while that one is still stuck.
    wt_listener_close(listener);
    listener = NULL;
    close(stuck);
}

// ThreadSanitizer watches this for a socket that is closed under another thread.
static void tabs_may_go_at_any_moment(void **state) {
    (void)state;
    static const char request[] = "{\"id\":1,\"method\":\"games\"}";
    wt_random random = wt_random_make(14, 0);
    for (int round = 0; round < 12; round++) {
        int tabs[8];
        for (size_t i = 0; i < WT_COUNT(tabs); i++) {
            tabs[i] = open_tab(&ours, "");
            for (uint32_t left = wt_random_below(&random, 8); left > 0; left--) {
                send_frame(tabs[i], TEXT_FRAME, request, strlen(request));
            }
        }
        serve();
        for (size_t i = 0; i < WT_COUNT(tabs); i++) {
            struct linger abruptly = {.l_onoff = (int)wt_random_below(&random, 2)};
            setsockopt(tabs[i], SOL_SOCKET, SO_LINGER, &abruptly, sizeof abruptly);
            close(tabs[i]);
        }
        while (wt_tabs_count(studio->tabs) > 0) {
            serve();
        }
    }
    int last = open_tab(&ours, "");
    assert_int_equal(number_at(call(&ours, last, "hello", "{}"), "protocol"), 1);
    // One that is dropped and does not answer the goodbye must still give its thread back.
    wt_tabs_close(studio->tabs, WT_ALL_TABS);
    assert_contains(read_response(&ours, last), "\x88\x02\x03\xE9");
}

static void the_command_says_what_is_wrong(void **state) {
    (void)state;
    char command[64];
    snprintf(command, sizeof command, "wits studio --port %u", ours.port);
    expect_status(1, command);
    assert_contains(err, "[port-taken]");
    expect_status(1, "wits studio nowhere");
    assert_contains(err, "nowhere: error: there is no such folder");
    write_file("notes.txt", "not a replay, but long enough to be one");
    expect_status(1, "wits studio notes.txt");
    assert_contains(err, "notes.txt: ");
    expect_status(0, "mkfifo pipe; wits studio --json > pipe & head -1 pipe; kill $!; wait $!");
    assert_contains(text_at(out_json(), "address"), "http://127.0.0.1:");
}

#define NETWORK_TEST(name) cmocka_unit_test_setup_teardown(name, start_listening, stop_listening)

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(it_listens_on_loopback_alone),
        NETWORK_TEST(the_page_comes_with_a_policy),
        NETWORK_TEST(each_run_needs_its_own_token),
        NETWORK_TEST(host_and_origin_must_be_its_own),
        NETWORK_TEST(no_file_is_served_listed_or_run),
        NETWORK_TEST(malformed_requests_get_errors),
        NETWORK_TEST(huge_or_binary_messages_close_their_tab),
        NETWORK_TEST(tabs_share_one_playhead),
        NETWORK_TEST(a_tab_that_reads_nothing_stalls_nobody),
        NETWORK_TEST(tabs_may_go_at_any_moment),
        NETWORK_TEST(the_command_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
