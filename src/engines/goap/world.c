// Reads an agent's facts as a key and a state.
#include "agent/crowd.h"
#include "engines/goap/look.h"

// The first fact of this kind from `fact` on, along a run.
static const wt_fact *of_kind(wt_facts facts, const goap_kind *kind, const wt_fact *fact) {
    for (; fact; fact = wt_facts_next_in_run(facts, fact)) {
        wt_term literal = wt_fact_literal(fact);
        if (wt_arity(literal) == kind->arity && wt_equal(wt_name(literal), kind->name) &&
            !fact->has_variables) {
            break;
        }
    }
    return fact;
}

#define EACH_FACT(fact, facts, kind)                                                               \
    for (const wt_fact *(fact) =                                                                   \
             of_kind(facts, kind, wt_facts_run(facts, (kind)->name, (kind)->arity).first);         \
         fact; (fact) = of_kind(facts, kind, wt_facts_next_in_run(facts, fact)))

static bool has_facts(wt_facts facts) {
    return facts.store && facts.store->all.count;
}

// A sum, so that the order of the facts does not matter.
static uint64_t sum_key_facts(const goap_program *program, wt_facts facts) {
    uint64_t sum = 0;
    for (uint32_t i = 0; has_facts(facts) && i < program->key_kinds.count; i++) {
        EACH_FACT(fact, facts, &program->key_kinds.items[i]) {
            wt_term literal = wt_fact_literal(fact);
            uint64_t hash = 0;
            for (wt_term end = wt_after(literal); literal < end; literal++) {
                hash = wt_hash_add(hash, *literal);
            }
            sum += wt_scramble(hash);
        }
    }
    return sum;
}

// The given facts are part of the source, and so of the signature.
static uint64_t find_key(const goap_look *look) {
    const wits_crowd *crowd = look->activation->turn->crowd;
    goap_mind *mind = look->mind;
    for (uint32_t i = 0; i < 2; i++) {
        const wt_fact_store *store = look->stores[i].store;
        // A snapshot can bring the agent among other shared facts with the same counts.
        uint64_t version = i ? wt_hash_add((uintptr_t)crowd, crowd->epoch) : 0;
        if (store) {
            version = wt_hash_add(wt_hash_add(version, store->removals), (uint64_t)store->front);
            version = wt_hash_add(version, (uint64_t)store->back);
        }
        if (version != mind->versions[i]) {
            mind->versions[i] = version;
            mind->sums[i] = sum_key_facts(look->program, look->stores[i]);
        }
    }
    return look->program->signature + mind->sums[0] + mind->sums[1];
}

static wt_preparation *draft_grounding(void *context) {
    const goap_look *look = context;
    goap_grounding *made = wt_goap_grounding_create(look->activation->brain, find_key(look));
    if (!made) {
        return NULL;
    }
    for (uint32_t store = 0; store < WT_COUNT(look->stores); store++) {
        wt_facts facts = look->stores[store];
        for (uint32_t i = 0; has_facts(facts) && i < look->program->key_kinds.count; i++) {
            EACH_FACT(fact, facts, &look->program->key_kinds.items[i]) {
                wt_build_cell(&made->key_facts, i);
                wt_build_term(&made->key_facts, wt_fact_literal(fact));
                made->key_count++;
            }
        }
    }
    if (made->key_facts.status != WITS_OK) {
        made->preparation.destroy(&made->preparation);
        return NULL;
    }
    return &made->preparation;
}

static void note_fact(const goap_look *look, wt_term fact) {
    uint32_t atom = goap_number_of(&look->grounding->atom_numbers, fact);
    if (atom != WITS_NONE) {
        wits_state_set(look->state, atom, true);
    }
}

static bool read_state(goap_look *look) {
    const goap_program *program = look->program;
    const wits_task *task = look->grounding->task;
    size_t words = task->words;
    wt_builder *room = goap_cleared(look, GOAP_STATES);
    look->state = wt_build_cells(room, 3 * words + (task->atom_count - task->basic_count) / 2 + 1);
    if (!look->state) {
        goap_built(look, room);
        return false;
    }
    look->spare[0] = look->state + words;
    look->spare[1] = look->state + 2 * words;
    look->stack = (uint32_t *)(look->state + 3 * words);
    memset(look->state, 0, words * sizeof *look->state);
    for (uint32_t store = 0; store < WT_COUNT(look->stores); store++) {
        wt_facts facts = look->stores[store];
        for (uint32_t i = 0; has_facts(facts) && i < program->state_kinds.count; i++) {
            EACH_FACT(fact, facts, &program->state_kinds.items[i]) {
                note_fact(look, wt_fact_literal(fact));
            }
        }
    }
    WT_EACH_BIT(index, look->defined, (program->definition_count + 63) / 64) {
        note_fact(look, program->names[program->definitions[index].predicate].as[0]);
    }
    if (task->basic_count < task->atom_count) {
        wt_derive(task, look->state, look->stack);
    }
    look->digest = look->grounding->preparation.key;
    for (size_t i = 0; i < words; i++) {
        look->digest = wt_hash_add(look->digest, look->state[i]);
    }
    return true;
}

