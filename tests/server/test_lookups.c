// Completion, help and go to definition.
#include <wits/arena.h>

#include "server/desk.h"
#include "server/tokens.h"

// The cursor is where the text has a '^'. What it gives lasts until the next call.
static json_t *ask_at(const char *method, const char *path, const char *marked, const char *game) {
    static json_t *answer;
    char text[1024];
    int offset = (int)strcspn(marked, "^");
    snprintf(text, sizeof text, "%.*s%s", offset, marked, marked + offset + 1);
    json_t *request = json_pack("{si ss s{ss ss si ss}}", "id", 1, "method", method, "params",
                                "path", path, "text", text, "offset", offset, "vocabulary", game);
    const char *written = spelt(request);
    json_decref(answer);
    answer = wt_studio_answer(studio, written, strlen(written));
    json_decref(request);
    assert_non_null(at(answer, "result"));
    return at(answer, "result");
}

static bool offers(const char *path, const char *marked, const char *name) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "{\"name\":\"%s\",", name);
    return strstr(spelt(ask_at("complete", path, marked, "deathmatch")), wanted) != NULL;
}

static void completion_spells_names_as_each_language_does(void **state) {
    (void)state;
    assert_true(offers("a.lap", "((DC life (drives ((go Run^", "RunForItem"));
    assert_true(offers("a.rules", "(=> (and) (upload-cmd ru^", "run-for-item"));
    assert_true(offers("a.asl", "+!go <- ru^", "run_for_item"));
    assert_true(offers("a.asl", "+!go <- .pr^", ".print"));
    assert_true(offers("a.asl", "+!go : ene^", "enemy"));
    assert_false(offers("a.lap", "(ene^", "enemy"));
    assert_true(offers("a.lap", "((C fight (elements)) (DC life (drives ((go fi^", "fight"));
    assert_true(offers("a.puml", "[*] --> Idle\nIdle --> ^", "Idle"));
    assert_true(offers("a.scxml", "<state id='idle'><tra^", "transition"));
    assert_true(offers("a.pddl", "(define (problem p) (:domain blocks) (:init (^", "on"));
    assert_true(offers("a.test", "exp^", "expect"));
    assert_true(offers("a.map", "ma^", "mark"));
    assert_int_equal(number_at(ask_at("complete", "a.lap", "(\xC3\xA9 Ru^n", ""), "begin"), 4);
}

static void completion_leaves_out_what_cannot_be_meant(void **state) {
    (void)state;
    assert_true(offers("a.lap", "RunForItem('HE^", "HEALTH"));
    assert_false(offers("a.lap", "RunForItem('HE^", "Health"));
    assert_false(offers("a.lap", "(He^", "HEALTH"));
    assert_false(offers("a.lap", "; Run^", "RunForItem"));
    assert_false(offers("a.lap", "((C fi^", "fi"));
}

static void help_has_signatures_and_comments(void **state) {
    (void)state;
    json_t *help = ask_at("look_up", "a.asl", "+!go <- run_for^_item(health).", "deathmatch");
    assert_string_equal(text_at(help, "meanings.0.kind"), "action");
    assert_contains(text_at(help, "meanings.0.help"), "mini_health_pack");
    assert_int_equal(number_at(help, "begin"), 8);
    assert_int_equal(number_at(help, "end"), 20);
    help = ask_at("look_up", "a.lap", "(bot.sense.Hea^lth 3 <)", "deathmatch");
    assert_string_equal(text_at(help, "meanings.0.detail"), "Health: number");
    help = ask_at("look_up", "a.asl", "+!go <- .n^th(0, L, X).", "");
    assert_string_equal(text_at(help, "meanings.0.detail"), ".nth(I, L, X)");
    help = ask_at("look_up", "a.lisp", ";; Twice\n;; as much.\n(defun dou^ble (x) (* 2 x))", "");
    assert_string_equal(text_at(help, "meanings.0.help"), "Twice as much.");
    assert_true(json_is_null(ask_at("look_up", "a.asl", "+!go <- a(Hea^lth).", "deathmatch")));
    assert_true(json_is_null(ask_at("look_up", "a.txt", "Hea^lth", "deathmatch")));
    expect_refusal("bad-param", "look_up", "{'path': 'a.lap', 'text': 'a', 'offset': 2}");
}

