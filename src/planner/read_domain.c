// Reads a domain's sections.
#include "base/text.h"
#include "planner/reader.h"

static uint32_t declare_type(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *name) {
    uint32_t type = wt_pddl_lookup(in, &domain->type_names, name);
    if (type != WITS_NONE) {
        return type;
    }
    if (name->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, NULL, name, "the name of a type");
        return 0;
    }
    if (domain->types.count == WT_MOST_TYPES) {
        wt_error(&in->reporter, name->span, "too-many-types", "there can be at most %d types",
                 WT_MOST_TYPES);
        return 0;
    }
    const wits_allocator *allocator = wt_domain_allocator(domain);
    const char *text = wt_pddl_copy(in, name);
    type = domain->types.count;
    return wt_pddl_got(in,
                       text && WT_PUSH(allocator, &domain->types, text) &&
                           wt_names_put(&domain->type_names, allocator, text, strlen(text), type))
               ? type
               : 0;
}

static void link_types(wt_pddl_reader *in, wits_domain *domain, uint32_t child,
                       const wt_sexpr *name) {
    uint32_t parent = declare_type(in, domain, name);
    if (!domain->ancestors || parent == child) {
        return;
    }
    wt_type_set above = wt_type_ancestors(domain, parent);
    if (wits_state_has(above, child)) {
        wt_error(&in->reporter, name->span, "type-cycle",
                 "'%s' cannot be a kind of '%s', which is a kind of it", domain->types.items[child],
                 domain->types.items[parent]);
        return;
    }
    for (uint32_t type = 0; type < domain->types.count; type++) {
        uint64_t *set = domain->ancestors + (size_t)type * domain->type_words;
        for (uint32_t i = 0; wits_state_has(set, child) && i < domain->type_words; i++) {
            set[i] |= above[i];
        }
    }
}

// Runs twice: to count the types, and then to link them.
static void walk_types(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *section) {
    while ((section = wt_pddl_section(in, section, ":types"))) {
        for (wt_typed_list list = {.next = section->first->next};
             wt_pddl_next_typed(in, &list, WT_PDDL_NAME);) {
            uint32_t child = declare_type(in, domain, list.name);
            if (list.type && !list.type->first) {
                link_types(in, domain, child, list.type);
            } else if (list.type) {
                for (const wt_sexpr *name = list.type->first->next; name; name = name->next) {
                    link_types(in, domain, child, name);
                }
            }
        }
    }
}

static bool read_types(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *title) {
    const wits_allocator *allocator = wt_domain_allocator(domain);
    if (!wt_pddl_got(in, WT_PUSH(allocator, &domain->types, "object") &&
                             wt_names_put(&domain->type_names, allocator, "object", 6, 0))) {
        return false;
    }
    walk_types(in, domain, title);
    domain->type_words = (domain->types.count + 63) / 64;
    domain->ancestors = WT_NEW(in->region, uint64_t, domain->types.count * domain->type_words);
    if (!domain->ancestors || in->reporter.errors) {
        return false;
    }
    for (uint32_t type = 0; type < domain->types.count; type++) {
        wits_state_set(domain->ancestors + (size_t)type * domain->type_words, type, true);
        wits_state_set(domain->ancestors + (size_t)type * domain->type_words, 0, true);
    }
    walk_types(in, domain, title);
    return true;
}

static void declare_predicate(wt_pddl_reader *in, const wt_sexpr *list, wt_predicates *table) {
    if (!list->first || list->first->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, NULL, list, "a name and its variables in brackets, as in (at ?x ?y),");
        return;
    }
    if (wt_pddl_lookup(in, &table->names, list->first) != WITS_NONE) {
        wt_error(&in->reporter, list->first->span, "duplicate-name",
                 "'%.*s' is declared already; rename or remove one",
                 WT_PDDL_QUOTE(in, list->first));
        return;
    }
    wt_pddl_declare(in, list->first->next, false);
    wt_variables variables = wt_pddl_take_variables(in);
    const char *name = wt_pddl_copy(in, list->first);
    wt_predicate predicate = {.shown = {.name = name,
                                        .span = list->span,
                                        .parameters = variables.names,
                                        .parameter_count = variables.count},
                              .types = variables.types};
    const wits_allocator *allocator = in->scratch.allocator;
    wt_pddl_got(
        in, !in->region->failed && name && WT_PUSH(allocator, &table->all, predicate) &&
                wt_names_put(&table->names, allocator, name, strlen(name), table->all.count - 1));
}

