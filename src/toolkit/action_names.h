// How a question or a test may name an action.
#ifndef WT_ACTION_NAMES_H
#define WT_ACTION_NAMES_H

#include "base/loose_names.h"

// Whether `name` means the action that is really called `action`.
static inline bool wt_action_is_called(const char *action, const char *name) {
    return wt_same_word(action, name) ||
           wt_same_word(action + wt_last_dotted_part(action, strlen(action)), name);
}

#endif
