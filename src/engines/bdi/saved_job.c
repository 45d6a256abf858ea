// The work that the budget ran out in: its registers, its choices and the solutions so far.
#include "engines/bdi/saved.h"
#include "engines/bdi/shape.h"

static const char *const kinds[] = {"return",  "either", "barrier", "collect", "literal",
                                    "builtin", "offer",  "plan",    "release", NULL};

static const wt_field_layout registers_layout[] = {
    WT_FIELD(bdi_registers, pc),
    WT_FIELD(bdi_registers, base),
    WT_INDEX_FIELD(bdi_registers, caller),
    {0},
};

static const wt_field_layout choice_layout[] = {
    WT_NAMED_FIELD(bdi_choice, kind, kinds),
    WT_FIELD(bdi_choice, shared),
    WT_FIELD(bdi_choice, relevant),
    WT_INDEX_FIELD(bdi_choice, goal),
    WT_FIELD(bdi_choice, attempt),
    WT_FIELD(bdi_choice, fresh),
    WT_FIELD_AS("top", bdi_choice, mark.top, 0, NULL),
    WT_FIELD_AS("bound", bdi_choice, mark.bound, 0, NULL),
    WT_FIELD_AS("fact", bdi_choice, facts.order, 0, NULL),
    WT_FIELD_AS("chain", bdi_choice, facts.chain, 0, NULL),
    WT_FIELD_AS("added", bdi_choice, clauses.added, (uint64_t)INT64_MIN, NULL),
    WT_FIELD_AS("fixed", bdi_choice, clauses.fixed, 0, NULL),
    WT_FIELD_AS("scope", bdi_choice, clauses.scope, WITS_NONE, NULL),
    {0},
};

// The first choice, if there is one, was left by the code that the job began in.
static bdi_part part_of_job(const bdi_machine *m) {
    const bdi_choice *first = m->state->choices.count ? bdi_choices(m) : NULL;
    bdi_registers at = first ? first->at : m->state->at;
    return first && first->kind == BDI_CHOICE_PLAN
               ? BDI_PART_CONTEXT
               : wt_bdi_part_at(bdi_clause_of(m, at.clause), at.pc);
}

static void save_registers(bdi_saving *to, const bdi_registers *at) {
    wt_bdi_save_clause_field(to, "clause", at->clause);
    wt_build_fields(to->out, registers_layout, at);
}

// A collection's solutions reach as far as those of the next one.
static void save_solutions(const bdi_saving *to, const bdi_choice *collection) {
    const bdi_state *state = to->m->state;
    const bdi_choice *end = bdi_choices(to->m) + state->choices.count;
    const bdi_choice *next = collection + 1;
    while (next < end && next->kind != BDI_CHOICE_COLLECT) {
        next++;
    }
    wt_term cells = wt_at(to->m->heap, state->solutions.ref);
    wt_list_field list = wt_build_list_field(to->out, "solutions");
    for (uint32_t at = collection->goal; at < (next < end ? next->goal : state->solutions.count);
         at += wt_size(cells + at)) {
        wt_build_item(to->out);
        wt_build_term(to->out, cells + at);
    }
    wt_build_end_list_field(to->out, list);
}

static bool has_goal(const bdi_choice *choice) {
    return choice->kind == BDI_CHOICE_LITERAL || choice->kind == BDI_CHOICE_OFFER;
}

static void save_choice(bdi_saving *to, const bdi_choice *choice) {
    bdi_choice shown = *choice;
    shown.goal = has_goal(choice) ? choice->goal : WITS_NONE;
    shown.fresh = choice->kind == BDI_CHOICE_COLLECT ? choice->fresh : 0;
    uint32_t mark = wt_build_compound(to->out, "choice");
    wt_build_fields(to->out, choice_layout, &shown);
    if (choice->kind != BDI_CHOICE_PLAN) {
        save_registers(to, &choice->at);
    }
    if (choice->kind == BDI_CHOICE_RELEASE) {
        wt_bdi_save_clause_field(to, "releases", choice->goal);
    } else if (choice->kind == BDI_CHOICE_COLLECT) {
        save_solutions(to, choice);
    }
    wt_build_end(to->out, mark);
}

