// The program on a pseudo-terminal: colour, keys, and leaving the terminal as it was found.
#include "program.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define SCREEN_GIVEN_BACK "\033[?25h\033[?1049l"

static int user_end;
static int program_end;
static pid_t child;
static char seen[1 << 20];
static size_t seen_size;

static void start(const char *command) {
    user_end = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(user_end >= 0 && grantpt(user_end) == 0 && unlockpt(user_end) == 0);
    program_end = open(ptsname(user_end), O_RDWR | O_NOCTTY);
    assert_true(program_end >= 0);
    child = start_shell(command, program_end, program_end, program_end);
    seen[seen_size = 0] = '\0';
}

static void await(const char *text) {
    while (!strstr(seen, text)) {
        struct pollfd screen = {.fd = user_end, .events = POLLIN};
        ssize_t size = poll(&screen, 1, 60000) == 1
                           ? read(user_end, seen + seen_size, sizeof seen - 1 - seen_size)
                           : 0;
        if (size <= 0) {
            kill(child, SIGKILL);
            fail_msg("the terminal never showed '%s'", text);
        }
        seen_size += (size_t)size;
        seen[seen_size] = '\0';
    }
}

static void press(const char *keys) {
    assert_int_equal(write(user_end, keys, strlen(keys)), strlen(keys));
}

static bool echoes(void) {
    struct termios mode;
    assert_int_equal(tcgetattr(program_end, &mode), 0);
    return (mode.c_lflag & ECHO) && (mode.c_lflag & ICANON);
}

// Returns what waitpid says.
static int finish(void) {
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(echoes());
    close(user_end);
    close(program_end);
    return ending;
}

static void colour_is_for_terminals_that_want_it(void **state) {
    (void)state;
    start("exec wits check absent.lap");
    await("failed");
    assert_contains(seen, "\033[1;31mabsent.lap: error");
    finish();
    start("NO_COLOR=1 exec wits check absent.lap");
    await("failed");
    assert_null(strchr(seen, '\033'));
    finish();
}

static void keys_pause_seek_and_quit(void **state) {
    (void)state;
    expect_status(0, "wits match deathmatch default easy --minutes 2 --frags 0 --record r");
    start("exec wits view r --speed 0.25");
    await("0.25x");
    assert_false(echoes());
    press(" ");
    await("paused,");
    // Forward a minute twice, which is the end.
    press("\033[A\033[A");
    await("limit)");
    press("q");
    await(SCREEN_GIVEN_BACK);
    await("hash");
    assert_int_equal(finish(), 0);
}

static void leaving_a_live_match_plays_the_rest_unseen(void **state) {
    (void)state;
    expect_status(0, "wits match deathmatch default easy --minutes 2 | tail -n 1 | tr -d '\\n'");
    start("exec wits match deathmatch default easy --minutes 2 --watch");
    await("pause");
    press("\033[D\033[Cq");
    await(out);
    assert_int_equal(finish(), 0);
}

static void a_live_match_ends_by_itself_and_then_shows_its_faults(void **state) {
    (void)state;
    write_file(
        "spin.lap",
        "((C stuck (elements ((e (trigger ((fail))) Jump)))) (DC life (drives ((d stuck)))))");
    start("exec wits match deathmatch spin.lap easy --dialect pogamut --minutes 0.1 --speed 64");
    await("hash");
    assert_contains(seen, SCREEN_GIVEN_BACK "spin.lap:1:");
    assert_int_equal(finish(), 0);
}

static void a_person_steers_the_target_and_the_replay_holds_it(void **state) {
    (void)state;
    write_file("idle.lap", "((DC life (drives ((d Wait)))))");
    expect_status(2, "wits match stealth idle.lap --play target");
    start("exec wits match stealth idle.lap --map yard --play target --minutes 0.1 --record r");
    await("paused,");
    press("\033[A");
    await("person");
    press("q");
    await("hash");
    assert_int_equal(finish(), 0);
    expect_status(0, "wits view r --at 5 --json");
    json_t *target = json_array_get(json_object_get(out_json(), "bodies"), 1);
    assert_true(json_number_value(json_array_get(json_object_get(target, "place"), 1)) == 2.5);
}

static void an_interrupt_restores_the_terminal_and_spares_the_old_replay(void **state) {
    (void)state;
    expect_status(0, "wits match deathmatch hard easy --minutes 0.1 --record r && cp r copy");
    start("exec wits match deathmatch default easy --watch --record r");
    await("pause");
    press("\033[C\033[C\033[C ");
    await("paused,");
    assert_int_equal(kill(child, SIGINT), 0);
    await(SCREEN_GIVEN_BACK);
    int ending = finish();
    assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGINT);
    expect_status(0, "cmp r copy && wits view r.partial");
    assert_contains(err, "holds the first 10.0 seconds");
}

static void a_watched_match_follows_a_called_file_and_records_the_edit(void **state) {
    (void)state;
    write_file("bot.lap", "((DC life (drives ((call part)))))");
    write_file("part.lap", "((DC part (drives ((roam RunRandomly)))))");
    start("exec wits match deathmatch bot.lap easy --minutes 10 --frags 0 --watch --speed 0.0625 "
          "--record r.replay --no-thoughts");
    await("q result");
    write_file("part.lap", "((DC part (drives ((hop Jmp)))))");
    await("the edit is broken, so the old brains play on");
    await("part.lap:1:25: unknown action 'Jmp'; did you mean 'Jump'?");
    // Nothing but the picture is written while the screen is taken.
    assert_null(strstr(seen, "[unknown-action]"));
    write_file("part.lap", "((DC part (drives ((hop Jump)))))");
    await("relo");
    press("q");
    await("hash");
    assert_null(strstr(seen, "[unknown-action]"));
    assert_int_equal(finish(), 0);
    expect_status(0, "wits match --from r.replay --feed");
    assert_contains(err, " reloaded part.lap\n");
    assert_contains(out, "no decision differs");
}

int main(void) {
    // A test that was started in the background would pass its deafness to interrupts on.
    signal(SIGINT, SIG_DFL);
    const struct CMUnitTest tests[] = {
        TEST(colour_is_for_terminals_that_want_it),
        TEST(keys_pause_seek_and_quit),
        TEST(leaving_a_live_match_plays_the_rest_unseen),
        TEST(a_live_match_ends_by_itself_and_then_shows_its_faults),
        TEST(a_watched_match_follows_a_called_file_and_records_the_edit),
        TEST(a_person_steers_the_target_and_the_replay_holds_it),
        TEST(an_interrupt_restores_the_terminal_and_spares_the_old_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
