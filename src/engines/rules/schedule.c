// Activation moves breadth-first, one step of each branch in turn. Which rules fire changes what is
// active but never the order, so that is worked out here, once. So is who would come too late.
#include "engines/rules/network.h"

typedef struct element {
    uint32_t first_out; // These two are links, in the order of the file.
    uint32_t first_in;
    uint32_t awaited; // Inputs that have still to take their step.
    uint32_t round;
    uint32_t position; // In the pass, or WITS_NONE.
    uint32_t relays;   // The turns that it has let go by, waiting to be inhibited.
    uint32_t last_in;  // The link that let it go.
    uint32_t late_in;  // The inhibition that it waited longest for.
} element;

typedef struct schedule {
    rules_network *network;
    const rules_step *steps;
    const rules_link *links;
    uint32_t count;
    uint32_t *next_out; // By link.
    uint32_t *next_in;
    element *elements;
    uint32_t *queue; // A ring.
    uint32_t front;
    uint32_t queued;
    uint32_t placed;
} schedule;

static void enqueue(schedule *plan, uint32_t step) {
    plan->queue[(plan->front + plan->queued++) % plan->count] = step;
}

// It calls itself only for steps that take no time, of which there are under RULES_MOST_STEPS.
static void place(schedule *plan, uint32_t step) {
    element *done = &plan->elements[step];
    done->position = plan->placed++;
    for (uint32_t link = done->first_out; link != WITS_NONE; link = plan->next_out[link]) {
        uint32_t to = plan->links[link].to;
        element *next = &plan->elements[to];
        if (plan->links[link].kind == RULES_LINK_INHIBIT || --next->awaited > 0) {
            continue;
        }
        bool is_instant = plan->steps[to].kind >= RULES_STEP_START;
        next->last_in = link;
        next->round = done->round + !is_instant;
        (is_instant ? place : enqueue)(plan, to);
    }
}

static uint32_t missing_inhibition(const schedule *plan, uint32_t step) {
    uint32_t link = plan->elements[step].first_in;
    while (link != WITS_NONE && plan->elements[plan->links[link].from].position != WITS_NONE) {
        link = plan->next_in[link];
    }
    return link;
}

// With `is_patient`, a threshold device goes to the back of the queue until all its inhibition has
// come. Each such turn is just what a relay before it would do.
static void drain(schedule *plan, bool is_patient) {
    for (uint32_t idle = 0; plan->queued > 0;) {
        uint32_t step = plan->queue[plan->front];
        element *next = &plan->elements[step];
        uint32_t late = is_patient ? missing_inhibition(plan, step) : WITS_NONE;
        bool is_hopeless = idle == plan->queued;
        plan->front = (plan->front + 1) % plan->count;
        plan->queued--;
        next->late_in = late == WITS_NONE ? next->late_in : late;
        if (late != WITS_NONE && !is_hopeless) {
            next->relays++;
            idle++;
            enqueue(plan, step);
        } else {
            next->relays = late == WITS_NONE ? next->relays : WITS_NONE;
            idle = 0;
            place(plan, step);
        }
    }
}

static element *run(schedule *plan, bool is_patient) {
    plan->elements = WT_NEW(plan->network->compiler->scratch, element, plan->count);
    plan->placed = 0;
    if (!plan->elements) {
        return NULL;
    }
    for (uint32_t step = 0; step < plan->count; step++) {
        plan->elements[step] = (element){.first_out = WITS_NONE,
                                         .first_in = WITS_NONE,
                                         .position = WITS_NONE,
                                         .last_in = WITS_NONE,
                                         .late_in = WITS_NONE};
    }
    for (uint32_t link = plan->network->links.count; link-- > 0;) {
        element *from = &plan->elements[plan->links[link].from];
        element *to = &plan->elements[plan->links[link].to];
        plan->next_out[link] = from->first_out;
        plan->next_in[link] = to->first_in;
        from->first_out = to->first_in = link;
        to->awaited += plan->links[link].kind != RULES_LINK_INHIBIT;
    }
    // The first is the start. Any others are never active, but must not hold up the rest.
    for (uint32_t step = 0; step < plan->count; step++) {
        if (plan->elements[step].awaited == 0 && plan->elements[step].last_in == WITS_NONE) {
            place(plan, step);
        }
    }
    drain(plan, is_patient);
    return plan->elements;
}

static const wits_node *node_of(const schedule *plan, uint32_t step) {
    return &plan->network->compiler->loader->brain->nodes.items[plan->steps[step].node];
}

// Going back from any step that never had its turn leads, after enough links, into the circle.
static void report_circle(const schedule *plan) {
    uint32_t step = 0;
    while (plan->elements[step].position != WITS_NONE) {
        step++;
    }
    const wt_arrow *latest = NULL;
    for (uint32_t walked = 0; walked < 2 * plan->count; walked++) {
        uint32_t link = plan->elements[step].first_in;
        while (plan->links[link].kind == RULES_LINK_INHIBIT ||
               plan->elements[plan->links[link].from].position != WITS_NONE) {
            link = plan->next_in[link];
        }
        const wt_arrow *arrow = plan->links[link].arrow;
        if (walked >= plan->count && arrow && (!latest || arrow->index > latest->index)) {
            latest = arrow;
        }
        step = plan->links[link].from;
    }
    wt_error(plan->network->compiler->reporter,
             latest ? latest->label.statement : node_of(plan, step)->span, "network-cycle",
             "this arrow closes a circle, in which each element would wait for the one before; "
             "every pass starts afresh, so end the branch at [*]");
}

