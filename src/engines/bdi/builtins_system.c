// The internal actions that concern other agents, the directory and the run as a whole.
#include <wits/mail.h>

#include "agent/services.h"
#include "base/text.h"
#include "engines/bdi/introspection.h"

enum {
    LONGEST_NAME = 200
};

static bdi_flow stop_mas(const bdi_call *call) {
    wt_term delay = bdi_arg(call, 0);
    wits_time due = wt_bdi_time_after(call->m, wt_is_number(delay) ? wt_number_of(delay) : 0);
    uint32_t status = wt_count_or(bdi_arg(call, 1), 0);
    return wt_ask_stop(call->m->turn, (int32_t)WT_MIN(status, INT32_MAX),
                       due - wt_now(call->m->activation)) == WITS_ERROR_NOT_FOUND
               ? wt_bdi_error(call->m, BDI_IA_FAILED, "this game does not let agents end the run")
               : BDI_NEXT;
}

static bdi_flow version(const bdi_call *call) {
    wt_build_string(call->out, "Wits " WITS_VERSION);
    return wt_bdi_answer_built(call, 0);
}

static bdi_flow my_name(const bdi_call *call) {
    const char *name = call->m->turn->member->name;
    wt_build_atom(call->out, name ? name : "self");
    return wt_bdi_answer_built(call, 0);
}

static bdi_flow all_names(const bdi_call *call) {
    wt_list_names(call->m->turn, call->out);
    return wt_bdi_answer_built(call, 0);
}

// The first argument as a name or a service, without its quotes. False after an error.
static bool read_name(const bdi_call *call, wt_buffer *name) {
    wt_term term = wt_unannotated(bdi_arg(call, 0));
    if (wt_is(term, WT_ATOM) && wt_text_of(term)[0] == '\'' && wt_length_of(term) > 1) {
        wt_buffer_add(name, wt_text_of(term) + 1, wt_length_of(term) - 2);
    } else if (wt_is(term, WT_STRING) || wt_is_literal(term)) {
        wt_bdi_print_plain(term, name);
    }
    wt_buffer_text(name);
    if (name->size == 0 || name->size > LONGEST_NAME) {
        wt_bdi_wrong_argument(call, 0, "a name or a string, of at most 200 bytes");
        return false;
    }
    return true;
}

// As in Jason, a second "bob" is "bob_1". An unbound variable is given the name that is chosen.
static bdi_flow start_agent(const bdi_call *call, uint32_t node, const char *path,
                            wt_term options) {
    bdi_machine *m = call->m;
    char text[LONGEST_NAME + 32];
    wt_buffer name = wt_buffer_in(text, sizeof text);
    bool unnamed = wt_is(bdi_arg(call, 0), WT_VARIABLE);
    if (unnamed) {
        wt_buffer_add_string(&name, "agent");
    } else if (!read_name(call, &name)) {
        return BDI_FAIL;
    }
    if (!wt_name_is_free(m->turn, wt_buffer_text(&name)) && !wt_name_is_used(m->turn, text)) {
        // It was killed in this tick. The step runs again in the next, when the name is free.
        wt_end_turn(m->turn);
        return BDI_JUMPED;
    }
    size_t stem = name.size;
    for (unsigned number = 1; !wt_name_is_free(m->turn, wt_buffer_text(&name)); number++) {
        name.size = stem;
        wt_buffer_printf(&name, "_%u", number);
        m->turn->budget--;
    }
    const wits_value args[] = {wits_nil(), wits_nil(), wt_value_of(options ? options : wt_nil())};
    wits_status status = wt_ask_for_agent(m->turn, m->activation->brain, node, text, path, args,
                                          options ? WT_COUNT(args) : 0);
    if (status == WITS_ERROR_NOT_FOUND) {
        return wt_bdi_error(m, BDI_IA_FAILED, "this game does not let agents create others");
    }
    wt_builder_clear(call->out);
    wt_build_atom(call->out, text);
    return status == WITS_OK && unnamed ? wt_bdi_answer_built(call, 0)
                                        : bdi_flow_if(status == WITS_OK);
}

