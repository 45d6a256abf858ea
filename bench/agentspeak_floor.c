// Each goal is a call through a pointer, and each message goes through a queue, so that the
// compiler cannot work the whole program out at once.
#include "agentspeak_floor.h"

#include <stdint.h>
#include <stdio.h>

enum {
    NODES = 500,
    QUEUE = 64,
    RANKED = 10000
};

static long add_step(long total, long left) {
    return total + left % 7;
}

void plain_count(long size, char *line, size_t capacity) {
    long (*volatile step)(long, long) = add_step;
    long total = 0;
    for (long left = size; left > 0; left--) {
        total = step(total, left);
    }
    snprintf(line, capacity, "RESULT count %ld", total);
}

typedef struct letter {
    int to;
    long number;
} letter;

typedef struct post {
    letter letters[QUEUE];
    unsigned sent;
    int next[NODES];
} post;

static void pass_on(post *office, letter given) {
    if (given.number > 0) {
        office->letters[office->sent++ % QUEUE] =
            (letter){office->next[given.to], given.number - 1};
    }
}

// Returns who has the token after that many hops.
static int circulate(int nodes, long hops) {
    void (*volatile receive)(post *, letter) = pass_on;
    post office = {.letters = {{0, hops}}, .sent = 1};
    for (int i = 0; i < nodes; i++) {
        office.next[i] = (i + 1) % nodes;
    }
    for (unsigned read = 0; read != office.sent; read++) {
        receive(&office, office.letters[read % QUEUE]);
    }
    return office.letters[(office.sent - 1) % QUEUE].to;
}

void plain_ring(long size, char *line, size_t capacity) {
    snprintf(line, capacity, "RESULT ring node%d", circulate(NODES, size) + 1);
}

void plain_pingpong(long size, char *line, size_t capacity) {
    snprintf(line, capacity, "RESULT pingpong %ld", circulate(2, 2 * size) == 0 ? size : -1);
}

static long rank_of(const int *bosses, int node) {
    return node > 1 ? rank_of(bosses, bosses[node]) + 1 : 0;
}

void plain_rules(long size, char *line, size_t capacity) {
    static int bosses[RANKED + 2];
    long (*volatile ask)(const int *, int) = rank_of;
    for (int node = 2; node < RANKED + 2; node++) {
        bosses[node] = node / 2;
    }
    long depths = 0;
    for (int64_t left = size; left > 0; left--) {
        depths += ask(bosses, (int)(2 + left * 7919 % RANKED));
    }
    snprintf(line, capacity, "RESULT rules %d %ld", RANKED, depths);
}
