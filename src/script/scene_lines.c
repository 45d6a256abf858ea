// The lines of a script that say what the world answers and does.
#include "base/number.h"
#include "base/text.h"
#include "script/lines.h"
#include "toolkit/base64.h"

#define LATEST_MILLISECOND 1e15
#define MOST_TICKS 1000000000

static const char *text_of(const wt_scanner *scanner, wits_span span) {
    return scanner->reporter->source->text + span.begin;
}

bool wt_read_script_name(wt_scanner *scanner, const char *wanted, wt_script_name *name) {
    name->span = wt_scan_word(scanner);
    if (name->span.begin < name->span.end) {
        name->text = wt_region_text(scanner->region, text_of(scanner, name->span),
                                    name->span.end - name->span.begin);
        return name->text != NULL;
    }
    wits_value quoted;
    if (!wt_scan_touches(scanner, '"') || text_of(scanner, name->span)[1] == '"') {
        wt_scan_expected(scanner, wanted);
        return false;
    }
    if (!wt_scan_value(scanner, &quoted)) {
        return false;
    }
    *name = (wt_script_name){quoted.as.text, {name->span.begin, scanner->at}};
    return true;
}

// After a blank, a bracket would start a list.
bool wt_read_call_filter(wt_scanner *scanner, wt_call_filter *filter) {
    if (wt_scan_touches(scanner, '(')) {
        return wt_scan_arguments(scanner, &filter->arguments);
    }
    if (!wt_scan_touches(scanner, '[')) {
        return true;
    }
    scanner->at++;
    wt_script_name variable = {0};
    if (!wt_read_script_name(scanner, "a variable, as in [$team=\"red\"]", &variable)) {
        return false;
    }
    filter->variable = variable.text;
    return (wt_scan_accept(scanner, '=') || wt_scan_expected(scanner, "'='")) &&
           wt_scan_value(scanner, &filter->value) &&
           (wt_scan_accept(scanner, ']') || wt_scan_expected(scanner, "']'"));
}

static bool accept_all_others(wt_scanner *scanner, wt_script_name *name) {
    if (!wt_scan_accept(scanner, WT_SCRIPT_ALL_OTHERS[0])) {
        return false;
    }
    *name = (wt_script_name){WT_SCRIPT_ALL_OTHERS, {scanner->at - 1, scanner->at}};
    return true;
}

bool wt_read_sense_line(wt_scanner *scanner, wt_script_line *line) {
    return (accept_all_others(scanner, &line->sense) ||
            (wt_read_script_name(scanner, "the name of a sense", &line->sense) &&
             wt_read_call_filter(scanner, &line->filter))) &&
           wt_scan_value(scanner, &line->value);
}

static bool read_result(wt_scanner *scanner, wits_result *result) {
    for (*result = WITS_RUNNING; *result <= WITS_FAILED; (*result)++) {
        if (wt_scan_keyword(scanner, wits_result_text(*result))) {
            return true;
        }
    }
    return wt_scan_expected(scanner, "RUNNING, RUNNING_ONCE, FINISHED or FAILED");
}

bool wt_read_action_line(wt_scanner *scanner, wt_script_line *line) {
    if (!accept_all_others(scanner, &line->action) &&
        !wt_read_script_name(scanner, "the name of an action", &line->action)) {
        return false;
    }
    size_t most = (scanner->end - scanner->at) / strlen("FAILED") + 1;
    wits_result *results = WT_NEW(scanner->region, wits_result, most);
    line->results = results;
    do {
        if (!results || !read_result(scanner, &results[line->result_count++])) {
            return false;
        }
    } while (!wt_scan_finished(scanner));
    return true;
}

static bool read_count(wt_scanner *scanner, int64_t least, const char *wanted, uint32_t *count) {
    wits_span word = wt_scan_word(scanner);
    int64_t number = 0;
    if (!wt_parse_integer(text_of(scanner, word), word.end - word.begin, &number) ||
        number < least || number > MOST_TICKS) {
        scanner->at = word.begin;
        return wt_scan_expected(scanner, wanted);
    }
    *count = (uint32_t)number;
    return true;
}

bool wt_read_effect_line(wt_scanner *scanner, wt_script_line *line) {
    if (!wt_read_script_name(scanner, "the name of an action", &line->action)) {
        return false;
    }
    if (wt_scan_accept(scanner, '[') &&
        !(read_count(scanner, 1, "which of its next runs, from 1", &line->only_run) &&
          (wt_scan_accept(scanner, ']') || wt_scan_expected(scanner, "']'")))) {
        return false;
    }
    line->effect = wt_scan_keyword(scanner, "fact")      ? WT_SCRIPT_FACT
                   : wt_scan_keyword(scanner, "retract") ? WT_SCRIPT_RETRACT
                                                         : WT_SCRIPT_SENSE;
    return line->effect == WT_SCRIPT_SENSE
               ? wt_read_sense_line(scanner, line)
               : wt_scan_term(scanner, line->effect == WT_SCRIPT_RETRACT, &line->value);
}

bool wt_read_time_line(wt_scanner *scanner, wt_script_line *line) {
    wits_span word = line->name.span = wt_scan_word(scanner);
    size_t length = word.end - word.begin;
    double milliseconds = -1;
    if (wt_parse_number(text_of(scanner, word), length, &milliseconds) != length || length == 0 ||
        milliseconds < 0 || milliseconds > LATEST_MILLISECOND) {
        scanner->at = word.begin;
        return wt_scan_expected(scanner, "a time in milliseconds, from 0 to 1e15");
    }
    line->time = (wits_time)(milliseconds * 1000 + 0.5);
    return true;
}

bool wt_read_tick_line(wt_scanner *scanner, wt_script_line *line) {
    line->ticks = 1;
    return wt_scan_finished(scanner) ||
           read_count(scanner, 0, "a whole number of ticks, up to 1000000000", &line->ticks);
}

// State machines name their events freely, so a name alone may start with any character.
bool wt_read_event_line(wt_scanner *scanner, wt_script_line *line) {
    uint32_t begin = scanner->at;
    wt_script_name name = {0};
    if (!wt_read_script_name(scanner, "the name of an event", &name)) {
        return false;
    }
    line->value = wits_atom(name.text);
    if (!wt_scan_touches(scanner, '(')) {
        return true;
    }
    scanner->at = begin;
    return wt_scan_term(scanner, false, &line->value);
}

bool wt_read_fact_line(wt_scanner *scanner, wt_script_line *line) {
    return wt_scan_term(scanner, line->verb == WT_SCRIPT_RETRACT, &line->value);
}

bool wt_read_mail_line(wt_scanner *scanner, wt_script_line *line) {
    return wt_read_script_name(scanner, "the name of an agent", &line->name) &&
           wt_read_script_name(scanner, "a verb such as tell or achieve", &line->second) &&
           wt_scan_content(scanner, line->verb == WT_SCRIPT_EXPECT, &line->value);
}

bool wt_read_resume_line(wt_scanner *scanner, wt_script_line *line) {
    if (!wt_read_time_line(scanner, line)) {
        return false;
    }
    wits_span rest = {scanner->at, scanner->end};
    wits_span word = wt_source_next_word(scanner->reporter->source, &rest);
    size_t size = word.end - word.begin;
    char *bytes = WT_NEW(scanner->region, char, size + 1);
    if (!bytes) {
        return false;
    }
    if (size == 0 || !wt_base64_decode(text_of(scanner, word), size, bytes, &size)) {
        return wt_scan_expected(scanner, "an agent's save in base 64");
    }
    scanner->at = word.end;
    line->value = wits_text(WITS_STRING, bytes, size);
    return true;
}
