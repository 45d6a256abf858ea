// The plain senses of a troop. Those for flags have the names that Pogamut's course gives them.
#include "arena/games/ctf/words.h"

enum whose {
    FRIEND,
    ENEMY,
    OUR,
    ANY
};

static const char *const owner_names[] = {"FRIEND", "ENEMY", "OUR", NULL};
static const char *const player_names[] = {"FRIEND", "ENEMY", "OUR", "ANY", NULL};
static const char *const pack_names[] = {[WT_MEDIC] = "HEALTH", [WT_FIELD_OPS] = "AMMO", NULL};

#define FLAG_OWNER(name)                                                                           \
    {                                                                                              \
        name, "Whose flag; by default the only one, which is the axis's",                          \
            .type = WITS_TYPE_TEXT, .choices = owner_names, .optional = true                       \
    }

const wits_parameter wt_ctf_takes_players[1] = {{"team", "Whose players", .type = WITS_TYPE_TEXT,
                                                 .choices = player_names, .optional = true,
                                                 .fallback = WT_CHOICE(ENEMY, "ENEMY")}};
const wits_parameter wt_ctf_takes_base[1] = {{"team", "Whose base", .type = WITS_TYPE_TEXT,
                                              .choices = owner_names, .optional = true,
                                              .fallback = WT_CHOICE(FRIEND, "FRIEND")}};
const wits_parameter wt_ctf_takes_flag[1] = {FLAG_OWNER("team")};
const wits_parameter wt_ctf_takes_named_flag[1] = {FLAG_OWNER("teamname")};
const wits_parameter wt_ctf_takes_pack[1] = {
    {"item", "Which kind of pack", .type = WITS_TYPE_TEXT, .choices = pack_names}};
const wits_parameter wt_ctf_takes_place[2] = {
    {"x", "From the map's left edge; a cell is 8 wide", .type = WITS_TYPE_NUMBER},
    {"z", "From its top edge", .type = WITS_TYPE_NUMBER}};

uint64_t wt_ctf_players_meant(const wits_call *call) {
    wt_troop *troop = call->user;
    uint32_t whose = call->args[0].choice;
    uint64_t enemies = troop->body->enemies;
    return wt_troop_glance(troop) & (whose == ANY     ? UINT64_MAX
                                     : whose == ENEMY ? enemies
                                                      : ~enemies);
}

wt_ctf_side wt_ctf_side_meant(const wits_call *call) {
    const wt_troop *troop = call->user;
    bool is_allied = call->args[0].kind != WITS_NIL &&
                     (call->args[0].choice == ENEMY) == (troop->side == WT_AXIS);
    return is_allied ? WT_ALLIED : WT_AXIS;
}

wits_point wt_ctf_base(const wt_ctf *game, wt_ctf_side side) {
    return side == WT_ALLIED ? game->camps[WT_ALLIED].centre : game->flag.home;
}

wits_point wt_ctf_place_meant(const wits_call *call) {
    return (wits_point){wt_ctf_coordinate(call->args[0].as.number),
                        wt_ctf_coordinate(call->args[1].as.number)};
}

uint64_t wt_troop_callers(const wt_troop *troop, wt_ctf_class wanted) {
    const wt_ctf *game = troop->game;
    uint64_t callers = 0;
    uint64_t friends = game->world->alive & ~troop->body->enemies & ~wt_bit(troop->body->index);
    while (friends) {
        uint32_t other = wt_pop_bit(&friends);
        callers |= game->world->step < game->troops[other].calls_until[wanted] ? wt_bit(other) : 0;
    }
    return callers;
}

static wt_troop *troop_of(const wits_call *call) {
    return call->user;
}

static const wt_flag *flag_of(const wits_call *call) {
    return &troop_of(call)->game->flag;
}

// The allies have no flag, so theirs is always safe and never seen.
static bool means_the_flag(const wits_call *call) {
    return wt_ctf_side_meant(call) == WT_AXIS;
}

static wits_value distance_to(const wits_call *call, wt_vector place) {
    return wits_number(wt_distance(troop_of(call)->body->place, place));
}

static wits_value distance_to_body(const wits_call *call, const wt_body *body) {
    return body ? distance_to(call, body->place) : wits_number(WT_OUT_OF_REACH);
}

wits_value wt_ctf_sense_health(const wits_call *call) {
    return wits_number(troop_of(call)->health);
}

