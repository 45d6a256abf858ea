// Takes apart what is written on an arrow or in a state. It refuses nothing, as a line may be
// prose or a piece of a rule: an engine objects to the parts that it needs.
#include "base/text.h"
#include "diagram/draft.h"

static wt_mark *stereotype_at(wt_draft *draft, wt_excerpt text, uint32_t *at) {
    bool is_plain = wt_excerpt_has_at(text, *at, "<<");
    uint32_t close = wt_excerpt_find(text, *at + 2, is_plain ? ">>" : "\xC2\xBB");
    if (close == text.length) {
        return NULL;
    }
    wits_span span = wt_excerpt_span(text, *at, close + 2);
    wt_excerpt name = wt_excerpt_part(text, *at + 2, close);
    *at = close + 2;
    return wt_draft_mark(draft, name, (wt_excerpt){0}, span);
}

static bool is_tag_name(wt_excerpt name) {
    uint32_t at = 0;
    while (at < name.length && (wt_is_letter(name.text[at]) || wt_is_digit(name.text[at]) ||
                                name.text[at] == '_' || name.text[at] == '-')) {
        at++;
    }
    return at > 0 && at == name.length;
}

// {name, name=value, ...}
static wt_mark *tags_at(wt_draft *draft, wt_excerpt text, uint32_t *at) {
    uint32_t close = wt_find_outside_brackets(text, *at + 1, "}");
    wt_excerpt inner = wt_excerpt_part(text, *at + 1, close);
    wt_mark *marks = NULL;
    wt_mark **tail = &marks;
    for (uint32_t from = 0; close < text.length && from <= inner.length;) {
        uint32_t comma = wt_find_outside_brackets(inner, from, ",");
        wt_excerpt item = wt_excerpt_trim(wt_excerpt_part(inner, from, comma));
        uint32_t equals = wt_excerpt_find(item, 0, "=");
        wt_excerpt name = wt_excerpt_trim(wt_excerpt_part(item, 0, equals));
        wt_excerpt value =
            equals < item.length ? wt_excerpt_from(item, equals + 1) : (wt_excerpt){0};
        if (!is_tag_name(name) || !(*tail = wt_draft_mark(draft, name, value, item.span))) {
            return NULL;
        }
        tail = &(*tail)->next;
        from = comma + 1;
    }
    *at = marks ? close + 1 : *at;
    return marks;
}

wt_mark *wt_draft_marks_at(wt_draft *draft, wt_excerpt text, uint32_t *at) {
    if (wt_excerpt_has_at(text, *at, "<<") || wt_excerpt_has_at(text, *at, "\xC2\xAB")) {
        return stereotype_at(draft, text, at);
    }
    return wt_excerpt_has_at(text, *at, "{") ? tags_at(draft, text, at) : NULL;
}

// The slash of a fraction such as 1/3, as a word of its own, does not start the effect.
static bool is_fraction_bar(wt_excerpt text, uint32_t at) {
    uint32_t first = at;
    while (first > 0 && wt_is_digit(text.text[first - 1])) {
        first--;
    }
    return first < at && (first == 0 || strchr(" \t\n)]", text.text[first - 1])) &&
           text.text[at] == '/' && at + 1 < text.length && wt_is_digit(text.text[at + 1]);
}

static uint32_t find_in_head(wt_excerpt text, uint32_t from, const char *stops) {
    uint32_t at = wt_find_outside_brackets(text, from, stops);
    while (at < text.length && is_fraction_bar(text, at)) {
        at = wt_find_outside_brackets(text, at + 1, stops);
    }
    return at;
}

// Marks stand before the effect, whose braces and shifts are its own.
static wt_excerpt take_marks(wt_draft *draft, wt_excerpt text, wt_mark **marks) {
    uint32_t kept = 0;
    uint32_t at = find_in_head(text, 0, "/<{\xC2");
    while (at < text.length && text.text[at] != '/') {
        uint32_t after = at;
        *marks = wt_draft_marks_at(draft, text, &after);
        if (*marks) {
            wt_excerpt_add(&draft->builder, wt_excerpt_part(text, kept, at));
            kept = after;
        } else if (text.text[at] != '\xC2' && !wt_excerpt_has_at(text, at, "< ")) {
            break;
        }
        while (*marks) {
            marks = &(*marks)->next;
        }
        at = find_in_head(text, WT_MAX(after, at + 1), "/<{\xC2");
    }
    if (kept == 0) {
        return text;
    }
    wt_excerpt_add(&draft->builder, wt_excerpt_from(text, kept));
    return wt_excerpt_take(&draft->builder, 0, draft->region);
}

static wt_excerpt keep_part(wt_draft *draft, wt_excerpt text, uint32_t begin, uint32_t end) {
    return wt_excerpt_keep(draft->region, wt_excerpt_trim(wt_excerpt_part(text, begin, end)));
}

wt_label wt_draft_label(wt_draft *draft, wt_excerpt text, wits_span statement) {
    wt_label label = {.statement = statement};
    text = take_marks(draft, text, &label.marks);
    label.text = text = keep_part(draft, text, 0, text.length);
    uint32_t slash = find_in_head(text, 0, "/");
    if (slash < text.length) {
        label.effect = keep_part(draft, text, slash + 1, text.length);
    }
    wt_excerpt head = wt_excerpt_trim(wt_excerpt_part(text, 0, slash));
    label.guard = wt_excerpt_keep(draft->region, wt_cut_guard(&head));
    if (head.length) {
        label.trigger = wt_excerpt_keep(draft->region, head);
    }
    return label;
}
