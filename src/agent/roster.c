// The memory of members and rosters. Nothing here calls the host's senses or actions.
#include "agent/crowd.h"

wits_status wt_roster_open(wt_roster *roster, const wits_allocator *allocator, uint32_t cap) {
    *roster = (wt_roster){
        .commons = wt_heap_create(allocator, WT_BOARD_COUNT * sizeof(wt_fact_store), 0, cap)};
    return roster->commons ? WITS_OK : WITS_ERROR_MEMORY;
}

void wt_roster_free(wt_roster *roster, const wits_allocator *allocator) {
    for (uint32_t i = 0; i < roster->members.count; i++) {
        wt_member_free(&roster->members.items[i], allocator);
    }
    WT_FREE_ARRAY(allocator, &roster->members);
    WT_FREE_ARRAY(allocator, &roster->ledger);
    wt_names_free(&roster->by_name, allocator);
    wt_heap_destroy(roster->commons);
    *roster = (wt_roster){0};
}

wits_status wt_roster_place(wt_roster *roster, const wits_allocator *allocator, uint32_t index,
                            wt_member member) {
    if (!WT_RESERVE(allocator, &roster->members, (size_t)index + 1) ||
        (member.name &&
         !wt_names_put(&roster->by_name, allocator, member.name, strlen(member.name), index))) {
        return WITS_ERROR_MEMORY;
    }
    roster->members.items[index] = member;
    roster->members.count = WT_MAX(roster->members.count, index + 1);
    return WITS_OK;
}

static wits_status keep_args(wt_heap *heap, const wits_agent_def *def, wt_ref *kept) {
    wt_builder list = wt_builder_make(heap->allocator);
    wt_build_values(&list, def->args, def->arg_count);
    wits_status status = list.status;
    if (status == WITS_OK) {
        status = wt_heap_alloc(heap, wt_bytes(list.cells), kept);
    }
    if (status == WITS_OK) {
        memcpy(wt_at(heap, *kept), list.cells, wt_bytes(list.cells));
    }
    wt_builder_free(&list);
    return status;
}

wits_status wt_member_create(wt_member *member, const wits_allocator *allocator,
                             const wits_agent_def *def) {
    size_t root_size = def->brain->as_action.state_size;
    size_t room = wt_heap_block_size(root_size) + def->brain->usual_room;
    wt_heap *heap = wt_heap_create(allocator, sizeof(wt_mind), room, def->memory_cap);
    if (!heap) {
        return WITS_ERROR_MEMORY;
    }
    wt_mind *mind = wt_heap_root(heap);
    mind->budget = def->budget;
    mind->period = def->period;
    wits_status status = wt_heap_alloc(heap, root_size, &mind->root);
    if (status == WITS_OK && def->arg_count) {
        status = keep_args(heap, def, &mind->args);
    }
    if (status != WITS_OK) {
        wt_heap_destroy(heap);
        return status;
    }
    memset(wt_at(heap, mind->root), 0, root_size);
    *member = (wt_member){.heap = heap, .brain = wits_brain_retain(def->brain), .user = def->user};
    return WITS_OK;
}

wits_status wt_member_name(wt_member *member, const wits_allocator *allocator, const char *name) {
    if (!name) {
        return WITS_OK;
    }
    size_t length = strlen(name);
    size_t cells = wt_text_cells(length);
    wt_cell *atom = cells <= WT_LARGEST_FIELD ? wt_alloc(allocator, cells * sizeof *atom) : NULL;
    if (!atom) {
        return WITS_ERROR_MEMORY;
    }
    wt_write_text(atom, WT_ATOM, name, length);
    member->name = wt_text_of(atom);
    return WITS_OK;
}

void wt_member_free(wt_member *member, const wits_allocator *allocator) {
    wt_heap_destroy(member->heap);
    wits_brain_release(member->brain);
    if (member->name) {
        wt_free(allocator, (wt_cell *)wt_name_of(member), wt_bytes(wt_name_of(member)));
    }
    *member = (wt_member){0};
}
