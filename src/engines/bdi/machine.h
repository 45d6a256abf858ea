// The machine that runs an agent's code. It lives on the C stack for one tick.
#ifndef WT_BDI_MACHINE_H
#define WT_BDI_MACHINE_H

#include "agent/engine.h"
#include "engines/bdi/literals.h"
#include "engines/bdi/program.h"
#include "engines/bdi/state.h"

// The turn's scratch builders. Each is its user's only until it calls the next one's user.
typedef enum bdi_scratch {
    BDI_SCRATCH_CALL,   // The arguments of a builtin, or the operand of a step.
    BDI_SCRATCH_RESULT, // For a builtin to build in,
    BDI_SCRATCH_WORK,   // and another.
    BDI_SCRATCH_EVENT,  // For changing beliefs, raising events and ending frames.
    BDI_SCRATCH_CODE,   // For compiling, as is the next.
    BDI_SCRATCH_CELLS,
    BDI_SCRATCH_PART, // For wt_bdi_build, and the annotations of facts.
    BDI_SCRATCH_MAP   // For renumbering variables.
} bdi_scratch;

typedef struct bdi_machine {
    wt_activation *activation;
    wt_turn *turn;
    wt_heap *heap;
    const bdi_program *program;
    bdi_state *state;
    wt_facts facts;
    wt_facts shared; // The crowd's, if there is a turn.

    bdi_intention *focus; // The intention whose bindings these are, or NULL.
    wt_bindings bindings;
    const bdi_clause *clause; // The one in `state->at`.
    // The job's intention has gone or its frames have changed, so its registers mean nothing.
    bool diverted;
    uint32_t attempt;   // How many times the builtin under way has been tried before.
    bdi_list *borrowed; // The news or the mail, if its letters are still the turn's; or NULL.

    bdi_error error; // BDI_ERROR_COUNT, unless an instruction has said why it failed.
    wt_site here;    // For the core, which blames the last site for what goes wrong.
    char message[320];
} bdi_machine;

// How an instruction ends.
typedef enum bdi_flow {
    BDI_FAIL,
    BDI_NEXT,   // It succeeded.
    BDI_JUMPED, // It has set the registers.
    BDI_DONE    // The job is over.
} bdi_flow;

static inline bdi_flow bdi_flow_if(bool succeeded) {
    return succeeded ? BDI_NEXT : BDI_FAIL;
}

static inline bool bdi_halted(const bdi_machine *m) {
    return m->turn->halt != WITS_TICK_NONE;
}

// Counts one more item of a walk through a list. A long walk costs work, so that ticks stay
// bounded.
static inline void bdi_pass(const bdi_machine *m, uint32_t *passed) {
    if (WT_UNLIKELY(++*passed % 16 == 0) && m->turn) {
        m->turn->budget--;
    }
}

// Spends the work of going through so many cells.
static inline void bdi_charge(bdi_machine *m, uint64_t cells) {
    m->turn->budget -= (int64_t)(cells / 64);
}

// A builder, cleared.
static inline wt_builder *bdi_scratch_for(const bdi_machine *m, bdi_scratch use) {
    wt_builder_clear(&m->turn->scratch[use]);
    return &m->turn->scratch[use];
}

static inline const bdi_clause *bdi_clause_of(const bdi_machine *m, uint32_t id) {
    return id >= BDI_FIRST_FIXED_ID ? m->program->clauses[id - BDI_FIRST_FIXED_ID]
                                    : wt_at(m->heap, id);
}

static inline bdi_frame *bdi_frames(const bdi_machine *m, const bdi_intention *intention) {
    return wt_at(m->heap, intention->frames.ref);
}

static inline bdi_frame *bdi_top_frame(const bdi_machine *m, const bdi_intention *intention) {
    return bdi_frames(m, intention) + intention->frame;
}

// Its bindings, whether or not it is in focus.
static inline wt_cell *bdi_cells_of(const bdi_machine *m, const bdi_intention *intention) {
    return wt_at(m->heap, intention->cells.ref);
}

