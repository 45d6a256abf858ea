// What the tools count on from jansson, and so from the code that stands in for it.
#include <jansson.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "support/support.h"

#define AS_PRINTED (JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15))

static void assert_written(json_t *json, size_t flags, const char *expected) {
    char *text = json_dumps(json, flags);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
    json_decref(json);
}

static json_t *parse(const char *text) {
    return json_loadb(text, strlen(text), JSON_REJECT_DUPLICATES, NULL);
}

static void packs_each_kind_of_value(void **state) {
    (void)state;
    json_t *shared = json_sprintf("%d of %s", 2, "them");
    json_t *json =
        json_pack("{ss si sI sb sn sf so sO s[i, b] s:s? so? ss* so*}", "s", "x", "i", -1, "I",
                  (json_int_t)1 << 40, "b", 1, "n", "f", 0.5, "o", json_object(), "O", shared, "a",
                  1, 0, "?", NULL, "o?", NULL, "*", NULL, "o*", NULL);
    assert_written(json, JSON_COMPACT,
                   "{\"s\":\"x\",\"i\":-1,\"I\":1099511627776,\"b\":true,\"n\":null,\"f\":0.5,"
                   "\"o\":{},\"O\":\"2 of them\",\"a\":[1,false],\"?\":null,\"o?\":null}");
    assert_written(shared, AS_PRINTED, "\"2 of them\"");
    // The leak checker sees whether these release what they were given.
    assert_null(json_pack("{so so}", "lost", NULL, "later", json_array()));
    assert_null(json_pack("[o s]", json_array(), "\xFF"));
}

static void writes_numbers_and_text(void **state) {
    (void)state;
    assert_written(json_pack("[ffffff]", 0.1, 3.0, 1e-7, -1.5e300, 1e15, 1.0 / 3), AS_PRINTED,
                   "[0.1, 3.0, 1e-7, -1.5e300, 1e15, 0.333333333333333]");
    assert_written(json_stringn("\"\\/\n\x1B\0é😀", 12), AS_PRINTED,
                   "\"\\\"\\\\/\\n\\u001B\\u0000\\u00E9\\uD83D\\uDE00\"");
    assert_written(json_pack("{ss}", "é", "😀"), 0, "{\"é\": \"😀\"}");
}

static void edits_keep_the_order(void **state) {
    (void)state;
    json_t *json = parse("{\"z\": [1, 3], \"a\": 2}");
    json_t *array = json_object_get(json, "z");
    assert_int_equal(json_array_insert_new(array, 1, json_true()), 0);
    assert_int_equal(json_array_set_new(array, 0, json_null()), 0);
    assert_int_equal(json_array_set_new(array, 3, json_integer(1)), -1);
    assert_int_equal(json_object_set_new(json, "m", json_string("new")), 0);
    assert_int_equal(json_object_set_new(json, "a", json_integer(4)), 0);
    assert_int_equal(json_object_set_new(array, "a", json_integer(4)), -1);
    void *second = json_object_iter_next(json, json_object_iter(json));
    assert_string_equal(json_object_iter_key(second), "a");
    assert_int_equal(json_integer_value(json_object_iter_value(second)), 4);
    assert_null(json_object_iter_next(json, json_object_iter_next(json, second)));
    json_t *same = parse("{\"m\": \"new\", \"a\": 4, \"z\": [null, true, 3]}");
    assert_true(json_equal(json, same));
    json_array_set_new(json_object_get(same, "z"), 2, json_real(3));
    assert_false(json_equal(json, same));
    json_decref(same);
    assert_written(json, 0, "{\"z\": [null, true, 3], \"a\": 4, \"m\": \"new\"}");
}

static void reads_what_is_json_and_nothing_else(void **state) {
    (void)state;
    assert_written(parse(" [ -0, 9007199254740993, 2.50E+1, \"\\ud83d\\ude00\\t\\/\", {} ]\r\n"), 0,
                   "[0, 9007199254740993, 25.0, \"😀\\t/\", {}]");
    static const char *const wrong[] = {"",
                                        "3",
                                        "[1,]",
                                        "[,1]",
                                        "[1 2]",
                                        "[01]",
                                        "[1.]",
                                        "[-]",
                                        "[1e]",
                                        "[1e999]",
                                        "[tru]",
                                        "[] x",
                                        "{a: 1}",
                                        "{\"a\" 1}",
                                        "{\"a\": 1,}",
                                        "[\"\\x\"]",
                                        "[\"\\u12\"]",
                                        "[\"\\ud83d\"]",
                                        "[\"\n\"]",
                                        "[\"\\u0000\"]",
                                        "[\"\xFF\"]",
                                        "[\"open",
                                        "[9223372036854775808]",
                                        "{\"a\": 1, \"a\": 2}"};
    for (size_t i = 0; i < WT_COUNT(wrong); i++) {
        assert_null(parse(wrong[i]));
    }
    static char deep[100000];
    memset(deep, '[', sizeof deep - 1);
    assert_null(parse(deep));

    json_error_t error;
    assert_null(json_loadb("[1, 2 } 3", 9, 0, &error));
    assert_int_equal(error.position, 7);
    assert_int_equal(json_error_code(&error), json_error_invalid_syntax);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_each_kind_of_value),
        cmocka_unit_test(writes_numbers_and_text),
        cmocka_unit_test(edits_keep_the_order),
        cmocka_unit_test(reads_what_is_json_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
