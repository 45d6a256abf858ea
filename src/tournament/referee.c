#include "tournament/referee.h"

#include "arena/reports.h"
#include "tournament/casting.h"
#include "tournament/words.h"

enum {
    MOST_PRINTED_MB = 4,   // By one agent in a match.
    MOST_SPIN_SECONDS = 20 // Spent using up the whole budget, while the body does nothing.
};

typedef struct conduct {
    size_t printed;
    uint32_t spin_seconds;
    double deeds;
} conduct;

typedef struct bout {
    const wt_tournament *tournament;
    const wt_kit *kits[2];
    wits_match *match;
    const char *names[WITS_ARENA_MAX_AGENTS];
    conduct conducts[WITS_ARENA_MAX_AGENTS];
    wt_match_outcome *outcome;
} bout;

const char *wt_forfeit_summary(const char *kind) {
    static const char *const summaries[][2] = {{"unreadable", "cannot be unpacked"},
                                               {"too-large", "is too large"},
                                               {"empty", "holds no brain"},
                                               {"ambiguous", "holds several teams"},
                                               {"reaches-outside", "reaches outside its folder"},
                                               {"does-not-load", "does not load"},
                                               {"wrong-numbers", "fields the wrong agents"},
                                               {"loops", "loops without end"},
                                               {"floods", "prints without end"}};
    for (size_t i = 0; i < WT_COUNT(summaries); i++) {
        if (strcmp(kind, summaries[i][0]) == 0) {
            return summaries[i][1];
        }
    }
    return "faults in play";
}

wits_status wt_referee_open(wt_referee *referee, const wt_tournament *tournament) {
    size_t count = (size_t)tournament->competitors.count * 2;
    *referee = (wt_referee){tournament,
                            wt_calloc(tournament->region.allocator, count, sizeof(wt_inspection))};
    return referee->inspections ? WITS_OK : WITS_ERROR_MEMORY;
}

void wt_referee_close(wt_referee *referee) {
    if (referee->inspections) {
        wt_free(referee->tournament->region.allocator, referee->inspections,
                (size_t)referee->tournament->competitors.count * 2 * sizeof(wt_inspection));
    }
}

static void count_print(void *context, double seconds, const char *agent, const char *text) {
    (void)seconds;
    bout *self = context;
    for (uint32_t i = 0; i < WITS_ARENA_MAX_AGENTS && self->names[i]; i++) {
        self->conducts[i].printed += strcmp(self->names[i], agent) == 0 ? strlen(text) + 1 : 0;
    }
}

// ctf takes out a troop that spins, by rules that suit JGOMAS's loop. The other games let it be.
static bool is_spinning(bout *self, const wits_agent_result *agent, uint32_t index) {
    conduct *seen = &self->conducts[index];
    double deeds = agent->distance + agent->shots;
    bool is_busy = wits_agent_outcome(wits_match_agent(self->match, index)) == WITS_TICK_PAUSED;
    seen->spin_seconds = is_busy && deeds == seen->deeds ? seen->spin_seconds + 1 : 0;
    seen->deeds = deeds;
    return !self->tournament->rules.troops && seen->spin_seconds >= MOST_SPIN_SECONDS;
}

// Words the trouble with the place in the brain where the agent is.
static void blame(bout *self, const wits_agent_result *agent, uint32_t index, const char *kind,
                  const char *trouble) {
    wits_agent mind = wits_match_agent(self->match, index);
    wt_error_catcher catcher = {0};
    wits_brain_report(wits_agent_brain(mind), wits_agent_last_node(mind), wt_catch_error(&catcher),
                      WITS_ERROR, kind, trouble);
    wt_declare_forfeit(&self->outcome->forfeits[agent->team], self->kits[agent->team], kind, "%s",
                       catcher.first[0] ? catcher.first : trouble);
}

