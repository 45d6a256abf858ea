// The internal actions for mutable sets, maps and queues.
#include "engines/bdi/collections.h"
#include "engines/bdi/sequence.h"

static bdi_class kind_wanted(const bdi_call *call) {
    char initial = wt_text_of(wt_name(call->term))[1];
    return initial == 's' ? BDI_SET : initial == 'm' ? BDI_MAP : BDI_QUEUE;
}

// For finding a place among the items, and making room there.
static void charge_for_change(bdi_machine *m, const bdi_collection *collection, wt_term item) {
    uint32_t count = collection->items.count;
    bdi_charge(m, (uint64_t)wt_size(item) * (1 + wt_highest_bit(count + 1)) +
                      (collection->kind == BDI_QUEUE ? 0 : count / 32));
}

// Gives the last term in `out` the numbering that items have. NULL after a fault.
static wt_term detach(bdi_machine *m, wt_builder *out, uint32_t mark) {
    if (!bdi_check(m, out->status)) {
        return NULL;
    }
    wt_bdi_renumber(m, out->cells + mark, 0, 0);
    return bdi_halted(m) ? NULL : out->cells + mark;
}

static wt_term as_item(const bdi_call *call, wt_term term) {
    wt_builder_clear(call->out);
    wt_build_term(call->out, term);
    return detach(call->m, call->out, 0);
}

static bool find(const bdi_call *call, const bdi_collection *collection, wt_term key,
                 uint32_t *index) {
    wt_term item = as_item(call, key);
    return item && wt_bdi_find_item(call->m, collection, item, index);
}

static bool store(const bdi_call *call, bdi_collection *collection, wt_term item) {
    if (item) {
        charge_for_change(call->m, collection, item);
    }
    return item && bdi_check(call->m, wt_bdi_store_item(call->m, collection, item));
}

static bool build_fresh(bdi_machine *m, wt_term item, wt_builder *out) {
    uint32_t mark = out->count;
    wt_build_term(out, item);
    return wt_bdi_freshen(m, out, mark);
}

static bool list_parts(bdi_machine *m, const bdi_collection *collection,
                       wt_term (*part_of)(wt_term item), wt_builder *out) {
    uint32_t mark = out->count;
    for (uint32_t i = 0; i < collection->items.count; i++) {
        wt_term item = bdi_item_at(m, collection, i);
        wt_build_item(out);
        if (!build_fresh(m, part_of ? part_of(item) : item, out)) {
            return false;
        }
    }
    wt_build_end_list(out, mark);
    bdi_charge(m, out->count - mark);
    return bdi_check(m, out->status);
}

// Appends a list of the items, or of a map's keys, with new variables. False after a fault.
static bool list_items(bdi_machine *m, const bdi_collection *collection, wt_builder *out) {
    return list_parts(m, collection, collection->kind == BDI_MAP ? wt_first : NULL, out);
}

bdi_flow wt_bdi_offer_items(const bdi_call *call, const bdi_collection *collection,
                            wt_term pattern) {
    uint32_t index = 0;
    uint64_t hash = 0;
    if (collection->kind != BDI_QUEUE && wt_hash_ground(pattern, &hash)) {
        return bdi_flow_if(wt_bdi_find_item(call->m, collection, pattern, &index));
    }
    return list_items(call->m, collection, call->out) ? wt_bdi_offer(call, pattern) : BDI_FAIL;
}

// The second argument as a list. NULL if it has said why not.
static wt_term other_items(const bdi_call *call) {
    wt_term other = bdi_arg(call, 1);
    const bdi_collection *collection = wt_bdi_collection_of(call->m, other);
    wt_builder *list = bdi_scratch_for(call->m, BDI_SCRATCH_WORK);
    if (collection && collection->kind != BDI_MAP) {
        return list_items(call->m, collection, list) ? list->cells : NULL;
    }
    if (!bdi_is_list(other)) {
        wt_bdi_wrong_argument(call, 1, "a list, a set or a queue");
        return NULL;
    }
    return other;
}

// Makes an empty collection, and unifies an argument with it. NULL on failure.
static bdi_collection *answer_new(const bdi_call *call, uint32_t index, bool by_priority) {
    bdi_machine *m = call->m;
    if (!wt_is(bdi_arg(call, index), WT_VARIABLE)) {
        wt_bdi_wrong_argument(call, index, "a variable without a value");
        return NULL;
    }
    bdi_library *library = wt_bdi_need_library(m);
    if (!library) {
        return NULL;
    }
    wt_bdi_reclaim_collections(m);
    // Ids start anywhere, so that another agent's handle does not pass for one of these.
    uint64_t last = library->last_id ? library->last_id
                                     : wt_random_bits(&wt_mind_of(m->turn->member)->random) >> 2;
    bdi_collection model = {
        .id = last + 1, .kind = (uint8_t)kind_wanted(call), .by_priority = by_priority};
    wt_cell handle[] = {WT_CELL(WT_OBJECT, model.kind, 2), model.id};
    bdi_collection *made = NULL;
    return bdi_check(m, wt_bdi_new_collection(m, model, &made)) &&
                   wt_bdi_answer(call, index, handle) == BDI_NEXT
               ? made
               : NULL;
}

