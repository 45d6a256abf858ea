// Searches by backtracking, but never takes the same branch at the same place twice.
#include "base/text.h"
#include "engines/bdi/regex.h"

enum {
    MOST_STEPS = 1 << 24
};

// The regex's cells hold its code, then a bit for each instruction at each place, then the stack.
// A cell of the stack is a place, under the instruction to go back to or the bound to restore.
typedef struct search {
    bdi_regex *regex;
    const char *text;
    uint32_t length;
    uint32_t stack;
    uint32_t bounds[2 * BDI_REGEX_GROUPS];
    int32_t pc;
    uint32_t place;
} search;

static wt_cell *visit_cell(const search *state, uint32_t pc, wt_cell *bit) {
    uint64_t number = (uint64_t)state->place * state->regex->size + pc;
    *bit = (wt_cell)1 << number % 64;
    return state->regex->cells->cells + state->regex->size + number / 64;
}

static void push(search *state, int32_t target, uint32_t place) {
    wt_build_cell(state->regex->cells, (wt_cell)(uint32_t)target << 32 | place);
}

// Bounds are numbered on from the end of the code.
static bool go_back(search *state) {
    wt_builder *cells = state->regex->cells;
    while (cells->count > state->stack) {
        wt_cell entry = cells->cells[--cells->count];
        uint32_t target = (uint32_t)(entry >> 32);
        if (target < state->regex->size) {
            state->pc = (int32_t)target;
            state->place = (uint32_t)entry;
            return true;
        }
        state->bounds[target - state->regex->size] = (uint32_t)entry;
    }
    return false;
}

static bool take_class(search *state, const wt_cell *class) {
    if (state->place == state->length) {
        return false;
    }
    const char *at = state->text + state->place;
    int32_t character = (int32_t)wt_bdi_next_character(&at);
    int32_t count = bdi_regex_a(*class);
    bool within = false;
    for (int32_t i = 1; i <= count; i++) {
        within |= bdi_regex_a(class[i]) <= character && character <= bdi_regex_b(class[i]);
    }
    state->regex->steps += (uint32_t)count / 4;
    state->place = (uint32_t)(at - state->text);
    state->pc += count;
    return within != (bdi_regex_b(*class) != 0);
}

static bool is_word(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_';
}

static bool is_at(const search *state, int32_t anchor) {
    const char *at = state->text + state->place;
    if (anchor == '^') {
        return state->place == 0;
    }
    if (anchor == '$') {
        return state->place + (*at == '\n') == state->length;
    }
    return ((state->place > 0 && is_word(at[-1])) != is_word(*at)) == (anchor == 'b');
}

static bool step(search *state) {
    int32_t pc = state->pc++;
    const wt_cell *instruction = state->regex->cells->cells + pc;
    int32_t a = bdi_regex_a(*instruction);
    switch (bdi_regex_op_of(*instruction)) {
    case BDI_REGEX_CLASS:
        return take_class(state, instruction);
    case BDI_REGEX_SPLIT: {
        wt_cell bit = 0;
        wt_cell *visits = visit_cell(state, (uint32_t)pc, &bit);
        if (*visits & bit) {
            return false;
        }
        *visits |= bit;
        state->pc = pc + a;
        push(state, pc + bdi_regex_b(*instruction), state->place);
        return true;
    }
    case BDI_REGEX_JUMP:
        state->pc = pc + a;
        return true;
    case BDI_REGEX_SAVE:
        push(state, (int32_t)state->regex->size + a, state->bounds[a]);
        state->bounds[a] = state->place;
        return true;
    default:
        return is_at(state, a);
    }
}

static bool going(bdi_regex *regex) {
    if (regex->steps > MOST_STEPS) {
        regex->problem = "it takes too long on so long a text";
    }
    return !regex->problem && regex->cells->status == WITS_OK;
}

static bool match_at(search *state, uint32_t place) {
    bdi_regex *regex = state->regex;
    state->pc = 0;
    state->place = place;
    while (bdi_regex_op_of(regex->cells->cells[state->pc]) != BDI_REGEX_MATCH) {
        regex->steps++;
        if (!going(regex) || (!step(state) && !go_back(state))) {
            return false;
        }
    }
    // The next search starts here, and not every branch taken here has failed.
    for (uint32_t pc = 0; pc < regex->size; pc++) {
        wt_cell bit = 0;
        wt_cell *visits = visit_cell(state, pc, &bit);
        *visits &= ~bit;
    }
    regex->steps += regex->size / 4;
    regex->cells->count = state->stack;
    return true;
}

static void add_replacement(search *state, const char *at, size_t most_bytes, wt_buffer *out) {
    for (; *at && going(state->regex) && out->size <= most_bytes; at++) {
        state->regex->steps++;
        if (*at != '$') {
            at += at[0] == '\\' && at[1] != '\0';
            wt_buffer_add(out, at, 1);
        } else if (!wt_is_digit(at[1]) || (uint32_t)(at[1] - '0') >= state->regex->groups) {
            state->regex->problem = "a '$' in the replacement names none of its groups";
        } else {
            const uint32_t *group = state->bounds + 2 * (size_t)(*++at - '0');
            wt_buffer_add(out, state->text + group[0], group[1] - group[0]);
        }
    }
}

void wt_bdi_replace_all(bdi_regex *regex, wt_term text, const char *replacement, size_t most_bytes,
                        wt_buffer *out) {
    search state = {.regex = regex, .text = wt_text_of(text), .length = wt_length_of(text)};
    uint64_t visit_cells = ((uint64_t)state.length + 1) * regex->size / 64 + 1;
    regex->steps += visit_cells * 4;
    wt_cell *visits = going(regex) ? wt_build_cells(regex->cells, (size_t)visit_cells) : NULL;
    if (!visits) {
        return;
    }
    memset(visits, 0, (size_t)visit_cells * sizeof *visits);
    state.stack = regex->cells->count;
    for (uint32_t place = 0; going(regex) && out->size <= most_bytes;) {
        if (match_at(&state, place)) {
            add_replacement(&state, replacement, most_bytes, out);
            memset(state.bounds, 0, sizeof state.bounds);
            if (state.place > place) {
                place = state.place;
                continue;
            }
        }
        if (place == state.length) {
            return;
        }
        const char *next = state.text + place;
        wt_bdi_next_character(&next);
        wt_buffer_add(out, state.text + place, (size_t)(next - state.text) - place);
        place = (uint32_t)(next - state.text);
    }
}
