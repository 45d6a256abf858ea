// Drives CLIPS 6.3 through its C interface.
#include <math.h>
#include <stdlib.h>

#include <clips/clips.h>

#include "measure.h"
#include "rules_world.h"

struct clips_bot {
    void *environment;
    void *location; // These two are templates.
    void *command;
    void *names[2];
    void *facts[2];
};

static void *within_n_units(void *environment) {
    double x = EnvRtnDouble(environment, 1) - EnvRtnDouble(environment, 3);
    double y = EnvRtnDouble(environment, 2) - EnvRtnDouble(environment, 4);
    bool is_within = sqrt(x * x + y * y) <= EnvRtnDouble(environment, 5);
    return EnvAddSymbol(environment, is_within ? "yes" : "no");
}

clips_bot *clips_bot_open(const char *path) {
    clips_bot *bot = calloc(1, sizeof *bot);
    void *environment = CreateEnvironment();
    if (!bot || !environment) {
        exit(1);
    }
    bot->environment = environment;
    EnvDefineFunction(environment, "within-n-units", 'w',
                      (int (*)(void *))(void (*)(void))within_n_units, "within_n_units");
    require(EnvLoad(environment, path) == 1 ? WITS_OK : WITS_ERROR_INPUT, "loading into CLIPS");
    EnvReset(environment);
    EnvAssertString(environment, "(target foe bot)");
    bot->location = EnvFindDeftemplate(environment, "location");
    bot->command = EnvFindDeftemplate(environment, "upload-cmd");
    for (int i = 0; i < 2; i++) {
        bot->names[i] = EnvAddSymbol(environment, i ? "foe" : "bot");
        IncrementSymbolCount(bot->names[i]);
    }
    return bot;
}

static void *assert_location(const clips_bot *bot, void *name, const double *place) {
    void *environment = bot->environment;
    void *fields = EnvCreateMultifield(environment, 4);
    SetMFType(fields, 1, SYMBOL);
    SetMFValue(fields, 1, name);
    for (int i = 0; i < 3; i++) {
        SetMFType(fields, i + 2, FLOAT);
        SetMFValue(fields, i + 2, EnvAddDouble(environment, place[i]));
    }
    DATA_OBJECT value = {.type = MULTIFIELD, .value = fields, .begin = 0, .end = 3};
    void *fact = EnvCreateFact(environment, bot->location);
    EnvPutFactSlot(environment, fact, NULL, &value);
    return EnvAssert(environment, fact);
}

uint32_t clips_bot_play(clips_bot *bot, uint32_t ticks) {
    uint32_t commands = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        places now = places_at(tick);
        for (int i = 0; i < 2 && bot->facts[i]; i++) {
            EnvRetract(bot->environment, bot->facts[i]);
        }
        bot->facts[0] = assert_location(bot, bot->names[0], now.bot);
        bot->facts[1] = assert_location(bot, bot->names[1], now.foe);
        EnvRun(bot->environment, -1);
        commands += EnvGetNextFactInTemplate(bot->environment, bot->command, NULL) != NULL;
    }
    return commands;
}

size_t clips_bot_memory(const clips_bot *bot) {
    return (size_t)EnvMemUsed(bot->environment);
}

void clips_bot_close(clips_bot *bot) {
    DestroyEnvironment(bot->environment);
    free(bot);
}
