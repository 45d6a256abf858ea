// What edits of every language share: encodings, drafts, wrong requests and lack of memory.
#include "desk.h"

static void assert_bytes(desk *self, const char *wanted, size_t size) {
    assert_int_equal(self->bytes.size, size);
    assert_memory_equal(self->bytes.bytes, wanted, size);
}

static void files_keep_their_encoding_and_line_ends(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", "\xEF\xBB\xBF@startuml\r\n[*] --> A\r\n@enduml");
    assert_edited(self, ADD_WITH("state", "into", "chart", {"name", "\xC3\xA9"}),
                  "\xEF\xBB\xBF@startuml\r\n[*] --> A\r\nstate \xC3\xA9\r\n@enduml");
    desk_put(self, "a.puml", "@startuml\r' caf\xE9\r[*] --> A\r@enduml\r");
    assert_edited(self,
                  ADD_WITH("description", "into", "chart/A", {"text", "\xC3\xA9\xE2\x82\xAC"}),
                  "@startuml\r' caf\xE9\r[*] --> A\rA : \xE9\x80\r@enduml\r");
    assert_refusal(self, SET("chart/A", {"name", "\xE6\x97\xA5"}), "encoding@3:9 ");
    desk_put_bytes(self, "a.txt", "\xFE\xFF\0a\0\r\0\n", 8);
    edit_ok(self, EDIT(.operation = "retype", .text = "a\n\xF0\x9F\x98\x80\n"));
    assert_bytes(self, "\xFE\xFF\0a\0\r\0\n\xD8\x3D\xDE\0\0\r\0\n", 16);
    desk_put_bytes(self, "a.txt", "a\0\n\0", 4);
    edit_ok(self, EDIT(.operation = "retype", .text = "ab\n"));
    assert_bytes(self, "a\0b\0\n\0", 6);
}

static void retyping_touches_only_the_lines_that_differ(void **state) {
    desk *self = *state;
    desk_put(self, "a.asl", "one\r\ntwo\nthree\r\nfour\n");
    assert_edited(self, EDIT(.operation = "retype", .text = "1\ntwo\nthree\nfour\nfive\n"),
                  "1\r\ntwo\nthree\r\nfour\nfive\n");
    assert_int_equal(self->splice_count, 2);
}

static void a_draft_can_be_edited_and_broken_syntax_cannot(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", "((DC life (drives ((a helth)))))");
    assert_ok(wits_vocabulary_create(self->host.runtime, &self->def.vocabulary));
    assert_string_equal(desk_part(self, "life/a/helth")->node, "life/a/helth");
    assert_false(self->outline->loads);
    assert_string_equal(self->host.codes, "unknown-action@1:23 ");
    wits_edit rename = SET("life/a", {"name", "b"});
    rename.must_load = true;
    assert_refusal(self, rename, "would-not-load@1:21 ");
    edit_ok(self, SET("life/a", {"name", "b"}));
    wits_vocabulary_release(self->def.vocabulary);
    self->def.vocabulary = NULL;

    desk_put(self, "a.lap", "((DC life (drives ((a x 1)) ((b $)))))");
    assert_int_equal(desk_look(self)->part_count, 0);
    assert_non_null(self->outline->read_only);
    assert_refusal(self, DELETE("life/a"), "read-only@1:33 ");
    desk_put(self, "a.mmd", "stateDiagram-v2\n[*] --> A\n");
    assert_false(desk_part(self, "chart/A")->is_removable);
    assert_refusal(self, DELETE("chart/A"), "read-only@1:1 ");
}

static void wrong_requests_are_refused(void **state) {
    desk *self = *state;
    desk_put(self, "a.puml", "@startuml\n[*] --> A\n@enduml\n");
    assert_refusal(self, EDIT(.operation = "fold"), "bad-edit@1:1 ");
    assert_refusal(self, EDIT(.operation = "move"), "bad-edit@1:1 ");
    assert_refusal(self, DELETE("chart/B"), "unknown-part@1:1 ");
    assert_refusal(self, ADD("drive", "into", "chart"), "unknown-kind@1:1 ");
    assert_refusal(self, ADD("state", "under", "chart/A"), "bad-edit@2:9 ");
    assert_refusal(self, SET("chart/A", {"colour", "red"}), "unknown-field@2:9 ");
    assert_refusal(self, SET("chart/A", {"name", " "}), "bad-value@2:9 ");
    assert_refusal(self, CONNECT("chart/final", "chart/A"), "wrong-place@1:10 ");
    assert_refusal(self, START("machine"), "not-allowed@1:1 ");
    wits_splice beyond = {{2, 9}, "", 0};
    assert_false(wits_splices_apply(&beyond, 1, "abc", 3, wt_buffer_sink(&self->bytes)));
}

static void an_outline_is_exported_as_json(void **state) {
    desk *self = *state;
    wt_buffer json = wt_buffer_make(&self->host.allocator);
    desk_put(self, "a.puml", "");
    assert_true(wits_outline_export(desk_look(self), wt_buffer_sink(&json)));
    assert_contains(wt_buffer_text(&json), "\"starts\":[\"network\",\"machine\"],\"repairs\":[]}");
    desk_put(self, "a.puml", "@startuml\nA --> B : / say(\"x\")\n@enduml\n");
    assert_true(wits_outline_export(desk_look(self), wt_buffer_sink(&json)));
    assert_contains(wt_buffer_text(&json), "\"parent\":\"chart/A\",\"targets\":[\"chart/B\"],");
    assert_contains(wt_buffer_text(&json), "\"value\":\"say(\\\"x\\\")\"");
    wt_buffer_free(&json);
}

typedef struct attempt {
    desk *desk;
    wits_edit edit;
} attempt;

static wits_status look_and_edit(void *context) {
    attempt *work = context;
    wits_outline *outline = NULL;
    wits_change *change = NULL;
    wits_runtime *runtime = work->desk->host.runtime;
    wits_status status = wits_outline_create(runtime, &work->desk->def, &outline);
    if (status == WITS_OK) {
        status = wits_change_create(runtime, &work->desk->def, &work->edit, &change);
    }
    wits_outline_destroy(outline);
    wits_change_destroy(change);
    return status;
}

static void any_allocation_may_fail(void **state) {
    desk *self = *state;
    desk_put(self, "a.lap", "((AP p (x(1))) (DC life (drives ; c\n((a p)) ((b y)))))");
    test_each_allocation_failing(&self->host, look_and_edit, &(attempt){self, DELETE("p")});
    test_each_allocation_failing(
        &self->host, look_and_edit,
        &(attempt){self, ADD_WITH("test", "into", "life/a", {"value", "a b"})});
    desk_put(self, "a.puml", "@startuml\n' c\n[*] --> a\na --> b\na : (=> (x) (y))\n@enduml\n");
    test_each_allocation_failing(&self->host, look_and_edit,
                                 &(attempt){self, MOVE("a", "into", "b")});
    desk_put(self, "a.puml", "@startuml\n[*] --> a\na : entry / x\n@enduml\n");
    test_each_allocation_failing(
        &self->host, look_and_edit,
        &(attempt){self, CONNECT_WITH("chart/a", "chart/final", {"guard", "x"})});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(files_keep_their_encoding_and_line_ends),
        desk_test(retyping_touches_only_the_lines_that_differ),
        desk_test(a_draft_can_be_edited_and_broken_syntax_cannot),
        desk_test(wrong_requests_are_refused),
        desk_test(an_outline_is_exported_as_json),
        desk_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
