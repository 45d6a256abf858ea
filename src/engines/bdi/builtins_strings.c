// The internal actions on strings. They take any other term as it would be printed.
#include "base/text.h"
#include "engines/bdi/builtins.h"
#include "engines/bdi/regex.h"
#include "engines/bdi/sequence.h"

typedef struct finding {
    bdi_sequence part;
    bdi_sequence whole;
} finding;

// The fourth argument is the place of the part's last character.
static bool try_at(const bdi_call *call, void *context, uint32_t index) {
    finding *find = context;
    uint32_t offset = wt_bdi_seek(&find->whole, index);
    uint32_t length = wt_length_of(find->part.term);
    bdi_charge(call->m, length / 64);
    return length <= wt_length_of(find->whole.term) - offset &&
           !memcmp(wt_text_of(find->whole.term) + offset, wt_text_of(find->part.term), length) &&
           (call->count < 3 || wt_bdi_answer_number(call, 2, index) == BDI_NEXT) &&
           (call->count < 4 ||
            wt_bdi_answer_number(call, 3, (double)index + find->part.count - 1) == BDI_NEXT);
}

static bdi_flow cut_out(const bdi_call *call, bdi_sequence *text, uint32_t result) {
    if (!wt_bdi_want_numbers(call, 2, call->count)) {
        return BDI_FAIL;
    }
    int64_t begin = bdi_int32_arg(call, 2);
    int64_t end = call->count > 3 ? bdi_int32_arg(call, 3) : (int64_t)text->count;
    if (begin < 0 || begin > end || end > text->count) {
        return wt_bdi_error(call->m, BDI_IA_FAILED,
                            ".substring cannot take from %d to %d of a text of %u characters",
                            (int)begin, (int)end, (unsigned)text->count);
    }
    wt_bdi_build_slice(text, (uint32_t)begin, (uint32_t)end, call->out);
    return wt_bdi_answer_built(call, result);
}

static bdi_flow substring(const bdi_call *call) {
    wt_term strings = wt_bdi_as_strings(call, 2);
    if (!strings) {
        return BDI_FAIL;
    }
    finding find = {wt_bdi_sequence(strings), wt_bdi_sequence(wt_after(strings))};
    bool no_part = wt_is(bdi_arg(call, 0), WT_VARIABLE);
    bool no_whole = wt_is(bdi_arg(call, 1), WT_VARIABLE);
    if (no_part != no_whole && call->count > 2 && !call->m->program->jason1) {
        return cut_out(call, no_part ? &find.whole : &find.part, no_whole);
    }
    if (no_part || no_whole) {
        return wt_bdi_wrong_argument(call, !no_part, "some text");
    }
    if (wt_is_number(bdi_arg(call, 2))) {
        uint32_t index = (uint32_t)bdi_int32_arg(call, 2);
        return bdi_flow_if(index < find.whole.count && try_at(call, &find, index));
    }
    uint32_t choices = call->m->state->choices.count;
    bool once = call->count == 2;
    bdi_flow flow = wt_bdi_enumerate(call, (uint64_t)find.whole.count + once, try_at, &find);
    if (flow == BDI_NEXT && once) {
        wt_bdi_cut(call->m, choices);
    }
    return flow;
}

bdi_flow wt_bdi_answer_replaced(const bdi_call *call, wt_term text, wt_term pattern,
                                const char *replacement) {
    bdi_machine *m = call->m;
    bdi_regex regex = wt_bdi_compile_regex(wt_text_of(pattern), call->out);
    wt_bdi_replace_all(&regex, text, replacement, m->heap->cap, bdi_text_for(m));
    bdi_charge(m, regex.steps);
    if (!bdi_check(m, call->out->status)) {
        return BDI_FAIL;
    }
    if (regex.problem) {
        char shown[100];
        return wt_bdi_error(m, BDI_WRONG_ARGUMENTS,
                            "%s cannot use %s as a regular expression: %s. To match a sign itself, "
                            "put it in brackets, as in \"[*]\"",
                            wt_text_of(wt_name(call->term)),
                            wt_bdi_show(pattern, shown, sizeof shown), regex.problem);
    }
    wt_builder_clear(call->out);
    return wt_bdi_answer_text(call, call->count - 1);
}

static bdi_flow replace(const bdi_call *call) {
    for (uint32_t i = 0; i < 3; i++) {
        if (wt_is(bdi_arg(call, i), WT_VARIABLE)) {
            return wt_bdi_wrong_argument(call, i, "some text");
        }
    }
    wt_term text = wt_bdi_as_strings(call, 3);
    return text ? wt_bdi_answer_replaced(call, text, wt_after(text),
                                         wt_text_of(wt_after(wt_after(text))))
                : BDI_FAIL;
}

