// Draws the road with OpenGL, from above.
#ifndef EXAMPLE_PICTURE_H
#define EXAMPLE_PICTURE_H

#include "frogs/road.h"

// The viewport must have the world's proportions, and `pixels` to each of its units.
void picture_draw(const road *world, float pixels, bool paused);

#endif
