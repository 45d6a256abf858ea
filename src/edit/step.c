// The splices and the refusal of one step.
#include "edit/language.h"

enum {
    FARTHEST_MATCH = 256 // Lines to pass over in search of two that are the same again.
};

// They are kept in order. An insertion goes before a removal at the same place.
void wt_splice(wt_step *step, wits_span span, const char *text) {
    wt_region *region = &step->document->region;
    wits_splice splice = {span, text, (uint32_t)strlen(text)};
    if (!WT_PUSH(region->allocator, &step->splices, splice)) {
        region->failed = true;
        return;
    }
    wits_splice *at = &step->splices.items[step->splices.count - 1];
    for (; at > step->splices.items &&
           (at[-1].span.begin > span.begin ||
            (at[-1].span.begin == span.begin && at[-1].span.end > span.end));
         at--) {
        at[0] = at[-1];
    }
    *at = splice;
}

void wt_insert(wt_step *step, uint32_t at, const char *text) {
    wt_splice(step, (wits_span){at, at}, text);
}

bool wt_is_spliced_out(const wt_step *step, uint32_t offset) {
    for (uint32_t i = 0; i < step->splices.count; i++) {
        if (wt_span_holds(step->splices.items[i].span, (wits_span){offset, offset + 1})) {
            return true;
        }
    }
    return false;
}

void wt_refuse(wt_step *step, const char *code, const char *format, ...) {
    if (!step->refusal_code) {
        step->refusal_code = code;
        va_list args;
        va_start(args, format);
        wt_format_message(step->refusal, format, args);
        va_end(args);
    }
}

static uint32_t start_of(const wt_source *source, uint32_t line) {
    return line < source->line_count ? source->line_starts[line] : source->length;
}

static bool lines_match(const wt_source *old, uint32_t old_line, const wt_source *fresh,
                        uint32_t fresh_line) {
    uint32_t begin = start_of(old, old_line);
    uint32_t fresh_begin = start_of(fresh, fresh_line);
    uint32_t length = start_of(old, old_line + 1) - begin;
    return old_line < old->line_count && fresh_line < fresh->line_count &&
           length == start_of(fresh, fresh_line + 1) - fresh_begin &&
           memcmp(old->text + begin, fresh->text + fresh_begin, length) == 0;
}

// Moves on to the nearest lines that match, or else to the ends.
static void catch_up(const wt_source *old, uint32_t *old_line, const wt_source *fresh,
                     uint32_t *fresh_line) {
    for (uint32_t distance = 1; distance <= FARTHEST_MATCH; distance++) {
        for (uint32_t skipped = 0; skipped <= distance; skipped++) {
            if (lines_match(old, *old_line + skipped, fresh, *fresh_line + distance - skipped)) {
                *old_line += skipped;
                *fresh_line += distance - skipped;
                return;
            }
        }
    }
    *old_line = old->line_count;
    *fresh_line = fresh->line_count;
}

void wt_retype(wt_step *step, const void *text, size_t size) {
    wt_document *document = step->document;
    const wt_source *old = &document->source;
    wt_source fresh;
    if (wt_source_decode(&fresh, &document->region, "", text, size, (wits_log){0}) != WITS_OK) {
        wt_refuse(step, "not-text", "the new text is too large, or holds a zero byte");
        return;
    }
    uint32_t line = 0;
    uint32_t fresh_line = 0;
    while (line < old->line_count || fresh_line < fresh.line_count) {
        if (lines_match(old, line, &fresh, fresh_line)) {
            line++;
            fresh_line++;
            continue;
        }
        uint32_t begin = start_of(old, line);
        uint32_t fresh_begin = start_of(&fresh, fresh_line);
        catch_up(old, &line, &fresh, &fresh_line);
        int length = (int)(start_of(&fresh, fresh_line) - fresh_begin);
        wt_splice(step, (wits_span){begin, start_of(old, line)},
                  wt_format(document, "%.*s", length, fresh.text + fresh_begin));
    }
}
