// The frogs' window on a virtual screen: events go in, and the picture is read back.
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/support.h"

enum {
    PLAYER = 0xE63946,
    FROG = 0x2FA548,
    TARMAC = 0x4A4E5A,
    TRAFFIC = 0x4F8FD9,
    PATIENCE = 600 // Naps. Drawing in software on a busy machine is slow.
};

// The bounds of the pixels of one colour.
typedef struct patch {
    int left, right, top, bottom, count;
} patch;

static Display *display;
static Window window;
static pid_t program;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

#define await(condition)                                                                           \
    for (int naps = 0; !(condition); nap()) {                                                      \
        assert_true(++naps < PATIENCE);                                                            \
    }

static XWindowAttributes attributes(Window which) {
    XWindowAttributes found = {0};
    XGetWindowAttributes(display, which, &found);
    return found;
}

static patch find_within(unsigned long colour, int left, int top, int width, int height) {
    XImage *image = XGetImage(display, DefaultRootWindow(display), left, top, (unsigned)width,
                              (unsigned)height, AllPlanes, ZPixmap);
    assert_non_null(image);
    patch found = {.left = left + width};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if ((XGetPixel(image, x, y) & 0xFFFFFF) == colour) {
                found.left = left + x < found.left ? left + x : found.left;
                found.right = left + x > found.right ? left + x : found.right;
                found.top = found.count++ ? found.top : top + y;
                found.bottom = top + y;
            }
        }
    }
    XDestroyImage(image);
    return found;
}

static patch find(unsigned long colour) {
    XWindowAttributes screen = attributes(DefaultRootWindow(display));
    return find_within(colour, 0, 0, screen.width, screen.height);
}

static void deliver(XEvent event) {
    XSendEvent(display, window, False, 0, &event);
    XSync(display, False);
}

static void key(int type, KeySym symbol) {
    deliver((XEvent){
        .xkey = {.type = type, .window = window, .keycode = XKeysymToKeycode(display, symbol)}});
}

static void tap(KeySym symbol) {
    key(KeyPress, symbol);
    key(KeyRelease, symbol);
}

static bool find_window(void) {
    Window unused = 0;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
    for (unsigned i = 0; i < count; i++) {
        window = attributes(children[i]).map_state == IsViewable ? children[i] : window;
    }
    XFree(children);
    return window != 0;
}

static int start(void **state) {
    (void)state;
    display = XOpenDisplay(NULL);
    program = display ? fork() : -1;
    if (program == 0) {
        // Mesa keeps memory to the end, which a sanitizer would take for a leak.
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
        execl(FROGS, FROGS, "-geometry", "+0+0", (char *)NULL);
        _exit(127);
    }
    return program < 0;
}

static int stop(void **state) {
    (void)state;
    if (program > 0) {
        kill(program, SIGKILL);
        waitpid(program, NULL, 0);
    }
    XCloseDisplay(display);
    return 0;
}

static void it_draws_frogs_and_moving_traffic(void **state) {
    (void)state;
    await(find_window());
    await(find(FROG).count > 1000 && find(PLAYER).count > 200 && find(TRAFFIC).count > 0);
    int before = find(TRAFFIC).left;
    await(find(TRAFFIC).left != before);
}

static void the_arrows_drive_the_car(void **state) {
    (void)state;
    // The far kerb is 13 units up, of 18.
    key(KeyPress, XK_Up);
    await(find(PLAYER).count && find(PLAYER).top < 5 * 30);
    key(KeyRelease, XK_Up);
    key(KeyPress, XK_Right);
    await(find(PLAYER).count && find(PLAYER).left > 20 * 30);
    key(KeyRelease, XK_Right);
}

static void a_narrow_window_keeps_the_proportions(void **state) {
    (void)state;
    tap(XK_p);
    XResizeWindow(display, window, 640, 600);
    // The road is 7.7 units wide, at 20 pixels each, and lies in the middle.
    await(find(TARMAC).right == 639 && abs(find(TARMAC).top - (300 - 77)) <= 2 &&
          abs(find(TARMAC).bottom - (300 + 77)) <= 2);
}

// The game is paused, so the frog stays put. It must allow for the bars of that narrow window.
static void a_click_adds_a_frog(void **state) {
    (void)state;
    int x = 40;
    int y = 300 + 5 * 20;
    for (; find_within(FROG, x - 20, y - 20, 40, 40).count; x += 20) {
        assert_true(x < 600);
    }
    deliver((XEvent){
        .xbutton = {.type = ButtonPress, .window = window, .x = x, .y = y, .button = Button1}});
    await(find_within(FROG, x - 2, y - 2, 4, 4).count == 16);
}

static void f_fills_the_screen_and_goes_back(void **state) {
    (void)state;
    tap(XK_f);
    await(attributes(window).height == 800 && find(TARMAC).right == 1279);
    tap(XK_f);
    await(attributes(window).height == 600 && find(TARMAC).right == 639);
}

static void escape_ends_it(void **state) {
    (void)state;
    key(KeyPress, XK_Escape);
    int status = 0;
    await(waitpid(program, &status, WNOHANG) == program);
    program = 0;
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

int main(void) {
    // Each goes on from where the one before left the window.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_frogs_and_moving_traffic),
        cmocka_unit_test(the_arrows_drive_the_car),
        cmocka_unit_test(a_narrow_window_keeps_the_proportions),
        cmocka_unit_test(a_click_adds_a_frog),
        cmocka_unit_test(f_fills_the_screen_and_goes_back),
        cmocka_unit_test(escape_ends_it),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
