// Intentions in a save: what each waits for, whom it depends on, and the action that it has open.
#include "engines/bdi/saved.h"

static const char *const statuses[] = {"ready",     "event",     "time",     "trigger",
                                       "formula",   "reply",     "action",   "branches",
                                       "condition", "scheduled", "deadline", NULL};
static const char *const wakeups[] = {"none",      "succeeded",  "failed",
                                      "timed_out", "look_again", NULL};

static const wt_field_layout layout[] = {
    WT_FIELD(bdi_intention, id),
    WT_NAMED_FIELD(bdi_intention, status, statuses),
    WT_NAMED_FIELD(bdi_intention, wakeup, wakeups),
    WT_FIELD(bdi_intention, suspended),
    WT_FIELD(bdi_intention, initial),
    WT_FIELD(bdi_intention, written),
    WT_FIELD(bdi_intention, sensing),
    WT_FIELD(bdi_intention, needs_all),
    WT_FIELD(bdi_intention, family),
    WT_FIELD(bdi_intention, partner),
    WT_FIELD(bdi_intention, anchor),
    WT_FIELD(bdi_intention, ticket),
    WT_FIELD(bdi_intention, owed),
    WT_INDEX_FIELD(bdi_intention, held),
    WT_FIELD_AS("due", bdi_intention, due, WITS_NEVER, NULL),
    WT_FIELD(bdi_intention, since),
    {0},
};

static bool awaits_with_term(const bdi_intention *intention) {
    return intention->status == BDI_AWAITS_EVENT || intention->status == BDI_AWAITS_REPLY;
}

static bool is_at(const bdi_machine *m, const bdi_intention *intention, bdi_op op) {
    const bdi_frame *top = bdi_top_frame(m, intention);
    return top->clause && bdi_clause_of(m, top->clause)->code[top->pc].op == op;
}

// At other times `held` is left over from an earlier wait.
static bool holds_term(const bdi_machine *m, const bdi_intention *intention) {
    if (intention->status != BDI_READY || intention->wakeup != BDI_SUCCEEDED) {
        return awaits_with_term(intention);
    }
    return is_at(m, intention, BDI_OP_BUILTIN);
}

void wt_bdi_save_intentions(bdi_saving *to) {
    bdi_machine *m = to->m;
    wt_builder *out = to->out;
    wt_list_field list = wt_build_list_field(out, "intentions");
    for (const bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        bdi_intention shown = *at;
        shown.held = holds_term(m, at) ? at->held : WITS_NONE;
        wt_build_item(out);
        uint32_t mark = wt_build_compound(out, "intention");
        wt_build_fields(out, layout, &shown);
        wt_bdi_save_capacity(out, "cell_room", &at->cells);
        wt_bdi_save_capacity(out, "frame_room", &at->frames);
        bdi_focus(m, &shown);
        wt_bindings_save(&m->bindings, out);
        wt_bdi_save_frames(to, at);
        if (at->self == m->state->job) {
            wt_bdi_save_job(to);
        }
        bdi_focus(m, NULL);
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, list);
}

static bdi_intention *find(const bdi_loading *from, uint32_t id) {
    wt_ref ref = wt_names_find(&from->intentions, (const char *)&id, sizeof id);
    return ref == WITS_NONE ? NULL : bdi_intention_at(from->m, ref);
}

static bool load_bindings(bdi_loading *from, bdi_intention *intention, wt_term saved) {
    bdi_machine *m = from->m;
    wt_term room = wt_field(saved, "cell_room");
    if (wt_count_or(room, 0) > WT_LARGEST_FIELD ||
        !wt_bdi_load_capacity(m, room, &intention->cells, sizeof(wt_cell))) {
        return false;
    }
    intention->trail = intention->cells.capacity;
    bdi_focus(m, intention);
    from->floor = (wt_bindings_mark){0, 0};
    return bdi_loaded(
        m, wt_bindings_load(&m->bindings, saved, bdi_scratch_for(m, BDI_SCRATCH_MAP), &from->map));
}

