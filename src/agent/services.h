// What an engine asks of the host on an agent's behalf. wits/services.h is the host's half.
// When memory runs out or the cap is reached, these fault the agent and give _MEMORY or _LIMIT.
#ifndef WT_SERVICES_H
#define WT_SERVICES_H

#include "agent/turn.h"

// Whether anyone hears wt_say, so that an engine can spare itself the formatting.
bool wt_can_say(const wt_turn *turn);

// Prints one line when the tick commits. `text` must not lie in `turn->building`.
wits_status wt_say(wt_turn *turn, wits_level level, const char *text, size_t length);

// These two give WITS_ERROR_NOT_FOUND if the host offers no such service.
wits_status wt_ask_stop(wt_turn *turn, int32_t status, wits_time delay);
// The caller sees the name at once. Gives WITS_ERROR_ARGUMENT if it is in use. What goes wrong
// later is logged at `node`.
wits_status wt_ask_for_agent(wt_turn *turn, const wits_brain *brain, uint32_t node,
                             const char *name, const char *path, const wits_value *args,
                             uint32_t arg_count);

// Whether an agent has this name, as the turn's agent sees it, and whether a new one may take it. A
// name that this turn has killed is neither.
bool wt_name_is_used(const wt_turn *turn, const char *name);
bool wt_name_is_free(const wt_turn *turn, const char *name);
// Appends one list of atoms: the names in use.
void wt_list_names(const wt_turn *turn, wt_builder *out);
// The same for those who offer a service, earliest first.
void wt_list_providers(wt_turn *turn, const char *service, wt_builder *out);

// The date and time, counted from the start of 1970.
wits_time wt_calendar_time(const wt_turn *turn);

// Gives up the rest of the budget, so that what the turn has asked for takes effect before it does
// more.
void wt_end_turn(wt_turn *turn);

// Unless this holds, the rest give WITS_ERROR_FILE and touch nothing. They act at once.
bool wt_may_use_files(const wt_turn *turn);

// Appends a file's bytes as they are.
wits_status wt_agent_read_file(wt_turn *turn, const char *path, wt_buffer *bytes);
wits_status wt_agent_write_file(wt_turn *turn, const char *path, const void *bytes, size_t size);
// Appends one list of strings: the path of each file under `folder`, in the order of their bytes.
wits_status wt_agent_list_files(wt_turn *turn, const char *folder, wt_builder *out);

#endif
