// Reads Sokoban levels: # wall, @ keeper, $ box, . goal, * box on a goal, + keeper on a goal, and
// a blank, - or _ for floor. A level is a run of rows; any other line is a title or a comment.
#include "base/text.h"
#include "puzzles/puzzles.h"

enum {
    LARGEST_SIDE = 200
};

typedef struct board {
    wt_reporter *reporter;
    uint32_t first_line;
    int rows;
    int columns;
    bool inside[LARGEST_SIDE][LARGEST_SIDE]; // Where the keeper could go, were there no boxes.
    uint16_t queue[LARGEST_SIDE * LARGEST_SIDE];
} board;

static const struct {
    const char *name;
    int down;
    int right;
} ways[] = {{"up", -1, 0}, {"down", 1, 0}, {"left", 0, -1}, {"right", 0, 1}};

static wits_span trimmed_line(const wt_source *source, uint32_t index) {
    wits_span line = wt_source_line(source, index);
    while (line.end > line.begin && wt_is_blank(source->text[line.end - 1])) {
        line.end--;
    }
    return line;
}

// A row starts and ends with a wall, so that one with a slip in it is not taken for a title.
static bool is_row(const wt_source *source, uint32_t index) {
    wits_span line = trimmed_line(source, index);
    const char *first = source->text + line.begin + strspn(source->text + line.begin, " \t-_");
    const char *last = source->text + line.end - 1;
    while (last > first && strchr("-_", *last)) {
        last--;
    }
    return first <= last && strchr("#*", *first) &&
           (strchr("#*", *last) || first + strspn(first, "#@$.*+ -_") > last);
}

// Gives how many levels there are, up to the one that is wanted.
static uint32_t find_level(board *level, uint32_t number) {
    const wt_source *source = level->reporter->source;
    uint32_t count = 0;
    for (uint32_t line = 0; line < source->line_count && count < number; line++) {
        level->first_line = line;
        while (line < source->line_count && is_row(source, line)) {
            line++;
        }
        level->rows = (int)WT_MIN(line - level->first_line, LARGEST_SIDE + 1);
        count += level->rows > 0;
    }
    return count;
}

static wits_span span_at(const board *level, int row, int column) {
    wits_span line = trimmed_line(level->reporter->source, level->first_line + (uint32_t)row);
    uint32_t at = WT_MIN(line.begin + (uint32_t)column, line.end);
    return (wits_span){at, WT_MIN(at + 1, line.end)};
}

// NUL outside the text.
static char cell_at(const board *level, int row, int column) {
    if (row < 0 || row >= level->rows || column < 0) {
        return '\0';
    }
    wits_span span = span_at(level, row, column);
    return (char)(span.begin < span.end ? level->reporter->source->text[span.begin] : '\0');
}

static bool is_one_of(char cell, const char *kinds) {
    return cell && strchr(kinds, cell);
}

static bool refuse(const board *level, int row, int column, const char *message) {
    wt_error(level->reporter, span_at(level, row, column), "bad-level", "%s", message);
    return false;
}

// Puts the keeper first in the queue.
static bool check_cells(board *level) {
    int keepers = 0;
    int spare_boxes = 0;
    for (int row = 0; row < level->rows; row++) {
        char cell;
        for (int column = 0; (cell = cell_at(level, row, column)); column++) {
            if (row == LARGEST_SIDE || column == LARGEST_SIDE) {
                return refuse(level, row, column, "a level can be at most 200 cells a side");
            }
            if (!is_one_of(cell, "#@$.*+ -_")) {
                return refuse(level, row, column,
                              cell == '\t' ? "a tab has no set width; use blanks"
                                           : "a level is drawn with # @ $ . * + and blanks");
            }
            if (is_one_of(cell, "@+") && keepers++) {
                return refuse(level, row, column, "this level has a keeper already");
            }
            if (is_one_of(cell, "@+")) {
                level->queue[0] = (uint16_t)(row * LARGEST_SIDE + column);
            }
            spare_boxes += (cell == '$') - is_one_of(cell, ".+");
            level->columns = WT_MAX(level->columns, column + 1);
        }
    }
    if (!keepers) {
        return refuse(level, 0, 0, "this level has no keeper; mark where it starts with @");
    }
    return !spare_boxes || refuse(level, 0, 0,
                                  spare_boxes > 0 ? "this level has more boxes ($) than goals (.)"
                                                  : "this level has more goals (.) than boxes ($)");
}

