#include "engines/rules/rules.h"

#include "engines/rules/compiler.h"
#include "engines/rules/pass.h"

enum {
    ROOM_FOR_ARGUMENTS = 128,
    ROOM_FOR_FACTS = 896 // A store with a few.
};

static const char *const extensions[] = {".rules", WT_DIAGRAM_EXTENSIONS, NULL};
static const char *const drawn[] = {WT_DIAGRAM_EXTENSIONS, NULL};
static const char *const dialects[] = {"productions", "network", NULL};

static void finish(rules_compiler *compiler) {
    rules_program *program = compiler->program;
    wits_brain *brain = compiler->loader->brain;
    program->step_count = compiler->steps.count;
    program->steps = wt_region_copy(compiler->region, compiler->steps.items, program->step_count,
                                    sizeof *program->steps);
    program->command_count = compiler->commands.count;
    if (program->command_count) {
        program->commands =
            wt_region_copy(compiler->region, compiler->commands.items, program->command_count,
                           WT_ITEM_SIZE(&compiler->commands));
    }
    brain->graph.parameter_count = compiler->parameters.count;
    if (compiler->parameters.count) {
        brain->graph.parameters =
            wt_region_copy(compiler->region, compiler->parameters.items, compiler->parameters.count,
                           sizeof(wits_parameter));
    }
    program->signature = wt_hash_sources(brain);
    for (uint32_t i = 0; i < compiler->predicates.count; i++) {
        brain->graph.reads_facts |= compiler->predicates.items[i]->read_at != WITS_NONE;
    }
    program->predicate_count = compiler->predicates.count;
    program->predicates =
        wt_region_copy(compiler->region, compiler->predicates.items, compiler->predicates.count,
                       WT_ITEM_SIZE(&compiler->predicates));
    wt_write_text(program->vector_name, WT_ATOM, "vector", strlen("vector"));
    brain->program = program;
    brain->tick = wt_rules_tick;
    brain->state_size = sizeof(rules_state);
    brain->usual_room = ROOM_FOR_ARGUMENTS + (brain->graph.reads_facts ? ROOM_FOR_FACTS : 0);
    brain->graph.dialect = dialects[program->is_network];
}

static void close_compiler(rules_compiler *compiler) {
    const wits_allocator *allocator = compiler->allocator;
    wt_builder_free(&compiler->terms);
    wt_buffer_free(&compiler->text);
    WT_FREE_ARRAY(allocator, &compiler->steps);
    WT_FREE_ARRAY(allocator, &compiler->predicates);
    WT_FREE_ARRAY(allocator, &compiler->definitions);
    WT_FREE_ARRAY(allocator, &compiler->commands);
    WT_FREE_ARRAY(allocator, &compiler->parameters);
    wt_names_free(&compiler->predicate_names, allocator);
    wt_names_free(&compiler->function_names, allocator);
    wt_names_free(&compiler->group_names, allocator);
}

static void compile(wt_loader *loader) {
    const wits_allocator *allocator = loader->region->allocator;
    rules_compiler compiler = {.loader = loader,
                               .reporter = &loader->reporter,
                               .region = loader->region,
                               .scratch = &loader->scratch,
                               .allocator = allocator,
                               .program = WT_NEW(loader->region, rules_program, 1),
                               .terms = wt_builder_make(allocator),
                               .text = wt_buffer_make(allocator)};
    if (!compiler.program) {
        return;
    }
    compiler.program->is_network = wt_path_has_any_extension(loader->reporter.source->path, drawn);
    (compiler.program->is_network ? wt_rules_compile_network
                                  : wt_rules_compile_productions)(&compiler);
    if (wt_loader_is_sound(loader)) {
        finish(&compiler);
    }
    if (wt_loader_is_sound(loader) && loader->def.lint) {
        wt_rules_lint(&compiler);
    }
    close_compiler(&compiler);
}

static bool reads_fact(const wits_brain *brain, const char *name) {
    const rules_program *program = brain->program;
    for (uint32_t i = 0; i < program->predicate_count; i++) {
        const rules_predicate *predicate = program->predicates[i];
        if (predicate->read_at != WITS_NONE && wt_is_named(predicate->name, name)) {
            return true;
        }
    }
    return false;
}

const wt_engine wt_rules_engine = {.name = "rules",
                                   .extensions = extensions,
                                   .dialects = dialects,
                                   .compile = compile,
                                   .save = wt_rules_save,
                                   .load = wt_rules_load,
                                   .end = wt_rules_end,
                                   .reads_fact = reads_fact,
                                   .variables = wt_show_arguments,
                                   .claims = wt_file_holds_rules};
