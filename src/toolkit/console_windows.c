// The terminal of system.h for Windows 10 and later.
#include "toolkit/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include "toolkit/interrupts.h"

// Handlers of Ctrl+C and of the exit take no context.
static struct {
    UINT usual_code_page;
    DWORD usual_input_mode;
    bool has_keys;
    volatile LONG is_taken;
} console;

static void write_sequence(const char *sequence) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), sequence, (DWORD)strlen(sequence), &written, NULL);
}

static void give_screen_back(void) {
    if (InterlockedExchange(&console.is_taken, 0)) {
        write_sequence(WT_LEAVE_SCREEN);
        if (console.has_keys) {
            SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), console.usual_input_mode);
        }
    }
}

// The console is the shell's too, and keeps whatever a program leaves in it.
static void give_console_back(void) {
    give_screen_back();
    SetConsoleOutputCP(console.usual_code_page);
}

static void finish(void) {
    fflush(stdout);
    give_console_back();
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    give_console_back();
    return FALSE;
}

void wt_system_start(void) {
    wt_interrupts_catch();
    // The same bytes as on other systems, so that results can be compared.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Windows would hold diagnostics back when they go to a file, and so put them out of order.
    setvbuf(stderr, NULL, _IONBF, 0);
    console.usual_code_page = GetConsoleOutputCP();
    if (console.usual_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(finish);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }
}

bool wt_system_is_terminal(FILE *stream) {
    HANDLE handle = GetStdHandle(stream == stdout   ? STD_OUTPUT_HANDLE
                                 : stream == stderr ? STD_ERROR_HANDLE
                                                    : STD_INPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           (stream == stdin || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

bool wt_system_shows_unicode(void) {
    return GetConsoleOutputCP() == CP_UTF8;
}

void wt_system_terminal_size(int *columns, int *rows) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen)) {
        *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
        *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    }
}

bool wt_system_enter_screen(void) {
    HANDLE keyboard = GetStdHandle(STD_INPUT_HANDLE);
    fflush(stdout);
    console.has_keys = GetConsoleMode(keyboard, &console.usual_input_mode) &&
                       SetConsoleMode(keyboard, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT);
    console.is_taken = 1;
    write_sequence(WT_ENTER_SCREEN);
    return console.has_keys;
}

void wt_system_leave_screen(void) {
    fflush(stdout);
    give_screen_back();
}

static int key_of(const INPUT_RECORD *input) {
    if (input->EventType == WINDOW_BUFFER_SIZE_EVENT) {
        return WT_KEY_REDRAW;
    }
    const KEY_EVENT_RECORD *key = &input->Event.KeyEvent;
    if (input->EventType != KEY_EVENT || !key->bKeyDown) {
        return WT_KEY_NONE;
    }
    switch (key->wVirtualKeyCode) {
    case VK_UP:
        return WT_KEY_UP;
    case VK_DOWN:
        return WT_KEY_DOWN;
    case VK_RIGHT:
        return WT_KEY_RIGHT;
    case VK_LEFT:
        return WT_KEY_LEFT;
    case VK_HOME:
        return WT_KEY_HOME;
    case VK_END:
        return WT_KEY_END;
    case VK_RETURN:
        return '\n';
    default:
        return key->uChar.UnicodeChar < 0x80 ? key->uChar.UnicodeChar : WT_KEY_NONE;
    }
}

int wt_system_read_key(double seconds) {
    if (!console.has_keys) {
        wt_system_sleep(seconds);
        return WT_KEY_NONE;
    }
    HANDLE keyboard = GetStdHandle(STD_INPUT_HANDLE);
    if (WaitForSingleObject(keyboard, seconds > 0 ? (DWORD)(seconds * 1000) + 1 : 0) ==
        WAIT_TIMEOUT) {
        return WT_KEY_NONE;
    }
    INPUT_RECORD input;
    DWORD count = 0;
    return ReadConsoleInputW(keyboard, &input, 1, &count) && count ? key_of(&input) : WT_KEY_ESCAPE;
}
