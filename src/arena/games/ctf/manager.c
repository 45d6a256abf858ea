// What JGOMAS's manager tells a troop, and the beliefs that its shell gives it.
#include <wits/mail.h>

#include "arena/games/ctf/rules.h"
#include "base/buffer.h"
#include "base/text.h"

enum {
    FACT_CELLS = 96,
    MOST_FACT_ARGS = 5,
    FIRST_WAYPOINT_PRIORITY = 1750, // For a troop with no current task.
    NO_HEALTH = -1
};

// Makes `name(args...)` the agent's only belief with that name and number of arguments.
static wits_status set_belief(wits_agent mind, const char *name, const wits_value *args,
                              uint32_t count) {
    uint64_t cells[FACT_CELLS];
    wits_scratch scratch = {cells, FACT_CELLS, 0};
    wits_value anything[MOST_FACT_ARGS];
    for (uint32_t i = 0; i < count; i++) {
        anything[i] = wits_any();
    }
    wits_agent_retract(mind, wits_term(&scratch, name, anything, count));
    return wits_agent_assert_first(mind, wits_term(&scratch, name, args, count), WITS_SOURCE_SELF);
}

wits_status wt_ctf_set_state(wits_agent mind, const char *state) {
    return set_belief(mind, "state", (wits_value[]){wits_atom(state)}, 1);
}

wits_value wt_ctf_belief(wits_agent mind, const char *name) {
    uint64_t cells[FACT_CELLS];
    wits_scratch scratch = {cells, FACT_CELLS, 0};
    wits_cursor cursor = {0};
    return wits_agent_query(mind, wits_term(&scratch, name, (wits_value[]){wits_any()}, 1), &cursor)
               ? wits_value_at(cursor.fact, 0)
               : wits_nil();
}

// Any other failure has faulted the agent, which the match will notice.
static void check(wt_ctf *game, wits_status status) {
    game->world->out_of_memory |= status == WITS_ERROR_MEMORY;
}

static wits_agent mind_of(const wt_troop *troop) {
    return troop->game->world->minds[troop->body->index];
}

void wt_ctf_enrol(wt_ctf *game) {
    static const char *const services[] = {
        [WT_MEDIC] = "medic", [WT_FIELD_OPS] = "fieldops", [WT_SOLDIER] = "backup"};
    for (uint64_t left = game->world->alive; left;) {
        const wt_troop *troop = &game->troops[wt_pop_bit(&left)];
        char storage[32];
        wt_buffer service = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&service, "%s_%s", services[troop->body->rank],
                         wt_ctf_side_beliefs[troop->side]);
        check(game, wits_agent_offer(mind_of(troop), wt_ctf_side_beliefs[troop->side]));
        check(game, wits_agent_offer(mind_of(troop), wt_buffer_text(&service)));
    }
}

static void tell(wt_ctf *game, const wt_troop *troop, const char *name, const wits_value *args,
                 uint32_t count) {
    wits_message message = {wits_term(&game->scratch, name, args, count), wits_atom(WT_CTF_MANAGER),
                            wits_atom("tell")};
    check(game, wits_agent_deliver(mind_of(troop), &message));
    game->scratch.used = 0;
}

static void tell_number(wt_ctf *game, const wt_troop *troop, const char *name, double number) {
    tell(game, troop, name, (wits_value[]){wits_number(number)}, 1);
}

static void tell_objective(wt_ctf *game, const wt_troop *troop, wits_point place) {
    tell(game, troop, "objective_position",
         (wits_value[]){wits_number(place.x), wits_number(0), wits_number(place.y)}, 3);
}

// A folder may be written with a slash after it, or as its NAME.txt.
wits_value wt_ctf_map_name(const wt_ctf *game) {
    const char *path = game->world->map_name;
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    size_t length = WT_MIN(strcspn(path + start, "./"), WT_LONGEST_NOTE);
    return wits_text(WITS_STRING, path + start, wt_utf8_whole_length(path + start, length));
}

static void admit(wt_ctf *game, const wt_troop *troop) {
    tell(game, troop, "initial_setup",
         (wits_value[]){wits_number(troop->body->index + 1), wt_ctf_map_name(game)}, 2);
    tell_objective(game, troop, game->flag.home);
}

typedef struct sighting {
    uint32_t team;
    uint32_t type;
    int32_t health;
    wits_point place;
} sighting;

