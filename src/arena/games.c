// The table of games.
#include "arena/game.h"

static const wt_game *const games[] = {
    &wt_deathmatch_game,
    &wt_ctf_game,
    &wt_workers_game,
    &wt_stealth_game,
};

const wits_game *wits_game_at(uint32_t index) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it counts an array of pointers
    return index < WT_COUNT(games) ? &games[index]->about : NULL;
}

const wits_game *wits_game_find(const char *name) {
    for (uint32_t i = 0; name && wits_game_at(i); i++) {
        if (strcmp(wits_game_at(i)->name, name) == 0) {
            return wits_game_at(i);
        }
    }
    return NULL;
}

wits_status wits_game_vocabulary(wits_runtime *runtime, const wits_game *game,
                                 wits_vocabulary **vocabulary) {
    if (!runtime || !game || !vocabulary) {
        return WITS_ERROR_ARGUMENT;
    }
    wits_status status = wt_words_create(runtime, wt_game_of(game)->words, false, vocabulary);
    if (status == WITS_OK && !wt_game_of(game)->has_unlisted_facts) {
        status = wits_declare_percepts(*vocabulary, game->percepts, game->percept_count);
    }
    if (status != WITS_OK) {
        wits_vocabulary_release(*vocabulary);
        *vocabulary = NULL;
    }
    return status;
}

uint32_t wt_builtin_find(const wits_builtin *builtins, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(builtins[i].name, name) == 0) {
            return i;
        }
    }
    return WITS_NONE;
}
