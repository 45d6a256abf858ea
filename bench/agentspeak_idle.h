// What sleeping AgentSpeak agents cost, through the public API.
#ifndef BENCH_AGENTSPEAK_IDLE_H
#define BENCH_AGENTSPEAK_IDLE_H

void measure_idle_agents(const char *path);

#endif
