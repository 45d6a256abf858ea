#include "script/values.h"

#include "base/loose_names.h"
#include "base/text.h"
#include "script/scanner.h"

enum {
    FEW_CELLS = 32,
    MOST_CELLS = 1 << 24
};

bool wt_next_item(wits_value *rest, wits_value *item) {
    *item = wits_value_at(*rest, 0);
    *rest = wits_value_rest(*rest);
    return rest->kind == WITS_LIST;
}

wits_value wt_keep_compound(wt_region *region, const char *name, const wits_value *args,
                            uint32_t count) {
    for (uint32_t cells = FEW_CELLS; cells <= MOST_CELLS && !region->failed; cells *= 4) {
        wits_scratch scratch = {WT_NEW(region, uint64_t, cells), cells, 0};
        wits_value kept = !scratch.cells ? wits_nil()
                          : name         ? wits_term(&scratch, name, args, count)
                                         : wits_list(&scratch, args, count);
        if (kept.kind != WITS_INVALID) {
            return kept;
        }
    }
    return wits_nil();
}

wits_value wt_keep_value(wt_region *region, wits_value value) {
    bool is_whole = value.kind <= WITS_NUMBER || value.kind == WITS_ENTITY;
    return is_whole ? value : wits_value_at(wt_keep_compound(region, NULL, &value, 1), 0);
}

static bool is_text(wits_value value) {
    return value.kind == WITS_STRING || value.kind == WITS_ATOM;
}

static bool text_fits(wits_value pattern, wits_value value) {
    if (pattern.kind == WITS_STRING) {
        return pattern.length == value.length &&
               memcmp(pattern.as.text, value.as.text, value.length) == 0;
    }
    size_t last = wt_last_dotted_part(value.as.text, value.length);
    return wt_text_is_any_case(value.as.text, value.length, pattern.as.text) ||
           wt_text_is_any_case(value.as.text + last, value.length - last, pattern.as.text);
}

bool wt_value_fits(wits_value pattern, wits_value value) {
    if (pattern.kind == WITS_VARIABLE) {
        return true;
    }
    if (is_text(pattern)) {
        return is_text(value) && text_fits(pattern, value);
    }
    if (pattern.kind != value.kind || (value.kind != WITS_TERM && value.kind != WITS_LIST)) {
        return wits_value_equal(pattern, value);
    }
    uint32_t count = wits_value_count(pattern);
    bool fits = count == wits_value_count(value) &&
                wits_value_equal(wits_value_name(pattern), wits_value_name(value));
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = wt_value_fits(wits_value_at(pattern, i), wits_value_at(value, i));
    }
    return fits;
}

bool wt_arguments_fit(wits_value pattern, const wits_value *args, uint32_t count) {
    uint32_t wanted = wits_value_count(pattern);
    bool fits = wanted <= count;
    for (uint32_t i = 0; fits && i < wanted; i++) {
        fits = wt_value_fits(wits_value_at(pattern, i), args[i]);
    }
    return fits;
}

bool wt_text_mentions_word(const char *text, const char *word) {
    while (*text && !wt_after_word(text, word)) {
        text++;
    }
    return *text != '\0';
}

bool wt_is_name_character(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || (unsigned char)c >= 0x80 ||
           (c != '\0' && strchr("_-+.$", c));
}

static bool is_plain(const char *text, size_t length) {
    bool plain = length > 0;
    for (size_t i = 0; plain && i < length; i++) {
        plain = (unsigned char)text[i] < 0x80 && wt_is_name_character(text[i]);
    }
    return plain;
}

static void spell_text(wt_buffer *out, const char *text, size_t length) {
    if (is_plain(text, length)) {
        wt_buffer_add(out, text, length);
    } else {
        wt_write_quoted(wt_buffer_sink(out), text, length);
    }
}

void wt_spell_name(wt_buffer *out, const char *name) {
    spell_text(out, name, strlen(name));
}

static bool is_bare_atom(wits_value atom) {
    const char *text = atom.as.text;
    return is_plain(text, atom.length) && text[0] >= 'a' && text[0] <= 'z' &&
           !wt_text_is_any_case(text, atom.length, "true") &&
           !wt_text_is_any_case(text, atom.length, "false") &&
           !wt_text_is_any_case(text, atom.length, "nil");
}

// AgentSpeak's negations, namespaces, annotations and list tails show only when it is printed.
static bool is_simple(wits_value compound) {
    wits_allocator allocator = wt_system_allocator();
    wt_region region = wt_region_make(&allocator);
    uint32_t count = wits_value_count(compound);
    wits_value *parts = WT_NEW(&region, wits_value, count + 1);
    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] = wits_value_at(compound, i);
    }
    wits_value name = wits_value_name(compound);
    const char *text = name.kind == WITS_ATOM ? name.as.text : NULL;
    bool simple =
        parts && wits_value_equal(compound, wt_keep_compound(&region, text, parts, count));
    wt_region_free(&region);
    return simple;
}

static bool spell(wt_buffer *out, wits_value value, uint32_t depth);

static bool spell_parts(wt_buffer *out, wits_value compound, const char *brackets, uint32_t depth) {
    bool spelt = depth < WT_DEEPEST_SCRIPT_TERM;
    wt_buffer_add(out, brackets, 1);
    for (uint32_t i = 0, count = wits_value_count(compound); spelt && i < count; i++) {
        wt_buffer_add_string(out, i ? ", " : "");
        spelt = spell(out, wits_value_at(compound, i), depth + 1);
    }
    wt_buffer_add(out, brackets + 1, 1);
    return spelt;
}

// Within a term, an atom needs no quote.
static bool spell(wt_buffer *out, wits_value value, uint32_t depth) {
    wits_value name = wits_value_name(value);
    switch (value.kind) {
    case WITS_ATOM:
        wt_buffer_add_string(out, depth > 0 && is_bare_atom(value) ? "" : "'");
        spell_text(out, value.as.text, value.length);
        return true;
    case WITS_LIST:
        return is_simple(value) && spell_parts(out, value, "[]", depth);
    case WITS_TERM:
        if (!is_simple(value)) {
            return false;
        }
        wt_buffer_add_string(
            out, is_plain(name.as.text, name.length) && wt_is_letter(name.as.text[0]) ? "" : "'");
        spell_text(out, name.as.text, name.length);
        return spell_parts(out, value, "()", depth);
    default:
        return value.kind <= WITS_ENTITY && wits_value_print(value, wt_buffer_sink(out));
    }
}

bool wt_spell_value(wt_buffer *out, wits_value value) {
    return spell(out, value, 0);
}

bool wt_spell_term(wt_buffer *out, wits_value term) {
    return spell(out, term, 1);
}

bool wt_spell_call(wt_buffer *out, const char *name, wits_value arguments) {
    wt_spell_name(out, name);
    return wits_value_count(arguments) == 0 || spell_parts(out, arguments, "()", 0);
}
