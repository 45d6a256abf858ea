// system.h for Linux, macOS and the BSDs.
#include "cli/system.h"

#include <stdlib.h>
#include <unistd.h>

bool wt_system_is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}
