#include "server/page_writer.h"

#define ZLIB_CONST
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "server/page.h"
#include "toolkit/base64.h"

// What index.html holds, in this order.
#define CHARSET_TAG "<meta charset=\"utf-8\">"
#define STYLE_TAG "<link rel=\"stylesheet\" href=\"studio.css\">"
#define SCRIPT_TAG "<script src=\"studio.js\"></script>"

enum {
    GZIP_WINDOW = 15 + 16,
    MOST_MEMORY = 9
};

static void fail(wt_page_writer *writer, wits_status status) {
    writer->status = writer->status == WITS_OK ? status : writer->status;
}

static void put(wt_page_writer *writer, const char *bytes, size_t size) {
    if (writer->status == WITS_OK && !wt_write(writer->sink, bytes, size)) {
        fail(writer, WITS_ERROR_FILE);
    }
    writer->size += size;
}

static void put_string(wt_page_writer *writer, const char *text) {
    put(writer, text, strlen(text));
}

// Writes what index.html has between two texts, or after the first if the second is NULL.
static void put_between(wt_page_writer *writer, const char *after, const char *before) {
    const char *start = strstr(wt_page_find("index.html")->bytes, after);
    const char *end = !start ? NULL : before ? strstr(start, before) : start + strlen(start);
    if (end) {
        put(writer, start + strlen(after), (size_t)(end - start) - strlen(after));
    } else {
        fail(writer, WITS_ERROR_ARGUMENT);
    }
}

void wt_page_begin(wt_page_writer *writer, wits_sink sink) {
    *writer = (wt_page_writer){.sink = sink};
    if (!wt_gate_make(&writer->nonce)) {
        fail(writer, WITS_ERROR_FILE);
    }
    put_string(writer, WT_PAGE_SIGNATURE);
    put_between(writer, "<!doctype html>", CHARSET_TAG);
    put_string(writer, CHARSET_TAG "\n<meta http-equiv=\"Content-Security-Policy\" content=\""
                                   "default-src 'none'; worker-src blob:; img-src data: blob:; "
                                   "style-src 'unsafe-inline'; base-uri 'none'; "
                                   "form-action 'none'; script-src blob: 'nonce-");
    put_string(writer, writer->nonce.token);
    put_string(writer, "'\">");
    put_between(writer, CHARSET_TAG, STYLE_TAG);
    put_string(writer, "<style>");
    put_string(writer, wt_page_find("studio.css")->bytes);
    put_string(writer, "</style>");
    put_between(writer, STYLE_TAG, SCRIPT_TAG);
}

static void add_gzipped(wt_buffer *text, const char *bytes, size_t size) {
    z_stream stream = {.next_in = (const unsigned char *)bytes, .avail_in = (unsigned)size};
    if (size > INT32_MAX || deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                                         MOST_MEMORY, Z_DEFAULT_STRATEGY) != Z_OK) {
        text->failed = true;
        return;
    }
    stream.avail_out = (unsigned)deflateBound(&stream, (uLong)size);
    unsigned char *packed = stream.next_out = malloc(stream.avail_out);
    if (packed && deflate(&stream, Z_FINISH) == Z_STREAM_END) {
        wt_base64_encode(text, packed, stream.total_out);
    } else {
        text->failed = true;
    }
    deflateEnd(&stream);
    free(packed);
}

void wt_page_add(wt_page_writer *writer, const char *name, const char *bytes, size_t size) {
    wits_allocator allocator = wt_system_allocator();
    wt_buffer element = wt_buffer_make(&allocator);
    wt_buffer_printf(&element, "<script type=\"application/gzip\" data-part=\"%s\">", name);
    add_gzipped(&element, bytes, size);
    wt_buffer_add_string(&element, "</script>\n");
    fail(writer, element.failed ? WITS_ERROR_MEMORY : WITS_OK);
    put(writer, element.bytes, element.size);
    wt_buffer_free(&element);
}

// This could hide the script's end from HTML. The bundler leaves it only in strings, and has
// already escaped any "</script".
static void put_script(wt_page_writer *writer, const char *script) {
    for (const char *at; (at = strstr(script, "<!--")); script = at + 1) {
        put(writer, script, (size_t)(at - script));
        put_string(writer, "\\x3C");
    }
    put_string(writer, script);
}

void wt_page_end(wt_page_writer *writer) {
    for (const wits_file *file = wt_page_files; file->path; file++) {
        if (!strstr("index.html studio.css studio.js", file->path)) {
            char name[128];
            snprintf(name, sizeof name, "file/%s", file->path);
            wt_page_add(writer, name, file->bytes, file->size);
        }
    }
    put_string(writer, "<script nonce=\"");
    put_string(writer, writer->nonce.token);
    put_string(writer, "\">");
    put_script(writer, wt_page_find("studio.js")->bytes);
    put_string(writer, "</script>");
    put_between(writer, SCRIPT_TAG, NULL);
}
