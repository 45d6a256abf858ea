// Saving and restoring. New state is built aside, and swapped in only when it is whole.
#include "agent/image.h"
#include "agent/snapshot.h"

wits_status wits_agent_save(wits_agent agent, void *buffer, size_t capacity, size_t *size) {
    wits_status status = size ? wt_check_snapshots(agent) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    wt_image_writer out =
        wt_image_begin(&agent.crowd->runtime->allocator, WT_IMAGE_AGENT, buffer, capacity);
    wt_encode_member(wt_member_of(agent), false, &out.term);
    wt_image_put(&out);
    return wt_image_end(&out, size);
}

wits_status wits_crowd_save(wits_crowd *crowd, void *buffer, size_t capacity, size_t *size) {
    wits_status status = crowd && size ? wt_check_crowd_snapshots(crowd) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    const wt_roster *roster = &crowd->roster;
    wt_image_writer out =
        wt_image_begin(&crowd->runtime->allocator, WT_IMAGE_CROWD, buffer, capacity);
    uint32_t record = wt_build_compound(&out.term, "crowd");
    wt_build_bits_field(&out.term, "seed", roster->seed);
    wt_build_bits_field(&out.term, "now", (uint64_t)roster->now);
    wt_build_count_field(&out.term, "created", roster->created);
    wt_build_count_field(&out.term, "first_in_line", roster->first_in_line);
    wt_ledger_save(&roster->ledger, &out.term);
    wt_build_end(&out.term, record);
    wt_image_put(&out);
    for (uint32_t board = 0; board < WT_BOARD_COUNT; board++) {
        wt_facts_save(wt_board_facts(roster, (wt_board)board), &out.term);
        wt_image_put(&out);
    }
    for (uint32_t i = 0; i < roster->members.count; i++) {
        if (roster->members.items[i].heap) {
            wt_encode_member(&roster->members.items[i], false, &out.term);
        } else {
            wt_build_value(&out.term, wits_nil());
        }
        wt_image_put(&out);
    }
    return wt_image_end(&out, size);
}

wits_agent_def wt_def_of_member(const wt_member *member) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = member->brain;
    def.user = member->user;
    def.budget = wt_mind_of(member)->budget;
    def.period = wt_mind_of(member)->period;
    def.memory_cap = member->heap->cap;
    return def;
}

void wt_swap_minds(wt_member *a, wt_member *b) {
    wt_member held = *a;
    a->heap = b->heap;
    a->brain = b->brain;
    b->heap = held.heap;
    b->brain = held.brain;
    a->last_node = b->last_node = 0;
}

wits_status wits_agent_restore(wits_agent agent, const wits_restore_def *def) {
    wt_image_reader reader;
    wits_crowd *crowd = agent.crowd;
    wits_status status = wt_check_snapshots(agent);
    if (status != WITS_OK || (status = wt_image_open(&reader, &crowd->runtime->allocator, def,
                                                     crowd->def.log, WT_IMAGE_AGENT)) != WITS_OK) {
        return status;
    }
    crowd->busy = true;
    wt_decoding decoding = {.crowd = crowd, .restore.log = reader.def.log};
    wt_member restored = {0};
    status = wt_image_next(&reader);
    if (status == WITS_OK && reader.in.left > 0) {
        status = WITS_ERROR_INPUT;
    } else if (status == WITS_OK) {
        status = wt_decode_member(&decoding, reader.term.cells,
                                  wt_def_of_member(wt_member_of(agent)), &restored);
    }
    crowd->busy = false;
    if (status == WITS_OK) {
        wt_swap_minds(wt_member_of(agent), &restored);
        wt_member_free(&restored, &crowd->runtime->allocator);
        wt_agent_went_back(agent);
    }
    return wt_image_close(&reader, status);
}

static const wt_member *live_namesake(const wt_roster *roster, const char *name, uint32_t index) {
    index = name ? wt_names_find(&roster->by_name, name, strlen(name)) : index;
    const wt_member *member = index < roster->members.count ? &roster->members.items[index] : NULL;
    return member && member->heap && (name || !member->name) ? member : NULL;
}

