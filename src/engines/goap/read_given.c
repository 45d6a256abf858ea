// Reads :objects and :init, the facts that the file itself gives every agent.
#include "engines/goap/reader.h"

static void give_fact(goap_reader *in) {
    wt_fact *fact;
    in->loader->out_of_memory |=
        in->terms.status != WITS_OK ||
        wt_facts_add(goap_given_facts(in->program), in->terms.cells, false, &fact) != WITS_OK;
    wt_builder_clear(&in->terms);
}

static const char *read_type(goap_reader *in, const wt_sexpr *dash) {
    const wits_domain *domain = in->program->domain;
    if (!dash || !wt_goap_expect(in, dash->parent, dash->next, GOAP_NAME, "a type after the '-'")) {
        return domain->types.items[0];
    }
    const char *name = wt_goap_text(in, dash->next);
    uint32_t type = wits_domain_find_type(domain, name);
    if (type == WITS_NONE) {
        wt_speller speller = wt_speller_make(name, strlen(name));
        for (uint32_t i = 0; i < domain->types.count; i++) {
            wt_speller_offer(&speller, domain->types.items[i]);
        }
        wt_error(in->reporter, dash->next->span, "unknown-type", "unknown type '%.*s'%s",
                 GOAP_QUOTE(in, dash->next), wt_speller_hint(&speller));
    }
    return domain->types.items[type == WITS_NONE ? 0 : type];
}

static void read_objects(goap_reader *in, const wt_sexpr *item, wt_objects *declared) {
    while (item) {
        const wt_sexpr *dash = item;
        while (dash && !wt_goap_is(in, dash, "-")) {
            dash = dash->next;
        }
        for (const char *type = read_type(in, dash); item && item != dash; item = item->next) {
            uint32_t mark = wt_build_compound(&in->terms, type);
            wt_goap_read_term(in, item, false);
            wt_build_end(&in->terms, mark);
            give_fact(in);
            wt_goap_note_object(in, declared, item, type);
        }
        item = dash && dash->next ? dash->next->next : NULL;
    }
}

static void read_value(goap_reader *in, const wt_sexpr *list) {
    const wits_domain *domain = in->program->domain;
    const wt_sexpr *call = list->first->next;
    const wits_predicate *function = NULL;
    double value = 0;
    if (list->count == 3 && call->first && wt_goap_number(in, call->next, &value)) {
        const char *name = wt_goap_text(in, call->first);
        function = wits_domain_function(domain, wits_domain_find_function(domain, name));
    }
    if (!function) {
        wt_goap_expected(in, NULL, list, "a function of the domain and a number");
    } else if (value < 0 || value > WITS_PLANNER_MAX_COST) {
        wt_error(in->reporter, call->next->span, "bad-cost", "a cost must be from 0 to 1000000000");
    } else if (wt_goap_check_count(in, call, function->parameter_count)) {
        uint32_t mark = wt_build_compound(&in->terms, function->name);
        for (const wt_sexpr *item = call->first->next; item; item = item->next) {
            wt_goap_read_term(in, item, false);
        }
        wt_build_number(&in->terms, value);
        wt_build_end(&in->terms, mark);
        give_fact(in);
    }
}

static void read_first_fact(goap_reader *in, const wt_sexpr *item, const wt_objects *declared,
                            wt_builder *tracked) {
    uint32_t predicate = wt_goap_predicate_of(in, item);
    if (predicate == WITS_NONE) {
        return;
    }
    wt_goap_lint_objects(in, declared, item, predicate);
    goap_role role = in->program->roles[predicate];
    if (role > GOAP_TRACKED) {
        wt_error(in->reporter, item->span, "derived-changed",
                 "'%.*s' follows from other things, so it cannot be in :init",
                 GOAP_QUOTE(in, item->first));
    }
    wt_goap_read_fact(in, wits_domain_predicate(in->program->domain, predicate)->name, item, false);
    if (role == GOAP_TRACKED) {
        wt_build_item(tracked);
        wt_build_term(tracked, wt_goap_take_term(in));
    } else {
        give_fact(in);
    }
}

void wt_goap_read_given(goap_reader *in) {
    wt_builder tracked = wt_builder_make(in->terms.allocator);
    wt_objects declared = {0};
    in->variable_count = 0;
    GOAP_EACH_SECTION(in, section, ":objects") {
        read_objects(in, section->first->next, &declared);
    }
    GOAP_EACH_SECTION(in, section, ":init") {
        for (const wt_sexpr *item = section->first->next; item; item = item->next) {
            if (wt_goap_starts(in, item, "=")) {
                read_value(in, item);
            } else {
                read_first_fact(in, item, &declared, &tracked);
            }
        }
    }
    wt_objects_free(&declared, in->loader->scratch.allocator);
    wt_build_end_list(&tracked, 0);
    wt_builder_free(&in->terms);
    in->terms = tracked;
    in->program->first_facts = wt_goap_take_term(in);
}
