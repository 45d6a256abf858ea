// Values into and out of a sandbox. Duktape holds a character past U+FFFF as two halves.
#include "engines/chart/duktape/inside.h"

static size_t put_half(char *out, uint32_t half) {
    out[0] = (char)(0xE0 | half >> 12);
    out[1] = (char)(0x80 | (half >> 6 & 0x3F));
    out[2] = (char)(0x80 | (half & 0x3F));
    return 3;
}

void wt_chart_push_text(duk_context *context, const char *text, size_t length) {
    size_t plain = 0;
    while (plain < length && (unsigned char)text[plain] < 0x80) {
        plain++;
    }
    if (plain == length) {
        duk_push_lstring(context, text, length);
        return;
    }
    char *out = duk_push_fixed_buffer(context, 3 * length);
    size_t size = 0;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t read = wt_utf8_decode(text + at, length - at, &character);
        if (read == 4) {
            size += put_half(out + size, 0xD7C0 + (character >> 10));
            size += put_half(out + size, 0xDC00 + (character & 0x3FF));
        } else {
            size += wt_utf8_encode(read ? character : 0xFFFD, out + size);
        }
        at += read ? read : 1;
    }
    duk_push_lstring(context, out, size);
    duk_remove(context, -2);
}

// The half that starts at `text`, or 0.
static uint32_t half_at(const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    return length >= 3 && bytes[0] == 0xED && bytes[1] >= 0xA0
               ? 0xD000U | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU)
               : 0;
}

void wt_chart_copy_text(duk_context *context, duk_idx_t index, wt_buffer *out) {
    duk_size_t length = 0;
    const char *text = duk_get_lstring(context, index, &length);
    for (size_t at = 0; at < length;) {
        uint32_t high = half_at(text + at, length - at);
        uint32_t low = high && high < 0xDC00 ? half_at(text + at + 3, length - at - 3) : 0;
        uint32_t character = 0;
        size_t read = wt_utf8_decode(text + at, length - at, &character);
        if (low >= 0xDC00) {
            character = ((high - 0xD7C0) << 10) + (low & 0x3FF);
            read = 6;
        } else if (high || !read) {
            character = 0xFFFD;
            read = high ? 3 : 1;
        }
        char bytes[4];
        wt_buffer_add(out, bytes, wt_utf8_encode(character, bytes));
        at += read;
    }
}

static void push_at_depth(duk_context *context, wt_term term, uint32_t depth) {
    duk_require_stack(context, 4);
    term = wt_bare(term);
    if (wt_is_number(term)) {
        duk_push_number(context, wt_number_of(term));
    } else if (wt_is(term, WT_BOOLEAN)) {
        duk_push_boolean(context, wt_detail(term));
    } else if (wt_is(term, WT_NIL)) {
        duk_push_null(context);
    } else if (wt_is(term, WT_STRING) || wt_is(term, WT_ATOM)) {
        wt_chart_push_text(context, wt_text_of(term), wt_length_of(term));
    } else if (wt_is(term, WT_ENTITY)) {
        char storage[32];
        wt_buffer text = wt_buffer_in(storage, sizeof storage);
        wt_chart_write(&text, term);
        duk_push_lstring(context, storage, text.size);
    } else if (wt_is(term, WT_VARIABLE) || depth > WT_CHART_DEEPEST_VALUE) {
        duk_push_undefined(context);
    } else {
        bool is_array = wt_chart_is_array(term);
        wt_chart_walk walk = wt_chart_walk_of(term);
        duk_idx_t whole = is_array ? duk_push_array(context) : duk_push_object(context);
        duk_uarridx_t count = 0;
        for (wt_term part; (part = wt_chart_walk_on(&walk)) != NULL;) {
            if (is_array) {
                duk_push_uint(context, count++);
            } else {
                push_at_depth(context, wt_name(part), depth);
            }
            push_at_depth(context, is_array ? part : wt_first_arg(part), depth + 1);
            // Defining runs no setter, so data cannot reach a script through "__proto__".
            duk_def_prop(context, whole, DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_SET_WEC);
        }
    }
}

void wt_chart_push_term(duk_context *context, wt_term term) {
    push_at_depth(context, term, 0);
}

