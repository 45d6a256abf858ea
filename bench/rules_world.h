// The workload that Wits and CLIPS share: a bot and its foe, who both move in every tick.
#ifndef BENCH_RULES_WORLD_H
#define BENCH_RULES_WORLD_H

#include <wits/base.h>

typedef struct places {
    double bot[3];
    double foe[3];
} places;

// The foe is out of range, so that all three rules fire, in three ticks out of four.
static inline places places_at(uint32_t tick) {
    double x = tick % 1000;
    return (places){{x, 40, 0}, {x + (tick % 4 ? 300 : 100), 90, 0}};
}

// The same by hand. Returns how many of the ticks ended in a command.
uint32_t plain_bot_play(uint32_t ticks);

// The same rules in CLIPS, with the function in C and facts asserted without parsing.
typedef struct clips_bot clips_bot;

clips_bot *clips_bot_open(const char *path);
// Returns how many of the ticks ended in a command.
uint32_t clips_bot_play(clips_bot *bot, uint32_t ticks);
size_t clips_bot_memory(const clips_bot *bot);
void clips_bot_close(clips_bot *bot);

#endif
