// The sensory layer. The facts of one kind that hold now are written out as terms, and then held
// against the store, so that only the differences touch it.
#include <math.h>

#include <wits/perception.h>

#include "agent/crowd.h"

enum {
    // A bit beside a fact's sources, which is set only while one kind is being compared.
    STILL_HOLDS = 0x80,
    // Stale facts wait to be overwritten, which is quicker than removing one and adding another.
    MOST_SPARES = 16,
    // Among so few facts, comparing with each is quicker than hashing.
    FEW_FACTS = 8
};

// Percepts being brought up to date. `terms` holds one kind's name, then its facts.
typedef struct update {
    wt_turn *turn;
    wt_builder *terms;
    uint32_t name_size; // In cells; 0 if it could not be written.
    uint32_t arity;
    wt_facts facts;
    wt_fact *spares[MOST_SPARES];
    uint32_t spare_count;
} update;

static void begin_update(update *self, wt_turn *turn) {
    self->turn = turn;
    self->terms = &turn->percepts;
    self->facts = wt_own_facts(turn, false);
}

WT_INLINE void begin_kind(update *self, const char *name, uint32_t arity) {
    size_t length = strlen(name);
    wt_builder_clear(self->terms);
    wt_cell *atom = wt_build_cells(self->terms, wt_text_cells(length));
    if (atom) {
        wt_write_text(atom, WT_ATOM, name, length);
    }
    self->arity = arity;
    self->name_size = self->terms->count;
}

WT_INLINE void write_fact(const update *self, const wits_value *args) {
    wt_builder *terms = self->terms;
    uint32_t arity = self->arity;
    uint32_t start = terms->count;
    uint32_t name_size = self->name_size;
    wt_cell *head = name_size ? wt_build_cells(terms, name_size + (arity > 0)) : NULL;
    if (!head) {
        return;
    }
    wt_copy_cells(head + (arity > 0), terms->cells, name_size);
    for (const wits_value *arg = args; arity > 0 && arg < args + arity; arg++) {
        if (arg->kind == WITS_NUMBER) {
            wt_build_number(terms, arg->as.number);
        } else {
            wt_build_value(terms, *arg);
        }
    }
    if (arity > 0) {
        terms->cells[start] = WT_CELL(WT_COMPOUND, arity, terms->count - start);
    }
}

// `expected` is tried first, since a game tends to list things in the same order each time.
static wt_fact *find_fact(const update *self, wt_fact_run kind, wt_fact *expected,
                          wt_term literal) {
    if (expected && wt_equal(wt_fact_literal(expected), literal)) {
        return expected;
    }
    if (kind.count > FEW_FACTS) {
        return wt_facts_find(self->facts, literal);
    }
    wt_fact *fact = kind.first;
    while (fact && (fact == expected || !wt_equal(wt_fact_literal(fact), literal))) {
        fact = wt_facts_next_in_run(self->facts, fact);
    }
    return fact;
}

// As a rule the facts of a kind are just those of the last time, in the same order.
static bool is_unchanged(const update *self, const wt_fact *fact) {
    wt_term literal = self->terms->cells + self->name_size;
    wt_term end = self->terms->cells + self->terms->count;
    for (; fact && literal < end; literal = wt_after(literal)) {
        if (!(fact->sources & WITS_SOURCE_PERCEPT) || !wt_equal(wt_fact_literal(fact), literal)) {
            return false;
        }
        fact = wt_facts_next_in_run(self->facts, fact);
    }
    return !fact && literal == end;
}

// Marks the percepts that still hold, and keeps only the terms that are news.
static void mark_known(const update *self, wt_fact_run kind) {
    wt_cell *cells = self->terms->cells;
    uint32_t kept = self->name_size;
    wt_fact *expected = kind.first;
    for (uint32_t at = kept, size = 0; at < self->terms->count; at += size) {
        size = wt_size(cells + at);
        wt_fact *fact = find_fact(self, kind, expected, cells + at);
        if (fact && (fact->sources & WITS_SOURCE_PERCEPT)) {
            fact->sources |= STILL_HOLDS;
            expected = wt_facts_next_in_run(self->facts, fact);
            continue;
        }
        if (kept < at) {
            memmove(cells + kept, cells + at, size * sizeof *cells);
        }
        kept += size;
    }
    self->terms->count = kept;
}