static inline bdi_intention *bdi_intention_at(const bdi_machine *m, wt_ref ref) {
    return wt_at_or_null(m->heap, ref);
}

static inline wt_scoped bdi_in_bindings(const bdi_machine *m, uint32_t position) {
    return (wt_scoped){m->bindings.cells + position, 0};
}

static inline wt_scoped bdi_operand(const bdi_machine *m, const bdi_instruction *instruction) {
    return (wt_scoped){bdi_cells(m->clause) + instruction->operand, m->state->at.base};
}

static inline void bdi_go_to(bdi_machine *m, bdi_registers registers) {
    m->state->at = registers;
    m->clause = bdi_clause_of(m, registers.clause);
}

static inline bool bdi_is_goal(const bdi_frame *frame) {
    return frame->kind <= BDI_FRAME_PLAN &&
           (frame->event == BDI_ACHIEVE || frame->event == BDI_TEST);
}

// machine.c

// It leaves `message` as it is, which is most of the machine.
static inline void wt_bdi_open_machine(bdi_machine *m, wt_activation *activation) {
    wt_heap *heap = activation->heap;
    m->activation = activation;
    m->turn = activation->turn;
    m->heap = heap;
    m->program = activation->brain->program;
    m->state = wt_state(activation);
    m->facts = (wt_facts){heap, wt_at_or_null(heap, ((wt_mind *)wt_heap_root(heap))->facts)};
    m->shared = m->turn ? wt_shared_facts(m->turn) : (wt_facts){0};
    m->focus = NULL;
    m->bindings = (wt_bindings){0};
    m->clause = NULL;
    m->borrowed = NULL;
    m->diverted = false;
    m->attempt = 0;
    m->error = BDI_ERROR_COUNT;
    m->here = (wt_site){.brain = activation->brain, .node = WITS_NONE};
}

// Faults the agent, naming the plan or rule that it is in. Returns false.
bool wt_bdi_fault(bdi_machine *m, const char *code, const char *what);
// The same for a status that is not WITS_OK. Returns whether it was.
bool wt_bdi_refuse(bdi_machine *m, wits_status status);

static inline bool bdi_check(bdi_machine *m, wits_status status) {
    return WT_LIKELY(status == WITS_OK) || wt_bdi_refuse(m, status);
}

// The node nearest to what the machine is doing.
uint32_t wt_bdi_node(const bdi_machine *m);

// Says why the instruction under way fails. Returns BDI_FAIL.
bdi_flow wt_bdi_error(bdi_machine *m, bdi_error error, const char *format, ...) WT_PRINTF(3, 4);

// A term as text for a message, cut short to fit.
const char *wt_bdi_show(wt_term term, char *text, size_t size);

// 0 after a fault.
static inline wt_ref bdi_allocate(bdi_machine *m, size_t size) {
    wt_ref ref = 0;
    bdi_check(m, wt_heap_alloc(m->heap, size, &ref));
    return ref;
}

enum {
    BDI_FIRST_ITEMS = 2, // The least that a block has room for,
    BDI_FIRST_CELLS = 32 // and that bindings have.
};

// Makes room for `extra` more items, moving the block. False after a fault.
bool wt_bdi_grow(bdi_machine *m, bdi_block *block, uint32_t extra, size_t item_size);

static inline void wt_bdi_free_block(bdi_machine *m, bdi_block *block, size_t item_size) {
    if (block->ref) {
        wt_heap_free(m->heap, block->ref, block->capacity * item_size);
        *block = (bdi_block){0};
    }
}

// bindings.c. The bindings move when they grow, and positions in them stay good.

// Makes the machine's bindings those of `intention`, which may be NULL.
static inline void bdi_focus(bdi_machine *m, bdi_intention *intention) {
    if (m->focus == intention) {
        return;
    }
    if (m->focus) {
        m->focus->cells.count = m->bindings.top;
        m->focus->trail = m->bindings.trail;
    }
    m->focus = intention;
    if (intention && intention->cells.ref) {
        m->bindings = (wt_bindings){bdi_cells_of(m, intention), intention->cells.count,
                                    intention->trail, intention->cells.capacity};
    } else {
        m->bindings = (wt_bindings){0};
    }
}

