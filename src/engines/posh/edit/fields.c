// Setting the fields of a plan's parts.
#include "engines/posh/edit/plans.h"

static wits_span span_of(const wt_step *step, const char *field) {
    return wt_find_field(step->item, field)->span;
}

static const char *quoted(wt_document *document, const char *text) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    if (posh_is_classic(document)) {
        wt_buffer_printf(&out, "\"%s\"", text);
    } else {
        wt_write_quoted(wt_buffer_sink(&out), text, strlen(text));
    }
    return wt_keep_buffer(document, &out);
}

// What is no value as it stands is taken for text.
static const char *literal(wt_step *step, bool may_be_variable) {
    static const char *const words[] = {"true", "false", "nil", NULL};
    wt_document *document = step->document;
    int kind = wt_posh_kind_of_token(document, step->value);
    bool is_word =
        kind == POSH_NAME && (posh_is_classic(document) || wt_is_among(words, step->value));
    if (is_word || kind == POSH_INTEGER || kind == POSH_FLOAT || kind == POSH_STRING ||
        kind == POSH_SYMBOL || (kind == POSH_VARIABLE && may_be_variable)) {
        return step->value;
    }
    if (posh_is_classic(document) || kind == POSH_VARIABLE) {
        wt_refuse(step, "bad-value", "%s",
                  kind == POSH_VARIABLE ? "only an argument can be a variable"
                                        : "a value in classic POSH is a number or one word");
    }
    return step->expected = quoted(document, step->value);
}

static void check_name(wt_step *step, const char *name, int kind) {
    if (wt_posh_kind_of_token(step->document, name) != kind) {
        wt_refuse(step, "bad-name",
                  "'%.80s' is no name: one starts with a letter, and holds only a to z, digits, "
                  "'_' and '-'",
                  step->value);
    }
}

// Replaces, removes or inserts an optional token. `slot` is what stands at its place, or NULL.
static void set_optional(wt_step *step, wits_span old, uint32_t after, const wt_sexpr *slot,
                         const char *text) {
    if (!step->value[0]) {
        wt_remove(step, old);
    } else if (!wt_span_is_empty(old)) {
        wt_replace(step, old, text);
    } else if (slot && wt_posh_is(step->document, slot, "nil")) {
        wt_splice(step, slot->span, text);
    } else {
        wt_insert(step, after, wt_format(step->document, " %s", text));
    }
}

static void set_time(wt_step *step, wits_span old, uint32_t after, const wt_sexpr *slot) {
    bool is_unit = wt_is_setting(step, "unit");
    if (is_unit && (wt_span_is_empty(old) || !step->value[0])) {
        wt_refuse(step, "bad-value", "a unit goes with a number; set or clear that");
    } else if (step->value[0] && !wt_span_is_empty(old)) {
        wt_splice(step, span_of(step, step->field->name), step->value);
    } else {
        set_optional(step, old, after, slot,
                     wt_format(step->document, "(seconds %s)", step->value));
    }
}

static void set_comment(wt_step *step) {
    wt_document *document = step->document;
    const wt_sexpr *last = wt_posh_last_of(wt_posh_token_at(document, step->item->part.span.begin));
    if (posh_is_classic(document) && strchr(step->value, '"')) {
        wt_refuse(step, "bad-value", "a string in classic POSH cannot hold '\"'");
    }
    set_optional(step, span_of(step, "comment"), last->span.end, NULL,
                 quoted(document, step->value));
}

static void set_element(wt_step *step) {
    wt_document *document = step->document;
    const posh_element *element = step->item->subject;
    if (!wt_is_setting(step, "name")) {
        set_time(step, element->timeout_span, element->name_span.end,
                 wt_posh_token_at(document, element->name_span.begin)->next);
        return;
    }
    wt_splice(step, element->name_span, step->value);
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *call = document->items.items[i];
        if (call->part.definition == step->item->index) {
            wt_splice(step, wt_posh_call_of(call)->name_span, step->value);
        }
    }
}

static void set_trigger(wt_step *step, const posh_condition *trigger) {
    if (!step->value[0]) {
        wt_remove(step, trigger->span);
    } else if (trigger->count) {
        wt_replace(step, wt_posh_tests_span(trigger), step->value);
    } else {
        wt_posh_write_condition(step, step->item, step->value);
    }
}

