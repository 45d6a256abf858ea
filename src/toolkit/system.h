// All that the tools ask of the operating system beyond standard C and sockets.
#ifndef WT_SYSTEM_H
#define WT_SYSTEM_H

#include <stdio.h>

#include <wits/base.h>

// Readies the standard streams and the handling of interrupts. A program calls it first.
void wt_system_start(void);

// On a steady clock with no set beginning.
double wt_system_seconds(void);
// The local date and time, counted from the start of 1970.
wits_time wt_system_local_time(void);
void wt_system_sleep(double seconds);

typedef enum wt_path_kind {
    WT_PATH_ABSENT,
    WT_PATH_FILE,
    WT_PATH_FOLDER,
    WT_PATH_OTHER // A device, a pipe, or a link that leads nowhere.
} wt_path_kind;

wt_path_kind wt_system_path_kind(const char *path);

// The path of an existing file with its links followed, for the caller to free(); or NULL.
char *wt_system_real_path(const char *path);

// Gives a path that a user typed forward slashes, where backslashes mean the same.
void wt_system_mend_path(char *path);

// Writes the name of each entry but "." and "..". It fails if `names` refuses one.
bool wt_system_list_names(const char *folder, wits_sink names);

// For wits_file_hook.list. It follows no link to a folder, which could lead in a circle.
wits_status wt_system_list_files(void *context, const char *folder, wits_sink paths);

// It sets errno when it fails.
bool wt_system_make_folder(const char *path);

// Whether `stream` is a terminal that understands ANSI sequences.
bool wt_system_is_terminal(FILE *stream);
bool wt_system_shows_unicode(void);

// Of the terminal on standard output. It leaves both alone if it cannot tell.
void wt_system_terminal_size(int *columns, int *rows);

// The other screen, with no cursor and no wrapping; and back.
#define WT_ENTER_SCREEN "\033[?1049h\033[?25l\033[?7l"
#define WT_LEAVE_SCREEN "\033[0m\033[?7h\033[?25h\033[?1049l"

// Takes over the whole terminal, until it is left or a signal ends or suspends the program.
// Returns whether keys can be read.
bool wt_system_enter_screen(void);
void wt_system_leave_screen(void);

// Other keys are their ASCII codes.
enum {
    WT_KEY_NONE = 0,
    WT_KEY_ESCAPE = 27,
    WT_KEY_UP = 256,
    WT_KEY_DOWN,
    WT_KEY_RIGHT,
    WT_KEY_LEFT,
    WT_KEY_HOME,
    WT_KEY_END,
    WT_KEY_REDRAW // Not a key: the screen was lost while the program was suspended.
};

// Waits at most this long.
int wt_system_read_key(double seconds);

#endif
