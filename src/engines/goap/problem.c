// Turns the facts of a key into a problem. It sorts them first, so that their order cannot matter.
#include <stdlib.h>

#include "engines/goap/grounding.h"
#include "planner/reader.h"

typedef struct key_fact {
    const goap_kind *kind;
    wt_term fact;
} key_fact;

static int compare_terms(wt_term a, wt_term b) {
    for (wt_term end = wt_after(a); a < end; a = wt_descend(a), b = wt_descend(b)) {
        if (wt_is(a, WT_ATOM) && wt_is(b, WT_ATOM) && strcmp(wt_text_of(a), wt_text_of(b)) != 0) {
            return strcmp(wt_text_of(a), wt_text_of(b));
        }
        if (*a != *b) {
            return *a < *b ? -1 : 1;
        }
        bool text = wt_is(a, WT_ATOM) || wt_is(a, WT_STRING);
        if ((wt_is(a, WT_ENTITY) || wt_is(a, WT_OBJECT)) && a[1] != b[1]) {
            return a[1] < b[1] ? -1 : 1;
        }
        if (text && !wt_equal(a, b)) {
            return memcmp(a + 1, b + 1, wt_length_of(a));
        }
    }
    return 0;
}

// The kinds of the types come first.
static int compare_facts(const void *first, const void *second) {
    const key_fact *a = first;
    const key_fact *b = second;
    return a->kind != b->kind ? (a->kind < b->kind ? -1 : 1) : compare_terms(a->fact, b->fact);
}

static bool number_object(goap_grounding *grounding, wt_term term) {
    const wits_allocator *allocator = grounding->region.allocator;
    return term &&
           wt_names_put(&grounding->object_numbers, allocator, (const char *)term, wt_bytes(term),
                        grounding->objects.count) &&
           WT_PUSH(allocator, &grounding->objects, term);
}

// Only explanations show this name. It must differ from all others.
static const char *name_for(const goap_grounding *grounding, wt_term term, wt_buffer *out) {
    char shown[96];
    wt_buffer text = wt_buffer_in(shown, sizeof shown);
    wits_value_print(wt_value_of(term), wt_buffer_sink(&text));
    for (const char *at = wt_buffer_text(&text); *at; at++) {
        char letter = (char)(*at == '(' ? '[' : *at == ')' ? ']' : wt_lower(*at));
        wt_buffer_add(out, &letter, 1);
    }
    while (wt_pddl_find(&grounding->problem->objects.names, wt_buffer_text(out)) != WITS_NONE) {
        wt_buffer_printf(out, "~%u", (unsigned)grounding->objects.count);
    }
    return wt_buffer_text(out);
}

static bool add_object(goap_grounding *grounding, wt_term term, wt_type_set types) {
    wits_problem *problem = grounding->problem;
    uint32_t known = goap_number_of(&grounding->object_numbers, term);
    char storage[WT_LONGEST_PDDL_NAME + 1];
    wt_buffer fresh = wt_buffer_in(storage, sizeof storage);
    const char *name = known == WITS_NONE ? name_for(grounding, term, &fresh)
                                          : problem->objects.all.items[known].name;
    return wt_objects_add(&problem->objects, problem->domain, &problem->region, name, strlen(name),
                          types) != WITS_NONE &&
           (known != WITS_NONE || number_object(grounding, term));
}

static bool add_constants(goap_grounding *grounding) {
    const wt_objects *constants = &grounding->program->domain->constants;
    for (uint32_t i = 0; i < constants->all.count; i++) {
        const char *name = constants->all.items[i].name;
        wt_cell *atom = WT_NEW(&grounding->region, wt_cell, wt_text_cells(strlen(name)));
        if (atom) {
            wt_write_text(atom, WT_ATOM, name, strlen(name));
        }
        if (!number_object(grounding, atom)) {
            return false;
        }
    }
    return true;
}

static bool add_declared(goap_grounding *grounding, const key_fact *entry) {
    return add_object(grounding, wt_first_arg(entry->fact),
                      wt_type_ancestors(grounding->program->domain, entry->kind->index));
}

static bool add_mentioned(goap_grounding *grounding, const key_fact *entry, uint32_t declared) {
    const wt_predicate *predicate = wt_predicate_at(grounding->program->domain, entry->kind->index);
    wt_term arg = wt_first_arg(entry->fact);
    for (uint32_t i = 0; i < entry->kind->arity; i++, arg = wt_after(arg)) {
        // A parameter with a choice of types does not say which this is.
        if (goap_number_of(&grounding->object_numbers, arg) >= declared &&
            predicate->shown.parameters[i].type[0] != '(' &&
            !add_object(grounding, arg, predicate->types[i])) {
            return false;
        }
    }
    return true;
}

static bool add_fact(goap_grounding *grounding, const key_fact *entry) {
    uint32_t objects[WT_MOST_ARGUMENTS];
    const goap_kind *kind = entry->kind;
    uint32_t count = kind->arity - (kind->role == GOAP_FUNCTION);
    if (wt_goap_find_objects(grounding, wt_first_arg(entry->fact), count, objects)) {
        return true;
    }
    // Anything but a number reads as NaN, which is refused like a negative cost.
    return (kind->role == GOAP_FUNCTION
                ? wits_problem_set_value(grounding->problem, kind->index, objects,
                                         wt_number_of(wt_arg(entry->fact, count)))
                : wits_problem_add_fact(grounding->problem, kind->index, objects)) !=
           WITS_ERROR_MEMORY;
}

static bool add_all(goap_grounding *grounding, const key_fact *facts) {
    bool ok = add_constants(grounding);
    uint32_t first = 0;
    for (; ok && first < grounding->key_count && facts[first].kind->role == GOAP_TYPE; first++) {
        ok = add_declared(grounding, &facts[first]);
    }
    uint32_t declared = grounding->objects.count;
    for (uint32_t i = first; ok && i < grounding->key_count; i++) {
        ok = facts[i].kind->role != GOAP_STATIC || add_mentioned(grounding, &facts[i], declared);
    }
    for (uint32_t i = first; ok && i < grounding->key_count; i++) {
        ok = add_fact(grounding, &facts[i]);
    }
    return ok;
}

bool wt_goap_make_problem(goap_grounding *grounding) {
    wt_region scratch = wt_region_make(grounding->region.allocator);
    key_fact *facts = WT_NEW(&scratch, key_fact, grounding->key_count);
    bool ok =
        facts && wits_problem_create(grounding->program->domain, &grounding->problem) == WITS_OK;
    if (ok) {
        wt_term at = grounding->key_facts.cells;
        for (uint32_t i = 0; i < grounding->key_count; i++, at = wt_after(at + 1)) {
            facts[i] = (key_fact){&grounding->program->key_kinds.items[*at], at + 1};
        }
        qsort(facts, grounding->key_count, sizeof *facts, compare_facts);
        ok = add_all(grounding, facts);
    }
    wt_region_free(&scratch);
    return ok;
}
