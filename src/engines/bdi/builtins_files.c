// The internal actions that read and write files. They work only if the host allows files.
#include "agent/services.h"
#include "base/text.h"
#include "engines/bdi/include.h"
#include "engines/bdi/introspection.h"
#include "engines/bdi/regex.h"

// A file being read while the agent runs. Nothing in it is taken in unless all of it reads.
typedef struct inclusion {
    bdi_machine *m;
    wt_builder *items; // Each follows a cell that says whether it is a goal.
    wt_region region;
    wt_reporter reporter;
    wt_buffer mistake; // The first.
} inclusion;

static void keep_mistake(void *context, const wits_diagnostic *found) {
    wt_buffer *mistake = &((inclusion *)context)->mistake;
    if (found->severity == WITS_ERROR && mistake->size == 0) {
        wt_buffer_printf(mistake, "%s:%u:%u: %s", found->path ? found->path : "",
                         (unsigned)found->line, (unsigned)found->column, found->message);
    }
}

static const wt_source *decode(inclusion *in, const char *path, wt_buffer *bytes) {
    wt_source *source = WT_NEW(&in->region, wt_source, 1);
    wits_status status = source ? wt_source_decode(source, &in->region, path, wt_buffer_text(bytes),
                                                   bytes->size, in->reporter.log)
                                : WITS_ERROR_MEMORY;
    in->m->turn->budget -= (int64_t)(bytes->size / 32);
    return status == WITS_OK ? source : NULL;
}

static const wt_source *open_source(inclusion *in, const char *includer, const char *path,
                                    wt_buffer *why) {
    const bdi_machine *m = in->m;
    const wits_brain *brain = m->activation->brain;
    bdi_search search = {includer, brain->files.items[0].path, m->program->search_paths,
                         m->program->roots};
    wt_buffer found = wt_buffer_make(m->turn->allocator);
    wt_buffer bytes = wt_buffer_make(m->turn->allocator);
    wits_status status =
        wt_bdi_find_file(&brain->runtime->files, &search, path, &found, &bytes, why);
    const wt_source *source = status == WITS_OK ? decode(in, wt_buffer_text(&found), &bytes) : NULL;
    in->region.failed |= status == WITS_ERROR_MEMORY;
    wt_buffer_free(&found);
    wt_buffer_free(&bytes);
    return source;
}

static const wt_source *open_nested(void *context, const char *path, wits_span span) {
    inclusion *in = context;
    char text[WT_LONGEST_MESSAGE];
    wt_buffer why = wt_buffer_in(text, sizeof text);
    const wt_source *source = open_source(in, in->reporter.source->path, path, &why);
    if (why.size > 0) {
        wt_error(&in->reporter, span, "include-not-found", "%s", wt_buffer_text(&why));
    }
    return source;
}

static bool keep_item(void *context, const bdi_item *item) {
    inclusion *in = context;
    wt_build_cell(in->items, item->kind == BDI_ITEM_GOAL);
    wt_build_term(in->items, item->term);
    return in->items->status == WITS_OK;
}

static void refuse_function(void *context, const char *name, uint32_t arity,
                            const char *predicate) {
    (void)predicate;
    inclusion *in = context;
    if (in->mistake.size == 0) {
        wt_buffer_printf(&in->mistake,
                         "a running agent cannot gain the function %s/%u; use {include(...)}", name,
                         (unsigned)arity);
    }
}

static void open_inclusion(inclusion *in, const bdi_call *call, char *text, size_t size) {
    *in = (inclusion){.m = call->m,
                      .items = bdi_scratch_for(call->m, BDI_SCRATCH_WORK),
                      .region = wt_region_make(call->m->turn->allocator),
                      .reporter.log = {keep_mistake, in},
                      .mistake = wt_buffer_in(text, size)};
}

// Reads the source, which is NULL if it could not be opened, and ends the inclusion.
static bool read_items(inclusion *in, const wt_source *source, const char *space) {
    enum {
        SPACES_OF_A_BRAIN = 1000000
    };
    bdi_machine *m = in->m;
    // Local namespaces are numbered apart from the brain's, and from those of other inclusions.
    uint32_t spaces = SPACES_OF_A_BRAIN + m->state->last_id;
    bdi_reading reading = {.jason1 = m->program->jason1,
                           .allocator = m->turn->allocator,
                           .reporter = &in->reporter,
                           .space = space,
                           .local_spaces = &spaces,
                           .take = keep_item,
                           .include = open_nested,
                           .define_function = refuse_function,
                           .context = in};
    in->reporter.source = source;
    bool had_memory = (!source || wt_bdi_read_file(&reading)) && !in->region.failed;
    m->state->last_id = spaces - SPACES_OF_A_BRAIN;
    m->state->free_ids = 0;
    wt_region_free(&in->region);
    return bdi_check(m, had_memory ? in->items->status : WITS_ERROR_MEMORY) && source &&
           in->mistake.size == 0;
}

