// The names in a script's expectations.
#include "base/diagnostic.h"
#include "base/text.h"
#include "script/brains.h"
#include "script/expect.h"
#include "script/extras.h"
#include "script/values.h"
#include "toolkit/action_names.h"

bool wt_node_is_called(const wits_node *node, const char *name) {
    size_t whole = strlen(node->id);
    size_t length = strlen(name);
    const char *tail = length <= whole ? node->id + whole - length : NULL;
    return strcmp(node->label, name) == 0 ||
           (tail && strcmp(tail, name) == 0 && (tail == node->id || strchr("/:", tail[-1])));
}

typedef struct checker {
    const wt_runner *run;
    wt_graphs graphs;
    wt_names node_names[2]; // All that any node is called, and then a state machine's.
    wt_reporter reporter;
} checker;

static bool is_brain_called(const wits_graph *graph, const char *name) {
    char storage[256];
    wt_buffer stem = wt_buffer_in(storage, sizeof storage);
    const char *file = wt_path_name(graph->files[0].path);
    wt_buffer_add(&stem, file, (size_t)(wt_path_extension(file) - file));
    return wt_same_word(wt_buffer_text(&stem), name);
}

static void check_choice(checker *self, wits_span span, const wits_parameter *parameter,
                         wits_value pattern) {
    if (!parameter->choices || (pattern.kind != WITS_ATOM && pattern.kind != WITS_STRING)) {
        return;
    }
    wt_speller speller = wt_speller_make(pattern.as.text, pattern.length);
    for (const char *const *choice = parameter->choices; *choice; choice++) {
        if (wt_value_fits(pattern, wits_atom(*choice))) {
            return;
        }
        wt_speller_offer(&speller, *choice);
    }
    wt_error(&self->reporter, span, "bad-argument", "'%s' cannot be %s%s", parameter->name,
             pattern.as.text, wt_speller_hint(&speller));
}

// Arguments that no call can have would match none, and nobody would notice.
static void check_arguments(checker *self, const wt_role *role, const wt_script_call *call) {
    const wits_word *word = NULL;
    bool has_arguments = role && wits_value_count(call->filter.arguments) > 0;
    for (uint32_t i = 0; has_arguments && (word = wits_vocabulary_word(role->stage->vocabulary, i));
         i++) {
        if ((word->kind == WITS_WORD_ACTION) == role->is_action &&
            strcmp(word->name, role->name) == 0) {
            break;
        }
    }
    uint32_t count = word ? wits_value_count(call->filter.arguments) : 0;
    if (count && count > word->parameter_count && !word->variadic) {
        wt_error(&self->reporter, call->name.span, "wrong-arity",
                 "'%s' takes %u argument%s, not %u", word->name, (unsigned)word->parameter_count,
                 word->parameter_count == 1 ? "" : "s", (unsigned)count);
    }
    for (uint32_t i = 0; i < count && i < word->parameter_count; i++) {
        check_choice(self, call->name.span, &word->parameters[i],
                     wits_value_at(call->filter.arguments, i));
    }
}

static void check_action(checker *self, const wt_script_call *call) {
    wt_script_name name = call->name;
    const wt_stage *stage = &self->run->stage;
    wt_speller speller = wt_speller_make(name.text, strlen(name.text));
    bool known = false;
    for (uint32_t i = 0; i < stage->roles.count; i++) {
        const wt_role *role = stage->roles.items[i];
        if (role->is_action && !known) {
            known = wt_action_is_called(role->name, name.text);
            check_arguments(self, known ? role : NULL, call);
            wt_speller_offer(&speller, role->name);
        }
    }
    for (uint32_t i = 0; i < self->graphs.count; i++) {
        known |= is_brain_called(self->graphs.items[i], name.text);
    }
    if (!known) {
        wt_error(&self->reporter, name.span, "unknown-action", "%s '%s'%s",
                 stage->game ? "the game has no action"
                             : "neither a brain nor an 'action' line has the action",
                 name.text, wt_speller_hint(&speller));
    }
}

