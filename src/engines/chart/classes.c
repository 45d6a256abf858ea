// Sorts events into classes, and tabulates which states have a transition for each.
#include <stdlib.h>

#include "engines/chart/compiler.h"

enum {
    LARGEST_TABLE = 4 << 20 // Words.
};

typedef struct descriptor {
    const char *text;
    size_t length;
    uint32_t end; // The first class that does not extend it.
} descriptor;

typedef struct classifier {
    wt_chart_compiler *compiler;
    WT_ARRAY(descriptor) descriptors; // Class 1 comes first.
    wt_names numbers;
} classifier;

size_t wt_chart_descriptor_length(const char *word, size_t length) {
    length -= word[length - 1] == '*' && (length == 1 || word[length - 2] == '.');
    return length - (length && word[length - 1] == '.');
}

// A dot sorts before all else, so "a.b" follows "a" with no "a-b" between. No two are equal.
static int compare(const void *first, const void *second) {
    const descriptor *a = first;
    const descriptor *b = second;
    for (size_t i = 0; i < WT_MIN(a->length, b->length); i++) {
        if (a->text[i] != b->text[i]) {
            return a->text[i] == '.'   ? -1
                   : b->text[i] == '.' ? 1
                                       : (unsigned char)a->text[i] - (unsigned char)b->text[i];
        }
    }
    return a->length < b->length ? -1 : 1;
}

static bool extends(const descriptor *longer, const descriptor *stem) {
    return longer->length > stem->length && longer->text[stem->length] == '.' &&
           memcmp(longer->text, stem->text, stem->length) == 0;
}

static bool collect(classifier *all, const char *word) {
    const wits_allocator *allocator = all->compiler->allocator;
    for (size_t length = 0; wt_chart_next_word(&word, &length);) {
        descriptor found = {word, wt_chart_descriptor_length(word, length), 0};
        if (found.length && wt_names_find(&all->numbers, word, found.length) == WITS_NONE &&
            !(wt_names_put(&all->numbers, allocator, word, found.length, 0) &&
              WT_PUSH(allocator, &all->descriptors, found))) {
            return false;
        }
    }
    return true;
}

static bool number_classes(classifier *all) {
    wt_chart_compiler *compiler = all->compiler;
    wt_chart_program *program = compiler->program;
    descriptor *sorted = all->descriptors.items;
    uint32_t count = all->descriptors.count;
    if (count) {
        qsort(sorted, count, sizeof *sorted, compare);
    }
    while (program->class_mask < count * 4) {
        program->class_mask = program->class_mask * 2 + 1;
    }
    wt_chart_class_entry *table =
        WT_NEW(compiler->region, wt_chart_class_entry, program->class_mask + 1);
    program->classes = table;
    for (uint32_t i = count; table && i-- > 0;) {
        uint32_t next = i + 1;
        while (next < count && extends(&sorted[next], &sorted[i])) {
            next = sorted[next].end - 1;
        }
        sorted[i].end = next + 1;
        wt_term name = wt_chart_keep_text(compiler, WT_ATOM, sorted[i].text, sorted[i].length);
        if (!name || !wt_names_put(&all->numbers, compiler->allocator, sorted[i].text,
                                   sorted[i].length, i + 1)) {
            return false;
        }
        uint32_t at = wt_detail(name) >> 3;
        while (table[at & program->class_mask].name) {
            at++;
        }
        table[at & program->class_mask] = (wt_chart_class_entry){name, i + 1};
        program->longest_descriptor = WT_MAX(program->longest_descriptor, wt_length_of(name));
    }
    return table != NULL;
}

static void tabulate(classifier *all, wt_chart_arrow *arrow, uint64_t *handlers) {
    wt_chart_compiler *compiler = all->compiler;
    const char *word = arrow->written->events.text;
    uint32_t count = 0;
    for (size_t length = 0; wt_chart_next_word(&word, &length);) {
        count++;
    }
    wt_chart_range *ranges = WT_NEW(compiler->region, wt_chart_range, count);
    arrow->classes = ranges;
    word = arrow->written->events.text;
    for (size_t length = 0; ranges && wt_chart_next_word(&word, &length);) {
        size_t stem = wt_chart_descriptor_length(word, length);
        uint32_t first = stem ? wt_names_find(&all->numbers, word, stem) : 0;
        uint32_t end = first && all->descriptors.items ? all->descriptors.items[first - 1].end
                                                       : all->descriptors.count + 1;
        ranges[arrow->class_count++] = (wt_chart_range){first, end};
        for (size_t class = first; class < end; class ++) {
            wt_set_add(handlers + class * compiler->program->words, arrow->source);
        }
    }
}

void wt_chart_classify_events(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    classifier all = {.compiler = compiler};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < program->arrow_count; i++) {
        const wt_chart_arrow *arrow = &compiler->arrows[i];
        has_memory =
            arrow->trigger != WT_CHART_ON_EVENT || collect(&all, arrow->written->events.text);
    }
    program->class_count = all.descriptors.count + 1;
    size_t size = ((size_t)all.descriptors.count + 1) * program->words;
    if (size > LARGEST_TABLE) {
        wt_error(
            compiler->reporter, compiler->model->root.span, "chart-too-large",
            "this chart has too many states and events; move some into a chart that it invokes");
    } else if (wt_chart_got(compiler, has_memory && number_classes(&all))) {
        uint64_t *handlers = WT_NEW(compiler->region, uint64_t, size);
        program->handlers = handlers;
        for (uint32_t i = 0; handlers && i < program->arrow_count; i++) {
            if (compiler->arrows[i].trigger == WT_CHART_ON_EVENT) {
                tabulate(&all, &compiler->arrows[i], handlers);
            }
        }
    }
    WT_FREE_ARRAY(compiler->allocator, &all.descriptors);
    wt_names_free(&all.numbers, compiler->allocator);
}
