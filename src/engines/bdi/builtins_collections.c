#include "engines/bdi/builtins.h"

const bdi_builtin wt_bdi_collection_builtins[] = {
    {NULL, NULL, 0, 0},
};
