#include "script/check.h"

#include <wits/nav.h>

#include "arena/library.h"
#include "base/diagnostic.h"
#include "base/text.h"
#include "script/script.h"

typedef struct job {
    wits_runtime *runtime;
    const wt_check_def *def;
    const char *path;
    wt_checked *checked;
} job;

wits_brain_def wt_check_brain_def(const wt_check_def *check) {
    wits_brain_def def = wits_brain_defaults();
    def.vocabulary = check->vocabulary;
    def.dialect = check->dialect;
    def.lint = true;
    def.allow_duktape = true;
    def.resolver.resolve = wits_resolve_beside;
    def.log = check->log;
    return def;
}

// Loads the file of each of its agents. `brain` is the first of them.
static wits_status load_project(wt_shelf *shelf, const char *path, wits_brain **brain) {
    wt_project project;
    wits_status status = wt_project_load(&project, shelf->runtime, path, shelf->def.log);
    if (status == WITS_OK) {
        status = wt_shelf_load_project(shelf, &project);
    }
    wt_project_free(&project);
    *brain = status == WITS_OK && shelf->brains.count ? shelf->brains.items[0] : NULL;
    return status;
}

static wits_status load_brains(const job *self, wits_runtime *runtime, const wt_places *places) {
    wits_brain_def def = wt_check_brain_def(self->def);
    wits_brain *brain = NULL;
    wt_shelf shelf;
    wits_status status = wt_shelf_open(&shelf, runtime, &def, places);
    if (status == WITS_OK) {
        status = wt_is_project_path(self->path) ? load_project(&shelf, self->path, &brain)
                                                : wt_shelf_load(&shelf, self->path, &brain);
    }
    if (brain) {
        const wits_graph *graph = wits_brain_graph(brain);
        const char *chart_path = strcmp(graph->engine, "chart") == 0 ? "native" : NULL;
        *self->checked = (wt_checked){graph->engine, graph->dialect,
                                      graph->needs_duktape ? "duktape" : chart_path};
    }
    wt_shelf_close(&shelf);
    return status;
}

// Its runtime reads what a match would let this one file read.
static wits_status load_as_in_match(const job *self) {
    wt_region region = wt_region_make(&self->runtime->allocator);
    wt_archive archive = {.region = &region, .disk = self->runtime->files};
    wits_match_def match = wits_match_defaults();
    match.game = self->def->game->name;
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = self->runtime->allocator;
    def.files = wt_archive_reader(&archive);
    def.log = self->def->log;
    wt_library library = {0};
    wits_runtime *runtime = NULL;
    wits_status status = wt_library_open(&library, &archive, &match, self->path);
    status = status == WITS_OK ? wits_runtime_create(&def, &runtime) : status;
    if (status == WITS_OK) {
        status = load_brains(self, runtime, &(wt_places){library.search_paths, NULL});
    }
    wits_runtime_destroy(runtime);
    wt_archive_free(&archive);
    wt_region_free(&region);
    return status;
}

static bool has_any(const char *const *list) {
    return list && list[0];
}

// Unless the user says where to look, a file finds its includes as it would in a match of the game.
static wits_status check_brains(const job *self) {
    const wt_check_def *def = self->def;
    bool has_places = has_any(def->places.source_paths) || has_any(def->places.roots);
    return def->game && def->game->library && !has_places
               ? load_as_in_match(self)
               : load_brains(self, self->runtime, &def->places);
}

// Whether the word after the first "define" is "problem".
static bool holds_problem(const char *text) {
    bool defining = false;
    while (*text) {
        size_t length = strcspn(text, *text == ';' ? "\n" : "(); \t\n");
        if (length && *text != ';') {
            if (defining) {
                return wt_text_is_any_case(text, length, "problem");
            }
            defining = wt_text_is_any_case(text, length, "define");
        }
        text += length ? length : 1;
    }
    return false;
}

