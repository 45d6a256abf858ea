// The planning task of an input: a domain, and then a file called problem.pddl.
#ifndef FUZZ_TASKS_H
#define FUZZ_TASKS_H

#include <wits/planner.h>

#include "host.h"

typedef struct fuzz_task {
    wits_domain *domain;   // NULL if it was refused.
    wits_problem *problem; // Likewise.
} fuzz_task;

// A def for one of the host's files, which is empty if there are not so many.
static inline wits_pddl_def fuzz_pddl_def(const fuzz_host *host, uint32_t file, const char *path) {
    wits_pddl_def def = wits_pddl_defaults();
    def.path = path;
    def.length = host->files[file].size;
    def.text = def.length ? host->files[file].text : "";
    def.lint = true;
    return def;
}

static inline fuzz_task fuzz_task_load(fuzz_host *host) {
    fuzz_task task = {0};
    wits_pddl_def def = fuzz_pddl_def(host, 0, "domain.pddl");
    if (fuzz_verdict(host, wits_domain_load(host->runtime, &def, &task.domain))) {
        def = fuzz_pddl_def(host, 1, "problem.pddl");
        fuzz_verdict(host, wits_problem_load(task.domain, &def, &task.problem));
    }
    return task;
}

static inline bool fuzz_is_quick(void *context) {
    wits_grounder *const *grounder = context;
    return !*grounder || wits_grounder_work(*grounder) < 20000;
}

// NULL unless the problem is ground with little work.
static inline wits_task *fuzz_ground(const wits_problem *problem, bool reusable) {
    wits_grounder *grounder = NULL;
    wits_task *task = NULL;
    wits_task_def def = wits_task_defaults();
    def.reusable = reusable;
    def.proceed = fuzz_is_quick;
    def.context = &grounder;
    fuzz_require(wits_grounder_create(problem, &def, &grounder) == WITS_OK);
    wits_status status = wits_grounder_run(grounder, 4000, &task);
    fuzz_require(status == WITS_OK || (status == WITS_ERROR_LIMIT && !fuzz_is_quick(&grounder)));
    wits_grounder_destroy(grounder);
    return task;
}

static inline void fuzz_task_free(fuzz_task task) {
    wits_problem_destroy(task.problem);
    wits_domain_destroy(task.domain);
}

#endif
