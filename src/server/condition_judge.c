// Tells whether a condition holds at a recorded moment.
#include "base/loose_names.h"
#include "base/text.h"
#include "server/condition.h"
#include "server/moments.h"

bool wt_is_same_name(const char *name, const char *other) {
    return wt_same_word(name + (name[0] == '$'), other + (other[0] == '$'));
}

static bool is_text(wits_value value) {
    return value.kind == WITS_STRING || value.kind == WITS_ATOM;
}

static bool is_called(wits_value term, wits_value name) {
    wits_value own = wits_value_name(term);
    return is_text(own) && wt_is_same_name(own.as.text, name.as.text);
}

static wt_order order_of(wits_value left, wits_value right) {
    // An entity is shown by its number, so that is how people write it.
    left = left.kind == WITS_ENTITY ? wits_number((double)left.as.entity) : left;
    right = right.kind == WITS_ENTITY ? wits_number((double)right.as.entity) : right;
    if (left.kind == WITS_NUMBER && right.kind == WITS_NUMBER) {
        return left.as.number < right.as.number    ? WT_ORDER_LESS
               : left.as.number > right.as.number  ? WT_ORDER_MORE
               : left.as.number == right.as.number ? WT_ORDER_SAME
                                                   : WT_ORDER_OTHER;
    }
    bool same = is_text(left) && is_text(right)
                    ? wt_text_is_any_case(left.as.text, left.length, right.as.text)
                    : wits_value_equal(left, right);
    return same ? WT_ORDER_SAME : WT_ORDER_OTHER;
}

// Nil for a name that this agent does not have.
static wits_value value_of(const wt_condition *operand, const wt_moment *moment) {
    if (operand->kind == WT_CONDITION_VALUE) {
        return operand->value;
    }
    for (uint32_t i = 0; i < moment->state.count; i++) {
        const wt_thought *part = &moment->state.items[i];
        bool is_named = part->detail == WITS_STATE_SENSE || part->detail == WITS_STATE_VARIABLE;
        if (is_named && is_called(part->value, operand->value)) {
            return wits_value_at(part->value, 0);
        }
    }
    const char *name = operand->value.as.text;
    // A recording that lacks the senses still has what the brain last asked.
    for (uint32_t i = moment->history.count; i > 0; i--) {
        const wt_thought *event = &moment->history.items[i - 1];
        wt_sensing sensing = wt_sensing_of(event);
        if (is_text(sensing.name) && wt_is_same_name(sensing.name.as.text, name) &&
            wits_value_count(sensing.arguments) == 0) {
            return sensing.answer;
        }
    }
    double seconds = (double)moment->turn_time / (double)WITS_SECONDS(1);
    return wt_is_same_name(name, "agent")  ? wits_string(moment->agent->name)
           : wt_is_same_name(name, "time") ? wits_number(seconds)
           : wt_is_same_name(name, "step") ? wits_number(moment->turn_step)
                                           : wits_nil();
}

static bool matches(const wt_condition *pattern, wits_value value) {
    if (pattern->kind != WT_CONDITION_FACT) {
        return pattern->kind == WT_CONDITION_ANY ||
               (order_of(value, pattern->parts->value) & pattern->orders);
    }
    if (!is_called(value, pattern->value)) {
        return false;
    }
    uint32_t count = 0;
    for (const wt_condition *part = pattern->parts; part; part = part->next) {
        if (!matches(part, wits_value_at(value, count++))) {
            return false;
        }
    }
    return count == wits_value_count(value);
}

static bool is_among(const wt_condition *pattern, wt_thoughts facts) {
    for (uint32_t i = 0; i < facts.count; i++) {
        if (matches(pattern, facts.items[i].value)) {
            return true;
        }
    }
    return false;
}

static bool is_true(wits_value value) {
    return value.kind == WITS_BOOLEAN  ? value.as.boolean
           : value.kind == WITS_NUMBER ? value.as.number != 0
           : is_text(value)            ? value.length > 0
                                       : value.kind != WITS_NIL;
}

// Whether any of the parts comes out as `wanted`.
static bool any_is(bool wanted, const wt_condition *part, const wt_moment *moment) {
    while (part && wt_condition_holds(part, moment) != wanted) {
        part = part->next;
    }
    return part != NULL;
}

bool wt_condition_holds(const wt_condition *condition, const wt_moment *moment) {
    const wt_condition *parts = condition->parts;
    switch (condition->kind) {
    case WT_CONDITION_OR:
        return any_is(true, parts, moment);
    case WT_CONDITION_AND:
        return !any_is(false, parts, moment);
    case WT_CONDITION_NOT:
        return !wt_condition_holds(parts, moment);
    case WT_CONDITION_COMPARE:
        return order_of(value_of(parts, moment), value_of(parts->next, moment)) & condition->orders;
    case WT_CONDITION_FACT:
        return is_among(condition, moment->facts) || is_among(condition, moment->shared);
    default:
        return is_true(value_of(condition, moment));
    }
}