static wits_status check_problem(const wits_domain *domain, const wits_pddl_def *def) {
    if (!domain) {
        wt_report_file(
            def->log, WITS_ERROR, def->path, "no-domain",
            "a problem is checked against its domain; name a domain that loads before it");
        return WITS_ERROR_INPUT;
    }
    wits_problem *problem;
    wits_status status = wits_problem_load(domain, def, &problem);
    wits_problem_destroy(problem);
    return status;
}

static wits_status check_pddl(const job *self) {
    wits_domain **domain = self->def->domain;
    wt_region region = wt_region_make(&self->runtime->allocator);
    wt_source source;
    wits_status status =
        wt_source_read(&source, &region, &self->runtime->files, self->path, self->def->log);
    if (status == WITS_OK) {
        wits_pddl_def def = wits_pddl_defaults();
        def.path = self->path;
        def.text = source.text;
        def.log = self->def->log;
        def.lint = true;
        bool is_problem = holds_problem(source.text);
        *self->checked = (wt_checked){"pddl", is_problem ? "problem" : "domain", NULL};
        if (is_problem) {
            status = check_problem(*domain, &def);
        } else {
            wits_domain_destroy(*domain);
            status = wits_domain_load(self->runtime, &def, domain);
        }
    }
    wt_region_free(&region);
    return status;
}

// Functions are only ever read for a brain, so this makes up one that loads them.
static wits_status check_functions(const job *self) {
    const char *name = wt_path_name(self->path);
    wt_buffer path = wt_buffer_make(&self->runtime->allocator);
    wt_buffer text = wt_buffer_make(&self->runtime->allocator);
    wt_buffer_printf(&path, "%s.rules", self->path);
    wt_buffer_add_string(&text, "(load ");
    wt_write_quoted(wt_buffer_sink(&text), name, strlen(name));
    wt_buffer_add_string(&text, ") (=> (and) (loaded))");
    wits_brain_def def = wt_check_brain_def(self->def);
    def.path = wt_buffer_text(&path);
    def.text = wt_buffer_text(&text);
    def.text_size = text.size;
    def.lint = false;
    wits_brain *brain = NULL;
    wits_status status = path.failed || text.failed ? WITS_ERROR_MEMORY
                                                    : wits_brain_load(self->runtime, &def, &brain);
    self->checked->engine = "lisp";
    wits_brain_release(brain);
    wt_buffer_free(&path);
    wt_buffer_free(&text);
    return status;
}

static wits_status check_map(const job *self) {
    wits_map_def def = wits_map_defaults();
    def.path = self->path;
    def.log = self->def->log;
    wits_map *map = NULL;
    wits_status status = wits_map_load(self->runtime, &def, &map);
    wits_map_destroy(map);
    self->checked->engine = "map";
    return status;
}

static wits_status check_script(const job *self) {
    wt_script script;
    wits_status status = wt_script_load(&script, self->runtime, self->path, self->def->log);
    wt_script_free(&script);
    self->checked->engine = "script";
    return status;
}

typedef wits_status checker(const job *self);

// NULL for a brain, and for what is named like nothing known.
static checker *checker_for(const char *path) {
    static const struct {
        const char *extension;
        checker *check;
    } checkers[] = {{".pddl", check_pddl},   {".lisp", check_functions}, {".map", check_map},
                    {".test", check_script}, {".script", check_script},  {".mas2j", check_brains}};
    for (size_t i = 0; i < WT_COUNT(checkers); i++) {
        if (wt_path_has_extension(path, checkers[i].extension)) {
            return checkers[i].check;
        }
    }
    return NULL;
}

wits_status wt_check_file(wits_runtime *runtime, const wt_check_def *def, const char *path,
                          wt_checked *checked) {
    *checked = (wt_checked){0};
    checker *check = checker_for(path);
    return (check ? check : check_brains)(&(job){runtime, def, path, checked});
}

bool wt_is_checkable_path(const char *path) {
    return checker_for(path) || wits_engine_for_path(path);
}
