// Lets the studio attach to the frogs.
#ifndef EXAMPLE_LINK_H
#define EXAMPLE_LINK_H

#include <wits/link.h>

#include "frogs/road.h"

// Prints the address to open. The studio may use `folder`, and with `wait` the frogs wait for it.
// NULL if the link does not start.
wits_link *road_link(road *self, const char *folder, bool wait);

#endif
