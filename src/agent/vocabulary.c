#include "agent/vocabulary.h"

#include "agent/definitions.h"
#include "base/diagnostic.h"
#include "base/loose_names.h"
#include "base/names.h"

enum {
    KIND_COUNT = 3
};

struct wits_vocabulary {
    wits_runtime *runtime;
    int32_t references;
    wt_region region;
    WT_ARRAY(const wt_primitive *) words;
    wt_names by_name[KIND_COUNT];
    wt_names by_loose_key; // The first word that has each.
    wt_declared_percept *percepts;
};

const char *wits_result_text(wits_result result) {
    static const char *const names[] = {"RUNNING", "RUNNING_ONCE", "FINISHED", "FAILED"};
    return (size_t)result < WT_COUNT(names) ? names[result] : "?";
}

const char *wits_stop_reason_text(wits_stop_reason reason) {
    static const char *const names[] = {"finished", "failed", "interrupted", "reloaded",
                                        "destroyed"};
    return (size_t)reason < WT_COUNT(names) ? names[reason] : "?";
}

const char *wits_type_text(wits_type type) {
    static const char *const names[] = {"any", "boolean", "number", "text", "entity"};
    return (size_t)type < WT_COUNT(names) ? names[type] : "?";
}

const char *wt_word_kind_text(wits_word_kind kind) {
    return kind == WITS_WORD_SENSE ? "sense" : kind == WITS_WORD_ACTION ? "action" : "function";
}

uint32_t wt_field_width(wits_field_type type) {
    static const uint8_t widths[] = {1, 4, 8, 4, 8, 8};
    return (size_t)type < WT_COUNT(widths) ? widths[type] : 0;
}

wits_status wits_vocabulary_create(wits_runtime *runtime, wits_vocabulary **vocabulary) {
    if (!runtime || !vocabulary) {
        return WITS_ERROR_ARGUMENT;
    }
    *vocabulary = wt_alloc(&runtime->allocator, sizeof **vocabulary);
    if (!*vocabulary) {
        return WITS_ERROR_MEMORY;
    }
    **vocabulary = (wits_vocabulary){
        .runtime = runtime, .references = 1, .region = wt_region_make(&runtime->allocator)};
    return WITS_OK;
}

void wt_vocabulary_retain(wits_vocabulary *vocabulary) {
    if (vocabulary) {
        wt_atomic_add(&vocabulary->references, 1);
    }
}

void wits_vocabulary_release(wits_vocabulary *vocabulary) {
    if (!vocabulary || wt_atomic_add(&vocabulary->references, -1) > 0) {
        return;
    }
    const wits_allocator *allocator = &vocabulary->runtime->allocator;
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        wt_names_free(&vocabulary->by_name[kind], allocator);
    }
    wt_names_free(&vocabulary->by_loose_key, allocator);
    WT_FREE_ARRAY(allocator, &vocabulary->words);
    wt_region_free(&vocabulary->region);
    wt_free(allocator, vocabulary, sizeof *vocabulary);
}

const wt_primitive *wt_vocabulary_find_text(const wits_vocabulary *vocabulary, wits_word_kind kind,
                                            const char *text, size_t length) {
    uint32_t index =
        vocabulary ? wt_names_find(&vocabulary->by_name[kind], text, length) : WITS_NONE;
    return index == WITS_NONE ? NULL : vocabulary->words.items[index];
}

const wt_primitive *wt_vocabulary_find(const wits_vocabulary *vocabulary, wits_word_kind kind,
                                       const char *name) {
    return wt_vocabulary_find_text(vocabulary, kind, name, strlen(name));
}

static uint64_t loose_key(wits_word_kind kind, const char *name) {
    return wt_hash_add(wt_hash_word(name), kind);
}

static uint32_t first_with_key(const wits_vocabulary *vocabulary, uint64_t key) {
    return wt_names_find(&vocabulary->by_loose_key, (const char *)&key, sizeof key);
}

const wt_primitive *wt_vocabulary_find_loosely(const wits_vocabulary *vocabulary,
                                               wits_word_kind kind, const char *name) {
    const wt_primitive *found = wt_vocabulary_find(vocabulary, kind, name);
    if (found || !vocabulary) {
        return found;
    }
    // The first is the one, unless two different words have one key.
    for (uint32_t i = first_with_key(vocabulary, loose_key(kind, name));
         i < vocabulary->words.count; i++) {
        found = vocabulary->words.items[i];
        if (found->word.kind == kind && wt_same_word(found->word.name, name)) {
            return found;
        }
    }
    return NULL;
}

const wits_word *wits_vocabulary_word(const wits_vocabulary *vocabulary, uint32_t index) {
    return vocabulary && index < vocabulary->words.count ? &vocabulary->words.items[index]->word
                                                         : NULL;
}

void wt_vocabulary_suggest(const wits_vocabulary *vocabulary, wits_word_kind kind,
                           wt_speller *speller) {
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)) != NULL; i++) {
        if (word->kind == kind) {
            wt_speller_offer(speller, word->name);
        }
    }
}

