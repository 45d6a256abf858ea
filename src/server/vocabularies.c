// The vocabularies that an editor may check names against.
#include "base/buffer.h"
#include "base/runtime.h"
#include "server/topics.h"
#include "server/workbench.h"
#include "toolkit/vocabulary_file.h"

bool wt_param_vocabulary(wt_call *call, wits_vocabulary **vocabulary, const wits_game **game) {
    const char *name = "";
    *vocabulary = NULL;
    *game = NULL;
    if (!wt_param_text(call, "vocabulary", WT_OPTIONAL, &name) || !name[0]) {
        return !call->error;
    }
    *game = wits_game_find(name);
    if (!*game && !wt_call_may_open(call, name)) {
        return false;
    }
    wits_status status = *game
                             ? wits_game_vocabulary(call->runtime, *game, vocabulary)
                             : wt_vocabulary_file_load(call->runtime, name, call->log, vocabulary);
    if (status != WITS_OK) {
        wt_call_fail_status(call, status);
    }
    return status == WITS_OK;
}

static json_t *describe(wt_call *call) {
    wits_vocabulary *vocabulary = NULL;
    const wits_game *game = NULL;
    if (!wt_param_vocabulary(call, &vocabulary, &game)) {
        return NULL;
    }
    if (!vocabulary) {
        return json_pack("{s[] s[]}", "words", "percepts");
    }
    wt_buffer text = wt_buffer_make(&call->runtime->allocator);
    bool written = wits_vocabulary_export(vocabulary, wt_buffer_sink(&text));
    json_t *result = written ? json_loadb(text.bytes, text.size, 0, NULL) : NULL;
    wt_buffer_free(&text);
    wits_vocabulary_release(vocabulary);
    return result;
}

static const wt_method methods[] = {
    {"vocabulary", describe, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_vocabularies_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
