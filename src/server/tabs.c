#include "server/tabs.h"

#include <stdlib.h>

#include "server/platform.h"

enum {
    MOST_WAITING_REQUESTS = 256
};

typedef struct queue {
    wt_message *first;
    wt_message *last;
    uint32_t count;
    size_t bytes;
} queue;

typedef struct slot {
    uint64_t tab; // 0 if it is free.
    queue requests;
    queue outgoing;
    wt_message *state; // The one in `outgoing`, or NULL.
} slot;

struct wt_tabs {
    wt_monitor monitor;
    slot slots[WT_MOST_TABS];
    uint64_t opened;
    uint32_t turn;
    bool arrival;
    bool shut;
};

static wt_message *make_message(uint64_t tab, const char *text, size_t size) {
    wt_message *message = malloc(sizeof *message + size + 1);
    if (message) {
        message->next = NULL;
        message->tab = tab;
        message->size = size;
        memcpy(message->text, text, size);
        message->text[size] = '\0';
    }
    return message;
}

static void push(queue *messages, wt_message *message) {
    *(messages->last ? &messages->last->next : &messages->first) = message;
    messages->last = message;
    messages->count++;
    messages->bytes += message->size;
}

static wt_message *pull(queue *messages, wt_message *message) {
    wt_message *before = NULL;
    for (wt_message *each = messages->first; each != message; each = each->next) {
        before = each;
    }
    *(before ? &before->next : &messages->first) = message->next;
    messages->last = messages->last == message ? before : messages->last;
    messages->count--;
    messages->bytes -= message->size;
    return message;
}

static void free_messages(wt_message *message) {
    while (message) {
        wt_message *next = message->next;
        free(message);
        message = next;
    }
}

static void clear(slot *place) {
    free_messages(place->requests.first);
    free_messages(place->outgoing.first);
    *place = (slot){0};
}

// With 0, finds a free one.
static slot *find(wt_tabs *tabs, uint64_t tab) {
    for (slot *place = tabs->slots; place < tabs->slots + WT_MOST_TABS; place++) {
        if (place->tab == tab) {
            return place;
        }
    }
    return NULL;
}

static void wake_and_unlock(wt_tabs *tabs) {
    WT_WAKE_ALL(&tabs->monitor);
    WT_UNLOCK(&tabs->monitor);
}

wt_tabs *wt_tabs_create(void) {
    wt_tabs *tabs = calloc(1, sizeof *tabs);
    if (tabs && !WT_MONITOR_INIT(&tabs->monitor)) {
        free(tabs);
        return NULL;
    }
    return tabs;
}

void wt_tabs_destroy(wt_tabs *tabs) {
    if (tabs) {
        wt_tabs_close(tabs, WT_ALL_TABS);
        WT_MONITOR_FREE(&tabs->monitor);
        free(tabs);
    }
}

uint64_t wt_tabs_open(wt_tabs *tabs) {
    WT_LOCK(&tabs->monitor);
    slot *place = tabs->shut ? NULL : find(tabs, 0);
    uint64_t tab = place ? ++tabs->opened : 0;
    if (place) {
        place->tab = tab;
        tabs->arrival = true;
    }
    wake_and_unlock(tabs);
    return tab;
}

void wt_tabs_close(wt_tabs *tabs, uint64_t tab) {
    WT_LOCK(&tabs->monitor);
    for (slot *place = tabs->slots; place < tabs->slots + WT_MOST_TABS; place++) {
        if (tab == WT_ALL_TABS || place->tab == tab) {
            clear(place);
        }
    }
    wake_and_unlock(tabs);
}

void wt_tabs_shut(wt_tabs *tabs) {
    WT_LOCK(&tabs->monitor);
    tabs->shut = true;
    WT_UNLOCK(&tabs->monitor);
    wt_tabs_close(tabs, WT_ALL_TABS);
}

static bool is_full(const queue *requests) {
    return requests->count >= MOST_WAITING_REQUESTS || requests->bytes >= WT_LONGEST_REQUEST;
}

