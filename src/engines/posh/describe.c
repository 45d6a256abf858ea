// A plan as a graph. Its node ids are what traces, saves and reloading go by.
#include "base/hash.h"
#include "engines/posh/plan.h"

enum {
    LONGEST_TEXT = 1200
};

// As opposed to the '=' that names an argument.
static bool is_comparison(const char *text) {
    return text[0] == '=' && (text[1] == '=' || text[1 + strspn(text + 1, " \t\n")] == ')');
}

static bool needs_blank(char before, const char *after) {
    return !strchr("(,=", before) && (!strchr("(),=", after[0]) || is_comparison(after));
}

const char *wt_posh_tidy(wt_buffer *out, const wt_source *source, wits_span span) {
    bool quoted = false;
    bool after_blank = false;
    for (uint32_t at = span.begin; at < span.end; at++) {
        char c = source->text[at];
        if (!quoted && (c == ';' || c == '#')) {
            at += (uint32_t)strcspn(source->text + at, "\n") - 1;
        } else if (!quoted && wt_is_blank(c)) {
            after_blank = true;
        } else {
            if (after_blank && out->size &&
                needs_blank(out->bytes[out->size - 1], source->text + at)) {
                wt_buffer_add(out, " ", 1);
            }
            uint32_t length = quoted && c == '\\' && at + 1 < span.end ? 2 : 1;
            wt_buffer_add(out, source->text + at, length);
            at += length - 1;
            quoted ^= c == '"';
            after_blank = false;
        }
    }
    return wt_buffer_text(out);
}

// A test or an item has no name of its own, so what it calls and a hash of the rest stand in.
void wt_posh_name_call(const wt_source *source, const posh_call *call, wits_span span,
                       bool by_tokens, wt_buffer *name, wt_buffer *label) {
    bool bracketed = source->text[span.begin] == '(' && span.end > call->span.end;
    const char *text =
        wt_posh_tidy(label, source, (wits_span){span.begin + bracketed, span.end - bracketed});
    wt_buffer_printf(name, "%s%s", call->kind == POSH_SENSE ? "?" : "", call->name);
    if (by_tokens && label->size != strlen(call->name)) {
        wt_buffer_printf(name, "#%08x", (unsigned)(wt_hash_bytes(0, text, label->size) >> 32));
    }
}

static uint32_t add_call(wt_loader *loader, uint32_t parent, posh_call *call, wits_span span,
                         bool by_tokens) {
    char label_text[LONGEST_TEXT];
    char name_text[LONGEST_TEXT];
    wt_buffer label = wt_buffer_in(label_text, sizeof label_text);
    wt_buffer name = wt_buffer_in(name_text, sizeof name_text);
    wt_posh_name_call(loader->reporter.source, call, span, by_tokens, &name, &label);
    const char *kind = call->element ? "call" : wt_posh_kind_text(call->kind);
    uint32_t node = wt_add_node(loader, parent, kind, wt_buffer_text(&name), label_text, span);
    wt_add_editable(loader, node, "target", call->name_span);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        wt_add_editable(loader, node, "argument", call->args[i].span);
    }
    return call->site.node = node;
}

static void add_optional_editable(wt_loader *loader, uint32_t node, const char *name,
                                  wits_span span) {
    if (span.end > span.begin) {
        wt_add_editable(loader, node, name, span);
    }
}

// Words a test as in "Health is 22, under 30".
static void word_test(wt_loader *loader, uint32_t node, const posh_test *test) {
    static const char *const relations[] = {"",         "other than ", "under ", "over ",
                                            "at most ", "at least ",   ""};
    const wt_source *source = loader->reporter.source;
    char subject_text[LONGEST_TEXT];
    char demand_text[LONGEST_TEXT];
    wt_buffer subject = wt_buffer_in(subject_text, sizeof subject_text);
    wt_buffer demand = wt_buffer_in(demand_text, sizeof demand_text);
    wt_buffer_add_string(&demand, relations[test->comparison]);
    wits_value_print(test->operand, wt_buffer_sink(&demand));
    wt_set_role(loader, node, WITS_ROLE_TEST);
    wt_set_subject(loader, node,
                   test->call.arg_count ? wt_posh_tidy(&subject, source, test->call.span)
                                        : test->call.name,
                   test->has_operand ? wt_buffer_text(&demand) : NULL);
}

static void add_tests(wt_loader *loader, uint32_t parent, posh_test *tests, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = add_call(loader, parent, &tests[i].call, tests[i].span, true);
        add_optional_editable(loader, node, "operand", tests[i].operand_span);
        if (tests[i].call.kind == POSH_SENSE) {
            word_test(loader, node, &tests[i]);
        }
    }
}

static void add_rule(wt_loader *loader, const posh_element *element, posh_rule *rule) {
    bool drive = element->kind == POSH_ROOT;
    rule->node = wt_add_node(loader, element->node, drive ? "drive" : "step", rule->name,
                             rule->name, rule->span);
    wt_set_role(loader, rule->node, WITS_ROLE_OPTION);
    wt_add_editable(loader, rule->node, "name", rule->name_span);
    add_optional_editable(loader, rule->node, "trigger", rule->trigger.span);
    add_optional_editable(loader, rule->node, drive ? "frequency" : "retries", rule->limit_span);
    add_tests(loader, rule->node, rule->trigger.tests, rule->trigger.count);
    add_call(loader, rule->node, &rule->call, rule->call.span, false);
}

static void add_element(wt_loader *loader, posh_element *element) {
    uint32_t node = wt_add_node(loader, WITS_NONE, wt_posh_kind_text(element->kind), element->name,
                                element->name, element->span);
    element->node = node;
    wt_add_editable(loader, node, "name", element->name_span);
    add_optional_editable(loader, node, "timeout", element->timeout_span);
    add_optional_editable(loader, node, "goal", element->goal.span);
    for (uint32_t i = 0; i < element->parameter_count; i++) {
        wt_add_editable(loader, node, "parameter", element->parameters[i].span);
    }
    add_tests(loader, node, element->goal.tests, element->goal.count);
    for (uint32_t i = 0; i < element->rule_count; i++) {
        add_rule(loader, element, &element->rules[i]);
    }
    add_tests(loader, node, element->items, element->item_count);
}

void wt_posh_describe(posh_plan *plan, wt_loader *loader) {
    for (uint32_t i = 0; i <= plan->element_count; i++) {
        add_element(loader, posh_element_at(plan, i));
    }
    plan->calls = WT_NEW(loader->region, const posh_call *, loader->brain->nodes.count);
    for (uint32_t i = 0; i <= plan->element_count && !wt_loader_exhausted(loader); i++) {
        const posh_element *element = posh_element_at(plan, i);
        for (uint32_t n = 0; plan->calls && n < posh_call_count(element); n++) {
            const posh_call *call = posh_call_at(element, n);
            plan->calls[call->site.node] = call;
            if (call->element) {
                wt_add_edge(loader, call->site.node, call->element->node, "calls");
            }
        }
    }
}
