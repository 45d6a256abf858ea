// The floor: each AgentSpeak workload by hand. Each writes the line that the program must print.
#ifndef BENCH_AGENTSPEAK_FLOOR_H
#define BENCH_AGENTSPEAK_FLOOR_H

#include <stddef.h>

typedef void plain_program(long size, char *line, size_t capacity);

plain_program plain_count;
plain_program plain_ring;
plain_program plain_pingpong;
plain_program plain_rules;

#endif
