// Methods that pair a planning domain with its problems, and give examples of both.
#include "base/files.h"
#include "base/runtime.h"
#include "base/text.h"
#include "puzzles/puzzles.h"
#include "server/definitions.h"
#include "server/symbols.h"
#include "server/topics.h"

enum {
    LONGEST_NAME = 256,
    EXAMPLE_BLOCKS = 6,
    EXAMPLE_SEED = 4,
    EXAMPLE_LEVEL = 3
};

typedef struct heading {
    bool is_problem;
    char domain[LONGEST_NAME]; // In lower case; "" if it names none.
} heading;

static heading read_heading(const wt_workbench *bench, const char *path) {
    wt_region region = wt_region_make(&bench->runtime->allocator);
    wt_source source;
    wt_tokens tokens = {wt_syntax_for(path), &source, 0};
    heading found = {0};
    if (tokens.syntax == wt_syntax_for(".pddl") &&
        wt_source_read(&source, &region, &bench->runtime->files, path, wt_silent_log()) ==
            WITS_OK) {
        found.is_problem = wt_find_named_form(tokens, "problem").end > 0;
        wits_span name = wt_find_named_form(tokens, found.is_problem ? ":domain" : "domain");
        for (uint32_t i = 0; i < WT_MIN(name.end - name.begin, LONGEST_NAME - 1); i++) {
            found.domain[i] = wt_lower(source.text[name.begin + i]);
        }
    }
    wt_region_free(&region);
    return found;
}

typedef struct partner_search {
    const wt_workbench *bench;
    heading own;
    json_t *paths;
} partner_search;

static bool note_partner(void *context, const char *name) {
    partner_search *search = context;
    const char *own_path = search->bench->path;
    char storage[WT_PATH_CAPACITY];
    wt_buffer path = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&path, "%.*s%s", (int)wt_path_folder_length(own_path), own_path, name);
    heading other = read_heading(search->bench, wt_buffer_text(&path));
    if (other.domain[0] && other.is_problem != search->own.is_problem &&
        strcmp(other.domain, search->own.domain) == 0) {
        search->paths = wt_json_append(search->paths, wt_json_text(wt_buffer_text(&path)));
    }
    return false;
}

static json_t *list_partners(wt_call *call) {
    wt_workbench bench;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call)) {
        partner_search search = {&bench, read_heading(&bench, bench.path), json_array()};
        wt_visit_neighbours(&bench, note_partner, &search);
        result = json_pack("{so ss?}", "partners", search.paths, "built_in",
                           search.own.is_problem ? wt_builtin_domain(search.own.domain) : NULL);
    }
    wt_workbench_close(&bench);
    return result;
}

static json_t *example_json(const char *name, const char *title, const char *description,
                            wt_buffer *problem) {
    json_t *json = json_pack("{ss ss ss ss ss}", "name", name, "title", title, "description",
                             description, "domain", wt_builtin_domain(name), "problem",
                             problem->failed ? NULL : wt_buffer_text(problem));
    wt_buffer_free(problem);
    return json;
}

static json_t *list_examples(wt_call *call) {
    wt_buffer towers = wt_buffer_make(&call->runtime->allocator);
    wt_buffer level = wt_buffer_make(&call->runtime->allocator);
    wt_write_blocks_problem(&towers, EXAMPLE_BLOCKS, EXAMPLE_SEED);
    level.failed = wt_read_sokoban_level(call->runtime, NULL, EXAMPLE_LEVEL, &level) != WITS_OK;
    return json_pack(
        "[oo]",
        example_json("blocks", "Blocks world", "One hand rebuilds towers, a block at a time.",
                     &towers),
        example_json("sokoban", "Sokoban", "A keeper pushes every box onto a goal.", &level));
}

static const wt_method methods[] = {
    {"plan_partners", list_partners, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"plan_examples", list_examples, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_plan_files_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
