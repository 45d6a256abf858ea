#include "tournament/mpi_module.h"

#include <mpi.h>

static void start(int *rank, int *rank_count) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, rank_count);
}

static void finish(void) {
    MPI_Finalize();
}

// The longest message is the image of a database, which SQLite keeps under 2 GB.
static void send(int to, const void *bytes, size_t size) {
    MPI_Send(bytes, (int)size, MPI_BYTE, to, 0, MPI_COMM_WORLD);
}

static bool peek(int *from, size_t *size) {
    int waits = 0;
    int count = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waits, &status);
    if (waits) {
        MPI_Get_count(&status, MPI_BYTE, &count);
        *from = status.MPI_SOURCE;
        *size = (size_t)count;
    }
    return waits;
}

static void receive(int from, void *bytes, size_t size) {
    MPI_Status status;
    MPI_Recv(bytes, (int)size, MPI_BYTE, from, 0, MPI_COMM_WORLD, &status);
}

const wt_mpi wt_mpi_1 = {start, finish, send, peek, receive};
