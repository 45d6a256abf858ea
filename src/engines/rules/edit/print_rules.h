// The formats of a rule brain. Lack of memory shows as a failed buffer.
#ifndef WT_RULES_EDIT_PRINT_RULES_H
#define WT_RULES_EDIT_PRINT_RULES_H

#include <wits/brain.h>

#include "base/buffer.h"

// What was compiled: the steps in the order of a pass, and each join in its order.
void wt_rules_print(const wits_brain *brain, wt_buffer *text);

// relays.c: the file as it was loaded, with the relays that it lacks.
void wt_rules_print_with_relays(const wits_brain *brain, wt_buffer *bytes);

#endif