static inline void wt_bdi_close_machine(bdi_machine *m) {
    bdi_focus(m, NULL);
    if (m->turn && m->turn->site == &m->here) {
        m->turn->site = NULL;
    }
}

bool wt_bdi_enlarge_bindings(bdi_machine *m, size_t cells);

static inline bool bdi_reserve(bdi_machine *m, size_t cells) {
    return WT_LIKELY(cells <= m->bindings.trail - m->bindings.top) ||
           wt_bdi_enlarge_bindings(m, cells);
}

// These three give WITS_NONE after a fault.
static inline uint32_t bdi_new_variables(bdi_machine *m, uint32_t count) {
    return bdi_reserve(m, count) ? wt_bindings_push(&m->bindings, count) : WITS_NONE;
}
// Copies in a term from elsewhere whose variables are already those of the bindings.
uint32_t wt_bdi_push(bdi_machine *m, wt_term term);
// The same, but variables numbered `floor` or more get new places.
uint32_t wt_bdi_push_fresh(bdi_machine *m, wt_term term, uint32_t floor);

// A term that can be found again after the bindings have moved, in case it lies in them.
typedef struct bdi_pinned {
    wt_scoped scoped;
    size_t offset;
} bdi_pinned;

static inline bdi_pinned bdi_pin(const bdi_machine *m, wt_scoped scoped) {
    size_t offset = (uintptr_t)scoped.term - (uintptr_t)m->bindings.cells;
    return (bdi_pinned){scoped, offset < m->bindings.top * sizeof(wt_cell) ? offset : SIZE_MAX};
}

static inline wt_scoped bdi_unpin(const bdi_machine *m, bdi_pinned pinned) {
    if (pinned.offset != SIZE_MAX) {
        pinned.scoped.term = m->bindings.cells + pinned.offset / sizeof(wt_cell);
    }
    return pinned.scoped;
}

// Renumbers the variables from `floor` up as `first` and onward. Returns how many there are.
uint32_t wt_bdi_renumber(bdi_machine *m, wt_cell *term, uint32_t floor, uint32_t first);

// Unifies, growing the bindings as needed. On a mismatch it undoes what it bound.
bool wt_bdi_unify_way(bdi_machine *m, wt_scoped pattern, wt_scoped subject, uint32_t way);

static inline bool bdi_unify(bdi_machine *m, wt_scoped pattern, wt_scoped subject) {
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    wt_match match = wt_unify(&m->bindings, pattern, subject);
    if (match == WT_MATCH) {
        return true;
    }
    wt_bindings_undo(&m->bindings, mark);
    return match != WT_MISMATCH && wt_bdi_unify_way(m, pattern, subject, 0);
}

// Whether two terms unify whose variables are not those of any bindings in focus.
bool wt_bdi_matches(bdi_machine *m, wt_term pattern, wt_term subject);

// Whether a variable from before the mark has been bound since.
static inline bool bdi_has_results(const bdi_machine *m, wt_bindings_mark mark) {
    for (uint32_t i = m->bindings.trail; i < m->bindings.capacity - mark.bound; i++) {
        if (m->bindings.cells[i] < mark.top) {
            return true;
        }
    }
    return false;
}

// Undoes the bindings to `mark`, except for the values that older variables have been given. If
// `kept` is not NULL, it is a built term that must outlive this; returns its new position, and
// sets `*mark` to just before it.
uint32_t wt_bdi_keep_results(bdi_machine *m, wt_bindings_mark *mark, wt_term kept);

// Gives `count` variables of the intention in focus the values that those of `from` have.
bool wt_bdi_share_variables(bdi_machine *m, bdi_intention *from, uint32_t from_base, uint32_t base,
                            uint32_t count);

// evaluate.c

