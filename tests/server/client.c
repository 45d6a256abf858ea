#include "client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static char received[4 << 20];
static json_t *message;

server server_at(const char *address, void (*serve)(void)) {
    static const char start[] = "http://127.0.0.1:";
    assert_memory_equal(address, start, strlen(start));
    char *rest = NULL;
    server found = {.port = (unsigned)strtoul(address + strlen(start), &rest, 10), .serve = serve};
    snprintf(found.token, sizeof found.token, "%.*s", (int)strlen(rest) - 2, rest + 1);
    signal(SIGPIPE, SIG_IGN);
    return found;
}

static void send_all(int socket, const void *bytes, size_t size) {
    assert_int_equal(write(socket, bytes, size), size);
}

int send_head(const server *to, const char *format, ...) {
    char head[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(head, sizeof head, format, args);
    va_end(args);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)to->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int opened = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(opened, (struct sockaddr *)&address, sizeof address), 0);
    send_all(opened, head, strlen(head));
    send_all(opened, "\r\n", 2);
    return opened;
}

// Gives less only if the connection ends.
static size_t read_bytes(const server *from, int socket, void *bytes, size_t size) {
    size_t done = 0;
    for (ssize_t count = 1; done < size && count > 0; done += count > 0 ? (size_t)count : 0) {
        while (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 1) == 0) {
            from->serve();
        }
        count = read(socket, (char *)bytes + done, size - done);
    }
    return done;
}

const char *read_response(const server *from, int socket) {
    received[read_bytes(from, socket, received, sizeof received - 1)] = '\0';
    close(socket);
    return received;
}

int open_tab(const server *to, const char *headers) {
    int tab = send_head(to,
                        "GET /%s/socket HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nUpgrade: websocket\r\n"
                        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s",
                        to->token, to->port, headers);
    char head[2048] = "";
    for (size_t size = 0; !strstr(head, "\r\n\r\n"); size++) {
        assert_int_equal(read_bytes(to, tab, head + size, 1), 1);
    }
    if (!strstr(head, "HTTP/1.1 101 ")) {
        close(tab);
        return -1;
    }
    return tab;
}

void send_frame(int tab, int bits, const char *bytes, size_t size) {
    // The length takes its long form, and the mask is all zeros.
    unsigned char head[14] = {(unsigned char)bits, 0xFF};
    for (int i = 0; i < 8; i++) {
        head[2 + i] = (unsigned char)((uint64_t)size >> (56 - 8 * i));
    }
    send_all(tab, head, sizeof head);
    send_all(tab, bytes, size);
}

static size_t read_number(const server *from, int tab, size_t width) {
    unsigned char bytes[8] = {0};
    assert_int_equal(read_bytes(from, tab, bytes, width), width);
    size_t number = 0;
    for (size_t i = 0; i < width; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

json_t *receive(const server *from, int tab) {
    size_t bits = read_number(from, tab, 1);
    size_t size = read_number(from, tab, 1);
    size = size < 126 ? size : read_number(from, tab, size == 126 ? 2 : 8);
    json_decref(message);
    if (bits == CLOSE_FRAME) {
        return message = json_integer((json_int_t)read_number(from, tab, 2));
    }
    assert_int_equal(bits, TEXT_FRAME);
    assert_true(size < sizeof received);
    assert_int_equal(read_bytes(from, tab, received, size), size);
    message = json_loadb(received, size, 0, NULL);
    assert_non_null(message);
    return message;
}

json_t *call(const server *to, int tab, const char *method, const char *params) {
    char text[1024];
    snprintf(text, sizeof text, "{'id': 1, 'method': '%s', 'params': %s}", method, params);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    send_frame(tab, TEXT_FRAME, text, strlen(text));
    while (!at(receive(to, tab), "id")) {
    }
    if (!at(message, "result")) {
        fail_msg("%s %s gave %s", method, params, spelt(message));
    }
    return at(message, "result");
}

json_t *await(const server *from, int tab, const char *method) {
    while (!at(receive(from, tab), "method") || strcmp(text_at(message, "method"), method) != 0) {
    }
    return at(message, "params");
}
