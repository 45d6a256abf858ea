// Splices missing relays into a diagram. Every byte that is there stays, in its encoding:
//
//     A --> T : label      becomes      state relay1 <<sr>>
//                                       A --> relay1
//                                       relay1 --> T : label
#include <stdio.h>

#include "diagram/xmi_relays.h"
#include "engines/rules/network.h"

void wt_rules_add_gap(rules_network *network, const wt_arrow *arrow, uint32_t count) {
    rules_gap **at = &network->compiler->program->gaps;
    wits_span statement = arrow->label.statement;
    while (*at && (*at)->statement.begin < statement.begin) {
        at = &(*at)->next;
    }
    // A chart that is used twice has the same arrow twice.
    if (*at && (*at)->statement.begin == statement.begin) {
        (*at)->count = WT_MAX((*at)->count, count);
        return;
    }
    rules_gap gap = {statement, arrow->from_span, count, NULL, *at};
    rules_gap *kept = wt_region_copy(network->compiler->region, &gap, 1, sizeof gap);
    *at = kept ? kept : *at;
}

static bool is_taken(const wt_diagram *diagram, uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, "relay%u", (unsigned)number);
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        if (wt_excerpt_is(diagram->vertices[i]->name, name)) {
            return true;
        }
    }
    return false;
}

void wt_rules_number_relays(rules_network *network) {
    uint32_t number = 0;
    for (rules_gap *gap = network->compiler->program->gaps; gap; gap = gap->next) {
        gap->numbers = WT_NEW(network->compiler->region, uint32_t, gap->count);
        for (uint32_t i = 0; gap->numbers && i < gap->count; i++) {
            while (is_taken(network->diagram, ++number)) {
            }
            gap->numbers[i] = number;
        }
    }
}

typedef struct splicer {
    const wt_source *source;
    wits_sink sink;
    bool is_mermaid;
    bool ok;
} splicer;

// Copies the bytes that a part of the decoded text came from.
static void copy(splicer *out, uint32_t begin, uint32_t end) {
    size_t from = wt_source_original_offset(out->source, begin);
    size_t to = wt_source_original_offset(out->source, end);
    out->ok = out->ok && wt_write(out->sink, out->source->original + from, to - from);
}

// `model` is the offset of an ASCII character, which shows how the file stores one.
static void insert(splicer *out, uint32_t model, const char *text) {
    size_t at = wt_source_original_offset(out->source, model);
    size_t width = wt_source_original_offset(out->source, model + 1) - at;
    size_t low = width == 2 && out->source->original[at] == 0;
    for (; *text; text++) {
        char unit[2] = {0, 0};
        unit[low] = *text;
        out->ok = out->ok && wt_write(out->sink, unit, width);
    }
}

static void insert_relay(splicer *out, uint32_t model, const char *before, uint32_t number,
                         const char *after) {
    char text[64];
    snprintf(text, sizeof text, "%srelay%u%s", before, (unsigned)number, after);
    insert(out, model, text);
}

// Repeats the line break and the indent that lead up to the statement.
static void break_line(splicer *out, wits_span statement) {
    const char *text = out->source->text;
    uint32_t start = statement.begin;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    copy(out, start - (start > 0), start + (uint32_t)strspn(text + start, " \t"));
}

// Writes all that goes before the statement. Returns the span that the last relay replaces.
static wits_span fill_gap(splicer *out, const rules_gap *gap, uint32_t model) {
    wits_span source = gap->source;
    if (source.begin > gap->statement.begin && out->source->text[source.begin - 1] == '"') {
        source = (wits_span){source.begin - 1, source.end + 1};
    }
    for (uint32_t i = 0; !out->is_mermaid && i < gap->count; i++) {
        insert_relay(out, model, "state ", gap->numbers[i], " <<sr>>");
        break_line(out, gap->statement);
    }
    copy(out, source.begin, source.end);
    for (uint32_t i = 0; i < gap->count; i++) {
        if (i > 0) {
            insert_relay(out, model, "", gap->numbers[i - 1], "");
        }
        insert_relay(out, model, " --> ", gap->numbers[i], out->is_mermaid ? ":::sr" : "");
        break_line(out, gap->statement);
    }
    return source;
}

static void insert_lines(splicer *out, uint32_t model, const char *text) {
    const char *newline = strchr(out->source->text, '\n');
    for (; *text; text++) {
        if (*text == '\n' && newline) {
            uint32_t at = (uint32_t)(newline - out->source->text);
            copy(out, at, at + 1);
        } else {
            insert(out, model, (char[]){*text, '\0'});
        }
    }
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
        insert_lines(out, relays.file.root->span.begin, at->text);
        done = at->span.end;
    }
    wt_xmi_close(&relays.file);
    return done;
}

static uint32_t splice_statements(splicer *out, const rules_gap *gaps) {
    uint32_t done = 0;
    for (const rules_gap *gap = gaps; gap; gap = gap->next) {
        uint32_t shaft =
            gap->statement.begin + (uint32_t)strcspn(out->source->text + gap->statement.begin, "-");
        copy(out, done, gap->statement.begin);
        wits_span replaced = fill_gap(out, gap, shaft);
        copy(out, gap->statement.begin, replaced.begin);
        insert_relay(out, shaft, "", gap->numbers[gap->count - 1], "");
        done = replaced.end;
    }
    return done;
}

wits_status wt_rules_print_with_relays(const wits_brain *brain, wits_sink sink) {
    const rules_program *program = brain->program;
    const wt_source *source = brain->sources.items[0];
    splicer out = {source, sink, program->notation == WT_MERMAID, true};
    wt_region scratch = wt_region_make(brain->region.allocator);
    out.ok = wt_write(sink, source->original, wt_source_original_offset(source, 0));
    uint32_t done = program->notation == WT_XMI ? splice_xmi(&out, program->gaps, &scratch)
                                                : splice_statements(&out, program->gaps);
    bool out_of_memory = scratch.failed;
    wt_region_free(&scratch);
    if (out_of_memory) {
        return WITS_ERROR_MEMORY;
    }
    size_t rest = wt_source_original_offset(source, done);
    return out.ok && wt_write(sink, source->original + rest, source->original_size - rest)
               ? WITS_OK
               : WITS_ERROR_FILE;
}