// Appends a term with its bindings applied and its arithmetic and functions worked out. Variables
// that stay unbound keep their place in the bindings as their number. False after a fault.
bool wt_bdi_build(bdi_machine *m, wt_scoped scoped, wt_builder *out);
// The same, but the term itself is a call, and only its arguments are worked out.
bool wt_bdi_build_call(bdi_machine *m, wt_scoped scoped, wt_builder *out);
// The same, with nothing worked out.
bool wt_bdi_build_quoted(bdi_machine *m, wt_scoped scoped, wt_builder *out);

// recipe.c

// As wt_bdi_build_call, for the operand of an instruction that was compiled from a call.
bool wt_bdi_build_operand(bdi_machine *m, const bdi_instruction *instruction, wt_builder *out);

// library.c

// Steps to the next clause that could answer to the event and is a sub-plan of `parent`.
const bdi_clause *wt_bdi_next_clause(const bdi_machine *m, bdi_event event, uint32_t key,
                                     uint32_t parent, bdi_clause_cursor *cursor);
#define BDI_ANY_PARENT 0
#define BDI_DEEPEST_SUBPLAN 32 // In a plan that the agent adds.

// Whether the agent has removed the clause that has this index in its brain.
bool wt_bdi_is_removed(const bdi_machine *m, uint32_t index);
void wt_bdi_mark_removed(bdi_machine *m, uint32_t index);

// A rule's place among the beliefs.
static inline int64_t bdi_rule_order(const bdi_machine *m, const bdi_clause *rule) {
    return rule->id >= BDI_FIRST_FIXED_ID ? m->state->first_belief + rule->order : rule->order;
}

// Whether some plan has this trigger's name and arity, or some intention awaits an event.
static inline bool bdi_may_be_heard(const bdi_machine *m, bdi_event event, wt_term literal) {
    if (!(m->program->by_event[event].count | m->state->event_waiters | m->state->added)) {
        return false;
    }
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    uint32_t key = bdi_key(event, literal);
    return bdi_candidates_for(m->program, event, key)->count || m->state->event_waiters ||
           (m->state->added && wt_bdi_next_clause(m, event, key, BDI_ANY_PARENT, &cursor));
}

static inline bool bdi_has_kin(const bdi_machine *m) {
    return WT_UNLIKELY(m->activation->depth | m->activation->brain->height) &&
           wt_has_kin(m->activation);
}

// Adds a built $plan or $rule, with `source` (a source(...) annotation) on a plan's label. False,
// with an error or a fault, if it cannot, as when a different plan has that label.
bool wt_bdi_add_clause(bdi_machine *m, wt_term term, wt_term source, bool at_front);
void wt_bdi_remove_clause(bdi_machine *m, const bdi_clause *clause);

// Compiles a built body or formula into a clause that lasts while it has users, and gives it
// variables that are bound to those in `term`. NULL if it cannot.
const bdi_clause *wt_bdi_inline(bdi_machine *m, wt_term term, uint32_t *base);

// Compiles a term whose variables are numbered from 0 into the heap, on no list.
bdi_clause *wt_bdi_keep_clause(bdi_machine *m, const bdi_source *source);

// Appends a clause's $plan, with its full label, or its $rule. Its variables count from 0.
void wt_bdi_build_clause(const bdi_clause *clause, wt_builder *out);

static inline void bdi_use_clause(bdi_machine *m, uint32_t id) {
    if (id < BDI_FIRST_FIXED_ID) {
        ((bdi_clause *)wt_at(m->heap, id))->users++;
    }
}
void wt_bdi_release_clause(bdi_machine *m, uint32_t id);
// Frees the clauses that are removed and unused. No query may be under way.
void wt_bdi_sweep_clauses(bdi_machine *m);
void wt_bdi_free_clauses(bdi_machine *m);

// beliefs.c. These take built literals.

// Adds a belief, from source(self) unless it names a source. If that is news that some plan may
// want, `*event` is the literal with the annotations that were new; else NULL. False after a fault.
bool wt_bdi_believe(bdi_machine *m, wt_term belief, bool at_front, wt_term *event);

