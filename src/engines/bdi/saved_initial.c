// The beliefs and goals that a file starts with. A save holds them as they were written, so that a
// load can make in the agent the same changes that an edit has made in the file.
#include "engines/bdi/saved.h"

// Terms, by their bytes. Each has whether the agent still believed it.
typedef wt_names term_set;

bool wt_bdi_has_initial_goal(const bdi_program *program, uint32_t mark) {
    for (uint32_t i = 0; i < program->goal_count; i++) {
        if (wt_bdi_goal_mark(program->goals[i].term) == mark) {
            return true;
        }
    }
    return false;
}

static void save_terms(wt_builder *out, const char *name, const bdi_initial *items,
                       uint32_t count) {
    wt_list_field list = wt_build_list_field(out, name);
    for (uint32_t i = 0; i < count; i++) {
        wt_build_item(out);
        wt_build_term(out, items[i].term);
    }
    wt_build_end_list_field(out, list);
}

void wt_bdi_save_initial(const bdi_machine *m, wt_builder *out) {
    save_terms(out, "initial_beliefs", m->program->beliefs, m->program->belief_count);
    save_terms(out, "initial_goals", m->program->goals, m->program->goal_count);
}

static uint32_t look_up(const term_set *set, wt_term term) {
    return wt_names_find(set, (const char *)term, wt_bytes(term));
}

static bool put(bdi_machine *m, term_set *set, wt_term term, bool is_held) {
    return wt_names_put(set, m->turn->allocator, (const char *)term, wt_bytes(term), is_held) ||
           wt_bdi_refuse(m, WITS_ERROR_MEMORY);
}

static bool put_all(bdi_machine *m, term_set *set, wt_term list) {
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        if (!put(m, set, wt_first(list), true)) {
            return false;
        }
    }
    return true;
}

static void note(const bdi_loading *from, uint32_t node, const char *code, wt_term belief,
                 const char *what) {
    char text[120];
    wt_report_node(from->restore->log, WITS_NOTE, from->m->activation->brain, node, code,
                   "the initial belief %s %s", wt_bdi_show(belief, text, sizeof text), what);
}

// Returns whether the agent still believed it. What it also perceives stays as a percept.
static bool withdraw(bdi_loading *from, wt_term written) {
    bdi_machine *m = from->m;
    const wt_builder *belief = wt_is_literal(written) ? wt_bdi_evaluate_initial(m, written) : NULL;
    wt_fact *fact = belief ? wt_facts_find(m->facts, wt_unannotated(belief->cells)) : NULL;
    if (!fact) {
        return false;
    }
    if (fact->sources & WITS_SOURCE_PERCEPT) {
        fact->sources &= (uint8_t)~WITS_SOURCE_SELF;
    } else {
        note(from, WITS_NONE, "belief-dropped", written, "is dropped, as it has left the file");
        wt_bdi_forget(m, fact, NULL);
    }
    from->restore->wakes = true;
    return true;
}

static bool are_alike(wt_term a, wt_term b) {
    a = wt_bare(a);
    b = wt_bare(b);
    return wt_is_literal(a) && wt_arity(a) == wt_arity(b) && wt_equal(wt_name(a), wt_name(b));
}

// A belief that is the only one of its kind, before and after, is a variable's first value. The
// value that the agent has put in its place since is state, and stays.
static bool is_overwritten(const bdi_machine *m, wt_term belief, wt_term old_list,
                           const term_set *old) {
    wt_term forerunner = NULL;
    for (; wt_is(old_list, WT_CONS); old_list = wt_rest(old_list)) {
        if (are_alike(wt_first(old_list), belief)) {
            if (forerunner) {
                return false;
            }
            forerunner = wt_first(old_list);
        }
    }
    if (!forerunner || look_up(old, forerunner)) {
        return false;
    }
    for (uint32_t i = 0; i < m->program->belief_count; i++) {
        wt_term other = m->program->beliefs[i].term;
        if (other != belief && are_alike(other, belief)) {
            return false;
        }
    }
    return wt_facts_first_like(m->facts, wt_unannotated(belief)) != NULL;
}

static bool follow_beliefs(bdi_loading *from, wt_term old_list, term_set *old, term_set *written) {
    bdi_machine *m = from->m;
    const bdi_program *program = m->program;
    bool ok = true;
    for (uint32_t i = 0; ok && i < program->belief_count; i++) {
        ok = put(m, written, program->beliefs[i].term, true);
    }
    for (wt_term at = old_list; ok && wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term belief = wt_first(at);
        ok = put(m, old, belief, look_up(written, belief) != WITS_NONE || withdraw(from, belief));
    }
    for (uint32_t i = 0; ok && i < program->belief_count; i++) {
        const bdi_initial *belief = &program->beliefs[i];
        if (look_up(old, belief->term) != WITS_NONE) {
            continue;
        }
        if (is_overwritten(m, belief->term, old_list, old)) {
            note(from, belief->node, "belief-kept", belief->term,
                 "is not adopted, as the agent has changed that belief itself");
        } else {
            ok = wt_bdi_adopt(m, belief->term, false);
            from->restore->wakes = true;
        }
    }
    return ok && !bdi_halted(m);
}

static bool adopt_new_goals(bdi_loading *from, wt_term old_list, term_set *old) {
    bdi_machine *m = from->m;
    bool ok = put_all(m, old, old_list);
    for (uint32_t i = 0; ok && i < m->program->goal_count; i++) {
        if (look_up(old, m->program->goals[i].term) == WITS_NONE) {
            wt_bdi_adopt_written_goal(m, m->program->goals[i].term);
            from->restore->wakes = true;
        }
    }
    return ok && !bdi_halted(m);
}

bool wt_bdi_follow_initial(bdi_loading *from, wt_term saved) {
    bdi_machine *m = from->m;
    term_set sets[3] = {{0}};
    bool ok = follow_beliefs(from, wt_field(saved, "initial_beliefs"), &sets[0], &sets[1]) &&
              adopt_new_goals(from, wt_field(saved, "initial_goals"), &sets[2]);
    for (size_t i = 0; i < WT_COUNT(sets); i++) {
        wt_names_free(&sets[i], m->turn->allocator);
    }
    m->error = BDI_ERROR_COUNT;
    return ok;
}
