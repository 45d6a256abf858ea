// Turns what the reader finds in a file into a program and its graph.
#include "engines/bdi/builtins.h"
#include "engines/bdi/graph.h"
#include "engines/bdi/include.h"
#include "engines/bdi/lint.h"
#include "engines/bdi/shape.h"

typedef struct loading {
    wt_loader *loader;
    bdi_program *program;
    const wits_allocator *allocator;
    WT_ARRAY(const bdi_clause *) clauses;
    WT_ARRAY(bdi_initial) beliefs;
    WT_ARRAY(bdi_initial) goals;
    WT_ARRAY(bdi_rule_function) functions;
    wt_builder code;
    wt_builder cells;
    wt_builder label;
    wt_builder shown;
    wt_buffer text;
    wt_names labels;
    const bdi_item *item; // The one being taken.
    bdi_linter linter;
    uint32_t plan_count;
    bool hidden; // It is reading the engine's own plans.
} loading;

static uint64_t hash_of(wt_term term, wt_buffer *text) {
    wt_buffer_clear(text);
    wt_bdi_print_code(term, text);
    return wt_hash_bytes(0, text->bytes, text->size);
}

// `shown` is the node's label, and with a hash of all of `term` its id, unless it has a `name`.
static uint32_t add_node(loading *load, uint32_t parent, const char *kind, const char *name,
                         wt_term shown, wt_term term, wits_span span) {
    char label_text[120];
    wt_buffer label = wt_buffer_in(label_text, sizeof label_text);
    // Without its number, `_` is shown as it was written.
    wt_builder_clear(&load->shown);
    wt_build_term(&load->shown, shown);
    if (load->shown.status == WITS_OK) {
        wt_anonymise(load->shown.cells);
        wt_bdi_print_code(load->shown.cells, &label);
    }
    wt_buffer_text(&label);
    char id_text[80];
    wt_buffer id = wt_buffer_in(id_text, sizeof id_text);
    if (!name) {
        wt_buffer_printf(
            &id, "%.*s#%08x",
            (int)wt_utf8_whole_length(label_text, WT_MIN(strcspn(label_text, "([/ "), 40)),
            label_text, (unsigned)(hash_of(term, &load->text) >> 32));
    }
    load->loader->out_of_memory |= load->text.failed || load->shown.status != WITS_OK;
    return wt_add_node(load->loader, parent, kind, name ? name : wt_buffer_text(&id), label_text,
                       span);
}

// An action that the vocabulary lacks may be a brain. If not, its step fails when it is reached.
static void bind_action(loading *load, wt_term step, uint32_t node, wits_span span) {
    wt_loader *loader = load->loader;
    const char *name = wt_text_or(wt_name(wt_bare(step)), "");
    const bdi_word *word = wt_bdi_find_word(load->program, true, name);
    uint32_t errors = loader->reporter.errors;
    // The resolver may have defined it for an earlier step.
    const wt_primitive *target =
        word ? word->primitive : wt_vocabulary_find(loader->def.vocabulary, WITS_WORD_ACTION, name);
    target = target ? target : wt_resolve_missing(loader, WITS_WORD_ACTION, name, span);
    wt_site *site = target ? WT_NEW(loader->region, wt_site, 1) : NULL;
    if (site) {
        wt_bind_site(loader, site, target, node);
    } else if (!target && loader->reporter.errors == errors && load->program->word_count > 0) {
        wt_speller speller = wt_speller_make(name, strlen(name));
        if (wt_would_show(&loader->reporter, WITS_WARNING)) {
            wt_bdi_suggest_words(load->program, &loader->scratch, &speller);
        }
        wt_warning(&loader->reporter, span, "unknown-action", "unknown action '%s'%s", name,
                   wt_speller_hint(&speller));
    }
}

// Whether it calls one of the host's actions as an internal action.
static bool is_dotted_action(const loading *load, wt_term term) {
    if (!wt_is_literal(term) || term != wt_bare(term) || !bdi_is_dotted(wt_name(term))) {
        return false;
    }
    const char *name = wt_text_of(wt_name(term));
    return wt_bdi_find_word(load->program, true, name) &&
           !wt_bdi_find_word(load->program, false, name) && wt_bdi_find_builtin(name) == WITS_NONE;
}

