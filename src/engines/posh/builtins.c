// The primitives that every POSH plan may use without the host defining them.
#include "engines/posh/plan.h"

static wits_value answer_true(const wits_call *call) {
    (void)call;
    return wits_boolean(true);
}

static wits_value answer_false(const wits_call *call) {
    (void)call;
    return wits_boolean(false);
}

static wits_result do_nothing(const wits_call *call) {
    (void)call;
    return WITS_RUNNING_ONCE;
}

static const wt_primitive builtins[] = {
    {.word = {.kind = WITS_WORD_SENSE, .name = "Succeed", .type = WITS_TYPE_BOOLEAN},
     .query = answer_true},
    {.word = {.kind = WITS_WORD_SENSE, .name = "Fail", .type = WITS_TYPE_BOOLEAN},
     .query = answer_false},
    {.word = {.kind = WITS_WORD_ACTION, .name = "DoNothing", .results = 1 << WITS_RUNNING_ONCE},
     .run = do_nothing},
};

const wt_primitive *wt_posh_builtin(wits_word_kind kind, const char *name) {
    for (size_t i = 0; i < WT_COUNT(builtins); i++) {
        if (builtins[i].word.kind == kind &&
            wt_text_is_any_case(name, strlen(name), builtins[i].word.name)) {
            return &builtins[i];
        }
    }
    return NULL;
}