static bool is_stale(const update *self, const wt_fact *fact) {
    wt_term literal = wt_fact_literal(fact);
    // A run may hold other predicates whose hash is the same.
    return (fact->sources & (WITS_SOURCE_PERCEPT | STILL_HOLDS)) == WITS_SOURCE_PERCEPT &&
           wt_arity(literal) == self->arity && wt_equal(wt_name(literal), self->terms->cells);
}

static wits_status withdraw(update *self, wt_fact *fact) {
    wits_status status =
        wt_notice(self->turn, WT_LETTER_FACT_REMOVED, wt_fact_literal(fact), WITS_SOURCE_PERCEPT);
    if (status != WITS_OK) {
        return status;
    }
    fact->sources &= (uint8_t)~WITS_SOURCE_PERCEPT;
    if (!fact->sources && self->spare_count < MOST_SPARES) {
        self->spares[self->spare_count++] = fact;
    } else if (!fact->sources) {
        wt_facts_remove(self->facts, fact);
    }
    return WITS_OK;
}

// It goes on to the end after a failure, to clear every mark.
static wits_status withdraw_stale(update *self, wt_fact_run kind) {
    wits_status status = WITS_OK;
    for (wt_fact *fact = kind.first, *next = NULL; fact; fact = next) {
        next = wt_facts_next_in_run(self->facts, fact);
        if (status == WITS_OK && is_stale(self, fact)) {
            status = withdraw(self, fact);
        } else {
            fact->sources &= (uint8_t)~STILL_HOLDS;
        }
    }
    return status;
}

// Spares are used oldest first, which pairs each with the same object's new fact as a rule.
static wits_status add_news(update *self, wits_status status) {
    wt_term end = self->terms->cells + self->terms->count;
    uint32_t used = 0;
    for (wt_term literal = self->terms->cells + self->name_size; status == WITS_OK && literal < end;
         literal = wt_after(literal)) {
        wt_fact *fact = NULL;
        status = used < self->spare_count
                     ? wt_facts_replace(self->facts, self->spares[used++], literal, &fact)
                     : wt_facts_add(self->facts, literal, false, &fact);
        status = status == WITS_OK
                     ? wt_give_source(self->turn, self->facts, fact, WITS_SOURCE_PERCEPT)
                     : wt_fault_memory(self->turn, status);
    }
    while (used < self->spare_count) {
        wt_facts_remove(self->facts, self->spares[used++]);
    }
    return status;
}

static wits_status refuse(const wt_turn *turn, const char *name, const char *problem) {
    wt_report_file(turn->crowd->def.log, WITS_ERROR, NULL, "bad-percept", "the percept '%s' %s",
                   name ? name : "", problem);
    return WITS_ERROR_ARGUMENT;
}

static WT_NOINLINE wits_status apply_changes(update *self, const char *name) {
    wt_turn *turn = self->turn;
    const wt_builder *terms = self->terms;
    if (terms->status != WITS_OK) {
        return terms->status == WITS_ERROR_ARGUMENT
                   ? refuse(turn, name, "has an invalid argument; is a wits_scratch too small?")
                   : wt_fault_memory(turn, terms->status);
    }
    bool any = terms->count > self->name_size;
    self->facts = wt_own_facts(turn, any);
    if (!self->facts.store) {
        return !any ? WITS_OK : turn->out_of_memory ? WITS_ERROR_MEMORY : WITS_ERROR_LIMIT;
    }
    wt_fact_run kind = wt_facts_run(self->facts, terms->cells, self->arity);
    self->spare_count = 0;
    mark_known(self, kind);
    return add_news(self, withdraw_stale(self, kind));
}

WT_INLINE wits_status finish_kind(update *self, const char *name) {
    const wt_builder *terms = self->terms;
    if (terms->status == WITS_OK && self->facts.store) {
        uint32_t key = wt_facts_run_key(terms->cells, self->arity);
        if (is_unchanged(self, wt_facts_run_by_key(self->facts, key).first)) {
            return WITS_OK;
        }
    }
    return apply_changes(self, name);
}

static wits_status enter(wits_agent agent, wt_visit *visit) {
    wits_status status = wt_enter(agent, visit);
    // Its terms are in use, so this call comes from one of the callbacks.
    return status == WITS_OK && visit->turn->percepts.count ? WITS_ERROR_BUSY : status;
}

