#include "unpack.h"

#include "base/buffer.h"
#include "base/number.h"
#include "desk.h"

// Adds each delta to the next as it goes, so that the first in a list is always the sum.
static void add_piece(wt_buffer *text, json_t *piece) {
    wt_buffer_add_string(text, text_at(piece, "texts.0"));
    for (size_t i = 0; i < json_array_size(at(piece, "scales")); i++) {
        json_t *deltas = json_array_get(at(piece, "deltas"), i);
        json_int_t sum = number_at(deltas, "0");
        json_array_remove(deltas, 0);
        json_integer_set(at(deltas, "0"), sum + json_integer_value(at(deltas, "0")));
        int scale = (int)json_integer_value(json_array_get(at(piece, "scales"), i));
        char digits[WT_NUMBER_TEXT];
        wt_buffer_add(text, digits, wt_format_number((double)sum / wt_power_of_ten(scale), digits));
        wt_buffer_add_string(text, json_string_value(json_array_get(at(piece, "texts"), i + 1)));
    }
}

json_t *unpack_series(const char *packed) {
    json_t *series = json_loads(packed, 0, NULL);
    assert_non_null(series);
    json_t *answers = json_array();
    wits_allocator allocator = wt_system_allocator();
    wt_buffer text = wt_buffer_make(&allocator);
    for (size_t step = 0; step < json_array_size(at(series, "steps")); step++) {
        json_t *indices = json_array_get(at(series, "steps"), step);
        wt_buffer_clear(&text);
        for (size_t i = 0; i < json_array_size(indices); i++) {
            add_piece(&text, json_array_get(at(series, "pieces"), (size_t)json_integer_value(
                                                                      json_array_get(indices, i))));
        }
        json_t *answer = json_loads(wt_buffer_text(&text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        assert_non_null(answer);
        json_array_append_new(answers, answer);
    }
    wt_buffer_free(&text);
    json_decref(series);
    return answers;
}