static bool suits_its_status(bdi_loading *from, const bdi_intention *intention) {
    bdi_status status = (bdi_status)intention->status;
    if (status == BDI_DEADLINE || intention->frames.count == 0) {
        return status == BDI_DEADLINE && intention->frames.count == 0;
    }
    bdi_frame_kind top = (bdi_frame_kind)bdi_top_frame(from->m, intention)->kind;
    bool has_event = status == BDI_HAS_EVENT || status == BDI_SCHEDULED;
    bool untimed = status >= BDI_AWAITS_ACTION && status <= BDI_AWAITS_CONDITION;
    bool waits = status >= BDI_AWAITS_TIME && status <= BDI_AWAITS_FORMULA;
    // One that has gone straight on from a step to choose a plan is still ready.
    bool choosing = status == BDI_READY && intention->self == from->m->state->job;
    return top != BDI_FRAME_SCOPE && (choosing || has_event == (top == BDI_FRAME_PENDING)) &&
           (!untimed || intention->due == WITS_NEVER) &&
           (!waits || is_at(from->m, intention, BDI_OP_WAIT));
}

static void start_again(bdi_loading *from, bdi_intention *intention,
                        const bdi_saved_clause *changed) {
    bdi_machine *m = from->m;
    const wits_brain *brain = m->activation->brain;
    const bdi_frame *pending = bdi_top_frame(m, intention);
    char text[120];
    wt_report_node(
        from->restore->log, WITS_NOTE, brain, wits_brain_find_node(brain, changed->name),
        "plan-restarted", "a plan is chosen anew for %s%s, as '%s' has changed or gone",
        wt_bdi_event_text((bdi_event)pending->event),
        wt_bdi_show(wt_unannotated(m->bindings.cells + pending->goal), text, sizeof text),
        changed->name);
    intention->wakeup = BDI_FIRST_RUN;
    intention->due = WITS_NEVER;
    wt_bdi_set_status(m, intention, BDI_HAS_EVENT, false);
}

// Whether it pursues an initial goal that an edit has removed.
static bool is_withdrawn(bdi_loading *from, const bdi_intention *intention) {
    bdi_machine *m = from->m;
    if (!intention->written || wt_bdi_has_initial_goal(m->program, intention->written)) {
        return false;
    }
    wt_report_node(from->restore->log, WITS_NOTE, m->activation->brain, WITS_NONE, "goal-dropped",
                   "an intention is dropped, as the initial goal that it began with has left the "
                   "file");
    from->edited = true;
    return true;
}

static bool load_intention(bdi_loading *from, wt_term saved) {
    bdi_machine *m = from->m;
    wt_ref ref = bdi_allocate(m, sizeof(bdi_intention));
    bdi_intention *intention = bdi_intention_at(m, ref);
    if (!intention) {
        return false;
    }
    *intention = (bdi_intention){.self = ref, .frame = WITS_NONE};
    const bdi_saved_clause *changed = NULL;
    if (!wt_read_fields(saved, layout, intention) || !intention->id || find(from, intention->id) ||
        intention->due < 0 || intention->since < 0 || !load_bindings(from, intention, saved) ||
        !wt_bdi_load_capacity(m, wt_field(saved, "frame_room"), &intention->frames,
                              sizeof(bdi_frame)) ||
        !wt_bdi_load_frames(from, wt_field(saved, "frames"), &changed)) {
        return false;
    }
    bdi_status status = (bdi_status)intention->status;
    bool holds = intention->held != WITS_NONE || awaits_with_term(intention);
    // It joins the events first, so that the machine can move it to the queue where it belongs.
    intention->status = BDI_HAS_EVENT;
    wt_bdi_enqueue(m, intention, NULL);
    m->state->goals_left += intention->initial;
    if (is_withdrawn(from, intention) || (changed && intention->frames.count == 0)) {
        wt_bdi_discard(m, intention);
        return true;
    }
    if (!wt_names_put(&from->intentions, m->turn->allocator, (const char *)&intention->id,
                      sizeof intention->id, ref)) {
        return wt_bdi_refuse(m, WITS_ERROR_MEMORY);
    }
    if (changed) {
        start_again(from, intention, changed);
        return true;
    }
    if (holds && !bdi_take_term(from, intention->held)) {
        return false;
    }
    wt_bdi_set_status(m, intention, status, false);
    wt_term job = wt_field(saved, "job");
    return (wt_is(job, WT_NIL) || wt_bdi_load_job(from, job)) && suits_its_status(from, intention);
}

