#include "script/script.h"

#include "base/number.h"
#include "base/text.h"
#include "script/lines.h"

static const struct {
    const char *word;
    wt_line_reader *read;
} verbs[] = {
    [WT_SCRIPT_SENSE] = {"sense", wt_read_sense_line},
    [WT_SCRIPT_ACTION] = {"action", wt_read_action_line},
    [WT_SCRIPT_EFFECT] = {"effect", wt_read_effect_line},
    [WT_SCRIPT_TIME] = {"time", wt_read_time_line},
    [WT_SCRIPT_TICK] = {"tick", wt_read_tick_line},
    [WT_SCRIPT_EVENT] = {"event", wt_read_event_line},
    [WT_SCRIPT_FACT] = {"fact", wt_read_fact_line},
    [WT_SCRIPT_RETRACT] = {"retract", wt_read_fact_line},
    [WT_SCRIPT_MAIL] = {"mail", wt_read_mail_line},
    [WT_SCRIPT_RESUME] = {"resume", wt_read_resume_line},
    [WT_SCRIPT_EXPECT] = {"expect", wt_read_expect_line},
    [WT_SCRIPT_SHARED] = {"shared", wt_read_fact_line},
    [WT_SCRIPT_BRAIN] = {"brain", wt_read_brain_line},
    [WT_SCRIPT_AGENT] = {"agent", wt_read_agent_line},
    [WT_SCRIPT_GAME] = {"game", wt_read_named_line},
    [WT_SCRIPT_DIALECT] = {"dialect", wt_read_named_line},
    [WT_SCRIPT_SEED] = {"seed", wt_read_seed_line},
    [WT_SCRIPT_DECLARE] = {"declare", wt_read_declare_line},
    [WT_SCRIPT_TEST] = {"test", wt_read_test_line},
};

typedef struct parser {
    wt_scanner scanner;
    wits_time clock;
    wits_time shared_clock; // Where the lines before the first test leave it.
    bool within_test;
} parser;

static bool refuse_verb(wt_scanner *scanner) {
    const wt_source *source = scanner->reporter->source;
    wits_span word = wt_scan_word(scanner);
    if (word.begin == word.end) {
        return wt_scan_expected(scanner, "a command, or # for a comment");
    }
    wt_speller speller = wt_speller_make(source->text + word.begin, word.end - word.begin);
    for (uint32_t verb = 0; verb < WT_COUNT(verbs); verb++) {
        wt_speller_offer(&speller, verbs[verb].word);
    }
    wt_error(scanner->reporter, word, "script-command", "there is no command '%.*s'%s",
             WT_SPAN_ARGS(source, word),
             speller.best ? wt_speller_hint(&speller)
                          : "; a line starts with a word such as sense, action, fact, event, time, "
                            "tick or expect");
    return false;
}

static bool read_line(wt_scanner *scanner, wt_script_line *line) {
    *line = (wt_script_line){.span = {scanner->at, scanner->end}};
    if (wt_scan_accept(scanner, '[') &&
        !(wt_read_script_name(scanner, "the name of an agent", &line->agent) &&
          (wt_scan_accept(scanner, ']') || wt_scan_expected(scanner, "']'")))) {
        return false;
    }
    while (!wt_scan_keyword(scanner, verbs[line->verb].word)) {
        if (++line->verb == WT_COUNT(verbs)) {
            return refuse_verb(scanner);
        }
    }
    if (line->agent.text && (line->verb < WT_SCRIPT_EVENT || line->verb > WT_SCRIPT_EXPECT)) {
        wt_error(scanner->reporter, line->agent.span, "script-syntax",
                 "'%s' is for all agents; only event, fact, retract, mail, resume and expect can "
                 "be for one",
                 verbs[line->verb].word);
        return false;
    }
    return verbs[line->verb].read(scanner, line) &&
           (wt_scan_finished(scanner) || wt_scan_expected(scanner, "the end of the line"));
}

static bool keep_time(parser *in, const wt_script_line *line) {
    if (line->verb == WT_SCRIPT_TEST) {
        in->clock = in->shared_clock = in->within_test ? in->shared_clock : in->clock;
        in->within_test = true;
    }
    if (line->verb != WT_SCRIPT_TIME && line->verb != WT_SCRIPT_RESUME) {
        return true;
    }
    if (line->time < in->clock) {
        char earlier[WT_NUMBER_TEXT];
        wt_format_number((double)in->clock / 1000, earlier);
        wt_error(in->scanner.reporter, line->name.span, "script-time",
                 "the clock is at %s already, and cannot go back; a time counts from the start",
                 earlier);
        return false;
    }
    in->clock = line->time;
    return true;
}

static wits_status parse(wt_script *script, wits_log log) {
    wt_reporter reporter = {.log = log, .source = &script->source};
    parser in = {.scanner = {.reporter = &reporter, .region = &script->region}};
    for (uint32_t index = 0; index < script->source.line_count; index++) {
        wits_span span = wt_source_line(&script->source, index);
        in.scanner.at = span.begin;
        in.scanner.end = span.end;
        wt_script_line line;
        bool read = !wt_scan_finished(&in.scanner) && read_line(&in.scanner, &line) &&
                    keep_time(&in, &line);
        if (script->region.failed ||
            (read && !WT_PUSH(script->region.allocator, &script->lines, line))) {
            return WITS_ERROR_MEMORY;
        }
    }
    return reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
}

wits_status wt_script_load(wt_script *script, wits_runtime *runtime, const char *path,
                           wits_log log) {
    *script = (wt_script){.region = wt_region_make(&runtime->allocator)};
    wits_status status =
        wt_source_read(&script->source, &script->region, &runtime->files, path, log);
    return status == WITS_OK ? parse(script, log) : status;
}

wits_status wt_script_load_text(wt_script *script, wits_runtime *runtime, const char *path,
                                const char *text, wits_log log) {
    *script = (wt_script){.region = wt_region_make(&runtime->allocator)};
    wits_status status =
        wt_source_decode(&script->source, &script->region, path, text, strlen(text), log);
    return status == WITS_OK ? parse(script, log) : status;
}

void wt_script_free(wt_script *script) {
    WT_FREE_ARRAY(script->region.allocator, &script->lines);
    wt_region_free(&script->region);
}

uint32_t wt_script_test_count(const wt_script *script) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < script->lines.count; i++) {
        count += script->lines.items[i].verb == WT_SCRIPT_TEST;
    }
    return WT_MAX(count, 1);
}

wits_status wt_script_pick_test(const wt_script *script, uint32_t index, wt_script *test) {
    const wits_allocator *allocator = script->region.allocator;
    *test = (wt_script){.region = wt_region_make(allocator), .source = script->source};
    uint32_t tests_begun = 0;
    for (uint32_t i = 0; i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        tests_begun += line->verb == WT_SCRIPT_TEST;
        if ((tests_begun == 0 || tests_begun == index + 1) &&
            !WT_PUSH(allocator, &test->lines, *line)) {
            return WITS_ERROR_MEMORY;
        }
    }
    return WITS_OK;
}

const wt_script_line *wt_script_find(const wt_script *script, wt_script_verb verb) {
    for (uint32_t i = script ? script->lines.count : 0; i-- > 0;) {
        if (script->lines.items[i].verb == verb) {
            return &script->lines.items[i];
        }
    }
    return NULL;
}
