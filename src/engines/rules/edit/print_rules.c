#include "engines/rules/edit/print_rules.h"

#include <math.h>

#include "base/number.h"
#include "engines/rules/program.h"

typedef struct printer {
    const wits_brain *brain;
    const rules_program *program;
    wt_buffer *text;
} printer;

static const wits_node *node_at(const printer *out, uint32_t node) {
    return &out->brain->nodes.items[node];
}

static void print_number(printer *out, const char *before, double number) {
    char digits[WT_NUMBER_TEXT];
    wt_format_number(number, digits);
    wt_buffer_printf(out->text, "%s%s", before, digits);
}

static void print_goals(printer *out, const rules_goal *goal, int indent) {
    bool is_single = goal->next && !goal->next->next;
    wt_buffer_add_string(out->text, is_single ? "" : goal->next ? "(and " : "(and");
    indent += is_single ? 0 : (int)strlen("(and ");
    for (; goal->next; goal = goal->next) {
        if (goal->kind == RULES_NOT) {
            wt_buffer_add_string(out->text, "(not ");
            print_goals(out, goal->inner, indent + (int)strlen("(not "));
            wt_buffer_add_string(out->text, ")");
        } else {
            wt_buffer_add_string(out->text, node_at(out, goal->node)->label);
        }
        if (goal->next->next) {
            wt_buffer_printf(out->text, "\n%*s", indent, "");
        }
    }
    wt_buffer_add_string(out->text, is_single ? "" : ")");
}

static void print_conclusions(printer *out, const rules_clause *clause, int indent) {
    for (const rules_conclusion *made = clause->conclusions; made; made = made->next) {
        wt_buffer_printf(out->text, made->command ? "\n%*s(upload-cmd %s)" : "\n%*s%s", indent, "",
                         made->command ? made->wording : node_at(out, made->node)->label);
    }
    wt_buffer_add_string(out->text, ")");
}

static void print_clause(printer *out, const rules_clause *clause, int indent) {
    wt_buffer_printf(out->text, "\n%*s(=> ", indent, "");
    print_goals(out, clause->goals, indent + (int)strlen("(=> "));
    print_conclusions(out, clause, indent + (int)strlen("(=> "));
}

// The result loads as a .rules file again.
static void print_production(printer *out, const rules_step *step) {
    const wits_node *node = node_at(out, step->node);
    wt_buffer_printf(out->text, "\n; %s, line %u", node->id, (unsigned)node->line);
    for (const rules_clause *clause = step->clauses; clause; clause = clause->next) {
        if (step->kind == RULES_STEP_FACTS) {
            wt_buffer_add_string(out->text, "\n(facts");
            print_conclusions(out, clause, 2);
        } else {
            print_clause(out, clause, 0);
        }
    }
    wt_buffer_add_string(out->text, "\n");
}

static void print_inputs(printer *out, const rules_step *step) {
    for (const rules_input *input = step->inputs; input < step->inputs + step->input_count;
         input++) {
        const rules_step *from = &out->program->steps[input->from];
        wt_buffer_printf(out->text, " %s %s",
                         isinf(input->weight) ? ":suppressed-by"
                         : input->weight < 0  ? ":inhibited-by"
                                              : ":after",
                         from->kind == RULES_STEP_START ? "start" : node_at(out, from->node)->id);
        if (fabs(input->weight) != 1 && !isinf(input->weight)) {
            print_number(out, " :weight ", fabs(input->weight));
        }
        wt_buffer_add_string(out->text, from >= step ? " :too-late" : "");
    }
}

static void print_element(printer *out, const rules_step *step, uint32_t *round) {
    const wits_node *node = node_at(out, step->node);
    bool is_sub_chart = step->kind >= RULES_STEP_ENTER && strcmp(node->kind, "initial") != 0 &&
                        strcmp(node->kind, "final") != 0;
    if (step->round > *round) {
        *round = step->round;
        wt_buffer_printf(out->text, "\n; Round %u\n", (unsigned)*round);
    }
    wt_buffer_printf(out->text, "(%s %s",
                     !is_sub_chart                    ? node->kind
                     : step->kind == RULES_STEP_ENTER ? "enter"
                                                      : "leave",
                     node->id);
    if (step->kind == RULES_STEP_THRESHOLD) {
        print_number(out, " :at-least ", step->threshold);
    }
    print_inputs(out, step);
    for (const rules_clause *clause = step->clauses; clause; clause = clause->next) {
        print_clause(out, clause, 2);
    }
    wt_buffer_add_string(out->text, ")\n");
}

// In rules a backslash only takes the next character as it is, so a tab is not written \t.
static void print_constant(printer *out, wits_value value) {
    if (value.kind != WITS_STRING) {
        wits_value_print(value, wt_buffer_sink(out->text));
        return;
    }
    wt_buffer_add_string(out->text, "\"");
    for (const char *at = value.as.text; at < value.as.text + value.length; at++) {
        wt_buffer_printf(out->text, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at);
    }
    wt_buffer_add_string(out->text, "\"");
}

static void print_declarations(printer *out) {
    const wits_graph *graph = &out->brain->graph;
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        wt_buffer_printf(out->text, "\n(parameter %s ", graph->parameters[i].name);
        print_constant(out, graph->parameters[i].fallback);
        wt_buffer_add_string(out->text, ")\n");
    }
    for (const rules_function *function = out->program->functions; function;
         function = function->next) {
        const wits_node *node = node_at(out, function->node);
        wt_buffer_printf(out->text, "\n%.*s\n", (int)(node->span.end - node->span.begin),
                         graph->files[node->file].text + node->span.begin);
    }
}

void wt_rules_print(const wits_brain *brain, wt_buffer *text) {
    const rules_program *program = brain->program;
    printer out = {brain, program, text};
    wt_buffer_add_string(
        text, program->is_network
                  ? "; A pass takes these steps in order. Conditions are joined in order.\n"
                  : "; A pass tries these in order, and again whenever what they read "
                    "has grown.\n");
    uint32_t round = 0;
    for (const rules_step *step = program->steps; step < program->steps + program->step_count;
         step++) {
        if (!program->is_network) {
            print_production(&out, step);
        } else if (step->kind != RULES_STEP_START) {
            print_element(&out, step, &round);
        }
    }
    print_declarations(&out);
}
