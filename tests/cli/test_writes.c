// A full disk, a kill or Ctrl+C during any write loses nothing that was there before.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "program.h"

#define MATCH "wits match deathmatch default easy --minutes 0.05 "
#define SURVEY "find . -type f -exec cksum {} + | sort && find . | sort"

static void lay_out(void) {
    write_file("saver.asl", "!go. +!go <- .save_agent(\"saved.asl\"). -!go[error_msg(M)] <- "
                            ".print(M); .stopMAS(0, 1).");
    write_file("late.puml", "@startuml\nstate t <<threshold>>\n[*] --> t\n[*] --> a\n"
                            "a --> t : <<inhibit>>\na : <<sr>>\n@enduml\n");
    write_file("script", "sense health 1\naction nothing FINISHED\ntick 2\n");
    write_file("bot.lap", "((DC life (drives ((idle (trigger ((health))) nothing)))))");
    expect_status(0, MATCH "--record replay && wits run bot.lap --script script --record trace && "
                           "echo old > saved.asl");
}

// A limit on the size of files stands in for a full disk. It spares what goes through a pipe.
static void expect_nothing_lost(const char *command) {
    static char before[sizeof out];
    char limited[512];
    expect_status(0, SURVEY);
    memcpy(before, out, sizeof before);
    snprintf(limited, sizeof limited, "(ulimit -f 0; %s; echo status $?) 2>&1 | cat", command);
    expect_status(0, limited);
    assert_contains(out, "cannot write");
    assert_contains(out, "status 1\n");
    expect_status(0, SURVEY);
    assert_string_equal(out, before);
}

static void a_full_disk_changes_nothing(void **state) {
    (void)state;
    lay_out();
    expect_status(0, "wits match ctf default easy --minutes 0.01 --statistics statistics");
    expect_nothing_lost(MATCH "--record replay --seed 2");
    expect_nothing_lost("wits run bot.lap --script script --record trace");
    expect_nothing_lost("wits run saver.asl");
    expect_nothing_lost("wits match ctf default easy --minutes 0.01 --statistics statistics");
    expect_nothing_lost("wits new host deep/game");
    expect_nothing_lost("wits new sense distance");
    expect_nothing_lost("wits check late.puml --insert-relays");
    expect_nothing_lost("wits why trace --save-test did.test");
}

static void results_that_cannot_be_printed_are_a_failure(void **state) {
    (void)state;
    static const char *const commands[] = {"wits --version",
                                           "wits list --json",
                                           "wits graph bot.lap",
                                           "wits run bot.lap --script script",
                                           "wits run talker.asl",
                                           "wits why trace",
                                           "wits view replay",
                                           "wits test guard --format junit",
                                           "wits match workers default --minutes 0.05 --json"};
    lay_out();
    write_file("talker.asl", "!go. +!go <- .print(more); !!go.");
    expect_status(0, "wits new posh guard");
    for (size_t i = 0; i < WT_COUNT(commands); i++) {
        char closed[256];
        snprintf(closed, sizeof closed, "%s >&-", commands[i]);
        expect_status(1, closed);
        assert_contains(err, "[output-failed]");
    }
}

static void nothing_that_is_printed_gets_into_a_file(void **state) {
    (void)state;
    expect_status(0, "wits match workers default --minutes 0.1 --input 'at 1 close shop' --feed "
                     "--record a && wits match workers default --minutes 0.1 --input 'at 1 close "
                     "shop' --feed --record b 2>&- && cmp a b");
}

static void await_file(const char *path) {
    for (int waited = 0; access(path, F_OK) != 0; waited++) {
        assert_true(waited < 30000);
        usleep(1000);
    }
}

static void end_with(pid_t child, int signal_number) {
    int ending = 0;
    assert_int_equal(kill(child, signal_number), 0);
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == signal_number);
}

// The agent does little but save, so most signals come in the middle of a write.
static void a_signal_at_any_moment_leaves_a_whole_file(void **state) {
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    write_file("saver.asl", "!go. +!go <- .save_agent(\"saved.asl\"); !!go.");
    expect_status(4, "wits run saver.asl --ticks 1");
    expect_status(0, "mv saved.asl whole");
    wt_random random = wt_random_make(14, 0);
    for (uint32_t i = 0; i < 16; i++) {
        int signal_number = signals[i % WT_COUNT(signals)];
        pid_t child = start_shell("exec wits run saver.asl", 0, 1, 2);
        await_file("saved.asl");
        usleep(wt_random_below(&random, 5000));
        end_with(child, signal_number);
        expect_status(0, signal_number == SIGKILL ? "rm -f saved.asl.partial" : "true");
        expect_status(0, "cmp saved.asl whole && rm saved.asl && ls");
        assert_string_equal(out, "saver.asl\nwhole\n");
    }
}

static void an_interrupted_recording_is_spared_and_pointed_out(void **state) {
    (void)state;
    expect_status(0, MATCH "--record r && cp r copy");
    pid_t child = start_shell("exec wits match deathmatch hard hard --minutes 1000 --frags 0 "
                              "--record r 2> said",
                              0, 1, 2);
    expect_status(0, "timeout 60 sh -c 'until wits view r.partial; do sleep 0.02; done'");
    end_with(child, SIGINT);
    expect_status(0, "cmp r copy && wits view r.partial >&2 && cat said");
    assert_string_equal(out, "\nwits: interrupted; the recording so far is in r.partial\n");
    expect_status(0, "wits view r");
    assert_contains(err, "a recording that was not finished is in 'r.partial'");
}

int main(void) {
    // A job in the background, or under nohup, would pass these on as ignored.
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    const struct CMUnitTest tests[] = {
        TEST(a_full_disk_changes_nothing),
        TEST(results_that_cannot_be_printed_are_a_failure),
        TEST(nothing_that_is_printed_gets_into_a_file),
        TEST(a_signal_at_any_moment_leaves_a_whole_file),
        TEST(an_interrupted_recording_is_spared_and_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
