// Matches in the arena.
#include "native.h"

static void print_line(void *Py_UNUSED(context), double Py_UNUSED(seconds), const char *agent,
                       const char *text) {
    py_print(agent, text);
}

// Hands the game's vocabulary to a Python function. The match keeps it alive.
static wits_status extend(void *function, wits_vocabulary *vocabulary) {
    PyObject *none = PyObject_CallFunction(function, "N", PyCapsule_New(vocabulary, NULL, NULL));
    Py_XDECREF(none);
    if (!none) {
        py_hold_exception(py_current_scope());
    }
    return none ? WITS_OK : WITS_ERROR_ARGUMENT;
}

static void destroy_match(PyObject *capsule) {
    py_scope scope;
    py_enter_finalizer(&scope);
    wits_match_destroy(PyCapsule_GetPointer(capsule, NULL));
    py_leave(&scope, WITS_OK);
}

static PyObject *create_match(PY_ARGUMENTS) {
    wits_match_def def = wits_match_defaults();
    wits_team_def teams[WITS_ARENA_MAX_AGENTS] = {{0}};
    PyObject *specs = NULL;
    unsigned long long seed = 0;
    int prints = 0;
    if (!PyArg_ParseTuple(args, "sO!zKdpO", &def.game, &PyTuple_Type, &specs, &def.map, &seed,
                          &def.minutes, &prints, &def.words.context)) {
        return NULL;
    }
    if (PyTuple_Size(specs) > WITS_ARENA_MAX_AGENTS) {
        return PyErr_Format(PyExc_ValueError, "a match has at most %d teams",
                            WITS_ARENA_MAX_AGENTS);
    }
    for (; def.team_count < PyTuple_Size(specs); def.team_count++) {
        if (!PyArg_Parse(PyTuple_GetItem(specs, def.team_count), "y",
                         &teams[def.team_count].spec)) {
            return NULL;
        }
    }
    def.teams = teams;
    def.seed = seed;
    def.words.define = extend;
    def.printer.print = prints ? print_line : NULL;
    py_scope scope;
    py_enter(&scope, NULL);
    wits_match *match = NULL;
    wits_status status = wits_match_create(globals.runtime, &def, &match);
    return py_leave_with(&scope, status, match ? PyCapsule_New(match, NULL, destroy_match) : NULL);
}

// So that each generator's `finally` runs while its bot can still act.
static void stop_actions(wits_match *match) {
    for (uint32_t body = 0; body < wits_match_standing(match)->agent_count; body++) {
        wits_agent_restart(wits_match_agent(match, body));
    }
}

// Returns whether the match is over.
static PyObject *step_match(PY_ARGUMENTS) {
    wits_match *match = NULL;
    PyObject *cast = NULL;
    unsigned steps = 0;
    if (!PyArg_ParseTuple(args, "O&OI", py_to_pointer, &match, &cast, &steps)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, cast);
    wits_status status = WITS_OK;
    for (; steps > 0 && status == WITS_OK && !wits_match_finished(match) && !scope.exception[0] &&
           PyErr_CheckSignals() == 0;
         steps--) {
        status = wits_match_step(match);
    }
    if (wits_match_finished(match) && PyDict_Size(scope.lasting) > 0 && !PyErr_Occurred()) {
        stop_actions(match);
    }
    return py_leave_with(&scope, status, PyBool_FromLong(wits_match_finished(match)));
}

static PyObject *give_input(PY_ARGUMENTS) {
    wits_match *match = NULL;
    const char *text = NULL;
    if (!PyArg_ParseTuple(args, "O&s", py_to_pointer, &match, &text)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    return py_leave_with_none(&scope, wits_match_input(match, text));
}

static PyObject *describe_team(const wits_team_result *team) {
    PyObject *agents = PyList_New(team->agent_count);
    for (uint32_t i = 0; agents && i < team->agent_count; i++) {
        const wits_agent_result *agent = &team->agents[i];
        py_fill(&agents, i,
                Py_BuildValue("siIIIIdz", agent->name, agent->score, agent->kills, agent->deaths,
                              agent->shots, agent->damage, agent->distance, agent->fault));
    }
    return Py_BuildValue("siN", team->name, team->score, agents);
}

// Returns (ending, winner or -1, seconds, hash, teams).
static PyObject *standing(PY_ARGUMENTS) {
    wits_match *match = NULL;
    if (!PyArg_ParseTuple(args, "O&", py_to_pointer, &match)) {
        return NULL;
    }
    const wits_match_result *result = wits_match_standing(match);
    PyObject *teams = PyList_New(result->team_count);
    for (uint32_t i = 0; teams && i < result->team_count; i++) {
        py_fill(&teams, i, describe_team(&result->teams[i]));
    }
    return Py_BuildValue("zidKN", result->ending,
                         result->winner == WITS_NONE ? -1 : (int)result->winner, result->seconds,
                         (unsigned long long)result->hash, teams);
}

PyMethodDef py_match_functions[] = {PY_FUNCTION(create_match),
                                    PY_FUNCTION(step_match),
                                    PY_FUNCTION(give_input),
                                    PY_FUNCTION(standing),
                                    {0}};
