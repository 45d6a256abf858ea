// Forks and joins, which SCXML lacks. A fork either enters the regions of a state, or becomes a
// parallel state with a region for each branch. A join is a place to wait in each region.
#include "base/text.h"
#include "engines/chart/lowering.h"

enum {
    UNSEEN,
    REACHED, // From the start of the branch.
    SHARED   // And from elsewhere too.
};

// Finds the siblings of a fork that can be reached through one of its arrows alone.
typedef struct branch_search {
    const wt_arrow *opening;
    uint8_t *seen; // By index.
    const wt_vertex **queue;
    uint32_t count;
} branch_search;

static const wt_vertex *beside_fork(const branch_search *search, const wt_vertex *vertex) {
    const wt_vertex *fork = search->opening->from;
    while (vertex && vertex->parent != fork->parent) {
        vertex = vertex->parent;
    }
    return vertex == fork || (vertex && vertex->kind == WT_VERTEX_FINAL) ? NULL : vertex;
}

static void visit(branch_search *search, const wt_vertex *vertex, uint8_t mark) {
    vertex = beside_fork(search, vertex);
    if (vertex && search->seen[vertex->index] == mark - 1) {
        search->seen[vertex->index] = mark;
        search->queue[search->count++] = vertex;
    }
}

static void spread(branch_search *search, uint32_t from, uint8_t mark) {
    for (; from < search->count; from++) {
        const wt_vertex *top = search->queue[from];
        for (const wt_vertex *at = top; at; at = wt_vertex_following(at, top)) {
            for (const wt_arrow *arrow = at->outgoing; arrow; arrow = arrow->next_outgoing) {
                visit(search, arrow->to, mark);
            }
        }
    }
}

static bool is_entered_from_outside(const branch_search *search, const wt_vertex *top) {
    for (const wt_vertex *at = top; at; at = wt_vertex_following(at, top)) {
        for (const wt_arrow *arrow = at->incoming; arrow; arrow = arrow->next_incoming) {
            const wt_vertex *source = beside_fork(search, arrow->from);
            if (arrow != search->opening && (!source || search->seen[source->index] == UNSEEN)) {
                return true;
            }
        }
    }
    return false;
}

static void fill_branch(wt_lowering *lowering, branch_search *search, wt_part *region) {
    search->count = 0;
    visit(search, search->opening->to, REACHED);
    spread(search, 0, REACHED);
    uint32_t reached = search->count;
    for (uint32_t i = 0; i < reached; i++) {
        if (is_entered_from_outside(search, search->queue[i])) {
            visit(search, search->queue[i], SHARED);
        }
    }
    spread(search, reached, SHARED);
    uint32_t size = reached - (search->count - reached);
    for (uint32_t i = 0; i < reached; i++) {
        uint32_t index = search->queue[i]->index;
        wt_part *part = lowering->parts[index];
        // A branch within a branch is the smaller.
        if (part && search->seen[index] == REACHED && !wt_part_is_within(region, part) &&
            (!part->branch_size || size < part->branch_size)) {
            part->home = region;
            part->branch_size = size;
        }
        search->seen[index] = UNSEEN;
    }
}

static wt_part *common_home(wt_part *a, const wt_part *b) {
    while (!wt_part_is_within(b, a)) {
        a = a->home;
    }
    return a;
}

static bool are_concurrent(wt_part *a, const wt_part *b) {
    const wt_part *home = common_home(a, b);
    return home != a && home != b && home->state->kind == WT_CHART_PARALLEL;
}

static bool enters_regions(const wt_lowering *lowering, const wt_vertex *fork) {
    for (const wt_arrow *a = fork->outgoing; a; a = a->next_outgoing) {
        for (const wt_arrow *b = a->next_outgoing; b; b = b->next_outgoing) {
            if (!are_concurrent(lowering->routes[a->index].to, lowering->routes[b->index].to)) {
                return false;
            }
        }
    }
    return true;
}

void wt_open_branches(wt_lowering *lowering, wt_part *fork) {
    if (enters_regions(lowering, fork->vertex)) {
        return;
    }
    const wits_allocator *allocator = lowering->loader->region->allocator;
    size_t count = lowering->diagram->vertex_count;
    size_t size = count * (2 * sizeof(const wt_vertex *) + 1);
    branch_search search = {.queue = wt_calloc(allocator, size, 1)};
    if (!search.queue) {
        lowering->loader->out_of_memory = true;
        return;
    }
    search.seen = (uint8_t *)(search.queue + 2 * count);
    fork->state->kind = WT_CHART_PARALLEL;
    for (const wt_arrow *arrow = fork->vertex->outgoing; arrow; arrow = arrow->next_outgoing) {
        wt_part *region =
            wt_add_part(lowering, fork, fork->state->id.text, "_branch", arrow->label.statement);
        if (region) {
            region->state->role = "region";
            lowering->routes[arrow->index].from = region;
            search.opening = arrow;
            fill_branch(lowering, &search, region);
        }
    }
    wt_free(allocator, (void *)search.queue, size);
}

static wt_part *region_around(wt_part *part) {
    while (part->home && part->home->state->kind != WT_CHART_PARALLEL) {
        part = part->home;
    }
    return part;
}

