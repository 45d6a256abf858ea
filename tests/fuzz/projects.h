// The launcher target's half for .mas2j files.
#ifndef FUZZ_PROJECTS_H
#define FUZZ_PROJECTS_H

#include "parts.h"

// Loads a project and, unless it asks for many agents, runs it for a few ticks.
void fuzz_run_project(fuzz_parts *parts, const char *path);

#endif
