// Carries exceptions, diagnostics and characters across the library.
#include "native.h"

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

// Python may run another thread in the middle of a callback.
static THREAD_LOCAL py_scope *current;

py_scope *py_current_scope(void) {
    return current;
}

void py_enter(py_scope *scope, PyObject *cast) {
    *scope = (py_scope){.outer = current};
    if (cast) {
        scope->characters = PyTuple_GetItem(cast, 0);
        scope->lasting = PyTuple_GetItem(cast, 1);
        scope->tokens = PyTuple_GetItem(cast, 2);
    }
    current = scope;
}

void py_hold_exception(py_scope *scope) {
    if (scope->exception[0] && (!PyErr_Occurred() || PyErr_ExceptionMatches(PyExc_Exception))) {
        PyErr_Clear();
    } else {
        // Ctrl-C and sys.exit() go before any error.
        for (size_t i = 0; i < 3; i++) {
            Py_CLEAR(scope->exception[i]);
        }
        PyErr_Fetch(&scope->exception[0], &scope->exception[1], &scope->exception[2]);
    }
}

bool py_leave(py_scope *scope, wits_status status) {
    current = scope->outer;
    py_hold_exception(scope);
    PyMem_Free(scope->scratch.cells);
    Py_XDECREF(scope->answer);
    if (scope->exception[0]) {
        Py_XDECREF(scope->diagnostics);
        PyErr_Restore(scope->exception[0], scope->exception[1], scope->exception[2]);
        return false;
    }
    if (status == WITS_OK && !scope->diagnostics) {
        return true;
    }
    PyObject *none = PyObject_CallFunction(globals.settle, "isN", status, wits_status_text(status),
                                           scope->diagnostics ? scope->diagnostics : PyList_New(0));
    Py_XDECREF(none);
    return none != NULL;
}

PyObject *py_leave_with(py_scope *scope, wits_status status, PyObject *result) {
    if (!py_leave(scope, status)) {
        Py_CLEAR(result);
    }
    return result;
}

PyObject *py_leave_with_none(py_scope *scope, wits_status status) {
    return py_leave_with(scope, status, Py_NewRef(Py_None));
}

// A collection may come while an exception is on its way, which must go on afterwards.
void py_enter_finalizer(py_scope *scope) {
    py_enter(scope, NULL);
    py_hold_exception(scope);
}

static bool append_bytes(void *bytearray, const void *bytes, size_t size) {
    Py_ssize_t before = PyByteArray_Size(bytearray);
    if (PyByteArray_Resize(bytearray, before + (Py_ssize_t)size) < 0) {
        return false;
    }
    memcpy(PyByteArray_AsString(bytearray) + before, bytes, size);
    return true;
}

wits_sink py_bytes_sink(PyObject *bytearray) {
    return (wits_sink){append_bytes, bytearray};
}

void py_report(void *Py_UNUSED(context), const wits_diagnostic *diagnostic) {
    py_scope *scope = current;
    scope->diagnostics = scope->diagnostics ? scope->diagnostics : PyList_New(0);
    PyObject *text = scope->diagnostics ? PyByteArray_FromStringAndSize("", 0) : NULL;
    PyObject *entry = NULL;
    if (text && wits_diagnostic_print(diagnostic, py_bytes_sink(text))) {
        entry =
            Py_BuildValue("isyyIIO", diagnostic->severity, diagnostic->code, diagnostic->message,
                          diagnostic->path, diagnostic->line, diagnostic->column, text);
    }
    if (!entry || PyList_Append(scope->diagnostics, entry) < 0) {
        py_hold_exception(scope);
    }
    Py_XDECREF(entry);
    Py_XDECREF(text);
}

void py_print(const char *agent, const char *text) {
    PySys_FormatStdout("[%s] %s\n", agent ? agent : "agent", text);
}

int py_to_pointer(PyObject *capsule, void *pointer) {
    void *found = capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, NULL);
    memcpy(pointer, &found, sizeof found);
    return !PyErr_Occurred();
}

int py_to_agent(PyObject *handle, void *agent) {
    wits_agent *found = agent;
    return PyArg_ParseTuple(handle, "O&II", py_to_pointer, &found->crowd, &found->index,
                            &found->generation);
}
