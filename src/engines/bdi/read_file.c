// Reads a file item by item, obeys its directives, and picks up again after an error.
#include <stdio.h>

#include "base/text.h"
#include "engines/bdi/patterns.h"
#include "engines/bdi/reader.h"

enum {
    DEEPEST_BLOCK = 32,  // Of includes and of `begin`, together.
    MOST_INCLUDES = 4096 // Files that each include the next twice would never finish.
};

// What the files of one reading share.
typedef struct progress {
    const bdi_reading *reading;
    bdi_outlet outlet;
    wt_builder out;
    wt_region region;
    uint32_t depth;
    uint32_t includes;
    uint32_t *local_spaces;
} progress;

typedef struct file {
    progress *all;
    const wt_source *source;
    const struct file *includer;
    bdi_reader reader;
    uint32_t open_blocks;
    bool has_plans;
} file;

// A directive's term lasts as long as the reading.
typedef struct directive {
    wt_term term;
    wits_span span;
} directive;

static bool read_items(file *in);
static void read_source(progress *all, const wt_source *source, const file *includer,
                        const char *space);

static wt_reporter *reporter_of(const file *in) {
    return in->all->reading->reporter;
}

static bool must_stop(const progress *all) {
    return all->outlet.stopped || all->region.failed;
}

// Whether the builder holds a whole item. If not, and it was no syntax error, this tells why.
static bool check_built(file *in, bdi_start start) {
    wits_status status = in->all->out.status;
    if (status == WITS_ERROR_MEMORY) {
        in->all->outlet.out_of_memory = in->all->outlet.stopped = true;
    } else if (status != WITS_OK) {
        wt_error(reporter_of(in), bdi_since(&in->reader, start), "too-large",
                 "this is too large to hold as one item; split it into several");
    }
    return bdi_reader_ok(&in->reader);
}

// Skips what is left of a bad item: up to a token of kind `last`, or a line that starts a plan.
static void recover(bdi_reader *reader, uint32_t item_begin, bdi_token_kind last) {
    reader->token = reader->failed_at;
    reader->failed = false;
    reader->depth = 0;
    bool resume = reader->resume_there && reader->token.span.begin > item_begin;
    reader->resume_there = false;
    while (!resume && !bdi_sees(reader, BDI_TOKEN_END)) {
        if (reader->token.starts_line && reader->token.span.begin > item_begin &&
            wt_bdi_sees_plan(reader)) {
            return;
        }
        resume = bdi_sees(reader, last);
        wt_bdi_advance(reader);
        // A full stop just inside the braces of a block does not end the plan.
        resume &= !bdi_sees(reader, BDI_TOKEN_CLOSE_BRACE) || reader->open_subplans > 0;
    }
}

static void read_item(file *in) {
    bdi_reader *reader = &in->reader;
    bdi_start start = bdi_here(reader);
    bdi_item item = {.kind = wt_bdi_read_top_item(reader), .source = in->source};
    if (reader->failed) {
        recover(reader, start.begin, BDI_TOKEN_STOP);
        return;
    }
    wt_bdi_number_variables(reader->out, 0);
    if (!check_built(in, start)) {
        return;
    }
    if (reader->jason1 && in->has_plans &&
        (item.kind == BDI_ITEM_BELIEF || item.kind == BDI_ITEM_GOAL)) {
        wt_error(reporter_of(in), bdi_since(reader, start), "out-of-order",
                 "in jason1, beliefs and goals come before the plans; move this up or, if it is a "
                 "step, make the full stop before it a ';'");
        return;
    }
    in->has_plans |= item.kind == BDI_ITEM_PLAN;
    item.term = reader->out->cells;
    item.spans = reader->draft.spans.items;
    wt_bdi_emit(&in->all->outlet, &item);
}

// Sets `*space` to what an atom means as a namespace.
static bool find_space(const file *in, directive given, wt_term name, const char **space) {
    if (in->reader.jason1) {
        wt_error(reporter_of(in), given.span, "not-in-dialect",
                 "jason1 has no namespaces; use the dialect jason3");
        return false;
    }
    if (!wt_is(name, WT_ATOM)) {
        wt_error(reporter_of(in), given.span, "bad-directive",
                 "a namespace is a plain name in lower case, without quotes");
        return false;
    }
    size_t length = wt_length_of(name);
    *space = wt_bdi_space_named(&in->reader, wt_text_of(name), &length);
    return true;
}

static const char *hide_space(file *in, const char *name) {
    size_t room = strlen(name) + sizeof "#4294967295";
    char *hidden = WT_NEW(&in->all->region, char, room);
    bdi_local_space *local = WT_NEW(&in->all->region, bdi_local_space, 1);
    if (hidden && local) {
        snprintf(hidden, room, "#%u%s", (unsigned)++*in->all->local_spaces, name);
        *local = (bdi_local_space){name, hidden, in->reader.locals};
        in->reader.locals = local;
    }
    return hidden;
}

