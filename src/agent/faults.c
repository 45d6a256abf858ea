// Faults and stalls, which cut a turn short, and warnings, which do not.
#include "agent/crowd.h"

static void halt(wt_turn *turn, wits_outcome outcome, const wits_brain *brain, uint32_t node,
                 const char *code) {
    turn->halt = outcome;
    turn->unusual = true;
    turn->fault.code = code;
    turn->fault.brain = brain;
    turn->fault.node = node;
    if (turn->budget > 0) {
        turn->forfeit += turn->budget;
        turn->budget = 0;
    }
}

void wt_fault(wt_turn *turn, const wits_brain *brain, uint32_t node, const char *code,
              const char *format, ...) {
    if (turn->halt == WITS_TICK_FAULTED) {
        return;
    }
    halt(turn, WITS_TICK_FAULTED, brain, node, code);
    va_list args;
    va_start(args, format);
    wt_format_message(turn->fault.message, format, args);
    va_end(args);
}

static void post_report(wt_turn *turn, wits_severity severity) {
    wt_builder_clear(&turn->building);
    wt_build_string(&turn->building, turn->fault.code);
    wt_build_string(&turn->building, turn->fault.message);
    wt_post_effect(turn, WT_EFFECT_REPORT, severity);
}

// It borrows the fault's place and words, which mean nothing until the turn halts.
void wt_warn(wt_turn *turn, const wits_brain *brain, uint32_t node, const char *code,
             const char *format, ...) {
    if (turn->halt || !turn->crowd->def.log.report) {
        return;
    }
    va_list args;
    va_start(args, format);
    wt_format_message(turn->fault.message, format, args);
    va_end(args);
    turn->fault.brain = brain;
    turn->fault.node = node;
    turn->fault.code = code;
    post_report(turn, WITS_WARNING);
}

wits_status wt_fault_memory(wt_turn *turn, wits_status status) {
    const wits_brain *brain = turn->site ? turn->site->brain : turn->member->brain;
    uint32_t node = turn->site ? turn->site->node : WITS_NONE;
    if (status == WITS_ERROR_MEMORY) {
        turn->out_of_memory = true;
        wt_fault(turn, brain, node, "out-of-memory", "the game has no more memory to give");
    } else if (status == WITS_ERROR_LIMIT) {
        char text[256];
        wt_buffer where = wt_buffer_in(text, sizeof text);
        wt_name_whereabouts(brain, node, &where);
        wt_fault(turn, brain, node, "memory-cap",
                 "%sthe agent needs more than its %u bytes of memory", wt_buffer_text(&where),
                 (unsigned)wt_heap_of(turn)->cap);
    }
    return status;
}

void wits_call_fault(const wits_call *call, const char *message) {
    wt_turn *turn = wt_member_of(call->agent)->turn;
    const wt_site *site = turn->site; // A percept's callback has none.
    wt_fault(turn, site ? site->brain : turn->member->brain, site ? site->node : WITS_NONE,
             "host-fault", "%s", message ? message : "the game took the agent out");
}

void wits_call_warn(const wits_call *call, const char *code, const char *message) {
    wt_turn *turn = wt_member_of(call->agent)->turn;
    const wt_site *site = turn->site;
    wt_warn(turn, site ? site->brain : turn->member->brain, site ? site->node : WITS_NONE,
            code ? code : "host-warning", "%s", message ? message : "");
}

void wt_stall(wt_activation *activation, const uint32_t *trail, uint32_t count, const char *cause) {
    wt_turn *turn = activation->turn;
    if (turn->halt) {
        return;
    }
    halt(turn, turn->crowd->def.survive_stalls ? WITS_TICK_STALLED : WITS_TICK_FAULTED,
         activation->brain, count ? trail[count - 1] : WITS_NONE, "stall");
    wt_buffer out = wt_buffer_in(turn->fault.message, sizeof turn->fault.message);
    wt_buffer_printf(&out, "the brain stalls, and never lets the world move: %s", cause);
    for (uint32_t i = 0; i < count; i++) {
        const wits_node *node = &activation->brain->nodes.items[trail[i]];
        wt_buffer_printf(&out, "%s%s '%s' (line %u)", i ? ", " : "; it keeps going through ",
                         node->kind, node->label, (unsigned)node->line);
    }
    wt_buffer_text(&out);
}

void wt_clear_fault(wt_member *member) {
    wt_mind *mind = wt_mind_of(member);
    if (mind->fault) {
        wt_heap_free_uncounted(member->heap, mind->fault,
                               wt_bytes(wt_at(member->heap, mind->fault)));
    }
    mind->fault = 0;
    mind->outcome = WITS_TICK_NONE;
}

// The reason is not counted against the cap, which may be the very thing that was reached.
void wt_store_fault(wt_member *member, const wits_brain *brain, uint32_t node,
                    const char *message) {
    char text[2 * WT_LONGEST_MESSAGE];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    if (brain && node < brain->nodes.count) {
        const wits_node *place = &brain->nodes.items[node];
        wt_buffer_printf(&out, "%s:%u:%u: ", brain->files.items[place->file].path,
                         (unsigned)place->line, (unsigned)place->column);
    } else if (brain) {
        wt_buffer_printf(&out, "%s: ", brain->files.items[0].path);
    }
    wt_buffer_add_string(&out, message);

    wt_clear_fault(member);
    wt_mind *mind = wt_mind_of(member);
    mind->outcome = WITS_TICK_FAULTED;
    size_t size = wt_text_cells(out.size) * sizeof(wt_cell);
    if (wt_heap_alloc_uncounted(member->heap, size, &mind->fault) == WITS_OK) {
        wt_write_text(wt_at(member->heap, mind->fault), WT_STRING, text, out.size);
    }
}

void wt_take_out(wt_turn *turn) {
    wt_activation root = wt_root_activation(turn, turn->member);
    wt_reset_activation(&root, WITS_STOP_INTERRUPTED);
    wt_drop_all_letters(turn->member);
}

void wt_report_halt(wt_turn *turn) {
    bool fatal = turn->halt == WITS_TICK_FAULTED;
    if (fatal) {
        wt_store_fault(turn->member, turn->fault.brain, turn->fault.node, turn->fault.message);
    }
    post_report(turn, fatal ? WITS_ERROR : WITS_WARNING);
    if (fatal) {
        wt_take_out(turn);
    }
}
