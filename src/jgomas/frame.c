// One moment of a match, as JGOMAS's viewers read it.
#include "jgomas/java_number.h"
#include "jgomas/report.h"

static void add_point(wt_buffer *text, wits_point point) {
    wt_buffer_add_string(text, "(");
    wt_add_java_double(text, point.x);
    wt_buffer_add_string(text, ", 0.0, ");
    wt_add_java_double(text, point.y);
    wt_buffer_add_string(text, ") ");
}

static void add_troop(wt_buffer *text, const wt_troop *troop) {
    const wt_body *body = troop->body;
    wt_buffer_printf(text, "%s %u %u %d %d %d ", body->tally.name, wt_ctf_class_codes[body->rank],
                     wt_ctf_team_code(troop->side), wt_jgomas_health(troop), troop->ammo,
                     wt_troop_has_flag(troop));
    add_point(text, troop->place);
    add_point(text, wt_ctf_point(body->velocity));
    add_point(text, wt_ctf_point(troop->heading));
}

void wt_jgomas_frame(wt_buffer *text, const wt_ctf *game) {
    wt_buffer_printf(text, "AGL %u ", game->world->body_count);
    for (uint32_t i = 0; i < game->world->body_count; i++) {
        add_troop(text, &game->troops[i]);
    }
    wt_buffer_printf(text, "%u ", game->pack_count + 1);
    for (uint32_t i = game->pack_count; i-- > 0;) {
        const wt_pack *pack = &game->packs[i];
        wt_buffer_printf(text, "%u %d ", pack->id,
                         pack->kind == WT_MEDIC ? WT_MEDIC_PACK_CODE : WT_AMMO_PACK_CODE);
        add_point(text, pack->place);
    }
    // Viewers draw a carried flag on its carrier, and expect the object at the origin meanwhile.
    wt_buffer_printf(text, "1 %d ", WT_FLAG_CODE);
    add_point(text, game->flag.state == WT_FLAG_HELD ? (wits_point){0, 0} : game->flag.place);
    wt_buffer_add_string(text, "\n");
}
