// Every text format, saved as people save it, gives the same result: through the program, in a
// host with a decimal comma, and after the studio has saved it again.
#include "program.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wits/edit.h>
#include <wits/wits.h>

#include "base/buffer.h"
#include "base/text.h"

// In a text, '~' is a blank that may be a tab. Each brain has the action say(2.5, "café").
typedef struct sample {
    const char *command; // NULL if the first file is a brain.
    const char *expected;
    struct {
        const char *path;
        const char *text;
    } files[5];
} sample;

#define TEST_OF_A_BRAIN "# Café\naction~say~RUNNING\ntick~4\nexpect~ran~say(2.5,~\"café\")\n"
#define SAYS "say(2.5, \"café\")"
#define LAP "; Café\n((DC~life\n~(drives~((d~say(2.5,~\"café\"))))))\n"
#define DOMAIN                                                                                     \
    "; Café\n(define~(domain~d)~(:predicates~(done))~(:functions~(total-cost))\n"                 \
    "~(:action~speak~:effect~(and~(done)~(increase~(total-cost)~1.5))))\n"
#define PROBLEM                                                                                    \
    "; Café\n(define~(problem~p)~(:domain~d)~(:init)\n"                                           \
    "~(:goal~(done))~(:metric~minimize~(total-cost)))\n"
#define GRID "type~octile\nheight~2\nwidth~2\nmap\n..\n..\n"
#define BOT "; Café\n((DC~life\n~(drives~((d~RunRandomly)))))\n"
#define BRIEFLY " --minutes 0.01"

