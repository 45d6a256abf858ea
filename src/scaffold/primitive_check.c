// Finds what would keep a new primitive from compiling, or from being registered.
#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "scaffold/primitive_types.h"

enum {
    LONGEST_NAME = 60,
    LONGEST_TEXT = 2000,
    LONGEST_ARRAY = 1024,
    MOST_FIELDS = 64
};

bool wt_read_value_type(const char *text, wits_type *type) {
    for (*type = WITS_TYPE_ENTITY; wt_is_given(text) && *type > WITS_TYPE_ANY; (*type)--) {
        if (strcmp(text, wits_type_text(*type)) == 0) {
            return true;
        }
    }
    *type = WITS_TYPE_ANY;
    return !wt_is_given(text) || strcmp(text, "any") == 0;
}

bool wt_read_field_type(const char *text, wits_field_type *type, uint32_t *length) {
    static const char *const names[] = {"bool", "int32", "int64", "float", "double", "entity"};
    size_t name_length = text ? strcspn(text, "[") : 0;
    int64_t count = 0;
    if (text && text[name_length]) {
        const char *digits = text + name_length + 1;
        size_t digit_count = strcspn(digits, "]");
        if (strcmp(digits + digit_count, "]") != 0 ||
            !wt_parse_integer(digits, digit_count, &count) || count < 1 || count > LONGEST_ARRAY) {
            return false;
        }
    }
    *length = (uint32_t)count;
    for (*type = WITS_FIELD_BOOL; text && *type <= WITS_FIELD_ENTITY; (*type)++) {
        if (wt_text_is(text, name_length, names[*type])) {
            return true;
        }
    }
    return false;
}

void wt_add_c_name(wt_buffer *out, const char *name) {
    for (const char *at = name; *at; at++) {
        bool starts_word = at > name && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a' && at[-1] <= 'z';
        wt_buffer_printf(out, "%s%c", starts_word ? "_" : "",
                         *at == '-' || *at == '.' ? '_' : wt_lower(*at));
    }
}

bool wt_is_reserved_in_c(const char *name) {
    static const char *const words[] = {
        "alignas", "alignof", "asm",      "auto",     "bool",     "break",    "call",   "case",
        "char",    "const",   "continue", "default",  "do",       "double",   "else",   "enum",
        "extern",  "false",   "float",    "for",      "goto",     "if",       "inline", "int",
        "linux",   "long",    "nullptr",  "offsetof", "register", "restrict", "return", "short",
        "signed",  "sizeof",  "state",    "static",   "struct",   "switch",   "true",   "typedef",
        "typeof",  "union",   "unix",     "unsigned", "void",     "volatile", "while",  "constexpr",
    };
    size_t length = strlen(name);
    bool reserved =
        strncmp(name, "wits_", 5) == 0 || (length > 2 && strcmp(name + length - 2, "_t") == 0);
    for (size_t i = 0; i < WT_COUNT(words); i++) {
        reserved |= strcmp(name, words[i]) == 0;
    }
    return reserved;
}

static bool is_name(const char *text, size_t length) {
    bool fits = length > 0 && length <= LONGEST_NAME && wt_is_letter(text[0]);
    for (size_t i = 1; fits && i < length; i++) {
        fits = wt_is_letter(text[i]) || wt_is_digit(text[i]) || strchr("_-.", text[i]);
    }
    return fits;
}

static bool check_name(const char *name, const char *what, wt_buffer *why) {
    if (name && is_name(name, strlen(name))) {
        return true;
    }
    wt_buffer_printf(why,
                     "'%s' cannot be the name of %s; start with a letter, and go on with at most "
                     "%d letters, digits, '_', '-' or '.'",
                     name ? name : "", what, LONGEST_NAME - 1);
    return false;
}

static bool check_text(const char *text, const char *owner, wt_buffer *why) {
    if (text && strlen(text) > LONGEST_TEXT) {
        wt_buffer_printf(why, "a text of '%s' is longer than %d bytes", owner, LONGEST_TEXT);
        return false;
    }
    return true;
}

static bool check_distinct(const char *name, const char *earlier, wt_buffer *why) {
    char storage[2][2 * LONGEST_NAME + 1];
    wt_buffer a = wt_buffer_in(storage[0], sizeof storage[0]);
    wt_buffer b = wt_buffer_in(storage[1], sizeof storage[1]);
    wt_add_c_name(&a, name);
    wt_add_c_name(&b, earlier);
    if (strcmp(wt_buffer_text(&a), wt_buffer_text(&b)) == 0) {
        wt_buffer_printf(why, "'%s' is there twice; give each a name of its own", name);
        return false;
    }
    return true;
}

