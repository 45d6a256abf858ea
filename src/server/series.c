#include "server/series.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"

// No JSON text holds this bare.
#define MARK "\x01"

// Within these limits, a browser prints a number back digit for digit.
#define MILLION 1000000
enum {
    MOST_WHOLE_DIGITS = 9
};

wt_series wt_series_make(const wits_allocator *allocator) {
    return (wt_series){.region = wt_region_make(allocator),
                       .steps = wt_buffer_make(allocator),
                       .text = wt_buffer_make(allocator)};
}

void wt_series_free(wt_series *series) {
    const wits_allocator *allocator = series->region.allocator;
    for (uint32_t i = 0; i < series->pieces.count; i++) {
        WT_FREE_ARRAY(allocator, &series->pieces.items[i].numbers);
    }
    WT_FREE_ARRAY(allocator, &series->pieces);
    WT_FREE_ARRAY(allocator, &series->numbers);
    WT_FREE_ARRAY(allocator, &series->uses);
    json_decref(series->last);
    wt_names_free(&series->indices, allocator);
    wt_buffer_free(&series->steps);
    wt_buffer_free(&series->text);
    wt_region_free(&series->region);
}

// Most of the text is added a few bytes at a time, for which a call would be most of the cost.
static inline void put(wt_buffer *buffer, const void *bytes, size_t size) {
    if (size < buffer->capacity - buffer->size) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += size;
    } else {
        wt_buffer_add(buffer, bytes, size);
    }
}

static void add_integer(wt_buffer *buffer, int64_t number) {
    char digits[24];
    size_t at = sizeof digits;
    uint64_t left = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--at] = (char)('0' + left % 10);
    } while (left /= 10);
    if (number < 0) {
        digits[--at] = '-';
    }
    put(buffer, digits + at, sizeof digits - at);
}

// Puts a comma before any item but a list's first.
static void separate(wt_buffer *json) {
    if (json->size > 0 && json->bytes[json->size - 1] != '[') {
        put(json, ",", 1);
    }
}

/* Cutting an answer into pieces */

static uint32_t find_piece(wt_series *series) {
    const wt_buffer *key = &series->text;
    uint32_t index = wt_names_find(&series->indices, key->bytes, key->size);
    if (index != WITS_NONE) {
        return index;
    }
    const wits_allocator *allocator = series->region.allocator;
    wt_piece piece = {.text = wt_region_text(&series->region, key->bytes, key->size),
                      .width = series->numbers.count};
    index = series->pieces.count;
    bool kept = piece.text && WT_PUSH(allocator, &series->pieces, piece) &&
                wt_names_put(&series->indices, allocator, piece.text, key->size, index);
    return kept ? index : WITS_NONE;
}

// Ends the piece being built. The same text in another lane is another piece, so that the numbers
// of one body are not taken as changes from another's.
static void cut(wt_series *series, uint64_t lane) {
    if (series->text.size == 0) {
        return;
    }
    put(&series->text, "", 1);
    put(&series->text, &lane, series->numbers.count ? sizeof lane : 0);
    uint32_t index = series->text.failed ? WITS_NONE : find_piece(series);
    bool kept = index != WITS_NONE &&
                WT_PUSH(series->region.allocator, &series->uses,
                        ((wt_piece_use){index, series->pieces.items[index].numbers.count}));
    for (uint32_t i = 0; kept && i < series->numbers.count; i++) {
        kept = WT_PUSH(series->region.allocator, &series->pieces.items[index].numbers,
                       series->numbers.items[i]);
    }
    series->region.failed |= !kept;
    separate(&series->steps);
    add_integer(&series->steps, index);
    wt_buffer_clear(&series->text);
    series->numbers.count = 0;
}

static void add_mark(wt_series *series, int64_t millionths) {
    put(&series->text, MARK, 1);
    series->region.failed |= !WT_PUSH(series->region.allocator, &series->numbers, millionths);
}

static void add_number(wt_series *series, const json_t *json) {
    double number = json_number_value(json);
    double millionths = round(number * MILLION);
    if (fabs(number) < 1e9 && millionths / MILLION == number) {
        add_mark(series, (int64_t)millionths);
    } else if (json_is_integer(json)) {
        add_integer(&series->text, json_integer_value(json));
    } else {
        char digits[WT_NUMBER_TEXT];
        put(&series->text, digits, wt_format_number(number, digits));
    }
}

