// An agent's state from a term. The term may be damaged, and the brain may have been edited.
#include "agent/keepsakes.h"
#include "agent/snapshot.h"

// The argument of `record` that is itself called `name`, or nil.
static wt_term find_named(wt_term record, const char *name) {
    wt_term item = wt_first_arg(record);
    for (uint32_t left = wt_arity(record); left > 0; left--, item = wt_after(item)) {
        if (wt_is_named(item, name)) {
            return item;
        }
    }
    return wt_nil();
}

// Returns how many arguments there are, or WITS_NONE if the saved ones no longer fit.
static uint32_t decode_args(wt_term saved, const wits_word *word, wits_value *args) {
    uint32_t count = 0;
    for (; count < word->parameter_count; count++) {
        const wits_parameter *parameter = &word->parameters[count];
        wt_term arg = find_named(saved, parameter->name);
        if (!wt_arity(arg) && !parameter->optional) {
            return WITS_NONE;
        }
        args[count] = wt_arity(arg) ? wt_value_of(wt_arg(arg, 0)) : parameter->fallback;
    }
    wt_term extra = wt_first_arg(saved);
    for (uint32_t left = wt_arity(saved); left > 0; left--, extra = wt_after(extra)) {
        if (wt_is_named(extra, "") && count < WITS_MAX_ARGS) {
            args[count++] = wt_value_of(wt_arg(extra, 0));
        }
    }
    return wt_bind_arguments(word, args, count);
}

static void decode_element(wits_field_type type, wt_term element, char *bytes) {
    uint64_t wide = wt_is(element, WT_ENTITY) ? element[1] : wt_bits_or(element, 0);
    uint32_t narrow = (uint32_t)wide;
    if (type == WITS_FIELD_BOOL) {
        *bytes = (char)(wide != 0);
    } else if (wt_field_width(type) == sizeof narrow) {
        memcpy(bytes, &narrow, sizeof narrow);
    } else {
        memcpy(bytes, &wide, sizeof wide);
    }
}

static void decode_fields(wt_decoding *from, const wt_site *site, wt_term saved, char *state) {
    for (uint32_t i = 0; i < site->target->field_count; i++) {
        const wits_field *field = &site->target->fields[i];
        wt_term entry = find_named(saved, field->name);
        if (wt_count_or(wt_arg(entry, 0), WITS_NONE) != (uint32_t)field->type) {
            wt_report_node(
                from->restore.log, WITS_NOTE, site->brain, site->node, "field-reset",
                "'%s' of the action '%s' starts from zero, as the save has no such field",
                field->name, site->target->word.name);
            continue;
        }
        uint32_t width = wt_field_width(field->type);
        wt_term element = wt_arg(entry, 1);
        for (uint32_t n = 0; n < field->size / width && n + 1 < wt_arity(entry); n++) {
            decode_element(field->type, element, state + field->offset + (size_t)n * width);
            element = wt_after(element);
        }
    }
}

// The call that a saved action still belongs to, or NULL.
static const wt_site *find_site(const wits_brain *brain, wt_term saved) {
    uint32_t node = wits_brain_find_node(brain, wt_text_or(wt_field(saved, "node"), ""));
    const wt_site *site = node == WITS_NONE ? NULL : brain->sites.items[node];
    bool was_brain = wt_arity(wt_field(saved, "brain")) > 0;
    bool fits = site && site->target->word.kind == WITS_WORD_ACTION &&
                strcmp(site->target->word.name, wt_text_or(wt_field(saved, "name"), "")) == 0 &&
                was_brain == (site->target->brain != NULL);
    return fits ? site : NULL;
}

static bool are_site_args(const wt_site *site, const wits_value *args, uint32_t count) {
    bool same = site->args && site->arg_count == count;
    for (uint32_t i = 0; same && i < count; i++) {
        same = wits_value_equal(site->args[i], args[i]);
    }
    return same;
}

static void decode_activation(wt_decoding *from, wt_activation *activation, wt_term saved);

