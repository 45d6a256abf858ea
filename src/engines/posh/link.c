// Binds a plan's senses and actions to the vocabulary, and its arguments to their parameters.
#include <stdio.h>

#include "engines/posh/run.h"

typedef struct linker {
    posh_plan *plan;
    wt_loader *loader;
    wt_names ids;
    WT_ARRAY(const char *) variables;
    // Variables are numbered as they are met, and those that some element binds are met first.
    uint32_t inheritable;
} linker;

static uint32_t variable_id(linker *state, const char *name) {
    uint32_t id = wt_names_find(&state->ids, name, strlen(name));
    if (id != WITS_NONE) {
        return id;
    }
    const wits_allocator *allocator = state->loader->region->allocator;
    const char *kept = wt_region_string(state->loader->region, name);
    id = state->variables.count;
    if (!kept || !WT_PUSH(allocator, &state->variables, kept) ||
        !wt_names_put(&state->ids, allocator, kept, strlen(kept), id)) {
        state->loader->out_of_memory = true;
    }
    return id;
}

// An argument that goes by position takes its parameter's name, or else its number.
static uint32_t name_of_arg(linker *state, const posh_call *call, uint32_t index) {
    const posh_element *callee = call->element;
    if (call->args[index].name || (callee && index < callee->parameter_count)) {
        const char *name = call->args[index].name;
        return variable_id(state, name ? name : callee->parameters[index].name);
    }
    char number[16];
    snprintf(number, sizeof number, "%u", (unsigned)index);
    return variable_id(state, number);
}

static void declare_variables(linker *state, const posh_element *element) {
    for (uint32_t i = 0; i < element->parameter_count; i++) {
        variable_id(state, element->parameters[i].name);
    }
    for (uint32_t i = 0; i < posh_call_count(element); i++) {
        const posh_call *call = posh_call_at(element, i);
        for (uint32_t n = 0; call->element && n < call->arg_count; n++) {
            name_of_arg(state, call, n);
        }
    }
}

// Where a name is bound twice the first counts, so names come before positions, and defaults last.
static void bind_own_args(linker *state, posh_call *call) {
    uint32_t defaults = call->element ? call->element->parameter_count : 0;
    call->binding_count = call->arg_count + defaults;
    posh_binding *bindings = WT_NEW(state->loader->region, posh_binding, call->binding_count);
    call->bindings = bindings;
    for (uint32_t i = 0; bindings && i < call->arg_count; i++) {
        const posh_arg *arg = &call->args[i];
        uint32_t from = arg->from ? variable_id(state, arg->from) : WITS_NONE;
        bindings[call->arg_count - 1 - i] =
            (posh_binding){name_of_arg(state, call, i), from, !arg->from, arg->value};
        if (arg->from && from >= state->inheritable) {
            wt_warning(
                &state->loader->reporter, arg->span, "unbound-variable",
                "nothing gives '%s' a value, so the agent faults when it needs one; declare it "
                "with vars(%s=...)",
                arg->from, arg->from);
        }
    }
    for (uint32_t i = 0; bindings && i < defaults; i++) {
        const posh_arg *parameter = &call->element->parameters[i];
        bindings[call->arg_count + i] =
            (posh_binding){variable_id(state, parameter->name), WITS_NONE, true, parameter->value};
    }
}

static const wt_primitive *find_known(const linker *state, wits_word_kind kind, const char *name) {
    const wits_vocabulary *vocabulary = state->loader->def.vocabulary;
    const char *last = name + wt_last_dotted_part(name, strlen(name));
    const wt_primitive *found = wt_vocabulary_find(vocabulary, kind, name);
    found = found ? found : wt_vocabulary_find(vocabulary, kind, last);
    return found ? found : wt_posh_builtin(kind, last);
}

static const wt_primitive *find_primitive(linker *state, const posh_call *call) {
    wt_loader *loader = state->loader;
    wits_word_kind kind = call->kind == POSH_SENSE ? WITS_WORD_SENSE : WITS_WORD_ACTION;
    const wt_primitive *found = find_known(state, kind, call->name);
    uint32_t errors = loader->reporter.errors;
    found = found ? found : wt_resolve_missing(loader, kind, call->name, call->name_span);
    if (found || loader->reporter.errors > errors || wt_loader_exhausted(loader)) {
        return found;
    }
    uint32_t last = (uint32_t)wt_last_dotted_part(call->name, strlen(call->name));
    wt_speller speller = wt_speller_make(call->name + last, strlen(call->name + last));
    for (uint32_t i = 0; kind == WITS_WORD_ACTION && wt_would_show(&loader->reporter, WITS_ERROR) &&
                         i < state->plan->element_count;
         i++) {
        wt_speller_offer(&speller, state->plan->elements[i].name);
    }
    wt_speller_offer(&speller, kind == WITS_WORD_ACTION ? "DoNothing" : "Succeed");
    wt_report_unknown(loader, kind, call->name + last,
                      (wits_span){call->name_span.begin + last, call->name_span.end}, &speller);
    return NULL;
}

