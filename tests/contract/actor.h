// The one vocabulary of the contract suite, and the little world that each agent has to itself.
//
// Senses:  alarm, tired, done, counted.
// Actions: walk lasts until the test ends it; flee and rest never end; tally finishes at once.
#ifndef CONTRACT_ACTOR_H
#define CONTRACT_ACTOR_H

#include <wits/inspect.h>
#include <wits/wits.h>

enum {
    COUNT_WANTED = 150, // How many tallies make `counted` hold.
    LANDMARK = 7        // The entity that a walk heads for.
};

typedef enum deed {
    WALK,
    FLEE,
    REST,
    TALLY,
    DEED_COUNT
} deed;

// Plain data, so a test rolls the world back by assignment. Callbacks may be on other threads,
// so they only record here.
typedef struct actor {
    bool alarm;
    bool done;
    wits_result verdict; // What `walk` answers next, once.
    bool busy;           // Whether it draws lots, and uses mail, timers and facts as it walks.
    bool hoards;         // Whether it learns a new fact with every step.
    bool faults;         // Whether `walk` takes the agent out.
    const char *friend;  // Who gets its mail.

    uint64_t hash; // Of all that its actions were told.
    uint32_t open[DEED_COUNT];
    uint32_t starts[DEED_COUNT];
    uint32_t runs[DEED_COUNT];
    uint32_t stops[DEED_COUNT][WITS_STOP_DESTROYED + 1];
    uint32_t misuses; // Runs and stops of what was not open, and starts on dirty storage.
    uint32_t messages;
    uint32_t restorations;
    int32_t steps; // The storage of the last walk that ran or was restored.
    uint64_t target;
} actor;

wits_status actor_vocabulary_create(wits_runtime *runtime, wits_vocabulary **vocabulary);

#endif
