#include "server/plan_files.h"

#include <wits/planner.h>

#include "base/runtime.h"
#include "base/text.h"
#include "puzzles/puzzles.h"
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

// Goes by words and not by brackets, so that a file with a slip in it still finds its partner.
static heading heading_of(const char *text) {
    heading found = {0};
    bool name_follows = false;
    for (size_t length = 0; *text; text += length ? length : 1) {
        length = strcspn(text, *text == ';' ? "\n" : "(); \t\n");
        if (!length || *text == ';') {
            continue;
        }
        if (name_follows) {
            for (size_t i = 0; i < WT_MIN(length, LONGEST_NAME - 1); i++) {
                found.domain[i] = wt_lower(text[i]);
            }
            break;
        }
        name_follows = wt_text_is_any_case(text, length, found.is_problem ? ":domain" : "domain");
        found.is_problem |= wt_text_is_any_case(text, length, "problem");
    }
    return found;
}

// Blank for a file that is not PDDL, or cannot be read.
static heading read_heading(const wt_workbench *bench, const char *path) {
    const char *extension = wt_path_extension(path);
    wt_region region = wt_region_make(&bench->runtime->allocator);
    wt_source source;
    bool is_read =
        wt_text_is_any_case(extension, strlen(extension), ".pddl") &&
        wt_source_read(&source, &region, &bench->runtime->files, path, (wits_log){0}) == WITS_OK;
    heading found = heading_of(is_read ? source.text : "");
    wt_region_free(&region);
    return found;
}

static bool is_partner(const wt_workbench *bench, const heading *own, const char *path) {
    heading other = read_heading(bench, path);
    return own->domain[0] && other.is_problem != own->is_problem &&
           strcmp(other.domain, own->domain) == 0;
}

static size_t folder_length(const char *path) {
    return (size_t)(wt_path_name(path) - path);
}

// A domain lies in its problem's folder or above it. The nearest comes first.
static json_t *partners_of(const wt_workbench *bench, const heading *own) {
    wt_listing listing;
    wits_status status = wt_folder_list(bench->call->folder, &bench->runtime->allocator, &listing);
    json_t *partners = json_array();
    size_t nearest = 0;
    for (uint32_t i = 0; status == WITS_OK && i < listing.paths.count; i++) {
        const char *path = listing.paths.items[i];
        size_t depth = folder_length(own->is_problem ? path : bench->path);
        if (strncmp(path, bench->path, depth) == 0 && is_partner(bench, own, path)) {
            bool is_nearer = own->is_problem && depth > nearest;
            json_array_insert_new(partners, is_nearer ? 0 : json_array_size(partners),
                                  wt_json_text(path));
            nearest = WT_MAX(nearest, depth);
        }
    }
    wt_listing_free(&listing);
    return partners;
}

static void check_against(const wt_workbench *bench, wits_pddl_def file, wits_log log) {
    wt_source nothing = {0};
    wt_first_error fault;
    file.log = wt_trial_reporter(&nothing, &fault).log;
    wits_domain *domain = NULL;
    wits_problem *problem = NULL;
    if (wits_domain_load(bench->runtime, &file, &domain) == WITS_OK) {
        file = (wits_pddl_def){.size = sizeof file, .path = bench->path, .log = log, .lint = true};
        wits_problem_load(domain, &file, &problem);
    } else {
        wt_report_file(log, WITS_WARNING, bench->path, "no-domain",
                       "this is not checked until its domain, %s, is mended: %s", file.path,
                       fault.message);
    }
    wits_problem_destroy(problem);
    wits_domain_destroy(domain);
}

void wt_pddl_check_problem(const wt_workbench *bench, wits_log log) {
    heading own = read_heading(bench, bench->path);
    if (!own.is_problem) {
        return;
    }
    json_t *partners = partners_of(bench, &own);
    wits_pddl_def file = wits_pddl_defaults();
    file.path = json_string_value(json_array_get(partners, 0));
    file.text = file.path ? NULL : wt_builtin_domain(own.domain);
    if (file.path || file.text) {
        file.path = file.path ? file.path : own.domain;
        check_against(bench, file, log);
    } else {
        wt_report_file(log, WITS_WARNING, bench->path, "no-domain",
                       "no domain called '%s' lies beside this problem or above it", own.domain);
    }
    json_decref(partners);
}

static json_t *list_partners(wt_call *call) {
    wt_workbench bench;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call)) {
        heading own = read_heading(&bench, bench.path);
        result = json_pack("{so ss?}", "partners", partners_of(&bench, &own), "built_in",
                           own.is_problem ? wt_builtin_domain(own.domain) : NULL);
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
