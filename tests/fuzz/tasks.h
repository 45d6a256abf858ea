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

static inline void fuzz_task_free(fuzz_task task) {
    wits_problem_destroy(task.problem);
    wits_domain_destroy(task.domain);
}

#endif
