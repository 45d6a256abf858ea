#include "cli/pddl_files.h"

#include <stdio.h>

#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"
#include "puzzles/puzzles.h"
#include "toolkit/planning.h"
#include "toolkit/system.h"

wits_status wt_pddl_files_load(wt_pddl_files *files, wits_runtime *runtime, const char *domain,
                               const char *problem) {
    *files = (wt_pddl_files){0};
    wits_pddl_def def = wits_pddl_defaults();
    def.path = domain;
    def.text = wt_system_path_kind(domain) == WT_PATH_FILE ? NULL : wt_builtin_domain(domain);
    bool is_level =
        def.text && strcmp(domain, "sokoban") == 0 && !wt_path_has_extension(problem, ".pddl");
    wits_status status = wits_domain_load(runtime, &def, &files->domain);
    wt_buffer level = wt_buffer_make(&runtime->allocator);
    if (status == WITS_OK && is_level) {
        status = wt_read_sokoban_level(runtime, problem, 1, &level);
    }
    if (status == WITS_OK) {
        def.path = problem;
        def.text = is_level ? wt_buffer_text(&level) : NULL;
        status = wits_problem_load(files->domain, &def, &files->problem);
    }
    wt_buffer_free(&level);
    return status;
}

void wt_pddl_files_close(wt_pddl_files *files) {
    wits_problem_destroy(files->problem);
    wits_domain_destroy(files->domain);
}

void wt_print_cost(double cost) {
    char text[WT_NUMBER_TEXT];
    wt_format_number(wt_tidy_cost(cost), text);
    printf("; cost = %s\n", text);
}
