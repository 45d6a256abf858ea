// Names, paths, UTF-8, quoting and spelling suggestions.
#include "support/support.h"

#include "base/buffer.h"
#include "base/text.h"

static void words_match_only_whole(void **state) {
    (void)state;
    assert_true(wt_text_is("goal)", 4, "goal"));
    assert_true(wt_text_is(NULL, 0, ""));
    assert_false(wt_text_is("goal", 3, "goal"));
    assert_false(wt_text_is("Goal", 4, "goal"));
    assert_true(wt_text_is_any_case(".LaP", 4, ".lAp"));
    assert_false(wt_text_is_any_case("lap", 3, "laps"));
    assert_false(wt_text_is_any_case("laps", 4, "lap"));
    assert_false(wt_text_is_any_case("[", 1, "{"));
}

static void paths_and_dotted_names_split(void **state) {
    (void)state;
    assert_int_equal(wt_last_dotted_part("bot.sense.Health", 16), 10);
    assert_int_equal(wt_last_dotted_part("Health", 6), 0);
    assert_string_equal(wt_path_name("my bots/é\\a.lap"), "a.lap");
    assert_string_equal(wt_path_name("bots/"), "");
    assert_string_equal(wt_path_extension("bots/a.old.LAP"), ".LAP");
    assert_string_equal(wt_path_extension("bots.v2/plan"), "");
    assert_true(wt_path_has_extension("bots/a.old.LAP", ".lap"));
    assert_false(wt_path_has_extension("bots.lap/plan", ".lap"));
    assert_int_equal(wt_path_folder_length("bots/a.lap"), 5);
    assert_int_equal(wt_path_folder_length("a.lap"), 0);
}

static void parts_of_text_are_found_and_copied(void **state) {
    (void)state;
    assert_true(wt_starts_with("file:a", "file:"));
    assert_false(wt_starts_with("file", "file:"));
    assert_true(wt_contains_any_case("agent_AXIS", "axis"));
    assert_false(wt_contains_any_case("agent_AXI", "axis"));
    char copy[5];
    wt_copy_text(copy, sizeof copy, "café");
    assert_string_equal(copy, "caf");
}

static void every_character_survives_utf8(void **state) {
    (void)state;
    char bytes[4];
    for (uint32_t character = 0; character <= 0x10FFFF; character++) {
        size_t size = wt_utf8_encode(character, bytes);
        uint32_t read = 0;
        bool surrogate = character >= 0xD800 && character < 0xE000;
        assert_int_equal(wt_utf8_decode(bytes, size, &read), surrogate ? 0 : size);
        assert_true(surrogate || read == character);
        assert_int_equal(wt_utf8_decode(bytes, size - 1, &read), 0);
        assert_int_equal(wt_utf8_whole_length(bytes, size), size);
        assert_int_equal(wt_utf8_whole_length(bytes, size - 1), 0);
    }
    assert_int_equal(wt_utf8_encode(0x20AC, bytes), 3);
    assert_memory_equal(bytes, "€", 3);
}

static void malformed_utf8_is_refused(void **state) {
    (void)state;
    static const char *const cases[] = {"\x80",
                                        "\xC0\xAF",
                                        "\xE0\x9F\xBF",
                                        "\xF0\x8F\xBF\xBF",
                                        "\xF4\x90\x80\x80",
                                        "\xF8\x90\x80\x80",
                                        "\xFF\xBF\xBF\xBF",
                                        "\xE9t\xE9"};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        uint32_t character;
        assert_int_equal(wt_utf8_decode(cases[i], strlen(cases[i]), &character), 0);
    }
}

static void quoted_text_is_a_json_string(void **state) {
    (void)state;
    static const char text[] = "\"é\\\n\t\r\x1B\x7F\0z";
    char storage[64];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    assert_true(wt_write_quoted(wt_buffer_sink(&buffer), text, sizeof text - 1));
    assert_true(wt_write_quoted(wt_buffer_sink(&buffer), NULL, 0));
    assert_string_equal(wt_buffer_text(&buffer),
                        "\"\\\"é\\\\\\n\\t\\r\\u001b\\u007f\\u0000z\"\"\"");
    buffer = wt_buffer_in(storage, 8);
    assert_false(wt_write_quoted(wt_buffer_sink(&buffer), text, sizeof text - 1));
}

static void the_speller_suggests_only_what_is_close(void **state) {
    (void)state;
    static const char *const known[] = {"wealth", "health", "ammo", "see_player", "x"};
    static const char *const cases[][2] = {
        {"helth", "; did you mean 'health'?"},
        {"HEALTH", "; did you mean 'health'?"},
        {"amom", "; did you mean 'ammo'?"},
        {"SeePlayer", "; did you mean 'see_player'?"},
        {"bealth", "; did you mean 'wealth'?"}, // The first of equals.
        {"armour", ""},
        {"y", ""},
        {"", ""}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wt_speller speller = wt_speller_make(cases[i][0], strlen(cases[i][0]));
        for (size_t k = 0; k < WT_COUNT(known); k++) {
            wt_speller_offer(&speller, known[k]);
        }
        assert_string_equal(wt_speller_hint(&speller), cases[i][1]);
    }
}

static void the_speller_gives_a_long_name_whole_or_not_at_all(void **state) {
    (void)state;
    char name[300] = {0};
    for (size_t length = 1; length < sizeof name; length++) {
        name[length - 1] = 'a';
        wt_speller speller = wt_speller_make(name, length);
        wt_speller_offer(&speller, name);
        size_t expected = length <= 64 ? length + strlen("; did you mean ''?") : 0;
        assert_int_equal(strlen(wt_speller_hint(&speller)), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_match_only_whole),
        cmocka_unit_test(paths_and_dotted_names_split),
        cmocka_unit_test(parts_of_text_are_found_and_copied),
        cmocka_unit_test(every_character_survives_utf8),
        cmocka_unit_test(malformed_utf8_is_refused),
        cmocka_unit_test(quoted_text_is_a_json_string),
        cmocka_unit_test(the_speller_suggests_only_what_is_close),
        cmocka_unit_test(the_speller_gives_a_long_name_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
