// What the chunks of brains, agents and thoughts hold. Each reader sits beside its writer.
#ifndef WT_ROSTERS_H
#define WT_ROSTERS_H

#include "replay/recording.h"
#include "replay/records.h"

// `callees` has, for each node, the number of the brain that it calls, or 0.
wits_status wt_pack_brain(const wits_graph *graph, const uint32_t *callees, wt_buffer *contents);
const wits_graph *wt_unpack_brain(wt_unpacker *unpacker, wt_region *region,
                                  const uint32_t **callees);

// Writes as many chunks as it takes, which may be none.
wits_status wt_write_cast(wt_chunk_writer *writer, const wt_recorded_agent *agents, uint32_t count);
const wt_recorded_agent *wt_unpack_cast(wt_unpacker *unpacker, wt_region *region, uint32_t *count);

// A chunk of thoughts is a page for each agent, and one with the number WITS_NONE for the crowd.
void wt_pack_page(wt_buffer *contents, uint32_t agent, const wt_buffer *page);
bool wt_next_page(wt_decoder *contents, uint32_t *agent, wt_blob *page);

#endif