static bool has_anchor(const bdi_loading *from, const bdi_intention *intention) {
    const bdi_intention *partner = find(from, intention->partner);
    return partner && intention->anchor < partner->frames.count &&
           bdi_frames(from->m, partner)[intention->anchor].has_dependents;
}

// Each walk up the partners claims those that it passes, so one that meets its own is in a cycle.
static bool depend_in_no_cycle(bdi_loading *from) {
    bdi_machine *m = from->m;
    wt_names claims = {0};
    bool ok = wt_names_reserve(&claims, m->turn->allocator, from->intentions.count) ||
              wt_bdi_refuse(m, WITS_ERROR_MEMORY);
    uint32_t walk = 0;
    for (const bdi_intention *start = wt_bdi_next_intention(m, NULL); ok && start;
         start = wt_bdi_next_intention(m, start), walk++) {
        uint32_t claim = WITS_NONE;
        for (const bdi_intention *at = start; at && claim == WITS_NONE;
             at = find(from, at->partner)) {
            claim = wt_names_find(&claims, (const char *)&at->id, sizeof at->id);
            if (claim == WITS_NONE) {
                wt_names_put(&claims, m->turn->allocator, (const char *)&at->id, sizeof at->id,
                             walk);
            }
        }
        ok = claim != walk;
    }
    wt_names_free(&claims, m->turn->allocator);
    return ok;
}

// Those whose frame in another intention has gone with an edit go too.
static bool drop_orphans(bdi_loading *from) {
    bdi_machine *m = from->m;
    bdi_intention nobody = {0};
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        if (at->partner && !has_anchor(from, at)) {
            nobody.id = nobody.id ? nobody.id : wt_bdi_new_id(m);
            at->partner = nobody.id;
        }
    }
    if (nobody.id) {
        wt_bdi_drop_dependents(m, &nobody, 0, false);
    }
    return !nobody.id || from->edited;
}

static void drop_unawaited_actions(bdi_loading *from) {
    bdi_machine *m = from->m;
    for (wt_action *action = wt_first_action(m->activation), *next = NULL; action; action = next) {
        next = wt_next_action(m->activation, action);
        const bdi_intention *owner =
            action->key <= UINT32_MAX ? wt_bdi_find_intention(m, (uint32_t)action->key) : NULL;
        if (!owner || owner->status != BDI_AWAITS_ACTION || wt_bdi_action_of(m, owner) != action) {
            wt_drop_saved_action(m->activation, action, from->restore);
        }
    }
}

bool wt_bdi_load_intentions(bdi_loading *from, wt_term list) {
    bdi_machine *m = from->m;
    // A load stops no action, so they are out of sight while intentions may be dropped.
    wt_ref actions = m->activation->record->actions;
    m->activation->record->actions = 0;
    bool ok = true;
    for (; ok && wt_is(list, WT_CONS); list = wt_rest(list)) {
        ok = load_intention(from, wt_first(list));
    }
    bdi_focus(m, NULL);
    ok = ok && depend_in_no_cycle(from) && drop_orphans(from);
    m->activation->record->actions = actions;
    if (ok) {
        drop_unawaited_actions(from);
    }
    return ok;
}
