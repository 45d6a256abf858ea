// Real numbers as Java prints them, which is how JGOMAS's viewers and markers expect them.
#ifndef WT_JAVA_NUMBER_H
#define WT_JAVA_NUMBER_H

#include "base/buffer.h"

// Such as 224.0 and -5.06E-4. The number is finite.
void wt_add_java_double(wt_buffer *text, double number);

// With only the digits that a float needs, for a number that is 0 or at least 1.
void wt_add_java_float(wt_buffer *text, float number);

#endif