static void decode_action(wt_decoding *from, wt_activation *activation, wt_term saved) {
    const wits_brain *brain = activation->brain;
    const wt_site *site = find_site(brain, saved);
    uint32_t owner = wits_brain_find_node(brain, wt_text_or(wt_field(saved, "owner"), ""));
    wits_value args[WITS_MAX_ARGS];
    uint32_t count =
        site ? decode_args(wt_field(saved, "args"), &site->target->word, args) : WITS_NONE;
    if (count == WITS_NONE || owner == WITS_NONE) {
        wt_report_node(from->restore.log, WITS_NOTE, brain, owner, "action-dropped",
                       "the action '%s' does not carry over, as its call at '%s' is gone",
                       wt_text_or(wt_field(saved, "name"), ""),
                       wt_text_or(wt_field(saved, "node"), ""));
        return;
    }
    wt_action *action = wt_open_action(activation, site,
                                       are_site_args(site, args, count) ? site->args : args, count);
    if (!action) {
        return;
    }
    action->owner = owner;
    action->key = wt_bits_or(wt_field(saved, "key"), 0);
    wt_carried_action carried = {wt_count_or(wt_field(saved, "place"), 0), action};
    if (from->for_reload && !WT_PUSH(activation->turn->allocator, &from->carried, carried)) {
        wt_fault_memory(activation->turn, WITS_ERROR_MEMORY);
    }
    if (site->target->brain) {
        wt_activation child = wt_child_activation(activation, action);
        decode_activation(from, &child, wt_field(saved, "brain"));
    } else {
        decode_fields(from, site, wt_field(saved, "fields"), (char *)action->state);
    }
}

// Marks an action, and all that a called brain has open, so that they go without a word to the
// host. In a reload the old ones are then stopped instead.
static void disown(wt_decoding *from, const wt_activation *activation, wt_action *action) {
    action->owner = WT_CARRIED_OVER;
    for (uint32_t i = 0; i < from->carried.count; i++) {
        if (from->carried.items[i].copy == action) {
            from->carried.items[i] = from->carried.items[--from->carried.count];
        }
    }
    wt_activation child = wt_child_activation(activation, action);
    for (wt_action *inner = child.brain ? wt_first_action(&child) : NULL; inner;
         inner = wt_next_action(&child, inner)) {
        disown(from, &child, inner);
    }
}

void wt_drop_saved_action(wt_activation *activation, wt_action *action, wt_restore *restore) {
    wt_report_node(restore->log, WITS_NOTE, activation->brain, action->node, "action-dropped",
                   "the action '%s' does not carry over, as what called for it has changed",
                   wt_site_of(activation, action)->target->word.name);
    // A called brain that was refused has half a state, which is safe only to throw away whole.
    if (restore->status == WITS_OK) {
        disown((wt_decoding *)restore, activation, action);
        wt_stop_action(activation, action, WITS_STOP_RELOADED);
    }
}

static void reverse_actions(wt_activation *activation) {
    wt_ref reversed = 0;
    for (wt_ref ref = activation->record->actions; ref;) {
        wt_action *action = wt_at(activation->heap, ref);
        wt_ref next = action->next;
        action->next = reversed;
        reversed = ref;
        ref = next;
    }
    activation->record->actions = reversed;
}

