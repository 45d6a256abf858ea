// Adding, moving and deleting the parts of a plan. The grammar has no empty lists, so a new element
// starts with DoNothing, and the last thing in one cannot be taken out.
#include "engines/posh/edit/plans.h"

static posh_part part_of(const wt_item *item) {
    return posh_part_of(item->kind);
}

static bool is_element(posh_part part) {
    return part >= POSH_PART_ROOT && part <= POSH_PART_ADOPT;
}

static bool is_rule(posh_part part) {
    return part == POSH_PART_DRIVE || part == POSH_PART_STEP;
}

// The condition that tests of this part would be in under `owner`; NULL in a pattern.
static const posh_condition *condition_of(const wt_item *owner, posh_part part) {
    if (part == POSH_PART_GOAL) {
        return &((const posh_element *)owner->subject)->goal;
    }
    return part == POSH_PART_TEST && is_rule(part_of(owner))
               ? &((const posh_rule *)owner->subject)->trigger
               : NULL;
}

static const wt_sexpr *group_of(const wt_document *document, const wt_item *rule) {
    return wt_posh_token_at(document, rule->part.span.begin)->parent;
}

static bool is_alone_in(const wt_sexpr *group) {
    return group->count == 1U + (group->first->kind == POSH_NAME);
}

// The item that something new goes beside, or the anchor itself if that has no such list yet.
static const wt_item *neighbour_of(const wt_step *step) {
    const wt_item *last = step->anchor;
    for (uint32_t i = 0; step->place == WT_INTO && i < step->document->items.count; i++) {
        const wt_item *item = step->document->items.items[i];
        if (item->parent == step->anchor &&
            (item->kind == step->kind || wt_is_among(item->part.beside, step->kind->name))) {
            last = item;
        }
    }
    return last;
}

// Whether a rule goes into its neighbour's group, and needs none of its own.
static bool joins_group(const wt_step *step, const wt_item *neighbour) {
    return step->place != WT_INTO && group_of(step->document, neighbour)->count > 1;
}

void wt_posh_write_condition(wt_step *step, const wt_item *owner, const char *tests) {
    wt_document *document = step->document;
    bool is_trigger = is_rule(part_of(owner));
    const posh_condition *old = condition_of(owner, is_trigger ? POSH_PART_TEST : POSH_PART_GOAL);
    const char *text = wt_format(document, "(%s (%s))", is_trigger ? "trigger" : "goal", tests);
    const wt_sexpr *form = wt_posh_token_at(document, owner->part.span.begin);
    const wt_sexpr *name = is_trigger ? form->first : form->first->next;
    const wt_sexpr *before = name;
    while (!is_trigger && !wt_posh_is(document, before->next->first, "drives") &&
           !wt_posh_is(document, before->next->first, "elements")) {
        before = before->next;
    }
    // In a competence, a nil just after the name stands for its time-out.
    const wt_sexpr *slot = is_trigger ? name->next : before;
    bool is_timeout = part_of(owner) == POSH_PART_COMPETENCE && slot == name->next;
    if (!wt_span_is_empty(old->span)) {
        wt_replace(step, old->span, text);
    } else if (wt_posh_is(document, slot, "nil") && slot != name && !is_timeout) {
        wt_splice(step, slot->span, text);
    } else {
        wt_put_beside(step, before->next->span, false, WT_CLOSE, text);
    }
}

// Puts `text` at the step's place. A rule comes with its group, unless it joins one.
static void put(wt_step *step, const char *text) {
    const wt_item *neighbour = neighbour_of(step);
    posh_part part = posh_part_of(step->kind);
    bool after = step->place != WT_BEFORE;
    if (step->place == WT_INTO && neighbour == step->anchor) {
        wt_posh_write_condition(step, step->anchor, text);
    } else if (step->place == WT_INSTEAD) {
        wt_replace(step, neighbour->part.span, text);
    } else if (is_rule(part) && !joins_group(step, neighbour)) {
        wt_put_beside(step, group_of(step->document, neighbour)->span, after, WT_CLOSE, text);
    } else {
        wt_put_beside(step, neighbour->part.span, after,
                      is_element(part) ? WT_LIKE_NEIGHBOUR : WT_CLOSE, text);
    }
}

