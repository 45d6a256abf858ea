// Databases on a full disk or of the wrong shape, and archives as other systems write them.
#include <archive.h>
#include <archive_entry.h>
#include <sqlite3.h>
#include <stdio.h>

#include "cli/program.h"

#define PAIR "wits tournament deathmatch easy hard --minutes 0.05 --jobs 1 "
#define IDLE "((DC life (drives ((idle (trigger ((health))) stop)))))"

static void run_sql(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

static void a_database_that_cannot_be_made_says_why(void **state) {
    (void)state;
    expect_status(1, PAIR "--db absent/a.db");
    assert_contains(err, "No such file or directory");
}

// The limit on a file's size, in halves of a kilobyte, stands in for a full disk.
static void a_full_disk_costs_no_result(void **state) {
    (void)state;
    expect_status(0, PAIR "--seeds 8 --db whole.db && " PAIR "--seeds 1 --db a.db --csv a.csv && "
                          "wits tournament --db whole.db --list > expected && cp a.csv old.csv");
    for (int limit = 1; limit <= 65; limit += 16) {
        char command[256];
        snprintf(command, sizeof command, "ulimit -f %d; " PAIR "--seeds 8 --db a.db --csv a.csv",
                 limit);
        expect_status(1, command);
        assert_contains(err, "[database-failed]");
        expect_status(0, "cmp a.csv old.csv && " PAIR "--seeds 1 --db a.db --json");
        assert_int_equal(json_integer_value(json_object_get(out_json(), "played_now")), 0);
    }
    expect_status(0, PAIR "--seeds 8 --db a.db && wits tournament --db a.db --list | cmp - "
                          "expected && test ! -e a.db-wal");
}

static void a_shard_of_another_shape_is_refused(void **state) {
    (void)state;
    expect_status(0, PAIR "--seeds 1 --shard 1/1 --db a.db && cp a.db b.db");
    run_sql("a.db", "DROP TABLE tournament; CREATE VIEW tournament AS WITH RECURSIVE n(i) AS "
                    "(SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) description, 1 shard, "
                    "1 shards FROM n");
    expect_status(1, "timeout 20 wits tournament --merge a.db --db all.db");
    assert_contains(err, "a.db: error: cannot use this database");
    run_sql("b.db", "ALTER TABLE kits ADD COLUMN remark");
    expect_status(1, "wits tournament --merge b.db --db all.db");
    assert_contains(err, "b.db: error: this database is damaged");
}

static void a_replay_that_runs_out_of_time_leaves_no_draft(void **state) {
    (void)state;
    expect_status(1, "wits tournament deathmatch hard hard --agents 8 --minutes 1440 --frags 0 "
                     "--seeds 1 --db a.db --time-limit 0.001");
    expect_status(1, "wits tournament --db a.db --list --json > list");
    expect_status(1, "wits tournament --db a.db --time-limit 0.3 --record r --match "
                     "$(head -1 list | sed 's/.*\"id\": \"\\([0-9a-f]*\\)\".*/\\1/')");
    assert_contains(err, "--time-limit");
    expect_status(0, "ls");
    assert_string_equal(out, "a.db\nlist\n");
}

static void marks_wait_for_unplayed_matches_and_own_up_to_void_ones(void **state) {
    (void)state;
    expect_status(
        0, "printf 'staff,marks,from,to\\nhard,5,0%%,50%%\\n' > rubric.csv && wits "
           "tournament deathmatch easy default --staff hard --rubric rubric.csv --minutes 0.05 "
           "--seeds 1 --db a.db --csv a.csv && cp a.csv old.csv");
    run_sql("a.db", "UPDATE matches SET failure = 'its worker died twice'");
    expect_status(1, "wits tournament --db a.db --csv b.csv --gradescope marks");
    expect_status(0, "cat b.csv marks/easy/results.json");
    assert_contains(out, ",2\r\n");
    assert_contains(out, "not final: 2 of its 2 matches");
    run_sql("a.db", "DELETE FROM matches");
    expect_status(1, "wits tournament --db a.db --csv a.csv");
    assert_contains(err, "no marks are written, as 4 matches are unplayed");
    expect_status(0, "cmp a.csv old.csv");
}

static void a_site_keeps_its_replays_until_the_new_one_is_whole(void **state) {
    (void)state;
    expect_status(0, "wits tournament deathmatch easy hard --minutes 1 --seeds 1 --db a.db --site "
                     "site && cp site/replay-1.replay "
                     "old.replay");
    expect_status(1, "ulimit -f 65; wits tournament --db a.db --site site");
    expect_status(0, "cmp site/replay-1.replay old.replay");
    expect_status(0, "wits tournament --db a.db --site site --replays 0 && ls site");
    assert_null(strstr(out, "replay"));
}

static void write_archive(const char *path, const char *const names[2]) {
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext(archive, path), ARCHIVE_OK);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (int i = 0; i < 2 && names[i]; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)strlen(IDLE));
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        archive_write_data(archive, IDLE, strlen(IDLE));
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
}

static void assert_kept_names(const char *expected) {
    sqlite3 *database = NULL;
    sqlite3_stmt *row = NULL;
    assert_int_equal(sqlite3_open("a.db", &database), SQLITE_OK);
    sqlite3_prepare_v2(database,
                       "SELECT group_concat(path) FROM (SELECT path FROM files WHERE path LIKE "
                       "'%caf%' ORDER BY path)",
                       -1, &row, NULL);
    assert_int_equal(sqlite3_step(row), SQLITE_ROW);
    assert_non_null(sqlite3_column_text(row, 0));
    assert_string_equal((const char *)sqlite3_column_text(row, 0), expected);
    sqlite3_finalize(row);
    sqlite3_close(database);
}

static void names_in_a_zip_keep_their_accents(void **state) {
    (void)state;
    expect_status(0, "mkdir in");
    write_archive("in/windows.zip", (const char *[]){"caf\x82-1.lap", NULL});
    write_archive("in/mac.zip", (const char *[]){"caf\xC3\xA9-2.lap", NULL});
    expect_status(0, "wits tournament deathmatch in --seeds 1 --minutes 0.01 --db a.db");
    assert_kept_names("files/caf\xC3\xA9-1.lap,files/caf\xC3\xA9-2.lap");
}

static void a_tar_with_a_damaged_header_is_not_read_in_part(void **state) {
    (void)state;
    expect_status(0, "mkdir in");
    write_archive("in/ann.tar", (const char *[]){"bot.lap", "more.lap"});
    expect_status(0, "printf X | dd of=in/ann.tar bs=1 seek=1024 conv=notrunc && wits tournament "
                     "deathmatch in --staff easy --seeds 1 --minutes 0.01 --db a.db");
    assert_contains(out, "the archive cannot be read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_database_that_cannot_be_made_says_why),
        TEST(a_full_disk_costs_no_result),
        TEST(a_shard_of_another_shape_is_refused),
        TEST(a_replay_that_runs_out_of_time_leaves_no_draft),
        TEST(marks_wait_for_unplayed_matches_and_own_up_to_void_ones),
        TEST(a_site_keeps_its_replays_until_the_new_one_is_whole),
        TEST(names_in_a_zip_keep_their_accents),
        TEST(a_tar_with_a_damaged_header_is_not_read_in_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