static const sample samples[] = {
    {.files = {{"main.lap", "((DC~life\n~(drives~((d~part)))))\n"}, {"part.lap", LAP}}},
    {.files = {{"main.asl", "// Café\n{~include(\"déjà vu\\\\part.asl\")~}\n!go.\n"},
               {"déjà vu/part.asl", "+!go~<-\n~say(1.25~*~2,~\"café\").\n"}}},
    {.files = {{"main.puml", "@startuml\n' Café\n[*]~-->~A\nA~:~do~/~" SAYS "\n@enduml\n"}}},
    {.files = {{"main.mmd", "stateDiagram-v2\n%% Café\n~[*]~-->~A\n~A~:~do~/~" SAYS "\n"}}},
    {.files = {{"main.rules", "; Café\n(load~\"déjà vu/more.lisp\")\n"
                              "(=>~(func~twice~1.25~?x)~(upload-cmd~say~?x~\"café\"))\n"},
               {"main.lisp", "; Café\n(defun~twice~(x)\n~(*~x~(two)))\n"},
               {"déjà vu/more.lisp", "(defun~two~()\n~2.0)\n"}}},
    {.files = {{"main.goap", "(define~(agent~a)~(:domain~\"déjà vu\\d.pddl\")\n"
                             "~(:step~(speak)~(say~2.5~\"café\"))~(:goal~g~:achieve~(done)))\n"},
               {"déjà vu/d.pddl", DOMAIN}}},
#ifdef WITS_TEST_XML
    {.files = {{"main.scxml",
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<scxml~xmlns=\"http://www.w3.org/2005/07/scxml\"~xmlns:wits=\"urn:wits:chart\">\n"
                "~<datamodel><data~id=\"x\"~src=\"déjà vu\\x.json\"/></datamodel>\n"
                "~<state~id=\"a\"><wits:do~action=\"say(x,~'café')\"/></state>\n</scxml>\n"},
               {"déjà vu/x.json", "\n~2.5\n"}}},
    {.files = {{"main.xmi",
                "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n"
                "<XMI~xmi.version=\"1.2\"~xmlns:UML=\"org.omg.xmi.namespace.UML\"><XMI.content>\n"
                "<UML:StateMachine~xmi.id=\"m\"~name=\"m\"><UML:StateMachine.top>\n"
                "<UML:CompositeState><UML:CompositeState.subvertex>\n"
                "~<UML:Pseudostate~xmi.id=\"i\"~kind=\"initial\"/>\n"
                "~<UML:SimpleState~xmi.id=\"a\"~name=\"A\"><UML:State.doActivity><UML:CallAction>\n"
                "~<UML:Action.script><UML:ActionExpression~body=\"say(2.5,~'café')\"/>\n"
                "~</UML:Action.script></UML:CallAction></UML:State.doActivity></UML:SimpleState>\n"
                "</UML:CompositeState.subvertex></UML:CompositeState></UML:StateMachine.top>\n"
                "<UML:StateMachine.transitions>\n"
                "~<UML:Transition~xmi.id=\"t\"~source=\"i\"~target=\"a\"/>\n"
                "</UML:StateMachine.transitions></UML:StateMachine></XMI.content></XMI>\n"}}},
#endif
    {"wits run main.*",
     "[a] café 2.5\n",
     {{"main.mas2j", "// Café\nMAS~m~{\n~agents:~a~[goals=\"go(2.5)\"];\n"
                     "~aslSourcePath:~\"déjà vu\";\n}\n"},
      {"déjà vu/a.asl", "+!go(X)~<-\n~.print(\"café \",~X).\n"}}},
    {"wits plan d.* p.* && wits validate d.* p.* steps.*",
     "(speak)\n; cost = 1.5\n",
     {{"d.pddl", DOMAIN}, {"p.pddl", PROBLEM}, {"steps.plan", "; Café\n(speak~)\n"}}},
    {"wits path a.* --scenarios b.*",
     "1.414",
     {{"a.map", GRID}, {"b.scen", "version~1\n0~café.map~2~2~0~0~1~1~1.41421\n"}}},
    {"wits path café --from 0,0 --to 2,0",
     "4",
     {{"café/café.txt", "[JADE]\nJADE_OBJECTIVE:~0~0\nJADE_SPAWN_ALLIED:~0~0~1~1\n"
                        "JADE_SPAWN_AXIS:~2~0~3~1\nJADE_COST_MAP:~3~2~coût.txt\n"},
      {"café/coût.txt", " * \n   \n"}}},
    {"wits match deathmatch team easy --map a.* --json" BRIEFLY,
     "\"caf\\u00E9\"",
     {{"a.map", GRID "# Café\nmark~spawn~0~0\nmark~spawn~1~1\nmark~item~0~1~health~pack\n"},
      {"team/café.lap", BOT}}},
    {"wits match workers default --inputs a.* --feed 2>&1" BRIEFLY,
     "shop",
     {{"a.txt", "# Café\nat~0.1~close~shop\n"}}},
    {"wits match ctf --launcher a.* easy --json" BRIEFLY,
     "\"allied1\"",
     {{"a.bat", "rem~Café\nset~N=allied1 \n"
                "java~jade.Boot~\"%N%:es.BasicTroopJasonArch(déjà vu\\allied.asl)\"\n"},
      {"déjà vu/allied.asl", "team(\"ALLIED\").\ntype(\"CLASS_SOLDIER\").\n"
                             "{~include(\"jgomas.asl\")~}\n"}}},
    {"wits check --vocabulary a.* --list",
     "Café",
     {{"a.json", "{\"format\":~\"wits-vocabulary\",~\"version\":~1,~\"words\":~[\n"
                 "~{\"kind\":~\"sense\",~\"name\":~\"s\",~\"description\":~\"Café\"}]}\n"}}},
#ifdef WITS_TEST_TOURNAMENT
    // The secret decides the seeds in the list.
    {"mkdir in && '" CMAKE_PROGRAM "' -E tar cf in/José.ZIP --format=zip team && "
     "wits tournament deathmatch in --staff easy --db db --seeds 1 --jobs 0 --roster roster.* "
     "--rubric rubric.* --secret secret.* --csv out --json" BRIEFLY " >log && "
     "grep -q '\"forfeit\": *null' log && ! grep -q does-not-load log && cat out && "
     "wits tournament --db db --list --json | grep -o '\"seed\": *\"[0-9]*'",
     "\"s1\",\"José\"",
     {{"team/bot.rules", "; Café\n(=>~(func~ready~true)\n~(upload-cmd~run-randomly))\n"},
      {"team/bot.lisp", "(defun~ready~()\n~t)\n"},
      {"roster.csv", "id;name\ns1;José\n"},
      {"rubric.csv", "staff;marks;from;to\neasy;2,5;0%;50%\n"},
      {"secret.txt", "Un café,\ns'il vous plaît\n"}}},
#endif
};

