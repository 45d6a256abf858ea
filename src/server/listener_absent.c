// listener.h for a build without civetweb.
#include "base/diagnostic.h"
#include "server/listener.h"

wits_status wt_listener_open(wt_tabs *tabs, uint16_t port, wits_log log, wt_listener **listener) {
    (void)tabs, (void)port;
    *listener = NULL;
    wt_report_file(log, WITS_ERROR, NULL, "no-server",
                   "this build has no web server, which needs civetweb (on Debian, "
                   "libcivetweb-dev); 'make' installs it and builds again");
    return WITS_ERROR_NOT_FOUND;
}

void wt_listener_close(wt_listener *listener) {
    (void)listener;
}

const char *wt_listener_address(const wt_listener *listener) {
    (void)listener;
    return "";
}