// Gives false once a side has forfeited.
static bool review(bout *self) {
    const wits_match_result *standing = wits_match_standing(self->match);
    for (uint32_t i = 0; i < standing->agent_count && standing->agents[i].team < 2; i++) {
        const wits_agent_result *agent = &standing->agents[i];
        char trouble[256];
        self->names[i] = agent->name;
        if (agent->fault) {
            bool loops = strstr(agent->fault, "looping") || strstr(agent->fault, "stalled");
            bool is_named = strstr(agent->fault, agent->name);
            wt_declare_forfeit(&self->outcome->forfeits[agent->team], self->kits[agent->team],
                               loops ? "loops" : "faults", "%s%s%s", is_named ? "" : agent->name,
                               is_named ? "" : " was taken out: ", agent->fault);
        } else if (self->conducts[i].printed > (size_t)MOST_PRINTED_MB << 20) {
            snprintf(trouble, sizeof trouble, "%s floods the output, with over %d MB of prints",
                     agent->name, MOST_PRINTED_MB);
            blame(self, agent, i, "floods", trouble);
        } else if (is_spinning(self, agent, i)) {
            snprintf(trouble, sizeof trouble,
                     "%s has been looping here for %d seconds without acting", agent->name,
                     MOST_SPIN_SECONDS);
            blame(self, agent, i, "loops", trouble);
        }
    }
    return wt_was_fought(self->outcome);
}

static wits_status play_out(bout *self, wt_film *film) {
    wits_status status = film ? wt_film_begin(film, self->match) : WITS_OK;
    bool goes_on = review(self);
    for (uint32_t step = 1; status == WITS_OK && goes_on; step++) {
        status = wits_match_step(self->match);
        status = status == WITS_OK && film ? wt_film_add(film, self->match) : status;
        goes_on = !wits_match_finished(self->match);
        if (!goes_on || step % WITS_ARENA_RATE == 0) {
            goes_on &= review(self);
        }
    }
    const wits_match_result *standing = wits_match_standing(self->match);
    wt_match_outcome *outcome = self->outcome;
    // If the target wins, neither team has.
    outcome->winner = standing->winner < 2 ? standing->winner : WITS_NONE;
    outcome->scores[0] = standing->teams[0].score;
    outcome->scores[1] = standing->teams[1].score;
    outcome->steps = standing->steps;
    outcome->hash = standing->hash;
    wt_copy_text(outcome->ending, sizeof outcome->ending, standing->ending ? standing->ending : "");
    return status == WITS_OK && film ? wt_film_finish(film, self->match) : status;
}

static wits_status hold(bout *self, const wt_fixture *fixture, const wt_inspection *const teams[2],
                        const wt_film_def *film_def) {
    wt_casting casting;
    wt_film film = {0};
    wits_status status = wt_casting_open(&casting, self->tournament, fixture->map, self->kits,
                                         (uint32_t[]){teams[0]->copies, teams[1]->copies});
    casting.def.seed = fixture->seed;
    casting.def.log = wt_silent_log();
    casting.def.printer = (wits_printer){count_print, self};
    if (status == WITS_OK && film_def) {
        status =
            wt_film_open(&film, self->tournament, fixture, film_def,
                         (uint32_t[]){teams[0]->agent_count, teams[1]->agent_count}, &casting.def);
    }
    if (status == WITS_OK) {
        status = wits_match_create(self->tournament->runtime, &casting.def, &self->match);
    }
    status = status == WITS_OK ? play_out(self, film_def ? &film : NULL) : status;
    wits_status closed = wt_film_close(&film, self->match, status == WITS_OK);
    wt_casting_close(&casting);
    return status == WITS_OK ? closed : status;
}

void wt_referee_play(wt_referee *referee, const wt_fixture *fixture, const wt_film_def *film,
                     wt_match_outcome *outcome) {
    memset(outcome, 0, sizeof *outcome);
    bout self = {.tournament = referee->tournament, .outcome = outcome};
    const wt_inspection *teams[2];
    wits_status status = WITS_OK;
    for (uint32_t side = 0; side < 2; side++) {
        wt_inspection *inspection = &referee->inspections[fixture->competitors[side] * 2 + side];
        self.kits[side] = self.tournament->competitors.items[fixture->competitors[side]].kit;
        if (status == WITS_OK && !inspection->is_done) {
            status = wt_inspect_team(self.tournament, self.kits[side], side, inspection);
        }
        outcome->forfeits[side] = inspection->forfeit;
        teams[side] = inspection;
    }
    if (status == WITS_OK && wt_was_fought(outcome)) {
        status = hold(&self, fixture, teams, film);
    }
    if (status != WITS_OK) {
        wt_void_outcome(outcome, wits_status_text(status));
    } else if (!wt_was_fought(outcome)) {
        outcome->winner = !outcome->forfeits[0].kind[0]   ? 0
                          : !outcome->forfeits[1].kind[0] ? 1
                                                          : WITS_NONE;
        wt_copy_text(outcome->ending, sizeof outcome->ending, "forfeit");
    }
}
