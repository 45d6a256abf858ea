#include "cli/relays.h"

#include <wits/edit.h>

#include "base/diagnostic.h"
#include "toolkit/new_file.h"

static wits_status replace(const wt_cli *cli, const char *path, const wt_buffer *text) {
    wits_status status = wt_replace_file(path, text->bytes, text->size, cli->log);
    if (status == WITS_OK) {
        wt_report_file(cli->log, WITS_NOTE, path, "relays-inserted",
                       "the missing relays have been inserted");
    }
    return status;
}

static wits_status mend(const wt_cli *cli, const char *path, const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    wt_buffer text = wt_buffer_make(&cli->runtime->allocator);
    wits_status status = wits_brain_print(brain, "with-relays", wt_buffer_sink(&text));
    if (status != WITS_OK) {
        status = WITS_ERROR_MEMORY;
    } else if (text.size > wits_brain_file_offset(brain, 0, graph->files[0].length)) {
        status = replace(cli, path, &text);
    }
    wt_buffer_free(&text);
    return status;
}

wits_status wt_cli_insert_relays(const wt_cli *cli, const char *path) {
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.log = wt_silent_log();
    wits_brain *brain = NULL;
    wits_status status = wits_brain_load(cli->runtime, &def, &brain);
    bool is_network = status == WITS_OK && strcmp(wits_brain_graph(brain)->engine, "rules") == 0;
    status = is_network ? mend(cli, path, brain) : status == WITS_ERROR_MEMORY ? status : WITS_OK;
    wits_brain_release(brain);
    return status;
}
