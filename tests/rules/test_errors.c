// Each mistake gets one message, at its place, with the remedy.
#include "rig.h"

#define STATE(rule) CHART("[*] --> a\na : " rule "\n")
#define FIRES(name) #name " : (=> (and) (print 1))\n"

static void in_rules(void **state) {
    rig *self = *state;
    assert_refused(self, "(=> (enemy ?target)\n  (near ?targt))", "unbound-variable@2:9 ",
                   "?targt has no value here; did you mean '?target'?");
    assert_refused(self, "(=> (or (a ?x) (b) (c)) (d ?x))", "unbound-variable@1:28 ",
                   "each branch of an 'or'");
    assert_refused(self, "(=> (not (a ?x)) (d ?x))", "unbound-variable@1:21 ", "outside any 'not'");
    assert_refused(self, "(=> (and (test (< ?y 1)) (func + ?x ?y)) (d))", "unbound-variable@1:34 ",
                   "?x has no value");
    assert_refused(self, "(=> (walk ?_) (upload-cmd walk))", "unbound-variable@1:11 ", "name it");
    assert_refused(self, "(=> (at 1, 2) (d))", "invalid-name@1:9 ", "not commas");
    assert_refused(self, "(=> (and (a ?x) (< ?x 1)) (d))", "invalid-name@1:18 ", "(test (<");
    assert_refused(self, "(=> ((a) (b)) (d))", "invalid-name@1:6 ", "write (and ...)");
    assert_refused(self, "(=> (a))", "rule-syntax@1:1 ", "concludes nothing");
    assert_refused(self, "(=> (a) (and))", "rule-syntax@1:1 ", "concludes nothing");
    assert_refused(self, "(=> (a) (not (b)))", "rule-syntax@1:10 ", "cannot be concluded");
    assert_refused(self, "(=> (not (b)) (a))\n(=> (a) (b))", "circular-negation@1:10 ", "'b'");
    assert_refused(self, "; Nothing.\n", "no-rules@1:1 ", "has no rule");
    assert_refused(self, "(=> (a) (print \"b))", "unclosed-string@1:16 ", "never ends");
    assert_refused(self,
                   "(=> (and (or a b c) (or a b c) (or a b c) (or a b c) (or a b c) (or a b c)) d)",
                   "rule-too-large@1:65 ", "split this one");
}

static void in_brackets(void **state) {
    rig *self = *state;
    assert_refused(self, "(=> (a) (b)\n(=> (b) (c))", "unclosed-bracket@2:1 ", "a ')' is missing");
    assert_refused(self, "(=> (and (a)\n (upload-cmd walk))", "unclosed-bracket@2:2 ",
                   "among the conditions");
    assert_refused(self, "(=> (a) (b)))", "extra-bracket@1:13 ", "closes nothing");
    assert_refused(self, STATE("(=> (and (a) (b))\na : (c)"), "unclosed-bracket@4:7 ",
                   "add the ')'");
    assert_refused(self, STATE("(=> (a) (b)))"), "extra-bracket@3:17 ", "closes nothing");
}

static void in_calls(void **state) {
    rig *self = *state;
    assert_refused(self, "(defun near? (a) t)\n(=> (func nearr? 1 ?r) (d))",
                   "unknown-function@2:11 ", "did you mean 'near?'?");
    assert_refused(self, "(=> (func amo-left ?r) (d))", "unknown-function@1:11 ", "'ammo-left'");
    assert_refused(self, "(=> (func zzz ?r) (d))", "unknown-function@1:11 ", "with defun");
    assert_refused(self, "(=> (func sqrt 4) (d))", "wrong-arity@1:11 ", "is its result");
    assert_refused(self, "(defun f (a) a)\n(=> (f 1) (d))", "function-as-pattern@2:6 ", "(func f");
    assert_refused(self, "(=> (a) (upload-cmd wakl))", "unknown-action@1:21 ", "'walk'");
    assert_refused(self, "(=> (a) (upload-cmd aim))", "wrong-arity@1:21 ", "(aim ...)");
    assert_refused(self, "(=> (a) (upload-cmd aim 1 up))", "bad-argument@1:27 ", "a number");
    assert_refused(self, "(=> (a) (upload-cmd run :priority))", "command-syntax@1:25 ", ":group");
    assert_refused(self, "(load \"gone.lisp\")", "functions-not-read@1:7 ", "no file 'gone.lisp'");
}

static void in_functions(void **state) {
    rig *self = *state;
    assert_refused(self, "(defun f (a) (if a yes 'no))", "unbound-variable@1:20 ", "put a '");
    assert_refused(self, "(defun f (?a) 1)", "invalid-name@1:11 ", "without ?");
    assert_refused(self, "(defun f (a) (setq a 1))", "unsupported-lisp@1:15 ", "no 'setq'");
    assert_refused(self, "(defun f () (ammo-left))", "impure-function@1:14 ", "is a sense");
    assert_refused(self, "(defun f (a) (if a 1) 2)", "lisp-syntax@1:23 ", "one expression");
    assert_refused(self, "(defun max (a) a)", "repeated-name@1:8 ", "another name");
    test_host_file(&self->host, "brain.lisp", "\n(defun f (a) (g a))");
    assert_refused(self, "(=> (a) (b))", "unknown-function@2:15 ", "brain.lisp:2:15");
}

