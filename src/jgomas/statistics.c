// The layout of JGOMAS_Statistics.txt, with its spellings.
#include "jgomas/java_number.h"
#include "jgomas/report.h"

typedef struct survivors {
    uint32_t count;
    int32_t health;
} survivors;

static survivors count_survivors(const wt_ctf *game, wt_ctf_side side) {
    survivors living = {0};
    for (uint32_t i = 0; i < game->world->body_count; i++) {
        int32_t health = game->troops[i].side == side ? wt_jgomas_health(&game->troops[i]) : 0;
        living.count += health > 0;
        living.health += health;
    }
    return living;
}

static void add_label(wt_buffer *text, const char *label) {
    wt_buffer_printf(text, "\t\t* %-13s\t", label);
}

static void add_count(wt_buffer *text, const char *label, uint32_t count) {
    add_label(text, label);
    wt_buffer_printf(text, "%u\n", count);
}

static void add_real(wt_buffer *text, const char *label, double number) {
    add_label(text, label);
    wt_add_java_double(text, number);
    wt_buffer_add_string(text, "\n");
}

static double share(uint32_t part, uint32_t whole) {
    return whole ? (double)part / whole : 0;
}

static double all_but(uint32_t part, uint32_t whole) {
    return whole ? 1 - share(part, whole) : 0;
}

static void add_packs(wt_buffer *text, const char *kind, const wt_pack_counts *packs) {
    wt_buffer_printf(text, "\n\t-%s PACKS:\n", kind);
    add_count(text, "Delivered:", packs->delivered);
    add_count(text, "Team Taken:", packs->team_taken);
    add_count(text, "Enemy Taken:", packs->enemy_taken);
    add_count(text, "Not Taken:", packs->expired);
}

static void add_side(wt_buffer *text, const wt_ctf *game, wt_ctf_side side) {
    const wt_ctf_counts *counts = &game->counts[side];
    const wt_pack_counts *medic = &counts->packs[WT_MEDIC];
    const wt_pack_counts *ammo = &counts->packs[WT_FIELD_OPS];
    survivors own = count_survivors(game, side);
    survivors enemies = count_survivors(game, side == WT_ALLIED ? WT_AXIS : WT_ALLIED);
    uint32_t shots = counts->enemy_hits + counts->team_hits + counts->misses;

    wt_buffer_printf(text, "Statistics for %s TEAM\n\t-GENERAL:\n", wt_ctf_side_beliefs[side]);
    add_count(text, "Alive:", own.count);
    add_label(text, "Avrg. Health:");
    wt_add_java_float(text, own.count ? (float)own.health / (float)own.count : 0);

    wt_buffer_add_string(text, "\n\n\t-OBJECTIVE:\n");
    add_count(text, "Times Taken:", counts->flag_taken);
    add_count(text, "Times Lost:", counts->flag_lost);

    wt_buffer_add_string(text, "\n\t-SHOTS:\n");
    add_count(text, "EnemyHit:", counts->enemy_hits);
    add_count(text, "TeamHit:", counts->team_hits);
    add_count(text, "FailedHit:", counts->misses);
    add_count(text, "TOTAL:", shots);

    add_packs(text, "MEDIC", medic);
    add_packs(text, "AMMO", ammo);

    wt_buffer_add_string(text, "\n\t-EFICIENCY:\n");
    add_real(text, "Medic:", all_but(medic->expired, medic->delivered));
    add_real(text, "FieldOps:", all_but(ammo->expired, ammo->delivered));
    add_real(text, "Army:", all_but(enemies.count, shots));

    wt_buffer_add_string(text, "\n\t-ANTI-EFICIENCY:\n");
    add_real(text, "Medic:", share(medic->enemy_taken, medic->delivered));
    add_real(text, "FieldOps:", share(ammo->enemy_taken, ammo->delivered));
    add_real(text, "Army:", share(own.count, counts->team_hits));
    wt_buffer_add_string(text, "\n\n");
}

void wt_jgomas_statistics(wt_buffer *text, const wt_ctf *game, const wits_match_result *result) {
    uint32_t seconds = result->steps / WITS_ARENA_RATE;
    wt_buffer_printf(text, WT_JGOMAS_WINNER "%s\nDuration: [", wt_jgomas_winner(result));
    if (seconds >= 3600) {
        wt_buffer_printf(text, "%uh:", seconds / 3600);
    }
    wt_buffer_printf(text, "%um:%us]\n\n", seconds / 60 % 60, seconds % 60);
    add_side(text, game, WT_ALLIED);
    add_side(text, game, WT_AXIS);
}
