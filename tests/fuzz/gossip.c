#include "gossip.h"

#include <math.h>
#include <stdio.h>

#include <wits/inspect.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MOST_ARGS = 4,
    NEWS_IN_A_TICK = 5
};

wits_value fuzz_any_answer(wt_random *dice) {
    static const double numbers[] = {0, 1, 2, 50, -1, 0.5, 1e18, -1e300, INFINITY};
    switch (wt_random_below(dice, 16)) {
    case 0:
        return wits_nil();
    case 1:
        return wits_string("a");
    case 2:
        return wits_entity(7);
    case 3:
    case 4:
    case 5:
    case 6:
    case 7:
        return wits_number(numbers[wt_random_below(dice, WT_COUNT(numbers))]);
    default:
        return wits_boolean(wt_random_below(dice, 3) != 0);
    }
}

static bool is_in_word(char letter) {
    return wt_is_letter(letter) || wt_is_digit(letter) || (letter && strchr("_-.?", letter));
}

static const char *end_of_word(const char *at) {
    while (is_in_word(*at)) {
        at++;
    }
    return at;
}

static wits_value argument_from(const char *word, const char *end, wt_random *dice) {
    if (wt_is_digit(*word)) {
        return wits_number(*word - '0');
    }
    if (*word >= 'a' && *word <= 'z') {
        return wits_text(WITS_ATOM, word, (size_t)(end - word));
    }
    uint32_t choice = wt_random_below(dice, 4);
    return choice == 0 ? fuzz_any_answer(dice) : wits_atom(choice == 1 ? "b" : "a");
}

// Reads `name`, `name(a, B)` or `(name a ?b)` from anywhere in the text, and fills in variables.
static wits_value any_phrase(const wits_brain_file *file, wt_random *dice, wits_scratch *scratch) {
    const char *at = file->text + wt_random_below(dice, file->length);
    while (at > file->text && is_in_word(at[-1])) {
        at--;
    }
    while (*at && !wt_is_letter(*at)) {
        at++;
    }
    const char *end = end_of_word(at);
    bool has_args = *end == '(' || (at > file->text && at[-1] == '(');
    char name[48];
    snprintf(name, sizeof name, "%.*s", (int)(end - at), at);
    wits_value args[MOST_ARGS];
    uint32_t count = 0;
    for (at = end; has_args && *at && *at != ')' && count < MOST_ARGS; at = end) {
        end = is_in_word(*at) ? end_of_word(at) : at + 1;
        if (is_in_word(*at)) {
            args[count++] = argument_from(at, end, dice);
        }
    }
    return wits_term(scratch, name[0] ? name : "a", args, count);
}

static void deliver(wits_agent agent, wits_value content, wt_random *dice) {
    static const char *const verbs[] = {"tell",    "tell",      "achieve", "achieve",
                                        "untell",  "askOne",    "askAll",  "askHow",
                                        "tellHow", "untellHow", "signal",  "unachieve"};
    wits_message mail = {content, wits_atom("b"),
                         wits_atom(verbs[wt_random_below(dice, WT_COUNT(verbs))])};
    wits_agent_deliver(agent, &mail);
}

void fuzz_gossip(wits_agent agent, wt_random *dice, wits_time now) {
    const wits_graph *graph = wits_brain_graph(wits_agent_brain(agent));
    for (uint32_t left = wt_random_below(dice, NEWS_IN_A_TICK + 1); left > 0; left--) {
        uint64_t cells[96];
        wits_scratch scratch = {cells, WT_COUNT(cells), 0};
        const wits_brain_file *file = &graph->files[wt_random_below(dice, graph->file_count)];
        wits_value phrase = any_phrase(file, dice, &scratch);
        const wits_node *node =
            graph->node_count ? &graph->nodes[wt_random_below(dice, graph->node_count)] : NULL;
        // Any of these may be refused, as by an agent that is full.
        switch (wt_random_below(dice, graph->reads_facts ? 12 : 5)) {
        case 0:
            deliver(agent, phrase, dice);
            break;
        case 1:
            wits_agent_post(agent, phrase, now + wt_random_below(dice, 2) * WITS_SECONDS(1));
            break;
        case 2:
        case 3:
        case 4:
            wits_agent_post(agent, node && node->subject ? wits_atom(node->subject) : phrase, 0);
            break;
        case 5:
            wits_agent_retract(agent, wt_random_below(dice, 8) ? phrase : wits_any());
            break;
        case 6:
            wits_crowd_assert(agent.crowd, phrase);
            break;
        default:
            wits_agent_assert(agent, phrase, WITS_SOURCE_PERCEPT);
        }
    }
}