static const char *new_element(wt_step *step, const char *name) {
    wt_document *document = step->document;
    const char *in = wt_indent_unit(document);
    switch (posh_part_of(step->kind)) {
    case POSH_PART_COMPETENCE:
        return wt_format(document, "(C %s\n%s(elements\n%s%s((rest DoNothing))\n%s)\n)", name, in,
                         in, in, in);
    case POSH_PART_PATTERN:
        return wt_format(document, "(AP %s (DoNothing))", name);
    default:
        return wt_format(document, "(AD %s ((goal ((Succeed))) (DoNothing)))", name);
    }
}

// It goes after the other elements, or above the root. In place of a call, it is also called.
static void add_element(wt_step *step) {
    const posh_plan *plan = &((const posh_text *)step->document->tree)->plan;
    const char *name = wt_fresh_name(step->document, step->kind->name);
    const char *text = new_element(step, name);
    step->focus = name;
    if (step->place == WT_BEFORE || step->place == WT_AFTER) {
        put(step, text);
        return;
    }
    uint32_t count = plan->element_count;
    wt_put_beside(step, count ? plan->elements[count - 1].span : plan->root.span, count > 0,
                  WT_LIKE_NEIGHBOUR, text);
    if (step->place == WT_INSTEAD) {
        wt_replace(step, step->anchor->part.span, name);
    }
}

bool wt_posh_bracket_first(wt_step *step, const wt_item *item) {
    wits_span span = item->part.span;
    if (part_of(item) == POSH_PART_ACTION || step->document->source.text[span.begin] == '(') {
        return false;
    }
    wt_insert(step, span.begin, "(");
    wt_insert(step, span.end, ")");
    return step->again = true;
}

static void add_arg(wt_step *step) {
    wt_document *document = step->document;
    const wt_item *last = neighbour_of(step);
    bool is_first = last == step->anchor;
    const posh_call *call = wt_posh_call_of(step->anchor);
    bool is_named = !call || (!is_first && ((const posh_arg *)last->subject)->name);
    const char *text =
        wt_format(document, WT_FOCUS "%s%s", is_named ? wt_fresh_name(document, "$variable") : "",
                  is_named ? "=0" : "0");
    if (!is_first) {
        wt_insert(step, last->part.span.end, wt_format(document, ", %s", text));
    } else if (!call) {
        wt_insert(step, ((const posh_element *)step->anchor->subject)->name_span.end,
                  wt_format(document, " vars(%s)", text));
    } else if (!wt_posh_bracket_first(step, step->anchor)) {
        wt_insert(step, call->span.end, wt_format(document, "(%s)", text));
    }
}

void wt_posh_add(wt_step *step) {
    posh_part part = posh_part_of(step->kind);
    if (is_element(part)) {
        add_element(step);
    } else if (is_rule(part)) {
        bool is_bare = joins_group(step, neighbour_of(step));
        put(step, wt_format(step->document, "%s" WT_FOCUS "(%s DoNothing)%s", is_bare ? "" : "(",
                            wt_fresh_name(step->document, step->kind->name), is_bare ? "" : ")"));
    } else if (part == POSH_PART_ARGUMENT || part == POSH_PART_PARAMETER) {
        add_arg(step);
    } else {
        put(step, part == POSH_PART_ACTION ? WT_FOCUS "DoNothing" : WT_FOCUS "(Succeed)");
    }
}

// Whether its element could not do without it.
static bool is_last(const wt_item *item) {
    posh_part part = part_of(item);
    posh_part above = part_of(item->parent);
    const posh_element *element = item->parent->subject;
    if (is_rule(part)) {
        return element->rule_count == 1;
    }
    if (above == POSH_PART_ADOPT && part == POSH_PART_GOAL) {
        return element->goal.count == 1;
    }
    return above == POSH_PART_PATTERN && part != POSH_PART_PARAMETER && element->item_count == 1;
}

