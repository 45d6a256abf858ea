#include "logic/pack.h"

#include "base/buffer.h"

// Saves and replays store these numbers, so they cannot change.
typedef enum code {
    CODE_NIL = 0,
    CODE_FALSE = 1,
    CODE_TRUE = 2,
    CODE_INTEGER = 3,
    CODE_DOUBLE = 4,
    CODE_STRING = 5,
    CODE_ATOM = 6,
    CODE_ENTITY = 7,
    CODE_EMPTY = 8,
    CODE_CONS = 9,
    CODE_COMPOUND = 10,
    CODE_VARIABLE = 11,
    CODE_NAMED_VARIABLE = 12,
    CODE_OBJECT = 13,
    CODE_NEGATED = 14,
    CODE_NAMESPACED = 15,
    CODE_ANNOTATED = 16
} code;

static bool put_code(wits_sink sink, code which) {
    return wt_put_fixed(sink, which, 1);
}

static bool put_number(wits_sink sink, double number) {
    if (number > -0x1p53 && number < 0x1p53 && (double)(int64_t)number == number) {
        return put_code(sink, CODE_INTEGER) && wt_put_signed(sink, (int64_t)number);
    }
    return put_code(sink, CODE_DOUBLE) && wt_put_fixed(sink, wt_number_cell(number), 8);
}

static bool put_text(wits_sink sink, wt_term text) {
    return wt_put_bytes(sink, wt_text_of(text), wt_length_of(text));
}

// Writes a term's own part. The parts of a branch follow it in the same way.
static bool put_node(wits_sink sink, wt_term term) {
    switch (wt_tag_of(term)) {
    case WT_NUMBER:
        return put_number(sink, wt_number_of(term));
    case WT_BOOLEAN:
        return put_code(sink, wt_detail(term) ? CODE_TRUE : CODE_FALSE);
    case WT_EMPTY:
        return put_code(sink, CODE_EMPTY);
    case WT_ENTITY:
        return put_code(sink, CODE_ENTITY) && wt_put_varint(sink, term[1]);
    case WT_OBJECT:
        return put_code(sink, CODE_OBJECT) && wt_put_varint(sink, wt_detail(term)) &&
               wt_put_varint(sink, term[1]);
    case WT_STRING:
        return put_code(sink, CODE_STRING) && put_text(sink, term);
    case WT_ATOM:
        return put_code(sink, CODE_ATOM) && put_text(sink, term);
    case WT_VARIABLE:
        return put_code(sink, wt_size(term) > 1 ? CODE_NAMED_VARIABLE : CODE_VARIABLE) &&
               wt_put_varint(sink, wt_detail(term)) &&
               (wt_size(term) == 1 || put_text(sink, term + 1));
    case WT_COMPOUND:
        return put_code(sink, CODE_COMPOUND) && wt_put_varint(sink, wt_detail(term));
    case WT_CONS:
        return put_code(sink, CODE_CONS);
    case WT_NEGATED:
        return put_code(sink, CODE_NEGATED);
    case WT_NAMESPACED:
        return put_code(sink, CODE_NAMESPACED);
    case WT_ANNOTATED:
        return put_code(sink, CODE_ANNOTATED);
    default:
        return put_code(sink, CODE_NIL);
    }
}

bool wt_pack(wt_term term, wits_sink sink) {
    bool ok = true;
    for (wt_term end = wt_after(term); ok && term < end; term = wt_descend(term)) {
        ok = put_node(sink, term);
    }
    return ok;
}

bool wits_value_pack(wits_value value, wits_sink sink) {
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        return put_code(sink, value.kind == WITS_ATOM ? CODE_ATOM : CODE_STRING) &&
               wt_put_bytes(sink, value.as.text, value.length);
    }
    wt_cell cells[2];
    wt_builder out = wt_builder_in(cells, WT_COUNT(cells));
    wt_term term = wt_term_of(value, &out);
    return term && wt_pack(term, sink);
}

typedef struct unpacker {
    wt_decoder *in;
    wt_builder *out;
    uint64_t owed; // Terms still to read.
    // Until its parts are read, a branch's size field links to the branch before it, plus one.
    uint32_t last_branch;
} unpacker;

static uint32_t get_field(wt_decoder *in) {
    uint64_t field = wt_get_varint(in);
    in->failed |= field > WT_LARGEST_FIELD;
    return (uint32_t)field & WT_LARGEST_FIELD;
}

static void get_text(unpacker *from, wt_tag tag) {
    size_t length = 0;
    const char *text = wt_get_bytes(from->in, &length);
    wt_build_text(from->out, tag, text, length);
}

static uint32_t part_count(wt_tag tag, uint32_t detail) {
    return tag == WT_COMPOUND ? detail + 1 : tag == WT_NEGATED ? 1 : 2;
}

