// A worker's senses and actions.
#include "arena/games/workers/state.h"

static const wt_worker *worker_of(const wits_call *call) {
    return call->user;
}

// The noun that an argument chose among those from `first`.
static uint32_t noun_at(const wits_call *call, uint32_t index, uint32_t first) {
    return first + call->args[index].choice;
}

static wits_value at(const wits_call *call) {
    return wits_boolean(worker_of(call)->at == noun_at(call, 0, WT_DEPOT));
}

static wits_value is_open(const wits_call *call) {
    return wits_boolean(!(worker_of(call)->game->closed & wt_bit(noun_at(call, 0, WT_DEPOT))));
}

static wits_value time_to(const wits_call *call) {
    const wt_worker *worker = worker_of(call);
    return wits_number(wt_workers_walking_seconds(worker->game, worker->self.body->place,
                                                  noun_at(call, 0, WT_DEPOT)));
}

static wits_value holding(const wits_call *call) {
    return wits_boolean(wt_worker_holds(worker_of(call), noun_at(call, 0, WT_PICK)));
}

static wits_value is_built(const wits_call *call) {
    return wits_boolean(wt_worker_crew(worker_of(call))->built &
                        wt_bit(noun_at(call, 0, WT_COTTAGE)));
}

static wits_value wanted(const wits_call *call) {
    return wits_number(wt_orders_wanted(worker_of(call), noun_at(call, 0, WT_COTTAGE)));
}

static wits_value has_job(const wits_call *call) {
    wt_duty job = wt_orders_job(worker_of(call));
    return wits_boolean(job.verb != WT_NO_DUTY && job.noun == noun_at(call, 0, WT_COTTAGE));
}

static bool is_asked(const wits_call *call, wt_duty duty) {
    return duty.verb == call->args[0].choice && duty.noun == noun_at(call, 1, WT_DEPOT);
}

static wits_value was_told(const wits_call *call) {
    const wt_worker *worker = worker_of(call);
    return wits_boolean(is_asked(call, worker->order) || is_asked(call, worker->standing));
}

static wits_value has_profile(const wits_call *call) {
    return wits_boolean(worker_of(call)->profile == call->args[0].choice);
}

static wits_result ask(const wits_call *call, uint32_t deed, uint32_t first) {
    return wt_labour_ask(call, (wt_chore){deed, noun_at(call, 0, first), 0});
}

static wits_result walk(const wits_call *call) {
    return ask(call, WT_WALK, WT_DEPOT);
}

static wits_result buy(const wits_call *call) {
    return ask(call, WT_BUY, WT_PICK);
}

static wits_result harvest(const wits_call *call) {
    return ask(call, WT_HARVEST, WT_PICK);
}

static wits_result get(const wits_call *call) {
    return ask(call, WT_GET, WT_PICK);
}

static wits_result produce(const wits_call *call) {
    return ask(call, WT_PRODUCE, WT_PICK);
}

static wits_result hunt(const wits_call *call) {
    return wt_labour_ask(call,
                         (wt_chore){WT_HUNT, noun_at(call, 0, WT_DEER), noun_at(call, 1, WT_BOW)});
}

static wits_result deliver(const wits_call *call) {
    return ask(call, WT_DELIVER, WT_PICK);
}

static wits_result build(const wits_call *call) {
    return ask(call, WT_BUILD, WT_COTTAGE);
}

static const char *const places[] = {WT_PLACE_NAMES, NULL};
static const char *const structures[] = {WT_STRUCTURE_NAMES, NULL};
static const char *const items[] = {WT_WARE_NAMES, NULL};
static const char *const weapons[] = {WT_HUNTING_WEAPON_NAMES, NULL};
static const char *const animals[] = {WT_ANIMAL_NAMES, NULL};
static const char *const lines[] = {WT_STRUCTURE_NAMES, WT_WARE_NAMES, NULL};
static const char *const objects[] = {WT_PLACE_NAMES, WT_WARE_NAMES, NULL};

static const wits_parameter takes_place[] = {WT_ONE_OF("place", "Which place", places)};
static const wits_parameter takes_item[] = {WT_ONE_OF("item", "Which item", items)};
static const wits_parameter takes_structure[] = {
    WT_ONE_OF("structure", "Which structure", structures)};
static const wits_parameter takes_line[] = {WT_ONE_OF("what", "A structure or an item", lines)};
static const wits_parameter takes_profile[] = {
    WT_ONE_OF("profile", "Which profile", wt_profile_names)};
static const wits_parameter takes_duty[] = {WT_ONE_OF("verb", "What to do", wt_duty_verbs),
                                            WT_ONE_OF("what", "A place or an item", objects)};
static const wits_parameter takes_prey[] = {WT_ONE_OF("animal", "Which animal", animals),
                                            WT_ONE_OF("weapon", "Which weapon", weapons)};

const wt_word wt_workers_words[] = {
    {"At", "Whether it stands at this place", WT_SENSE(at, BOOLEAN), WT_TAKES(takes_place)},
    {"IsOpen", "Whether this place is not closed", WT_SENSE(is_open, BOOLEAN),
     WT_TAKES(takes_place)},
    {"TimeTo", "The walk to this place, to the nearest second", WT_SENSE(time_to, NUMBER),
     WT_TAKES(takes_place)},
    {"Holding", "Whether it holds this item", WT_SENSE(holding, BOOLEAN), WT_TAKES(takes_item)},
    {"IsBuilt", "Whether its team has built this", WT_SENSE(is_built, BOOLEAN),
     WT_TAKES(takes_structure)},
    {"Wanted", "How many of these its team's list still asks for", WT_SENSE(wanted, NUMBER),
     WT_TAKES(takes_line)},
    {"HasJob", "Whether this is its line of the list", WT_SENSE(has_job, BOOLEAN),
     WT_TAKES(takes_line)},
    {"WasTold", "Whether this is its direct order or its standing goal",
     WT_SENSE(was_told, BOOLEAN), WT_TAKES(takes_duty)},
    {"HasProfile", "Whether it was told to use this cost profile", WT_SENSE(has_profile, BOOLEAN),
     WT_TAKES(takes_profile)},
    {"Walk", "Walks to a place", WT_CHORE(walk), WT_TAKES(takes_place)},
    {"Buy", "At the shop, spends its coins on an item", WT_CHORE(buy), WT_TAKES(takes_item)},
    {"Harvest", "In the forest or the gold mine, gathers an item with its pick", WT_CHORE(harvest),
     WT_TAKES(takes_item)},
    {"Get", "At the armory, the farm or the magic tower, takes an item", WT_CHORE(get),
     WT_TAKES(takes_item)},
    {"Produce", "In the laboratory, converts this ingredient", WT_CHORE(produce),
     WT_TAKES(takes_item)},
    {"Hunt", "In the forest, hunts for raw meat with a weapon that it holds", WT_CHORE(hunt),
     WT_TAKES(takes_prey)},
    {"Deliver", "At the depot, hands in an item", WT_CHORE(deliver), WT_TAKES(takes_item)},
    {"Build", "At a structure's site, builds it of what it needs", WT_CHORE(build),
     WT_TAKES(takes_structure)},
    {0},
};
