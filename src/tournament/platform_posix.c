// platform.h for Linux, macOS and the BSDs.
#include "tournament/platform.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/files.h"
#include "base/text.h"

#define SECONDS_TO_END 1.0

uint32_t wt_count_cores(void) {
#ifdef CPU_COUNT
    // A batch system grants a job only some of a machine's cores.
    cpu_set_t granted;
    if (sched_getaffinity(0, sizeof granted, &granted) == 0) {
        return (uint32_t)CPU_COUNT(&granted);
    }
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

int64_t wt_modified_at(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? (int64_t)about.st_mtime : 0;
}

void *wt_module_symbol(const char *program, const char *module, const char *symbol,
                       const char **error) {
    static const char *const places[] = {"", "../lib/wits/"};
    char *self = realpath("/proc/self/exe", NULL);
    const char *own = self ? self : program;
    void *handle = NULL;
    *error = "its module is not installed";
    for (size_t i = 0; !handle && i < WT_COUNT(places); i++) {
        char path[WT_PATH_CAPACITY];
        snprintf(path, sizeof path, "%.*s%s%s.so", (int)wt_path_folder_length(own), own, places[i],
                 module);
        if (access(path, F_OK) == 0) {
            // Open MPI's own plugins look for its symbols among the global ones.
            handle = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
            *error = handle ? *error : dlerror();
        }
    }
    free(self);
    return handle ? dlsym(handle, symbol) : NULL;
}

bool wt_process_start(wt_process *all, uint32_t count, uint32_t index,
                      void (*serve)(void *context, int line), void *context) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return false;
    }
    // Or a child that reports something would print what waits here a second time.
    fflush(stdout);
    pid_t id = fork();
    if (id == 0) {
        // With no other holder of the parent's ends, each child notices when the parent dies.
        close(ends[0]);
        for (uint32_t i = 0; i < count; i++) {
            if (all[i].id) {
                close(all[i].line);
            }
        }
        serve(context, ends[1]);
        _exit(0);
    }
    close(ends[1]);
    if (id < 0) {
        close(ends[0]);
        return false;
    }
    all[index] = (wt_process){id, ends[0]};
    return true;
}

// So that it can remove a replay that it has half written. Its line closes as it ends.
static void ask_to_end(const wt_process *process) {
    shutdown(process->line, SHUT_WR);
    kill(process->id, SIGTERM);
    char unread[512];
    while (wt_process_wait(process, 1, SECONDS_TO_END) == 0 &&
           read(process->line, unread, sizeof unread) > 0) {
    }
}

int wt_process_end(wt_process *process) {
    int ending = 0;
    if (process->id) {
        ask_to_end(process);
        kill(process->id, SIGKILL);
        close(process->line);
        while (waitpid(process->id, &ending, 0) < 0 && errno == EINTR) {
        }
    }
    *process = (wt_process){0};
    return WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
}

uint32_t wt_process_wait(const wt_process *all, uint32_t count, double seconds) {
    struct pollfd lines[WT_MOST_PROCESSES];
    for (uint32_t i = 0; i < count; i++) {
        lines[i] = (struct pollfd){.fd = all[i].id ? all[i].line : -1, .events = POLLIN};
    }
    int ready = poll(lines, count, (int)(seconds * 1000));
    for (uint32_t i = 0; ready > 0 && i < count; i++) {
        if (lines[i].revents) {
            return i;
        }
    }
    return WITS_NONE;
}

bool wt_line_send(int line, const void *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t sent = send(line, (const char *)bytes + at, size - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        at += (size_t)WT_MAX(sent, 0);
    }
    return true;
}

bool wt_line_receive(int line, void *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t got = read(line, (char *)bytes + at, size - at);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        at += (size_t)WT_MAX(got, 0);
    }
    return true;
}
