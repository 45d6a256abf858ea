// The studio's files, and that it keeps to its folder.
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/runtime.h"
#include "base/source.h"
#include "desk.h"
#include "server/platform.h"
#include "toolkit/system.h"

#define DUEL "{'game': 'deathmatch', 'teams': ['%s', 'default']}"

static void lay_out_links(void) {
    expect_status(0,
                  "wits new deathmatch ../outside/team && wits new deathmatch team && "
                  "wits match deathmatch default hard --minutes 0.01 --record ../outside/a.replay"
                  " && cp " WITS_SOURCE_DIR "/assets/deathmatch/maps/crypt.map ../outside && "
                  "mkdir ../inside2 && echo secret > ../inside2/secret.txt && "
                  "echo '+!secret.' > ../outside/secret.asl && "
                  "ln -s ../outside door && ln -s ../outside/team/bot.lap team/link.lap && "
                  "ln -s ../outside/new.replay dangling.replay && "
                  "ln -s ../outside/a.replay link.replay && ln -s team/bot.lap alias.lap");
}

static void files_are_listed_with_their_kinds(void **state) {
    (void)state;
    assert_string_equal(spelt(at(ask("files", "{}"), "files")), "[]");
    lay_out_links();
    expect_status(0, "mkdir .git maps maps/m1 && touch .git/a.lap maps/m1/m1_cost.txt Yard.MAP");
    json_t *listing = ask("files", "{}");
    assert_string_equal(spelt(at(listing, "files")),
                        "[{\"path\":\"Yard.MAP\",\"kind\":\"map\",\"engine\":null},"
                        "{\"path\":\"alias.lap\",\"kind\":\"brain\",\"engine\":\"posh\"},"
                        "{\"path\":\"maps/m1/m1_cost.txt\",\"kind\":\"other\",\"engine\":null},"
                        "{\"path\":\"team/bot.lap\",\"kind\":\"brain\",\"engine\":\"posh\"}]");
    assert_string_equal(spelt(at(listing, "teams")), "[\".\",\"team\"]");
    assert_string_equal(spelt(at(listing, "maps")), "[\"maps/m1\"]");
    expect_status(0, "mkdir maps/m2 && touch maps/m2/m2_cost.TXT");
    assert_string_equal(spelt(at(ask("files", "{}"), "maps")), "[\"maps/m1\",\"maps/m2\"]");
}

static void text_is_read_as_people_save_it(void **state) {
    (void)state;
    write_file("a.txt", "caf\xE9\r\n");
    assert_string_equal(text_at(ask("read", "{'path': 'a.txt'}"), "text"), "caf\xC3\xA9\n");
    expect_refusal("file-not-found", "read", "{'path': 'b.txt'}");
    assert_int_equal(mkfifo("pipe", 0666), 0);
    expect_refusal("file-unreadable", "read", "{'path': 'pipe'}");
    expect_refusal("not-a-file", "open", "{'path': 'pipe'}");
}

static void nothing_outside_is_read(void **state) {
    (void)state;
    lay_out_links();
    char absolute[1024];
    snprintf(absolute, sizeof absolute, "%s2/secret.txt", studio->folder.real_path);
    const char *const paths[] = {
        "../outside/secret.asl",         "door/secret.asl",       "team/link.lap",
        "team/../../outside/a.replay",   "link.replay",           "../outside/absent",
        "absent/../../outside/a.replay", "../inside2/secret.txt", absolute};
    for (size_t i = 0; i < WT_COUNT(paths); i++) {
        expect_refusal("outside-folder", "read", "{'path': '%s'}", paths[i]);
        expect_refusal("outside-folder", "open", "{'path': '%s'}", paths[i]);
    }
    assert_contains(text_at(ask("read", "{'path': 'alias.lap'}"), "text"), "(DC");
    assert_contains(text_at(ask("read", "{'path': '../inside/team/bot.lap'}"), "text"), "(DC");
}

static void no_match_reaches_outside(void **state) {
    (void)state;
    lay_out_links();
    ask("start", DUEL, "team/bot.lap");
    const char *const teams[] = {"../outside/team/bot.lap", "team/link.lap", "door/team",
                                 "default,../outside/team"};
    for (size_t i = 0; i < WT_COUNT(teams); i++) {
        ask("start", DUEL, "default");
        wt_subject *before = studio->subject;
        char request[256];
        snprintf(request, sizeof request,
                 "{\"id\": 1, \"method\": \"start\", \"params\": {\"game\": \"deathmatch\", "
                 "\"teams\": [\"%s\", \"default\"]}}",
                 teams[i]);
        json_t *answer = wt_studio_answer(studio, request, strlen(request));
        assert_non_null(at(answer, "error"));
        assert_contains(spelt(answer), "outside-folder");
        // Nor does it give away the names of the files there.
        assert_true(i == 0 || !strstr(spelt(answer), "team/bot.lap"));
        assert_ptr_equal(studio->subject, before);
        json_decref(answer);
    }
    assert_contains(spelt(expect_refusal("file-not-found", "start",
                                         "{'game': 'deathmatch', 'teams': ['default', 'hard'], "
                                         "'map': 'door/crypt.map'}")),
                    "outside-folder");
}

// What the editors and the debug link load goes through the same runtime.
static void no_include_reaches_outside(void **state) {
    (void)state;
    lay_out_links();
    write_file("helper.asl", "+!help.");
    const char *const sources[] = {"{ include(\"helper.asl\") }",
                                   "{ include(\"door/secret.asl\") }",
                                   "{ include(\"../outside/secret.asl\") }"};
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        write_file("bot.asl", sources[i]);
        wits_brain_def def = wits_brain_defaults();
        def.path = "bot.asl";
        wits_brain *brain = NULL;
        assert_int_equal(wits_brain_load(studio->runtime, &def, &brain) == WITS_OK, i == 0);
        wits_brain_release(brain);
        json_t *findings = wt_studio_take_findings(studio);
        if (i == 0) {
            ask("start", DUEL, "bot.asl");
        } else {
            expect_refusal(text_at(findings, "0.code"), "start", DUEL, "bot.asl");
        }
        json_decref(findings);
    }
}