bool wt_goap_look(goap_look *look, wt_activation *activation) {
    wt_turn *turn = activation->turn;
    const goap_program *program = look->program = goap_program_of(activation);
    look->activation = activation;
    look->mind = goap_mind_of(activation);
    look->stores[0] = wt_own_facts(turn, false);
    look->stores[1] = wt_shared_facts(turn);
    look->stores[2] = goap_given_facts(program);
    look->tries = 0;
    memset(look->defined, 0, sizeof look->defined);
    for (uint32_t i = 0; i < program->definition_count; i++) {
        wt_goap_unbind(look);
        look->defined[i / 64] |=
            (uint64_t)wt_goap_solve(look, program->definitions[i].condition, NULL, NULL) << i % 64;
        // A sense may have given the agent its first facts.
        look->stores[0] = wt_own_facts(turn, false);
    }
    look->grounding =
        turn->halt ? NULL
                   : (goap_grounding *)wt_find_prepared(turn, find_key(look), look->mind->edited,
                                                        draft_grounding, look);
    if (look->grounding && !look->grounding->task) {
        wt_fault(turn, activation->brain, WITS_NONE, "grounding-too-large",
                 "with %u objects the domain has too many actions to list; give their parameters "
                 "narrower types, or static preconditions",
                 (unsigned)look->grounding->objects.count);
        return false;
    }
    return look->grounding && read_state(look);
}

uint32_t wt_goap_predicate_for(const goap_program *program, wt_term fact) {
    wt_term name = wt_name(fact);
    uint32_t predicate = wt_is(name, WT_ATOM) ? wt_names_find(&program->predicates,
                                                              wt_text_of(name), wt_length_of(name))
                                              : WITS_NONE;
    return predicate != WITS_NONE &&
                   wt_predicate_arity(program->domain, predicate) == wt_arity(fact)
               ? predicate
               : WITS_NONE;
}

static bool is_stored(const goap_look *look, wt_term name, wt_term fact) {
    wt_builder *spelt = goap_cleared(look, GOAP_NOTE);
    wt_build_branch(spelt, WT_COMPOUND);
    wt_build_term(spelt, name);
    for (wt_term arg = wt_first_arg(fact); arg < wt_after(fact); arg = wt_after(arg)) {
        wt_build_term(spelt, arg);
    }
    wt_build_end(spelt, 0);
    for (uint32_t i = 0; i < WT_COUNT(look->stores); i++) {
        if (has_facts(look->stores[i]) && wt_facts_find(look->stores[i], goap_built(look, spelt))) {
            return true;
        }
    }
    return false;
}

static bool always_follows(const goap_grounding *grounding, uint32_t predicate, wt_term fact) {
    uint32_t objects[WT_MOST_ARGUMENTS];
    if (wt_goap_find_objects(grounding, wt_first_arg(fact), wt_arity(fact), objects)) {
        return false;
    }
    uint32_t row = wt_tuples_find(&grounding->task->rows, predicate, objects, wt_arity(fact));
    return row != WITS_NONE && grounding->task->can_hold[wits_literal_make(row, false)];
}

bool wt_goap_holds(const goap_look *look, wt_term fact, uint32_t *atom) {
    const goap_program *program = look->program;
    *atom = goap_number_of(&look->grounding->atom_numbers, fact);
    if (*atom != WITS_NONE) {
        return wits_state_has(look->state, *atom);
    }
    uint32_t predicate = wt_goap_predicate_for(program, fact);
    if (predicate == WITS_NONE) {
        return false;
    }
    if (program->roles[predicate] == GOAP_DERIVED) {
        return always_follows(look->grounding, predicate, fact);
    }
    for (uint32_t i = 0; i < program->definition_count; i++) {
        if (program->definitions[i].predicate == predicate) {
            return goap_is_defined(look, i);
        }
    }
    const wt_term *names = program->names[predicate].as;
    return is_stored(look, names[0], fact) || (names[1] && is_stored(look, names[1], fact));
}

void wt_goap_assert(wt_turn *turn, wt_term fact) {
    wt_facts facts = wt_own_facts(turn, true);
    wt_fact *stored;
    if (facts.store &&
        wt_fault_memory(turn, wt_facts_add(facts, fact, false, &stored)) == WITS_OK) {
        wt_give_source(turn, facts, stored, WITS_SOURCE_SELF);
    }
}

void wt_goap_retract(wt_turn *turn, wt_term fact) {
    wt_facts facts = wt_own_facts(turn, false);
    wt_fact *stored = fact && facts.store ? wt_facts_find(facts, fact) : NULL;
    if (stored && wt_notice(turn, WT_LETTER_FACT_REMOVED, fact, stored->sources) == WITS_OK) {
        wt_facts_remove(facts, stored);
    }
}
