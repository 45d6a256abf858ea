// All that the command line asks of the operating system beyond standard C. A port adds one file.
#ifndef WT_SYSTEM_H
#define WT_SYSTEM_H

#include <stdio.h>

#include <wits/base.h>

// Whether `stream` is a terminal that understands ANSI sequences.
bool wt_system_is_terminal(FILE *stream);

#endif