static void add_lacking(const bdi_machine *m, bool all, wt_builder *out) {
    for (uint32_t i = 0; i < m->program->clause_count; i++) {
        if (all || wt_bdi_is_removed(m, i)) {
            wt_build_item(out);
            wt_build_count_field(out, "lacks", i);
        }
    }
}

static void add_clause(const bdi_clause *clause, const char *end, wt_builder *out) {
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, end);
    wt_bdi_build_clause(clause, out);
    wt_build_end(out, mark);
}

// Those that go first are listed backwards, since each will be put ahead of the last.
static void add_own_clauses(bdi_machine *m, wt_builder *out) {
    wt_builder *ahead = bdi_scratch_for(m, BDI_SCRATCH_CODE);
    for (const bdi_clause *clause = wt_at_or_null(m->heap, m->state->added); clause;
         clause = wt_at_or_null(m->heap, clause->next)) {
        if (clause->parent == WITS_NONE && clause->order < 0) {
            wt_build_cell(ahead, clause->id);
        } else if (clause->parent == WITS_NONE) {
            add_clause(clause, "last", out);
        }
    }
    for (uint32_t i = bdi_check(m, ahead->status) ? ahead->count : 0; i-- > 0;) {
        add_clause(bdi_clause_of(m, (uint32_t)ahead->cells[i]), "first", out);
    }
}

// Starts an agent from this brain, with this one's beliefs and clauses or with none at all.
static bdi_flow start_heir(const bdi_call *call, bool blank) {
    bdi_machine *m = call->m;
    wt_builder *options = call->out;
    wt_build_item(options);
    uint32_t mark = wt_build_compound(options, BDI_INHERITANCE);
    uint32_t list = options->count;
    add_lacking(m, blank, options);
    for (const wt_fact *fact = wt_at_or_null(m->heap, blank ? 0 : m->facts.store->all.first); fact;
         fact = wt_at_or_null(m->heap, fact->links[0].later)) {
        wt_build_item(options);
        uint32_t holds = wt_build_compound(options, "holds");
        wt_bdi_build_belief(m, m->heap, fact, options);
        wt_build_end(options, holds);
    }
    if (!blank) {
        add_own_clauses(m, options);
    }
    wt_build_end_list(options, list);
    wt_build_end(options, mark);
    wt_build_end_list(options, 0);
    bdi_charge(m, options->count);
    const char *path = wt_path_name(m->activation->brain->files.items[0].path);
    wt_term given =
        bdi_check(m, options->status) ? wt_bdi_without_collections(m, options->cells) : NULL;
    return given ? start_agent(call, WITS_NONE, path, given) : BDI_FAIL;
}

static bdi_flow clone_agent(const bdi_call *call) {
    return start_heir(call, false);
}

static bdi_flow create_agent(const bdi_call *call) {
    if (call->count == 1) {
        return start_heir(call, true);
    }
    if (!wt_is(bdi_arg(call, 1), WT_STRING)) {
        return wt_bdi_wrong_argument(call, 1, "the name of a file, as a string");
    }
    wt_term options = bdi_arg(call, 2);
    if (call->count == 3 && !wt_is(options, WT_CONS) && !wt_is(options, WT_EMPTY)) {
        return wt_bdi_wrong_argument(call, 2, "a list of options");
    }
    for (wt_term at = options; wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term option = wt_first(at);
        if (wt_is_named(option, "agentClass") || wt_is_named(option, "agentArchClass") ||
            wt_is_named(option, "beliefBaseClass")) {
            return wt_bdi_error(call->m, BDI_IA_FAILED,
                                "%s names a Java class, which Wits cannot load; supply what it "
                                "does through the C API",
                                wt_text_of(wt_name(option)));
        }
    }
    return start_agent(call, wt_bdi_node(call->m), wt_text_of(bdi_arg(call, 1)),
                       wt_is(options, WT_CONS) ? options : NULL);
}