// The collection that an action works on. NULL if it has said why there is none.
static bdi_collection *subject(const bdi_call *call) {
    bdi_class kind = kind_wanted(call);
    // As in Jason, an unbound variable becomes a new set or map, but never a queue.
    if (wt_is(bdi_arg(call, 0), WT_VARIABLE) && kind != BDI_QUEUE) {
        return answer_new(call, 0, false);
    }
    bdi_collection *collection = wt_bdi_collection_of(call->m, bdi_arg(call, 0));
    if (collection && collection->kind == kind) {
        wt_bdi_reclaim_collections(call->m);
        return collection;
    }
    char text[64];
    wt_buffer wanted = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&wanted, "a %s that this agent has created", bdi_class_name(kind));
    wt_bdi_wrong_argument(call, 0, wt_buffer_text(&wanted));
    return NULL;
}

static bdi_flow create(const bdi_call *call) {
    bool by_priority = bdi_is(bdi_arg(call, 1), "priority", 0);
    if (call->count > 1 && !by_priority && !bdi_is(bdi_arg(call, 1), "fifo", 0)) {
        return wt_bdi_wrong_argument(call, 1, "priority or fifo");
    }
    return bdi_flow_if(answer_new(call, 0, by_priority) != NULL);
}

static bdi_flow copy(const bdi_call *call) {
    bdi_machine *m = call->m;
    const bdi_collection *from = subject(call);
    bdi_collection *to = from ? answer_new(call, 1, from->by_priority) : NULL;
    uint64_t cells = 0;
    for (uint32_t i = 0; to && i < from->items.count && !bdi_halted(m); i++) {
        cells += (uint64_t)wt_size(bdi_item_at(m, from, i)) * (1 + wt_highest_bit(i + 1));
        bdi_check(m, wt_bdi_store_item(m, to, bdi_item_at(m, from, i)));
    }
    bdi_charge(m, cells);
    return bdi_flow_if(to != NULL);
}

static bdi_flow clear(const bdi_call *call) {
    bdi_collection *collection = subject(call);
    if (collection) {
        bdi_charge(call->m, collection->items.count);
        wt_bdi_keep_items(call->m, collection, NULL);
    }
    return bdi_flow_if(collection != NULL);
}

static bdi_flow to_list(const bdi_call *call) {
    const bdi_collection *collection = subject(call);
    return collection && list_items(call->m, collection, call->out) ? wt_bdi_answer_built(call, 1)
                                                                    : BDI_FAIL;
}

static bdi_flow add(const bdi_call *call) {
    bdi_collection *collection = subject(call);
    return bdi_flow_if(collection && store(call, collection, as_item(call, bdi_arg(call, 1))));
}

static bdi_flow add_all_to_queue(const bdi_call *call) {
    bdi_collection *queue = subject(call);
    wt_term list = queue ? other_items(call) : NULL;
    if (!list) {
        return BDI_FAIL;
    }
    bdi_charge(call->m, (uint64_t)wt_size(list) * 4);
    while (wt_is(list, WT_CONS) && store(call, queue, as_item(call, wt_first(list)))) {
        list = wt_rest(list);
    }
    return BDI_NEXT;
}

static bdi_flow add_all_to_set(const bdi_call *call) {
    bdi_machine *m = call->m;
    bdi_collection *set = subject(call);
    wt_term list = set ? other_items(call) : NULL;
    if (!list) {
        return BDI_FAIL;
    }
    charge_for_change(m, set, list);
    bdi_charge(m, (uint64_t)wt_size(list) * (1 + wt_highest_bit(wt_size(list))));
    for (; wt_is(list, WT_CONS) && !bdi_halted(m); list = wt_rest(list)) {
        wt_build_item(call->out);
        uint32_t mark = call->out->count;
        wt_build_term(call->out, wt_first(list));
        detach(m, call->out, mark);
    }
    wt_build_end_list(call->out, 0);
    wt_bdi_sort_list(call->out, 0, true, m->program->jason1);
    return bdi_flow_if(bdi_check(m, call->out->status) &&
                       bdi_check(m, wt_bdi_add_sorted(m, set, call->out->cells)));
}

static bdi_flow filter_set(const bdi_call *call, bool keep_shared) {
    bdi_machine *m = call->m;
    bdi_collection *set = subject(call);
    wt_term list = set ? other_items(call) : NULL;
    wt_builder *flags = bdi_scratch_for(m, BDI_SCRATCH_CELLS);
    wt_cell *keep = list ? wt_build_cells(flags, (size_t)set->items.count + 1) : NULL;
    if (!bdi_check(m, flags->status) || !keep) {
        return BDI_FAIL;
    }
    charge_for_change(m, set, list);
    bdi_charge(m, set->items.count);
    for (uint32_t i = 0; i < set->items.count; i++) {
        keep[i] = !keep_shared;
    }
    for (uint32_t index = 0; wt_is(list, WT_CONS); list = wt_rest(list)) {
        if (find(call, set, wt_first(list), &index)) {
            keep[index] = keep_shared;
        }
    }
    wt_bdi_keep_items(m, set, keep);
    return BDI_NEXT;
}

