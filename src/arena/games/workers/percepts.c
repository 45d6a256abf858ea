// What a worker knows, as facts: its own lot, and the economy that is the same for everyone.
#include "arena/common_facts.h"
#include "arena/games/workers/state.h"

enum tag {
    AT = 1 << 0,
    NEAR = 1 << 1,
    OPEN = 1 << 2,
    BUILT = 1 << 3,
    HELD = 1 << 4,
    DELIVERED = 1 << 5,
    ORDER = 1 << 6,
    STANDING = 1 << 7,
    JOB = 1 << 8,
    WANTED = 1 << 9,
    PROFILE = 1 << 10
};

enum {
    CHANGING_PERCEPTS = 11
};

static bool describe_duty(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)call;
    args[0] = wits_atom(object->data);
    return true;
}

// Those after the changing ones are here to be listed, and wt_workers_share asserts them.
const wits_percept wt_workers_percepts[WT_WORKERS_PERCEPT_COUNT] = {
    {"at", {"Place"}, "It stands there. On the road it is at no place", .tags = AT},
    {"near", {"Place"}, "This place is the nearest on foot", .tags = NEAR},
    {"open", {"Place"}, "This place is not closed", .tags = OPEN},
    {"built", {"Structure"}, "Its team has built this", .tags = BUILT},
    {"holding", {"Item"}, "It holds this", .tags = HELD},
    {"delivered", {"Item"}, "It handed this in during the last step", .tags = DELIVERED},
    {"order",
     {"Verb", "What"},
     "Its direct order: fetch, build or go",
     ORDER,
     .describe = describe_duty},
    {"standing",
     {"Verb", "Item"},
     "Its standing goal: hold or supply",
     STANDING,
     .describe = describe_duty},
    {"job",
     {"Verb", "What"},
     "A line of the list that is no team-mate's job: fetch or build",
     JOB,
     .describe = describe_duty},
    {"wanted",
     {"Verb", "What"},
     "Its team's list still asks for this",
     WANTED,
     .describe = describe_duty},
    {"profile", {"Name"}, "The cost profile that it was told to use", .tags = PROFILE},
    {"place", {"Place"}, .description = "There is such a place"},
    {"item", {"Item"}, .description = "There is such an item"},
    {"animal", {"Animal"}, .description = "There is such an animal"},
    {"shop", {"Place"}, .description = "Things are bought there"},
    {"laboratory", {"Place"}, .description = "Things are produced there"},
    {"natural_place", {"Place"}, .description = "What it provides is harvested, with a tool"},
    {"building", {"Place"}, .description = "What it provides is handed over"},
    {"provides", {"Place", "Item"}, .description = "The item can be had there for nothing"},
    {"sells", {"Place", "Item"}, .description = "The item can be bought there"},
    {"lives_in", {"Animal", "Place"}, .description = "The animal can be hunted there"},
    {"is_converted_to",
     {"Ingredient", "Product"},
     .description = "A laboratory makes one of the other"},
    {"money", {"Item"}, .description = "It pays for one purchase"},
    {"tool", {"Item"}, .description = "It harvests"},
    {"weapon", {"Item"}, .description = "It hunts"},
    {"needs", {"Structure", "Item"}, .description = "The structure is built of the item"},
    {"walking_time",
     {"From", "To", "Seconds"},
     .description = "How long the walk takes, to the nearest second"},
    {"work_time",
     {"Place", "Seconds"},
     .description = "How long any work there takes, but for hunting"},
    {"hunting_time", {"Animal", "Weapon", "Seconds"}, .description = "How long the hunt takes"},
};

static uint64_t tags_of(const wt_worker *worker, uint32_t noun) {
    uint64_t tags = 0;
    tags |= worker->at == noun ? AT : 0;
    tags |= worker->near == noun ? NEAR : 0;
    tags |= wt_noun_is(noun, WT_PLACES) && !(worker->game->closed & wt_bit(noun)) ? OPEN : 0;
    tags |= wt_worker_crew(worker)->built & wt_bit(noun) ? BUILT : 0;
    tags |= wt_worker_holds(worker, noun) ? HELD : 0;
    tags |= worker->delivered == noun ? DELIVERED : 0;
    return tags;
}

static wits_object *list_duty(wits_object *next, wt_duty duty, uint64_t tag) {
    if (duty.verb != WT_NO_DUTY) {
        *next++ = (wits_object){wits_atom(wt_duty_verbs[duty.verb]), tag, wt_noun_names[duty.noun]};
    }
    return next;
}

