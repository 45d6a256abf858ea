#include "server/brief.h"

#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

enum {
    LONGEST_BRIEF = 1000
};

// How many bytes at `text` are a number with a fraction, such as 12.3456; or 0.
static size_t fraction_length(const char *text) {
    static const char digits[] = "0123456789";
    size_t whole = strspn(text, digits);
    size_t part = whole && text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
    if (!part) {
        return 0;
    }
    const char *end = text + whole + 1 + part;
    return *end == 'e' || (*end == '.' && wt_is_digit(end[1])) ? 0 : (size_t)(end - text);
}

// Digits after this are part of a name, such as bot1.250.lap.
static bool is_within_name(char before) {
    return wt_is_letter(before) || wt_is_digit(before) || before == '_' || before == '.';
}

// Two places, unless that would leave fewer than two digits.
static void add_rounded(wt_buffer *out, const char *text, size_t length) {
    double number = 0;
    double scale = 100;
    wt_parse_number(text, length, &number);
    while (number > 0 && number * scale < 10 && scale < 1e6) {
        scale *= 10;
    }
    char rounded[WT_NUMBER_TEXT];
    wt_buffer_add(out, rounded, wt_format_number(round(number * scale) / scale, rounded));
}

json_t *wt_json_brief_text(const char *text, size_t longest) {
    char storage[LONGEST_BRIEF + sizeof "…"];
    wt_buffer out = wt_buffer_in(storage, WT_MIN(longest, LONGEST_BRIEF));
    bool quoted = false;
    for (char before = ' '; *text && !out.failed; before = text[-1]) {
        size_t fraction = quoted || is_within_name(before) ? 0 : fraction_length(text);
        size_t length = quoted && text[0] == '\\' && text[1] ? 2 : 1;
        while (!fraction && wt_utf8_continues(text[length])) {
            length++;
        }
        if (fraction) {
            add_rounded(&out, text, fraction);
        } else {
            wt_buffer_add(&out, text, length);
        }
        quoted ^= *text == '"';
        text += fraction ? fraction : length;
    }
    memcpy(storage + out.size, out.failed ? "…" : "", out.failed ? sizeof "…" : 1);
    return wt_json_text(storage);
}

json_t *wt_json_brief(wits_value value, size_t longest) {
    char storage[2 * LONGEST_BRIEF];
    wt_buffer whole = wt_buffer_in(storage, sizeof storage);
    wits_value_print(value, wt_buffer_sink(&whole));
    return wt_json_brief_text(wt_buffer_text(&whole), longest);
}