// Takes the pattern's annotations, and source(self) unless it names a source, from the first belief
// that has them. The belief goes with its last source. `*event` is as above.
bool wt_bdi_disbelieve(bdi_machine *m, wt_term pattern, wt_term *event);

// The same for any belief with that name and arity.
bool wt_bdi_disbelieve_like(bdi_machine *m, wt_term belief, wt_term *event);

// Does `-+belief` in place if that is simple and raises no event. Returns whether it was.
bool wt_bdi_replace_quietly(bdi_machine *m, wt_term belief);

// Removes a belief whatever its sources, and raises its event.
void wt_bdi_forget(bdi_machine *m, wt_fact *fact, wt_fact_cursor *cursor);

// Annotates the term at `mark` with source(self) and source(percept), as the bits say.
void wt_bdi_annotate_sources(const bdi_machine *m, uint32_t sources, wt_builder *out,
                             uint32_t mark);

// Annotates the literal at `mark` with source(self), unless it names a source.
void wt_bdi_default_source(const bdi_machine *m, wt_builder *out, uint32_t mark);

// Appends a belief with all its annotations. Its variables count from 0.
void wt_bdi_build_belief(const bdi_machine *m, const wt_heap *heap, const wt_fact *fact,
                         wt_builder *out);

// A place among the ways in which a pattern's annotations pair with a belief's. Start with zeros.
typedef struct bdi_way {
    uint32_t next;  // 0 after a match if there is no other way.
    uint32_t stamp; // Tells whether the belief is as it was.
} bdi_way;

// Unifies a pattern with a belief in the next way there is.
bool wt_bdi_match_belief(bdi_machine *m, wt_scoped pattern, wt_facts facts, const wt_fact *fact,
                         bdi_way *way);

static inline void wt_bdi_beliefs_changed(bdi_machine *m) {
    if (WT_UNLIKELY(m->state->formula_waiters | m->state->watched)) {
        m->state->recheck = true;
    }
}

// intentions.c

// Steps through every intention, from NULL: events first, then those that can run, then the rest.
// Get the next before moving or dropping one.
bdi_intention *wt_bdi_next_intention(const bdi_machine *m, const bdi_intention *intention);
bdi_intention *wt_bdi_find_intention(const bdi_machine *m, uint32_t id);

// For an intention or a question. It is not 0, and no intention has it.
uint32_t wt_bdi_new_id(bdi_machine *m);

// Makes one with no frames, at the back of the events. NULL after a fault.
bdi_intention *wt_bdi_new_intention(bdi_machine *m);

// The same with a pending frame for an event, and bindings in which its literal is yet to be put.
bdi_intention *wt_bdi_open_event(bdi_machine *m, bdi_event event);

// Links an intention into the queue that it names, before another or, if that is NULL, last.
void wt_bdi_enqueue(bdi_machine *m, bdi_intention *intention, bdi_intention *before);

// Moves it to the queue for its new status, at the back or the front.
void wt_bdi_set_status(bdi_machine *m, bdi_intention *intention, bdi_status status, bool urgent);

// Parks the job's intention at the instruction under way, which runs again when it wakes.
bdi_flow wt_bdi_park(bdi_machine *m, bdi_status status, wits_time due);
void wt_bdi_wake(bdi_machine *m, bdi_intention *intention, bdi_wakeup why);
void wt_bdi_set_suspended(bdi_machine *m, bdi_intention *intention, bool suspended);

static inline void bdi_start_frame(bdi_frame *frame, bdi_frame_kind kind, uint32_t caller,
                                   wt_bindings_mark mark) {
    *frame = (bdi_frame){.kind = (uint8_t)kind,
                         .event = BDI_INLINE,
                         .step = WITS_NONE,
                         .goal = WITS_NONE,
                         .caller = caller,
                         .handles = WITS_NONE,
                         .mark = mark};
}

