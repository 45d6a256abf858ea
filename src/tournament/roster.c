// The list of students, and whose a submission is.
#include "tournament/setup.h"

#include "base/text.h"
#include "tournament/sheet.h"
#include "tournament/words.h"

enum {
    LONGEST_NAME = 1024,
    FIRST_ACCENTED = 0xC0
};

typedef struct columns {
    uint32_t id;
    uint32_t name;
    uint32_t first_name;
    uint32_t last_name;
    uint32_t email;
    uint32_t entry;
} columns;

static const char *const id_titles[] = {"id",       "studentid", "sid", "idnumber",
                                        "username", "login",     NULL};

// As " ana maria ": words in lower case and without accents, which systems spell in different ways.
static void fold(const char *text, char *storage) {
    // Each letter of Latin-1 and Latin Extended-A without its accent, or '*' if it has none.
    static const char plain[] = "aaaaaa*ceeeeiiii*nooooo ouuuuy**aaaaaa*ceeeeiiii*nooooo ouuuuy*y"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghh**iiiiiiiiii**jjkk*llllll*"
                                "*llnnnnnn***oooooo**rrrrrrsssssssstttt**uuuuuuuuuuuuwwyyyzzzzzz*";
    wt_buffer words = wt_buffer_in(storage, LONGEST_NAME);
    wt_buffer_add_string(&words, " ");
    for (size_t left = strlen(text), size = 0; left; left -= size, text += size) {
        uint32_t character = 0;
        size = wt_utf8_decode(text, left, &character);
        size = WT_MAX(size, 1);
        char letter = wt_lower(*text);
        if (character >= FIRST_ACCENTED && character - FIRST_ACCENTED < sizeof plain - 1) {
            letter = plain[character - FIRST_ACCENTED];
        }
        bool is_combining = character >= 0x300 && character < 0x370;
        if (wt_is_letter(letter) || wt_is_digit(letter)) {
            wt_buffer_add(&words, &letter, 1);
        } else if (size > 1 && !is_combining) {
            wt_buffer_add(&words, text, size);
        } else if (size == 1 && storage[words.size - 1] != ' ') {
            wt_buffer_add_string(&words, " ");
        }
    }
    wt_buffer_add_string(&words, storage[words.size - 1] == ' ' ? "" : " ");
    wt_buffer_text(&words);
}

// The length of `sign` if the folded name holds it as whole words, else 0.
static size_t fit(const char *name, const char *sign) {
    char words[LONGEST_NAME];
    fold(sign, words);
    return words[1] && strstr(name, words) ? strlen(words) : 0;
}

// A student's name counts only where no id does. Within either, "ann-lee" beats "ann".
static size_t claim(const char *name, const wt_student *student) {
    size_t by_entry = fit(name, student->entry);
    size_t by_id = fit(name, student->id);
    return by_entry || by_id ? LONGEST_NAME + WT_MAX(by_entry, by_id) : fit(name, student->name);
}

const char *wt_roster_partner(const wt_tournament *tournament, const char *name,
                              const char *entry) {
    char words[LONGEST_NAME];
    char owner[LONGEST_NAME];
    fold(name, words);
    fold(entry, owner);
    for (uint32_t i = 0; i < tournament->students.count; i++) {
        const wt_student *student = &tournament->students.items[i];
        if (strcmp(student->entry, entry) != 0 && fit(words, student->id) &&
            !fit(owner, student->id)) {
            return student->id;
        }
    }
    return NULL;
}

const char *wt_roster_match(const wt_tournament *tournament, const char *name, const char **rival) {
    char words[LONGEST_NAME];
    fold(name, words);
    const char *best = NULL;
    size_t best_claim = 0;
    *rival = NULL;
    for (uint32_t i = 0; i < tournament->students.count; i++) {
        const wt_student *student = &tournament->students.items[i];
        size_t strength = claim(words, student);
        if (strength > best_claim) {
            best = student->entry;
            best_claim = strength;
            *rival = NULL;
        } else if (best && strength == best_claim && strcmp(best, student->entry) != 0) {
            *rival = student->entry;
        }
    }
    return best;
}

static wits_status read_student(wt_tournament *tournament, wt_sheet *sheet, columns at) {
    wt_sheet_cell id = wt_sheet_cell_at(sheet, at.id);
    wt_student student = {id.text, wt_sheet_cell_at(sheet, at.name).text,
                          wt_sheet_cell_at(sheet, at.email).text,
                          wt_sheet_cell_at(sheet, at.entry).text, WITS_NONE};
    student.entry = student.entry[0] ? student.entry : student.id;
    const char *first = wt_sheet_cell_at(sheet, at.first_name).text;
    const char *last = wt_sheet_cell_at(sheet, at.last_name).text;
    if (!student.name[0]) {
        student.name = wt_region_format(&tournament->region, "%s%s%s", first,
                                        *first && *last ? " " : "", last);
    }
    if (!id.text[0]) {
        wt_error(&sheet->reporter, id.span, "no-id", "this student has no id");
    }
    for (uint32_t i = 0; id.text[0] && i < tournament->students.count; i++) {
        if (wt_text_is_any_case(id.text, strlen(id.text), tournament->students.items[i].id)) {
            wt_error(&sheet->reporter, id.span, "repeated-id", "'%s' is on the roster twice",
                     id.text);
            break;
        }
    }
    return WT_TOURNAMENT_ADD(tournament, students, student);
}

wits_status wt_roster_read(wt_tournament *tournament, const char *path) {
    wt_sheet sheet;
    wits_status status = wt_sheet_open(&sheet, tournament->runtime, &tournament->region, path,
                                       id_titles, "id,name,email", tournament->log);
    columns at = {wt_sheet_column(&sheet, id_titles),
                  wt_sheet_column(&sheet, WT_TITLES("name", "fullname", "student")),
                  wt_sheet_column(&sheet, WT_TITLES("firstname")),
                  wt_sheet_column(&sheet, WT_TITLES("lastname", "surname")),
                  wt_sheet_column(&sheet, WT_TITLES("email", "emailaddress")),
                  wt_sheet_column(&sheet, WT_TITLES("entry", "team"))};
    while (status == WITS_OK && wt_sheet_next(&sheet)) {
        status = read_student(tournament, &sheet, at);
    }
    if (status == WITS_OK && !tournament->students.count) {
        status = WT_REFUSE(tournament->log, path, "empty-roster", "this roster lists nobody");
    }
    wits_status closed = wt_sheet_close(&sheet);
    return status == WITS_OK ? closed : status;
}
