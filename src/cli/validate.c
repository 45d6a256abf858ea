// wits validate: replays a plan on its problem.
#include "cli/commands.h"
#include "cli/pddl_files.h"
#include "toolkit/planning.h"

// Keeps the plan's diagnostics on their way to the log.
typedef struct objections {
    wits_log log;
    json_t *list;
} objections;

static void note_objection(void *context, const wits_diagnostic *diagnostic) {
    objections *found = context;
    found->log.report(found->log.context, diagnostic);
    found->list = wt_json_append(found->list, wt_json_diagnostic(diagnostic));
}

static wits_status replay(const wt_cli *cli, const wits_problem *problem) {
    objections found = {cli->log, json_array()};
    wits_pddl_def def = wits_pddl_defaults();
    def.path = cli->operands[2];
    def.log = (wits_log){note_objection, &found};
    uint32_t length;
    double cost;
    wits_status status = wits_plan_validate(problem, &def, &length, &cost);
    if (cli->json) {
        wits_status printed = wt_json_print(
            json_pack("{sb sI so so}", "valid", status == WITS_OK, "steps", (json_int_t)length,
                      "cost", wt_json_number(wt_tidy_cost(cost)), "diagnostics", found.list));
        return printed == WITS_OK ? status : printed;
    }
    json_decref(found.list);
    if (status == WITS_OK) {
        wt_print_cost(cost);
    }
    return status;
}

static wt_exit validate(wt_cli *cli) {
    wt_pddl_files files;
    wits_status status =
        wt_pddl_files_load(&files, cli->runtime, cli->operands[0], cli->operands[1]);
    if (status == WITS_OK) {
        status = replay(cli, files.problem);
    }
    wt_pddl_files_close(&files);
    return wt_cli_exit(cli, status);
}

const wt_command wt_validate_command = {
    .name = "validate",
    .summary = "check a plan against its PDDL problem",
    .usage = "DOMAIN PROBLEM PLAN",
    .description = "Takes the plan's steps one by one. It prints the cost of a plan that reaches "
                   "the goal. Otherwise it names the step that cannot be taken and the condition "
                   "that is false, with status 1.",
    .examples = "wits validate domain.pddl tower.pddl tower.plan",
    .least_operands = 3,
    .most_operands = 3,
    .run = validate,
};
