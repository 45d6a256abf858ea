// The environment actions that a jgomas.asl walks and makes packs with. Each reports success.
#include <wits/facts.h>

#include "arena/games/ctf/words.h"
#include "base/buffer.h"

enum {
    // The manager answers after one step, and the troop's plans get another to take that in.
    ANSWER_STEPS = 2,
    LONGEST_MARCH_STEPS = WT_STEPS(3600)
};

static wits_result do_nothing(const wits_call *call) {
    (void)call;
    return WITS_FINISHED;
}

static bool read_position(const wits_call *call, wits_point *place) {
    wits_value x = wits_value_at(call->args[0], 0);
    wits_value z = wits_value_at(call->args[0], 2);
    if (x.kind != WITS_NUMBER || z.kind != WITS_NUMBER) {
        // The step is often one of jgomas.asl's, so only the value leads back to the mistake.
        char storage[200];
        wt_buffer why = wt_buffer_in(storage, sizeof storage);
        wt_buffer_add_string(&why, "a position is written pos(X, Y, Z) with three numbers, so "
                                   "nothing is done for ");
        wits_value_print(call->args[0], wt_buffer_sink(&why));
        wits_call_warn(call, "bad-position", wt_buffer_text(&why));
        return false;
    }
    *place = (wits_point){wt_ctf_coordinate(x.as.number), wt_ctf_coordinate(z.as.number)};
    return true;
}

static wits_result update_destination(const wits_call *call) {
    wits_point place;
    if (read_position(call, &place)) {
        wt_troop_head_for(wt_troop_acting(call), place);
    }
    return WITS_FINISHED;
}

static wits_result check_position(const wits_call *call) {
    const wt_troop *troop = call->user;
    wits_point place;
    bool valid = read_position(call, &place) && wt_ctf_is_floor(troop->game, place);
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value verdict = wits_atom(valid ? "valid" : "invalid");
    wits_agent_assert_first(call->agent, wits_term(&scratch, "position", &verdict, 1),
                            WITS_SOURCE_SELF);
    return WITS_FINISHED;
}

static bool is_held(const wt_troop *troop) {
    return wt_troop_now(troop) < troop->held_until;
}

static wits_result await_manager(const wits_call *call) {
    return is_held(call->user) ? WITS_RUNNING : WITS_FINISHED;
}

static wits_value position_fact(wits_scratch *scratch, wits_point place) {
    wits_value args[] = {wits_number(place.x), wits_number(0), wits_number(place.y)};
    return wits_term(scratch, "my_position", args, WT_COUNT(args));
}

// JGOMAS never forgets a position, and plans rely on that when they ask twice with the same
// variables while the troop walks on. The last few are enough for those.
static wits_result tell_position(const wits_call *call) {
    wt_troop *troop = call->user;
    uint64_t cells[32];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value fact = position_fact(&scratch, troop->place);
    uint32_t gone = 0;
    while (gone + 1 < WT_CTF_TRAIL && !wt_ctf_same_place(troop->trail[gone], troop->place)) {
        gone++;
    }
    // The trail starts as zeros, like the belief that JGOMAS's jgomas.asl starts with.
    wits_agent_retract(call->agent, position_fact(&scratch, troop->trail[gone]));
    wits_agent_assert_first(call->agent, fact, WITS_SOURCE_SELF);
    memmove(troop->trail + 1, troop->trail, gone * sizeof *troop->trail);
    troop->trail[0] = troop->place;
    return WITS_FINISHED;
}

static wt_stride walk(const wits_call *call, double seconds) {
    wt_troop *troop = wt_troop_acting(call);
    wt_stride stride = wt_troop_stride(troop, seconds);
    if (stride == WT_STRIDE_BLOCKED) {
        troop->errands.detour = true;
        troop->held_until = wt_troop_now(troop) + ANSWER_STEPS;
    }
    if (stride != WT_STRIDE_WAITED) {
        tell_position(call);
    }
    if (stride == WT_STRIDE_ARRIVED) {
        wt_ctf_set_state(call->agent, "target_reached");
    }
    return stride;
}

static void move(const wits_call *call) {
    walk(call, wt_length_argument(call->args[0]) / 1000.0);
}

