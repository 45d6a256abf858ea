// The smallest engine that uses all of the core's interface, and does only what a test tells it.
//
// A source is words with single spaces between. The first names the brain, `watch` asks for
// notice of changed facts, `+NAME` calls the brain in that file, and others are actions. Every
// tick runs each of them once. The agent's user must be a `part`.
#ifndef TEST_PUPPET_H
#define TEST_PUPPET_H

#include "agent/engine.h"

typedef struct part {
    void (*on_run)(const wits_call *call);
    void (*on_stop)(const wits_call *call);
    wits_result result;   // What `act` answers.
    wits_outcome outcome; // How each brain's tick ends, if not with a yield.
    wits_time wake;       // When a blocked tick asks for the next, if not 0.
    uint32_t appetite;    // Further work that it wants in each tick. It pauses if that is cut.

    uint32_t fed; // How much of that it has had.
    uint32_t runs;
    uint32_t open;
    wits_stop_reason reason; // Of the last stop.
    char journal[512];       // What the engine was given, as "brain:what ".
} part;

extern const wt_engine puppet_engine;

#endif
