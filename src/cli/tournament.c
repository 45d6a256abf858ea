// wits tournament: plays many entries against each other, and reports on them.
#include <inttypes.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/contest.h"
#include "cli/games.h"
#include "cli/output.h"
#include "cli/standings_table.h"
#include "tournament/reports.h"

enum {
    STAFF = WT_CONTEST_OPTION_COUNT,
    ROUND_ROBIN,
    KNOCKOUT,
    ROSTER,
    SHARD,
    DATABASE,
    MERGE,
    RUBRIC,
    CSV,
    GRADESCOPE,
    SITE,
    REPLAYS,
    SHOW_SOURCES,
    BUNDLES,
    LOSSES,
    PSEUDONYMS,
    LIST,
    MATCH,
    RECORD
};

enum {
    USUAL_SEEDS = 10,
    USUAL_REPLAYS = 5,
    USUAL_LOSSES = 10
};

static const wt_option options[] = {
    WT_CONTEST_OPTIONS("10"),
    [STAFF] = {"--staff", WT_OPTION_LIST, "TEAM",
               "every entry plays this team, and not the other entries; it may be repeated", 0, 0},
    [ROUND_ROBIN] = {"--round-robin", WT_OPTION_FLAG, NULL,
                     "with --staff, entries play each other too", 0, 0},
    [KNOCKOUT] = {"--knockout", WT_OPTION_WHOLE, "N", "then the best N play off", 2,
                  WT_MOST_FINALISTS},
    [ROSTER] = {"--roster", WT_OPTION_TEXT, "CSV",
                "the students, with the columns id, name and email", 0, 0},
    [SHARD] = {"--shard", WT_OPTION_TEXT, "I/N", "play only part I of N, from 1, for --merge", 0,
               0},
    [DATABASE] = {"--db", WT_OPTION_TEXT, "FILE", "the database that keeps every result (needed)",
                  0, 0},
    [MERGE] = {"--merge", WT_OPTION_FLAG, NULL, "join the shards' databases that follow into --db",
               0, 0},
    [RUBRIC] = {"--rubric", WT_OPTION_TEXT, "CSV",
                "marks, with the columns staff, marks, from and to", 0, 0},
    [CSV] = {"--csv", WT_OPTION_TEXT, "FILE", "write the standings for a spreadsheet", 0, 0},
    [GRADESCOPE] = {"--gradescope", WT_OPTION_TEXT, "DIR", "write DIR/STUDENT/results.json", 0, 0},
    [SITE] = {"--site", WT_OPTION_TEXT, "DIR", "write a static site to publish", 0, 0},
    [REPLAYS] = {"--replays", WT_OPTION_WHOLE, "N", "how many the site has (default 5)", 0, 1000},
    [SHOW_SOURCES] = {"--show-sources", WT_OPTION_FLAG, NULL,
                      "the site shows the entries' sources and thoughts", 0, 0},
    [BUNDLES] = {"--bundles", WT_OPTION_TEXT, "DIR",
                 "write each entry's private results and lost matches", 0, 0},
    [LOSSES] = {"--losses", WT_OPTION_WHOLE, "N", "the most replays in a bundle (default 10)", 0,
                1e6},
    [PSEUDONYMS] = {"--pseudonyms", WT_OPTION_FLAG, NULL,
                    "the site and the bundles hide who is who", 0, 0},
    [LIST] = {"--list", WT_OPTION_FLAG, NULL,
              "print every match with its id, and not the standings", 0, 0},
    [MATCH] = {"--match", WT_OPTION_TEXT, "ID", "play one stored match again, and check its result",
               0, 0},
    [RECORD] = {"--record", WT_OPTION_TEXT, "FILE", "with --match, write its whole replay", 0, 0},
};

typedef struct run {
    const wt_cli *cli;
    wt_tournament_def def; // Its game is NULL unless entries are named.
    wt_cluster cluster;
    wt_tournament tournament;
    wt_store store;
    wt_crew crew;
    wt_contest contest;
} run;

static wt_exit read_shard(run *self) {
    const char *text = self->cli->options[SHARD].text;
    char *end = NULL;
    long index = strtol(text, &end, 10);
    long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > WT_MOST_SHARDS) {
        return wt_cli_misuse(self->cli->command,
                             "--shard takes I/N with I from 1 to N, such as 3/16, not '%s'", text);
    }
    self->tournament.shard = (uint32_t)index;
    self->tournament.shard_count = (uint32_t)count;
    return WT_EXIT_OK;
}

