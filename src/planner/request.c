// Checks what a caller asks a task to plan for.
#include "planner/task.h"

bool wt_plan_request_read(const wits_task *task, const wits_plan_request *request,
                          wt_plan_request *read) {
    *read = (wt_plan_request){
        task->start, {task->goal, task->goal + task->goal_count}, task->impossible, task->costs};
    if (!request) {
        return true;
    }
    if (request->start) {
        read->start = request->start;
    }
    if (request->costs) {
        read->costs = request->costs;
    }
    if (request->goal) {
        read->goal = (wt_range){request->goal, request->goal + request->goal_count};
        read->impossible = false;
    }
    WT_EACH(literal, read->goal) {
        if (wits_literal_atom(*literal.at) >= task->atom_count) {
            return false;
        }
    }
    return read->costs->task == task && (request->goal || !request->goal_count) &&
           (task->reusable || !(request->start || request->goal));
}

void wt_plan_request_start(const wits_task *task, const wt_plan_request *request, uint64_t *state,
                           uint32_t *stack) {
    memcpy(state, request->start, task->words * sizeof *state);
    wt_derive(task, state, stack);
}
