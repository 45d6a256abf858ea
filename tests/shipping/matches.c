// Prints the hash of a short match for a bot of each engine, through the installed headers.
#include <inttypes.h>
#include <stdio.h>
#include <wits/arena.h>

static wits_status play(wits_runtime *runtime, const char *team) {
    wits_team_def teams[] = {{team, 0}, {"easy", 0}};
    wits_match_def def = wits_match_defaults();
    def.game = "deathmatch";
    def.teams = teams;
    def.team_count = 2;
    def.minutes = 1;
    def.log = wits_log_to_stream(stderr);
    wits_match *match = NULL;
    wits_status status = wits_match_create(runtime, &def, &match);
    while (status == WITS_OK && !wits_match_finished(match)) {
        status = wits_match_step(match);
    }
    if (status == WITS_OK) {
        printf("%016" PRIx64 "\n", wits_match_standing(match)->hash);
    }
    wits_match_destroy(match);
    return status;
}

int main(void) {
    static const char *const teams[] = {"default", "believer", "layered", "planner", "mixed"};
    wits_runtime *runtime = NULL;
    wits_status status = wits_runtime_create(NULL, &runtime);
    for (size_t i = 0; status == WITS_OK && i < sizeof teams / sizeof *teams; i++) {
        status = play(runtime, teams[i]);
    }
    wits_runtime_destroy(runtime);
    return status != WITS_OK;
}
