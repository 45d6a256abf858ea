// Characters, names and paths, untouched by the host's locale.
#ifndef WT_TEXT_H
#define WT_TEXT_H

#include <wits/base.h>

static inline bool wt_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool wt_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool wt_is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char wt_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

// Whether `length` bytes at `text` spell `word`.
bool wt_text_is(const char *text, size_t length, const char *word);
bool wt_text_is_any_case(const char *text, size_t length, const char *word);

// In any letter case. `words` end in NULL.
bool wt_text_is_listed(const char *text, size_t length, const char *const *words);

bool wt_starts_with(const char *text, const char *start);
bool wt_contains_any_case(const char *text, const char *word);

// Cuts the text between characters if it does not fit.
void wt_copy_text(char *storage, size_t capacity, const char *text);

// From 0 for '0' to 35 for 'z' in either case, and 36 for anything else.
uint32_t wt_digit_value(char c);

// Where the part after the last dot starts: "Health" in "bot.sense.Health".
size_t wt_last_dotted_part(const char *text, size_t length);

// What follows the last slash, and within that the last dot onward (or "").
const char *wt_path_name(const char *path);
const char *wt_path_extension(const char *path);

// Of all before the name, with its last slash.
size_t wt_path_folder_length(const char *path);

// In any letter case. `extension` has its dot.
bool wt_path_has_extension(const char *path, const char *extension);
// `extensions` end in NULL.
bool wt_path_has_any_extension(const char *path, const char *const *extensions);

// On Windows or anywhere else.
bool wt_path_is_absolute(const char *path);

static inline bool wt_utf8_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Returns the bytes written, at most 4.
size_t wt_utf8_encode(uint32_t character, char *out);

// Returns the bytes read, or 0 if they are not UTF-8.
size_t wt_utf8_decode(const char *text, size_t length, uint32_t *character);

// `length`, less any character that is cut short at the end.
size_t wt_utf8_whole_length(const char *text, size_t length);

// Writes text in double quotes, escaped so that it is also a JSON string.
bool wt_write_quoted(wits_sink sink, const char *text, size_t length);

// Finds the known name that a mistyped one most likely means.
typedef struct wt_speller {
    const char *typed;
    size_t typed_length;
    const char *best; // NULL while nothing is close.
    uint32_t distance;
    char hint[96];
} wt_speller;

wt_speller wt_speller_make(const char *typed, size_t length);
void wt_speller_offer(wt_speller *speller, const char *candidate);
void wt_speller_offer_all(wt_speller *speller, const char *const *candidates); // They end in NULL.

// "; did you mean 'health'?", or "".
const char *wt_speller_hint(wt_speller *speller);

#endif
