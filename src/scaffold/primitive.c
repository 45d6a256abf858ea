// A user's free text goes into the code only as string literals, and names only once checked.
#include <math.h>

#include "base/number.h"
#include "scaffold/primitive_types.h"

static const struct {
    const char *constant;
    const char *variable; // The C type of an argument, and what follows `call->args[N]` to read it.
    const char *member;
    const char *answer;
} value_types[] = {
    [WITS_TYPE_ANY] = {"ANY", "wits_value ", "", "wits_nil()"},
    [WITS_TYPE_BOOLEAN] = {"BOOLEAN", "bool ", ".as.boolean", "wits_boolean(false)"},
    [WITS_TYPE_NUMBER] = {"NUMBER", "double ", ".as.number", "wits_number(0)"},
    [WITS_TYPE_TEXT] = {"TEXT", "const char *", ".as.text", "wits_string(\"\")"},
    [WITS_TYPE_ENTITY] = {"ENTITY", "uint64_t ", ".as.entity", "wits_entity(0)"},
};

static const struct {
    const char *constant;
    const char *member;
} field_types[] = {
    [WITS_FIELD_BOOL] = {"BOOL", "bool"},       [WITS_FIELD_INT32] = {"INT32", "int32_t"},
    [WITS_FIELD_INT64] = {"INT64", "int64_t"},  [WITS_FIELD_FLOAT] = {"FLOAT", "float"},
    [WITS_FIELD_DOUBLE] = {"DOUBLE", "double"}, [WITS_FIELD_ENTITY] = {"ENTITY", "uint64_t"},
};

void wt_primitive_file_name(const wt_new_primitive *primitive, wt_buffer *name) {
    wt_add_c_name(name, primitive->name);
    wt_buffer_add_string(name, primitive->is_action ? "_action.c" : "_sense.c");
}

void wt_primitive_function_name(const wt_new_primitive *primitive, wt_buffer *name) {
    wt_buffer_add_string(name, "define_");
    wt_add_c_name(name, primitive->name);
    wt_buffer_add_string(name, primitive->is_action ? "_action" : "_sense");
}

// Two question marks could start a trigraph.
static void add_literal(wt_buffer *code, const char *text) {
    wt_buffer_add_string(code, "\"");
    for (const char *at = text ? text : ""; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte > '~') {
            wt_buffer_printf(code, "\\%03o", byte);
        } else {
            bool is_special =
                byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?');
            wt_buffer_printf(code, "%s%c", is_special ? "\\" : "", byte);
        }
    }
    wt_buffer_add_string(code, "\"");
}

static void add_variable(wt_buffer *code, const char *name) {
    size_t begin = code->size;
    wt_add_c_name(code, name);
    if (!code->failed && wt_is_reserved_in_c(wt_buffer_text(code) + begin)) {
        wt_buffer_add_string(code, "_given");
    }
}

static wits_type type_of(const wt_new_parameter *parameter) {
    wits_type type = WITS_TYPE_TEXT;
    if (!wt_has_choices(parameter)) {
        wt_read_value_type(parameter->type, &type);
    }
    return type;
}

static void add_state(const wt_new_primitive *action, wt_buffer *code) {
    wt_buffer_add_string(code,
                         "// Each agent has its own, for as long as the action runs. It travels "
                         "in snapshots.\ntypedef struct action_state {\n");
    for (uint32_t i = 0; i < action->field_count; i++) {
        wits_field_type type = WITS_FIELD_BOOL;
        uint32_t length = 0;
        wt_read_field_type(action->fields[i].type, &type, &length);
        wt_buffer_printf(code, "    %s ", field_types[type].member);
        add_variable(code, action->fields[i].name);
        if (length) {
            wt_buffer_printf(code, "[%u]", (unsigned)length);
        }
        wt_buffer_add_string(code, ";\n");
    }
    wt_buffer_add_string(code, "} action_state;\n\n");
}

