// Reads templates, with their variables, and the names that the domain declares.
#include "engines/goap/reader.h"

void wt_goap_open_scope(goap_reader *in) {
    in->variable_count = in->program->parameter_count;
    in->bound = ((uint64_t)1 << in->variable_count) - 1;
    in->part_count = 0;
}

static uint32_t find_variable(const goap_reader *in, const wt_sexpr *name) {
    for (uint32_t i = in->variable_count; i > 0; i--) {
        if (wt_goap_same_name(in, name, in->variables[i - 1])) {
            return i - 1;
        }
    }
    return WITS_NONE;
}

void wt_goap_declare(goap_reader *in, const wt_sexpr *variable) {
    if (in->variable_count == GOAP_MOST_VARIABLES) {
        wt_error(in->reporter, variable->span, "too-many-variables",
                 "there can be at most %d variables in one section", GOAP_MOST_VARIABLES);
        return;
    }
    in->bound |= (uint64_t)1 << in->variable_count;
    in->variables[in->variable_count++] = variable;
}

static void report_unbound(goap_reader *in, const wt_sexpr *item) {
    const char *name = wt_goap_text(in, item);
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < in->variable_count; i++) {
        if (in->bound >> i & 1) {
            wt_speller_offer(&speller, wt_goap_text(in, in->variables[i]));
        }
    }
    wt_error(in->reporter, item->span, "unknown-variable", "'%.*s' has no value here%s",
             GOAP_QUOTE(in, item),
             speller.best ? wt_speller_hint(&speller)
                          : "; it gets one from a fact before it in :when, outside 'or' and 'not'");
}

static uint32_t read_variable(goap_reader *in, const wt_sexpr *item, bool binds) {
    bool any = wt_goap_is(in, item, "?");
    uint32_t number = any ? WITS_NONE : find_variable(in, item);
    if (!binds && (number == WITS_NONE || !(in->bound >> number & 1))) {
        report_unbound(in, item);
        return WT_ANY_VARIABLE;
    }
    if (any) {
        return WT_ANY_VARIABLE;
    }
    if (number == WITS_NONE) {
        wt_goap_declare(in, item);
        return in->variable_count - 1;
    }
    in->bound |= (uint64_t)1 << number;
    return number;
}

static void read_name(goap_reader *in, const wt_sexpr *item) {
    const wt_objects *constants = &in->program->domain->constants;
    const char *text = wt_goap_text(in, item);
    uint32_t constant = wt_pddl_find(&constants->names, text);
    double number;
    if (constant != WITS_NONE) {
        wt_build_atom(&in->terms, constants->all.items[constant].name);
    } else if (wt_goap_number(in, item, &number)) {
        wt_build_number(&in->terms, number);
    } else if (wt_goap_is(in, item, "true") || wt_goap_is(in, item, "false")) {
        wt_build_value(&in->terms, wits_boolean(wt_goap_is(in, item, "true")));
    } else {
        wt_build_atom(&in->terms, text);
    }
}

void wt_goap_read_term(goap_reader *in, const wt_sexpr *item, bool binds) {
    if (item->kind == GOAP_VARIABLE) {
        wt_build_cell(&in->terms, WT_CELL(WT_VARIABLE, read_variable(in, item, binds), 1));
    } else if (item->kind == GOAP_STRING) {
        wt_build_string(&in->terms, wt_goap_text(in, item));
    } else if (item->kind == GOAP_NAME) {
        read_name(in, item);
    } else if (wt_goap_expect(in, NULL, item, WT_SEXPR_LIST, "a name, a number or a variable")) {
        wt_goap_read_fact(in, wt_goap_text(in, item->first), item, binds);
    } else {
        wt_build_value(&in->terms, wits_nil());
    }
}

