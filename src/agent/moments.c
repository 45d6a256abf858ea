// Moments: all that a traced tick depends on, so that a tool can play that tick again.
#include "agent/image.h"
#include "agent/snapshot.h"

enum {
    // A recording that has lost its start still has the setting of all but this many moments.
    MOMENTS_BETWEEN_SETTINGS = 30,
    MOST_AGENTS_NAMED = 100
};

wits_status wits_crowd_trace_inputs(wits_crowd *crowd, wits_traced_inputs inputs) {
    wits_status status = wt_check_crowd_idle(crowd);
    if (status != WITS_OK) {
        return status;
    }
    crowd->traced_inputs = inputs;
    for (uint32_t i = 0; i < crowd->roster.members.count; i++) {
        crowd->roster.members.items[i].moments_left = 0;
    }
    return WITS_OK;
}

static void record_term(const wt_activation *activation, wits_trace_kind kind, uint32_t node,
                        uint32_t detail, const wt_builder *term) {
    activation->turn->out_of_memory |= term->status == WITS_ERROR_MEMORY;
    if (term->status == WITS_OK) {
        wt_record(activation, kind, node, detail, wt_value_of(term->cells));
    }
}

static void build_parameter(wt_builder *out, const wits_parameter *parameter) {
    uint32_t mark = wt_build_compound(out, parameter->name);
    uint32_t choices = out->count;
    for (const char *const *choice = parameter->choices; choice && *choice; choice++) {
        wt_build_item(out);
        wt_build_atom(out, *choice);
    }
    wt_build_end_list(out, choices);
    if (parameter->optional) {
        wt_build_value(out, parameter->fallback);
    }
    wt_build_end(out, mark);
}

static void build_words(wt_builder *out, const wits_vocabulary *vocabulary) {
    uint32_t list = out->count;
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)); i++) {
        wt_build_item(out);
        uint32_t mark = wt_build_compound(out, wt_word_kind_text(word->kind));
        wt_build_atom(out, word->name);
        uint32_t parameters = out->count;
        for (uint32_t n = 0; n < word->parameter_count; n++) {
            wt_build_item(out);
            build_parameter(out, &word->parameters[n]);
        }
        wt_build_end_list(out, parameters);
        wt_build_value(out, wits_boolean(word->variadic));
        wt_build_end(out, mark);
    }
    wt_build_end_list(out, list);
}

static void build_board(wt_builder *out, const wt_roster *roster, wt_board board) {
    wt_facts facts = wt_board_facts(roster, board);
    uint32_t list = out->count;
    for (wt_ref ref = facts.store->all.first; ref;) {
        const wt_fact *fact = wt_at(facts.heap, ref);
        wt_build_item(out);
        wt_build_term(out, wt_fact_literal(fact));
        ref = fact->links[0].later;
    }
    wt_build_end_list(out, list);
}

static void build_names(wt_builder *out, const wt_roster *roster) {
    uint32_t list = out->count;
    for (uint32_t i = 0; i < WT_MIN(roster->members.count, MOST_AGENTS_NAMED); i++) {
        if (roster->members.items[i].heap && roster->members.items[i].name) {
            wt_build_item(out);
            wt_build_term(out, wt_name_of(&roster->members.items[i]));
        }
    }
    wt_build_end_list(out, list);
}

// It changes whenever the setting may have.
static uint32_t setting_stamp(const wits_crowd *crowd) {
    uint64_t stamp = crowd->roster.created + (crowd->epoch << 20);
    for (uint32_t board = 0; board < WT_BOARD_COUNT; board++) {
        const wt_fact_store *store = wt_board_facts(&crowd->roster, (wt_board)board).store;
        stamp += store->removals + (uint64_t)(store->back - store->front);
    }
    return (uint32_t)stamp;
}

static void record_setting(const wt_activation *root) {
    wt_turn *turn = root->turn;
    wt_builder *out = &turn->matching;
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, "setting");
    wt_build_term(out, wt_name_of(turn->member));
    build_words(out, root->brain->vocabulary);
    build_board(out, &turn->crowd->roster, WT_BOARD_FACTS);
    build_names(out, &turn->crowd->roster);
    build_board(out, &turn->crowd->roster, WT_BOARD_DIRECTORY);
    wt_build_end(out, mark);
    record_term(root, WITS_TRACE_MOMENT, WITS_NONE, WITS_MOMENT_SETTING, out);
}

static void record_save(const wt_activation *root) {
    wt_turn *turn = root->turn;
    wt_builder_clear(&turn->matching);
    wt_buffer_clear(&turn->text);
    wt_encode_member(turn->member, false, &turn->matching);
    if (turn->matching.status == WITS_OK) {
        wt_image_write_agent(turn->matching.cells, &turn->text);
    }
    turn->out_of_memory |= turn->text.failed || turn->matching.status == WITS_ERROR_MEMORY;
    if (turn->text.size && !turn->text.failed) {
        wt_record(root, WITS_TRACE_MOMENT, WITS_NONE, WITS_MOMENT_SAVE,
                  wits_text(WITS_STRING, turn->text.bytes, turn->text.size));
    }
    wt_buffer_clear(&turn->text);
}

void wt_record_moment(const wt_activation *root) {
    wt_member *member = root->turn->member;
    uint32_t stamp = setting_stamp(root->turn->crowd);
    if (member->moments_left == 0 || member->setting_stamp != stamp) {
        member->moments_left = MOMENTS_BETWEEN_SETTINGS;
        member->setting_stamp = stamp;
        record_setting(root);
    }
    member->moments_left--;
    if (!root->brain->graph.needs_duktape) {
        record_save(root);
    }
    wt_builder_clear(&root->turn->matching);
}

void wt_record_answer(wt_turn *turn, const wt_site *site, const wits_value *args, uint32_t count,
                      wits_value answer) {
    if (turn->crowd->traced_inputs == WITS_INPUTS_NONE || !turn->activation) {
        return;
    }
    wt_builder *out = &turn->witnessed;
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, "answer");
    wt_build_atom(out, site->target->word.name);
    wt_build_values(out, args, count);
    wt_build_value(out, answer);
    wt_build_end(out, mark);
    record_term(turn->activation, WITS_TRACE_SENSE, site->node, 0, out);
}

void wt_record_percept(wt_turn *turn, wt_letter_kind kind, wt_term fact) {
    if (turn->crowd->traced_inputs == WITS_INPUTS_ALL && turn->activation) {
        wt_record(turn->activation, WITS_TRACE_MOMENT, WITS_NONE,
                  kind == WT_LETTER_FACT_ADDED ? WITS_MOMENT_ASSERT : WITS_MOMENT_RETRACT,
                  wt_value_of(fact));
    }
}
