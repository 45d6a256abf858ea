// interrupts.h for Linux, macOS and the BSDs.
#include "toolkit/interrupts.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

// Signal handlers take no context.
static struct {
    bool are_caught;
    atomic_int holds;
    atomic_int waiting; // A signal, or 0.
    wt_guard *guards;   // It changes only during a hold, when the handler leaves it alone.
} interrupts;

static bool say(const char *text) {
    return write(STDERR_FILENO, text, strlen(text)) > 0;
}

static void settle(const wt_guard *guard) {
    const wt_file_draft *draft = guard->draft;
    struct stat about;
    int folder = draft->place.folder < 0 ? AT_FDCWD : draft->place.folder;
    if (guard->spares && fstatat(folder, draft->name, &about, 0) == 0 && about.st_size > 0) {
        (void)(say(WT_SPARED_NOTICE) && say(draft->name) && say("\n"));
    } else {
        wt_file_place_remove_beside(&draft->place, draft->name);
    }
}

// It may run on any thread. Either it sees a hold, or the hold sees that it waits.
static void on_interrupt(int number) {
    interrupts.waiting = number;
    if (interrupts.holds > 0) {
        return;
    }
    for (const wt_guard *guard = interrupts.guards; guard; guard = guard->next) {
        settle(guard);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void wt_interrupts_catch(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    struct sigaction ours = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigfillset(&ours.sa_mask);
    for (size_t i = 0; i < WT_COUNT(endings); i++) {
        struct sigaction earlier;
        if (sigaction(endings[i], NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
            sigaction(endings[i], &ours, NULL);
        }
    }
    interrupts.are_caught = true;
}

void wt_interrupts_hold(void) {
    if (interrupts.are_caught && interrupts.holds++ == 0 && interrupts.waiting) {
        wt_interrupts_release();
    }
}

void wt_interrupts_release(void) {
    if (interrupts.are_caught && --interrupts.holds == 0 && interrupts.waiting) {
        raise(interrupts.waiting);
    }
}

wt_guard **wt_interrupts_guards(void) {
    return interrupts.are_caught ? &interrupts.guards : NULL;
}
