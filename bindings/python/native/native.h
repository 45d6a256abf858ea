// The extension module wits._native: the C API with Python's values. The package gives it classes.
#ifndef WITS_PYTHON_NATIVE_H
#define WITS_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030A0000 // One build serves Python 3.10 and all later.
#include <Python.h>
#include <wits/arena.h>
#include <wits/wits.h>

// What the module takes from the package, and the one runtime. They last as long as the process.
typedef struct py_globals {
    wits_runtime *runtime;
    PyObject *text;
    PyObject *entity;
    PyObject *term;
    PyObject *settle;
} py_globals;

extern py_globals globals;

// values.c

PyObject *py_from_value(wits_value value);

// Both raise, and return false, for what is no value. A value lasts as long as its object, and
// until the scratch is next used. Start that with zeros, and PyMem_Free its cells.
bool py_to_value(PyObject *object, wits_scratch *scratch, wits_value *value);
bool py_to_arguments(PyObject *tuple, wits_scratch *scratch, wits_value *args, uint32_t *count);

// Puts a new reference at `index` of a list. If that is NULL, it clears the list too.
void py_fill(PyObject **list, Py_ssize_t index, PyObject *item);

// The same, at the end.
void py_append(PyObject **list, PyObject *item);

// scope.c

// What one call from Python into the library shares with the callbacks that it leads to.
typedef struct py_scope {
    struct py_scope *outer;
    PyObject *characters; // A list by agent index; or NULL, and then no callback reaches Python.
    PyObject *lasting;    // The generator of each open action that has one, by its token.
    PyObject *tokens;     // An iterator of unused ones.
    PyObject *diagnostics;
    PyObject *exception[3]; // The first that a callback raised.
    PyObject *answer;       // Keeps the text of a sense's answer alive.
    wits_scratch scratch;
    const wits_call *call; // Of the callback under way.
} py_scope;

py_scope *py_current_scope(void);

// `cast` is a tuple of the first three objects of a scope, or NULL.
void py_enter(py_scope *scope, PyObject *cast);
void py_enter_finalizer(py_scope *scope);

// Raises what a callback raised, or else any failure. Returns false if it did.
bool py_leave(py_scope *scope, wits_status status);

// The same, for a function that returns `result`, or None. It takes the reference.
PyObject *py_leave_with(py_scope *scope, wits_status status, PyObject *result);
PyObject *py_leave_with_none(py_scope *scope, wits_status status);

// Moves the exception that is being raised into the scope, so that other callbacks can still run.
void py_hold_exception(py_scope *scope);

void py_report(void *context, const wits_diagnostic *diagnostic);
void py_print(const char *agent, const char *text);
wits_sink py_bytes_sink(PyObject *bytearray);

// Converters for "O&". The first takes a capsule, and the second (capsule, index, generation).
int py_to_pointer(PyObject *capsule, void *pointer);
int py_to_agent(PyObject *handle, void *agent);

// The tables of functions, which module.c gathers.
extern PyMethodDef py_word_functions[];
extern PyMethodDef py_crowd_functions[];
extern PyMethodDef py_agent_functions[];
extern PyMethodDef py_planner_functions[];
extern PyMethodDef py_match_functions[];

#define PY_FUNCTION(name)                                                                          \
    { #name, name, METH_VARARGS, NULL }
#define PY_ARGUMENTS PyObject *Py_UNUSED(module), PyObject *args

#endif
