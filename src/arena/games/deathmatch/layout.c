// Where things are on a map: as its marks say or, lacking those, spread over it.
#include "arena/games/deathmatch/rules.h"
#include "arena/marks.h"
#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/text.h"

enum {
    // Large maps are drawn finely, so their cells are smaller.
    LONGEST_COARSE_SIDE = 64,
    COARSE_CELL = 128,
    FINE_CELL = 64,
    // An unmarked map is played on no more than this squared, or the bots would never meet.
    WIDEST_DISTRICT = 5500,
    FEWEST_CELLS = 4,
    CELLS_PER_ITEM = 4,
    CELLS_PER_SPAWN = 8,
    USUAL_SPAWNS = 16
};

// Most needed first, as a small map takes only the start of it. The first lies at the heart.
// clang-format off
static const uint8_t usual_items[] = {
    WT_LARGE_ARMOUR, WT_SHOCK, WT_FLAK, WT_MINIGUN, WT_ROCKET, WT_HEALTH_PACK, WT_LINKGUN,
    WT_HEALTH_PACK, WT_LIGHTNING, WT_SMALL_ARMOUR, WT_BIO, WT_DOUBLE_DAMAGE, WT_HEALTH_KEG,
    WT_HEALTH_PACK, WT_HEALTH_PACK, WT_SHOCK, WT_MINIGUN, WT_LINKGUN, WT_FLAK, WT_SMALL_ARMOUR,
    WT_FIRST_BOX + WT_SHOCK, WT_FIRST_BOX + WT_FLAK, WT_FIRST_BOX + WT_MINIGUN,
    WT_FIRST_BOX + WT_ROCKET, WT_FIRST_BOX + WT_LINKGUN, WT_FIRST_BOX + WT_LIGHTNING,
    WT_FIRST_BOX + WT_RIFLE, WT_FIRST_BOX + WT_BIO, WT_HEALTH_PACK, WT_HEALTH_PACK,
    WT_HEALTH_VIAL, WT_HEALTH_VIAL, WT_PILL, WT_PILL, WT_PILL, WT_PILL,
};
// clang-format on

typedef struct layout {
    wt_deathmatch *game;
    const wt_terrain *terrain;
    wits_cell items[WT_SET_SIZE];
    uint32_t item_count;
    wits_cell spawns[WT_SET_SIZE];
    uint32_t spawn_count;
    bool marked;
    wits_cell first_mark;
    bool refused;
} layout;

static void refuse(layout *self, wits_span span, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);

static void refuse(layout *self, wits_span span, const char *code, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wits_map_report(self->terrain->map, WITS_ERROR, span, code, message);
    self->refused = true;
}

static bool has_room(layout *self, const wits_mark *mark, uint32_t count) {
    if (!wt_mark_is_reachable(self->terrain, mark, self->marked ? &self->first_mark : NULL)) {
        self->refused = true;
        return false;
    }
    if (count == WT_SET_SIZE) {
        refuse(self, mark->kind_span, "too-many-marks", "a map has room for %d marks of this kind",
               WT_SET_SIZE);
        return false;
    }
    if (!self->marked) {
        self->marked = true;
        self->first_mark = mark->cell;
    }
    return true;
}

// People join an item's two words in many ways; the last two bytes make a no-break space.
static bool spells(const char *typed, const char *name) {
    for (;; typed++, name++) {
        if (*name == ' ') {
            name++;
            typed += strspn(typed, " \t-_\xC2\xA0");
        }
        if (wt_lower(*typed) != *name || !*name) {
            return !*typed && !*name;
        }
    }
}

static void read_item(layout *self, const wits_mark *mark) {
    size_t length = strlen(mark->argument);
    wt_speller speller = wt_speller_make(mark->argument, length);
    for (wt_item_id item = 0; item < WT_ITEM_COUNT; item++) {
        const char *name = wt_items[item].name;
        if (name && spells(mark->argument, name)) {
            if (has_room(self, mark, self->item_count)) {
                self->game->item_at[self->item_count] = item;
                self->items[self->item_count++] = mark->cell;
            }
            return;
        }
        if (name) {
            wt_speller_offer(&speller, name);
        }
    }
    if (length == 0) {
        refuse(self, mark->kind_span, "unknown-item",
               "say which item lies here, as in 'mark item 3 4 health pack'");
    } else {
        refuse(self, mark->argument_span, "unknown-item", "there is no item called '%.80s'%s",
               mark->argument, wt_speller_hint(&speller));
    }
}

