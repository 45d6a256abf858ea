#include "stage.h"

#include <stdlib.h>

static const char hall[] = "type octile\nheight 8\nwidth 50\nmap\n"
                           "....................@.............................\n"
                           "....................@.............................\n"
                           "....................@.............................\n"
                           "....................@.............................\n"
                           "....................@.............................\n"
                           "..................................................\n"
                           "..................................................\n"
                           "..................................................\n"
                           "mark spawn 1 6\nmark spawn 48 6\nmark item 30 1 flak cannon\n";

int stage_open(void **state) {
    stage *self = calloc(1, sizeof *self);
    assert_non_null(self);
    test_host_open(&self->host);
    self->def = wits_match_defaults();
    self->def.game = "deathmatch";
    self->def.teams = self->teams;
    self->def.team_count = 2;
    *state = self;
    return 0;
}

int stage_close(void **state) {
    stage *self = *state;
    wits_match_destroy(self->match);
    test_host_close(&self->host);
    free(self);
    return 0;
}

wits_status stage_try(stage *self, const char *map, const char *first, const char *second) {
    wits_match_destroy(self->match);
    test_host_clear_log(&self->host);
    self->def.map = map;
    self->teams[0].spec = first;
    self->teams[1].spec = second;
    return wits_match_create(self->host.runtime, &self->def, &self->match);
}

void stage_start(stage *self, const char *map, const char *first, const char *second) {
    wits_status status = stage_try(self, map, first, second);
    assert_string_equal(self->host.log, "");
    assert_ok(status);
    self->game = self->match->state;
    self->first = &self->game->bots[0];
    self->second = &self->game->bots[1];
}

void stage_duel(stage *self, const char *first_plan, const char *second_plan, float gap) {
    test_host_file(&self->host, "hall.map", hall);
    test_host_file(&self->host, "first.lap", first_plan);
    test_host_file(&self->host, "second.lap", second_plan);
    stage_start(self, "hall.map", "first.lap", "second.lap");
    stage_pose(self, self->first, 300, 300, 0);
    stage_pose(self, self->second, 300 + gap, 300, 180);
    self->first->kit.protected_until = self->second->kit.protected_until = 0;
}

void stage_pose(stage *self, wt_bot *bot, float x, float y, float degrees) {
    bot->body->place = (wt_vector){x, y};
    bot->body->facing = wt_direction(degrees);
    wt_space_move(&self->game->world->space, bot->body->index, bot->body->place);
}

void stage_steps(stage *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wits_match_step(self->match));
    }
}

const wits_match_result *stage_finish(stage *self) {
    while (!wits_match_finished(self->match)) {
        stage_steps(self, 1);
    }
    return wits_match_standing(self->match);
}

const wits_frame *stage_frame(stage *self) {
    const wits_frame *frame = NULL;
    assert_ok(wits_match_frame(self->match, &frame));
    return frame;
}

const wits_event *stage_await(stage *self, wits_event_kind kind, uint32_t seconds) {
    const wits_event *found = NULL;
    for (uint32_t step = 0; !found && step < WT_STEPS(seconds); step++) {
        stage_steps(self, 1);
        const wits_frame *frame = stage_frame(self);
        for (uint32_t i = 0; !found && i < frame->event_count; i++) {
            found = frame->events[i].kind == kind ? &frame->events[i] : NULL;
        }
    }
    assert_non_null(found);
    return found;
}

void stage_series(stage *self, const char *team, const char *opponent, uint32_t seeds,
                  uint32_t wins[2]) {
    const wits_game *game = wits_game_find(self->def.game);
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        uint32_t side = seed / game->map_count % 2;
        self->def.seed = seed;
        assert_ok(stage_try(self, game->maps[seed % game->map_count].name, side ? opponent : team,
                            side ? team : opponent));
        wins[side] += stage_finish(self)->winner == side;
        assert_string_equal(self->host.log, "");
    }
    print_message("%s wins %u + %u of %u against %s\n", team, wins[0], wins[1], seeds, opponent);
}

void stage_assert_beats(stage *self, const char *team, const char *opponent, uint32_t seeds) {
    uint32_t wins[2] = {0};
    seeds = test_match_count(seeds);
    stage_series(self, team, opponent, seeds, wins);
    assert_true(100 * (wins[0] + wins[1]) >= 70 * seeds);
}
