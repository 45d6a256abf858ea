// What goes into a mark book: the CSV file, and Gradescope's results.

#include "tournament/publish.h"
#include "tournament/reports.h"
#include "tournament/sheet.h"
#include "tournament/words.h"

// The mark is for spreadsheets, which otherwise take UTF-8 for something else.
#define CSV_SIGNATURE "\xEF\xBB\xBFrank,entry,"
#define GRADESCOPE_SIGNATURE "{\n  \"score\""

typedef struct line {
    const wt_student *student; // NULL for an entry that is nobody's on the roster.
    const wt_placing *placing; // NULL for a student who sent nothing.
} line;

typedef wits_status line_writer(const wt_standings *standings, line written, void *context);

// In the order of the standings; those who sent nothing come last.
static wits_status write_lines(const wt_standings *standings, line_writer *write, void *context) {
    const wt_tournament *tournament = standings->tournament;
    wits_status status = WITS_OK;
    for (uint32_t place = 0; status == WITS_OK && place <= standings->count; place++) {
        const wt_placing *placing = place < standings->count ? &standings->placings[place] : NULL;
        bool is_unclaimed = placing && !placing->team->is_staff;
        for (uint32_t i = 0; status == WITS_OK && i < tournament->students.count; i++) {
            const wt_student *student = &tournament->students.items[i];
            if (student->competitor == (placing ? placing->competitor : WITS_NONE)) {
                status = write(standings, (line){student, placing}, context);
                is_unclaimed = false;
            }
        }
        status = is_unclaimed ? write(standings, (line){NULL, placing}, context) : status;
    }
    return status;
}

static void add_cell(wt_buffer *csv, const char *text) {
    wt_buffer_add_string(csv, ",");
    if (text && text[0]) {
        wt_sheet_add_text(csv, text);
    }
}

static void add_results(wt_buffer *csv, const wt_placing *placing) {
    const wt_estimate *rating = &placing->rating;
    if (placing->is_rated) {
        wt_buffer_printf(csv, ",%.0f,%.0f,%.0f", rating->value, rating->low, rating->high);
    } else {
        wt_buffer_add_string(csv, ",,,");
    }
    wt_buffer_printf(csv, ",%.3f,%u,%u,%u,%u", placing->share.value, placing->total.wins,
                     placing->total.draws, placing->total.losses, placing->forfeit_count);
    add_cell(csv, placing->forfeit);
    add_cell(csv, placing->team->source);
    add_cell(csv, placing->pseudonym == placing->team->name ? NULL : placing->pseudonym);
    wt_buffer_printf(csv, ",%u", placing->void_count);
}

static wits_status add_row(const wt_standings *standings, line written, void *context) {
    wt_buffer *csv = context;
    const wt_placing *placing = written.placing;
    const wt_student *student = written.student;
    if (placing) {
        wt_buffer_printf(csv, "%u", placing->rank);
    }
    add_cell(csv, placing ? placing->team->name : NULL);
    add_cell(csv, student ? student->id : NULL);
    add_cell(csv, student ? student->name : NULL);
    add_cell(csv, student ? student->email : NULL);
    wt_buffer_add_string(csv, ",");
    if (standings->tournament->rubric.count) {
        wt_buffer_printf(csv, "%.2f", placing ? placing->marks : 0);
    }
    if (placing) {
        add_results(csv, placing);
    } else {
        wt_buffer_add_string(csv, ",,,,,,,,,\"nothing was sent\",,,");
    }
    wt_buffer_add_string(csv, "\r\n");
    return WITS_OK;
}

wits_status wt_write_csv(const wt_standings *standings, const char *path) {
    wt_buffer csv = wt_buffer_make(standings->tournament->region.allocator);
    wt_buffer_add_string(&csv, CSV_SIGNATURE
                         "id,name,email,marks,rating,rating_low,rating_high,share,wins,"
                         "draws,losses,forfeits,forfeit,source,pseudonym,void\r\n");
    write_lines(standings, add_row, &csv);
    wits_status status = wt_publish_file(path, CSV_SIGNATURE, &csv, standings->tournament->log);
    wt_buffer_free(&csv);
    return status;
}

static json_t *test_json(const wt_standings *standings, const wt_placing *placing,
                         const wt_criterion *criterion) {
    const char *staff = standings->tournament->competitors.items[criterion->staff].name;
    wt_tally tally = placing ? *wt_head_to_head(standings, placing->competitor, criterion->staff)
                             : (wt_tally){0};
    double marks = placing ? wt_marks_for(standings, placing->competitor, criterion) : 0;
    return json_pack(
        "{so so so so ss ss}", "name", json_sprintf("Against %s", staff), "score",
        wt_json_rounded(marks), "max_score", wt_json_rounded(criterion->marks), "output",
        json_sprintf(
            "Won %u, drew %u and lost %u, for %.0f%% of the points. Full marks need %.0f%%.",
            tally.wins, tally.draws, tally.losses, 100 * wt_tally_share(&tally),
            100 * criterion->to),
        "name_format", "text", "output_format", "text");
}

static json_t *summary_json(const wt_placing *placing) {
    uint32_t played = wt_tally_matches(&placing->total);
    if (placing->void_count) {
        return json_sprintf("This mark is not final: %u of its %u matches must be played again.",
                            placing->void_count, placing->void_count + played);
    }
    return placing->forfeit ? json_sprintf("It forfeited %u of %u matches: %s",
                                           placing->forfeit_count, played, placing->forfeit)
                            : json_sprintf("It played %u matches.", played);
}

static json_t *results_json(const wt_standings *standings, const wt_placing *placing) {
    const wt_tournament *tournament = standings->tournament;
    json_t *tests = json_array();
    for (uint32_t i = 0; i < tournament->rubric.count; i++) {
        tests = wt_json_append(tests, test_json(standings, placing, &tournament->rubric.items[i]));
    }
    json_t *output = placing ? summary_json(placing) : json_string("Nothing was sent.");
    return json_pack("{so so ss so}", "score", wt_json_rounded(placing ? placing->marks : 0),
                     "output", output, "output_format", "text", "tests", tests);
}

static wits_status write_results(const wt_standings *standings, line written, void *context) {
    const char *const *root = context;
    wits_log log = standings->tournament->log;
    wt_region region = wt_region_make(standings->tournament->region.allocator);
    wt_buffer text = wt_buffer_make(region.allocator);
    const char *owner = written.student ? written.student->id : written.placing->team->name;
    const char *folder = wt_publish_path(&region, *root, owner);
    json_t *json = results_json(standings, written.placing);
    char *dumped = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    wits_status status = dumped ? wt_region_status(&region) : WITS_ERROR_MEMORY;
    status = status == WITS_OK ? wt_publish_folder(folder, log) : status;
    if (status == WITS_OK) {
        wt_buffer_printf(&text, "%s\n", dumped);
        status = wt_publish_file(wt_publish_path(&region, folder, "results.json"),
                                 GRADESCOPE_SIGNATURE, &text, log);
    }
    wt_json_free_text(dumped);
    json_decref(json);
    wt_buffer_free(&text);
    wt_region_free(&region);
    return status;
}

wits_status wt_write_gradescope(const wt_standings *standings, const char *folder) {
    return write_lines(standings, write_results, &folder);
}
