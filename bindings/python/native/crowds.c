// Crowds. A function that can lead to callbacks also takes the cast, for py_enter.
#include "native.h"

static void print_line(void *Py_UNUSED(context), wits_agent agent, wits_level level,
                       const char *text) {
    if (level <= WITS_LEVEL_INFO) {
        py_print(wits_agent_name(agent), text);
    }
}

static void destroy_crowd(PyObject *capsule) {
    py_scope scope;
    py_enter_finalizer(&scope);
    wits_crowd_destroy(PyCapsule_GetPointer(capsule, NULL));
    py_leave(&scope, WITS_OK);
}

static PyObject *create_crowd(PY_ARGUMENTS) {
    wits_crowd_def def = wits_crowd_defaults();
    unsigned long long seed = 0;
    unsigned long long frame_budget = 0;
    if (!PyArg_ParseTuple(args, "KK", &seed, &frame_budget)) {
        return NULL;
    }
    def.seed = seed;
    def.frame_budget = frame_budget;
    def.services.print = print_line;
    py_scope scope;
    py_enter(&scope, NULL);
    wits_crowd *crowd = NULL;
    wits_status status = wits_crowd_create(globals.runtime, &def, &crowd);
    return py_leave_with(&scope, status, crowd ? PyCapsule_New(crowd, NULL, destroy_crowd) : NULL);
}

static PyObject *create_agent(PY_ARGUMENTS) {
    wits_crowd *crowd = NULL;
    wits_agent_def def = wits_agent_defaults();
    PyObject *objects = NULL;
    long long period = 0;
    if (!PyArg_ParseTuple(args, "O&O&zO!IL", py_to_pointer, &crowd, py_to_pointer, &def.brain,
                          &def.name, &PyTuple_Type, &objects, &def.budget, &period)) {
        return NULL;
    }
    wits_value values[WITS_MAX_ARGS];
    def.args = values;
    def.period = period;
    py_scope scope;
    py_enter(&scope, NULL);
    wits_agent agent = {0};
    if (!py_to_arguments(objects, &scope.scratch, values, &def.arg_count)) {
        return py_leave_with_none(&scope, WITS_OK);
    }
    wits_status status = wits_agent_create(crowd, &def, &agent);
    return py_leave_with(&scope, status, Py_BuildValue("II", agent.index, agent.generation));
}

static PyObject *tick(PY_ARGUMENTS) {
    wits_crowd *crowd = NULL;
    PyObject *cast = NULL;
    long long now = 0;
    if (!PyArg_ParseTuple(args, "O&OL", py_to_pointer, &crowd, &cast, &now)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, cast);
    const wits_tick_report *report = NULL;
    wits_status status = wits_crowd_tick(crowd, now, &report);
    bool has_next = report && report->next_deadline != WITS_NEVER;
    return py_leave_with(
        &scope, status, has_next ? PyLong_FromLongLong(report->next_deadline) : Py_NewRef(Py_None));
}

static PyObject *change_shared_fact(PY_ARGUMENTS) {
    wits_crowd *crowd = NULL;
    PyObject *object = NULL;
    int holds = 0;
    if (!PyArg_ParseTuple(args, "O&Op", py_to_pointer, &crowd, &object, &holds)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    wits_value fact;
    wits_status status = !py_to_value(object, &scope.scratch, &fact) ? WITS_OK
                         : holds ? wits_crowd_assert(crowd, fact)
                                 : wits_crowd_retract(crowd, fact);
    return py_leave_with_none(&scope, status == WITS_ERROR_NOT_FOUND ? WITS_OK : status);
}

static PyObject *save_crowd(PY_ARGUMENTS) {
    wits_crowd *crowd = NULL;
    if (!PyArg_ParseTuple(args, "O&", py_to_pointer, &crowd)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    size_t size = 0;
    PyObject *image = NULL;
    wits_status status = wits_crowd_save(crowd, NULL, 0, &size);
    if (status == WITS_ERROR_LIMIT && (image = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size))) {
        status = wits_crowd_save(crowd, PyBytes_AsString(image), size, &size);
    }
    return py_leave_with(&scope, status, image);
}

static PyObject *list_agents(wits_crowd *crowd) {
    PyObject *agents = PyList_New(0);
    for (wits_agent agent = {0}; agents && wits_crowd_next(crowd, &agent);) {
        py_append(&agents,
                  Py_BuildValue("IIz", agent.index, agent.generation, wits_agent_name(agent)));
    }
    return agents;
}

// Returns (index, generation, name) for each agent that there is afterwards.
static PyObject *restore_crowd(PY_ARGUMENTS) {
    wits_crowd *crowd = NULL;
    wits_restore_def def = wits_restore_defaults();
    PyObject *cast = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(args, "O&Oy#", py_to_pointer, &crowd, &cast, &def.bytes, &size)) {
        return NULL;
    }
    def.byte_count = (size_t)size;
    py_scope scope;
    py_enter(&scope, cast);
    wits_status status = wits_crowd_restore(crowd, &def);
    return py_leave_with(&scope, status, list_agents(crowd));
}

PyMethodDef py_crowd_functions[] = {PY_FUNCTION(create_crowd),
                                    PY_FUNCTION(create_agent),
                                    PY_FUNCTION(tick),
                                    PY_FUNCTION(change_shared_fact),
                                    PY_FUNCTION(save_crowd),
                                    PY_FUNCTION(restore_crowd),
                                    {0}};