static void in_networks(void **state) {
    rig *self = *state;
    assert_refused(self, STATE("Looks around."), "state-without-rule@2:9 ", "<<sr>>");
    assert_refused(self, CHART("[*] --> a\nstate a <<choice>>\n"), "missing-stereotype@3:7 ",
                   "<<sr>> for a relay");
    assert_refused(self, CHART("[*] --> a\nstate a <<treshold>>\n"), "unknown-stereotype@3:11 ",
                   "did you mean 'threshold'?");
    assert_refused(self, CHART("[*] --> a\na --> b : <<inhibit>>\n" FIRES(a) FIRES(b)),
                   "missing-stereotype@3:7 ", "give 'b' the stereotype <<threshold>>");
    assert_refused(self, CHART("[*] --> a\na --> b : suppress\n" FIRES(a) FIRES(b)),
                   "missing-stereotype@3:11 ", "<<suppress>>");
    assert_refused(self, CHART("[*] --> a\nstate a {\n[*] --> b : (x)\nb : (y)\nb --> [*]\n}\n"),
                   "missing-stereotype@3:7 ", "give it the stereotype <<rule>>");
    assert_refused(self, CHART("[*] --> a : [(x)]\n" FIRES(a)), "missing-stereotype@2:14 ",
                   "into a state's rule");
    assert_refused(self, CHART("[*] --> a\na --> b\nb --> a\n" FIRES(a) FIRES(b)),
                   "network-cycle@4:1 ", "end the branch at [*]");
    assert_refused(self, CHART("state a <<sr>>\n[*] --> a\n" FIRES(a)), "misplaced-rule@4:5 ",
                   "a plain state of its own");
    assert_refused(self, CHART(FIRES(a)), "no-start@1:1 ", "from [*]");
    assert_refused(self, CHART("[*] --> a\nstate a {\n[*] --> b\n}\na --> [*]\n" FIRES(b)),
                   "no-end@6:1 ", "never leaves 'a'");
    assert_refused(self, CHART("state a <<threshold>>\n[*] --> a : {weight=lots}\n"),
                   "bad-number@3:21 ", "must be a number");
    assert_refused(self, CHART("[*] --> my-state\n"), "invalid-name@2:9 ", "hyphen");
    assert_refused(self,
                   CHART("[*] --> a\n") CHART("title a\n[*] --> b\n") CHART("title b\n[*] --> a\n"),
                   "chart-cycle@10:9 ", "never end");
}

#define DRAWN(lines) CHART("[*] --> a\nstate a <<rule>> {\n" lines "}\n")

static void in_drawn_rules(void **state) {
    rig *self = *state;
    assert_refused(self, DRAWN("[*] --> b : enemy ?x\nb --> [*]\n"), "invalid-name@4:13 ",
                   "round brackets");
    assert_refused(self, DRAWN("[*] --> b\nstate \"near ?x\" as b\nb --> [*]\n"),
                   "invalid-name@5:8 ", "no valid conclusion");
    assert_refused(self, DRAWN("[*] --> b : (x)\nb : (y ?z)\nb --> [*]\n"), "unbound-variable@5:8 ",
                   "?z");
    assert_refused(self, DRAWN("[*] --> b : (x)\n"), "unfinished-rule@4:9 ", "final state");
    assert_refused(self, DRAWN("[*] --> b\nb --> b\n"), "bad-drawn-rule@5:7 ", "circle");
}

static void brackets_that_a_drawn_rule_lacks(void **state) {
    rig *self = *state;
    assert_refused(self, DRAWN("[*] --> b : (x ?y)\nb : near ?y\nb --> [*]\n"), "invalid-name@5:5 ",
                   "round brackets");
    assert_refused(self, DRAWN("[*] --> b\nb : upload-cmd walk\nb --> [*]\n"), "invalid-name@5:5 ",
                   "round brackets");
    assert_refused(self, DRAWN("[*] --> b : [(x ?y]\nb --> [*]\n"), "unclosed-bracket@4:18 ",
                   "add the ')'");
    assert_int_equal(rig_try(self, DRAWN("[*] --> b : (x)\nb : Far? It is.\nb --> [*]\n")),
                     WITS_OK);
}

static void weights_and_thresholds_without_their_braces(void **state) {
    rig *self = *state;
    assert_refused(self, CHART("state a <<threshold>>\n[*] --> a : weight=2\n"),
                   "missing-stereotype@3:13 ", "{weight=2}");
    assert_refused(self, CHART("state a <<threshold>>\n[*] --> a : -1\n"),
                   "missing-stereotype@3:13 ", "{weight=2}");
    assert_refused(self, CHART("state a <<threshold>>\n[*] --> a\na : threshold = 3\n"),
                   "missing-stereotype@4:5 ", "{threshold=2}");
}

