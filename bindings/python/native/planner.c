// Solves one PDDL task.
#include "native.h"

#include <wits/planner.h>

enum {
    SLICE = 2000 // Work units between two looks at the clock and at Ctrl-C.
};

typedef struct planning {
    wits_domain *domain;
    wits_problem *problem;
    wits_task *task;
    wits_search *search;
} planning;

// Calls the Python function that raises once the time is up.
static bool proceed(void *check_time) {
    PyObject *none = PyErr_CheckSignals() == 0 ? PyObject_CallNoArgs(check_time) : NULL;
    Py_XDECREF(none);
    if (!none) {
        py_hold_exception(py_current_scope());
    }
    return none != NULL;
}

static wits_status search(planning *job, bool optimal, PyObject *check_time) {
    wits_task_def grounding = wits_task_defaults();
    grounding.proceed = proceed;
    grounding.context = check_time;
    wits_search_def def = wits_search_defaults();
    def.method = optimal ? WITS_SEARCH_OPTIMAL : WITS_SEARCH_FAST;
    wits_status status = wits_task_create(job->problem, &grounding, &job->task);
    status = status == WITS_OK ? wits_search_create(job->task, &job->search) : status;
    status = status == WITS_OK ? wits_search_start(job->search, &def) : status;
    for (wits_search_outcome outcome = WITS_SEARCH_PAUSED;
         status == WITS_OK && outcome == WITS_SEARCH_PAUSED;) {
        status =
            proceed(check_time) ? wits_search_run(job->search, SLICE, &outcome) : WITS_ERROR_LIMIT;
    }
    return status;
}

static PyObject *describe_step(const planning *job, uint32_t action) {
    wits_instance step = wits_task_action(job->task, action);
    PyObject *objects = PyList_New(step.object_count);
    for (uint32_t i = 0; objects && i < step.object_count; i++) {
        py_fill(&objects, i,
                PyUnicode_FromString(wits_problem_object_name(job->problem, step.objects[i])));
    }
    return PyObject_CallMethod(globals.term, "of", "sN", step.name, objects);
}

static PyObject *describe_plan(const planning *job) {
    wits_plan found;
    if (!wits_search_plan(job->search, &found)) {
        Py_RETURN_NONE;
    }
    PyObject *steps = PyList_New(found.length);
    for (uint32_t i = 0; steps && i < found.length; i++) {
        py_fill(&steps, i, describe_step(job, found.actions[i]));
    }
    return Py_BuildValue("Nd", steps, found.cost);
}

// Each file is (path, text or None). Returns (steps, cost), or None if there is no plan.
static PyObject *plan(PY_ARGUMENTS) {
    wits_pddl_def domain = wits_pddl_defaults();
    wits_pddl_def problem = wits_pddl_defaults();
    PyObject *check_time = NULL;
    int optimal = 0;
    if (!PyArg_ParseTuple(args, "(yz)(yz)pO", &domain.path, &domain.text, &problem.path,
                          &problem.text, &optimal, &check_time)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    planning job = {0};
    wits_status status = wits_domain_load(globals.runtime, &domain, &job.domain);
    status = status == WITS_OK ? wits_problem_load(job.domain, &problem, &job.problem) : status;
    status = status == WITS_OK ? search(&job, optimal, check_time) : status;
    PyObject *result = status == WITS_OK ? describe_plan(&job) : NULL;
    wits_search_destroy(job.search);
    wits_task_destroy(job.task);
    wits_problem_destroy(job.problem);
    wits_domain_destroy(job.domain);
    return py_leave_with(&scope, status, result);
}

PyMethodDef py_planner_functions[] = {PY_FUNCTION(plan), {0}};
