// Loads a team beside the stock one, so that whatever goes wrong is its own doing.
#include "tournament/referee.h"

#include "arena/reports.h"
#include "base/text.h"
#include "tournament/casting.h"
#include "tournament/words.h"

typedef struct trial {
    const wt_tournament *tournament;
    const wt_kit *kit;
    uint32_t side;
    wt_error_catcher catcher;
    char outside[256]; // The first path outside the kit that it asked for, or "".
} trial;

static void hear(void *context, const wits_diagnostic *diagnostic) {
    trial *self = context;
    wits_log catcher = wt_catch_error(&self->catcher);
    catcher.report(catcher.context, diagnostic);
    if (strcmp(diagnostic->code, "outside-team") == 0 && !self->outside[0]) {
        wt_copy_text(self->outside, sizeof self->outside, diagnostic->message);
    }
}

// Stands for the disk. It has no files, and only notes what is asked of it.
static wits_status overhear(void *context, const char *path, wits_sink sink) {
    (void)sink;
    trial *self = context;
    char storage[sizeof self->outside];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&buffer, path);
    wt_buffer_tidy_path(&buffer);
    const char *tidy = wt_buffer_text(&buffer);
    const char *bare = wt_kit_bare_path(self->kit, tidy);
    bool leaves = bare == tidy ? tidy[0] == '/' || wt_starts_with(tidy, "../")
                               : !wt_starts_with(bare, WT_KIT_FOLDER "/");
    if (leaves && !self->outside[0]) {
        wt_copy_text(self->outside, sizeof self->outside, tidy);
    }
    return WITS_ERROR_NOT_FOUND;
}

// In the form of --troops, going by the names that ctf gives its troops.
static void describe_troops(const wits_team_result *team, char *text, size_t capacity) {
    uint32_t medics = 0;
    uint32_t soldiers = 0;
    for (uint32_t i = 0; i < team->agent_count; i++) {
        medics += strstr(team->agents[i].name, "_medic") != NULL;
        soldiers += strstr(team->agents[i].name, "_soldier") != NULL;
    }
    snprintf(text, capacity, "soldier:%u,medic:%u,fieldops:%u", soldiers, medics,
             team->agent_count - soldiers - medics);
}

static void check_numbers(const trial *self, const wits_match_result *standing,
                          wt_inspection *inspection) {
    const wt_match_rules *rules = &self->tournament->rules;
    const wits_team_result *team = &standing->teams[self->side];
    char fielded[96];
    char wanted[96];
    describe_troops(team, fielded, sizeof fielded);
    describe_troops(&standing->teams[1 - self->side], wanted, sizeof wanted);
    inspection->agent_count = rules->troops ? team->agent_count : rules->agents;
    if (rules->troops && strcmp(fielded, wanted) != 0) {
        wt_declare_forfeit(&inspection->forfeit, self->kit, "wrong-numbers",
                           "it fields %s, but the mix is %s", fielded, wanted);
    } else if (!rules->troops && (!team->agent_count || rules->agents % team->agent_count != 0)) {
        wt_declare_forfeit(&inspection->forfeit, self->kit, "wrong-numbers",
                           "it has %u brains that no other calls, but a team is %u agent%s",
                           team->agent_count, rules->agents, rules->agents == 1 ? "" : "s");
    } else if (!rules->troops) {
        inspection->copies = rules->agents / team->agent_count;
    }
    for (uint32_t i = 0; rules->target && i < team->agent_count; i++) {
        if (strcmp(team->agents[i].name, "target") == 0) {
            wt_declare_forfeit(&inspection->forfeit, self->kit, "wrong-numbers",
                               "a hunter's file cannot be called 'target'");
        }
    }
}

static void judge(const trial *self, wits_match *match, wt_inspection *inspection) {
    const wits_match_result *standing = match ? wits_match_standing(match) : NULL;
    const char *error = match ? NULL : self->catcher.first;
    // In ctf a troop that does not load is taken out, and the match goes on.
    for (uint32_t i = 0; standing && !error && i < standing->teams[self->side].agent_count; i++) {
        error = standing->teams[self->side].agents[i].fault;
    }
    // A path that climbs just out of the kit looks like the last try in the working folder.
    if (error && (self->outside[0] || strstr(error, "'../../"))) {
        wt_declare_forfeit(&inspection->forfeit, self->kit, "reaches-outside",
                           "it reaches outside its folder: %s", error);
    } else if (error) {
        wt_declare_forfeit(&inspection->forfeit, self->kit, "does-not-load", "%s", error);
    } else if (standing) {
        check_numbers(self, standing, inspection);
    }
}

wits_status wt_inspect_team(const wt_tournament *tournament, const wt_kit *kit, uint32_t side,
                            wt_inspection *inspection) {
    *inspection = (wt_inspection){0};
    if (kit->problem_kind[0]) {
        wt_declare_forfeit(&inspection->forfeit, kit, kit->problem_kind, "%s", kit->problem);
        inspection->is_done = true;
        return WITS_OK;
    }
    trial self = {.tournament = tournament, .kit = kit, .side = side};
    wits_runtime_def sealed = wits_runtime_defaults();
    sealed.files = (wits_file_hook){.read = overhear, .context = &self};
    sealed.log = (wits_log){hear, &self};
    const wt_kit *kits[2] = {side == 0 ? kit : NULL, side == 1 ? kit : NULL};
    wits_runtime *runtime = NULL;
    wits_match *match = NULL;
    wt_casting casting;
    wits_status status = wt_casting_open(&casting, tournament, 0, kits, (uint32_t[]){0, 0});
    casting.def.files_only = false;
    status = status == WITS_OK ? wits_runtime_create(&sealed, &runtime) : status;
    status = status == WITS_OK ? wits_match_create(runtime, &casting.def, &match) : status;
    inspection->is_done = status != WITS_ERROR_MEMORY;
    if (inspection->is_done) {
        judge(&self, match, inspection);
    }
    wits_match_destroy(match);
    wits_runtime_destroy(runtime);
    wt_casting_close(&casting);
    return inspection->is_done ? WITS_OK : status;
}

wits_status wt_inspect_rules(const wt_tournament *tournament) {
    const wt_match_rules *rules = &tournament->rules;
    uint32_t copies = rules->troops ? 0 : rules->agents;
    wits_status status = WITS_OK;
    for (uint32_t map = 0; status == WITS_OK && map < tournament->maps.count; map++) {
        wits_match *match = NULL;
        wt_casting casting;
        status = wt_casting_open(&casting, tournament, map, (const wt_kit *[]){NULL, NULL},
                                 (uint32_t[]){copies, copies});
        casting.def.log = tournament->log;
        if (status == WITS_OK) {
            status = wits_match_create(tournament->runtime, &casting.def, &match);
        }
        wits_match_destroy(match);
        wt_casting_close(&casting);
    }
    return status;
}
