// Declares and resolves PDDL's names: types, objects, variables, and facts made of them.
#include "base/text.h"
#include "planner/reader.h"

static wt_speller speller_for(const wt_pddl_reader *in, const wt_sexpr *name) {
    return wt_speller_make(in->lower + name->span.begin, name->span.end - name->span.begin);
}

static bool is_shown(const wt_pddl_reader *in) {
    return wt_would_show(&in->reporter, WITS_ERROR);
}

static void report_unknown(wt_pddl_reader *in, const wt_sexpr *name, const char *code,
                           wt_speller *speller, const char *remedy) {
    wt_error(&in->reporter, name->span, code, "unknown %s '%.*s'%s", code + strlen("unknown-"),
             WT_PDDL_QUOTE(in, name), speller->best ? wt_speller_hint(speller) : remedy);
}

uint32_t wt_pddl_type(wt_pddl_reader *in, const wt_sexpr *name) {
    uint32_t type = wt_pddl_lookup(in, &in->domain->type_names, name);
    if (type == WITS_NONE) {
        wt_speller speller = speller_for(in, name);
        for (uint32_t i = 0; is_shown(in) && i < in->domain->types.count; i++) {
            wt_speller_offer(&speller, in->domain->types.items[i]);
        }
        report_unknown(in, name, "unknown-type", &speller, "; declare it in the domain's :types");
    }
    return type;
}

uint32_t wt_pddl_object(wt_pddl_reader *in, const wt_sexpr *name) {
    uint32_t object = wt_pddl_lookup(in, &in->objects->names, name);
    if (object == WITS_NONE) {
        wt_speller speller = speller_for(in, name);
        for (uint32_t i = 0; is_shown(in) && i < in->scope.count; i++) {
            wt_speller_offer(&speller, in->names.items[in->scope.items[i]].name);
        }
        for (uint32_t i = 0; is_shown(in) && i < in->objects->all.count; i++) {
            wt_speller_offer(&speller, in->objects->all.items[i].name);
        }
        report_unknown(in, name, "unknown-object", &speller,
                       in->objects == &in->domain->constants
                           ? "; declare it in :constants, or start a variable with '?'"
                           : "; declare it in the problem's :objects");
    }
    return object;
}

bool wt_pddl_next_typed(wt_pddl_reader *in, wt_typed_list *list, int kind) {
    while (list->next && list->next->kind == WT_PDDL_DASH) {
        const wt_sexpr *type = list->next->next;
        if (!type || !(type->kind == WT_PDDL_NAME || wt_pddl_starts(in, type, "either"))) {
            wt_pddl_expected(in, list->next->parent, type, "a type after the '-'");
            return false;
        }
        list->next = type->next;
        list->type_known = false;
    }
    const wt_sexpr *before = list->name;
    list->name = list->next;
    if (!list->name) {
        return false;
    }
    if (list->name->kind != kind && before && in->lower[before->span.end - 1] == '-') {
        wt_error(&in->reporter, before->span, "syntax", "put a blank before the '-' of a type");
        return false;
    }
    if (list->name->kind != kind) {
        wt_pddl_expected(in, NULL, list->name,
                         kind == WT_PDDL_NAME ? "a name" : "a variable, which starts with '?',");
        return false;
    }
    list->next = list->name->next;
    list->first_of_group = !list->type_known;
    if (list->first_of_group) {
        const wt_sexpr *dash = list->next;
        while (dash && dash->kind != WT_PDDL_DASH) {
            dash = dash->next;
        }
        const wt_sexpr *type = dash ? dash->next : NULL;
        bool fine = type && (type->kind == WT_PDDL_NAME || wt_pddl_starts(in, type, "either"));
        list->type = fine ? type : NULL;
        list->type_known = true;
    }
    return true;
}

// An unknown type counts as every type, so that one slip makes one error.
static wt_type_set read_type_set(wt_pddl_reader *in, const wt_sexpr *type) {
    if (!type) {
        return wt_type_ancestors(in->domain, 0);
    }
    uint64_t *set = WT_NEW(in->region, uint64_t, in->domain->type_words);
    const wt_sexpr *first = type->first ? type->first->next : type;
    const wt_sexpr *end = type->first ? NULL : type->next;
    if (!first) {
        wt_pddl_expected(in, type, NULL, "a type");
    }
    for (const wt_sexpr *name = first; set && name && name != end; name = name->next) {
        uint32_t index = wt_pddl_type(in, name);
        for (uint32_t i = 0; index == WITS_NONE && i < in->domain->types.count; i++) {
            wits_state_set(set, i, true);
        }
        if (index != WITS_NONE) {
            wits_state_set(set, index, true);
        }
    }
    return set;
}