// The length of the number at `text` if a browser would write it in just that way, or else 0.
static size_t read_plain_number(const char *text, const char *end, int64_t *millionths) {
    const char *at = text;
    *millionths = 0;
    for (; at < end && wt_is_digit(*at) && at - text < MOST_WHOLE_DIGITS; at++) {
        *millionths = *millionths * 10 + (int64_t)(*at - '0') * MILLION;
    }
    if (text[0] == '0' && at - text > 1) {
        return 0;
    }
    if (end - at > 1 && at[0] == '.' && wt_is_digit(at[1])) {
        at++;
        for (int64_t worth = MILLION / 10; at < end && wt_is_digit(*at) && worth; worth /= 10) {
            *millionths += (*at++ - '0') * worth;
        }
        if (at[-1] == '0') {
            return 0;
        }
    }
    return at < end && wt_is_digit(*at) ? 0 : (size_t)(at - text);
}

static bool needs_escape(char character) {
    return (unsigned char)character < ' ' || character == '"' || character == '\\';
}

// Terms are strings, so numbers are looked for within them too; but not at the end of a name.
static void add_string(wt_series *series, const char *text, size_t length) {
    put(&series->text, "\"", 1);
    bool in_word = false;
    const char *plain = text; // What is not copied yet.
    for (const char *at = text, *end = text + length; at < end;) {
        int64_t millionths = 0;
        size_t size = wt_is_digit(*at) && !in_word ? read_plain_number(at, end, &millionths) : 0;
        if (size || needs_escape(*at)) {
            put(&series->text, plain, (size_t)(at - plain));
            plain = at + WT_MAX(size, 1);
        }
        if (size) {
            add_mark(series, millionths);
        } else if (needs_escape(*at)) {
            wt_buffer_printf(&series->text, "\\u%04x", (unsigned)*at);
        }
        at += WT_MAX(size, 1);
        in_word = wt_is_letter(at[-1]) || wt_is_digit(at[-1]) || at[-1] == '_' || at[-1] == '.';
    }
    put(&series->text, plain, (size_t)(text + length - plain));
    put(&series->text, "\"", 1);
}

static bool is_container(const json_t *json) {
    return json_is_object(json) || json_is_array(json);
}

// An item of a list is known by its first field, such as a name or an id, wherever it stands.
static uint64_t lane_of_item(const json_t *item, uint64_t list, size_t index) {
    const json_t *first = json_is_object(item)
                              ? json_object_iter_value(json_object_iter((json_t *)item))
                              : json_array_get(item, 0);
    if (json_is_string(first)) {
        return wt_hash_bytes(list, json_string_value(first), json_string_length(first));
    }
    return wt_hash_add(list, json_is_integer(first) ? (uint64_t)json_integer_value(first) : index);
}

static void add_value(wt_series *series, const json_t *json, uint64_t lane);

// A container is cut off from what is around it, which so keeps its text when that one changes.
static void add_part(wt_series *series, const json_t *json, uint64_t outer, uint64_t inner) {
    bool apart = is_container(json) || json_is_null(json);
    if (apart && series->numbers.count > 0) {
        cut(series, outer);
    }
    add_value(series, json, inner);
    if (apart) {
        cut(series, inner);
    }
}

static void add_object(wt_series *series, json_t *object, uint64_t lane) {
    put(&series->text, "{", 1);
    uint32_t count = 0;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const char *key = json_object_iter_key(each);
        put(&series->text, ",", count++ > 0);
        add_string(series, key, strlen(key));
        put(&series->text, ":", 1);
        add_part(series, json_object_iter_value(each), lane, wt_hash_add(lane, count));
    }
    put(&series->text, "}", 1);
}

static void add_array(wt_series *series, const json_t *array, uint64_t lane) {
    put(&series->text, "[", 1);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        put(&series->text, ",", i > 0);
        add_part(series, item, lane, lane_of_item(item, lane, i));
    }
    put(&series->text, "]", 1);
}

static void add_value(wt_series *series, const json_t *json, uint64_t lane) {
    if (json_is_object(json)) {
        add_object(series, (json_t *)json, lane);
    } else if (json_is_array(json)) {
        add_array(series, json, lane);
    } else if (json_is_string(json)) {
        add_string(series, json_string_value(json), json_string_length(json));
    } else if (json_is_number(json)) {
        add_number(series, json);
    } else {
        wt_buffer_add_string(&series->text, json_is_null(json)   ? "null"
                                            : json_is_true(json) ? "true"
                                                                 : "false");
    }
}

