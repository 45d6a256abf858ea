// Marks for results against the staff teams.
#include "tournament/setup.h"

#include "base/number.h"
#include "base/text.h"
#include "tournament/sheet.h"
#include "tournament/words.h"

typedef struct columns {
    uint32_t staff;
    uint32_t marks;
    uint32_t from;
    uint32_t to;
} columns;

double wt_criterion_marks(const wt_criterion *criterion, double share) {
    // So that 7 points of 10 reach a line at 70%, however each was rounded.
    if (share >= criterion->to - 1e-9) {
        return criterion->marks;
    }
    return share <= criterion->from
               ? 0
               : criterion->marks * (share - criterion->from) / (criterion->to - criterion->from);
}

// Takes "12.5", "12,5" and "12.5 %".
static bool parse(const char *text, double *number) {
    char copy[64];
    wt_copy_text(copy, sizeof copy, text);
    char *comma = strchr(copy, ',');
    // In "1,000" it may part thousands.
    if (comma && strspn(comma + 1, "0123456789") != 3) {
        *comma = '.';
    }
    size_t length = wt_parse_number(copy, strlen(copy), number);
    return length && !copy[length + strspn(copy + length, " %")];
}

static double read_share(wt_sheet *sheet, uint32_t column, double usual) {
    wt_sheet_cell cell = wt_sheet_cell_at(sheet, column);
    double percent = usual * 100;
    if (cell.text[0] && (!parse(cell.text, &percent) || percent < 0 || percent > 100 ||
                         (percent > 0 && percent <= 1 && !strchr(cell.text, '%')))) {
        wt_error(&sheet->reporter, cell.span, "bad-share",
                 "'%s' must be a share of the points from 0%% to 100%%, such as 50%%", cell.text);
        return usual;
    }
    return percent / 100;
}

static uint32_t find_staff(const wt_tournament *tournament, wt_sheet *sheet, wt_sheet_cell cell) {
    wt_speller speller = wt_speller_make(cell.text, strlen(cell.text));
    for (uint32_t i = 0; i < tournament->competitors.count; i++) {
        const wt_competitor *team = &tournament->competitors.items[i];
        if (team->is_staff && strcmp(team->name, cell.text) == 0) {
            return i;
        }
        if (team->is_staff) {
            wt_speller_offer(&speller, team->name);
        }
    }
    wt_error(&sheet->reporter, cell.span, "unknown-staff", "no --staff team is called '%s'%s",
             cell.text, wt_speller_hint(&speller));
    return 0;
}

static wits_status read_criterion(wt_tournament *tournament, wt_sheet *sheet, columns at) {
    wt_criterion criterion = {find_staff(tournament, sheet, wt_sheet_cell_at(sheet, at.staff)), 0,
                              0, 0};
    wt_sheet_cell marks = wt_sheet_cell_at(sheet, at.marks);
    if (!parse(marks.text, &criterion.marks) || !(criterion.marks > 0 && criterion.marks <= 1e6)) {
        wt_error(&sheet->reporter, marks.span, "bad-marks",
                 "the column 'marks' needs a number above 0, not '%s'", marks.text);
    }
    criterion.from = read_share(sheet, at.from, 0);
    criterion.to = read_share(sheet, at.to, 1);
    if (criterion.to < criterion.from) {
        wt_error(&sheet->reporter, wt_sheet_cell_at(sheet, at.to).span, "bad-share",
                 "'to' must be no less than 'from'");
    }
    return WT_TOURNAMENT_ADD(tournament, rubric, criterion);
}

wits_status wt_rubric_read(wt_tournament *tournament, const char *path) {
    static const char *const staff_titles[] = {"staff", "opponent", NULL};
    wt_sheet sheet;
    wits_status status = wt_sheet_open(&sheet, tournament->runtime, &tournament->region, path,
                                       staff_titles, "staff,marks,from,to", tournament->log);
    columns at = {wt_sheet_column(&sheet, staff_titles),
                  wt_sheet_column(&sheet, WT_TITLES("marks", "points")),
                  wt_sheet_column(&sheet, WT_TITLES("from")),
                  wt_sheet_column(&sheet, WT_TITLES("to"))};
    // A mistyped title would otherwise change every mark without a word.
    for (uint32_t i = 0; status == WITS_OK && i < sheet.row.count; i++) {
        wt_sheet_cell title = wt_sheet_cell_at(&sheet, i);
        if (title.text[0] && i != at.staff && i != at.marks && i != at.from && i != at.to) {
            wt_warning(&sheet.reporter, title.span, "unknown-column",
                       "this column is ignored; a rubric has staff, marks, from and to");
        }
    }
    tournament->rubric.count = 0;
    while (status == WITS_OK && wt_sheet_next(&sheet)) {
        status = read_criterion(tournament, &sheet, at);
    }
    if (status == WITS_OK && !tournament->rubric.count) {
        status = WT_REFUSE(tournament->log, path, "empty-rubric", "this rubric gives no marks");
    }
    wits_status closed = wt_sheet_close(&sheet);
    return status == WITS_OK ? closed : status;
}