void wt_pddl_read_objects(wt_pddl_reader *in, const wt_sexpr *section, wt_objects *objects) {
    wt_type_set types = NULL;
    for (wt_typed_list list = {.next = section->first->next};
         wt_pddl_next_typed(in, &list, WT_PDDL_NAME);) {
        types = list.first_of_group ? read_type_set(in, list.type) : types;
        wits_span span = list.name->span;
        if (in->lint && wt_pddl_lookup(in, &objects->names, list.name) != WITS_NONE) {
            wt_warning(&in->reporter, span, "duplicate-object", "'%.*s' is declared already",
                       WT_PDDL_QUOTE(in, list.name));
        }
        if (!wt_pddl_got(in, types && wt_objects_add(objects, in->domain, in->region,
                                                     in->lower + span.begin, span.end - span.begin,
                                                     types) != WITS_NONE)) {
            return;
        }
    }
}

// The innermost variable of this name, looking only at the scope from `from`.
static uint32_t find_variable(const wt_pddl_reader *in, const wt_sexpr *name, uint32_t from) {
    for (uint32_t i = in->scope.count; i > from; i--) {
        if (wt_pddl_is(in, name, in->names.items[in->scope.items[i - 1]].name)) {
            return in->scope.items[i - 1];
        }
    }
    return WITS_NONE;
}

bool wt_pddl_declare(wt_pddl_reader *in, const wt_sexpr *first, bool must_differ) {
    const wits_allocator *allocator = in->scratch.allocator;
    uint32_t outer = in->scope.count;
    wt_type_set types = NULL;
    const char *type_text = NULL;
    wt_typed_list list = {.next = first};
    while (wt_pddl_next_typed(in, &list, WT_PDDL_VARIABLE)) {
        if (in->scope.count - outer == WT_MOST_ARGUMENTS || in->names.count == WT_MOST_VARIABLES) {
            wt_error(&in->reporter, list.name->span, "too-many-variables",
                     "there can be %d variables in one list, and %d in one action or goal",
                     WT_MOST_ARGUMENTS, WT_MOST_VARIABLES);
            return false;
        }
        if (must_differ && find_variable(in, list.name, outer) != WITS_NONE) {
            wt_error(&in->reporter, list.name->span, "duplicate-variable",
                     "'%.*s' is in this list twice; rename one", WT_PDDL_QUOTE(in, list.name));
        }
        if (list.first_of_group) {
            types = read_type_set(in, list.type);
            type_text = list.type ? wt_pddl_copy(in, list.type) : "object";
        }
        wits_typed_name name = {wt_pddl_copy(in, list.name), type_text, list.name->span,
                                list.type ? list.type->span : (wits_span){0, 0}};
        if (!wt_pddl_got(in, types && name.name && name.type &&
                                 WT_RESERVE(allocator, &in->types, (size_t)in->names.count + 1) &&
                                 WT_PUSH(allocator, &in->names, name) &&
                                 WT_PUSH(allocator, &in->scope, in->names.count - 1))) {
            return false;
        }
        in->types.items[in->types.count++] = types;
    }
    return !list.next;
}

wt_variables wt_pddl_take_variables(wt_pddl_reader *in) {
    uint32_t count = in->types.count;
    wt_variables variables = {
        wt_region_copy(in->region, in->names.items, count, sizeof *in->names.items),
        wt_region_copy(in->region, in->types.items, count, sizeof *in->types.items), count};
    in->names.count = in->types.count = in->scope.count = 0;
    return variables;
}

bool wt_pddl_read_argument(wt_pddl_reader *in, const wt_sexpr *item, uint32_t *argument) {
    if (item->kind == WT_PDDL_NAME) {
        *argument = wt_pddl_object(in, item);
        return *argument != WITS_NONE;
    }
    if (item->kind != WT_PDDL_VARIABLE) {
        wt_pddl_expected(in, NULL, item, "an object or a variable");
        return false;
    }
    uint32_t variable = find_variable(in, item, 0);
    if (variable == WITS_NONE) {
        wt_speller speller = speller_for(in, item);
        for (uint32_t i = 0; i < in->scope.count; i++) {
            wt_speller_offer(&speller, in->names.items[in->scope.items[i]].name);
        }
        report_unknown(in, item, "unknown-variable", &speller,
                       "; declare it in :parameters, or with forall or exists");
        return false;
    }
    *argument = variable | WT_VARIABLE_BIT;
    return true;
}

