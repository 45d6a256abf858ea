#include "script/script.h"

#include "base/number.h"
#include "base/text.h"
#include "script/scanner.h"

#define LATEST_MILLISECOND 1e15
#define MOST_TICKS 1000000000

typedef struct parser {
    wt_scanner scanner;
    const wt_source *source;
    wits_time clock;
} parser;

static bool read_name(parser *in, const char *wanted, wt_script_name *name) {
    name->span = wt_scan_word(&in->scanner);
    if (name->span.begin == name->span.end) {
        wt_scan_expected(&in->scanner, wanted);
        return false;
    }
    name->text = wt_region_text(in->scanner.region, in->source->text + name->span.begin,
                                name->span.end - name->span.begin);
    return name->text != NULL;
}

// After the bracket of NAME[$variable=VALUE].
static bool read_condition(parser *in, wt_script_line *line) {
    wt_scanner *scanner = &in->scanner;
    wt_script_name variable = {0};
    if (!read_name(in, "a variable, as in [$team=\"red\"]", &variable)) {
        return false;
    }
    line->variable = variable.text;
    return (wt_scan_accept(scanner, '=') || wt_scan_expected(scanner, "'='")) &&
           wt_scan_value(scanner, &line->argument) &&
           (wt_scan_accept(scanner, ']') || wt_scan_expected(scanner, "']'"));
}

static bool read_sense(parser *in, wt_script_line *line) {
    if (!read_name(in, "the name of a sense", &line->sense)) {
        return false;
    }
    // After a blank, a bracket starts a list.
    bool conditional = in->source->text[in->scanner.at] == '[';
    in->scanner.at += conditional;
    return (!conditional || read_condition(in, line)) && wt_scan_value(&in->scanner, &line->value);
}

static bool read_result(parser *in, wits_result *result) {
    wits_span word = wt_scan_word(&in->scanner);
    const char *text = in->source->text + word.begin;
    for (*result = WITS_RUNNING; *result <= WITS_FAILED; (*result)++) {
        if (wt_text_is_any_case(text, word.end - word.begin, wits_result_text(*result))) {
            return true;
        }
    }
    in->scanner.at = word.begin;
    return wt_scan_expected(&in->scanner, "RUNNING, RUNNING_ONCE, FINISHED or FAILED");
}

static bool read_action(parser *in, wt_script_line *line) {
    if (!read_name(in, "the name of an action", &line->action)) {
        return false;
    }
    size_t most = (in->scanner.end - in->scanner.at) / strlen("FAILED") + 1;
    wits_result *results = WT_NEW(in->scanner.region, wits_result, most);
    line->results = results;
    do {
        if (!results || !read_result(in, &results[line->result_count++])) {
            return false;
        }
    } while (!wt_scan_finished(&in->scanner));
    return true;
}

static bool read_effect(parser *in, wt_script_line *line) {
    return read_name(in, "the name of an action", &line->action) && read_sense(in, line);
}

static bool read_time(parser *in, wt_script_line *line) {
    wits_span word = wt_scan_word(&in->scanner);
    size_t length = word.end - word.begin;
    double milliseconds = -1;
    if (wt_parse_number(in->source->text + word.begin, length, &milliseconds) != length ||
        length == 0 || milliseconds < 0 || milliseconds > LATEST_MILLISECOND) {
        in->scanner.at = word.begin;
        return wt_scan_expected(&in->scanner, "a time in milliseconds, from 0 to 1e15");
    }
    line->time = (wits_time)(milliseconds * 1000 + 0.5);
    if (line->time < in->clock) {
        char earlier[WT_NUMBER_TEXT];
        wt_format_number((double)in->clock / 1000, earlier);
        wt_error(in->scanner.reporter, word, "script-time",
                 "the clock is at %s already, and cannot go back; a time counts from the start",
                 earlier);
        return false;
    }
    in->clock = line->time;
    return true;
}