wits_value wt_ctf_sense_ammo(const wits_call *call) {
    return wits_number(troop_of(call)->ammo);
}

wits_value wt_ctf_sense_power(const wits_call *call) {
    return wits_number(troop_of(call)->power);
}

wits_value wt_ctf_sense_side(const wits_call *call) {
    return wits_atom(wt_ctf_side_names[troop_of(call)->side]);
}

wits_value wt_ctf_sense_class(const wits_call *call) {
    return wits_atom(wt_ctf_class_names[troop_of(call)->body->rank]);
}

static wits_value is_allied(const wits_call *call) {
    return wits_boolean(troop_of(call)->side == WT_ALLIED);
}

static wits_value is_class(const wits_call *call) {
    return wits_boolean(troop_of(call)->body->rank == call->args[0].choice);
}

wits_value wt_ctf_sense_hurt(const wits_call *call) {
    return wits_boolean(wt_troop_now(troop_of(call)) < troop_of(call)->hurt_until);
}

static wits_value position_x(const wits_call *call) {
    return wits_number(troop_of(call)->place.x);
}

static wits_value position_z(const wits_call *call) {
    return wits_number(troop_of(call)->place.y);
}

static wits_value can_reach(const wits_call *call) {
    return wits_boolean(wt_troop_can_reach(troop_of(call), wt_ctf_place_meant(call)));
}

static wits_value see_player(const wits_call *call) {
    return wits_boolean(wt_ctf_players_meant(call) != 0);
}

static wits_value player_distance(const wits_call *call) {
    return distance_to_body(call, wt_troop_nearest(troop_of(call), wt_ctf_players_meant(call)));
}

wits_value wt_ctf_sense_clear_shot(const wits_call *call) {
    wt_troop *troop = troop_of(call);
    const wt_body *target = wt_troop_target(troop, troop->orders.trigger);
    float length = 0;
    uint32_t hit = target
                       ? wt_troop_trace_shot(troop, wt_troop_bearing(troop, target->place), &length)
                       : WITS_NONE;
    return wits_boolean(hit != WITS_NONE && (troop->body->enemies & wt_bit(hit)));
}

static wits_value is_shooting(const wits_call *call) {
    return wits_boolean(troop_of(call)->orders.trigger != WT_TRIGGER_OFF);
}

static wits_value is_navigating(const wits_call *call) {
    return wits_boolean(troop_of(call)->orders.travelling);
}

static wits_value see_pack(const wits_call *call) {
    return wits_boolean(wt_troop_nearest_pack(troop_of(call), (wt_ctf_class)call->args[0].choice));
}

static wits_value caller_distance(const wits_call *call) {
    const wt_troop *troop = troop_of(call);
    uint64_t callers = wt_troop_callers(troop, (wt_ctf_class)troop->body->rank);
    return distance_to_body(call, wt_troop_nearest(troop, callers));
}

static wits_value is_called(const wits_call *call) {
    return wits_boolean(caller_distance(call).as.number < WT_OUT_OF_REACH);
}

static wits_value base_distance(const wits_call *call) {
    return distance_to(call,
                       wt_ctf_vector(wt_ctf_base(troop_of(call)->game, wt_ctf_side_meant(call))));
}

static wits_value holding_flag(const wits_call *call) {
    return wits_boolean(wt_troop_has_flag(troop_of(call)));
}

static wits_value flag_state(const wits_call *call) {
    return wits_string(
        wt_flag_state_names[means_the_flag(call) ? flag_of(call)->state : WT_FLAG_HOME]);
}

static wits_value flag_at_base(const wits_call *call) {
    return wits_boolean(!means_the_flag(call) || flag_of(call)->state == WT_FLAG_HOME);
}

static wits_value see_flag(const wits_call *call) {
    return wits_boolean(means_the_flag(call) && !wt_troop_has_flag(troop_of(call)) &&
                        wt_troop_sees(troop_of(call), flag_of(call)->place));
}

static wits_value see_flag_holder(const wits_call *call) {
    uint32_t carrier = flag_of(call)->carrier;
    return wits_boolean(means_the_flag(call) && carrier != WITS_NONE &&
                        (wt_troop_glance(troop_of(call)) & wt_bit(carrier)));
}

static wits_value know_flag_location(const wits_call *call) {
    return wits_boolean(means_the_flag(call) && flag_of(call)->known[troop_of(call)->side]);
}

