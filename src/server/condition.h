// The condition of a breakpoint, such as `Health < 30 and not enemy(_)`. See docs/studio.md.
#ifndef WT_CONDITION_H
#define WT_CONDITION_H

#include "base/region.h"
#include "replay/recording.h"

typedef enum wt_condition_kind {
    WT_CONDITION_OR,
    WT_CONDITION_AND,
    WT_CONDITION_NOT,
    WT_CONDITION_COMPARE, // Its two parts or, within a fact, the argument with its one part.
    WT_CONDITION_FACT,    // `value` is its name, and its parts are its arguments.
    WT_CONDITION_ANY,
    WT_CONDITION_VALUE,
    WT_CONDITION_NAME // Of a sense or a variable; or `agent`, `time` or `step`.
} wt_condition_kind;

// The orders of its two sides in which a comparison holds.
typedef enum wt_order {
    WT_ORDER_LESS = 1,
    WT_ORDER_SAME = 2,
    WT_ORDER_MORE = 4,
    WT_ORDER_OTHER = 8 // They differ, and are not both numbers.
} wt_order;

typedef struct wt_condition {
    wt_condition_kind kind;
    uint32_t orders;
    wits_value value;
    struct wt_condition *parts;
    struct wt_condition *next;
} wt_condition;

// The senses and variables that a condition may name.
typedef struct wt_condition_names {
    const char *const *items;
    uint32_t count;
} wt_condition_names;

// Keeps all in `region`. It tells `log` where the text is wrong, and gives WITS_ERROR_INPUT.
wits_status wt_condition_read(wt_region *region, const char *text, wt_condition_names names,
                              wits_log log, const wt_condition **condition);

bool wt_condition_holds(const wt_condition *condition, const wt_moment *moment);

// As wt_same_word, but the `$` of a variable does not count either.
bool wt_is_same_name(const char *name, const char *other);

#endif
