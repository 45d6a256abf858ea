// Edits of SCXML.
#include "desk.h"

static void text_is_escaped_and_the_namespace_is_declared_once_it_is_needed(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", "<scxml>\n    <state id='a'/>\n</scxml>");
    assert_edited(
        self,
        CONNECT_WITH("chart/a", "chart/a", {"guard", "x < 'y' && z"}, {"after", "2s"},
                     {"action", "say(\"</script>\")"}),
        "<scxml xmlns:wits=\"urn:wits:chart\">\n    <state id='a'>\n"
        "        <transition target=\"a\" wits:after=\"2s\" cond=\"x &lt; 'y' &amp;&amp; z\">"
        "<script>say(\"&lt;/script&gt;\")</script></transition>\n    </state>\n</scxml>");
    assert_string_equal(desk_value(self, "chart/a/->a", "guard"), "x < 'y' && z");
    assert_edited(self, DELETE(desk_part(self, "chart/a/->a")->node),
                  "<scxml xmlns:wits=\"urn:wits:chart\">\n    <state id='a'/>\n</scxml>");
    edit_ok(self, SET("chart/a", {"title", "it's"}));
    assert_contains(desk_text(self), "<state id='a' wits:label='it&apos;s'/>");
}

static void a_label_says_that_a_time_is_a_delay(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", "<scxml><state id='a'/></scxml>");
    edit_ok(self, CONNECT_WITH("chart/a", "chart/a", {"after", "2s"}, {"guard", "near"}));
    assert_string_equal(desk_part(self, self->part)->label, "after 2s [near]");
}

static void the_files_own_prefixes_are_used(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml",
             "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:w='urn:wits:chart'>"
             "<s:state id='a'><s:onexit/></s:state></s:scxml>");
    edit_ok(self, ADD_WITH("do", "into", "chart/a", {"action", "run"}));
    edit_ok(self, ADD_WITH("choice", "after", "chart/a", {"name", "c"}));
    assert_contains(desk_text(self), "<s:onexit/> <w:do action=\"run\"/></s:state> "
                                     "<s:state id=\"c\" w:role=\"choice\"/></s:scxml>");
}

#define REFERRING(name)                                                                            \
    "<scxml initial='" name "'>\n  <state id='" name "'>\n    <!-- why -->\n  </state>\n"          \
    "  <state id='b'>\n    <transition target='" name " b'/>\n"                                    \
    "    <transition cond=\"In('" name "')\" target='" name "'/>\n  </state>\n</scxml>"

static void references_follow_a_state_and_go_with_it(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", REFERRING("a"));
    assert_edited(self, SET("chart/a", {"name", "z"}), REFERRING("z"));
    assert_refusal(self, SET("chart/z", {"name", "b"}), "repeated-name@2:14 ");
    assert_edited(self, DELETE("chart/z"),
                  "<scxml>\n  <!-- why -->\n  <state id='b'>\n    <transition target='b'/>\n"
                  "  </state>\n</scxml>");
}

static void a_moved_state_is_indented_anew_but_its_code_is_not(void **state) {
    desk *self = *state;
    desk_put(
        self, "a.scxml",
        "<scxml>\n  <state id='p' initial='a'>\n    <!-- a -->\n    <state id='a'>\n"
        "      <onentry><script>x\n    y</script></onentry>\n    </state>\n    <final id='f'/>\n"
        "  </state>\n</scxml>");
    assert_edited(self, MOVE("chart/p/a", "before", "chart/p"),
                  "<scxml>\n  <!-- a -->\n  <state id='a'>\n"
                  "    <onentry><script>x\n    y</script></onentry>\n  </state>\n"
                  "  <state id='p'>\n    <final id='f'/>\n  </state>\n</scxml>");
    assert_refusal(self, CONNECT("chart/p/(initial)", "chart/a"), "wrong-place@1:1 ");
}

static void a_reaction_with_a_target_is_a_transition(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", "<scxml><state id='a'><transition event='e'/></state></scxml>");
    edit_ok(self, SET("chart/a/(reaction)", {"target", "a"}));
    assert_string_equal(self->part, "chart/a/->a");
    edit_ok(self, SET("chart/a/->a", {"target", ""}));
    assert_string_equal(self->part, "chart/a/(reaction)");
}

static void a_fork_has_one_transition_and_data_a_model(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml",
             "<scxml>\n  <parallel id='p'><state id='a'/><state id='b'/></parallel>\n</scxml>");
    edit_ok(self, ADD_WITH("fork", "into", "chart", {"name", "f"}));
    edit_ok(self, CONNECT("chart/f", "chart/p/a"));
    edit_ok(self, CONNECT("chart/f", "chart/p/b"));
    edit_ok(self, CONNECT("chart/(initial)", "chart/f"));
    assert_edited(
        self, ADD_WITH("data", "into", "chart", {"name", "hp"}, {"value", "3"}),
        "<scxml xmlns:wits=\"urn:wits:chart\" initial=\"f\">\n"
        "  <datamodel>\n    <data id=\"hp\" expr=\"3\"/>\n  </datamodel>\n"
        "  <parallel id='p'><state id='a'/><state id='b'/></parallel>\n"
        "  <state id=\"f\" wits:role=\"fork\">\n    <transition target=\"a b\"/>\n  </state>\n"
        "</scxml>");
    assert_int_equal(desk_part(self, "chart/f/->a b")->target_count, 2);
    assert_true(self->outline->loads);
}

static wits_status add_a_guarded_arrow(void *context) {
    desk *self = context;
    wits_edit edit = CONNECT_WITH("chart/a", "chart/a", {"after", "1s"}, {"action", "x < 1"});
    wits_change *change = NULL;
    wits_status status = wits_change_create(self->host.runtime, &self->def, &edit, &change);
    wits_change_destroy(change);
    return status;
}

static void any_allocation_may_fail(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", REFERRING("a"));
    test_each_allocation_failing(&self->host, add_a_guarded_arrow, self);
}

#define USING(lt)                                                                                  \
    "<scxml><datamodel><data id='" lt "' expr='1'/></datamodel><state id='lt'>"                    \
    "<transition event='lt' cond='" lt "&lt;2 || &quot;lt&quot;' target='lt'>"                     \
    "<send event='lt' delayexpr='" lt "'><param name='lt' location='" lt "'/></send>"              \
    "<script>// lt's gone\n" lt " = _event.lt</script></transition></state></scxml>"

static void renaming_data_renames_its_uses(void **state) {
    desk *self = *state;
    desk_put(self, "a.scxml", USING("lt"));
    assert_edited(self, SET("chart/(data)", {"name", "least"}), USING("least"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(text_is_escaped_and_the_namespace_is_declared_once_it_is_needed),
        desk_test(a_label_says_that_a_time_is_a_delay),
        desk_test(the_files_own_prefixes_are_used),
        desk_test(references_follow_a_state_and_go_with_it),
        desk_test(a_moved_state_is_indented_anew_but_its_code_is_not),
        desk_test(a_reaction_with_a_target_is_a_transition),
        desk_test(a_fork_has_one_transition_and_data_a_model),
        desk_test(renaming_data_renames_its_uses),
        desk_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
