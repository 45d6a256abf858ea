// The order of the columns here is the file format. Add new ones at the end of a table only.
// Those that change most often come first, which keeps the masks short.
#include "replay/contents.h"

#include <wits/nav.h>

enum {
    MOST_LISTED = 1 << 16
};

/* The header */

typedef struct stored_header {
    wt_replay_header header;
    wt_blob walls;
} stored_header;

static const wt_column header_columns[] = {
    WT_COLUMN(stored_header, header.version, TEXT),
    WT_COLUMN(stored_header, header.rules_version, 32),
    WT_COLUMN_UNDER(stored_header, header.rate, 32, 1001),
    WT_COLUMN(stored_header, header.setup.game, TEXT),
    WT_COLUMN(stored_header, header.setup.map, TEXT_OR_NULL),
    WT_COLUMN(stored_header, header.setup.free_for_all, BOOL),
    WT_COLUMN(stored_header, header.setup.seed, 64),
    WT_COLUMN(stored_header, header.setup.minutes, 64),
    WT_COLUMN(stored_header, header.setup.score_limit, 32),
    WT_COLUMN(stored_header, header.setup.dialect, TEXT_OR_NULL),
    WT_COLUMN(stored_header, header.setup.troops, TEXT_OR_NULL),
    WT_COLUMN(stored_header, header.setup.library, TEXT_OR_NULL),
    WT_COLUMN(stored_header, header.scene.map_name, TEXT),
    WT_COLUMN_UNDER(stored_header, header.scene.width, 32, WITS_GRID_MAX_SIDE + 1),
    WT_COLUMN_UNDER(stored_header, header.scene.height, 32, WITS_GRID_MAX_SIDE + 1),
    WT_COLUMN(stored_header, header.scene.cell_size, 32),
    WT_COLUMN(stored_header, header.scene.body_radius, 32),
    WT_COLUMN(stored_header, header.scene.body_height, 32),
    WT_COLUMN(stored_header, header.scene.field_of_view, 32),
    WT_COLUMN(stored_header, header.scene.sight_range, 32),
    WT_COLUMN(stored_header, walls, BLOB),
};
static const wt_column team_def_columns[] = {
    WT_COLUMN(wits_team_def, spec, TEXT),
    WT_COLUMN(wits_team_def, skill, 32),
};
static const wt_column file_columns[] = {
    WT_COLUMN(wits_file, path, TEXT),
    WT_COLUMN(wits_file, bytes, BLOB),
};
_Static_assert(offsetof(wits_file, size) - offsetof(wits_file, bytes) == offsetof(wt_blob, size),
               "a file's bytes and size are read as one blob");

static const wt_layout header_layout = WT_LAYOUT(stored_header, header_columns, 1);
static const wt_layout team_def_layout =
    WT_LAYOUT(wits_team_def, team_def_columns, WITS_ARENA_MAX_AGENTS);
static const wt_layout file_layout = WT_LAYOUT(wits_file, file_columns, MOST_LISTED);

void wt_pack_header(wt_packer *packer, const wits_match_def *setup, const wits_scene *scene) {
    stored_header stored = {
        {wits_version(), scene->game->rules_version, WITS_ARENA_RATE, *setup, *scene},
        {(const char *)scene->walls, (size_t)scene->width * scene->height}};
    wt_pack_table(packer, &header_layout, &stored, 1, NULL);
    wt_pack_table(packer, &team_def_layout, setup->teams, setup->team_count, NULL);
    wt_pack_table(packer, &file_layout, setup->files, setup->file_count, NULL);
}

