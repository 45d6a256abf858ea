// The plain actions of a troop. Walking and shooting are latched and overlap, and none fails.
#include "arena/games/ctf/words.h"
#include "arena/perception.h"

enum {
    ROAM_DRAWS = 32,
    RECALL_STEPS = WT_STEPS(1) // Between two calls of one kind.
};

enum deed {
    DID_SHOOT = WT_FIRST_GAME_DEED,
    DID_STOP_SHOOTING,
    DID_STOP,
    DID_FIRE,
    DID_CALL
};

static wits_result travel(wt_troop *troop, wt_vector goal) {
    wt_ctf_orders *orders = &troop->orders;
    orders->route.planned &= orders->travelling;
    orders->route.goal = goal;
    orders->roaming = false;
    orders->travelling = wt_troop_can_reach(troop, wt_ctf_point(goal)) &&
                         !wt_within(troop->body->place, goal, troop->game->world->physique->radius);
    return orders->travelling ? WITS_RUNNING : WITS_RUNNING_ONCE;
}

static wits_result travel_to_body(wt_troop *troop, const wt_body *body) {
    return body ? travel(troop, body->place) : WITS_RUNNING_ONCE;
}

static wits_result run_to(const wits_call *call) {
    return travel(wt_troop_acting(call), wt_ctf_vector(wt_ctf_place_meant(call)));
}

static wits_result run_to_base(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return travel(troop, wt_ctf_vector(wt_ctf_base(troop->game, wt_ctf_side_meant(call))));
}

static wits_result run_to_flag(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return wt_ctf_side_meant(call) == WT_AXIS
               ? travel(troop, wt_ctf_vector(troop->game->flag.last_known[troop->side]))
               : WITS_RUNNING_ONCE;
}

static wits_result run_to_player(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return travel_to_body(troop, wt_troop_nearest(troop, wt_ctf_players_meant(call)));
}

static wits_result run_to_caller(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    uint64_t callers = wt_troop_callers(troop, (wt_ctf_class)troop->body->rank);
    return travel_to_body(troop, wt_troop_nearest(troop, callers));
}

static wits_result run_for_pack(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    const wt_pack *pack = wt_troop_nearest_pack(troop, (wt_ctf_class)call->args[0].choice);
    return pack ? travel(troop, wt_ctf_vector(pack->place)) : WITS_RUNNING_ONCE;
}

// The place outlasts the action, so a troop that is often interrupted still gets somewhere.
static wits_result roam(wt_troop *troop, wits_point centre, double reach) {
    wt_ctf_orders *orders = &troop->orders;
    if (orders->roaming) {
        orders->roaming = orders->travelling;
        return orders->travelling ? WITS_RUNNING : WITS_FINISHED;
    }
    for (uint32_t i = 0; i < ROAM_DRAWS && !orders->roaming; i++) {
        wits_point place = centre;
        place.x += (2 * wt_random_unit(&troop->random) - 1) * reach;
        place.y += (2 * wt_random_unit(&troop->random) - 1) * reach;
        orders->roaming = travel(troop, wt_ctf_vector(place)) == WITS_RUNNING;
    }
    return WITS_RUNNING;
}

static wits_result run_randomly(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    double half = wt_terrain_extent(&troop->game->world->terrain) / 2;
    return roam(troop, (wits_point){half, half}, half);
}

static wits_result patrol(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return roam(troop, troop->game->flag.home, wt_length_argument(call->args[0]));
}

static wits_result stop_moving(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    troop->orders.travelling = troop->orders.roaming = false;
    return wt_player_finish(troop->body, DID_STOP);
}

// It keeps facing that way until it has had a look.
static wits_result face(wt_troop *troop, wt_vector direction) {
    troop->heading = direction;
    troop->orders.faces_until = wt_troop_now(troop) + WT_GLANCE_STEPS;
    troop->glanced_until = wt_troop_now(troop) + 1;
    return WITS_RUNNING_ONCE;
}

static wits_result face_place(wt_troop *troop, wt_vector place) {
    return face(troop, wt_troop_bearing(troop, place));
}

static wits_result turn(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return face(troop, wt_right_of(troop->heading));
}

static wits_result turn_to(const wits_call *call) {
    return face_place(wt_troop_acting(call), wt_ctf_vector(wt_ctf_place_meant(call)));
}

static wits_result turn_to_flag(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    return wt_ctf_side_meant(call) == WT_AXIS
               ? face_place(troop, wt_ctf_vector(troop->game->flag.last_known[troop->side]))
               : WITS_RUNNING_ONCE;
}

static wits_result turn_to_enemy(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    const wt_body *enemy = wt_troop_target(troop, WT_TRIGGER_NEAREST);
    if (!enemy && wt_troop_now(troop) >= troop->hurt_until) {
        return WITS_RUNNING_ONCE;
    }
    return face_place(troop, enemy ? enemy->place : troop->hurt_from);
}

static wits_result pull_trigger(wt_troop *troop, wt_trigger trigger) {
    troop->orders.trigger = trigger && wt_troop_target(troop, trigger) ? trigger : WT_TRIGGER_OFF;
    return wt_player_finish(troop->body, trigger ? DID_SHOOT : DID_STOP_SHOOTING);
}

static wits_result shoot_player(const wits_call *call) {
    return pull_trigger(wt_troop_acting(call), WT_TRIGGER_NEAREST);
}

