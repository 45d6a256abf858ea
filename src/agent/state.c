// How an agent stands as its turn ends, as trace events for a debugger's panels.
#include "agent/crowd.h"

enum {
    MOST_FACTS = 1024 // Of one store, so that a hoarder does not swamp a recording.
};

bool wt_shows(const wt_activation *activation, wits_state_kind kind) {
    return activation->turn->crowd->traced_state & (1U << kind);
}

void wt_show(const wt_activation *activation, wits_state_kind kind, uint32_t node,
             wits_value value) {
    if (wt_shows(activation, kind)) {
        wt_record(activation, WITS_TRACE_STATE, node, kind, value);
    }
}

void wt_show_text(const wt_activation *activation, wits_state_kind kind, uint32_t node,
                  wt_buffer *text) {
    if (!text->failed && text->size) {
        wt_show(activation, kind, node, wits_text(WITS_STRING, text->bytes, text->size));
    }
    wt_buffer_clear(text);
}

void wt_show_term(const wt_activation *activation, wits_state_kind kind, uint32_t node,
                  const char *name, const wits_value *args, uint32_t count) {
    if (!wt_shows(activation, kind)) {
        return;
    }
    wt_builder *out = &activation->turn->matching;
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, name);
    for (uint32_t i = 0; i < count; i++) {
        wt_build_value(out, args[i]);
    }
    wt_build_end(out, mark);
    if (out->status == WITS_OK) {
        wt_show(activation, kind, node, wt_value_of(out->cells));
    }
}

void wt_show_timer(const wt_activation *activation, uint32_t node, wits_value what, wits_time due) {
    wits_value args[] = {what, wits_number((double)due / (double)WITS_SECONDS(1))};
    wt_show_term(activation, WITS_STATE_TIMER, node, "timer", args, WT_COUNT(args));
}

static void show_activation(wt_activation *activation) {
    const wits_graph *graph = &activation->brain->graph;
    // A machine has its parameters among its data.
    for (uint32_t i = 0; i < graph->parameter_count && !activation->brain->engine->inspect; i++) {
        wits_value value = wt_parameter_value(activation, i);
        wt_show_term(activation, WITS_STATE_VARIABLE, WITS_NONE, graph->parameters[i].name, &value,
                     1);
    }
    if (activation->brain->engine->show_state) {
        activation->brain->engine->show_state(activation);
    }
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        wits_value args[WITS_MAX_ARGS];
        uint32_t count = wt_action_args(activation, action, args);
        wt_show_term(activation, WITS_STATE_ACTION, action->node,
                     wt_site_of(activation, action)->target->word.name, args, count);
        wt_activation child = wt_child_activation(activation, action);
        if (child.brain) {
            show_activation(&child);
        }
    }
}

// The brain did not ask, so the random stream, the effects and any fault are put back as they were.
static void show_sense(const wt_activation *root, const wt_primitive *sense) {
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = wt_bind_arguments(&sense->word, args, 0);
    if (count == WITS_NONE || sense->word.variadic) {
        return;
    }
    wt_turn *turn = root->turn;
    wt_mind *mind = wt_mind_of(turn->member);
    wt_random random = mind->random;
    size_t effects = turn->effects.size;
    size_t trace = turn->trace.size;
    turn->call.context = sense->context;
    turn->call.args = args;
    turn->call.arg_count = count;
    wits_value answer = sense->query(&turn->call);
    mind->random = random;
    turn->effects.size = effects;
    turn->trace.size = trace;
    if (!turn->halt) {
        wt_show_term(root, WITS_STATE_SENSE, WITS_NONE, sense->word.name, &answer, 1);
    }
    turn->halt = WITS_TICK_NONE;
}

static void show_senses(const wt_activation *root) {
    const wits_vocabulary *vocabulary = root->brain->vocabulary;
    root->turn->activation = NULL;
    root->turn->site = NULL;
    const wits_word *word = NULL;
    for (uint32_t i = 0; vocabulary && (word = wits_vocabulary_word(vocabulary, i)) != NULL; i++) {
        if (word->kind == WITS_WORD_SENSE) {
            show_sense(root, wt_vocabulary_find(vocabulary, WITS_WORD_SENSE, word->name));
        }
    }
}