// Runs of capitals in the Latin, Greek and Cyrillic alphabets, and how far off the small ones lie.
// Where that is 1, they take turns.
static const struct {
    uint16_t first;
    uint16_t last;
    int16_t distance;
} capitals[] = {
    {'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},   {0x100, 0x12E, 1},
    {0x132, 0x136, 1},  {0x139, 0x147, 1},  {0x14A, 0x176, 1},  {0x178, 0x178, -121},
    {0x179, 0x17D, 1},  {0x386, 0x386, 38}, {0x388, 0x38A, 37}, {0x38C, 0x38C, 64},
    {0x38E, 0x38F, 63}, {0x391, 0x3A1, 32}, {0x3A3, 0x3AB, 32}, {0x3A3, 0x3A3, 31},
    {0x400, 0x40F, 80}, {0x410, 0x42F, 32},
};

static uint32_t in_case(uint32_t character, bool upper) {
    for (size_t i = 0; i < (character < 0x80 ? 1 : WT_COUNT(capitals)); i++) {
        int32_t distance = capitals[i].distance;
        int32_t capital = (int32_t)character - (upper ? distance : 0);
        if (capital >= capitals[i].first && capital <= capitals[i].last &&
            (distance != 1 || (capital - capitals[i].first) % 2 == 0)) {
            return (uint32_t)(upper ? capital : capital + distance);
        }
    }
    return character;
}

static bdi_flow change_case(const bdi_call *call, bool upper) {
    const uint32_t sharp_s = 0xDF;
    if (wt_is(bdi_arg(call, 0), WT_VARIABLE)) {
        return wt_bdi_wrong_argument(call, 0, "some text");
    }
    wt_term string = wt_bdi_as_strings(call, 1);
    if (!string) {
        return BDI_FAIL;
    }
    wt_buffer *text = bdi_text_for(call->m);
    for (const char *at = wt_text_of(string); at < wt_text_of(string) + wt_length_of(string);) {
        char bytes[4];
        uint32_t character = wt_bdi_next_character(&at);
        if (upper && character == sharp_s) {
            wt_buffer_add_string(text, "SS");
        } else {
            wt_buffer_add(text, bytes, wt_utf8_encode(in_case(character, upper), bytes));
        }
    }
    return wt_bdi_answer_text(call, 1);
}

static bdi_flow lower_case(const bdi_call *call) {
    return change_case(call, false);
}

static bdi_flow upper_case(const bdi_call *call) {
    return change_case(call, true);
}

// A variable in the text is the plan's own, if the plan has one of that name.
static bool adopt_variables(bdi_machine *m, wt_term term) {
    for (wt_term at = term; at < wt_after(term); at = wt_descend(at)) {
        wt_term own = wt_is(at, WT_VARIABLE) && wt_size(at) > 1
                          ? wt_bdi_find_variable(m, wt_text_of(at + 1), wt_length_of(at + 1))
                          : NULL;
        if (own && !bdi_unify(m, (wt_scoped){at, 0}, (wt_scoped){own, m->state->at.base})) {
            return false;
        }
    }
    return true;
}

// Text that is no term becomes an atom, as in Jason.
static bdi_flow read_term(const bdi_call *call, wt_term string) {
    bdi_machine *m = call->m;
    wt_builder *read = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    bdi_charge(m, wt_length_of(string));
    if (!wt_bdi_read_text(wt_text_of(string), BDI_TEXT_TERM, m->program->jason1, read,
                          bdi_text_for(m))) {
        wt_build_text(read, WT_ATOM, wt_text_of(string), wt_length_of(string));
    }
    return wt_bdi_freshen(m, read, 0) && adopt_variables(m, read->cells) &&
                   wt_bdi_build(m, (wt_scoped){read->cells, 0}, call->out)
               ? wt_bdi_answer_built(call, 0)
               : BDI_FAIL;
}

static bdi_flow term_to_string(const bdi_call *call) {
    wt_term string = bdi_arg(call, 1);
    if (!wt_is(bdi_arg(call, 0), WT_VARIABLE)) {
        wt_bdi_write(call->m, bdi_arg(call, 0), bdi_text_for(call->m));
        return wt_bdi_answer_text(call, 1);
    }
    if (wt_is(string, WT_VARIABLE)) {
        return wt_bdi_wrong_argument(call, 1, "a string when the first has no value");
    }
    return wt_is(string, WT_STRING) ? read_term(call, string) : wt_bdi_answer(call, 0, string);
}

const bdi_builtin wt_bdi_string_builtins[] = {
    {".substring", substring, 2, 4},        {".replace", replace, 4, 4},
    {".lower_case", lower_case, 2, 2},      {".upper_case", upper_case, 2, 2},
    {".term2string", term_to_string, 2, 2}, {NULL, NULL, 0, 0},
};
