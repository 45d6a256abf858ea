// The streams and the terminal of system.h for Linux, macOS and the BSDs.
#include "toolkit/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/compiler.h"
#include "toolkit/interrupts.h"

void wt_system_start(void) {
    // A file would take the number of a closed stream, and get all that is printed. What stands in
    // for it is opened the wrong way round, so that using it still fails.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    // A limit on the size of files is then an error like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    wt_interrupts_catch();
}

bool wt_system_is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

bool wt_system_shows_unicode(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < WT_COUNT(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && locale[0]) {
            return strstr(locale, "UTF") || strstr(locale, "utf");
        }
    }
    return false;
}

void wt_system_terminal_size(int *columns, int *rows) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        *columns = size.ws_col;
        *rows = size.ws_row;
    }
}

static const int caught_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

// Signal handlers take no context.
static struct {
    bool has_keys;
    struct termios usual;
    struct sigaction earlier[WT_COUNT(caught_signals)];
    volatile sig_atomic_t lost;
} screen;

// Safe in a signal handler.
static void switch_screen(bool taken) {
    const char *sequence = taken ? WT_ENTER_SCREEN : WT_LEAVE_SCREEN;
    struct termios mode = screen.usual;
    if (taken) {
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    if (screen.has_keys) {
        tcsetattr(STDIN_FILENO, taken ? TCSANOW : TCSAFLUSH, &mode);
    }
    screen.lost = write(STDOUT_FILENO, sequence, strlen(sequence)) > 0;
}

// Gives the terminal back, then lets the signal do what it did before.
static void on_signal(int number) {
    int earlier_errno = errno;
    size_t which = 0;
    while (caught_signals[which] != number) {
        which++;
    }
    struct sigaction ours;
    switch_screen(false);
    sigaction(number, &screen.earlier[which], &ours);
    raise(number);
    // The program was suspended and is resumed, or the interrupt is held and will come again.
    sigaction(number, &ours, NULL);
    switch_screen(true);
    errno = earlier_errno;
}

bool wt_system_enter_screen(void) {
    fflush(stdout);
    screen.has_keys = tcgetattr(STDIN_FILENO, &screen.usual) == 0;
    struct sigaction ours = {.sa_handler = on_signal, .sa_flags = SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < WT_COUNT(caught_signals); i++) {
        sigaction(caught_signals[i], NULL, &screen.earlier[i]);
        if (screen.earlier[i].sa_handler != SIG_IGN) {
            sigaction(caught_signals[i], &ours, NULL);
        }
    }
    switch_screen(true);
    return screen.has_keys;
}

void wt_system_leave_screen(void) {
    fflush(stdout);
    switch_screen(false);
    for (size_t i = 0; i < WT_COUNT(caught_signals); i++) {
        sigaction(caught_signals[i], &screen.earlier[i], NULL);
    }
}

// 0 if none comes in time, and -1 if none ever will.
static int read_byte(double seconds) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char byte = 0;
    if (poll(&keyboard, 1, seconds > 0 ? (int)(seconds * 1000) + 1 : 0) <= 0) {
        return 0;
    }
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : -1;
}

static int read_escape_sequence(void) {
    int byte = read_byte(0.05);
    if (byte != '[' && byte != 'O') {
        return byte > 0 ? WT_KEY_NONE : WT_KEY_ESCAPE;
    }
    int first = byte = read_byte(0.05);
    while (byte >= '0' && byte < '@') {
        byte = read_byte(0.05);
    }
    if (byte >= 'A' && byte <= 'D') {
        return WT_KEY_UP + (byte - 'A');
    }
    if (byte == 'H' || (byte == '~' && (first == '1' || first == '7'))) {
        return WT_KEY_HOME;
    }
    return byte == 'F' || (byte == '~' && (first == '4' || first == '8')) ? WT_KEY_END
                                                                          : WT_KEY_NONE;
}

int wt_system_read_key(double seconds) {
    if (screen.lost) {
        screen.lost = 0;
        return WT_KEY_REDRAW;
    }
    if (!screen.has_keys) {
        wt_system_sleep(seconds);
        return WT_KEY_NONE;
    }
    int byte = read_byte(seconds);
    return byte < 0 ? WT_KEY_ESCAPE : byte == WT_KEY_ESCAPE ? read_escape_sequence() : byte;
}
