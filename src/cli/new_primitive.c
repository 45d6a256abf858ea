#include "cli/new_primitive.h"

#include "base/diagnostic.h"
#include "cli/output.h"
#include "scaffold/primitive.h"
#include "toolkit/json.h"
#include "toolkit/new_file.h"

// Ends `text` at `separator`, and returns what came after it; or NULL.
static char *cut_at(char *text, char separator) {
    char *found = text ? strchr(text, separator) : NULL;
    if (found) {
        *found++ = '\0';
    }
    return found;
}

// NAME[:TYPE][=DEFAULT][ DESCRIPTION]
static wt_new_parameter read_parameter(char *text) {
    wt_new_parameter parameter = {.name = text, .description = cut_at(text, ' ')};
    parameter.fallback = cut_at(text, '=');
    parameter.type = cut_at(text, ':');
    return parameter;
}

static void read_parts(const wt_cli *cli, wt_region *region, wt_new_primitive *primitive) {
    const wt_option_value *given = &cli->options[WT_NEW_PARAMETER];
    wt_new_parameter *parameters = WT_NEW(region, wt_new_parameter, WT_MOST_REPEATS);
    for (uint32_t i = 0; parameters && i < given->count; i++) {
        parameters[primitive->parameter_count++] =
            read_parameter(wt_region_string(region, given->texts[i]));
    }
    given = &cli->options[WT_NEW_STATE];
    wt_new_field *fields = WT_NEW(region, wt_new_field, WT_MOST_REPEATS);
    for (uint32_t i = 0; fields && i < given->count; i++) {
        char *text = wt_region_string(region, given->texts[i]);
        fields[primitive->field_count++] = (wt_new_field){text, cut_at(text, ':')};
    }
    primitive->parameters = parameters;
    primitive->fields = fields;
}

static wits_status deliver(const wt_cli *cli, const wt_new_primitive *primitive, wt_buffer *code) {
    char storage[2][256];
    wt_buffer file = wt_buffer_in(storage[0], sizeof storage[0]);
    wt_buffer function = wt_buffer_in(storage[1], sizeof storage[1]);
    wt_primitive_file_name(primitive, &file);
    wt_primitive_function_name(primitive, &function);
    const char *output = cli->options[WT_NEW_OUTPUT].text;
    const char *path = output ? output : wt_buffer_text(&file);
    bool is_printed = strcmp(path, "-") == 0;
    wits_status status =
        is_printed ? WITS_OK : wt_write_fresh_file(path, code->bytes, code->size, cli->log);
    if (status != WITS_OK) {
        return status;
    }
    if (cli->json) {
        return wt_json_print(json_pack("{so ss so}", "file", wt_json_text(is_printed ? NULL : path),
                                       "function", wt_buffer_text(&function), "code",
                                       wt_json_text(wt_buffer_text(code))));
    }
    if (is_printed) {
        fputs(wt_buffer_text(code), stdout);
    } else {
        wt_cli_print("Wrote %s\n", path);
        printf("\nNext, fill in its callbacks, and declare and call this where the game defines "
               "its vocabulary:\n  wits_status %s(wits_vocabulary *vocabulary);\n",
               wt_buffer_text(&function));
    }
    return WITS_OK;
}

wt_exit wt_cli_new_primitive(wt_cli *cli, bool is_action, const char *name) {
    wt_region region = wt_region_make(&cli->runtime->allocator);
    wt_buffer text = wt_buffer_make(region.allocator);
    wt_new_primitive primitive = {.is_action = is_action,
                                  .name = name,
                                  .description = cli->options[WT_NEW_DESCRIPTION].text,
                                  .type = cli->options[WT_NEW_TYPE].text};
    read_parts(cli, &region, &primitive);
    wt_exit result = WT_EXIT_OK;
    if (!region.failed && !wt_primitive_check(&primitive, &text)) {
        result = wt_cli_misuse(cli->command, "%s", wt_buffer_text(&text));
    } else if (region.failed) {
        result = wt_cli_exit(cli, WITS_ERROR_MEMORY);
    } else {
        wt_primitive_write(&primitive, &text);
        result =
            wt_cli_exit(cli, text.failed ? WITS_ERROR_MEMORY : deliver(cli, &primitive, &text));
    }
    wt_buffer_free(&text);
    wt_region_free(&region);
    return result;
}