bool wt_tabs_request(wt_tabs *tabs, uint64_t tab, const char *text, size_t size) {
    wt_message *message = make_message(tab, text, size);
    if (!message) {
        return false;
    }
    WT_LOCK(&tabs->monitor);
    slot *place = NULL;
    while ((place = find(tabs, tab)) && is_full(&place->requests)) {
        WT_WAIT(&tabs->monitor);
    }
    if (place) {
        push(&place->requests, message);
    } else {
        free(message);
    }
    wake_and_unlock(tabs);
    return place != NULL;
}

wt_message *wt_tabs_next_to_send(wt_tabs *tabs, uint64_t tab) {
    WT_LOCK(&tabs->monitor);
    slot *place = NULL;
    while ((place = find(tabs, tab)) && !place->outgoing.first) {
        WT_WAIT(&tabs->monitor);
    }
    wt_message *message = place ? pull(&place->outgoing, place->outgoing.first) : NULL;
    if (place && message == place->state) {
        place->state = NULL;
    }
    wake_and_unlock(tabs);
    return message;
}

static slot *find_request(wt_tabs *tabs) {
    for (uint32_t i = 1; i <= WT_MOST_TABS; i++) {
        slot *place = &tabs->slots[(tabs->turn + i) % WT_MOST_TABS];
        if (place->requests.first && place->outgoing.bytes < WT_AMPLE_BACKLOG) {
            return place;
        }
    }
    return NULL;
}

wt_message *wt_tabs_take_request(wt_tabs *tabs) {
    WT_LOCK(&tabs->monitor);
    slot *place = find_request(tabs);
    wt_message *message = place ? pull(&place->requests, place->requests.first) : NULL;
    if (place) {
        tabs->turn = (uint32_t)(place - tabs->slots);
        WT_WAKE_ALL(&tabs->monitor);
    }
    WT_UNLOCK(&tabs->monitor);
    return message;
}

void wt_tabs_wait(wt_tabs *tabs, double seconds) {
    WT_LOCK(&tabs->monitor);
    if (seconds > 0 && !tabs->arrival && !find_request(tabs)) {
        wt_platform_wait(&tabs->monitor, seconds);
    }
    WT_UNLOCK(&tabs->monitor);
}

// A tab that would miss a message is dropped instead, so that it knows to connect again.
static wt_message *send_to(slot *place, const char *text) {
    wt_message *message = place->outgoing.bytes < WT_MOST_BACKLOG
                              ? make_message(place->tab, text, strlen(text))
                              : NULL;
    if (message) {
        push(&place->outgoing, message);
    } else {
        clear(place);
    }
    return message;
}

void wt_tabs_send(wt_tabs *tabs, uint64_t tab, const char *text) {
    WT_LOCK(&tabs->monitor);
    for (slot *place = tabs->slots; place < tabs->slots + WT_MOST_TABS; place++) {
        if (place->tab && (tab == WT_ALL_TABS || place->tab == tab)) {
            send_to(place, text);
        }
    }
    wake_and_unlock(tabs);
}

void wt_tabs_send_state(wt_tabs *tabs, const char *text) {
    WT_LOCK(&tabs->monitor);
    for (slot *place = tabs->slots; place < tabs->slots + WT_MOST_TABS; place++) {
        // The new one goes last, so that it is never older than an answer before it.
        if (place->state) {
            free(pull(&place->outgoing, place->state));
        }
        place->state = place->tab ? send_to(place, text) : NULL;
    }
    wake_and_unlock(tabs);
}

uint32_t wt_tabs_count(wt_tabs *tabs) {
    WT_LOCK(&tabs->monitor);
    uint32_t count = 0;
    for (uint32_t i = 0; i < WT_MOST_TABS; i++) {
        count += tabs->slots[i].tab != 0;
    }
    WT_UNLOCK(&tabs->monitor);
    return count;
}

bool wt_tabs_take_arrival(wt_tabs *tabs) {
    WT_LOCK(&tabs->monitor);
    bool arrival = tabs->arrival;
    tabs->arrival = false;
    WT_UNLOCK(&tabs->monitor);
    return arrival;
}
