#include "edit/revision.h"

#include "edit/encoder.h"

typedef struct writer {
    char *text;
    uint32_t *origins;
    uint32_t length;
} writer;

static void keep(writer *out, const wt_revision *revision, uint32_t begin, uint32_t end) {
    for (uint32_t at = begin; at < end; at++) {
        out->text[out->length] = revision->text[at];
        out->origins[out->length++] = revision->origins ? revision->origins[at] : at;
    }
}

static void write_new(writer *out, const char *text, uint32_t *marked) {
    for (; *text; text++) {
        if (*text == WT_FOCUS[0]) {
            *marked = out->length;
        } else {
            out->text[out->length] = (char)(*text == WT_RAW_BREAK[0] ? '\n' : *text);
            out->origins[out->length++] = WITS_NONE;
        }
    }
}

void wt_revise(wt_revision *revision, const wt_step *step, uint32_t *focus) {
    wt_region *region = &revision->original->region;
    size_t room = (size_t)revision->length + 1;
    for (uint32_t i = 0; i < step->splices.count; i++) {
        room += step->splices.items[i].length;
    }
    writer out = {WT_NEW(region, char, room), WT_NEW(region, uint32_t, room), 0};
    if (!out.text || !out.origins) {
        return;
    }
    uint32_t done = 0;
    uint32_t marked = WITS_NONE;
    uint32_t followed = WITS_NONE;
    for (uint32_t i = 0; i <= step->splices.count; i++) {
        wits_splice end = {{revision->length, revision->length}, "", 0};
        wits_splice splice = i < step->splices.count ? step->splices.items[i] : end;
        uint32_t begin = WT_MIN(WT_MAX(splice.span.begin, done), revision->length);
        if (followed == WITS_NONE && *focus <= begin) {
            followed = out.length + WT_MAX(*focus, done) - done;
        }
        keep(&out, revision, done, begin);
        write_new(&out, splice.text, &marked);
        done = WT_MIN(WT_MAX(splice.span.end, begin), revision->length);
    }
    *focus = marked != WITS_NONE ? marked : followed;
    *revision = (wt_revision){revision->original, out.text, out.length, out.origins};
}

// Leaves out the whole characters at each end that the splice would only write again.
static wits_splice trimmed(const char *old, wits_splice splice) {
    wits_span *span = &splice.span;
    uint32_t most = WT_MIN(span->end - span->begin, splice.length);
    uint32_t front = 0;
    while (front < most && old[span->begin + front] == splice.text[front]) {
        front++;
    }
    while (front > 0 && wt_utf8_continues(old[span->begin + front])) {
        front--;
    }
    uint32_t back = 0;
    while (front + back < most &&
           old[span->end - 1 - back] == splice.text[splice.length - 1 - back]) {
        back++;
    }
    while (back > 0 && wt_utf8_continues(old[span->end - back])) {
        back--;
    }
    return (wits_splice){
        {span->begin + front, span->end - back}, splice.text + front, splice.length - front - back};
}

// Returns how many there are. `splices` may be NULL.
static uint32_t find_splices(const wt_revision *revision, wits_splice *splices) {
    const wt_source *source = &revision->original->source;
    uint32_t count = 0;
    uint32_t old = 0;
    for (uint32_t at = 0; revision->origins && at <= revision->length; at++, old++) {
        uint32_t start = at;
        while (at < revision->length && revision->origins[at] == WITS_NONE) {
            at++;
        }
        uint32_t next = at < revision->length ? revision->origins[at] : source->length;
        wits_splice splice =
            trimmed(source->text, (wits_splice){{old, next}, revision->text + start, at - start});
        if (splice.length || !wt_span_is_empty(splice.span)) {
            if (splices) {
                splices[count] = splice;
            }
            count++;
        }
        old = next;
    }
    return count;
}

// A lone CR before a new LF, for one, would read as a single line break.
static bool reads_back(const wt_revision *revision, const wits_change *change) {
    wt_source again;
    return wt_source_decode(&again, &revision->original->region, "", change->bytes, change->size,
                            (wits_log){0}) == WITS_OK &&
           strcmp(again.text, revision->text) == 0;
}

bool wt_revision_finish(const wt_revision *revision, wits_change *change) {
    wt_region *region = &revision->original->region;
    const wt_source *source = &revision->original->source;
    uint32_t count = find_splices(revision, NULL);
    wits_splice *splices = WT_NEW(region, wits_splice, 3 * (size_t)count + 1);
    if (!splices) {
        return false;
    }
    find_splices(revision, splices);
    wits_splice *patches = splices + count;
    wits_splice *undo = patches + count;
    wt_encoder encoder = wt_encoder_for(source, region);
    wt_buffer bytes = wt_buffer_make(region->allocator);
    uint32_t done = 0;
    bool fits = true;
    for (uint32_t i = 0; i < count; i++) {
        wits_span old = {.begin = wt_encoder_seek(&encoder, splices[i].span.begin)};
        wt_buffer_add(&bytes, source->original + done, old.begin - done);
        uint32_t start = (uint32_t)bytes.size;
        fits = wt_encode(&encoder, splices[i], &bytes) && fits;
        old.end = wt_encoder_seek(&encoder, splices[i].span.end);
        undo[i] = (wits_splice){
            {start, (uint32_t)bytes.size}, source->original + old.begin, old.end - old.begin};
        patches[i].span = old;
        splices[i].text = wt_region_text(region, splices[i].text, splices[i].length);
        done = old.end;
    }
    wt_buffer_add(&bytes, source->original + done, source->original_size - done);
    const char *kept = wt_region_text(region, wt_buffer_text(&bytes), bytes.size);
    *change = (wits_change){count, splices, patches, undo, kept, bytes.size, NULL};
    region->failed |= bytes.failed;
    wt_buffer_free(&bytes);
    for (uint32_t i = 0; i < count && !region->failed; i++) {
        patches[i].text = kept + undo[i].span.begin;
        patches[i].length = undo[i].span.end - undo[i].span.begin;
    }
    return fits && !region->failed && reads_back(revision, change);
}

bool wits_splices_apply(const wits_splice *splices, uint32_t count, const void *text, size_t size,
                        wits_sink sink) {
    size_t done = 0;
    for (uint32_t i = 0; i < count; i++) {
        wits_span span = splices[i].span;
        if (span.begin < done || span.end < span.begin || span.end > size) {
            return false;
        }
        done = span.end;
    }
    const char *old = size ? text : "";
    done = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!wt_write(sink, old + done, splices[i].span.begin - done) ||
            !wt_write(sink, splices[i].text, splices[i].length)) {
            return false;
        }
        done = splices[i].span.end;
    }
    return wt_write(sink, old + done, size - done);
}
