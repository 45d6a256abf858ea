// An agent's state as a term.
#include "agent/keepsakes.h"
#include "agent/snapshot.h"
#include "logic/fields.h"

typedef struct encoding {
    wt_builder *out;
    bool for_reload;
} encoding;

static void encode_args(wt_builder *out, const wits_word *word, const wits_value *args,
                        uint32_t count) {
    uint32_t field = wt_build_compound(out, "args");
    uint32_t record = wt_build_compound(out, "named");
    for (uint32_t i = 0; i < count; i++) {
        // Left out, an argument that is at its default follows an edit of that default.
        if (i < word->parameter_count && word->parameters[i].optional &&
            wits_value_equal(args[i], word->parameters[i].fallback)) {
            continue;
        }
        uint32_t arg =
            wt_build_compound(out, i < word->parameter_count ? word->parameters[i].name : "");
        wt_build_value(out, args[i]);
        wt_build_end(out, arg);
    }
    wt_build_end(out, record);
    wt_build_end(out, field);
}

// Floats go as bits, since a term's number has only one zero and one NaN.
static void encode_element(wt_builder *out, wits_field_type type, const char *bytes) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (type == WITS_FIELD_BOOL) {
        wide = *bytes != 0;
    } else if (wt_field_width(type) == sizeof narrow) {
        memcpy(&narrow, bytes, sizeof narrow);
        wide = narrow;
    } else {
        memcpy(&wide, bytes, sizeof wide);
    }
    if (type == WITS_FIELD_ENTITY) {
        wt_build_value(out, wits_entity(wide));
    } else {
        wt_build_bits(out, wide);
    }
}

// Each field is `name(type, element...)`.
static void encode_fields(wt_builder *out, const wt_primitive *target, const wt_action *action) {
    uint32_t outer = wt_build_compound(out, "fields");
    uint32_t record = wt_build_compound(out, "named");
    for (uint32_t i = 0; i < target->field_count; i++) {
        const wits_field *field = &target->fields[i];
        uint32_t mark = wt_build_compound(out, field->name);
        wt_build_number(out, field->type);
        for (uint32_t at = 0; at < field->size; at += wt_field_width(field->type)) {
            encode_element(out, field->type, (const char *)action->state + field->offset + at);
        }
        wt_build_end(out, mark);
    }
    wt_build_end(out, record);
    wt_build_end(out, outer);
}

static void encode_activation(const encoding *to, const wt_activation *activation);

static void encode_action(const encoding *to, const wt_activation *activation, wt_ref ref) {
    wt_builder *out = to->out;
    wt_action *action = wt_at(activation->heap, ref);
    const wt_primitive *target = wt_site_of(activation, action)->target;
    const wits_node *nodes = activation->brain->nodes.items;
    uint32_t mark = wt_build_compound(out, "action");
    wt_build_text_field(out, "name", target->word.name);
    wt_build_text_field(out, "node", nodes[action->node].id);
    wt_build_text_field(out, "owner", nodes[action->owner].id);
    wt_build_bits_field(out, "key", action->key);
    if (to->for_reload) {
        wt_build_count_field(out, "place", ref);
    }
    wits_value args[WITS_MAX_ARGS];
    encode_args(out, &target->word, args, wt_action_args(activation, action, args));
    if (target->brain) {
        wt_activation child = wt_child_activation(activation, action);
        encode_activation(to, &child);
    } else {
        encode_fields(out, target, action);
    }
    wt_build_end(out, mark);
}

static void encode_activation(const encoding *to, const wt_activation *activation) {
    wt_builder *out = to->out;
    const wits_brain *brain = activation->brain;
    uint32_t field = wt_build_compound(out, "brain");
    uint32_t record = wt_build_compound(out, "activation");
    wt_build_text_field(out, "engine", brain->graph.engine);
    wt_build_text_field(out, "dialect", brain->graph.dialect ? brain->graph.dialect : "");

    wt_list_field actions = wt_build_list_field(out, "actions");
    for (wt_ref ref = activation->record->actions; ref;) {
        wt_build_item(out);
        encode_action(to, activation, ref);
        ref = ((const wt_action *)wt_at(activation->heap, ref))->next;
    }
    wt_build_end_list_field(out, actions);

    uint32_t state = wt_build_compound(out, "state");
    brain->engine->save(activation, out);
    wt_build_end(out, state);
    wt_build_end(out, record);
    wt_build_end(out, field);
}

void wt_save_letters(wt_builder *out, const char *name, const wt_heap *heap, wt_ref first) {
    wt_list_field letters = wt_build_list_field(out, name);
    for (wt_ref ref = first; ref;) {
        const wt_letter *letter = wt_at(heap, ref);
        wt_build_item(out);
        uint32_t mark = wt_build_compound(out, "letter");
        wt_build_bits(out, (uint64_t)letter->due);
        wt_build_number(out, letter->kind);
        wt_build_number(out, letter->sources);
        wt_build_term(out, letter->content);
        wt_build_term(out, wt_letter_verb(letter));
        wt_build_term(out, wt_letter_sender(letter));
        wt_build_end(out, mark);
        ref = letter->next;
    }
    wt_build_end_list_field(out, letters);
}

void wt_encode_member(const wt_member *member, bool for_reload, wt_builder *out) {
    const wt_mind *mind = wt_mind_of(member);
    uint32_t record = wt_build_compound(out, "agent");
    if (member->name) {
        wt_build_text_field(out, "name", member->name);
    }
    wt_build_text_field(out, "path", member->brain->files.items[0].path);
    wt_build_count_field(out, "generation", member->generation);
    wt_build_count_field(out, "budget", mind->budget);
    wt_build_count_field(out, "cap", member->heap->cap);
    wt_build_bits_field(out, "period", (uint64_t)mind->period);
    wt_build_bits_field(out, "not_before", (uint64_t)mind->not_before);
    wt_build_bits_field(out, "wake", (uint64_t)mind->wake);
    wt_build_bits_field(out, "random", mind->random.state);
    wt_build_count_field(out, "outcome", mind->outcome);
    if (mind->tally.floor) {
        wt_build_count_field(out, "mail_floor", mind->tally.floor);
        wt_build_count_field(out, "mail_growth", mind->tally.growth);
        wt_build_count_field(out, "mail_leader", mind->tally.leader);
        wt_build_count_field(out, "mail_lead", mind->tally.lead);
    }
    if (mind->fault) {
        wt_build_term_field(out, "fault", wt_at(member->heap, mind->fault));
    }

    wt_activation root = wt_root_activation(NULL, member);
    const wits_word *word = &member->brain->as_action.word;
    wits_value args[WITS_MAX_ARGS];
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        args[i] = wt_parameter_value(&root, i);
    }
    encode_args(out, word, args, word->parameter_count);
    wt_save_letters(out, "inbox", member->heap, mind->inbox);
    wt_save_letters(out, "timers", member->heap, mind->timers);
    if (mind->facts) {
        uint32_t field = wt_build_compound(out, "facts");
        wt_facts_save((wt_facts){member->heap, wt_at(member->heap, mind->facts)}, out);
        wt_build_end(out, field);
    }
    wt_save_keepsakes(&root, out);
    encode_activation(&(encoding){out, for_reload}, &root);
    wt_build_end(out, record);
}
