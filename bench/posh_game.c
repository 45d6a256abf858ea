#include "posh_game.h"

#include "base/random.h"

static wits_value health(const wits_call *call) {
    return wits_number(bot_sees(call->user)->health);
}

static wits_value ammo(const wits_call *call) {
    return wits_number(bot_sees(call->user)->ammo);
}

static wits_value distance(const wits_call *call) {
    return wits_number(bot_sees(call->user)->distance);
}

static wits_value see_enemy(const wits_call *call) {
    return wits_boolean(bot_sees(call->user)->see_enemy);
}

static wits_value shooting(const wits_call *call) {
    return wits_boolean(bot_sees(call->user)->shooting);
}

static wits_value see_item(const wits_call *call) {
    return wits_boolean(bot_sees(call->user)->see_item);
}

static wits_value good_weapon(const wits_call *call) {
    return wits_boolean(bot_sees(call->user)->good_weapon);
}

typedef struct named_deed {
    const char *name;
    deed what;
} named_deed;

static wits_result act(const wits_call *call) {
    bot_does(call->user, ((const named_deed *)call->context)->what);
    return WITS_RUNNING;
}

static wits_status define_words(wits_vocabulary *vocabulary) {
    static const struct {
        const char *name;
        wits_query_fn *query;
    } senses[] = {{"health", health},          {"ammo", ammo},         {"distance", distance},
                  {"see-enemy", see_enemy},    {"shooting", shooting}, {"see-item", see_item},
                  {"good-weapon", good_weapon}};
    static named_deed deeds[DEED_COUNT] = {{"get-health", GET_HEALTH},
                                           {"get-ammo", GET_AMMO},
                                           {"strafe", STRAFE},
                                           {"chase", CHASE},
                                           {"stop-shooting", STOP_SHOOTING},
                                           {"get-weapon", GET_WEAPON},
                                           {"get-item", GET_ITEM},
                                           {"wander", WANDER}};
    wits_status status = WITS_OK;
    for (size_t i = 0; status == WITS_OK && i < sizeof senses / sizeof *senses; i++) {
        status = wits_add_sense(vocabulary, senses[i].name, "", senses[i].query);
    }
    for (size_t i = 0; status == WITS_OK && i < DEED_COUNT; i++) {
        wits_action_def def = wits_action_defaults();
        def.name = deeds[i].name;
        def.run = act;
        def.context = &deeds[i];
        status = wits_define_action(vocabulary, &def);
    }
    return status;
}

wits_status load_deathmatch_plan(wits_runtime *runtime, const char *path, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    wits_status status = wits_vocabulary_create(runtime, &def.vocabulary);
    status = status == WITS_OK ? define_words(def.vocabulary) : status;
    status = status == WITS_OK ? wits_brain_load(runtime, &def, brain) : status;
    wits_vocabulary_release(def.vocabulary);
    return status;
}

void invent_situations(situation *situations) {
    wt_random random = wt_random_make(1, 0);
    for (uint32_t i = 0; i < SITUATION_COUNT; i++) {
        situation *next = &situations[i];
        next->health = 15 + wt_random_below(&random, 100);
        next->ammo = 5 * wt_random_below(&random, 6);
        next->distance = wt_random_below(&random, 1000);
        next->see_enemy = wt_random_below(&random, 10) < 4;
        next->shooting = wt_random_below(&random, 10) < 2;
        next->see_item = wt_random_below(&random, 10) < 6;
        next->good_weapon = wt_random_below(&random, 10) < 7;
    }
}