typedef enum encoding {
    UTF8,
    LATIN1,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

typedef struct habit {
    const char *folder;
    encoding encoding;
    const char *line_end;
    bool has_mark;
    bool has_tabs;
    bool lacks_last_newline;
    bool shouts; // Its extensions are in upper case.
} habit;

static const habit habits[] = {
    {"plain", UTF8, .line_end = "\n"},
    {"Mes équipes", UTF8, "\r\n", .has_mark = true, .lacks_last_newline = true, .shouts = true},
    {"powershell", UTF16_LITTLE, "\r\n", .has_mark = true},
    {"java", UTF16_BIG, "\n", .has_tabs = true},
    {"old mac", LATIN1, "\r", .has_tabs = true, .lacks_last_newline = true},
};

static void put_character(const habit *way, uint32_t character, wt_buffer *bytes) {
    char units[4] = {(char)character};
    size_t size = 1;
    if (way->encoding == UTF8) {
        size = wt_utf8_encode(character, units);
    } else if (way->encoding != LATIN1) {
        units[way->encoding == UTF16_BIG] = (char)character;
        units[way->encoding != UTF16_BIG] = (char)(character >> 8);
        size = 2;
    }
    wt_buffer_add(bytes, units, size);
}

static void put_text(const habit *way, const char *text, size_t length, wt_buffer *bytes) {
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        at += wt_utf8_decode(text + at, length - at, &character);
        for (const char *end = way->line_end; character == '\n' && *end; end++) {
            put_character(way, (uint32_t)*end, bytes);
        }
        if (character != '\n') {
            put_character(way, character != '~' ? character : way->has_tabs ? '\t' : ' ', bytes);
        }
    }
}

enum {
    LARGEST_FILE = 4096
};

static wt_buffer encode(const habit *way, const char *first_line, const char *text, char *storage) {
    wt_buffer bytes = wt_buffer_in(storage, LARGEST_FILE);
    if (way->has_mark) {
        put_character(way, 0xFEFF, &bytes);
    }
    put_text(way, first_line, strlen(first_line), &bytes);
    put_text(way, text, strlen(text) - way->lacks_last_newline, &bytes);
    assert_false(bytes.failed);
    return bytes;
}

static const char *path_for(const habit *way, const char *path, char *storage) {
    wt_copy_text(storage, LARGEST_FILE, path);
    for (char *at = strrchr(storage, '.'); way->shouts && *at; at++) {
        *at = (char)(wt_is_letter(*at) ? *at - 'a' + 'A' : *at);
    }
    return storage;
}

static void save_file(const habit *way, const char *path, const char *text) {
    char storage[LARGEST_FILE];
    snprintf(storage, sizeof storage, "%.*s", (int)wt_path_folder_length(path), path);
    mkdir(storage, 0700);
    FILE *file = fopen(path_for(way, path, storage), "wb");
    assert_non_null(file);
    wt_buffer bytes = encode(way, "", text, storage);
    fwrite(bytes.bytes, 1, bytes.size, file);
    assert_int_equal(fclose(file), 0);
}

// Runs `check` in a folder that holds the sample, for each sample and habit.
static void with_each(void (*check)(const sample *, const habit *)) {
    for (const sample *one = samples; one < samples + WT_COUNT(samples); one++) {
        for (const habit *way = habits; way < habits + WT_COUNT(habits); way++) {
            char folder[64];
            snprintf(folder, sizeof folder, "%s %d", way->folder, (int)(one - samples));
            assert_false(mkdir(folder, 0700) || chdir(folder));
            save_file(way, "check.test", TEST_OF_A_BRAIN);
            for (size_t i = 0; i < WT_COUNT(one->files) && one->files[i].path; i++) {
                save_file(way, one->files[i].path, one->files[i].text);
            }
            check(one, way);
            assert_false(chdir(".."));
        }
    }
}

