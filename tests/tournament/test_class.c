// Marks a generated class of 100 zips, ten of them broken.
#include "cli/program.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRARY "{ include(\"jgomas.asl\") }\n"
#define MARK                                                                                       \
    "wits tournament ctf zips --db class.db --seeds 1 --minutes 1 --staff easy --staff default "   \
    "--staff hard --roster roster.csv --rubric rubric.csv"

typedef struct member {
    const char *path;
    const char *text;
    int repeats;
} member;

static const struct {
    member file;
    const char *kind;
    const char *reason;
} broken[] = {
    {{"team/bot.asl", "!go.\n+!go <- .print(\"a\".\n", 1}, "does-not-load", "bot.asl:2:"},
    {{"bot.lap", "((DC life (drives ((go Teleport)))))", 1}, "does-not-load", "Teleport"},
    {{"bot.asl", "!go.\n+!go <- while (true) { X = 1 }.\n", 1}, "loops", "looping"},
    {{"bot.asl",
      "!go(\"0123456789\", 0).\n+!go(S, N) : N < 10 <- .concat(S, S, T); !go(T, N + 1).\n"
      "+!go(S, N) <- while (true) { .print(S); .wait(1) }.\n",
      1},
     "floods",
     "floods the output"},
    {{"bot.asl", "                                                                ", 150000},
     "too-large",
     "more than 8 MB"},
    {{"../../bot.asl", LIBRARY, 1}, "reaches-outside", "'../../bot.asl' lies outside"},
    {{"bot.asl", "{ include(\"../../rubric.csv\") }\n", 1},
     "reaches-outside",
     "outside its folder"},
    {{"report.pdf", "%PDF", 1}, "empty", "no brain file"},
    {{"soldier.asl", LIBRARY, 1}, "wrong-numbers", "soldier:3,medic:0"},
    {{"bot.asl", LIBRARY, 1}, "unreadable", "cannot be read"}}; // The test cuts this one short.

static void write_zip(const char *path, const member *members, size_t count) {
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    assert_int_equal(archive_write_open_filename(zip, path), ARCHIVE_OK);
    for (const member *file = members; file < members + count; file++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, file->path);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        for (int i = 0; i < file->repeats; i++) {
            archive_write_data(zip, file->text, strlen(file->text));
        }
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(zip), ARCHIVE_OK);
}

static void write_submission(const char *path, int number) {
    static const char *const places[] = {"bot.asl", "Pr\303\241ctica 1/bot.asl", "a\\b\\bot.asl",
                                         "lab/src/bot.asl"};
    char text[128];
    snprintf(text, sizeof text, "author(%d).\n" LIBRARY, number);
    member files[] = {{places[number % 4], text, 1},
                      {"__MACOSX/._bot.asl", "\x05\x16", 1},
                      {"bin/bot.asl", "stale(", 1},
                      {"jgomas.asl", "their own(", 1},
                      {"build/Bot.class", "\xCA\xFE", 1}};
    write_zip(path, files, 5);
}

static void make_class(void) {
    expect_status(0, "mkdir zips; echo id,name > roster.csv; for i in $(seq 0 100); do echo "
                     "\"s$i,=Student $i\"; done >> roster.csv");
    write_file("rubric.csv",
               "staff,marks,from,to\neasy,4,0%,50%\ndefault,4,25%,75%\nhard,2,100%,100%\n");
    for (int i = 0; i < 100; i++) {
        char path[32];
        snprintf(path, sizeof path, "zips/lab_s%d.zip", i);
        if (i < 10) {
            write_zip(path, &broken[i].file, 1);
        } else {
            write_submission(path,
                             i % 8); // Equal entries share their matches, which keeps this quick.
        }
    }
    expect_status(0, "head -c 20 zips/lab_s9.zip > cut && mv cut zips/lab_s9.zip");
}

static const char *text_at(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_at(json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void check_entry(json_t *entry) {
    long number = strtol(text_at(entry, "name") + 1, NULL, 10);
    assert_contains(text_at(entry, "forfeit"), number < 10 ? broken[number].reason : "");
    assert_string_equal(text_at(entry, "forfeit_kind"), number < 10 ? broken[number].kind : "");
    // In one minute the axis always holds, so a sound entry wins half of its matches.
    assert_int_equal(number_at(entry, "wins"), number < 10 ? 0 : 3);
    assert_true(number_at(entry, "marks") == (number < 10 ? 0 : 6));
}

static void a_class_is_marked_and_each_broken_entry_has_its_reason(void **state) {
    (void)state;
    make_class();
    expect_status(0, MARK " --json --csv marks.csv --gradescope results");
    json_t *json = out_json();
    json_t *standings = json_object_get(json, "standings");
    assert_int_equal(json_array_size(standings), 100);
    for (size_t i = 0; i < 100; i++) {
        check_entry(json_array_get(standings, i));
    }
    assert_int_equal(number_at(json, "matches"), 600);
    assert_int_equal(number_at(json, "played_now"), (10 + 8) * 6);
    assert_string_equal(text_at(json_array_get(json_object_get(json, "missing"), 0), "id"), "s100");
    expect_status(0, "cat marks.csv");
    assert_contains(out, "1,\"s42\",\"s42\",\"'=Student 42\",,6.00,");
    expect_status(0, "cat results/s42/results.json");
    assert_true(number_at(out_json(), "score") == 6);
    expect_status(0, "cat results/s100/results.json");
    assert_contains(out, "Nothing was sent.");

    write_submission("zips/lab_s0 (1).zip", 1000);
    expect_status(0, MARK " --json");
    assert_int_equal(number_at(out_json(), "played_now"), 6);
    assert_contains(err, "'lab_s0 (1).zip' is later");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_class_is_marked_and_each_broken_entry_has_its_reason)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