static wits_status ask_for_agent(const wits_restore_def *host, wt_term saved, const char *name,
                                 wits_agent_def *def) {
    const char *path = wt_text_or(wt_field(saved, "path"), "");
    *def = wits_agent_defaults();
    def->name = name;
    def->budget = WT_MAX(wt_count_or(wt_field(saved, "budget"), def->budget), 1);
    def->memory_cap = wt_count_or(wt_field(saved, "cap"), def->memory_cap);
    def->period = (wits_time)WT_MIN(wt_bits_or(wt_field(saved, "period"), 0), WITS_NEVER / 4);
    wits_status status =
        host->supply_agent ? host->supply_agent(host->context, path, def) : WITS_ERROR_NOT_FOUND;
    if (status == WITS_OK && def->brain) {
        return WITS_OK;
    }
    wt_report_file(host->log, WITS_ERROR, NULL, "agent-not-supplied",
                   "the save has an agent '%s' with the brain '%s'; create it first, or supply it",
                   name ? name : "", path);
    return status == WITS_ERROR_MEMORY ? status : WITS_ERROR_NOT_FOUND;
}

static wits_status restore_member(wits_crowd *crowd, const wt_image_reader *reader,
                                  wt_roster *roster) {
    const wits_allocator *allocator = &crowd->runtime->allocator;
    wt_term saved = reader->term.cells;
    uint32_t index = roster->members.count;
    if (wt_is(saved, WT_NIL)) {
        return wt_roster_place(roster, allocator, index, (wt_member){0});
    }
    const char *name = wt_text_or(wt_field(saved, "name"), NULL);
    uint32_t generation = wt_count_or(wt_field(saved, "generation"), 0);
    if (generation == 0 || generation > roster->created ||
        (name && wt_names_find(&roster->by_name, name, strlen(name)) != WITS_NONE)) {
        return WITS_ERROR_INPUT;
    }
    const wt_member *live = live_namesake(&crowd->roster, name, index);
    wits_agent_def def = live ? wt_def_of_member(live) : wits_agent_defaults();
    wits_status status = live ? WITS_OK : ask_for_agent(&reader->def, saved, name, &def);
    wt_decoding decoding = {.crowd = crowd, .restore.log = reader->def.log};
    wt_member member = {0};
    if (status != WITS_OK ||
        (status = wt_decode_member(&decoding, saved, def, &member)) != WITS_OK) {
        return status;
    }
    member.generation = generation;
    status = wt_member_name(&member, allocator, name);
    status = status == WITS_OK ? wt_roster_place(roster, allocator, index, member) : status;
    if (status != WITS_OK) {
        wt_member_free(&member, allocator);
    }
    return status;
}

static wits_status restore_roster(wits_crowd *crowd, wt_image_reader *reader, wt_roster *roster) {
    wits_status status = wt_image_next(reader);
    if (status != WITS_OK) {
        return status;
    }
    wt_term header = reader->term.cells;
    roster->seed = wt_bits_or(wt_field(header, "seed"), 0);
    roster->now = (wits_time)WT_MIN(wt_bits_or(wt_field(header, "now"), 0), WITS_NEVER - 1);
    roster->created = wt_count_or(wt_field(header, "created"), 0);
    roster->first_in_line = wt_count_or(wt_field(header, "first_in_line"), 0);
    status = wt_ledger_load(&roster->ledger, &crowd->runtime->allocator, header);
    for (uint32_t board = 0; status == WITS_OK && board < WT_BOARD_COUNT; board++) {
        status = wt_image_next(reader);
        if (status == WITS_OK) {
            status = wt_facts_load(wt_board_facts(roster, (wt_board)board), reader->term.cells);
        }
    }
    while (status == WITS_OK && reader->in.left > 0) {
        status = wt_image_next(reader);
        status = status == WITS_OK ? restore_member(crowd, reader, roster) : status;
    }
    return status == WITS_OK && !wt_schedule_reserve(crowd, roster->members.count)
               ? WITS_ERROR_MEMORY
               : status;
}

wits_status wits_crowd_restore(wits_crowd *crowd, const wits_restore_def *def) {
    wits_status status = crowd ? wt_check_crowd_snapshots(crowd) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    const wits_allocator *allocator = &crowd->runtime->allocator;
    wt_image_reader reader;
    status = wt_image_open(&reader, allocator, def, crowd->def.log, WT_IMAGE_CROWD);
    if (status != WITS_OK) {
        return status;
    }
    crowd->busy = true;
    wt_roster roster;
    status = wt_roster_open(&roster, allocator, crowd->def.shared_memory_cap);
    status = status == WITS_OK ? restore_roster(crowd, &reader, &roster) : status;
    crowd->busy = false;
    if (status == WITS_OK) {
        wt_replace_roster(&crowd->roster, &roster, allocator);
        wt_crowd_went_back(crowd);
    } else {
        wt_roster_free(&roster, allocator);
    }
    return wt_image_close(&reader, status);
}
