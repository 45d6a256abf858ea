// How Duktape's own code asks for work, the time and chance. They are pointers, at the front of
// what each Duktape heap is given, so that its library needs nothing from ours but the maths.
#ifndef WT_CHART_DUKTAPE_HOOKS_H
#define WT_CHART_DUKTAPE_HOOKS_H

#include <stdbool.h>

typedef enum wt_duktape_toll {
    WT_DUKTAPE_INSTRUCTIONS, // About a quarter of a million have run.
    WT_DUKTAPE_CALL          // Of a function, or a step of a regular expression.
} wt_duktape_toll;

typedef struct wt_duktape_hooks {
    bool (*is_out_of_work)(void *sandbox, wt_duktape_toll toll);
    double (*now)(void *sandbox);
    double (*random)(void *sandbox);
} wt_duktape_hooks;

#endif
