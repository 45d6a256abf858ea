// An agent's state as a whole in a save.
#include "engines/bdi/saved.h"

#include "engines/bdi/builtins.h"

static const char *const phases[] = {"listen", "select", "conditions", "step", NULL};
static const char *const rests[] = {"awake", "dozing", "asleep", NULL};

static const wt_field_layout layout[] = {
    WT_FIELD(bdi_state, started),
    WT_FIELD(bdi_state, last_id),
    WT_FIELD(bdi_state, atomic),
    WT_NAMED_FIELD(bdi_state, phase, phases),
    WT_NAMED_FIELD(bdi_state, rest, rests),
    WT_FIELD(bdi_state, stepped),
    WT_FIELD(bdi_state, failing),
    WT_FIELD(bdi_state, sensed),
    WT_FIELD(bdi_state, recheck),
    WT_FIELD(bdi_state, has_garbage),
    WT_FIELD(bdi_state, goal_failed),
    WT_FIELD(bdi_state, had_goals),
    WT_FIELD(bdi_state, keeps_frames),
    WT_FIELD(bdi_state, new_focus),
    WT_FIELD(bdi_state, labels),
    WT_FIELD(bdi_state, first_belief),
    {0},
};

void wt_bdi_save_capacity(wt_builder *out, const char *name, const bdi_block *block) {
    if (block->capacity) {
        wt_build_count_field(out, name, block->capacity);
    }
}

bool wt_bdi_load_capacity(bdi_machine *m, wt_term capacity, bdi_block *block, size_t item_size) {
    uint32_t count = wt_count_or(capacity, 0);
    if ((uint64_t)count * item_size > m->heap->cap) {
        return wt_bdi_refuse(m, WITS_ERROR_LIMIT);
    }
    wt_ref ref = count ? bdi_allocate(m, count * item_size) : 0;
    *block = (bdi_block){ref, 0, ref ? count : 0};
    return block->capacity == count;
}

void wt_bdi_save(const wt_activation *activation, wt_builder *out) {
    wt_activation view = *activation;
    bdi_machine m;
    wt_bdi_open_machine(&m, &view);
    bdi_saving to = {.m = &m, .out = out};
    uint32_t record = wt_build_compound(out, "bdi");
    wt_save_letters(out, "news", m.heap, m.state->news.first);
    wt_save_letters(out, "mail", m.heap, m.state->mail.first);
    if (m.state->started) {
        wt_build_bits_field(out, "fingerprint", m.program->fingerprint);
        wt_build_fields(out, layout, m.state);
        wt_bdi_save_capacity(out, "choice_room", &m.state->choices);
        wt_bdi_save_capacity(out, "solution_room", &m.state->solutions);
        wt_bdi_save_initial(&m, out);
        uint32_t library = wt_build_compound(out, "library");
        wt_bdi_save_library(&m, out);
        wt_build_end(out, library);
        wt_bdi_list_own_clauses(&to);
        wt_bdi_save_intentions(&to);
        wt_bdi_save_clauses(&to);
    }
    wt_build_end(out, record);
    WT_FREE_ARRAY(out->allocator, &to.clauses);
    wt_names_free(&to.numbers, out->allocator);
}

static bool load_letters(bdi_machine *m, wt_term list) {
    for (; wt_is(list, WT_CONS) && !bdi_halted(m); list = wt_rest(list)) {
        wt_letter letter;
        wt_term content = wt_read_letter(wt_first(list), &letter);
        if (!content) {
            return false;
        }
        wt_bdi_keep_letter(m->activation, &letter, content);
    }
    return !bdi_halted(m);
}

// After an edit, whatever waits on a formula looks at the new rules.
static bool settle(const bdi_loading *from) {
    bdi_machine *m = from->m;
    bdi_state *state = m->state;
    const bdi_intention *holder = state->atomic ? wt_bdi_find_intention(m, state->atomic) : NULL;
    wt_bdi_release_saved_clauses(from);
    if (from->edited) {
        state->atomic = holder && holder->atomic ? state->atomic : 0;
        wt_bdi_beliefs_changed(m);
    }
    return holder || !state->atomic;
}

static bool load_started(bdi_loading *from, wt_term saved) {
    bdi_machine *m = from->m;
    bdi_state *state = m->state;
    const int64_t furthest = INT64_C(1) << 53;
    from->edited = wt_bits_or(wt_field(saved, "fingerprint"), 0) != m->program->fingerprint;
    m->facts = wt_own_facts(m->turn, true);
    return m->facts.store && wt_read_fields(saved, layout, state) && state->started &&
           state->first_belief > -furthest && state->first_belief < furthest &&
           wt_bdi_load_capacity(m, wt_field(saved, "choice_room"), &state->choices,
                                sizeof(bdi_choice)) &&
           wt_bdi_load_capacity(m, wt_field(saved, "solution_room"), &state->solutions,
                                sizeof(wt_cell)) &&
           bdi_loaded(m, wt_bdi_load_library(m, wt_field(saved, "library"))) &&
           wt_bdi_load_clauses(from, wt_field(saved, "clauses")) &&
           wt_bdi_load_intentions(from, wt_field(saved, "intentions")) && settle(from) &&
           wt_bdi_follow_initial(from, saved);
}

void wt_bdi_load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    bdi_machine m;
    wt_bdi_open_machine(&m, activation);
    bdi_loading from = {.m = &m, .restore = restore};
    bool ok = wt_is_named(saved, "bdi") && load_letters(&m, wt_field(saved, "news")) &&
              load_letters(&m, wt_field(saved, "mail")) &&
              (wt_is(wt_field(saved, "started"), WT_NIL) ? !wt_first_action(activation)
                                                         : load_started(&from, saved));
    restore->status = ok ? restore->status : WITS_ERROR_INPUT;
    restore->wakes |= from.edited;
    wt_bdi_close_machine(&m);
    WT_FREE_ARRAY(m.turn->allocator, &from.clauses);
    wt_names_free(&from.intentions, m.turn->allocator);
}
