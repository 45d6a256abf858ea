#include "tournament/cluster.h"

#include <stdlib.h>

#include "toolkit/system.h"
#include "tournament/crew.h"
#include "tournament/store.h"

// MPI's own wait would spin on a core that a match could use.
#define NAP_SECONDS 0.0002

// As MPICH's, Open MPI's and Slurm's launchers announce it.
static long count_launched(void) {
    static const char *const variables[] = {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"};
    const char *count = getenv("PMIX_RANK") ? getenv("SLURM_STEP_NUM_TASKS") : NULL;
    for (size_t i = 0; i < WT_COUNT(variables); i++) {
        count = getenv(variables[i]) ? getenv(variables[i]) : count;
    }
    return count ? strtol(count, NULL, 10) : 1;
}

wits_status wt_cluster_join(wt_cluster *cluster, const char *program, wits_log log) {
    *cluster = (wt_cluster){.rank_count = 1};
    long launched = count_launched();
    if (launched <= 1) {
        return WITS_OK;
    }
    const char *error = NULL;
    cluster->mpi = wt_module_symbol(program, WT_MPI_MODULE, WT_MPI_SYMBOL, &error);
    if (!cluster->mpi) {
        return WT_REFUSE(log, NULL, "no-mpi",
                         "%ld ranks were started, but this Wits cannot use MPI: %s. Build Wits "
                         "where MPI is installed (on Debian, libmpich-dev), or use --shard",
                         launched, error);
    }
    cluster->mpi->start(&cluster->rank, &cluster->rank_count);
    if (cluster->rank_count != launched) {
        return WT_REFUSE(log, NULL, "wrong-mpi",
                         "%ld ranks were started but MPI sees %d; use the mpirun of the MPI that "
                         "Wits was built with",
                         launched, cluster->rank_count);
    }
    return WITS_OK;
}

void wt_cluster_leave(wt_cluster *cluster) {
    for (int rank = 1; cluster->mpi && cluster->rank == 0 && rank < cluster->rank_count; rank++) {
        cluster->mpi->send(rank, "", 0);
    }
    if (cluster->mpi) {
        cluster->mpi->finish();
    }
    *cluster = (wt_cluster){0};
}

wits_status wt_cluster_brief(const wt_cluster *cluster, const wt_tournament *tournament) {
    wt_buffer image = wt_buffer_make(tournament->region.allocator);
    wits_status status = cluster->mpi ? wt_tournament_to_image(tournament, &image) : WITS_OK;
    for (int rank = 1; cluster->mpi && status == WITS_OK && rank < cluster->rank_count; rank++) {
        cluster->mpi->send(rank, image.bytes, image.size);
    }
    wt_buffer_free(&image);
    return status;
}

// Gives false for the last, empty one.
static bool await_message(const wt_mpi *mpi, wt_buffer *message) {
    int from = 0;
    size_t size = 0;
    while (!mpi->peek(&from, &size)) {
        wt_system_sleep(NAP_SECONDS);
    }
    wt_buffer_clear(message);
    void *bytes = size ? wt_buffer_extend(message, size) : NULL;
    // With no room for it, MPI ends the job.
    mpi->receive(from, bytes, bytes ? size : 0);
    return size > 0;
}

wits_status wt_cluster_serve(const wt_cluster *cluster, wits_runtime *runtime, wits_log log,
                             double time_limit) {
    wt_buffer message = wt_buffer_make(&runtime->allocator);
    wt_tournament tournament;
    wt_tournament_open(&tournament, runtime, log);
    wt_crew crew = {0};
    bool goes_on = await_message(cluster->mpi, &message);
    wits_status status = goes_on ? wt_tournament_from_image(&tournament, &message) : WITS_OK;
    if (goes_on && status == WITS_OK) {
        status = wt_crew_open(&crew, &tournament, (wt_crew_def){1, time_limit, NULL});
    }
    // A rank that cannot play still answers, or rank 0 would wait for ever.
    while (goes_on && await_message(cluster->mpi, &message)) {
        wt_task task = {0};
        wt_match_outcome outcome;
        wt_void_outcome(&outcome, "its rank could not read the tournament");
        if (status == WITS_OK && message.size == sizeof task.fixture) {
            memcpy(&task.fixture, message.bytes, sizeof task.fixture);
            wt_crew_give(&crew, &task);
            wt_crew_collect(&crew, &task, &outcome);
        }
        cluster->mpi->send(0, &outcome, sizeof outcome);
    }
    wt_crew_close(&crew);
    wt_tournament_close(&tournament);
    wt_buffer_free(&message);
    return status;
}
