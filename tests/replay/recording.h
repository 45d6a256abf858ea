// Real matches recorded into memory, for the tests of replays.
#ifndef TEST_RECORDING_H
#define TEST_RECORDING_H

#include "support/support.h"

#include "base/runtime.h"
#include "replay/recorder.h"
#include "replay/replay.h"

extern test_host host;

// Bytes that wt_replay_open has asked for. Tests may reset it.
extern size_t bytes_read;

int open_host(void **state);
int close_host(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_host, close_host)

// Two teams of `team_size` stock bots, for this many steps.
wits_match_def sample_match(uint32_t team_size, uint32_t steps);

// The stock bots' plan is replaced at that step.
wits_match_def with_reload(wits_match_def def, uint32_t step);

wits_status record(wits_match_def def, bool thoughts, wits_sink sink);

// The buffer must outlive the replay.
wits_status open_replay(const wt_buffer *file, wt_replay **replay);

#endif