static bool read_tick(parser *in, wt_script_line *line) {
    int64_t count = 1;
    if (!wt_scan_finished(&in->scanner)) {
        wits_span word = wt_scan_word(&in->scanner);
        if (!wt_parse_integer(in->source->text + word.begin, word.end - word.begin, &count) ||
            count < 0 || count > MOST_TICKS) {
            in->scanner.at = word.begin;
            return wt_scan_expected(&in->scanner, "a whole number of ticks, up to 1000000000");
        }
    }
    line->ticks = (uint32_t)count;
    return true;
}

// State machines name their events freely, so a name alone may start with any character.
static bool read_event(parser *in, wt_script_line *line) {
    uint32_t begin = in->scanner.at;
    wt_script_name name = {0};
    if (!read_name(in, "the name of an event", &name)) {
        return false;
    }
    line->value = wits_atom(name.text);
    if (in->source->text[in->scanner.at] != '(') {
        return true;
    }
    in->scanner.at = begin;
    return wt_scan_term(&in->scanner, false, &line->value);
}

static bool read_fact(parser *in, wt_script_line *line) {
    return wt_scan_term(&in->scanner, line->verb == WT_SCRIPT_RETRACT, &line->value);
}

static const struct {
    const char *word;
    bool (*read)(parser *in, wt_script_line *line);
} verbs[] = {
    [WT_SCRIPT_SENSE] = {"sense", read_sense},    [WT_SCRIPT_ACTION] = {"action", read_action},
    [WT_SCRIPT_EFFECT] = {"effect", read_effect}, [WT_SCRIPT_TIME] = {"time", read_time},
    [WT_SCRIPT_TICK] = {"tick", read_tick},       [WT_SCRIPT_EVENT] = {"event", read_event},
    [WT_SCRIPT_FACT] = {"fact", read_fact},       [WT_SCRIPT_RETRACT] = {"retract", read_fact},
};

static bool read_line(parser *in, wt_script_line *line) {
    wits_span word = wt_scan_word(&in->scanner);
    if (word.begin == word.end) {
        return wt_scan_expected(&in->scanner, "a command, or # for a comment");
    }
    const char *text = in->source->text + word.begin;
    wt_speller speller = wt_speller_make(text, word.end - word.begin);
    for (uint32_t verb = 0; verb < WT_COUNT(verbs); verb++) {
        if (wt_text_is_any_case(text, word.end - word.begin, verbs[verb].word)) {
            *line = (wt_script_line){.verb = (wt_script_verb)verb,
                                     .span = {word.begin, in->scanner.end}};
            return verbs[verb].read(in, line) &&
                   (wt_scan_finished(&in->scanner) ||
                    wt_scan_expected(&in->scanner, "the end of the line"));
        }
        wt_speller_offer(&speller, verbs[verb].word);
    }
    wt_error(in->scanner.reporter, word, "script-command", "there is no command '%.*s'%s",
             WT_SPAN_ARGS(in->source, word),
             speller.best ? wt_speller_hint(&speller)
                          : "; a line starts with sense, action, effect, time, tick, event, fact "
                            "or retract");
    return false;
}

wits_status wt_script_load(wt_script *script, wits_runtime *runtime, const char *path,
                           wits_log log) {
    *script = (wt_script){.region = wt_region_make(&runtime->allocator)};
    wits_status status =
        wt_source_read(&script->source, &script->region, &runtime->files, path, log);
    if (status != WITS_OK) {
        return status;
    }
    wt_reporter reporter = {.log = log, .source = &script->source};
    parser in = {{.reporter = &reporter, .region = &script->region}, &script->source, 0};
    for (uint32_t index = 0; index < script->source.line_count; index++) {
        wits_span span = wt_source_line(&script->source, index);
        in.scanner.at = span.begin;
        in.scanner.end = span.end;
        wt_script_line line;
        bool read = !wt_scan_finished(&in.scanner) && read_line(&in, &line);
        if (script->region.failed ||
            (read && !WT_PUSH(&runtime->allocator, &script->lines, line))) {
            return WITS_ERROR_MEMORY;
        }
    }
    return reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
}

void wt_script_free(wt_script *script) {
    WT_FREE_ARRAY(script->region.allocator, &script->lines);
    wt_region_free(&script->region);
}
