#include "callbacks.h"

// A generator cannot lie in an action's storage, so a token for it does.
typedef struct lasting_state {
    int64_t token;
} lasting_state;

// NULL while a crowd is being collected, when its characters may be gone.
static py_scope *begin(const wits_call *call) {
    py_scope *scope = py_current_scope();
    if (!scope->characters) {
        return NULL;
    }
    scope->call = call;
    return scope;
}

// An exception takes its agent out, and is raised again once the tick is over.
static void end(py_scope *scope) {
    if (PyErr_Occurred()) {
        char message[128];
        PyObject *name = PyErr_Occurred();
        Py_INCREF(name);
        py_hold_exception(scope);
        PyObject *text = PyObject_GetAttrString(name, "__name__");
        PyOS_snprintf(message, sizeof message, "a callback raised %s",
                      text ? PyUnicode_AsUTF8AndSize(text, NULL) : "an exception");
        PyErr_Clear();
        wits_call_fault(scope->call, message);
        Py_XDECREF(text);
        Py_DECREF(name);
    }
    scope->call = NULL;
}

static PyObject *call_function(const py_scope *scope, const wits_call *call) {
    PyObject *character = PyList_GetItem(scope->characters, call->agent.index);
    PyObject *args = character ? PyTuple_New(1 + (Py_ssize_t)call->arg_count) : NULL;
    for (uint32_t i = 0; args && i <= call->arg_count; i++) {
        PyObject *arg = i ? py_from_value(call->args[i - 1]) : Py_NewRef(character);
        if (!arg || PyTuple_SetItem(args, i, arg) < 0) {
            Py_CLEAR(args);
        }
    }
    PyObject *result = args ? PyObject_CallObject(call->context, args) : NULL;
    Py_XDECREF(args);
    return result;
}

wits_value py_query(const wits_call *call) {
    wits_value value = wits_nil();
    py_scope *scope = begin(call);
    if (scope) {
        PyObject *answer = call_function(scope, call);
        Py_XDECREF(scope->answer);
        scope->answer = answer;
        if (answer && !py_to_value(answer, &scope->scratch, &value)) {
            value = wits_nil();
        } else if (answer && PyUnicode_Check(answer)) {
            // A plan compares a sense with "quoted text", which no name equals.
            value.kind = WITS_STRING;
        }
        end(scope);
    }
    return value;
}

// Takes the reference to `returned`, which is NULL after an exception.
static wits_result to_result(PyObject *returned) {
    long result = !returned || returned == Py_False                        ? WITS_FAILED
                  : returned == Py_None || returned == Py_True             ? WITS_FINISHED
                  : PyLong_Check(returned) && !PyLong_CheckExact(returned) ? PyLong_AsLong(returned)
                                                                           : -1;
    if (result < WITS_RUNNING || result > WITS_FAILED) {
        PyErr_Format(PyExc_TypeError, "an action must return a wits.Result, a bool or None, not %R",
                     returned);
        result = WITS_FAILED;
    }
    Py_XDECREF(returned);
    return (wits_result)result;
}

wits_result py_run(const wits_call *call) {
    py_scope *scope = begin(call);
    if (!scope) {
        return WITS_FAILED;
    }
    wits_result result = to_result(call_function(scope, call));
    end(scope);
    return result;
}

static PyObject *token_of(const wits_call *call) {
    return PyLong_FromLongLong(((const lasting_state *)call->state)->token);
}

// Also after a snapshot, whose generator is gone: the action then starts from its first line.
static void give_token(const wits_call *call) {
    py_scope *scope = begin(call);
    if (!scope) {
        return;
    }
    PyObject *token = token_of(call);
    if (token && PyDict_Contains(scope->lasting, token) == 0) {
        Py_DECREF(token);
        token = PyIter_Next(scope->tokens);
        ((lasting_state *)call->state)->token = token ? PyLong_AsLongLong(token) : 0;
    }
    Py_XDECREF(token);
    end(scope);
}

static PyObject *generator_of(const py_scope *scope, const wits_call *call) {
    PyObject *token = token_of(call);
    PyObject *generator = token ? PyDict_GetItem(scope->lasting, token) : NULL;
    if (generator) {
        Py_INCREF(generator);
    } else if (token && (generator = call_function(scope, call)) != NULL &&
               PyDict_SetItem(scope->lasting, token, generator) < 0) {
        Py_CLEAR(generator);
    }
    Py_XDECREF(token);
    return generator;
}

static wits_result resume(const wits_call *call) {
    py_scope *scope = begin(call);
    if (!scope) {
        return WITS_FAILED;
    }
    PyObject *generator = generator_of(scope, call);
    PyObject *given = NULL;
    wits_result result = WITS_RUNNING;
    if (generator && PyIter_Send(generator, Py_None, &given) == PYGEN_NEXT) {
        Py_DECREF(given);
    } else {
        result = to_result(given);
    }
    Py_XDECREF(generator);
    end(scope);
    return result;
}

static void close_generator(const wits_call *call, wits_stop_reason Py_UNUSED(reason)) {
    py_scope *scope = begin(call);
    if (!scope) {
        return;
    }
    PyObject *generator = PyObject_CallMethod(scope->lasting, "pop", "NO", token_of(call), Py_None);
    if (generator && generator != Py_None) {
        PyObject *none = PyObject_CallMethod(generator, "close", NULL);
        Py_XDECREF(none);
    }
    Py_XDECREF(generator);
    end(scope);
}

void py_make_lasting(wits_action_def *def) {
    static const wits_field fields[] = {WITS_FIELD(lasting_state, token, WITS_FIELD_INT64)};
    def->start = def->restored = give_token;
    def->run = resume;
    def->stop = close_generator;
    def->fields = fields;
    def->field_count = 1;
}
