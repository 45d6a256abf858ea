// Methods that say what this build has: its methods, games and examples.
#include "base/runtime.h"
#include "scaffold/starter.h"
#include "server/studio.h"
#include "server/topics.h"
#include "toolkit/system.h"

enum {
    PROTOCOL = 1
};

static bool is_offered(const wt_method *method, wt_studio_mode mode) {
    if (mode == WT_STUDIO_PAGE) {
        return method->kept != WT_KEPT_NEVER;
    }
    return mode == WT_STUDIO_ARENA ||
           (method->needs != WT_NEEDS_ARENA && method->needs != WT_NEEDS_MATCH);
}

static json_t *hello(wt_call *call) {
    static const char *const modes[] = {"studio", "link", "page"};
    wt_studio_mode mode = call->studio->mode;
    json_t *names = json_array();
    for (const wt_topic *const *topic = wt_topics; *topic; topic++) {
        for (uint32_t i = 0; i < (*topic)->method_count; i++) {
            const wt_method *method = &(*topic)->methods[i];
            names =
                is_offered(method, mode) ? wt_json_append(names, json_string(method->name)) : names;
        }
    }
    return json_pack("{si ss ss so so so}", "protocol", PROTOCOL, "version", wits_version(), "mode",
                     modes[mode], "folder",
                     wt_json_text(call->folder ? call->folder->real_path : NULL), "given_folder",
                     wt_json_text(call->folder ? call->folder->path : NULL), "methods", names);
}

static json_t *builtins_json(const wits_builtin *builtins, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        list = wt_json_append(list, json_pack("{ss ss}", "name", builtins[i].name, "description",
                                              builtins[i].description));
    }
    return list;
}

static json_t *games(wt_call *call) {
    (void)call;
    json_t *list = json_array();
    const wits_game *game = NULL;
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        list = wt_json_append(
            list,
            json_pack("{ss ss so si si sb so so}", "name", game->name, "description",
                      game->description, "minutes", wt_json_number(game->minutes), "least_teams",
                      (int)game->least_teams, "most_teams", (int)game->most_teams, "steerable",
                      game->steerable, "maps", builtins_json(game->maps, game->map_count), "teams",
                      builtins_json(game->teams, game->team_count)));
    }
    return list;
}

// Each is its game's starter, written to a folder of the example's name.
typedef struct example {
    const char *name;
    const char *title;
    const char *description;
    const char *game;
    const char *teams[2];
} example;

static const example examples[] = {
    {"bot",
     "A deathmatch bot",
     "A reactive plan in yaPOSH, two against two.",
     "deathmatch",
     {"bot/bot.lap:2", "default:2"}},
    {"squad",
     "A squad that captures the flag",
     "Soldiers, medics and field ops in AgentSpeak.",
     "ctf",
     {"squad", "default"}},
    {"village",
     "Workers who plan",
     "They find their own way to their goals. Switch a building off, and they think again.",
     "workers",
     {"village/worker.goap:3"}},
    {"hunter",
     "A hunter by stealth",
     "It plans how to find a weapon and reach its target. Take over the target, and run.",
     "stealth",
     {"hunter"}},
};

static json_t *list_examples(wt_call *call) {
    (void)call;
    json_t *list = json_array();
    for (const example *each = examples; each < examples + WT_COUNT(examples); each++) {
        list = wt_json_append(list, json_pack("{ss ss ss}", "name", each->name, "title",
                                              each->title, "description", each->description));
    }
    return list;
}

static json_t *write_starter(wt_call *call, const example *chosen) {
    json_t *files = json_array();
    // What is there may have been edited, and is played as it stands.
    if (wt_system_path_kind(chosen->name) != WT_PATH_ABSENT) {
        return files;
    }
    wt_starter starter;
    wits_status status =
        wt_starter_write(&starter, &call->runtime->allocator, wits_game_find(chosen->game)->starter,
                         chosen->name, (wt_starter_writer){wt_folder_create_file, call->folder});
    for (uint32_t i = 0; i < starter.files.count; i++) {
        files = wt_json_append(files, json_string(starter.files.items[i]));
    }
    wt_starter_free(&starter);
    if (status != WITS_OK) {
        json_decref(files);
        return wt_call_fail_status(call, status);
    }
    return files;
}

static json_t *write_example(wt_call *call) {
    const char *name = NULL;
    if (!wt_param_text(call, "name", WT_REQUIRED, &name)) {
        return NULL;
    }
    for (const example *each = examples; each < examples + WT_COUNT(examples); each++) {
        if (strcmp(each->name, name) == 0) {
            return json_pack("{so s{ss s[ss*]}}", "files",
                             wt_call_may_open(call, name) ? write_starter(call, each) : NULL,
                             "start", "game", each->game, "teams", each->teams[0], each->teams[1]);
        }
    }
    return wt_call_fail(call, "unknown-example", "there is no example called '%s'", name);
}

static const wt_method methods[] = {
    {"hello", hello, WT_NEEDS_NOTHING, WT_KEPT_ONCE},
    {"games", games, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"examples", list_examples, WT_NEEDS_ARENA, WT_KEPT_NEVER},
    {"example", write_example, WT_NEEDS_ARENA, WT_KEPT_NEVER},
};

const wt_topic wt_catalogue_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
