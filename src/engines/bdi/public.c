// What the engine offers to hosts.
#include <wits/agentspeak.h>

#include "engines/bdi/syntax.h"

wits_status wits_agentspeak_read(const char *text, const char *dialect, wits_scratch *scratch,
                                 wits_value *value, wits_sink why) {
    if (!text || !scratch || !value || scratch->used > scratch->capacity) {
        return WITS_ERROR_ARGUMENT;
    }
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer cause = wt_buffer_in(storage, sizeof storage);
    wt_builder out =
        wt_builder_in(scratch->cells + scratch->used, scratch->capacity - scratch->used);
    bool jason1 = dialect && strcmp(dialect, "jason1") == 0;
    if (wt_bdi_read_text(text, BDI_TEXT_TERM, jason1, &out, &cause)) {
        scratch->used += out.count;
        *value = wt_value_of(out.cells);
        return WITS_OK;
    }
    if (out.status != WITS_OK) {
        return WITS_ERROR_LIMIT;
    }
    if (why.write) {
        wt_write_string(why, wt_buffer_text(&cause));
    }
    return WITS_ERROR_INPUT;
}
