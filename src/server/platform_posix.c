// platform.h for Linux, macOS and the BSDs.
#include "server/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"

static atomic_bool interrupted;

bool wt_platform_random(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

void wt_platform_wait(wt_monitor *monitor, double seconds) {
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&monitor->changed, &monitor->lock, &until);
}

// It closes `folder`.
static int step_into(int folder, const char *name, bool makes_it) {
    bool is_there = !makes_it || mkdirat(folder, name, 0777) == 0 || errno == EEXIST;
    int inner =
        is_there ? openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
    int error = errno;
    close(folder);
    errno = error;
    return inner;
}

bool wt_platform_reach(const char *root, const char *below, bool makes_folders,
                       wt_file_place *place) {
    place->folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (place->folder >= 0) {
        below += strspn(below, "/");
        size_t length = strcspn(below, "/");
        snprintf(place->name, sizeof place->name, "%.*s", length ? (int)length : 1,
                 length ? below : ".");
        below += length;
        if (!*below) {
            return true;
        }
        place->folder = step_into(place->folder, place->name, makes_folders);
    }
    return false;
}

FILE *wt_platform_open_plain(const wt_file_place *place) {
    int file = openat(place->folder, place->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    struct stat about;
    FILE *stream = fstat(file, &about) == 0 && S_ISREG(about.st_mode) ? fdopen(file, "rb") : NULL;
    if (!stream) {
        close(file);
        errno = EINVAL;
    }
    return stream;
}

bool wt_platform_is_link(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && S_ISLNK(about.st_mode);
}

bool wt_platform_enter_folder(const char *path) {
    return chdir(path) == 0;
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void wt_platform_catch_interrupts(void) {
    // A second one ends the program at once, in case the first cannot be heeded.
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool wt_platform_was_interrupted(void) {
    return interrupted;
}
