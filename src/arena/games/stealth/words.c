// The senses and actions of hunters and of the target.
#include "arena/games/stealth/state.h"

static const wt_prowler *prowler_of(const wits_call *call) {
    return call->user;
}

static wits_cell cell_of(const wt_prowler *prowler) {
    return prowler->game->board.squares[prowler->square].cell;
}

static wits_value my_x(const wits_call *call) {
    return wits_number(cell_of(prowler_of(call)).x);
}

static wits_value my_y(const wits_call *call) {
    return wits_number(cell_of(prowler_of(call)).y);
}

static wits_value target_x(const wits_call *call) {
    return wits_number(cell_of(prowler_of(call)->game->target).x);
}

static wits_value target_y(const wits_call *call) {
    return wits_number(cell_of(prowler_of(call)->game->target).y);
}

static wits_value is_facing(const wits_call *call) {
    return wits_boolean(prowler_of(call)->facing == call->args[0].choice);
}

static wits_value is_armed(const wits_call *call) {
    return wits_boolean(prowler_of(call)->arm != NULL);
}

static wits_value has_gun(const wits_call *call) {
    const wt_arm *arm = prowler_of(call)->arm;
    return wits_boolean(arm && arm->is_gun);
}

static wits_value can_move(const wits_call *call) {
    return wits_boolean(wt_prowler_can(prowler_of(call), WT_MOVE));
}

static wits_value can_pick_up(const wits_call *call) {
    return wits_boolean(wt_prowler_can(prowler_of(call), WT_PICK_UP));
}

static wits_value can_stab(const wits_call *call) {
    return wits_boolean(wt_prowler_can(prowler_of(call), WT_STAB));
}

static wits_value can_shoot(const wits_call *call) {
    return wits_boolean(wt_prowler_can(prowler_of(call), WT_SHOOT));
}

static wits_value see_hunter(const wits_call *call) {
    return wits_boolean(wt_player_body(call)->seen & wt_prowler_rivals(prowler_of(call)));
}

static wits_value sense_hunter(const wits_call *call) {
    return wits_boolean(wt_player_body(call)->remembered & wt_prowler_rivals(prowler_of(call)));
}

static wits_result ask(const wits_call *call, uint32_t deed) {
    return wt_labour_ask(call, (wt_chore){deed, call->arg_count ? call->args[0].choice : 0U, 0});
}

static wits_result turn(const wits_call *call) {
    return ask(call, WT_TURN);
}

static wits_result move(const wits_call *call) {
    return ask(call, WT_MOVE);
}

static wits_result pick_up(const wits_call *call) {
    return ask(call, WT_PICK_UP);
}

static wits_result stab(const wits_call *call) {
    return ask(call, WT_STAB);
}

static wits_result shoot(const wits_call *call) {
    return ask(call, WT_SHOOT);
}

static wits_result stand(const wits_call *call) {
    return ask(call, WT_WAIT);
}

static wits_result approach(const wits_call *call) {
    return ask(call, WT_APPROACH);
}

static wits_result flee(const wits_call *call) {
    return ask(call, WT_FLEE);
}

static wits_result wander(const wits_call *call) {
    return ask(call, WT_WANDER);
}

static const char *const quarries[] = {"target", "weapon", NULL};

static const wits_parameter takes_direction[] = {
    WT_ONE_OF("direction", "Which way", wt_bearing_names)};
static const wits_parameter takes_quarry[] = {
    WT_ONE_OF("what", "The target, or the nearest weapon", quarries)};

const wt_word wt_stealth_words[] = {
    {"X", "Its column, from 0 at the left", WT_SENSE(my_x, NUMBER)},
    {"Y", "Its row, from 0 at the top", WT_SENSE(my_y, NUMBER)},
    {"TargetX", "The target's column", WT_SENSE(target_x, NUMBER)},
    {"TargetY", "The target's row", WT_SENSE(target_y, NUMBER)},
    {"IsFacing", "Whether it faces this way", WT_SENSE(is_facing, BOOLEAN),
     WT_TAKES(takes_direction)},
    {"IsArmed", "Whether it holds a weapon", WT_SENSE(is_armed, BOOLEAN)},
    {"HasGun", "Whether it holds a gun", WT_SENSE(has_gun, BOOLEAN)},
    {"CanMove", "Whether Move would work now", WT_SENSE(can_move, BOOLEAN)},
    {"CanPickUp", "Whether PickUp would work now", WT_SENSE(can_pick_up, BOOLEAN)},
    {"CanStab", "Whether Stab would work now", WT_SENSE(can_stab, BOOLEAN)},
    {"CanShoot", "Whether Shoot would work now", WT_SENSE(can_shoot, BOOLEAN)},
    {"SeeHunter", "Whether it sees a hunter of another team", WT_SENSE(see_hunter, BOOLEAN)},
    {"SenseHunter", "Whether it saw one in the last 3 seconds", WT_SENSE(sense_hunter, BOOLEAN)},
    {"Turn", "Turns to face this way, which must not be behind it", WT_CHORE(turn),
     WT_TAKES(takes_direction)},
    {"Move", "Goes one square ahead", WT_CHORE(move)},
    {"PickUp", "Takes the weapon on its square, if its hands are empty", WT_CHORE(pick_up)},
    {"Stab", "With a knife, kills the target on its own square", WT_CHORE(stab)},
    {"Shoot", "With a gun, kills the target from 1 to 3 squares ahead", WT_CHORE(shoot)},
    {"Wait", "Stands still for a tenth of a second", WT_SURE_CHORE(stand)},
    {"Approach", "Makes one turn or move on the shortest way there", WT_SURE_CHORE(approach),
     WT_TAKES(takes_quarry)},
    {"Flee", "Makes one turn or move away from the hunters that it senses", WT_SURE_CHORE(flee)},
    {"Wander", "Makes one turn or move towards a random square", WT_SURE_CHORE(wander)},
    {0},
};
