// Where a state machine stands, as JSON.
#ifndef WT_MACHINE_JSON_H
#define WT_MACHINE_JSON_H

#include <jansson.h>
#include <wits/inspect.h>

// `agent` may be NULL. The result is NULL when memory runs out.
json_t *wt_machine_json(const wits_machine *machine, const char *agent);

#endif