// The casts to void keep the compiler quiet until the body is written.
static void add_arguments(const wt_new_primitive *primitive, wt_buffer *code) {
    for (uint32_t i = 0; i < primitive->parameter_count; i++) {
        const wt_new_parameter *parameter = &primitive->parameters[i];
        bool has_choices = wt_has_choices(parameter);
        wits_type type = type_of(parameter);
        wt_buffer_printf(code, "    %s", has_choices ? "int " : value_types[type].variable);
        add_variable(code, parameter->name);
        wt_buffer_printf(code, " = call->args[%u]%s;", (unsigned)i,
                         has_choices ? ".choice" : value_types[type].member);
        if (has_choices) {
            wt_buffer_printf(code, " // Counted from 0 in %s.", parameter->type);
        }
        wt_buffer_add_string(code, "\n");
    }
    for (uint32_t i = 0; i < primitive->parameter_count; i++) {
        wt_buffer_add_string(code, "    (void)");
        add_variable(code, primitive->parameters[i].name);
        wt_buffer_add_string(code, ";\n");
    }
    if (!primitive->parameter_count && !primitive->field_count) {
        wt_buffer_add_string(code, "    (void)call;\n");
    }
}

static void add_sense_callback(const wt_new_primitive *sense, wits_type type, wt_buffer *code) {
    wt_buffer_add_string(code, "// `call->user` is the agent's own pointer. A sense changes "
                               "nothing.\nstatic wits_value query(const wits_call *call) {\n");
    add_arguments(sense, code);
    wt_buffer_printf(code, "    return %s;\n}\n\n", value_types[type].answer);
}

static void add_action_callbacks(const wt_new_primitive *action, wt_buffer *code) {
    const char *state = action->field_count ? "    action_state *state = call->state;\n"
                                              "    (void)state;\n"
                                            : NULL;
    wt_buffer_printf(
        code,
        "// It comes before the first run.%s\n"
        "static void start(const wits_call *call) {\n%s}\n\n"
        "// `call->user` is the agent's own pointer. Give WITS_RUNNING to be run again in "
        "the next tick, and\n// in the end WITS_FINISHED, WITS_FAILED or, if this run "
        "takes the tick, WITS_RUNNING_ONCE.\n"
        "static wits_result run(const wits_call *call) {\n%s",
        state ? " The state is all zeros." : "", state ? state : "    (void)call;\n",
        state ? state : "");
    add_arguments(action, code);
    wt_buffer_add_string(code,
                         "    return WITS_RUNNING_ONCE;\n}\n\n"
                         "// It comes exactly once after each start, whatever the reason.\n"
                         "static void stop(const wits_call *call, wits_stop_reason reason) {\n"
                         "    (void)call;\n    (void)reason;\n}\n\n");
}

static void add_fallback(const wt_new_parameter *parameter, wt_buffer *code) {
    const char *text = parameter->fallback;
    wits_type type = type_of(parameter);
    double number = 0;
    char digits[WT_NUMBER_TEXT];
    bool is_number =
        wt_parse_number(text, strlen(text), &number) == strlen(text) && isfinite(number);
    wt_buffer_add_string(code, ",\n         .optional = true,\n         .fallback = ");
    if (type != WITS_TYPE_TEXT && is_number) {
        wt_format_number(number, digits);
        bool is_long_integer = !strpbrk(digits, ".e") && strlen(digits) > 9;
        wt_buffer_printf(code, "wits_number(%s%s)", digits, is_long_integer ? ".0" : "");
    } else if (type != WITS_TYPE_TEXT &&
               (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)) {
        wt_buffer_printf(code, "wits_boolean(%s)", text);
    } else if (type != WITS_TYPE_TEXT && strcmp(text, "nil") == 0) {
        wt_buffer_add_string(code, "wits_nil()");
    } else {
        wt_buffer_add_string(code, wt_has_choices(parameter) ? "wits_atom(" : "wits_string(");
        add_literal(code, text);
        wt_buffer_add_string(code, ")");
    }
}

