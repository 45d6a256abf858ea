// What the compiler and the interpreter must work out alike.
#include "engines/chart/program.h"

#include "base/number.h"

uint32_t wt_chart_domain(const wt_chart_program *program, const wt_chart_arrow *arrow, uint32_t low,
                         uint32_t high) {
    const wt_chart_place *states = program->states;
    uint32_t at = arrow->is_internal ? arrow->source : states[arrow->source].parent;
    while (at != 0 &&
           !(states[at].shape == WT_CHART_IS_COMPOUND && low > at && high < states[at].end)) {
        at = states[at].parent;
    }
    return at;
}

bool wt_chart_parse_delay(const char *text, size_t length, wits_time *delay) {
    static const struct {
        const char *name;
        double microseconds;
    } units[] = {{"ms", 1e3}, {"s", 1e6}, {"m", 6e7}, {"min", 6e7}, {"h", 36e8}};
    for (; length && wt_is_blank(*text); length--) {
        text++;
    }
    while (length && wt_is_blank(text[length - 1])) {
        length--;
    }
    double amount = 0;
    size_t at = wt_parse_number(text, length, &amount);
    if (at == 0 || amount < 0) {
        return false;
    }
    while (at < length && wt_is_blank(text[at])) {
        at++;
    }
    double scale = at == length && amount == 0 ? 1 : 0;
    for (size_t i = 0; i < WT_COUNT(units); i++) {
        scale = wt_text_is_any_case(text + at, length - at, units[i].name) ? units[i].microseconds
                                                                           : scale;
    }
    *delay = scale > 0 ? (wits_time)WT_MIN(amount * scale + 0.5, 0x1p61) : 0;
    return scale > 0;
}

bool wt_chart_find_file(const char *caller, const char *reference, wt_buffer *path) {
    if (wt_starts_with(reference, "file:")) {
        reference += strlen(wt_starts_with(reference, "file://") ? "file://" : "file:");
    } else if (strstr(reference, "://")) {
        return false;
    }
    wt_buffer_path_beside(path, caller, reference);
    return true;
}

bool wt_chart_is_chart_type(const char *type) {
    return strcmp(type, "scxml") == 0 || strcmp(type, "http://www.w3.org/TR/scxml/") == 0 ||
           strcmp(type, "http://www.w3.org/TR/scxml") == 0;
}
