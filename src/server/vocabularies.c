// The vocabularies that an editor may check names against.
#include "base/diagnostic.h"
#include "base/text.h"
#include "server/findings.h"
#include "server/topics.h"
#include "toolkit/vocabulary_file.h"

#define HOST "host"

enum {
    MOST_EXPORTS = 8,
    MOST_JSON_FILES = 200 // A folder of packages has thousands.
};

// NULL unless a game is attached, and has an agent whose names were checked.
static wits_vocabulary *host_vocabulary(const wt_call *call) {
    wits_crowd *crowd = call->subject ? call->subject->crowd : NULL;
    wits_vocabulary *found = NULL;
    for (wits_agent agent = {0}; crowd && !found && wits_crowd_next(crowd, &agent);) {
        found = wits_brain_retain_vocabulary(wits_agent_brain(agent));
    }
    return found;
}

static wits_status load(const wt_call *call, const char *name, wits_log log,
                        wits_vocabulary **vocabulary) {
    const wits_game *game = wits_game_find(name);
    if (strcmp(name, HOST) == 0) {
        *vocabulary = host_vocabulary(call);
        return WITS_OK;
    }
    return game ? wits_game_vocabulary(call->runtime, game, vocabulary)
                : wt_vocabulary_file_load(call->runtime, name, log, vocabulary);
}

bool wt_param_vocabulary(wt_call *call, wits_vocabulary **vocabulary, const wits_game **game) {
    const char *name = "";
    *vocabulary = NULL;
    *game = NULL;
    if (!wt_param_text(call, "vocabulary", WT_OPTIONAL, &name) || !name[0]) {
        return !call->error;
    }
    *game = wits_game_find(name);
    wits_status status = load(call, name, call->log, vocabulary);
    if (status != WITS_OK) {
        wt_call_fail_status(call, status);
    }
    return status == WITS_OK;
}

static json_t *percept_json(const wits_percept *percept) {
    json_t *arguments = json_array();
    for (uint32_t i = 0; i < WITS_MAX_PERCEPT_ARGS && percept->arguments[i]; i++) {
        arguments = wt_json_append(arguments, json_string(percept->arguments[i]));
    }
    return json_pack("{ss so ss}", "name", percept->name, "arguments", arguments, "description",
                     percept->description);
}

json_t *wt_vocabulary_json(const wits_runtime *runtime, const wits_vocabulary *vocabulary,
                           const wits_game *game) {
    wt_buffer text = wt_buffer_make(&runtime->allocator);
    json_t *json = !vocabulary ? json_pack("{s[]}", "words")
                   : wits_vocabulary_export(vocabulary, wt_buffer_sink(&text))
                       ? json_loadb(text.bytes, text.size, 0, NULL)
                       : NULL;
    wt_buffer_free(&text);
    // A game whose list of percepts is not complete leaves them out of its vocabulary.
    if (!json_object_get(json, "percepts")) {
        json_t *percepts = json_array();
        for (uint32_t i = 0; game && i < game->percept_count; i++) {
            percepts = wt_json_append(percepts, percept_json(&game->percepts[i]));
        }
        json_object_set_new(json, "percepts", percepts);
    }
    return json;
}

static json_t *describe(wt_call *call) {
    wits_vocabulary *vocabulary = NULL;
    const wits_game *game = NULL;
    json_t *result = wt_param_vocabulary(call, &vocabulary, &game)
                         ? wt_vocabulary_json(call->runtime, vocabulary, game)
                         : NULL;
    wits_vocabulary_release(vocabulary);
    return result;
}

static json_t *add_choice(json_t *choices, const char *name, const char *kind) {
    return wt_json_append(choices, json_pack("{so ss}", "name", wt_json_text(name), "kind", kind));
}

static bool is_export(const wt_call *call, const char *path) {
    wt_region region = wt_region_make(&call->runtime->allocator);
    wt_source source;
    bool found =
        wt_source_read(&source, &region, &call->runtime->files, path, wt_silent_log()) == WITS_OK &&
        strstr(source.text, "\"wits-vocabulary\"");
    wt_region_free(&region);
    return found;
}

static json_t *add_exports(json_t *choices, const wt_call *call) {
    wt_listing listing;
    wt_folder_list(call->folder, &call->runtime->allocator, &listing);
    uint32_t tried = 0;
    for (uint32_t i = 0; i < listing.paths.count && json_array_size(choices) < MOST_EXPORTS; i++) {
        const char *path = listing.paths.items[i];
        if (wt_path_has_extension(path, ".json") && tried++ < MOST_JSON_FILES &&
            is_export(call, path)) {
            choices = add_choice(choices, path, "file");
        }
    }
    wt_listing_free(&listing);
    return choices;
}

// The likeliest come first: an attached game, exported files, and the game that is being played.
static json_t *list_choices(const wt_call *call) {
    bool is_attached = call->subject && call->subject->crowd;
    json_t *choices =
        add_exports(is_attached ? add_choice(json_array(), HOST, HOST) : json_array(), call);
    const wits_match_def *setup = call->subject ? wt_subject_setup(call->subject) : NULL;
    const wits_game *played = setup ? wits_game_find(setup->game) : NULL;
    choices = played ? add_choice(choices, played->name, "game") : choices;
    const wits_game *game = NULL;
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        choices = game == played ? choices : add_choice(choices, game->name, "game");
    }
    return choices;
}

// Takes over `vocabulary`.
static size_t count_findings(wt_workbench bench, wits_vocabulary *vocabulary,
                             const wits_game *game) {
    bench.vocabulary = vocabulary;
    bench.game = game;
    json_t *findings = wt_workbench_findings(&bench);
    size_t count = json_array_size(findings);
    json_decref(findings);
    wits_vocabulary_release(vocabulary);
    return count;
}

// The one that leaves the fewest findings, if it knows at least half of the file's names.
static const char *best_choice(const wt_workbench *bench, const json_t *choices) {
    wits_vocabulary *empty = NULL;
    wits_vocabulary_create(bench->runtime, &empty);
    size_t unchecked = count_findings(*bench, NULL, NULL);
    size_t fewest = (unchecked + count_findings(*bench, empty, NULL)) / 2 + 1;
    const char *best = "";
    for (size_t i = 0; i < json_array_size(choices) && fewest > 0; i++) {
        const char *name = json_string_value(json_object_get(json_array_get(choices, i), "name"));
        wits_vocabulary *vocabulary = NULL;
        if (load(bench->call, name, bench->call->log, &vocabulary) == WITS_OK) {
            size_t count = count_findings(*bench, vocabulary, wits_game_find(name));
            best = count < fewest ? name : best;
            fewest = WT_MIN(count, fewest);
        }
    }
    return best;
}

static json_t *offer(wt_call *call) {
    wt_workbench bench;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call)) {
        json_t *choices = list_choices(call);
        result = json_pack("{ss so}", "best", best_choice(&bench, choices), "choices", choices);
    }
    wt_workbench_close(&bench);
    return result;
}

static const wt_method methods[] = {
    {"vocabulary", describe, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"vocabularies", offer, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_vocabularies_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
