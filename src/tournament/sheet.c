#include "tournament/sheet.h"

#include "base/text.h"
#include "tournament/words.h"

static bool is_padding(const wt_sheet *sheet, uint32_t character) {
    return character == ' ' || character == 0xA0 || (character == '\t' && sheet->separator != '\t');
}

static const char *trimmed(wt_sheet *sheet, const char *text, size_t length) {
    size_t begin = length;
    size_t end = length;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        size = WT_MAX(size, 1);
        if (!is_padding(sheet, character)) {
            begin = WT_MIN(begin, at);
            end = at + size;
        }
        at += size;
    }
    return wt_region_legible(sheet->region, text + begin, end - begin);
}

// Gives false if the text ends first.
static bool read_quoted(wt_sheet *sheet, wt_buffer *cell) {
    const char *text = sheet->source.text;
    for (sheet->offset++; text[sheet->offset]; sheet->offset++) {
        if (text[sheet->offset] == '"' && text[++sheet->offset] != '"') {
            return true;
        }
        wt_buffer_add(cell, text[sheet->offset] == '\n' ? " " : text + sheet->offset, 1);
    }
    return false;
}

static void read_cell(wt_sheet *sheet) {
    const char *text = sheet->source.text;
    wt_buffer cell = wt_buffer_make(sheet->region->allocator);
    sheet->offset += (uint32_t)strspn(text + sheet->offset, " ");
    uint32_t begin = sheet->offset;
    if (text[begin] == '"' && !read_quoted(sheet, &cell)) {
        wt_error(&sheet->reporter, (wits_span){begin, begin + 1}, "unclosed-quote",
                 "this quotation mark is never closed");
    }
    size_t rest = strcspn(text + sheet->offset, (char[]){sheet->separator, '\n', '\0'});
    wt_buffer_add(&cell, text + sheet->offset, rest);
    sheet->offset += (uint32_t)rest;
    const char *content = wt_buffer_text(&cell);
    wt_sheet_cell read = {trimmed(sheet, content, cell.size), {begin, sheet->offset}};
    sheet->region->failed |= cell.failed || !WT_PUSH(sheet->region->allocator, &sheet->row, read);
    wt_buffer_free(&cell);
}

bool wt_sheet_next(wt_sheet *sheet) {
    bool is_blank = true;
    while (is_blank && sheet->offset < sheet->source.length && !sheet->region->failed) {
        sheet->row.count = 0;
        do {
            read_cell(sheet);
        } while (sheet->source.text[sheet->offset++] == sheet->separator);
        for (uint32_t i = 0; i < sheet->row.count; i++) {
            is_blank &= !sheet->row.items[i].text[0];
        }
    }
    return !is_blank;
}

// "Student ID" and "student_id" are both "studentid".
static bool has_title(const char *cell, const char *title) {
    for (; *cell; cell++) {
        if (!strchr(" _-", *cell) && (!*title || wt_lower(*cell) != *title++)) {
            return false;
        }
    }
    return !*title;
}

uint32_t wt_sheet_column(const wt_sheet *sheet, const char *const *titles) {
    for (; *titles; titles++) {
        for (uint32_t i = 0; i < sheet->row.count; i++) {
            if (has_title(sheet->row.items[i].text, *titles)) {
                return i;
            }
        }
    }
    return WITS_NONE;
}

wt_sheet_cell wt_sheet_cell_at(const wt_sheet *sheet, uint32_t column) {
    uint32_t end = sheet->row.count ? sheet->row.items[sheet->row.count - 1].span.end : 0;
    return column < sheet->row.count ? sheet->row.items[column] : (wt_sheet_cell){"", {end, end}};
}

wits_status wt_sheet_open(wt_sheet *sheet, wits_runtime *runtime, wt_region *region,
                          const char *path, const char *const *titles, const char *example,
                          wits_log log) {
    *sheet = (wt_sheet){.region = region};
    wits_status status = wt_source_read(&sheet->source, region, &runtime->files, path, log);
    for (const char *separator = ",;\t"; status == WITS_OK && *separator; separator++) {
        sheet->separator = *separator;
        sheet->offset = 0;
        sheet->reporter = (wt_reporter){.source = &sheet->source};
        while (wt_sheet_next(sheet)) {
            if (wt_sheet_column(sheet, titles) != WITS_NONE) {
                sheet->reporter = (wt_reporter){.log = log, .source = &sheet->source};
                return WITS_OK;
            }
        }
    }
    if (status == WITS_OK) {
        wt_report_file(log, WITS_ERROR, path, "no-header",
                       "no row has a column called '%s'; start the file with a line such as %s",
                       titles[0], example);
    }
    return status == WITS_OK ? WITS_ERROR_INPUT : status;
}

wits_status wt_sheet_close(wt_sheet *sheet) {
    WT_FREE_ARRAY(sheet->region->allocator, &sheet->row);
    return sheet->reporter.errors ? WITS_ERROR_INPUT : wt_region_status(sheet->region);
}

static bool may_start_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@\t\r\n", *text);
}

void wt_sheet_add_text(wt_buffer *csv, const char *text) {
    wt_buffer_add_string(csv, may_start_formula(text) ? "\"'" : "\"");
    for (const char *at = text; *at; at++) {
        wt_buffer_add(csv, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
        // Where semicolons part the cells, a spreadsheet starts a new one here.
        if (*at == ';' && may_start_formula(at + 1)) {
            wt_buffer_add_string(csv, "'");
        }
    }
    wt_buffer_add_string(csv, "\"");
}
