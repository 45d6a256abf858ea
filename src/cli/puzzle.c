// wits puzzle: writes a built-in PDDL domain, or a problem for it.
#include "cli/commands.h"
#include "cli/pddl_files.h"
#include "puzzles/puzzles.h"
#include "toolkit/json.h"

enum {
    DOMAIN_TEXT,
    SIZE,
    ITEMS,
    SEED,
    LEVEL
};

enum {
    USUAL_SIZE = 6
};

static const wt_option options[] = {
    [DOMAIN_TEXT] = {"--domain", WT_OPTION_FLAG, NULL, "print the domain, not a problem", 0, 0},
    [SIZE] = {"--size", WT_OPTION_WHOLE, "N", "how many blocks, or areas; by default 6", 1,
              WT_LARGEST_PUZZLE},
    [ITEMS] = {"--items", WT_OPTION_WHOLE, "N",
               "how many weapons, medikits and covers; by default three to an area", 3, 10000},
    [SEED] = {"--seed", WT_OPTION_SEED, "N", "which random problem; by default 1", 0, 0},
    [LEVEL] = {"--level", WT_OPTION_WHOLE, "N", "which level of the file; by default the first", 1,
               1e9},
};

// Reports an option or a file that this puzzle has no use for.
static wt_exit check_usage(const wt_cli *cli, const char *kind) {
    bool sokoban = strcmp(kind, "sokoban") == 0;
    bool problem = !cli->options[DOMAIN_TEXT].given;
    const bool suits[] = {[DOMAIN_TEXT] = true,
                          [SIZE] = problem && !sokoban,
                          [ITEMS] = problem && strcmp(kind, "shooter") == 0,
                          [SEED] = problem && !sokoban,
                          [LEVEL] = problem && sokoban};
    for (size_t i = 0; i < WT_COUNT(options); i++) {
        if (cli->options[i].given && !suits[i]) {
            return wt_cli_misuse(cli->command, "%s does not go with %s", options[i].name,
                                 problem ? kind : "--domain");
        }
    }
    if (cli->operand_count > 1 && !suits[LEVEL]) {
        return wt_cli_misuse(cli->command, "only a sokoban problem is read from a file");
    }
    return WT_EXIT_OK;
}

static wits_status write_puzzle(const wt_cli *cli, const char *kind, wt_buffer *out) {
    uint64_t seed = cli->options[SEED].given ? cli->options[SEED].seed : 1;
    uint32_t size = (uint32_t)wt_cli_number(cli, SIZE, USUAL_SIZE);
    if (cli->options[DOMAIN_TEXT].given) {
        wt_buffer_add_string(out, wt_builtin_domain(kind));
    } else if (strcmp(kind, "blocks") == 0) {
        wt_write_blocks_problem(out, size, seed);
    } else if (strcmp(kind, "shooter") == 0) {
        wt_write_shooter_problem(out, size, (uint32_t)wt_cli_number(cli, ITEMS, size * 3), seed);
    } else {
        return wt_read_sokoban_level(cli->runtime, cli->operand_count > 1 ? cli->operands[1] : NULL,
                                     (uint32_t)wt_cli_number(cli, LEVEL, 1), out);
    }
    return out->failed ? WITS_ERROR_MEMORY : WITS_OK;
}

static wt_exit puzzle(wt_cli *cli) {
    static const char *const kinds[] = {"blocks", "sokoban", "shooter", NULL};
    const char *kind = cli->operands[0];
    if (wt_cli_choose(cli, "puzzle", kind, kinds) < 0) {
        return WT_EXIT_USAGE;
    }
    wt_exit result = check_usage(cli, kind);
    if (result != WT_EXIT_OK) {
        return result;
    }
    wt_buffer text = wt_buffer_make(&cli->runtime->allocator);
    wits_status status = write_puzzle(cli, kind, &text);
    if (status == WITS_OK && cli->json) {
        status = wt_json_print(json_pack("{so}", "pddl", wt_json_text(wt_buffer_text(&text))));
    } else if (status == WITS_OK) {
        fputs(wt_buffer_text(&text), stdout);
    }
    wt_buffer_free(&text);
    return wt_cli_exit(cli, status);
}

const wt_command wt_puzzle_command = {
    .name = "puzzle",
    .summary = "write a PDDL problem for a built-in domain",
    .usage = "blocks | shooter | sokoban [LEVELS]",
    .description = "Prints a random problem for blocks or shooter, or turns a Sokoban level into "
                   "one. LEVELS is a text file in the usual notation; without it there are three "
                   "built-in levels. 'wits plan' and 'wits validate' take these three names as "
                   "their DOMAIN.",
    .examples = "wits puzzle blocks --size 8 > towers.pddl && wits plan blocks towers.pddl\n"
                "wits puzzle shooter --size 10 --items 50 --seed 7\n"
                "wits puzzle sokoban levels.txt --level 12\n"
                "wits puzzle sokoban --domain > domain.pddl",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = 2,
    .run = puzzle,
};
