// What a troop sees. It is worked out only when a brain asks, and JGOMAS has no reaction time.
#include "arena/games/ctf/rules.h"
#include "arena/perception.h"

static bool sees(const wt_world *world, const wt_body *body, wt_vector place) {
    float range = world->physique->sight_range;
    return wt_distance_squared(body->place, place) < range * range &&
           wt_perception_faces(world, body, place) &&
           wt_terrain_sees(&world->terrain, body->place, place);
}

bool wt_troop_sees(const wt_troop *troop, wits_point place) {
    return sees(troop->game->world, troop->body, wt_ctf_vector(place));
}

uint64_t wt_troop_look(wt_troop *troop) {
    const wt_world *world = troop->game->world;
    wt_body *body = troop->body;
    uint64_t near = wt_space_near(&world->space, body->place, world->physique->sight_range);
    body->seen = 0;
    for (near &= world->alive & ~wt_bit(body->index); near;) {
        uint32_t other = wt_pop_bit(&near);
        body->seen |= sees(world, body, world->bodies[other].place) ? wt_bit(other) : 0;
    }
    troop->glanced_until = world->step + WT_GLANCE_STEPS;
    return body->seen;
}

uint64_t wt_troop_glance(wt_troop *troop) {
    return wt_troop_now(troop) < troop->glanced_until ? troop->body->seen : wt_troop_look(troop);
}

const wt_body *wt_troop_nearest(const wt_troop *troop, uint64_t bodies) {
    const wt_body *nearest = NULL;
    float least = WITS_UNREACHABLE;
    while (bodies) {
        const wt_body *other = &troop->game->world->bodies[wt_pop_bit(&bodies)];
        float squared = wt_distance_squared(troop->body->place, other->place);
        if (squared < least) {
            least = squared;
            nearest = other;
        }
    }
    return nearest;
}

const wt_pack *wt_troop_nearest_pack(const wt_troop *troop, wt_ctf_class kind) {
    const wt_pack *nearest = NULL;
    float least = WITS_UNREACHABLE;
    for (uint32_t i = 0; i < troop->game->pack_count; i++) {
        const wt_pack *pack = &troop->game->packs[i];
        float squared = wt_distance_squared(troop->body->place, wt_ctf_vector(pack->place));
        if (pack->kind == kind && squared < least && wt_troop_sees(troop, pack->place)) {
            least = squared;
            nearest = pack;
        }
    }
    return nearest;
}
