// A map's parts, and the edits of its marks.
#include "nav/edit/maps.h"
#include "nav/map.h"

static const wt_field_def map_fields[] = {
    {"width", "number", .help = "Columns come and go just before the last.", .is_required = true},
    {"height", "number", .help = "Rows come and go just before the last.", .is_required = true},
    {"walls", "lines", .help = "A line for each row: 1 for a wall, 0 for floor.",
     .is_required = true},
    {0}};
static const wt_field_def mark_fields[] = {
    {"kind", "name", .help = "What the game puts here.", .is_required = true},
    {"x", "number", .help = "Its column, from 0 at the left.", .is_required = true},
    {"y", "number", .help = "Its row, from 0 at the top.", .is_required = true},
    {"argument", "text", .help = "Which item, or whose."},
    {0}};

enum {
    MAP,
    MARK
};

static const wt_kind kinds[] = {[MAP] = {"map", "The grid.", .fields = map_fields},
                                [MARK] = {"mark", "A place for a game.", .fields = mark_fields},
                                {0}};

#define EDGE "@@@@@@@@@@@@@@@@@@@@\n"
#define FOUR(text) text text text text
#define INSIDE FOUR("@..................@\n")

static const wt_start starts[] = {
    {"map", "type octile\nheight 14\nwidth 20\nmap\n" EDGE INSIDE INSIDE INSIDE EDGE}, {0}};

static wits_status load(wits_runtime *runtime, const wits_brain_def *def, wits_log log,
                        wits_map **map) {
    wits_map_def file = wits_map_defaults();
    file.path = def->path;
    file.text = def->text;
    file.text_size = def->text_size;
    file.log = log;
    return wits_map_load(runtime, &file, map);
}

static wits_status check(wits_runtime *runtime, const wits_brain_def *def, wits_brain **brain) {
    *brain = NULL;
    wits_map *map = NULL;
    wits_status status = load(runtime, def, def->log, &map);
    wits_map_destroy(map);
    return status;
}

static void show_word(wt_document *document, wt_item *item, const char *field, wits_span span) {
    wt_show_field(document, item, field, wt_text_at(document, span), span);
}

// Returns the line of the first row.
static uint32_t show_header(wt_document *document, wt_item *root) {
    wits_span width = {0, 0};
    wits_span height = {0, 0};
    uint32_t index = 0;
    for (bool is_over = false; !is_over && index < document->source.line_count; index++) {
        wt_map_line line = wt_map_line_at(&document->reporter, index);
        wt_map_take_word(&line);
        is_over = wt_map_word_is(&line, "map");
        wits_span *size = wt_map_word_is(&line, "width")    ? &width
                          : wt_map_word_is(&line, "height") ? &height
                                                            : NULL;
        if (size && wt_map_take_word(&line)) {
            *size = line.word;
        }
    }
    show_word(document, root, "width", width);
    show_word(document, root, "height", height);
    return index;
}

static void show_walls(wt_document *document, wt_item *root, const wits_grid *grid,
                       wt_map_text *text) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (wits_cell cell = {0, 0}; cell.y < wits_grid_height(grid); cell.y++) {
        wt_buffer_add_string(&out, cell.y ? "\n" : "");
        for (cell.x = 0; cell.x < wits_grid_width(grid); cell.x++) {
            wt_buffer_add(&out, wits_grid_is_open(grid, cell) ? "0" : "1", 1);
        }
    }
    text->walls = wt_keep_buffer(document, &out);
    const wt_source *source = &document->source;
    wt_show_field(document, root, "walls", text->walls,
                  (wits_span){source->line_starts[text->first_row],
                              wt_source_line(source, text->first_row + text->height - 1).end});
}

static void add_mark(wt_document *document, const wt_item *root, const wits_mark *mark) {
    wt_map_line line = wt_map_line_at(&document->reporter, mark->line - 1);
    wt_map_take_word(&line);
    wits_span span = {line.word.begin,
                      mark->argument[0] ? mark->argument_span.end : mark->cell_span.end};
    const char *label =
        wt_format(document, "%s%s%s", mark->kind, mark->argument[0] ? " " : "", mark->argument);
    wt_item *item = wt_add_item(document, root, &kinds[MARK], label, label, span);
    item->part.is_removable = true;
    show_word(document, item, "kind", mark->kind_span);
    line.rest = mark->cell_span;
    wt_map_take_word(&line);
    show_word(document, item, "x", line.word);
    wt_map_take_word(&line);
    show_word(document, item, "y", line.word);
    show_word(document, item, "argument",
              mark->argument[0] ? mark->argument_span : (wits_span){span.end, span.end});
}

static void find_comments(wt_document *document) {
    for (uint32_t index = 0; index < document->source.line_count; index++) {
        wt_map_line line = wt_map_line_at(&document->reporter, index);
        while (wt_map_take_word(&line)) {
            if (document->source.text[line.word.begin] == '#') {
                wits_span span = {line.word.begin, wt_skip_back(document, line.rest.end)};
                wt_add_prose(document, span, true);
                break;
            }
        }
    }
}

static void outline(wt_document *document) {
    wits_map *map = NULL;
    wits_status status = load(document->runtime, &document->def, document->reporter.log, &map);
    wt_map_text *text = WT_NEW(&document->region, wt_map_text, 1);
    document->region.failed |= status == WITS_ERROR_MEMORY;
    if (status == WITS_OK && text && wits_map_format_of(map) == WITS_MAP_MOVING_AI) {
        const wits_grid *grid = wits_map_grid(map);
        wt_item *root = wt_add_item(document, NULL, &kinds[MAP], "(map)", "map",
                                    (wits_span){0, document->source.length});
        root->is_bare = true;
        root->part.into = wt_words(document, "mark");
        *text = (wt_map_text){(uint32_t)wits_grid_width(grid), (uint32_t)wits_grid_height(grid),
                              show_header(document, root), ""};
        document->tree = text;
        show_walls(document, root, grid, text);
        uint32_t count = 0;
        const wits_mark *marks = wits_map_marks(map, &count);
        for (uint32_t i = 0; i < count; i++) {
            add_mark(document, root, &marks[i]);
        }
        find_comments(document);
    }
    wits_map_destroy(map);
}

static void add(wt_step *step) {
    const wt_document *document = step->document;
    uint32_t end = wt_line_end(document, wt_skip_back(document, document->source.length));
    wt_insert(step, end, "\n" WT_FOCUS "mark spawn 0 0");
}

static void set(wt_step *step) {
    wits_span span = wt_find_field(step->item, step->field->name)->span;
    if (wt_is_setting(step, "walls")) {
        wt_map_paint(step);
    } else if (step->item->kind == &kinds[MAP]) {
        wt_map_resize(step);
    } else if (wt_is_setting(step, "argument")) {
        span.begin = wt_find_field(step->item, "y")->span.end;
        wt_splice(step, span,
                  wt_format(step->document, "%s%s", step->value[0] ? " " : "", step->value));
    } else {
        wt_splice(step, span, step->value);
    }
}

static void remove_mark(wt_step *step) {
    wt_remove(step, step->item->part.span);
}

static const char *const extensions[] = {".map", NULL};

// No part is movable: a mark changes its place by `x` and `y`.
const wt_language wt_map_language = {
    .name = "map",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = outline,
    .check = check,
    .add = add,
    .set = set,
    .remove = remove_mark,
};
