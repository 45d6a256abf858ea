// The names on a stage: a game's, those that a script declares or uses, and those that brains ask
// for.
#include "base/diagnostic.h"
#include "base/loose_names.h"
#include "base/text.h"
#include "script/stage.h"
#include "script/values.h"

wt_role *wt_stage_find(const wt_stage *stage, bool is_action, const char *name) {
    uint32_t index = wt_names_find(&stage->names[is_action], name, strlen(name));
    return index == WITS_NONE ? NULL : stage->roles.items[index];
}

static wits_status add_word(wt_stage *stage, const wits_word *word, bool is_declared) {
    const wits_allocator *allocator = stage->region.allocator;
    bool is_action = word->kind == WITS_WORD_ACTION;
    wt_role *role = wt_stage_find(stage, is_action, word->name);
    if (!role) {
        const char *name = wt_region_string(&stage->region, word->name);
        role = WT_NEW(&stage->region, wt_role, 1);
        if (!role || !name || !WT_PUSH(allocator, &stage->roles, role) ||
            !wt_names_put(&stage->names[is_action], allocator, name, strlen(name),
                          stage->roles.count - 1)) {
            return WITS_ERROR_MEMORY;
        }
        *role = (wt_role){
            .stage = stage, .is_action = is_action, .is_declared = is_declared, .name = name};
    }
    return wt_stage_define(role, word);
}

static wits_status add_undeclared(wt_stage *stage, wits_word_kind kind, const char *name) {
    return add_word(stage, &(wits_word){.kind = kind, .name = name, .variadic = true}, false);
}

static wits_status add_declared(wt_stage *stage, wt_reporter *reporter) {
    wits_status status = WITS_OK;
    const wits_word *word = NULL;
    for (uint32_t i = 0; status == WITS_OK && (word = wits_vocabulary_word(stage->game, i)); i++) {
        status = add_word(stage, word, true);
    }
    // The game knows better than the script does.
    uint32_t count = stage->script && !stage->game ? stage->script->lines.count : 0;
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        const wt_script_line *line = &stage->script->lines.items[i];
        status = line->word ? add_word(stage, line->word, true) : WITS_OK;
        if (status == WITS_ERROR_ARGUMENT) {
            wt_error(reporter, line->name.span, "script-declaration",
                     "'%s' cannot be declared: it is declared already, two parameters have one "
                     "name, or a default does not fit",
                     line->name.text);
            status = WITS_OK;
        }
    }
    return status;
}

// A script may spell a declared name as a brain's language would.
static wits_status add_scripted(wt_stage *stage, wt_reporter *reporter, bool is_action,
                                wt_script_name name) {
    if (!name.text || strcmp(name.text, WT_SCRIPT_ALL_OTHERS) == 0 ||
        wt_stage_find(stage, is_action, name.text)) {
        return WITS_OK;
    }
    wt_speller speller = wt_speller_make(name.text, strlen(name.text));
    for (uint32_t i = 0; i < stage->roles.count && stage->roles.items[i]->is_declared; i++) {
        const wt_role *role = stage->roles.items[i];
        if (role->is_action == is_action && wt_same_word(role->name, name.text)) {
            return wt_names_put(&stage->names[is_action], stage->region.allocator, name.text,
                                strlen(name.text), i)
                       ? WITS_OK
                       : WITS_ERROR_MEMORY;
        }
        if (role->is_action == is_action) {
            wt_speller_offer(&speller, role->name);
        }
    }
    if (!stage->game) {
        return add_undeclared(stage, is_action ? WITS_WORD_ACTION : WITS_WORD_SENSE, name.text);
    }
    wt_error(reporter, name.span, is_action ? "unknown-action" : "unknown-sense",
             "the game has no %s '%s'%s", is_action ? "action" : "sense", name.text,
             wt_speller_hint(&speller));
    return WITS_OK;
}

// An AgentSpeak step whose action is undefined fails, as in Jason, and a plan may count on that.
// A file with no engine of its own is one that AgentSpeak included.
static bool copes_without(const wt_stage *stage, const wits_request *request) {
    if (request->kind == WITS_WORD_ACTION && stage->has_all_actions) {
        return false;
    }
    const char *engine = wits_engine_for_path(request->caller_path);
    return request->kind == WITS_WORD_FUNCTION || !engine || strcmp(engine, "bdi") == 0;
}

// Without a game, a name that the script lacks is a mistake only if it is reached.
static wits_status resolve(void *context, const wits_request *request, wits_brain **brain) {
    wt_stage *stage = context;
    bool is_action = request->kind == WITS_WORD_ACTION;
    wits_status status =
        is_action ? wits_resolve_beside(NULL, request, brain) : WITS_ERROR_NOT_FOUND;
    if (status != WITS_ERROR_NOT_FOUND || stage->game || copes_without(stage, request)) {
        return status;
    }
    return wt_stage_find(stage, is_action, request->name)
               ? WITS_OK
               : add_undeclared(stage, request->kind, request->name);
}

wits_resolver wt_stage_resolver(wt_stage *stage) {
    return (wits_resolver){resolve, stage};
}

wits_status wt_stage_open(wt_stage *stage, wits_runtime *runtime, const wt_script *script,
                          const wits_vocabulary *game, wits_log log) {
    *stage = (wt_stage){.runtime = runtime,
                        .script = script,
                        .game = game,
                        .logbook = {.region = wt_region_make(&runtime->allocator),
                                    .is_kept = wt_script_find(script, WT_SCRIPT_EXPECT) != NULL},
                        .region = wt_region_make(&runtime->allocator)};
    wt_reporter reporter = {.log = log, .source = script ? &script->source : NULL};
    wits_status status = wits_vocabulary_create(runtime, &stage->vocabulary);
    status = status == WITS_OK ? add_declared(stage, &reporter) : status;
    for (uint32_t i = 0; script && i < script->lines.count && status == WITS_OK; i++) {
        const wt_script_line *line = &script->lines.items[i];
        stage->has_all_actions |=
            line->action.text && strcmp(line->action.text, WT_SCRIPT_ALL_OTHERS) == 0;
        status = add_scripted(stage, &reporter, true, line->action);
        status = status == WITS_OK ? add_scripted(stage, &reporter, false, line->sense) : status;
    }
    return status == WITS_OK && reporter.errors ? WITS_ERROR_INPUT : status;
}

void wt_stage_close(wt_stage *stage) {
    const wits_allocator *allocator = stage->region.allocator;
    wits_vocabulary_release(stage->vocabulary);
    for (uint32_t i = 0; i < stage->roles.count; i++) {
        WT_FREE_ARRAY(allocator, &stage->roles.items[i]->answers);
        WT_FREE_ARRAY(allocator, &stage->roles.items[i]->effects);
    }
    WT_FREE_ARRAY(allocator, &stage->roles);
    WT_FREE_ARRAY(allocator, &stage->variables);
    wt_names_free(&stage->names[0], allocator);
    wt_names_free(&stage->names[1], allocator);
    wt_logbook_free(&stage->logbook);
    wt_region_free(&stage->region);
}
