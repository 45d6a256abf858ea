// A plan's parts, their fields, and what may go where.
#include "agent/engine.h"
#include "engines/posh/edit/plans.h"
#include "engines/posh/posh.h"

#define NOWHERE ((wits_span){0, 0})

static wt_item *add(wt_document *document, const wt_item *parent, posh_part part, const char *name,
                    wits_span span, const void *subject) {
    wt_item *item = wt_add_item(document, parent, &wt_posh_language.kinds[part], name, name, span);
    item->subject = subject;
    return item;
}

static const char *tidy(wt_document *document, wits_span span) {
    wt_buffer text = wt_buffer_make(document->region.allocator);
    wt_posh_tidy(&text, &document->source, span);
    return wt_keep_buffer(document, &text);
}

static void show_span(wt_document *document, wt_item *item, const char *field, wits_span span) {
    wt_show_field(document, item, field, tidy(document, span), span);
}

static void show_time(wt_document *document, wt_item *item, const char *field, wits_span span) {
    const wt_sexpr *unit =
        wt_span_is_empty(span) ? NULL : wt_posh_token_at(document, span.begin)->first;
    show_span(document, item, field, unit ? unit->next->span : NOWHERE);
    show_span(document, item, "unit", unit ? unit->span : NOWHERE);
}

static void show_comment(wt_document *document, wt_item *item) {
    const wt_sexpr *last = wt_posh_last_of(wt_posh_token_at(document, item->part.span.begin));
    if (last->kind != POSH_STRING) {
        wt_show_field(document, item, "comment", "", NOWHERE);
        return;
    }
    wt_reporter silent = {.source = &document->source};
    char *text = WT_NEW(&document->region, char, last->span.end - last->span.begin);
    bool is_unescaped = text && !posh_is_classic(document) &&
                        wt_posh_unescape(&silent, last->span, text) != WITS_NONE;
    wits_span inner = {last->span.begin + 1, last->span.end - 1};
    wt_show_field(document, item, "comment", is_unescaped ? text : wt_text_at(document, inner),
                  last->span);
}

static void add_args(wt_document *document, const wt_item *parent, posh_part part,
                     const posh_arg *args, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const posh_arg *arg = &args[i];
        const wt_sexpr *first = wt_posh_token_at(document, arg->span.begin);
        const char *name = arg->name ? arg->name : wt_format(document, "$%u", (unsigned)i);
        wt_item *item = add(document, parent, part, name, arg->span, arg);
        item->part.label = tidy(document, arg->span);
        item->part.is_removable = true;
        show_span(document, item, "name", arg->name ? first->span : NOWHERE);
        show_span(document, item, "value", arg->name ? first->next->next->span : first->span);
    }
}

static wt_item *add_call(wt_document *document, const wt_item *parent, posh_part part,
                         const posh_call *call, wits_span span, bool by_tokens) {
    wt_buffer name = wt_buffer_make(document->region.allocator);
    wt_buffer label = wt_buffer_make(document->region.allocator);
    wt_posh_name_call(&document->source, call, span, by_tokens, &name, &label);
    wt_item *item = add(document, parent, part, wt_keep_buffer(document, &name), span, call);
    item->part.label = wt_keep_buffer(document, &label);
    wt_show_field(document, item, "name", call->name, call->name_span);
    wits_span args = call->arg_count ? (wits_span){call->args[0].span.begin,
                                                   call->args[call->arg_count - 1].span.end}
                                     : NOWHERE;
    show_span(document, item, "arguments", args);
    bool is_classic = posh_is_classic(document);
    item->part.into = wt_words(document, is_classic ? "" : "argument");
    item->part.instead = wt_words(document, part != POSH_PART_ACTION ? item->part.kind
                                            : is_classic             ? "action competence pattern"
                                                         : "action competence pattern adopt");
    add_args(document, item, POSH_PART_ARGUMENT, call->args, call->arg_count);
    return item;
}

