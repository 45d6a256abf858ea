// yaPOSH's variables, which are scoped dynamically: a callee sees those of all its callers.
#include "agent/variables.h"
#include "engines/posh/run.h"

static const posh_binding *find_binding(const posh_call *call, uint32_t name) {
    for (uint32_t i = 0; i < call->binding_count; i++) {
        if (call->bindings[i].name == name) {
            return &call->bindings[i];
        }
    }
    return NULL;
}

// A frame holds no values, only its call, so a variable that was passed on is followed back to the
// constant or the root parameter that it came from. `name` is left as the last one followed.
static bool look_up(const wt_activation *activation, uint32_t *name, wits_value *value) {
    const posh_plan *plan = activation->brain->program;
    const posh_frame *frames = activation->scope;
    for (uint32_t depth = activation->scope_depth; depth > 0; depth--) {
        const posh_binding *binding = find_binding(plan->calls[frames[depth - 1].call], *name);
        if (binding && binding->from == WITS_NONE) {
            *value = binding->value;
            return true;
        }
        *name = binding ? binding->from : *name;
    }
    for (uint32_t i = 0; i < plan->root.parameter_count; i++) {
        if (plan->root_variables[i] == *name) {
            *value = wt_parameter_value(activation, i);
            return true;
        }
    }
    return false;
}

uint64_t wt_posh_hash_argument(const char *name, wits_value value) {
    uint64_t hash = wt_hash_bytes(value.kind, name, strlen(name));
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        hash = wt_hash_bytes(hash, value.as.text, value.length);
    } else if (value.kind == WITS_NUMBER) {
        hash = wt_hash_add(hash, wt_number_cell(value.as.number));
    } else if (value.kind == WITS_BOOLEAN) {
        hash = wt_hash_add(hash, value.as.boolean);
    }
    return wt_scramble(hash);
}

static bool refuse_unbound(posh_runner *run, const posh_call *call, uint32_t name) {
    wt_fault(run->turn, run->activation->brain, call->site.node, "unbound-variable",
             "%s needs '%s', but none of its callers gives that a value", call->name,
             run->plan->variables[name]);
    return false;
}

static bool add_variables_to_key(posh_runner *run, const posh_call *call, uint64_t *key) {
    for (uint32_t i = 0; i < call->binding_count; i++) {
        uint32_t source = call->bindings[i].from;
        wits_value value;
        if (source == WITS_NONE) {
            continue;
        }
        if (!look_up(run->activation, &source, &value)) {
            return refuse_unbound(run, call, source);
        }
        // An entity changes when a save remaps it. It can only have come from a root parameter,
        // which never changes, so that parameter stands for it.
        if (value.kind >= WITS_ENTITY) {
            value = wits_atom(run->plan->variables[source]);
        }
        *key += wt_posh_hash_argument(run->plan->variables[call->bindings[i].name], value);
    }
    return true;
}

bool wt_posh_evaluate(posh_runner *run, const posh_call *call, wits_value *args, uint64_t *key) {
    const wits_word *word = &call->site.target->word;
    for (uint32_t i = 0; i < call->site.arg_count; i++) {
        const posh_binding *input = &call->inputs[i];
        uint32_t source = input->from;
        args[i] = input->value;
        if (source == WITS_NONE) {
            continue;
        }
        if (!look_up(run->activation, &source, &args[i]) && !input->has_value) {
            return refuse_unbound(run, call, source);
        }
        if (i < word->parameter_count && !wt_bind_argument(&word->parameters[i], &args[i])) {
            wt_misfit room;
            wt_fault(run->turn, run->activation->brain, call->site.node, "bad-argument", "%s",
                     wt_explain_argument(&room, word, i, args[i]));
            return false;
        }
    }
    *key = call->key;
    return add_variables_to_key(run, call, key);
}

uint32_t wt_posh_variables(const wt_activation *activation, const wt_site *site,
                           wits_binding *bindings, uint32_t capacity) {
    const posh_plan *plan = activation->brain->program;
    const posh_call *call = (const posh_call *)site;
    uint32_t count = 0;
    for (uint32_t name = 0; name < plan->variable_count; name++) {
        const posh_binding *own = find_binding(call, name);
        uint32_t source = own ? own->from : name;
        wits_binding seen = {plan->variables[name], own ? own->value : wits_nil()};
        if (source == WITS_NONE || look_up(activation, &source, &seen.value)) {
            wt_insert_binding(bindings, count++, capacity, seen);
        }
    }
    return count;
}