static void read_functions(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *section) {
    for (const wt_sexpr *item = section->first->next; item; item = item->next) {
        if (item->kind != WT_PDDL_DASH) {
            declare_predicate(in, item, &domain->functions);
        } else if (!item->next) {
            wt_pddl_expected(in, section, NULL, "'number' after the '-'");
        } else {
            item = item->next;
            if (!wt_pddl_is(in, item, "number")) {
                wt_pddl_unsupported(in, item, "object fluents; a function's type is 'number'");
            }
        }
    }
    domain->total_cost = wits_domain_find_function(domain, "total-cost");
}

enum {
    PARAMETERS,
    PRECONDITION,
    EFFECT,
    PART_COUNT
};

static bool find_parts(wt_pddl_reader *in, const wt_sexpr *first, const wt_sexpr **parts) {
    static const char *const keywords[] = {":parameters", ":precondition", ":effect"};
    for (const wt_sexpr *key = first; key; key = key->next->next) {
        wt_speller speller =
            wt_speller_make(in->lower + key->span.begin, key->span.end - key->span.begin);
        size_t part = 0;
        while (part < PART_COUNT && !wt_pddl_is(in, key, keywords[part])) {
            part++;
        }
        if (wt_pddl_is(in, key, ":vars")) {
            wt_pddl_unsupported(in, key, "local variables; move them to :parameters");
            return false;
        }
        if (part == PART_COUNT) {
            for (size_t i = 0; i < PART_COUNT && key->kind != WT_SEXPR_LIST; i++) {
                wt_speller_offer(&speller, keywords[i]);
            }
            wt_error(&in->reporter, key->span, "syntax",
                     "expected :parameters, :precondition or :effect here%s",
                     key->first ? "; join several parts with (and ...)"
                                : wt_speller_hint(&speller));
            return false;
        }
        if (parts[part]) {
            wt_error(&in->reporter, key->span, "syntax", "this action has its %s already",
                     keywords[part]);
            return false;
        }
        if (!key->next || key->next->kind != WT_SEXPR_LIST) {
            wt_pddl_expected(in, key->parent, key->next, "something in brackets");
            return false;
        }
        parts[part] = key->next;
    }
    return true;
}

// For editors: the items of an `and`, or the one part that stands in its place.
static const wits_schema_part *list_parts(wt_pddl_reader *in, const wt_sexpr *list, wits_span *span,
                                          uint32_t *count) {
    if (!list) {
        return NULL;
    }
    bool several = wt_pddl_starts(in, list, "and");
    *span = list->span;
    *count = several ? list->count - 1 : list->first != NULL;
    wits_schema_part *parts = WT_NEW(in->region, wits_schema_part, *count);
    const wt_sexpr *item = several ? list->first->next : list;
    for (uint32_t i = 0; parts && i < *count; i++, item = item->next) {
        bool negated = wt_pddl_starts(in, item, "not") && item->count == 2;
        const wt_sexpr *name = negated ? item->first->next->first : item->first;
        uint32_t predicate =
            name ? wt_pddl_lookup(in, &in->domain->predicates.names, name) : WITS_NONE;
        parts[i] = (wits_schema_part){item->span, predicate, negated};
    }
    return parts;
}

static void read_schema(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *section) {
    const wt_sexpr *name = section->first->next;
    const wt_sexpr *parts[PART_COUNT] = {NULL};
    if (!name || name->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, section, name, "the action's name");
        return;
    }
    if (wt_pddl_lookup(in, &domain->schema_names, name) != WITS_NONE) {
        wt_error(&in->reporter, name->span, "duplicate-name",
                 "there is an action '%.*s' already; rename one", WT_PDDL_QUOTE(in, name));
    }
    if (!find_parts(in, name->next, parts) ||
        (parts[PARAMETERS] && !wt_pddl_declare(in, parts[PARAMETERS]->first, true))) {
        wt_pddl_take_variables(in);
        return;
    }
    wt_schema schema = {.shown = {.name = wt_pddl_copy(in, name),
                                  .span = section->span,
                                  .name_span = name->span,
                                  .parameter_count = in->scope.count}};
    wits_schema *shown = &schema.shown;
    schema.precondition = wt_pddl_read_condition(in, parts[PRECONDITION]);
    wt_pddl_read_effect(in, parts[EFFECT], &schema);
    schema.variables = wt_pddl_take_variables(in);
    shown->parameters = schema.variables.names;
    if (parts[PARAMETERS]) {
        shown->parameters_span = parts[PARAMETERS]->span;
    }
    shown->preconditions =
        list_parts(in, parts[PRECONDITION], &shown->precondition_span, &shown->precondition_count);
    shown->effects = list_parts(in, parts[EFFECT], &shown->effect_span, &shown->effect_count);
    const wits_allocator *allocator = wt_domain_allocator(domain);
    wt_pddl_got(in, shown->name && WT_PUSH(allocator, &domain->schemas, schema) &&
                        wt_names_put(&domain->schema_names, allocator, shown->name,
                                     strlen(shown->name), domain->schemas.count - 1));
}

