#include "frogs/road.h"

#include <math.h>
#include <stdio.h>

static const float step_seconds = 1.0F / STEPS_PER_SECOND;
static const float lap = WORLD_WIDTH + 2 * CAR_LENGTH; // Cars come round out of sight.
static const float hop_speed = 3.5F;
static const float horn_range = 8;

static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

static float approach(float from, float to, float most) {
    return fabsf(to - from) <= most ? to : from + copysignf(most, to - from);
}

static float round_the_lap(float distance) {
    return distance - lap * floorf(distance / lap);
}

float car_distance_to(const car *self, float x) {
    return round_the_lap(self->speed < 0 ? self->x - x : x - self->x);
}

frog *road_add_frog(road *self, float x, float y) {
    frog *added = self->frogs;
    while (added->road) {
        if (++added == self->frogs + MOST_FROGS) {
            return NULL;
        }
    }
    x = clamp(x, 1, WORLD_WIDTH - 1);
    y = roundf(clamp(y, MEADOW_ROW, POND_ROW));
    *added = (frog){
        .x = x, .y = y, .goal_x = x, .row = (int)y, .heading = y > FAR_KERB ? -1 : 1, .pace = 1};
    wits_agent_def def = wits_agent_defaults();
    def.brain = self->frog_brain;
    def.user = added;
    if (wits_agent_create(self->host.crowd, &def, &added->mind) != WITS_OK) {
        return NULL;
    }
    added->road = self;
    return added;
}

static void add_resident(road *self, int index) {
    float x = ((float)index + 0.5F) * WORLD_WIDTH / FEWEST_FROGS;
    road_add_frog(self, x, index % 3 == 1 ? POND_ROW : MEADOW_ROW);
}

bool road_open(road *self, const char *folder, uint64_t seed) {
    static const float lane_speeds[LANES] = {3.5F, 5.5F, -6, -4};
    *self = (road){.player = {4, (NEAR_KERB + FAR_KERB) / 2.0F, 0}};
    if (!host_open(&self->host, frog_words, seed)) {
        return false;
    }
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/frog.puml", folder);
    self->frog_brain = host_load(&self->host, path);
    for (int i = 0; i < TRAFFIC; i++) {
        int lane = i % LANES;
        float x = round_the_lap(13.3F * (float)i) - CAR_LENGTH;
        self->traffic[i] = (car){x, (float)(NEAR_KERB + 1 + 2 * lane), lane_speeds[lane]};
    }
    for (int i = 0; i < FEWEST_FROGS && self->frog_brain; i++) {
        add_resident(self, i);
    }
    return self->frog_brain != NULL;
}

void road_close(road *self) {
    wits_brain_release(self->frog_brain);
    host_close(&self->host);
}

void road_sound_horn(road *self) {
    self->horn_left = 0.5F;
    for (frog *each = self->frogs; each < self->frogs + MOST_FROGS; each++) {
        if (each->road && hypotf(each->x - self->player.x, each->y - self->player.y) < horn_range) {
            wits_agent_post(each->mind, wits_atom("horn"), 0);
        }
    }
}

static void roll(car *self) {
    self->x = round_the_lap(self->x + CAR_LENGTH + self->speed * step_seconds) - CAR_LENGTH;
}

static bool overlaps(const car *self, float x, float y, float half_length, float half_width) {
    return fabsf(self->x - x) < CAR_LENGTH / 2 + half_length &&
           fabsf(self->y - y) < CAR_WIDTH / 2 + half_width;
}

static void drive(road *self) {
    car *player = &self->player;
    player->speed += (18 * (float)self->throttle - 1.5F * player->speed) * step_seconds;
    player->y = clamp(player->y + 5 * (float)self->steering * step_seconds, NEAR_KERB, FAR_KERB);
    roll(player);
    for (car *other = self->traffic; other < self->traffic + TRAFFIC; other++) {
        roll(other);
        // The traffic stops for nobody: it shoulders the player on to the nearest line.
        if (overlaps(other, player->x, player->y, CAR_LENGTH / 2, CAR_WIDTH / 2)) {
            player->y = approach(player->y, other->y + (player->y < other->y ? -1.0F : 1.0F), 0.2F);
            player->speed += (other->speed - player->speed) / 4;
        }
    }
}

static bool is_run_over(const road *self, const frog *victim) {
    bool hit = fabsf(self->player.speed) > 1 && overlaps(&self->player, victim->x, victim->y, 0, 0);
    for (int i = 0; i < TRAFFIC; i++) {
        hit |= overlaps(&self->traffic[i], victim->x, victim->y, 0, 0);
    }
    return hit;
}

static void move_frog(road *self, frog *each) {
    bool was_hopping = frog_is_hopping(each);
    float reach = hop_speed * each->pace * step_seconds;
    each->x = approach(each->x, each->goal_x, reach);
    each->y = approach(each->y, (float)each->row, reach);
    if (was_hopping && !frog_is_hopping(each)) {
        each->pace = 1;
        self->crossed += each->row == (each->heading > 0 ? FAR_KERB + 1 : NEAR_KERB - 1);
    }
    each->pose_left -= step_seconds;
    each->pose = each->pose_left > 0 ? each->pose : SITTING;
    if (is_run_over(self, each)) {
        each->flat = true;
        self->squashed++;
        wits_agent_post(each->mind, wits_atom("squashed"), 0);
    }
}

void road_step(road *self) {
    wits_crowd_tick(self->host.crowd, WITS_SECONDS(self->steps++) / STEPS_PER_SECOND, NULL);
    drive(self);
    self->horn_left = fmaxf(self->horn_left - step_seconds, 0);
    for (int i = 0; i < MOST_FROGS; i++) {
        frog *each = &self->frogs[i];
        if (each->road && !host_is_running(each->mind)) {
            wits_agent_destroy(each->mind);
            each->road = NULL;
            if (i < FEWEST_FROGS && each->flat) {
                add_resident(self, i);
            }
        } else if (each->road && !each->flat) {
            move_frog(self, each);
        }
    }
}
