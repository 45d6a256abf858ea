// <windows.h> without the macros that take everyday words, which the library's two-file form needs.
#ifndef WT_WINDOWS_API_H
#define WT_WINDOWS_API_H

#if defined(_WIN32)

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#undef near
#undef far
#undef NEAR
#undef FAR

#endif
#endif
