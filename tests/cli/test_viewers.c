// `wits match --viewer-port`, as JGOMAS's viewers meet it.
#include "program.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SERVE "exec wits match ctf easy:1 easy:2 --viewer-port 0 "
#define FINISH "COM FINISH  GAME FINISHED!! Winner Team: AXIS!\n"

static pid_t child;
static FILE *child_output;
static uint16_t port;
static char line[1 << 14];

static const char *next_line(FILE *stream) {
    return fgets(line, sizeof line, stream) ? line : "(closed)";
}

static void start(const char *command) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    child = start_shell(command, STDIN_FILENO, ends[1], ends[1]);
    close(ends[1]);
    child_output = fdopen(ends[0], "r");
    const char *address = strstr(next_line(child_output), "127.0.0.1:");
    assert_non_null(address);
    port = (uint16_t)strtol(strchr(address, ':') + 1, NULL, 10);
}

// Leaves the match's output in `out`.
static void await_result(void) {
    out[fread(out, 1, sizeof out - 1, child_output)] = '\0';
    int ending = -1;
    assert_int_equal(waitpid(child, &ending, 0), child);
    child = 0;
    assert_int_equal(ending, 0);
}

static int stop(void **state) {
    if (child) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        child = 0;
    }
    fclose(child_output);
    return leave_folder(state);
}

static void say(FILE *viewer, const char *text) {
    assert_int_equal(write(fileno(viewer), text, strlen(text)), strlen(text));
}

static FILE *connect_viewer(void) {
    int handle = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(handle >= 0);
    int small = 4096;
    setsockopt(handle, SOL_SOCKET, SO_RCVBUF, &small, sizeof small);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(handle, (struct sockaddr *)&address, sizeof address), 0);
    FILE *viewer = fdopen(handle, "r");
    assert_contains(next_line(viewer), "JGOMAS Render Engine Server v. 0.1.0, ");
    assert_string_equal(next_line(viewer), "\n");
    return viewer;
}

static FILE *watch(void) {
    FILE *viewer = connect_viewer();
    say(viewer, "REA");
    say(viewer, "DY\r\n");
    assert_string_equal(next_line(viewer), "COM Server: Connection Accepted\n");
    assert_string_equal(next_line(viewer), "MAP NAME: outpost \n");
    return viewer;
}

static uint32_t skip_frames(FILE *viewer) {
    uint32_t count = 0;
    for (; strncmp(next_line(viewer), "AGL 3 allied_soldier1 1 100 ", 28) == 0; count++) {
        assert_string_equal(strstr(line, " 1 1003 "), " 1 1003 (212.0, 0.0, 108.0) \n");
    }
    return count;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void a_viewer_sees_the_match_in_real_time(void **state) {
    (void)state;
    double began = seconds_now();
    start(SERVE "--minutes 0.04");
    FILE *viewer = watch();
    assert_in_range(skip_frames(viewer), 2, 19);
    assert_string_equal(line, FINISH);
    assert_string_equal(next_line(viewer), "(closed)");
    assert_true(seconds_now() - began >= 2.4);
    fclose(viewer);
    await_result();
}

static void requests_are_answered_and_the_port_is_not_shared(void **state) {
    (void)state;
    // A viewer loads the map by its bare name.
    expect_status(0, "mkdir maps && wits list --show ctf/maps/outpost.map > maps/outpost.map");
    start(SERVE "--minutes 1 --map maps/outpost.map");
    FILE *viewer = watch();
    for (int i = 0; i < 100; i++) {
        say(viewer, "a long line that means nothing ");
    }
    say(viewer, "\nMAPNAME\nQUIT\n");
    skip_frames(viewer);
    assert_string_equal(line, "MAP NAME: outpost \n");
    skip_frames(viewer);
    assert_string_equal(line, "COM Server: Connection Closed\n");
    assert_string_equal(next_line(viewer), "(closed)");
    fclose(viewer);
    char command[128];
    snprintf(command, sizeof command, "wits match ctf easy easy --viewer-port %u", port);
    expect_status(1, command);
    assert_contains(err, "port-unavailable");
}

// This match makes several times more frames than the sockets can hold.
#define IDLE_MATCH "wits match ctf idle.asl:8 idle.asl:8 --minutes 2 --json"

static void viewers_that_stall_or_vanish_change_nothing(void **state) {
    (void)state;
    write_file("idle.asl", "");
    start("exec " IDLE_MATCH " --viewer-port 0 --speed 40");
    FILE *silent = connect_viewer();
    FILE *stalled = watch();
    fclose(watch());
    await_result();
    json_t *served = json_incref(out_json());
    expect_status(0, IDLE_MATCH);
    assert_true(json_equal(served, out_json()));
    json_decref(served);
    assert_string_equal(next_line(silent), FINISH);
    uint32_t frames = 0;
    while (strncmp(next_line(stalled), "AGL 16 ", 7) == 0) {
        frames++;
    }
    assert_in_range(frames, 1, 2 * 60 * 8 / 2);
    fclose(silent);
    fclose(stalled);
}

#define SERVED(name) cmocka_unit_test_setup_teardown(name, enter_folder, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVED(a_viewer_sees_the_match_in_real_time),
        SERVED(requests_are_answered_and_the_port_is_not_shared),
        SERVED(viewers_that_stall_or_vanish_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
