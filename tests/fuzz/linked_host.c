#include "linked_host.h"

#include <wits/wits.h>

#include "scratch.h"
#include "server/listener.h"

enum {
    TICKS_KEPT = 6,
    TICKS_OF_A_LIFE = 4
};

static const struct {
    const char *name;
    const char *text;
} brain_files[FUZZ_LINKED_BRAINS] = {
    {"host.lap", "((DC life (drives\n  ((heal (trigger ((health 40 <))) rest))\n"
                 "  ((roam walk)))))\n"},
    {"host.puml", "@startuml\n[*] --> Walking\nWalking : do / walk\nResting : do / rest\n"
                  "Walking --> Resting : [health < 40]\nResting --> Walking : after(40ms)\n"
                  "@enduml\n"},
    {"host.asl",
     "at(gate, 0).\n!go.\n"
     "+!go : at(P, N) <- rest; -+at(P, N + 1); .broadcast(tell, hi); .wait(30); !go.\n"}};

// These three take the place of the library's listener.

static wt_tabs *listening_tabs;

wits_status wt_listener_open(wt_tabs *tabs, uint16_t port, wits_log log, wt_listener **listener) {
    (void)port, (void)log;
    listening_tabs = tabs;
    *listener = NULL;
    return WITS_OK;
}

void wt_listener_close(wt_listener *listener) {
    (void)listener;
    listening_tabs = NULL;
}

const char *wt_listener_address(const wt_listener *listener) {
    (void)listener;
    return "";
}

static wits_value health(const wits_call *call) {
    return wits_number((double)(call->now / 1000 % 100));
}

static wits_result walk(const wits_call *call) {
    (void)call;
    return WITS_RUNNING;
}

static wits_result rest(const wits_call *call) {
    (void)call;
    return WITS_RUNNING_ONCE;
}

static wits_brain *load(void *context, const char *path, wits_log log) {
    const fuzz_linked_host *host = context;
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.vocabulary = host->vocabulary;
    def.log = log;
    wits_brain *brain = NULL;
    wits_brain_load(host->runtime, &def, &brain);
    return brain;
}

static void reloaded(void *context, wits_brain *old, wits_brain *edited) {
    fuzz_linked_host *host = context;
    for (uint32_t i = 0; i < FUZZ_LINKED_BRAINS; i++) {
        if (host->brains[i] == old) {
            host->brains[i] = wits_brain_retain(edited);
            wits_brain_release(old);
        }
    }
}

static void add_agent(fuzz_linked_host *host, uint32_t index) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = host->brains[index];
    fuzz_require(wits_agent_create(host->crowd, &def, &host->agents[index]) == WITS_OK);
}

void fuzz_linked_host_write_brains(void) {
    for (uint32_t i = 0; i < FUZZ_LINKED_BRAINS; i++) {
        fuzz_scratch_write_text(brain_files[i].name, brain_files[i].text);
    }
}

wt_tabs *fuzz_linked_host_open(fuzz_linked_host *host, wits_log log) {
    wits_runtime_def hooks = wits_runtime_defaults();
    hooks.log = log;
    fuzz_require(wits_runtime_create(&hooks, &host->runtime) == WITS_OK &&
                 wits_vocabulary_create(host->runtime, &host->vocabulary) == WITS_OK &&
                 wits_add_sense(host->vocabulary, "health", "", health) == WITS_OK &&
                 wits_add_action(host->vocabulary, "walk", "", walk) == WITS_OK &&
                 wits_add_action(host->vocabulary, "rest", "", rest) == WITS_OK &&
                 wits_crowd_create(host->runtime, NULL, &host->crowd) == WITS_OK);
    for (uint32_t i = 0; i < FUZZ_LINKED_BRAINS; i++) {
        host->brains[i] = load(host, brain_files[i].name, log);
        add_agent(host, i);
    }
    wits_link_def def = wits_link_defaults();
    def.crowd = host->crowd;
    def.keep_ticks = TICKS_KEPT;
    def.inputs = WITS_INPUTS_ALL;
    def.load = load;
    def.reloaded = reloaded;
    def.context = host;
    fuzz_require(wits_link_create(host->runtime, &def, &host->link) == WITS_OK);
    return listening_tabs;
}

void fuzz_linked_host_play_frame(fuzz_linked_host *host) {
    if (!wits_link_frame(host->link)) {
        return;
    }
    if (++host->step % TICKS_OF_A_LIFE == 0) {
        uint32_t index = host->step / TICKS_OF_A_LIFE % FUZZ_LINKED_BRAINS;
        wits_agent_destroy(host->agents[index]);
        add_agent(host, index);
    }
    fuzz_require(wits_crowd_tick(host->crowd, WITS_MILLISECONDS(20) * host->step, NULL) == WITS_OK);
}

void fuzz_linked_host_close(fuzz_linked_host *host) {
    wits_link_destroy(host->link);
    wits_crowd_destroy(host->crowd);
    for (uint32_t i = 0; i < FUZZ_LINKED_BRAINS; i++) {
        wits_brain_release(host->brains[i]);
    }
    wits_vocabulary_release(host->vocabulary);
    wits_runtime_destroy(host->runtime);
}