static void read_derivation(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *section) {
    const wt_sexpr *head = section->first->next;
    if (section->count != 3 || !head->first) {
        wt_pddl_expected(in, NULL, section, "(:derived (NAME ?variable...) CONDITION)");
        return;
    }
    wt_derivation rule = {.predicate = wt_pddl_lookup(in, &domain->predicates.names, head->first),
                          .span = head->span};
    if (rule.predicate == WITS_NONE) {
        uint32_t arguments[WT_MOST_ARGUMENTS];
        wt_pddl_read_call(in, head, &domain->predicates, &rule.predicate, arguments);
        return;
    }
    wits_predicate *predicate = &domain->predicates.all.items[rule.predicate].shown;
    predicate->derived = true;
    if (wt_pddl_declare(in, head->first->next, true)) {
        wt_sexpr untyped = *head;
        untyped.count = in->scope.count + 1;
        if (wt_pddl_check_count(in, &untyped, predicate->parameters, predicate->parameter_count)) {
            rule.body = wt_pddl_read_condition(in, head->next);
        }
    }
    rule.variables = wt_pddl_take_variables(in);
    wt_pddl_got(in, WT_PUSH(wt_domain_allocator(domain), &domain->derivations, rule));
}

// Sections may come in any order, so each kind is read after those that it can name.
static void read_domain(wt_pddl_reader *in, wits_domain *domain, const wt_sexpr *file) {
    static const char *const sections[] = {":requirements", ":types",  ":constants", ":predicates",
                                           ":functions",    ":action", ":derived",   NULL};
    const wt_sexpr *name = wt_pddl_definition(in, file, "domain", sections);
    if (!name || !read_types(in, domain, name->parent)) {
        return;
    }
    domain->name = wt_pddl_copy(in, name);
    for (const wt_sexpr *at = name->parent; (at = wt_pddl_section(in, at, ":constants"));) {
        wt_pddl_read_objects(in, at, &domain->constants);
    }
    for (const wt_sexpr *at = name->parent; (at = wt_pddl_section(in, at, ":predicates"));) {
        for (const wt_sexpr *item = at->first->next; item; item = item->next) {
            declare_predicate(in, item, &domain->predicates);
        }
    }
    for (const wt_sexpr *at = name->parent; (at = wt_pddl_section(in, at, ":functions"));) {
        read_functions(in, domain, at);
    }
    for (const wt_sexpr *at = name->parent; (at = wt_pddl_section(in, at, ":derived"));) {
        read_derivation(in, domain, at);
    }
    for (const wt_sexpr *at = name->parent; (at = wt_pddl_section(in, at, ":action"));) {
        read_schema(in, domain, at);
    }
    if (!in->reporter.errors && !in->failed && !in->region->failed) {
        wt_pddl_analyse(in, domain);
    }
}

wits_status wits_domain_load(wits_runtime *runtime, const wits_pddl_def *def,
                             wits_domain **domain) {
    wits_domain *made = *domain = wt_alloc(&runtime->allocator, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    *made = (wits_domain){
        .runtime = runtime, .region = wt_region_make(&runtime->allocator), .total_cost = WITS_NONE};
    wt_pddl_reader in;
    const wt_sexpr *file;
    wits_status status = wt_pddl_open(&in, runtime, def, &made->region, &made->source, &file);
    if (file) {
        in.domain = made;
        in.objects = &made->constants;
        in.quantifier_count = &made->quantifier_count;
        read_domain(&in, made, file);
    }
    status = wt_pddl_close(&in, status);
    if (status != WITS_OK) {
        wits_domain_destroy(made);
        *domain = NULL;
    }
    return status;
}
