// What the senses and actions of every game share. The first member of a callback's `user` points
// to its body.
#ifndef WT_ARENA_PLAYER_H
#define WT_ARENA_PLAYER_H

#include "arena/words.h"
#include "arena/world.h"

enum {
    WT_LONGEST_NOTE = 127, // In bytes, of a state, a role or a remark.
    WT_FIRST_GAME_DEED = 3 // A game numbers its own instant actions from here.
};

typedef struct wt_note_text {
    uint32_t length;
    char text[WT_LONGEST_NOTE + 1];
} wt_note_text;

typedef struct wt_notes {
    bool speak;
    wits_time repeat_remark_at;
    wt_note_text state;
    wt_note_text role;
    wt_note_text remark;
} wt_notes;

// Say, SetState, SetRole, and the senses that go with them.
extern const wt_word wt_player_words[];

static inline wt_body *wt_player_body(const wits_call *call) {
    return *(wt_body *const *)call->user;
}

// Every action starts here, so that viewers can name it.
static inline wt_body *wt_player_acting(const wits_call *call) {
    wt_body *body = wt_player_body(call);
    body->action = ((const wt_word *)call->context)->name;
    return body;
}

// An instant action finishes only once in a tick; asked again, it waits for the next. So no plan
// can stall by choosing it over and over.
static inline wits_result wt_player_finish(wt_body *body, uint32_t deed) {
    bool again = body->instants_done & wt_bit(deed);
    body->instants_done |= (uint32_t)wt_bit(deed);
    return again ? WITS_RUNNING_ONCE : WITS_FINISHED;
}

// Call it for each living body, as the game applies its intents.
static inline void wt_player_end_turn(wt_world *world, wt_body *body) {
    if (body->instants_done && body->notes->speak) {
        body->notes->speak = false;
        wt_world_announce(world, (wt_happening){WITS_EVENT_SPEECH, body->index, WITS_NONE,
                                                body->notes->remark.text});
    }
    body->instants_done = 0;
}

#endif