static uint32_t add_inner_node(void *context, uint32_t parent, const char *kind, wt_term term,
                               wits_span span) {
    loading *load = context;
    // A step that holds others goes by its condition, so that editing those does not rename it.
    wt_term own = bdi_holds_steps(term) ? wt_arg(term, 0) : term;
    uint32_t node = add_node(load, parent, kind, NULL, own, own, span);
    wt_bdi_add_editables(load->loader, node, load->item, term);
    bool is_test =
        strcmp(kind, "not") == 0 || (strcmp(kind, "test") == 0 && !is_dotted_action(load, term));
    wt_set_role(load->loader, node,
                strcmp(kind, "step") == 0 ? WITS_ROLE_STEP
                : is_test                 ? WITS_ROLE_TEST
                                          : WITS_ROLE_PART);
    if (node != WITS_NONE && (strcmp(kind, "action") == 0 || is_dotted_action(load, term))) {
        bind_action(load, term, node, span);
    }
    return node;
}

void wt_bdi_build_label(wt_term plan, uint32_t number, wt_term source, const char *path,
                        bool jason1, wt_builder *out) {
    wt_term written = wt_arg(plan, BDI_PLAN_LABEL);
    uint32_t mark = out->count;
    char text[600];
    wt_buffer made = wt_buffer_in(text, sizeof text);
    if (wt_is_literal(written) && !wt_is_named(wt_bare(written), "")) {
        wt_build_term(out, wt_unannotated(written));
    } else {
        wt_buffer_printf(&made, "p__%u", (unsigned)number);
        wt_build_atom(out, wt_buffer_text(&made));
    }
    for (wt_term at = bdi_annotations(written); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_bdi_annotate(out, mark, wt_first(at), jason1);
    }
    if (!wt_bdi_find_annotation(written, "source", 1) || !wt_is_named(wt_arg(source, 0), "self")) {
        wt_bdi_annotate(out, mark, source, jason1);
    }
    if (path) {
        wt_cell cells[sizeof text / sizeof(wt_cell) + 8];
        wt_builder url = wt_builder_in(cells, WT_COUNT(cells));
        wt_buffer_clear(&made);
        wt_buffer_printf(&made, "file:%s", path);
        wt_build_text_field(&url, "url", wt_buffer_text(&made));
        wt_bdi_annotate(out, mark, cells, jason1);
    }
}

// The engine's own plans for its own goal come before all others, and its last resort after.
static int64_t order_for(const loading *load, const bdi_clause *clause) {
    if (clause->event == BDI_QUERY) {
        return load->beliefs.count;
    }
    if (load->hidden) {
        return wt_is_named(wt_bare(bdi_head(clause)), BDI_MESSAGE_GOAL) ? INT64_MIN + 1 : INT64_MAX;
    }
    return load->clauses.count + 1;
}

static const char *claim_label(loading *load, wt_term plan, wits_span span) {
    wt_term label = wt_unannotated(wt_arg(plan, BDI_PLAN_LABEL));
    if (!wt_is_literal(label) || wt_is_named(label, "")) {
        return NULL;
    }
    wt_buffer_clear(&load->text);
    wt_buffer_add_string(&load->text, "@");
    wt_bdi_print(label, &load->text);
    const char *name = wt_region_string(&load->loader->scratch, wt_buffer_text(&load->text));
    if (name && wt_names_find(&load->labels, name, strlen(name)) != WITS_NONE) {
        wt_warning(&load->loader->reporter, span, "repeated-label",
                   "another plan has the label %s; give this one another", name);
    }
    load->loader->out_of_memory |=
        !name || !wt_names_put(&load->labels, load->allocator, name, strlen(name), 0);
    return name;
}

