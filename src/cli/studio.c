// wits studio: serves the page for watching, debugging and editing.
#include "cli/commands.h"
#include "cli/output.h"
#include "server/serving.h"

enum {
    PORT
};

static const wt_option options[] = {
    [PORT] = {"--port", WT_OPTION_WHOLE, "N", "listen on this port; by default, any that is free",
              0, 65535},
};

static wits_status announce(const wt_cli *cli, const char *address) {
    wits_status status = WITS_OK;
    if (cli->json) {
        status = wt_json_print(json_pack("{ss}", "address", address));
    } else {
        printf("The studio is at %s\nOpen that in a browser. Ctrl+C stops it.\n", address);
    }
    // Nobody could use a studio whose address is lost.
    return fflush(stdout) == 0 && !ferror(stdout) ? status : WITS_ERROR_FILE;
}

static wt_exit serve(wt_cli *cli) {
    wt_serving serving;
    wits_status status = wt_serving_open(&serving, cli->operand_count ? cli->operands[0] : ".",
                                         (uint16_t)cli->options[PORT].number, cli->log);
    status = status == WITS_OK ? announce(cli, wt_listener_address(serving.listener)) : status;
    if (status == WITS_OK) {
        wt_serving_run(&serving);
    }
    wt_serving_close(&serving);
    return wt_cli_exit(cli, status);
}

const wt_command wt_studio_command = {
    .name = "studio",
    .summary = "watch matches and debug brains in a browser",
    .usage = "[DIR]",
    .description = "Serves the studio for the brains, maps and replays in DIR, or in this folder, "
                   "and prints its address. Only this machine can reach it, and it touches nothing "
                   "outside DIR. Given a replay or a trace instead, it opens that in its folder.",
    .examples = "wits studio\n"
                "wits studio mybot --port 8080\n"
                "wits studio game.replay",
    .options = options,
    .option_count = WT_COUNT(options),
    .most_operands = 1,
    .run = serve,
};
