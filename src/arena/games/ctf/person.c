// How a person plays a troop.
#include "arena/controls.h"
#include "arena/games/ctf/rules.h"

void wt_ctf_obey_person(void *state, const wt_directive *directive) {
    wt_ctf *game = state;
    for (uint64_t changed = wt_controls_obey(game->world, directive); changed;) {
        game->troops[wt_pop_bit(&changed)].orders = (wt_ctf_orders){0};
    }
}

void wt_ctf_play_person(wt_troop *troop) {
    wt_body *body = troop->body;
    wt_controls controls = wt_controls_take(&body->controls);
    if (wt_controls_move(&controls)) {
        wt_troop_slide(troop, controls.way);
    }
    troop->heading = controls.aim;
    if (controls.firing) {
        wt_troop_fire(troop, troop->heading);
    }
    if (controls.acting && body->rank != WT_SOLDIER) {
        wt_troop_start_dropping(troop, (wt_ctf_class)body->rank);
    }
    wt_troop_glance(troop);
}
