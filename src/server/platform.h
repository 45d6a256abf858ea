// What the server asks of the operating system beyond toolkit/system.h.
#ifndef WT_PLATFORM_H
#define WT_PLATFORM_H

#include <wits/base.h>

#include "base/file_place.h"
#include "base/system_threads.h"

// Fills at most 256 bytes with what nobody can guess.
bool wt_platform_random(void *bytes, size_t size);

// Like WT_WAIT, but for at most this long.
void wt_platform_wait(wt_monitor *monitor, double seconds);

// The place of `below`, a path from the folder `root` that is free of links. With POSIX it follows
// none, even one that has been put there since. Close the place if this works; or else see errno.
bool wt_platform_reach(const char *root, const char *below, bool makes_folders,
                       wt_file_place *place);
// Opens an ordinary file to read it. A pipe would stall the server.
FILE *wt_platform_open_plain(const wt_file_place *place);

bool wt_platform_is_link(const char *path);
bool wt_platform_enter_folder(const char *path);

// From now on an interrupt or a request to end is only noted, for the second to tell of.
void wt_platform_catch_interrupts(void);
bool wt_platform_was_interrupted(void);

#endif
