// The agent's goal and plan, or why it has none, for a person to read.
#include "base/number.h"
#include "engines/goap/mind.h"

// Writes a name and `count` objects in a row as PDDL does.
static void add_call(wt_buffer *out, const char *name, wt_term arg, uint32_t count) {
    wt_buffer_printf(out, "(%s", name);
    for (; count > 0; count--, arg = wt_after(arg)) {
        wt_buffer_add_string(out, " ");
        wits_value_print(wt_value_of(arg), wt_buffer_sink(out));
    }
    wt_buffer_add_string(out, ")");
}

static void add_fact(wt_buffer *out, wt_term fact) {
    if (wt_is(wt_name(fact), WT_ATOM)) {
        add_call(out, wt_text_of(wt_name(fact)), wt_first_arg(fact), wt_arity(fact));
    } else {
        wits_value_print(wt_value_of(fact), wt_buffer_sink(out));
    }
}

static void add_goal(wt_buffer *out, const char *title, const goap_program *program,
                     const goap_record *record) {
    wt_buffer_printf(out, "%s: %s", title, program->goals[record->goal].name);
    for (goap_literals part = goap_literals_of(record->cells); wt_goap_next_literal(&part);) {
        wt_buffer_add_string(out, part.negated ? " (not " : " ");
        add_fact(out, part.fact);
        wt_buffer_add_string(out, part.negated ? ")" : "");
    }
}

static void add_plan(wt_buffer *out, const goap_program *program, const goap_record *plan,
                     bool first_is_done) {
    add_goal(out, "goal", program, plan);
    wt_buffer_add_string(out, "\nplan:");
    for (wt_term step = goap_body(plan); step < goap_end(plan);
         step = wt_goap_next_step(program, step)) {
        const wits_schema *schema = goap_schema(program, (uint32_t)*step);
        if (step != goap_body(plan) || !first_is_done) {
            wt_buffer_add_string(out, " ");
            add_call(out, schema->name, step + 1, schema->parameter_count);
        }
    }
    char cost[WT_NUMBER_TEXT];
    wt_format_number(plan->as.cost, cost);
    wt_buffer_printf(out, "\ncost: %s (%s)\n", cost, goap_profile_name(program, plan->profile));
}

// Without the other ways that follow it.
static uint32_t chain_length(wt_term chain) {
    uint32_t length = wt_arity(chain);
    while (length > 1 && wt_is_named(wt_arg(chain, length - 1), "also")) {
        length--;
    }
    return length;
}

// The last link of a chain says the most.
static void add_obstacle(wt_buffer *out, wt_term chain) {
    uint32_t length = chain_length(chain);
    wt_term link = wt_arg(chain, length - 1);
    const char *condition = wt_text_or(wt_arg(link, 0), "");
    const char *way = wt_text_or(wt_arg(link, 2), "");
    if (length > 1) {
        wt_buffer_printf(out, "%s needs ", wt_text_or(wt_arg(wt_arg(chain, length - 2), 2), ""));
    }
    wt_buffer_printf(out, "%s%s", condition, length > 1 ? ", which" : "");
    if (wt_is_named(link, "forbidden")) {
        wt_buffer_printf(out, " could come from %s, but that is forbidden or has no cost", way);
    } else if (wt_is_named(link, "no_object")) {
        wt_buffer_printf(out, " could come from '%s', but there is no %s", way,
                         wt_text_or(wt_arg(link, 3), ""));
    } else if (wt_is_named(link, "missing")) {
        wt_buffer_add_string(out, " is false, and no action makes it true");
    } else {
        wt_buffer_add_string(out, " can only come from what is itself out of reach");
    }
    for (uint32_t i = length; i < wt_arity(chain); i++) {
        wt_buffer_printf(out, "%s%s", i == length ? "; other ways need " : " or ",
                         wt_text_or(wt_arg(wt_arg(chain, i), 0), ""));
    }
}

static void add_reason(wt_buffer *out, wt_term reason) {
    if (wt_is_named(reason, "unreachable")) {
        add_obstacle(out, reason);
    } else if (wt_is_named(reason, "keeps_failing")) {
        add_fact(out, wt_arg(reason, 0));
        wt_buffer_add_string(out, " keeps failing");
    } else if (wt_is_named(reason, "unknown_object")) {
        wt_buffer_add_string(out, "no fact says what kind of object ");
        wits_value_print(wt_value_of(wt_arg(reason, 0)), wt_buffer_sink(out));
        wt_buffer_add_string(out, " is");
    } else if (wt_is_named(reason, "unknown_predicate")) {
        wt_buffer_add_string(out, "the domain has no predicate that fits ");
        add_fact(out, wt_arg(reason, 0));
    } else if (wt_is_named(reason, "too_hard")) {
        wt_buffer_add_string(out, "the search reached its limit");
    } else {
        wt_buffer_add_string(out, "every order of actions uses up or undoes something needed");
    }
}

