// A brain describes itself, with ids that do not depend on where things stand in the file.
#include "contract/stage.h"

static void check_nodes(const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const wits_node *node = &graph->nodes[i];
        const wits_brain_file *file = &graph->files[node->file];
        assert_int_equal(wits_brain_find_node(brain, node->id), i);
        assert_true(node->kind[0] && node->label[0]);
        assert_true(node->parent == WITS_NONE || node->parent < i);
        // An id that starts with `$` is for what the engine supplies, and no source has.
        assert_int_equal(node->span.begin < node->span.end, node->id[0] != '$');
        assert_true(node->span.end <= file->length);
        uint32_t line = 1;
        for (uint32_t at = 0; at < node->span.begin; at++) {
            line += file->text[at] == '\n';
        }
        assert_int_equal(node->line, line);
    }
}

static void the_graph_is_whole_and_its_spans_lead_to_the_bytes_that_were_loaded(void **state) {
    contract *test = *state;
    const contract_sources *in = test->sources;
    const char *const sources[] = {in->guard, in->guard_reformatted, in->caller, in->errand};
    for (size_t n = 0; n < WT_COUNT(sources); n++) {
        wits_brain *brain = load(test, sources[n], NULL);
        const wits_graph *graph = wits_brain_graph(brain);
        assert_string_equal(graph->engine, test->engine->engine);
        assert_string_equal(graph->dialect, test->engine->dialect);
        assert_true(graph->node_count > 1 && graph->editable_count > 0);
        check_nodes(brain);
        for (uint32_t i = 0; i < graph->edge_count; i++) {
            assert_true(WT_MAX(graph->edges[i].from, graph->edges[i].to) < graph->node_count);
        }
        for (uint32_t i = 0; i < graph->editable_count; i++) {
            wits_span span = graph->editables[i].span;
            assert_true(graph->editables[i].node < graph->node_count && span.begin < span.end);
            assert_int_equal(sources[n][wits_brain_file_offset(brain, 0, span.begin)],
                             graph->files[0].text[span.begin]);
        }
        wits_brain_release(brain);
    }
}

// Returns how many nodes the edit added.
static uint32_t assert_ids_survive(contract *test, const char *source, const char *edited) {
    wits_brain *before = load(test, source, NULL);
    wits_brain *after = load(test, edited, NULL);
    const wits_graph *graph = wits_brain_graph(before);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        uint32_t found = wits_brain_find_node(after, graph->nodes[i].id);
        assert_int_not_equal(found, WITS_NONE);
        assert_string_equal(wits_brain_graph(after)->nodes[found].kind, graph->nodes[i].kind);
        assert_string_equal(wits_brain_graph(after)->nodes[found].label, graph->nodes[i].label);
    }
    uint32_t added = wits_brain_graph(after)->node_count - graph->node_count;
    wits_brain_release(before);
    wits_brain_release(after);
    return added;
}

static void ids_survive_reformatting_and_new_neighbours(void **state) {
    contract *test = *state;
    const contract_sources *in = test->sources;
    assert_int_equal(assert_ids_survive(test, in->guard, in->guard_reformatted), 0);
    assert_true(assert_ids_survive(test, in->guard, in->guard_extended) > 0);
    assert_true(assert_ids_survive(test, in->errand, in->errand_extended) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_graph_is_whole_and_its_spans_lead_to_the_bytes_that_were_loaded),
        cmocka_unit_test(ids_survive_reformatting_and_new_neighbours),
    };
    return contract_run(tests, WT_COUNT(tests));
}