// Every name for which wt_node_is_called holds.
static bool add_names(wt_names *names, const wits_allocator *allocator, const wits_graph *graph) {
    bool ok = true;
    for (const wits_node *node = graph->nodes; ok && node < graph->nodes + graph->node_count;
         node++) {
        ok = wt_names_put(names, allocator, node->label, strlen(node->label), 0);
        for (const char *tail = node->id; ok && *tail;) {
            ok = wt_names_put(names, allocator, tail, strlen(tail), 0);
            tail += strcspn(tail, "/:");
            tail += *tail != '\0';
        }
    }
    return ok;
}

static bool is_among(const wits_graph *graph, bool is_state) {
    return !is_state || strcmp(graph->engine, "chart") == 0;
}

// Returns false if memory ran out.
static bool check_node(checker *self, wt_script_name name, bool is_state) {
    wt_names *known = &self->node_names[is_state];
    bool is_listed = known->count > 0;
    for (uint32_t i = 0; !is_listed && i < self->graphs.count; i++) {
        if (is_among(self->graphs.items[i], is_state) &&
            !add_names(known, self->run->stage.region.allocator, self->graphs.items[i])) {
            return false;
        }
    }
    if (wt_names_find(known, name.text, strlen(name.text)) != WITS_NONE) {
        return true;
    }
    wt_speller speller = wt_speller_make(name.text, strlen(name.text));
    for (uint32_t i = 0; wt_would_show(&self->reporter, WITS_ERROR) && i < self->graphs.count;
         i++) {
        const wits_graph *graph = self->graphs.items[i];
        for (uint32_t node = 0; is_among(graph, is_state) && node < graph->node_count; node++) {
            wt_speller_offer(&speller, graph->nodes[node].label);
        }
    }
    wt_error(&self->reporter, name.span, "unknown-node", "no %s called '%s'%s",
             is_state ? "state machine has a state" : "brain has a part", name.text,
             wt_speller_hint(&speller));
    return true;
}

static void check_receiver(checker *self, wt_script_name name) {
    wits_agent receiver = wits_crowd_find(self->run->cast.crowd, name.text);
    if (!wits_agent_exists(receiver) || !wt_is_extra(receiver)) {
        wt_error(&self->reporter, name.span, "script-agent",
                 "only mail to an agent without a brain can be expected; %s",
                 wits_agent_exists(receiver) ? "expect what this one does with it"
                                             : "add an 'agent' line with this name");
    }
}

static bool check_line(checker *self, const wt_script_line *line) {
    const wt_expectation *expected = &line->expectation;
    for (uint32_t i = 0; i < expected->call_count; i++) {
        check_action(self, &expected->calls[i]);
    }
    if (expected->claim == WT_CLAIM_CHOSE || expected->claim == WT_CLAIM_STATE) {
        return check_node(self, line->name, expected->claim == WT_CLAIM_STATE);
    }
    if (expected->claim == WT_CLAIM_SENT) {
        check_receiver(self, line->name);
    }
    return true;
}

wits_status wt_expectations_check(const wt_runner *run) {
    const wits_allocator *allocator = run->stage.region.allocator;
    const wt_script *script = run->stage.script;
    checker self = {.run = run, .reporter = wt_runner_reporter(run)};
    bool ok = wt_graphs_add_crowd(&self.graphs, allocator, run->cast.crowd);
    for (uint32_t i = 0; ok && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        if (line->verb == WT_SCRIPT_EXPECT) {
            ok = check_line(&self, line);
        } else if (line->sense.text) {
            check_arguments(&self, wt_stage_find(&run->stage, false, line->sense.text),
                            &(wt_script_call){line->sense, line->filter});
        }
    }
    WT_FREE_ARRAY(allocator, &self.graphs);
    wt_names_free(&self.node_names[0], allocator);
    wt_names_free(&self.node_names[1], allocator);
    return !ok ? WITS_ERROR_MEMORY : self.reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
}
