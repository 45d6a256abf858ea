#include "script/expect.h"

#include <wits/facts.h>

#include "base/diagnostic.h"
#include "script/cues.h"
#include "script/values.h"
#include "toolkit/action_names.h"

enum {
    MOST_LISTED = 8
};

// One expectation, held against one agent.
typedef struct trial {
    const wt_logbook *logbook;
    const wt_script_line *line;
    wits_agent agent;
    wt_buffer *seen; // What there was of the kind that is expected, for the message.
    uint32_t listed;
    bool is_senseless; // The agent has no such thing at all.
} trial;

// Starts the next item of what was seen. Gives false once there are too many.
static bool list_next(trial *self) {
    if (self->listed <= MOST_LISTED) {
        wt_buffer_add_string(self->seen, self->listed == MOST_LISTED ? " and more"
                                         : self->listed              ? ", "
                                                                     : "");
    }
    return self->listed++ < MOST_LISTED;
}

static void list_value(trial *self, wits_value value) {
    if (list_next(self)) {
        wits_value_print(value, wt_buffer_sink(self->seen));
    }
}

static void list_call(trial *self, const wt_logbook_entry *entry) {
    if (!list_next(self)) {
        return;
    }
    wt_spell_call(self->seen, entry->name, entry->arguments);
    wits_value variable;
    for (wits_value rest = entry->variables; wt_next_item(&rest, &variable);) {
        if (wits_value_name(variable).as.text[0] == '$') {
            wt_buffer_printf(self->seen, "[%s=", wits_value_name(variable).as.text);
            wt_spell_value(self->seen, wits_value_at(variable, 0));
            wt_buffer_add_string(self->seen, "]");
        }
    }
}

static bool call_fits(const wt_script_call *call, const wt_logbook_entry *entry) {
    const wt_call_filter *filter = &call->filter;
    bool fits = !filter->variable;
    wits_value variable;
    for (wits_value rest = entry->variables; !fits && wt_next_item(&rest, &variable);) {
        fits = wt_same_variable(wits_value_name(variable).as.text, filter->variable) &&
               wt_value_fits(filter->value, wits_value_at(variable, 0));
    }
    uint32_t count = wits_value_count(filter->arguments);
    for (uint32_t i = 0; fits && i < count; i++) {
        fits =
            i < wits_value_count(entry->arguments) &&
            wt_value_fits(wits_value_at(filter->arguments, i), wits_value_at(entry->arguments, i));
    }
    return fits && wt_action_is_called(entry->name, call->name.text);
}

static bool is_own(const trial *self, const wt_logbook_entry *entry, wt_logbook_entry_kind kind) {
    return entry->kind == kind && wt_same_agent(entry->agent, self->agent);
}

// Steps through what the agent is running: its open actions, and those that took the last tick.
static const wt_logbook_entry *next_running(const trial *self, uint32_t *at) {
    const wt_logbook *logbook = self->logbook;
    for (uint32_t open = logbook->open.count; *at < open + logbook->entries.count;) {
        uint32_t index = (*at)++;
        const wt_logbook_entry *entry =
            index < open ? &logbook->open.items[index] : &logbook->entries.items[index - open];
        if ((is_own(self, entry, WT_ENTRY_OPEN) && entry->result == WITS_RUNNING) ||
            (is_own(self, entry, WT_ENTRY_RAN) && entry->result == WITS_RUNNING_ONCE &&
             entry->tick == logbook->tick)) {
            return entry;
        }
    }
    return NULL;
}

// `not running a, b` wants neither, so what it denies is that either is running.
static bool is_running(trial *self) {
    const wt_expectation *expected = &self->line->expectation;
    uint32_t found = 0;
    for (uint32_t i = 0; i < expected->call_count; i++) {
        bool fits = false;
        const wt_logbook_entry *entry = NULL;
        for (uint32_t at = 0; (entry = next_running(self, &at));) {
            fits |= call_fits(&expected->calls[i], entry);
            if (i == 0) {
                list_call(self, entry);
            }
        }
        found += fits;
    }
    return expected->negated ? found > 0 : found == expected->call_count;
}

static bool has_done(trial *self) {
    const wt_expectation *expected = &self->line->expectation;
    wt_logbook_entry_kind kind = expected->claim == WT_CLAIM_RAN       ? WT_ENTRY_RAN
                                 : expected->claim == WT_CLAIM_STARTED ? WT_ENTRY_STARTED
                                                                       : WT_ENTRY_STOPPED;
    uint32_t in_order = 0;
    bool any = false;
    for (uint32_t i = 0; i < self->logbook->entries.count; i++) {
        const wt_logbook_entry *entry = &self->logbook->entries.items[i];
        if (!is_own(self, entry, kind)) {
            continue;
        }
        list_call(self, entry);
        in_order += in_order < expected->call_count && call_fits(&expected->calls[in_order], entry);
        for (uint32_t n = 0; n < expected->call_count; n++) {
            any |= call_fits(&expected->calls[n], entry);
        }
    }
    return expected->negated ? any : in_order == expected->call_count;
}

