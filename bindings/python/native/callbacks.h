// What the library calls for a word that is written in Python. The word's context is its function.
#ifndef WITS_PYTHON_CALLBACKS_H
#define WITS_PYTHON_CALLBACKS_H

#include "native.h"

wits_query_fn py_query;
wits_run_fn py_run;

// Makes `def` an action whose function is a generator.
void py_make_lasting(wits_action_def *def);

#endif
