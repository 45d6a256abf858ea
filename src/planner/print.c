// Writes parts of the model back as PDDL.
#include "planner/model.h"

bool wits_instance_print(const wits_problem *problem, wits_instance instance, wits_sink sink) {
    bool ok = wt_write_string(sink, "(") && wt_write_string(sink, instance.name);
    for (uint32_t i = 0; ok && i < instance.object_count; i++) {
        const char *name = wits_problem_object_name(problem, instance.objects[i]);
        ok = wt_write_string(sink, " ") && wt_write_string(sink, name ? name : "?");
    }
    return ok && wt_write_string(sink, ")");
}

void wt_literal_print(wt_buffer *out, const wits_problem *problem, wits_instance fact,
                      bool negated) {
    wt_buffer_add_string(out, negated ? "(not " : "");
    wits_instance_print(problem, fact, wt_buffer_sink(out));
    wt_buffer_add_string(out, negated ? ")" : "");
}

void wt_formula_print_call(wt_buffer *out, const wits_problem *problem,
                           const wt_variables *variables, const char *name, const wt_formula *call,
                           const uint32_t *binding) {
    wt_buffer_printf(out, "(%s", name);
    for (uint32_t i = 0; i < call->count; i++) {
        uint32_t object = wt_argument_value(call->arguments[i], binding);
        wt_buffer_printf(out, " %s",
                         object == WITS_NONE
                             ? variables->names[call->arguments[i] & ~WT_VARIABLE_BIT].name
                             : wits_problem_object_name(problem, object));
    }
    wt_buffer_add_string(out, ")");
}

void wt_formula_print(wt_buffer *out, const wits_problem *problem, const wt_variables *variables,
                      const wt_formula *formula, uint32_t *binding) {
    static const char *const words[] = {"", "=", "and", "or", "forall", "exists"};
    if (formula->kind <= WT_FORMULA_EQUAL) {
        const char *name = formula->kind == WT_FORMULA_FACT
                               ? wt_predicate_at(problem->domain, formula->index)->shown.name
                               : words[formula->kind];
        wt_buffer_add_string(out, formula->negated ? "(not " : "");
        wt_formula_print_call(out, problem, variables, name, formula, binding);
        wt_buffer_add_string(out, formula->negated ? ")" : "");
        return;
    }
    wt_buffer_printf(out, "(%s", words[formula->kind]);
    if (formula->kind >= WT_FORMULA_FORALL) {
        wt_buffer_add_string(out, " (");
        for (uint32_t i = 0; i < formula->count; i++) {
            const wits_typed_name *variable = &variables->names[formula->first_variable + i];
            binding[formula->first_variable + i] = WITS_NONE;
            wt_buffer_printf(out, "%s%s - %s", i ? " " : "", variable->name, variable->type);
        }
        wt_buffer_add_string(out, ")");
    }
    for (const wt_formula *part = formula->first; part; part = part->next) {
        wt_buffer_add_string(out, " ");
        wt_formula_print(out, problem, variables, part, binding);
    }
    wt_buffer_add_string(out, ")");
}