static void get_branch(unpacker *from, wt_tag tag, uint32_t detail) {
    wt_build_cell(from->out, WT_CELL(tag, detail, from->last_branch));
    from->last_branch = from->out->count;
    from->owed += part_count(tag, detail);
}

static void get_variable(unpacker *from, bool named) {
    uint32_t mark = from->out->count;
    wt_build_cell(from->out, WT_CELL(WT_VARIABLE, get_field(from->in), 0));
    if (named) {
        get_text(from, WT_ATOM);
    }
    if (from->out->status == WITS_OK) {
        from->out->cells[mark] |= from->out->count - mark;
    }
}

static void get_node(unpacker *from) {
    wt_decoder *in = from->in;
    uint64_t which = wt_get_fixed(in, 1);
    switch (which) {
    case CODE_NIL:
    case CODE_EMPTY:
        wt_build_cell(from->out, WT_CELL(which == CODE_NIL ? WT_NIL : WT_EMPTY, 0, 1));
        break;
    case CODE_FALSE:
    case CODE_TRUE:
        wt_build_cell(from->out, WT_CELL(WT_BOOLEAN, which == CODE_TRUE, 1));
        break;
    case CODE_INTEGER:
        wt_build_number(from->out, (double)wt_get_signed(in));
        break;
    case CODE_DOUBLE:
        wt_build_number(from->out, wt_bits_double(wt_get_fixed(in, 8)));
        break;
    case CODE_STRING:
    case CODE_ATOM:
        get_text(from, which == CODE_ATOM ? WT_ATOM : WT_STRING);
        break;
    case CODE_ENTITY:
        wt_build_value(from->out, wits_entity(wt_get_varint(in)));
        break;
    case CODE_OBJECT:
        wt_build_cell(from->out, WT_CELL(WT_OBJECT, get_field(in), 2));
        wt_build_cell(from->out, wt_get_varint(in));
        break;
    case CODE_VARIABLE:
    case CODE_NAMED_VARIABLE:
        get_variable(from, which == CODE_NAMED_VARIABLE);
        break;
    case CODE_COMPOUND:
        get_branch(from, WT_COMPOUND, get_field(in));
        break;
    case CODE_CONS:
        get_branch(from, WT_CONS, 0);
        break;
    case CODE_NEGATED:
    case CODE_NAMESPACED:
    case CODE_ANNOTATED:
        get_branch(from, (wt_tag)(WT_NEGATED + (which - CODE_NEGATED)), 0);
        break;
    default:
        in->failed = true;
    }
}

static bool is_well_formed(wt_term branch) {
    wt_tag tag = wt_tag_of(branch);
    if (tag == WT_COMPOUND) {
        return wt_detail(branch) > 0 && wt_is(branch + 1, WT_ATOM);
    }
    return tag == WT_CONS || wt_tag_of(tag == WT_NEGATED ? branch + 1 : wt_after(branch + 1)) < tag;
}

bool wt_is_well_formed(wt_term term) {
    wt_term end = wt_after(term);
    while (term < end && (wt_tag_of(term) < WT_COMPOUND || is_well_formed(term))) {
        term = wt_descend(term);
    }
    return term == end;
}

// Going backwards, every part has its size by the time its branch needs it, and there is no
// recursion for a deep term to overflow.
static bool size_branches(wt_cell *cells, uint32_t last_branch) {
    bool ok = true;
    while (ok && last_branch) {
        wt_cell *branch = cells + last_branch - 1;
        last_branch = wt_size(branch);
        wt_term end = branch + 1;
        for (uint32_t left = part_count(wt_tag_of(branch), wt_detail(branch)); left > 0; left--) {
            end = wt_after(end);
        }
        *branch = WT_CELL(wt_tag_of(branch), wt_detail(branch), end - branch);
        ok = is_well_formed(branch);
    }
    return ok;
}

wits_status wt_unpack(wt_decoder *in, wt_builder *out) {
    unpacker from = {.in = in, .out = out, .owed = 1};
    while (from.owed > 0 && !in->failed && out->status == WITS_OK) {
        from.owed--;
        get_node(&from);
    }
    if (in->failed || out->status != WITS_OK) {
        return in->failed ? WITS_ERROR_INPUT : out->status;
    }
    return size_branches(out->cells, from.last_branch) ? WITS_OK : WITS_ERROR_INPUT;
}

wits_status wits_value_unpack(const void *bytes, size_t size, size_t *used, wits_scratch *scratch,
                              wits_value *value) {
    if (!used || !scratch || !value || scratch->used > scratch->capacity) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_decoder in = wt_decoder_make(bytes, size);
    wt_builder out =
        wt_builder_in(scratch->cells + scratch->used, scratch->capacity - scratch->used);
    wits_status status = wt_unpack(&in, &out);
    if (status == WITS_OK) {
        *used = size - in.left;
        *value = wt_value_of(out.cells);
        scratch->used += out.count;
    }
    return status;
}
