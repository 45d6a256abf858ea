#include "server/listener.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/system_threads.h"
#include "base/text.h"
#include "server/connection.h"
#include "server/gate.h"
#include "server/page.h"
#include "toolkit/system.h"

// Each tab holds a thread for as long as it is open.
#define THREADS "24"
_Static_assert(WT_MOST_TABS + 8 == 24, "there must be threads left to serve the page");

struct wt_listener {
    struct mg_context *context;
    wt_tabs *tabs;
    wt_gate gate;
    bool has_library;
    int port;
    char address[80];
};

static const char *type_of(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html"}, {".js", "text/javascript"}, {".css", "text/css"}};
    for (size_t i = 0; i < WT_COUNT(types); i++) {
        if (strcmp(wt_path_extension(name), types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "text/plain";
}

static int respond(struct mg_connection *socket, int status, const wits_file *file) {
    const struct mg_request_info *request = mg_get_request_info(socket);
    mg_printf(socket,
              "HTTP/1.1 %d %s\r\n"
              "Content-Type: %s; charset=utf-8\r\n"
              "Content-Length: %zu\r\n"
              "Content-Security-Policy: default-src 'none'; script-src 'self' blob:; "
              "worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; "
              "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; "
              "form-action 'none'; frame-ancestors 'none'\r\n"
              "X-Content-Type-Options: nosniff\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "Cross-Origin-Resource-Policy: same-origin\r\n"
              "Cache-Control: no-store\r\n"
              "Connection: close\r\n\r\n",
              status, mg_get_response_code_text(socket, status), type_of(file->path), file->size);
    if (strcmp(request->request_method, "HEAD") != 0) {
        mg_write(socket, file->bytes, file->size);
    }
    return status;
}

static int refuse(struct mg_connection *socket, int status, const char *reason) {
    return respond(socket, status, &(wits_file){"", reason, strlen(reason)});
}

// Every request comes here first, and only the WebSocket is passed on. So civetweb's own files,
// listings and CGI are never reached.
static int answer_request(struct mg_connection *socket) {
    const struct mg_request_info *request = mg_get_request_info(socket);
    const wt_listener *listener = request->user_data;
    const char *name = wt_gate_admit(
        &listener->gate, (wt_visitor){(uint16_t)request->server_port, mg_get_header(socket, "Host"),
                                      mg_get_header(socket, "Origin"), request->local_uri_raw});
    if (!name) {
        return refuse(socket, 403,
                      "Open the whole address that Wits printed. It changes with each run.\n");
    }
    bool gets = strcmp(request->request_method, "GET") == 0;
    if (!gets && strcmp(request->request_method, "HEAD") != 0) {
        return refuse(socket, 405, "The studio takes only GET and HEAD.\n");
    }
    if (gets && strcmp(name, "socket") == 0 && mg_get_header(socket, "Upgrade")) {
        return 0;
    }
    const wits_file *file = wt_page_find(name[0] ? name : "index.html");
    if (!file) {
        return refuse(socket, 404,
                      name[0] ? "The studio has no such page.\n"
                              : "This build has no page, which needs Node; run 'make'.\n");
    }
    return respond(socket, 200, file);
}

static int stay_quiet(const struct mg_connection *socket, const char *message) {
    (void)socket, (void)message;
    return 1;
}

static bool start(wt_listener *listener, uint16_t port) {
    char place[32];
    snprintf(place, sizeof place, "127.0.0.1:%u", (unsigned)port);
    // clang-format off
    const char *options[] = {
        "listening_ports", place,
        "num_threads", THREADS,
        "tcp_nodelay", "1",
        "websocket_timeout_ms", "500", // How soon a reader notices that its tab was dropped.
        "enable_directory_listing", "no",
        "cgi_pattern", "",
        "ssi_pattern", "",
        "access_control_allow_origin", "",
        NULL};
    // clang-format on
    struct mg_callbacks callbacks = {.begin_request = answer_request, .log_message = stay_quiet};
    listener->context = mg_start(&callbacks, listener, options);
    struct mg_server_port bound = {0};
    if (!listener->context || mg_get_server_ports(listener->context, 1, &bound) != 1) {
        return false;
    }
    listener->port = bound.port;
    char path[WT_TOKEN_LENGTH + 16];
    snprintf(path, sizeof path, "/%s/socket", listener->gate.token);
    mg_set_websocket_handler(listener->context, path, NULL, wt_connection_begin,
                             wt_connection_receive, wt_connection_end, listener->tabs);
    snprintf(listener->address, sizeof listener->address, "http://127.0.0.1:%d/%s/", bound.port,
             listener->gate.token);
    return true;
}

wits_status wt_listener_open(wt_tabs *tabs, uint16_t port, wits_log log, wt_listener **listener) {
    wt_listener *made = *listener = calloc(1, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    made->tabs = tabs;
    made->has_library =
        mg_check_feature(MG_FEATURES_WEBSOCKET) && mg_init_library(MG_FEATURES_WEBSOCKET);
    if (!made->has_library) {
        wt_report_file(log, WITS_ERROR, NULL, "no-websockets",
                       "civetweb could not start, or was built without WebSockets");
    } else if (!wt_gate_make(&made->gate)) {
        wt_report_file(log, WITS_ERROR, NULL, "no-randomness",
                       "the system gave no random numbers, so the studio cannot make its token");
    } else if (!start(made, port)) {
        wt_report_file(log, WITS_ERROR, NULL, "port-taken",
                       "cannot listen on port %u; choose another, or 0 for any that is free",
                       (unsigned)port);
    } else {
        return WITS_OK;
    }
    wt_listener_close(made);
    *listener = NULL;
    return WITS_ERROR_FILE;
}

WT_THREAD_MAIN(stop_serving, context) {
    mg_stop(context);
    return 0;
}

// Civetweb looks at its order to stop only every two seconds, or when a visitor comes.
static void stop_promptly(const wt_listener *listener) {
    wt_thread stopper;
    if (!WT_THREAD_START(&stopper, stop_serving, listener->context)) {
        mg_stop(listener->context);
        return;
    }
    char error[64];
    for (struct mg_connection *visit;
         (visit = mg_connect_client("127.0.0.1", listener->port, 0, error, sizeof error));) {
        mg_close_connection(visit);
        wt_system_sleep(0.005);
    }
    WT_THREAD_JOIN(stopper);
}

void wt_listener_close(wt_listener *listener) {
    if (listener) {
        wt_tabs_shut(listener->tabs);
        if (listener->context) {
            stop_promptly(listener);
        }
        if (listener->has_library) {
            mg_exit_library();
        }
        free(listener);
    }
}

const char *wt_listener_address(const wt_listener *listener) {
    return listener->address;
}
