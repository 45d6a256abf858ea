// Each fire mode, blasts, armour and scoring, with a perfect shot against a dummy.
#include <stdio.h>

#include "stage.h"

enum {
    TOUGH = 1000000
};

static void arm(stage *self, wt_weapon_id weapon, bool alternate, float gap) {
    static char plan[128];
    snprintf(plan, sizeof plan, ALWAYS("ShootPlayerWithWeapon('%s, %s)"), wt_weapon_names[weapon],
             alternate ? "true" : "false");
    stage_duel(self, plan, IDLE, gap);
    wt_items_give(self->first, (wt_item_id)weapon);
    self->first->body->skill.aim_error = 0;
    self->first->kit.health = self->second->kit.health = TOUGH;
}

static int32_t first_wound(stage *self) {
    for (uint32_t i = 0; i < WT_STEPS(5) && self->second->kit.health == TOUGH; i++) {
        stage_steps(self, 1);
    }
    return TOUGH - self->second->kit.health;
}

static uint32_t shots_in_20_seconds(stage *self, wt_weapon_id pouch) {
    self->first->kit.ammo[pouch] = TOUGH;
    uint32_t before = self->first->body->tally.shots;
    stage_steps(self, WT_STEPS(20));
    return self->first->body->tally.shots - before;
}

static void each_mode_has_its_damage_and_rate(void **state) {
    static const struct {
        wt_weapon_id weapon;
        bool alternate;
        float gap;
        int32_t least, most;
        uint32_t shots;
    } cases[] = {
        {WT_SHIELD_GUN, false, 100, 40, 40, 33}, {WT_RIFLE, false, 200, 7, 7, 125},
        {WT_RIFLE, true, 800, 70, 70, 20},       {WT_BIO, false, 800, 20, 20, 60},
        {WT_BIO, true, 800, 200, 200, 7},        {WT_SHOCK, false, 2000, 45, 45, 28},
        {WT_SHOCK, true, 800, 45, 45, 33},       {WT_LINKGUN, false, 2000, 30, 30, 100},
        {WT_LINKGUN, true, 1050, 9, 9, 166},     {WT_MINIGUN, false, 200, 7, 8, 300},
        {WT_MINIGUN, true, 200, 14, 16, 100},    {WT_FLAK, false, 150, 117, 117, 22},
        {WT_FLAK, true, 1200, 90, 90, 18},       {WT_ROCKET, false, 1500, 90, 90, 22},
        {WT_ROCKET, true, 150, 270, 270, 7},     {WT_LIGHTNING, false, 2000, 70, 70, 12},
        {WT_LIGHTNING, true, 2000, 70, 70, 12},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        arm(*state, cases[i].weapon, cases[i].alternate, cases[i].gap);
        assert_in_range(first_wound(*state), cases[i].least, cases[i].most);
        wt_weapon_id pouch = wt_weapons[cases[i].weapon].modes[cases[i].alternate].pouch;
        assert_in_range(shots_in_20_seconds(*state, pouch), cases[i].shots - 1, cases[i].shots + 1);
    }
}

static void the_shield_gun_charges_out_of_range(void **state) {
    stage *self = *state;
    arm(self, WT_SHIELD_GUN, false, 500);
    stage_steps(self, WT_STEPS(4));
    assert_int_equal(self->second->kit.health, TOUGH);
    stage_pose(self, self->second, 400, 300, 180);
    assert_int_equal(first_wound(self), 150);
}

static void the_shield_halves_damage_from_the_front(void **state) {
    stage *self = *state;
    stage_duel(self, IDLE, ALWAYS("ShootPlayerWithWeapon('SHIELD_GUN, true)"), 500);
    stage_steps(self, WT_STEPS(1));
    wt_damage_deal(self->game, &(wt_shot){.direction = {1, 0}}, self->second, 40);
    assert_int_equal(self->second->kit.health, 80);
    wt_damage_deal(self->game, &(wt_shot){.direction = {-1, 0}}, self->second, 40);
    assert_int_equal(self->second->kit.health, 40);
}