// Gives the arrow a state to wait in, shared with the earlier arrows from its region.
// Returns it if it is new.
static wt_part *add_waiting(wt_lowering *lowering, const wt_part *join, const wt_arrow *arrow) {
    wt_route *route = &lowering->routes[arrow->index];
    wt_part *region = region_around(route->from);
    for (const wt_arrow *earlier = join->vertex->incoming; earlier != arrow;
         earlier = earlier->next_incoming) {
        wt_part *waiting = lowering->routes[earlier->index].to;
        if (waiting->home == region) {
            route->to = waiting;
            return NULL;
        }
    }
    wt_part *waiting = wt_add_part(lowering, region, join->state->id.text, "_wait", arrow->to_span);
    if (waiting) {
        waiting->state->role = "join";
        route->to = waiting;
    }
    return waiting;
}

// The parallel state that holds all that lead to the join, or NULL if they never run together.
static wt_part *joined_state(const wt_lowering *lowering, const wt_vertex *join) {
    wt_part *all = region_around(lowering->routes[join->incoming->index].from);
    for (const wt_arrow *a = join->incoming; a; a = a->next_incoming) {
        wt_part *region = region_around(lowering->routes[a->index].from);
        for (const wt_arrow *b = a->next_incoming; b; b = b->next_incoming) {
            const wt_part *other = region_around(lowering->routes[b->index].from);
            if (other != region && !are_concurrent(region, other)) {
                return NULL;
            }
        }
        all = common_home(all, region);
    }
    return all->state->kind == WT_CHART_PARALLEL ? all : NULL;
}

void wt_lower_join(wt_lowering *lowering, wt_part *join) {
    const wt_arrow *arrow = join->vertex->incoming;
    if (!arrow || !arrow->next_incoming) {
        return;
    }
    wt_part *parallel = joined_state(lowering, join->vertex);
    if (!parallel) {
        wt_warning(lowering->reporter, join->vertex->span, "dead-join",
                   "this join never fires, as the states that lead to it are never active "
                   "together; start them with a "
                   "fork or put them in regions, or merge the arrows with a choice");
        join->is_dead_end = true;
        return;
    }
    if (wt_part_is_within(join, parallel) && !wt_part_is_within(parallel, join)) {
        join->home = parallel->home;
    }
    wt_buffer all_wait = wt_buffer_make(lowering->loader->region->allocator);
    for (; arrow && wt_loader_is_sound(lowering->loader); arrow = arrow->next_incoming) {
        const wt_part *waiting = add_waiting(lowering, join, arrow);
        if (waiting) {
            const char *id = waiting->state->id.text;
            wt_buffer_add_string(&all_wait, all_wait.size ? " && In(" : "In(");
            wt_write_quoted(wt_buffer_sink(&all_wait), id, strlen(id));
            wt_buffer_add_string(&all_wait, ")");
        }
    }
    wt_chart_transition *transition = wt_transition_to(lowering, join, join->vertex->span);
    if (transition) {
        transition->condition =
            wt_made_up_text(lowering, wt_buffer_text(&all_wait), transition->span);
        wt_add_transition(parallel, transition);
    }
    lowering->loader->out_of_memory |= all_wait.failed;
    wt_buffer_free(&all_wait);
}

static void start_branches(wt_lowering *lowering, const wt_vertex *fork) {
    for (const wt_arrow *arrow = fork->outgoing; arrow; arrow = arrow->next_outgoing) {
        wt_route route = lowering->routes[arrow->index];
        route.from->state->initial = wt_lower_plain_arrow(lowering, arrow);
        if (!wt_part_is_within(route.to, route.from)) {
            wt_error(lowering->reporter, arrow->to_span, "bad-fork",
                     "a branch of a fork must start at a state beside the fork that only this "
                     "branch leads to, or each branch in its own region of one state");
        }
    }
}

// One transition takes all the targets, and all the effects in order.
static void enter_regions(wt_lowering *lowering, wt_part *fork) {
    wt_chart_transition *whole = wt_transition_to(lowering, NULL, fork->vertex->span);
    wt_buffer targets = wt_buffer_make(lowering->loader->region->allocator);
    wt_chart_action **actions = whole ? &whole->actions : NULL;
    for (const wt_arrow *arrow = fork->vertex->outgoing; arrow; arrow = arrow->next_outgoing) {
        const wt_chart_transition *one = wt_lower_plain_arrow(lowering, arrow);
        if (one && actions) {
            wt_buffer_printf(&targets, "%s%s", targets.size ? " " : "", one->targets.text);
            for (*actions = one->actions; *actions;) {
                actions = &(*actions)->next;
            }
        }
    }
    if (whole && targets.size) {
        whole->targets = wt_made_up_text(lowering, wt_buffer_text(&targets), whole->span);
        wt_add_transition(fork, whole);
    }
    lowering->loader->out_of_memory |= targets.failed;
    wt_buffer_free(&targets);
}

void wt_lower_fork(wt_lowering *lowering, wt_part *fork) {
    if (fork->state->kind == WT_CHART_PARALLEL) {
        start_branches(lowering, fork->vertex);
    } else {
        enter_regions(lowering, fork);
    }
}