// namespace(name [, local | global])
static bool declare_space(file *in, directive given, const char **space) {
    wt_term name = wt_arg(given.term, 0);
    wt_term reach = wt_arg(given.term, 1);
    bool local = bdi_is(reach, "local", 0);
    if (!find_space(in, given, name, space)) {
        return false;
    }
    if (wt_arity(given.term) > 2 ||
        !(local || bdi_is(reach, "global", 0) || wt_is(reach, WT_NIL))) {
        wt_error(reporter_of(in), given.span, "bad-directive",
                 "this is written namespace(name, local) or namespace(name, global)");
        return false;
    }
    if (local && *space == wt_text_of(name)) {
        *space = hide_space(in, *space);
    }
    return true;
}

static bool has_room_to_nest(file *in, directive given) {
    if (in->all->depth < DEEPEST_BLOCK && in->all->includes < MOST_INCLUDES) {
        return true;
    }
    wt_error(reporter_of(in), given.span, "too-deep",
             "includes and 'begin' blocks may nest %d deep, and there may be %d includes in all",
             DEEPEST_BLOCK, MOST_INCLUDES);
    in->all->outlet.stopped = true;
    return false;
}

// include("path" [, namespace])
static void include(file *in, directive given) {
    const bdi_reading *reading = in->all->reading;
    wt_term path = wt_arg(given.term, 0);
    const char *space = in->reader.space;
    if (!wt_is(path, WT_STRING) || wt_arity(given.term) > 2) {
        wt_error(reporter_of(in), given.span, "bad-directive",
                 "this is written include(\"file.asl\") or include(\"file.asl\", namespace)");
        return;
    }
    if ((wt_arity(given.term) == 2 && !find_space(in, given, wt_arg(given.term, 1), &space)) ||
        !has_room_to_nest(in, given)) {
        return;
    }
    const wt_source *source = reading->include(reading->context, wt_text_of(path), given.span);
    for (const file *open = in; source && open; open = open->includer) {
        if (strcmp(open->source->path, source->path) == 0) {
            wt_error(reporter_of(in), given.span, "include-cycle",
                     "'%s' is already being read, so it would include itself for ever; remove one "
                     "of the includes",
                     source->path);
            return;
        }
    }
    if (source) {
        in->all->includes++;
        in->all->depth++;
        read_source(in->all, source, in, space);
        in->all->depth--;
    }
}

// Reads up to the `{end}`, even if the directive was bad, so that the end is not reported too.
static void read_block(file *in, directive given) {
    const char *outer_space = in->reader.space;
    bdi_pattern pattern = {.term = given.term, .source = in->source, .span = given.span};
    bool has_pattern = false;
    if (!has_room_to_nest(in, given)) {
        return;
    }
    if (wt_is_named(given.term, "namespace")) {
        declare_space(in, given, &in->reader.space);
    } else if (!wt_is(given.term, WT_NIL)) {
        has_pattern = wt_bdi_begin_pattern(&in->all->outlet, &pattern);
    }
    in->all->depth++;
    in->open_blocks++;
    if (!read_items(in) && !must_stop(in->all)) {
        wt_error(reporter_of(in), given.span, "missing-end",
                 "this 'begin' is never ended; add '{end}'");
    }
    in->open_blocks--;
    in->all->depth--;
    in->reader.space = outer_space;
    if (has_pattern) {
        wt_bdi_end_pattern(&in->all->outlet);
    }
}

// register_function("a.Class"), or register_function("name", Arity, "predicate")
static void register_function(file *in, directive given) {
    const bdi_reading *reading = in->all->reading;
    uint32_t arity = wt_count_or(wt_arg(given.term, 1), WITS_NONE);
    const char *name = wt_text_or(wt_arg(given.term, 0), NULL);
    const char *predicate = wt_text_or(wt_arg(given.term, 2), NULL);
    if (wt_arity(given.term) == 1) {
        wt_warning(reporter_of(in), given.span, "java-function",
                   "this names a Java class, which is not loaded; a host defines functions with "
                   "wits_define_function");
    } else if (wt_arity(given.term) != 3 || !name || !predicate || arity == WITS_NONE) {
        wt_error(reporter_of(in), given.span, "bad-directive",
                 "write a function's name, its number of arguments and its predicate, as in "
                 "register_function(\"my.sum\", 2, \"sum\")");
    } else if (reading->define_function) {
        reading->define_function(reading->context, name, arity, predicate);
    }
}

