// The integers of the binary formats.
#include "support/support.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/random.h"

static const char record[] = "\x34\x12\xAC\x02\x03\x02hi";

static void the_layout_is_fixed(void **state) {
    (void)state;
    char storage[16];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    wits_sink sink = wt_buffer_sink(&buffer);
    assert_true(wt_put_fixed(sink, 0x1234, 2) && wt_put_varint(sink, 300) &&
                wt_put_signed(sink, -2) && wt_put_bytes(sink, "hi", 2));
    assert_string_equal(wt_buffer_text(&buffer), record);
    assert_false(wt_put_varint(sink, UINT64_MAX));
}

static void assert_round_trip(uint64_t number) {
    char storage[32];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    wits_sink sink = wt_buffer_sink(&buffer);
    assert_true(wt_put_fixed(sink, number, 8) && wt_put_varint(sink, number) &&
                wt_put_signed(sink, (int64_t)number));
    wt_decoder decoder = wt_decoder_make(storage, buffer.size);
    assert_int_equal(wt_get_fixed(&decoder, 8), number);
    assert_int_equal(wt_get_varint(&decoder), number);
    assert_int_equal(wt_get_signed(&decoder), number);
    assert_true(!decoder.failed && decoder.left == 0);
}

static void numbers_of_every_width_come_back(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    for (int bit = 0; bit < 64; bit++) {
        uint64_t power = UINT64_C(1) << bit;
        assert_round_trip(power);
        assert_round_trip(power - 1);
        assert_round_trip(0 - power);
        assert_round_trip(wt_random_bits(&random) >> bit);
    }
}

static void a_cut_record_fails_and_gives_nothing(void **state) {
    (void)state;
    for (size_t size = 0; size < sizeof record; size++) {
        wt_decoder decoder = wt_decoder_make(record, size);
        assert_int_equal(wt_get_fixed(&decoder, 2), size >= 2 ? 0x1234 : 0);
        assert_int_equal(wt_get_varint(&decoder), size >= 4 ? 300 : 0);
        assert_int_equal(wt_get_signed(&decoder), size >= 5 ? -2 : 0);
        size_t length;
        assert_ptr_equal(wt_get_bytes(&decoder, &length), size == 8 ? record + 6 : NULL);
        assert_int_equal(length, size == 8 ? 2 : 0);
        assert_int_equal(decoder.failed, size < 8);
    }
}

static void a_varint_past_64_bits_fails(void **state) {
    (void)state;
    static const char *const cases[] = {"\x81\x80\x80\x80\x80\x80\x80\x80\x80\x02",
                                        "\x81\x80\x80\x80\x80\x80\x80\x80\x80\x81\x01"};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wt_decoder decoder = wt_decoder_make(cases[i], strlen(cases[i]));
        assert_int_equal(wt_get_varint(&decoder), 0);
        assert_true(decoder.failed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_is_fixed),
        cmocka_unit_test(numbers_of_every_width_come_back),
        cmocka_unit_test(a_cut_record_fails_and_gives_nothing),
        cmocka_unit_test(a_varint_past_64_bits_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
