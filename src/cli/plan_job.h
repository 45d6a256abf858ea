// One run of `wits plan`. plan.c does the work, and plan_report.c tells of it.
#ifndef WT_PLAN_JOB_H
#define WT_PLAN_JOB_H

#include "cli/command.h"
#include "cli/pddl_files.h"
#include "toolkit/planning.h"

typedef struct wt_plan_job {
    const wt_cli *cli;
    wits_search_def def;
    bool show_stats;
    double time_limit; // In seconds from `began`; infinite for none.
    wt_memory_cap memory;

    wt_pddl_files files;
    wits_task *task;
    wits_search *search;
    const char *limit; // "time" or "memory", once one is reached.

    double began;
    double read_seconds; // Each from `began`.
    double ground_seconds;
    double progress_due;
    bool progress_shown;
} wt_plan_job;

double wt_plan_seconds(const wt_plan_job *job);

// Keeps a line up to date on a terminal, once the run has taken a while.
void wt_plan_show_progress(wt_plan_job *job);
void wt_plan_hide_progress(wt_plan_job *job);

// For an anytime search that has a cheaper plan.
void wt_plan_show_improvement(wt_plan_job *job);

// Prints the plan, why there is none, or which limit was reached.
wt_exit wt_plan_report(wt_plan_job *job);

#endif
