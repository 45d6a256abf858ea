// The lines of a script that say who takes part, and in what game.
#include "base/text.h"
#include "script/lines.h"

// A path has slashes, so it runs to the next blank.
bool wt_read_brain_line(wt_scanner *scanner, wt_script_line *line) {
    const wt_source *source = scanner->reporter->source;
    if (wt_scan_finished(scanner) || wt_scan_touches(scanner, '"')) {
        if (!wt_read_script_name(scanner, "a brain's file", &line->name)) {
            return false;
        }
    } else {
        wits_span rest = {scanner->at, scanner->end};
        wits_span path = wt_source_next_word(source, &rest);
        scanner->at = path.end;
        line->name = (wt_script_name){
            wt_region_text(scanner->region, source->text + path.begin, path.end - path.begin),
            path};
    }
    return !wt_scan_keyword(scanner, "as") ||
           wt_read_script_name(scanner, "the agent's name", &line->second);
}

// Names with `separator` between them or, if that is a blank, up to the end of the line.
static const char **read_names(wt_scanner *scanner, char separator, const char *wanted) {
    const char **names = WT_NEW(scanner->region, const char *, scanner->end - scanner->at + 1);
    bool more = separator != ' ' || !wt_scan_finished(scanner);
    for (uint32_t count = 0; names && more; count++) {
        wt_script_name name = {0};
        if (!wt_read_script_name(scanner, wanted, &name)) {
            return NULL;
        }
        names[count] = name.text;
        more = separator == ' ' ? !wt_scan_finished(scanner) : wt_scan_accept(scanner, separator);
    }
    return names;
}

bool wt_read_agent_line(wt_scanner *scanner, wt_script_line *line) {
    return wt_read_script_name(scanner, "the name of an agent", &line->name) &&
           (line->services = read_names(scanner, ' ', "a service that it offers")) != NULL;
}

bool wt_read_named_line(wt_scanner *scanner, wt_script_line *line) {
    return wt_read_script_name(scanner, line->verb == WT_SCRIPT_GAME ? "a game" : "a dialect",
                               &line->name);
}

bool wt_read_seed_line(wt_scanner *scanner, wt_script_line *line) {
    return wt_scan_unsigned(scanner, "a whole number", &line->seed);
}

static bool read_parameter(wt_scanner *scanner, wits_parameter *parameter) {
    wt_script_name name = {0};
    if (!wt_read_script_name(scanner, "the name of a parameter", &name)) {
        return false;
    }
    parameter->name = name.text;
    if (wt_scan_accept(scanner, ':') &&
        !(parameter->choices = read_names(scanner, '|', "a choice, as in pace: WALK|RUN"))) {
        return false;
    }
    parameter->optional = wt_scan_accept(scanner, '=');
    return !parameter->optional || wt_scan_value(scanner, &parameter->fallback);
}

// After the bracket.
static bool read_parameters(wt_scanner *scanner, wits_word *word) {
    wits_parameter *parameters = WT_NEW(scanner->region, wits_parameter, WITS_MAX_ARGS);
    word->parameters = parameters;
    if (!parameters || wt_scan_accept(scanner, ')')) {
        return parameters != NULL;
    }
    do {
        word->variadic = wt_scan_keyword(scanner, "...");
        if (!word->variadic && !read_parameter(scanner, &parameters[word->parameter_count++])) {
            return false;
        }
    } while (!word->variadic && word->parameter_count < WITS_MAX_ARGS &&
             wt_scan_accept(scanner, ','));
    return wt_scan_accept(scanner, ')') || wt_scan_expected(scanner, "')'");
}

bool wt_read_declare_line(wt_scanner *scanner, wt_script_line *line) {
    wits_word *word = WT_NEW(scanner->region, wits_word, 1);
    if (!word) {
        return false;
    }
    line->word = word;
    if (wt_scan_keyword(scanner, "action")) {
        word->kind = WITS_WORD_ACTION;
    } else if (wt_scan_keyword(scanner, "function")) {
        word->kind = WITS_WORD_FUNCTION;
    } else if (!wt_scan_keyword(scanner, "sense")) {
        return wt_scan_expected(scanner, "sense, action or function");
    }
    if (!wt_read_script_name(scanner, "its name", &line->name)) {
        return false;
    }
    word->name = line->name.text;
    return !wt_scan_accept(scanner, '(') || read_parameters(scanner, word);
}

// The title is the rest of the line.
bool wt_read_test_line(wt_scanner *scanner, wt_script_line *line) {
    if (wt_scan_finished(scanner)) {
        return wt_scan_expected(scanner, "the test's title");
    }
    const char *text = scanner->reporter->source->text;
    wits_span title = {scanner->at, scanner->end};
    while (title.end > title.begin && wt_is_blank(text[title.end - 1])) {
        title.end--;
    }
    scanner->at = scanner->end;
    line->name = (wt_script_name){
        wt_region_text(scanner->region, text + title.begin, title.end - title.begin), title};
    return line->name.text != NULL;
}
