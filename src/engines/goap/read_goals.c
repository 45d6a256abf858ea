// Reads goals and cost profiles.
#include <math.h>
#include <stdlib.h>

#include "engines/goap/reader.h"

// Adds the node of a section that has a name, and gives that name; or NULL.
static const char *read_name(goap_reader *in, const wt_sexpr *section, const char *kind,
                             uint32_t *node) {
    const wt_sexpr *name = section->first->next;
    if (!wt_goap_expect(in, section, name, GOAP_NAME, "a name")) {
        return NULL;
    }
    const char *text = wt_goap_text(in, name);
    *node = wt_goap_add_node(in, WITS_NONE, kind, text, section->span);
    if (*node == WITS_NONE) {
        return NULL;
    }
    const wits_node *added = &in->loader->brain->nodes.items[*node];
    // A repeated id is the only one that gets a suffix.
    if (strlen(added->id) > strlen(kind) + 1 + strlen(text)) {
        wt_error(in->reporter, name->span, "repeated-name",
                 "there is already a %s called '%.*s'; give this one another name", kind,
                 GOAP_QUOTE(in, name));
    }
    wt_add_editable(in->loader, *node, "name", name->span);
    wt_goap_open_scope(in);
    return added->label;
}

static void read_price(goap_reader *in, const wt_sexpr *line, goap_profile *profile) {
    const wt_sexpr *what = line->first;
    if (line->count != 2 || (what->kind != GOAP_NAME && !what->first)) {
        wt_goap_expected(in, NULL, line, "an action and its cost, as in (buy 7) or (buy never),");
        return;
    }
    goap_price *price = &profile->prices[profile->price_count++];
    *price = (goap_price){.schema = WITS_NONE, .cost = INFINITY};
    if (!wt_goap_is(in, what, "*")) {
        price->schema = wt_goap_schema(in, what->first ? what->first : what);
    }
    if (what->first && price->schema != WITS_NONE &&
        wt_goap_check_count(in, what, goap_schema(in->program, price->schema)->parameter_count)) {
        in->variable_count = 0;
        wt_goap_read_list(in, what->first->next, true);
        price->args = wt_goap_take_term(in);
        if (in->variable_count) {
            wt_goap_expected(in, NULL, in->variables[0], "an object, or a lone '?' for any,");
        }
    }
    const wt_sexpr *cost = what->next;
    wt_add_editable(in->loader, profile->node, "cost", cost->span);
    if (!wt_goap_is(in, cost, "never") &&
        (!wt_goap_number(in, cost, &price->cost) || price->cost < 0 ||
         price->cost > WITS_PLANNER_MAX_COST)) {
        wt_error(in->reporter, cost->span, "bad-cost",
                 "a cost must be from 0 to 1000000000, or 'never'");
    }
}

static void read_profile(goap_reader *in, const wt_sexpr *section) {
    goap_profile profile = {.prices = WT_NEW(in->loader->region, goap_price, section->count)};
    profile.name = read_name(in, section, "profile", &profile.node);
    if (!profile.name || !profile.prices) {
        return;
    }
    const wt_sexpr *line = section->first->next->next;
    if (wt_goap_is(in, line, ":when") && line->next) {
        profile.when = wt_goap_read_condition(in, line->next, profile.node);
        line = line->next->next;
    }
    // Prices have variables of their own, which take the place of the brain's parameters.
    goap_reader apart = *in;
    for (; line; line = line->next) {
        read_price(&apart, line, &profile);
    }
    in->terms = apart.terms;
    in->program->profiles[in->program->profile_count++] = profile;
}

void wt_goap_read_profiles(goap_reader *in) {
    in->program->profiles =
        WT_NEW(in->loader->region, goap_profile, wt_goap_count_sections(in, ":profile"));
    GOAP_EACH_SECTION(in, section, ":profile") {
        read_profile(in, section);
    }
}

// Last first, so that each list is in the order of the domain.
static bool list_achievers(goap_reader *in) {
    const wits_domain *domain = in->program->domain;
    wt_region *scratch = &in->loader->scratch;
    in->achievers = WT_NEW(scratch, goap_achievers, domain->predicates.all.count + 1);
    for (uint32_t i = domain->schemas.count; in->achievers && i-- > 0;) {
        const wits_schema *schema = goap_schema(in->program, i);
        for (uint32_t n = 0; n < schema->effect_count; n++) {
            const wits_schema_part *effect = &schema->effects[n];
            if (effect->predicate == WITS_NONE) {
                continue;
            }
            const goap_achiever **first =
                &in->achievers[effect->predicate].by_negation[effect->negated];
            if (!*first || (*first)->schema != i) {
                *first = wt_region_copy(scratch, &(goap_achiever){i, *first}, 1, sizeof **first);
            }
        }
    }
    return !scratch->failed;
}

static void link_achievers(goap_reader *in, uint32_t node, uint32_t predicate, bool negated) {
    for (const goap_achiever *at = in->achievers[predicate].by_negation[negated]; at;
         at = at->next) {
        const wt_site *site = &in->program->steps[at->schema].site;
        if (site->target && site->node != WITS_NONE) {
            wt_add_edge(in->loader, node, in->loader->brain->nodes.items[site->node].parent,
                        "call");
        }
    }
}

static void read_literal(goap_reader *in, const wt_sexpr *item, uint32_t node, bool negated) {
    uint32_t predicate = wt_goap_predicate_of(in, item);
    if (predicate == WITS_NONE) {
        wt_build_value(&in->terms, wits_nil());
        return;
    }
    const wits_predicate *shown = wits_domain_predicate(in->program->domain, predicate);
    if (in->loader->def.lint && !shown->derived && !(negated ? shown->deleted : shown->added)) {
        wt_warning(in->reporter, item->span, "unreachable-goal",
                   "no action makes '%s' %s, so no plan can bring this about", shown->name,
                   negated ? "false" : "true");
    }
    wt_goap_read_fact(in, shown->name, item, false);
    link_achievers(in, node, predicate, negated);
}

