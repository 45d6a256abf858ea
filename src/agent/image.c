#include "agent/image.h"

#include "base/diagnostic.h"

#define MAGIC "WITSSAVE"

enum {
    MAGIC_SIZE = 8,
    FORMAT_VERSION = 1,
    CHECKSUM_SIZE = 4
};

static bool write_bytes(void *context, const void *bytes, size_t size) {
    wt_image_writer *out = context;
    if (out->size <= out->capacity && size <= out->capacity - out->size) {
        memcpy(out->bytes + out->size, bytes, size);
    }
    out->size += size;
    return true;
}

static void write_header(wits_sink sink, wt_image_kind kind) {
    wt_write(sink, MAGIC, MAGIC_SIZE);
    wt_put_fixed(sink, FORMAT_VERSION, 2);
    wt_put_fixed(sink, kind, 1);
}

void wt_image_write_agent(wt_term agent, wt_buffer *out) {
    write_header(wt_buffer_sink(out), WT_IMAGE_AGENT);
    wt_pack(agent, wt_buffer_sink(out));
    wt_put_fixed(wt_buffer_sink(out), wt_crc32(0, out->bytes, out->size), CHECKSUM_SIZE);
}

wt_image_writer wt_image_begin(const wits_allocator *allocator, wt_image_kind kind, void *buffer,
                               size_t capacity) {
    wt_image_writer out = {
        .bytes = buffer, .capacity = buffer ? capacity : 0, .term = wt_builder_make(allocator)};
    write_header((wits_sink){write_bytes, &out}, kind);
    return out;
}

void wt_image_put(wt_image_writer *out) {
    out->status = out->status == WITS_OK ? out->term.status : out->status;
    if (out->status == WITS_OK) {
        wt_pack(out->term.cells, (wits_sink){write_bytes, out});
    }
    wt_builder_clear(&out->term);
}

wits_status wt_image_end(wt_image_writer *out, size_t *size) {
    wt_builder_free(&out->term);
    if (out->status != WITS_OK) {
        *size = 0;
        return out->status;
    }
    *size = out->size + CHECKSUM_SIZE;
    if (*size > out->capacity) {
        return WITS_ERROR_LIMIT;
    }
    wt_put_fixed((wits_sink){write_bytes, out}, wt_crc32(0, out->bytes, out->size), CHECKSUM_SIZE);
    return WITS_OK;
}

static wits_status refuse(const wt_image_reader *reader, const char *code, const char *message) {
    wt_report_file(reader->def.log, WITS_ERROR, NULL, code, "%s", message);
    return WITS_ERROR_INPUT;
}

static bool has_right_checksum(const unsigned char *bytes, size_t size) {
    wt_decoder end = wt_decoder_make(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
    return wt_get_fixed(&end, CHECKSUM_SIZE) == wt_crc32(0, bytes, size - CHECKSUM_SIZE);
}

wits_status wt_image_open(wt_image_reader *reader, const wits_allocator *allocator,
                          const wits_restore_def *def, wits_log log, wt_image_kind kind) {
    *reader = (wt_image_reader){.def = wits_restore_defaults(), .term = wt_builder_make(allocator)};
    if (!def || !wt_read_def(&reader->def, sizeof reader->def, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    reader->def.log = wt_log_or(reader->def.log, log);
    wt_decoder *in = &reader->in;
    *in = wt_decoder_make(reader->def.bytes, reader->def.byte_count);
    const void *magic = wt_take(in, MAGIC_SIZE);
    if (!magic || memcmp(magic, MAGIC, MAGIC_SIZE) != 0) {
        return refuse(reader, "not-a-save", "these bytes are not a Wits save");
    }
    uint64_t version = wt_get_fixed(in, 2);
    uint64_t saved_kind = wt_get_fixed(in, 1);
    if (in->failed || in->left < CHECKSUM_SIZE ||
        !has_right_checksum(reader->def.bytes, reader->def.byte_count)) {
        return refuse(reader, "save-damaged", "this save is damaged or cut short");
    }
    if (version > FORMAT_VERSION) {
        return refuse(reader, "save-too-new", "this save needs a later release of Wits");
    }
    if (saved_kind != kind) {
        return refuse(reader, "save-of-other-kind",
                      kind == WT_IMAGE_AGENT ? "this is the save of a crowd, not of one agent"
                                             : "this is the save of one agent, not of a crowd");
    }
    in->left -= CHECKSUM_SIZE;
    return WITS_OK;
}

wits_status wt_image_next(wt_image_reader *reader) {
    wt_builder_clear(&reader->term);
    wits_status status = wt_unpack(&reader->in, &reader->term);
    if (status != WITS_OK || !reader->def.remap_entity) {
        return status;
    }
    wt_cell *end = reader->term.cells + reader->term.count;
    for (wt_cell *at = reader->term.cells; at < end; at += wt_descend(at) - at) {
        if (wt_is(at, WT_ENTITY)) {
            at[1] = reader->def.remap_entity(reader->def.context, at[1]);
        }
    }
    return WITS_OK;
}

wits_status wt_image_close(wt_image_reader *reader, wits_status status) {
    wt_builder_free(&reader->term);
    if (status == WITS_ERROR_INPUT) {
        refuse(reader, "save-damaged", "this save holds state that makes no sense");
    } else if (status == WITS_ERROR_LIMIT) {
        refuse(reader, "save-too-large", "this save holds more than the memory cap allows");
    }
    return status;
}
