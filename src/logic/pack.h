// The portable encoding of terms. docs/formats.md describes it.
#ifndef WT_PACK_H
#define WT_PACK_H

#include "base/encoding.h"
#include "logic/builder.h"

bool wt_pack(wt_term term, wits_sink sink);

// False if wrappers lie out of order in it, as wt_resolve may leave them. It would not unpack.
bool wt_is_well_formed(wt_term term);

// Appends one well-formed term to `out`, or fails with WITS_ERROR_INPUT or the builder's status.
wits_status wt_unpack(wt_decoder *in, wt_builder *out);

#endif
