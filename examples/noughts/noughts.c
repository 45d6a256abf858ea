// Noughts and crosses against rules.puml. With the argument "learner", learner.scxml practises
// against those rules first, and then is the opponent.
#include <stdio.h>

#include "noughts/board.h"

enum {
    ROUNDS = 10,
    GAMES_IN_A_ROUND = 1000
};

static bool practise(board *table, wits_agent learner, wits_agent rules) {
    puts("games    won  drawn   lost");
    for (int round = 1; round <= ROUNDS; round++) {
        int won = 0;
        int drawn = 0;
        for (int game = 0; game < GAMES_IN_A_ROUND; game++) {
            char side = "XO"[game % 2];
            for (*table = EMPTY_BOARD; !board_result(table);) {
                if (!board_ask(table, board_turn(table) == side ? learner : rules)) {
                    return false;
                }
            }
            board_tell(table, learner, side);
            won += board_result(table) == side;
            drawn += board_result(table) == '=';
        }
        printf("%5d %6d %6d %6d\n", round * GAMES_IN_A_ROUND, won, drawn,
               GAMES_IN_A_ROUND - won - drawn);
    }
    return true;
}

static void draw(const board *table) {
    for (int i = 0; i < 9; i++) {
        printf("%s %c", i % 3 ? "" : "\n", table->squares[i] == '.' ? '1' + i : table->squares[i]);
    }
    puts("\n");
}

// Returns false at the end of the input.
static bool read_move(board *table) {
    draw(table);
    for (;;) {
        printf("Your square, as %c? ", board_turn(table));
        fflush(stdout);
        char word[3];
        if (scanf("%2s%*[^\n]", word) < 1) {
            putchar('\n');
            return false;
        }
        if (!word[1] && board_mark(table, word[0] - '0')) {
            return true;
        }
        puts("Type the number of a free square.");
    }
}

// The person starts every other game, until the input ends. Returns false if the chart gives up.
static bool play_person(board *table, wits_agent opponent) {
    for (int game = 0;; game++) {
        char side = "OX"[game % 2];
        for (*table = EMPTY_BOARD; !board_result(table);) {
            if (board_turn(table) == side ? !board_ask(table, opponent) : !read_move(table)) {
                return board_turn(table) != side;
            }
        }
        board_tell(table, opponent, side);
        draw(table);
        char result = board_result(table);
        puts(result == side ? "I win." : result == '=' ? "A draw." : "You win.");
    }
}

int main(int count, char **arguments) {
    bool learns = count == 2 && strcmp(arguments[1], "learner") == 0;
    if (count > 1 && !learns) {
        fputs("Usage: example_noughts [learner]\n", stderr);
        return 2;
    }
    host game;
    board table = EMPTY_BOARD;
    wits_agent rules = {0};
    wits_agent learner = {0};
    bool loaded = host_open(&game, board_words, 1) &&
                  host_add(&game, EXAMPLES "/noughts/rules.puml", &table, &rules) &&
                  (!learns || host_add(&game, EXAMPLES "/noughts/learner.scxml", &table, &learner));
    bool played =
        loaded && (learns ? practise(&table, learner, rules) && play_person(&table, learner)
                          : play_person(&table, rules));
    if (loaded && !played) {
        fprintf(stderr, "A chart made no move on the board %s.\n", table.squares);
    }
    host_close(&game);
    return !played;
}
