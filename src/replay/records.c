// A table is its count of rows, then pairs: how many rows are unchanged, and one changed row.
// A changed row is a mask of its changed columns, then the difference in each.
#include "replay/records.h"

#include <math.h>

#define ROUNDING 256.0
#define FARTHEST 1e6

enum {
    MOST_TEXTS = 1 << 21
};

wt_packer wt_packer_make(const wits_allocator *allocator) {
    return (wt_packer){.region = wt_region_make(allocator),
                       .texts = wt_buffer_make(allocator),
                       .body = wt_buffer_make(allocator)};
}

void wt_packer_free(wt_packer *packer) {
    wt_names_free(&packer->numbers, packer->region.allocator);
    wt_region_free(&packer->region);
    wt_buffer_free(&packer->texts);
    wt_buffer_free(&packer->body);
}

// Texts count from 1, and 0 is the empty one or NULL.
static uint64_t number_of_text(wt_packer *packer, const char *bytes, size_t size) {
    uint32_t number = wt_names_find(&packer->numbers, bytes, size);
    if (number != WITS_NONE) {
        return number;
    }
    number = packer->numbers.count + 1;
    const char *copy = wt_region_text(&packer->region, bytes, size);
    if (!copy || !wt_names_put(&packer->numbers, packer->region.allocator, copy, size, number)) {
        packer->status = WITS_ERROR_MEMORY;
    } else if (number > MOST_TEXTS) {
        packer->status = WITS_ERROR_LIMIT;
    }
    wt_put_bytes(wt_buffer_sink(&packer->texts), bytes, size);
    wt_buffer_add(&packer->texts, "", 1);
    return number;
}

typedef union cell {
    bool flag;
    unsigned char character;
    int32_t narrow;
    uint64_t wide;
    float real;
    const char *text;
    wt_blob blob;
} cell;

static size_t cell_size(wt_column_type type) {
    static const size_t sizes[] = {
        [WT_COLUMN_BOOL] = sizeof(bool),           [WT_COLUMN_CHAR] = 1,
        [WT_COLUMN_32] = sizeof(int32_t),          [WT_COLUMN_64] = sizeof(uint64_t),
        [WT_COLUMN_ROUNDED] = sizeof(float),       [WT_COLUMN_TEXT] = sizeof(char *),
        [WT_COLUMN_TEXT_OR_NULL] = sizeof(char *), [WT_COLUMN_BLOB] = sizeof(wt_blob),
    };
    return sizes[type];
}

static uint64_t number_of_cell(wt_packer *packer, const wt_column *column, const char *row) {
    cell value = {0};
    memcpy(&value, row + column->offset, cell_size(column->type));
    switch (column->type) {
    case WT_COLUMN_BOOL:
        return value.flag;
    case WT_COLUMN_CHAR:
        return value.character;
    case WT_COLUMN_32:
        return (uint64_t)(int64_t)value.narrow;
    case WT_COLUMN_64:
        return value.wide;
    case WT_COLUMN_ROUNDED:
        return fabsf(value.real) <= FARTHEST ? (uint64_t)(int64_t)floor(value.real * ROUNDING + 0.5)
                                             : 0;
    case WT_COLUMN_BLOB:
        return value.blob.size ? number_of_text(packer, value.blob.bytes, value.blob.size) : 0;
    default:
        return value.text ? number_of_text(packer, value.text, strlen(value.text)) : 0;
    }
}

// Rows that the table did not have start as zeros.
static bool resize_table(const wits_allocator *allocator, wt_table *table, size_t numbers) {
    if (!WT_RESERVE(allocator, table, numbers)) {
        return false;
    }
    if (numbers > table->count) {
        memset(table->items + table->count, 0, (numbers - table->count) * sizeof(uint64_t));
    }
    table->count = (uint32_t)numbers;
    return true;
}

void wt_pack_table(wt_packer *packer, const wt_layout *layout, const void *rows, uint32_t count,
                   wt_table *previous) {
    wits_sink sink = wt_buffer_sink(&packer->body);
    uint32_t width = layout->column_count;
    if (count > layout->most_rows) {
        packer->status = WITS_ERROR_LIMIT;
    } else if (previous && !resize_table(packer->region.allocator, previous, count * width)) {
        packer->status = WITS_ERROR_MEMORY;
    }
    wt_put_varint(sink, count);
    uint32_t unchanged = 0;
    for (size_t row = 0; row < count && packer->status == WITS_OK; row++) {
        uint64_t differences[64];
        uint32_t changed = 0;
        uint64_t mask = 0;
        for (uint32_t i = 0; i < width; i++) {
            uint64_t zero = 0;
            uint64_t *old = previous ? &previous->items[row * width + i] : &zero;
            uint64_t number = number_of_cell(packer, &layout->columns[i],
                                             (const char *)rows + row * layout->row_size);
            if (number != *old) {
                mask |= UINT64_C(1) << i;
                differences[changed++] = number - *old;
                *old = number;
            }
        }
        if (mask) {
            wt_put_varint(sink, unchanged);
            wt_put_varint(sink, mask);
        }
        for (uint32_t i = 0; i < changed; i++) {
            wt_put_signed(sink, (int64_t)differences[i]);
        }
        unchanged = mask ? 0 : unchanged + 1;
    }
    if (unchanged) {
        wt_put_varint(sink, unchanged);
    }
}

