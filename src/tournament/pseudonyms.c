// Names for publishing. Without the key, a list of the class does not tell whose is whose.
#include "tournament/standings.h"
#include "tournament/words.h"

static const char *const traits[] = {
    "Amber",  "Azure",  "Bold",    "Brave",  "Bright", "Brisk",  "Calm",   "Clever",
    "Copper", "Coral",  "Crimson", "Daring", "Dusky",  "Eager",  "Fleet",  "Frosty",
    "Gentle", "Golden", "Grand",   "Hardy",  "Indigo", "Ivory",  "Jade",   "Jolly",
    "Keen",   "Lively", "Lucky",   "Merry",  "Mighty", "Misty",  "Nimble", "Noble",
    "Olive",  "Plucky", "Proud",   "Quick",  "Quiet",  "Russet", "Sandy",  "Scarlet",
    "Silver", "Steady", "Stormy",  "Sunny",  "Swift",  "Teal",   "Violet", "Wise"};

static const char *const animals[] = {
    "Badger", "Beaver", "Bison",  "Condor", "Crane",   "Dingo",   "Dolphin", "Eagle",
    "Egret",  "Falcon", "Ferret", "Finch",  "Fox",     "Gazelle", "Gecko",   "Hare",
    "Heron",  "Ibex",   "Ibis",   "Jaguar", "Kestrel", "Koala",   "Lark",    "Lemur",
    "Lynx",   "Magpie", "Marten", "Moose",  "Narwhal", "Newt",    "Ocelot",  "Orca",
    "Osprey", "Otter",  "Owl",    "Panda",  "Puffin",  "Puma",    "Raven",   "Salmon",
    "Seal",   "Stoat",  "Swan",   "Tapir",  "Tiger",   "Walrus",  "Wolf",    "Wren"};

// Failing a secret, what only the organiser has is every entry's content.
static wt_digest make_key(const wt_tournament *tournament) {
    if (tournament->secret.hex[0] || !tournament->wants_pseudonyms) {
        return tournament->secret;
    }
    wt_digester digester = wt_digester_make();
    for (uint32_t i = 0; i < tournament->competitors.count; i++) {
        wt_digester_add_text(&digester, tournament->competitors.items[i].kit->digest.hex);
    }
    return wt_digester_finish(&digester);
}

static const char *invent(const wt_digest *key, wt_region *region, const char *name,
                          uint32_t attempt) {
    wt_digester digester = wt_digester_make();
    wt_digester_add_text(&digester, "pseudonym");
    wt_digester_add_text(&digester, key->hex);
    wt_digester_add_text(&digester, name);
    wt_digest digest = wt_digester_finish(&digester);
    uint64_t number = wt_digest_number(&digest);
    const char *words = wt_region_format(region, "%s %s", traits[number % WT_COUNT(traits)],
                                         animals[number / WT_COUNT(traits) % WT_COUNT(animals)]);
    return attempt > 1 ? wt_region_format(region, "%s %u", words, attempt) : words;
}

void wt_give_pseudonyms(wt_standings *standings, wt_region *region) {
    wt_digest key = make_key(standings->tournament);
    for (uint32_t i = 0; i < standings->count; i++) {
        wt_placing *placing = &standings->placings[i];
        placing->pseudonym = placing->team->name;
        bool needs_one = key.hex[0] && !placing->team->is_staff;
        for (uint32_t attempt = 1; needs_one && !region->failed; attempt++) {
            placing->pseudonym = invent(&key, region, placing->team->name, attempt);
            needs_one = false;
            for (uint32_t other = 0; other < i; other++) {
                needs_one |= strcmp(standings->placings[other].pseudonym, placing->pseudonym) == 0;
            }
        }
    }
}
