// The same few brains in each language, over porter.h's words, for mixing with each other.
#ifndef CONTRACT_LANGUAGES_H
#define CONTRACT_LANGUAGES_H

#include <stdbool.h>

typedef struct language {
    const char *name;
    const char *extension;
    // Each does `flee` while `alarm` holds. Otherwise it calls a brain, and rests when that is
    // over.
    const char *deputy; // Calls errand(apple, weight), where `weight` is a sense.
    const char *chief;  // Calls `deputy`.
    const char *rebel;  // Calls `chief`.
    const char *pest;   // Only calls errand(apple, 7), again and again.
    // Takes `what` and `amount`, and does carry(what, amount) until `done` holds.
    const char *errand;
    const char *quitter; // Fails, at once or because `carry` does. NULL if the language cannot.
    bool hears_events;   // Whether the errand does `nod` at the event or the mail `whistle`.
} language;

// It ends in a row without a name.
extern const language languages[];

#endif
