#include "engines/bdi/builtins.h"

const bdi_builtin wt_bdi_collection_builtins[] = {
    {NULL, NULL, 0, 0},
};

void wt_bdi_free_library(bdi_machine *m) {
    m->state->library = 0;
}
