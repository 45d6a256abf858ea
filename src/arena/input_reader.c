#include "arena/input_reader.h"

#include "arena/words.h"
#include "base/number.h"
#include "base/text.h"

wits_span wt_input_word(wt_input_reader *reader) {
    const wt_source *source = reader->reporter->source;
    wits_span rest = reader->rest;
    reader->word = wt_source_next_word(source, &rest);
    if (reader->word.begin == reader->word.end || source->text[reader->word.begin] == '#') {
        reader->word = (wits_span){reader->rest.begin, reader->rest.begin};
    } else {
        reader->rest = rest;
    }
    return reader->word;
}

bool wt_input_has_more(const wt_input_reader *reader) {
    wt_input_reader ahead = *reader;
    wits_span word = wt_input_word(&ahead);
    return word.begin < word.end;
}

static const char *word_text(const wt_input_reader *reader) {
    return reader->reporter->source->text + reader->word.begin;
}

static size_t word_length(const wt_input_reader *reader) {
    return reader->word.end - reader->word.begin;
}

bool wt_input_accept(wt_input_reader *reader, const char *word) {
    wt_input_reader ahead = *reader;
    wt_input_word(&ahead);
    if (!wt_words_alike(word_text(&ahead), word_length(&ahead), word)) {
        return false;
    }
    *reader = ahead;
    return true;
}

static void refuse(wt_input_reader *reader, const char *what, const char *const *names,
                   uint32_t count) {
    wt_speller speller = wt_speller_make(word_text(reader), word_length(reader));
    char storage[WT_LONGEST_MESSAGE / 2];
    wt_buffer list = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < count; i++) {
        wt_speller_offer(&speller, names[i]);
        wt_buffer_printf(&list, "%s%s",
                         i == 0          ? "; choose "
                         : i + 1 < count ? ", "
                                         : " or ",
                         names[i]);
    }
    if (word_length(reader) == 0) {
        wt_error(reader->reporter, reader->word, "input-incomplete", "%s must follow%s", what,
                 wt_buffer_text(&list));
    } else {
        wt_error(reader->reporter, reader->word, "unknown-input-word", "'%.*s' is not %s%s",
                 WT_SPAN_ARGS(reader->reporter->source, reader->word), what,
                 speller.best ? wt_speller_hint(&speller) : wt_buffer_text(&list));
    }
}

uint32_t wt_input_choice(wt_input_reader *reader, const char *what, const char *const *names,
                         uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (wt_input_accept(reader, names[i])) {
            return i;
        }
    }
    wt_input_word(reader);
    refuse(reader, what, names, count);
    return WITS_NONE;
}

bool wt_input_bodies(wt_input_reader *reader, uint64_t *bodies) {
    const wt_world *world = reader->world;
    if (wt_input_accept(reader, "all")) {
        *bodies = wt_first_bits(world->body_count);
        return true;
    }
    wt_input_word(reader);
    int64_t number = 0;
    if (wt_parse_integer(word_text(reader), word_length(reader), &number) && number >= 1 &&
        number <= world->body_count) {
        *bodies = wt_bit((uint32_t)number - 1);
        return true;
    }
    const char *names[1 + WITS_ARENA_MAX_AGENTS] = {"all"};
    for (uint32_t i = 0; i < world->body_count; i++) {
        names[1 + i] = world->bodies[i].tally.name;
        if (wt_text_is(word_text(reader), word_length(reader), names[1 + i])) {
            *bodies = wt_bit(i);
            return true;
        }
    }
    refuse(reader, "an agent of this match", names, 1 + world->body_count);
    return false;
}
