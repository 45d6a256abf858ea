// The file, its elements and their rules. docs/posh.md has the grammar.
#include <math.h>

#include "engines/posh/parser.h"

static void skip_comment_string(posh_parser *in) {
    if (posh_at(in, POSH_STRING)) {
        posh_take(in);
    }
}

// time = nil | "(" unit number ")", if it comes next
static bool parse_time(posh_parser *in, bool frequency, wits_time *time, wits_span *span) {
    double unit = wt_posh_unit_ahead(in);
    if (wt_posh_take_word(in, "nil") || unit == 0) {
        return true;
    }
    posh_parser form = posh_enter(in);
    *span = form.list->span;
    if (unit < 0 && !frequency) {
        return wt_posh_expected(&form, "hours, minutes or seconds for a time-out");
    }
    posh_take(&form);
    double number = 0;
    if (!wt_posh_parse_number(&form, &number) || !wt_posh_finish(&form, "the time")) {
        return false;
    }
    if (unit < 0 && number <= 0) {
        wt_error(in->reporter, *span, "zero-rate", "a rate must be more than 0");
        return false;
    }
    double milliseconds = floor(unit < 0 ? -unit / number : unit * number);
    *time = WITS_MILLISECONDS((wits_time)(milliseconds < 0 ? 0 : WT_MIN(milliseconds, 1e14)));
    return true;
}

static bool parse_retries(posh_parser *in, posh_rule *step) {
    if ((in->classic && wt_posh_take_word(in, "nil")) || !posh_at(in, POSH_INTEGER)) {
        return true;
    }
    double count = 0;
    step->limit_span = in->item->span;
    bool ok = wt_posh_parse_number(in, &count);
    step->retries = (uint32_t)(count < 0 ? 0 : WT_MIN(count, INT32_MAX));
    return ok;
}

// drive = "(" name [nil | trigger] call [frequency] [string] ")"
// step  = "(" name [nil | trigger] call [retries] [string] ")"
static bool parse_rule(posh_parser *in, bool drive, posh_rule *rule) {
    if (!posh_at(in, POSH_LIST)) {
        return wt_posh_expected(in,
                                "a second '(': a rule is written ((name (trigger ...) action))");
    }
    posh_parser form = posh_enter(in);
    rule->span = form.list->span;
    if (!wt_posh_parse_name(&form, drive ? "the drive's name" : "the step's name", &rule->name,
                            &rule->name_span)) {
        return false;
    }
    bool no_trigger = (drive || in->classic) && wt_posh_take_word(&form, "nil");
    if ((!no_trigger && !wt_posh_parse_condition(&form, "trigger", &rule->trigger)) ||
        !wt_posh_parse_call(&form, "the name of an action, a competence or a pattern",
                            &rule->call) ||
        !(drive ? parse_time(&form, true, &rule->gap, &rule->limit_span)
                : parse_retries(&form, rule))) {
        return false;
    }
    skip_comment_string(&form);
    return wt_posh_finish(&form, drive ? "the drive" : "the step");
}

static bool fits(const posh_parser *in, wits_span span, uint32_t count, uint32_t most) {
    if (count > most) {
        wt_error(in->reporter, span, "too-many-items", "this holds more than the %u items it may",
                 (unsigned)most);
    }
    return count <= most;
}

// group = "(" [parallel] rule {rule} ")"
static bool parse_group(posh_parser *in, posh_element *element) {
    bool drives = element->kind == POSH_ROOT;
    if (!posh_at(in, POSH_LIST)) {
        return wt_posh_expected(in, "a rule in double brackets");
    }
    posh_parser group = posh_enter(in);
    bool parallel = drives && wt_posh_take_word(&group, "parallel");
    if (parallel && !in->classic) {
        wt_error(in->reporter, group.list->first->span, "syntax",
                 "only classic POSH has parallel drives");
        return false;
    }
    uint32_t end = element->rule_count + group.list->count - parallel;
    if (parallel && !fits(in, group.list->span, end - element->rule_count, POSH_MOST_PARALLEL)) {
        return false;
    }
    do {
        posh_rule *rule = &element->rules[element->rule_count];
        if (!parse_rule(&group, drives, rule)) {
            return false;
        }
        element->rule_count++;
        rule->parallel_end = parallel ? end : element->rule_count;
    } while (group.item);
    return true;
}

