// jansson has accepted the text before it is walked here, so the walk checks nothing.
#include "toolkit/json_input.h"

#include "base/text.h"

static uint32_t skip_string(const char *text, uint32_t at) {
    for (at++; text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return at + 1;
}

// The key or value that comes next.
static wits_span next_part(const wt_source *source, uint32_t at) {
    const char *text = source->text;
    at += (uint32_t)strspn(text + at, " \t\n\r,:");
    wits_span span = {at, at};
    if (!strchr("\"[{", text[at])) {
        span.end += (uint32_t)strcspn(text + at, " \t\n\r,]}");
        return span;
    }
    int depth = 0;
    do {
        char c = text[span.end];
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        span.end = c == '"' ? skip_string(text, span.end) : span.end + 1;
    } while (depth > 0);
    return span;
}

wits_status wt_json_parse(wt_reporter *reporter, wt_json_place *root) {
    const wt_source *source = reporter->source;
    json_error_t error;
    *root = (wt_json_place){
        .json = json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES, &error)};
    if (root->json) {
        root->span = next_part(source, 0);
        return WITS_OK;
    }
    if (json_error_code(&error) == json_error_out_of_memory) {
        return WITS_ERROR_MEMORY;
    }
    uint32_t end = WT_MIN((uint32_t)WT_MAX(error.position, 0), source->length);
    uint32_t begin = (uint32_t)wt_utf8_whole_length(source->text, end - (end > 0));
    wt_error(reporter, (wits_span){begin, end}, "json-syntax", "this is not valid JSON: %s",
             error.text);
    return WITS_ERROR_INPUT;
}

wt_json_place wt_json_member(const wt_source *source, wt_json_place object, const char *key) {
    wt_json_place member = {json_object_get(object.json, key), object.span};
    if (!member.json) {
        return member;
    }
    // jansson keeps the members in the order of the text.
    member.span.end = object.span.begin + 1;
    for (void *at = json_object_iter(object.json); at;
         at = json_object_iter_next(object.json, at)) {
        member.span = next_part(source, next_part(source, member.span.end).end);
        if (strcmp(json_object_iter_key(at), key) == 0) {
            break;
        }
    }
    return member;
}

bool wt_json_next_item(const wt_source *source, wt_json_place array, size_t index,
                       wt_json_place *item) {
    item->json = json_array_get(array.json, index);
    if (item->json) {
        item->span = next_part(source, index ? item->span.end : array.span.begin + 1);
    }
    return item->json != NULL;
}
