// The `expect` lines of a script.
#include <wits/crowd.h>

#include "base/text.h"
#include "script/lines.h"

static bool read_calls(wt_scanner *scanner, wt_script_line *line) {
    wt_expectation *expected = &line->expectation;
    wt_script_call *calls =
        WT_NEW(scanner->region, wt_script_call, (scanner->end - scanner->at) / 2 + 1);
    expected->calls = calls;
    do {
        wt_script_call *call = calls ? &calls[expected->call_count++] : NULL;
        if (!call || !wt_read_script_name(scanner, "the name of an action", &call->name) ||
            !wt_read_call_filter(scanner, &call->filter)) {
            return false;
        }
    } while (wt_scan_accept(scanner, ','));
    return true;
}

static bool read_nothing(wt_scanner *scanner, wt_script_line *line) {
    (void)scanner;
    (void)line;
    return true;
}

static bool read_node(wt_scanner *scanner, wt_script_line *line) {
    return wt_read_script_name(scanner, "a name from the brain", &line->name);
}

static bool read_data(wt_scanner *scanner, wt_script_line *line) {
    return wt_read_script_name(scanner, "the name of a variable", &line->name) &&
           wt_scan_content(scanner, true, &line->value);
}

static bool read_pattern(wt_scanner *scanner, wt_script_line *line) {
    return wt_scan_term(scanner, true, &line->value);
}

static bool read_text(wt_scanner *scanner, wt_script_line *line) {
    bool is_quoted = !wt_scan_finished(scanner) && wt_scan_touches(scanner, '"');
    return is_quoted ? wt_read_script_name(scanner, "some text", &line->name)
                     : wt_scan_expected(scanner, "text in double quotes");
}

static bool read_outcome(wt_scanner *scanner, wt_script_line *line) {
    for (wits_outcome outcome = WITS_TICK_YIELD; outcome < WITS_TICK_FAULTED; outcome++) {
        if (wt_scan_keyword(scanner, wits_outcome_text(outcome))) {
            line->name.text = wits_outcome_text(outcome);
            return true;
        }
    }
    return wt_scan_expected(scanner,
                            "yield, idle, blocked, paused, goal, stall, finished or failed");
}

static const struct {
    const char *word;
    wt_line_reader *read;
} claims[] = {
    [WT_CLAIM_RUNNING] = {"running", read_calls},  [WT_CLAIM_RAN] = {"ran", read_calls},
    [WT_CLAIM_STARTED] = {"started", read_calls},  [WT_CLAIM_STOPPED] = {"stopped", read_calls},
    [WT_CLAIM_IDLE] = {"idle", read_nothing},      [WT_CLAIM_CHOSE] = {"chose", read_node},
    [WT_CLAIM_STATE] = {"state", read_node},       [WT_CLAIM_DATA] = {"data", read_data},
    [WT_CLAIM_FACT] = {"fact", read_pattern},      [WT_CLAIM_PRINTED] = {"printed", read_text},
    [WT_CLAIM_SENT] = {"sent", wt_read_mail_line}, [WT_CLAIM_END] = {"end", read_outcome},
};

static bool refuse_claim(wt_scanner *scanner) {
    const wt_source *source = scanner->reporter->source;
    wits_span word = wt_scan_word(scanner);
    wt_speller speller = wt_speller_make(source->text + word.begin, word.end - word.begin);
    for (size_t i = 0; i < WT_COUNT(claims); i++) {
        wt_speller_offer(&speller, claims[i].word);
    }
    if (speller.best) {
        wt_error(scanner->reporter, word, "script-syntax", "nothing can be expected with '%.*s'%s",
                 WT_SPAN_ARGS(source, word), wt_speller_hint(&speller));
        return false;
    }
    scanner->at = word.begin;
    return wt_scan_expected(scanner, "running, ran, started, stopped, idle, chose, state, data, "
                                     "fact, printed, sent or end");
}

bool wt_read_expect_line(wt_scanner *scanner, wt_script_line *line) {
    wt_expectation *expected = &line->expectation;
    wt_scan_finished(scanner);
    expected->span.begin = scanner->at;
    expected->negated = wt_scan_keyword(scanner, "not");
    for (uint32_t claim = 0; claim < WT_COUNT(claims); claim++) {
        if (wt_scan_keyword(scanner, claims[claim].word)) {
            expected->claim = (wt_claim)claim;
            bool read = claims[claim].read(scanner, line);
            const char *text = scanner->reporter->source->text;
            for (expected->span.end = scanner->at; wt_is_blank(text[expected->span.end - 1]);) {
                expected->span.end--;
            }
            return read;
        }
    }
    return refuse_claim(scanner);
}