static wt_item *add_test(wt_document *document, const wt_item *parent, posh_part part,
                         const posh_test *test) {
    wt_item *item = add_call(document, parent, part, &test->call, test->span, true);
    const wt_sexpr *comparison = wt_span_is_empty(test->operand_span)
                                     ? NULL
                                     : wt_posh_token_at(document, test->operand_span.begin)->next;
    wits_span span = comparison ? comparison->span : NOWHERE;
    item->subject = test;
    show_span(document, item, "value", test->operand_span);
    wt_show_field(document, item, "operator",
                  wt_posh_is(document, comparison, "=") ? "==" : wt_text_at(document, span), span);
    item->part.beside = item->part.instead;
    item->part.is_movable = item->part.is_removable = true;
    return item;
}

static void add_rule(wt_document *document, const wt_item *parent, const posh_rule *rule) {
    bool is_drive = posh_part_of(parent->kind) == POSH_PART_ROOT;
    wt_item *item = add(document, parent, is_drive ? POSH_PART_DRIVE : POSH_PART_STEP, rule->name,
                        rule->span, rule);
    wt_show_field(document, item, "name", rule->name, rule->name_span);
    show_span(document, item, "trigger", wt_posh_tests_span(&rule->trigger));
    show_span(document, item, "action", rule->call.span);
    if (is_drive) {
        const wt_sexpr *group = wt_posh_token_at(document, rule->span.begin)->parent;
        show_time(document, item, "frequency", rule->limit_span);
        wt_show_flag(document, item, "parallel", group->first->kind == POSH_NAME);
    } else {
        show_span(document, item, "retries", rule->limit_span);
    }
    show_comment(document, item);
    item->part.into = wt_words(document, "test");
    item->part.beside = wt_words(document, item->part.kind);
    item->part.is_movable = item->part.is_removable = true;
    for (uint32_t i = 0; i < rule->trigger.count; i++) {
        add_test(document, item, POSH_PART_TEST, &rule->trigger.tests[i]);
    }
    add_call(document, item, POSH_PART_ACTION, &rule->call, rule->call.span, false);
}

static const char *kinds_within(const wt_document *document, posh_part part) {
    bool is_classic = posh_is_classic(document);
    switch (part) {
    case POSH_PART_PLAN:
        return is_classic ? "competence pattern" : "competence pattern adopt";
    case POSH_PART_ROOT:
        return is_classic ? "drive goal" : "drive goal parameter";
    case POSH_PART_COMPETENCE:
        return is_classic ? "step goal" : "step parameter";
    case POSH_PART_PATTERN:
        return is_classic ? "action test" : "action parameter";
    default:
        return "goal parameter";
    }
}

static void add_items(wt_document *document, const wt_item *parent, const posh_element *element) {
    for (uint32_t i = 0; i < element->item_count; i++) {
        const posh_test *written = &element->items[i];
        wt_item *item =
            written->call.kind == POSH_SENSE
                ? add_test(document, parent, POSH_PART_TEST, written)
                : add_call(document, parent, POSH_PART_ACTION, &written->call, written->span, true);
        if (element->kind == POSH_PATTERN) {
            item->part.beside =
                wt_words(document, posh_is_classic(document) ? "action test" : "action");
            item->part.is_movable = item->part.is_removable = true;
        }
    }
}

