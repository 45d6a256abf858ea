// Single agents. Each function takes one as (capsule of its crowd, index, generation).
#include "native.h"

enum {
    MOST_ACTIONS = 64
};

static PyObject *stop_agent(PY_ARGUMENTS) {
    wits_agent agent;
    PyObject *cast = NULL;
    int restarts = 0;
    if (!PyArg_ParseTuple(args, "O&Op", py_to_agent, &agent, &cast, &restarts)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, cast);
    return py_leave_with_none(&scope,
                              restarts ? wits_agent_restart(agent) : wits_agent_destroy(agent));
}

static PyObject *reload_agent(PY_ARGUMENTS) {
    wits_agent agent;
    wits_brain *brain = NULL;
    PyObject *cast = NULL;
    if (!PyArg_ParseTuple(args, "O&OO&", py_to_agent, &agent, &cast, py_to_pointer, &brain)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, cast);
    return py_leave_with_none(&scope, wits_agent_reload(agent, brain, NULL));
}

// Returns (outcome, fault, names of open actions), or None if the agent is gone.
static PyObject *inspect_agent(PY_ARGUMENTS) {
    wits_agent agent;
    if (!PyArg_ParseTuple(args, "O&", py_to_agent, &agent)) {
        return NULL;
    }
    if (!wits_agent_exists(agent)) {
        Py_RETURN_NONE;
    }
    wits_open_action actions[MOST_ACTIONS];
    uint32_t count = wits_agent_actions(agent, actions, MOST_ACTIONS);
    PyObject *names = PyList_New(count < MOST_ACTIONS ? count : MOST_ACTIONS);
    for (Py_ssize_t i = 0; names && i < PyList_Size(names); i++) {
        py_fill(&names, i, PyUnicode_FromString(actions[i].name));
    }
    return Py_BuildValue("szN", wits_outcome_text(wits_agent_outcome(agent)),
                         wits_agent_fault(agent), names);
}

static PyObject *change_fact(PY_ARGUMENTS) {
    wits_agent agent;
    PyObject *object = NULL;
    int holds = 0;
    if (!PyArg_ParseTuple(args, "O&Op", py_to_agent, &agent, &object, &holds)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    wits_value fact;
    wits_status status = !py_to_value(object, &scope.scratch, &fact) ? WITS_OK
                         : holds ? wits_agent_assert(agent, fact, WITS_SOURCE_PERCEPT)
                                 : wits_agent_retract(agent, fact);
    return py_leave_with_none(&scope, status == WITS_ERROR_NOT_FOUND ? WITS_OK : status);
}

static PyObject *query(PY_ARGUMENTS) {
    wits_agent agent;
    PyObject *object = NULL;
    if (!PyArg_ParseTuple(args, "O&O", py_to_agent, &agent, &object)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    wits_value pattern;
    PyObject *facts = py_to_value(object, &scope.scratch, &pattern) ? PyList_New(0) : NULL;
    for (wits_cursor cursor = {0}; facts && wits_agent_query(agent, pattern, &cursor);) {
        py_append(&facts, py_from_value(cursor.fact));
    }
    return py_leave_with(&scope, wits_agent_exists(agent) ? WITS_OK : WITS_ERROR_STALE, facts);
}

static PyObject *post(PY_ARGUMENTS) {
    wits_agent agent;
    PyObject *object = NULL;
    long long due = 0;
    if (!PyArg_ParseTuple(args, "O&OL", py_to_agent, &agent, &object, &due)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    wits_value event;
    bool is_value = py_to_value(object, &scope.scratch, &event);
    return py_leave_with_none(&scope, is_value ? wits_agent_post(agent, event, due) : WITS_OK);
}

static PyObject *deliver(PY_ARGUMENTS) {
    wits_agent agent;
    PyObject *object = NULL;
    const char *verb = NULL;
    const char *sender = NULL;
    if (!PyArg_ParseTuple(args, "O&Oss", py_to_agent, &agent, &object, &verb, &sender)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    wits_message mail = {.sender = wits_atom(sender), .verb = wits_atom(verb)};
    bool is_value = py_to_value(object, &scope.scratch, &mail.content);
    return py_leave_with_none(&scope, is_value ? wits_agent_deliver(agent, &mail) : WITS_OK);
}

PyMethodDef py_agent_functions[] = {PY_FUNCTION(stop_agent),    PY_FUNCTION(reload_agent),
                                    PY_FUNCTION(inspect_agent), PY_FUNCTION(change_fact),
                                    PY_FUNCTION(query),         PY_FUNCTION(post),
                                    PY_FUNCTION(deliver),       {0}};
