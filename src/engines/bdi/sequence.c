#include "engines/bdi/sequence.h"

#include "base/text.h"

wt_term wt_bdi_list_end(wt_term list) {
    while (wt_is(list, WT_CONS)) {
        list = wt_rest(list);
    }
    return list;
}

bdi_sequence wt_bdi_sequence(wt_term term) {
    if (!wt_is(term, WT_STRING)) {
        return (bdi_sequence){.term = term, .count = wt_list_length(term)};
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < wt_length_of(term); i++) {
        count += i == 0 || !wt_utf8_continues(wt_text_of(term)[i]);
    }
    return (bdi_sequence){.term = term, .count = count};
}

uint32_t wt_bdi_seek(bdi_sequence *sequence, uint32_t index) {
    wt_term term = sequence->term;
    if (index < sequence->index) {
        sequence->index = sequence->offset = 0;
    }
    for (; sequence->index < WT_MIN(index, sequence->count); sequence->index++) {
        if (wt_is(term, WT_STRING)) {
            while (wt_utf8_continues(wt_text_of(term)[++sequence->offset])) {
            }
        } else {
            sequence->offset = (uint32_t)(wt_rest(term + sequence->offset) - term);
        }
    }
    return sequence->offset;
}

void wt_bdi_add_items(wt_term list, wt_term end, wt_builder *out) {
    for (; list < end && wt_is(list, WT_CONS); list = wt_rest(list)) {
        wt_build_item(out);
        wt_build_term(out, wt_first(list));
    }
}

void wt_bdi_build_slice(bdi_sequence *sequence, uint32_t begin, uint32_t end, wt_builder *out) {
    uint32_t first = wt_bdi_seek(sequence, begin);
    bdi_sequence ahead = *sequence;
    uint32_t last = wt_bdi_seek(&ahead, WT_MAX(begin, end));
    if (wt_is(sequence->term, WT_STRING)) {
        wt_build_text(out, WT_STRING, wt_text_of(sequence->term) + first, last - first);
        return;
    }
    uint32_t mark = out->count;
    wt_bdi_add_items(sequence->term + first, sequence->term + last, out);
    wt_build_end_list(out, mark);
}
