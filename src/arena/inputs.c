#include "arena/inputs.h"

#include "arena/match.h"
#include "base/number.h"

enum {
    LATEST_SECOND = 7 * 24 * 60 * 60
};

static bool read_time(wt_input_reader *reader, uint32_t earliest) {
    wits_span word = wt_input_word(reader);
    size_t length = word.end - word.begin;
    double seconds = -1;
    if (wt_parse_number(reader->reporter->source->text + word.begin, length, &seconds) != length ||
        !(seconds >= 0 && seconds <= LATEST_SECOND)) {
        wt_error(reader->reporter, word, "bad-input-time",
                 "'at' needs a number of seconds from 0 to a week, as in 'at 2.5'");
        return false;
    }
    uint32_t step = (uint32_t)floor(seconds * WITS_ARENA_RATE + 0.5);
    if (step < earliest) {
        wt_error(reader->reporter, word, "bad-input-time",
                 "this time has passed; leave it out, or give a later one");
        return false;
    }
    reader->step = step;
    return true;
}

// After any others of its step.
static wits_status schedule(wits_match *match, wits_input input, const wt_directive *directive) {
    wt_inputs *inputs = &match->inputs;
    uint32_t at = inputs->given.count;
    bool has_room = input.text && WT_RESERVE(&match->allocator, &inputs->directives, at + 1) &&
                    WT_RESERVE(&match->allocator, &inputs->given, at + 1);
    if (!has_room) {
        return WITS_ERROR_MEMORY;
    }
    for (; at > 0 && inputs->given.items[at - 1].step > input.step; at--) {
        inputs->given.items[at] = inputs->given.items[at - 1];
        inputs->directives.items[at] = inputs->directives.items[at - 1];
    }
    inputs->given.items[at] = input;
    inputs->directives.items[at] = *directive;
    match->setup.inputs = inputs->given.items;
    match->setup.input_count = inputs->directives.count = ++inputs->given.count;
    return WITS_OK;
}

static wits_status read_line(wits_match *match, wt_input_reader reader, uint32_t earliest) {
    const wt_source *source = reader.reporter->source;
    if (wt_input_accept(&reader, "at") && !read_time(&reader, earliest)) {
        return WITS_ERROR_INPUT;
    }
    wt_input_reader ahead = reader;
    wits_span first = wt_input_word(&ahead);
    wt_directive directive = {0};
    if (!match->game->read_input(&reader, &directive)) {
        return WITS_ERROR_INPUT;
    }
    if (wt_input_has_more(&reader)) {
        wt_error(reader.reporter, wt_input_word(&reader), "input-too-long",
                 "the input ends before this word; give each one by itself");
        return WITS_ERROR_INPUT;
    }
    const char *text =
        wt_region_text(&match->region, source->text + first.begin, reader.rest.begin - first.begin);
    return schedule(match, (wits_input){reader.step, text}, &directive);
}

// It goes on after a mistake, to report them all.
static wits_status read_file(wits_match *match, const char *path) {
    wt_region scratch = wt_region_make(&match->allocator);
    wt_source source;
    wt_reporter reporter = {.log = match->setup.log, .source = &source};
    wits_status status =
        wt_source_read(&source, &scratch, &match->runtime->files, path, reporter.log);
    for (uint32_t i = 0; status == WITS_OK && i < source.line_count; i++) {
        wt_input_reader reader = {&reporter, &match->world, .rest = wt_source_line(&source, i)};
        if (wt_input_has_more(&reader) && read_line(match, reader, 0) == WITS_ERROR_MEMORY) {
            status = WITS_ERROR_MEMORY;
        }
    }
    wt_region_free(&scratch);
    return status == WITS_OK && reporter.errors ? WITS_ERROR_INPUT : status;
}

static wits_status read_one(wits_match *match, wits_input input, uint32_t earliest) {
    const char *text = input.text ? input.text : "";
    wt_region scratch = wt_region_make(&match->allocator);
    wt_source source;
    wt_reporter reporter = {.log = match->setup.log, .source = &source};
    wits_status status =
        wt_source_decode(&source, &scratch, "input", text, strlen(text), reporter.log);
    if (status == WITS_OK && source.line_count > 1) {
        wt_error(&reporter, wt_source_line(&source, 1), "input-too-long",
                 "an input is one line; give each one by itself");
        status = WITS_ERROR_INPUT;
    } else if (status == WITS_OK) {
        wt_input_reader reader = {&reporter, &match->world, input.step, .rest = {0, source.length}};
        status = read_line(match, reader, earliest);
    }
    wt_region_free(&scratch);
    return status;
}

wits_status wt_inputs_load(wits_match *match) {
    wits_match_def given = match->setup;
    match->setup.input_file = NULL;
    match->setup.inputs = NULL;
    match->setup.input_count = 0;
    wits_status status = given.input_file ? read_file(match, given.input_file) : WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < given.input_count; i++) {
        status = read_one(match, given.inputs[i], 0);
    }
    if (status == WITS_OK) {
        wt_inputs_obey(match);
    }
    return match->world.out_of_memory ? WITS_ERROR_MEMORY : status;
}

wits_status wits_match_input(wits_match *match, const char *text) {
    if (!match || !text) {
        return WITS_ERROR_ARGUMENT;
    }
    uint32_t next = match->world.step + 1;
    return read_one(match, (wits_input){next, text}, next);
}

void wt_inputs_obey(wits_match *match) {
    wt_inputs *inputs = &match->inputs;
    for (; inputs->obeyed < inputs->given.count; inputs->obeyed++) {
        wits_input input = inputs->given.items[inputs->obeyed];
        if (input.step > match->world.step) {
            return;
        }
        // What it does is in the hash, but not how it was spelt.
        wt_world_show(&match->world,
                      (wt_happening){WITS_EVENT_INPUT, WITS_NONE, WITS_NONE, input.text});
        match->game->obey(match->state, &inputs->directives.items[inputs->obeyed]);
    }
}

void wt_inputs_free(wt_inputs *inputs, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &inputs->given);
    WT_FREE_ARRAY(allocator, &inputs->directives);
}
