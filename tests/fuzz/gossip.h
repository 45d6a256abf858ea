// Made-up news for an agent. It is cut from its brain's own text, so that the brain may care.
#ifndef FUZZ_GOSSIP_H
#define FUZZ_GOSSIP_H

#include <wits/wits.h>

#include "base/random.h"

// Mostly a truth or a small number.
wits_value fuzz_any_answer(wt_random *dice);

// Asserts and retracts facts, posts events and delivers mail.
void fuzz_gossip(wits_agent agent, wt_random *dice, wits_time now);

#endif