static void read_marks(layout *self) {
    // A JGOMAS map's marks are its flag and two bases, which are no use here.
    if (wits_map_format_of(self->terrain->map) != WITS_MAP_MOVING_AI) {
        return;
    }
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(self->terrain->map, &count);
    for (uint32_t i = 0; i < count; i++) {
        const wits_mark *mark = &marks[i];
        if (wt_text_is_any_case(mark->kind, strlen(mark->kind), "item")) {
            read_item(self, mark);
        } else if (!wt_text_is_any_case(mark->kind, strlen(mark->kind), "spawn")) {
            wits_map_report(self->terrain->map, WITS_WARNING, mark->kind_span, "unused-mark",
                            "deathmatch ignores this mark; it knows 'spawn' and 'item'");
        } else if (has_room(self, mark, self->spawn_count)) {
            self->spawns[self->spawn_count++] = mark->cell;
        }
    }
}

static wits_status choose_district(const layout *self, wt_region *scratch, wt_district *district) {
    uint32_t side = WIDEST_DISTRICT / (uint32_t)self->terrain->cell_size;
    return wt_district_choose(
        district, self->terrain, scratch, self->marked ? &self->first_mark : NULL, FEWEST_CELLS,
        self->marked ? UINT32_MAX : side * side, self->game->world->runtime->log);
}

// Places whichever of the items and the spawn points the map did not mark.
static wits_status fill_in(layout *self, const wt_district *district) {
    const wits_allocator *allocator = self->game->world->region->allocator;
    wits_status status = WITS_OK;
    if (self->item_count == 0) {
        self->item_count = WT_MIN(district->count / CELLS_PER_ITEM, WT_COUNT(usual_items));
        for (uint32_t i = 0; i < self->item_count; i++) {
            self->game->item_at[i] = usual_items[i];
        }
        status = wt_district_spread(district, self->terrain, allocator, self->items, 0,
                                    self->item_count);
    }
    if (status == WITS_OK && self->spawn_count == 0) {
        wits_cell places[WT_SET_SIZE + USUAL_SPAWNS];
        uint32_t wanted = district->count / CELLS_PER_SPAWN;
        self->spawn_count = WT_MIN(WT_MAX(wanted, 2), USUAL_SPAWNS);
        memcpy(places, self->items, sizeof self->items);
        status = wt_district_spread(district, self->terrain, allocator, places, self->item_count,
                                    self->item_count + self->spawn_count);
        memcpy(self->spawns, places + self->item_count, self->spawn_count * sizeof *places);
    }
    return status;
}

static void index_items(wt_deathmatch *game, uint32_t count) {
    game->present = wt_first_bits(count);
    for (uint32_t spot = 0; spot < count; spot++) {
        wt_item_id item = game->item_at[spot];
        game->spots_of_item[item] |= wt_bit(spot);
        for (uint32_t category = 0; category < WT_CATEGORY_COUNT; category++) {
            if (wt_categories[category] & wt_bit(item)) {
                game->spots_of_category[category] |= wt_bit(spot);
            }
        }
    }
}

static wits_status install(const layout *self, const wt_district *district) {
    wt_deathmatch *game = self->game;
    wt_world *world = game->world;
    wits_cell waypoints[WT_WAYPOINTS];
    wits_status status = wt_district_spread(district, self->terrain, world->region->allocator,
                                            waypoints, 0, WT_WAYPOINTS);
    if (status != WITS_OK) {
        return status;
    }
    for (uint32_t i = 0; i < WT_WAYPOINTS; i++) {
        game->waypoints[i] = wt_terrain_centre(self->terrain, waypoints[i]);
    }
    game->spawn_count = self->spawn_count;
    for (uint32_t i = 0; i < self->spawn_count; i++) {
        game->spawns[i] = wt_terrain_centre(self->terrain, self->spawns[i]);
    }
    index_items(game, self->item_count);
    return wt_landmarks_build(&game->spots, world->runtime, world->region, self->terrain, district,
                              self->items, self->item_count, world->physique->sight_range);
}

wits_status wt_layout_build(wt_deathmatch *game) {
    const wt_terrain *terrain = &game->world->terrain;
    bool coarse = WT_MAX(terrain->width, terrain->height) <= LONGEST_COARSE_SIDE;
    wt_world_scale(game->world, &wt_deathmatch_physique, coarse ? COARSE_CELL : FINE_CELL);
    layout self = {.game = game, .terrain = terrain};
    read_marks(&self);
    if (self.refused) {
        return WITS_ERROR_INPUT;
    }
    wt_region scratch = wt_region_make(game->world->region->allocator);
    wt_district district;
    wits_status status = choose_district(&self, &scratch, &district);
    if (status == WITS_OK) {
        status = fill_in(&self, &district);
    }
    if (status == WITS_OK) {
        status = install(&self, &district);
    }
    wt_region_free(&scratch);
    return status;
}
