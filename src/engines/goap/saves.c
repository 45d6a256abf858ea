// The agent's state by name. A paused search is saved as its start and the work that it has spent.
#include "engines/goap/mind.h"
#include "logic/fields.h"

static const char *const endings[] = {"open", "finished", "failed", NULL};
static const wt_field_layout mind_fields[] = {WT_FIELD(goap_mind, begun),
                                              WT_FIELD(goap_mind, edited),
                                              WT_FIELD(goap_mind, blocked),
                                              WT_NAMED_FIELD(goap_mind, ending, endings),
                                              {0}};

typedef enum purpose {
    PLAN,
    SEARCH,
    SETBACK
} purpose;

static const char *const purposes[] = {"plan", "search", "setback", NULL};

static void save_record(const goap_program *program, const goap_record *record, purpose kind,
                        wt_builder *out) {
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, purposes[kind]);
    wt_build_text_field(out, "goal", program->goals[record->goal].name);
    if (record->profile < program->profile_count) {
        wt_build_text_field(out, "profile", program->profiles[record->profile].name);
    }
    wt_build_term_field(out, "target", record->cells);
    wt_build_bits_field(out, "stamp", record->stamp);
    wt_build_bits_field(out, "amount", record->as.bits);
    wt_list_field body = wt_build_list_field(out, "body");
    if (kind == PLAN) {
        wt_goap_build_steps(program, record, out);
    } else if (kind == SETBACK) {
        wt_build_term(out, goap_body(record));
    } else {
        for (wt_term word = goap_body(record); word < goap_end(record); word++) {
            wt_build_item(out);
            wt_build_bits(out, *word);
        }
        wt_build_end_list(out, body.list);
    }
    wt_build_end(out, body.field);
    wt_build_end(out, mark);
}

void wt_goap_save(const wt_activation *activation, wt_builder *out) {
    const goap_mind *mind = goap_mind_of(activation);
    const wt_ref firsts[] = {mind->plan, mind->search, mind->setbacks};
    uint32_t mark = wt_build_compound(out, "goap");
    wt_build_fields(out, mind_fields, mind);
    wt_build_bits_field(out, "signature", goap_program_of(activation)->signature);
    wt_build_count_field(out, "failures", mind->failures);
    wt_list_field records = wt_build_list_field(out, "records");
    for (purpose kind = PLAN; kind <= SETBACK; kind++) {
        for (const goap_record *record = goap_record_at(activation, firsts[kind]); record;
             record = goap_record_at(activation, record->next)) {
            save_record(goap_program_of(activation), record, kind, out);
        }
    }
    wt_build_end_list_field(out, records);
    wt_build_end(out, mark);
}

static uint32_t find_goal(const goap_program *program, const char *name) {
    for (uint32_t i = 0; i < program->goal_count; i++) {
        if (strcmp(program->goals[i].name, name) == 0) {
            return i;
        }
    }
    return WITS_NONE;
}

static bool read_steps(const goap_program *program, wt_term list, wt_builder *out) {
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        wt_term step = wt_first(list);
        uint32_t schema = wits_domain_find_schema(program->domain, wt_text_or(wt_name(step), ""));
        if (schema == WITS_NONE ||
            goap_schema(program, schema)->parameter_count != wt_arity(step)) {
            return false;
        }
        wt_build_cell(out, schema);
        for (wt_term arg = wt_first_arg(step); arg < wt_after(step); arg = wt_after(arg)) {
            wt_build_term(out, arg);
        }
    }
    return true;
}

// Gives 0 if it no longer fits the brain.
static wt_ref load_record(wt_activation *activation, wt_term saved, purpose kind) {
    const goap_program *program = goap_program_of(activation);
    const char *profile = wt_text_or(wt_field(saved, "profile"), "");
    goap_record header = {.goal = find_goal(program, wt_text_or(wt_field(saved, "goal"), "")),
                          .profile =
                              WT_MIN(goap_find_profile(program, profile), program->profile_count),
                          .stamp = wt_bits_or(wt_field(saved, "stamp"), 0),
                          .as.bits = wt_bits_or(wt_field(saved, "amount"), 0)};
    wt_term given = wt_field(saved, "body");
    wt_builder *body = &activation->turn->scratch[0];
    wt_builder_clear(body);
    if (header.goal == WITS_NONE || (kind == PLAN && !read_steps(program, given, body))) {
        return 0;
    }
    if (kind == SETBACK) {
        wt_build_term(body, given);
    }
    for (; kind == SEARCH && wt_is(given, WT_CONS); given = wt_rest(given)) {
        wt_build_cell(body, wt_bits_or(wt_first(given), 0));
    }
    return wt_fault_memory(activation->turn, body->status) == WITS_OK
               ? wt_goap_keep(activation, &header, wt_field(saved, "target"), body->cells,
                              body->count)
               : 0;
}

// Only the plan's first step can be running, or have ended.
static void match_actions(wt_activation *activation, wt_restore *restore) {
    goap_mind *mind = goap_mind_of(activation);
    const goap_record *plan = goap_record_at(activation, mind->plan);
    bool has_step = plan && goap_body(plan) < goap_end(plan);
    mind->ending = has_step ? mind->ending : GOAP_NOT_ENDED;
    uint32_t node = has_step && mind->ending == GOAP_NOT_ENDED
                        ? goap_program_of(activation)->steps[*goap_body(plan)].site.node
                        : WITS_NONE;
    for (wt_action *action = wt_first_action(activation), *next; action; action = next) {
        next = wt_next_action(activation, action);
        if (action->node == node) {
            node = WITS_NONE;
        } else {
            wt_drop_saved_action(activation, action, restore);
        }
    }
}

void wt_goap_load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    goap_mind *mind = goap_mind_of(activation);
    wt_ref *links[] = {&mind->plan, &mind->search, &mind->setbacks};
    if (!wt_is_named(saved, "goap") || !wt_read_fields(saved, mind_fields, mind)) {
        restore->status = WITS_ERROR_INPUT;
        return;
    }
    uint64_t signature = wt_bits_or(wt_field(saved, "signature"), 0);
    bool is_edited = mind->begun && signature != goap_program_of(activation)->signature;
    mind->edited |= is_edited;
    restore->wakes |= mind->edited;
    mind->failures = (uint8_t)wt_count_or(wt_field(saved, "failures"), 0);
    for (wt_term at = wt_field(saved, "records"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term record = wt_first(at);
        purpose kind = PLAN;
        while (kind <= SETBACK && !wt_is_named(record, purposes[kind])) {
            kind++;
        }
        if (kind > SETBACK || *links[kind]) {
            restore->status = WITS_ERROR_INPUT;
            return;
        }
        wt_ref ref = *links[kind] = load_record(activation, record, kind);
        if (ref && kind == SETBACK) {
            links[kind] = &goap_record_at(activation, ref)->next;
        } else if (!ref && kind == PLAN && !activation->turn->halt) {
            wt_report_node(restore->log, WITS_NOTE, activation->brain, WITS_NONE, "plan-dropped",
                           "the plan for '%s' does not carry over, as its goal or a step is gone",
                           wt_text_or(wt_field(record, "goal"), ""));
        }
    }
    if (is_edited && mind->search) {
        wt_report_node(restore->log, WITS_NOTE, activation->brain, WITS_NONE, "search-restarted",
                       "the search that was under way starts again, as the brain has changed");
    }
    match_actions(activation, restore);
}
