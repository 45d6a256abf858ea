// What a hunter or the target knows, as facts. The names are those of iThink's SimpleGame, in
// which the hunter is the NPC and the target is the player.
#include "arena/common_facts.h"
#include "arena/games/stealth/state.h"

enum tag {
    MY_SQUARE = 1 << 0,
    TARGET_SQUARE = 1 << 1,
    HUNTER_SQUARE = 1 << 2,
    FACED = 1 << 3,
    HELD = 1 << 4,
    LYING = 1 << 5
};

enum {
    CHANGING_PERCEPTS = 7,
    CELLS_PER_LOCATION = 8,
    MOST_LOCATIONS = 2 + WT_MOST_ARMS + WITS_ARENA_MAX_AGENTS
};

static wits_value has_empty_hands(const wits_call *call) {
    return wits_boolean(!((const wt_prowler *)call->user)->arm);
}

static bool describe_arm(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)call;
    args[0] = *(const wits_value *)object->data;
    return true;
}

// Those after the changing ones are here to be listed, and wt_stealth_share asserts them.
const wits_percept wt_stealth_percepts[WT_STEALTH_PERCEPT_COUNT] = {
    {"npc_at", {"Location"}, "Where it is, such as cell(3,4)", .tags = MY_SQUARE},
    {"npc_facing", {"Direction"}, "Which way it faces", .tags = FACED},
    {"npc_holding", {"Weapon"}, "It holds this, such as gun1", .tags = HELD},
    {"npc_empty_hands", {0}, "It holds nothing", .sense = has_empty_hands},
    {"object_at", {"Weapon", "Location"}, "The weapon lies there", LYING, .describe = describe_arm},
    {"player_at", {"Location"}, "Where the target is", .tags = TARGET_SQUARE},
    {"hunter_at",
     {"Location"},
     "Where it saw a hunter of another team, in the last 3 seconds",
     .tags = HUNTER_SQUARE},
    {"location", {"Location"}, .description = "There is such a square"},
    {"direction", {"Direction"}, .description = "One of up, right, down and left"},
    {"weapon", {"Weapon"}, .description = "There is such a weapon"},
    {"knife", {"Weapon"}, .description = "It stabs"},
    {"gun", {"Weapon"}, .description = "It shoots"},
    {"can_turn", {"From", "To"}, .description = "The directions are a quarter turn apart"},
    {"adjacent", {"From", "To", "Direction"}, .description = "One move that way joins the squares"},
    {"in_line", {"From", "To", "Direction"}, .description = "A shot that way joins the squares"},
};

static wits_value location(wits_scratch *scratch, wits_cell cell) {
    return wits_term(scratch, "cell", (wits_value[]){wits_number(cell.x), wits_number(cell.y)}, 2);
}

wits_status wt_stealth_perceive(void *state, uint32_t body, wits_agent mind) {
    const wt_stealth *game = state;
    const wt_square *squares = game->board.squares;
    const wt_prowler *prowler = &game->prowlers[body];
    uint64_t cells[MOST_LOCATIONS * CELLS_PER_LOCATION];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value lying_at[WT_MOST_ARMS];
    wits_object objects[MOST_LOCATIONS + 1] = {
        {location(&scratch, squares[prowler->square].cell), MY_SQUARE, NULL},
        {location(&scratch, squares[game->target->square].cell), TARGET_SQUARE, NULL},
        {wits_atom(wt_bearing_names[prowler->facing]), FACED, NULL}};
    uint32_t count = 3;
    for (uint32_t i = 0; i < game->arm_count; i++) {
        const wt_arm *arm = &game->arms[i];
        if (arm->square != WITS_NONE) {
            lying_at[i] = location(&scratch, squares[arm->square].cell);
            objects[count++] = (wits_object){wits_atom(arm->name), LYING, &lying_at[i]};
        } else if (arm == prowler->arm) {
            objects[count++] = (wits_object){wits_atom(arm->name), HELD, NULL};
        }
    }
    const wt_body *self = prowler->self.body;
    for (uint64_t left = wt_prowler_rivals(prowler) & self->remembered; left;) {
        wt_vector place = self->sightings[wt_pop_bit(&left)].place;
        wits_cell cell = wt_terrain_cell(&game->world->terrain, place);
        objects[count++] = (wits_object){location(&scratch, cell), HUNTER_SQUARE, NULL};
    }
    return wits_agent_perceive(mind, wt_stealth_percepts, CHANGING_PERCEPTS, objects, count);
}

static void state_ways(wt_common_facts *facts, const wt_board *board, const wt_square *from) {
    uint64_t cells[(1 + WT_NO_BEARING * WT_GUN_RANGE) * CELLS_PER_LOCATION];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value args[3] = {location(&scratch, from->cell)};
    wt_common_fact(facts, "location", args, 1);
    for (uint32_t way = 0; way < WT_NO_BEARING; way++) {
        args[2] = wits_atom(wt_bearing_names[way]);
        const wt_square *to = from;
        for (uint32_t range = 1; range <= WT_GUN_RANGE && to->next[way] != WITS_NONE; range++) {
            to = &board->squares[to->next[way]];
            args[1] = location(&scratch, to->cell);
            wt_common_fact(facts, "in_line", args, 3);
            if (range == 1) {
                wt_common_fact(facts, "adjacent", args, 3);
            }
        }
    }
}

wits_status wt_stealth_share(const void *state, wits_crowd *crowd) {
    const wt_stealth *game = state;
    wt_common_facts facts = {crowd, WITS_OK};
    for (wt_bearing way = WT_UP; way < WT_NO_BEARING; way++) {
        wits_value args[2] = {wits_atom(wt_bearing_names[way])};
        wt_common_fact(&facts, "direction", args, 1);
        for (uint32_t quarters = 1; quarters <= 3; quarters += 2) {
            args[1] = wits_atom(wt_bearing_names[wt_bearing_after(way, quarters)]);
            wt_common_fact(&facts, "can_turn", args, 2);
        }
    }
    for (const wt_arm *arm = game->arms; arm < game->arms + game->arm_count; arm++) {
        wits_value name = wits_atom(arm->name);
        wt_common_fact(&facts, "weapon", &name, 1);
        wt_common_fact(&facts, wt_arm_kind(arm), &name, 1);
    }
    for (uint32_t i = 0; i < game->board.count; i++) {
        state_ways(&facts, &game->board, &game->board.squares[i]);
    }
    return facts.status;
}