void wt_bdi_save_job(bdi_saving *to) {
    const bdi_state *state = to->m->state;
    wt_builder *out = to->out;
    bdi_part part = part_of_job(to->m);
    uint32_t field = wt_build_compound(out, "job");
    uint32_t record = wt_build_compound(out, part == BDI_PART_CONTEXT ? "context"
                                             : part == BDI_PART_BODY  ? "step"
                                                                      : "condition");
    if (part == BDI_PART_CONDITION) {
        wt_build_count_field(out, "frame", state->job_frame);
    }
    save_registers(to, &state->at);
    wt_list_field list = wt_build_list_field(out, "choices");
    for (uint32_t i = 0; i < state->choices.count; i++) {
        wt_build_item(out);
        save_choice(to, bdi_choices(to->m) + i);
    }
    wt_build_end_list_field(out, list);
    wt_build_end(out, record);
    wt_build_end(out, field);
}

typedef struct job_loading {
    bdi_loading *from;
    bdi_machine *m;
    bdi_part part;
    const bdi_frame *frame; // Whose code it is in, or whose event it is for.
    wt_cell *barriers;      // For each count of choices, the newest barrier among them.
} job_loading;

static bool read_registers(const job_loading *job, wt_term saved, bdi_registers *at) {
    const bdi_saved_clause *entry = wt_bdi_saved_clause(job->from, wt_field(saved, "clause"));
    at->clause = entry ? entry->id : 0;
    return wt_read_fields(saved, registers_layout, at) && at->clause;
}

// Inline code would be freed under whoever runs it, but for the choice that releases it.
static bool has_caller(const job_loading *job, bdi_registers at, const bdi_clause *clause) {
    const bdi_choice *choices = bdi_choices(job->m);
    return at.caller < job->m->state->choices.count &&
           choices[at.caller].kind == BDI_CHOICE_RETURN &&
           (clause->event != BDI_INLINE ||
            (at.caller > 0 && choices[at.caller - 1].kind == BDI_CHOICE_RELEASE &&
             choices[at.caller - 1].goal == at.clause));
}

// Whether the code would find the very barrier that it expects.
static bool has_barrier(const job_loading *job, bdi_registers at, const bdi_clause *clause) {
    wt_cell newest = job->barriers[job->m->state->choices.count];
    at.pc = wt_bdi_barrier_at(clause, at.pc);
    if (at.pc == WITS_NONE) {
        return newest == (at.caller == WITS_NONE ? WITS_NONE : job->barriers[at.caller]);
    }
    return newest != WITS_NONE && memcmp(&bdi_choices(job->m)[newest].at, &at, sizeof at) == 0;
}

// Whether the machine could be at `at` with the choices so far, and its bindings at `mark`.
static bool can_be_at(const job_loading *job, bdi_registers at, wt_bindings_mark mark) {
    const bdi_clause *clause = bdi_clause_of(job->m, at.clause);
    bdi_part part = wt_bdi_part_at(clause, at.pc);
    bool belongs = false;
    if (at.caller != WITS_NONE) {
        belongs = part == BDI_PART_FORMULA && has_caller(job, at, clause);
    } else if (part == job->part && part == BDI_PART_CONTEXT) {
        belongs = job->m->state->choices.count > 0 && at.base == bdi_choices(job->m)->mark.top;
    } else {
        belongs =
            part == job->part && at.clause == job->frame->clause && at.base == job->frame->base;
    }
    return belongs && has_barrier(job, at, clause) &&
           wt_map_has_variables(&job->from->map, at.base, clause->variable_count) &&
           at.base + clause->variable_count <= mark.top;
}

