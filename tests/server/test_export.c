// `wits view -o`. The browser tests open such a page; these look at what it holds.
#include <stdlib.h>
#include <zlib.h>

#include "desk.h"
#include "unpack.h"

static char page[8 << 20];

static void read_page(void) {
    FILE *file = fopen("match.html", "rb");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    fclose(file);
}

// It lasts until the next call.
static const char *read_part(const char *name) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static unsigned char packed[1 << 20];
    static unsigned char text[4 << 20];
    char tag[64];
    snprintf(tag, sizeof tag, "data-part=\"%s\">", name);
    const char *digit = strstr(page, tag);
    assert_non_null(digit);
    z_stream stream = {.next_in = packed, .next_out = text, .avail_out = sizeof text - 1};
    uint32_t bits = 0;
    uint32_t count = 0;
    for (digit += strlen(tag); *digit != '=' && *digit != '<'; digit++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *digit) - digits);
        if ((count += 6) >= 8) {
            packed[stream.avail_in++] = (unsigned char)(bits >> (count -= 8));
        }
    }
    assert_int_equal(inflateInit2(&stream, 31), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    text[stream.total_out] = '\0';
    inflateEnd(&stream);
    return (const char *)text;
}

static void the_page_holds_the_servers_answers(void **state) {
    (void)state;
    expect_status(0, "wits match deathmatch default hard --minutes 0.4 --record a.replay >&2 && "
                     "wits view a.replay -o match.html --json");
    read_page();
    assert_int_equal(number_at(out_json(), "bytes"), strlen(page));
    ask("open", "{'path': 'a.replay'}");
    assert_string_equal(read_part("subject"), spelt(ask("subject", "{}")));
    assert_string_equal(read_part("events"), spelt(ask("events", "{}")));
    assert_contains(read_part("index"), "\"steps_in_part\":600");
    assert_contains(read_part("hello"), "\"folder\":null");
    // The second part decodes without the first.
    json_t *frames = unpack_series(read_part("frame/1"));
    assert_int_equal(json_array_size(frames), 121);
    for (size_t i = 0; i < json_array_size(frames); i++) {
        assert_true(json_equal(json_array_get(frames, i), ask("frame", "{'step': %zu}", 600 + i)));
    }
    json_decref(frames);
}

// The page makes a step's answer only if it differs from the last, and the server makes them all.
static void the_page_holds_the_thoughts_of_every_engine(void **state) {
    (void)state;
    expect_status(0, "wits match deathmatch mixed easy --minutes 0.2 --record a.replay && "
                     "wits view a.replay -o match.html");
    read_page();
    ask("open", "{'path': 'a.replay'}");
    for (uint32_t agent = 0; agent < wt_subject_agent_count(studio->subject); agent++) {
        char name[32];
        snprintf(name, sizeof name, "thoughts/%u/0", agent);
        json_t *steps = unpack_series(read_part(name));
        assert_int_equal(json_array_size(steps), 361);
        for (size_t i = 0; i < json_array_size(steps); i++) {
            assert_true(json_equal(json_array_get(steps, i),
                                   ask("thoughts", "{'agent': %u, 'step': %zu}", agent, i)));
        }
        json_decref(steps);
    }
}

static void users_text_never_meets_the_markup(void **state) {
    (void)state;
    write_file("<b id=zz>.asl", "!go. +!go <- .print(\"</script><img src=zz>\"); .wait(9000).");
    expect_status(0, "wits match deathmatch '<b id=zz>.asl' hard --minutes 0.01 "
                     "--record '<i id=zz>.replay' && wits view '<i id=zz>.replay' -o match.html");
    read_page();
    assert_null(strstr(page, "=zz>"));
    assert_contains(read_part("events"), "<b id=zz>> </script><img src=zz>");
    assert_contains(page, "Content-Security-Policy\" content=\"default-src 'none';");
    assert_null(strstr(page, "<script src="));
    assert_null(strstr(page, "<link rel=\"stylesheet\""));
}

static void only_its_own_pages_are_replaced(void **state) {
    (void)state;
    write_file("mine.html", "<!doctype html><p>My own page, which took all day.");
    expect_status(0, "wits match stealth default --minutes 0.01 --record a.replay && "
                     "wits view a.replay -o match.html && wits view a.replay --output match.html");
    expect_status(1, "wits view a.replay -o mine.html");
    assert_contains(err, "[file-exists]");
    expect_status(1, "wits view a.replay -o a.replay");
    expect_status(1, "wits view a.replay -o absent/match.html");
    expect_status(1, "wits view mine.html -o other.html");
    expect_status(2, "wits view a.replay -o other.html --at 1");
    expect_status(0, "ls; cat mine.html");
    assert_string_equal(out, "a.replay\nmatch.html\nmine.html\n"
                             "<!doctype html><p>My own page, which took all day.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_page_holds_the_servers_answers),
        DESK_TEST(the_page_holds_the_thoughts_of_every_engine),
        DESK_TEST(users_text_never_meets_the_markup),
        DESK_TEST(only_its_own_pages_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
