// Edits of POSH plans.
#include "desk.h"

#define PLAN(drives) "((DC life (drives\n" drives ")))\n"

static void new_parts_follow_the_layout(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", "(\n\t(DC life\n\t\t(drives\n\t\t\t((a x)) ; first\n\t\t)\n\t)\n)\n");
    edit_ok(self, ADD_WITH("drive", "after", "life/a", {"name", "b"}, {"trigger", "(hurt)"}));
    assert_int_equal(self->splice_count, 1);
    assert_edited(self, ADD_WITH("competence", "instead", "life/b/DoNothing", {"name", "flee"}),
                  "(\n\t(C flee\n\t\t(elements\n\t\t\t((rest DoNothing))\n\t\t)\n\t)\n"
                  "\t(DC life\n\t\t(drives\n\t\t\t((a x)) ; first\n"
                  "\t\t\t((b (trigger ((hurt))) flee))\n\t\t)\n\t)\n)\n");
    assert_string_equal(self->part, "flee");
    assert_string_equal(desk_look(self)->palette[0].name, "flee");
    uint32_t definition = desk_part(self, "life/b/flee")->definition;
    assert_string_equal(self->outline->parts[definition].id, "flee");
}

static void a_moved_rule_takes_its_comments(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", PLAN("  ; why\n  ((a x)) ; how\n  ((b y))"));
    assert_edited(self, MOVE("life/a", "after", "life/b"),
                  PLAN("  ((b y))\n  ; why\n  ((a x)) ; how\n  "));
    assert_edited(self, DELETE("life/a"), PLAN("  ((b y))\n  ; why\n  ; how\n  "));
    assert_refusal(self, DELETE("life/b"), "last-part@2:4 ");
}

static void tests_and_their_comparisons(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", PLAN("((a (trigger (hurt)) x))\n((b y))"));
    assert_refusal(self, SET("life/a/?hurt", {"operator", "<"}), "bad-value@2:15 ");
    assert_edited(self,
                  SET("life/a/?hurt", {"operator", "<"}, {"value", "3"}, {"arguments", "'ME"}),
                  PLAN("((a (trigger ((hurt('ME) 3 <))) x))\n((b y))"));
    assert_edited(self, MOVE(self->part, "into", "life/b"),
                  PLAN("((a x))\n((b (trigger ((hurt('ME) 3 <))) y))"));
    assert_edited(self, SET(self->part, {"value", ""}),
                  PLAN("((a x))\n((b (trigger ((hurt('ME)))) y))"));
    edit_ok(self, DELETE(self->part));
    assert_edited(self, ADD_WITH("goal", "into", "life", {"name", "won"}),
                  "((DC life (goal ((won))) (drives\n((a x))\n((b y)))))\n");
    assert_edited(
        self, SET("life/a", {"frequency", "2"}, {"unit", "hz"}, {"comment", "say \"hi\""}),
        "((DC life (goal ((won))) (drives\n((a x (hz 2) \"say \\\"hi\\\"\"))\n((b y)))))\n");
}

static void renaming_follows_references_and_deleting_cleans_them_up(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap",
             "((AP go vars($to=1) (walk($to)))\n (AP twice (go go($to=2)))\n"
             " (DC life (drives ((a go)) ((b twice)))))");
    edit_ok(self, SET("go/$to", {"name", "place"}));
    assert_edited(self, SET("go", {"name", "run"}),
                  "((AP run vars($place=1) (walk($place)))\n (AP twice (run run($place=2)))\n"
                  " (DC life (drives ((a run)) ((b twice)))))");
    assert_refusal(self, SET("run", {"name", "twice"}), "edit-breaks-file@1:6 ");
    assert_refusal(self, ADD_WITH("action", "into", "run", {"name", "twice"}),
                   "edit-breaks-file@1:2 ");
    assert_edited(self, DELETE("run"), "((AP twice (DoNothing))\n (DC life (drives ((b twice)))))");
}

static void arguments_and_parameters(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", PLAN("((a say))"));
    assert_edited(self, ADD_WITH("argument", "into", "life/a/say", {"value", "back \"soon\")"}),
                  PLAN("((a say(\"back \\\"soon\\\")\")))"));
    edit_ok(self, ADD_WITH("argument", "into", "life/a/say", {"name", "to"}, {"value", "$team"}));
    edit_ok(self, ADD_WITH("parameter", "into", "life", {"name", "team"}, {"value", "'RED"}));
    assert_edited(self, DELETE("life/a/say/$0"),
                  "((DC life vars($team='RED) (drives\n((a say($to=$team))))))\n");
    edit_ok(self, DELETE("life/a/say/$to"));
    assert_edited(self, DELETE("life/$team"), PLAN("((a say))"));
}

static void text_cannot_leave_its_field(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", PLAN("((a x))"));
    assert_refusal(self, SET("life/a", {"name", "two words"}), "bad-name@2:3 ");
    assert_refusal(self, SET("life/a", {"name", "trigger"}), "edit-breaks-file@2:3 ");
    assert_refusal(self, SET("life/a", {"action", "y)) ((b z"}), "bad-value@2:5 ");
    assert_refusal(self, SET("life/a", {"frequency", "1) x"}), "bad-value@2:2 ");
    assert_refusal(self, SET("life/a", {"comment", "\x1B[2J"}), "bad-value@2:2 ");
    assert_refusal(self, ADD("step", "into", "life"), "wrong-place@1:2 ");
}

static void classic_plans_stay_classic(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap",
             "((C c1 nil nil (elements ((s nil x nil))))\n"
             " (SRDC life (drives (parallel (a c1) (b y)) ((d z)))))");
    edit_ok(self, SET("c1", {"timeout", "3"}));
    edit_ok(self, ADD_WITH("goal", "into", "c1", {"name", "done"}, {"value", "yes"}));
    edit_ok(self, SET("c1/s", {"retries", "2"}, {"trigger", "(hurt)"}));
    assert_edited(
        self, MOVE("life/d", "before", "life/b"),
        "((C c1 (seconds 3) (goal ((done yes))) (elements ((s (trigger ((hurt))) x 2))))\n"
        " (SRDC life (drives (parallel (a c1) (d z) (b y)))))");
    desk_put(self, "a.lap", PLAN("(parallel (a x) (b y))"));
    edit_ok(self, SET("life/a", {"parallel", "false"}));
    assert_contains(desk_text(self), "as classic POSH.\n" PLAN("((a x) (b y))"));
    assert_string_equal(desk_look(self)->dialect, "classic");
    desk_put(self, "a.lap", "");
    edit_ok(self, START("classic"));
    assert_string_equal(desk_look(self)->dialect, "classic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(new_parts_follow_the_layout),
        desk_test(a_moved_rule_takes_its_comments),
        desk_test(tests_and_their_comparisons),
        desk_test(renaming_follows_references_and_deleting_cleans_them_up),
        desk_test(arguments_and_parameters),
        desk_test(text_cannot_leave_its_field),
        desk_test(classic_plans_stay_classic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