static void an_empty_weapon_gives_way_to_the_next(void **state) {
    stage *self = *state;
    arm(self, WT_LINKGUN, false, 500);
    stage_steps(self, WT_STEPS(10));
    assert_int_equal(self->first->kit.ammo[WT_LINKGUN], 0);
    assert_string_equal(stage_frame(self)->bodies[0].holding, "assault rifle");
    assert_int_equal(self->first->body->tally.shots, 35 + 100 - self->first->kit.ammo[WT_RIFLE]);
}

static void lightning_doubles_on_the_head(void **state) {
    stage *self = *state;
    arm(self, WT_LIGHTNING, false, 500);
    wt_shot shot = {wt_weapons[WT_LIGHTNING].modes,
                    WT_LIGHTNING,
                    .damage = 70,
                    .speed = 1,
                    .place = {300, 300},
                    .direction = {1, 0},
                    .height = 80};
    wt_shots_fire(self->game, shot);
    assert_int_equal(first_wound(self), 140);
    shot.height = 90;
    wt_shots_fire(self->game, shot);
    assert_int_equal(first_wound(self), 140);
}

static void a_burst_shock_ball_outdoes_both_modes(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("ShootShockCombo"), IDLE, 1500);
    wt_items_give(self->first, (wt_item_id)WT_SHOCK);
    self->first->body->skill.aim_error = 0;
    self->second->kit.health = TOUGH;
    assert_in_range(first_wound(self), 70, 200);
    assert_int_equal(self->first->kit.ammo[WT_SHOCK], 18);
}

static int32_t blast_damage(stage *self, float from_x, float victim_x) {
    stage_duel(self, IDLE, IDLE, victim_x - 300);
    wt_shot rocket = {wt_weapons[WT_ROCKET].modes, WT_ROCKET, .damage = 90, .place = {from_x, 300}};
    wt_damage_blast(self->game, &rocket, WITS_NONE);
    return 100 - self->second->kit.health;
}

static void a_blast_fades_with_distance_and_stops_at_walls(void **state) {
    assert_int_equal(blast_damage(*state, 1000, 1025), 90);
    assert_int_equal(blast_damage(*state, 1000, 1135), 45);
    assert_int_equal(blast_damage(*state, 1000, 1250), 0);
    assert_int_equal(blast_damage(*state, 2555, 2715), 0);
}

static void armour_absorbs_by_its_parts(void **state) {
    static const struct {
        int32_t small, large, damage, health_left, armour_left;
    } cases[] = {
        {0, 0, 40, 60, 0},     {50, 0, 40, 80, 30}, {0, 100, 40, 90, 70}, {50, 100, 40, 100, 110},
        {50, 100, 90, 90, 70}, {10, 0, 60, 50, 0},  {20, 30, 100, 50, 0},
    };
    stage *self = *state;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        stage_duel(self, IDLE, IDLE, 500);
        self->second->kit.small_armour = cases[i].small;
        self->second->kit.large_armour = cases[i].large;
        wt_damage_deal(self->game, &(wt_shot){0}, self->second, cases[i].damage);
        assert_int_equal(self->second->kit.health, cases[i].health_left);
        assert_int_equal(wt_bot_armour(self->second), cases[i].armour_left);
    }
}

static void powers_raise_damage_and_rate(void **state) {
    stage *self = *state;
    arm(self, WT_SHOCK, false, 500);
    wt_items_give(self->first, WT_DOUBLE_DAMAGE);
    self->first->orders.combo = WT_BERSERK;
    assert_int_equal(first_wound(self), 90);
    assert_in_range(shots_in_20_seconds(self, WT_SHOCK), 37, 39);
    stage_steps(self, WT_STEPS(10));
    self->second->kit.health = TOUGH;
    assert_int_equal(first_wound(self), 45);
    assert_int_equal(self->first->adrenaline, 0);
}

