// What brains print in a match. It goes to the host and to the feed, and is no part of the game.
#include "arena/match.h"
#include "base/text.h"

static bool has_room(wits_match *match, wits_agent agent, size_t size) {
    size_t *printed = &match->prints[agent.index].bytes;
    if (*printed > WT_MOST_PRINTED) {
        return false;
    }
    *printed += size;
    if (*printed > WT_MOST_PRINTED) {
        wits_brain_report(wits_agent_brain(agent), wits_agent_last_node(agent), match->runtime->log,
                          WITS_WARNING, "print-flood",
                          "an agent has printed 16 MB, so the rest of its lines are not shown");
    }
    return *printed <= WT_MOST_PRINTED;
}

void wt_match_print(void *context, wits_agent agent, wits_level level, const char *text) {
    wits_match *match = context;
    wt_world *world = &match->world;
    wits_printer printer = match->setup.printer;
    if (level > WITS_LEVEL_INFO || agent.index >= world->body_count) {
        return;
    }
    wt_prints *prints = &match->prints[agent.index];
    if (!has_room(match, agent, strlen(text) + 1)) {
        return;
    }
    if (printer.print) {
        printer.print(printer.context, (double)world->step / WITS_ARENA_RATE,
                      world->bodies[agent.index].tally.name, text);
    }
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
