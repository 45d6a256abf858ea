// What brains print in a match. It goes to the host and to the feed, and is no part of the game.
#include "arena/match.h"
#include "base/text.h"

void wt_match_print(void *context, wits_agent agent, wits_level level, const char *text) {
    wits_match *match = context;
    wt_world *world = &match->world;
    wits_printer printer = match->setup.printer;
    if (level > WITS_LEVEL_INFO || agent.index >= world->body_count) {
        return;
    }
    if (printer.print) {
        printer.print(printer.context, (double)world->step / WITS_ARENA_RATE,
                      world->bodies[agent.index].tally.name, text);
    }
    wt_prints *prints = &match->prints[agent.index];
    prints->count = prints->step == world->step ? prints->count : 0;
    prints->step = world->step;
    if (prints->count < WT_PRINTS_PER_STEP) {
        char *line = prints->lines[prints->count++];
        size_t length = wt_utf8_whole_length(text, WT_MIN(strlen(text), WT_LONGEST_PRINT));
        memcpy(line, text, length);
        line[length] = '\0';
        wt_world_show(world, (wt_happening){WITS_EVENT_PRINT, agent.index, WITS_NONE, line});
    }
}