static wt_item *add_element(wt_document *document, const wt_item *plan,
                            const posh_element *element) {
    posh_part part = element->kind == POSH_ROOT         ? POSH_PART_ROOT
                     : element->kind == POSH_COMPETENCE ? POSH_PART_COMPETENCE
                     : element->kind == POSH_PATTERN    ? POSH_PART_PATTERN
                                                        : POSH_PART_ADOPT;
    wt_item *item = add(document, plan, part, element->name, element->span, element);
    wt_show_field(document, item, "name", element->name, element->name_span);
    show_time(document, item, "timeout", element->timeout_span);
    show_comment(document, item);
    item->part.into = wt_words(document, kinds_within(document, part));
    item->part.beside = plan->part.into;
    item->part.is_movable = item->part.is_removable = part != POSH_PART_ROOT;
    if (part != POSH_PART_ROOT) {
        wt_add_to_palette(document, item->part.kind, "action", element->name, item);
    }
    add_args(document, item, POSH_PART_PARAMETER, element->parameters, element->parameter_count);
    for (uint32_t i = 0; i < element->goal.count; i++) {
        add_test(document, item, POSH_PART_GOAL, &element->goal.tests[i]);
    }
    for (uint32_t i = 0; i < element->rule_count; i++) {
        add_rule(document, item, &element->rules[i]);
    }
    add_items(document, item, element);
    return item;
}

const posh_call *wt_posh_call_of(const wt_item *item) {
    posh_part part = posh_part_of(item->kind);
    if (part == POSH_PART_TEST || part == POSH_PART_GOAL) {
        return &((const posh_test *)item->subject)->call;
    }
    return part == POSH_PART_ACTION ? item->subject : NULL;
}

static void add_plan(wt_document *document, const posh_text *text) {
    const posh_plan *plan = &text->plan;
    uint32_t *indexes = WT_NEW(&document->region, uint32_t, plan->element_count + 1);
    wt_item *top = add(document, NULL, POSH_PART_PLAN, "(plan)", text->brackets->first->span, NULL);
    top->is_bare = true;
    top->part.label = wt_path_name(document->source.path);
    top->part.into = wt_words(document, kinds_within(document, POSH_PART_PLAN));
    if (!plan->rootless) {
        add_element(document, top, &plan->root);
    }
    for (uint32_t i = 0; indexes && i < plan->element_count; i++) {
        indexes[i] = add_element(document, top, &plan->elements[i])->index;
    }
    for (uint32_t i = 0; indexes && !document->region.failed && i < document->items.count; i++) {
        wt_item *item = document->items.items[i];
        const posh_call *call = wt_posh_call_of(item);
        if (call && call->element) {
            item->part.definition = indexes[call->element - plan->elements];
        }
    }
    wt_add_to_palette(document, "action", "action", "DoNothing", NULL);
    wt_add_to_palette(document, "sense", "test", "Succeed", NULL);
    wt_add_to_palette(document, "sense", "test", "Fail", NULL);
}

static posh_dialect choose_dialect(wt_document *document) {
    wt_loader loader = {.def = document->def,
                        .reporter = {.source = &document->source},
                        .region = &document->region,
                        .scratch = wt_region_make(document->region.allocator)};
    posh_dialect dialect = wt_posh_choose_dialect(&loader);
    document->region.failed |= wt_loader_exhausted(&loader);
    wt_region_free(&loader.scratch);
    return dialect;
}

void wt_posh_outline(wt_document *document) {
    wt_region *region = &document->region;
    posh_dialect dialect = choose_dialect(document);
    wt_sexpr_syntax syntax = wt_posh_syntax(dialect == POSH_CLASSIC);
    posh_text *text = WT_NEW(region, posh_text, 1);
    document->dialect = wt_posh_engine.dialects[dialect];
    document->variant = dialect == POSH_CLASSIC ? POSH_VARIANT_CLASSIC : POSH_VARIANT_YAPOSH;
    document->tree = text;
    if (!text) {
        return;
    }
    wt_posh_parse(&text->plan, dialect, &document->reporter, region, region);
    if (document->reporter.errors || region->failed) {
        return;
    }
    wt_posh_connect(&text->plan, &document->reporter, region);
    text->brackets = wt_sexpr_read(&document->reporter, &syntax, region);
    if (text->brackets) {
        wt_posh_list_tokens(text, region);
    }
    if (text->brackets && !region->failed) {
        wt_posh_find_prose(document);
        add_plan(document, text);
    }
}
