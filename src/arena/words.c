#include "arena/words.h"

#include "base/text.h"

bool wt_words_alike(const char *typed, size_t length, const char *name) {
    size_t i = 0;
    while (i < length && name[i] && (typed[i] == '-' ? '_' : wt_lower(typed[i])) == name[i]) {
        i++;
    }
    return i == length && !name[i];
}

static wits_value refuse_sense(const wits_call *call) {
    wits_call_fault(call, "a game's senses and actions work only within a match");
    return wits_nil();
}

static wits_result refuse_action(const wits_call *call) {
    refuse_sense(call);
    return WITS_FAILED;
}

static wits_status define(wits_vocabulary *vocabulary, const wt_word *word, bool in_match) {
    if (word->query) {
        wits_sense_def def = wits_sense_defaults();
        def.name = word->name;
        def.description = word->description;
        def.query = in_match ? word->query : refuse_sense;
        def.context = (void *)word;
        def.type = word->type;
        def.parameters = word->parameters;
        def.parameter_count = word->parameter_count;
        return wits_define_sense(vocabulary, &def);
    }
    wits_action_def def = wits_action_defaults();
    def.name = word->name;
    def.description = word->description;
    def.start = in_match ? word->start : NULL;
    def.variadic = word->variadic;
    def.run = in_match ? word->run : refuse_action;
    def.context = (void *)word;
    def.results = word->results;
    def.changes = word->changes;
    def.parameters = word->parameters;
    def.parameter_count = word->parameter_count;
    return wits_define_action(vocabulary, &def);
}

wits_status wt_words_create(wits_runtime *runtime, const wt_word *const *tables, bool in_match,
                            wits_vocabulary **vocabulary) {
    wits_status status = wits_vocabulary_create(runtime, vocabulary);
    for (; status == WITS_OK && *tables; tables++) {
        for (const wt_word *word = *tables; status == WITS_OK && word->name; word++) {
            status = define(*vocabulary, word, in_match);
        }
    }
    if (status != WITS_OK) {
        wits_vocabulary_release(*vocabulary);
        *vocabulary = NULL;
    }
    return status;
}
