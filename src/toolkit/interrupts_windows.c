// interrupts.h for Windows, where the handler has a thread of its own.
#include "toolkit/interrupts.h"

#include <io.h>
#include <windows.h>

// The handler takes no context.
static struct {
    bool are_caught;
    CRITICAL_SECTION hold;
    wt_guard *guards;
} interrupts;

static void settle(const wt_guard *guard) {
    const wt_file_draft *draft = guard->draft;
    int file = _fileno(draft->stream);
    if (guard->spares && _filelengthi64(file) > 0) {
        fprintf(stderr, WT_SPARED_NOTICE "%s\n", draft->name);
        return;
    }
    // An open file cannot be removed. The stream stays locked, so that nothing writes to it again.
    _lock_file(draft->stream);
    _close(file);
    wt_file_place_remove_beside(&draft->place, draft->name);
}

// It keeps the hold, since the program ends when it returns.
static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    EnterCriticalSection(&interrupts.hold);
    for (const wt_guard *guard = interrupts.guards; guard; guard = guard->next) {
        settle(guard);
    }
    return FALSE;
}

void wt_interrupts_catch(void) {
    InitializeCriticalSection(&interrupts.hold);
    interrupts.are_caught = SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void wt_interrupts_hold(void) {
    if (interrupts.are_caught) {
        EnterCriticalSection(&interrupts.hold);
    }
}

void wt_interrupts_release(void) {
    if (interrupts.are_caught) {
        LeaveCriticalSection(&interrupts.hold);
    }
}

wt_guard **wt_interrupts_guards(void) {
    return interrupts.are_caught ? &interrupts.guards : NULL;
}
