// A small game with a debug link, whose listener opens no socket. Its agents come and go.
#ifndef FUZZ_LINKED_HOST_H
#define FUZZ_LINKED_HOST_H

#include <wits/link.h>

#include "server/tabs.h"

enum {
    FUZZ_LINKED_BRAINS = 3
};

typedef struct fuzz_linked_host {
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_link *link;
    wits_brain *brains[FUZZ_LINKED_BRAINS];
    wits_agent agents[FUZZ_LINKED_BRAINS];
    uint32_t step;
} fuzz_linked_host;

// Into the scratch folder: host.lap, host.puml and host.asl.
void fuzz_linked_host_write_brains(void);

// Gives the link's queues. Closing one that is zeroed does nothing.
wt_tabs *fuzz_linked_host_open(fuzz_linked_host *host, wits_log log);
void fuzz_linked_host_close(fuzz_linked_host *host);

void fuzz_linked_host_play_frame(fuzz_linked_host *host);

#endif