static wits_status define(wits_vocabulary *vocabulary, const wt_primitive *primitive) {
    const wits_word *word = &primitive->word;
    const char *problem = wt_definition_problem(vocabulary, primitive);
    if (problem) {
        wt_report_file(vocabulary->runtime->log, WITS_ERROR, NULL, "bad-definition",
                       "cannot define the %s '%s': %s", wt_word_kind_text(word->kind),
                       word->name ? word->name : "", problem);
        return WITS_ERROR_ARGUMENT;
    }
    const wits_allocator *allocator = &vocabulary->runtime->allocator;
    vocabulary->region.failed = false;
    const wt_primitive *kept = wt_keep_definition(&vocabulary->region, *primitive);
    uint32_t index = vocabulary->words.count;
    uint64_t key = loose_key(word->kind, word->name);
    const char *kept_key = wt_region_copy(&vocabulary->region, &key, 1, sizeof key);
    wt_names *loose = &vocabulary->by_loose_key;
    if (!kept || !kept_key || !WT_RESERVE(allocator, &vocabulary->words, index + 1) ||
        !wt_names_reserve(loose, allocator, loose->count + 1) ||
        !wt_names_put(&vocabulary->by_name[word->kind], allocator, kept->word.name,
                      strlen(word->name), index)) {
        return WITS_ERROR_MEMORY;
    }
    if (first_with_key(vocabulary, key) == WITS_NONE) {
        wt_names_put(loose, allocator, kept_key, sizeof key, index);
    }
    vocabulary->words.items[vocabulary->words.count++] = kept;
    return WITS_OK;
}

static bool read_def(const wits_vocabulary *vocabulary, void *def, size_t size, const void *given) {
    if (vocabulary && !wt_read_def(def, size, given)) {
        wt_report_file(vocabulary->runtime->log, WITS_ERROR, NULL, "bad-definition",
                       "this def did not come from its defaults function, or needs a later Wits");
        return false;
    }
    return vocabulary != NULL;
}

static wits_status define_query(wits_vocabulary *vocabulary, wits_word_kind kind,
                                const wits_sense_def *given) {
    wits_sense_def def = wits_sense_defaults();
    if (!read_def(vocabulary, &def, sizeof def, given)) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_primitive primitive = {
        .word = {.kind = kind,
                 .name = def.name,
                 .description = def.description,
                 .type = def.type,
                 .parameters = def.parameters,
                 .parameter_count = def.parameter_count,
                 .variadic = def.variadic},
        .query = def.query,
        .context = def.context,
    };
    return define(vocabulary, &primitive);
}

wits_status wits_define_sense(wits_vocabulary *vocabulary, const wits_sense_def *def) {
    return define_query(vocabulary, WITS_WORD_SENSE, def);
}

wits_status wits_define_function(wits_vocabulary *vocabulary, const wits_sense_def *def) {
    return define_query(vocabulary, WITS_WORD_FUNCTION, def);
}

wits_status wits_define_action(wits_vocabulary *vocabulary, const wits_action_def *def) {
    wits_action_def action = wits_action_defaults();
    if (!read_def(vocabulary, &action, sizeof action, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_primitive primitive = {
        .word = {.kind = WITS_WORD_ACTION,
                 .name = action.name,
                 .description = action.description,
                 .results = action.results,
                 .parameters = action.parameters,
                 .parameter_count = action.parameter_count,
                 .variadic = action.variadic,
                 .changes = action.changes},
        .start = action.start,
        .run = action.run,
        .stop = action.stop,
        .restored = action.restored,
        .context = action.context,
        .fields = action.fields,
        .field_count = action.field_count,
    };
    return define(vocabulary, &primitive);
}

wits_status wits_add_sense(wits_vocabulary *vocabulary, const char *name, const char *description,
                           wits_query_fn *query) {
    wits_sense_def def = wits_sense_defaults();
    def.name = name;
    def.description = description;
    def.query = query;
    return wits_define_sense(vocabulary, &def);
}

wits_status wits_add_action(wits_vocabulary *vocabulary, const char *name, const char *description,
                            wits_run_fn *run) {
    wits_action_def def = wits_action_defaults();
    def.name = name;
    def.description = description;
    def.run = run;
    return wits_define_action(vocabulary, &def);
}

wits_status wits_declare_percepts(wits_vocabulary *vocabulary, const wits_percept *percepts,
                                  uint32_t percept_count) {
    if (!vocabulary || (percept_count && !percepts)) {
        return WITS_ERROR_ARGUMENT;
    }
    vocabulary->region.failed = false;
    wt_declared_percept *declared = vocabulary->percepts;
    for (uint32_t i = percept_count; i-- > 0;) {
        if (!percepts[i].name || !percepts[i].name[0]) {
            wt_report_file(vocabulary->runtime->log, WITS_ERROR, NULL, "bad-definition",
                           "cannot declare the percept at index %u: it has no name", (unsigned)i);
            return WITS_ERROR_ARGUMENT;
        }
        declared = wt_keep_percept(&vocabulary->region, &percepts[i], declared);
    }
    if (vocabulary->region.failed) {
        return WITS_ERROR_MEMORY;
    }
    vocabulary->percepts = declared;
    return WITS_OK;
}

const wt_declared_percept *wt_vocabulary_percepts(const wits_vocabulary *vocabulary) {
    return vocabulary ? vocabulary->percepts : NULL;
}
