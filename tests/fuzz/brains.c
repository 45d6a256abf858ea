#include "brains.h"

#include "edits.h"
#include "game.h"

static void check_node(const wits_brain *brain, uint32_t index) {
    const wits_graph *graph = wits_brain_graph(brain);
    const wits_node *node = &graph->nodes[index];
    fuzz_read(node->kind);
    fuzz_read(node->label);
    fuzz_require(wits_brain_find_node(brain, node->id) == index);
    fuzz_require(node->parent == WITS_NONE || node->parent < index);
    fuzz_require(node->file < graph->file_count);
    fuzz_require(fuzz_is_within(node->span, &graph->files[node->file]));
}

static void check_graph(const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        check_node(brain, i);
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        fuzz_require(graph->edges[i].from < graph->node_count);
        fuzz_require(graph->edges[i].to < graph->node_count);
    }
    for (uint32_t i = 0; i < graph->editable_count; i++) {
        const wits_editable *editable = &graph->editables[i];
        fuzz_require(editable->node < graph->node_count);
        fuzz_require(
            fuzz_is_within(editable->span, &graph->files[graph->nodes[editable->node].file]));
    }
}

// What a brain is printed as must load, unless it held a character that XML has no way to write.
static void check_printing(fuzz_host *host, const wits_brain *brain, wits_brain_def def) {
    for (const char *const *format = wits_brain_formats(brain); *format; format++) {
        wt_buffer text = wt_buffer_make(&host->allocator);
        fuzz_require(wits_brain_print(brain, *format, wt_buffer_sink(&text)) == WITS_OK);
        bool is_chart = strcmp(*format, "scxml") == 0;
        if (is_chart ? FUZZ_HAS_XML && !strstr(wt_buffer_text(&text), "&#xFFFD;")
                     : strcmp(wits_brain_graph(brain)->dialect, "productions") == 0) {
            wits_brain *again = NULL;
            def.path = is_chart ? "printed.scxml" : "printed.rules";
            def.dialect = NULL;
            def.text = wt_buffer_text(&text);
            def.text_size = text.size;
            fuzz_require(fuzz_verdict(host, wits_brain_load(host->runtime, &def, &again)));
            wits_brain_release(again);
        }
        wt_buffer_free(&text);
    }
}

static void roll_back(fuzz_game *game) {
    wits_copy *copy = NULL;
    fuzz_require(wits_copy_create(game->host->runtime, &copy) == WITS_OK);
    fuzz_require(wits_crowd_copy(game->crowd, copy) == WITS_OK);
    fuzz_world past = game->world;
    fuzz_game_play(game, 2);
    uint64_t future = game->world.hash;
    game->world = past;
    game->world.open_actions = 0;
    fuzz_require(wits_crowd_rollback(game->crowd, copy) == WITS_OK);
    fuzz_require(game->world.open_actions == past.open_actions);
    fuzz_game_play(game, 2);
    fuzz_require(game->world.hash == future);
    wits_copy_destroy(copy);
}

static void play(fuzz_host *host, wits_brain *brain, wits_brain *edited) {
    fuzz_game game;
    fuzz_game_open(&game, host, brain, wt_random_bits(&host->dice));
    fuzz_game_add(&game, "a", 200);
    // This one is paused all the time, so that saves hold work that is half done.
    fuzz_game_add(&game, "b", 1 + fuzz_below(host, 12));
    if (fuzz_below(host, 2)) {
        fuzz_game_trace(&game);
    }
    fuzz_game_play(&game, 1 + fuzz_below(host, fuzz_below(host, 4) ? 4 : 16));
    fuzz_game_describe(&game);
    if (edited) {
        fuzz_game_reload(&game, edited);
        fuzz_game_play(&game, 2);
    } else if (fuzz_below(host, 4) == 0) {
        roll_back(&game);
    } else {
        fuzz_game_check_twin(&game, 2);
    }
    fuzz_game_close(&game);
}

// The same brain with a line or a few words cut out, if that loads; or else the same brain.
static wits_brain *load_shortened(fuzz_host *host, wits_brain_def def, wits_brain *brain) {
    const char *text = def.text;
    size_t from = fuzz_below(host, def.text_size);
    char mark = fuzz_below(host, 2) ? '\n' : ' ';
    while (from > 0 && text[from - 1] != mark) {
        from--;
    }
    const char *end = memchr(text + from, mark, def.text_size - from);
    wt_buffer shorter = wt_buffer_make(&host->allocator);
    wt_buffer_add(&shorter, text, from);
    wt_buffer_add(&shorter, end, end ? def.text_size - (size_t)(end - text) : 0);
    def.text = wt_buffer_text(&shorter);
    def.text_size = shorter.size;
    wits_brain *edited = NULL;
    fuzz_verdict(host, wits_brain_load(host->runtime, &def, &edited));
    wt_buffer_free(&shorter);
    return edited ? edited : wits_brain_retain(brain);
}

static void try_reading(fuzz_host *host, fuzz_reading reading) {
    wits_brain_def def = fuzz_game_brain_def(host, reading.path);
    def.dialect = reading.dialect;
    wits_brain *brain = NULL;
    if (fuzz_verdict(host, wits_brain_load(host->runtime, &def, &brain))) {
        check_graph(brain);
        if (fuzz_below(host, 8) == 0) {
            check_printing(host, brain, def);
        }
        wits_brain *edited = fuzz_below(host, 4) ? NULL : load_shortened(host, def, brain);
        play(host, brain, edited);
        wits_brain_release(edited);
    }
    wits_vocabulary_release(def.vocabulary);
    def.vocabulary = NULL;
    if (FUZZ_ROUNDS > 1 || fuzz_below(host, brain ? 4 : 16) == 0) {
        fuzz_edit(host, &def);
    }
    wits_brain_release(brain);
}

int fuzz_brain(const uint8_t *data, size_t size, const fuzz_reading *readings, size_t count) {
    fuzz_host host;
    fuzz_host_open(&host, data, size);
    size_t first = fuzz_below(&host, count);
    for (size_t round = 0; round < FUZZ_ROUNDS; round++) {
        try_reading(&host, readings[(first + round) % count]);
    }
    fuzz_host_close(&host);
    return 0;
}