static void add_clause(loading *load, const bdi_item *item, wt_term term,
                       const bdi_clause *parent) {
    wt_loader *loader = load->loader;
    bool is_plan = item->kind == BDI_ITEM_PLAN;
    bdi_places places = {item->spans + (term - item->term), add_inner_node, load, WITS_NONE};
    if (!load->hidden) {
        places.node = add_node(load, parent ? parent->node : WITS_NONE, is_plan ? "plan" : "rule",
                               is_plan ? claim_label(load, term, places.spans[0]) : NULL,
                               wt_arg(term, is_plan ? BDI_PLAN_TRIGGER : 0), term, places.spans[0]);
        wt_bdi_add_editables(loader, places.node, item, term);
        if (is_plan) {
            wt_bdi_mark_plan(loader, places.node);
        }
    }
    wt_builder_clear(&load->label);
    if (is_plan) {
        wt_bdi_build_label(term, ++load->plan_count, load->program->source_self,
                           item->generated || load->hidden ? NULL : item->source->path,
                           load->program->jason1, &load->label);
    }
    bdi_source source = {term, load->label.cells, false, load->hidden ? NULL : &places,
                         &load->program->functions};
    wt_term offender = NULL;
    bool compiled = load->label.status == WITS_OK &&
                    wt_bdi_compile(&source, &load->code, &load->cells, &offender);
    if (offender) {
        wt_error(&loader->reporter, item->spans[offender - item->term], "not-code",
                 "this cannot stand here in a %s, or is nested too deep",
                 is_plan ? "plan" : "rule");
        return;
    }
    bdi_clause *clause = compiled ? wt_region_copy(loader->region, load->code.cells,
                                                   load->code.count, sizeof(wt_cell))
                                  : NULL;
    if (clause) {
        clause->id = BDI_FIRST_FIXED_ID + load->clauses.count;
        clause->parent = parent ? parent->id : WITS_NONE;
        clause->order = order_for(load, clause);
        clause->hidden = load->hidden;
    }
    if (!clause || !WT_PUSH(load->allocator, &load->clauses, clause)) {
        loader->out_of_memory = true;
        return;
    }
    for (wt_term at = is_plan ? wt_arg(term, BDI_PLAN_SUBPLANS) : wt_nil(); wt_is(at, WT_CONS);
         at = wt_rest(at)) {
        add_clause(load, item, wt_first(at), clause);
    }
}

static bool take(void *context, const bdi_item *item) {
    loading *load = context;
    wt_loader *loader = load->loader;
    for (uint32_t file = 0; file < loader->brain->sources.count; file++) {
        loader->file = loader->brain->sources.items[file] == item->source ? file : loader->file;
    }
    load->item = item;
    if (loader->def.lint && !load->hidden) {
        wt_bdi_lint_keep(&load->linter, item);
    }
    if (item->kind == BDI_ITEM_PLAN || item->kind == BDI_ITEM_RULE) {
        add_clause(load, item, item->term, NULL);
        return !wt_loader_exhausted(loader);
    }
    bool is_goal = item->kind == BDI_ITEM_GOAL;
    bdi_initial initial = {
        wt_region_copy(loader->region, item->term, wt_size(item->term), sizeof(wt_cell)),
        add_node(load, WITS_NONE, is_goal ? "goal" : "belief", NULL, item->term, item->term,
                 item->spans[0])};
    wt_bdi_add_editables(loader, initial.node, item, item->term);
    loader->out_of_memory |= is_goal ? !WT_PUSH(load->allocator, &load->goals, initial)
                                     : !WT_PUSH(load->allocator, &load->beliefs, initial);
    return !wt_loader_exhausted(loader);
}

static const wt_source *include(void *context, const char *path, wits_span span) {
    return wt_bdi_include(((loading *)context)->loader, path, span);
}

static void define_function(void *context, const char *name, uint32_t arity,
                            const char *predicate) {
    loading *load = context;
    wt_region *region = load->loader->region;
    bdi_rule_functions *known = &load->program->functions;
    bdi_rule_function made = {wt_region_string(region, name), wt_region_string(region, predicate),
                              arity};
    if (made.name && made.predicate && WT_PUSH(load->allocator, &load->functions, made)) {
        *known = (bdi_rule_functions){load->functions.items, load->functions.count};
    } else {
        load->loader->out_of_memory = true;
    }
}

static void declare_parameter(void *context, const char *name, wt_term fallback, wits_span span) {
    wt_bdi_declare_parameter(((loading *)context)->loader, name, fallback, span);
}

static void read_source(loading *load, wt_reporter *reporter, bool jason1) {
    bdi_reading reading = {.jason1 = jason1,
                           .allocator = load->allocator,
                           .reporter = reporter,
                           .take = take,
                           .include = include,
                           .define_function = define_function,
                           .declare_parameter = declare_parameter,
                           .context = load};
    load->loader->out_of_memory |=
        !wt_loader_exhausted(load->loader) && !wt_bdi_read_file(&reading);
}

static void read_prelude(loading *load) {
    wt_source source;
    wt_reporter reporter = {.source = &source};
    load->hidden = true;
    if (wt_source_decode(&source, &load->loader->scratch, "", wt_bdi_prelude,
                         strlen(wt_bdi_prelude), reporter.log) == WITS_OK) {
        read_source(load, &reporter, false);
    }
    load->loader->file = 0;
}

static wt_term constant(loading *load, const char *text) {
    char unused[8];
    wt_buffer why = wt_buffer_in(unused, sizeof unused);
    wt_builder_clear(&load->cells);
    if (!wt_bdi_read_text(text, BDI_TEXT_TERM, false, &load->cells, &why)) {
        load->loader->out_of_memory = true;
        return wt_nil();
    }
    wt_term kept =
        wt_region_copy(load->loader->region, load->cells.cells, load->cells.count, sizeof(wt_cell));
    return kept ? kept : wt_nil();
}