// The path in the first argument, or NULL after an error.
static const char *path_argument(const bdi_call *call) {
    if (!wt_may_use_files(call->m->turn)) {
        wt_bdi_error(call->m, BDI_IA_FAILED, "%s needs files, which this game does not allow",
                     wt_text_of(wt_name(call->term)));
        return NULL;
    }
    if (!wt_is(bdi_arg(call, 0), WT_STRING)) {
        wt_bdi_wrong_argument(call, 0, "a path, as a string");
        return NULL;
    }
    return wt_text_of(bdi_arg(call, 0));
}

static bdi_flow include(const bdi_call *call) {
    bdi_machine *m = call->m;
    const char *path = path_argument(call);
    wt_term space = bdi_arg(call, 1);
    char made[32];
    if (!path) {
        return BDI_FAIL;
    }
    if (wt_is(space, WT_VARIABLE)) {
        wt_buffer name = wt_buffer_in(made, sizeof made);
        wt_buffer_printf(&name, "ns__%u", (unsigned)wt_bdi_new_id(m));
        wt_build_atom(call->out, wt_buffer_text(&name));
        wt_bdi_answer_built(call, 1);
    } else if (call->count == 2 && !wt_is(space, WT_ATOM)) {
        return wt_bdi_wrong_argument(call, 1, "the name of a namespace");
    }
    const wits_brain *brain = m->activation->brain;
    uint32_t node = wt_bdi_node(m);
    const char *caller =
        brain->files.items[node == WITS_NONE ? 0 : brain->nodes.items[node].file].path;
    char text[sizeof m->message];
    inclusion in;
    open_inclusion(&in, call, text, sizeof text);
    if (!read_items(&in, open_source(&in, caller, path, &in.mistake),
                    wt_is(space, WT_VARIABLE) ? made : wt_text_or(space, NULL))) {
        return wt_bdi_error(m, BDI_IA_FAILED, ".include failed: %s", wt_buffer_text(&in.mistake));
    }
    for (wt_term at = in.items->cells; in.items->count && at < in.items->cells + in.items->count;
         at = wt_after(at + 1)) {
        if (!wt_bdi_adopt(m, at + 1, *at != 0)) {
            return BDI_FAIL;
        }
    }
    return BDI_NEXT;
}

static void write_item(bdi_machine *m, const char *prefix, const wt_builder *item, wt_buffer *out) {
    wt_term term = bdi_check(m, item->status) ? wt_bdi_without_collections(m, item->cells) : NULL;
    if (term) {
        wt_buffer_add_string(out, prefix);
        wt_bdi_print_source_code(term, out);
        bool has_subplans = bdi_is(item->cells, BDI_PLAN, BDI_PLAN_ARITY) &&
                            wt_is(wt_arg(item->cells, BDI_PLAN_SUBPLANS), WT_CONS);
        wt_buffer_add_string(out, has_subplans ? "\n" : ".\n");
    }
}

// Reading the file gives each plan a url again, and a name if it had none of its own.
static void build_as_written(const bdi_clause *clause, wt_builder *out) {
    bool keeps_label = clause->label != WITS_NONE && clause->id < BDI_FIRST_FIXED_ID &&
                       !bdi_has_made_name(bdi_cells(clause) + clause->label);
    if (keeps_label) {
        wt_bdi_build_clause(clause, out);
    } else {
        wt_build_term(out, bdi_cells(clause));
    }
}

static void write_clauses(const bdi_call *call, bdi_plan_walk walk, wt_buffer *out) {
    for (const bdi_clause *clause; (clause = wt_bdi_next_plan(call->m, &walk)) != NULL;) {
        wt_builder_clear(call->out);
        build_as_written(clause, call->out);
        write_item(call->m, "", call->out, out);
    }
}

