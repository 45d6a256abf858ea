#include "host.h"

#include <stdio.h>
#include <wits/inspect.h>

static wits_status define(wits_vocabulary *vocabulary, const host_word *word) {
    if (word->query) {
        wits_sense_def sense = wits_sense_defaults();
        sense.name = word->name;
        sense.description = word->description;
        sense.query = word->query;
        sense.parameters = word->parameter;
        sense.parameter_count = word->parameter != NULL;
        return wits_define_sense(vocabulary, &sense);
    }
    wits_action_def action = wits_action_defaults();
    action.name = word->name;
    action.description = word->description;
    action.start = word->start;
    action.run = word->run;
    action.parameters = word->parameter;
    action.parameter_count = word->parameter != NULL;
    return wits_define_action(vocabulary, &action);
}

bool host_open(host *self, const host_word *words, uint64_t seed) {
    *self = (host){0};
    wits_runtime_def hooks = wits_runtime_defaults();
    wits_crowd_def crowd = wits_crowd_defaults();
    hooks.log = wits_log_to_stream(stderr);
    crowd.seed = seed;
    bool failed = wits_runtime_create(&hooks, &self->runtime) ||
                  wits_vocabulary_create(self->runtime, &self->vocabulary) ||
                  wits_crowd_create(self->runtime, &crowd, &self->crowd);
    for (; !failed && words->name; words++) {
        failed = define(self->vocabulary, words) != WITS_OK;
    }
    return !failed;
}

void host_close(host *self) {
    wits_crowd_destroy(self->crowd);
    wits_vocabulary_release(self->vocabulary);
    wits_runtime_destroy(self->runtime);
}

wits_brain *host_load(const host *self, const char *path) {
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.vocabulary = self->vocabulary;
    def.lint = true;
    wits_brain *brain = NULL;
    return wits_brain_load(self->runtime, &def, &brain) == WITS_OK ? brain : NULL;
}

bool host_add(const host *self, const char *path, void *user, wits_agent *agent) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = host_load(self, path);
    def.user = user;
    bool added = def.brain && wits_agent_create(self->crowd, &def, agent) == WITS_OK;
    wits_brain_release(def.brain);
    return added;
}

bool host_is_running(wits_agent agent) {
    return wits_agent_exists(agent) && wits_agent_outcome(agent) < WITS_TICK_FINISHED;
}

const char *host_state(wits_agent agent) {
    wits_machine machine;
    bool known = wits_agent_machine(agent, &machine) == WITS_OK && wits_value_count(machine.states);
    return known ? wits_value_at(machine.states, 0).as.text : "";
}
