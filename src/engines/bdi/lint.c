// Keeps a program's items as they are read, lists what they define, and takes each to its checks.
#include "engines/bdi/lint.h"

static const wits_allocator *allocator_of(const bdi_linter *linter) {
    return linter->loader->region->allocator;
}

void wt_bdi_lint_keep(bdi_linter *linter, const bdi_item *item) {
    wt_region *scratch = &linter->loader->scratch;
    uint32_t size = wt_size(item->term);
    bdi_linted kept = {*item, WT_NEW(scratch, uint8_t, size)};
    kept.item.term = wt_region_copy(scratch, item->term, size, sizeof(wt_cell));
    kept.item.spans = wt_region_copy(scratch, item->spans, size, sizeof(wits_span));
    linter->loader->out_of_memory |= !WT_PUSH(allocator_of(linter), &linter->items, kept);
}

void wt_bdi_lint_warn(bdi_linter *linter, wt_term part, const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(&linter->loader->reporter, WITS_WARNING, bdi_span_in(linter->at, part), code, format,
               args);
    va_end(args);
}

bool wt_bdi_is_first_report(bdi_linter *linter, const char *name) {
    bool first = wt_names_find(&linter->reported, name, strlen(name)) == WITS_NONE;
    linter->loader->out_of_memory |=
        !wt_names_put(&linter->reported, allocator_of(linter), name, strlen(name), 0);
    return first;
}

const bdi_definition *wt_bdi_next_definition(bdi_linter *linter, const char *name,
                                             const bdi_definition *last) {
    uint32_t index = last ? last->earlier : wt_names_find(&linter->newest, name, strlen(name));
    return index != WITS_NONE && bdi_can_afford(linter, 1) ? &linter->definitions.items[index]
                                                           : NULL;
}

static void define(bdi_linter *linter, bdi_definition definition) {
    const char *name = bdi_name_of(definition.literal);
    definition.earlier = wt_names_find(&linter->newest, name, strlen(name));
    linter->loader->out_of_memory |=
        !WT_PUSH(allocator_of(linter), &linter->definitions, definition) ||
        !wt_names_put(&linter->newest, allocator_of(linter), name, strlen(name),
                      linter->definitions.count - 1);
}

// It goes no deeper than the reader does.
static void define_plan(bdi_linter *linter, const bdi_linted *owner, wt_term plan, wt_term parent) {
    bdi_definition definition = {.plan = plan,
                                 .parent = parent,
                                 .owner = owner,
                                 .quoted = bdi_role_in(owner, plan) != BDI_ROLE_CLAUSE};
    definition.literal = wt_bdi_split_trigger(wt_arg(plan, BDI_PLAN_TRIGGER), &definition.event);
    if (definition.literal) {
        define(linter, definition);
    }
    for (wt_term at = wt_arg(plan, BDI_PLAN_SUBPLANS); wt_is(at, WT_CONS); at = wt_rest(at)) {
        define_plan(linter, owner, wt_first(at), plan);
    }
}

static void note_plan_changes(bdi_linter *linter, wt_term term) {
    bool is_call = wt_is(term, WT_COMPOUND);
    linter->learns_plans |=
        is_call && (wt_is_named(term, ".include") ||
                    (wt_is_named(term, ".add_plan") && !bdi_is_quoted(wt_arg(term, 0))) ||
                    (wt_is_named(term, ".send") && wt_is_named(wt_arg(term, 1), "askHow")));
    linter->removes_plans |=
        is_call && (wt_is_named(term, ".remove_plan") ||
                    (bdi_is(term, BDI_STEP, 2) && wt_is_named(wt_arg(term, 0), "-") &&
                     bdi_is_quoted(wt_arg(term, 1))));
}

