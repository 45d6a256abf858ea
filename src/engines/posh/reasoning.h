// What can be told about a plan's conditions without running it.
#ifndef WT_POSH_REASONING_H
#define WT_POSH_REASONING_H

#include "engines/posh/plan.h"

// Each is true only where it is certain.
bool wt_posh_never_holds(const posh_condition *condition);
bool wt_posh_implies(const posh_condition *given, const posh_condition *other);
bool wt_posh_excludes(const posh_condition *given, const posh_condition *other);

// Whether some rule of the element is ready whenever `given`, which may be NULL, holds.
bool wt_posh_has_fallback(const posh_element *element, const posh_condition *given);

#endif
