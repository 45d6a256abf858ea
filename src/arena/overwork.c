// Brains that never wait. They get less work to spend, so that spinning does not slow the match.
#include "arena/match.h"

void wt_overwork_review(wits_match *match, uint32_t index, bool busy) {
    if (busy != ((match->busy & wt_bit(index)) != 0)) {
        match->busy ^= wt_bit(index);
        wits_agent_set_budget(match->minds[index],
                              busy ? match->game->busy_budget : wits_agent_defaults().budget);
    }
}