static bool is_for(const posh_call *call, uint32_t arg, const wits_word *word, uint32_t input) {
    const char *name = call->args[arg].name;
    return name ? input < word->parameter_count &&
                      strcmp(name + 1, word->parameters[input].name) == 0
                : arg == input;
}

static void warn_of_unused_args(linker *state, const posh_call *call) {
    const wits_word *word = &call->site.target->word;
    for (uint32_t arg = 0; !word->variadic && arg < call->arg_count; arg++) {
        const char *name = call->args[arg].name ? call->args[arg].name + 1 : "";
        wt_speller speller = wt_speller_make(name, strlen(name));
        bool used = false;
        for (uint32_t i = 0; i < word->parameter_count; i++) {
            used |= is_for(call, arg, word, i);
            wt_speller_offer(&speller, word->parameters[i].name);
        }
        if (!used) {
            wt_warning(&state->loader->reporter, call->args[arg].span, "unused-argument",
                       "%s has no parameter for this argument, and ignores it%s", word->name,
                       wt_speller_hint(&speller));
        }
    }
}

// A parameter that the call leaves out takes the variable of that name from its callers.
static posh_binding inherit(linker *state, const posh_call *call, const wits_parameter *parameter) {
    char text[256];
    wt_buffer name = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&name, "$%s", parameter->name);
    uint32_t from = wt_names_find(&state->ids, text, name.size);
    from = from < state->inheritable ? from : WITS_NONE;
    if (!parameter->optional && state->plan->dialect == POSH_CLASSIC) {
        wt_error(&state->loader->reporter, call->span, "missing-argument",
                 "%s needs an argument, '%s', which only a yaPOSH plan can give",
                 call->site.target->word.name, parameter->name);
    } else if (!parameter->optional && from == WITS_NONE) {
        wt_error(&state->loader->reporter, call->span, "missing-argument",
                 "%s needs an argument: write %s($%s=...)", call->site.target->word.name,
                 call->name, parameter->name);
    }
    return (posh_binding){WITS_NONE, from, parameter->optional, parameter->fallback};
}

static posh_binding find_input(linker *state, const posh_call *call, uint32_t index) {
    const wits_word *word = &call->site.target->word;
    uint32_t after = call->arg_count;
    while (after > 0 && !is_for(call, after - 1, word, index)) {
        after--;
    }
    if (after == 0) {
        return inherit(state, call, &word->parameters[index]);
    }
    posh_binding input = call->bindings[call->arg_count - after];
    if (input.from == WITS_NONE) {
        wt_bind_constant(&state->loader->reporter, call->args[after - 1].span, word, index,
                         &input.value);
    }
    return input;
}

static void bind_inputs(linker *state, posh_call *call) {
    const wits_word *word = &call->site.target->word;
    uint32_t count = word->parameter_count;
    while (word->variadic && count < call->arg_count && !call->args[count].name) {
        count++;
    }
    posh_binding *inputs = WT_NEW(state->loader->region, posh_binding, count);
    wits_value *values = WT_NEW(state->loader->region, wits_value, count);
    if (!inputs || !values) {
        return;
    }
    bool constant = true;
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = find_input(state, call, i);
        values[i] = inputs[i].value;
        constant &= inputs[i].from == WITS_NONE;
    }
    call->key = wt_hash_bytes(0, word->name, strlen(word->name));
    for (uint32_t i = 0; i < call->binding_count; i++) {
        const posh_binding *own = &call->bindings[i];
        constant &= own->from == WITS_NONE;
        if (own->from == WITS_NONE) {
            call->key += wt_posh_hash_argument(state->variables.items[own->name], own->value);
        }
    }
    call->inputs = inputs;
    call->site.args = constant ? values : NULL;
    call->site.arg_count = count;
}

static void link_call(linker *state, posh_call *call) {
    bind_own_args(state, call);
    const wt_primitive *target = call->element ? NULL : find_primitive(state, call);
    if (target && !wt_loader_exhausted(state->loader)) {
        wt_bind_site(state->loader, &call->site, target, call->site.node);
        warn_of_unused_args(state, call);
        bind_inputs(state, call);
    }
}

