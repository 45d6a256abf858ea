#include "agent/loader.h"

#include <stdio.h>

#include "agent/engine.h"
#include "base/hash.h"

static const wits_allocator *allocator_of(const wt_loader *loader) {
    return &loader->brain->runtime->allocator;
}

bool wt_add_source(wt_loader *loader, wt_source *source) {
    wits_brain *brain = loader->brain;
    wits_brain_file file = {source->path, source->text, source->length};
    bool added = WT_RESERVE(allocator_of(loader), &brain->files, brain->files.count + 1) &&
                 WT_PUSH(allocator_of(loader), &brain->sources, source) &&
                 WT_PUSH(allocator_of(loader), &brain->files, file);
    loader->out_of_memory |= !added;
    return added;
}

static wits_status read_source(wt_loader *loader) {
    wits_brain *brain = loader->brain;
    const wits_brain_def *def = &loader->def;
    wt_source *source = WT_NEW(loader->region, wt_source, 1);
    if (!source) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status = def->text ? wt_source_decode(source, loader->region, def->path, def->text,
                                                      def->text_size, def->log)
                                   : wt_source_read(source, loader->region, &brain->runtime->files,
                                                    def->path, def->log);
    if (status != WITS_OK) {
        return status;
    }
    loader->reporter = (wt_reporter){.log = def->log, .source = source};
    return wt_add_source(loader, source) ? WITS_OK : WITS_ERROR_MEMORY;
}

// Room for the largest action that the brain can open, so that most agents never grow their heap.
static uint32_t room_for_one_action(const wits_brain *brain) {
    size_t most = 0;
    for (uint32_t node = 0; node < brain->sites.count; node++) {
        const wt_site *site = brain->sites.items[node];
        if (site && site->target->word.kind == WITS_WORD_ACTION) {
            size_t room = wt_heap_block_size(wt_action_size(site->target));
            room += site->target->brain ? site->target->brain->usual_room : 0;
            most = WT_MAX(most, room);
        }
    }
    return (uint32_t)WT_MIN(most, 4096);
}

static void finish(wt_loader *loader) {
    wits_brain *brain = loader->brain;
    wits_graph *graph = &brain->graph;
    graph->engine = brain->engine->name;
    graph->files = brain->files.items;
    graph->file_count = brain->files.count;
    graph->nodes = brain->nodes.items;
    graph->node_count = brain->nodes.count;
    graph->edges = brain->edges.items;
    graph->edge_count = brain->edges.count;
    graph->editables = brain->editables.items;
    graph->editable_count = brain->editables.count;
    graph->reads_facts |= brain->watches_facts;
    brain->fingerprint = wt_hash_sources(brain);
    for (uint32_t i = 0; i < brain->callees.count; i++) {
        brain->fingerprint = wt_hash_add(brain->fingerprint, brain->callees.items[i]->fingerprint);
    }

    const char *name = wt_path_name(graph->files[0].path);
    brain->usual_room += room_for_one_action(brain);
    brain->as_action = (wt_primitive){
        .word = {.kind = WITS_WORD_ACTION,
                 .name =
                     wt_region_text(loader->region, name, (size_t)(wt_path_extension(name) - name)),
                 .description = "",
                 .parameters = graph->parameters,
                 .parameter_count = graph->parameter_count},
        .state_size = (uint32_t)sizeof(wt_activation_record) + brain->state_size,
        .brain = brain,
    };
}

static wits_status compile(wt_loader *loader) {
    wits_status status = read_source(loader);
    if (status != WITS_OK) {
        return status;
    }
    loader->brain->engine->compile(loader);
    if (wt_loader_is_sound(loader)) {
        finish(loader);
    }
    if (wt_loader_exhausted(loader)) {
        return WITS_ERROR_MEMORY;
    }
    return loader->reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
}

static void close_loader(wt_loader *loader) {
    for (uint32_t i = 0; i < loader->loaded.count; i++) {
        wits_brain_release(loader->loaded.items[i].brain);
    }
    WT_FREE_ARRAY(allocator_of(loader), &loader->loaded);
    wt_names_free(&loader->resolved, allocator_of(loader));
    wt_names_free(&loader->name_count, allocator_of(loader));
    wt_region_free(&loader->scratch);
}