// Pushes a frame on the intention in focus, to be filled in. NULL after a fault.
static inline bdi_frame *wt_bdi_push_frame(bdi_machine *m, bdi_frame_kind kind,
                                           wt_bindings_mark mark) {
    bdi_intention *intention = m->focus;
    if (intention->frames.count == intention->frames.capacity &&
        !wt_bdi_grow(m, &intention->frames, 1, sizeof(bdi_frame))) {
        return NULL;
    }
    bdi_frame *frame = bdi_frames(m, intention) + intention->frames.count;
    bdi_start_frame(frame, kind, intention->frame, mark);
    intention->frame = kind == BDI_FRAME_LOOP ? intention->frame : intention->frames.count;
    intention->frames.count++;
    return frame;
}

// Removes the frames from `index` up, leaving their bindings.
void wt_bdi_pop_frames(bdi_machine *m, bdi_intention *intention, uint32_t index);

// Frees the intentions that depend on its frames from `index` up.
void wt_bdi_drop_dependents(bdi_machine *m, const bdi_intention *intention, uint32_t index,
                            bool only_branches);

// Stops whatever it was waiting for, its action and its branches too, and leaves it ready.
void wt_bdi_stop_waiting(bdi_machine *m, bdi_intention *intention);

// Frees it, and those that depend on it, without a word to any plan.
void wt_bdi_discard(bdi_machine *m, bdi_intention *intention);

// Appends the literal of a frame's event as it stands now. Its variables are that intention's.
bool wt_bdi_build_goal(bdi_machine *m, bdi_intention *intention, const bdi_frame *frame,
                       wt_builder *out);

// events.c. These take built literals, with all their annotations.

// Raises an event for an intention of its own, and returns that; or NULL if no plan could want it,
// or after a fault. A goal always gets one.
bdi_intention *wt_bdi_raise(bdi_machine *m, bdi_event event, wt_term literal);

// The same for `goal[source(sender)]`, if the goal is plain, small and ground. Returns whether it
// is.
bool wt_bdi_raise_plain_goal(bdi_machine *m, wt_term goal, wt_term sender);

// Makes an event the pending frame of a new intention, and tells nobody.
bdi_intention *wt_bdi_prepare_event(bdi_machine *m, bdi_event event, wt_term literal);
// Tells those who wait for the pending event of an intention, and those who watch its goal.
void wt_bdi_announce(bdi_machine *m, bdi_intention *intention);

// Raises an event on top of the job's intention, which goes on at the next instruction.
bdi_flow wt_bdi_call(bdi_machine *m, bdi_event event, wt_term literal);
// The same once the event is its top frame. `key` is as for wt_bdi_select.
bdi_flow wt_bdi_pursue(bdi_machine *m, bdi_event event, uint32_t key);

// Raises ^!goal[state(S)] for a frame, if any plan wants that. "woken" is "executing" after a wait.
void wt_bdi_tell_goal_state(bdi_machine *m, bdi_intention *intention, uint32_t index,
                            const char *state);

static inline void bdi_goal_state(bdi_machine *m, bdi_intention *intention, uint32_t index,
                                  const char *state) {
    if (WT_UNLIKELY(m->program->by_event[BDI_GOAL_STATE].count || m->state->added)) {
        wt_bdi_tell_goal_state(m, intention, index, state);
    }
}

// tail_calls.c

// The frame from which up the event of the step under way can replace all, or WITS_NONE. That takes
// a last step, and a frame for the same goal. A failure handler that tries its goal again replaces
// all that failed.
uint32_t wt_bdi_replaceable_frame(const bdi_machine *m, bdi_event event, wt_term literal);

// The commonest case, a loop. If the top frame is such a one, with nothing to hand back or to let
// go of, this makes a ground and bare goal from source(self) its event. Returns whether it did.
bool wt_bdi_restart_frame(bdi_machine *m, bdi_event event, wt_term goal);

// endings.c

// Whether some plan could answer the failure of a goal of the intention in focus.
bool wt_bdi_has_handler(const bdi_machine *m, const bdi_frame *frame);

// Ends the goal of a frame as achieved, and with it all above. Returns whether the intention goes
// on.
bool wt_bdi_finish(bdi_machine *m, bdi_intention *intention, uint32_t index);