static wt_exit read_entries(run *self) {
    const wt_cli *cli = self->cli;
    const wt_option_value *given = cli->options;
    const wits_game *game = wt_cli_game(cli, cli->operands[0]);
    wt_exit misuse = game ? wt_contest_read_def(cli, game, USUAL_SEEDS, &self->def) : WT_EXIT_USAGE;
    if (misuse != WT_EXIT_OK) {
        return misuse;
    }
    if (cli->operand_count == 1 || (cli->operand_count > 2 && given[ROSTER].given)) {
        return wt_cli_misuse(cli->command, "name one folder of entries after the game");
    }
    self->def.folder = cli->operand_count == 2 ? cli->operands[1] : NULL;
    self->def.teams = cli->operands + 1;
    self->def.team_count = self->def.folder ? 0 : cli->operand_count - 1;
    self->def.staff = given[STAFF].texts;
    self->def.roster_file = given[ROSTER].text;
    self->def.is_round_robin = given[ROUND_ROBIN].given;
    self->def.finalists = (uint32_t)given[KNOCKOUT].number;
    return given[SHARD].given ? read_shard(self) : WT_EXIT_OK;
}

// The first of these options that is given, or NULL.
static const char *any_given(const wt_cli *cli, uint32_t first, uint32_t last) {
    while (first <= last && !cli->options[first].given) {
        first++;
    }
    return first <= last ? options[first].name : NULL;
}

static wt_exit read_usage(run *self) {
    static const uint32_t needs[][2] = {
        {REPLAYS, SITE}, {SHOW_SOURCES, SITE}, {LOSSES, BUNDLES}, {RECORD, MATCH}};
    const wt_cli *cli = self->cli;
    const wt_option_value *given = cli->options;
    if (!given[DATABASE].given) {
        return wt_cli_misuse(cli->command, "name the database of the results with --db FILE");
    }
    for (size_t i = 0; i < WT_COUNT(needs); i++) {
        if (given[needs[i][0]].given && !given[needs[i][1]].given) {
            return wt_cli_misuse(cli->command, "%s goes with %s", options[needs[i][0]].name,
                                 options[needs[i][1]].name);
        }
    }
    if (given[MATCH].given && (cli->operand_count || any_given(cli, MERGE, LIST))) {
        return wt_cli_misuse(cli->command, "--match goes with only --db and --record");
    }
    if (given[SHARD].given && any_given(cli, CSV, LIST)) {
        return wt_cli_misuse(cli->command, "one shard has no standings; give %s to --merge",
                             any_given(cli, CSV, LIST));
    }
    if (given[MERGE].given && !cli->operand_count) {
        return wt_cli_misuse(cli->command, "--merge needs the shards' databases");
    }
    if (cli->operand_count && !given[MERGE].given) {
        return read_entries(self);
    }
    const char *settled = any_given(cli, 0, WT_CONTEST_SECRET);
    settled = settled ? settled : any_given(cli, STAFF, SHARD);
    return settled ? wt_cli_misuse(cli->command,
                                   "%s goes with GAME DIR; without them the database decides that",
                                   settled)
                   : WT_EXIT_OK;
}

// Finds now what would otherwise fail after hours of play.
static wits_status check_reports(const run *self) {
    const wt_option_value *given = self->cli->options;
    if (given[GRADESCOPE].given && !self->tournament.rubric.count) {
        wt_cli_misuse(self->cli->command, "--gradescope needs marks; give --staff and --rubric");
        return WITS_ERROR_ARGUMENT;
    }
    return WITS_OK;
}

static wits_status prepare(run *self) {
    const wt_cli *cli = self->cli;
    const wt_option_value *given = cli->options;
    bool plays = cli->operand_count > 0;
    wits_status status =
        self->def.game ? wt_tournament_set_up(&self->tournament, &self->def) : WITS_OK;
    status = status == WITS_OK ? wt_store_open(&self->store, given[DATABASE].text, plays, cli->log)
                               : status;
    if (status == WITS_OK && !self->def.game) {
        status = plays ? wt_contest_merge(&self->contest, cli->operands, cli->operand_count)
                       : wt_store_load(&self->store, &self->tournament);
    }
    if (status == WITS_OK && given[RUBRIC].given) {
        status = wt_rubric_read(&self->tournament, given[RUBRIC].text);
    }
    status = status == WITS_OK ? check_reports(self) : status;
    return status == WITS_OK && plays ? wt_store_save(&self->store, &self->tournament) : status;
}

