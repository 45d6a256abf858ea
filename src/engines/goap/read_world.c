// Loads the domain, and reads how the agent's facts stand for its objects and predicates.
#include "engines/goap/reader.h"

static bool load_domain(goap_reader *in, const char *path, const char *text, size_t length) {
    wits_pddl_def def = wits_pddl_defaults();
    def.path = path;
    def.text = length ? text : "";
    def.length = length;
    def.log = in->loader->def.log;
    def.lint = in->loader->def.lint;
    wits_status status = wits_domain_load(in->loader->brain->runtime, &def, &in->program->domain);
    in->loader->out_of_memory |= status == WITS_ERROR_MEMORY;
    in->reporter->errors += status != WITS_OK;
    return status == WITS_OK;
}

// All else is blanked out, so that places in the domain are places in this file.
static bool load_inline(goap_reader *in, const wt_sexpr *domain) {
    const wt_source *source = in->reporter->source;
    char *text = wt_region_text(&in->loader->scratch, source->text, domain->span.end);
    for (uint32_t i = 0; text && i < domain->span.begin; i++) {
        text[i] = (char)(text[i] == '\n' ? '\n' : ' ');
    }
    return text && load_domain(in, source->path, text, domain->span.end);
}

static bool load_beside(goap_reader *in, const wt_sexpr *name) {
    const wits_runtime *runtime = in->loader->brain->runtime;
    wt_buffer path = wt_buffer_make(&runtime->allocator);
    wt_buffer bytes = wt_buffer_make(&runtime->allocator);
    wt_buffer_path_beside(&path, in->reporter->source->path, wt_goap_text(in, name));
    const char *whole = wt_buffer_text(&path);
    wits_status status = wt_read_named_file(&runtime->files, &path, &bytes);
    if (status == WITS_ERROR_MEMORY) {
        in->loader->out_of_memory = true;
    } else if (status != WITS_OK) {
        wt_error(in->reporter, name->span, "no-domain", "%s '%s'",
                 status == WITS_ERROR_NOT_FOUND ? "there is no file" : "cannot read", whole);
    }
    bool loaded = status == WITS_OK && load_domain(in, whole, bytes.bytes, bytes.size);
    wt_buffer_free(&path);
    wt_buffer_free(&bytes);
    in->domain_file = 1;
    return loaded && wt_add_source(in->loader, &in->program->domain->source);
}

bool wt_goap_read_domain(goap_reader *in, const wt_sexpr *domain) {
    const wt_sexpr *section = wt_goap_section(in, in->title, ":domain");
    if (!section == !domain) {
        wt_error(in->reporter, (section ? section : in->title)->span, "no-domain", "%s",
                 section ? "this file holds a domain already; remove one of the two"
                         : "the agent has no domain; add (:domain \"FILE.pddl\")");
        return false;
    }
    if (!section) {
        return load_inline(in, domain);
    }
    const wt_sexpr *name = section->first->next;
    if (section->count != 2 || (name->kind != GOAP_STRING && name->kind != GOAP_NAME)) {
        wt_goap_expected(in, NULL, section, "one file, as in (:domain \"workers.pddl\"),");
        return false;
    }
    return load_beside(in, name);
}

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

static void read_given(goap_reader *in) {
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
    read_given(in);
    GOAP_EACH_SECTION(in, section, ":facts") {
        for (const wt_sexpr *entry = section->first->next; entry; entry = entry->next) {
            wt_goap_expect(in, NULL, entry, WT_SEXPR_LIST, "a fact, such as (order ?item),");
        }
    }
}