static bool load_solutions(const job_loading *job, wt_term list, bdi_choice *collection) {
    bdi_block *solutions = &job->m->state->solutions;
    collection->goal = solutions->count;
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        wt_term item = wt_first(list);
        if (wt_size(item) > solutions->capacity - solutions->count ||
            !wt_map_covers(&job->from->map, item, collection->mark.top, collection->fresh)) {
            return false;
        }
        memcpy((wt_cell *)wt_at(job->m->heap, solutions->ref) + solutions->count, item,
               wt_bytes(item));
        solutions->count += wt_size(item);
    }
    return collection->fresh <= WT_LARGEST_FIELD;
}

static bool load_release(const job_loading *job, wt_term number, bdi_choice *choice) {
    const bdi_saved_clause *entry = wt_bdi_saved_clause(job->from, number);
    if (!entry || !entry->id) {
        return false;
    }
    choice->goal = entry->id;
    bdi_use_clause(job->m, entry->id);
    return true;
}

static bool has_term_before(const job_loading *job, uint32_t position, const bdi_choice *choice) {
    return position < choice->mark.top && wt_map_has_term(&job->from->map, position);
}

// Whether the instruction could have left such a choice.
static bool load_alternatives(const job_loading *job, wt_term saved, bdi_choice *choice) {
    bdi_op op = (bdi_op)bdi_clause_of(job->m, choice->at.clause)->code[choice->at.pc].op;
    bool matches = op == BDI_OP_LITERAL || op == BDI_OP_FORMULA;
    switch ((bdi_choice_kind)choice->kind) {
    case BDI_CHOICE_RETURN:
        return matches;
    case BDI_CHOICE_EITHER:
        return op == BDI_OP_EITHER;
    case BDI_CHOICE_BARRIER:
        return op == BDI_OP_BEGIN;
    case BDI_CHOICE_COLLECT:
        return op == BDI_OP_COLLECT && load_solutions(job, wt_field(saved, "solutions"), choice);
    case BDI_CHOICE_LITERAL:
        return matches && choice->fresh == 0 && choice->facts.chain <= WT_MOST_CHAINS &&
               (choice->goal == WITS_NONE ? op == BDI_OP_LITERAL
                                          : has_term_before(job, choice->goal, choice));
    case BDI_CHOICE_BUILTIN:
        return op == BDI_OP_BUILTIN;
    case BDI_CHOICE_OFFER:
        return op == BDI_OP_BUILTIN && has_term_before(job, choice->goal, choice) &&
               has_term_before(job, choice->attempt, choice);
    case BDI_CHOICE_RELEASE:
        return op == BDI_OP_FORMULA && load_release(job, wt_field(saved, "releases"), choice);
    default:
        return false;
    }
}

static bool load_choice(const job_loading *job, wt_term saved) {
    bdi_machine *m = job->m;
    uint32_t index = m->state->choices.count;
    bdi_choice choice = {0};
    if (!wt_read_fields(saved, choice_layout, &choice) || !bdi_take_mark(job->from, choice.mark)) {
        return false;
    }
    bool fits = false;
    if (index == 0 && job->part == BDI_PART_CONTEXT) {
        uint32_t scope = choice.clauses.scope;
        fits = choice.kind == BDI_CHOICE_PLAN &&
               (scope == WITS_NONE ||
                (scope < m->focus->frames.count && bdi_frames(m, m->focus)[scope].clause));
    } else {
        fits = read_registers(job, saved, &choice.at) && can_be_at(job, choice.at, choice.mark) &&
               load_alternatives(job, saved, &choice);
    }
    bool is_barrier = choice.kind == BDI_CHOICE_BARRIER || choice.kind == BDI_CHOICE_COLLECT;
    job->barriers[index + 1] = is_barrier ? index : job->barriers[index];
    bdi_choices(m)[m->state->choices.count++] = choice;
    return fits;
}

