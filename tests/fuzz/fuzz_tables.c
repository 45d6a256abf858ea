// The tools' smaller readers. The name of an input's first part, as in "==> roster", picks one from
// the table at the end; by default it is a vocabulary. Every refusal has a reason.
#include <math.h>
#include <wits/planner.h>

#include "kept_inputs.h"
#include "playing.h"
#include "puzzles/puzzles.h"
#include "spare_twin.h"
#include "toolkit/vocabulary_file.h"
#include "tournament/description.h"
#include "tournament/parcel.h"
#include "tournament/setup.h"
#include "viewer_wire.h"

enum {
    MOST_TEAMS = 4,
    MOST_ENTRANTS = 12,
    STEPS = 4
};

const char fuzz_kept_inputs[] = FUZZ_KEPT_INPUTS("tables");

static bool export_vocabulary(fuzz_parts *parts, wt_buffer *json) {
    wits_vocabulary *vocabulary = NULL;
    bool loads = fuzz_accepted(parts, wt_vocabulary_file_load(parts->runtime, parts->files[0].path,
                                                              parts->log, &vocabulary));
    fuzz_require(!loads || wits_vocabulary_export(vocabulary, wt_buffer_sink(json)));
    wits_vocabulary_release(vocabulary);
    return loads;
}

// What it exports reads back the same.
static void read_vocabulary(fuzz_parts *parts, wits_file *file) {
    wt_buffer first = wt_buffer_make(&parts->allocator);
    wt_buffer second = wt_buffer_make(&parts->allocator);
    if (export_vocabulary(parts, &first)) {
        *file = (wits_file){file->path, wt_buffer_text(&first), first.size};
        fuzz_require(export_vocabulary(parts, &second));
        fuzz_require(strcmp(file->bytes, wt_buffer_text(&second)) == 0);
    }
    wt_buffer_free(&first);
    wt_buffer_free(&second);
}

// The spare reader takes what jansson does, and both write the same bytes.
static void read_json(fuzz_parts *parts, wits_file *file) {
    (void)parts;
    char *spare = fuzz_spare_rewrite(file->bytes, file->size);
    json_t *json = json_loadb(file->bytes, file->size, JSON_REJECT_DUPLICATES, NULL);
    char *usual = json ? json_dumps(json, JSON_COMPACT) : NULL;
    // Jansson passes over a NUL at the end of a number or a word, which is no JSON.
    fuzz_require(spare ? usual && strcmp(spare, usual) == 0
                       : !usual || memchr(file->bytes, 0, file->size));
    json_decref(json);
    free(usual);
    free(spare);
}

static bool is_legible(const char *text) {
    return fuzz_is_harmless(text, strlen(text));
}

// Each student has an id of their own, and any other part's name is matched against them.
static void read_roster(fuzz_parts *parts, wits_file *file) {
    wt_tournament tournament;
    wt_tournament_open(&tournament, parts->runtime, parts->log);
    if (fuzz_accepted(parts, wt_roster_read(&tournament, file->path))) {
        const wt_student *students = tournament.students.items;
        for (uint32_t i = 0; i < tournament.students.count; i++) {
            fuzz_require(students[i].id[0] && is_legible(students[i].id));
            fuzz_require(is_legible(students[i].name) && is_legible(students[i].entry));
            fuzz_require(i == 0 || strcmp(students[i].id, students[i - 1].id) != 0);
        }
        for (uint32_t i = 1; i < parts->count; i++) {
            const char *rival = NULL;
            const char *entry = wt_roster_match(&tournament, parts->files[i].path, &rival);
            fuzz_require(!rival || (entry && strcmp(entry, rival) != 0));
            wt_roster_partner(&tournament, parts->files[i].path, entry ? entry : "");
        }
    }
    wt_tournament_close(&tournament);
}

// Marks never fall as results get better, nor pass what the line is worth.
static void read_rubric(fuzz_parts *parts, wits_file *file) {
    static const wt_competitor staff[] = {{"easy", .is_staff = true}, {"hard", .is_staff = true}};
    wt_tournament tournament;
    wt_tournament_open(&tournament, parts->runtime, parts->log);
    for (size_t i = 0; i < WT_COUNT(staff); i++) {
        fuzz_require(WT_TOURNAMENT_ADD(&tournament, competitors, staff[i]) == WITS_OK);
    }
    bool loads = fuzz_accepted(parts, wt_rubric_read(&tournament, file->path));
    for (uint32_t i = 0; loads && i < tournament.rubric.count; i++) {
        const wt_criterion *line = &tournament.rubric.items[i];
        double before = 0;
        for (int tenths = 0; tenths <= 10; tenths++) {
            double marks = wt_criterion_marks(line, tenths / 10.0);
            fuzz_require(marks >= before && marks <= line->marks);
            before = marks;
        }
        fuzz_require(before == line->marks && isfinite(before));
    }
    wt_tournament_close(&tournament);
}

// It names a game, and the other parts are a student's files. They stay inside their kit.
static void read_submission(fuzz_parts *parts, wits_file *file) {
    const wits_game *game = wits_game_find(strstr(file->bytes, "ctf") ? "ctf" : "deathmatch");
    wt_parcel parcel = {.region = wt_region_make(&parts->allocator)};
    for (uint32_t i = 1; i < parts->count; i++) {
        const wits_file *sent = &parts->files[i];
        const char *path = wt_parcel_consider(&parcel, sent->path, sent->size);
        if (path) {
            wt_parcel_keep(&parcel, path,
                           &(wt_buffer){.bytes = (char *)sent->bytes, .size = sent->size});
        }
    }
    wt_kit kit;
    fuzz_require(wt_parcel_to_kit(&parcel, game, &parts->region, &kit) == WITS_OK);
    fuzz_require(kit.file_count > 0 || (kit.problem_kind[0] && is_legible(kit.problem)));
    for (uint32_t i = 0; i < kit.file_count; i++) {
        fuzz_require(wt_kit_owns(&kit, kit.files[i].path) && !strstr(kit.files[i].path, "/../"));
    }
    wt_parcel_free(&parcel);
}