static void survey(bdi_linter *linter, const bdi_linted *owner) {
    wt_term term = owner->item.term;
    wt_bdi_assign_roles(owner);
    for (wt_term at = term; at < wt_after(term); at = wt_descend(at)) {
        bdi_role role = bdi_role_in(owner, at);
        note_plan_changes(linter, at);
        if (bdi_is(at, BDI_PLAN, BDI_PLAN_ARITY) && (at == term || role != BDI_ROLE_CLAUSE)) {
            define_plan(linter, owner, at, NULL);
        } else if (role == BDI_ROLE_BELIEF ||
                   (role == BDI_ROLE_QUOTED && bdi_is(at, BDI_RULE, 2))) {
            wt_term belief = bdi_is(at, BDI_RULE, 2) ? wt_arg(at, 0) : at;
            define(linter, (bdi_definition){.literal = belief, .owner = owner, .event = BDI_QUERY});
        }
    }
}

static void check_term(bdi_linter *linter, wt_term term) {
    bdi_role role = bdi_role_in(linter->at, term);
    wt_term bare = wt_bare(term);
    if (!wt_is_literal(bare) || bdi_is_quoted(bare)) {
        return;
    }
    bool dotted = bdi_is_dotted(wt_name(bare));
    if (role == BDI_ROLE_GOAL) {
        wt_bdi_lint_goal(linter, term);
    } else if (dotted && (role == BDI_ROLE_FORMULA || role == BDI_ROLE_STEP)) {
        wt_bdi_lint_internal_action(linter, bare);
    } else if (dotted && term == bare && role <= BDI_ROLE_VALUE) {
        wt_bdi_lint_function(linter, term);
    } else if (role == BDI_ROLE_FORMULA && wt_bdi_is_belief(term)) {
        wt_bdi_lint_query(linter, term);
    } else if (role == BDI_ROLE_STEP && wt_bdi_is_belief(term)) {
        wt_bdi_lint_action(linter, bare);
    }
}

static void check_all(bdi_linter *linter) {
    const bdi_definition *definitions = linter->definitions.items;
    uint32_t next = 0;
    for (uint32_t i = 0; i < linter->items.count && !wt_loader_exhausted(linter->loader); i++) {
        const bdi_item *item = &linter->items.items[i].item;
        linter->at = &linter->items.items[i];
        linter->loader->reporter.source = item->source;
        for (; next < linter->definitions.count && definitions[next].owner == linter->at; next++) {
            if (definitions[next].plan && !definitions[next].quoted && !item->generated) {
                wt_bdi_lint_shadow(linter, &definitions[next]);
                if (definitions[next].event == BDI_ACHIEVE_FAILED) {
                    wt_bdi_lint_handler(linter, definitions[next].literal);
                }
            }
        }
        for (wt_term at = item->term; !item->generated && at < wt_after(item->term);
             at = wt_descend(at)) {
            check_term(linter, at);
        }
        if (!item->generated) {
            wt_bdi_lint_variables(linter);
        }
    }
}

void wt_bdi_lint_finish(bdi_linter *linter) {
    wt_loader *loader = linter->loader;
    const wt_source *source = loader->reporter.source;
    linter->patterns = wt_builder_make(allocator_of(linter));
    linter->bindings = wt_builder_make(allocator_of(linter));
    // After a syntax error plans are missing, and the checks would mislead.
    bool sound = loader->reporter.errors == 0;
    for (uint32_t i = 0; sound && i < linter->items.count && !wt_loader_exhausted(loader); i++) {
        survey(linter, &linter->items.items[i]);
    }
    if (sound) {
        check_all(linter);
    }
    if (!bdi_can_afford(linter, 0)) {
        wt_report_file(loader->def.log, WITS_NOTE, loader->def.path, "partly-checked",
                       "this program is so large that not all of its plans were compared");
    }
    loader->reporter.source = source;
    wt_builder_free(&linter->patterns);
    wt_builder_free(&linter->bindings);
    wt_names_free(&linter->newest, allocator_of(linter));
    wt_names_free(&linter->reported, allocator_of(linter));
    WT_FREE_ARRAY(allocator_of(linter), &linter->definitions);
    WT_FREE_ARRAY(allocator_of(linter), &linter->items);
}