// Replays are recorded on this machine alone.
static wits_status hire(run *self, bool uses_cluster) {
    wt_crew_def def = wt_contest_read_crew(self->cli);
    wits_status status = WITS_OK;
    wt_crew_close(&self->crew);
    if (uses_cluster && self->cluster.mpi) {
        def = (wt_crew_def){1, def.time_limit, &self->cluster};
        status = wt_cluster_brief(&self->cluster, &self->tournament);
    }
    self->contest.crew = &self->crew;
    return status == WITS_OK ? wt_crew_open(&self->crew, &self->tournament, def) : status;
}

static wits_status write_reports(run *self, const wt_standings *standings) {
    const wt_option_value *given = self->cli->options;
    wt_site_def site = {given[SITE].text,
                        (uint32_t)wt_cli_number(self->cli, REPLAYS, USUAL_REPLAYS),
                        given[PSEUDONYMS].given, given[SHOW_SOURCES].given};
    wt_bundles_def bundles = {given[BUNDLES].text,
                              (uint32_t)wt_cli_number(self->cli, LOSSES, USUAL_LOSSES),
                              given[PSEUDONYMS].given};
    if (standings->unplayed_count && (given[CSV].given || given[GRADESCOPE].given)) {
        return WT_REFUSE(self->cli->log, self->store.path, "unfinished",
                         "no marks are written, as %" PRIu64 " matches are unplayed; the command "
                         "that plays this tournament goes on with them",
                         standings->unplayed_count);
    }
    wits_status status = given[CSV].given ? wt_write_csv(standings, given[CSV].text) : WITS_OK;
    if (status == WITS_OK && given[GRADESCOPE].given) {
        status = wt_write_gradescope(standings, given[GRADESCOPE].text);
    }
    if (status == WITS_OK && ((site.folder && site.replay_count) || bundles.folder)) {
        status = hire(self, false);
    }
    status =
        status == WITS_OK && site.folder ? wt_write_site(standings, &self->contest, &site) : status;
    return status == WITS_OK && bundles.folder
               ? wt_write_bundles(standings, &self->contest, &bundles)
               : status;
}

static wits_status print_meeting(void *context, const wt_meeting *meeting) {
    const run *self = context;
    if (self->cli->json) {
        return wt_json_print(wt_meeting_json(&self->tournament, meeting));
    }
    wt_print_meeting(&self->tournament, meeting);
    return WITS_OK;
}

static wits_status check_finished(const run *self, uint64_t unfinished) {
    return unfinished ? WT_REFUSE(self->cli->log, self->store.path, "unfinished",
                                  "%" PRIu64 " matches are void or unplayed; the command that "
                                  "plays this tournament tries them again",
                                  unfinished)
                      : WITS_OK;
}

static wits_status report(run *self) {
    wt_standings standings;
    self->tournament.wants_pseudonyms = self->cli->options[PSEUDONYMS].given;
    wits_status status = wt_standings_make(&standings, &self->contest);
    if (status == WITS_OK && self->cli->options[LIST].given) {
        status = wt_each_meeting(&standings, &self->contest, print_meeting, self);
    } else if (status == WITS_OK && self->cli->json) {
        status = wt_json_print(wt_standings_json(&standings, self->contest.played));
    } else if (status == WITS_OK) {
        wt_print_standings(&standings, self->contest.played);
    }
    fflush(stdout);
    status = status == WITS_OK ? write_reports(self, &standings) : status;
    return status == WITS_OK ? check_finished(self, standings.unfinished_count) : status;
}

static wits_status play_shard(run *self) {
    const wt_tournament *tournament = &self->tournament;
    uint64_t total = 0;
    uint64_t pending = 0;
    wits_status status = wt_contest_play(&self->contest, "matches", NULL, 0);
    status = status == WITS_OK ? wt_contest_count(&self->contest, &total, &pending) : status;
    if (status == WITS_OK && self->cli->json) {
        status = wt_json_print(
            json_pack("{si si sI sI sI}", "shard", (int)tournament->shard, "shards",
                      (int)tournament->shard_count, "matches", (json_int_t)total, "played_now",
                      (json_int_t)self->contest.played, "unfinished", (json_int_t)pending));
    } else if (status == WITS_OK) {
        printf("shard %u of %u: %" PRIu64 " matches; %" PRIu64 " played in this run\n",
               tournament->shard, tournament->shard_count, total, self->contest.played);
    }
    return status == WITS_OK ? check_finished(self, pending) : status;
}