static void nothing_outside_is_written(void **state) {
    (void)state;
    lay_out_links();
    ask("start", DUEL, "default");
    const char *const paths[] = {"../outside/new.replay", "door/new.replay", "dangling.replay",
                                 "link.replay"};
    wits_file_hook files = studio->runtime->files;
    for (size_t i = 0; i < WT_COUNT(paths); i++) {
        expect_refusal("outside-folder", "save", "{'path': '%s', 'replace': true}", paths[i]);
        assert_int_equal(files.write(files.context, paths[i], "x", 1), WITS_ERROR_FILE);
    }
    assert_int_equal(symlink("../outside/bot", "bot"), 0);
    expect_refusal("outside-folder", "example", "{'name': 'bot'}");
    expect_status(0, "ls ../outside && wits view link.replay >&2");
    assert_string_equal(out, "a.replay\ncrypt.map\nsecret.asl\nteam\n");
}

// Makes "shifty" a folder and a link to outside by turns, until it is killed or orphaned.
static pid_t start_shifting(void) {
    expect_status(0, "mkdir plain && echo mine > plain/a.txt && echo secret > ../outside/a.txt && "
                     "ln -s ../outside link");
    pid_t parent = getpid();
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) {
        return child;
    }
    for (unsigned turn = 0;; turn++) {
        const char *name = turn % 2 ? "link" : "plain";
        if (rename(name, "shifty") != 0 || usleep(20) != 0 || rename("shifty", name) != 0 ||
            getppid() != parent) {
            _exit(1);
        }
    }
}

static void a_link_that_appears_after_the_check_is_not_followed(void **state) {
    (void)state;
    pid_t shifter = start_shifting();
    wits_file_hook files = studio->runtime->files;
    int mine = 0;
    int secrets = 0;
    for (double end = wt_system_seconds() + 30; mine < 1000 && wt_system_seconds() < end;) {
        char storage[16];
        wt_buffer text = wt_buffer_in(storage, sizeof storage);
        wt_read_file(&files, "shifty/a.txt", &text);
        mine += strcmp(wt_buffer_text(&text), "mine\n") == 0;
        secrets += strcmp(wt_buffer_text(&text), "secret\n") == 0;
        if (text.size > 0 && mine % 20 == 0) {
            files.write(files.context, "shifty/a.txt", "mine\n", 5);
        }
    }
    kill(shifter, SIGKILL);
    waitpid(shifter, NULL, 0);
    assert_int_equal(mine, 1000);
    assert_int_equal(secrets, 0);
    expect_status(0, "cat ../outside/*");
    assert_string_equal(out, "secret\n");

    // Whatever the timing was, this is the step after the check.
    wt_file_place place;
    expect_status(0, "ln -s ../outside door && ln -s ../outside/a.txt alias");
    assert_false(wt_platform_reach(".", "door/a.txt", true, &place));
    assert_true(wt_platform_reach(".", "alias", false, &place));
    assert_null(wt_platform_open_plain(&place));
    wt_file_place_close(&place);
}

static void saving_costs_nobody_their_work(void **state) {
    (void)state;
    write_file("bot.lap", "mine");
    ask("start", DUEL, "default");
    expect_refusal("not-a-replay", "save", "{'path': 'bot.lap', 'replace': true}");
    ask("save", "{'path': 'a.replay'}");
    expect_refusal("file-exists", "save", "{'path': 'a.replay'}");
    ask("save", "{'path': 'a.replay', 'replace': true}");
    expect_refusal("file-unwritable", "save", "{'path': 'absent/a.replay'}");
    expect_status(0, "ls; cat bot.lap");
    assert_string_equal(out, "a.replay\nbot.lap\nmine");
}

static void every_example_plays_and_keeps_edits(void **state) {
    (void)state;
    json_t *examples = json_incref(ask("examples", "{}"));
    assert_int_equal(json_array_size(examples), 4);
    for (size_t i = 0; i < json_array_size(examples); i++) {
        const char *name = text_at(json_array_get(examples, i), "name");
        json_t *written = ask("example", "{'name': '%s'}", name);
        assert_int_equal(wt_system_path_kind(text_at(written, "files.0")), WT_PATH_FILE);
        ask("start", "%s", spelt(at(written, "start")));
        assert_int_equal(number_at(ask("step", "{'count': 20}"), "step"), 20);
        assert_null(strstr(spelt(ask("standing", "{}")), "\"fault\":\""));
    }
    json_decref(examples);
    write_file("bot/bot.lap", "edited");
    assert_string_equal(spelt(at(ask("example", "{'name': 'bot'}"), "files")), "[]");
    assert_string_equal(text_at(ask("read", "{'path': 'bot/bot.lap'}"), "text"), "edited");
    expect_refusal("unknown-example", "example", "{'name': '../outside/x'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(files_are_listed_with_their_kinds),
        DESK_TEST(text_is_read_as_people_save_it),
        DESK_TEST(nothing_outside_is_read),
        DESK_TEST(no_match_reaches_outside),
        DESK_TEST(no_include_reaches_outside),
        DESK_TEST(nothing_outside_is_written),
        DESK_TEST(a_link_that_appears_after_the_check_is_not_followed),
        DESK_TEST(saving_costs_nobody_their_work),
        DESK_TEST(every_example_plays_and_keeps_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
