#include "server/gate.h"

#include <stdio.h>

#include "server/platform.h"

bool wt_gate_make(wt_gate *gate) {
    unsigned char secret[WT_TOKEN_LENGTH / 2];
    if (!wt_platform_random(secret, sizeof secret)) {
        return false;
    }
    for (size_t i = 0; i < sizeof secret; i++) {
        snprintf(gate->token + 2 * i, 3, "%02x", secret[i]);
    }
    return true;
}

// Any other name could be a stranger's, made to resolve to this machine.
static bool is_own_host(const char *host, uint16_t port) {
    char by_number[32];
    char by_name[32];
    snprintf(by_number, sizeof by_number, "127.0.0.1:%u", (unsigned)port);
    snprintf(by_name, sizeof by_name, "localhost:%u", (unsigned)port);
    return host && (strcmp(host, by_number) == 0 || strcmp(host, by_name) == 0);
}

// A browser names the origin of every WebSocket. Other programs need only the token.
static bool is_own_origin(const char *origin, const char *host) {
    size_t scheme = strlen("http://");
    return !origin ||
           (strncmp(origin, "http://", scheme) == 0 && strcmp(origin + scheme, host) == 0);
}

// It takes as long for a near miss as for a wild one.
static bool is_token(const wt_gate *gate, const char *text) {
    unsigned difference = 0;
    for (size_t i = 0; i < WT_TOKEN_LENGTH; i++) {
        difference |= (unsigned char)(gate->token[i] ^ text[i]);
    }
    return difference == 0;
}

const char *wt_gate_admit(const wt_gate *gate, wt_visitor visitor) {
    const char *path = visitor.path;
    bool admitted = is_own_host(visitor.host, visitor.port) &&
                    is_own_origin(visitor.origin, visitor.host) && path &&
                    strlen(path) >= WT_TOKEN_LENGTH + 2 && path[0] == '/' &&
                    is_token(gate, path + 1) && path[WT_TOKEN_LENGTH + 1] == '/';
    return admitted ? path + WT_TOKEN_LENGTH + 2 : NULL;
}
