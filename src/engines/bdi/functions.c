#include "engines/bdi/builtins.h"

const bdi_function wt_bdi_functions[] = {
    {NULL, NULL, 0, 0},
};
