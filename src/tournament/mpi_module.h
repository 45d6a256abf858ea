// What Wits needs of MPI. It is a module of its own, so that `wits` starts without MPI's libraries.
#ifndef WT_MPI_MODULE_H
#define WT_MPI_MODULE_H

#include <stdbool.h>
#include <stddef.h>

#define WT_MPI_MODULE "wits-mpi"
#define WT_MPI_SYMBOL "wt_mpi_1"

// MPI ends every rank if one of these fails.
typedef struct wt_mpi {
    void (*start)(int *rank, int *rank_count);
    void (*finish)(void);
    void (*send)(int to, const void *bytes, size_t size);
    // Whether a message waits, without waiting for one.
    bool (*peek)(int *from, size_t *size);
    void (*receive)(int from, void *bytes, size_t size);
} wt_mpi;

extern const wt_mpi wt_mpi_1;

#endif