static void make_constants(loading *load) {
    bdi_program *program = load->program;
    program->source_self = constant(load, "source(self)");
    program->source_percept = constant(load, "source(percept)");
    program->sleeping = constant(load, program->jason1 ? "idle[source(self)]" : "jag_sleeping");
    program->waking = constant(load, "jag_awaking");
    program->no_id = constant(load, "mid0");
    program->message_key = bdi_key(BDI_ACHIEVE, constant(load, "kqml_received(_, _, _, _)"));
}

// Enough for the initial beliefs and their index, so that an agent that only waits never grows.
static uint32_t room_for_beliefs(const bdi_program *program) {
    size_t room = wt_heap_block_size(sizeof(wt_fact_store)) + 256 + 64;
    for (uint32_t i = 0; i < WT_MIN(program->belief_count, 64); i++) {
        wt_term belief = wt_bare(program->beliefs[i].term);
        uint32_t arity = wt_arity(belief);
        uint32_t links = 2 + WT_MIN(arity, WT_INDEXED_ARGS) + (arity > 1);
        room += wt_heap_block_size(wt_fact_header_size(links) + wt_bytes(belief));
    }
    return (uint32_t)WT_MIN(room, 16384);
}

static void finish(loading *load) {
    bdi_program *program = load->program;
    wt_region *region = load->loader->region;
    program->clause_count = load->clauses.count;
    program->clauses = wt_region_copy(region, load->clauses.items, load->clauses.count,
                                      sizeof(const bdi_clause *));
    program->belief_count = load->beliefs.count;
    program->beliefs =
        wt_region_copy(region, load->beliefs.items, load->beliefs.count, sizeof(bdi_initial));
    program->functions.items = wt_region_copy(region, load->functions.items, load->functions.count,
                                              sizeof(bdi_rule_function));
    program->goal_count = load->goals.count;
    program->goals =
        wt_region_copy(region, load->goals.items, load->goals.count, sizeof(bdi_initial));
    if (wt_loader_exhausted(load->loader)) {
        return;
    }
    uint32_t sleeping = bdi_key(program->jason1 ? BDI_ACHIEVE : BDI_ADDED, program->sleeping);
    for (uint32_t i = 0; i < program->clause_count; i++) {
        uint32_t key = program->clauses[i]->hidden ? 0 : program->clauses[i]->key;
        program->fingerprint =
            wt_hash_add(program->fingerprint, wt_bdi_fingerprint(program->clauses[i]));
        program->hears_messages |= key == program->message_key;
        program->minds_sleep |=
            key == sleeping || (!program->jason1 && key == bdi_key(BDI_ADDED, program->waking));
    }
    wt_bdi_index(program, load->loader);
    if (!wt_loader_exhausted(load->loader)) {
        wt_bdi_add_edges(load->loader, program);
    }
    load->loader->brain->usual_room = room_for_beliefs(program);
}

void wt_bdi_load_program(bdi_program *program, wt_loader *loader) {
    const wits_allocator *allocator = loader->region->allocator;
    loading load = {.loader = loader,
                    .program = program,
                    .allocator = allocator,
                    .linter = {.loader = loader, .program = program},
                    .code = wt_builder_make(allocator),
                    .cells = wt_builder_make(allocator),
                    .label = wt_builder_make(allocator),
                    .shown = wt_builder_make(allocator),
                    .text = wt_buffer_make(allocator)};
    make_constants(&load);
    program->search_paths = wt_bdi_keep_folders(loader, loader->def.search_paths);
    program->roots = wt_bdi_keep_folders(loader, loader->def.roots);
    wt_bdi_list_words(program, loader);
    read_source(&load, &loader->reporter, program->jason1);
    wt_bdi_lint_finish(&load.linter);
    read_prelude(&load);
    finish(&load);
    WT_FREE_ARRAY(allocator, &load.clauses);
    WT_FREE_ARRAY(allocator, &load.beliefs);
    WT_FREE_ARRAY(allocator, &load.goals);
    WT_FREE_ARRAY(allocator, &load.functions);
    wt_builder_free(&load.code);
    wt_builder_free(&load.cells);
    wt_builder_free(&load.label);
    wt_builder_free(&load.shown);
    wt_buffer_free(&load.text);
    wt_names_free(&load.labels, allocator);
}