static void a_kill_scores_and_the_victim_returns_protected(void **state) {
    stage *self = *state;
    arm(self, WT_SHOCK, false, 500);
    self->second->kit.health = 100;
    wt_items_give(self->second, (wt_item_id)WT_FLAK);
    assert_string_equal(stage_await(self, WITS_EVENT_KILL, 5)->text,
                        "first killed second with the shock rifle");
    assert_int_equal(stage_frame(self)->bodies[1].state, WITS_BODY_DEAD);
    assert_int_equal(stage_frame(self)->team_scores[0], 1);
    assert_int_equal(self->first->adrenaline, 5);
    stage_steps(self, WT_STEPS(2));
    assert_false(wt_bot_owns(self->second, WT_FLAK));
    wt_damage_deal(self->game, &(wt_shot){0}, self->second, 10);
    assert_int_equal(self->second->kit.health, 100);
    stage_steps(self, 1);
    wt_damage_deal(self->game, &(wt_shot){0}, self->second, 10);
    assert_int_equal(self->second->kit.health, 90);
}

static void a_suicide_costs_a_point(void **state) {
    stage *self = *state;
    arm(self, WT_ROCKET, false, 60);
    self->first->kit.health = 20;
    assert_string_equal(stage_await(self, WITS_EVENT_KILL, 5)->text,
                        "first killed itself with the rocket launcher");
    assert_int_equal(stage_frame(self)->team_scores[0], -1);
}

static void friends_are_not_hurt(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "idle.lap", IDLE);
    stage_start(self, NULL, "default:4", "idle.lap");
    const wits_match_result *result = stage_finish(self);
    assert_true(result->teams[0].score > 0);
    uint32_t kills = 0;
    for (uint32_t i = 0; i < 4; i++) {
        kills += result->agents[i].kills;
    }
    assert_int_equal(kills, result->agents[4].deaths);
}

static const char *weapon_chosen(stage *self, const char *plan, float gap) {
    stage_duel(self, plan, IDLE, gap);
    wt_items_give(self->first, (wt_item_id)WT_FLAK);
    wt_items_give(self->first, (wt_item_id)WT_SHOCK);
    wt_items_give(self->first, (wt_item_id)WT_BIO);
    self->second->kit.health = TOUGH;
    stage_steps(self, WT_STEPS(1));
    return stage_frame(self)->bodies[0].holding;
}

static void preferences_go_by_distance_and_a_plan_outranks_them(void **state) {
    const char *usual = ALWAYS("ShootPlayerWithPrefs");
    const char *own = "((AP both (PreferWeapon('BIO, $from=200, $to=900) ShootPlayerWithPrefs))"
                      "(DC life (drives ((only both)))))";
    assert_string_equal(weapon_chosen(*state, usual, 400), "flak cannon");
    assert_string_equal(weapon_chosen(*state, usual, 1500), "shock rifle");
    assert_string_equal(weapon_chosen(*state, own, 400), "bio rifle");
    assert_string_equal(weapon_chosen(*state, own, 150), "flak cannon");
    assert_string_equal(weapon_chosen(*state, own, 1500), "shock rifle");
}

static uint32_t damage_at_skill(stage *self, uint32_t skill) {
    self->teams[0].skill = skill;
    arm(self, WT_SHOCK, false, 2000);
    self->first->body->skill = wt_skill_at(skill);
    shots_in_20_seconds(self, WT_SHOCK);
    return self->first->body->tally.damage;
}

static void skill_sets_the_aim(void **state) {
    assert_true(damage_at_skill(*state, 7) > 3 * damage_at_skill(*state, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_mode_has_its_damage_and_rate),
        stage_test(the_shield_gun_charges_out_of_range),
        stage_test(the_shield_halves_damage_from_the_front),
        stage_test(an_empty_weapon_gives_way_to_the_next),
        stage_test(lightning_doubles_on_the_head),
        stage_test(a_burst_shock_ball_outdoes_both_modes),
        stage_test(a_blast_fades_with_distance_and_stops_at_walls),
        stage_test(armour_absorbs_by_its_parts),
        stage_test(powers_raise_damage_and_rate),
        stage_test(a_kill_scores_and_the_victim_returns_protected),
        stage_test(a_suicide_costs_a_point),
        stage_test(friends_are_not_hurt),
        stage_test(preferences_go_by_distance_and_a_plan_outranks_them),
        stage_test(skill_sets_the_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
