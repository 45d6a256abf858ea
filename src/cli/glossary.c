#include "cli/glossary.h"

#include "cli/output.h"

static void print_signature(const wits_word *word) {
    wt_cli_print("  %s", word->name);
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        const wits_parameter *parameter = &word->parameters[i];
        wt_cli_print(parameter->optional ? "%s[$%s]" : "%s$%s", i ? ", " : "(", parameter->name);
    }
    fputs(word->variadic ? (word->parameter_count ? ", ...)" : "(...)")
                         : (word->parameter_count ? ")" : ""),
          stdout);
    const char *separator = " -> ";
    for (wits_result result = WITS_RUNNING; result <= WITS_FAILED; result++) {
        if (word->results & 1U << result) {
            printf("%s%s", separator, wits_result_text(result));
            separator = " | ";
        }
    }
    if (word->kind != WITS_WORD_ACTION) {
        printf(" -> %s", wits_type_text(word->type));
    }
    putchar('\n');
}

static void print_parameter(const wits_parameter *parameter) {
    char storage[4096];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "$%s: %s (", parameter->name,
                     parameter->description ? parameter->description : "");
    for (const char *const *choice = parameter->choices; choice && *choice; choice++) {
        wt_buffer_printf(&text, "%s%s", choice == parameter->choices ? "" : ", ", *choice);
    }
    wt_buffer_add_string(&text, parameter->choices ? "" : wits_type_text(parameter->type));
    if (parameter->optional && parameter->fallback.kind != WITS_NIL) {
        wt_buffer_add_string(&text, "; by default ");
        wits_value_print(parameter->fallback, wt_buffer_sink(&text));
    }
    wt_buffer_add_string(&text, ")");
    printf("%8s", "");
    wt_cli_wrapped(wt_buffer_text(&text), 8);
}

static void print_word(const wits_word *word) {
    print_signature(word);
    if (word->description && word->description[0]) {
        printf("%6s", "");
        wt_cli_wrapped(word->description, 6);
    }
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        print_parameter(&word->parameters[i]);
    }
}

void wt_glossary_print_percepts(const wits_percept *percepts, uint32_t count) {
    putchar('\n');
    wt_cli_heading("Percepts, for brains that read facts");
    for (const wits_percept *percept = percepts; percept < percepts + count; percept++) {
        printf("  %s", percept->name);
        for (uint32_t i = 0; i < WITS_MAX_PERCEPT_ARGS && percept->arguments[i]; i++) {
            printf("%s%s", i ? ", " : "(", percept->arguments[i]);
        }
        printf("%s\n%6s", percept->arguments[0] ? ")" : "", "");
        wt_cli_wrapped(percept->description, 6);
    }
}

void wt_glossary_print(const wits_vocabulary *vocabulary) {
    static const char *const headings[] = {"Senses", "Actions", "Functions"};
    const char *gap = "";
    for (uint32_t kind = 0; kind < WT_COUNT(headings); kind++) {
        bool headed = false;
        const wits_word *word = NULL;
        for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)); i++) {
            if (word->kind != kind) {
                continue;
            }
            if (!headed) {
                fputs(gap, stdout);
                wt_cli_heading(headings[kind]);
                headed = true;
                gap = "\n";
            }
            print_word(word);
        }
    }
}