void wt_unpack_header(wt_unpacker *unpacker, wt_region *region, wt_replay_header *header) {
    const stored_header *stored = wt_unpack_one(unpacker, &header_layout, region);
    if (!stored) {
        return;
    }
    *header = stored->header;
    header->scene.walls = (const uint8_t *)stored->walls.bytes;
    wt_require(unpacker,
               header->rate > 0 && stored->walls.size > 0 &&
                   stored->walls.size == (size_t)header->scene.width * header->scene.height);
    wits_match_def *setup = &header->setup;
    setup->size = wits_match_defaults().size;
    setup->files_only = true; // The paths in a stranger's replay must not reach this disk.
    setup->threads = wits_match_defaults().threads;
    setup->parallel_threshold = wits_match_defaults().parallel_threshold;
    setup->teams = wt_unpack_list(unpacker, &team_def_layout, region, &setup->team_count);
    setup->files = wt_unpack_list(unpacker, &file_layout, region, &setup->file_count);
}

/* Inputs */

static const wt_column input_columns[] = {
    WT_COLUMN(wits_input, step, 32),
    WT_COLUMN(wits_input, text, TEXT),
};

static const wt_layout input_layout = WT_LAYOUT(wits_input, input_columns, MOST_LISTED);

void wt_pack_inputs(wt_packer *packer, const wits_input *inputs, uint32_t count) {
    wt_pack_table(packer, &input_layout, inputs, count, NULL);
}

const wits_input *wt_unpack_inputs(wt_unpacker *unpacker, wt_region *region, uint32_t *count) {
    return wt_unpack_list(unpacker, &input_layout, region, count);
}

/* A reload */

static const wt_column reload_columns[] = {
    WT_COLUMN(wits_reload, step, 32),
};

static const wt_layout reload_layout = WT_LAYOUT(wits_reload, reload_columns, 1);

void wt_pack_reload(wt_packer *packer, const wits_reload *reload) {
    wt_pack_table(packer, &reload_layout, reload, 1, NULL);
    wt_pack_table(packer, &file_layout, reload->files, reload->file_count, NULL);
}

wits_reload wt_unpack_reload(wt_unpacker *unpacker, wt_region *region) {
    const wits_reload *stored = wt_unpack_one(unpacker, &reload_layout, region);
    wits_reload reload = {.step = stored ? stored->step : 0};
    wt_require(unpacker, reload.step > 0);
    reload.files = wt_unpack_list(unpacker, &file_layout, region, &reload.file_count);
    return reload;
}

/* The standing */

static const wt_column standing_columns[] = {
    WT_COLUMN(wits_match_result, finished, BOOL),
    WT_COLUMN(wits_match_result, ending, TEXT_OR_NULL),
    WT_COLUMN(wits_match_result, winner, 32),
    WT_COLUMN(wits_match_result, steps, 32),
    WT_COLUMN(wits_match_result, seconds, 64),
    WT_COLUMN(wits_match_result, hash, 64),
};
static const wt_column team_columns[] = {
    WT_COLUMN(wits_team_result, name, TEXT),
    WT_COLUMN(wits_team_result, score, 32),
    WT_COLUMN_UNDER(wits_team_result, agent_count, 32, WITS_ARENA_MAX_AGENTS + 1),
};
static const wt_column agent_columns[] = {
    WT_COLUMN(wits_agent_result, name, TEXT),
    WT_COLUMN(wits_agent_result, brain, TEXT),
    WT_COLUMN(wits_agent_result, team, 32),
    WT_COLUMN(wits_agent_result, score, 32),
    WT_COLUMN(wits_agent_result, kills, 32),
    WT_COLUMN(wits_agent_result, deaths, 32),
    WT_COLUMN(wits_agent_result, shots, 32),
    WT_COLUMN(wits_agent_result, damage, 32),
    WT_COLUMN(wits_agent_result, pickups, 32),
    WT_COLUMN(wits_agent_result, distance, 64),
    WT_COLUMN(wits_agent_result, fault, TEXT_OR_NULL),
    WT_COLUMN(wits_agent_result, no_plan, TEXT_OR_NULL),
};

static const wt_layout standing_layout = WT_LAYOUT(wits_match_result, standing_columns, 1);
static const wt_layout team_layout =
    WT_LAYOUT(wits_team_result, team_columns, WITS_ARENA_MAX_AGENTS);
static const wt_layout agent_layout =
    WT_LAYOUT(wits_agent_result, agent_columns, WITS_ARENA_MAX_AGENTS);

