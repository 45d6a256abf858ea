// Constants, variables, and the terms that patterns match and conclusions build.
#include "engines/rules/compiler.h"

static void build_symbol(wt_builder *out, const char *name) {
    bool is_true = strcmp(name, "true") == 0;
    wt_build_value(out, is_true || strcmp(name, "false") == 0 ? wits_boolean(is_true)
                        : strcmp(name, "nil") == 0            ? wits_nil()
                                                              : wits_atom(name));
}

static bool build_constant(rules_compiler *compiler, rules_form *form) {
    wt_builder *out = &compiler->terms;
    uint32_t mark = out->count;
    switch (form->kind) {
    case RULES_FORM_NUMBER:
        wt_build_number(out, form->number);
        return true;
    case RULES_FORM_SYMBOL:
        build_symbol(out, form->text);
        return true;
    case RULES_FORM_STRING:
        wt_buffer_clear(&compiler->text);
        wt_rules_unquote(form, &compiler->text);
        wt_build_string(out, wt_buffer_text(&compiler->text));
        return rules_kept(compiler, !compiler->text.failed);
    case RULES_FORM_LIST:
        for (rules_form *item = form->first; item; item = item->next) {
            wt_build_item(out);
            if (!build_constant(compiler, item)) {
                return false;
            }
        }
        wt_build_end_list(out, mark);
        return true;
    default:
        return wt_rules_blame(compiler, form, "quoted-variable",
                              "%s is quoted, so it has no value here; take away the '", form->text);
    }
}

static wt_term keep_built(rules_compiler *compiler) {
    const wt_builder *built = &compiler->terms;
    return rules_kept(compiler, built->status == WITS_OK)
               ? wt_region_copy(compiler->region, built->cells, built->count, sizeof(wt_cell))
               : NULL;
}

wt_term wt_rules_constant(rules_compiler *compiler, rules_form *form) {
    wt_builder_clear(&compiler->terms);
    return build_constant(compiler, form) ? keep_built(compiler) : NULL;
}

wt_term wt_rules_atom(rules_compiler *compiler, const char *name) {
    wt_builder_clear(&compiler->terms);
    wt_build_atom(&compiler->terms, name);
    return keep_built(compiler);
}

uint32_t wt_rules_slot(rules_scope *scope, rules_form *variable) {
    for (uint32_t slot = 0; slot < scope->count; slot++) {
        if (strcmp(scope->names[slot], variable->text) == 0) {
            return slot;
        }
    }
    if (scope->count == RULES_MOST_VARIABLES) {
        wt_rules_blame(scope->compiler, variable, "rule-too-large",
                       "a rule has at most %d variables; split this one", RULES_MOST_VARIABLES);
        return WITS_NONE;
    }
    scope->names[scope->count] = variable->text;
    return scope->count++;
}

uint32_t wt_rules_bound_slot(rules_scope *scope, rules_form *variable) {
    if (variable->kind == RULES_FORM_WILDCARD) {
        wt_rules_blame(scope->compiler, variable, "unbound-variable",
                       "%s matches anything and keeps no value, but one is needed here; name it, "
                       "as in ?place",
                       variable->text);
        return WITS_NONE;
    }
    uint32_t slot = wt_rules_slot(scope, variable);
    if (slot == WITS_NONE || (scope->bound >> slot & 1)) {
        return slot;
    }
    wt_speller speller = wt_speller_make(variable->text, strlen(variable->text));
    for (uint32_t other = 0; other < scope->count; other++) {
        if (scope->bound >> other & 1) {
            wt_speller_offer(&speller, scope->names[other]);
        }
    }
    // Names such as ?x and ?y are all a letter apart.
    bool is_likely = speller.best && strlen(variable->text) > 3;
    wt_rules_blame(scope->compiler, variable, "unbound-variable", "%s has no value here%s",
                   variable->text,
                   is_likely ? wt_speller_hint(&speller)
                             : "; put it in a pattern or a func's result, outside any 'not' and in "
                               "each branch of an 'or'");
    return WITS_NONE;
}

static bool check_name(rules_compiler *compiler, rules_form *form) {
    rules_form *name = form->kind == RULES_FORM_LIST ? form->first : form;
    if (!name || name->kind != RULES_FORM_SYMBOL) {
        return wt_rules_blame(compiler, name ? name : form, "invalid-name",
                              "a fact starts with its name, as in (location ?who ?x ?y)%s",
                              name && name->first ? "; to join conditions, write (and ...)" : "");
    }
    char first = name->text[0];
    if (wt_is_letter(first) || first == '_' || (first & 0x80)) {
        return true;
    }
    return wt_rules_blame(compiler, name, "invalid-name", "'%s' cannot name a fact; %s", name->text,
                          wt_rules_is_lisp_word(name->text)
                              ? "to compute, write a condition such as (func + ?a 1 ?sum) or "
                                "(test (< ?a 200))"
                              : "start the name with a letter");
}

