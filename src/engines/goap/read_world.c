// Reads how the agent's facts stand for the domain's objects and predicates.
#include "engines/goap/reader.h"

static void give_role(goap_reader *in, const wt_sexpr *name, uint32_t predicate, goap_role role) {
    if (predicate == WITS_NONE) {
        return;
    }
    goap_role *known = &in->program->roles[predicate];
    if (*known == GOAP_DERIVED || *known == GOAP_DEFINED) {
        wt_error(in->reporter, name->span, "repeated-name", "'%.*s' is %s already",
                 GOAP_QUOTE(in, name), *known == GOAP_DERIVED ? "derived" : "defined");
    } else {
        *known = role;
    }
}

static void read_role_list(goap_reader *in, const char *keyword, goap_role role) {
    GOAP_EACH_SECTION(in, section, keyword) {
        for (const wt_sexpr *name = section->first->next; name; name = name->next) {
            if (wt_goap_expect(in, NULL, name, GOAP_NAME, "the name of a predicate")) {
                give_role(in, name, wt_goap_predicate(in, name), role);
                in->program->tracks |= role == GOAP_TRACKED;
            }
        }
    }
}

static void read_defined_roles(goap_reader *in) {
    uint32_t count = 0;
    GOAP_EACH_SECTION(in, section, ":define") {
        const wt_sexpr *head = section->first->next;
        if (section->count != 3 || head->count != 1) {
            wt_goap_expected(in, NULL, section,
                             "a predicate without parameters and a condition, as in "
                             "(:define (weak) (< (Health) 40)),");
        } else if (++count > GOAP_MOST_DEFINITIONS) {
            wt_error(in->reporter, head->span, "too-many-definitions",
                     "there can be at most %d of these", GOAP_MOST_DEFINITIONS);
        } else {
            give_role(in, head->first, wt_goap_predicate_of(in, head), GOAP_DEFINED);
        }
    }
}

static goap_spellings spell_name(goap_reader *in, const char *name) {
    wt_build_atom(&in->terms, name);
    return wt_goap_spell(in, wt_goap_take_term(in));
}

static void add_kind(goap_kinds *kinds, goap_spellings name, goap_kind kind) {
    for (uint32_t i = 0; i < 2 && name.as[i]; i++) {
        kind.name = name.as[i];
        kinds->items[kinds->count++] = kind;
    }
}

static void list_predicate(goap_reader *in, uint32_t index) {
    goap_program *program = in->program;
    const wits_predicate *predicate = wits_domain_predicate(program->domain, index);
    goap_spellings name = program->names[index] = spell_name(in, predicate->name);
    goap_kind kind = {NULL, predicate->parameter_count, index, program->roles[index]};
    // A predicate that is itself spelt with '_' keeps that spelling to itself.
    if (name.as[1] &&
        wits_domain_find_predicate(program->domain, wt_text_or(name.as[1], "")) != WITS_NONE) {
        name.as[1] = program->names[index].as[1] = NULL;
    }
    if (kind.role <= GOAP_TRACKED) {
        add_kind(kind.role == GOAP_STATIC ? &program->key_kinds : &program->state_kinds, name,
                 kind);
    }
    for (uint32_t i = 0; i < 2 && name.as[i]; i++) {
        const char *text = wt_text_or(name.as[i], "");
        in->loader->out_of_memory |=
            !wt_names_put(&program->predicates, in->terms.allocator, text, strlen(text), index);
    }
}

static void list_kinds(goap_reader *in) {
    goap_program *program = in->program;
    const wits_domain *domain = program->domain;
    size_t predicates = domain->predicates.all.count;
    size_t all = predicates + domain->types.count + domain->functions.all.count;
    program->key_kinds.items = WT_NEW(in->loader->region, goap_kind, 2 * all);
    program->state_kinds.items = WT_NEW(in->loader->region, goap_kind, 2 * predicates);
    program->names = WT_NEW(in->loader->region, goap_spellings, predicates);
    if (wt_loader_exhausted(in->loader)) {
        return;
    }
    for (uint32_t i = 0; i < domain->types.count; i++) {
        add_kind(&program->key_kinds, spell_name(in, domain->types.items[i]),
                 (goap_kind){NULL, 1, i, GOAP_TYPE});
    }
    for (uint32_t i = 0; i < predicates; i++) {
        list_predicate(in, i);
    }
    for (uint32_t i = 0; i < domain->functions.all.count; i++) {
        const wits_predicate *function = wits_domain_function(domain, i);
        if (i != domain->total_cost) {
            add_kind(&program->key_kinds, spell_name(in, function->name),
                     (goap_kind){NULL, function->parameter_count + 1, i, GOAP_FUNCTION});
        }
    }
    program->profile_name = spell_name(in, "profile").as[0];
}

void wt_goap_read_world(goap_reader *in) {
    goap_program *program = in->program;
    const wits_domain *domain = program->domain;
    program->roles = WT_NEW(in->loader->region, goap_role, domain->predicates.all.count);
    program->given = wt_heap_create(in->terms.allocator, sizeof(wt_fact_store), 0, 1U << 30);
    in->loader->out_of_memory |= !program->given;
    if (wt_loader_exhausted(in->loader)) {
        return;
    }
    for (uint32_t i = 0; i < domain->predicates.all.count; i++) {
        const wits_predicate *predicate = wits_domain_predicate(domain, i);
        bool changes = predicate->added || predicate->deleted || !predicate->parameter_count;
        program->roles[i] = predicate->derived ? GOAP_DERIVED
                            : changes          ? GOAP_CHANGING
                                               : GOAP_STATIC;
    }
    read_role_list(in, ":changing", GOAP_CHANGING);
    read_role_list(in, ":track", GOAP_TRACKED);
    read_defined_roles(in);
    list_kinds(in);
    wt_goap_read_given(in);
    GOAP_EACH_SECTION(in, section, ":facts") {
        for (const wt_sexpr *entry = section->first->next; entry; entry = entry->next) {
            wt_goap_expect(in, NULL, entry, WT_SEXPR_LIST, "a fact, such as (order ?item),");
        }
    }
}