static const char *text_at(duk_context *context, wt_turn *turn, duk_idx_t index) {
    wt_buffer_clear(&turn->text);
    wt_chart_copy_text(context, index, &turn->text);
    const char *text = wt_buffer_text(&turn->text);
    if (turn->text.failed) {
        wt_chart_temporaries(turn)->status = WITS_ERROR_MEMORY;
    }
    return text;
}

static void build(duk_context *context, wt_chart_visit *visit, uint32_t depth);

static void build_array(duk_context *context, wt_chart_visit *visit, uint32_t depth) {
    wt_builder *out = wt_chart_temporaries(visit->run->turn);
    uint32_t mark = out->count;
    duk_size_t length = duk_get_length(context, -1);
    for (duk_uarridx_t i = 0; i < length && out->status == WITS_OK; i++) {
        wt_build_item(out);
        duk_get_prop_index(context, -1, i);
        build(context, visit, depth + 1);
    }
    wt_build_end_list(out, mark);
}

static void build_object(duk_context *context, wt_chart_visit *visit, uint32_t depth) {
    wt_builder *out = wt_chart_temporaries(visit->run->turn);
    uint32_t whole = wt_build_compound(out, "data");
    bool is_empty = true;
    duk_enum(context, -1, DUK_ENUM_OWN_PROPERTIES_ONLY);
    for (; out->status == WITS_OK && duk_next(context, -1, true); is_empty = false) {
        uint32_t member = wt_build_compound(out, text_at(context, visit->run->turn, -2));
        build(context, visit, depth + 1);
        wt_build_end(out, member);
        duk_pop(context);
    }
    duk_pop(context);
    if (is_empty) {
        out->count = whole;
        wt_chart_put_empty_object(out);
    } else {
        wt_build_end(out, whole);
    }
}

// Takes the value off the stack. A function has no form outside the sandbox, and is undefined.
static void build(duk_context *context, wt_chart_visit *visit, uint32_t depth) {
    wt_turn *turn = visit->run->turn;
    wt_builder *out = wt_chart_temporaries(turn);
    duk_require_stack(context, 6);
    visit->work += 4;
    if (depth > WT_CHART_DEEPEST_VALUE || visit->work > WT_CHART_MOST_WORK) {
        (void)duk_range_error(context, "this value contains itself, or is nested too deeply");
    } else if (duk_is_number(context, -1)) {
        wt_build_number(out, duk_get_number(context, -1));
    } else if (duk_is_boolean(context, -1)) {
        wt_build_cell(out, wt_chart_boolean(duk_get_boolean(context, -1)));
    } else if (duk_is_string(context, -1) && !duk_is_symbol(context, -1)) {
        const char *text = text_at(context, turn, -1);
        wt_build_text(out, WT_STRING, text, turn->text.size);
    } else if (duk_is_array(context, -1)) {
        build_array(context, visit, depth);
    } else if (duk_is_object(context, -1) && !duk_is_function(context, -1)) {
        build_object(context, visit, depth);
    } else {
        wt_build_cell(out, duk_is_null(context, -1) ? WT_CHART_NULL : WT_CHART_UNDEFINED);
    }
    duk_pop(context);
}

static duk_ret_t build_whole(duk_context *context, void *visit) {
    build(context, visit, 0);
    return 0;
}

// A script may catch what this throws and go on, so nothing may be left half done.
wt_chart_value wt_chart_get_value(duk_context *context, duk_idx_t index) {
    wt_chart_visit *visit = wt_chart_visit_of(context);
    if (duk_is_number(context, index)) {
        return wt_chart_number(duk_get_number(context, index));
    }
    wt_builder *out = wt_chart_temporaries(visit->run->turn);
    uint32_t mark = out->count;
    duk_dup(context, index);
    visit->is_converting = true;
    bool has_thrown = duk_safe_call(context, build_whole, visit, 1, 1) != DUK_EXEC_SUCCESS;
    visit->is_converting = false;
    if (has_thrown) {
        out->count = mark;
        (void)duk_throw(context);
    }
    duk_pop(context);
    return wt_chart_from_mark(visit->run->turn, mark);
}
