// What a frog can sense and do. An action only sets a goal or a pose; road.c does the moving.
#include <math.h>

#include "frogs/road.h"

static frog *frog_of(const wits_call *call) {
    return call->user;
}

bool frog_is_hopping(const frog *self) {
    return self->x != self->goal_x || self->y != (float)self->row;
}

static wits_value on_road(const wits_call *call) {
    return wits_boolean(frog_of(call)->row >= NEAR_KERB && frog_of(call)->row <= FAR_KERB);
}

static wits_value across(const wits_call *call) {
    const frog *self = call->user;
    return wits_boolean(self->heading > 0 ? self->row >= POND_ROW : self->row <= MEADOW_ROW);
}

static wits_value lane_ahead(const wits_call *call) {
    int row = frog_of(call)->row + frog_of(call)->heading;
    return wits_boolean(row > NEAR_KERB && row < FAR_KERB && (row - NEAR_KERB) % 2);
}

static bool reaches(const car *coming, float x, int row, float seconds) {
    float distance = car_distance_to(coming, x);
    return fabsf(coming->y - (float)row) < CAR_WIDTH &&
           (distance < CAR_LENGTH + fabsf(coming->speed) * seconds ||
            fabsf(coming->x - x) < CAR_LENGTH);
}

static wits_value lane_clear(const wits_call *call) {
    const frog *self = call->user;
    int lane = self->row + self->heading;
    bool busy = reaches(&self->road->player, self->x, lane, 1);
    for (int i = 0; i < TRAFFIC; i++) {
        busy |= reaches(&self->road->traffic[i], self->x, lane, 1);
    }
    return wits_boolean(!busy);
}

static wits_value player_coming(const wits_call *call) {
    const frog *self = call->user;
    const car *player = &self->road->player;
    return wits_boolean(fabsf(player->speed) > 1 && reaches(player, self->x, self->row, 0.2F));
}

static void hop(const wits_call *call) {
    frog *self = call->user;
    self->pose = SITTING;
    self->row += across(call).as.boolean ? 0 : self->heading;
}

static void hop_aside(const wits_call *call) {
    frog *self = call->user;
    float goal = self->goal_x + (wits_agent_random(call->agent) < 0.5 ? -1.0F : 1.0F);
    self->goal_x = fminf(fmaxf(goal, 1), WORLD_WIDTH - 1);
}

static void strike_pose(frog *self, pose which, float seconds) {
    self->pose = which;
    self->pose_left = seconds;
}

static void look(const wits_call *call) {
    strike_pose(call->user, call->args[0].choice ? LOOKING_RIGHT : LOOKING_LEFT, 0.3F);
}

static void croak(const wits_call *call) {
    strike_pose(call->user, CROAKING, 1);
}

static void jump(const wits_call *call) {
    strike_pose(call->user, JUMPING, 0.5F);
}

static wits_result until_still(const wits_call *call) {
    const frog *self = call->user;
    return frog_is_hopping(self) || self->pose != SITTING ? WITS_RUNNING : WITS_FINISHED;
}

static wits_result hurry(const wits_call *call) {
    frog_of(call)->pace = 2;
    return WITS_FINISHED;
}

static wits_result turn_round(const wits_call *call) {
    frog_of(call)->heading *= -1;
    return WITS_FINISHED;
}

static const char *const sides[] = {"left", "right", NULL};
static const wits_parameter side = {.name = "side", .choices = sides};

const host_word frog_words[] = {
    {"on_road", "Whether it is between the kerbs.", .query = on_road},
    {"across", "Whether it has got to the side that it is heading for.", .query = across},
    {"lane_ahead", "Whether its next hop is into a lane.", .query = lane_ahead},
    {"lane_clear", "Whether no car will get there within a second.", .query = lane_clear},
    {"player_coming", "Whether the player is about to run it over.", .query = player_coming},
    {"hop", "Hops one row on.", .start = hop, .run = until_still},
    {"hop_aside", "Hops left or right.", .start = hop_aside, .run = until_still},
    {"look", "Turns to one side, and back.", .start = look, .run = until_still, .parameter = &side},
    {"croak", "Puffs out its throat.", .start = croak, .run = until_still},
    {"jump", "Leaps on the spot.", .start = jump, .run = until_still},
    {"hurry", "Doubles the speed of this hop.", .run = hurry},
    {"turn_round", "Heads for the other side.", .run = turn_round},
    {0},
};
