// CSV, as spreadsheets write it and read it.
#ifndef WT_SHEET_H
#define WT_SHEET_H

#include "base/diagnostic.h"

typedef struct wt_sheet_cell {
    const char *text; // Without quotes or outer blanks; "" if the row or the sheet lacks it.
    wits_span span;
} wt_sheet_cell;

// Commas, semicolons or tabs part the cells. It must stay where it was opened.
typedef struct wt_sheet {
    wt_region *region;
    wt_source source;
    wt_reporter reporter;
    char separator;
    uint32_t offset;
    WT_ARRAY(wt_sheet_cell) row;
} wt_sheet;

// Reads as far as the header: the first row with a cell that is one of `titles`, which end in
// NULL. `example` shows the user a header. Close it whether or not it opens.
wits_status wt_sheet_open(wt_sheet *sheet, wits_runtime *runtime, wt_region *region,
                          const char *path, const char *const *titles, const char *example,
                          wits_log log);

// Gives an error if any was reported.
wits_status wt_sheet_close(wt_sheet *sheet);

#define WT_TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

// While at the header: the column with the earliest of these titles, or WITS_NONE.
uint32_t wt_sheet_column(const wt_sheet *sheet, const char *const *titles);

// Moves to the next row that is not blank.
bool wt_sheet_next(wt_sheet *sheet);
wt_sheet_cell wt_sheet_cell_at(const wt_sheet *sheet, uint32_t column);

// Adds a cell that any spreadsheet shows as text, and never runs as a formula.
void wt_sheet_add_text(wt_buffer *csv, const char *text);

#endif