wits_status wt_load(wits_runtime *runtime, const wits_brain_def *def, const wt_engine *engine,
                    wt_loader *caller, wits_brain **brain) {
    wits_brain *made = wt_alloc(&runtime->allocator, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    *made = (wits_brain){.engine = engine,
                         .runtime = runtime,
                         .vocabulary = def->vocabulary,
                         .references = 1,
                         .region = wt_region_make(&runtime->allocator)};
    wt_vocabulary_retain(def->vocabulary);
    wt_loader loader = {.brain = made,
                        .def = *def,
                        .region = &made->region,
                        .scratch = wt_region_make(&runtime->allocator),
                        .caller = caller,
                        .depth = caller ? caller->depth + 1 : 0};
    wits_status status = compile(&loader);
    close_loader(&loader);
    if (status == WITS_OK) {
        *brain = made;
    } else {
        wits_brain_release(made);
    }
    return status;
}

static char *unique_id(wt_loader *loader, uint32_t parent, const char *name) {
    const wits_brain *brain = loader->brain;
    const char *above = parent == WITS_NONE ? "" : brain->nodes.items[parent].id;
    size_t room = strlen(above) + strlen(name) + sizeof "/~4294967295";
    char *id = WT_NEW(loader->region, char, room);
    if (!id) {
        return NULL;
    }
    size_t length = (size_t)snprintf(id, room, "%s%s%s", above, above[0] ? "/" : "", name);
    if (wt_names_find(&brain->node_ids, id, length) != WITS_NONE) {
        uint32_t count = wt_names_find(&loader->name_count, id, length);
        count = count == WITS_NONE ? 1 : count;
        // A source may itself use a name that ends in "~2".
        do {
            snprintf(id + length, room - length, "~%u", (unsigned)++count);
        } while (wt_names_find(&brain->node_ids, id, strlen(id)) != WITS_NONE);
        loader->out_of_memory |=
            !wt_names_put(&loader->name_count, allocator_of(loader), id, length, count);
    }
    return id;
}

static wt_position position_of(const wt_loader *loader, uint32_t offset) {
    const wits_brain *brain = loader->brain;
    const wt_source *source = brain->sources.items[loader->file];
    const wits_node *last = brain->nodes.count ? &brain->nodes.items[brain->nodes.count - 1] : NULL;
    if (!last || last->file != loader->file) {
        return wt_source_position(source, offset);
    }
    return wt_source_position_after(source, offset, last->span.begin,
                                    (wt_position){last->line, last->column});
}

uint32_t wt_add_node(wt_loader *loader, uint32_t parent, const char *kind, const char *name,
                     const char *label, wits_span span) {
    wits_brain *brain = loader->brain;
    if (wt_loader_exhausted(loader)) {
        return WITS_NONE;
    }
    wt_position position = position_of(loader, span.begin);
    wits_node node = {.id = unique_id(loader, parent, name),
                      .kind = kind,
                      .label = wt_region_string(loader->region, label),
                      .parent = parent,
                      .file = loader->file,
                      .span = span,
                      .line = position.line,
                      .column = position.column};
    uint32_t index = brain->nodes.count;
    const wits_allocator *allocator = allocator_of(loader);
    if (!node.id || !WT_PUSH(allocator, &brain->nodes, node) ||
        !WT_PUSH(allocator, &brain->sites, NULL) ||
        !wt_names_put(&brain->node_ids, allocator, node.id, strlen(node.id), index)) {
        loader->out_of_memory = true;
        return WITS_NONE;
    }
    return index;
}

void wt_add_edge(wt_loader *loader, uint32_t from, uint32_t to, const char *kind) {
    wits_edge edge = {from, to, kind};
    loader->out_of_memory |= !WT_PUSH(allocator_of(loader), &loader->brain->edges, edge);
}

void wt_add_editable(wt_loader *loader, uint32_t node, const char *name, wits_span span) {
    wits_editable editable = {node, name, span};
    loader->out_of_memory |= !WT_PUSH(allocator_of(loader), &loader->brain->editables, editable);
}

void wt_bind_site(wt_loader *loader, wt_site *site, const wt_primitive *target, uint32_t node) {
    wits_brain *brain = loader->brain;
    *site = (wt_site){.query = target->query,
                      .run = target->run,
                      .context = target->context,
                      .node = node,
                      .target = target,
                      .brain = brain};
    brain->has_restored_hooks |=
        target->restored || (target->brain && target->brain->has_restored_hooks);
    if (node != WITS_NONE) {
        brain->sites.items[node] = site;
        brain->nodes.items[node].callee = target->brain;
        if (target->word.kind == WITS_WORD_ACTION) {
            brain->nodes.items[node].action = target->word.name;
        }
    }
}

void wt_set_role(wt_loader *loader, uint32_t node, wits_role role) {
    if (node != WITS_NONE) {
        loader->brain->nodes.items[node].role = role;
    }
}

void wt_set_subject(wt_loader *loader, uint32_t node, const char *subject, const char *demand) {
    if (node != WITS_NONE) {
        wits_node *worded = &loader->brain->nodes.items[node];
        worded->subject = wt_region_string(loader->region, subject);
        worded->demand = demand ? wt_region_string(loader->region, demand) : NULL;
    }
}