static void set_rule(wt_step *step) {
    wt_document *document = step->document;
    const posh_rule *rule = step->item->subject;
    const wt_sexpr *slot = wt_posh_after_call(document, &rule->call);
    const wt_sexpr *group = wt_posh_token_at(document, rule->span.begin)->parent;
    step->reshapes = wt_is_setting(step, "trigger") || wt_is_setting(step, "action");
    if (wt_is_setting(step, "name")) {
        wt_splice(step, rule->name_span, step->value);
    } else if (wt_is_setting(step, "trigger")) {
        set_trigger(step, &rule->trigger);
    } else if (wt_is_setting(step, "action")) {
        wt_replace(step, rule->call.span, step->value);
    } else if (wt_is_setting(step, "retries")) {
        set_optional(step, rule->limit_span, rule->call.span.end, slot, step->value);
    } else if (!wt_is_setting(step, "parallel")) {
        set_time(step, rule->limit_span, rule->call.span.end, slot);
    } else if (step->value[0]) {
        wt_insert(step, group->span.begin + 1, "parallel ");
    } else {
        wt_remove(step, group->first->span);
    }
}

static void set_comparison(wt_step *step, const posh_test *test) {
    wits_span comparison = span_of(step, "operator");
    wits_span operand = test->operand_span;
    if (!wt_is_setting(step, "operator")) {
        // An operator cannot stand without a value.
        operand.end = step->value[0] ? operand.end : WT_MAX(operand.end, comparison.end);
        set_optional(step, operand, test->call.span.end, NULL,
                     step->value[0] ? literal(step, false) : "");
    } else if (wt_span_is_empty(operand)) {
        wt_refuse(step, "bad-value", "an operator needs a value to compare with; set that too");
    } else {
        set_optional(step, comparison, operand.end, NULL, step->value);
    }
}

static void set_call(wt_step *step, const posh_call *call) {
    step->reshapes = wt_is_setting(step, "arguments");
    if (wt_is_setting(step, "name")) {
        wt_splice(step, call->name_span, step->value);
    } else if (wt_posh_bracket_first(step, step->item)) {
        return;
    } else if (!wt_is_setting(step, "arguments")) {
        set_comparison(step, step->item->subject);
    } else if (!call->arg_count) {
        wt_insert(step, call->span.end, wt_format(step->document, "(%s)", step->value));
    } else if (step->value[0]) {
        wt_replace(step, span_of(step, "arguments"), step->value);
    } else {
        wt_replace(step, (wits_span){call->name_span.end, call->span.end}, "");
    }
}

// Its uses within its element, and the arguments that name it in calls of that.
static void rename_uses(wt_step *step, const char *old, const char *name) {
    const wt_item *element = step->item->parent;
    for (uint32_t i = 0; i < step->document->items.count; i++) {
        const wt_item *item = step->document->items.items[i];
        if (posh_part_of(item->kind) != POSH_PART_ARGUMENT) {
            continue;
        }
        const posh_arg *arg = item->subject;
        if (arg->from && strcmp(arg->from, old) == 0 && wt_item_is_within(item, element)) {
            wt_splice(step, wt_find_field(item, "value")->span, name);
        }
        if (arg->name && strcmp(arg->name, old) == 0 &&
            item->parent->part.definition == element->index) {
            wt_splice(step, wt_find_field(item, "name")->span, name);
        }
    }
}

static void set_arg(wt_step *step, bool is_parameter) {
    wt_document *document = step->document;
    const posh_arg *arg = step->item->subject;
    wits_span value = span_of(step, "value");
    if (wt_is_setting(step, "value")) {
        wt_splice(step, value, literal(step, !is_parameter));
        return;
    }
    if (!step->value[0]) {
        wt_replace(step, (wits_span){arg->span.begin, value.begin}, "");
        return;
    }
    const char *name = wt_format(document, "$%s", step->value + (step->value[0] == '$'));
    check_name(step, name, POSH_VARIABLE);
    step->expected = name;
    if (arg->name) {
        wt_splice(step, span_of(step, "name"), name);
    } else {
        wt_insert(step, value.begin, wt_format(document, "%s=", name));
    }
    if (is_parameter && arg->name) {
        rename_uses(step, arg->name, name);
    }
}

void wt_posh_set(wt_step *step) {
    posh_part part = posh_part_of(step->kind);
    const posh_call *call = wt_posh_call_of(step->item);
    if (part == POSH_PART_ARGUMENT || part == POSH_PART_PARAMETER) {
        set_arg(step, part == POSH_PART_PARAMETER);
        return;
    }
    if (wt_is_setting(step, "name")) {
        check_name(step, step->value, POSH_NAME);
    }
    if (wt_is_setting(step, "comment")) {
        set_comment(step);
    } else if (call) {
        set_call(step, call);
    } else if (part == POSH_PART_DRIVE || part == POSH_PART_STEP) {
        set_rule(step);
    } else {
        set_element(step);
    }
}