// It takes the place of the database, and has any kit that is asked for.
wits_status wt_store_load_kit(wt_store *store, wt_region *region, const char *digest,
                              wt_kit **kit) {
    (void)store, (void)digest;
    *kit = WT_NEW(region, wt_kit, 1);
    return *kit ? WITS_OK : WITS_ERROR_MEMORY;
}

// The JSON in a database. It can be written again, and its first matches are between its teams.
static void read_description(fuzz_parts *parts, wits_file *file) {
    wt_tournament tournament;
    wt_tournament_open(&tournament, parts->runtime, parts->log);
    json_t *json = json_loadb(file->bytes, file->size, 0, NULL);
    if (wt_description_read(&tournament, NULL, json) == WITS_OK) {
        json_t *again = wt_description_json(&tournament);
        fuzz_require(again);
        json_decref(again);
        wt_pairing pairing = {0};
        for (int i = 0; i < STEPS && wt_next_pairing(&tournament, &pairing); i++) {
            wt_fixture last =
                wt_pairing_fixture(&tournament, pairing, wt_matches_in_pairing(&tournament) - 1);
            fuzz_require(last.map < tournament.maps.count &&
                         last.competitors[0] != last.competitors[1]);
            fuzz_require(wt_fixture_id(&tournament, &last).hex[0]);
        }
    }
    json_decref(json);
    wt_tournament_close(&tournament);
}

static bool is_sokoban_problem(fuzz_parts *parts, const char *text) {
    wits_domain *domain = NULL;
    wits_problem *problem = NULL;
    wits_pddl_def def = wits_pddl_defaults();
    def.path = "sokoban.pddl";
    def.text = wt_builtin_domain("sokoban");
    def.length = strlen(def.text);
    fuzz_require(wits_domain_load(parts->runtime, &def, &domain) == WITS_OK);
    def.text = text;
    def.length = strlen(text);
    bool loads = wits_problem_load(domain, &def, &problem) == WITS_OK;
    wits_problem_destroy(problem);
    wits_domain_destroy(domain);
    return loads;
}

// Each level becomes a problem that the planner reads.
static void read_levels(fuzz_parts *parts, wits_file *file) {
    for (uint32_t number = 1; number <= 2; number++) {
        wt_buffer text = wt_buffer_make(&parts->allocator);
        if (fuzz_accepted(parts,
                          wt_read_sokoban_level(parts->runtime, file->path, number, &text))) {
            fuzz_require(is_sokoban_problem(parts, wt_buffer_text(&text)));
        }
        wt_buffer_free(&text);
    }
}

static uint32_t entrants_asked_for(const char *text) {
    uint32_t count = 0;
    for (; (text = strpbrk(text, ":,")); text++) {
        unsigned long copies = *text == ',' ? 1 : strtoul(text + 1, NULL, 10);
        count += copies <= WITS_ARENA_MAX_AGENTS ? (uint32_t)copies : 0;
    }
    return count;
}

// A game on the first line and a team on each other, with perhaps the parts "troops" and "inputs".
static void read_teams(fuzz_parts *parts, wits_file *file) {
    const char *lines = file->bytes;
    const char *troops = fuzz_part(parts, "troops") ? fuzz_part(parts, "troops")->bytes : "";
    wits_team_def teams[MOST_TEAMS] = {0};
    wits_match_def def = wits_match_defaults();
    def.game = fuzz_cut(parts, &lines, '\n');
    def.teams = teams;
    while (def.team_count < MOST_TEAMS &&
           (teams[def.team_count].spec = fuzz_cut(parts, &lines, '\n'))) {
        def.team_count++;
    }
    def.free_for_all = fuzz_part(parts, "free for all") != NULL;
    def.input_file = fuzz_part(parts, "inputs") ? "inputs" : NULL;
    bool is_small = entrants_asked_for(file->bytes) + entrants_asked_for(troops) <= MOST_ENTRANTS;
    def.troops = fuzz_cut(parts, &troops, '\n');
    def.files = &(const wits_file){"duel.map", FUZZ_DUEL_MAP, sizeof FUZZ_DUEL_MAP - 1};
    def.file_count = 1;
    if (def.game && is_small) {
        def.map = strcmp(def.game, "deathmatch") == 0 ? def.files->path : NULL;
        fuzz_play(parts, &def, STEPS);
    }
}

static void read_viewer(fuzz_parts *parts, wits_file *file) {
    fuzz_serve_viewer(parts, file);
}

static const struct {
    const char *name;
    void (*read)(fuzz_parts *parts, wits_file *file);
} readers[] = {{"vocabulary", read_vocabulary},
               {"json", read_json},
               {"roster", read_roster},
               {"rubric", read_rubric},
               {"submission", read_submission},
               {"levels", read_levels},
               {"teams", read_teams},
               {"viewer", read_viewer},
               {"description", read_description}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_parts parts;
    fuzz_parts_open(&parts, "vocabulary", data, size);
    for (size_t i = 0; i < WT_COUNT(readers); i++) {
        if (strcmp(parts.files[0].path, readers[i].name) == 0) {
            readers[i].read(&parts, &parts.files[0]);
        }
    }
    fuzz_parts_close(&parts);
    return 0;
}