static bool check_choices(const wt_new_parameter *parameter, wt_buffer *why) {
    bool has_fallback = !wt_is_given(parameter->fallback);
    for (const char *choice = parameter->type;; choice++) {
        size_t length = strcspn(choice, "|");
        if (!is_name(choice, length)) {
            wt_buffer_printf(why, "the choices of '%s' must be names, as in WALK|RUN",
                             parameter->name);
            return false;
        }
        has_fallback = has_fallback || wt_text_is_any_case(choice, length, parameter->fallback);
        choice += length;
        if (!*choice) {
            break;
        }
    }
    if (!has_fallback) {
        wt_buffer_printf(why, "the default of '%s' must be one of %s", parameter->name,
                         parameter->type);
    }
    return has_fallback;
}

static bool suits(const char *fallback, wits_type type) {
    double number = 0;
    bool is_number = wt_parse_number(fallback, strlen(fallback), &number) == strlen(fallback) &&
                     isfinite(number);
    bool is_boolean = strcmp(fallback, "true") == 0 || strcmp(fallback, "false") == 0;
    return type == WITS_TYPE_NUMBER    ? is_number
           : type == WITS_TYPE_BOOLEAN ? is_boolean
           : type == WITS_TYPE_ENTITY  ? strcmp(fallback, "nil") == 0
                                       : true;
}

static bool check_parameter(const wt_new_parameter *parameter, wt_buffer *why) {
    wits_type type = WITS_TYPE_ANY;
    if (!check_name(parameter->name, "a parameter", why) ||
        !check_text(parameter->description, parameter->name, why) ||
        !check_text(parameter->fallback, parameter->name, why)) {
        return false;
    }
    if (wt_has_choices(parameter)) {
        return check_choices(parameter, why);
    }
    if (!wt_read_value_type(parameter->type, &type)) {
        wt_buffer_printf(why,
                         "the type of '%s' cannot be '%s'; it is any, boolean, number, text, "
                         "entity, or choices such as WALK|RUN",
                         parameter->name, parameter->type);
        return false;
    }
    if (wt_is_given(parameter->fallback) && !suits(parameter->fallback, type)) {
        wt_buffer_printf(why, "the default of '%s' must be %s, not '%s'", parameter->name,
                         type == WITS_TYPE_NUMBER    ? "a number"
                         : type == WITS_TYPE_BOOLEAN ? "true or false"
                                                     : "nil",
                         parameter->fallback);
        return false;
    }
    return true;
}

static bool check_field(const wt_new_field *field, wt_buffer *why) {
    wits_field_type type = WITS_FIELD_BOOL;
    uint32_t length = 0;
    if (!check_name(field->name, "a part of the state", why)) {
        return false;
    }
    if (!wt_read_field_type(field->type, &type, &length)) {
        wt_buffer_printf(why,
                         "the type of '%s' cannot be '%s'; it is bool, int32, int64, float, double "
                         "or entity, or an array of up to %d, such as int32[4]",
                         field->name, field->type ? field->type : "", LONGEST_ARRAY);
        return false;
    }
    return true;
}

static bool check_outline(const wt_new_primitive *primitive, wt_buffer *why) {
    wits_type type = WITS_TYPE_ANY;
    if (primitive->is_action && wt_is_given(primitive->type)) {
        wt_buffer_add_string(why, "an action gives no answer, so it has no type");
    } else if (!primitive->is_action && primitive->field_count) {
        wt_buffer_add_string(why, "only an action has state");
    } else if (primitive->parameter_count > WITS_MAX_ARGS || primitive->field_count > MOST_FIELDS) {
        wt_buffer_printf(why, "there can be at most %d parameters and %d parts of the state",
                         WITS_MAX_ARGS, MOST_FIELDS);
    } else if (!wt_read_value_type(primitive->type, &type)) {
        wt_buffer_printf(why, "a sense's type is any, boolean, number, text or entity, not '%s'",
                         primitive->type);
    } else {
        return check_name(primitive->name, primitive->is_action ? "an action" : "a sense", why) &&
               check_text(primitive->description, primitive->name, why);
    }
    return false;
}

bool wt_primitive_check(const wt_new_primitive *primitive, wt_buffer *why) {
    bool ok = check_outline(primitive, why);
    for (uint32_t i = 0; ok && i < primitive->parameter_count; i++) {
        ok = check_parameter(&primitive->parameters[i], why);
        for (uint32_t n = 0; ok && n < i; n++) {
            ok = check_distinct(primitive->parameters[i].name, primitive->parameters[n].name, why);
        }
    }
    for (uint32_t i = 0; ok && i < primitive->field_count; i++) {
        ok = check_field(&primitive->fields[i], why);
        for (uint32_t n = 0; ok && n < i; n++) {
            ok = check_distinct(primitive->fields[i].name, primitive->fields[n].name, why);
        }
    }
    return ok;
}