static void read_target(goap_reader *in, const wt_sexpr *item, uint32_t node) {
    uint32_t mark = in->terms.count;
    if (item->kind == GOAP_VARIABLE) {
        wt_goap_read_term(in, item, false);
    } else if (wt_goap_starts(in, item, "and")) {
        for (const wt_sexpr *part = item->first->next; part; part = part->next) {
            wt_build_item(&in->terms);
            read_target(in, part, node);
        }
        wt_build_end_list(&in->terms, mark);
    } else if (wt_goap_starts(in, item, "not") && item->count == 2) {
        wt_build_compound(&in->terms, "not");
        read_literal(in, item->first->next, node, true);
        wt_build_end(&in->terms, mark);
    } else if (wt_goap_starts(in, item, "or") || wt_goap_starts(in, item, "exists") ||
               wt_goap_starts(in, item, "forall") || wt_goap_starts(in, item, "not")) {
        wt_error(in->reporter, item->span, "syntax",
                 "a target is a fact, (not FACT) or (and ...); for more, give the domain a "
                 ":derived predicate and aim at that");
        wt_build_value(&in->terms, wits_nil());
    } else {
        read_literal(in, item, node, false);
    }
}

enum {
    PRIORITY,
    WHEN,
    ACHIEVE,
    PROFILE,
    PART_COUNT
};

static bool find_parts(goap_reader *in, const wt_sexpr *section, const wt_sexpr **parts) {
    static const char *const keywords[] = {":priority", ":when", ":achieve", ":profile"};
    for (const wt_sexpr *key = section->first->next->next; key; key = key->next->next) {
        uint32_t part = 0;
        while (part < PART_COUNT && !wt_goap_is(in, key, keywords[part])) {
            part++;
        }
        if (part == PART_COUNT || parts[part]) {
            wt_goap_expected(in, NULL, key, ":priority, :when, :achieve or :profile, each once,");
            return false;
        }
        if (!key->next || key->next->kind == GOAP_KEYWORD) {
            wt_error(in->reporter, key->span, "syntax", "nothing follows %s", keywords[part]);
            return false;
        }
        parts[part] = key->next;
    }
    if (!parts[ACHIEVE]) {
        wt_goap_expected(in, section, NULL, ":achieve and what the goal is to bring about");
    }
    return parts[ACHIEVE] != NULL;
}

static uint32_t read_profile_name(goap_reader *in, const wt_sexpr *name, uint32_t node) {
    const goap_program *program = in->program;
    const char *text = wt_goap_text(in, name);
    uint32_t profile = goap_find_profile(program, text);
    if (profile != WITS_NONE) {
        wt_add_edge(in->loader, node, program->profiles[profile].node, "uses");
        return profile;
    }
    wt_speller speller = wt_speller_make(text, strlen(text));
    for (uint32_t i = 0; i < program->profile_count; i++) {
        wt_speller_offer(&speller, program->profiles[i].name);
    }
    wt_error(in->reporter, name->span, "unknown-profile", "unknown profile '%.*s'%s",
             GOAP_QUOTE(in, name), wt_speller_hint(&speller));
    return WITS_NONE;
}

static void read_goal(goap_reader *in, const wt_sexpr *section) {
    const wt_sexpr *parts[PART_COUNT] = {0};
    goap_goal goal = {.node = WITS_NONE, .profile = WITS_NONE};
    goal.name = read_name(in, section, "goal", &goal.node);
    wt_set_role(in->loader, goal.node, WITS_ROLE_OPTION);
    if (!goal.name || !find_parts(in, section, parts)) {
        return;
    }
    if (parts[PRIORITY]) {
        wt_add_editable(in->loader, goal.node, "priority", parts[PRIORITY]->span);
        if (!wt_goap_number(in, parts[PRIORITY], &goal.priority)) {
            wt_goap_expected(in, NULL, parts[PRIORITY], "a number");
        }
    }
    if (parts[PROFILE]) {
        goal.profile = read_profile_name(in, parts[PROFILE], goal.node);
    }
    goal.when = wt_goap_read_condition(in, parts[WHEN], goal.node);
    wt_add_editable(in->loader, goal.node, "target", parts[ACHIEVE]->span);
    read_target(in, parts[ACHIEVE], goal.node);
    goal.target = wt_goap_take_term(in);
    in->program->goals[in->program->goal_count++] = goal;
}

static int compare_goals(const void *first, const void *second) {
    const goap_goal *a = first;
    const goap_goal *b = second;
    return a->priority != b->priority ? (a->priority < b->priority ? 1 : -1)
                                      : (a->node > b->node) - (a->node < b->node);
}

void wt_goap_read_goals(goap_reader *in) {
    goap_program *program = in->program;
    if (!list_achievers(in)) {
        return;
    }
    uint32_t count = wt_goap_count_sections(in, ":goal");
    program->goals = WT_NEW(in->loader->region, goap_goal, count);
    GOAP_EACH_SECTION(in, section, ":goal") {
        read_goal(in, section);
    }
    if (program->goal_count) {
        qsort(program->goals, program->goal_count, sizeof *program->goals, compare_goals);
    } else if (!count && !wt_loader_exhausted(in->loader)) {
        wt_error(in->reporter, in->title->span, "no-goal",
                 "the agent wants nothing; add a goal, as in (:goal eat :achieve (fed))");
    }
}