static bool is_idle(trial *self) {
    const wt_logbook *logbook = self->logbook;
    for (uint32_t i = 0; i < logbook->open.count; i++) {
        const wt_logbook_entry *entry = &logbook->open.items[i];
        if (is_own(self, entry, WT_ENTRY_OPEN) && !entry->is_brain &&
            entry->result == WITS_RUNNING) {
            list_call(self, entry);
        }
    }
    for (uint32_t i = 0; i < logbook->entries.count; i++) {
        const wt_logbook_entry *entry = &logbook->entries.items[i];
        if (is_own(self, entry, WT_ENTRY_RAN) && !entry->is_brain && entry->tick == logbook->tick &&
            entry->result != WITS_RUNNING) {
            list_call(self, entry);
        }
    }
    return self->listed == 0;
}

static bool has_visited(trial *self) {
    bool is_choice = self->line->expectation.claim == WT_CLAIM_CHOSE;
    const wt_visited_nodes *nodes = is_choice ? &self->logbook->chosen : &self->logbook->active;
    bool found = false;
    for (uint32_t i = 0; i < nodes->count; i++) {
        const wits_node *node = nodes->items[i].node;
        if (wt_same_agent(nodes->items[i].agent, self->agent)) {
            found |= wt_node_is_called(node, self->line->name.text);
            if (list_next(self)) {
                wt_spell_name(self->seen, node->label);
            }
        }
    }
    return found;
}

static bool has_data(trial *self) {
    wits_machine machine;
    wits_value field;
    bool is_machine = wits_agent_machine(self->agent, &machine) == WITS_OK;
    for (wits_value rest = is_machine ? machine.data : wits_nil(); wt_next_item(&rest, &field);) {
        if (wits_value_is(wits_value_name(field), self->line->name.text)) {
            list_value(self, wits_value_at(field, 0));
            return wt_value_fits(self->line->value, wits_value_at(field, 0));
        }
    }
    self->is_senseless = true;
    return false;
}

static bool has_fact(trial *self) {
    wits_value pattern = self->line->value;
    bool found = false;
    for (wits_cursor cursor = {0}; wits_agent_query(self->agent, pattern, &cursor); found = true) {
        list_value(self, cursor.fact);
    }
    for (wits_cursor cursor = {0}; !found && wits_agent_query(self->agent, wits_any(), &cursor);) {
        if (wits_value_equal(wits_value_name(cursor.fact), wits_value_name(pattern))) {
            list_value(self, cursor.fact);
        }
    }
    return found;
}

static bool has_printed(trial *self) {
    bool found = false;
    for (uint32_t i = 0; i < self->logbook->entries.count; i++) {
        const wt_logbook_entry *entry = &self->logbook->entries.items[i];
        if (is_own(self, entry, WT_ENTRY_PRINTED)) {
            found |= strstr(entry->name, self->line->name.text) != NULL;
            list_value(self, wits_string(entry->name));
        }
    }
    return found;
}

static bool has_sent(trial *self) {
    const wt_script_line *line = self->line;
    bool found = false;
    for (uint32_t i = 0; i < self->logbook->entries.count; i++) {
        const wt_logbook_entry *entry = &self->logbook->entries.items[i];
        if (!is_own(self, entry, WT_ENTRY_SENT)) {
            continue;
        }
        wits_value verb = wits_value_at(entry->arguments, 0);
        wits_value content = wits_value_at(entry->arguments, 1);
        found |= strcmp(entry->name, line->name.text) == 0 &&
                 wits_value_is(verb, line->second.text) && wt_value_fits(line->value, content);
        if (list_next(self)) {
            wt_buffer_printf(self->seen, "%s %s ", entry->name,
                             verb.kind == WITS_ATOM ? verb.as.text : "");
            wits_value_print(content, wt_buffer_sink(self->seen));
        }
    }
    return found;
}

static bool has_ended(trial *self) {
    const char *outcome = wits_outcome_text(wits_agent_outcome(self->agent));
    list_value(self, wits_atom(outcome));
    return strcmp(outcome, self->line->name.text) == 0;
}

