// Runs AgentSpeak programs through the public API, on simulated time.
#ifndef TEST_BDI_AGENTS_H
#define TEST_BDI_AGENTS_H

#include <wits/wits.h>

#include "support/support.h"

// It is large, and must stay where it was opened. Warnings and faults are in `host.codes`, and in
// full in `host.log`.
typedef struct test_agents {
    test_host host;
    wits_vocabulary *vocabulary; // Empty at first.
    wits_crowd *crowd;
    wits_brain_def brain_def; // Change these two before adding agents.
    wits_agent_def agent_def;
    uint32_t tick_limit; // A run that takes more ticks fails the test.
    bool show_names;     // Starts each line with "[name] ".
    wits_time now;
    wits_time stop_at; // WITS_NEVER until an agent asks to stop.
    int32_t stop_status;
    uint64_t work;
    char printed[16384]; // Each line ends in a newline. Any level but info comes as "warning: ".
} test_agents;

void agents_open(test_agents *agents);
// Fails the test if memory leaked.
void agents_close(test_agents *agents);

// Lists a test whose `*state` is an open test_agents.
#define test_with_agents(test) cmocka_unit_test_setup_teardown(test, agents_setup, agents_teardown)
int agents_setup(void **state);
int agents_teardown(void **state);

// The program is loaded as NAME.asl. Files that it includes or starts agents from can be supplied
// with test_host_file. The first fails the test if it cannot.
wits_agent agents_add(test_agents *agents, const char *name, const char *program);
wits_status agents_try_add(test_agents *agents, const char *name, const char *program,
                           wits_agent *agent);

// Ticks once and moves the clock, a microsecond for each unit of work. Returns whether there is
// more to do.
bool agents_tick(test_agents *agents);
// Ticks until all are idle or stopped, and returns `printed`.
const char *agents_run(test_agents *agents);

// These run a program as the only agent, "a".
typedef struct agents_expectation {
    const char *dialect;
    const char *printed;
    const char *logged; // A part of the log, or NULL if it must be empty.
} agents_expectation;

void agents_check(const char *program, agents_expectation expected, const char *file, int line);

#define assert_prints(program, lines)                                                              \
    agents_check(program, (agents_expectation){NULL, lines, NULL}, __FILE__, __LINE__)
#define assert_jason1_prints(program, lines)                                                       \
    agents_check(program, (agents_expectation){"jason1", lines, NULL}, __FILE__, __LINE__)
#define assert_logs(program, lines, part)                                                          \
    agents_check(program, (agents_expectation){NULL, lines, part}, __FILE__, __LINE__)

// The same for a program that only runs these steps.
#define AGENTS_MAIN(steps) "!main. +!main <- " steps "."
#define assert_steps_print(steps, lines) assert_prints(AGENTS_MAIN(steps), lines)
#define assert_steps_fail(steps, part) assert_logs(AGENTS_MAIN(steps), "", part)
// Every value of R for which a formula holds, as a list.
#define assert_answers(formula, list)                                                              \
    assert_steps_print(".findall(R, " formula ", All); .print(All)", list "\n")

#endif