void wt_goap_read_list(goap_reader *in, const wt_sexpr *first, bool binds) {
    uint32_t mark = in->terms.count;
    for (const wt_sexpr *item = first; item; item = item->next) {
        wt_build_item(&in->terms);
        wt_goap_read_term(in, item, binds);
    }
    wt_build_end_list(&in->terms, mark);
}

void wt_goap_read_fact(goap_reader *in, const char *name, const wt_sexpr *list, bool binds) {
    uint32_t mark = wt_build_compound(&in->terms, name);
    for (const wt_sexpr *item = list->first->next; item; item = item->next) {
        wt_goap_read_term(in, item, binds);
    }
    wt_build_end(&in->terms, mark);
}

wt_term wt_goap_take_term(goap_reader *in) {
    wt_term kept = NULL;
    if (in->terms.status == WITS_OK) {
        kept = wt_region_copy(in->loader->region, in->terms.cells, in->terms.count, sizeof *kept);
    }
    in->loader->out_of_memory |= !kept;
    wt_builder_clear(&in->terms);
    return kept ? kept : wt_nil();
}

goap_spellings wt_goap_spell(goap_reader *in, wt_term fact) {
    const char *name = wt_text_or(wt_name(fact), "");
    char *other = strchr(name, '-') ? wt_region_string(&in->loader->scratch, name) : NULL;
    if (!other) {
        return (goap_spellings){{fact, NULL}};
    }
    for (char *dash = other; (dash = strchr(dash, '-')) != NULL;) {
        *dash = '_';
    }
    uint32_t mark = wt_build_compound(&in->terms, other);
    for (uint32_t i = 0; i < wt_arity(fact); i++) {
        wt_build_term(&in->terms, wt_arg(fact, i));
    }
    wt_build_end(&in->terms, mark);
    return (goap_spellings){{fact, wt_goap_take_term(in)}};
}

uint32_t wt_goap_predicate(goap_reader *in, const wt_sexpr *name) {
    const wits_domain *domain = in->program->domain;
    const char *text = wt_goap_text(in, name);
    uint32_t predicate = wits_domain_find_predicate(domain, text);
    if (predicate == WITS_NONE) {
        wt_speller speller = wt_speller_make(text, strlen(text));
        for (uint32_t i = 0;
             wt_would_show(in->reporter, WITS_ERROR) && i < domain->predicates.all.count; i++) {
            wt_speller_offer(&speller, wits_domain_predicate(domain, i)->name);
        }
        wt_error(in->reporter, name->span, "unknown-predicate", "unknown predicate '%.*s'%s",
                 GOAP_QUOTE(in, name),
                 speller.best ? wt_speller_hint(&speller)
                              : "; declare it in the domain's :predicates");
    }
    return predicate;
}

uint32_t wt_goap_predicate_of(goap_reader *in, const wt_sexpr *list) {
    if (!wt_goap_expect(in, NULL, list, WT_SEXPR_LIST, "a fact, such as (holding sword),")) {
        return WITS_NONE;
    }
    uint32_t predicate = wt_goap_predicate(in, list->first);
    bool fits = predicate != WITS_NONE &&
                wt_goap_check_count(in, list, wt_predicate_arity(in->program->domain, predicate));
    return fits ? predicate : WITS_NONE;
}

uint32_t wt_goap_schema(goap_reader *in, const wt_sexpr *name) {
    const wits_domain *domain = in->program->domain;
    const char *text = wt_goap_text(in, name);
    uint32_t schema = wits_domain_find_schema(domain, text);
    if (schema == WITS_NONE) {
        wt_speller speller = wt_speller_make(text, strlen(text));
        for (uint32_t i = 0; wt_would_show(in->reporter, WITS_ERROR) && i < domain->schemas.count;
             i++) {
            wt_speller_offer(&speller, goap_schema(in->program, i)->name);
        }
        wt_error(in->reporter, name->span, "unknown-action", "the domain has no action '%.*s'%s",
                 GOAP_QUOTE(in, name), wt_speller_hint(&speller));
    }
    return schema;
}
