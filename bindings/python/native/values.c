// Values, from Python to the library and back.
#include "native.h"

#include <math.h>

enum {
    FIRST_CELLS = 256
};

void py_fill(PyObject **list, Py_ssize_t index, PyObject *item) {
    if (!item || PyList_SetItem(*list, index, item) < 0) {
        Py_CLEAR(*list);
    }
}

void py_append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

static PyObject *from_number(double number) {
    bool is_whole = number == floor(number) && fabs(number) <= 0x1p53;
    return is_whole ? PyLong_FromDouble(number) : PyFloat_FromDouble(number);
}

static PyObject *from_parts(wits_value value) {
    uint32_t count = wits_value_count(value);
    PyObject *parts = PyList_New(count);
    for (uint32_t i = 0; parts && i < count; i++) {
        py_fill(&parts, i, py_from_value(wits_value_at(value, value.kind == WITS_LIST ? 0 : i)));
        value = value.kind == WITS_LIST ? wits_value_rest(value) : value;
    }
    return parts;
}

static PyObject *from_compound(wits_value value) {
    if (Py_EnterRecursiveCall(" in a value from a brain")) {
        return NULL;
    }
    PyObject *parts = from_parts(value);
    Py_LeaveRecursiveCall();
    return value.kind == WITS_LIST
               ? parts
               : PyObject_CallMethod(globals.term, "of", "NN",
                                     py_from_value(wits_value_name(value)), parts);
}

PyObject *py_from_value(wits_value value) {
    switch (value.kind) {
    case WITS_BOOLEAN:
        return PyBool_FromLong(value.as.boolean);
    case WITS_NUMBER:
        return from_number(value.as.number);
    case WITS_ATOM:
        return PyUnicode_DecodeUTF8(value.as.text, value.length, "replace");
    case WITS_STRING:
        return PyObject_CallFunction(globals.text, "N",
                                     PyUnicode_DecodeUTF8(value.as.text, value.length, "replace"));
    case WITS_ENTITY:
        return PyObject_CallFunction(globals.entity, "K", (unsigned long long)value.as.entity);
    case WITS_LIST:
    case WITS_TERM:
        return from_compound(value);
    case WITS_VARIABLE:
        return Py_NewRef(Py_Ellipsis);
    default:
        Py_RETURN_NONE;
    }
}

static bool is_a(PyObject *object, PyObject *type) {
    return PyObject_TypeCheck(object, (PyTypeObject *)type);
}

static bool build(PyObject *object, wits_scratch *scratch, wits_value *value);

// A Term is a tuple of its name and its arguments.
static bool build_compound(PyObject *object, wits_scratch *scratch, wits_value *value) {
    bool is_list = PyList_Check(object);
    Py_ssize_t count = PySequence_Size(object);
    wits_value *parts = PyMem_New(wits_value, (size_t)count + 1);
    if (!parts) {
        return PyErr_NoMemory();
    }
    bool built = true;
    for (Py_ssize_t i = 0; built && i < count; i++) {
        built = build(is_list ? PyList_GetItem(object, i) : PyTuple_GetItem(object, i), scratch,
                      &parts[i]);
    }
    if (built && is_a(object, globals.term) && count > 0 && parts[0].kind == WITS_ATOM) {
        if (strlen(parts[0].as.text) != parts[0].length) {
            PyErr_SetString(PyExc_ValueError, "the name of a term cannot hold a NUL");
            built = false;
        }
        *value = wits_term(scratch, parts[0].as.text, parts + 1, (uint32_t)count - 1);
    } else if (built) {
        *value = wits_list(scratch, parts, (uint32_t)count);
    }
    PyMem_Free(parts);
    return built;
}

// If the scratch is too small, the value is WITS_INVALID.
static bool build(PyObject *object, wits_scratch *scratch, wits_value *value) {
    if (object == Py_None || object == Py_Ellipsis) {
        *value = object == Py_None ? wits_nil() : wits_any();
    } else if (PyBool_Check(object)) {
        *value = wits_boolean(object == Py_True);
    } else if (is_a(object, globals.entity)) {
        *value = wits_entity(PyLong_AsUnsignedLongLong(object));
    } else if (PyUnicode_Check(object)) {
        Py_ssize_t length = 0;
        const char *text = PyUnicode_AsUTF8AndSize(object, &length);
        if (length > UINT32_MAX) {
            PyErr_SetString(PyExc_OverflowError, "this text is too long for a brain");
        }
        *value =
            wits_text(is_a(object, globals.text) ? WITS_STRING : WITS_ATOM, text, (size_t)length);
    } else if (PyNumber_Check(object)) {
        *value = wits_number(PyFloat_AsDouble(object));
    } else if (!PyList_Check(object) && !PyTuple_Check(object)) {
        PyErr_Format(
            PyExc_TypeError,
            "a brain cannot take %R: use None, bool, a number, str, Entity, Term or a list",
            object);
        return false;
    } else if (!Py_EnterRecursiveCall(" in a value for a brain")) {
        build_compound(object, scratch, value);
        Py_LeaveRecursiveCall();
    }
    return !PyErr_Occurred();
}

static bool grow(wits_scratch *scratch) {
    uint32_t capacity = scratch->capacity ? scratch->capacity * 2 : FIRST_CELLS;
    PyMem_Free(scratch->cells);
    scratch->cells = capacity ? PyMem_New(uint64_t, capacity) : NULL;
    scratch->capacity = scratch->cells ? capacity : 0;
    return scratch->cells || PyErr_NoMemory();
}

static bool build_all(PyObject *const *objects, uint32_t count, wits_scratch *scratch,
                      wits_value *values) {
    for (;;) {
        bool fits = true;
        scratch->used = 0;
        for (uint32_t i = 0; i < count; i++) {
            values[i] = wits_nil();
            if (!build(objects[i], scratch, &values[i])) {
                return false;
            }
            fits &= values[i].kind != WITS_INVALID;
        }
        if (fits || !grow(scratch)) {
            return fits;
        }
    }
}

bool py_to_value(PyObject *object, wits_scratch *scratch, wits_value *value) {
    return build_all(&object, 1, scratch, value);
}

bool py_to_arguments(PyObject *tuple, wits_scratch *scratch, wits_value *args, uint32_t *count) {
    PyObject *objects[WITS_MAX_ARGS];
    if (PyTuple_Size(tuple) > WITS_MAX_ARGS) {
        PyErr_Format(PyExc_TypeError, "there can be at most %d arguments", WITS_MAX_ARGS);
        return false;
    }
    for (*count = 0; *count < PyTuple_Size(tuple); ++*count) {
        objects[*count] = PyTuple_GetItem(tuple, *count);
    }
    return !PyErr_Occurred() && build_all(objects, *count, scratch, args);
}
