#include "arena/player.h"

#include "base/text.h"

enum deed {
    DID_SAY,
    DID_SET_STATE,
    DID_SET_ROLE
};

static void write_note(wt_note_text *note, wits_value text) {
    note->length =
        (uint32_t)wt_utf8_whole_length(text.as.text, WT_MIN(text.length, WT_LONGEST_NOTE));
    memmove(note->text, text.as.text, note->length);
    note->text[note->length] = '\0';
}

static wits_result say(const wits_call *call) {
    wt_body *body = wt_player_acting(call);
    wt_notes *notes = body->notes;
    wt_note_text remark;
    write_note(&remark, call->args[0]);
    // A drive that says the same thing on every tick would drown the feed.
    if (strcmp(remark.text, notes->remark.text) != 0 || call->now >= notes->repeat_remark_at) {
        write_note(&notes->remark, call->args[0]);
        notes->repeat_remark_at = call->now + WITS_SECONDS(3);
        notes->speak = true;
    }
    return wt_player_finish(body, DID_SAY);
}

// Cut short, it would never again equal the text that the plan compares it with.
static void store_whole(const wits_call *call, wt_note_text *note) {
    if (call->args[0].length > WT_LONGEST_NOTE) {
        wits_call_fault(call, "a state or a role can be at most 127 bytes long");
    }
    write_note(note, call->args[0]);
}

static wits_result set_state(const wits_call *call) {
    wt_body *body = wt_player_acting(call);
    store_whole(call, &body->notes->state);
    return wt_player_finish(body, DID_SET_STATE);
}

static wits_result set_role(const wits_call *call) {
    wt_body *body = wt_player_acting(call);
    store_whole(call, &body->notes->role);
    return wt_player_finish(body, DID_SET_ROLE);
}

static wits_value in_state(const wits_call *call) {
    const wt_note_text *state = &wt_player_body(call)->notes->state;
    return wits_text(WITS_STRING, state->text, state->length);
}

static wits_value has_role(const wits_call *call) {
    return wits_boolean(wits_value_is(call->args[0], wt_player_body(call)->notes->role.text));
}

static wits_value place_in_team(const wits_call *call) {
    const wt_body *body = wt_player_body(call);
    uint32_t place = 1;
    for (uint64_t before = wt_first_bits(body->index) & ~body->enemies; before; place++) {
        wt_pop_bit(&before);
    }
    return wits_number(place);
}

static const wits_parameter takes_message[] = {{"msg", "What to say", .type = WITS_TYPE_TEXT}};
static const wits_parameter takes_state[] = {
    {"state", "Any text you like", .type = WITS_TYPE_TEXT}};
static const wits_parameter takes_role[] = {{"role", "Any name you like", .type = WITS_TYPE_TEXT}};

static const char *const changes_state[] = {"InState", NULL};
static const char *const changes_role[] = {"HasRole", "MyRole", NULL};

const wt_word wt_player_words[] = {
    {"InState", "The text last given to SetState; at first \"\"", WT_SENSE(in_state, TEXT)},
    {"HasRole", "Whether this is the role last given to SetRole", WT_SENSE(has_role, BOOLEAN),
     WT_TAKES(takes_role)},
    {"MyRole", "The same as HasRole", WT_SENSE(has_role, BOOLEAN), WT_TAKES(takes_role)},
    {"PlaceInTeam", "1 for the first bot of its team, 2 for the second, and so on",
     WT_SENSE(place_in_team, NUMBER)},
    {"Say", "Says something in the match's feed", WT_INSTANT(say, NULL), WT_TAKES(takes_message)},
    {"SetState", "Stores a text for InState", WT_INSTANT(set_state, changes_state),
     WT_TAKES(takes_state)},
    {"SetRole", "Takes a role, for HasRole", WT_INSTANT(set_role, changes_role),
     WT_TAKES(takes_role)},
    {0},
};
