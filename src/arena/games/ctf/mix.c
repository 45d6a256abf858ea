// The mix of classes in a team.
#include "arena/games/ctf/muster.h"
#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"

static const wt_ctf_class turns[] = {WT_SOLDIER, WT_MEDIC, WT_FIELD_OPS};

static bool read_part(const char *text, size_t length, int64_t *counts, wits_log log) {
    size_t name_length = WT_MIN(strcspn(text, ":"), length);
    wt_speller speller = wt_speller_make(text, name_length);
    uint32_t rank = 0;
    while (wt_ctf_class_names[rank] &&
           !wt_text_is_any_case(text, name_length, wt_ctf_class_names[rank])) {
        wt_speller_offer(&speller, wt_ctf_class_names[rank++]);
    }
    if (!wt_ctf_class_names[rank]) {
        wt_report_file(log, WITS_ERROR, NULL, "bad-troops",
                       "'%.*s' is not soldier, medic or fieldops%s", (int)WT_MIN(name_length, 64),
                       text, wt_speller_hint(&speller));
        return false;
    }
    int64_t count = 1;
    if (name_length < length &&
        !(wt_parse_integer(text + name_length + 1, length - name_length - 1, &count) &&
          count >= 0 && count <= WITS_ARENA_MAX_AGENTS)) {
        wt_report_file(log, WITS_ERROR, NULL, "bad-troops",
                       "in '%.*s', the count after the colon must be from 0 to %d",
                       (int)WT_MIN(length, 64), text, WITS_ARENA_MAX_AGENTS);
        return false;
    }
    counts[rank] += count;
    return true;
}

wits_status wt_mix_read(wt_mix *mix, const char *text, wits_log log) {
    int64_t counts[WT_CTF_CLASS_COUNT] = {0};
    const char *rest = text ? text : "soldier,medic,fieldops";
    do {
        size_t length = strcspn(rest, ",");
        if (!read_part(rest, length, counts, log)) {
            return WITS_ERROR_ARGUMENT;
        }
        rest += length;
    } while (*rest++);
    int64_t total = counts[WT_SOLDIER] + counts[WT_MEDIC] + counts[WT_FIELD_OPS];
    if (total < 1 || total >= WITS_ARENA_MAX_AGENTS) {
        wt_report_file(log, WITS_ERROR, NULL, "bad-troops", "a mix must have from 1 to %d troops",
                       WITS_ARENA_MAX_AGENTS - 1);
        return WITS_ERROR_ARGUMENT;
    }
    mix->count = 0;
    for (uint32_t turn = 0; mix->count < total; turn++) {
        wt_ctf_class rank = turns[turn % WT_COUNT(turns)];
        if (counts[rank]-- > 0) {
            mix->classes[mix->count++] = rank;
        }
    }
    return WITS_OK;
}