void wt_goap_word_reason(wt_term reason, wt_buffer *out) {
    uint32_t length = wt_is_named(reason, "unreachable") ? chain_length(reason) : 0;
    for (uint32_t i = 1; i + 1 < length; i++) {
        wt_buffer_printf(out, "%s needs %s; for that, ",
                         wt_text_or(wt_arg(wt_arg(reason, i - 1), 2), ""),
                         wt_text_or(wt_arg(wt_arg(reason, i), 0), ""));
    }
    add_reason(out, reason);
}

void wt_goap_describe(wt_activation *activation, wt_buffer *out) {
    const goap_program *program = goap_program_of(activation);
    const goap_mind *mind = goap_mind_of(activation);
    const goap_record *setback = goap_record_at(activation, mind->setbacks);
    for (uint32_t i = 0; setback && i < mind->blocked;
         i++, setback = goap_record_at(activation, setback->next)) {
        add_goal(out, "no plan", program, setback);
        wt_buffer_add_string(out, ": ");
        add_reason(out, goap_body(setback));
        wt_buffer_add_string(out, "\n");
    }
    if (mind->plan) {
        add_plan(out, program, goap_record_at(activation, mind->plan),
                 mind->ending == GOAP_FINISHED);
    } else {
        wt_buffer_add_string(out, "goal: none\n");
    }
    if (mind->search) {
        add_goal(out, "planning", program, goap_record_at(activation, mind->search));
        wt_buffer_add_string(out, "\n");
    }
    if (activation->depth == 0) {
        wt_describe_facts(activation->heap, out);
    }
}

static void show_plan(wt_activation *activation, const goap_record *plan, bool first_is_done) {
    const goap_program *program = goap_program_of(activation);
    wt_buffer *text = &activation->turn->text;
    wt_builder *term = &activation->turn->scratch[0];
    char cost[WT_NUMBER_TEXT];
    wt_format_number(plan->as.cost, cost);
    add_goal(text, "goal", program, plan);
    wt_buffer_printf(text, ", cost %s (%s)", cost, goap_profile_name(program, plan->profile));
    wt_show_text(activation, WITS_STATE_GOAL, program->goals[plan->goal].node, text);
    for (wt_term step = goap_body(plan); step < goap_end(plan);
         step = wt_goap_next_step(program, step)) {
        wt_builder_clear(term);
        wt_goap_build_step(program, step, term);
        if (term->status == WITS_OK && (step != goap_body(plan) || !first_is_done)) {
            wt_show(activation, WITS_STATE_STEP, program->steps[*step].site.node,
                    wt_value_of(term->cells));
        }
    }
}

void wt_goap_show_state(wt_activation *activation) {
    const goap_program *program = goap_program_of(activation);
    const goap_mind *mind = goap_mind_of(activation);
    wt_buffer *text = &activation->turn->text;
    if (mind->plan) {
        wt_show(activation, WITS_STATE_ACTIVE,
                program->goals[goap_record_at(activation, mind->plan)->goal].node, wits_nil());
    }
    if (!wt_shows(activation, WITS_STATE_GOAL) && !wt_shows(activation, WITS_STATE_STEP)) {
        return;
    }
    wt_buffer_clear(text);
    const goap_record *setback = goap_record_at(activation, mind->setbacks);
    for (uint32_t i = 0; setback && i < mind->blocked;
         i++, setback = goap_record_at(activation, setback->next)) {
        add_goal(text, "no plan", program, setback);
        wt_buffer_add_string(text, ": ");
        add_reason(text, goap_body(setback));
        wt_show_text(activation, WITS_STATE_GOAL, program->goals[setback->goal].node, text);
    }
    const goap_record *search = goap_record_at(activation, mind->search);
    if (search) {
        add_goal(text, "planning", program, search);
        wt_show_text(activation, WITS_STATE_GOAL, program->goals[search->goal].node, text);
    }
    if (mind->plan) {
        show_plan(activation, goap_record_at(activation, mind->plan),
                  mind->ending == GOAP_FINISHED);
    }
}