static const struct {
    bool (*holds)(trial *self);
    const char *instead; // After the agent's name, and before what was seen.
    const char *nothing;
} claims[] = {
    [WT_CLAIM_RUNNING] = {is_running, "is running", "is running nothing"},
    [WT_CLAIM_RAN] = {has_done, "ran", "ran nothing"},
    [WT_CLAIM_STARTED] = {has_done, "started", "started nothing"},
    [WT_CLAIM_STOPPED] = {has_done, "stopped", "stopped nothing"},
    [WT_CLAIM_IDLE] = {is_idle, "is busy with", "is idle"},
    [WT_CLAIM_CHOSE] = {has_visited, "chose", "chose nothing"},
    [WT_CLAIM_STATE] = {has_visited, "is in", "is in no state"},
    [WT_CLAIM_DATA] = {has_data, "has the value", "is no state machine with that variable"},
    [WT_CLAIM_FACT] = {has_fact, "has", "has no fact of that name"},
    [WT_CLAIM_PRINTED] = {has_printed, "printed", "printed nothing"},
    [WT_CLAIM_SENT] = {has_sent, "sent", "sent nothing"},
    [WT_CLAIM_END] = {has_ended, "ended its tick with", ""},
};

// The usual cause of a planner doing nothing.
static void note_missing_plans(wt_reporter *reporter, const wt_script_line *line, wits_agent agent,
                               const wits_allocator *allocator) {
    wt_buffer text = wt_buffer_make(allocator);
    wits_agent_describe(agent, wt_buffer_sink(&text));
    for (const char *at = wt_buffer_text(&text); (at = strstr(at, "no plan: ")); at++) {
        wt_note(reporter, line->expectation.span, "no-plan", "%.*s", (int)strcspn(at, "\n"), at);
    }
    if (wits_agent_outcome(agent) == WITS_TICK_PAUSED) {
        wt_note(reporter, line->expectation.span, "still-thinking",
                "it is still thinking, as a planner is in its first tick; give it another 'tick'");
    }
    wt_buffer_free(&text);
}

// Adds what the agent did to `instead` if that goes against the expectation.
static bool agrees(const wt_runner *run, const wt_script_line *line, wits_agent agent,
                   wt_buffer *instead) {
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer seen = wt_buffer_in(storage, sizeof storage);
    trial self = {.logbook = &run->stage.logbook, .line = line, .agent = agent, .seen = &seen};
    wt_claim claim = line->expectation.claim;
    if (claims[claim].holds(&self) != line->expectation.negated && !self.is_senseless) {
        return true;
    }
    const char *name = wits_agent_name(agent);
    wt_buffer_printf(instead, "%s%s %s%s%s", instead->size ? "; " : "", name ? name : "an agent",
                     self.listed ? claims[claim].instead : claims[claim].nothing,
                     self.listed ? " " : "", wt_buffer_text(&seen));
    return false;
}

static bool can_be_judged(wt_runner *run, const wt_script_line *line) {
    wt_reporter reporter = wt_runner_reporter(run);
    if (run->stage.tick == 0) {
        wt_error(&reporter, line->span, "script-no-tick",
                 "no brain has run yet; add the line 'tick' above this one");
    } else if (run->stage.logbook.is_full) {
        wt_error(&reporter, line->span, "script-flood",
                 "the agents have done too much for a test to keep track of; run fewer ticks");
    }
    return !reporter.errors && wt_check_addressee(run, line);
}

// Of several agents, one must do what is expected, and none what is expected not to happen.
wits_status wt_expect(wt_runner *run, const wt_script_line *line) {
    if (run->stage.logbook.region.failed) {
        return WITS_ERROR_MEMORY;
    }
    if (!can_be_judged(run, line)) {
        return WITS_ERROR_INPUT;
    }
    run->stage.logbook.was_judged = true;
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer instead = wt_buffer_in(storage, sizeof storage);
    bool some_agree = false;
    for (wits_agent agent = {0}; wt_next_addressee(run, line, &agent);) {
        some_agree |= agrees(run, line, agent, &instead);
    }
    if (line->expectation.negated ? instead.size == 0 : some_agree) {
        return WITS_OK;
    }
    run->unmet++;
    wt_reporter reporter = wt_runner_reporter(run);
    wits_span span = line->expectation.span;
    wt_error(&reporter, span, WT_EXPECTATION_FAILED, "expected '%.*s', but %s",
             (int)(span.end - span.begin), reporter.source->text + span.begin,
             instead.size ? wt_buffer_text(&instead) : "no agent is left");
    for (wits_agent agent = {0}; wt_next_addressee(run, line, &agent);) {
        note_missing_plans(&reporter, line, agent, run->stage.region.allocator);
    }
    return WITS_OK;
}