wits_status wt_workers_perceive(void *state, uint32_t body, wits_agent mind) {
    const wt_workers *game = state;
    const wt_worker *worker = &game->workers[body];
    wits_object objects[2 * WT_NOUN_COUNT + 4];
    wits_object *next = objects;
    for (uint32_t noun = 0; noun < WT_NOUN_COUNT; noun++) {
        *next++ = (wits_object){wits_atom(wt_noun_names[noun]), tags_of(worker, noun), NULL};
    }
    next = list_duty(next, worker->order, ORDER);
    next = list_duty(next, worker->standing, STANDING);
    next = list_duty(next, wt_orders_job(worker), JOB);
    uint64_t listed = 0;
    for (uint32_t line = 0; line < game->list_length; line++) {
        uint32_t noun = game->list[line];
        if (!(wt_worker_crew(worker)->filled & wt_bit(line)) && !(listed & wt_bit(noun))) {
            listed |= wt_bit(noun);
            next = list_duty(next, wt_orders_duty(noun), WANTED);
        }
    }
    if (worker->profile != WITS_NONE) {
        *next++ = (wits_object){wits_atom(wt_profile_names[worker->profile]), PROFILE, NULL};
    }
    return wits_agent_perceive(mind, wt_workers_percepts, CHANGING_PERCEPTS, objects,
                               (uint32_t)(next - objects));
}

uint32_t wt_workers_walking_seconds(const wt_workers *game, wt_vector from, uint32_t place) {
    float cells = 0;
    wt_landmarks_nearest(&game->places, from, wt_bit(place), &cells);
    return (uint32_t)floorf(cells / WT_WALKING_SPEED + 0.5F);
}

static wits_value atom(uint32_t noun) {
    return wits_atom(wt_noun_names[noun]);
}

static void state_kind(wt_common_facts *facts, const char *name, wt_noun_range range) {
    for (uint32_t noun = range.first; noun < range.end; noun++) {
        wt_common_fact(facts, name, (wits_value[]){atom(noun)}, 1);
    }
}

static wt_noun_range only(uint32_t noun) {
    return (wt_noun_range){noun, noun + 1};
}

static void state_links(wt_common_facts *facts, const char *name, uint32_t noun, uint64_t others) {
    while (others) {
        wt_common_fact(facts, name, (wits_value[]){atom(noun), atom(wt_pop_bit(&others))}, 2);
    }
}

static void state_place(wt_common_facts *facts, const wt_workers *game, uint32_t noun) {
    const wt_workplace *place = &wt_workplaces[noun];
    if (wt_noun_is(noun, WT_BUILDINGS)) {
        state_kind(facts, place->natural ? "natural_place" : "building", only(noun));
    }
    state_links(facts, "provides", noun, place->provides);
    state_links(facts, "sells", noun, place->sells);
    state_links(facts, "needs", noun, wt_noun_is(noun, WT_STRUCTURES) ? wt_bit(place->needs) : 0);
    for (uint64_t animals = place->shelters; animals;) {
        state_links(facts, "lives_in", wt_pop_bit(&animals), wt_bit(noun));
    }
    wt_common_fact(facts, "work_time", (wits_value[]){atom(noun), wits_number(place->seconds)}, 2);
    for (uint32_t to = 0; to < WT_PLACE_COUNT; to++) {
        uint32_t seconds = wt_workers_walking_seconds(game, game->places.places[noun], to);
        wits_value args[] = {atom(noun), atom(to), wits_number(seconds)};
        wt_common_fact(facts, "walking_time", args, 3);
    }
}

wits_status wt_workers_share(const void *state, wits_crowd *crowd) {
    wt_common_facts facts = {crowd, WITS_OK};
    state_kind(&facts, "place", WT_PLACES);
    state_kind(&facts, "item", WT_WARES);
    state_kind(&facts, "animal", WT_ANIMALS);
    state_kind(&facts, "shop", only(WT_SHOP));
    state_kind(&facts, "laboratory", only(WT_LABORATORY));
    state_kind(&facts, "money", only(WT_COINS));
    state_kind(&facts, "tool", only(WT_PICK));
    state_kind(&facts, "weapon", WT_HUNTING_WEAPONS);
    for (uint32_t place = 0; place < WT_PLACE_COUNT; place++) {
        state_place(&facts, state, place);
    }
    for (uint32_t item = WT_WARES.first; item < WT_WARES.end; item++) {
        uint32_t product = wt_economy_product(item);
        state_links(&facts, "is_converted_to", item, product == WITS_NONE ? 0 : wt_bit(product));
    }
    for (uint32_t animal = WT_ANIMALS.first; animal < WT_ANIMALS.end; animal++) {
        for (uint32_t arm = WT_HUNTING_WEAPONS.first; arm < WT_HUNTING_WEAPONS.end; arm++) {
            uint32_t seconds = wt_economy_hunting_seconds(animal, arm);
            wits_value args[] = {atom(animal), atom(arm), wits_number(seconds)};
            wt_common_fact(&facts, "hunting_time", args, 3);
        }
    }
    return facts.status;
}
