#include "arena/games/stealth/board.h"

#include <stdlib.h>

const char *const wt_bearing_names[] = {"up", "right", "down", "left", NULL};

static const wits_cell strides[WT_NO_BEARING] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

wt_vector wt_bearing_vector(wt_bearing bearing) {
    return (wt_vector){(float)strides[bearing].x, (float)strides[bearing].y};
}

static int compare_squares(const void *a, const void *b) {
    wits_cell first = ((const wt_square *)a)->cell;
    wits_cell second = ((const wt_square *)b)->cell;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

uint32_t wt_board_find(const wt_board *board, wits_cell cell) {
    wt_square key = {.cell = cell};
    const wt_square *found =
        bsearch(&key, board->squares, board->count, sizeof key, compare_squares);
    return found ? (uint32_t)(found - board->squares) : WITS_NONE;
}

wits_status wt_board_build(wt_board *board, wt_region *region, const wt_district *district) {
    board->count = district->count;
    board->squares = WT_NEW(region, wt_square, board->count);
    board->queue = WT_NEW(region, uint32_t, board->count);
    if (!board->squares || !board->queue) {
        return WITS_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < board->count; i++) {
        board->squares[i].cell = district->cells[i];
    }
    qsort(board->squares, board->count, sizeof *board->squares, compare_squares);
    for (wt_square *square = board->squares; square < board->squares + board->count; square++) {
        for (uint32_t way = 0; way < WT_NO_BEARING; way++) {
            wits_cell next = {square->cell.x + strides[way].x, square->cell.y + strides[way].y};
            square->next[way] = wt_board_find(board, next);
        }
    }
    return WITS_OK;
}

static void reach(wt_board *board, uint32_t square, uint32_t moves, uint32_t *queued) {
    if (square != WITS_NONE && board->squares[square].moves == WITS_NONE) {
        board->squares[square].moves = moves;
        board->queue[(*queued)++] = square;
    }
}

void wt_board_survey(wt_board *board, const uint32_t *sources, uint32_t count) {
    for (uint32_t i = 0; i < board->count; i++) {
        board->squares[i].moves = WITS_NONE;
    }
    uint32_t queued = 0;
    for (uint32_t i = 0; i < count; i++) {
        reach(board, sources[i], 0, &queued);
    }
    for (uint32_t done = 0; done < queued; done++) {
        const wt_square *square = &board->squares[board->queue[done]];
        for (uint32_t way = 0; way < WT_NO_BEARING; way++) {
            reach(board, square->next[way], square->moves + 1, &queued);
        }
    }
}