static void link_tests(linker *state, posh_test *tests, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        posh_call *call = &tests[i].call;
        // A classic pattern may name a sense without brackets.
        if (state->plan->dialect == POSH_CLASSIC && call->kind == POSH_ACTION &&
            !find_known(state, WITS_WORD_ACTION, call->name) &&
            find_known(state, WITS_WORD_SENSE, call->name)) {
            call->kind = POSH_SENSE;
            state->loader->brain->nodes.items[call->site.node].kind = wt_posh_kind_text(POSH_SENSE);
        }
        link_call(state, call);
        if (call->kind == POSH_SENSE && call->site.target) {
            wt_posh_prepare_test(&tests[i], &state->loader->reporter);
        }
    }
}

// Joins the triggers into one path, so that finding the first ready rule is a single loop.
static void thread_triggers(posh_element *element) {
    element->is_quick = element->rule_count > 0;
    const posh_rule *later = NULL;
    for (uint32_t i = element->rule_count; i-- > 0;) {
        posh_rule *rule = &element->rules[i];
        rule->number = (uint16_t)(i + 1);
        rule->first_test = rule->trigger.count ? rule->trigger.tests : NULL;
        element->is_quick &= !rule->gap;
        for (uint32_t k = 0; k < rule->trigger.count; k++) {
            posh_test *test = &rule->trigger.tests[k];
            element->is_quick &= test->quick;
            test->is_last = k + 1 == rule->trigger.count;
            test->later_rule = later;
            test->later_test = later ? later->first_test : NULL;
        }
        later = rule;
    }
}

static void link_element(linker *state, posh_element *element) {
    const wits_vocabulary *vocabulary = state->loader->def.vocabulary;
    if (state->plan->dialect == POSH_CLASSIC && element->kind != POSH_ROOT &&
        (wt_vocabulary_find(vocabulary, WITS_WORD_ACTION, element->name) ||
         wt_vocabulary_find(vocabulary, WITS_WORD_SENSE, element->name))) {
        wt_error(&state->loader->reporter, element->name_span, "name-of-primitive",
                 "'%s' is already one of the game's actions or senses; give this %s another name",
                 element->name, wt_posh_kind_text(element->kind));
    }
    link_tests(state, element->goal.tests, element->goal.count);
    link_tests(state, element->items, element->item_count);
    for (uint32_t i = 0; i < element->rule_count; i++) {
        link_tests(state, element->rules[i].trigger.tests, element->rules[i].trigger.count);
        link_call(state, &element->rules[i].call);
    }
    thread_triggers(element);
}

static void declare_root_parameters(linker *state) {
    const posh_element *root = &state->plan->root;
    wt_region *region = state->loader->region;
    wits_parameter *parameters = WT_NEW(region, wits_parameter, root->parameter_count);
    uint32_t *ids = WT_NEW(region, uint32_t, root->parameter_count);
    for (uint32_t i = 0; parameters && ids && i < root->parameter_count; i++) {
        ids[i] = variable_id(state, root->parameters[i].name);
        parameters[i] = (wits_parameter){.name = root->parameters[i].name + 1,
                                         .description = "",
                                         .optional = true,
                                         .fallback = root->parameters[i].value};
    }
    state->plan->root_variables = ids;
    state->loader->brain->graph.parameters = parameters;
    state->loader->brain->graph.parameter_count = root->parameter_count;
}

void wt_posh_link(posh_plan *plan, wt_loader *loader) {
    linker state = {.plan = plan, .loader = loader};
    declare_root_parameters(&state);
    for (uint32_t i = 0; i <= plan->element_count; i++) {
        declare_variables(&state, posh_element_at(plan, i));
    }
    state.inheritable = state.variables.count;
    // The root comes last, as it does in most files, so that errors come in the order of the text.
    for (uint32_t i = 1; i <= plan->element_count + 1 && !wt_loader_exhausted(loader); i++) {
        link_element(&state, posh_element_at(plan, i % (plan->element_count + 1)));
    }
    if (plan->rootless) {
        plan->root.goal = plan->elements[0].goal;
    }
    plan->variable_count = state.variables.count;
    plan->variables = wt_region_copy(loader->region, state.variables.items, state.variables.count,
                                     sizeof(const char *));
    WT_FREE_ARRAY(loader->region->allocator, &state.variables);
    wt_names_free(&state.ids, loader->region->allocator);
}