// What a step has left behind when it succeeded is of no more use.
static bool is_between_steps(const job_loading *job, bdi_registers at) {
    const bdi_clause *clause = bdi_clause_of(job->m, at.clause);
    if (job->m->state->failing || wt_bdi_part_at(clause, at.pc) != BDI_PART_BODY) {
        return false;
    }
    while (clause->code[at.pc].op == BDI_OP_JUMP) {
        at.pc = clause->code[at.pc].target;
    }
    return clause->code[at.pc].op >= BDI_OP_STEP;
}

// A place among the clauses means nothing in an edited brain, so the query starts again.
static bool restart_query(const job_loading *job, wt_term saved, wt_term first) {
    bdi_machine *m = job->m;
    bdi_state *state = m->state;
    bool is_step = job->part == BDI_PART_BODY;
    if (is_step && read_registers(job, saved, &state->at) && is_between_steps(job, state->at)) {
        return can_be_at(job, state->at, job->from->map.end);
    }
    bdi_choice choice = {0};
    if (!wt_read_fields(first, choice_layout, &choice) || !bdi_take_mark(job->from, choice.mark)) {
        return false;
    }
    wt_bindings_undo(&m->bindings, choice.mark);
    state->failing = false;
    const wits_brain *brain = m->activation->brain;
    wt_report_node(job->from->restore->log, WITS_NOTE, brain, wt_bdi_node(m), "query-restarted",
                   "a query that was under way starts again, as the brain has changed");
    if (is_step) {
        return read_registers(job, first, &state->at) && can_be_at(job, state->at, choice.mark);
    }
    state->job = 0;
    if (job->part == BDI_PART_CONTEXT) {
        wt_bdi_set_status(m, m->focus, BDI_HAS_EVENT, true);
    }
    return true;
}

// Finds the frame that the job is for, and whether that and its intention can have such a job.
static bool find_frame(job_loading *job, wt_term saved) {
    const bdi_intention *intention = job->m->focus;
    job->part = wt_is_named(saved, "context") ? BDI_PART_CONTEXT
                : wt_is_named(saved, "step")  ? BDI_PART_BODY
                                              : BDI_PART_CONDITION;
    uint32_t index = job->part == BDI_PART_CONDITION
                         ? wt_count_or(wt_field(saved, "frame"), WITS_NONE)
                         : intention->frame;
    if (index >= intention->frames.count) {
        return false;
    }
    job->m->state->job_frame = index;
    job->frame = bdi_frames(job->m, intention) + index;
    bool has_event = bdi_top_frame(job->m, intention)->kind == BDI_FRAME_PENDING;
    if (job->part == BDI_PART_CONDITION) {
        return job->frame->watched && !(has_event && intention->status == BDI_READY);
    }
    return job->part == BDI_PART_CONTEXT ? has_event && intention->status <= BDI_HAS_EVENT
                                         : !has_event && intention->status == BDI_READY;
}

bool wt_bdi_load_job(bdi_loading *from, wt_term saved) {
    bdi_machine *m = from->m;
    bdi_state *state = m->state;
    wt_term choices = wt_field(saved, "choices");
    uint32_t count = wt_list_length(choices);
    wt_builder *scratch = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    job_loading job = {from, m, .barriers = wt_build_cells(scratch, (size_t)count + 1)};
    if (!job.barriers) {
        return wt_bdi_refuse(m, scratch->status);
    }
    job.barriers[0] = WITS_NONE;
    if (state->job || count > state->choices.capacity || !find_frame(&job, saved)) {
        return false;
    }
    state->job = m->focus->self;
    if (from->edited && count > 0) {
        return restart_query(&job, saved, wt_first(choices));
    }
    for (; wt_is(choices, WT_CONS); choices = wt_rest(choices)) {
        if (!load_choice(&job, wt_first(choices))) {
            return false;
        }
    }
    // Only a step can fail outright.
    return read_registers(&job, saved, &state->at) && can_be_at(&job, state->at, from->map.end) &&
           (!state->failing || count > 0 || job.part == BDI_PART_BODY);
}
