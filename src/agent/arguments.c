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
    wt_speller_offer_all(&speller, choices);
    wt_buffer_add_string(out, wt_speller_hint(&speller));
    for (size_t i = 0; !speller.best && choices[i]; i++) {
        wt_buffer_printf(out, "%s%s", i == 0 ? "; it is one of " : ", ", choices[i]);
    }
}

const char *wt_explain_argument(wt_misfit *room, const wits_word *word, uint32_t index,
                                wits_value value) {
    static const char *const wanted[] = {"a value", "true or false", "a number", "text",
                                         "an entity"};
    const wits_parameter *parameter = &word->parameters[index];
    wt_buffer out = wt_buffer_in(room->text, sizeof room->text);
    wt_buffer_printf(&out, "'%s' of %s cannot be ", parameter->name, word->name);
    wits_value_print(value, wt_buffer_sink(&out));
    if (parameter->choices) {
        explain_choices(&out, parameter->choices, value);
    } else if ((size_t)parameter->type < WT_COUNT(wanted)) {
        wt_buffer_printf(&out, "; it must be %s", wanted[parameter->type]);
    }
    return wt_buffer_text(&out);
}

void wt_bind_constant(wt_reporter *reporter, wits_span span, const wits_word *word, uint32_t index,
                      wits_value *value) {
    if (index < word->parameter_count && !wt_bind_argument(&word->parameters[index], value)) {
        wt_misfit room;
        wt_error(reporter, span, "bad-argument", "%s",
                 wt_explain_argument(&room, word, index, *value));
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

wt_arity_range wt_arity_range_of(const wits_word *word) {
    uint32_t least = word->parameter_count;
    while (least > 0 && word->parameters[least - 1].optional) {
        least--;
    }
    return (wt_arity_range){least, word->variadic ? WITS_MAX_ARGS : word->parameter_count};
}

const char *wt_broken_limit(wt_misfit *room, wt_arity_range range, uint32_t count) {
    if (count >= range.least && count <= range.most) {
        return NULL;
    }
    bool is_short = count < range.least;
    uint32_t limit = is_short ? range.least : range.most;
    wt_buffer out = wt_buffer_in(room->text, sizeof room->text);
    wt_buffer_printf(&out, "%s%u argument%s",
                     range.least == range.most ? ""
                     : is_short                ? "at least "
                                               : "at most ",
                     (unsigned)limit, limit == 1 ? "" : "s");
    return wt_buffer_text(&out);
}

const char *wt_explain_arguments(wt_misfit *room, const wits_word *word, const wits_value *args,
                                 uint32_t count) {
    for (uint32_t i = 0; i < WT_MIN(count, word->parameter_count); i++) {
        wits_value value = args[i];
        if (!wt_bind_argument(&word->parameters[i], &value)) {
            return wt_explain_argument(room, word, i, value);
        }
    }
    wt_misfit limit;
    wt_buffer out = wt_buffer_in(room->text, sizeof room->text);
    wt_buffer_printf(&out, "%s takes %s, not %u", word->name,
                     wt_broken_limit(&limit, wt_arity_range_of(word), count), (unsigned)count);
    return wt_buffer_text(&out);
}