static wits_status reproduce(run *self) {
    const wt_option_value *given = self->cli->options;
    const char *path = given[RECORD].text;
    wt_meeting meeting = {0};
    wits_status status = wt_store_open(&self->store, given[DATABASE].text, false, self->cli->log);
    if (status == WITS_OK) {
        status = wt_store_load_match(&self->store, given[MATCH].text, &self->tournament,
                                     &meeting.fixture, &meeting.outcome);
    }
    status = status == WITS_OK ? hire(self, false) : status;
    if (status != WITS_OK) {
        return status;
    }
    const wt_competitor *teams = self->tournament.competitors.items;
    wt_film_def film;
    if (path && !wt_film_def_make(&film, path, teams[0].name, teams[1].name)) {
        return WT_REFUSE(self->cli->log, path, "long-path", "this path is too long");
    }
    film.reveals[0] = film.reveals[1] = true;
    meeting.id = wt_fixture_id(&self->tournament, &meeting.fixture);
    status = wt_rerun(&self->contest, &meeting, path ? &film : NULL);
    status = status == WITS_OK ? print_meeting(self, &meeting) : status;
    for (uint32_t side = 0; status == WITS_OK && !self->cli->json && side < 2; side++) {
        if (meeting.outcome.forfeits[side].kind[0]) {
            wt_cli_print("%s forfeits: %s\n", teams[side].name,
                         meeting.outcome.forfeits[side].reason);
        }
    }
    if (status == WITS_OK && path && !meeting.outcome.steps && !meeting.outcome.failure[0]) {
        return WT_REFUSE(self->cli->log, path, "no-replay",
                         "there is no replay, as the match never began");
    }
    return status;
}

static wits_status lead(run *self) {
    if (self->cli->options[MATCH].given) {
        return reproduce(self);
    }
    wits_status status = prepare(self);
    status = status == WITS_OK && self->cli->operand_count ? hire(self, true) : status;
    if (status != WITS_OK) {
        return status;
    }
    return self->tournament.shard ? play_shard(self) : report(self);
}

static wt_exit hold(wt_cli *cli) {
    run self = {.cli = cli};
    wt_tournament_open(&self.tournament, cli->runtime, cli->log);
    self.contest =
        (wt_contest){&self.tournament, &self.store, .progress = wt_contest_show_progress};
    wt_exit misuse = read_usage(&self);
    if (misuse != WT_EXIT_OK) {
        return misuse;
    }
    wits_status status = wt_cluster_join(&self.cluster, cli->program, cli->log);
    if (status == WITS_OK) {
        status = self.cluster.rank == 0 ? lead(&self)
                                        : wt_cluster_serve(&self.cluster, cli->runtime, cli->log,
                                                           wt_contest_read_crew(cli).time_limit);
    }
    wt_crew_close(&self.crew);
    wt_store_close(&self.store);
    wt_cluster_leave(&self.cluster);
    wt_tournament_close(&self.tournament);
    return wt_cli_exit(cli, status);
}

const wt_command wt_tournament_command = {
    .name = "tournament",
    .summary = "play many entries, and rate or mark them",
    .usage = "GAME DIR --db FILE",
    .description =
        "Plays the entries in DIR, which are brain files, folders or archives, in a round robin or "
        "against staff teams. Two or more teams may stand in place of DIR. Each result is stored "
        "at once, so the same command plays only what is new. With --db alone it reports on what "
        "is stored. Under mpirun it spreads the matches over the ranks.",
    .examples =
        "wits tournament deathmatch entries --db class.db --knockout 8\n"
        "wits tournament ctf zips --db a.db --staff easy --rubric rubric.csv --csv marks.csv\n"
        "wits tournament deathmatch default hard mixed --db bots.db --map all\n"
        "wits tournament --db class.db --site public --bundles private\n"
        "wits tournament --db class.db --match 3fa81c --record game.replay\n"
        "wits tournament --db class.db --merge shard-*.db",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 0,
    .most_operands = WITS_NONE,
    .run = hold,
};
