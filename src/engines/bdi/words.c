// The host's vocabulary under AgentSpeak's spelling, in which run_for_item is RunForItem.
#include "base/hash.h"
#include "engines/bdi/program.h"

static uint64_t word_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        if (*name != '.' && *name != '_' && *name != '-' && *name != '\'') {
            hash = wt_hash_add(hash, (unsigned char)wt_lower(*name));
        }
    }
    return hash;
}

// A node for each action gives code that the agent adds later somewhere to call it from.
static const wt_site *make_site(wt_loader *loader, const wt_primitive *action, uint32_t *parent) {
    wits_span nowhere = {0, 0};
    if (*parent == WITS_NONE) {
        *parent =
            wt_add_node(loader, WITS_NONE, "vocabulary", "$vocabulary", "vocabulary", nowhere);
    }
    wt_site *site = WT_NEW(loader->region, wt_site, 1);
    uint32_t node =
        wt_add_node(loader, *parent, "word", action->word.name, action->word.name, nowhere);
    if (site) {
        wt_bind_site(loader, site, action, node);
    }
    return site;
}

void wt_bdi_list_words(bdi_program *program, wt_loader *loader) {
    const wits_vocabulary *vocabulary = loader->def.vocabulary;
    uint32_t count = 0;
    while (wits_vocabulary_word(vocabulary, count)) {
        count++;
    }
    bdi_word *words = WT_NEW(loader->region, bdi_word, count);
    uint32_t parent = WITS_NONE;
    for (uint32_t i = 0; words && i < count; i++) {
        const wits_word *word = wits_vocabulary_word(vocabulary, i);
        const wt_primitive *primitive = wt_vocabulary_find(vocabulary, word->kind, word->name);
        words[i] = (bdi_word){word_hash(word->name), primitive,
                              word->kind == WITS_WORD_ACTION ? make_site(loader, primitive, &parent)
                                                             : NULL};
    }
    program->words = words;
    program->word_count = words ? count : 0;
}

// A name that is spelt exactly wins.
const bdi_word *wt_bdi_find_word(const bdi_program *program, bool action, const char *name) {
    uint64_t hash = word_hash(name);
    const bdi_word *found = NULL;
    for (const bdi_word *word = program->words; word < program->words + program->word_count;
         word++) {
        if (word->hash == hash && (word->site != NULL) == action &&
            (!found || strcmp(word->primitive->word.name, name) == 0)) {
            found = word;
        }
    }
    return found;
}

void wt_bdi_suggest_words(const bdi_program *program, wt_region *scratch, wt_speller *speller) {
    bool dotted = strchr(speller->typed, '.') != NULL;
    for (uint32_t i = 0; i < program->word_count; i++) {
        const char *name = program->words[i].primitive->word.name;
        if (dotted || program->words[i].site) {
            wt_offer_in_lower_case(speller, scratch, dotted && !strchr(name, '.') ? "." : "", name,
                                   '_');
        }
    }
}
