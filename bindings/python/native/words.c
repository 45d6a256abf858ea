// Vocabularies and brains.
#include "callbacks.h"

enum {
    MOST_CHOICES = 1024, // Of all the parameters of one word.
    LASTING_ACTION = 3   // A kind of word, after those of wits_word_kind.
};

typedef struct signature {
    wits_parameter parameters[WITS_MAX_ARGS];
    uint32_t count;
    const char *choices[MOST_CHOICES];
    uint32_t choice_count;
} signature;

static void release_vocabulary(PyObject *capsule) {
    wits_vocabulary_release(PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *create_vocabulary(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    wits_vocabulary *vocabulary = NULL;
    return wits_vocabulary_create(globals.runtime, &vocabulary) == WITS_OK
               ? PyCapsule_New(vocabulary, NULL, release_vocabulary)
               : PyErr_NoMemory();
}

static bool read_choices(PyObject *names, signature *into, wits_parameter *parameter) {
    Py_ssize_t count = PyTuple_Size(names);
    if (count >= MOST_CHOICES - into->choice_count) {
        PyErr_Format(PyExc_ValueError, "a word can have at most %d choices", MOST_CHOICES - 1);
        return false;
    }
    parameter->choices = count ? into->choices + into->choice_count : NULL;
    for (Py_ssize_t i = 0; i < count; i++) {
        into->choices[into->choice_count++] =
            PyUnicode_AsUTF8AndSize(PyTuple_GetItem(names, i), NULL);
    }
    into->choice_count += count > 0;
    return !PyErr_Occurred();
}

// Each is (name, type, choices, optional, fallback).
static bool read_signature(PyObject *parameters, wits_scratch *scratch, signature *into) {
    wits_value fallbacks[WITS_MAX_ARGS];
    PyObject *objects = PyTuple_New(PyTuple_Size(parameters));
    bool sound = objects != NULL;
    for (Py_ssize_t i = 0; sound && i < PyTuple_Size(objects); i++) {
        PyTuple_SetItem(objects, i, Py_NewRef(PyTuple_GetItem(PyTuple_GetItem(parameters, i), 4)));
    }
    sound = sound && py_to_arguments(objects, scratch, fallbacks, &into->count);
    Py_XDECREF(objects);
    for (uint32_t i = 0; sound && i < into->count; i++) {
        wits_parameter *parameter = &into->parameters[i];
        PyObject *choices = NULL;
        PyObject *fallback = NULL;
        int optional = 0;
        sound = PyArg_ParseTuple(PyTuple_GetItem(parameters, i), "siO!pO", &parameter->name,
                                 &parameter->type, &PyTuple_Type, &choices, &optional, &fallback) &&
                read_choices(choices, into, parameter);
        parameter->optional = optional;
        parameter->fallback = fallbacks[i];
    }
    return sound;
}

static wits_status define_action(wits_vocabulary *vocabulary, const wits_sense_def *word,
                                 bool lasts) {
    wits_action_def def = wits_action_defaults();
    def.name = word->name;
    def.description = word->description;
    def.context = word->context;
    def.parameters = word->parameters;
    def.parameter_count = word->parameter_count;
    def.variadic = word->variadic;
    def.run = py_run;
    if (lasts) {
        py_make_lasting(&def);
    }
    return wits_define_action(vocabulary, &def);
}

// The caller keeps the function alive.
static PyObject *define(PY_ARGUMENTS) {
    wits_vocabulary *vocabulary = NULL;
    wits_sense_def def = wits_sense_defaults();
    PyObject *parameters = NULL;
    int kind = 0;
    int variadic = 0;
    if (!PyArg_ParseTuple(args, "O&issOiO!p", py_to_pointer, &vocabulary, &kind, &def.name,
                          &def.description, &def.context, &def.type, &PyTuple_Type, &parameters,
                          &variadic)) {
        return NULL;
    }
    py_scope scope;
    py_enter(&scope, NULL);
    signature takes = {0};
    wits_status status = WITS_OK;
    if (read_signature(parameters, &scope.scratch, &takes)) {
        def.query = py_query;
        def.parameters = takes.parameters;
        def.parameter_count = takes.count;
        def.variadic = variadic;
        status = kind == WITS_WORD_SENSE ? wits_define_sense(vocabulary, &def)
                 : kind == WITS_WORD_FUNCTION
                     ? wits_define_function(vocabulary, &def)
                     : define_action(vocabulary, &def, kind == LASTING_ACTION);
    }
    return py_leave_with_none(&scope, status);
}

static PyObject *export_vocabulary(PY_ARGUMENTS) {
    wits_vocabulary *vocabulary = NULL;
    PyObject *bytes = NULL;
    if (!PyArg_ParseTuple(args, "O&Y", py_to_pointer, &vocabulary, &bytes)) {
        return NULL;
    }
    return wits_vocabulary_export(vocabulary, py_bytes_sink(bytes)) ? Py_NewRef(Py_None) : NULL;
}

// Asks a sense, or runs an action, for the agent whose callback is under way.
static PyObject *delegate(PY_ARGUMENTS) {
    wits_value values[WITS_MAX_ARGS];
    wits_delegation to = {.args = values, .log = {py_report, NULL}};
    PyObject *objects = NULL;
    PyObject *characters = NULL;
    unsigned index = 0;
    int is_action = 0;
    if (!PyArg_ParseTuple(args, "O&OIpsO!", py_to_pointer, &to.vocabulary, &characters, &index,
                          &is_action, &to.name, &PyTuple_Type, &objects)) {
        return NULL;
    }
    const wits_call *call = py_current_scope() ? py_current_scope()->call : NULL;
    if (!call || py_current_scope()->characters != characters || call->agent.index != index) {
        return PyErr_Format(PyExc_RuntimeError,
                            "a bot can use '%s' only in its own senses and actions", to.name);
    }
    py_scope scope;
    py_enter(&scope, NULL);
    scope.characters = scope.outer->characters;
    wits_value answer = wits_nil();
    wits_result result = WITS_FAILED;
    wits_status status = WITS_OK;
    PyObject *returned = NULL;
    if (py_to_arguments(objects, &scope.scratch, values, &to.arg_count)) {
        status =
            is_action ? wits_call_action(call, &to, &result) : wits_call_sense(call, &to, &answer);
        returned = is_action ? PyLong_FromLong(result) : py_from_value(answer);
    }
    return py_leave_with(&scope, status, returned);
}

static void release_brain(PyObject *capsule) {
    wits_brain_release(PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *load_brain(PY_ARGUMENTS) {
    wits_brain_def def = wits_brain_defaults();
    Py_ssize_t size = 0;
    int lint = 0;
    int duktape = 0;
    if (!PyArg_ParseTuple(args, "O&yz#zpp", py_to_pointer, &def.vocabulary, &def.path, &def.text,
                          &size, &def.dialect, &lint, &duktape)) {
        return NULL;
    }
    def.text_size = (size_t)size;
    def.lint = lint;
    def.allow_duktape = duktape;
    def.resolver.resolve = wits_resolve_beside;
    py_scope scope;
    py_enter(&scope, NULL);
    wits_brain *brain = NULL;
    wits_status status = wits_brain_load(globals.runtime, &def, &brain);
    return py_leave_with(&scope, status,
                         brain ? Py_BuildValue("Ns", PyCapsule_New(brain, NULL, release_brain),
                                               wits_brain_graph(brain)->engine)
                               : NULL);
}

PyMethodDef py_word_functions[] = {PY_FUNCTION(create_vocabulary), PY_FUNCTION(define),
                                   PY_FUNCTION(export_vocabulary), PY_FUNCTION(delegate),
                                   PY_FUNCTION(load_brain),        {0}};
