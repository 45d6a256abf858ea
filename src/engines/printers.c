// The table of the other languages that a brain can be written in. No game links it.
#include <wits/edit.h>

#include "agent/brain.h"
#include "engines/chart/edit/print_scxml.h"
#include "engines/rules/edit/print_rules.h"

enum {
    MOST_FORMATS = 2
};

typedef struct printers {
    const char *engine;
    const char *formats[MOST_FORMATS + 1]; // Ends in NULL.
    void (*print[MOST_FORMATS])(const wits_brain *brain, wt_buffer *out);
} printers;

static const printers table[] = {
    {"chart", {"scxml"}, {wt_chart_print_scxml}},
    {"rules", {"rules", "with-relays"}, {wt_rules_print, wt_rules_print_with_relays}},
    {0}};

static const printers *printers_for(const wits_brain *brain) {
    const printers *row = table;
    while (row->engine && !(brain && strcmp(row->engine, brain->graph.engine) == 0)) {
        row++;
    }
    return row;
}

const char *const *wits_brain_formats(const wits_brain *brain) {
    return printers_for(brain)->formats;
}

wits_status wits_brain_print(const wits_brain *brain, const char *format, wits_sink sink) {
    if (!brain || !format || !sink.write) {
        return WITS_ERROR_ARGUMENT;
    }
    const printers *row = printers_for(brain);
    size_t at = 0;
    while (row->formats[at] && strcmp(row->formats[at], format) != 0) {
        at++;
    }
    if (!row->formats[at]) {
        return WITS_ERROR_NOT_FOUND;
    }
    wt_buffer text = wt_buffer_make(&brain->runtime->allocator);
    row->print[at](brain, &text);
    return wt_buffer_pour(&text, sink);
}
