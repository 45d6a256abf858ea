// The ranks of an MPI job. Rank 0 keeps the database; it sends the others the tournament, then
// one match at a time, then an empty message.
#ifndef WT_CLUSTER_H
#define WT_CLUSTER_H

#include "tournament/mpi_module.h"
#include "tournament/tournament.h"

typedef struct wt_cluster {
    const wt_mpi *mpi; // NULL unless a launcher started several ranks.
    int rank;
    int rank_count;
} wt_cluster;

// `program` is as the user typed it. Leave it whether or not it joins.
wits_status wt_cluster_join(wt_cluster *cluster, const char *program, wits_log log);
void wt_cluster_leave(wt_cluster *cluster);

// On rank 0.
wits_status wt_cluster_brief(const wt_cluster *cluster, const wt_tournament *tournament);

// On any other rank: plays what it is sent, until there is no more.
wits_status wt_cluster_serve(const wt_cluster *cluster, wits_runtime *runtime, wits_log log,
                             double time_limit);

#endif