static void decode_activation(wt_decoding *from, wt_activation *activation, wt_term saved) {
    const wits_brain *brain = activation->brain;
    const char *engine = wt_text_or(wt_field(saved, "engine"), "");
    const char *dialect = wt_text_or(wt_field(saved, "dialect"), "");
    const char *own_dialect = brain->graph.dialect ? brain->graph.dialect : "";
    if (strcmp(engine, brain->graph.engine) != 0 || strcmp(dialect, own_dialect) != 0) {
        wt_report_node(from->restore.log, WITS_NOTE, brain, WITS_NONE, "brain-reset",
                       "this brain starts afresh, as it was %s (%s) and is now %s (%s)", engine,
                       dialect, brain->graph.engine, own_dialect);
        from->restore.wakes = true;
        return;
    }
    for (wt_term at = wt_field(saved, "actions"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        decode_action(from, activation, wt_first(at));
    }
    reverse_actions(activation);
    if (!activation->turn->halt) {
        brain->engine->load(activation, wt_field(saved, "state"), &from->restore);
    }
}

static wits_time time_or_zero(wt_term term) {
    uint64_t bits = wt_bits_or(term, 0);
    return bits > INT64_MAX ? 0 : (wits_time)bits;
}

wt_term wt_read_letter(wt_term saved, wt_letter *letter) {
    uint32_t kind = wt_count_or(wt_arg(saved, 1), WITS_NONE);
    wt_term content = wt_arg(saved, 3);
    *letter = (wt_letter){.due = time_or_zero(wt_arg(saved, 0)),
                          .kind = (uint16_t)kind,
                          .sources = (uint16_t)wt_count_or(wt_arg(saved, 2), 0)};
    bool fits = wt_arity(saved) == 6 && kind <= WT_LETTER_FACT_REMOVED &&
                (kind <= WT_LETTER_MAIL || wt_is_literal(content)) &&
                (kind == WT_LETTER_MAIL ||
                 (wt_is(wt_arg(saved, 4), WT_NIL) && wt_is(wt_arg(saved, 5), WT_NIL)));
    return fits ? content : NULL;
}

static wits_status decode_letters(wt_member *member, wt_term list) {
    wits_status status = WITS_OK;
    for (; status == WITS_OK && wt_is(list, WT_CONS); list = wt_rest(list)) {
        wt_letter letter;
        wt_term content = wt_read_letter(wt_first(list), &letter);
        status = content ? wt_deliver(member, &letter, content,
                                      (size_t)(wt_after(wt_first(list)) - content))
                         : WITS_ERROR_INPUT;
    }
    return status;
}

static wits_status decode_mind(wt_decoding *from, wt_turn *turn, wt_term saved) {
    wt_member *member = turn->member;
    wt_mind *mind = wt_mind_of(member);
    mind->random.state = wt_bits_or(wt_field(saved, "random"), 0);
    mind->not_before = mind->period ? time_or_zero(wt_field(saved, "not_before")) : 0;
    mind->tally = (wt_mail_tally){.floor = wt_count_or(wt_field(saved, "mail_floor"), 0),
                                  .growth = wt_count_or(wt_field(saved, "mail_growth"), 0),
                                  .leader = wt_count_or(wt_field(saved, "mail_leader"), 0),
                                  .lead = wt_count_or(wt_field(saved, "mail_lead"), 0)};
    wits_status status = decode_letters(member, wt_field(saved, "inbox"));
    if (status == WITS_OK) {
        status = decode_letters(member, wt_field(saved, "timers"));
    }
    if (status == WITS_OK && wt_arity(wt_field(saved, "facts"))) {
        wt_facts facts = wt_own_facts(turn, true);
        status = facts.store ? wt_facts_load(facts, wt_field(saved, "facts")) : WITS_OK;
    }
    if (status != WITS_OK || turn->halt) {
        return status;
    }
    wt_activation root = wt_root_activation(turn, member);
    wt_load_keepsakes(&root, wt_field(saved, "keepsakes"), &from->restore);
    decode_activation(from, &root, wt_field(saved, "brain"));
    // After a reload the agent must look at its new brain, however it stood.
    if (!from->for_reload) {
        mind->wake = from->restore.wakes ? 0 : time_or_zero(wt_field(saved, "wake"));
        mind->outcome = WT_MIN(wt_count_or(wt_field(saved, "outcome"), 0), WITS_TICK_FAULTED);
    }
    // Its actions would never be run, or stopped.
    if (mind->outcome >= WITS_TICK_FINISHED && root.record->actions) {
        return WITS_ERROR_INPUT;
    }
    if (mind->outcome == WITS_TICK_FAULTED) {
        wt_store_fault(member, NULL, WITS_NONE, wt_text_or(wt_field(saved, "fault"), "it faulted"));
        if (!mind->fault) {
            return WITS_ERROR_MEMORY;
        }
    }
    return from->restore.status;
}

wits_status wt_decode_member(wt_decoding *decoding, wt_term saved, wits_agent_def def,
                             wt_member *member) {
    const wits_allocator *allocator = &decoding->crowd->runtime->allocator;
    const wits_word *word = &def.brain->as_action.word;
    wits_value args[WITS_MAX_ARGS];
    def.args = args;
    def.arg_count = decode_args(wt_field(saved, "args"), word, args);
    if (!wt_is_named(saved, "agent")) {
        return WITS_ERROR_INPUT;
    }
    if (def.arg_count == WITS_NONE) {
        wt_report_node(decoding->restore.log, WITS_ERROR, def.brain, WITS_NONE, "arguments-unfit",
                       "the arguments that the agent was created with do not fit the parameters of "
                       "this brain");
        return WITS_ERROR_INPUT;
    }
    wits_status status = wt_member_create(member, allocator, &def);
    if (status != WITS_OK) {
        return status;
    }
    wt_turn *turn = wt_attach_aside(decoding->crowd, member, 0);
    turn->out_of_memory = false;
    status = decode_mind(decoding, turn, saved);
    if (turn->halt) {
        status = turn->out_of_memory ? WITS_ERROR_MEMORY : WITS_ERROR_LIMIT;
    }
    turn->halt = WITS_TICK_NONE;
    wt_detach(turn);
    if (status != WITS_OK) {
        wt_member_free(member, allocator);
    }
    return status;
}