wits_status wt_packer_finish(wt_packer *packer, wt_buffer *contents) {
    wt_put_varint(wt_buffer_sink(contents), packer->numbers.count);
    wt_buffer_add(contents, packer->texts.bytes, packer->texts.size);
    wt_buffer_add(contents, packer->body.bytes, packer->body.size);
    bool short_of_memory = contents->failed || packer->texts.failed || packer->body.failed;
    wits_status status = short_of_memory ? WITS_ERROR_MEMORY : packer->status;
    const wits_allocator *allocator = packer->region.allocator;
    wt_packer_free(packer);
    *packer = wt_packer_make(allocator);
    return status;
}

static void run_out_of_memory(wt_unpacker *unpacker) {
    unpacker->out_of_memory = true;
    unpacker->decoder.failed = true;
}

void wt_unpacker_open(wt_unpacker *unpacker, const wits_allocator *allocator,
                      const wt_buffer *contents) {
    wt_decoder *decoder = &unpacker->decoder;
    *decoder = wt_decoder_make(contents->bytes, contents->size);
    unpacker->allocator = allocator;
    unpacker->out_of_memory = false;
    unpacker->texts.count = 0;
    uint64_t count = wt_get_varint(decoder);
    decoder->failed = decoder->failed || count > MOST_TEXTS;
    for (uint64_t i = 0; i < count && !decoder->failed; i++) {
        wt_blob text = {0};
        text.bytes = wt_get_bytes(decoder, &text.size);
        if (wt_get_fixed(decoder, 1) != 0) {
            decoder->failed = true;
        } else if (!WT_PUSH(allocator, &unpacker->texts, text)) {
            run_out_of_memory(unpacker);
        }
    }
}

void wt_unpacker_free(wt_unpacker *unpacker) {
    WT_FREE_ARRAY(unpacker->allocator, &unpacker->texts);
}

wits_status wt_unpacker_status(const wt_unpacker *unpacker) {
    return unpacker->out_of_memory    ? WITS_ERROR_MEMORY
           : unpacker->decoder.failed ? WITS_ERROR_INPUT
                                      : WITS_OK;
}

void wt_unpack_table(wt_unpacker *unpacker, const wt_layout *layout, wt_table *table) {
    wt_decoder *decoder = &unpacker->decoder;
    uint32_t width = layout->column_count;
    uint64_t count = wt_get_varint(decoder);
    // A row that has a text is never all zeros, so each new one takes some bytes. Without this, a
    // few bytes could stand for megabytes of empty rows.
    uint64_t most_rows = width > 1 ? table->count / width + decoder->left : layout->most_rows;
    if (count > WT_MIN(most_rows, layout->most_rows)) {
        decoder->failed = true;
    } else if (!resize_table(unpacker->allocator, table, (size_t)count * width)) {
        run_out_of_memory(unpacker);
    }
    for (uint64_t row = 0; row < count && !decoder->failed; row++) {
        uint64_t unchanged = wt_get_varint(decoder);
        if (unchanged >= count - row) {
            decoder->failed = decoder->failed || unchanged > count - row;
            break;
        }
        row += unchanged;
        for (uint64_t mask = wt_get_varint(decoder); mask; mask &= mask - 1) {
            uint64_t difference = (uint64_t)wt_get_signed(decoder);
            uint32_t column = wt_lowest_bit(mask);
            if (column < width && table->items) {
                table->items[row * width + column] += difference;
            }
        }
    }
}

static bool fill_cell(const wt_unpacker *unpacker, const wt_column *column, uint64_t number,
                      char *row) {
    cell value = {0};
    if (column->type >= WT_COLUMN_TEXT) {
        if (number > unpacker->texts.count) {
            return false;
        }
        wt_blob empty = {column->type == WT_COLUMN_TEXT_OR_NULL ? NULL : "", 0};
        value.blob = number ? unpacker->texts.items[number - 1] : empty;
    } else if (column->type == WT_COLUMN_ROUNDED) {
        value.real = (float)fmax(-FARTHEST, fmin((double)(int64_t)number / ROUNDING, FARTHEST));
    } else if (column->type == WT_COLUMN_BOOL) {
        value.flag = number != 0;
    } else if (column->type == WT_COLUMN_CHAR) {
        value.character = (unsigned char)number;
    } else if (column->type == WT_COLUMN_32) {
        value.narrow = (int32_t)(uint32_t)number;
    } else {
        value.wide = number;
    }
    memcpy(row + column->offset, &value, cell_size(column->type));
    return !column->limit || number < column->limit;
}

void *wt_unpack_rows(wt_unpacker *unpacker, const wt_layout *layout, const wt_table *table,
                     wt_region *region, uint32_t *count) {
    uint32_t width = layout->column_count;
    *count = 0;
    if (unpacker->decoder.failed || table->count == 0) {
        return NULL;
    }
    char *rows = wt_region_alloc(region, table->count / width, layout->row_size);
    if (!rows) {
        run_out_of_memory(unpacker);
        return NULL;
    }
    for (size_t at = 0; at < table->count; at++) {
        if (!fill_cell(unpacker, &layout->columns[at % width], table->items[at],
                       rows + at / width * layout->row_size)) {
            unpacker->decoder.failed = true;
            return NULL;
        }
    }
    *count = table->count / width;
    return rows;
}

void *wt_unpack_list(wt_unpacker *unpacker, const wt_layout *layout, wt_region *region,
                     uint32_t *count) {
    wt_table table = {0};
    wt_unpack_table(unpacker, layout, &table);
    void *rows = wt_unpack_rows(unpacker, layout, &table, region, count);
    WT_FREE_ARRAY(unpacker->allocator, &table);
    return rows;
}

void *wt_unpack_one(wt_unpacker *unpacker, const wt_layout *layout, wt_region *region) {
    uint32_t count = 0;
    void *row = wt_unpack_list(unpacker, layout, region, &count);
    unpacker->decoder.failed = count != 1;
    return count == 1 ? row : NULL;
}