static void check_command(const sample *one, const habit *way) {
    static char plain[sizeof out];
    char path[LARGEST_FILE];
    char command[2 * LARGEST_FILE];
    snprintf(command, sizeof command, "wits test \"$PWD\"/check.* \"$PWD\"/%s",
             path_for(way, one->files[0].path, path));
    expect_status(0, one->command ? one->command : command);
    assert_contains(out, one->command ? one->expected : "1 test: 1 passed.");
    for (char *at = out; *at; at++) {
        *at = wt_lower(*at); // It may name its files.
    }
    if (way == habits) {
        memcpy(plain, out, sizeof plain);
    } else if (one->command) {
        assert_string_equal(out, plain);
    }
}

static void the_program_gives_the_same_result(void **state) {
    (void)state;
    with_each(check_command);
}

static wits_result say(const wits_call *call) {
    wt_buffer_clear(call->user);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        wits_value_print(call->args[i], wt_buffer_sink(call->user));
    }
    return WITS_RUNNING;
}

static wits_brain *load_speaker(wits_runtime *runtime, const char *path) {
    wits_action_def action = wits_action_defaults();
    action.name = "say";
    action.run = say;
    action.variadic = true;
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.resolver.resolve = wits_resolve_beside;
    assert_ok(wits_vocabulary_create(runtime, &def.vocabulary));
    assert_ok(wits_define_action(def.vocabulary, &action));
    wits_brain *brain = NULL;
    assert_ok(wits_brain_load(runtime, &def, &brain));
    wits_vocabulary_release(def.vocabulary);
    return brain;
}

static void check_brain(const sample *one, const habit *way) {
    if (one->command) {
        return;
    }
    test_host host;
    test_host_open(&host);
    char path[LARGEST_FILE];
    char storage[64];
    wt_buffer said = wt_buffer_in(storage, sizeof storage);
    wits_agent_def def = wits_agent_defaults();
    def.brain = load_speaker(host.runtime, path_for(way, one->files[0].path, path));
    def.user = &said;
    wits_crowd *crowd = NULL;
    assert_ok(wits_crowd_create(host.runtime, NULL, &crowd));
    assert_ok(wits_agent_create(crowd, &def, NULL));
    for (wits_time now = 0; now < 4; now++) {
        assert_ok(wits_crowd_tick(crowd, now, NULL));
    }
    assert_string_equal(wt_buffer_text(&said), "2.5\"café\"");
    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    test_host_close(&host);
}

static void a_host_may_have_a_decimal_comma(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE.ISO-8859-1")) {
        skip();
    }
    with_each(check_brain);
    setlocale(LC_ALL, "C");
}

// The studio saves by retyping, with the text as its editor has it.
static void check_retyping(const sample *one, const habit *way) {
    habit shown = {
        .line_end = "\n", .has_tabs = way->has_tabs, .lacks_last_newline = way->lacks_last_newline};
    test_host host;
    test_host_open(&host);
    for (size_t i = 0; i < WT_COUNT(one->files) && one->files[i].path; i++) {
        const char *text = one->files[i].text;
        const char *added = strstr(text, "é") ? "à la\n" : "new\n";
        char storage[3][LARGEST_FILE];
        wt_buffer typed = encode(&shown, added, text, storage[0]);
        wt_buffer expected = encode(way, added, text, storage[1]);
        wits_brain_def def = wits_brain_defaults();
        def.path = path_for(way, one->files[i].path, storage[2]);
        wits_edit edit = wits_edit_defaults();
        edit.operation = "retype";
        edit.text = wt_buffer_text(&typed);
        wits_change *change = NULL;
        assert_ok(wits_change_create(host.runtime, &def, &edit, &change));
        assert_int_equal(change->size, expected.size);
        assert_memory_equal(change->bytes, expected.bytes, expected.size);
        wits_change_destroy(change);
    }
    test_host_close(&host);
}

static void a_saved_file_keeps_its_encoding_and_line_ends(void **state) {
    (void)state;
    with_each(check_retyping);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_program_gives_the_same_result),
        TEST(a_host_may_have_a_decimal_comma),
        TEST(a_saved_file_keeps_its_encoding_and_line_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