static void definitions_are_found_in_broken_texts_and_other_files(void **state) {
    (void)state;
    ask("write", "{'path': 't/lib/more.asl', 'text': '!help.\\n@l[atomic] +!help <- true.'}");
    ask("write", "{'path': 't/a.lisp', 'text': '\\n(defun near? (x) x)'}");
    ask("write", "{'path': 't/fight.lap', 'text': ''}");
    ask("write", "{'path': 't/bob.asl', 'text': ''}");
    ask("write", "{'path': 't/d.pddl', 'text': '(define (domain d)\\n(:predicates (lit ?x)))'}");
    const char *const cases[][3] = {
        {"t/a.lap", "((DC l (drives ((go he^al)\n(AP heal (", "t/a.lap:2:5"},
        {"t/a.lap", "((C c vars($far=1) (elements ((a Go($f^ar", "t/a.lap:1:12"},
        {"t/a.lap", "((DC l (drives ((go fig^ht)))))", "t/fight.lap:1:1"},
        {"t/a.asl", "{ include(\"lib/more.asl\") }\n+!go <- !he^lp.", "t/lib/more.asl:2:14"},
        {"t/a.asl", "{ include(\"lib/mo^re.asl\") }", "t/lib/more.asl:1:1"},
        {"t/a.asl", "+!a : sa^fe <- if (b) { c }; x(1.5).\nsafe :- true.", "t/a.asl:2:1"},
        {"t/a.rules", "(=> (func ne^ar? 1 true) (b))", "t/a.lisp:2:8"},
        {"t/a.rules", "(=> (we^ak) (b))\n(=> (and (a)) (weak))", "t/a.rules:2:16"},
        {"t/a.puml", "[*] --> B^\nA --> B\nB : do / x", "t/a.puml:3:1"},
        {"t/a.puml", "A^-->B\nstate \"An A\" as A", "t/a.puml:2:17"},
        {"t/a.mmd", "%% A --> B\nA --> B\nB^ --> A", "t/a.mmd:2:7"},
        {"t/a.scxml", "<transition target=\"b^\"/>\n<state id=\"b\"/>", "t/a.scxml:2:12"},
        {"t/a.goap", "(define (agent a) (:domain \"d.pddl\") (li^t", "t/d.pddl:2:15"},
        {"t/p.pddl", "(define (problem p) (:domain D) (:init (li^t", "t/d.pddl:2:15"},
        {"t/a.mas2j", "MAS m { agents: bo^b; }", "t/bob.asl:1:1"},
        {"t/a.test", "brain fight.l^ap", "t/fight.lap:1:1"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        json_t *found = at(ask_at("look_up", cases[i][0], cases[i][1], ""), "meanings.0");
        if (!at(found, "path")) {
            fail_msg("no definition in: %s", cases[i][1]);
        }
        char place[128];
        snprintf(place, sizeof place, "%s:%d:%d", text_at(found, "path"),
                 (int)number_at(found, "line"), (int)number_at(found, "column"));
        assert_string_equal(place, cases[i][2]);
    }
    json_t *hook =
        ask_at("look_up", "t/a.asl", "{ include(\"jgomas.asl\") } +!a <- !add_t^ask(1).", "ctf");
    assert_string_equal(text_at(hook, "meanings.0.kind"), "plan");
    assert_null(at(hook, "meanings.0.path"));
}

// Each start of a file is a text that someone could have typed so far.
static void any_start_of_a_file_is_answered(void **state) {
    (void)state;
    const wits_file *file = NULL;
    for (uint32_t i = 0; (file = wits_asset_at(i)); i++) {
        const wt_syntax *syntax = wt_syntax_for(file->path);
        for (size_t g = 0; syntax && g < WT_COUNT(syntax->glossaries); g++) {
            assert_true(!syntax->glossaries[g] || wits_asset_find(syntax->glossaries[g]));
        }
        for (size_t cut = i % 97; syntax && cut < WT_MIN(file->size, 1000); cut += 97) {
            char text[1024];
            snprintf(text, sizeof text, "%.*s^", (int)cut, (const char *)file->bytes);
            json_t *answer = ask_at("complete", file->path, text, "");
            assert_true((size_t)number_at(answer, "begin") <= cut);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(completion_spells_names_as_each_language_does),
        DESK_TEST(completion_leaves_out_what_cannot_be_meant),
        DESK_TEST(help_has_signatures_and_comments),
        DESK_TEST(definitions_are_found_in_broken_texts_and_other_files),
        DESK_TEST(any_start_of_a_file_is_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
