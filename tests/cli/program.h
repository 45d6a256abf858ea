// Runs the built program as a user does: from a shell, in an empty folder.
#ifndef TEST_PROGRAM_H
#define TEST_PROGRAM_H

#include "support/support.h"

#include <jansson.h>
#include <sys/types.h>

// What the last command wrote.
extern char out[1 << 18];
extern char err[1 << 16];

int enter_folder(void **state);
int leave_folder(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

// Starts a shell command with `wits` on the path, and these as its three standard streams.
pid_t start_shell(const char *command, int input, int output, int errors);

// Runs a shell command, and fails the test unless it ends with this status.
#define expect_status(status, command) run_shell(status, command, __FILE__, __LINE__)
void run_shell(int status, const char *command, const char *file, int line);

// `out` as JSON. It lasts until the next call.
json_t *out_json(void);

void write_file(const char *path, const char *text);

#endif