static wits_result shoot_flag_holder(const wits_call *call) {
    return pull_trigger(wt_troop_acting(call),
                        wt_ctf_side_meant(call) == WT_AXIS ? WT_TRIGGER_CARRIER : WT_TRIGGER_OFF);
}

static wits_result stop_shooting(const wits_call *call) {
    return pull_trigger(wt_troop_acting(call), WT_TRIGGER_OFF);
}

static wits_result fire(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    wt_troop_fire_ahead(troop);
    return wt_player_finish(troop->body, DID_FIRE);
}

static wits_result call_for(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    wt_ctf_class wanted = (wt_ctf_class)call->args[0].choice;
    if (!(troop->new_calls & 1U << wanted) &&
        wt_troop_now(troop) + WT_CTF_CALL_STEPS >= troop->calls_until[wanted] + RECALL_STEPS) {
        wt_ctf_call_for(call, wanted);
    }
    return wt_player_finish(troop->body, DID_CALL + wanted);
}

static const char *const help_names[] = {
    [WT_MEDIC] = "MEDIC", [WT_FIELD_OPS] = "AMMO", [WT_SOLDIER] = "BACKUP", NULL};

static const wits_parameter takes_help[] = {
    {"help", "What it needs", .type = WITS_TYPE_TEXT, .choices = help_names}};
static const wits_parameter takes_radius[] = {{"radius", "How far along each axis",
                                               .type = WITS_TYPE_NUMBER, .optional = true,
                                               .fallback = {.kind = WITS_NUMBER, .as.number = 32}}};

static const char *const changes_gait[] = {"IsNavigating", NULL};
static const char *const changes_trigger[] = {"IsShooting", "ClearShot", NULL};
static const char *const changes_ammo[] = {"Ammo", NULL};

#define ROAMS (1 << WITS_RUNNING | 1 << WITS_FINISHED)

const wt_word wt_ctf_actions[] = {
    {"RunTo", "Runs to a place", WT_ACTION(run_to, WT_LASTING), WT_TAKES(wt_ctf_takes_place)},
    {"RunToBase", "Runs to the allies' camp, or to the flag's home",
     WT_ACTION(run_to_base, WT_LASTING), WT_TAKES(wt_ctf_takes_base)},
    {"RunToFlag", "Runs to where its side last knew the flag to be",
     WT_ACTION(run_to_flag, WT_LASTING), WT_TAKES(wt_ctf_takes_flag)},
    {"GoToFlag", "The same as RunToFlag", WT_ACTION(run_to_flag, WT_LASTING),
     WT_TAKES(wt_ctf_takes_flag)},
    {"RunToPlayer", "Runs to the nearest player in view", WT_ACTION(run_to_player, WT_LASTING),
     WT_TAKES(wt_ctf_takes_players)},
    {"RunToCaller", "Runs to the nearest friend who has called for its class",
     WT_ACTION(run_to_caller, WT_LASTING)},
    {"RunForItem", "Runs to the nearest pack in view", WT_ACTION(run_for_pack, WT_LASTING),
     WT_TAKES(wt_ctf_takes_pack)},
    {"RunRandomly", "Runs to a random place, and finishes there", WT_ACTION(run_randomly, ROAMS)},
    {"Patrol", "Runs to a random place near the flag's home, and finishes there",
     WT_ACTION(patrol, ROAMS), WT_TAKES(takes_radius)},
    {"StopMoving", "Stands still", WT_INSTANT(stop_moving, changes_gait)},
    {"Turn", "Turns 90 degrees to the right", WT_ACTION(turn, WT_ONE_STEP)},
    {"TurnTo", "Faces a place", WT_ACTION(turn_to, WT_ONE_STEP), WT_TAKES(wt_ctf_takes_place)},
    {"TurnToFlag", "Faces where its side last knew the flag to be",
     WT_ACTION(turn_to_flag, WT_ONE_STEP), WT_TAKES(wt_ctf_takes_named_flag)},
    {"TurnToEnemy", "Faces the nearest enemy in view, or else whoever has just hit it",
     WT_ACTION(turn_to_enemy, WT_ONE_STEP)},
    {"ShootPlayer", "Holds the trigger on the nearest enemy in view; lets go if there is none",
     WT_INSTANT(shoot_player, changes_trigger)},
    {"ShootPlayerWithPrefs", "The same as ShootPlayer, as there is only one weapon",
     WT_INSTANT(shoot_player, changes_trigger)},
    {"ShootFlagHolder", "ShootPlayer, at the flag's carrier",
     WT_INSTANT(shoot_flag_holder, changes_trigger), WT_TAKES(wt_ctf_takes_flag)},
    {"ShootFlagHolderWithPrefs", "The same as ShootFlagHolder",
     WT_INSTANT(shoot_flag_holder, changes_trigger), WT_TAKES(wt_ctf_takes_flag)},
    {"StopShooting", "Lets go of the trigger", WT_INSTANT(stop_shooting, changes_trigger)},
    {"Fire", "Fires one round straight ahead, if it has one and is ready",
     WT_INSTANT(fire, changes_ammo)},
    {"CallFor", "Calls its team's medics, field ops or soldiers", WT_INSTANT(call_for, NULL),
     WT_TAKES(takes_help)},
    {0},
};
