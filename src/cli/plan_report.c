#include "base/diagnostic.h"
#include "cli/output.h"
#include "cli/plan_job.h"
#include "toolkit/json.h"
#include "toolkit/system.h"

#define MEGABYTE (1024.0 * 1024.0)

enum {
    LONGEST_SHOWN_CHAIN = 24
};

double wt_plan_seconds(const wt_plan_job *job) {
    return wt_system_seconds() - job->began;
}

static wits_search_stats search_stats(const wt_plan_job *job) {
    return job->search ? wits_search_statistics(job->search) : (wits_search_stats){.nearest = -1};
}

void wt_plan_show_progress(wt_plan_job *job) {
    double seconds = wt_plan_seconds(job);
    if (seconds < job->progress_due || !wt_system_is_terminal(stderr)) {
        return;
    }
    wits_search_stats stats = search_stats(job);
    fprintf(stderr, "\r%.0f s, %.0f MB: ", seconds, (double)job->memory.live / MEGABYTE);
    if (!job->search) {
        fputs("grounding", stderr);
    } else {
        fprintf(stderr, "%llu states", (unsigned long long)stats.states);
    }
    wits_plan plan;
    bool found = job->search && wits_search_plan(job->search, &plan);
    if (found) {
        fprintf(stderr, ", best cost %g", plan.cost);
    }
    if (stats.bound > 0) {
        fprintf(stderr, ", no plan under %g", stats.bound);
    } else if (stats.nearest >= 0 && !found) {
        fprintf(stderr, ", nearest about %g from the goal", stats.nearest);
    }
    fputs("\033[K", stderr);
    job->progress_due = seconds + 0.2;
    job->progress_shown = true;
}

void wt_plan_hide_progress(wt_plan_job *job) {
    if (job->progress_shown) {
        fputs("\r\033[K", stderr);
    }
    job->progress_shown = false;
}

void wt_plan_show_improvement(wt_plan_job *job) {
    wits_plan plan;
    if (wits_search_plan(job->search, &plan)) {
        wt_plan_hide_progress(job);
        fprintf(stderr, "found a plan of cost %.15g after %.2f s\n", wt_tidy_cost(plan.cost),
                wt_plan_seconds(job));
    }
}

static json_t *stats_json(const wt_plan_job *job) {
    wits_search_stats stats = search_stats(job);
    double seconds = wt_plan_seconds(job);
    double read = job->files.problem ? job->read_seconds : seconds;
    double ground = job->task ? job->ground_seconds : seconds;
    const struct {
        const char *name;
        double value;
    } figures[] = {{"atoms", job->task ? wits_task_atom_count(job->task) : 0},
                   {"actions", job->task ? wits_task_action_count(job->task) : 0},
                   {"landmarks", stats.landmarks},
                   {"expanded", (double)stats.expanded},
                   {"evaluated", (double)stats.evaluated},
                   {"generated", (double)stats.generated},
                   {"states", (double)stats.states},
                   {"lower_bound", stats.bound},
                   {"read_seconds", read},
                   {"ground_seconds", ground - read},
                   {"search_seconds", seconds - ground},
                   {"peak_megabytes", (double)job->memory.peak / MEGABYTE}};
    json_t *object = json_object();
    for (size_t i = 0; i < WT_COUNT(figures); i++) {
        json_object_set_new(object, figures[i].name, wt_json_rounded(figures[i].value));
    }
    return object;
}

static void print_stats(const wt_plan_job *job) {
    json_t *stats = stats_json(job);
    for (void *at = json_object_iter(stats); at; at = json_object_iter_next(stats, at)) {
        fprintf(stderr, "%-16s%.15g\n", json_object_iter_key(at),
                json_number_value(json_object_iter_value(at)));
    }
    json_decref(stats);
}

// Either of `plan` and `why` may be NULL.
static wits_status print_json(const wt_plan_job *job, const wits_plan *plan,
                              const wits_explanation *why) {
    const char *outcome = plan ? "plan" : job->limit ? "limit" : "no-plan";
    return wt_json_print(
        json_pack("{ss so so sb ss? so so so}", "outcome", outcome, "plan",
                  plan ? wt_plan_steps_json(job->files.problem, job->task, plan) : json_null(),
                  "cost", plan ? wt_json_number(wt_tidy_cost(plan->cost)) : json_null(), "optimal",
                  plan && plan->optimal, "limit", job->limit, "why",
                  why ? wt_obstacles_json(why->chain, why->length) : json_null(), "also",
                  why ? wt_obstacles_json(why->others, why->other_count) : json_null(), "stats",
                  stats_json(job)));
}

static void print_plan(const wt_plan_job *job, const wits_plan *plan) {
    for (uint32_t i = 0; i < plan->length; i++) {
        wits_instance action = wits_task_action(job->task, plan->actions[i]);
        wt_cli_print("(%s", action.name);
        for (uint32_t k = 0; k < action.object_count; k++) {
            wt_cli_print(" %s", wits_problem_object_name(job->files.problem, action.objects[k]));
        }
        puts(")");
    }
    wt_print_cost(plan->cost);
}

// The middle of a long chain is only a walk from one place to the next.
static void print_why(const wt_plan_job *job, const wits_explanation *why) {
    const char *line = why ? why->text : "there is no memory left to say why\n";
    size_t length = strcspn(line, "\n");
    wt_report_file(job->cli->log, WITS_NOTE, job->cli->operands[1], "no-plan",
                   "there is no plan: %.*s", (int)length, line);
    for (uint32_t i = 0; why && i < why->length + why->other_count; i++) {
        line += length + 1;
        length = strcspn(line, "\n");
        if (i < LONGEST_SHOWN_CHAIN / 2 || i + LONGEST_SHOWN_CHAIN / 2 >= why->length) {
            fputs("  ", stderr);
            wt_write_visible(wt_stream_sink(stderr), line, length);
            fputc('\n', stderr);
        } else if (i == LONGEST_SHOWN_CHAIN / 2) {
            fprintf(stderr, "  ... %u more\n", (unsigned)(why->length - LONGEST_SHOWN_CHAIN));
        }
    }
}

static void print_limit(const wt_plan_job *job, bool has_plan) {
    wt_report_file(job->cli->log, has_plan ? WITS_NOTE : WITS_ERROR, job->cli->operands[1], "limit",
                   "the %s limit was reached while %s", job->limit,
                   has_plan             ? "looking for a cheaper plan"
                   : job->task          ? "searching; a plan may still exist"
                   : job->files.problem ? "grounding"
                                        : "reading");
}

wt_exit wt_plan_report(wt_plan_job *job) {
    wits_plan plan;
    wits_explanation *why = NULL;
    bool found = job->search && wits_search_plan(job->search, &plan);
    if (job->limit) {
        print_limit(job, found);
    } else if (!found) {
        wits_explanation_create(job->task, NULL, &why);
        print_why(job, why);
    }
    wits_status status = WITS_OK;
    if (job->cli->json) {
        status = print_json(job, found ? &plan : NULL, why);
    } else if (found) {
        print_plan(job, &plan);
    }
    wits_explanation_destroy(why);
    if (job->show_stats) {
        print_stats(job);
    }
    return status != WITS_OK ? wt_cli_exit(job->cli, status)
           : found           ? WT_EXIT_OK
           : job->limit      ? WT_EXIT_LIMIT
                             : WT_EXIT_NO_PLAN;
}
