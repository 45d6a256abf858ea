// One JGOMAS viewer on a wire in memory, which takes the place of the sockets.
#ifndef FUZZ_VIEWER_WIRE_H
#define FUZZ_VIEWER_WIRE_H

#include "parts.h"

// The viewer sends these bytes, and hangs up. It must be sent only whole and harmless lines.
void fuzz_serve_viewer(fuzz_parts *parts, const wits_file *requests);

#endif