static void refuse_last(wt_step *step) {
    const wt_item *owner = step->item->parent;
    wt_refuse(step, "last-part",
              "'%s' needs at least one %s; add another first, or change this one",
              owner->part.label, step->item->part.kind);
}

// What goes when an item does: the brackets that held only it go too.
static wits_span span_with_holder(const wt_document *document, const wt_item *item) {
    if (is_rule(part_of(item))) {
        const wt_sexpr *group = group_of(document, item);
        return is_alone_in(group) ? group->span : item->part.span;
    }
    const posh_condition *condition = condition_of(item->parent, part_of(item));
    return condition && condition->count == 1 ? condition->span : item->part.span;
}

static const char *lift_rule(wt_step *step, const wt_item *neighbour) {
    wt_document *document = step->document;
    wits_span span = span_with_holder(document, step->item);
    bool has_group = span.begin != step->item->part.span.begin;
    const char *text = wt_unindented(document, span);
    if (has_group && joins_group(step, neighbour)) {
        const wt_sexpr *first = group_of(document, step->item)->first;
        uint32_t begin = first->kind == POSH_NAME ? first->span.end : span.begin + 1;
        text = wt_unindented(document, (wits_span){wt_skip_ahead(document, begin), span.end - 1});
    }
    bool needs_group = !has_group && !joins_group(step, neighbour);
    return wt_lift(step, span, needs_group ? wt_format(document, "(%s)", text) : text);
}

void wt_posh_move(wt_step *step) {
    wt_document *document = step->document;
    const wt_item *item = step->item;
    const wt_item *neighbour = neighbour_of(step);
    if (neighbour == item) {
        return;
    }
    if (is_last(item) && wt_holder(step) != item->parent) {
        refuse_last(step);
    } else if (is_rule(part_of(item))) {
        put(step, lift_rule(step, neighbour));
    } else if (is_element(part_of(item))) {
        put(step, wt_lift(step, item->part.span, wt_unindented(document, item->part.span)));
    } else {
        // Written on one line, it fits into any list.
        wt_remove(step, span_with_holder(document, item));
        bool is_action = part_of(item) == POSH_PART_ACTION;
        put(step, wt_format(document, WT_FOCUS "%s%s%s", is_action ? "" : "(", item->part.label,
                            is_action ? "" : ")"));
    }
}

static void remove_arg(wt_step *step) {
    const wt_sexpr *first = wt_posh_token_at(step->document, step->item->part.span.begin);
    const wt_sexpr *list = first->parent;
    wits_span span = step->item->part.span;
    const wt_sexpr *before = NULL;
    const wt_sexpr *after = list->first;
    for (; after && after->span.begin < span.end; after = after->next) {
        before = after->span.end <= span.begin ? after : before;
    }
    if (after) {
        span.end = after->next->span.begin;
    } else if (before) {
        span.begin = before->span.begin;
    } else if (part_of(step->item) == POSH_PART_PARAMETER) {
        const posh_element *element = step->item->parent->subject;
        span = (wits_span){element->name_span.end, list->span.end};
    } else {
        span = (wits_span){wt_posh_call_of(step->item->parent)->name_span.end, list->span.end};
    }
    wt_replace(step, span, "");
}

// One call a step, as each may leave the next the last of its element.
static bool remove_one_call(wt_step *step) {
    wt_document *document = step->document;
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *call = document->items.items[i];
        if (call->part.definition == step->item->index && !wt_item_is_within(call, step->item)) {
            const wt_item *caller = is_rule(part_of(call->parent)) ? call->parent : call;
            if (!caller->part.is_removable || is_last(caller)) {
                wt_replace(step, call->part.span, "DoNothing");
            } else {
                wt_remove(step, span_with_holder(document, caller));
            }
            return step->again = true;
        }
    }
    return false;
}

void wt_posh_remove(wt_step *step) {
    posh_part part = part_of(step->item);
    if (part == POSH_PART_ARGUMENT || part == POSH_PART_PARAMETER) {
        remove_arg(step);
    } else if (is_element(part) && remove_one_call(step)) {
        return;
    } else if (is_last(step->item)) {
        refuse_last(step);
    } else {
        wt_remove(step, span_with_holder(step->document, step->item));
    }
}
