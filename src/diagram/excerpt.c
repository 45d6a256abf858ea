#include "diagram/excerpt.h"

#include "base/text.h"

int wt_excerpt_quoted_length(wt_excerpt excerpt) {
    wt_source alone = {.text = excerpt.text ? excerpt.text : ""};
    return wt_source_quoted_length(&alone, (wits_span){0, excerpt.length});
}

static uint32_t origin_of(wt_excerpt excerpt, uint32_t at) {
    at = WT_MIN(at, excerpt.length);
    return excerpt.origins ? excerpt.origins[at] : excerpt.span.begin + at;
}

wits_span wt_excerpt_span(wt_excerpt excerpt, uint32_t begin, uint32_t end) {
    wits_span span = {origin_of(excerpt, begin), origin_of(excerpt, end)};
    span.end = WT_MAX(span.begin, span.end);
    return span;
}

wt_excerpt wt_excerpt_of(const wt_source *source, wits_span span) {
    return (wt_excerpt){source->text + span.begin, span.end - span.begin, span, NULL};
}

wt_excerpt wt_excerpt_part(wt_excerpt excerpt, uint32_t begin, uint32_t end) {
    if (!excerpt.text) {
        return excerpt;
    }
    end = WT_MIN(end, excerpt.length);
    begin = WT_MIN(begin, end);
    return (wt_excerpt){excerpt.text + begin, end - begin, wt_excerpt_span(excerpt, begin, end),
                        excerpt.origins ? excerpt.origins + begin : NULL};
}

wt_excerpt wt_excerpt_from(wt_excerpt excerpt, uint32_t begin) {
    return wt_excerpt_part(excerpt, begin, excerpt.length);
}

wt_excerpt wt_excerpt_trim(wt_excerpt excerpt) {
    uint32_t begin = 0;
    uint32_t end = excerpt.length;
    while (begin < end && wt_is_blank(excerpt.text[begin])) {
        begin++;
    }
    while (end > begin && wt_is_blank(excerpt.text[end - 1])) {
        end--;
    }
    return wt_excerpt_part(excerpt, begin, end);
}

static wt_excerpt empty_at(uint32_t offset) {
    return (wt_excerpt){.text = "", .span = {offset, offset}};
}

wt_excerpt wt_excerpt_keep(wt_region *region, wt_excerpt excerpt) {
    if (!excerpt.text) {
        return excerpt;
    }
    excerpt.text = wt_region_text(region, excerpt.text, excerpt.length);
    return excerpt.text ? excerpt : empty_at(excerpt.span.begin);
}

bool wt_excerpt_is(wt_excerpt excerpt, const char *word) {
    return excerpt.text && wt_text_is_any_case(excerpt.text, excerpt.length, word);
}

bool wt_excerpt_is_any(wt_excerpt excerpt, const char *const *words) {
    return excerpt.text && wt_text_is_listed(excerpt.text, excerpt.length, words);
}

bool wt_excerpt_has_at(wt_excerpt excerpt, uint32_t at, const char *part) {
    while (*part && at < excerpt.length && wt_lower(excerpt.text[at]) == wt_lower(*part)) {
        part++, at++;
    }
    return !*part;
}

uint32_t wt_excerpt_find(wt_excerpt excerpt, uint32_t from, const char *part) {
    while (from < excerpt.length && !wt_excerpt_has_at(excerpt, from, part)) {
        from++;
    }
    return WT_MIN(from, excerpt.length);
}

wt_excerpt_builder wt_excerpt_builder_make(const wits_allocator *allocator) {
    return (wt_excerpt_builder){wt_buffer_make(allocator), wt_buffer_make(allocator), 0};
}

void wt_excerpt_builder_free(wt_excerpt_builder *builder) {
    wt_buffer_free(&builder->text);
    wt_buffer_free(&builder->origins);
}

void wt_excerpt_add(wt_excerpt_builder *builder, wt_excerpt piece) {
    builder->end = origin_of(piece, piece.length);
    if (piece.length == 0) {
        return;
    }
    wt_buffer_add(&builder->text, piece.text, piece.length);
    uint32_t *origins = wt_buffer_extend(&builder->origins, piece.length * sizeof *origins);
    for (uint32_t i = 0; origins && i < piece.length; i++) {
        origins[i] = origin_of(piece, i);
    }
}

void wt_excerpt_add_for(wt_excerpt_builder *builder, const char *text, size_t length,
                        wits_span span) {
    builder->end = span.end;
    wt_buffer_add(&builder->text, text, length);
    for (size_t i = 0; i < length; i++) {
        wt_buffer_add(&builder->origins, &span.begin, sizeof span.begin);
    }
}

static bool is_verbatim(const uint32_t *origins, uint32_t length) {
    uint32_t at = 0;
    while (at < length && origins[at + 1] == origins[at] + 1) {
        at++;
    }
    return at == length;
}

wt_excerpt wt_excerpt_take(wt_excerpt_builder *builder, uint32_t from, wt_region *region) {
    wt_buffer_add(&builder->origins, &builder->end, sizeof builder->end);
    if (builder->text.failed || builder->origins.failed) {
        region->failed = true;
        return empty_at(builder->end);
    }
    const uint32_t *origins = (const uint32_t *)(void *)builder->origins.bytes + from;
    uint32_t length = (uint32_t)builder->text.size - from;
    wt_excerpt made = {
        .text = length ? wt_region_text(region, builder->text.bytes + from, length) : "",
        .length = length,
        .span = {origins[0], WT_MAX(origins[0], builder->end)},
    };
    if (!is_verbatim(origins, length)) {
        made.origins = wt_region_copy(region, origins, (size_t)length + 1, sizeof *origins);
    }
    builder->text.size = from;
    builder->origins.size = from * sizeof *origins;
    return region->failed ? empty_at(builder->end) : made;
}

static void pass_outward(void *context, const wits_diagnostic *found) {
    const wt_excerpt_file *file = context;
    wits_span span = wt_excerpt_span(file->excerpt, found->span.begin, found->span.end);
    wt_report(file->outer, found->severity, span, found->code, "%s", found->message);
}

bool wt_excerpt_open(wt_excerpt_file *file, wt_excerpt excerpt, wt_reporter *outer,
                     wt_region *region) {
    uint32_t line_count = 1;
    for (uint32_t i = 0; i < excerpt.length; i++) {
        line_count += excerpt.text[i] == '\n';
    }
    uint32_t *starts = WT_NEW(region, uint32_t, line_count);
    const char *text = wt_region_text(region, excerpt.text ? excerpt.text : "", excerpt.length);
    if (!starts || !text) {
        return false;
    }
    for (uint32_t i = 0, line = 0; i < excerpt.length; i++) {
        if (text[i] == '\n') {
            starts[++line] = i + 1;
        }
    }
    *file = (wt_excerpt_file){
        .reporter = {.log = {pass_outward, file}, .source = &file->source},
        .source = {outer->source->path, text, excerpt.length, starts, line_count, text,
                   excerpt.length},
        .outer = outer,
        .excerpt = excerpt,
    };
    return true;
}
