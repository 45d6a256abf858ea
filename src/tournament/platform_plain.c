// platform.h for any other system. Matches are played in the one process, and MPI is missing.
#include "tournament/platform.h"

uint32_t wt_count_cores(void) {
    return 1;
}

int64_t wt_modified_at(const char *path) {
    (void)path;
    return 0;
}

void *wt_module_symbol(const char *program, const char *module, const char *symbol,
                       const char **error) {
    (void)program, (void)module, (void)symbol;
    *error = "it has none on this system";
    return NULL;
}

bool wt_process_start(wt_process *all, uint32_t count, uint32_t index,
                      void (*serve)(void *context, int line), void *context) {
    (void)all, (void)count, (void)index, (void)serve, (void)context;
    return false;
}

int wt_process_end(wt_process *process) {
    (void)process;
    return 0;
}

uint32_t wt_process_wait(const wt_process *all, uint32_t count, double seconds) {
    (void)all, (void)count, (void)seconds;
    return WITS_NONE;
}

bool wt_line_send(int line, const void *bytes, size_t size) {
    (void)line, (void)bytes, (void)size;
    return false;
}

bool wt_line_receive(int line, void *bytes, size_t size) {
    (void)line, (void)bytes, (void)size;
    return false;
}