static void report_late(const schedule *plan, const element *drawn, uint32_t step) {
    wt_reporter *reporter = plan->network->compiler->reporter;
    const element *device = &plan->elements[step];
    const rules_link *late = &plan->links[device->late_in];
    const char *name = node_of(plan, step)->label;
    const char *suppressor = node_of(plan, late->from)->label;
    if (device->relays == WITS_NONE) {
        wt_warning(reporter, late->arrow->label.statement, "late-suppressor",
                   "'%s' can never inhibit '%s' in time, as it waits for that one to act first; no "
                   "relay helps, so take this arrow from an earlier state",
                   suppressor, name);
        return;
    }
    const rules_link *delayed = &plan->links[device->last_in];
    const char *before = node_of(plan, delayed->from)->label;
    wt_warning(reporter, late->arrow->label.statement, "late-suppressor",
               "%s'%s' inhibits '%s' too late, after that has passed activation on; %u relay%s "
               "missing between '%s' and '%s'",
               drawn[late->from].position < drawn[step].position ? "once other relays are in, "
                                                                 : "",
               suppressor, name, (unsigned)device->relays, device->relays == 1 ? " is" : "s are",
               before, name);
    wt_note(
        reporter, delayed->arrow->label.statement, "late-suppressor",
        "put %s on this arrow, with the stereotype <<sr>>%s", device->relays == 1 ? "it" : "them",
        plan->network->diagram->notation == WT_XMI ? "" : ", or run: wits check --insert-relays");
}

static void find_gaps(schedule *plan, const element *drawn) {
    rules_network *network = plan->network;
    const element *mended = run(plan, true);
    for (uint32_t step = 0; mended && step < plan->count; step++) {
        if (mended[step].late_in == WITS_NONE) {
            continue;
        }
        if (network->compiler->loader->def.lint) {
            report_late(plan, drawn, step);
        }
        if (mended[step].relays != WITS_NONE) {
            wt_rules_add_gap(network, plan->links[mended[step].last_in].arrow, mended[step].relays);
        }
    }
    wt_rules_number_relays(network);
}

// Returns how many of them can make it active.
static uint32_t give_inputs(const schedule *plan, const element *drawn, uint32_t index,
                            rules_step *step) {
    for (uint32_t link = drawn[index].first_in; link != WITS_NONE; link = plan->next_in[link]) {
        step->input_count++;
    }
    rules_input *input = step->inputs =
        WT_NEW(plan->network->compiler->region, rules_input, step->input_count + 1);
    uint32_t exciting = 0;
    for (uint32_t link = drawn[index].first_in; input && link != WITS_NONE;
         link = plan->next_in[link]) {
        *input++ = (rules_input){drawn[plan->links[link].from].position, plan->links[link].weight};
        exciting += plan->links[link].kind == RULES_LINK_EXCITE;
    }
    return exciting;
}

static void check_threshold(const schedule *plan, uint32_t index, const rules_step *step) {
    double most = 0;
    for (uint32_t i = 0; step->inputs && i < step->input_count; i++) {
        most += WT_MAX(step->inputs[i].weight, 0);
    }
    if (step->inputs && most < step->threshold) {
        wt_warning(plan->network->compiler->reporter, node_of(plan, index)->span,
                   "unreachable-state",
                   "'%s' never passes activation on, as all its weights together are below its "
                   "threshold; lower that, or raise a weight",
                   node_of(plan, index)->label);
    }
}

static void put_in_order(const schedule *plan, const element *drawn) {
    rules_compiler *compiler = plan->network->compiler;
    rules_step *sorted = WT_NEW(compiler->scratch, rules_step, plan->count);
    for (uint32_t index = 0; sorted && index < plan->count; index++) {
        rules_step *step = &sorted[drawn[index].position];
        *step = plan->steps[index];
        step->rank = drawn[index].position;
        step->round = drawn[index].round;
        uint32_t exciting = give_inputs(plan, drawn, index, step);
        step->threshold = step->kind == RULES_STEP_JOIN ? exciting : step->threshold;
        if (exciting == 0 && step->kind < RULES_STEP_START && compiler->loader->def.lint) {
            wt_warning(compiler->reporter, node_of(plan, index)->span, "unreachable-state",
                       "'%s' is never active; draw a plain arrow to it",
                       node_of(plan, index)->label);
        } else if (step->kind == RULES_STEP_THRESHOLD && compiler->loader->def.lint) {
            check_threshold(plan, index, step);
        }
    }
    if (sorted) {
        memcpy(compiler->steps.items, sorted, plan->count * sizeof *sorted);
    }
}

void wt_rules_schedule(rules_network *network) {
    rules_compiler *compiler = network->compiler;
    schedule plan = {.network = network,
                     .steps = compiler->steps.items,
                     .links = network->links.items,
                     .count = compiler->steps.count,
                     .next_out = WT_NEW(compiler->scratch, uint32_t, network->links.count + 1),
                     .next_in = WT_NEW(compiler->scratch, uint32_t, network->links.count + 1),
                     .queue = WT_NEW(compiler->scratch, uint32_t, compiler->steps.count)};
    const element *drawn = plan.next_out && plan.next_in && plan.queue ? run(&plan, false) : NULL;
    if (drawn && plan.placed < plan.count) {
        report_circle(&plan);
    } else if (drawn) {
        find_gaps(&plan, drawn);
        put_in_order(&plan, drawn);
    }
}