// The same with the usual annotations, for the step that the top frame is at. `extra` is nil,
// or a built list of more.
void wt_bdi_fail_with(bdi_machine *m, bdi_intention *intention, uint32_t index, bdi_error error,
                      const char *message, wt_term extra);

// Appends code_src(File) and code_line(N) for a node, as items of a list.
void wt_bdi_add_place(const bdi_machine *m, uint32_t node, wt_builder *out);

// The text of error_msg(...) in a list of annotations.
const char *wt_bdi_failure_message(wt_term annotations);

// Warns that a failure has come to nothing, and frees the intention.
void wt_bdi_give_up(bdi_machine *m, bdi_intention *intention, const char *reason,
                    const char *outcome);

// Drops an intention, telling those who watch its goals.
void wt_bdi_drop(bdi_machine *m, bdi_intention *intention);

// A branch of a fork has come to its end, one way or the other. It is freed.
void wt_bdi_end_branch(bdi_machine *m, bdi_intention *branch, bool succeeded);

// solve.c

static inline bdi_choice *bdi_choices(const bdi_machine *m) {
    return wt_at(m->heap, m->state->choices.ref);
}

// Leaves a choice at the instruction under way, to be filled in. NULL after a fault.
static inline bdi_choice *wt_bdi_push_choice(bdi_machine *m, bdi_choice_kind kind) {
    bdi_block *choices = &m->state->choices;
    if (choices->count == choices->capacity && !wt_bdi_grow(m, choices, 1, sizeof(bdi_choice))) {
        return NULL;
    }
    bdi_choice *choice = bdi_choices(m) + choices->count++;
    *choice = (bdi_choice){.kind = (uint8_t)kind,
                           .goal = WITS_NONE,
                           .at = m->state->at,
                           .mark = wt_bindings_now(&m->bindings),
                           .clauses = BDI_CLAUSE_CURSOR_START};
    return choice;
}

void wt_bdi_release_choices(bdi_machine *m, uint32_t index);

// Drops the choices from `index` up.
static inline void wt_bdi_cut(bdi_machine *m, uint32_t index) {
    // Only an inline formula needs letting go of, and there are none unless some are transient.
    if (WT_UNLIKELY(m->state->transient)) {
        wt_bdi_release_choices(m, index);
    }
    m->state->choices.count = index;
}

// Takes the newest choice. It is dropped once it has no more to give.
bdi_flow wt_bdi_retry(bdi_machine *m);