void wt_pack_standing(wt_packer *packer, const wits_match_result *standing) {
    wt_pack_table(packer, &standing_layout, standing, 1, NULL);
    wt_pack_table(packer, &team_layout, standing->teams, standing->team_count, NULL);
    wt_pack_table(packer, &agent_layout, standing->agents, standing->agent_count, NULL);
}

const wits_match_result *wt_unpack_standing(wt_unpacker *unpacker, wt_region *region) {
    wits_match_result *standing = wt_unpack_one(unpacker, &standing_layout, region);
    if (!standing) {
        return NULL;
    }
    wits_team_result *teams = wt_unpack_list(unpacker, &team_layout, region, &standing->team_count);
    standing->teams = teams;
    standing->agents = wt_unpack_list(unpacker, &agent_layout, region, &standing->agent_count);
    wt_require(unpacker, standing->agents &&
                             wt_under_or_none(standing->winner, standing->team_count) &&
                             (standing->ending || !standing->finished));
    uint32_t agent = 0;
    for (uint32_t team = 0; team < standing->team_count && !unpacker->decoder.failed; team++) {
        teams[team].agents = standing->agents + agent;
        for (uint32_t i = 0; i < teams[team].agent_count; i++, agent++) {
            wt_require(unpacker,
                       agent < standing->agent_count && standing->agents[agent].team == team);
        }
    }
    wt_require(unpacker, agent == standing->agent_count);
    return standing;
}

/* Frames. Kinds are not checked, so that a later game can add its own. */

#define AXIS_COLUMN(owner, member, axis)                                                           \
    { offsetof(owner, member) + offsetof(wits_place, axis), WT_COLUMN_ROUNDED, 0 }
#define PLACE_COLUMNS(owner, member)                                                               \
    AXIS_COLUMN(owner, member, x), AXIS_COLUMN(owner, member, y), AXIS_COLUMN(owner, member, z)

#define CORNER_COLUMNS(first)                                                                      \
    AXIS_COLUMN(wits_body, corners[first], x), AXIS_COLUMN(wits_body, corners[first], y),          \
        AXIS_COLUMN(wits_body, corners[(first) + 1], x),                                           \
        AXIS_COLUMN(wits_body, corners[(first) + 1], y)

static const wt_column body_columns[] = {
    PLACE_COLUMNS(wits_body, place),
    WT_COLUMN(wits_body, heading, ROUNDED),
    WT_COLUMN(wits_body, ammo, 32),
    WT_COLUMN(wits_body, health, 32),
    WT_COLUMN(wits_body, action, TEXT),
    PLACE_COLUMNS(wits_body, goal),
    WT_COLUMN(wits_body, sees, 64),
    WT_COLUMN(wits_body, travelling, BOOL),
    WT_COLUMN(wits_body, armour, 32),
    WT_COLUMN(wits_body, holding, TEXT),
    WT_COLUMN(wits_body, score, 32),
    WT_COLUMN(wits_body, state, 32),
    WT_COLUMN(wits_body, effect, TEXT),
    WT_COLUMN(wits_body, name, TEXT),
    WT_COLUMN(wits_body, team, 32),
    WT_COLUMN(wits_body, purpose, TEXT),
    WT_COLUMN(wits_body, plan, TEXT),
    WT_COLUMN(wits_body, remembers, 64),
    WT_COLUMN(wits_body, played, BOOL),
    WT_COLUMN_UNDER(wits_body, corner_count, 32, WITS_ROUTE_CORNERS + 1),
    CORNER_COLUMNS(0),
    CORNER_COLUMNS(2),
    CORNER_COLUMNS(4),
    CORNER_COLUMNS(6),
    CORNER_COLUMNS(8),
    CORNER_COLUMNS(10),
};
static const wt_column thing_columns[] = {
    PLACE_COLUMNS(wits_thing, place),      WT_COLUMN(wits_thing, id, 32),
    WT_COLUMN(wits_thing, kind, 32),       WT_COLUMN(wits_thing, name, TEXT),
    WT_COLUMN(wits_thing, glyph, CHAR),    WT_COLUMN(wits_thing, team, 32),
    WT_COLUMN(wits_thing, off, BOOL),      WT_COLUMN(wits_thing, unbuilt, BOOL),
    WT_COLUMN(wits_thing, width, ROUNDED), WT_COLUMN(wits_thing, depth, ROUNDED),
};
static const wt_column beam_columns[] = {
    PLACE_COLUMNS(wits_beam, from),        PLACE_COLUMNS(wits_beam, to),
    WT_COLUMN(wits_beam, body, 32),        WT_COLUMN(wits_beam, name, TEXT),
    WT_COLUMN(wits_beam, radius, ROUNDED),
};
static const wt_column event_columns[] = {
    WT_COLUMN(wits_event, kind, 32),   WT_COLUMN(wits_event, body, 32),
    WT_COLUMN(wits_event, other, 32),  WT_COLUMN(wits_event, subject, TEXT),
    WT_COLUMN(wits_event, text, TEXT),
};
static const wt_column score_columns[] = {{0, WT_COLUMN_32, 0}};

