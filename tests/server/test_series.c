#include "base/random.h"
#include "desk.h"
#include "server/series.h"
#include "unpack.h"

static json_t *random_string(wt_random *random) {
    static const char *const bits[] = {
        "0", "1", "7",  "00", "123456", ".",    ".5",       "-",         "e",        "x",
        " ", "(", "\"", "\\", "\n",     "\x01", "\xC3\xA9", "999999999", "</script>"};
    char storage[128];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    for (uint32_t count = wt_random_below(random, 6); count > 0; count--) {
        wt_buffer_add_string(&text, bits[wt_random_below(random, WT_COUNT(bits))]);
    }
    return json_string(wt_buffer_text(&text));
}

static json_t *random_value(wt_random *random, uint32_t depth) {
    static const double scales[] = {1, 100, 1e6, 1e7, 3, 1e-7, 1e-30};
    uint32_t kind = wt_random_below(random, depth ? 8 : 5);
    if (kind < 2) {
        return wt_json_number(((double)wt_random_below(random, 2001) - 1000) /
                              scales[wt_random_below(random, WT_COUNT(scales))]);
    }
    if (kind < 5) {
        return kind < 4                     ? random_string(random)
               : wt_random_below(random, 2) ? json_null()
                                            : json_true();
    }
    json_t *container = kind == 5 ? json_object() : json_array();
    for (uint32_t count = wt_random_below(random, 4); count > 0; count--) {
        json_t *item = random_value(random, depth - 1);
        json_t *key = random_string(random);
        assert_int_equal(kind == 5 ? json_object_set_new(container, json_string_value(key), item)
                                   : json_array_append_new(container, item),
                         0);
        json_decref(key);
    }
    return container;
}

// Takes over `answers`, and gives the size that they packed to.
static size_t round_trip(json_t *answers) {
    wits_allocator allocator = wt_system_allocator();
    wt_series series = wt_series_make(&allocator);
    for (size_t i = 0; i < json_array_size(answers); i++) {
        wt_series_add(&series, json_array_get(answers, i));
    }
    wt_buffer packed = wt_buffer_make(&allocator);
    wt_series_write(&series, &packed);
    json_t *unpacked = unpack_series(wt_buffer_text(&packed));
    assert_int_equal(json_array_size(unpacked), json_array_size(answers));
    for (size_t i = 0; i < json_array_size(answers); i++) {
        if (!json_equal(json_array_get(unpacked, i), json_array_get(answers, i))) {
            print_error("%s\n", spelt(json_array_get(unpacked, i)));
            fail_msg("should be %s", spelt(json_array_get(answers, i)));
        }
    }
    size_t size = packed.size;
    json_decref(unpacked);
    json_decref(answers);
    wt_buffer_free(&packed);
    wt_series_free(&series);
    return size;
}

static void any_answers_come_back_exactly(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 40; seed++) {
        wt_random random = wt_random_make(seed, 0);
        json_t *answers = json_array();
        for (int i = 0; i < 300; i++) {
            json_t *answer = random_value(&random, seed % 4);
            json_array_append_new(answers, answer);
            while (wt_random_below(&random, 4) == 0) {
                json_array_append(answers, answer);
            }
        }
        round_trip(answers);
    }
}

static void drifting_numbers_cost_a_digit_each(void **state) {
    (void)state;
    json_t *answers = json_array();
    for (int step = 0; step < 1000; step++) {
        json_array_append_new(answers, json_pack("{so so}", "health", wt_json_number(9000 + step),
                                                 "fact", json_sprintf("at(%d.5)", 4000 + step)));
    }
    // Each step is "[0]," and two of "1,".
    assert_in_range(round_trip(answers), 8000, 9200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_answers_come_back_exactly),
        cmocka_unit_test(drifting_numbers_cost_a_digit_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