static void start_marching(const wits_call *call) {
    wt_troop *troop = call->user;
    double steps = ceil(wt_length_argument(call->args[0]) * (WITS_ARENA_RATE / 1000.0));
    troop->marches_until = wt_troop_now(troop) + (uint32_t)WT_MIN(steps, LONGEST_MARCH_STEPS);
}

static wits_result march(const wits_call *call) {
    const wt_troop *troop = call->user;
    if (is_held(troop)) {
        return WITS_RUNNING;
    }
    if (!wits_value_is(wt_ctf_belief(call->agent, "state"), "go_to_target") ||
        walk(call, 1) == WT_STRIDE_ARRIVED) {
        return WITS_FINISHED;
    }
    return wt_troop_now(troop) < troop->marches_until ? WITS_RUNNING : WITS_FINISHED;
}

static void ask_for_waypoint(const wits_call *call) {
    wt_troop *troop = call->user;
    troop->errands.waypoint = true;
    troop->held_until = wt_troop_now(troop) + ANSWER_STEPS;
}

static void start_medic_packs(const wits_call *call) {
    wt_troop_start_dropping(wt_troop_acting(call), WT_MEDIC);
}

static void start_ammo_packs(const wits_call *call) {
    wt_troop_start_dropping(wt_troop_acting(call), WT_FIELD_OPS);
}

static void start_own_packs(const wits_call *call) {
    wt_troop *troop = wt_troop_acting(call);
    if (troop->body->rank != WT_SOLDIER) {
        wt_troop_start_dropping(troop, (wt_ctf_class)troop->body->rank);
    }
}

// With no power it still takes a step, so that a plan that always chooses it cannot stall.
static wits_result make_packs(const wits_call *call) {
    return ((const wt_troop *)call->user)->dropping ? WITS_RUNNING : WITS_RUNNING_ONCE;
}

static const wits_parameter takes_position[] = {
    {"position", "A place, as pos(X, Y, Z)", .type = WITS_TYPE_ANY}};
static const wits_parameter takes_time[] = {
    {"milliseconds", "For how long", .type = WITS_TYPE_NUMBER}};

#define WAITS (1 << WITS_RUNNING | 1 << WITS_FINISHED)

const wt_word wt_ctf_shell[] = {
    {"DropPacks", "A medic or field ops stands and drops its packs, while its power lasts",
     .start = start_own_packs, WT_ACTION(make_packs, WT_LASTING)},
    {"create_medic_pack", "JGOMAS: DropPacks, but medic packs whatever its class",
     .start = start_medic_packs, WT_ACTION(make_packs, WT_LASTING), .variadic = true},
    {"create_ammo_pack", "JGOMAS: DropPacks, but ammunition packs whatever its class",
     .start = start_ammo_packs, WT_ACTION(make_packs, WT_LASTING), .variadic = true},
    {"update_destination", "JGOMAS: faces a place, and makes it the one that 'move' goes to",
     WT_INSTANT(update_destination, NULL), WT_TAKES(takes_position)},
    {"move", "JGOMAS: one straight step, which sets my_position, and perhaps state and path",
     .start = move, WT_ACTION(await_manager, WAITS), WT_TAKES(takes_time)},
    {"march", "For jgomas.asl: 'move' on every step, for a time or until the state changes",
     .start = start_marching, WT_ACTION(march, WAITS), WT_TAKES(takes_time)},
    {"next_path_index", "JGOMAS: adds the belief 'path' for the next waypoint round a wall",
     .start = ask_for_waypoint, WT_ACTION(await_manager, WAITS), .variadic = true},
    {"check_position", "JGOMAS: adds the belief position(valid) or position(invalid)",
     WT_INSTANT(check_position, NULL), WT_TAKES(takes_position)},
    {"agent_setup", "JGOMAS: sets my_position", WT_INSTANT(tell_position, NULL), .variadic = true},
    {"start_patrol", "JGOMAS: does nothing", WT_INSTANT(do_nothing, NULL), .variadic = true},
    {"update_my_position", "JGOMAS: sets my_position", WT_INSTANT(tell_position, NULL),
     .variadic = true},
    {0},
};
