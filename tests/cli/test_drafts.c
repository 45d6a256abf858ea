// What a draft keeps, and that it leaves nothing behind.
#include "base/file_draft.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/runtime.h"
#include "program.h"

static int write_whole(const char *path, const char *text, wt_file_draft_mode mode) {
    wt_file_draft draft;
    wt_file_draft_open(&draft, path, mode);
    wt_write_string(wt_file_draft_sink(&draft), text);
    return wt_file_draft_close(&draft, true);
}

static void expect_output(const char *command, const char *expected) {
    expect_status(0, command);
    assert_string_equal(out, expected);
}

static unsigned permissions_of(const char *path) {
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    return about.st_mode & 0777;
}

static void a_private_file_is_private_even_as_a_draft(void **state) {
    (void)state;
    write_file("a", "old");
    assert_int_equal(chmod("a", 0640), 0);
    wt_file_draft draft;
    assert_true(wt_file_draft_open(&draft, "a", WT_DRAFT_REPLACE));
    assert_true(wt_write_string(wt_file_draft_sink(&draft), "new"));
    assert_int_equal(permissions_of("a.partial"), 0640);
    expect_output("cat a a.partial", "oldnew");
    assert_int_equal(wt_file_draft_close(&draft, true), 0);
    assert_int_equal(permissions_of("a"), 0640);
    expect_output("ls && cat a", "a\nnew");
}

static void the_default_hook_writes_through_links_and_into_pipes(void **state) {
    (void)state;
    wits_runtime *runtime = NULL;
    assert_ok(wits_runtime_create(NULL, &runtime));
    expect_status(0, "mkdir d && ln -s later d/near && ln -s d/near far && ln -s loop loop && "
                     "mkfifo pipe");
    assert_ok(runtime->files.write(NULL, "far", "one", 3));
    assert_ok(runtime->files.write(NULL, "far", "two", 3));
    assert_int_equal(runtime->files.write(NULL, "loop", "", 0), WITS_ERROR_FILE);
    pid_t reader = start_shell("cat pipe > piped", 0, 1, 2);
    assert_ok(runtime->files.write(NULL, "pipe", "three", 5));
    waitpid(reader, NULL, 0);
    expect_output("test -L far && test -L d/near && test -p pipe && cat d/later piped", "twothree");
    wits_runtime_destroy(runtime);
}

static void a_fresh_file_gives_way_to_any_other(void **state) {
    (void)state;
    expect_status(0, "ln -s absent link");
    assert_int_equal(write_whole("link", "new", WT_DRAFT_FRESH), EEXIST);
    wt_file_draft draft;
    assert_true(wt_file_draft_open(&draft, "a", WT_DRAFT_FRESH));
    assert_int_equal(write_whole("a", "quicker", WT_DRAFT_FRESH), 0);
    assert_int_equal(wt_file_draft_close(&draft, true), EEXIST);
    expect_output("ls && cat a", "a\nlink\nquicker");
}

static void the_longest_name_and_a_change_of_folder_do_no_harm(void **state) {
    (void)state;
    char name[256] = {0};
    memset(name, 'n', sizeof name - 1);
    wt_file_draft draft;
    assert_true(wt_file_draft_open(&draft, name, WT_DRAFT_REPLACE));
    assert_true(wt_write_string(wt_file_draft_sink(&draft), "whole"));
    assert_true(mkdir("d", 0777) == 0 && chdir("d") == 0);
    assert_int_equal(wt_file_draft_close(&draft, true), 0);
    assert_int_equal(chdir(".."), 0);
    expect_output("rmdir d && cat *", "whole");
    assert_int_equal(access(name, F_OK), 0);
}

// Gives the errno of writing "a" in a process that is hindered.
static int write_hindered(bool (*hinder)(void)) {
    pid_t child = fork();
    if (child == 0) {
        _exit(hinder() ? write_whole("a", "longer than the limit", WT_DRAFT_REPLACE) : 255);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
}

static bool limit_size(void) {
    return signal(SIGXFSZ, SIG_IGN) != SIG_ERR &&
           setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, 8}) == 0;
}

static bool give_up_root(void) {
    return getuid() != 0 || setuid(65534) == 0;
}

static void neither_a_full_disk_nor_write_protection_is_got_round(void **state) {
    (void)state;
    write_file("a", "old");
    assert_int_equal(write_hindered(limit_size), EFBIG);
    assert_true(chmod(".", 0777) == 0 && chmod("a", 0444) == 0);
    assert_int_equal(write_hindered(give_up_root), EACCES);
    expect_output("ls && cat a", "a\nold");

    // A folder that cannot be listed can still be written in.
    assert_true(chmod(".", 0333) == 0 && chmod("a", 0666) == 0);
    assert_int_equal(write_hindered(give_up_root), 0);
    assert_int_equal(chmod(".", 0700), 0);
    expect_output("ls && cat a", "a\nlonger than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_private_file_is_private_even_as_a_draft),
        TEST(the_default_hook_writes_through_links_and_into_pipes),
        TEST(a_fresh_file_gives_way_to_any_other),
        TEST(the_longest_name_and_a_change_of_folder_do_no_harm),
        TEST(neither_a_full_disk_nor_write_protection_is_got_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