// rules = "(" (drives | elements) group {group} ")"
static bool parse_rules(posh_parser *in, posh_element *element) {
    bool drives = element->kind == POSH_ROOT;
    if (!wt_posh_at_form(in, drives ? "drives" : "elements")) {
        return wt_posh_expected(in, drives ? "'(drives'" : "'(elements'");
    }
    posh_parser list = posh_enter(in);
    posh_take(&list);
    uint32_t count = 0;
    for (const wt_sexpr *group = list.item; group; group = group->next) {
        count += group->count;
    }
    if (!fits(in, list.list->span, count, POSH_MOST_ITEMS)) {
        return false;
    }
    element->rules = WT_NEW(in->region, posh_rule, count + 1);
    bool ok = element->rules != NULL;
    do {
        ok = ok && parse_group(&list, element);
    } while (ok && list.item);
    return ok;
}

// items = "(" call {call} ")", where classic also allows a test in brackets
static bool parse_items(posh_parser *in, posh_element *element) {
    static const char wanted[] = "the name of an action, a competence or a pattern";
    if (!posh_at(in, POSH_LIST)) {
        return wt_posh_expected(in, "what it does, in brackets");
    }
    posh_parser list = posh_enter(in);
    if (!fits(in, list.list->span, list.list->count, POSH_MOST_ITEMS)) {
        return false;
    }
    element->items = WT_NEW(in->region, posh_test, list.list->count + 1);
    bool ok = element->items != NULL;
    while (ok && (element->item_count == 0 || (list.item && element->kind == POSH_PATTERN))) {
        posh_test *item = &element->items[element->item_count++];
        if (in->classic && posh_at(&list, POSH_LIST)) {
            ok = wt_posh_parse_test(&list, item);
        } else {
            ok = wt_posh_parse_call(&list, wanted, &item->call);
            item->comparison = POSH_TRUTHY;
            item->span = item->call.span;
        }
    }
    return ok && wt_posh_finish(&list, "the call");
}

static bool parse_goal(posh_parser *in, posh_element *element) {
    return (in->classic && wt_posh_take_word(in, "nil")) ||
           wt_posh_parse_condition(in, "goal", &element->goal);
}

// adoption = "(" goal "(" call ")" ")"
static bool parse_adoption(posh_parser *in, posh_element *element) {
    if (!posh_at(in, POSH_LIST)) {
        return wt_posh_expected(in, "((goal ...) (action))");
    }
    posh_parser body = posh_enter(in);
    if (!wt_posh_at_form(&body, "goal")) {
        return wt_posh_expected(&body, "'(goal', to say when it ends");
    }
    return parse_goal(&body, element) && parse_items(&body, element) &&
           wt_posh_finish(&body, "the AD's body");
}

static bool parse_body(posh_parser *in, posh_element *element) {
    if (element->kind == POSH_ADOPT) {
        return parse_adoption(in, element);
    }
    bool root = element->kind == POSH_ROOT;
    if (in->classic && !root && !parse_time(in, false, &element->timeout, &element->timeout_span)) {
        return false;
    }
    bool ok = element->kind == POSH_PATTERN
                  ? parse_items(in, element)
                  : (!(root || in->classic) || parse_goal(in, element)) && parse_rules(in, element);
    if (!root) {
        skip_comment_string(in);
    }
    return ok;
}

// element = "(" keyword name [parameters] body ")"
static bool parse_element(posh_parser *in, posh_kind kind, posh_element *element) {
    posh_parser form = posh_enter(in);
    posh_take(&form);
    *element = (posh_element){.kind = kind, .span = form.list->span};
    return wt_posh_parse_name(&form, "a name", &element->name, &element->name_span) &&
           wt_posh_parse_parameters(&form, element) && parse_body(&form, element) &&
           wt_posh_finish(&form, kind == POSH_ROOT ? "the drive collection" : "this element");
}

// documentation = "(" documentation string string string ")"
static void parse_documentation(posh_parser *in) {
    posh_parser form = posh_enter(in);
    posh_take(&form);
    for (int i = 0; i < 3; i++) {
        if (!posh_at(&form, POSH_STRING)) {
            wt_posh_expected(&form, "three strings: a title, an author and notes");
            return;
        }
        posh_take(&form);
    }
    wt_posh_finish(&form, "the documentation");
}