static wits_status leave(wt_visit visit, wits_status status) {
    wt_builder_clear(&visit.turn->percepts);
    return wt_leave(visit, status);
}

wits_status wits_agent_set_percepts(wits_agent agent, const char *name, uint32_t arity,
                                    const wits_value *args, uint32_t count) {
    wt_visit visit;
    wits_status status = enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    if (!name || !*name || arity > WITS_MAX_ARGS || (!args && arity && count)) {
        return leave(visit,
                     refuse(visit.turn, name, "needs a name, and up to 32 arguments a fact"));
    }
    update self;
    begin_update(&self, visit.turn);
    begin_kind(&self, name, arity);
    for (uint32_t i = 0; i < count; i++) {
        write_fact(&self, arity ? args + (size_t)i * arity : NULL);
    }
    return leave(visit, finish_kind(&self, name));
}

static const char *find_problem(const wits_percept *percept, uint32_t arity) {
    uint32_t given = percept->tags != 0;
    if (!percept->name || !*percept->name) {
        return "has no name";
    }
    if (arity < given) {
        return "has tags, so it needs an argument for the object";
    }
    if (percept->describe) {
        return percept->sense ? "has both `sense` and `describe`" : NULL;
    }
    return arity > given + (percept->sense != NULL) ? "needs `describe` to fill in its arguments"
                                                    : NULL;
}

// Fills in the `count` arguments that follow any id. Returns whether there is a fact.
static bool ask(const wits_call *call, const wits_percept *percept, const wits_object *object,
                wits_value *args, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        args[i] = wits_nil();
    }
    if (percept->describe) {
        return percept->describe(call, object, args);
    }
    wits_value answer = percept->sense ? percept->sense(call) : wits_boolean(true);
    if (count == 0) {
        return answer.kind == WITS_BOOLEAN && answer.as.boolean;
    }
    args[0] = answer;
    return answer.kind != WITS_NIL;
}

static void observe(const update *self, const wits_percept *percept, const wits_object *object) {
    wits_value args[WITS_MAX_PERCEPT_ARGS];
    uint32_t given = object != NULL;
    wits_call *call = &self->turn->call;
    args[0] = object ? object->id : wits_nil();
    call->context = percept->context;
    call->args = object ? &object->id : NULL;
    call->arg_count = given;
    call->state = NULL;
    if (!ask(call, percept, object, args + given, self->arity - given)) {
        return;
    }
    for (uint32_t i = given; percept->grain > 0 && i < self->arity; i++) {
        if (args[i].kind == WITS_NUMBER) {
            args[i].as.number = floor(args[i].as.number / percept->grain + 0.5) * percept->grain;
        }
    }
    write_fact(self, args);
}

static wits_status perceive(update *self, const wits_percept *percept, const wits_object *objects,
                            uint32_t object_count) {
    uint32_t arity = 0;
    while (arity < WITS_MAX_PERCEPT_ARGS && percept->arguments[arity]) {
        arity++;
    }
    const char *problem = find_problem(percept, arity);
    if (problem) {
        return refuse(self->turn, percept->name, problem);
    }
    begin_kind(self, percept->name, arity);
    if (!percept->tags) {
        observe(self, percept, NULL);
    }
    for (uint32_t i = 0; percept->tags && i < object_count; i++) {
        if (objects[i].tags & percept->tags) {
            observe(self, percept, &objects[i]);
        }
    }
    return finish_kind(self, percept->name);
}

wits_status wits_agent_perceive(wits_agent agent, const wits_percept *percepts,
                                uint32_t percept_count, const wits_object *objects,
                                uint32_t object_count) {
    if ((percept_count && !percepts) || (object_count && !objects)) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_visit visit;
    wits_status status = enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    // The sense or action that called this may go on using its own call.
    wits_call outer = visit.turn->call;
    update self;
    begin_update(&self, visit.turn);
    for (uint32_t i = 0; status == WITS_OK && i < percept_count; i++) {
        status = perceive(&self, &percepts[i], objects, object_count);
    }
    outer.user = visit.turn->call.user;
    visit.turn->call = outer;
    return leave(visit, status);
}
