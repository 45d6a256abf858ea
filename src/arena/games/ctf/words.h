// The vocabulary of capture the flag, and what its tables share.
#ifndef WT_CTF_WORDS_H
#define WT_CTF_WORDS_H

#include "arena/games/ctf/rules.h"

// For any engine.
extern const wt_word wt_ctf_senses[];
extern const wt_word wt_ctf_actions[];
// What a jgomas.asl calls.
extern const wt_word wt_ctf_shell[];
extern const wt_word wt_ctf_messages[];

enum {
    WT_CTF_PERCEPT_COUNT = 18
};

extern const wits_percept wt_ctf_percepts[WT_CTF_PERCEPT_COUNT];

wits_status wt_ctf_perceive(wt_troop *troop, wits_agent mind);

// The senses that are percepts too.
wits_query_fn wt_ctf_sense_health;
wits_query_fn wt_ctf_sense_ammo;
wits_query_fn wt_ctf_sense_power;
wits_query_fn wt_ctf_sense_side;
wits_query_fn wt_ctf_sense_class;
wits_query_fn wt_ctf_sense_hurt;
wits_query_fn wt_ctf_sense_clear_shot;

extern const wits_parameter wt_ctf_takes_players[1]; // FRIEND, ENEMY or ANY.
extern const wits_parameter wt_ctf_takes_base[1];
extern const wits_parameter wt_ctf_takes_flag[1];
extern const wits_parameter wt_ctf_takes_named_flag[1]; // The same, as `teamname`.
extern const wits_parameter wt_ctf_takes_pack[1];
extern const wits_parameter wt_ctf_takes_place[2];

// The players in view that the first argument means.
uint64_t wt_ctf_players_meant(const wits_call *call);

// The side that the first argument means. With none given it is the axis, whose flag it is.
wt_ctf_side wt_ctf_side_meant(const wits_call *call);

// The allies' camp, or the flag's home.
wits_point wt_ctf_base(const wt_ctf *game, wt_ctf_side side);

// The place that the first two arguments give.
wits_point wt_ctf_place_meant(const wits_call *call);

// The living friends who have called for this class of troop lately.
uint64_t wt_troop_callers(const wt_troop *troop, wt_ctf_class wanted);

// Calls for a class of troop, in a way that both the plain senses and a jgomas.asl notice.
void wt_ctf_call_for(const wits_call *call, wt_ctf_class wanted);

#endif