static void use_again(wt_series *series, wt_piece_use use) {
    wt_piece *piece = &series->pieces.items[use.piece];
    for (uint32_t i = 0; i < piece->width && !series->region.failed; i++) {
        int64_t number = piece->numbers.items[use.first_number + i];
        series->region.failed = !WT_PUSH(series->region.allocator, &piece->numbers, number);
    }
    separate(&series->steps);
    add_integer(&series->steps, use.piece);
}

void wt_series_add(wt_series *series, json_t *answer) {
    separate(&series->steps);
    put(&series->steps, "[", 1);
    if (answer == series->last) {
        for (uint32_t i = 0; i < series->uses.count; i++) {
            use_again(series, series->uses.items[i]);
        }
    } else {
        json_decref(series->last);
        series->last = json_incref(answer);
        series->uses.count = 0;
        add_value(series, answer, 0);
        cut(series, 0);
    }
    put(&series->steps, "]", 1);
}

/* Writing the pieces */

typedef struct column {
    bool varies;
    int decimals;
    int64_t unit; // In millionths.
} column;

static column survey(const wt_piece *piece, uint32_t index) {
    column found = {.unit = MILLION};
    for (uint32_t i = index; i < piece->numbers.count; i += piece->width) {
        found.varies |= piece->numbers.items[i] != piece->numbers.items[index];
        for (; piece->numbers.items[i] % found.unit != 0; found.unit /= 10) {
            found.decimals++;
        }
    }
    return found;
}

static void write_decimal(wt_buffer *json, int64_t millionths, column form) {
    int64_t size = millionths < 0 ? -millionths : millionths;
    put(json, "-", millionths < 0);
    add_integer(json, size / MILLION);
    if (form.decimals > 0) {
        wt_buffer_printf(json, ".%0*" PRId64, form.decimals, size % MILLION / form.unit);
    }
}

// A number that never changes goes back into the text.
static void write_texts(const wt_piece *piece, wt_buffer *json) {
    wt_buffer_add_string(json, "[\"");
    uint32_t index = 0;
    for (const char *at = piece->text; *at; at++) {
        column form = *at == MARK[0] ? survey(piece, index++) : (column){0};
        if (form.varies) {
            wt_buffer_add_string(json, "\",\"");
        } else if (*at == MARK[0]) {
            write_decimal(json, piece->numbers.items[index - 1], form);
        } else {
            put(json, "\\", *at == '"' || *at == '\\');
            put(json, at, 1);
        }
    }
    wt_buffer_add_string(json, "\"]");
}

static void write_deltas(const wt_piece *piece, uint32_t index, int64_t unit, wt_buffer *json) {
    separate(json);
    put(json, "[", 1);
    int64_t before = 0;
    for (uint32_t i = index; i < piece->numbers.count; i += piece->width) {
        separate(json);
        add_integer(json, (piece->numbers.items[i] - before) / unit);
        before = piece->numbers.items[i];
    }
    put(json, "]", 1);
}

static void write_piece(const wt_piece *piece, wt_buffer *json) {
    separate(json);
    wt_buffer_add_string(json, "{\"texts\":");
    write_texts(piece, json);
    wt_buffer_add_string(json, ",\"scales\":[");
    for (uint32_t i = 0; i < piece->width; i++) {
        column form = survey(piece, i);
        if (form.varies) {
            separate(json);
            add_integer(json, form.decimals);
        }
    }
    wt_buffer_add_string(json, "],\"deltas\":[");
    for (uint32_t i = 0; i < piece->width; i++) {
        column form = survey(piece, i);
        if (form.varies) {
            write_deltas(piece, i, form.unit, json);
        }
    }
    wt_buffer_add_string(json, "]}");
}

void wt_series_write(const wt_series *series, wt_buffer *json) {
    if (series->region.failed || series->steps.failed) {
        json->failed = true;
        return;
    }
    wt_buffer_add_string(json, "{\"pieces\":[");
    for (uint32_t i = 0; i < series->pieces.count; i++) {
        write_piece(&series->pieces.items[i], json);
    }
    wt_buffer_add_string(json, "],\"steps\":[");
    put(json, series->steps.bytes, series->steps.size);
    wt_buffer_add_string(json, "]}");
}
