// A small game with a debug link, whose listener opens no socket. Its agents come and go.
#ifndef FUZZ_LINKED_HOST_H
#define FUZZ_LINKED_HOST_H

#include <wits/link.h>

#include "server/tabs.h"

enum {
    FUZZ_HOST_BRAINS = 3
};

typedef struct fuzz_host {
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_link *link;
    wits_brain *brains[FUZZ_HOST_BRAINS];
    wits_agent agents[FUZZ_HOST_BRAINS];
    uint32_t step;
} fuzz_host;

// Into the scratch folder: host.lap, host.puml and host.asl.
void fuzz_host_write_brains(void);

// Gives the link's queues. Closing one that is zeroed does nothing.
wt_tabs *fuzz_host_open(fuzz_host *host, wits_log log);
void fuzz_host_close(fuzz_host *host);

void fuzz_host_play_frame(fuzz_host *host);

#endif
