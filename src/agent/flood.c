// Tells a flood of mail from its victim. A receiver that turns its mail into facts never has a full
// inbox, and would otherwise be the one to reach its cap.
#include "agent/crowd.h"

// As fractions of the receiver's cap.
enum {
    WATCHED_PART = 4,  // Senders are weighed while it uses more than this,
    CRITICAL_PART = 2, // and one is stopped once it uses more than this,
    GROWTH_PART = 32,  // if mail accounts for this much of its growth
    LEAD_PART = 256    // and that sender is this far ahead of all others together.
};

// A majority vote by bytes: it needs no table of senders.
static void vote(wt_mail_tally *tally, uint32_t sender, uint32_t bytes) {
    if (tally->leader == sender) {
        tally->lead += bytes;
    } else if (tally->lead >= bytes) {
        tally->lead -= bytes;
    } else {
        tally->leader = sender;
        tally->lead = bytes - tally->lead;
    }
}

bool wt_mail_floods(wt_member *receiver, const wt_member *sender, size_t bytes) {
    wt_mind *mind = wt_mind_of(receiver);
    wt_mail_tally *tally = &mind->tally;
    uint32_t live = receiver->heap->live;
    uint32_t cap = receiver->heap->cap;
    if (mind->inbox_bytes + bytes > cap / 4) {
        return true;
    }
    if (WT_LIKELY(live <= cap / WATCHED_PART)) {
        tally->floor = 0;
        return false;
    }
    if (!tally->floor || live < tally->floor) {
        *tally = (wt_mail_tally){.floor = live};
    }
    // Mail that is read and forgotten leaves no growth, so it never adds up.
    tally->growth = (uint32_t)WT_MIN((uint64_t)tally->growth + bytes, live - tally->floor);
    vote(tally, sender->generation, (uint32_t)bytes);
    tally->lead = WT_MIN(tally->lead, tally->growth);
    bool floods = live > cap / CRITICAL_PART && tally->growth > cap / GROWTH_PART &&
                  tally->leader == sender->generation && tally->lead > cap / LEAD_PART;
    if (floods) {
        tally->floor = 0;
    }
    return floods;
}

void wt_condemn_for_flood(wits_crowd *crowd, const wt_effect *effect, const wt_member *receiver) {
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    wt_name_whereabouts(effect->brain, effect->node, &message);
    wt_buffer_add_string(&message, "it sends more mail than the receiver");
    if (receiver->name) {
        wt_buffer_printf(&message, " '%.200s'", receiver->name);
    }
    wt_buffer_add_string(&message, " can hold");
    wt_condemn(crowd, effect->agent, effect->brain, effect->node, "mail-flood",
               wt_buffer_text(&message));
}