static void parse_top_item(posh_parser *in, posh_plan *plan) {
    static const char *const keywords[] = {"C", "AP", "AD", "DC", "SDC", "RDC", "SRDC", NULL};
    static const posh_kind kinds[] = {POSH_COMPETENCE, POSH_PATTERN, POSH_ADOPT};
    size_t which = 0;
    while (keywords[which] && !wt_posh_at_form(in, keywords[which])) {
        which++;
    }
    posh_kind kind = which < WT_COUNT(kinds) ? kinds[which] : POSH_ROOT;
    if (!keywords[which] || (in->classic && kind == POSH_ADOPT)) {
        // After an error, this is most likely the rest of an element that a ')' cut short.
        if (!in->reporter->errors) {
            wt_posh_expected_word(
                in, in->classic ? "'(C', '(AP' or '(DC'" : "'(C', '(AP', '(AD' or '(DC'", keywords);
        }
        posh_take(in);
    } else if (kind != POSH_ROOT) {
        parse_element(in, kind, &plan->elements[plan->element_count++]);
    } else if (plan->root.kind == POSH_ROOT) {
        wt_error(in->reporter, posh_take(in)->first->span, "second-root",
                 "a plan has only one drive collection, and this is a second");
    } else {
        plan->counts_cycles = in->classic && !strchr(keywords[which], 'R');
        parse_element(in, kind, &plan->root);
    }
}

// A classic file with one element and no root runs that element until its goal holds.
static void supply_root(posh_plan *plan, wt_reporter *reporter, wt_region *region, uint32_t start) {
    if (plan->dialect != POSH_CLASSIC || plan->element_count != 1) {
        wt_error(reporter, (wits_span){start, start + 1}, "no-root",
                 "this plan has no drive collection: add (DC life (drives ((name action))))");
        return;
    }
    const posh_element *only = &plan->elements[0];
    posh_rule drive = {
        .name = only->name,
        .span = only->name_span,
        .name_span = only->name_span,
        .parallel_end = 1,
        .call = {.name = only->name, .name_span = only->name_span, .span = only->name_span}};
    plan->root = (posh_element){.kind = POSH_ROOT,
                                .name = "root",
                                .span = only->name_span,
                                .name_span = only->name_span,
                                .rules = wt_region_copy(region, &drive, 1, sizeof drive),
                                .rule_count = 1};
    plan->rootless = true;
}

static bool enter_plan(posh_parser *file, posh_parser *plan) {
    if (!file->item) {
        wt_error(
            file->reporter, (wits_span){0, 0}, "empty-file",
            "this file holds no plan; the smallest is ((DC life (drives ((rest DoNothing)))))");
        return false;
    }
    if (!posh_at(file, POSH_LIST)) {
        return wt_posh_expected(file, "the '(' that opens the plan");
    }
    *plan = posh_enter(file);
    if (posh_at(plan, POSH_NAME)) {
        return wt_posh_expected(plan,
                                "another '(': one pair of brackets goes round the whole plan");
    }
    return true;
}

typedef struct destination {
    posh_plan *plan;
    wt_region *region;
} destination;

// file = "(" [documentation] {element} ")"
static void parse_file(void *context, wt_reporter *reporter, const wt_sexpr *tree) {
    posh_plan *plan = ((destination *)context)->plan;
    wt_region *region = ((destination *)context)->region;
    posh_parser file = {.reporter = reporter,
                        .region = region,
                        .classic = plan->dialect == POSH_CLASSIC,
                        .list = tree,
                        .item = tree->first};
    posh_parser in = file;
    if (!enter_plan(&file, &in)) {
        return;
    }
    if (wt_posh_at_form(&in, "documentation")) {
        parse_documentation(&in);
    }
    plan->elements = WT_NEW(region, posh_element, in.list->count);
    while (in.item && plan->elements && !region->failed) {
        parse_top_item(&in, plan);
    }
    if (file.item && !reporter->errors) {
        wt_error(reporter, (wits_span){file.item->span.begin, file.item->span.begin + 1},
                 "after-plan", "the plan ended at a ')' on line %u, so this is outside it",
                 (unsigned)wt_source_position(reporter->source, in.list->span.end - 1).line);
    }
}

void wt_posh_parse(posh_plan *plan, posh_dialect dialect, wt_reporter *reporter, wt_region *region,
                   wt_region *scratch) {
    *plan = (posh_plan){.dialect = dialect};
    destination into = {plan, region};
    wt_sexpr_syntax syntax = wt_posh_syntax(dialect == POSH_CLASSIC);
    syntax.check = parse_file;
    syntax.context = &into;
    const wt_sexpr *tree = wt_sexpr_read(reporter, &syntax, scratch);
    if (!tree) {
        return;
    }
    parse_file(&into, reporter, tree);
    if (!reporter->errors && !region->failed && plan->root.kind != POSH_ROOT) {
        supply_root(plan, reporter, region, tree->first->span.begin);
    }
}
