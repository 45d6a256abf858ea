#include "edit/encoder.h"

#include "base/text.h"

static bool is_utf8(const wt_source *source) {
    uint32_t character = 0;
    for (size_t at = 0, size = 0; at < source->original_size; at += size) {
        size = wt_utf8_decode(source->original + at, source->original_size - at, &character);
        if (size == 0) {
            return false;
        }
    }
    return true;
}

static const char *read_upper_half(wt_region *region) {
    unsigned char bytes[128];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (unsigned char)(0x80 + i);
    }
    wt_source table;
    wits_status status = wt_source_decode(&table, region, "", bytes, sizeof bytes, (wits_log){0});
    return status == WITS_OK ? table.text : "";
}

wt_encoder wt_encoder_for(const wt_source *source, wt_region *region) {
    wt_encoder encoder = {.source = source};
    // Decoding refuses a zero character, so a zero byte is half of a wide one.
    const char *zero = memchr(source->original, 0, source->original_size);
    if (wt_source_original_offset(source, 0) == 2) {
        encoder.is_wide = true;
        encoder.is_big_endian = source->original[0] == '\xFE';
    } else if (zero) {
        encoder.is_wide = true;
        encoder.is_big_endian = (zero - source->original) % 2 == 0;
    } else if (!is_utf8(source)) {
        encoder.upper_half = read_upper_half(region);
    }
    return encoder;
}

static void write_unit(const wt_encoder *encoder, uint32_t unit, wt_buffer *out) {
    unsigned char pair[2];
    pair[encoder->is_big_endian] = (unsigned char)unit;
    pair[!encoder->is_big_endian] = (unsigned char)(unit >> 8);
    wt_buffer_add(out, pair, sizeof pair);
}

static bool write_latin(const char *upper_half, uint32_t wanted, wt_buffer *out) {
    uint32_t character = 0;
    for (unsigned char byte = 0x80; *upper_half; byte++) {
        upper_half += wt_utf8_decode(upper_half, strlen(upper_half), &character);
        if (character == wanted) {
            wt_buffer_add(out, &byte, 1);
            return true;
        }
    }
    return false;
}

static bool write_character(const wt_encoder *encoder, uint32_t character, wt_buffer *out) {
    if (encoder->upper_half && character >= 0x80) {
        return write_latin(encoder->upper_half, character, out);
    }
    if (!encoder->is_wide) {
        char bytes[4];
        wt_buffer_add(out, bytes, wt_utf8_encode(character, bytes));
    } else if (character < 0x10000) {
        write_unit(encoder, character, out);
    } else {
        write_unit(encoder, 0xD800 + ((character - 0x10000) >> 10), out);
        write_unit(encoder, 0xDC00 + (character & 0x3FF), out);
    }
    return true;
}

// The bytes of the line break at or after `offset`, or else of the last. Empty if there is none.
static wits_span model_break(const wt_source *source, wt_source_cursor cursor, uint32_t offset) {
    const char *found = strchr(source->text + offset, '\n');
    found = found ? found : strrchr(source->text, '\n');
    uint32_t at = found ? (uint32_t)(found - source->text) : 0;
    uint32_t begin = (uint32_t)wt_source_seek(source, &cursor, at);
    return (wits_span){begin, (uint32_t)wt_source_seek(source, &cursor, at + (found != NULL))};
}

bool wt_encode(const wt_encoder *encoder, wits_splice splice, wt_buffer *out) {
    wits_span line_end = memchr(splice.text, '\n', splice.length)
                             ? model_break(encoder->source, encoder->cursor, splice.span.begin)
                             : (wits_span){0, 0};
    for (size_t at = 0, size = 0; at < splice.length; at += size) {
        uint32_t character = 0;
        size = wt_utf8_decode(splice.text + at, splice.length - at, &character);
        if (character == '\n' && line_end.begin < line_end.end) {
            wt_buffer_add(out, encoder->source->original + line_end.begin,
                          line_end.end - line_end.begin);
        } else if (size == 0 || !write_character(encoder, character, out)) {
            return false;
        }
    }
    return true;
}