static wits_value describe(wt_ctf *game, const wt_troop *troop, uint32_t index, sighting seen) {
    wits_point gap = {seen.place.x - troop->place.x, seen.place.y - troop->place.y};
    wt_vector facing = troop->heading;
    double angle =
        wt_atan2(fabs(gap.x * facing.y - gap.y * facing.x), gap.x * facing.x + gap.y * facing.y);
    wits_value place[] = {wits_number(seen.place.x), wits_number(0), wits_number(seen.place.y)};
    wits_value fields[] = {wits_number(index),
                           wits_number(seen.team),
                           wits_number(seen.type),
                           wits_number(angle),
                           wits_number(sqrt(gap.x * gap.x + gap.y * gap.y)),
                           wits_number(seen.health),
                           wits_term(&game->scratch, "pos", place, WT_COUNT(place))};
    return wits_list(&game->scratch, fields, WT_COUNT(fields));
}

static void answer_look(wt_ctf *game, wt_troop *troop) {
    wits_value objects[WT_CTF_MOST_SEEN];
    uint32_t count = 0;
    for (uint64_t seen = wt_troop_look(troop); seen; count++) {
        const wt_troop *other = &game->troops[wt_pop_bit(&seen)];
        objects[count] = describe(game, troop, count,
                                  (sighting){wt_ctf_team_code(other->side),
                                             wt_ctf_class_codes[other->body->rank], other->health,
                                             other->place});
    }
    if (game->flag.state != WT_FLAG_HELD && wt_troop_sees(troop, game->flag.place)) {
        objects[count] =
            describe(game, troop, count,
                     (sighting){WT_NO_TEAM_CODE, WT_FLAG_CODE, NO_HEALTH, game->flag.place});
        count++;
    }
    for (uint32_t i = 0; i < game->pack_count && count < WT_CTF_MOST_SEEN; i++) {
        const wt_pack *pack = &game->packs[i];
        if (wt_troop_sees(troop, pack->place)) {
            objects[count] =
                describe(game, troop, count,
                         (sighting){wt_ctf_team_code(pack->side), WT_MEDIC_PACK_CODE + pack->kind,
                                    NO_HEALTH, pack->place});
            count++;
        }
    }
    tell(game, troop, "look_response", (wits_value[]){wits_list(&game->scratch, objects, count)},
         1);
}

// After the last waypoint comes one that is all zeros.
static void give_waypoint(wt_ctf *game, wt_troop *troop, double priority) {
    wt_detour *detour = troop->detour;
    wits_point place = {0, 0};
    if (detour->next < detour->count) {
        place = wt_troop_waypoint(troop, detour->next++);
    } else {
        priority = 0;
    }
    wits_value args[] = {wits_number(place.x), wits_number(0), wits_number(place.y),
                         wits_string(troop->body->tally.name), wits_number(priority)};
    check(game, set_belief(mind_of(troop), "path", args, WT_COUNT(args)));
}

static void guide(wt_ctf *game, wt_troop *troop, const wt_errands *errands) {
    if (!errands->waypoint && !wt_ctf_find_detour(game, troop)) {
        return;
    }
    wits_value priority = wits_value_at(wt_ctf_belief(mind_of(troop), "current_task"), 0);
    give_waypoint(game, troop,
                  priority.kind == WITS_NUMBER ? priority.as.number + !errands->waypoint
                                               : FIRST_WAYPOINT_PRIORITY);
    if (!errands->waypoint) {
        check(game, wt_ctf_set_state(mind_of(troop), "standing"));
    }
}

static void give_news(wt_ctf *game, const wt_troop *troop, const wt_errands *errands) {
    if (errands->damage) {
        tell_number(game, troop, "shooting_to_me", errands->damage);
    }
    if (errands->took[WT_MEDIC]) {
        tell_number(game, troop, "medic_pack_taken", WT_CTF_PACK_WORTH);
    }
    if (errands->took[WT_FIELD_OPS]) {
        tell_number(game, troop, "ammo_pack_taken", WT_CTF_PACK_WORTH);
    }
    if (errands->objective) {
        tell(game, troop, "objectivePackTaken", (wits_value[]){wits_atom("on")}, 1);
        tell_objective(game, troop, game->camps[WT_ALLIED].centre);
    }
}

void wt_ctf_manage(wt_ctf *game, wt_troop *troop) {
    wt_errands errands = troop->errands;
    troop->errands = (wt_errands){0};
    if (errands.join) {
        troop->has_joined = true;
        admit(game, troop);
    }
    if (errands.detour || errands.waypoint) {
        guide(game, troop, &errands);
    }
    if (troop->has_joined) {
        give_news(game, troop, &errands);
    }
    if (errands.look) {
        answer_look(game, troop);
    }
}
