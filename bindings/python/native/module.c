// Starts the module.
#include "native.h"

py_globals globals;

static PyObject *import_from(const char *module, const char *name) {
    PyObject *imported = PyImport_ImportModule(module);
    PyObject *found = imported ? PyObject_GetAttrString(imported, name) : NULL;
    Py_XDECREF(imported);
    return found;
}

static bool start_globals(void) {
    wits_runtime_def def = wits_runtime_defaults();
    def.log.report = py_report;
    if (wits_runtime_create(&def, &globals.runtime) != WITS_OK) {
        return PyErr_NoMemory();
    }
    return (globals.text = import_from("wits.values", "Text")) &&
           (globals.entity = import_from("wits.values", "Entity")) &&
           (globals.term = import_from("wits.values", "Term")) &&
           (globals.settle = import_from("wits.errors", "settle"));
}

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "wits._native", .m_size = -1};
    PyMethodDef *const tables[] = {py_word_functions, py_crowd_functions, py_agent_functions,
                                   py_planner_functions, py_match_functions};
    PyObject *module = start_globals() ? PyModule_Create(&definition) : NULL;
    for (size_t i = 0; module && i < sizeof tables / sizeof(PyMethodDef *); i++) {
        if (PyModule_AddFunctions(module, tables[i]) < 0) {
            Py_CLEAR(module);
        }
    }
    if (module && PyModule_AddStringConstant(module, "version", wits_version()) < 0) {
        Py_CLEAR(module);
    }
    return module;
}
