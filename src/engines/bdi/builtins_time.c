// The internal actions that tell the time and schedule events.
#include "agent/services.h"
#include "base/number.h"
#include "base/text.h"
#include "engines/bdi/introspection.h"

#define DAY (WITS_SECONDS(1) * 86400)

static bdi_flow answer_numbers(const bdi_call *call, const int64_t numbers[4]) {
    for (uint32_t i = 0; i < WT_MIN(call->count, 4); i++) {
        if (wt_bdi_answer_number(call, i, (double)numbers[i]) != BDI_NEXT) {
            return BDI_FAIL;
        }
    }
    return BDI_NEXT;
}

static bdi_flow time_of_day(const bdi_call *call) {
    int64_t milliseconds = wt_calendar_time(call->m->turn) % DAY / 1000;
    return answer_numbers(call, (int64_t[4]){milliseconds / 3600000, milliseconds / 60000 % 60,
                                             milliseconds / 1000 % 60, milliseconds % 1000});
}

static int64_t days_in(int64_t year, int64_t month) {
    static const uint8_t lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month] + (month == 1 && leap);
}

static bdi_flow date(const bdi_call *call) {
    enum {
        DAYS_IN_400_YEARS = 146097
    };
    int64_t days = wt_calendar_time(call->m->turn) / DAY;
    int64_t months = (1970 + days / DAYS_IN_400_YEARS * 400) * 12;
    for (days %= DAYS_IN_400_YEARS; days >= days_in(months / 12, months % 12); months++) {
        days -= days_in(months / 12, months % 12);
    }
    return answer_numbers(call, (int64_t[4]){months / 12, months % 12 + 1, days + 1});
}

static bdi_flow nano_time(const bdi_call *call) {
    return wt_bdi_answer_number(call, 0, (double)wt_now(call->m->activation) * 1000);
}

// Reads "now +2 s".
static bool read_delay(const char *text, double *milliseconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"", 1},          {"ms", 1},      {"s", 1e3},      {"second", 1e3},
                 {"seconds", 1e3}, {"m", 6e4},     {"minute", 6e4}, {"minutes", 6e4},
                 {"h", 36e5},      {"hour", 36e5}, {"hours", 36e5}, {"d", 864e5},
                 {"day", 864e5},   {"days", 864e5}};
    text += strspn(text, " ");
    if (strncmp(text, "now", strlen("now")) != 0) {
        return false;
    }
    text += strlen("now") + strspn(text + strlen("now"), " ");
    *milliseconds = 0;
    if (*text != '+') {
        return *text == '\0';
    }
    text += 1 + strspn(text + 1, " ");
    size_t digits = wt_is_digit(*text) ? wt_parse_number(text, strlen(text), milliseconds) : 0;
    text += digits + strspn(text + digits, " ");
    size_t length = strcspn(text, " ");
    for (size_t i = 0; digits && i < WT_COUNT(units); i++) {
        if (wt_text_is(text, length, units[i].name)) {
            *milliseconds *= units[i].milliseconds;
            return text[length + strspn(text + length, " ")] == '\0';
        }
    }
    return false;
}

static bdi_flow at(const bdi_call *call) {
    wt_term when = bdi_arg(call, 0);
    double milliseconds = 0;
    if (!wt_is(when, WT_STRING) || !read_delay(wt_text_of(when), &milliseconds)) {
        return wt_bdi_wrong_argument(call, 0, "a time such as \"now +2 s\", in ms, s, m, h or d");
    }
    bdi_event event = BDI_ADDED;
    wt_term literal = wt_bdi_trigger_argument(call, 1, &event);
    if (literal && !wt_is_literal(literal)) {
        return wt_bdi_wrong_argument(call, 1, "an event that has a name");
    }
    return bdi_flow_if(literal && wt_bdi_schedule(call->m, event, literal, milliseconds));
}

const bdi_builtin wt_bdi_time_builtins[] = {
    {".time", time_of_day, 3, 4},
    {".date", date, 3, 3},
    {".nano_time", nano_time, 1, 1},
    {".at", at, 2, 2},
    {NULL, NULL, 0, 0},
};