// It changes when a fact comes or goes, and is never 0.
static uint32_t stamp_of(const wits_crowd *crowd, const wt_fact_store *store) {
    uint64_t stamp = crowd->epoch;
    if (store) {
        stamp = wt_hash_add(wt_hash_add(stamp, store->removals), (uint64_t)store->front);
        stamp = wt_hash_add(wt_hash_add(stamp, (uint64_t)store->back), store->all.count);
    }
    return (uint32_t)stamp << 1 | 1;
}

static const wt_fact *first_fact(wt_facts facts) {
    return facts.store ? wt_at_or_null(facts.heap, facts.store->all.first) : NULL;
}

static void show_facts(const wt_activation *root) {
    wt_member *member = root->turn->member;
    wt_facts facts = wt_own_facts(root->turn, false);
    uint32_t stamp = stamp_of(root->turn->crowd, facts.store);
    bool wanted = wt_shows(root, WITS_STATE_FACT) || wt_shows(root, WITS_STATE_PERCEPT) ||
                  wt_shows(root, WITS_STATE_TOLD);
    if (!wanted || stamp == member->told_facts) {
        return;
    }
    member->told_facts = stamp;
    wt_record(root, WITS_TRACE_STATE, WITS_NONE, WITS_STATE_FACTS, wits_nil());
    const wt_fact *fact = first_fact(facts);
    for (uint32_t left = MOST_FACTS; fact && left > 0;
         left--, fact = wt_at_or_null(facts.heap, fact->links[0].later)) {
        wits_state_kind kind = fact->sources & WITS_SOURCE_PERCEPT ? WITS_STATE_PERCEPT
                               : fact->sources & WITS_SOURCE_MAIL  ? WITS_STATE_TOLD
                                                                   : WITS_STATE_FACT;
        wt_show(root, kind, WITS_NONE, wt_value_of(wt_fact_literal(fact)));
    }
}

void wt_trace_shared_facts(wits_crowd *crowd) {
    wt_facts facts = wt_board_facts(&crowd->roster, WT_BOARD_FACTS);
    uint32_t stamp = stamp_of(crowd, facts.store);
    if (!(crowd->traced_state & 1U << WITS_STATE_SHARED) || stamp == crowd->told_shared) {
        return;
    }
    crowd->told_shared = stamp;
    wits_trace_event event = {.kind = WITS_TRACE_STATE,
                              .time = crowd->roster.now,
                              .agent = {crowd, WITS_NONE, 0},
                              .node = WITS_NONE,
                              .detail = WITS_STATE_FACTS};
    crowd->tracer.record(crowd->tracer.context, &event);
    event.detail = WITS_STATE_SHARED;
    const wt_fact *fact = first_fact(facts);
    for (uint32_t left = MOST_FACTS; fact && left > 0;
         left--, fact = wt_at_or_null(facts.heap, fact->links[0].later)) {
        event.value = wt_value_of(wt_fact_literal(fact));
        crowd->tracer.record(crowd->tracer.context, &event);
    }
}

bool wt_is_newly_traced(const wt_activation *activation) {
    const wt_turn *turn = activation->turn;
    return turn->member->told_epoch != (uint32_t)turn->crowd->epoch + 1;
}

static void show_letters(const wt_activation *root) {
    for (const wt_letter *letter = wt_at_or_null(root->heap, root->turn->letters); letter;
         letter = wt_at_or_null(root->heap, letter->next)) {
        wits_value args[] = {wt_value_of(letter->content), wt_value_of(wt_letter_verb(letter)),
                             wt_value_of(wt_letter_sender(letter))};
        if (letter->kind <= WT_LETTER_MAIL) {
            wt_show_term(root, WITS_STATE_MAIL, WITS_NONE, "mail", args, WT_COUNT(args));
        }
    }
    for (const wt_letter *letter =
             wt_at_or_null(root->heap, wt_mind_of(root->turn->member)->timers);
         letter; letter = wt_at_or_null(root->heap, letter->next)) {
        wt_show_timer(root, WITS_NONE, wt_value_of(letter->content), letter->due);
    }
}

void wt_trace_state(wt_activation *root) {
    wt_turn *turn = root->turn;
    // It comes first, and alone says that nothing else holds.
    wt_record(root, WITS_TRACE_STATE, WITS_NONE, WITS_STATE_BEGIN, wits_nil());
    show_activation(root);
    if (wt_shows(root, WITS_STATE_SENSE) && !turn->halt) {
        show_senses(root);
    }
    show_facts(root);
    show_letters(root);
}