// parameter(name [, Default])
static void declare_parameter(file *in, directive given) {
    const bdi_reading *reading = in->all->reading;
    uint32_t arity = wt_arity(given.term);
    if (arity > 2 || !wt_is(wt_arg(given.term, 0), WT_ATOM) || wt_variable_count(given.term) > 0) {
        wt_error(reporter_of(in), given.span, "bad-directive",
                 "write a parameter's name in lower case, and its default if it has one, as in "
                 "parameter(range, 300)");
    } else if (reading->declare_parameter) {
        reading->declare_parameter(reading->context, wt_text_of(wt_arg(given.term, 0)),
                                   arity == 2 ? wt_arg(given.term, 1) : NULL, given.span);
    }
}

static void obey(file *in, directive given) {
    const char *space = NULL;
    if (wt_is_named(given.term, "include")) {
        include(in, given);
    } else if (wt_is_named(given.term, "namespace")) {
        declare_space(in, given, &space);
    } else if (wt_is_named(given.term, "register_function")) {
        register_function(in, given);
    } else if (wt_is_named(given.term, "parameter")) {
        declare_parameter(in, given);
    } else if (bdi_is(given.term, "end", 0)) {
        wt_error(reporter_of(in), given.span, "stray-end",
                 "there is no '{begin ...}' for this to end; remove it");
    } else if (!wt_is(given.term, WT_NIL)) {
        wt_error(
            reporter_of(in), given.span, "unknown-directive",
            "the directives are include, namespace, parameter, register_function, begin and end");
    }
}

// { [begin] literal }. Returns whether it ends a block. A bad one has nil for its term.
static bool read_directive(file *in) {
    bdi_reader *reader = &in->reader;
    bdi_start start = bdi_here(reader);
    bdi_token opener = reader->token;
    wt_bdi_advance(reader);
    bool begins = wt_bdi_spells(reader, reader->token, "begin");
    if (begins) {
        wt_bdi_advance(reader);
    }
    wt_bdi_read_literal(reader, begins ? "a namespace or a plan pattern" : "a directive");
    wt_bdi_expect_closer(reader, opener, "'}'");
    directive given = {wt_nil(), bdi_since(reader, start)};
    if (reader->failed) {
        recover(reader, start.begin, BDI_TOKEN_CLOSE_BRACE);
    } else {
        wt_bdi_number_variables(reader->out, 0);
        wt_term kept = check_built(in, start) ? wt_region_copy(&in->all->region, reader->out->cells,
                                                               reader->out->count, sizeof(wt_cell))
                                              : NULL;
        given.term = kept ? kept : wt_nil();
    }
    if (bdi_sees(reader, BDI_TOKEN_STOP)) {
        wt_error(reporter_of(in), reader->token.span, "stray-full-stop",
                 "no full stop follows a directive; remove it");
        wt_bdi_advance(reader);
    }
    if (!begins && in->open_blocks > 0 && bdi_is(given.term, "end", 0)) {
        return true;
    }
    (begins ? read_block : obey)(in, given);
    return false;
}

// Returns whether it stopped at an `{end}`.
static bool read_items(file *in) {
    bdi_reader *reader = &in->reader;
    while (!bdi_sees(reader, BDI_TOKEN_END) && !must_stop(in->all)) {
        wt_builder_clear(reader->out);
        if (reader->open_subplans > 0 && wt_bdi_accept(reader, BDI_TOKEN_CLOSE_BRACE)) {
            reader->open_subplans--;
        } else if (!bdi_sees(reader, BDI_TOKEN_OPEN_BRACE)) {
            read_item(in);
        } else if (wt_bdi_sees_subplans(reader) && reporter_of(in)->errors > 0) {
            // They belong to a plan that had an error.
            wt_bdi_advance(reader);
            reader->open_subplans++;
        } else if (read_directive(in)) {
            return true;
        }
    }
    return false;
}

static void read_source(progress *all, const wt_source *source, const file *includer,
                        const char *space) {
    wt_reporter *reporter = all->reading->reporter;
    const wt_source *outer = reporter->source;
    reporter->source = source;
    file in = {.all = all,
               .source = source,
               .includer = includer,
               .reader = wt_bdi_reader_make(source->text, all->reading->jason1, &all->out)};
    in.reader.draft.keeps_spans = true;
    in.reader.reporter = reporter;
    in.reader.space = space;
    read_items(&in);
    wt_bdi_draft_free(&in.reader.draft);
    reporter->source = outer;
}

bool wt_bdi_read_file(const bdi_reading *reading) {
    uint32_t local_spaces = 0;
    progress all = {.reading = reading,
                    .outlet = {.reading = reading},
                    .out = wt_builder_make(reading->allocator),
                    .region = wt_region_make(reading->allocator),
                    .local_spaces = reading->local_spaces ? reading->local_spaces : &local_spaces};
    bool in_default = !reading->space || strcmp(reading->space, "default") == 0;
    read_source(&all, reading->reporter->source, NULL, in_default ? NULL : reading->space);
    bool out_of_memory = all.outlet.out_of_memory || all.region.failed;
    wt_builder_free(&all.out);
    wt_region_free(&all.region);
    return !out_of_memory;
}
