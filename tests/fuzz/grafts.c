// Mutations for text that keep its shape: a word, a bracket, an element or a line takes the place
// of another of its kind. Changes of bytes seldom get past a parser, and so seldom reach an engine.
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "mutator.h"

typedef enum piece_kind {
    WORD,
    TERM, // A word, a string or a bracket, with the bracket that follows it.
    BRACKET,
    STRING,
    STATEMENT,
    LINE,
    ELEMENT,
    KIND_COUNT
} piece_kind;

typedef struct piece {
    const char *begin;
    const char *end;
} piece;

static bool is_in_word(char letter) {
    return wt_is_letter(letter) || wt_is_digit(letter) || letter == '_';
}

static bool is_any_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static const char *past_word(const char *at, const char *end) {
    while (at < end && (is_in_word(*at) || (at + 1 < end && *at == '-' && is_in_word(at[1])))) {
        at++;
    }
    return at;
}

static const char *past_any_of(const char *at, const char *end, const char *marks) {
    while (at < end && !is_any_of(*at++, marks)) {
    }
    return at;
}

static const char *past_bracket(const char *at, const char *end) {
    int depth = 0;
    do {
        depth += is_any_of(*at, "([{") - is_any_of(*at, ")]}");
    } while (++at < end && depth > 0);
    return at;
}

static const char *past_element(const char *at, const char *end) {
    int depth = 0;
    do {
        const char *tag = past_any_of(at, end, "<");
        at = past_any_of(tag, end, ">");
        depth += tag < end && *tag == '/' ? -1 : at - tag > 1 && at[-2] != '/';
    } while (at < end && depth > 0);
    return at;
}

// The end of the piece of that kind which starts at `at`, or NULL if none does.
static const char *end_of(piece_kind kind, piece text, const char *at) {
    char before = (char)(at > text.begin ? at[-1] : '\n');
    bool starts_word = is_in_word(*at) && !is_in_word(before) && before != '-';
    switch (kind) {
    case WORD:
        return starts_word ? past_word(at, text.end) : NULL;
    case TERM:
        if (starts_word || (is_any_of(*at, "?$.") && !is_in_word(before))) {
            at = past_word(at + 1, text.end);
            return at < text.end && *at == '(' ? past_bracket(at, text.end) : at;
        }
        return is_any_of(before, " (,") && is_any_of(*at, "([") ? past_bracket(at, text.end) : NULL;
    case BRACKET:
        return is_any_of(*at, "([{") ? past_bracket(at, text.end) : NULL;
    case STRING:
        return *at == '"' && is_any_of(before, "=(, ") ? past_any_of(at + 1, text.end, "\"") : NULL;
    case STATEMENT:
        return is_any_of(before, ";") || (before == '-' && at - text.begin > 1 && at[-2] == '<')
                   ? past_any_of(at, text.end, ";\n")
                   : NULL;
    case LINE:
        return before == '\n' ? past_any_of(at, text.end, "\n") : NULL;
    default:
        return *at == '<' && at + 1 < text.end && wt_is_letter(at[1]) ? past_element(at, text.end)
                                                                      : NULL;
    }
}

static bool find(piece_kind kind, piece text, wt_random *dice, piece *found) {
    size_t size = (size_t)(text.end - text.begin);
    size_t start = wt_random_below(dice, (uint32_t)size);
    for (size_t i = 0; i < size; i++) {
        found->begin = text.begin + (start + i) % size;
        found->end = end_of(kind, text, found->begin);
        if (found->end) {
            return true;
        }
    }
    return false;
}

static piece any_extreme(wt_random *dice) {
    static const char *const extremes[] = {"0",     "1",          "-1",         "0.5",
                                           "65536", "2147483648", "4294967295", "9007199254740993",
                                           "1e19",  "1e308",      "-1e308",     "1e-320",
                                           "\"\"",  "[]",         "()",         "_",
                                           "X",     "?x",         "true",       "nil",
                                           "typed", "unknown"};
    const char *text = extremes[wt_random_below(dice, WT_COUNT(extremes))];
    return (piece){text, text + strlen(text)};
}

// Writes `stock` with a piece of `donor` in it. Gives the new size, or 0 if there is no such graft.
static size_t graft(piece stock, piece donor, char *out, size_t capacity, wt_random *dice) {
    piece cut;
    piece scion;
    piece_kind kind = wt_random_below(dice, KIND_COUNT);
    for (int left = 4; !find(kind, stock, dice, &cut) || !find(kind, donor, dice, &scion); left--) {
        if (left == 0) {
            return 0;
        }
        kind = wt_random_below(dice, KIND_COUNT);
    }
    uint32_t choice = wt_random_below(dice, 8);
    if (kind <= TERM && choice < 2) {
        scion = any_extreme(dice);
    } else if (kind > WORD && choice == 2) {
        scion.end = scion.begin;
    } else if (kind >= STATEMENT ? choice > 3 : kind == BRACKET && choice > 5) {
        cut.end = cut.begin;
    }
    piece parts[] = {{stock.begin, cut.begin}, scion, {cut.end, stock.end}};
    size_t size = 0;
    for (size_t i = 0; i < WT_COUNT(parts); i++) {
        size_t length = (size_t)(parts[i].end - parts[i].begin);
        if (length > capacity - size) {
            return 0;
        }
        memcpy(out + size, parts[i].begin, length);
        size += length;
    }
    return size;
}

static piece whole(const uint8_t *data, size_t size) {
    return (piece){(const char *)data, (const char *)data + size};
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t capacity, unsigned seed) {
    wt_random dice = wt_random_make(seed, 0);
    return graft(whole(first, first_size), whole(second, second_size), (char *)out, capacity,
                 &dice);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static char grown[1 << 16];
    wt_random dice = wt_random_make(seed, 0);
    piece text = whole(data, size);
    size_t new_size = wt_random_below(&dice, 2)
                          ? graft(text, text, grown, WT_MIN(capacity, sizeof grown), &dice)
                          : 0;
    memcpy(data, grown, new_size);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, capacity);
}
