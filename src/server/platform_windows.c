// platform.h for Windows.
#include "server/platform.h"

#include <bcrypt.h>
#include <errno.h>

#include "base/files.h"
#include "toolkit/new_file.h"

static volatile LONG interrupted;

bool wt_platform_random(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

void wt_platform_wait(wt_monitor *monitor, double seconds) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock,
                              seconds > 0 ? (DWORD)(seconds * 1000) + 1 : 0, 0);
}

bool wt_platform_reach(const char *root, const char *below, bool makes_folders,
                       wt_file_place *place) {
    place->folder = -1;
    errno = ENAMETOOLONG;
    return snprintf(place->name, sizeof place->name, "%s/%s", root, below + strspn(below, "/")) <
               (int)sizeof place->name &&
           (!makes_folders || wt_make_folders_for(place->name));
}

FILE *wt_platform_open_plain(const wt_file_place *place) {
    if (wt_file_is_special(place->name)) {
        errno = EINVAL;
        return NULL;
    }
    return wt_file_open(place->name, WT_FILE_READ);
}

bool wt_platform_is_link(const char *path) {
    return wt_windows_is_link(path);
}

bool wt_platform_enter_folder(const char *path) {
    wchar_t wide[WT_PATH_CAPACITY];
    return wt_widen_path(path, wide) && (SetCurrentDirectoryW(wide) || wt_windows_failure());
}

static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    // A second one ends the program at once, in case the first cannot be heeded.
    return InterlockedExchange(&interrupted, 1) == 0;
}

void wt_platform_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool wt_platform_was_interrupted(void) {
    return interrupted != 0;
}