static void words_in_capitals(void **state) {
    rig *self = *state;
    assert_refused(self, "(=> (AND (a) (b)) (print 1))", "invalid-name@1:6 ", "small letters: and");
    assert_refused(self, "(=> (a) (UPLOAD-CMD walk))", "invalid-name@1:10 ",
                   "small letters: upload-cmd");
}

static void a_misspelt_state_or_title_gets_the_name_that_was_meant(void **state) {
    rig *self = *state;
    assert_refused(self, CHART("[*] --> trun\n" FIRES(turn)), "state-without-rule@2:9 ",
                   "did you mean 'turn'?");
    assert_refused(self, CHART("[*] --> too_far\n") CHART("title too-far <<rule>>\n[*] --> [*]\n"),
                   "unused-chart@5:7 state-without-rule@2:9 ", "did you mean 'too_far'?");
}

static void what_is_only_unwise_gets_a_warning(void **state) {
    static const char *const cases[][3] = {
        {"(=> (a) (in-range 1))\n(=> (in-rang ?x) (print))", "unused-conclusion@1:9 ", "'in-rang'"},
        {"(=> (a) (near 1))\n(=> (near ?x ?y) (print))", "arity-mismatch@1:9 ", "line 2"},
        {CHART("[*] --> a\n" FIRES(a) FIRES(b)), "unreachable-state@4:1 ", "never active"},
        {CHART("[*] --> a\n" FIRES(a)) CHART("title b <<rule>>\n[*] --> [*]\n"),
         "unused-chart@6:7 ", "never runs"},
        {CHART("[*] --> a : <<subsume>>\n" FIRES(a)), "unknown-stereotype@2:15 ", "<<suppress>>"},
        {CHART("state a <<threshold>>\n[*] --> a\na : {threshold=2}\n"), "unreachable-state@2:1 ",
         "below its threshold"},
        {CHART("state a <<threshold>>\n[*] --> a : {weight=2}\na : {threshold=2}\n"), "", ""},
        {"(=> (a ?x) (walk ?x) (upload-cmd walk))", "", ""},
    };
    rig *self = *state;
    self->lint = true;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        rig_load(self, cases[i][0]);
        assert_string_equal(self->host.codes, cases[i][1]);
        assert_contains(self->host.log, cases[i][2]);
    }
}

static const wits_percept percepts[] = {{.name = "hurt"},
                                        {.name = "sensed", .arguments = {"Who"}},
                                        {.name = "at", .arguments = {"Who", "X", "Y"}},
                                        {.name = "at", .arguments = {"Place"}}};

static void a_pattern_that_no_fact_can_match_gets_a_warning(void **state) {
    static const char *const cases[][3] = {
        {"(=> (sensd ?x) (print))", "unknown-fact@1:5 ", "did you mean 'sensed'?"},
        {"(=> (sensed ?x ?y) (print))", "unknown-fact@1:5 ",
         "1 argument, not 2; write (sensed ?Who)"},
        {"(=> (not (AmmoLeft 0)) (print))", "unknown-fact@1:10 ", "(func NAME ?answer)"},
        {"(facts (road a))\n(=> (or (road ?x) (raod ?x)) (print))", "unknown-fact@2:19 ",
         "'road'?"},
        {"(facts (road a))\n(=> (or (road ?x) (road)) (print))", "unknown-fact@2:19 ", "line 1"},
        {CHART("[*] --> a\na : (=> (hurts) (print))\n"), "unknown-fact@3:9 ", "'hurt'?"},
        {"(=> (and (hurt) (at ?p) (at ?w ?x ?y)) (near ?w))\n(=> (near ?w) (print))", "", ""},
    };
    rig *self = *state;
    self->lint = true;
    const wits_percept half_named[] = {{.name = NULL}, {.name = "hurt"}};
    assert_int_equal(wits_declare_percepts(self->vocabulary, half_named, 2), WITS_ERROR_ARGUMENT);
    rig_load(self, cases[0][0]);
    assert_string_equal(self->host.codes, "");
    assert_ok(wits_declare_percepts(self->vocabulary, percepts, 1));
    assert_ok(wits_declare_percepts(self->vocabulary, percepts + 1, WT_COUNT(percepts) - 1));
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        rig_load(self, cases[i][0]);
        assert_string_equal(self->host.codes, cases[i][1]);
        assert_contains(self->host.log, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(in_rules),
        rig_test(a_pattern_that_no_fact_can_match_gets_a_warning),
        rig_test(in_brackets),
        rig_test(in_calls),
        rig_test(in_functions),
        rig_test(in_networks),
        rig_test(in_drawn_rules),
        rig_test(brackets_that_a_drawn_rule_lacks),
        rig_test(weights_and_thresholds_without_their_braces),
        rig_test(words_in_capitals),
        rig_test(a_misspelt_state_or_title_gets_the_name_that_was_meant),
        rig_test(what_is_only_unwise_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
