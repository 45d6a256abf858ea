// Methods for the map editor: what a game makes of a map, and maps to start from.
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "server/map_palette.h"
#include "server/topics.h"
#include "server/workbench.h"

static json_t *palette_json(const wits_game *game) {
    json_t *list = json_array();
    for (const wt_palette_mark *each = wt_palette_marks; each->game; each++) {
        if (strcmp(each->game, game->name) == 0) {
            list = wt_json_append(
                list, json_pack("{ss ss ss ss ss ss sb}", "group", each->group, "kind", each->kind,
                                "argument", each->argument, "title", each->title, "glyph",
                                each->glyph, "look", each->look, "is_single", each->is_single));
        }
    }
    return list;
}

static void keep_diagnostic(void *context, const wits_diagnostic *diagnostic) {
    json_t **list = context;
    *list = wt_json_append(
        *list, json_pack("{sb ss so so}", "is_error", diagnostic->severity == WITS_ERROR, "code",
                         diagnostic->code, "message", wt_json_text(diagnostic->message), "offset",
                         diagnostic->line ? json_integer(diagnostic->span.begin) : json_null()));
}

// Only setting a match up shows all that a game asks of a map.
static json_t *judge(const wt_workbench *bench, const wits_game *game) {
    wits_team_def teams[WITS_ARENA_MAX_AGENTS];
    for (uint32_t i = 0; i < game->least_teams; i++) {
        teams[i] = (wits_team_def){"default", 0};
    }
    json_t *found = json_array();
    wits_match_def def = wits_match_defaults();
    def.game = game->name;
    def.map = bench->path;
    def.teams = teams;
    def.team_count = game->least_teams;
    def.log = (wits_log){keep_diagnostic, (void *)&found};
    wits_match *match = NULL;
    wits_status status = wits_match_create(bench->runtime, &def, &match);
    wits_match_destroy(match);
    return json_pack("{ss so sb so}", "game", game->name, "palette", palette_json(game),
                     "is_playable", status == WITS_OK, "findings", found);
}

static const wits_game *guess_game(const wt_workbench *bench) {
    wits_map_def def = wits_map_defaults();
    def.path = bench->path;
    def.log = wt_silent_log();
    wits_map *map = NULL;
    const wits_game *game =
        wits_map_load(bench->runtime, &def, &map) == WITS_OK ? wt_guess_game(map) : NULL;
    wits_map_destroy(map);
    return game ? game : bench->game ? bench->game : wits_game_at(0);
}

static json_t *check_map(wt_call *call) {
    wt_workbench bench;
    const char *name = NULL;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call) && wt_param_text(call, "game", WT_OPTIONAL, &name)) {
        const wits_game *game = name ? wits_game_find(name) : guess_game(&bench);
        result = game ? judge(&bench, game)
                      : wt_call_fail(call, "unknown-game", "there is no game called '%s'", name);
    }
    wt_workbench_close(&bench);
    return result;
}

static void write_moving_ai(wt_buffer *out, const wits_map *map) {
    const wits_grid *grid = wits_map_grid(map);
    wt_buffer_printf(out, "type octile\nheight %d\nwidth %d\nmap\n", (int)wits_grid_height(grid),
                     (int)wits_grid_width(grid));
    for (wits_cell cell = {0, 0}; cell.y < wits_grid_height(grid); cell.y++) {
        for (cell.x = 0; cell.x < wits_grid_width(grid); cell.x++) {
            wt_buffer_add_string(out, wits_grid_is_open(grid, cell) ? "." : "@");
        }
        wt_buffer_add_string(out, "\n");
    }
    uint32_t count = 0;
    for (const wits_mark *mark = wits_map_marks(map, &count); count--; mark++) {
        wt_buffer_printf(out, "mark %s %d %d%s%s\n", mark->kind, (int)mark->cell.x,
                         (int)mark->cell.y, mark->argument[0] ? " " : "", mark->argument);
    }
}

static json_t *convert_folder(wt_call *call) {
    wits_map_def def = wits_map_defaults();
    if (!wt_param_path(call, "folder", &def.path)) {
        return NULL;
    }
    wits_map *map = NULL;
    wits_status status = wits_map_load(call->runtime, &def, &map);
    if (status != WITS_OK) {
        return wt_call_fail_status(call, status);
    }
    wt_buffer text = wt_buffer_make(&call->runtime->allocator);
    write_moving_ai(&text, map);
    json_t *result = text.failed ? NULL : json_pack("{ss}", "text", wt_buffer_text(&text));
    wt_buffer_free(&text);
    wits_map_destroy(map);
    return result;
}

static json_t *copy_map(wt_call *call) {
    const char *game_name = NULL;
    const char *name = NULL;
    if (json_object_get(call->params, "folder")) {
        return convert_folder(call);
    }
    if (!wt_param_text(call, "game", WT_REQUIRED, &game_name) ||
        !wt_param_text(call, "name", WT_REQUIRED, &name)) {
        return NULL;
    }
    const wits_game *game = wits_game_find(game_name);
    for (uint32_t i = 0; game && i < game->map_count; i++) {
        if (strcmp(game->maps[i].name, name) == 0) {
            return json_pack("{ss}", "text", wits_asset_find(game->maps[i].asset)->bytes);
        }
    }
    return wt_call_fail(call, "unknown-map", "'%s' has no built-in map '%s'", game_name, name);
}

static const wt_method methods[] = {
    {"map_check", check_map, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"map_copy", copy_map, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_maps_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
