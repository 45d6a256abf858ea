// What the chunks of a match hold. Each reader sits beside its writer, and checks what it reads:
// a failure shows in wt_unpacker_status.
#ifndef WT_CONTENTS_H
#define WT_CONTENTS_H

#include "replay/records.h"
#include "replay/replay.h"

void wt_pack_header(wt_packer *packer, const wits_match_def *setup, const wits_scene *scene);
void wt_unpack_header(wt_unpacker *unpacker, wt_region *region, wt_replay_header *header);

void wt_pack_inputs(wt_packer *packer, const wits_input *inputs, uint32_t count);
const wits_input *wt_unpack_inputs(wt_unpacker *unpacker, wt_region *region, uint32_t *count);

void wt_pack_reload(wt_packer *packer, const wits_reload *reload);
wits_reload wt_unpack_reload(wt_unpacker *unpacker, wt_region *region);

void wt_pack_standing(wt_packer *packer, const wits_match_result *standing);
const wits_match_result *wt_unpack_standing(wt_unpacker *unpacker, wt_region *region);

// A frame is these tables, each stored against the same one in the frame before.
enum {
    WT_FRAME_TABLES = 5
};

void wt_pack_frame(wt_packer *packer, const wits_frame *frame, wt_table *tables);
void wt_unpack_frame_tables(wt_unpacker *unpacker, wt_table *tables);

// Fills in all but the time. The bodies and teams must be those of `standing`.
void wt_unpack_frame(wt_unpacker *unpacker, const wt_table *tables,
                     const wits_match_result *standing, wt_region *region, wits_frame *frame);

#endif
