// The order of the columns here is the file format. Add new ones at the end of a table only.
#include "replay/rosters.h"

enum {
    MOST_LISTED = 1 << 16,
    MOST_NODES = 1 << 18
};

/* Brains */

typedef struct stored_source {
    const char *path;
    wt_blob text;
} stored_source;

static const wt_column graph_columns[] = {
    WT_COLUMN(wits_graph, engine, TEXT),
    WT_COLUMN(wits_graph, dialect, TEXT_OR_NULL),
};
static const wt_column source_columns[] = {
    WT_COLUMN(stored_source, path, TEXT),
    WT_COLUMN(stored_source, text, BLOB),
};
static const wt_column node_columns[] = {
    WT_COLUMN(wits_node, id, TEXT),
    WT_COLUMN(wits_node, kind, TEXT),
    WT_COLUMN(wits_node, label, TEXT),
    WT_COLUMN(wits_node, parent, 32),
    WT_COLUMN(wits_node, file, 32),
    WT_COLUMN(wits_node, span.begin, 32),
    WT_COLUMN(wits_node, span.end, 32),
    WT_COLUMN(wits_node, line, 32),
    WT_COLUMN(wits_node, column, 32),
    WT_COLUMN(wits_node, role, 32),
    WT_COLUMN(wits_node, action, TEXT_OR_NULL),
    WT_COLUMN(wits_node, subject, TEXT_OR_NULL),
    WT_COLUMN(wits_node, demand, TEXT_OR_NULL),
};
static const wt_column edge_columns[] = {
    WT_COLUMN(wits_edge, from, 32),
    WT_COLUMN(wits_edge, to, 32),
    WT_COLUMN(wits_edge, kind, TEXT),
};
static const wt_column callee_columns[] = {{0, WT_COLUMN_32, 0}};

static const wt_layout graph_layout = WT_LAYOUT(wits_graph, graph_columns, 1);
static const wt_layout source_layout = WT_LAYOUT(stored_source, source_columns, 1);
static const wt_layout node_layout = WT_LAYOUT(wits_node, node_columns, MOST_NODES);
static const wt_layout edge_layout = WT_LAYOUT(wits_edge, edge_columns, MOST_NODES);
static const wt_layout callee_layout = WT_LAYOUT(uint32_t, callee_columns, MOST_NODES);

static void pack_graph(wt_packer *packer, const wits_graph *graph) {
    wt_pack_table(packer, &graph_layout, graph, 1, NULL);
    wt_put_varint(wt_buffer_sink(&packer->body), graph->file_count);
    for (uint32_t i = 0; i < graph->file_count; i++) {
        const wits_brain_file *file = &graph->files[i];
        stored_source source = {file->path, {file->text, file->length}};
        wt_pack_table(packer, &source_layout, &source, 1, NULL);
    }
    wt_pack_table(packer, &node_layout, graph->nodes, graph->node_count, NULL);
    wt_pack_table(packer, &edge_layout, graph->edges, graph->edge_count, NULL);
}

wits_status wt_pack_brain(const wits_graph *graph, const uint32_t *callees, wt_buffer *contents) {
    wt_packer packer = wt_packer_make(contents->allocator);
    pack_graph(&packer, graph);
    wt_pack_table(&packer, &callee_layout, callees, graph->node_count, NULL);
    return wt_packer_finish(&packer, contents);
}

static void unpack_sources(wt_unpacker *unpacker, wt_region *region, wits_graph *graph) {
    uint64_t count = wt_get_varint(&unpacker->decoder);
    wt_require(unpacker, count > 0 && count <= MOST_LISTED);
    if (unpacker->decoder.failed) {
        return;
    }
    wits_brain_file *files = WT_NEW(region, wits_brain_file, (size_t)count);
    unpacker->out_of_memory = unpacker->decoder.failed = !files;
    graph->files = files;
    while (files && graph->file_count < count) {
        const stored_source *source = wt_unpack_one(unpacker, &source_layout, region);
        if (!source) {
            return;
        }
        files[graph->file_count++] =
            (wits_brain_file){source->path, source->text.bytes, (uint32_t)source->text.size};
    }
}

const wits_graph *wt_unpack_brain(wt_unpacker *unpacker, wt_region *region,
                                  const uint32_t **callees) {
    wits_graph *graph = wt_unpack_one(unpacker, &graph_layout, region);
    if (!graph) {
        return NULL;
    }
    unpack_sources(unpacker, region, graph);
    graph->nodes = wt_unpack_list(unpacker, &node_layout, region, &graph->node_count);
    graph->edges = wt_unpack_list(unpacker, &edge_layout, region, &graph->edge_count);
    uint32_t callee_count = 0;
    *callees = wt_unpack_list(unpacker, &callee_layout, region, &callee_count);
    wt_require(unpacker, callee_count == graph->node_count);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const wits_node *node = &graph->nodes[i];
        wt_require(unpacker, wt_under_or_none(node->parent, i) && node->file < graph->file_count &&
                                 node->span.begin <= node->span.end &&
                                 node->span.end <= graph->files[node->file].length);
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        wt_require(unpacker, WT_MAX(graph->edges[i].from, graph->edges[i].to) < graph->node_count);
    }
    return graph;
}

/* Agents */

static const wt_column cast_columns[] = {
    WT_COLUMN(wt_recorded_agent, name, TEXT),
    WT_COLUMN_UNDER(wt_recorded_agent, number, 32, WITS_NONE),
    WT_COLUMN(wt_recorded_agent, index, 32),
    WT_COLUMN(wt_recorded_agent, brain, 32),
    WT_COLUMN(wt_recorded_agent, first_step, 32),
    WT_COLUMN(wt_recorded_agent, last_step, 32),
    WT_COLUMN(wt_recorded_agent, came, 64),
    WT_COLUMN(wt_recorded_agent, went, 64),
};

static const wt_layout cast_layout = WT_LAYOUT(wt_recorded_agent, cast_columns, MOST_LISTED);

wits_status wt_write_cast(wt_chunk_writer *writer, const wt_recorded_agent *agents,
                          uint32_t count) {
    wt_packer packer = wt_packer_make(writer->allocator);
    wits_status status = WITS_OK;
    for (uint32_t first = 0; first < count && status == WITS_OK; first += MOST_LISTED) {
        wt_pack_table(&packer, &cast_layout, agents + first, WT_MIN(count - first, MOST_LISTED),
                      NULL);
        status = wt_chunk_write_packed(writer, (wt_chunk){.kind = WT_CHUNK_CAST}, &packer);
    }
    return status;
}

const wt_recorded_agent *wt_unpack_cast(wt_unpacker *unpacker, wt_region *region, uint32_t *count) {
    return wt_unpack_list(unpacker, &cast_layout, region, count);
}

/* Thoughts */

void wt_pack_page(wt_buffer *contents, uint32_t agent, const wt_buffer *page) {
    wt_put_varint(wt_buffer_sink(contents), agent + 1);
    wt_put_bytes(wt_buffer_sink(contents), page->bytes, page->size);
    contents->failed |= page->failed;
}

bool wt_next_page(wt_decoder *contents, uint32_t *agent, wt_blob *page) {
    if (contents->left == 0) {
        return false;
    }
    *agent = (uint32_t)wt_get_varint(contents) - 1;
    page->bytes = wt_get_bytes(contents, &page->size);
    return !contents->failed;
}