bdi_flow wt_bdi_literal(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_formula(bdi_machine *m, const bdi_instruction *instruction);

// relations.c
bdi_flow wt_bdi_equate(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_compare_terms(bdi_machine *m, const bdi_instruction *instruction);

// collect.c
bdi_flow wt_bdi_gather(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_result(bdi_machine *m, const bdi_instruction *instruction);

// causes.c

// For a frame of the intention in focus, whose plan is this node.
void wt_bdi_trace_cause(bdi_machine *m, const bdi_frame *frame, uint32_t plan);
// For all its plans, since other intentions may have used the same ones since it did.
void wt_bdi_trace_causes(bdi_machine *m, bdi_intention *intention);

// select.c

// Starts to choose a plan for the pending frame of the job's intention, or tries the next one.
// `key` is the event's if that is at hand, or else 0.
bdi_flow wt_bdi_select(bdi_machine *m, uint32_t key);
bdi_flow wt_bdi_try_next_plan(bdi_machine *m, bdi_choice *choice);
bdi_flow wt_bdi_apply(bdi_machine *m);

// steps.c, loops.c, waiting.c and host.c: one for each instruction.
bdi_flow wt_bdi_goal(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_change(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_do(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_end(bdi_machine *m);
bdi_flow wt_bdi_loop(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_fork(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_wait(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_wait_check(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_act(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_host(bdi_machine *m, const bdi_instruction *instruction);
bdi_flow wt_bdi_builtin(bdi_machine *m, const bdi_instruction *instruction);

// A time that lies `milliseconds` ahead.
wits_time wt_bdi_time_after(const bdi_machine *m, double milliseconds);
// Raises an event once that time has come. False after a fault.
bool wt_bdi_schedule(bdi_machine *m, bdi_event event, wt_term literal, double milliseconds);
// Marks those who await this event. The next wakes them, and all who await a formula.
void wt_bdi_mark_event_waiters(bdi_machine *m, bdi_event event, wt_term literal);
void wt_bdi_wake_waiters(bdi_machine *m);
void wt_bdi_fire_timers(bdi_machine *m);

// The action that an intention has open, or NULL.
wt_action *wt_bdi_action_of(const bdi_machine *m, const bdi_intention *intention);
// Runs once each action that is open.
void wt_bdi_run_actions(bdi_machine *m);
// Asks the host's sense or function for the built `call`, with all its arguments or all but one.
bool wt_bdi_ask_host(bdi_machine *m, const bdi_word *word, wt_term call, uint32_t count,
                     wits_value *answer);

// messages.c

typedef struct bdi_message {
    wt_term sender;
    wt_term performative;
    wt_term content;
    wt_term id;
} bdi_message;

// Does what a performative means when the program has no plan of its own for it.
void wt_bdi_deliver(bdi_machine *m, const bdi_message *message);
// The same, unless it has such a plan.
void wt_bdi_take_message(bdi_machine *m, const bdi_message *message);
void wt_bdi_take_reply(bdi_machine *m, const bdi_message *message);

// letters.c

void wt_bdi_receive(wt_activation *activation, const wt_letter *letter);
// The same for a letter whose three terms lie elsewhere.
void wt_bdi_keep_letter(wt_activation *activation, const wt_letter *letter, wt_term content);
// Takes in the turn's letters, of which there are some. If it sets `m->borrowed`, the next must
// follow before the tick ends.
void wt_bdi_borrow_letters(bdi_machine *m);
void wt_bdi_keep_borrowed(bdi_machine *m);
void wt_bdi_read_news(bdi_machine *m);
// Handles the oldest message that can be handled now. Returns whether there was one.
bool wt_bdi_read_mail(bdi_machine *m);
void wt_bdi_drop_letters(bdi_machine *m);

// run.c

// Whether nothing else wants the agent, so that the job may go on without a cycle in between.
static inline bool bdi_is_alone(const bdi_machine *m) {
    const bdi_state *state = m->state;
    const bdi_list *runnable = &state->queues[BDI_RUNNABLE];
    const bdi_intention *sleeper = bdi_intention_at(m, state->queues[BDI_TIMED].first);
    return runnable->first == state->job && runnable->last == state->job &&
           !(state->queues[BDI_EVENTS].first | state->mail.first | state->news.first |
             state->watched | state->recheck | state->has_garbage) &&
           (!sleeper || sleeper->due > wt_now(m->activation));
}

// Sets the registers from the top frame of the job's intention.
static inline bdi_flow bdi_resume(bdi_machine *m) {
    const bdi_frame *frame = bdi_top_frame(m, m->focus);
    bdi_go_to(m, (bdi_registers){frame->clause, frame->pc, frame->base, WITS_NONE});
    m->diverted = false;
    return BDI_JUMPED;
}

// Goes on with the job until it is done, or else the budget is.
void wt_bdi_run(bdi_machine *m, bdi_flow flow);

// cycle.c
wits_outcome wt_bdi_tick(wt_activation *activation);

// start.c

// Takes in one built item as the top of a file would: a belief, a rule, a plan or, with `is_goal`,
// a goal.
bool wt_bdi_adopt(bdi_machine *m, wt_term item, bool is_goal);

// For one of the goals that the file starts with. Its mark, never 0, tells it from the others.
void wt_bdi_adopt_written_goal(bdi_machine *m, wt_term goal);
uint32_t wt_bdi_goal_mark(wt_term goal);

// Works out any arithmetic, without bindings, so its variables stay as they are. NULL on failure.
wt_builder *wt_bdi_evaluate_initial(bdi_machine *m, wt_term item);
void wt_bdi_start(bdi_machine *m);

#endif
