// What a person can do to a game of workers: switch buildings, give orders and set the scene.
#include "arena/games/workers/state.h"

enum verb {
    CLOSE,
    OPEN,
    ORDERS,
    ORDER,
    GOAL,
    PROFILE,
    GIVE,
    TAKE
};

static const char *const verbs[] = {"close", "open",    "orders", "order",
                                    "goal",  "profile", "give",   "take"};

static bool add_word(wt_directive *directive, uint32_t first, uint32_t choice) {
    directive->words[directive->word_count++] = (uint8_t)(first + choice);
    return choice != WITS_NONE;
}

static bool read_noun(wt_input_reader *reader, wt_directive *directive, const char *what,
                      wt_noun_range range) {
    return add_word(
        directive, range.first,
        wt_input_choice(reader, what, wt_noun_names + range.first, range.end - range.first));
}

static bool read_list(wt_input_reader *reader, wt_directive *directive) {
    if (reader->step > 0) {
        wt_error(reader->reporter, reader->word, "input-too-late",
                 "the list of orders can be set only at the start");
        return false;
    }
    if (wt_input_accept(reader, "none")) {
        return true;
    }
    uint64_t listed = 0;
    do {
        if (directive->word_count == WT_MOST_INPUT_WORDS) {
            wt_error(reader->reporter, wt_input_word(reader), "too-many-orders",
                     "the list has room for %d orders", WT_MOST_INPUT_WORDS);
            return false;
        }
        if (!read_noun(reader, directive, "an item or a structure",
                       (wt_noun_range){WT_STRUCTURES.first, WT_WARES.end})) {
            return false;
        }
        uint32_t noun = directive->words[directive->word_count - 1];
        if (wt_noun_is(noun, WT_STRUCTURES) && (listed & wt_bit(noun))) {
            wt_error(reader->reporter, reader->word, "built-twice",
                     "a team can build the %s only once", wt_noun_names[noun]);
            return false;
        }
        listed |= wt_bit(noun);
    } while (wt_input_has_more(reader));
    return true;
}

// Its verb is from `first` up to, but not including, `end`.
static bool read_duty(wt_input_reader *reader, wt_directive *directive, const char *what,
                      uint32_t first, uint32_t end) {
    if (wt_input_accept(reader, "none")) {
        return add_word(directive, 0, WT_NO_DUTY);
    }
    if (!add_word(directive, first,
                  wt_input_choice(reader, what, wt_duty_verbs + first, end - first))) {
        return false;
    }
    switch (directive->words[0]) {
    case WT_DUTY_BUILD:
        return read_noun(reader, directive, "a structure", WT_STRUCTURES);
    case WT_DUTY_GO:
        return read_noun(reader, directive, "a place", WT_PLACES);
    default:
        return read_noun(reader, directive, "an item", WT_WARES);
    }
}

bool wt_workers_read_input(wt_input_reader *reader, wt_directive *directive) {
    directive->verb = wt_input_choice(reader, "an input of workers", verbs, WT_COUNT(verbs));
    if (directive->verb == WITS_NONE ||
        (directive->verb >= ORDER && !wt_input_bodies(reader, &directive->bodies))) {
        return false;
    }
    switch (directive->verb) {
    case CLOSE:
    case OPEN:
        return read_noun(reader, directive, "a building", WT_BUILDINGS);
    case ORDERS:
        return read_list(reader, directive);
    case ORDER:
        return read_duty(reader, directive, "an order", WT_DUTY_FETCH, WT_DUTY_HOLD);
    case GOAL:
        return read_duty(reader, directive, "a standing goal", WT_DUTY_HOLD, WT_NO_DUTY);
    case PROFILE:
        return add_word(directive, 0,
                        wt_input_choice(reader, "a profile", wt_profile_names, WT_PROFILE_COUNT));
    default:
        return read_noun(reader, directive, "an item", WT_WARES);
    }
}

static void assign(const wt_worker *worker, wt_duty *duty, const char *kind,
                   const wt_directive *directive) {
    wt_world *world = worker->game->world;
    uint32_t body = worker->self.body->index;
    *duty = (wt_duty){(wt_duty_verb)directive->words[0], directive->words[1]};
    if (duty->verb == WT_NO_DUTY) {
        wt_world_tell(world, body, "has no %s now", kind);
    } else {
        wt_world_tell(world, body, "has the %s: %s %s", kind, wt_duty_verbs[duty->verb],
                      wt_noun_names[duty->noun]);
    }
}

static void instruct(wt_worker *worker, const wt_directive *directive) {
    wt_world *world = worker->game->world;
    uint32_t body = worker->self.body->index;
    uint32_t word = directive->words[0];
    switch (directive->verb) {
    case ORDER:
        assign(worker, &worker->order, "order", directive);
        // What it delivered before the order came does not count.
        worker->delivered = WITS_NONE;
        break;
    case GOAL:
        assign(worker, &worker->standing, "standing goal", directive);
        break;
    case PROFILE:
        worker->profile = word;
        wt_world_tell(world, body, "has the profile: %s", wt_profile_names[word]);
        break;
    case GIVE:
        wt_worker_set_load(worker, worker->holding | 1U << word);
        wt_world_tell(world, body, "was given %s", wt_noun_names[word]);
        break;
    default:
        wt_worker_set_load(worker, worker->holding & ~(1U << word));
        wt_world_tell(world, body, "has no %s now", wt_noun_names[word]);
    }
}

void wt_workers_obey(void *state, const wt_directive *directive) {
    wt_workers *game = state;
    if (directive->verb == CLOSE || directive->verb == OPEN) {
        bool closing = directive->verb == CLOSE;
        uint32_t building = directive->words[0];
        game->closed = closing ? game->closed | 1U << building : game->closed & ~(1U << building);
        wt_world_tell(game->world, WITS_NONE, "the %s is %s", wt_noun_names[building],
                      closing ? "closed" : "open");
    } else if (directive->verb == ORDERS) {
        game->list_length = directive->word_count;
        for (uint32_t line = 0; line < game->list_length; line++) {
            game->list[line] = directive->words[line];
        }
    }
    for (uint64_t left = directive->bodies & game->world->alive; left;) {
        instruct(&game->workers[wt_pop_bit(&left)], directive);
    }
}