// The victim is warned now, and the killer reminds itself when the time is up.
static bdi_flow kill_later(const bdi_call *call, const char *name, wt_term delay) {
    bdi_machine *m = call->m;
    wt_builder *out = call->out;
    wt_build_term_field(out, "jag_shutting_down", delay);
    uint32_t reminder = wt_build_compound(out, BDI_MESSAGE_GOAL);
    wt_build_atom(out, "self");
    wt_build_atom(out, BDI_LATE_KILL);
    wt_build_string(out, name);
    wt_build_term(out, m->program->no_id);
    wt_build_end(out, reminder);
    return bdi_flow_if(
        bdi_check(m, out->status) &&
        wits_agent_send(m->turn->call.agent, name, "signal", wt_value_of(out->cells)) == WITS_OK &&
        wt_bdi_schedule(m, BDI_ACHIEVE, out->cells + reminder, wt_number_of(delay)));
}

static bdi_flow kill_agent(const bdi_call *call) {
    wt_turn *turn = call->m->turn;
    char text[LONGEST_NAME + 32];
    wt_buffer name = wt_buffer_in(text, sizeof text);
    wt_term delay = bdi_arg(call, 1);
    if (!read_name(call, &name)) {
        return BDI_FAIL;
    }
    if (call->count == 2 && !wt_is_number(delay)) {
        return wt_bdi_wrong_argument(call, 1, "a delay in milliseconds");
    }
    if (!wt_name_is_used(turn, text)) {
        return wt_bdi_error(call->m, BDI_IA_FAILED, "there is no agent called %s", text);
    }
    if (call->count == 2 && wt_number_of(delay) > 0) {
        return kill_later(call, text, delay);
    }
    wits_status status = wits_agent_kill(turn->call.agent, text);
    if (turn->member->name && strcmp(turn->member->name, text) == 0) {
        wt_end_turn(turn);
    }
    return bdi_flow_if(status == WITS_OK);
}

// A second argument is the service's type, which Jason's own directory ignores too.
static bdi_flow change_directory(const bdi_call *call,
                                 wits_status (*change)(wits_agent, const char *)) {
    char text[LONGEST_NAME + 32];
    wt_buffer service = wt_buffer_in(text, sizeof text);
    if (!read_name(call, &service)) {
        return BDI_FAIL;
    }
    return change(call->m->turn->call.agent, text) == WITS_ERROR_ARGUMENT
               ? wt_bdi_error(call->m, BDI_IA_FAILED, "only an agent with a name can be listed")
               : BDI_NEXT;
}

static bdi_flow df_register(const bdi_call *call) {
    return change_directory(call, wits_agent_offer);
}

static bdi_flow df_deregister(const bdi_call *call) {
    return change_directory(call, wits_agent_withdraw);
}

static bdi_flow df_subscribe(const bdi_call *call) {
    return change_directory(call, wits_agent_subscribe);
}

static bdi_flow df_search(const bdi_call *call) {
    char text[LONGEST_NAME + 32];
    wt_buffer service = wt_buffer_in(text, sizeof text);
    if (!read_name(call, &service)) {
        return BDI_FAIL;
    }
    wt_list_providers(call->m->turn, text, call->out);
    return wt_bdi_answer_built(call, call->count - 1);
}

const bdi_builtin wt_bdi_system_builtins[] = {
    {".my_name", my_name, 1, 1},
    {".parameter", wt_bdi_parameter, 2, 2},
    {".all_names", all_names, 1, 1},
    {".create_agent", create_agent, 1, 3},
    {".kill_agent", kill_agent, 1, 2},
    {".clone", clone_agent, 1, 1},
    {".df_register", df_register, 1, 2},
    {".df_deregister", df_deregister, 1, 2},
    {".df_subscribe", df_subscribe, 1, 2},
    {".df_search", df_search, 2, 3},
    {".stopMAS", stop_mas, 0, 2},
    {".version", version, 1, 1},
    {NULL, NULL, 0, 0},
};
