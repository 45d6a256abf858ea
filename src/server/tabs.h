// The queues between the tabs' threads and the one thread that owns the world. They are bounded,
// and only a tab's own threads ever wait for it.
#ifndef WT_TABS_H
#define WT_TABS_H

#include <wits/base.h>

enum {
    WT_MOST_TABS = 16,
    WT_LONGEST_REQUEST = 4 << 20,
    // With this much unsent, a tab's requests wait. With the second, it is dropped.
    WT_AMPLE_BACKLOG = 4 << 20,
    WT_MOST_BACKLOG = 64 << 20
};

// Stands for every tab. No number is used twice.
#define WT_ALL_TABS UINT64_C(0)

typedef struct wt_message {
    struct wt_message *next;
    uint64_t tab;
    size_t size;
    char text[]; // A NUL follows it.
} wt_message;

typedef struct wt_tabs wt_tabs;

// NULL if memory ran out.
wt_tabs *wt_tabs_create(void);
void wt_tabs_destroy(wt_tabs *tabs);

// For a tab's threads.

// Gives the tab's number, or 0 if there are too many.
uint64_t wt_tabs_open(wt_tabs *tabs);
// Queues a request, waiting for room. False once the tab is closed.
bool wt_tabs_request(wt_tabs *tabs, uint64_t tab, const char *text, size_t size);
// Waits for something to send, which the caller frees with free(). NULL once the tab is closed.
wt_message *wt_tabs_next_to_send(wt_tabs *tabs, uint64_t tab);
// Any thread may close a tab, more than once.
void wt_tabs_close(wt_tabs *tabs, uint64_t tab);

// For the owner.

// Closes every tab, and lets no more open.
void wt_tabs_shut(wt_tabs *tabs);
// The next request, from each tab in turn, for the caller to free(); or NULL.
wt_message *wt_tabs_take_request(wt_tabs *tabs);
// Returns early if there is a request to take.
void wt_tabs_wait(wt_tabs *tabs, double seconds);
void wt_tabs_send(wt_tabs *tabs, uint64_t tab, const char *text);
// Sends to every tab, in place of any state that it has yet to be sent.
void wt_tabs_send_state(wt_tabs *tabs, const char *text);
uint32_t wt_tabs_count(wt_tabs *tabs);
// Whether a tab has opened since this was last asked.
bool wt_tabs_take_arrival(wt_tabs *tabs);

#endif