static bool flood(board *level) {
    level->inside[level->queue[0] / LARGEST_SIDE][level->queue[0] % LARGEST_SIDE] = true;
    for (int at = 0, count = 1; at < count; at++) {
        int from_row = level->queue[at] / LARGEST_SIDE;
        int from_column = level->queue[at] % LARGEST_SIDE;
        for (size_t way = 0; way < WT_COUNT(ways); way++) {
            int row = from_row + ways[way].down;
            int column = from_column + ways[way].right;
            char cell = cell_at(level, row, column);
            if (!cell) {
                return refuse(level, from_row, from_column,
                              "the keeper could walk out of the level here; close the wall");
            }
            if (cell != '#' && !level->inside[row][column]) {
                level->inside[row][column] = true;
                level->queue[count++] = (uint16_t)(row * LARGEST_SIDE + column);
            }
        }
    }
    return true;
}

typedef enum section {
    OBJECTS,
    START,
    GOAL
} section;

static void write_cell(wt_buffer *out, const board *level, int row, int column, section part) {
    char cell = cell_at(level, row, column);
    char name[32];
    wt_buffer text = wt_buffer_in(name, sizeof name);
    wt_buffer_printf(&text, "c%d-%d", row + 1, column + 1);
    if (part == OBJECTS) {
        wt_buffer_printf(out, " %s", wt_buffer_text(&text));
    } else if (part == GOAL && is_one_of(cell, ".*+")) {
        wt_buffer_printf(out, " (box %s)", wt_buffer_text(&text));
    } else if (part == START) {
        wt_buffer_printf(out, "\n    (%s %s)", is_one_of(cell, "$*") ? "box" : "vacant",
                         wt_buffer_text(&text));
        if (is_one_of(cell, "@+")) {
            wt_buffer_printf(out, " (keeper %s)", name);
        }
        for (size_t way = 0; way < WT_COUNT(ways) && level->inside[row][column]; way++) {
            if (level->inside[row + ways[way].down][column + ways[way].right]) {
                wt_buffer_printf(out, " (next %s c%d-%d %s)", name, row + ways[way].down + 1,
                                 column + ways[way].right + 1, ways[way].name);
            }
        }
    }
}

static void write_problem(wt_buffer *out, const board *level, unsigned number) {
    static const char *const endings[] = {" - cell)\n  (:init", ")\n  (:goal (and", ")))\n"};
    wt_buffer_printf(out, "(define (problem level-%u)\n  (:domain sokoban)\n  (:objects", number);
    for (int part = OBJECTS; part <= GOAL; part++) {
        for (int row = 0; row < level->rows; row++) {
            for (int column = 0; column < level->columns; column++) {
                if (level->inside[row][column] || is_one_of(cell_at(level, row, column), "$.*")) {
                    write_cell(out, level, row, column, (section)part);
                }
            }
        }
        wt_buffer_add_string(out, endings[part]);
    }
}

bool wt_write_sokoban_problem(wt_buffer *out, wt_reporter *levels, uint32_t number) {
    board *level = wt_calloc(out->allocator, 1, sizeof *level);
    if (!level) {
        out->failed = true;
        return true;
    }
    level->reporter = levels;
    uint32_t count = find_level(level, number);
    if (count < number || !count) {
        wt_error(levels, (wits_span){0, 0}, "no-level",
                 "there is no level %u: this file has %u, each drawn with # for its walls",
                 (unsigned)number, (unsigned)count);
    }
    bool ok = count && count == number && check_cells(level) && flood(level);
    if (ok) {
        write_problem(out, level, number);
    }
    wt_free(out->allocator, level, sizeof *level);
    return ok;
}