static void add_parameter(const wt_new_parameter *parameter, wt_buffer *code) {
    wt_buffer_printf(code, "        {.name = \"%s\",\n         .description = ", parameter->name);
    add_literal(code, parameter->description);
    wt_buffer_printf(code, ",\n         .type = WITS_TYPE_%s",
                     value_types[type_of(parameter)].constant);
    if (wt_has_choices(parameter)) {
        wt_buffer_add_string(code, ",\n         .choices = (const char *const[]){\"");
        for (const char *at = parameter->type; *at; at++) {
            wt_buffer_add(code, *at == '|' ? "\", \"" : at, *at == '|' ? 4 : 1);
        }
        wt_buffer_add_string(code, "\", NULL}");
    }
    if (wt_is_given(parameter->fallback)) {
        add_fallback(parameter, code);
    }
    wt_buffer_add_string(code, "},\n");
}

static void add_tables(const wt_new_primitive *primitive, wt_buffer *code) {
    for (uint32_t i = 0; i < primitive->parameter_count; i++) {
        wt_buffer_add_string(code, i ? "" : "    const wits_parameter parameters[] = {\n");
        add_parameter(&primitive->parameters[i], code);
        wt_buffer_add_string(code, i + 1 < primitive->parameter_count ? "" : "    };\n");
    }
    for (uint32_t i = 0; i < primitive->field_count; i++) {
        wits_field_type type = WITS_FIELD_BOOL;
        uint32_t length = 0;
        wt_read_field_type(primitive->fields[i].type, &type, &length);
        wt_buffer_add_string(code, i ? "" : "    const wits_field fields[] = {\n");
        wt_buffer_add_string(code, "        WITS_FIELD(action_state, ");
        add_variable(code, primitive->fields[i].name);
        wt_buffer_printf(code, ", WITS_FIELD_%s),\n%s", field_types[type].constant,
                         i + 1 < primitive->field_count ? "" : "    };\n");
    }
}

static void add_signature(const wt_new_primitive *primitive, const char *end, wt_buffer *code) {
    wt_buffer_add_string(code, "wits_status ");
    wt_primitive_function_name(primitive, code);
    wt_buffer_printf(code, "(wits_vocabulary *vocabulary)%s", end);
}

static void add_registration(const wt_new_primitive *primitive, wits_type type, wt_buffer *code) {
    const char *kind = primitive->is_action ? "action" : "sense";
    add_signature(primitive, " {\n", code);
    add_tables(primitive, code);
    wt_buffer_printf(code,
                     "    wits_%s_def def = wits_%s_defaults();\n    def.name = \"%s\";\n"
                     "    def.description = ",
                     kind, kind, primitive->name);
    add_literal(code, primitive->description);
    if (primitive->is_action) {
        wt_buffer_add_string(
            code, ";\n    def.start = start;\n    def.run = run;\n    def.stop = stop;\n");
    } else {
        wt_buffer_printf(code, ";\n    def.query = query;\n    def.type = WITS_TYPE_%s;\n",
                         value_types[type].constant);
    }
    if (primitive->parameter_count) {
        wt_buffer_add_string(code, "    def.parameters = parameters;\n    def.parameter_count = "
                                   "sizeof parameters / sizeof *parameters;\n");
    }
    if (primitive->field_count) {
        wt_buffer_add_string(code, "    def.fields = fields;\n"
                                   "    def.field_count = sizeof fields / sizeof *fields;\n");
    }
    wt_buffer_printf(code, "    return wits_define_%s(vocabulary, &def);\n}\n", kind);
}

void wt_primitive_write(const wt_new_primitive *primitive, wt_buffer *code) {
    wits_type type = WITS_TYPE_ANY;
    wt_read_value_type(primitive->type, &type);
    wt_buffer_printf(code,
                     "// The %s `%s`.\n#include <wits/wits.h>\n\n"
                     "// Call this once, before any brain is loaded.\n",
                     primitive->is_action ? "action" : "sense", primitive->name);
    add_signature(primitive, ";\n\n", code);
    if (primitive->field_count) {
        add_state(primitive, code);
    }
    if (primitive->is_action) {
        add_action_callbacks(primitive, code);
    } else {
        add_sense_callback(primitive, type, code);
    }
    add_registration(primitive, type, code);
}