// Whether some type lies under both.
static bool can_overlap(const wits_domain *domain, wt_type_set a, wt_type_set b) {
    for (uint32_t type = 0; type < domain->types.count; type++) {
        wt_type_set ancestors = wt_type_ancestors(domain, type);
        if (wt_types_meet(domain, ancestors, a) && wt_types_meet(domain, ancestors, b)) {
            return true;
        }
    }
    return false;
}

// The narrowest of an object's types.
static const char *type_of(const wits_domain *domain, wt_type_set types) {
    uint32_t best = 0;
    for (uint32_t type = 1; type < domain->types.count; type++) {
        if (wits_state_has(types, type) && wits_state_has(wt_type_ancestors(domain, type), best)) {
            best = type;
        }
    }
    return domain->types.items[best];
}

static bool check_type(wt_pddl_reader *in, const wt_sexpr *item, uint32_t argument,
                       const wt_predicate *predicate, uint32_t position) {
    const wits_domain *domain = in->domain;
    wt_type_set wanted = predicate->types[position];
    uint32_t index = argument & ~WT_VARIABLE_BIT;
    bool variable = argument & WT_VARIABLE_BIT;
    if (variable ? can_overlap(domain, in->types.items[index], wanted)
                 : wt_types_meet(domain, in->objects->all.items[index].types, wanted)) {
        return true;
    }
    wt_error(&in->reporter, item->span, "wrong-type",
             "'%.*s' has the type %s, but argument %u of '%s' must have the type %s",
             WT_PDDL_QUOTE(in, item),
             variable ? in->names.items[index].type
                      : type_of(domain, in->objects->all.items[index].types),
             (unsigned)position + 1, predicate->shown.name,
             predicate->shown.parameters[position].type);
    return false;
}

bool wt_pddl_check_count(wt_pddl_reader *in, const wt_sexpr *list,
                         const wits_typed_name *parameters, uint32_t wanted) {
    if (list->count == wanted + 1) {
        return true;
    }
    char storage[256];
    wt_buffer form = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < wanted; i++) {
        wt_buffer_printf(&form, " %s", parameters[i].name);
    }
    wt_error(&in->reporter, list->span, "wrong-arity",
             "'%.*s' takes %u argument%s, not %u: (%.*s%s)", WT_PDDL_QUOTE(in, list->first),
             (unsigned)wanted, wanted == 1 ? "" : "s", (unsigned)list->count - 1,
             WT_PDDL_QUOTE(in, list->first), wt_buffer_text(&form));
    return false;
}

bool wt_pddl_read_call(wt_pddl_reader *in, const wt_sexpr *list, const wt_predicates *table,
                       uint32_t *index, uint32_t arguments[WT_MOST_ARGUMENTS]) {
    bool function = table == &in->domain->functions;
    if (!function && list->count > 1 && list->first->kind == WT_SEXPR_LIST) {
        wt_error(&in->reporter, list->span, "syntax",
                 "expected one fact here; to join several, start the brackets with 'and'");
        return false;
    }
    if (!list->first || list->first->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, NULL, list,
                         function ? "a function in brackets, such as (total-cost),"
                                  : "a fact in brackets, such as (at box hall),");
        return false;
    }
    *index = wt_pddl_lookup(in, &table->names, list->first);
    if (*index == WITS_NONE) {
        wt_speller speller = speller_for(in, list->first);
        for (uint32_t i = 0; is_shown(in) && i < table->all.count; i++) {
            wt_speller_offer(&speller, table->all.items[i].shown.name);
        }
        report_unknown(in, list->first, function ? "unknown-function" : "unknown-predicate",
                       &speller,
                       function ? "; declare it in the domain's :functions"
                                : "; declare it in the domain's :predicates");
        return false;
    }
    const wt_predicate *predicate = &table->all.items[*index];
    if (!wt_pddl_check_count(in, list, predicate->shown.parameters,
                             predicate->shown.parameter_count)) {
        return false;
    }
    bool ok = true;
    uint32_t position = 0;
    for (const wt_sexpr *item = list->first->next; item; item = item->next, position++) {
        ok &= wt_pddl_read_argument(in, item, &arguments[position]) &&
              check_type(in, item, arguments[position], predicate, position);
    }
    return ok;
}
