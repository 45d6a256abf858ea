#include "program.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"

char out[1 << 18];
char err[1 << 16];

static char folder[32];
static json_t *parsed;

int enter_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "scratch-XXXXXX");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

int leave_folder(void **state) {
    (void)state;
    json_decref(parsed);
    parsed = NULL;
    return chdir("..") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

pid_t start_shell(const char *command, int input, int output, int errors) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        char path[4096];
        snprintf(path, sizeof path, "%.*s:/usr/bin:/bin",
                 (int)(wt_path_name(WITS_PROGRAM) - WITS_PROGRAM), WITS_PROGRAM);
        // A sanitizer's usual status, 1, would pass for an error that was expected.
        setenv("ASAN_OPTIONS", "exitcode=99", 1);
        setenv("UBSAN_OPTIONS", "exitcode=99", 1);
        setenv("PATH", path, 1);
        setenv("TERM", "xterm-256color", 1);
        setenv("LC_ALL", "C", 1);
        unsetenv("NO_COLOR");
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return child;
}

static void read_and_close(FILE *file, char *text, size_t capacity) {
    rewind(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
}

void run_shell(int status, const char *command, const char *file, int line) {
    FILE *input = tmpfile();
    FILE *output = tmpfile();
    FILE *errors = tmpfile();
    assert_true(input && output && errors);
    int ending = 0;
    waitpid(start_shell(command, fileno(input), fileno(output), fileno(errors)), &ending, 0);
    fclose(input);
    read_and_close(output, out, sizeof out);
    read_and_close(errors, err, sizeof err);
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        print_error("%s\nended with %d, not %d:\n%s", command, WEXITSTATUS(ending), status, err);
        _fail(file, line);
    }
}

json_t *out_json(void) {
    json_decref(parsed);
    parsed = json_loads(out, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(parsed);
    return parsed;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
