#include "noughts/board.h"

typedef enum rule {
    THREE_IN_A_ROW,
    BLOCK,
    FORK,
    CORNER,
    CENTRE,
    RANDOM
} rule;

static const char *const rule_names[] = {"three_in_a_row", "block",  "fork", "corner",
                                         "centre",         "random", NULL};
static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

// Counts the lines that hold `marks` of that side's, and nothing else.
static int count_lines(const board *self, char side, int marks) {
    int count = 0;
    for (int line = 0; line < 8; line++) {
        int own = 0;
        int empty = 0;
        for (int i = 0; i < 3; i++) {
            own += self->squares[lines[line][i]] == side;
            empty += self->squares[lines[line][i]] == '.';
        }
        count += own == marks && own + empty == 3;
    }
    return count;
}

char board_turn(const board *self) {
    int empty = 0;
    for (int i = 0; i < 9; i++) {
        empty += self->squares[i] == '.';
    }
    return empty % 2 ? 'X' : 'O';
}

char board_result(const board *self) {
    for (const char *side = "XO"; *side; side++) {
        if (count_lines(self, *side, 3)) {
            return *side;
        }
    }
    return strchr(self->squares, '.') ? '\0' : '=';
}

bool board_mark(board *self, double square) {
    if (!(square >= 1 && square <= 9) || self->squares[(int)square - 1] != '.') {
        return false;
    }
    self->squares[(int)square - 1] = board_turn(self);
    return true;
}

static bool follows(board trial, int index, rule which) {
    char side = board_turn(&trial);
    if (which == BLOCK) {
        side = side == 'X' ? 'O' : 'X';
    }
    trial.squares[index] = side;
    switch (which) {
    case THREE_IN_A_ROW:
    case BLOCK:
        return count_lines(&trial, side, 3) > 0;
    case FORK:
        return count_lines(&trial, side, 2) > 1;
    case CORNER:
        return index % 2 == 0 && index != 4;
    case CENTRE:
        return index == 4;
    default:
        return true;
    }
}

// Lists the free squares that follow the rule that the call names, and returns how many.
static int find_squares(const wits_call *call, int squares[9]) {
    const board *self = call->user;
    int count = 0;
    for (int i = 0; i < 9; i++) {
        if (self->squares[i] == '.' && follows(*self, i, (rule)call->args[0].choice)) {
            squares[count++] = i + 1;
        }
    }
    return count;
}

static wits_value can(const wits_call *call) {
    int squares[9];
    return wits_boolean(find_squares(call, squares) > 0);
}

static wits_result play(const wits_call *call) {
    int squares[9] = {0};
    int pick = (int)(wits_agent_random(call->agent) * find_squares(call, squares));
    return board_mark(call->user, squares[pick]) ? WITS_FINISHED : WITS_FAILED;
}

static wits_value as_text(const wits_call *call) {
    const board *self = call->user;
    return wits_string(self->squares);
}

static wits_value is_free(const wits_call *call) {
    board trial = *(const board *)call->user;
    return wits_boolean(board_mark(&trial, call->args[0].as.number));
}

static wits_result mark(const wits_call *call) {
    return board_mark(call->user, call->args[0].as.number) ? WITS_FINISHED : WITS_FAILED;
}

static const wits_parameter takes_rule = {.name = "rule", .choices = rule_names};
static const wits_parameter takes_square = {.name = "square", .type = WITS_TYPE_NUMBER};

const host_word board_words[] = {
    {"can", "Whether some move follows a rule.", .query = can, .parameter = &takes_rule},
    {"play", "Makes one such move, at random.", .run = play, .parameter = &takes_rule},
    {"board", "The nine squares, as text.", .query = as_text},
    {"free", "Whether a square, from 1 to 9, is free.", .query = is_free,
     .parameter = &takes_square},
    {"mark", "Marks that square.", .run = mark, .parameter = &takes_square},
    {0},
};

// The game has no clock, so every tick is at time 0.
static void notify(wits_agent player, const char *event) {
    wits_agent_post(player, wits_atom(event), 0);
    wits_agent_tick(player, 0);
}

bool board_ask(const board *self, wits_agent player) {
    char side = board_turn(self);
    notify(player, "turn");
    return board_turn(self) != side;
}

void board_tell(const board *self, wits_agent player, char side) {
    char result = board_result(self);
    notify(player, result == side ? "won" : result == '=' ? "drawn" : "lost");
}
