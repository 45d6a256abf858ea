// What the tests of saves share: a little vocabulary, and two agents that use every feature.
#ifndef TEST_BDI_SAVING_H
#define TEST_BDI_SAVING_H

#include "bdi/agents.h"
#include "support/image.h"

// Defines the sense `post`, which is entity 7, and `walk(Steps)`. That prints when it starts and
// stops, ahead of what the agents print in the same tick.
void add_walking(test_agents *agents);

extern const char sampler_source[];

// Adds those words and the two agents, each with this budget. Returns the one with that source.
wits_agent add_sampler(test_agents *agents, uint32_t budget);

bool image_holds(const test_image *image, const char *text);

#endif
