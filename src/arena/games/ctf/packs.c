// Medic and ammunition packs: making them, picking them up, and their end.
#include "arena/games/ctf/rules.h"

enum {
    PACK_STEPS = WITS_ARENA_RATE / 2,
    LIFE_STEPS = WT_STEPS(25),
    SCATTER = 10 // From the corner of the maker's cell, along each axis.
};

const char *const wt_ctf_pack_names[] = {[WT_MEDIC] = "medic pack", [WT_FIELD_OPS] = "ammo pack"};

void wt_troop_start_dropping(wt_troop *troop, wt_ctf_class kind) {
    if (!troop->dropping && troop->power >= WT_CTF_PACK_COST) {
        troop->dropping = true;
        troop->dropped_kind = kind;
    }
}

void wt_ctf_drop_pack(wt_ctf *game, wt_troop *troop) {
    wt_world *world = game->world;
    if (world->step < troop->next_pack_at) {
        return;
    }
    troop->dropping = troop->power >= WT_CTF_PACK_COST;
    if (!troop->dropping) {
        return;
    }
    wits_cell cell = wt_ctf_cell(troop->place);
    wits_point place;
    do {
        place.x = cell.x * WT_CTF_CELL + wt_random_unit(&world->random) * SCATTER;
        place.y = cell.y * WT_CTF_CELL + wt_random_unit(&world->random) * SCATTER;
    } while (!wt_ctf_is_floor(game, place));
    game->packs[game->pack_count++] = (wt_pack){++game->last_object, troop->dropped_kind,
                                                troop->side, place, world->step + LIFE_STEPS};
    game->counts[troop->side].packs[troop->dropped_kind].delivered++;
    troop->power -= WT_CTF_PACK_COST;
    troop->next_pack_at = world->step + PACK_STEPS;
}

uint64_t wt_ctf_within_reach(const wt_ctf *game, wits_point place) {
    const wt_world *world = game->world;
    uint64_t near = world->alive & wt_space_near(&world->space, wt_ctf_vector(place), WT_CTF_REACH);
    for (uint64_t left = near; left;) {
        uint32_t index = wt_pop_bit(&left);
        wits_point at = game->troops[index].place;
        if (fabs(at.x - place.x) > WT_CTF_REACH || fabs(at.y - place.y) > WT_CTF_REACH) {
            near &= ~wt_bit(index);
        }
    }
    return near;
}

// A troop takes one pack of a kind in a step, since it could not be told the same thing twice.
static bool offer(wt_ctf *game, const wt_pack *pack, wt_troop *troop) {
    int32_t *stock = pack->kind == WT_MEDIC ? &troop->health : &troop->ammo;
    if (*stock >= WT_CTF_FULL || troop->errands.took[pack->kind]) {
        return false;
    }
    *stock += WT_CTF_PACK_WORTH;
    troop->health = WT_MIN(troop->health, WT_CTF_FULL);
    troop->errands.took[pack->kind] = true;
    troop->body->tally.pickups++;
    wt_pack_counts *counts = &game->counts[pack->side].packs[pack->kind];
    counts->team_taken += troop->side == pack->side;
    counts->enemy_taken += troop->side != pack->side;
    wt_world_announce(game->world, (wt_happening){WITS_EVENT_PICKUP, troop->body->index, WITS_NONE,
                                                  wt_ctf_pack_names[pack->kind]});
    return true;
}

static bool stays(wt_ctf *game, const wt_pack *pack) {
    if (game->world->step >= pack->expires_at) {
        game->counts[pack->side].packs[pack->kind].expired++;
        return false;
    }
    for (uint64_t near = wt_ctf_within_reach(game, pack->place); near;) {
        if (offer(game, pack, &game->troops[wt_pop_bit(&near)])) {
            return false;
        }
    }
    return true;
}

void wt_ctf_collect_packs(wt_ctf *game) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->pack_count; i++) {
        if (stays(game, &game->packs[i])) {
            game->packs[kept++] = game->packs[i];
        }
    }
    game->pack_count = kept;
}
