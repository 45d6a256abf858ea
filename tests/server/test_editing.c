// Reading, saving, checking and editing texts through the studio's methods.
#include <unistd.h>

#include "server/desk.h"

#define PLAN "((DC life (drives ((go RunRandomly)))))"

static char version[32];

static void open_file(const char *path) {
    snprintf(version, sizeof version, "%s",
             text_at(ask("read", "{'path': '%s'}", path), "version"));
}

static void put_bytes(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void assert_holds(const char *path, const char *bytes, size_t size) {
    char held[256];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t count = fread(held, 1, sizeof held, file);
    fclose(file);
    assert_int_equal(count, size);
    assert_memory_equal(held, bytes, size);
}

#define PUT(path, bytes) put_bytes(path, bytes, sizeof(bytes) - 1)
#define ASSERT_HOLDS(path, bytes) assert_holds(path, bytes, sizeof(bytes) - 1)

static void a_save_keeps_the_encoding_and_the_line_ends(void **state) {
    (void)state;
    PUT("latin.asl", "// caf\xE9\r\na.\r\n");
    open_file("latin.asl");
    ask("write",
        "{'path': 'latin.asl', 'text': '// caf\\u00e9\\na.\\n// \\u00fc\\n', 'version': '%s'}",
        version);
    ASSERT_HOLDS("latin.asl", "// caf\xE9\r\na.\r\n// \xFC\r\n");

    open_file("latin.asl");
    expect_refusal("encoding", "write", "{'path': 'latin.asl', 'text': '\\u4e16', 'version': '%s'}",
                   version);
    ASSERT_HOLDS("latin.asl", "// caf\xE9\r\na.\r\n// \xFC\r\n");

    PUT("wide.lap", "\xFF\xFEx\0\n\0");
    open_file("wide.lap");
    ask("write", "{'path': 'wide.lap', 'text': 'xy\\n', 'version': '%s'}", version);
    ASSERT_HOLDS("wide.lap", "\xFF\xFEx\0y\0\n\0");
}

static void any_text_can_be_saved(void **state) {
    (void)state;
    const char *const paths[] = {"a.lap", "a.puml", "a.scxml", "a.pddl", "a.map", "a.txt"};
    for (size_t i = 0; i < WT_COUNT(paths); i++) {
        write_file(paths[i], "");
        open_file(paths[i]);
        ask("write", "{'path': '%s', 'text': '((<', 'version': '%s'}", paths[i], version);
        ASSERT_HOLDS(paths[i], "((<");
        open_file(paths[i]);
        ask("write", "{'path': '%s', 'text': '', 'version': '%s'}", paths[i], version);
        ASSERT_HOLDS(paths[i], "");
    }
}

static void a_save_never_replaces_what_it_has_not_seen(void **state) {
    (void)state;
    json_t *made = ask("write", "{'path': 'team/a.asl', 'text': 'a.'}");
    snprintf(version, sizeof version, "%s", text_at(made, "version"));
    json_t *versions = ask("versions", "{'paths': ['team/a.asl', 'none', 7]}");
    assert_string_equal(text_at(versions, "0"), version);
    assert_true(json_is_null(at(versions, "1")) && json_is_null(at(versions, "2")));
    expect_refusal("file-exists", "write", "{'path': 'team/a.asl', 'text': 'b.'}");
    write_file("team/a.asl", "theirs.");
    expect_refusal("changed-on-disk", "write",
                   "{'path': 'team/a.asl', 'text': 'mine.', 'version': '%s'}", version);
    ASSERT_HOLDS("team/a.asl", "theirs.");
}

static void nothing_is_written_outside_the_folder(void **state) {
    (void)state;
    assert_int_equal(symlink("../outside", "door"), 0);
    const char *const paths[] = {"../outside/a", "door/a", "door/new/a", "new/../../outside/a"};
    for (size_t i = 0; i < WT_COUNT(paths); i++) {
        expect_refusal("outside-folder", "write", "{'path': '%s', 'text': 'x'}", paths[i]);
    }
    assert_int_equal(access("../outside/a", F_OK), -1);
    assert_int_equal(access("../outside/new", F_OK), -1);
}

static void an_edit_gives_splices_or_its_refusal(void **state) {
    (void)state;
    const char *request =
        "'path': 'a.lap', 'text': '" PLAN "', 'operation': 'set', 'part': 'life/go'";
    json_t *change = ask("edit", "{%s, 'settings': {'name': 'roam'}}", request);
    assert_string_equal(text_at(change, "part"), "life/roam");
    assert_string_equal(spelt(at(change, "splices")),
                        "[{\"begin\":20,\"end\":22,\"text\":\"roam\"}]");
    expect_refusal("bad-name", "edit", "{%s, 'settings': {'name': 'a b'}}", request);
    expect_refusal("bad-param", "edit", "{%s, 'settings': {'name': 1}}", request);
    assert_int_equal(access("a.lap", F_OK), -1);
}

static void every_language_is_checked(void **state) {
    (void)state;
    // The mistake is on the second line of each.
    const char *const texts[][2] = {
        {"a.lap", "((DC life (drives\\n((go Nowhere)))))"},
        {"a.scxml",
         "<scxml xmlns=\\u0022http://www.w3.org/2005/07/scxml\\u0022>\\n<nonsense/></scxml>"},
        {"a.puml", "@startuml\\n[*] --> A : [1 +]\\n@enduml"},
        {"a.mmd", "stateDiagram-v2\\n[*] --> A : [1 +]"},
        {"a.rules", "\\n(=> (and) (upload-cmd nowhere))"},
        {"a.lisp", "\\n(defun f (x) (nothing x))"},
        {"a.goap", "(define (agent a)\\n(:nonsense))"},
        {"a.pddl", "(define (domain a)\\n(:nonsense))"},
        {"b.pddl", "(define (problem b) (:domain blocks)\\n(:init (nonsense)) (:goal (and)))"},
        {"c.pddl", "(define (problem c)\\n(:domain nowhere))"},
        {"a.asl", "a.\\n+!b <- ."},
        {"a.mas2j", "MAS a {\\nagents: nobody; }"},
        {"a.map", "type octile\\nheight tall\\n"},
        {"a.test", "tick\\nnonsense"},
    };
    for (size_t i = 0; i < WT_COUNT(texts); i++) {
        json_t *study = ask("study", "{'path': '%s', 'text': '%s', 'vocabulary': 'deathmatch'}",
                            texts[i][0], texts[i][1]);
        if (!at(study, "diagnostics.0.span") || number_at(study, "diagnostics.0.line") != 2 ||
            strcmp(text_at(study, "diagnostics.0.path"), texts[i][0]) != 0) {
            fail_msg("%s gave %s", texts[i][0], spelt(at(study, "diagnostics")));
        }
    }
    json_t *study = ask("study", "{'path': 'a.lisp', 'text': '(defun f (x) x)'}");
    assert_string_equal(spelt(study), "{\"outline\":null,\"diagnostics\":[]}");
    study = ask("study", "{'path': 'notes.txt', 'text': '(('}");
    assert_string_equal(spelt(study), "{\"outline\":null,\"diagnostics\":[]}");
}

static void a_check_reads_the_unsaved_text_of_other_files(void **state) {
    (void)state;
    const char *request = "'path': 'a.lap', 'text': '((DC life (drives ((go other)))))', "
                          "'vocabulary': 'deathmatch'";
    write_file("other.lap", PLAN);
    assert_null(at(ask("study", "{%s}", request), "diagnostics.0"));
    json_t *study = ask("study", "{%s, 'drafts': {'other.lap': '(('}}", request);
    assert_string_equal(text_at(study, "diagnostics.0.path"), "other.lap");
}

static void the_vocabulary_that_knows_a_file_is_offered(void **state) {
    (void)state;
    write_file("mine.json",
               "{\"format\": \"wits-vocabulary\", \"version\": 1, \"words\": [{\"kind\": "
               "\"action\", \"name\": \"croak\"}], \"percepts\": [{\"name\": \"fly\", "
               "\"arguments\": [\"Where\"], \"description\": \"Food.\"}]}");
    write_file("other.json", "{}");
    const char *const actions[][2] = {
        {"croak", "mine.json"}, {"RunRandomly", "deathmatch"}, {"unheard", ""}};
    for (size_t i = 0; i < WT_COUNT(actions); i++) {
        json_t *offer =
            ask("vocabularies", "{'path': 'a.lap', 'text': '((DC l (drives ((go %s)))))'}",
                actions[i][0]);
        assert_string_equal(text_at(offer, "best"), actions[i][1]);
        assert_string_equal(text_at(offer, "choices.0.name"), "mine.json");
        assert_string_equal(text_at(offer, "choices.1.kind"), "game");
    }
    assert_string_equal(spelt(at(ask("vocabulary", "{'vocabulary': 'mine.json'}"), "percepts")),
                        "[{\"name\":\"fly\",\"arguments\":[\"Where\"],\"description\":\"Food.\"}]");
    json_t *study = ask("study", "{'path': 'a.rules', 'vocabulary': 'mine.json', "
                                 "'text': '(=> (flu ?x) (upload-cmd croak))'}");
    assert_contains(text_at(study, "diagnostics.0.message"), "fly");
    assert_non_null(at(ask("vocabulary", "{'vocabulary': 'ctf'}"), "percepts.0.description"));
    expect_refusal("not-a-vocabulary", "vocabulary", "{'vocabulary': 'other.json'}");
    write_file("bad.json", "{\"format\": \"wits-vocabulary\", \"version\": 1, \"words\": [],\n"
                           "\"percepts\": [{\"name\": \"\"}]}");
    json_t *refusal =
        expect_refusal("vocabulary-shape", "vocabulary", "{'vocabulary': 'bad.json'}");
    assert_contains(text_at(refusal, "error.message"), "bad.json:2:23");
}

static void a_primitive_is_written_as_c(void **state) {
    (void)state;
    json_t *made = ask("primitive", "{'is_action': true, 'name': 'RunTo', 'parameters': "
                                    "[{'name': 'pace', 'type': 'WALK|RUN'}], "
                                    "'fields': [{'name': 'steps', 'type': 'int32'}]}");
    assert_string_equal(text_at(made, "file"), "run_to_action.c");
    assert_string_equal(text_at(made, "function"), "define_run_to_action");
    assert_contains(text_at(made, "code"), "\"WALK\"");
    assert_contains(text_at(made, "code"), "int32_t steps;");
    expect_refusal("bad-primitive", "primitive", "{'name': 'two words'}");
    expect_refusal("bad-primitive", "primitive", "{'name': 'a', 'parameters': [7]}");
    expect_refusal("bad-primitive", "primitive",
                   "{'name': 'a', 'is_action': true, 'fields': [{}]}");
    expect_refusal("bad-param", "primitive", "{'name': 'a', 'parameters': 7}");
}

// PowerShell's `>` writes UTF-16.
static void a_vocabulary_is_offered_however_it_was_saved(void **state) {
    (void)state;
    write_file("words", "{\"format\": \"wits-vocabulary\", \"version\": 1, \"words\": []}");
    expect_status(0, "cp words A.JSON && iconv -f UTF-8 -t UTF-16 words > b.json");
    json_t *offer = ask("vocabularies", "{'path': 'a.lap', 'text': ''}");
    assert_string_equal(text_at(offer, "choices.0.name"), "A.JSON");
    assert_string_equal(text_at(offer, "choices.1.name"), "b.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_save_keeps_the_encoding_and_the_line_ends),
        DESK_TEST(any_text_can_be_saved),
        DESK_TEST(a_save_never_replaces_what_it_has_not_seen),
        DESK_TEST(nothing_is_written_outside_the_folder),
        DESK_TEST(an_edit_gives_splices_or_its_refusal),
        DESK_TEST(every_language_is_checked),
        DESK_TEST(a_check_reads_the_unsaved_text_of_other_files),
        DESK_TEST(the_vocabulary_that_knows_a_file_is_offered),
        DESK_TEST(a_vocabulary_is_offered_however_it_was_saved),
        DESK_TEST(a_primitive_is_written_as_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
