// Noughts and crosses, and the senses and actions with which a chart plays it.
#ifndef EXAMPLE_BOARD_H
#define EXAMPLE_BOARD_H

#include "host.h"

// Row by row, 'X', 'O' or '.' for a free square. X goes first.
typedef struct board {
    char squares[10];
} board;

#define EMPTY_BOARD ((board){"........."})

// A player's agent has the board as its user.
extern const host_word board_words[];

// 'X' or 'O'.
char board_turn(const board *self);

// 'X' or 'O' for a win, '=' for a draw, or 0 while the game goes on.
char board_result(const board *self);

// Makes the next move, on a square from 1 to 9. Returns false if that is not a free one.
bool board_mark(board *self, double square);

// Has a chart make the next move. Returns false if it made none.
bool board_ask(const board *self, wits_agent player);

// Tells the chart that played `side` how the game ended, as "won", "drawn" or "lost".
void board_tell(const board *self, wits_agent player, char side);

#endif
