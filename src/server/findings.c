#include "server/findings.h"

#include "base/diagnostic.h"
#include "script/check.h"
#include "server/definitions.h"
#include "server/symbols.h"

enum {
    MOST_FINDINGS = 200
};

static void keep_finding(void *context, const wits_diagnostic *diagnostic) {
    json_t **list = context;
    if (json_array_size(*list) < MOST_FINDINGS) {
        json_t *finding = wt_json_diagnostic(diagnostic);
        if (diagnostic->line) {
            json_object_set_new(finding, "span",
                                json_pack("{sI sI}", "begin", (json_int_t)diagnostic->span.begin,
                                          "end", (json_int_t)diagnostic->span.end));
        }
        *list = wt_json_append(*list, finding);
    }
}

// On the command line the user names a problem's domain. False if there is one, and it is at fault.
static bool load_domain(const wt_workbench *bench, wits_log log, wits_domain **domain) {
    wt_region region = wt_region_make(&bench->runtime->allocator);
    wt_source source;
    wt_source found;
    bool ready =
        wt_source_read(&source, &region, &bench->runtime->files, bench->path, log) == WITS_OK;
    wt_tokens tokens = {wt_syntax_for(bench->path), &source, 0};
    if (ready && wt_find_named_form(tokens, "problem").end) {
        wits_span name = wt_find_named_form(tokens, ":domain");
        ready = wt_find_domain_of(bench, &source, &region, &found);
        if (ready) {
            wits_pddl_def def = wits_pddl_defaults();
            def.path = found.path;
            def.text = found.text;
            def.log = log;
            ready = wits_domain_load(bench->runtime, &def, domain) == WITS_OK;
        } else {
            wt_error(&(wt_reporter){.log = log, .source = &source}, name, "no-domain",
                     "a problem needs (:domain NAME), and a file beside it that defines that "
                     "domain");
        }
    }
    wt_region_free(&region);
    return ready;
}

json_t *wt_workbench_findings(const wt_workbench *bench) {
    json_t *list = json_array();
    wits_domain *domain = NULL;
    wt_check_def def = {.vocabulary = bench->vocabulary,
                        .game = bench->game,
                        .domain = &domain,
                        .log = {keep_finding, (void *)&list}};
    bool is_pddl = wt_syntax_for(bench->path) == wt_syntax_for(".pddl");
    wt_checked checked;
    if (wt_is_checkable_path(bench->path) && (!is_pddl || load_domain(bench, def.log, &domain))) {
        wt_check_file(bench->runtime, &def, bench->path, &checked);
    }
    wits_domain_destroy(domain);
    return list;
}
