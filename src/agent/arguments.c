// Checks arguments against the parameters that a host declared.
#include "agent/vocabulary.h"

static bool is_text(wits_value value) {
    return value.kind == WITS_STRING || value.kind == WITS_ATOM;
}

static bool bind_choice(const char *const *choices, wits_value *value) {
    size_t start = wt_last_dotted_part(value->as.text, value->length);
    for (uint16_t i = 0; choices[i] && i < UINT16_MAX; i++) {
        if (wt_text_is_any_case(value->as.text + start, value->length - start, choices[i]) ||
            wt_text_is_any_case(value->as.text, value->length, choices[i])) {
            *value = wits_atom(choices[i]);
            value->choice = i;
            return true;
        }
    }
    return false;
}

bool wt_bind_argument(const wits_parameter *parameter, wits_value *value) {
    if (value->kind == WITS_NIL && parameter->optional && parameter->fallback.kind == WITS_NIL) {
        return true;
    }
    if (parameter->choices) {
        return is_text(*value) && bind_choice(parameter->choices, value);
    }
    switch (parameter->type) {
    case WITS_TYPE_BOOLEAN:
        return value->kind == WITS_BOOLEAN;
    case WITS_TYPE_NUMBER:
        return value->kind == WITS_NUMBER;
    case WITS_TYPE_TEXT:
        return is_text(*value);
    case WITS_TYPE_ENTITY:
        return value->kind == WITS_ENTITY;
    default:
        return value->kind != WITS_INVALID;
    }
}

static void explain_choices(wt_buffer *out, const char *const *choices, wits_value value) {
    size_t start = is_text(value) ? wt_last_dotted_part(value.as.text, value.length) : 0;
    wt_speller speller = is_text(value)
                             ? wt_speller_make(value.as.text + start, value.length - start)
                             : wt_speller_make("", 0);
    for (size_t i = 0; choices[i]; i++) {
        wt_speller_offer(&speller, choices[i]);
    }
    wt_buffer_add_string(out, wt_speller_hint(&speller));
    for (size_t i = 0; !speller.best && choices[i]; i++) {
        wt_buffer_printf(out, "%s%s", i == 0 ? "; it is one of " : ", ", choices[i]);
    }
}

void wt_explain_argument(wt_buffer *out, const wits_word *word, const wits_parameter *parameter,
                         wits_value value) {
    static const char *const wanted[] = {"a value", "true or false", "a number", "text",
                                         "an entity"};
    wt_buffer_printf(out, "'%s' of %s cannot be ", parameter->name, word->name);
    wits_value_print(value, wt_buffer_sink(out));
    if (parameter->choices) {
        explain_choices(out, parameter->choices, value);
    } else if ((size_t)parameter->type < WT_COUNT(wanted)) {
        wt_buffer_printf(out, "; it must be %s", wanted[parameter->type]);
    }
}

uint32_t wt_bind_arguments(const wits_word *word, wits_value *args, uint32_t count) {
    if (count > WITS_MAX_ARGS || (count > word->parameter_count && !word->variadic)) {
        return WITS_NONE;
    }
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        const wits_parameter *parameter = &word->parameters[i];
        if (i < count ? !wt_bind_argument(parameter, &args[i]) : !parameter->optional) {
            return WITS_NONE;
        }
        if (i >= count) {
            args[i] = parameter->fallback;
        }
    }
    return WT_MAX(count, word->parameter_count);
}