// `earlier` has the variables that were bound before this whole term.
static bool compile(rules_scope *scope, rules_form *form, rules_use use, uint64_t earlier,
                    rules_term *term);

static bool compile_compound(rules_scope *scope, rules_form *form, rules_use use, uint64_t earlier,
                             rules_term *term) {
    rules_compiler *compiler = scope->compiler;
    if (!check_name(compiler, form)) {
        return false;
    }
    uint32_t arity = form->first ? form->count - 1 : 0;
    rules_term *args = WT_NEW(compiler->region, rules_term, arity + 1);
    *term = (rules_term){.kind = arity ? RULES_COMPOUND : RULES_CONSTANT,
                         .arity = arity,
                         .cells = wt_rules_atom(compiler, (form->first ? form->first : form)->text),
                         .args = args};
    bool ok = args && term->cells;
    term->name_size = ok ? wt_size(term->cells) : 0;
    for (rules_form *arg = form->first ? form->first->next : NULL; args && arg; arg = arg->next) {
        ok &= compile(scope, arg, use, earlier, args++);
    }
    return ok;
}

static bool compile(rules_scope *scope, rules_form *form, rules_use use, uint64_t earlier,
                    rules_term *term) {
    bool is_quoted = form->first && form->count == 2 && rules_starts_with(form, "quote");
    if (form->kind == RULES_FORM_WILDCARD && use == RULES_TO_MATCH) {
        *term = (rules_term){.kind = RULES_ANY};
        return true;
    }
    if (form->kind == RULES_FORM_VARIABLE || form->kind == RULES_FORM_WILDCARD) {
        uint32_t slot =
            use == RULES_TO_MATCH ? wt_rules_slot(scope, form) : wt_rules_bound_slot(scope, form);
        if (slot == WITS_NONE) {
            return false;
        }
        *term = (rules_term){.kind = scope->bound >> slot & 1 ? RULES_BOUND : RULES_BIND,
                             .slot = slot,
                             .repeats = !(earlier >> slot & 1)};
        scope->bound |= UINT64_C(1) << slot;
        return true;
    }
    if (form->first && !is_quoted) {
        return compile_compound(scope, form, use, earlier, term);
    }
    *term = (rules_term){
        .kind = RULES_CONSTANT,
        .cells = wt_rules_constant(scope->compiler, is_quoted ? form->first->next : form)};
    return term->cells != NULL;
}

bool wt_rules_compile_term(rules_scope *scope, rules_form *form, rules_use use, rules_term *term) {
    return compile(scope, form, use, scope->bound, term);
}

static rules_predicate *find_predicate(rules_compiler *compiler, const rules_term *term) {
    wt_buffer *key = &compiler->text;
    wt_buffer_clear(key);
    wt_buffer_printf(key, "%s/%u", wt_text_of(term->cells), (unsigned)term->arity);
    if (!rules_kept(compiler, !key->failed)) {
        return NULL;
    }
    uint32_t index = wt_names_find(&compiler->predicate_names, key->bytes, key->size);
    if (index != WITS_NONE) {
        return compiler->predicates.items[index];
    }
    const char *name = wt_region_text(compiler->scratch, key->bytes, key->size);
    rules_predicate *made = WT_NEW(compiler->region, rules_predicate, 1);
    if (!name || !made ||
        !rules_kept(compiler, WT_PUSH(compiler->allocator, &compiler->predicates, made) &&
                                  wt_names_put(&compiler->predicate_names, compiler->allocator,
                                               name, key->size, compiler->predicates.count - 1))) {
        return NULL;
    }
    *made = (rules_predicate){.name = term->cells,
                              .arity = term->arity,
                              .key = wt_facts_run_key(term->cells, term->arity),
                              .read_at = WITS_NONE,
                              .concluded_at = WITS_NONE,
                              .prints = wt_is_named(term->cells, "print")};
    return made;
}

// Other Lisps ignore case. Here (AND ...) would be a pattern that never matches.
static bool check_case(rules_compiler *compiler, rules_form *name) {
    static const char *const words[] = {"and", "or", "not", "func", "test", "upload-cmd", "print"};
    for (size_t i = 0; name && i < WT_COUNT(words); i++) {
        if (strcmp(name->text, words[i]) != 0 &&
            wt_text_is_any_case(name->text, strlen(name->text), words[i])) {
            return wt_rules_blame(compiler, name, "invalid-name",
                                  "'%s' is written in small letters: %s", name->text, words[i]);
        }
    }
    return true;
}

rules_predicate *wt_rules_compile_fact(rules_scope *scope, rules_form *form, rules_use use,
                                       rules_term *term) {
    rules_predicate *predicate = check_case(scope->compiler, form->first) &&
                                         compile_compound(scope, form, use, scope->bound, term)
                                     ? find_predicate(scope->compiler, term)
                                     : NULL;
    if (predicate) {
        uint32_t *first = use == RULES_TO_MATCH ? &predicate->read_at : &predicate->concluded_at;
        *first = WT_MIN(*first, form->node);
    }
    return predicate;
}
