// What an engine supplies to be tested: fixed scenarios in its own language, over actor.h's words.
#ifndef CONTRACT_ENGINES_H
#define CONTRACT_ENGINES_H

#include <wits/base.h>

typedef struct contract_sources {
    const char *extension;

    // Does `flee` while `alarm` holds. Otherwise does `walk`, and again whenever that ends.
    const char *guard;
    const char *guard_reformatted; // Other blanks and comments, and nothing else.
    const char *guard_extended;    // With a rule for `tired` put in front of the others.
    const char *guard_resting;     // With `rest` in place of `walk`.

    // Like `guard`, but in place of `walk` it calls the brain `errand`, and rests after that.
    const char *caller;
    const char *errand;          // Walks, and finishes once `done` holds.
    const char *errand_extended; // With a rule for `tired` put in front.
    const char *errand_resting;  // With `rest` in place of `walk`.

    const char *counter; // Does `tally` until `counted` holds, and then walks.
    const char *spinner; // Does `tally` for ever.

    const char *misspelt; // The guard, with `flea` for `flee`.
} contract_sources;

typedef struct contract_engine {
    const char *engine;
    const char *dialect;
    const contract_sources *sources;
    bool stalls; // Whether `spinner` is a stall, rather than a loop that pauses or yields.
    // Whether a failed action that is chosen again stays open, as it does in Pogamut.
    bool retries_in_place;
    // Whether an unknown action only fails when it is reached, as it does in AgentSpeak.
    bool warns_of_unknown_actions;
    uint64_t hash; // Of the crowd in test_determinism.c, which every platform must reach.
} contract_engine;

// It ends in a row without an engine.
extern const contract_engine contract_engines[];

#endif