static bdi_flow intersect(const bdi_call *call) {
    return filter_set(call, true);
}

static bdi_flow subtract(const bdi_call *call) {
    return filter_set(call, false);
}

static bdi_flow remove_from_set(const bdi_call *call) {
    bdi_collection *set = subject(call);
    uint32_t index = 0;
    if (set && find(call, set, bdi_arg(call, 1), &index)) {
        charge_for_change(call->m, set, bdi_arg(call, 1));
        wt_bdi_remove_item(call->m, set, index);
    }
    return bdi_flow_if(set != NULL);
}

static bdi_flow answer_item(const bdi_call *call, uint32_t index, wt_term item) {
    wt_builder_clear(call->out);
    return build_fresh(call->m, item, call->out) ? wt_bdi_answer_built(call, index) : BDI_FAIL;
}

static bdi_flow head(const bdi_call *call) {
    const bdi_collection *queue = subject(call);
    return queue && queue->items.count ? answer_item(call, 1, bdi_item_at(call->m, queue, 0))
                                       : BDI_FAIL;
}

// As in Jason, the head goes even if it does not unify.
static bdi_flow remove_head(const bdi_call *call) {
    bdi_collection *queue = subject(call);
    if (!queue || queue->items.count == 0) {
        return BDI_FAIL;
    }
    bdi_flow flow = answer_item(call, 1, bdi_item_at(call->m, queue, 0));
    charge_for_change(call->m, queue, bdi_item_at(call->m, queue, 0));
    wt_bdi_remove_item(call->m, queue, 0);
    return flow;
}

static bdi_flow put(const bdi_call *call) {
    bdi_collection *map = subject(call);
    for (uint32_t i = 1; i <= 2; i++) {
        wt_build_item(call->out);
        wt_build_term(call->out, bdi_arg(call, i));
    }
    wt_build_end_list(call->out, 0);
    return bdi_flow_if(map && store(call, map, detach(call->m, call->out, 0)));
}

static bdi_flow get(const bdi_call *call) {
    const bdi_collection *map = subject(call);
    uint32_t index = 0;
    if (map && find(call, map, bdi_arg(call, 1), &index)) {
        return answer_item(call, 2, bdi_map_value(bdi_item_at(call->m, map, index)));
    }
    return map && call->count > 3 ? wt_bdi_answer(call, 2, bdi_arg(call, 3)) : BDI_FAIL;
}

static bdi_flow remove_key(const bdi_call *call) {
    bdi_collection *map = subject(call);
    uint32_t index = 0;
    if (!map || !find(call, map, bdi_arg(call, 1), &index)) {
        return BDI_FAIL;
    }
    wt_term value = bdi_map_value(bdi_item_at(call->m, map, index));
    bdi_flow flow = call->count > 2 ? answer_item(call, 2, value) : BDI_NEXT;
    charge_for_change(call->m, map, bdi_arg(call, 1));
    wt_bdi_remove_item(call->m, map, index);
    return flow;
}

static bdi_flow keys(const bdi_call *call) {
    const bdi_collection *map = subject(call);
    return map ? wt_bdi_offer_items(call, map, bdi_arg(call, 1)) : BDI_FAIL;
}

static bdi_flow values(const bdi_call *call) {
    const bdi_collection *map = subject(call);
    return map && list_parts(call->m, map, bdi_map_value, call->out)
               ? wt_bdi_offer(call, bdi_arg(call, 1))
               : BDI_FAIL;
}

const bdi_builtin wt_bdi_collection_builtins[] = {
    {".set.create", create, 1, 1},
    {".set.add", add, 2, 2},
    {".set.add_all", add_all_to_set, 2, 2},
    {".set.union", add_all_to_set, 2, 2},
    {".set.intersection", intersect, 2, 2},
    {".set.difference", subtract, 2, 2},
    {".set.remove", remove_from_set, 2, 2},
    {".set.clear", clear, 1, 1},
    {".set.copy", copy, 2, 2},
    {".set.to_list", to_list, 2, 2},
    {".map.create", create, 1, 1},
    {".map.put", put, 3, 3},
    {".map.get", get, 3, 4},
    {".map.remove", remove_key, 2, 3},
    {".map.key", keys, 2, 2},
    {".map.value", values, 2, 2},
    {".map.clear", clear, 1, 1},
    {".map.copy", copy, 2, 2},
    {".queue.create", create, 1, 2},
    {".queue.add", add, 2, 2},
    {".queue.add_all", add_all_to_queue, 2, 2},
    {".queue.head", head, 2, 2},
    {".queue.remove", remove_head, 2, 2},
    {".queue.clear", clear, 1, 1},
    {".queue.copy", copy, 2, 2},
    {".queue.to_list", to_list, 2, 2},
    {NULL, NULL, 0, 0},
};
