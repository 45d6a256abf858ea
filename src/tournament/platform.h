// All that tournaments ask of the operating system beyond toolkit/system.h.
#ifndef WT_TOURNAMENT_PLATFORM_H
#define WT_TOURNAMENT_PLATFORM_H

#include <wits/base.h>

// Those that this process may use.
uint32_t wt_count_cores(void);

// In seconds; 0 if it is not known.
int64_t wt_modified_at(const char *path);

// A symbol of a module that is installed with the program; or NULL, with the cause in `error`.
void *wt_module_symbol(const char *program, const char *module, const char *symbol,
                       const char **error);

// A copy of this process, and the line to it.
typedef struct wt_process {
    int id; // 0 for none.
    int line;
} wt_process;

enum {
    WT_MOST_PROCESSES = 1024
};

// Starts `all[index]`, which ends when `serve` returns. Gives false if it cannot.
bool wt_process_start(wt_process *all, uint32_t count, uint32_t index,
                      void (*serve)(void *context, int line), void *context);

// Ends it, and gives the signal that had ended it already, if one had.
int wt_process_end(wt_process *process);

// The first that has written or died within that time, or WITS_NONE.
uint32_t wt_process_wait(const wt_process *all, uint32_t count, double seconds);

// Both give false once the other end has gone.
bool wt_line_send(int line, const void *bytes, size_t size);
bool wt_line_receive(int line, void *bytes, size_t size);

#endif