static wits_value flag_distance(const wits_call *call) {
    return distance_to(call, wt_ctf_vector(flag_of(call)->last_known[troop_of(call)->side]));
}

static const wits_parameter takes_class[] = {
    {"class", "Which class", .type = WITS_TYPE_TEXT, .choices = wt_ctf_class_names}};

const wt_word wt_ctf_senses[] = {
    {"Health", "Health, from 100 down", WT_SENSE(wt_ctf_sense_health, NUMBER)},
    {"Ammo", "Rounds: 100 at the start", WT_SENSE(wt_ctf_sense_ammo, NUMBER)},
    {"Power", "Power, from 0 to 100; a pack costs 25", WT_SENSE(wt_ctf_sense_power, NUMBER)},
    {"Side", "allied or axis", WT_SENSE(wt_ctf_sense_side, TEXT)},
    {"IsAllied", "Whether it attacks the flag", WT_SENSE(is_allied, BOOLEAN)},
    {"Class", "soldier, medic or fieldops", WT_SENSE(wt_ctf_sense_class, TEXT)},
    {"IsClass", "Whether it is of this class", WT_SENSE(is_class, BOOLEAN), WT_TAKES(takes_class)},
    {"IsHurt", "Whether it was hit in the last second", WT_SENSE(wt_ctf_sense_hurt, BOOLEAN)},
    {"PositionX", "How far it is from the map's left edge", WT_SENSE(position_x, NUMBER)},
    {"PositionZ", "How far it is from the map's top edge", WT_SENSE(position_z, NUMBER)},
    {"CanReach", "Whether a path leads to a place", WT_SENSE(can_reach, BOOLEAN),
     WT_TAKES(wt_ctf_takes_place)},
    {"SeePlayer", "Whether it sees a player", WT_SENSE(see_player, BOOLEAN),
     WT_TAKES(wt_ctf_takes_players)},
    {"Distance", "How far the nearest player in view is; 1000000 if there is none",
     WT_SENSE(player_distance, NUMBER), WT_TAKES(wt_ctf_takes_players)},
    {"ClearShot", "Whether a shot at its target would hit an enemy, and not a friend or a wall",
     WT_SENSE(wt_ctf_sense_clear_shot, BOOLEAN)},
    {"IsShooting", "Whether the trigger is held", WT_SENSE(is_shooting, BOOLEAN)},
    {"IsNavigating", "Whether it is following a path", WT_SENSE(is_navigating, BOOLEAN)},
    {"SeeItem", "Whether it sees a pack", WT_SENSE(see_pack, BOOLEAN), WT_TAKES(wt_ctf_takes_pack)},
    {"IsCalled", "Whether a friend has called for its class in the last 10 seconds",
     WT_SENSE(is_called, BOOLEAN)},
    {"CallerDistance", "How far the nearest such friend is; 1000000 if there is none",
     WT_SENSE(caller_distance, NUMBER)},
    {"BaseDistance", "How far it is from the allies' camp, or from the flag's home",
     WT_SENSE(base_distance, NUMBER), WT_TAKES(wt_ctf_takes_base)},
    {"HoldingFlag", "Whether it carries the flag", WT_SENSE(holding_flag, BOOLEAN)},
    {"FlagState", "\"home\", \"held\" or \"dropped\"", WT_SENSE(flag_state, TEXT),
     WT_TAKES(wt_ctf_takes_named_flag)},
    {"FlagAtBase", "Whether the flag is at home", WT_SENSE(flag_at_base, BOOLEAN),
     WT_TAKES(wt_ctf_takes_flag)},
    {"SeeFlag", "Whether it sees the flag, lying or carried by another",
     WT_SENSE(see_flag, BOOLEAN), WT_TAKES(wt_ctf_takes_flag)},
    {"FlagIsVisible", "The same as SeeFlag", WT_SENSE(see_flag, BOOLEAN),
     WT_TAKES(wt_ctf_takes_named_flag)},
    {"SeeFlagHolder", "Whether it sees the flag's carrier", WT_SENSE(see_flag_holder, BOOLEAN),
     WT_TAKES(wt_ctf_takes_flag)},
    {"KnowFlagLocation", "Whether its side knows where the flag is now",
     WT_SENSE(know_flag_location, BOOLEAN), WT_TAKES(wt_ctf_takes_flag)},
    {"FlagDistance", "How far it is from where its side last knew the flag to be",
     WT_SENSE(flag_distance, NUMBER)},
    {0},
};
