#include "cli/places.h"

#include "base/diagnostic.h"
#include "toolkit/system.h"

static bool is_folder(const wt_cli *cli, const char *option, const char *path) {
    bool found = wt_system_path_kind(path) == WT_PATH_FOLDER;
    if (!found) {
        wt_report_file(cli->log, WITS_ERROR, path, "folder-not-found",
                       "%s needs a folder, and there is none here", option);
    }
    return found;
}

wt_exit wt_cli_read_places(const wt_cli *cli, uint32_t source_path, uint32_t root,
                           wt_places *places) {
    *places = (wt_places){cli->options[source_path].texts, cli->options[root].texts};
    for (const char *const *text = places->roots; *text; text++) {
        const char *equals = strchr(*text, '=');
        if (!equals || equals == *text || !equals[1] || **text == '$') {
            return wt_cli_misuse(cli->command,
                                 "--root takes a name and a folder, as in jasonJar=DIR, not '%s'",
                                 *text);
        }
        if (!is_folder(cli, "--root", equals + 1)) {
            return WT_EXIT_INPUT;
        }
    }
    for (const char *const *folder = places->source_paths; *folder; folder++) {
        if (!is_folder(cli, "--source-path", *folder)) {
            return WT_EXIT_INPUT;
        }
    }
    return WT_EXIT_OK;
}
