// Reading an exported vocabulary, and where each mistake in one is reported.
#include "support/support.h"

#include "base/runtime.h"
#include "toolkit/vocabulary_file.h"

#define WORDS(list) "{\"format\":\"wits-vocabulary\",\"version\":1,\"words\":[\n" list "]}"

static void reads_every_field(void **state) {
    (void)state;
    test_host host;
    test_host_open(&host);
    test_host_file(
        &host, "v.json",
        "\xEF\xBB\xBF" WORDS(
            "{\"kind\":\"function\",\"name\":\"far\",\"type\":\"number\",\"later\":[{}]},\r\n"
            "{\"kind\":\"action\",\"name\":\"go\",\"description\":\"Goes.\",\"variadic\":true,"
            "\"changes\":[\"far\"],"
            "\"results\":[\"RUNNING\",\"FAILED\"],\"parameters\":[{\"name\":\"way\",\"type\":"
            "\"text\",\"choices\":[\"UP\",\"DOWN\"],\"optional\":true,\"default\":\"DOWN\"}]}"));
    wits_vocabulary *vocabulary = NULL;
    assert_ok(wt_vocabulary_file_load(host.runtime, "v.json", host.runtime->log, &vocabulary));
    const wits_word *far = wits_vocabulary_word(vocabulary, 0);
    assert_true(far->kind == WITS_WORD_FUNCTION && far->type == WITS_TYPE_NUMBER && !far->variadic);
    const wits_word *go = wits_vocabulary_word(vocabulary, 1);
    assert_string_equal(go->description, "Goes.");
    assert_int_equal(go->results, 1U << WITS_RUNNING | 1U << WITS_FAILED);
    assert_true(go->changes && strcmp(go->changes[0], "far") == 0 && !go->changes[1]);
    assert_true(go->variadic && go->parameter_count == 1 && go->parameters[0].optional);
    assert_string_equal(go->parameters[0].choices[1], "DOWN");
    assert_true(wits_value_is(go->parameters[0].fallback, "DOWN"));
    wits_vocabulary_release(vocabulary);
    test_host_close(&host);
}

static void locates_mistakes(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "json-syntax@1:1 ", "not valid JSON"},
        {"{\n\"a\":1,}", "json-syntax@2:7 ", "not valid JSON"},
        {" [1]", "not-a-vocabulary@1:2 ", "wits_vocabulary_export"},
        {"{\"version\":2,\"format\":\"wits-vocabulary\"}", "vocabulary-too-new@1:12 ", "newer"},
        {WORDS("7"), "vocabulary-shape@2:1 ", "a list of objects"},
        {WORDS(" {\"kind\":\"sense\"}"), "vocabulary-shape@2:2 ", "lacks \"name\""},
        {WORDS("{\"name\":\"]\\\"}\",\"kind\":\"sence\"}"), "vocabulary-shape@2:23 ",
         "\"sense\", \"action\" or \"function\""},
        {WORDS("{\"kind\":\"action\",\"name\":\"a\",\n\"results\":[\"FAILED\" , 3]}"),
         "vocabulary-shape@3:23 ", "\"RUNNING\""},
        {WORDS("{\"kind\":\"sense\",\"name\":\"a\",\"parameters\":[{\"name\":\"p\"},\n"
               "{\"name\":\"q\",\"optional\":\"yes\",\n\"default\":[]}]}"),
         "vocabulary-shape@3:24 vocabulary-shape@4:11 ", "true or false"},
        {WORDS("{\"kind\":\"sense\",\"name\":\"a\"},\n{\"kind\":\"sense\",\"name\":\"a\"}"),
         "vocabulary-word@3:24 ", "the sense 'a' cannot be defined"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_host host;
        test_host_open(&host);
        test_host_file(&host, "v.json", cases[i][0]);
        wits_vocabulary *vocabulary = NULL;
        assert_int_equal(
            wt_vocabulary_file_load(host.runtime, "v.json", host.runtime->log, &vocabulary),
            WITS_ERROR_INPUT);
        assert_null(vocabulary);
        assert_contains(host.codes, cases[i][1]);
        assert_contains(host.log, cases[i][2]);
        test_host_close(&host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_field),
        cmocka_unit_test(locates_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
