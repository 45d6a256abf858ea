// The way round a wall that JGOMAS gives a troop: A* over rows and columns, from the goal. Teams
// are tuned to its stairs, so the arena's own shorter paths will not do.
#include "arena/games/ctf/rules.h"

typedef struct spot {
    uint32_t search; // The last search that reached it.
    uint32_t cost;
    uint32_t onward; // The next cell towards the goal.
    uint32_t slot;   // Its place in the heap, or WITS_NONE once it has left.
} spot;

typedef struct candidate {
    float estimate;
    uint32_t cell;
} candidate;

typedef struct wt_detour_search {
    uint32_t number;
    spot *spots;
    candidate *heap;
    uint32_t count;
} search;

static bool precedes(candidate a, candidate b) {
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.cell < b.cell);
}

static void put(search *self, uint32_t slot, candidate item) {
    self->heap[slot] = item;
    self->spots[item.cell].slot = slot;
}

static void sift_up(search *self, uint32_t slot, candidate item) {
    for (; slot > 0 && precedes(item, self->heap[(slot - 1) / 2]); slot = (slot - 1) / 2) {
        put(self, slot, self->heap[(slot - 1) / 2]);
    }
    put(self, slot, item);
}

static uint32_t take_best(search *self) {
    uint32_t best = self->heap[0].cell;
    candidate last = self->heap[--self->count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < self->count; slot = child, child = 2 * child + 1) {
        child += child + 1 < self->count && precedes(self->heap[child + 1], self->heap[child]);
        put(self, slot, self->heap[child]);
    }
    sift_up(self, slot, last);
    self->spots[best].slot = WITS_NONE;
    return best;
}

static void reach(search *self, uint32_t cell, uint32_t onward, uint32_t cost, float to_go) {
    spot *at = &self->spots[cell];
    bool is_new = at->search != self->number;
    if (is_new || (cost < at->cost && at->slot != WITS_NONE)) {
        *at = (spot){self->number, cost, onward, is_new ? self->count++ : at->slot};
        sift_up(self, at->slot, (candidate){(float)cost + to_go, cell});
    }
}

static void expand(search *self, const wt_terrain *terrain, uint32_t index, wits_cell start) {
    static const wits_cell sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    uint32_t width = (uint32_t)terrain->width;
    for (uint32_t i = 0; i < WT_COUNT(sides); i++) {
        wits_cell next = {(int32_t)(index % width) + sides[i].x,
                          (int32_t)(index / width) + sides[i].y};
        if (wits_grid_is_open(terrain->grid, next)) {
            wt_vector gap = {(float)(next.x - start.x), (float)(next.y - start.y)};
            reach(self, (uint32_t)wt_terrain_index(terrain, next), index,
                  self->spots[index].cost + 1, wt_length(gap));
        }
    }
}

// Its memory is taken only once a troop needs it, as a map may be very large.
static search *open_search(wt_ctf *game) {
    wt_world *world = game->world;
    if (!game->search) {
        size_t cells = (size_t)world->terrain.width * (size_t)world->terrain.height;
        search made = {.spots = WT_NEW(world->region, spot, cells),
                       .heap = WT_NEW(world->region, candidate, cells)};
        game->search =
            made.spots && made.heap ? wt_region_copy(world->region, &made, 1, sizeof made) : NULL;
        world->out_of_memory |= !game->search;
    }
    return game->search;
}

bool wt_ctf_find_detour(wt_ctf *game, wt_troop *troop) {
    const wt_terrain *terrain = &game->world->terrain;
    search *self = wt_troop_can_reach(troop, troop->destination) ? open_search(game) : NULL;
    if (!self) {
        return false;
    }
    wits_cell start = wt_ctf_cell(troop->place);
    uint32_t at = (uint32_t)wt_terrain_index(terrain, start);
    self->number++;
    self->count = 0;
    reach(self, (uint32_t)wt_terrain_index(terrain, wt_ctf_cell(troop->destination)), WITS_NONE, 0,
          0);
    // The two cells are joined, so the heap cannot run dry.
    for (uint32_t best; (best = take_best(self)) != at;) {
        expand(self, terrain, best, start);
    }
    wt_detour *detour = troop->detour;
    detour->next = detour->count = 0;
    for (; at != WITS_NONE && detour->count < WT_CTF_LONGEST_DETOUR; at = self->spots[at].onward) {
        detour->cells[detour->count++] = at;
    }
    return true;
}

wits_point wt_troop_waypoint(const wt_troop *troop, uint32_t index) {
    int32_t cell = (int32_t)troop->detour->cells[index];
    int32_t width = troop->game->world->terrain.width;
    return wt_ctf_centre((wits_cell){cell % width, cell / width});
}