static void write_agent(const bdi_call *call, wt_buffer *out) {
    bdi_machine *m = call->m;
    for (const wt_fact *fact = wt_at_or_null(m->heap, m->facts.store->all.first); fact;
         fact = wt_at_or_null(m->heap, fact->links[0].later)) {
        wt_builder_clear(call->out);
        wt_bdi_build_belief(m, m->heap, fact, call->out);
        write_item(m, "", call->out, out);
    }
    write_clauses(call, bdi_rules_for(NULL), out);
    for (wt_term at = bdi_arg(call, 1); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_builder_clear(call->out);
        wt_build_term(call->out, wt_first(at));
        write_item(m, "!", call->out, out);
    }
    write_clauses(call, bdi_plans_for(BDI_EVENT_COUNT, NULL), out);
}

// The text is read back first, so that an old file is never replaced by one that would not load.
static bdi_flow save_agent(const bdi_call *call) {
    bdi_machine *m = call->m;
    const char *path = path_argument(call);
    if (!path) {
        return BDI_FAIL;
    }
    if (call->count == 2 && !wt_is(bdi_arg(call, 1), WT_CONS) &&
        !wt_is(bdi_arg(call, 1), WT_EMPTY)) {
        return wt_bdi_wrong_argument(call, 1, "a list of goals");
    }
    wt_buffer *source = bdi_text_for(m);
    write_agent(call, source);
    if (bdi_halted(m) || !bdi_check(m, source->failed ? WITS_ERROR_MEMORY : WITS_OK)) {
        return BDI_FAIL;
    }
    char text[sizeof m->message];
    inclusion in;
    open_inclusion(&in, call, text, sizeof text);
    if (!read_items(&in, decode(&in, path, source), NULL)) {
        return wt_bdi_error(m, BDI_IA_FAILED, "the agent holds what a file cannot, at %s",
                            wt_buffer_text(&in.mistake));
    }
    return wt_agent_write_file(m->turn, path, wt_buffer_text(source), source->size) == WITS_OK
               ? BDI_NEXT
               : wt_bdi_error(m, BDI_IA_FAILED, ".save_agent cannot write '%s'", path);
}

// A name matches as a whole, so replacing the match leaves nothing of it.
static bool name_matches(bdi_machine *m, bdi_regex anchored, const char *path) {
    wt_builder *name = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_build_string(name, wt_path_name(path));
    wt_buffer *left = bdi_text_for(m);
    if (bdi_check(m, name->status)) {
        anchored.cells->count = anchored.size;
        wt_bdi_replace_all(&anchored, name->cells, "", m->heap->cap, left);
        bdi_charge(m, anchored.steps);
    }
    return bdi_check(m, anchored.cells->status) && wt_bdi_check_text(m) && !anchored.problem &&
           left->size == 0;
}

static bdi_flow list_files(const bdi_call *call) {
    bdi_machine *m = call->m;
    const char *folder = path_argument(call);
    if (!folder) {
        return BDI_FAIL;
    }
    if (call->count == 3 && !wt_is(bdi_arg(call, 1), WT_STRING)) {
        return wt_bdi_wrong_argument(call, 1, "a regular expression, as a string");
    }
    wt_buffer *pattern = bdi_text_for(m);
    wt_buffer_add_string(pattern, "^(?:");
    wt_buffer_add_string(pattern, call->count == 3 ? wt_text_of(bdi_arg(call, 1)) : "");
    wt_buffer_add_string(pattern, ")$");
    bdi_regex regex =
        wt_bdi_compile_regex(wt_buffer_text(pattern), bdi_scratch_for(m, BDI_SCRATCH_CODE));
    if (!wt_bdi_check_text(m) || !bdi_check(m, regex.cells->status) || regex.problem) {
        return wt_bdi_error(m, BDI_WRONG_ARGUMENTS, ".list_files cannot use this pattern: %s",
                            regex.problem ? regex.problem : "");
    }
    wt_builder *paths = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    wits_status status = wt_agent_list_files(m->turn, folder, paths);
    if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND) {
        return wt_bdi_error(m, BDI_IA_FAILED, "the files in '%s' cannot be listed", folder);
    }
    for (wt_term at = status == WITS_OK ? paths->cells : wt_nil();
         wt_is(at, WT_CONS) && !bdi_halted(m); at = wt_rest(at)) {
        if (call->count == 2 || name_matches(m, regex, wt_text_of(wt_first(at)))) {
            wt_build_item(call->out);
            wt_build_term(call->out, wt_first(at));
        }
    }
    wt_build_end_list(call->out, 0);
    return wt_bdi_answer_built(call, call->count - 1);
}

const bdi_builtin wt_bdi_file_builtins[] = {
    {".list_files", list_files, 2, 3},
    {".include", include, 1, 2},
    {".save_agent", save_agent, 1, 2},
    {NULL, NULL, 0, 0},
};
