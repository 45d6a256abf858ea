// Splices missing relays into a diagram. Every byte that is there stays, in its encoding:
//
//     A --> T : label      becomes      state relay1 <<sr>>
//                                       A --> relay1
//                                       relay1 --> T : label
#include "diagram/edit/xmi_relays.h"
#include "edit/encoder.h"
#include "engines/rules/edit/print_rules.h"
#include "engines/rules/program.h"

typedef struct splicer {
    const wt_source *source;
    wt_encoder encoder;
    wt_buffer *bytes;
    bool is_mermaid;
} splicer;

// Copies the bytes that a part of the decoded text came from.
static void copy(splicer *out, uint32_t begin, uint32_t end) {
    size_t from = wt_encoder_seek(&out->encoder, begin);
    size_t to = wt_encoder_seek(&out->encoder, end);
    wt_buffer_add(out->bytes, out->source->original + from, to - from);
}

// `text` is ASCII, which every encoding can store. Its lines end as the one at `at` does.
static void insert(splicer *out, uint32_t at, const char *text) {
    wt_encode(&out->encoder, (wits_splice){{at, at}, text, (uint32_t)strlen(text)}, out->bytes);
}

static void insert_relay(splicer *out, const char *before, uint32_t number, const char *after) {
    char storage[64];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "%srelay%u%s", before, (unsigned)number, after);
    insert(out, 0, wt_buffer_text(&text));
}

// Starts a line with the statement's indent.
static void break_line(splicer *out, wits_span statement) {
    const wt_source *source = out->source;
    uint32_t start = source->line_starts[wt_source_position(source, statement.begin).line - 1];
    insert(out, start, "\n");
    copy(out, start, start + (uint32_t)strspn(source->text + start, " \t"));
}

// Writes all that goes before the statement. Returns the span that the last relay replaces.
static wits_span fill_gap(splicer *out, const rules_gap *gap) {
    wits_span source = gap->source;
    if (source.begin > gap->statement.begin && out->source->text[source.begin - 1] == '"') {
        source = (wits_span){source.begin - 1, source.end + 1};
    }
    for (uint32_t i = 0; !out->is_mermaid && i < gap->count; i++) {
        insert_relay(out, "state ", gap->numbers[i], " <<sr>>");
        break_line(out, gap->statement);
    }
    copy(out, source.begin, source.end);
    for (uint32_t i = 0; i < gap->count; i++) {
        if (i > 0) {
            insert_relay(out, "", gap->numbers[i - 1], "");
        }
        insert_relay(out, " --> ", gap->numbers[i], out->is_mermaid ? ":::sr" : "");
        break_line(out, gap->statement);
    }
    return source;
}

// Each of these two returns how much of the text it has dealt with.
static uint32_t splice_xmi(splicer *out, const rules_gap *gaps, wt_region *scratch) {
    wt_reporter quiet = {.source = out->source};
    wt_xmi_relays relays = {.source = out->source};
    uint32_t done = 0;
    if (wt_xmi_open(&relays.file, &quiet, scratch)) {
        for (const rules_gap *gap = gaps; gap; gap = gap->next) {
            wt_xmi_add_relays(&relays, gap->statement, gap->numbers, gap->count);
        }
    }
    // It has been read before, so only memory can be at fault.
    scratch->failed |= !relays.file.root;
    for (const wt_xmi_change *at = relays.changes; at && !scratch->failed; at = at->next) {
        copy(out, done, at->span.begin);
        insert(out, at->span.begin, at->text);
        done = at->span.end;
    }
    wt_xmi_close(&relays.file);
    return done;
}

static uint32_t splice_statements(splicer *out, const rules_gap *gaps) {
    uint32_t done = 0;
    for (const rules_gap *gap = gaps; gap; gap = gap->next) {
        copy(out, done, gap->statement.begin);
        wits_span replaced = fill_gap(out, gap);
        copy(out, gap->statement.begin, replaced.begin);
        insert_relay(out, "", gap->numbers[gap->count - 1], "");
        done = replaced.end;
    }
    return done;
}

void wt_rules_print_with_relays(const wits_brain *brain, wt_buffer *bytes) {
    const rules_program *program = brain->program;
    const wt_source *source = brain->sources.items[0];
    wt_region scratch = wt_region_make(brain->region.allocator);
    splicer out = {source, wt_encoder_for(source, &scratch), bytes,
                   program->notation == WT_MERMAID};
    wt_buffer_add(bytes, source->original, wt_source_original_offset(source, 0));
    uint32_t done = program->notation == WT_XMI ? splice_xmi(&out, program->gaps, &scratch)
                                                : splice_statements(&out, program->gaps);
    copy(&out, done, source->length);
    bytes->failed |= scratch.failed;
    wt_region_free(&scratch);
}