enum {
    BODIES,
    THINGS,
    BEAMS,
    EVENTS,
    SCORES
};

static const wt_layout frame_layouts[WT_FRAME_TABLES] = {
    [BODIES] = WT_LAYOUT(wits_body, body_columns, WITS_ARENA_MAX_AGENTS),
    [THINGS] = WT_LAYOUT(wits_thing, thing_columns, MOST_LISTED),
    [BEAMS] = WT_LAYOUT(wits_beam, beam_columns, MOST_LISTED),
    [EVENTS] = WT_LAYOUT(wits_event, event_columns, MOST_LISTED),
    [SCORES] = WT_LAYOUT(int32_t, score_columns, WITS_ARENA_MAX_AGENTS),
};

void wt_pack_frame(wt_packer *packer, const wits_frame *frame, wt_table *tables) {
    const void *rows[] = {frame->bodies, frame->things, frame->beams, frame->events,
                          frame->team_scores};
    const uint32_t counts[] = {frame->body_count, frame->thing_count, frame->beam_count,
                               frame->event_count, frame->team_count};
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        wt_pack_table(packer, &frame_layouts[i], rows[i], counts[i], &tables[i]);
    }
}

void wt_unpack_frame_tables(wt_unpacker *unpacker, wt_table *tables) {
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        wt_unpack_table(unpacker, &frame_layouts[i], &tables[i]);
    }
}

void wt_unpack_frame(wt_unpacker *unpacker, const wt_table *tables,
                     const wits_match_result *standing, wt_region *region, wits_frame *frame) {
    void *rows[WT_FRAME_TABLES];
    uint32_t *counts[] = {&frame->body_count, &frame->thing_count, &frame->beam_count,
                          &frame->event_count, &frame->team_count};
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        rows[i] = wt_unpack_rows(unpacker, &frame_layouts[i], &tables[i], region, counts[i]);
    }
    frame->bodies = rows[BODIES];
    frame->things = rows[THINGS];
    frame->beams = rows[BEAMS];
    frame->events = rows[EVENTS];
    frame->team_scores = rows[SCORES];
    uint32_t bodies = frame->body_count;
    wt_require(unpacker,
               bodies == standing->agent_count && frame->team_count == standing->team_count);
    for (uint32_t i = 0; i < bodies; i++) {
        wt_require(unpacker, frame->bodies[i].team < frame->team_count);
    }
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        wt_require(unpacker, wt_under_or_none(frame->things[i].team, frame->team_count));
    }
    for (uint32_t i = 0; i < frame->beam_count; i++) {
        wt_require(unpacker, wt_under_or_none(frame->beams[i].body, bodies));
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        wt_require(unpacker, wt_under_or_none(frame->events[i].body, bodies) &&
                                 wt_under_or_none(frame->events[i].other, bodies));
    }
}
